//! Which test group of `judge.toml` each case is in, and how many cases each group has in all.
//!
//! A group's points need every one of its cases. So where the PATHs hold only a part of a scored problem, the
//! rest is loaded too, only to be counted.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::target::Target;
use crate::diag::{Diagnostic, Source};
use crate::model::{
    Case, GroupScoring, Input, Problem, Scoring, Suite, TestGroup, Text, name_key, snake_case,
};
use crate::paths::{self, has_extension};
use crate::text::listed;

/// Gives each case its group, and drops one that is written in TOML and breaks the group's `params`.
pub fn assign(Suite { problem, cases }: &mut Suite, diagnostics: &mut Vec<Diagnostic>) {
    if problem.groups.is_empty() {
        return;
    }
    let mut ungrouped_folders = BTreeSet::new();
    for of_one_file in cases.chunk_by_mut(|a, b| a.file == b.file) {
        let group = group_at(problem, &of_one_file[0].file);
        if group.is_none() && problem.scoring.is_some() {
            ungrouped_folders.extend(subfolder_of(problem, &of_one_file[0].file));
        }
        for case in of_one_file {
            case.is_hidden |= group.is_some_and(|group| group.is_hidden);
            case.group = group.cloned();
        }
    }
    for folder in ungrouped_folders {
        let message = format!(
            "`{}` is no group of {}, so its cases count for no points",
            folder.display(),
            problem.name
        );
        diagnostics.push(
            Diagnostic::warning(message).help("give it a table in `groups`, if need be with `points = 0`"),
        );
    }
    cases.retain(|case| {
        let Some(error) = beyond_its_group(case) else { return true };
        diagnostics.push(error);
        false
    });
}

/// The first folder below the problem's own on the way to a file.
fn subfolder_of(problem: &Problem, file: &Path) -> Option<PathBuf> {
    let (_, below) = split_at_problem_folder(problem, file.parent()?)?;
    below.iter().next().map(PathBuf::from)
}

/// The group that a file or a folder lies in: the first name below the problem's folder that is a group's.
pub fn group_at<'a>(problem: &'a Problem, path: &Path) -> Option<&'a Arc<TestGroup>> {
    if problem.groups.is_empty() {
        return None;
    }
    let path = if has_extension(path, "toml") { path.with_extension("") } else { path.to_owned() };
    let named = |name: &OsStr| problem.group_named(name.to_str()?);
    match split_at_problem_folder(problem, &path) {
        Some((_, below)) => below.iter().find_map(named),
        // Its `problem` key has brought it here.
        None => path.iter().rev().find_map(named),
    }
}

/// What else must be loaded to count all of a scored problem's cases. `root` is the folder of `judge.toml`.
pub fn unseen_targets(suite: &Suite, targets: &[Target], root: &Path) -> Vec<Target> {
    let files = suite.cases.chunk_by(|a, b| a.file == b.file).map(|cases| &cases[0].file);
    let mut folders: BTreeSet<_> =
        files.filter_map(|file| Some(split_at_problem_folder(&suite.problem, file.parent()?)?.0)).collect();
    let usual = root.join("cases").join(snake_case(&suite.problem.name));
    if folders.is_empty() && usual.is_dir() {
        folders.insert(usual);
    }
    let given: Vec<_> = targets.iter().map(|target| paths::absolute(&target.path)).collect();
    folders.retain(|folder| !given.iter().any(|given| paths::absolute(folder).starts_with(given)));

    let cut_files = targets.iter().filter(|target| target.line.is_some()).map(|target| target.path.clone());
    folders.into_iter().chain(cut_files).map(|path| Target { path, line: None }).collect()
}

/// The problem's scoring, for all of its cases and what was wrong with loading them.
pub fn counted_scoring(problem: &Problem, all_cases: &[Case], diagnostics: &[Diagnostic]) -> Scoring {
    let Some(mut scoring) = problem.scoring.clone() else { return Scoring::of_cases(all_cases) };
    scoring.count(all_cases);
    let spoilt_files =
        diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).flat_map(|error| &error.file);
    let spoilt: BTreeSet<_> = spoilt_files
        .filter(|file| may_hold_cases(problem, all_cases, file))
        .filter_map(|file| Some(&group_at(problem, file)?.name))
        .collect();
    for group in scoring.whole.groups_mut().filter(|group| spoilt.contains(&group.name)) {
        group.add_lost_case();
    }
    scoring
}

/// An error for each group that has cases, but lacks a test that it asks for. That may be the one that a solution fails.
pub fn unmade_tests(problem: &Problem, all_cases: &[Case], scoring: &mut Scoring) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for group in &problem.groups {
        let own =
            all_cases.iter().filter(|case| case.group.as_ref().is_some_and(|own| own.name == group.name));
        let files: BTreeSet<_> = own.filter_map(|case| case.file.file_name()).collect();
        let is_made = |name: &String| files.contains(OsStr::new(name));
        let mut unmade = group.planned_inputs();
        // A small description has only so many inputs, so the drawn ones may end anywhere after the first.
        let last_drawn = unmade[..group.draw].iter().rposition(is_made).unwrap_or(0);
        unmade.drain(group.draw.min(last_drawn + 1)..group.draw);
        unmade.retain(|name| !is_made(name));
        if !files.is_empty() && !unmade.is_empty() {
            let scored = scoring.whole.groups_mut().filter(|scored| scored.name == group.name);
            scored.for_each(GroupScoring::add_lost_case);
            let message = format!(
                "the group `{}` of {} lacks {}",
                group.name,
                problem.name,
                listed(unmade.into_iter())
            );
            errors.push(Diagnostic::error(message).help("`judge generate` makes the tests that it asks for"));
        }
    }
    errors
}

fn may_hold_cases(problem: &Problem, cases: &[Case], file: &Path) -> bool {
    split_at_problem_folder(problem, file).is_some() || cases.iter().any(|case| *case.file == *file)
}

/// The nearest folder above a path that is named after the problem, and the rest of the path: on the way that
/// was taken, or else with links resolved.
fn split_at_problem_folder(problem: &Problem, path: &Path) -> Option<(PathBuf, PathBuf)> {
    let key = name_key(&problem.name);
    let split = |path: &Path| {
        let is_named =
            |folder: &&Path| paths::folder_names(folder).next().is_some_and(|name| name_key(name) == key);
        let mut folder = path.ancestors().find(is_named)?;
        // A group may have its problem's name.
        if problem.group_named(&problem.name).is_some() {
            folder = folder.parent().filter(is_named).unwrap_or(folder);
        }
        let below = path.strip_prefix(folder).ok()?;
        let goes_down = below.components().all(|step| matches!(step, Component::Normal(_)));
        if goes_down { Some((folder.to_owned(), below.to_owned())) } else { None }
    };
    split(&std::path::absolute(path).ok()?).or_else(|| split(&paths::absolute(path)))
}

fn beyond_its_group(case: &Case) -> Option<Diagnostic> {
    let group = case.group.as_ref()?;
    let schema = group.schema.as_ref()?;
    let violation = match &case.input {
        Input::Args(args) => schema.check_args(args).err()?,
        Input::Text(Text::Held(bytes)) => schema.check_text(bytes).err()?,
        // Files may be large, and are for `judge check` to read.
        Input::Text(_) => return None,
    };
    let error = Diagnostic::error(format!("in the group `{}`: {violation}", group.name));
    Some(match (case.line(), Source::read(&case.file, &mut Vec::new())) {
        (Some(line), Ok(source)) => error.at_line(&source, line),
        _ => error.in_file(&case.file),
    })
}
