//! Who is judged against whom, and under which limits.

use crate::diag::Diagnostic;
use crate::model::{Limits, PlannedSolution, Problem};
use crate::paths::absolute;

pub struct Terms {
    pub problem: Problem,
    pub solution: PlannedSolution,
    pub reference: Option<PlannedSolution>,
    /// The reference is not on trial, so tight limits are not for it.
    pub(super) lenient: Problem,
    /// What a slow input must overrun while it is shrunk, so that the saved case does not pass by luck.
    pub(super) stretched: Problem,
}

impl Terms {
    pub fn new(problem: Problem) -> Result<Self, Diagnostic> {
        if problem.solution.is_none() && !problem.has_built_in {
            let missing = Diagnostic::error(format!("there is no solution to {}", problem.name));
            return Err(missing.help("give one with `--solution`"));
        }
        let is_own_reference =
            problem.solution.as_deref().map(absolute) == problem.reference.as_deref().map(absolute);
        let reference = match &problem.reference {
            Some(path) if !is_own_reference => Some(PlannedSolution::new(0, Some(path.clone()))),
            _ => (problem.has_built_in && problem.solution.is_some()).then(|| PlannedSolution::new(0, None)),
        };
        let (own, tools) = (problem.limits, problem.tool_limits());
        let under = |limits| Problem { limits, ..problem.clone() };
        Ok(Self {
            solution: PlannedSolution::new(0, problem.solution.clone()),
            reference,
            lenient: under(Limits { time: own.time.max(Limits::default().time), ..tools }),
            stretched: under(Limits { time: own.time * 5 / 4, ..own }),
            problem,
        })
    }
}
