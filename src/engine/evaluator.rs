//! The one path from a solution and a case to a verdict.
//!
//! Running, trying, blessing and stress testing all come through [`Evaluator`], so they cannot disagree. It
//! runs the solution here, and leaves the answer to `checking` and a dialogue to `interactive`.

use std::ffi::OsString;
use std::mem;
use std::sync::{Mutex, PoisonError};

use super::built_in::{self, Solved};
use super::data::{input_bytes, with_group_files};
use super::evaluation::Evaluation;
use super::halt::Halt;
use super::named_files;
use super::reply::{no_reply, returned_value};
use super::solution::BuiltSolution;
use super::tool::BuiltTool;
use super::verdict::{Failure, failure_of, program_failure};
use crate::diag::Diagnostic;
use crate::model::wire;
use crate::model::{Answer, Case, Input, Interface, Limits, Output, Problem, Verdict};
use crate::process::{Command, Job, RunError, Runner};
use crate::program::{Builder, Confirmation, Confirmed, Program};

/// A problem with its checkers and its interactor built.
pub struct Evaluator<'a> {
    pub problem: &'a Problem,
    /// Whether a solution's own output is shown as it comes.
    pub echo: bool,
    /// Whether any answer may be saved, and not only that of a case which has none.
    pub saves_answers: bool,
    /// Whether an interactor's log stands as the answer of a case that has none, as it does for a reference.
    pub takes_log_for_answer: bool,
    pub(super) checkers: Vec<BuiltTool<'a>>,
    pub(super) interactor: Option<BuiltTool<'a>>,
    /// Doubts about the problem's tools, each kept once however many cases raise it.
    warnings: Mutex<Vec<Diagnostic>>,
}

impl<'a> Evaluator<'a> {
    pub fn build(builder: &Builder, runner: &mut Runner, problem: &'a Problem) -> Result<Self, Halt> {
        if problem.has_misplaced_interactor {
            let message = format!("{} has a signature, so it cannot be interactive", problem.name);
            return Err(Diagnostic::error(message).into());
        }
        let mut checkers = Vec::new();
        for tool in problem.checker.programs() {
            checkers.push(BuiltTool::build(builder, runner, tool, "checker")?);
        }
        let interactor = match problem.interface.interactor() {
            Some(tool) => Some(BuiltTool::build(builder, runner, tool, "interactor")?),
            None => None,
        };
        Ok(Self {
            problem,
            echo: false,
            saves_answers: false,
            takes_log_for_answer: false,
            checkers,
            interactor,
            warnings: Mutex::new(Vec::from_iter(named_files::unused(problem))),
        })
    }

    /// Runs the solution on the case and judges it. The only error is an interruption.
    pub fn evaluate(
        &self,
        runner: &mut Runner,
        solution: &BuiltSolution,
        case: &Case,
    ) -> Result<Evaluation, Halt> {
        Ok(self.evaluate_all(runner, solution, &[case], 1)?.remove(0))
    }

    /// [`Evaluator::evaluate`], taking whatever a warm path gives. A caller must not report or save that.
    pub fn evaluate_unconfirmed(
        &self,
        runner: &mut Runner,
        solution: &BuiltSolution,
        case: &Case,
    ) -> Result<Evaluation, Halt> {
        let BuiltSolution::Program(program) = solution else { return self.evaluate(runner, solution, case) };
        let limits = solution.limits(self.problem);
        self.run_and_judge(runner, program, case, limits, 1, Confirmation::Never).or_else(machine_error)
    }

    /// [`Evaluator::evaluate`] for several cases, which is much quicker for a built-in solver.
    ///
    /// A program is stopped only at `overtime` times its time limit, to see how far over it is; its verdict
    /// is the same.
    pub fn evaluate_all(
        &self,
        runner: &mut Runner,
        solution: &BuiltSolution,
        cases: &[&Case],
        overtime: u32,
    ) -> Result<Vec<Evaluation>, Halt> {
        let limits = solution.limits(self.problem);
        match solution {
            BuiltSolution::Program(program) => each_case(cases, |case| {
                self.run_and_judge(runner, program, case, limits, overtime, self.confirmation_for(case))
            }),
            BuiltSolution::Uncompiled(messages) => each_case(cases, |case| {
                let failure = Failure::new(Verdict::CompileError, messages);
                self.check_answer(runner, case, failure.into(), &[])
            }),
            BuiltSolution::BuiltIn => self.evaluate_built_in(runner, cases, limits),
        }
    }

    /// Judges an answer that was had some other way, such as a reference's.
    pub fn evaluate_answer(
        &self,
        runner: &mut Runner,
        case: &Case,
        answer: Answer<Output>,
    ) -> Result<Evaluation, Halt> {
        self.check_answer(runner, case, Evaluation::unchecked(answer), &[]).or_else(machine_error)
    }

