//! Saving a task as a problem: its examples in `cases/`, its table in `judge.toml`, and perhaps a source file.
//!
//! A task may come twice, and two contests may have tasks of one name. Neither may cost the user a file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{ContestTask, NewSource, SavedSource, contest};
use crate::diag::{Diagnostic, Severity};
use crate::edit::{self, NewProblem};
use crate::model::{Value, name_key};
use crate::text;
use crate::workspace::Workspace;

const EXAMPLES: &str = "examples.toml";

/// What was saved of a task.
pub struct SavedTask {
    pub examples: PathBuf,
    /// How many examples that file did not have before.
    pub added: usize,
    /// Its table, unless `judge.toml` had one already, without the keys that only say where it is from.
    pub table: Option<NewProblem>,
    pub source: Option<SavedSource>,
    /// What the user should know, or still has to add to that table.
    pub remarks: Vec<Diagnostic>,
}

pub fn save(
    task: &ContestTask,
    source: Option<&NewSource>,
    workspace: &Workspace,
) -> Result<SavedTask, Diagnostic> {
    let (name, added) = save_cases(task, workspace)?;
    let examples = workspace.case_file(&name, EXAMPLES);
    let is_known = workspace.catalog.find(&name).is_some();
    let (table, about_table) = task.table(&name)?;
    let mut remarks = if is_known { Vec::new() } else { about_table };
    let source = match source.map(|source| source.save(task, &name, workspace)).transpose() {
        Ok(source) => source,
        Err(unwritable) => {
            remarks.push(Diagnostic { severity: Severity::Warning, ..unwritable });
            None
        }
    };

    let (file, contest_keys) = (workspace.settings_file(), contest::keys(task, &name, workspace));
    let mut whole = table.clone();
    whole.keys.extend(source.iter().map(|source| ("solution", Value::Str(source.as_setting(workspace)))));
    whole.keys.extend(contest_keys.iter().cloned());
    edit::add_problem(&file, &whole)?;
    if is_known {
        for (key, value) in &contest_keys {
            edit::set_problem_key(&file, &name, key, value)?;
        }
    }
    if added > 0 {
        remarks.extend(task.repairs().map(|note| note.in_file(&examples)));
    }
    Ok(SavedTask { examples, added, table: if is_known { None } else { Some(table) }, source, remarks })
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
