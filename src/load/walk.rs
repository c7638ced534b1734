//! Finding the files and packages under each PATH.
//!
//! The walk follows links, since that is how problems share cases. It therefore keeps each folder's real path,
//! to meet a file only once for each problem however many ways lead to it.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::found::{FileKind, FoundFile};
use super::litter::is_passed_over;
use super::route::Router;
use super::settings::{self, Settings};
use super::target::Target;
use crate::diag::Diagnostic;
use crate::package::{self, Location};
use crate::paths::{self, MAX_DEPTH, has_extension};

/// A real path, and the problem that the way to it names.
type Identity = (PathBuf, Option<String>);

/// Collects files in natural order.
pub struct Walk<'a> {
    settings: &'a Settings,
    router: &'a Router<'a>,
    /// The settings' file, with links resolved.
    settings_file: Option<PathBuf>,
    /// The folders from which an `ignore` glob may start, with links resolved.
    ignore_roots: [PathBuf; 2],
    folders: HashSet<Identity>,
    file_positions: HashMap<Identity, usize>,
    package_positions: HashMap<PathBuf, usize>,
    pub found: Vec<FoundFile>,
    pub packages: Vec<Location>,
    pub diagnostics: Vec<Diagnostic>,
}

/// A folder on the way down.
struct OpenFolder {
    real_path: PathBuf,
    owner: Option<String>,
}

impl<'a> Walk<'a> {
    pub fn new(settings: &'a Settings, router: &'a Router<'a>) -> Self {
        let root = paths::absolute(&settings.root);
        Self {
            settings,
            router,
            settings_file: settings.file.as_deref().map(paths::absolute),
            ignore_roots: [root.join("cases"), root],
            folders: HashSet::new(),
            file_positions: HashMap::new(),
            package_positions: HashMap::new(),
            found: Vec::new(),
            packages: Vec::new(),
            diagnostics: Vec::new(),
        }
    }

    pub fn add(&mut self, Target { path, line }: &Target) {
        let is_folder = match fs::metadata(path) {
            Ok(metadata) => metadata.is_dir(),
            Err(_) if Location::inside(path).is_some_and(|package| package.may_lack_cases()) => false,
            Err(cause) => {
                let error = Diagnostic::error(format!("cannot open this path: {cause}")).in_file(path);
                return self.diagnostics.push(Diagnostic { help: self.help_for_missing(path), ..error });
            }
        };
        if is_folder && line.is_some() {
            self.fail(path, "a folder has no lines");
        } else if let Some(package) = Location::inside(path) {
            self.add_package(package);
        } else if is_folder {
            self.diagnostics.extend(package::unread_format_around(path));
            self.add_folder(path);
        } else if has_extension(path, "kpp") || has_extension(path, "zip") {
            self.fail(path, "a package in an archive is not supported: unzip it");
        } else {
            self.add_given_file(path, *line);
        }
    }

    fn help_for_missing(&self, path: &Path) -> Option<String> {
        if path == Path::new("cases") {
            return Some("name a folder of tests and a solution, as in `judge tests/ -s a.py`".into());
        }
        let problem = self.router.catalog.find(path.to_str()?)?;
        Some(format!("a PATH holds cases; `judge --problem {}` chooses that problem", problem.name))
    }

    /// Whether the file or folder is litter, is students' work, or is one that the settings ignore.
    pub fn passes_over(&self, real_path: &Path) -> bool {
        let name = real_path.file_name().unwrap_or_default();
        if is_passed_over(real_path)
            && name.to_str().and_then(|name| self.router.catalog.find(name)).is_none()
        {
            return true;
        }
        if self.router.catalog.flags().students_work.as_deref() == Some(real_path) {
            return true;
        }
        let ignore = &self.settings.ignore;
        let mut from_roots = self.ignore_roots.iter().flat_map(|root| real_path.strip_prefix(root));
        !ignore.is_empty() && (ignore.is_match(name) || from_roots.any(|below| ignore.is_match(below)))
    }

    fn add_given_file(&mut self, path: &Path, line: Option<usize>) {
        let root = path.parent().unwrap_or(Path::new(""));
        let real_folder = paths::absolute(root);
        let file = FoundFile {
            path: path.into(),
            real_path: real_folder.join(path.file_name().unwrap_or_default()),
            kind: kind_of(path),
            root: root.into(),
            was_given: true,
            lines: Vec::from_iter(line),
        };
        self.add_file(file, self.router.owner(root, &real_folder));
    }

