//! Which of the demands on a run's solutions have been met, such as "gets TLE on at least one case".
//!
//! No single case can fail such a demand, so it is followed over the whole run and reported at its end.

use std::collections::HashSet;
use std::sync::Arc;

use super::evaluation::Evaluation;
use super::event::Judged;
use crate::model::{Case, Demand, Expectation, Plan, Requirement};

/// One demand on one solution of a plan, by their positions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DemandId {
    pub solution: usize,
    pub position: usize,
}

impl DemandId {
    pub fn of_solution(plan: &Plan, solution: usize) -> impl Iterator<Item = Self> + use<> {
        (0..plan.solutions[solution].expectation.0.len()).map(move |position| Self { solution, position })
    }

    pub fn demand(self, plan: &Plan) -> &Demand {
        &plan.solutions[self.solution].expectation.0[self.position]
    }

    /// A row of the report. What was not met stays undecided: another shard may have met it.
    pub fn requirement(self, plan: &Plan, expected: String, is_met: bool) -> Requirement {
        Requirement {
            problem: plan.problem(self.solution).name.as_str().into(),
            solution: Arc::clone(&plan.solutions[self.solution].label),
            expected,
            met: is_met.then_some(true),
            score: self.demand(plan).score.clone(),
            got: None,
        }
    }
}

/// The demands that some case of a run has met.
#[derive(Default)]
pub struct MetDemands(HashSet<DemandId>);

impl MetDemands {
    pub(super) fn add(&mut self, judged: &Judged) {
        let solution = judged.task.solution;
        self.0.extend(judged.met_demands.iter().map(|&position| DemandId { solution, position }));
    }

    /// `None` if the demand requires nothing of any one case.
    pub fn requirement(&self, plan: &Plan, id: DemandId) -> Option<Requirement> {
        Some(id.requirement(plan, id.demand(plan).requirement()?, self.0.contains(&id)))
    }
}

/// The positions of the demands that one case meets.
pub(super) fn met_by(evaluation: &Evaluation, expectation: &Expectation, case: &Case) -> Vec<usize> {
    let is_met =
        |demand: &Demand| demand.is_met_by(case, evaluation.verdict, evaluation.judge_message.as_deref());
    (0..expectation.0.len()).filter(|&position| is_met(&expectation.0[position])).collect()
}
