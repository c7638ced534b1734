//! Carrying out a plan: build everything, then judge in parallel and report in order.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use super::bless::Bless;
use super::cast::Cast;
use super::margins::Margins;
use crate::diag::Diagnostic;
use crate::model::{Answer, Output, Plan, Record, Requirement, Task};
use crate::parallel;
use crate::process::Runner;
use crate::program::Builder;

/// How many cases a built-in solver is handed at once.
const BATCH: usize = 5000;

#[derive(Debug, Clone, Copy, Default)]
pub struct Policy {
    pub fail_fast: bool,
    pub fresh: bool,
    pub echo: bool,
    pub bless: Option<Bless>,
}

/// What happens in a run. Workers never print; these reach the calling thread, in a stable order.
#[expect(clippy::large_enum_variant, reason = "nearly every event is the large one")]
pub enum Event<'a> {
    Building(&'a Path),
    Diagnostic(Diagnostic),
    Judged(Judged),
}

pub struct Judged {
    pub task: Task,
    pub record: Record,
    /// The answer to write to the case's slot.
    pub blessed: Option<Answer<Output>>,
}

/// What builds and runs programs: one runner for each job.
pub struct Engine {
    pub builder: Builder,
    pub runners: Vec<Runner>,
}

impl Engine {
    pub fn new(builder: Builder, jobs: usize) -> Self {
        Self { builder, runners: std::iter::repeat_with(Runner::new).take(jobs).collect() }
    }

    /// Judges the plan's tasks, and returns its requirements: `met` where a case showed so, else undecided.
    pub fn run(&mut self, plan: &Plan, policy: Policy, mut tell: impl FnMut(Event)) -> Vec<Requirement> {
        let cast = Cast::build(self, plan, policy, &mut tell);
        let (mut met, mut margins) = (HashSet::new(), Margins::default());
        let shares_a_process =
            |task: Task| plan.solutions[task.solution].path.is_none() && !policy.fresh && !policy.echo;
        let batches: Vec<_> = (plan.tasks.chunk_by(|a, b| a.solution == b.solution))
            .flat_map(|tasks| tasks.chunks(if shares_a_process(tasks[0]) { BATCH } else { 1 }))
            .collect();
        let judge = |runner: &mut Runner, tasks: &&[Task]| {
            cast.judge(runner, plan, tasks, policy).unwrap_or_default()
        };
        parallel::for_each(&mut self.runners, &batches, judge, |batch| {
            for judged in batch {
                let (task, record) = (judged.task, &judged.record);
                for (position, demand) in plan.solutions[task.solution].expectation.0.iter().enumerate() {
                    if demand.is_met_by(plan.case(task), record.verdict, record.message.as_deref()) {
                        met.insert((task.solution, position));
                    }
                }
                margins.add(plan, task, record);
                let stops = policy.fail_fast && record.is_failure();
                tell(Event::Judged(judged));
                if stops {
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        });
        margins.warnings(plan).into_iter().for_each(|warning| tell(Event::Diagnostic(warning)));
        requirements(plan, &met, &margins)
    }
}

fn requirements(plan: &Plan, met: &HashSet<(usize, usize)>, margins: &Margins) -> Vec<Requirement> {
    let mut all = Vec::new();
    for (position, entry) in plan.solutions.iter().enumerate() {
        for (number, demand) in entry.expectation.0.iter().enumerate() {
            all.extend(demand.requirement().map(|expected| Requirement {
                problem: plan.problem(position).name.as_str().into(),
                solution: Arc::clone(&entry.label),
                expected,
                met: met.contains(&(position, number)).then_some(true),
            }));
            all.extend(margins.requirement(plan, position, number));
        }
    }
    all
}
