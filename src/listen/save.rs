//! Saving a task as a problem: its examples in `cases/`, and its table in `judge.toml`.
//!
//! A task may come twice, and two contests may have tasks of one name. Neither may cost the user a file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::ContestTask;
use crate::diag::Diagnostic;
use crate::edit::{self, NewProblem};
use crate::model::name_key;
use crate::text;
use crate::workspace::Workspace;

const EXAMPLES: &str = "examples.toml";

/// What was saved of a task.
pub struct SavedTask {
    pub examples: PathBuf,
    /// How many examples that file did not have before.
    pub added: usize,
    /// Its table, unless `judge.toml` had one already.
    pub table: Option<NewProblem>,
    /// What the user still has to add to that table.
    pub warnings: Vec<Diagnostic>,
}

pub fn save(task: &ContestTask, workspace: &Workspace) -> Result<SavedTask, Diagnostic> {
    let (name, added) = save_cases(task, workspace)?;
    let examples = workspace.case_file(&name, EXAMPLES);
    let (table, warnings) = task.table(&name);
    if edit::add_problem(&workspace.settings_file(), &table)? {
        Ok(SavedTask { examples, added, table: Some(table), warnings })
    } else {
        Ok(SavedTask { examples, added, table: None, warnings: Vec::new() })
    }
}

/// Saves under the name that the task had before, else the best that is free. Gives that name, and how many
/// cases were new.
fn save_cases(task: &ContestTask, workspace: &Workspace) -> Result<(String, usize), Diagnostic> {
    let (names, origin, cases) = (task.names(), task.origin(), task.cases());
    let file = |name: &str| workspace.case_file(name, EXAMPLES);
    let is_its_own =
        |name: &&String| text::read(&file(name)).is_ok_and(|old| old.text.lines().any(|line| line == origin));
    if let Some(name) = names.iter().find(is_its_own) {
        return Ok((name.clone(), edit::add_cases(&file(name), name, &cases)?));
    }
    let in_use = names_in(&workspace.cases_folder());
    for name in names {
        if workspace.catalog.find(&name).is_none()
            && !in_use.contains(&name_key(&name))
            && edit::create(&file(&name), &format!("{origin}\n{}", edit::render_cases(&name, &cases)))?
        {
            return Ok((name, cases.len()));
        }
    }
    Err(Diagnostic::error("other problems have every name that it could take"))
}

/// The keys of the names that a folder's entries go by. Their cases would fall to a problem of that name.
fn names_in(folder: &Path) -> HashSet<String> {
    let entries = walkdir::WalkDir::new(folder).min_depth(1).into_iter().flatten();
    entries.filter_map(|entry| Some(name_key(entry.path().file_stem()?.to_str()?))).collect()
}
