//! The problems that a source file may solve, and the names that each goes by.

use std::fs;
use std::path::{Path, PathBuf};

use crate::load::{Catalog, is_passed_over};
use crate::model::{ContestEntry, Problem, is_letter, name_key, snake_case};
use crate::paths;
use crate::plan::slow::is_slow_one_of;

/// A problem that the file may solve.
pub struct Candidate<'a> {
    pub name: String,
    /// `None` for a folder of cases that nothing declares.
    declared: Option<&'a Problem>,
    pub folder: Option<PathBuf>,
}

impl<'a> Candidate<'a> {
    /// The known problems, and the other folders in the folder of cases.
    pub fn all(catalog: &'a Catalog, cases_folder: Option<&Path>) -> Vec<Self> {
        let declared =
            |problem: &'a Problem| Self { name: problem.name.clone(), declared: Some(problem), folder: None };
        let mut candidates: Vec<_> = catalog.problems().iter().map(declared).collect();
        for folder in cases_folder.into_iter().flat_map(subfolders) {
            let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if catalog.find(&name).is_none() {
                candidates.push(Self { name, declared: None, folder: Some(folder) });
            }
        }
        candidates
    }

    pub fn entry(&self) -> Option<&ContestEntry> {
        Some(&self.declared?.contest_entry)
    }

    /// The one that it was given, or else the one that its name starts with. A received task was given any that it has.
    pub fn letter(&self) -> Option<String> {
        match self.entry() {
            Some(entry) if entry.letter.is_some() || entry.received.is_some() => entry.letter.clone(),
            _ => snake_case(&self.name).split('_').next().filter(|word| is_letter(word)).map(str::to_owned),
        }
    }

    /// `a_two_sum` answers to `two_sum` as well.
    pub fn has_title(&self, key: &str) -> bool {
        self.letter().is_some_and(|letter| name_key(&self.name).strip_prefix(&letter) == Some(key))
    }

    pub fn solution(&self) -> Option<&Path> {
        self.declared?.solution.as_deref()
    }

    pub fn is_solved_by(&self, source: &Path) -> bool {
        self.solution().is_some_and(|solution| paths::absolute(solution) == paths::absolute(source))
    }

    pub fn is_solved_beside(&self, source: &Path) -> bool {
        self.solution()
            .is_some_and(|solution| paths::absolute(solution).parent() == paths::absolute(source).parent())
    }

    /// Whether its table names the file, or the solution that the file is the slow one of.
    pub fn has_program(&self, source: &Path) -> bool {
        let Some(problem) = self.declared else { return false };
        let source = paths::absolute(source);
        let expected = problem.declared_solutions.iter().map(|declared| &declared.path);
        let mut programs = problem.solution.iter().chain(&problem.reference).chain(expected);
        programs.any(|program| paths::absolute(program) == source)
            || self.solution().is_some_and(|solution| is_slow_one_of(&source, &paths::absolute(solution)))
    }

    pub fn is_offered(&self) -> bool {
        self.declared.is_none_or(|problem| !problem.is_unused_built_in)
    }
}

fn subfolders(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut folders: Vec<_> = entries.filter(|path| path.is_dir() && !is_passed_over(path)).collect();
    folders.sort_by(|a, b| paths::natural_order(a.as_os_str(), b.as_os_str()));
    folders
}