    /// The doubts that the cases so far have raised about the problem's tools.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner).clone();
        // Threads raise them in any order.
        warnings.sort_by(|a, b| a.message.cmp(&b.message));
        warnings
    }

    pub(super) fn warn(&self, warning: Diagnostic) {
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// An answer with nothing to compare it with cannot fail, so it would never be confirmed.
    fn confirmation_for(&self, case: &Case) -> Confirmation {
        let is_uncompared = case.expected.is_none() && self.problem.interface.needs_answer();
        if is_uncompared || self.saves_answers { Confirmation::Always } else { Confirmation::Failures }
    }

    fn run_and_judge(
        &self,
        runner: &mut Runner,
        program: &Program,
        case: &Case,
        limits: Limits,
        overtime: u32,
        confirmation: Confirmation,
    ) -> Result<Evaluation, RunError> {
        let group = self.problem.group_of(case);
        let args: Vec<_> = group.solution_args.iter().map(OsString::from).collect();
        let files = with_group_files(program.files(), group).map_err(RunError::Failed)?;
        // A case that is run again is not shown again.
        let mut echo = self.echo;
        let attempt = |command: &Command| {
            let job = Job {
                echo: mem::take(&mut echo),
                args: &args,
                files: &files,
                ..Job::new(command, &[], limits)
            };
            if let Some(validator) = self.pass_validator() {
                return self.run_passes(runner, program, job, validator, case, overtime);
            }
            let evaluation = match &self.interactor {
                Some(interactor) => self.interact(runner, program, job, interactor, case)?,
                None => self.run(runner, program, job, &case.input, overtime)?,
            };
            self.check_answer(runner, case, evaluation, program.files())
        };
        let Confirmed { result, is_flaky } = program.run_confirmed(confirmation, &limits, attempt)?;
        let mut evaluation = Evaluation { is_flaky, ..result };
        if let Some(run) = &mut evaluation.run {
            program.point_at_originals(run);
        }
        if !matches!(confirmation, Confirmation::Never) {
            self.add_likely_causes(&mut evaluation, runner, program, case, limits)?;
        }
        Ok(evaluation)
    }

    /// Runs the program's job on this input, to a failure or to an answer that is still to be checked.
    pub(super) fn run(
        &self,
        runner: &mut Runner,
        program: &Program,
        job: Job,
        input: &Input,
        overtime: u32,
    ) -> Result<Evaluation, RunError> {
        let limits = job.limits;
        let stdin = match &self.problem.interface {
            Interface::Call(signature) if program.has_harness() => {
                Output::new(wire::encode_input(signature, input.args()))
            }
            _ => input_bytes(input, self.problem).map_err(RunError::Failed)?,
        };
        let granted = Limits { time: limits.time * overtime, ..limits };
        let (fed, names) = (Job { stdin: &stdin, limits: granted, ..job }, &self.problem.named_files);
        let run = if self.problem.interface == Interface::Stdio && !names.is_empty() {
            named_files::run(runner, fed, names)?
        } else {
            runner.run(&fed)?
        };

        let failure = program_failure(program, &run, &limits);
        let was_too_slow = failure.as_ref().is_some_and(|failure| failure.verdict == Verdict::TimeLimit);
        if overtime > 1 && !was_too_slow && (run.cpu > limits.time || run.wall > limits.wall()) {
            // It got this far only in overtime.
            return self.run(runner, program, job, input, 1);
        }
        let evaluation = match (failure, &self.problem.interface) {
            (Some(failure), _) => failure.into(),
            (None, Interface::Stdio | Interface::Interactive(_)) => {
                match named_files::text_answer(&run, names) {
                    Ok(text) => Evaluation::unchecked(Answer::Text(text)),
                    Err(failure) => failure.into(),
                }
            }
            (None, Interface::Call(signature)) => {
                match returned_value(program, &run, signature, input.args()) {
                    Ok(value) => Evaluation::unchecked(Answer::Value(value)),
                    Err(failure) => failure.into(),
                }
            }
        };
        Ok(evaluation.with_run(run))
    }

    /// Solves all the cases first, in as few processes as will do, and then checks each answer.
    fn evaluate_built_in(
        &self,
        runner: &mut Runner,
        cases: &[&Case],
        limits: Limits,
    ) -> Result<Vec<Evaluation>, Halt> {
        let to_run = cases.iter().filter(|case| case.skip.is_none());
        let inputs: Vec<_> = to_run.map(|case| case.input.args()).collect();
        let mut solved = match built_in::solve(runner, self.problem, &inputs, self.echo) {
            Ok(solved) => solved.into_iter(),
            Err(error) => return Ok(vec![machine_error(error)?; cases.len()]),
        };
        each_case(cases, |case| {
            let evaluation = match solved.next() {
                Some(Solved::Returned { value, time, memory }) => Evaluation {
                    wall: Some(time),
                    memory: Some(memory),
                    ..Evaluation::unchecked(Answer::Value(value))
                },
                Some(Solved::Failed(run)) => {
                    Evaluation::from(failure_of(&run, &limits).unwrap_or_else(no_reply)).with_run(run)
                }
                None => Failure::new(Verdict::JudgeError, "the solver was not asked").into(),
            };
            self.check_answer(runner, case, evaluation, &[])
        })
    }
}

/// Evaluates each case that is not skipped. A failure of the machine costs only the case that met it.
fn each_case(
    cases: &[&Case],
    mut evaluate: impl FnMut(&Case) -> Result<Evaluation, RunError>,
) -> Result<Vec<Evaluation>, Halt> {
    let mut evaluations = Vec::with_capacity(cases.len());
    for case in cases {
        evaluations.push(match &case.skip {
            Some(reason) => Evaluation::skipped(reason),
            None => evaluate(case).or_else(machine_error)?,
        });
    }
    Ok(evaluations)
}

fn machine_error(error: RunError) -> Result<Evaluation, Halt> {
    match error {
        RunError::Interrupted => Err(Halt::Interrupted),
        RunError::Failed(cause) => {
            let failure = Failure::new(Verdict::JudgeError, format!("the judge failed: {cause}"));
            Ok(Evaluation { is_machine_error: true, ..failure.into() })
        }
    }
}
