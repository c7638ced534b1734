//! Which problem a file of cases belongs to.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::Path;

use super::Catalog;
use super::walk::{Found, Kind};
use crate::diag::Diagnostic;
use crate::model::{Problem, name_key};
use crate::paths;

pub struct Router<'a> {
    pub catalog: &'a Catalog,
    /// The names that the given solutions' files and folders go by, as keys; `None` if none was given.
    pub solution_names: Option<HashSet<String>>,
}

impl<'a> Router<'a> {
    /// The problem of a file that has a `problem` key.
    pub fn by_name(&self, name: &str) -> Result<Cow<'a, Problem>, Diagnostic> {
        match self.catalog.find(name) {
            Some(problem) => Ok(Cow::Borrowed(problem)),
            None if self.solution_names.is_some() => Ok(Cow::Owned(self.catalog.undeclared(name))),
            None => Err(self.catalog.unknown(name)),
        }
    }

    /// The nearest folder, then the file, that is named after a problem.
    pub fn by_place(&self, file: &Found) -> Result<Cow<'a, Problem>, Diagnostic> {
        let folder = file.path.parent().unwrap_or(Path::new(""));
        let find = |name: &str| self.catalog.find(name);
        // `a.in` is a case of whatever is being judged, even beside a problem named A.
        let stem = file.path.file_stem().filter(|_| file.kind == Kind::CaseFile);
        let known = folder_names(folder)
            .find_map(find)
            .or_else(|| find(stem?.to_str()?))
            .or_else(|| folder_names(&paths::absolute(folder)).find_map(find));
        if let Some(problem) = known {
            return Ok(Cow::Borrowed(problem));
        }
        if self.solution_names.is_none() && file.kind == Kind::CaseFile {
            let mut near = folder_names(folder).chain(stem.and_then(|stem| stem.to_str()));
            let meant = near.find_map(|name| self.catalog.nearest(name));
            let slip = meant.map(|name| format!("did you mean `{name}`? Else "));
            let mend = "add `problem = \"Name\"`, name its folder after the problem, or give a `--solution`";
            return Err(
                Diagnostic::error("this file names no known problem").help(slip.unwrap_or_default() + mend)
            );
        }
        Ok(Cow::Owned(self.catalog.undeclared(&self.undeclared_name(file, folder))))
    }

    /// The nearest folder, from this one up, that is named after a known problem.
    pub fn home<'p>(&self, folder: &'p Path) -> Option<&'p Path> {
        let is_home = |folder: &&Path| {
            folder_names(folder).next().is_some_and(|name| self.catalog.find(name).is_some())
        };
        folder.ancestors().find(is_home)
    }

    /// The key of the nearest folder's name that is a problem's or a solution's: on the way that was
    /// taken, or else on the real path.
    pub fn owner(&self, folder: &Path, real: &Path) -> Option<String> {
        folder_names(folder)
            .chain(folder_names(real))
            .find(|name| self.catalog.find(name).is_some() || self.is_solution(name))
            .map(name_key)
    }

    fn is_solution(&self, name: &str) -> bool {
        self.solution_names.as_ref().is_some_and(|names| names.contains(&name_key(name)))
    }

    /// A folder that a solution is named after is a problem of its own; else the whole path given is one.
    fn undeclared_name(&self, file: &Found, folder: &Path) -> String {
        let below_root = folder.strip_prefix(&file.root).unwrap_or(folder);
        match folder_names(below_root).find(|name| self.is_solution(name)) {
            Some(name) => name.to_owned(),
            None => folder_names(&paths::absolute(&file.root)).next().unwrap_or("cases").to_owned(),
        }
    }
}

/// Nearest first.
pub fn folder_names(folder: &Path) -> impl Iterator<Item = &str> {
    folder.ancestors().filter_map(|folder| folder.file_name()?.to_str())
}
