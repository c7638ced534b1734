//! A plan with its programs built, which can judge any of its tasks on any thread.
//!
//! Everything is built before the first case runs, so a compiler never competes with a solution that is being
//! timed. Which tasks are judged, and in what order, is for the caller: a run, or the timing of submissions.

use std::ops::ControlFlow;

use super::evaluation::{Evaluation, RecordContext};
use super::evaluator::Evaluator;
use super::event::{Event, Judged};
use super::halt::Halt;
use super::solution::BuiltSolution;
use super::verdict::Failure;
use super::{Engine, Policy, admission, demands};
use crate::diag::Diagnostic;
use crate::model::{Case, Plan, PlannedSolution, Problem, Record, Task, Verdict};
use crate::parallel;
use crate::process::{self, Runner};

/// A solution that is meant to be too slow runs to this many times its limit, to show by how much it is.
const OVERTIME: u32 = 2;

pub struct BuiltPlan<'a> {
    plan: &'a Plan,
    policy: Policy,
    /// For each suite and for each solution of the plan; `None` where one is not needed or could not be built.
    evaluators: Vec<Option<Evaluator<'a>>>,
    solutions: Vec<Option<BuiltSolution>>,
}

impl<'a> BuiltPlan<'a> {
    /// Builds what the plan's tasks need, and tells of what cannot be built.
    pub fn build(engine: &mut Engine, plan: &'a Plan, policy: Policy, tell: &mut impl FnMut(Event)) -> Self {
        let mut built = Self {
            plan,
            policy,
            evaluators: plan.suites.iter().map(|_| None).collect(),
            solutions: plan.solutions.iter().map(|_| None).collect(),
        };
        let needed = solutions_with_work(plan);
        built.build_evaluators(engine, &needed, tell);
        built.build_solutions(engine, &needed, tell);
        built
    }

    fn build_evaluators(&mut self, engine: &mut Engine, solutions: &[usize], tell: &mut impl FnMut(Event)) {
        let (plan, Engine { builder, runners }) = (self.plan, engine);
        let mut suites: Vec<_> = solutions.iter().map(|&solution| plan.solutions[solution].suite).collect();
        suites.dedup();
        let build = |runner: &mut Runner, &suite: &usize| {
            Evaluator::build(builder, runner, &plan.suites[suite].problem)
        };
        for (&suite, built) in suites.iter().zip(parallel::map(runners, &suites, build)) {
            if let Some(mut evaluator) = tell_errors(built, tell) {
                evaluator.echo = self.policy.echo;
                evaluator.saves_answers = self.policy.bless.is_some();
                self.evaluators[suite] = Some(evaluator);
            }
        }
    }

    fn build_solutions(&mut self, engine: &mut Engine, solutions: &[usize], tell: &mut impl FnMut(Event)) {
        let (plan, Engine { builder, runners }) = (self.plan, engine);
        let build = |runner: &mut Runner, &solution: &usize| {
            let (problem, solution) = (plan.problem(solution), &plan.solutions[solution]);
            match admission::refusal(&problem.source_rules, solution) {
                Some(refusal) => Ok(BuiltSolution::Uncompiled(refusal)),
                None => BuiltSolution::build(builder, runner, problem, solution),
            }
        };
        // Results come in order, so the build that is awaited is always the first that is not done.
        let mut done = 0;
        tell_awaited(plan, solutions.first(), tell);
        parallel::for_each(runners, solutions, build, |built| {
            self.solutions[solutions[done]] = tell_errors(built, tell);
            done += 1;
            tell_awaited(plan, solutions.get(done), tell);
            ControlFlow::Continue(())
        });
    }

    /// Judges tasks that all belong to one solution. The only error is an interruption.
    pub fn judge(&self, runner: &mut Runner, tasks: &[Task]) -> Result<Vec<Judged>, Halt> {
        if process::interrupted().is_some() {
            return Err(Halt::Interrupted);
        }
        let Some(&Task { solution: position, .. }) = tasks.first() else { return Ok(Vec::new()) };
        let (solution, problem) = (&self.plan.solutions[position], self.plan.problem(position));
        let cases: Vec<_> = tasks.iter().map(|&task| self.plan.case(task)).collect();
        let (evaluations, limits) = match (&self.evaluators[solution.suite], &self.solutions[position]) {
            (Some(evaluator), Some(built)) => {
                let all = evaluator.evaluate_all(runner, built, &cases, overtime(solution, problem))?;
                (self.bless(runner, evaluator, &cases, all)?, built.limits(problem))
            }
            _ => (cases.iter().map(|case| not_run(case)).collect(), problem.limits),
        };
        let judged = tasks.iter().zip(cases).zip(evaluations).map(|((&task, case), evaluation)| {
            let record = evaluation.record(&RecordContext { problem, solution, case, limits });
            Judged {
                task,
                record: Record { index: task.index, ..record },
                met_demands: demands::met_by(&evaluation, &solution.expectation, case),
                blessed: if evaluation.is_blessed { evaluation.actual } else { None },
            }
        });
        Ok(judged.collect())
    }

    /// The doubts that the tasks so far have raised about the problems' tools.
    pub fn warnings(&self) -> impl Iterator<Item = Diagnostic> {
        self.evaluators.iter().flatten().flat_map(Evaluator::warnings)
    }

    fn bless(
        &self,
        runner: &mut Runner,
        evaluator: &Evaluator,
        cases: &[&Case],
        evaluations: Vec<Evaluation>,
    ) -> Result<Vec<Evaluation>, Halt> {
        let Some(which) = self.policy.bless else { return Ok(evaluations) };
        let pairs = cases.iter().zip(evaluations);
        pairs.map(|(case, evaluation)| evaluator.bless(runner, case, evaluation, which)).collect()
    }
}

/// The positions, in order, of the solutions that have a case which is not skipped.
fn solutions_with_work(plan: &Plan) -> Vec<usize> {
    let mut has_work = vec![false; plan.solutions.len()];
    for &task in &plan.tasks {
        has_work[task.solution] |= plan.case(task).skip.is_none();
    }
    (0..has_work.len()).filter(|&solution| has_work[solution]).collect()
}

fn tell_awaited(plan: &Plan, solution: Option<&usize>, tell: &mut impl FnMut(Event)) {
    if let Some(path) = solution.and_then(|&solution| plan.solutions[solution].path.as_deref()) {
        tell(Event::Building(path));
    }
}

fn tell_errors<T>(built: Result<T, Halt>, tell: &mut impl FnMut(Event)) -> Option<T> {
    match built {
        Ok(built) => Some(built),
        Err(halt) => {
            for error in halt.into_diagnostics() {
                tell(Event::Diagnostic(error));
            }
            None
        }
    }
}

fn overtime(solution: &PlannedSolution, problem: &Problem) -> u32 {
    if !solution.expectation.requires(Verdict::TimeLimit) {
        return 1;
    }
    match &problem.timing {
        Some(timing) => OVERTIME.max(timing.overrun.ceil() as u32),
        None => OVERTIME,
    }
}

fn not_run(case: &Case) -> Evaluation {
    match &case.skip {
        Some(reason) => Evaluation::skipped(reason),
        None => {
            Failure::new(Verdict::JudgeError, "not run: a program that it needs could not be built").into()
        }
    }
}
