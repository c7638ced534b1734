//! Carrying out a plan: build everything, then judge in parallel and report in order.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use super::admission;
use super::contestant::{Contestant, Halt};
use super::evaluation::{Evaluation, Subject};
use super::margins::{self, Margins};
use super::referee::Referee;
use crate::diag::Diagnostic;
use crate::model::{Answer, Case, Entry, Output, Plan, Problem, Record, Requirement, Task, Verdict};
use crate::parallel;
use crate::process::{self, Runner};
use crate::program::Builder;

/// How many cases a built-in solver is handed at once.
const BATCH: usize = 5000;
/// A solution that is meant to be too slow runs to this many times its limit, to show by how much it is.
const OVERTIME: u32 = 2;

/// Which cases take the solution's answer as their own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Bless {
    /// Those that have no expected answer
    Missing,
    /// Also those whose expected answer differs
    All,
}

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

/// The programs of a plan, by suite and by entry; `None` where one is not needed or could not be built.
pub(super) struct Cast<'a> {
    referees: Vec<Option<Referee<'a>>>,
    contestants: Vec<Option<Contestant>>,
}

impl Engine {
    pub fn new(builder: Builder, jobs: usize) -> Self {
        Self { builder, runners: std::iter::repeat_with(Runner::new).take(jobs).collect() }
    }

    /// Judges the plan's tasks, and returns its requirements: `met` where a case showed so, else undecided.
    pub fn run(&mut self, plan: &Plan, policy: Policy, mut tell: impl FnMut(Event)) -> Vec<Requirement> {
        let cast = self.build(plan, policy, &mut tell);
        let (mut met, mut margins) = (HashSet::new(), Margins::default());
        let shares_a_process =
            |task: Task| plan.entries[task.entry].path.is_none() && !policy.fresh && !policy.echo;
        let batches: Vec<_> = (plan.tasks.chunk_by(|a, b| a.entry == b.entry))
            .flat_map(|tasks| tasks.chunks(if shares_a_process(tasks[0]) { BATCH } else { 1 }))
            .collect();
        let judge = |runner: &mut Runner, tasks: &&[Task]| {
            cast.judge(runner, plan, tasks, policy).unwrap_or_default()
        };
        parallel::for_each(&mut self.runners, &batches, judge, |batch| {
            for judged in batch {
                let (task, record) = (judged.task, &judged.record);
                for (position, demand) in plan.entries[task.entry].expectation.0.iter().enumerate() {
                    if demand.is_met_by(plan.case(task), record.verdict, record.message.as_deref()) {
                        met.insert((task.entry, position));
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

    pub(super) fn build<'a>(
        &mut self,
        plan: &'a Plan,
        policy: Policy,
        tell: &mut impl FnMut(Event),
    ) -> Cast<'a> {
        let Self { builder, runners } = self;
        let mut entries: Vec<_> = plan
            .tasks
            .iter()
            .filter(|&&task| plan.case(task).skip.is_none())
            .map(|task| task.entry)
            .collect();
        entries.sort_unstable();
        entries.dedup();
        let mut suites: Vec<_> = entries.iter().map(|&entry| plan.entries[entry].suite).collect();
        suites.dedup();

        let mut cast = Cast {
            referees: plan.suites.iter().map(|_| None).collect(),
            contestants: plan.entries.iter().map(|_| None).collect(),
        };
        let referee = |runner: &mut Runner, &suite: &usize| {
            Referee::build(builder, runner, &plan.suites[suite].problem)
        };
        for (&suite, built) in suites.iter().zip(parallel::map(runners, &suites, referee)) {
            cast.referees[suite] = ready(built, tell).map(|referee| Referee { echo: policy.echo, ..referee });
        }
        let contestant = |runner: &mut Runner, &entry: &usize| {
            let (problem, path) = (plan.problem(entry), plan.entries[entry].path.as_deref());
            match problem
                .package
                .as_ref()
                .zip(path)
                .and_then(|(package, path)| admission::refusal(package, path))
            {
                Some(why) => Ok(Contestant::Uncompiled(why)),
                None => Contestant::build(builder, runner, problem, path),
            }
        };
        let announce = |position: usize, tell: &mut dyn FnMut(Event)| {
            if let Some(path) = entries.get(position).and_then(|&entry| plan.entries[entry].path.as_ref()) {
                tell(Event::Building(path));
            }
        };
        announce(0, tell);
        let mut done = 0;
        parallel::for_each(runners, &entries, contestant, |built| {
            cast.contestants[entries[done]] = ready(built, tell);
            done += 1;
            announce(done, tell);
            ControlFlow::Continue(())
        });
        cast
    }
}

fn ready<T>(built: Result<T, Halt>, tell: &mut impl FnMut(Event)) -> Option<T> {
    built.map_err(|halt| halt.faults().into_iter().for_each(|fault| tell(Event::Diagnostic(fault)))).ok()
}

impl Cast<'_> {
    /// Judges tasks of one entry; `None` once the run is interrupted.
    pub(super) fn judge(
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
        let position = tasks.first()?.entry;
        let (entry, problem) = (&plan.entries[position], plan.problem(position));
        let cases: Vec<_> = tasks.iter().map(|&task| plan.case(task)).collect();
        let (evaluations, limits) = match (&self.referees[entry.suite], &self.contestants[position]) {
            (Some(referee), Some(contestant)) => {
                let overtime = overtime(entry, problem);
                (referee.evaluate_all(runner, contestant, &cases, overtime).ok()?, contestant.limits(problem))
            }
            _ => (cases.iter().map(|case| not_run(case)).collect(), problem.limits),
        };
        let judged = tasks.iter().zip(cases).zip(evaluations).map(|((&task, case), mut evaluation)| {
            let blessed = bless(&mut evaluation, policy.bless);
            let record =
                Record { index: task.index, ..evaluation.record(&Subject { problem, entry, case, limits }) };
            Judged { task, record, blessed }
        });
        Some(judged.collect())
    }
}

fn overtime(entry: &Entry, problem: &Problem) -> u32 {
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

/// Only a run that ended well and kept its limits has an answer to bless.
fn bless(evaluation: &mut Evaluation, which: Option<Bless>) -> Option<Answer<Output>> {
    let answer = match (which?, evaluation.verdict) {
        (_, Verdict::Skipped) | (Bless::All, Verdict::WrongAnswer) => evaluation.actual.clone()?,
        _ => return None,
    };
    (evaluation.verdict, evaluation.message) = (Verdict::Accepted, Some("blessed".into()));
    evaluation.expected = Some(answer.clone());
    Some(answer)
}

fn requirements(plan: &Plan, met: &HashSet<(usize, usize)>, margins: &Margins) -> Vec<Requirement> {
    let mut all = Vec::new();
    for (position, entry) in plan.entries.iter().enumerate() {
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
