//! Which solutions run on which problems.
//!
//! With no `--solution`, each problem has its own. A given solution goes to the problem that it is named
//! after, or else to the only one that there is.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::diag::Diagnostic;
use crate::load::{Catalog, SolutionPath};
use crate::model::{PlannedSolution, Problem, Suite, name_key};
use crate::paths;
use crate::program::Languages;
use crate::workspace::Workspace;

/// For each chosen suite: its problem's `solution` or built-in solver, and its declared solutions.
pub fn own_solutions(
    suites: &[Suite],
    chosen: &[usize],
    catalog: &Catalog,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<PlannedSolution> {
    let (mut solutions, mut unsolved) = (Vec::new(), Vec::new());
    for &suite in chosen {
        let problem = &suites[suite].problem;
        let declared = &problem.declared_solutions;
        let has_main = problem.solution.is_some() || problem.has_built_in;
        let main_is_declared =
            declared.iter().any(|declared| Some(&declared.path) == problem.solution.as_ref());
        if has_main && !main_is_declared {
            solutions.push(PlannedSolution::new(suite, problem.solution.clone()));
        }
        solutions.extend(declared.iter().map(|declared| PlannedSolution::declared(suite, declared)));
        if !has_main && declared.is_empty() {
            unsolved.push(&suites[suite]);
        }
    }
    diagnostics.extend(no_solutions(unsolved, catalog));
    solutions
}

/// Gives each of the user's solutions to one of the chosen suites, or says why it is not judged.
pub fn route(
    given: &[SolutionPath],
    matched: &HashMap<PathBuf, String>,
    suites: &[Suite],
    chosen: &[usize],
    Workspace { catalog, languages, .. }: &Workspace,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<PlannedSolution> {
    let positions =
        suites.iter().enumerate().map(|(at, suite)| (name_key(&suite.problem.name), at)).collect();
    let routes = Routes { matched, suites, chosen, catalog, languages, positions };
    let mut solutions = Vec::new();
    for solution in given {
        match routes.suite_of(solution) {
            Ok(Some(suite)) => solutions.push(planned(solution, suite, &suites[suite].problem)),
            Ok(None) => {}
            Err(why_not) => diagnostics.push(why_not.in_file(&solution.path)),
        }
    }
    solutions.sort_by_key(|solution| solution.suite);
    for of_one_problem in solutions.chunk_by_mut(|a, b| a.suite == b.suite) {
        tell_authors_apart(of_one_problem);
    }

    // Where nothing could be routed, the reason has been given.
    if !solutions.is_empty() {
        for &suite in chosen {
            if solutions.binary_search_by_key(&suite, |solution| solution.suite).is_err() {
                diagnostics.push(left_out(&suites[suite], catalog));
            }
        }
    }
    solutions
}

/// A solution that is declared to fail must never be blessed, and two solutions could disagree.
pub fn keep_one_to_bless(
    solutions: &mut Vec<PlannedSolution>,
    suites: &[Suite],
    diagnostics: &mut Vec<Diagnostic>,
) {
    solutions.retain(|solution| solution.expectation.0.is_empty());
    if let Some(pair) = solutions.windows(2).find(|pair| pair[0].suite == pair[1].suite) {
        let name = &suites[pair[0].suite].problem.name;
        let error = Diagnostic::error(format!("`--bless` takes one solution to {name}"));
        diagnostics.push(error.help("give it with `--solution`"));
        solutions.clear();
    }
}

/// Where a given solution can go.
struct Routes<'a> {
    matched: &'a HashMap<PathBuf, String>,
    suites: &'a [Suite],
    chosen: &'a [usize],
    catalog: &'a Catalog,
    languages: &'a Languages,
    /// The position of each suite, by the key of its problem's name.
    positions: HashMap<String, usize>,
}

/// The problem that a solution is meant for.
enum IntendedProblem<'a> {
    Suite(usize),
    /// A known problem that has no cases in this run.
    Absent(&'a Problem),
}

impl Routes<'_> {
    /// `None` for a solution that the user's other choices leave out.
    fn suite_of(&self, solution: &SolutionPath) -> Result<Option<usize>, Diagnostic> {
        let is_from_a_folder = solution.folder.is_some();
        match self.intended_problem(solution) {
            Some(IntendedProblem::Suite(suite)) if self.chosen.contains(&suite) => Ok(Some(suite)),
            Some(IntendedProblem::Suite(_)) if is_from_a_folder => Ok(None),
            Some(IntendedProblem::Suite(suite)) => {
                let name = &self.suites[suite].problem.name;
                Err(Diagnostic::warning(format!("not judged: it is named after {name}, which is not chosen")))
            }
            Some(IntendedProblem::Absent(problem)) => {
                if let Some(only) = self.only_suite()
                    && takes_any_solution(&self.suites[only].problem)
                {
                    return Ok(Some(only));
                }
                let message = format!("not judged: {} has no cases in this run", problem.name);
                Err(if is_from_a_folder { Diagnostic::warning(message) } else { Diagnostic::error(message) })
            }
            None if self.chosen.is_empty() => Ok(None),
            None if is_from_a_folder && self.languages.is_later_addition(&solution.path) => {
                Err(Diagnostic::note("not judged: it matches no problem"))
            }
            None => Err(Diagnostic::error("this solution matches no problem")
                .help("name it or its folder after one, or choose one with `--problem`")),
        }
    }

    /// The folders above the path as it was typed count last: the user may not have them in mind.
    fn intended_problem(&self, solution: &SolutionPath) -> Option<IntendedProblem<'_>> {
        let named = |name: &str| match self.positions.get(&name_key(name)) {
            Some(&suite) => Some(IntendedProblem::Suite(suite)),
            None => self.catalog.find(name).map(IntendedProblem::Absent),
        };
        if let Some(name) = self.matched.get(&solution.path) {
            return named(name).or(self.only_suite().map(IntendedProblem::Suite));
        }
        solution
            .names()
            .find_map(named)
            .or(self.only_suite().map(IntendedProblem::Suite))
            .or_else(|| paths::folder_names(&paths::absolute(&solution.path)).find_map(named))
    }

    fn only_suite(&self) -> Option<usize> {
        match *self.chosen {
            [only] => Some(only),
            _ => None,
        }
    }
}

