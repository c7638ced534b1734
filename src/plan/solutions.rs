//! The solutions that a run can take: those that the user gave, and those that a package declares.

use std::path::{Path, PathBuf};

use crate::diag::{Diagnostic, Severity};
use crate::load::{self, SolutionPath};
use crate::model::Problem;
use crate::workspace::Workspace;
use crate::{package, paths, program};

/// The solutions at these paths. A folder holds solutions, unless it is one of a package's submissions: that
/// is one program.
pub fn find_solutions(
    given: &[PathBuf],
    workspace: &Workspace,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<SolutionPath> {
    let mut notes = Vec::new();
    let mut found = load::find_solutions(given, |path| workspace.languages.recognises(path), &mut notes);
    for solution in &mut found {
        if solution.folder.is_some()
            && let Some(submission) = package::submission_at(&solution.path)
        {
            *solution = SolutionPath { path: submission.to_owned(), folder: None };
        }
    }
    found.dedup_by(|a, b| a.path == b.path);
    load::drop_modules(&mut found, &workspace.catalog, diagnostics);

    // A submission's data files are judged with it, whatever their language.
    let is_part_of_one = |file: &PathBuf| found.iter().any(|solution| file.starts_with(&solution.path));
    diagnostics.extend(notes.into_iter().filter(|note| !note.file.as_ref().is_some_and(is_part_of_one)));
    found
}

/// Leaves out each of a package's submissions that is in no known language, and returns an error for it. With
/// `skips_unrunnable`, so it does where the language is not installed.
pub fn keep_runnable(
    problem: &mut Problem,
    workspace: &Workspace,
    skips_unrunnable: bool,
) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for declared in std::mem::take(&mut problem.declared_solutions) {
        if !is_runnable(&declared.path, workspace) {
            errors.push(unknown_language(&declared.path));
        } else if skips_unrunnable && let Some(error) = not_installed(&declared.path, workspace) {
            errors.push(error);
        } else {
            problem.declared_solutions.push(declared);
        }
    }
    errors
}

/// What there is to say of a package's submissions that cannot be judged here.
pub fn report_unrunnable(mut errors: Vec<Diagnostic>, skips_unrunnable: bool) -> Vec<Diagnostic> {
    if skips_unrunnable {
        errors.iter_mut().for_each(|error| error.severity = Severity::Warning);
    } else if !errors.is_empty() {
        errors
            .push(Diagnostic::note("`--skip-unrunnable` makes a submission that cannot be judged a warning"));
    }
    errors
}

fn not_installed(submission: &Path, workspace: &Workspace) -> Option<Diagnostic> {
    let name = paths::files_of(submission)
        .find_map(|file| program::missing_toolchain(&workspace.languages, &file))?;
    Some(Diagnostic::error(format!("not judged: `{name}` is not installed")).in_file(submission))
}

fn is_runnable(submission: &Path, workspace: &Workspace) -> bool {
    let folder = if submission.is_dir() { submission } else { submission.parent().unwrap_or(submission) };
    let is_source = |path: &Path| workspace.languages.recognises(path);
    // A search for solutions passes over links, but a package's programs may have them.
    if paths::files_of(submission).any(|file| is_source(&file)) {
        return true;
    }
    let found = load::find_solutions(&[folder.into()], is_source, &mut Vec::new());
    found.iter().any(|solution| solution.path.starts_with(submission))
}

fn unknown_language(submission: &Path) -> Diagnostic {
    let error = match paths::files_of(submission).find_map(|file| package::language_code(&file)) {
        Some(code) => Diagnostic::error(format!("not judged: the language `{code}` is not set up"))
            .help(format!("describe it under `[languages.{code}]` in judge.toml")),
        None => Diagnostic::error("not judged: it is in no known language"),
    };
    error.in_file(submission)
}
