//! The programs of a plan, built, and the records of its tasks.

use std::ops::ControlFlow;

use super::evaluation::{Evaluation, RecordContext};
use super::evaluator::Evaluator;
use super::schedule::{Engine, Event, Judged, Policy};
use super::solution::{BuiltSolution, Halt};
use super::{admission, margins};
use crate::model::{Case, Plan, PlannedSolution, Problem, Record, Task, Verdict};
use crate::parallel;
use crate::process::{self, Runner};

/// A solution that is meant to be too slow runs to this many times its limit, to show by how much it is.
const OVERTIME: u32 = 2;

/// By suite and by entry; `None` where one is not needed or could not be built.
pub struct Cast<'a> {
    evaluators: Vec<Option<Evaluator<'a>>>,
    contestants: Vec<Option<BuiltSolution>>,
}

impl<'a> Cast<'a> {
    pub fn build(engine: &mut Engine, plan: &'a Plan, policy: Policy, tell: &mut impl FnMut(Event)) -> Self {
        let Engine { builder, runners } = engine;
        let runs = |tasks: &&[Task]| tasks.iter().any(|&task| plan.case(task).skip.is_none());
        let by_entry = plan.tasks.chunk_by(|a, b| a.solution == b.solution);
        let mut entries: Vec<_> = by_entry.filter(runs).map(|tasks| tasks[0].solution).collect();
        entries.sort_unstable();
        entries.dedup();
        let mut suites: Vec<_> = entries.iter().map(|&entry| plan.solutions[entry].suite).collect();
        suites.dedup();

        let mut evaluators: Vec<_> = plan.suites.iter().map(|_| None).collect();
        let evaluator = |runner: &mut Runner, &suite: &usize| {
            Evaluator::build(builder, runner, &plan.suites[suite].problem)
        };
        for (&suite, built) in suites.iter().zip(parallel::map(runners, &suites, evaluator)) {
            evaluators[suite] =
                ready(built, tell).map(|evaluator| Evaluator { echo: policy.echo, ..evaluator });
        }

        let mut contestants: Vec<_> = plan.solutions.iter().map(|_| None).collect();
        let contestant = |runner: &mut Runner, &entry: &usize| {
            let (problem, path) = (plan.problem(entry), plan.solutions[entry].path.as_deref());
            let submitted = problem.package.as_deref().zip(path);
            match submitted.and_then(|(package, path)| admission::refusal(package, path)) {
                Some(why) => Ok(BuiltSolution::Uncompiled(why)),
                None => BuiltSolution::build(builder, runner, problem, path),
            }
        };
        let awaited = |done: usize| plan.solutions[*entries.get(done)?].path.as_deref().map(Event::Building);
        awaited(0).into_iter().for_each(&mut *tell);
        let mut done = 0;
        parallel::for_each(runners, &entries, contestant, |built| {
            contestants[entries[done]] = ready(built, tell);
            done += 1;
            awaited(done).into_iter().for_each(&mut *tell);
            ControlFlow::Continue(())
        });
        Self { evaluators, contestants }
    }

    /// Judges tasks of one entry; `None` once the run is interrupted.
    pub fn judge(
        &self,
        runner: &mut Runner,
        plan: &Plan,
        tasks: &[Task],
        policy: Policy,
    ) -> Option<Vec<Judged>> {
        if process::interrupted().is_some() {
            return None;
        }
        if let [task] = *tasks
            && let Some(record) = plan.known.get(&task.index)
        {
            return Some(vec![Judged { task, record: record.clone(), blessed: None }]);
        }
        let position = tasks.first()?.solution;
        let (entry, problem) = (&plan.solutions[position], plan.problem(position));
        let cases: Vec<_> = tasks.iter().map(|&task| plan.case(task)).collect();
        let (evaluations, limits) = match (&self.evaluators[entry.suite], &self.contestants[position]) {
            (Some(evaluator), Some(contestant)) => {
                let mut all =
                    evaluator.evaluate_all(runner, contestant, &cases, overtime(entry, problem)).ok()?;
                if let Some(which) = policy.bless {
                    let blessed = all
                        .into_iter()
                        .zip(&cases)
                        .map(|(first, case)| evaluator.bless(runner, case, first, which));
                    all = blessed.collect::<Result<_, _>>().ok()?;
                }
                (all, contestant.limits(problem))
            }
            _ => (cases.iter().map(|case| not_run(case)).collect(), problem.limits),
        };
        let judged = tasks.iter().zip(cases).zip(evaluations).map(|((&task, case), evaluation)| {
            let record = Record {
                index: task.index,
                ..evaluation.record(&RecordContext { problem, solution: entry, case, limits })
            };
            Judged { task, record, blessed: evaluation.actual.filter(|_| evaluation.is_blessed) }
        });
        Some(judged.collect())
    }
}

fn ready<T>(built: Result<T, Halt>, tell: &mut impl FnMut(Event)) -> Option<T> {
    built
        .map_err(|halt| halt.into_diagnostics().into_iter().for_each(|fault| tell(Event::Diagnostic(fault))))
        .ok()
}

fn overtime(entry: &PlannedSolution, problem: &Problem) -> u32 {
    match margins::timing(problem) {
        _ if !entry.expectation.requires(Verdict::TimeLimit) => 1,
        Some(timing) => OVERTIME.max(timing.overrun.ceil() as u32),
        None => OVERTIME,
    }
}

fn not_run(case: &Case) -> Evaluation {
    match &case.skip {
        Some(why) => (Verdict::Skipped, why.clone()).into(),
        None => {
            (Verdict::JudgeError, "not run: a program that it needs could not be built".to_owned()).into()
        }
    }
}
