//! The problems that `--problem` chooses. A name that chooses nothing is an error, as it is likely a slip.

use std::collections::HashSet;

use crate::diag::Diagnostic;
use crate::load::Catalog;
use crate::model::{Suite, name_key};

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

fn not_found(name: &str, suites: &[Suite], catalog: &Catalog) -> Diagnostic {
    if let Some(problem) = catalog.find(name) {
        return Diagnostic::error(format!("no case of {} was found", problem.name));
    }
    let found = suites.iter().map(|suite| &suite.problem);
    let undeclared = found.filter(|problem| catalog.find(&problem.name).is_none());
    let known = catalog.problems().iter().chain(undeclared).map(|problem| problem.name.as_str());
    Diagnostic::error(format!("unknown problem `{name}`")).suggest(name, known)
}
