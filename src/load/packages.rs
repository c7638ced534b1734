//! Naming a package's problem, and laying the user's own settings over the package's.
//!
//! A package has its own limits and tools, so the top of `judge.toml` does not reach it. Only its own table
//! and the flags do.

use super::{Catalog, Options, Settings};
use crate::diag::Diagnostic;
use crate::model::{Checker, Problem, Suite, name_key};
use crate::package::{Location, Package};
use crate::paths;

/// Reads a package. `earlier` are the suites that have been loaded so far.
pub fn read(
    location: &Location,
    earlier: &[Suite],
    settings: &Settings,
    catalog: &Catalog,
    blessing: bool,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Package> {
    let folder = paths::absolute(&location.root);
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let has_its_name = |problem: &Problem| name_key(&problem.name) == name_key(&name);
    let table = settings.problems.iter().find(|(problem, _)| has_its_name(problem));
    if let Some((declared, _)) = table
        && (declared.solution.is_some()
            || !declared.declared_solutions.is_empty()
            || !declared.groups.is_empty())
    {
        let message =
            format!("`{name}` is a package, so its table takes no `solution` or `expect`, and no `groups`");
        let unused = Diagnostic::error(message).help("put them in the package");
        diagnostics.push(Diagnostic { file: settings.file.clone(), ..unused });
    }

    let mut package = location.read(blessing, diagnostics)?;
    let problem = &mut package.suite.problem;
    // Two contests may each have a problem `a`.
    let is_taken = earlier.iter().any(|suite| has_its_name(&suite.problem));
    problem.name = if is_taken { location.root.join("").display().to_string() } else { name.to_string() };
    let layers = Vec::from_iter(table.map(|(_, options)| options).into_iter().chain([catalog.flags()]));
    if layers.iter().any(|layer| layer.interactor.is_some()) {
        // The package's output validator is no checker of another interactor's log.
        problem.checker = Checker::Compare;
    }
    if layers.iter().any(|layer| layer.time_limit.is_some()) {
        // The package's margins are about its own limit.
        problem.timing = None;
    }
    Options::apply_all(&layers, problem);
    Some(package)
}
