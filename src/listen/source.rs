//! The source file that a task is given, in the current folder.
//!
//! A file that is there already may hold an hour's work, so it is never written to.

use std::path::{Path, PathBuf};

use super::ContestTask;
use crate::diag::Diagnostic;
use crate::model::Problem;
use crate::workspace::Workspace;
use crate::{edit, paths};

/// What each task's source file starts as.
pub struct NewSource {
    pub extension: String,
    pub text: String,
}

pub struct SavedSource {
    pub path: PathBuf,
    /// If not, the file was there before.
    pub is_new: bool,
}

impl NewSource {
    /// Gives the problem of this name a file, unless it has one.
    pub(super) fn save(
        &self,
        task: &ContestTask,
        name: &str,
        workspace: &Workspace,
    ) -> Result<SavedSource, Diagnostic> {
        let path = self.place(task, name, workspace);
        let is_new = edit::create(&path, &self.text)?;
        Ok(SavedSource { path, is_new })
    }

    /// The problem's own `solution`; else its letter, unless that file is another problem's; else its name.
    fn place(&self, task: &ContestTask, name: &str, workspace: &Workspace) -> PathBuf {
        let own = workspace.catalog.find(name).and_then(|problem| problem.solution.as_ref());
        if let Some(own) = own
            && paths::has_extension(own, &self.extension)
        {
            return own.clone();
        }
        let file = |stem: &str| PathBuf::from(format!("{stem}.{}", self.extension));
        match task.letter().map(|letter| file(&letter.to_lowercase())) {
            Some(lettered) if !is_anothers(&lettered, name, workspace) => lettered,
            _ => file(name),
        }
    }
}

fn is_anothers(file: &Path, name: &str, workspace: &Workspace) -> bool {
    let others = workspace.catalog.problems().iter().filter(|problem| problem.name != name);
    let real_path = paths::absolute(file);
    file.exists() && others.flat_map(Problem::programs).any(|program| paths::absolute(program) == real_path)
}

impl SavedSource {
    /// Its path as `judge.toml` spells it.
    pub(super) fn as_setting(&self, workspace: &Workspace) -> String {
        let whole = std::path::absolute(&self.path).unwrap_or_else(|_| self.path.clone());
        let below_root = whole.strip_prefix(paths::absolute(&workspace.settings.root));
        below_root.unwrap_or(&whole).to_string_lossy().into_owned()
    }
}
