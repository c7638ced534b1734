//! Whether a package's submissions keep their distance from its time limit.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use crate::diag::Diagnostic;
use crate::model::{
    Demand, Interface, LimitSource, Limits, Plan, Problem, Record, Requirement, Task, TimeBound, Timing,
    Verdict, milliseconds,
};

/// For each demand that bounds a limit, by its entry and its position: the slowest run's share of the limit.
#[derive(Default)]
pub struct Margins(BTreeMap<(usize, usize), f64>);

impl Margins {
    pub fn add(&mut self, plan: &Plan, task: Task, record: &Record) {
        let problem = plan.problem(task.solution);
        let Some(timing) = timing(problem) else { return };
        let share =
            if is_open_ended(record, problem, timing) { f64::INFINITY } else { record.share_of_limit() };
        for (position, demand) in plan.solutions[task.solution].expectation.0.iter().enumerate() {
            if demand.bound.is_some() && demand.covers(plan.case(task)) {
                let slowest = self.0.entry((task.solution, position)).or_default();
                *slowest = slowest.max(share);
            }
        }
    }

    /// An inferred limit exists only if each submission that must be too slow overruns it.
    pub fn requirement(&self, plan: &Plan, entry: usize, position: usize) -> Option<Requirement> {
        let (problem, demand) = (plan.problem(entry), &plan.solutions[entry].expectation.0[position]);
        let overrun = timing(problem).filter(|timing| is_binding(timing, demand))?.overrun;
        Some(Requirement {
            problem: problem.name.as_str().into(),
            solution: Arc::clone(&plan.solutions[entry].label),
            expected: format!(
                "a time of {overrun} times the limit (`time_limit_to_tle`) {}",
                demand.extent()
            ),
            met: self.0.get(&(entry, position)).is_some_and(|&share| share >= overrun).then_some(true),
        })
    }

    /// A limit that the package states was chosen on another machine, so a thin margin is only a warning.
    pub fn warnings(&self, plan: &Plan) -> Vec<Diagnostic> {
        let warning = |(&(entry, position), &share): (&(usize, usize), &f64)| {
            let (timing, entry) = (timing(plan.problem(entry))?, &plan.solutions[entry]);
            let demand = &entry.expectation.0[position];
            let (side, wanted) = match demand.bound? {
                TimeBound::Lower
                    if timing.demands_margins && share <= 1.0 && share * timing.headroom > 1.0 =>
                {
                    ("most", 1.0 / timing.headroom)
                }
                TimeBound::Upper if !is_binding(timing, demand) && share > 1.0 && share < timing.overrun => {
                    ("least", timing.overrun)
                }
                _ => return None,
            };
            let (share, wanted) = (share * 100.0, wanted * 100.0);
            let message = format!(
                "this takes {share:.0}% of the time limit; the package asks for at {side} {wanted:.0}%"
            );
            Some(Diagnostic::warning(message).in_file(entry.path.as_ref()?))
        };
        let mut warnings: Vec<_> = self.0.iter().filter_map(warning).collect();
        warnings.dedup();
        warnings
    }
}

/// The problem's margins, if its limit is its package's own.
pub fn timing(problem: &Problem) -> Option<&Timing> {
    problem
        .package
        .as_ref()
        .map(|package| &package.timing)
        .filter(|timing| timing.source != LimitSource::User)
}

/// Whether a run was too slow, and its CPU time does not tell by how much: the clock stopped it, or it was
/// a dialogue, which is stopped at the limit.
fn is_open_ended(record: &Record, problem: &Problem, timing: &Timing) -> bool {
    let time = Duration::from_secs_f64(record.time_limit_ms * timing.overrun / 1000.0);
    let outlasted_the_clock = record.time_ms >= Some(milliseconds(Limits { time, ..problem.limits }.wall()));
    record.verdict == Verdict::TimeLimit
        && (outlasted_the_clock
            || record.share_of_limit() <= 1.0
            || matches!(problem.interface, Interface::Interactive(_)))
}

fn is_binding(timing: &Timing, demand: &Demand) -> bool {
    timing.demands_margins
        && timing.source == LimitSource::Submissions
        && demand.bound == Some(TimeBound::Upper)
}
