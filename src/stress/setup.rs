//! Which programs take part in a search, and under which limits each of them runs.
//!
//! An evaluator takes its limits from a problem, so each other set of limits is a copy of the problem. They are
//! made here, once, for the oracle and the references to borrow.

use std::path::PathBuf;
use std::time::Duration;

use crate::diag::Diagnostic;
use crate::engine::judges_logs;
use crate::model::{Case, Limits, PlannedSolution, Problem};
use crate::paths::absolute;

pub struct StressSetup {
    pub problem: Problem,
    pub references: Vec<PlannedSolution>,
    /// Whether what an interactor logs of a reference is the answer.
    pub(super) judges_logs: bool,
    /// For a reference, which is not being tested, and so gets more than the problem allows.
    pub(super) patient: Problem,
    /// For a reference during a short search, which one slow answer must not use up.
    pub(super) impatient: Problem,
    /// What a slow input must overrun while it is shrunk, so that the saved case does not pass by luck.
    pub(super) stretched: Problem,
}

impl StressSetup {
    /// `references` outrank the problem's own. `search_time` is how long the search may take, if that is limited.
    pub fn new(
        problem: Problem,
        cases: &[Case],
        references: &[PathBuf],
        search_time: Option<Duration>,
    ) -> Self {
        const LEAST_PATIENCE: Duration = Duration::from_millis(500);
        let patience = problem.limits.time.max(Limits::default().time);
        let brief_patience = search_time.map_or(patience, |time| (time / 10).clamp(LEAST_PATIENCE, patience));
        let under = |limits| Problem { limits, ..problem.clone() };
        Self {
            references: choose_references(&problem, references),
            judges_logs: judges_logs(&problem, cases),
            patient: under(Limits { time: patience, ..problem.tool_limits() }),
            impatient: under(Limits { time: brief_patience, ..problem.tool_limits() }),
            stretched: under(Limits { time: problem.limits.time * 5 / 4, ..problem.limits }),
            problem,
        }
    }

    /// Leaves out a reference that is the solution itself, with a note if that leaves none.
    pub fn drop_the_solution_as_reference(&mut self) -> Option<Diagnostic> {
        let solution = self.problem.solution.as_deref().map(absolute);
        let had_any = !self.references.is_empty();
        self.references.retain(|reference| reference.path.as_deref().map(absolute) != solution);
        if !had_any || solution.is_none() || !self.references.is_empty() {
            return None;
        }
        if self.problem.has_built_in {
            self.references.push(PlannedSolution::new(0, None));
            return None;
        }
        let note = Diagnostic::note("the solution is its own reference, and would always agree with itself");
        Some(note.help("give another with `--reference`"))
    }
}

/// The problem's own solution, or else its built-in solver.
pub fn solution_of(problem: &Problem) -> Result<PlannedSolution, Diagnostic> {
    if problem.solution.is_none() && !problem.has_built_in {
        let missing = Diagnostic::error(format!("there is no solution to {}", problem.name));
        return Err(missing.help("give one with `--solution`"));
    }
    Ok(PlannedSolution::new(0, problem.solution.clone()))
}

/// Those that were given, else the problem's own, else its built-in solver.
fn choose_references(problem: &Problem, given: &[PathBuf]) -> Vec<PlannedSolution> {
    let paths = if given.is_empty() { problem.reference.as_slice() } else { given };
    if paths.is_empty() && problem.has_built_in {
        return vec![PlannedSolution::new(0, None)];
    }
    paths.iter().map(|path| PlannedSolution::new(0, Some(path.clone()))).collect()
}
