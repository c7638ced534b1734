//! Carrying out a plan: build everything, then judge on every core and report in the plan's order.

use std::collections::HashMap;
use std::ops::ControlFlow;

use super::built_plan::BuiltPlan;
use super::demands::MetDemands;
use super::event::{Event, Judged};
use super::{Engine, Policy};
use crate::model::{Plan, Task};
use crate::parallel;
use crate::process::Runner;

/// How many cases a built-in solver is handed at once.
const BATCH: usize = 5000;

/// Results that were had before the run, by the index of their task, and need not be had again.
pub type KnownResults = HashMap<usize, Judged>;

impl Engine {
    /// Judges the plan's tasks, until they are done, one fails under `fail_fast`, or the run is interrupted.
    pub fn run(
        &mut self,
        plan: &Plan,
        known: &KnownResults,
        policy: Policy,
        mut tell: impl FnMut(Event),
    ) -> MetDemands {
        let built = BuiltPlan::build(self, plan, policy, &mut tell);
        for warning in self.builder.take_warnings() {
            tell(Event::Diagnostic(warning));
        }
        let judge = |runner: &mut Runner, batch: &&[Task]| match batch {
            [task] if let Some(judged) = known.get(&task.index) => Ok(vec![judged.clone()]),
            _ => built.judge(runner, batch),
        };
        let mut met = MetDemands::default();
        parallel::for_each(&mut self.runners, &batches(plan, policy), judge, |results| {
            // An interrupted batch has no results, but later ones may have been done by then.
            for judged in results.unwrap_or_default() {
                met.add(&judged);
                let stops = policy.fail_fast && judged.record.is_failure();
                tell(Event::Judged(judged));
                if stops {
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        });
        for warning in built.warnings() {
            tell(Event::Diagnostic(warning));
        }
        met
    }
}

/// The tasks as they are handed to threads: one at a time, unless they can share a built-in solver's process.
fn batches(plan: &Plan, policy: Policy) -> Vec<&[Task]> {
    let mut batches = Vec::new();
    for tasks in plan.tasks.chunk_by(|a, b| a.solution == b.solution) {
        let is_built_in = plan.solutions[tasks[0].solution].path.is_none();
        let size = if is_built_in && !policy.fresh && !policy.echo { BATCH } else { 1 };
        batches.extend(tasks.chunks(size));
    }
    batches
}
