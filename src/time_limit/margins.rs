//! Whether a problem's submissions keep their distance from its time limit.
//!
//! A right submission that only just passes, or a slow one that only just fails, would get the other verdict
//! on another machine. Packages ask for a margin on both sides, and this follows it through a run.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::diag::Diagnostic;
use crate::engine::{DemandId, MetDemands};
use crate::model::{
    Demand, Interface, Limits, Plan, Problem, Record, Requirement, Task, TimeBound, Timing, Verdict,
    milliseconds,
};

/// For each demand that bounds a limit, the share of the limit that its slowest run took.
#[derive(Default)]
pub struct Margins(BTreeMap<DemandId, f64>);

impl Margins {
    pub fn add(&mut self, plan: &Plan, task: Task, record: &Record) {
        let problem = plan.problem(task.solution);
        let Some(timing) = &problem.timing else { return };
        let share =
            if is_open_ended(record, problem, timing) { f64::INFINITY } else { record.share_of_limit() };
        for id in DemandId::of_solution(plan, task.solution) {
            let demand = id.demand(plan);
            if demand.bound.is_some() && demand.covers(plan.case(task)) {
                let slowest = self.0.entry(id).or_default();
                *slowest = slowest.max(share);
            }
        }
    }

    /// Everything that the plan's solutions must show: each demand's verdict or message, and then its margin.
    pub fn requirements(&self, plan: &Plan, met: &MetDemands) -> Vec<Requirement> {
        let mut requirements = Vec::new();
        for id in (0..plan.solutions.len()).flat_map(|solution| DemandId::of_solution(plan, solution)) {
            requirements.extend(met.requirement(plan, id));
            requirements.extend(self.required_overrun(plan, id));
        }
        requirements
    }

    /// The margins that were missed, but are not required.
    pub fn warnings(&self, plan: &Plan) -> Vec<Diagnostic> {
        let mut warnings: Vec<_> =
            self.0.iter().filter_map(|(&id, &share)| warning(plan, id, share)).collect();
        warnings.dedup();
        warnings
    }

    fn required_overrun(&self, plan: &Plan, id: DemandId) -> Option<Requirement> {
        let (timing, demand) = (plan.problem(id.solution).timing.as_ref()?, id.demand(plan));
        if !must_overrun(timing, demand) {
            return None;
        }
        let expected =
            format!("a time of {} times the limit (`time_limit_to_tle`) {}", timing.overrun, demand.extent());
        let is_met = self.0.get(&id).is_some_and(|&share| share >= timing.overrun);
        Some(id.requirement(plan, expected, is_met))
    }
}

fn warning(plan: &Plan, id: DemandId, share: f64) -> Option<Diagnostic> {
    let (timing, demand) = (plan.problem(id.solution).timing.as_ref()?, id.demand(plan));
    let (side, wanted) = match demand.bound? {
        TimeBound::Lower if timing.demands_margins && share <= 1.0 && share * timing.headroom > 1.0 => {
            ("most", 1.0 / timing.headroom)
        }
        TimeBound::Upper if !must_overrun(timing, demand) && share > 1.0 && share < timing.overrun => {
            ("least", timing.overrun)
        }
        _ => return None,
    };
    let (share, wanted) = (share * 100.0, wanted * 100.0);
    let message =
        format!("this takes {share:.0}% of the time limit; the package asks for at {side} {wanted:.0}%");
    Some(Diagnostic::warning(message).in_file(plan.solutions[id.solution].path.as_ref()?))
}

/// An inferred limit exists only if each submission that must be too slow overruns it. A stated one was chosen
/// on another machine, so there a thin margin is only a warning.
fn must_overrun(timing: &Timing, demand: &Demand) -> bool {
    timing.demands_margins && timing.inferred_from.is_some() && demand.bound == Some(TimeBound::Upper)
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
