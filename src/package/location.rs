//! Finding the package that a path belongs to, in any format.
//!
//! A user may name a whole package, or one folder or file of its cases. Either way the whole package is read,
//! since its settings and its time limit depend on all of it, and the other cases are dropped afterwards.

use std::path::{Component, Path, PathBuf};

use super::{FORMATS, Package, PackageFormat, ReadRequest};
use crate::diag::Diagnostic;
use crate::paths;

/// A package, and the parts of it that were asked for.
#[derive(Debug)]
pub struct Location {
    format: &'static PackageFormat,
    pub root: PathBuf,
    /// Files and folders below its folder of cases; an empty path is all of them.
    pub parts: Vec<PathBuf>,
}

impl Location {
    /// The whole package, if this folder is one.
    pub fn at_root(folder: &Path) -> Option<Self> {
        let format = FORMATS.into_iter().find(|format| format.manifest_in(folder).is_some())?;
        Some(Self { format, root: folder.into(), parts: vec![PathBuf::new()] })
    }

    /// The package whose manifest this path is, or among whose cases it lies.
    pub fn inside(path: &Path) -> Option<Self> {
        FORMATS.into_iter().find_map(|format| {
            let (root, part) = format.split_case_path(path)?;
            Some(Self { format, root, parts: vec![part] })
        })
    }

    /// `None` if no verdict on it could be trusted. With `blessing`, cases may lack their answers.
    pub fn read(&self, blessing: bool, diagnostics: &mut Vec<Diagnostic>) -> Option<Package> {
        let manifest = self.format.manifest_in(&self.root)?;
        let all_cases = self.root.join(self.format.cases);
        // A manifest may list cases and tests of its tools anywhere in the package.
        let place = |part: &PathBuf| {
            if part.as_os_str().is_empty() { self.root.clone() } else { all_cases.join(part) }
        };
        let parts: Vec<_> = self.parts.iter().map(place).collect();
        let request = ReadRequest { root: &self.root, manifest: &manifest, blessing, parts: &parts };
        let mut package = (self.format.read)(&request, diagnostics)?;

        let Package { suite, is_narrowed, checks } = &mut package;
        *is_narrowed = !suite.cases.iter().all(|case| request.wants(&case.file));
        suite.cases.retain(|case| request.wants(&case.file));
        checks.tool_tests.retain(|test| request.wants(&test.case.file));
        for part in parts.iter().filter(|part| **part != self.root) {
            let mut kept = suite.cases.iter().chain(checks.tool_tests.iter().map(|test| &test.case));
            if !kept.any(|case| case.file.starts_with(part)) {
                diagnostics.push(Diagnostic::error("no sound case of the package is here").in_file(part));
            }
        }
        Some(package)
    }

    pub fn may_lack_cases(&self) -> bool {
        self.format.may_lack_cases
    }

    pub fn folder_of_new_cases(&self) -> PathBuf {
        self.root.join(self.format.new_cases)
    }

    /// The folders that a solution must not read, and each file in them: one may be a link, or have a
    /// second name.
    pub fn private_paths(&self) -> impl Iterator<Item = PathBuf> {
        let folders = self.format.private_folders.iter().map(|name| self.root.join(name));
        folders.filter(|folder| folder.exists()).flat_map(|folder| paths::files_of(&folder).chain([folder]))
    }
}

/// Whether this folder is a package.
pub fn is_root(folder: &Path) -> bool {
    Location::at_root(folder).is_some()
}

/// The folder of the package that a path is, or among whose cases it lies.
pub fn root_around(path: &Path) -> Option<PathBuf> {
    Location::at_root(path).or_else(|| Location::inside(path)).map(|location| location.root)
}

/// The submission of a package that a file or a folder is, or is a part of.
pub fn submission_at(path: &Path) -> Option<&Path> {
    FORMATS.into_iter().find_map(|format| {
        let folder = format.submissions;
        let (_, below) =
            format.split_at(path, folder).or_else(|| format.split_at(&paths::absolute(path), folder))?;
        let levels_inside = below.iter().count().checked_sub(format.submission_depth)?;
        path.ancestors().nth(levels_inside).filter(|submission| submission.exists())
    })
}

impl PackageFormat {
    fn manifest_in(&self, folder: &Path) -> Option<PathBuf> {
        paths::entry_named(folder, self.manifest).filter(|file| (self.is_manifest)(file))
    }

    /// The package's folder and the path below its folder of cases: as the path is spelled, or else with
    /// its links resolved.
    fn split_case_path(&self, path: &Path) -> Option<(PathBuf, PathBuf)> {
        let path = path.strip_prefix(".").unwrap_or(path);
        let (folder, name) = (path.parent().unwrap_or(path), path.file_name().unwrap_or_default());
        if name.eq_ignore_ascii_case(self.manifest) && (self.is_manifest)(path) {
            return Some((folder.into(), PathBuf::new()));
        }
        if let Some(found) = self.split_at(path, self.cases) {
            return Some(found);
        }
        let real = if path.is_file() { paths::absolute(folder).join(name) } else { paths::absolute(path) };
        let (root, part) = self.split_at(&real, self.cases)?;
        Some((paths::from_current_folder(&root), part))
    }

    /// The package in whose folder of this name the path lies, and the rest of the path.
    fn split_at(&self, path: &Path, folder_name: &str) -> Option<(PathBuf, PathBuf)> {
        for folder in path.ancestors().filter(|folder| folder.ends_with(folder_name)) {
            let (root, below) = (folder.parent()?, path.strip_prefix(folder).ok()?);
            let goes_down = below.components().all(|step| matches!(step, Component::Normal(_)));
            if goes_down && self.manifest_in(root).is_some() {
                return Some((root.into(), below.into()));
            }
        }
        None
    }
}
