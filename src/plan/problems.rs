//! The problems that `--problem` chooses. A name that chooses nothing is an error, as it is likely a slip.

use std::collections::{HashMap, HashSet};
use std::mem;

use crate::diag::Diagnostic;
use crate::load::{Catalog, Loaded};
use crate::model::{Suite, name_key, snake_case};
use crate::paths;

/// The positions of the suites that have cases and are among those named, if any are.
pub fn choose(
    names: &[String],
    suites: &[Suite],
    catalog: &Catalog,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<usize> {
    let keys: Vec<_> = suites.iter().map(|suite| name_key(&suite.problem.name)).collect();
    for name in names {
        if !keys.contains(&name_key(name)) {
            diagnostics.push(not_found(name, suites, catalog));
        }
    }
    let wanted: HashSet<_> = names.iter().map(|name| name_key(name)).collect();
    let is_wanted = |position: usize| wanted.is_empty() || wanted.contains(&keys[position]);
    (0..suites.len()).filter(|&position| is_wanted(position) && !suites[position].cases.is_empty()).collect()
}

/// Leaves only the chosen problems, if any are, of what was loaded.
pub fn keep_problems(chosen: &[String], catalog: &Catalog, loaded: &mut Loaded) {
    if chosen.is_empty() {
        return;
    }
    drop_mistakes_of_others(chosen, catalog, &mut loaded.diagnostics);
    let mut packages: HashMap<_, _> = mem::take(&mut loaded.packages).into_iter().collect();
    for (position, suite) in mem::take(&mut loaded.suites).into_iter().enumerate() {
        if chosen.contains(&suite.problem.name) {
            loaded.packages.extend(packages.remove(&position).map(|checks| (loaded.suites.len(), checks)));
            loaded.suites.push(suite);
        }
    }
}

/// A half-written case of one problem must not fail the solution to another. It is told when its own is judged.
pub fn drop_mistakes_of_others(chosen: &[String], catalog: &Catalog, diagnostics: &mut Vec<Diagnostic>) {
    // A folder may be a test group of one problem and have another's name.
    let is_anothers = |diagnostic: &Diagnostic| {
        let folders = diagnostic.file.iter().flat_map(|file| file.parent()).flat_map(paths::folder_names);
        let owners: Vec<_> = folders.filter_map(|name| catalog.find(name)).collect();
        !owners.is_empty() && !owners.iter().any(|problem| chosen.contains(&problem.name))
    };
    if !chosen.is_empty() {
        diagnostics.retain(|diagnostic| !is_anothers(diagnostic));
    }
}

/// An error for each group with no case: nobody could earn its points, and the cases that it was meant to hide
/// would be shown.
pub fn empty_groups(Suite { problem, cases }: &Suite) -> impl Iterator<Item = Diagnostic> {
    let has_cases = |name: &str| match &problem.scoring {
        // This counts the cases that could not be read, too.
        Some(scoring) if scoring.whole.groups().next().is_some() => {
            scoring.whole.groups().any(|group| group.name == name && !group.members.is_empty())
        }
        _ => cases.iter().any(|case| problem.group_of(case).name == name),
    };
    problem.groups.iter().filter(move |group| !has_cases(&group.name)).map(|group| {
        let error = Diagnostic::error(format!("the group `{}` of {} has no case", group.name, problem.name));
        if group.asks_for_tests() {
            return error.help("`judge generate` makes its cases");
        }
        error.help(format!("its cases go in `{}/{}/`", snake_case(&problem.name), group.name))
    })
}

/// The cases that such a group was meant to hide are among the others.
pub fn hide_all_if_hidden_group_is_empty(Suite { problem, cases }: &mut Suite) {
    let mut hidden = problem.groups.iter().filter(|group| group.is_hidden);
    if hidden.any(|group| cases.iter().all(|case| problem.group_of(case).name != group.name)) {
        cases.iter_mut().for_each(|case| case.is_hidden = true);
    }
}

fn not_found(name: &str, suites: &[Suite], catalog: &Catalog) -> Diagnostic {
    if let Some(problem) = catalog.find(name) {
        return Diagnostic::error(format!("no case of {} was found", problem.name));
    }
    let found = suites.iter().map(|suite| &suite.problem);
    let undeclared = found.filter(|problem| catalog.find(&problem.name).is_none());
    catalog.unknown(name, &Vec::from_iter(undeclared.map(|problem| problem.name.as_str())))
}
