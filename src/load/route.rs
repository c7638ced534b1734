//! Which problem a file of cases belongs to.
//!
//! A `problem` key decides. Without one the names of the file's folders do, so that most people need no key,
//! and cases that name no known problem are for whichever solution was given.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::Path;

use super::catalog::Catalog;
use super::found::{FileKind, FoundFile};
use super::groups::group_at;
use crate::diag::Diagnostic;
use crate::model::{Problem, name_key};
use crate::paths::{self, folder_names};

pub struct Router<'a> {
    pub catalog: &'a Catalog,
    /// The names that the given solutions' files and folders go by, as keys. Empty if none was given.
    pub solution_names: HashSet<String>,
}

impl<'a> Router<'a> {
    /// The problem of a file that has a `problem` key.
    pub fn by_name(&self, name: &str) -> Result<Cow<'a, Problem>, Diagnostic> {
        match self.catalog.find(name) {
            Some(problem) => Ok(Cow::Borrowed(problem)),
            None if self.solution_names.is_empty() => Err(self.catalog.unknown(name, &[])),
            None => Ok(Cow::Owned(self.catalog.undeclared(name))),
        }
    }

    /// The problem of a case file that has no `problem` key.
    pub fn of_case_file(&self, file: &FoundFile) -> Result<Cow<'a, Problem>, Diagnostic> {
        let problem = self.by_place(file);
        if !problem.is_undeclared || !self.solution_names.is_empty() {
            return Ok(problem);
        }
        let mend = "add `problem = \"Name\"`, name its folder after the problem, or give a `--solution`";
        let mut names = folder_names(file.folder()).chain(file.path.file_stem().and_then(OsStr::to_str));
        let help = match names.find_map(|name| self.catalog.nearest(name)) {
            Some(meant) => format!("did you mean `{meant}`? Else {mend}"),
            None => mend.to_owned(),
        };
        Err(Diagnostic::error("this file names no known problem").help(help))
    }

    /// The known problem that the file's place names, or else an undeclared one.
    pub fn by_place(&self, file: &FoundFile) -> Cow<'a, Problem> {
        match self.known_problem(file) {
            Some(problem) => Cow::Borrowed(problem),
            None => Cow::Owned(self.catalog.undeclared(&self.undeclared_name(file))),
        }
    }

    /// The problem that the nearest folder is named after, or the file, or a folder above the PATH.
    pub fn known_problem(&self, file: &FoundFile) -> Option<&'a Problem> {
        let find = |name: &str| {
            let problem = self.catalog.find(name)?;
            if self.is_a_group_on(&file.real_path, name) { None } else { Some(problem) }
        };
        // `a.in` is a case of whatever is being judged, even beside a problem named A.
        let stem = match file.kind {
            FileKind::CaseFile => file.path.file_stem().and_then(OsStr::to_str),
            FileKind::Data => None,
        };
        folder_names(file.folder()).chain(stem).chain(folder_names(file.real_path.parent()?)).find_map(find)
    }

    /// Whether a folder of this name is a test group of a problem above it, as `b` may be in `cases/a/b`.
    fn is_a_group_on(&self, path: &Path, name: &str) -> bool {
        let above = folder_names(path).skip_while(|own| *own != name).skip(1);
        let others = above.filter(|outer| name_key(outer) != name_key(name));
        others.filter_map(|outer| self.catalog.find(outer)).any(|problem| problem.group_named(name).is_some())
    }

    /// The nearest folder, from this one up, that is named after a known problem.
    pub fn problem_folder<'p>(&self, folder: &'p Path) -> Option<&'p Path> {
        let is_named_after_one = |folder: &&Path| {
            folder_names(folder).next().is_some_and(|name| self.catalog.find(name).is_some())
        };
        folder.ancestors().find(is_named_after_one)
    }

    /// The key of the nearest folder's name that is a problem's or a solution's: on the way that was
    /// taken, or else on the real path. A test group's name follows, since groups share cases by links too.
    pub fn owner(&self, folder: &Path, real_folder: &Path) -> Option<String> {
        let is_owner = |name: &&str| self.catalog.find(name).is_some() || self.names_a_solution(name);
        let mut owners = folder_names(folder).chain(folder_names(real_folder)).filter(is_owner);
        let name = owners.find(|name| !self.is_a_group_on(real_folder, name))?;
        Some(match self.catalog.find(name).and_then(|problem| group_at(problem, folder)) {
            Some(group) => format!("{}/{}", name_key(name), group.name),
            None => name_key(name),
        })
    }

    fn names_a_solution(&self, name: &str) -> bool {
        self.solution_names.contains(&name_key(name))
    }

    /// A folder that a solution is named after is a problem of its own; else the whole path given is one.
    fn undeclared_name(&self, file: &FoundFile) -> String {
        let below_root = file.folder().strip_prefix(&file.root).unwrap_or(file.folder());
        match folder_names(below_root).find(|name| self.names_a_solution(name)) {
            Some(name) => name.to_owned(),
            None => folder_names(&paths::absolute(&file.root)).next().unwrap_or("cases").to_owned(),
        }
    }
}