/// A package, and cases that name no problem, are for whichever solution is given.
pub fn takes_any_solution(problem: &Problem) -> bool {
    problem.is_undeclared || problem.manifest.is_some()
}

fn planned(solution: &SolutionPath, suite: usize, problem: &Problem) -> PlannedSolution {
    let mut planned = PlannedSolution::new(suite, Some(solution.path.clone()));
    planned.is_from_a_folder = solution.folder.is_some();
    if let Some(author) = solution.author(&problem.name) {
        planned.author = author.into();
    }
    planned
}

/// Two solutions of one author to one problem each get a row of their own.
fn tell_authors_apart(solutions: &mut [PlannedSolution]) {
    let mut counts = HashMap::<_, usize>::new();
    for solution in &*solutions {
        *counts.entry(Arc::clone(&solution.author)).or_default() += 1;
    }
    for solution in solutions {
        if counts[&solution.author] > 1 {
            solution.author = Arc::clone(&solution.label);
        }
    }
}

/// Giving solutions to some declared problems is a way to choose those. Other cases must not go unjudged.
fn left_out(suite: &Suite, catalog: &Catalog) -> Diagnostic {
    if suite.problem.is_undeclared {
        return no_solution(suite, catalog);
    }
    Diagnostic::note(format!("{} is not judged: no solution to it was given", suite.problem.name))
}

/// In a contest most problems are unsolved for most of the time, so those of the settings share one error.
fn no_solutions(unsolved: Vec<&Suite>, catalog: &Catalog) -> Vec<Diagnostic> {
    let (declared, others): (Vec<_>, Vec<_>) =
        unsolved.into_iter().partition(|suite| !takes_any_solution(&suite.problem));
    let mut errors: Vec<_> = others.iter().map(|suite| no_solution(suite, catalog)).collect();
    let quoted = |suite: &&Suite| format!("`{}`", suite.problem.name);
    match &declared[..] {
        [] => {}
        [only] => errors.push(no_solution(only, catalog)),
        [first @ .., last] => {
            let first = Vec::from_iter(first.iter().map(quoted)).join(", ");
            let error = Diagnostic::error(format!("there is no solution to {first} or {}", quoted(last)));
            errors.push(error.help("name a source file, as in `judge a.cpp`, or set each `solution`"));
        }
    }
    errors
}

fn no_solution(Suite { problem, cases }: &Suite, catalog: &Catalog) -> Diagnostic {
    let mut error = Diagnostic::error(format!("there is no solution to `{}`", problem.name));
    if let Some(manifest) = &problem.manifest {
        return error
            .in_file(manifest)
            .help("give one with `--solution`, or put one in `submissions/accepted`");
    }
    error.file = cases.first().map(|case| case.file.to_path_buf());
    match catalog.nearest(&problem.name) {
        Some(meant) if problem.is_undeclared => {
            error.help(format!("did you mean `{meant}`? Else give a `--solution`"))
        }
        _ => error.help("give one with `--solution`, or set the problem's `solution` in judge.toml"),
    }
}