    fn add_folder(&mut self, root: &Path) {
        let mut entries = WalkDir::new(root).follow_links(true).sort_by(paths::by_natural_name).into_iter();
        let mut trail: Vec<OpenFolder> = Vec::new();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    self.add_error(&error, root, &trail);
                    continue;
                }
            };
            trail.truncate(entry.depth());
            if entry.file_type().is_dir() {
                match self.enter(&entry, trail.last()) {
                    Some(folder) => trail.push(folder),
                    None => entries.skip_current_dir(),
                }
            } else if let Some(folder) = trail.last() {
                self.add_entry(&entry, folder, root);
            }
        }
    }

    /// `None` if the walk is not to go into this folder.
    fn enter(&mut self, entry: &DirEntry, parent: Option<&OpenFolder>) -> Option<OpenFolder> {
        let path = shown_path(entry);
        let in_parent = parent.map(|parent| parent.real_path.join(entry.file_name()));
        if in_parent.as_ref().is_some_and(|real_path| self.passes_over(real_path)) {
            return None;
        }
        if entry.depth() > MAX_DEPTH {
            self.fail(path, format!("folders nest more than {MAX_DEPTH} deep"));
            return None;
        }
        if let Some(package) = Location::at_root(path) {
            self.add_package(package);
            return None;
        }
        let real_path = match in_parent {
            Some(real_path) if !entry.path_is_symlink() => real_path,
            _ => paths::absolute(path),
        };
        let owner = self.router.owner(path, &real_path);
        let is_new = self.folders.insert((real_path.clone(), owner.clone()));
        is_new.then_some(OpenFolder { real_path, owner })
    }

    fn add_entry(&mut self, entry: &DirEntry, folder: &OpenFolder, root: &Path) {
        let (path, real_path) = (shown_path(entry), folder.real_path.join(entry.file_name()));
        if self.passes_over(&real_path) || self.settings_file.as_ref() == Some(&real_path) {
            return;
        }
        if let Some(warning) = warning_for(path).or_else(|| package::unread_manifest(path)) {
            self.diagnostics.push(warning.in_file(path));
            return;
        }
        let file = FoundFile {
            path: path.into(),
            real_path,
            kind: kind_of(path),
            root: root.into(),
            was_given: false,
            lines: Vec::new(),
        };
        self.add_file(file, folder.owner.clone());
    }

    fn add_file(&mut self, file: FoundFile, owner: Option<String>) {
        let position =
            *self.file_positions.entry((file.real_path.clone(), owner)).or_insert(self.found.len());
        let Some(known) = self.found.get_mut(position) else { return self.found.push(file) };
        known.was_given |= file.was_given;
        if known.lines.is_empty() || file.lines.is_empty() {
            known.lines.clear();
        } else {
            known.lines.extend(file.lines);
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

    fn add_error(&mut self, error: &walkdir::Error, root: &Path, trail: &[OpenFolder]) {
        let path = error.path().unwrap_or(root);
        // An editor's lock is a link to nowhere.
        if let Some(folder) = error.depth().checked_sub(1).and_then(|depth| trail.get(depth))
            && let Some(name) = path.file_name()
            && self.passes_over(&folder.real_path.join(name))
        {
            return;
        }
        match error.io_error() {
            Some(cause) => self.fail(path, format!("cannot open this path: {cause}")),
            None => self.fail(path, "this link loops back to a folder above it"),
        }
    }

    fn fail(&mut self, path: &Path, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::error(message).in_file(path));
    }
}

fn shown_path(entry: &DirEntry) -> &Path {
    entry.path().strip_prefix(".").unwrap_or(entry.path())
}

fn kind_of(path: &Path) -> FileKind {
    if has_extension(path, "toml") { FileKind::CaseFile } else { FileKind::Data }
}

/// For a file that its owner may expect to count, though it does not.
fn warning_for(path: &Path) -> Option<Diagnostic> {
    let name = path.file_name()?;
    let (message, help) = if name.eq_ignore_ascii_case(settings::FILE_NAME) {
        ("these settings are not used", "judge its folder by itself")
    } else if name.eq_ignore_ascii_case("problem.yml") {
        ("this folder is not taken for a package", "rename it `problem.yaml`")
    } else if has_extension(path, "kpp") {
        ("this package is not judged", "unzip it")
    } else if has_extension(path, "txt") && has_extension(&path.with_extension(""), "toml") {
        ("this file is not judged", "if it holds a case, take `.txt` off its name")
    } else {
        return None;
    };
    Some(Diagnostic::warning(message).help(help))
}
