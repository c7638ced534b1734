//! Which solutions run on which problems.

use std::collections::HashMap;
use std::sync::Arc;

use super::route::folder_names;
use super::{Catalog, SolutionPath};
use crate::diag::Diagnostic;
use crate::model::{PlannedSolution, Problem, Suite, name_key};
use crate::paths;

/// The entries of the suites that are `chosen`: the given solutions if any were asked for, else each
/// problem's own.
pub fn assign(
    suites: &[Suite],
    chosen: &[usize],
    given: Option<&[SolutionPath]>,
    catalog: &Catalog,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<PlannedSolution> {
    let entries = match given {
        Some(submissions) => route(suites, chosen, submissions, catalog, diagnostics),
        None => chosen.iter().flat_map(|&suite| own_entries(suite, &suites[suite])).collect(),
    };
    // Where nothing could be routed, the reason has been given.
    if given.is_none() || !entries.is_empty() {
        let idle = chosen
            .iter()
            .filter(|&&suite| entries.binary_search_by_key(&suite, |entry| entry.suite).is_err());
        diagnostics.extend(idle.map(|&suite| unjudged(&suites[suite], given.is_some(), catalog)));
    }
    entries
}

fn own_entries(position: usize, Suite { problem, .. }: &Suite) -> Vec<PlannedSolution> {
    let is_declared =
        problem.declared_solutions.iter().any(|declared| Some(&declared.path) == problem.solution.as_ref());
    let has_main = (problem.solution.is_some() || problem.has_built_in) && !is_declared;
    let main = has_main.then(|| PlannedSolution::new(position, problem.solution.clone()));
    let declared =
        problem.declared_solutions.iter().map(|declared| PlannedSolution::declared(position, declared));
    main.into_iter().chain(declared).collect()
}

fn route(
    suites: &[Suite],
    chosen: &[usize],
    submissions: &[SolutionPath],
    catalog: &Catalog,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<PlannedSolution> {
    let by_name: HashMap<_, _> =
        suites.iter().enumerate().map(|(at, suite)| (name_key(&suite.problem.name), at)).collect();
    // A known problem may have no cases in this run.
    let find = |name: &str| match by_name.get(&name_key(name)) {
        Some(&suite) => Some(Ok(suite)),
        None => catalog.find(name).map(Err),
    };
    let only = if let [only] = *chosen { Some(only) } else { None };
    let mut entries = Vec::new();
    for submission in submissions {
        let path = &submission.path;
        let named = submission.names().find_map(find).or(only.map(Ok));
        match named.or_else(|| folder_names(&paths::absolute(path)).find_map(find)) {
            Some(Ok(suite)) if chosen.contains(&suite) => entries.push(entry(submission, suite, suites)),
            Some(Ok(_)) if submission.folder.is_some() => {}
            Some(Ok(suite)) => {
                let name = &suites[suite].problem.name;
                let message = format!("not judged: it is named after {name}, which is not chosen");
                diagnostics.push(Diagnostic::warning(message).in_file(path));
            }
            // A package, and cases that name no problem, are for whichever solution is given.
            Some(Err(_)) if let Some(suite) = only.filter(|&suite| takes_any(&suites[suite].problem)) => {
                entries.push(entry(submission, suite, suites));
            }
            Some(Err(problem)) => {
                let message = format!("not judged: {} has no cases in this run", problem.name);
                let severity =
                    if submission.folder.is_some() { Diagnostic::warning } else { Diagnostic::error };
                diagnostics.push(severity(message).in_file(path));
            }
            None if chosen.is_empty() => {}
            None => {
                let unmatched = Diagnostic::error("this solution matches no problem").in_file(path);
                diagnostics
                    .push(unmatched.help("name it or its folder after one, or choose one with `--problem`"));
            }
        }
    }
    entries.sort_by_key(|entry| entry.suite);
    entries.chunk_by_mut(|a, b| a.suite == b.suite).for_each(tell_authors_apart);
    entries
}

fn takes_any(problem: &Problem) -> bool {
    problem.is_undeclared || problem.package.is_some()
}

fn entry(submission: &SolutionPath, suite: usize, suites: &[Suite]) -> PlannedSolution {
    let entry = PlannedSolution::new(suite, Some(submission.path.clone()));
    let author = submission.author(&suites[suite].problem.name);
    PlannedSolution { author: author.map_or(entry.author.clone(), Arc::from), ..entry }
}

/// Two solutions of one author to one problem each get a row of their own.
fn tell_authors_apart(entries: &mut [PlannedSolution]) {
    let mut counts = HashMap::<_, usize>::new();
    for entry in &*entries {
        *counts.entry(Arc::clone(&entry.author)).or_default() += 1;
    }
    for entry in entries.iter_mut().filter(|entry| counts[&entry.author] > 1) {
        entry.author = Arc::clone(&entry.label);
    }
}

/// Giving solutions to some declared problems is a way to choose those. Other cases must not go unjudged.
fn unjudged(Suite { problem, cases }: &Suite, were_given: bool, catalog: &Catalog) -> Diagnostic {
    let name = &problem.name;
    if were_given && !problem.is_undeclared {
        return Diagnostic::note(format!("{name} is not judged: no solution to it was given"));
    }
    let mut error = Diagnostic::error(format!("there is no solution to `{name}`"));
    error.file = cases.first().map(|case| case.file.to_path_buf());
    if let Some(package) = &problem.package {
        return error
            .in_file(&package.file)
            .help("give one with `--solution`, or put one in `submissions/accepted`");
    }
    match catalog.nearest(name).filter(|_| problem.is_undeclared) {
        Some(meant) => error.help(format!("did you mean `{meant}`? Else give a `--solution`")),
        None => error.help("give one with `--solution`, or set the problem's `solution` in judge.toml"),
    }
}
