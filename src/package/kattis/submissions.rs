//! Reading `submissions/`: the package's own solutions, each with what it must get.
//!
//! A submission that cannot be judged as its author meant is left out with an error, and the others still run.

use std::path::{Path, PathBuf};

use super::languages::{is_dialect, language_code};
use super::layout::{entries, is_prose, name_of};
use super::manifest::Manifest;
use super::rules::{self, RuleContext, SubmissionRule};
use super::unsupported::unsupported;
use crate::diag::{Diagnostic, Source};
use crate::model::{Case, DeclaredSolution, Expectation, Problem};
use crate::package::PackageChecks;
use crate::paths::{self, files_of};

/// Gives the problem its declared solutions, and the settings that they are built with.
pub fn read(
    folder: &Path,
    manifest: &Manifest,
    cases: &[Case],
    problem: &mut Problem,
    checks: &mut PackageChecks,
) {
    let settings = &mut problem.submission_settings;
    settings.folder = Some(paths::absolute(folder));
    settings.constants = manifest.constants.clone();

    let diagnostics = &mut checks.submission_diagnostics;
    let context = RuleContext { manifest, cases, scoring: problem.scoring.as_ref() };
    let Some(rules) = rules::read(&folder.join("submissions.yaml"), context, diagnostics) else { return };
    let submissions = find(folder, diagnostics, &mut checks.unrunnable);
    let accepted = folder.join("accepted");
    if !submissions.iter().any(|path| path.starts_with(&accepted)) {
        let error = Diagnostic::error("the format requires an accepted submission, and there is none");
        diagnostics
            .push(error.in_file(&accepted).help("without one, nothing shows that the problem can be solved"));
    }
    for rule in &rules {
        if !submissions.iter().any(|path| applies(rule, path, folder)) {
            diagnostics.extend(rule.if_unused.clone());
        }
    }
    for path in submissions {
        let own: Vec<_> = rules.iter().filter(|rule| applies(rule, &path, folder)).collect();
        if let Some(entry_point) = own.iter().rev().find_map(|rule| rule.entry_point.clone()) {
            settings.entry_points.insert(paths::with_folder_resolved(&path), entry_point);
        }
        match expectation(&path, &own, &rules) {
            Ok(expectation) => problem.declared_solutions.push(DeclaredSolution { path, expectation }),
            Err(error) => checks.unrunnable.push(error),
        }
    }
}

fn find(folder: &Path, diagnostics: &mut Vec<Diagnostic>, unrunnable: &mut Vec<Diagnostic>) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in entries(folder, diagnostics) {
        if path.is_dir() {
            found.extend(entries(&path, diagnostics).into_iter().filter(|path| !is_prose(path)));
        } else if language_code(&path).is_some() {
            unrunnable.push(stray(&path));
        } else if path.ends_with("submissions.yml") {
            diagnostics.push(stray(&path));
        }
    }
    found
}

fn stray(file: &Path) -> Diagnostic {
    let error = Diagnostic::error("this file is not used").in_file(file);
    error.help("here belong only `submissions.yaml` and folders such as `accepted/`")
}

fn applies(rule: &SubmissionRule, submission: &Path, folder: &Path) -> bool {
    rule.submissions.is_match(submission.strip_prefix(folder).unwrap_or(submission))
}

/// What the submission at `path` must get by its `own` rules, or why it is not judged.
fn expectation(
    path: &Path,
    own: &[&SubmissionRule],
    rules: &[SubmissionRule],
) -> Result<Expectation, Diagnostic> {
    if own.is_empty() {
        let name = name_of(path.parent().unwrap_or(path));
        let unknown = Diagnostic::error(format!("not judged: nothing says what `{name}` must get"));
        return Err(unknown.in_file(path).suggest(&name, rules.iter().map(|rule| rule.pattern.as_str())));
    }
    require_buildable(path, own)?;
    Ok(Expectation(own.iter().flat_map(|rule| rule.demands()).collect()))
}

/// A submission is built as its files' endings say.
fn require_buildable(path: &Path, rules: &[&SubmissionRule]) -> Result<(), Diagnostic> {
    let sources: Vec<_> = files_of(path).filter_map(|file| Some((language_code(&file)?, file))).collect();
    for rule in rules {
        if let Some(language) = &rule.language
            && !sources.iter().any(|(code, _)| is_dialect(&language.value, code))
        {
            return Err(language.if_not_default.clone());
        }
    }
    let python = sources.iter().filter(|(code, _)| *code == "python3");
    for source in python.filter_map(|(_, file)| Source::read(file, &mut Vec::new()).ok()) {
        if source.line(1).starts_with("#!") && source.line(1).contains("python2") {
            return Err(unsupported("Python 2 is", "the submission is not judged").at_line(&source, 1));
        }
    }
    Ok(())
}
