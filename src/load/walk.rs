//! Finding the files that hold cases.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::route::Router;
use super::{SETTINGS_FILE, Settings, Target, is_passed_over};
use crate::diag::Diagnostic;
use crate::package::Location;
use crate::paths::{self, MAX_DEPTH, has_extension};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    CaseFile,
    /// `NAME.in`
    Input,
}

#[derive(Debug)]
pub struct Found {
    pub path: PathBuf,
    pub kind: Kind,
    /// The folder that was given, or that holds the file that was given.
    pub root: PathBuf,
    /// Only the cases on these lines are wanted; all are if there is none.
    pub lines: Vec<usize>,
}

/// A real path, and the problem that the way to it names: two problems may share cases through a link.
type Identity = (PathBuf, Option<String>);

/// Collects files in natural order, each once for its problem however many paths lead to it.
pub struct Walk<'a> {
    settings: &'a Settings,
    router: &'a Router<'a>,
    /// The settings' file and folder, with links resolved.
    settings_file: Option<PathBuf>,
    settings_root: PathBuf,
    folders: HashSet<Identity>,
    positions: HashMap<Identity, usize>,
    package_positions: HashMap<PathBuf, usize>,
    pub found: Vec<Found>,
    pub packages: Vec<Location>,
    /// `.ans` and `.out` files.
    pub answers: Vec<PathBuf>,
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> Walk<'a> {
    pub fn new(settings: &'a Settings, router: &'a Router<'a>) -> Self {
        Self {
            settings,
            router,
            settings_file: settings.file.as_deref().map(paths::absolute),
            settings_root: paths::absolute(&settings.root),
            folders: HashSet::new(),
            positions: HashMap::new(),
            package_positions: HashMap::new(),
            found: Vec::new(),
            packages: Vec::new(),
            answers: Vec::new(),
            diagnostics: Vec::new(),
        }
    }

    pub fn add(&mut self, Target { path, line }: &Target) {
        match (fs::metadata(path).map(|metadata| metadata.is_dir()), line) {
            (Err(cause), _) => self.fail(path, format!("cannot open this path: {cause}")),
            (Ok(true), Some(_)) => self.fail(path, "a folder has no lines"),
            _ if let Some(package) = Location::inside(path) => self.add_package(package),
            (Ok(true), None) => self.add_folder(path),
            (Ok(false), _) if has_extension(path, "kpp") || has_extension(path, "zip") => {
                self.fail(path, "a package in an archive is not supported: unzip it");
            }
            (Ok(false), _)
                if kind_of(path).is_none() && path.extension().is_some_and(|kind| kind != "txt") =>
            {
                let slip = Diagnostic::error("this is neither a case file nor an input").in_file(path);
                self.diagnostics.push(slip.help("a solution goes after `--solution`"));
            }
            (Ok(false), _) => {
                let root = path.parent().unwrap_or(Path::new(""));
                let real = paths::absolute(root).join(path.file_name().unwrap_or_default());
                let kind = kind_of(path).unwrap_or(Kind::CaseFile);
                self.add_file(
                    real,
                    Found { path: path.clone(), kind, root: root.into(), lines: Vec::from_iter(*line) },
                );
            }
        }
    }

    /// Whether a target lies inside a problem's folder that has other cases than those found.
    pub fn is_partial(&self, targets: &[Target]) -> bool {
        let homes: HashSet<_> =
            targets.iter().filter_map(|target| self.router.home(target.path.parent()?)).collect();
        let found: HashSet<_> = self.positions.keys().map(|(real, _)| real).collect();
        homes.into_iter().any(|home| {
            let mut whole = Walk::new(self.settings, self.router);
            whole.add_folder(home);
            whole.positions.keys().any(|(real, _)| !found.contains(real))
        })
    }

    fn add_folder(&mut self, root: &Path) {
        let by_name = |a: &DirEntry, b: &DirEntry| paths::natural_order(a.file_name(), b.file_name());
        let mut entries = WalkDir::new(root).follow_links(true).sort_by(by_name).into_iter();
        // The real path of each folder on the way down.
        let mut trail: Vec<PathBuf> = Vec::new();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    self.add_error(&error, root, &trail);
                    continue;
                }
            };
            trail.truncate(entry.depth());
            let real = trail.last().map(|folder| folder.join(entry.file_name()));
            let is_wanted = !real.as_ref().is_some_and(|real| self.passes_over(real));
            let path = entry.path().strip_prefix(".").unwrap_or(entry.path());
            if !entry.file_type().is_dir() {
                if let Some(real) = real.filter(|_| is_wanted) {
                    self.add_entry(path, real, root);
                }
                continue;
            }
            let real = real.filter(|_| !entry.path_is_symlink()).unwrap_or_else(|| paths::absolute(path));
            if is_wanted && entry.depth() > MAX_DEPTH {
                self.fail(path, format!("folders nest more than {MAX_DEPTH} deep"));
                entries.skip_current_dir();
            } else if is_wanted && let Some(package) = Location::at_root(path) {
                self.add_package(package);
                entries.skip_current_dir();
            } else if is_wanted && self.folders.insert((real.clone(), self.router.owner(path, &real))) {
                trail.push(real);
            } else {
                entries.skip_current_dir();
            }
        }
    }

    fn add_entry(&mut self, path: &Path, real: PathBuf, root: &Path) {
        let is_named = |name: &str| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
        let mut warn = |message: &str, help: &str| {
            self.diagnostics.push(Diagnostic::warning(message).in_file(path).help(help));
        };
        match kind_of(path) {
            _ if self.settings_file.as_ref() == Some(&real) => {}
            _ if is_named(SETTINGS_FILE) => warn("these settings are not used", "judge its folder by itself"),
            Some(kind) => {
                self.add_file(real, Found { path: path.into(), kind, root: root.into(), lines: Vec::new() })
            }
            None if has_extension(path, "ans") || has_extension(path, "out") => {
                self.answers.push(path.into())
            }
            None if is_named("problem.yml") => {
                warn("this folder is not taken for a package", "rename it `problem.yaml`")
            }
            None if has_extension(path, "kpp") => warn("this package is not judged", "unzip it"),
            None if has_extension(path, "txt") && kind_of(&path.with_extension("")).is_some() => {
                warn("this file is not judged", "if it holds a case, take `.txt` off its name");
            }
            None => {}
        }
    }

    fn add_file(&mut self, real: PathBuf, file: Found) {
        let owner =
            file.path.parent().zip(real.parent()).and_then(|(folder, real)| self.router.owner(folder, real));
        let position = *self.positions.entry((real, owner)).or_insert(self.found.len());
        match self.found.get_mut(position) {
            None => self.found.push(file),
            Some(known) if known.lines.is_empty() || file.lines.is_empty() => known.lines.clear(),
            Some(known) => known.lines.extend(file.lines),
        }
    }

    fn add_package(&mut self, package: Location) {
        let position =
            *self.package_positions.entry(paths::absolute(&package.root)).or_insert(self.packages.len());
        match self.packages.get_mut(position) {
            Some(known) => known.parts.extend(package.parts),
            None => self.packages.push(package),
        }
    }

    fn add_error(&mut self, error: &walkdir::Error, root: &Path, trail: &[PathBuf]) {
        let path = error.path().unwrap_or(root);
        let folder = error.depth().checked_sub(1).and_then(|depth| trail.get(depth));
        let real = folder.zip(path.file_name()).map(|(folder, name)| folder.join(name));
        match error.io_error() {
            _ if real.is_some_and(|real| self.passes_over(&real)) => {}
            Some(cause) => self.fail(path, format!("cannot open this path: {cause}")),
            None => self.fail(path, "this link loops back to a folder above it"),
        }
    }

    fn passes_over(&self, real: &Path) -> bool {
        let name = real.file_name().unwrap_or_default();
        let ignore = &self.settings.ignore;
        let names_a_problem = || name.to_str().and_then(|name| self.router.catalog.find(name)).is_some();
        (is_passed_over(real) && !names_a_problem())
            || ignore.is_match(name)
            || [&self.settings_root, &self.settings_root.join("cases")]
                .iter()
                .flat_map(|root| real.strip_prefix(root))
                .any(|below| ignore.is_match(below))
    }

    fn fail(&mut self, path: &Path, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::error(message).in_file(path));
    }
}

fn kind_of(path: &Path) -> Option<Kind> {
    let kinds = [("toml", Kind::CaseFile), ("in", Kind::Input)];
    kinds.into_iter().find(|(extension, _)| has_extension(path, extension)).map(|(_, kind)| kind)
}
