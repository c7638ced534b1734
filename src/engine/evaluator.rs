//! The one path from a solution and a case to a verdict.

use std::ffi::OsString;
use std::io;

use super::built_in::{self, Solved};
use super::data::{answer_bytes, input_bytes, load_answer};
use super::evaluation::Evaluation;
use super::solution::{BuiltSolution, Halt};
use super::tool::BuiltTool;
use super::verdict::{Fault, broken_limit, failure_of};
use crate::check::{self, Decision, Files};
use crate::diag::Diagnostic;
use crate::model::wire::{self, WireError};
use crate::model::{
    Answer, Case, Checker, Execution, Input, Interface, Limits, Output, Problem, Protocol, Tool, Type, Value,
    Verdict,
};
use crate::process::{Job, RunError, Runner};
use crate::program::{Builder, Program};
use crate::text::{cut, cut_bytes};

/// A problem with its checkers and its interactor built.
pub struct Evaluator<'a> {
    pub problem: &'a Problem,
    /// Whether a solution's own output is shown as it comes.
    pub echo: bool,
    pub(super) checkers: Vec<BuiltTool<'a>>,
    pub(super) interactor: Option<BuiltTool<'a>>,
}

impl<'a> Evaluator<'a> {
    pub fn build(builder: &Builder, runner: &mut Runner, problem: &'a Problem) -> Result<Self, Halt> {
        if problem.has_misplaced_interactor {
            return Err(Diagnostic::error(format!(
                "{} has a signature, so it cannot be interactive",
                problem.name
            ))
            .into());
        }
        let mut build = |tool, role| BuiltTool::build(builder, runner, tool, role);
        let checkers = problem
            .checker
            .programs()
            .iter()
            .map(|tool| build(tool, "checker"))
            .collect::<Result<_, Halt>>()?;
        let interactor = problem.interface.interactor().map(|tool| build(tool, "interactor")).transpose()?;
        Ok(Self { problem, echo: false, checkers, interactor })
    }

    /// Runs the solution on the case and judges it. The only error is an interruption.
    pub fn evaluate(
        &self,
        runner: &mut Runner,
        contestant: &BuiltSolution,
        case: &Case,
    ) -> Result<Evaluation, Halt> {
        self.evaluate_all(runner, contestant, std::slice::from_ref(&case), 1).map(|mut all| all.remove(0))
    }

    /// [`Evaluator::evaluate`] for several cases, which is much quicker for a built-in solver. A program is
    /// stopped only at `overtime` times its time limit, to see how far over it is; its verdict is the same.
    pub fn evaluate_all(
        &self,
        runner: &mut Runner,
        contestant: &BuiltSolution,
        cases: &[&Case],
        overtime: u32,
    ) -> Result<Vec<Evaluation>, Halt> {
        let mut solved = match contestant {
            BuiltSolution::BuiltIn => {
                let inputs: Vec<_> =
                    cases.iter().filter(|case| case.skip.is_none()).map(|case| case.input.args()).collect();
                match built_in::solve(runner, self.problem, &inputs, self.echo) {
                    Ok(solved) => solved.into_iter(),
                    Err(error) => return Ok(vec![judge_error(error)?; cases.len()]),
                }
            }
            _ => Vec::new().into_iter(),
        };
        let limits = contestant.limits(self.problem);
        let mut evaluate = |case: &Case| {
            let evaluation = match contestant {
                _ if let Some(why) = &case.skip => return Ok((Verdict::Skipped, why.clone()).into()),
                BuiltSolution::Uncompiled(words) => (Verdict::CompileError, words.clone()).into(),
                BuiltSolution::Program(program) if let Some(interactor) = &self.interactor => {
                    self.interact(runner, program, interactor, case, limits)?
                }
                BuiltSolution::Program(program) => {
                    self.run(runner, program, &case.input, limits, overtime)?
                }
                BuiltSolution::BuiltIn => match solved.next() {
                    Some(Solved::Returned { value, time, memory }) => Evaluation {
                        wall: Some(time),
                        memory: Some(memory),
                        ..answered(Answer::Value(value))
                    },
                    Some(Solved::Failed(run)) => {
                        Evaluation::from(failure_of(&run, &limits).unwrap_or_else(no_reply)).with_run(run)
                    }
                    None => (Verdict::JudgeError, "the solver was not asked".to_owned()).into(),
                },
            };
            self.assess(runner, case, evaluation).map(|evaluation| with_hint(evaluation, contestant))
        };
        let mut evaluations = Vec::with_capacity(cases.len());
        for case in cases {
            evaluations.push(evaluate(case).or_else(judge_error)?);
        }
        Ok(evaluations)
    }

    /// Judges an answer that was had some other way, such as a reference's.
    pub fn evaluate_answer(
        &self,
        runner: &mut Runner,
        case: &Case,
        answer: Answer<Output>,
    ) -> Result<Evaluation, Halt> {
        self.assess(runner, case, answered(answer)).or_else(judge_error)
    }

    fn run(
        &self,
        runner: &mut Runner,
        program: &Program,
        input: &Input,
        limits: Limits,
        overtime: u32,
    ) -> Result<Evaluation, RunError> {
        let stdin = match input {
            Input::Args(args) if program.has_harness() => Output::new(wire::encode_all(args)),
            _ => input_bytes(input, self.problem).map_err(RunError::Failed)?,
        };
        let command = program.command(&limits);
        let granted = Limits { time: limits.time * overtime, ..limits };
        let run = runner.run(&Job { echo: self.echo, ..Job::new(&command, &stdin, granted) })?;
        let fault = program_fault(program, &run, &limits);
        let was_too_slow = matches!(fault, Some((Verdict::TimeLimit, _)));
        if overtime > 1 && !was_too_slow && (run.cpu > limits.time || run.wall > limits.wall()) {
            // It got this far only in overtime.
            return self.run(runner, program, input, limits, 1);
        }
        let answer = match (fault, &self.problem.interface) {
            (Some(fault), _) => Err(fault),
            (None, Interface::Stdio | Interface::Interactive(_)) => Ok(Answer::Text(run.stdout.clone())),
            (None, Interface::Call(signature)) => {
                returned(program, &run, &signature.returns).map(Answer::Value)
            }
        };
        Ok(answer.map_or_else(Evaluation::from, answered).with_run(run))
    }

    /// Compares the answer, if the solution gave one and the case has one.
    fn assess(
        &self,
        runner: &mut Runner,
        case: &Case,
        evaluation: Evaluation,
    ) -> Result<Evaluation, RunError> {
        let expected = case.expected.as_ref().map(|answer| load_answer(answer, self.problem));
        let expected = expected.transpose().map_err(RunError::Failed)?;
        let Some((wanted, got)) = expected.as_ref().zip(evaluation.actual.as_ref()) else {
            return Ok(Evaluation { expected, ..evaluation });
        };
        let decision = match (&self.problem.checker, wanted, got) {
            (Checker::Programs(_), ..) => {
                self.ask_checkers(runner, case, &answer_bytes(wanted), &answer_bytes(got))?
            }
            (Checker::Kattis, ..) => {
                let (wanted, got) = (answer_bytes(wanted), answer_bytes(got));
                check::compare_as_kattis(&wanted, &got, &case.checker_args, &self.problem.comparison)
            }
            (Checker::Compare, Answer::Value(wanted), Answer::Value(got)) => {
                check::compare_values(wanted, got, &self.problem.comparison)
            }
            (Checker::Compare, ..) => {
                check::compare_text(&answer_bytes(wanted), &answer_bytes(got), &self.problem.comparison)
            }
        };
        let Evaluation { actual, wall, memory, run, .. } = evaluation;
        Ok(Evaluation { expected, actual, wall, memory, run, ..decision.into() })
    }

    /// The first word that is not acceptance, or else the last.
    pub(super) fn ask_checkers(
        &self,
        runner: &mut Runner,
        case: &Case,
        answer: &[u8],
        output: &[u8],
    ) -> Result<Decision, RunError> {
        let limits = self.problem.tool_limits();
        let mut decision = Decision::Broken("the problem has no checker".into());
        for checker in &self.checkers {
            let files = self.files(case, answer).map_err(RunError::Failed)?;
            let stdin = files.offer(output).map_err(RunError::Failed)?;
            let run = checker.run(runner, &tool_args(&files, checker.tool, case), stdin, limits)?;
            decision = word_of(checker.role, &run, &limits, &files);
            if !matches!(decision, Decision::Accept(_)) {
                break;
            }
        }
        Ok(decision)
    }

    pub(super) fn files(&self, case: &Case, answer: &[u8]) -> io::Result<Files> {
        Files::new(self.problem.protocol, &input_bytes(&case.input, self.problem)?, answer)
    }
}

pub(super) fn tool_args(files: &Files, tool: &Tool, case: &Case) -> Vec<OsString> {
    let of_the_case = if files.protocol == Protocol::Kattis { &case.checker_args[..] } else { &[] };
    files.args().into_iter().chain(tool.args.iter().chain(of_the_case).map(OsString::from)).collect()
}

pub(super) fn word_of(role: &str, run: &Execution, limits: &Limits, files: &Files) -> Decision {
    match broken_limit(run, limits) {
        Some((_, cause)) => Decision::Broken(format!("the {role} {cause}")),
        None => check::decide(role, run, files),
    }
}

/// [`failure_of`], with what only the solution's language can tell.
pub(super) fn program_fault(program: &Program, run: &Execution, limits: &Limits) -> Option<Fault> {
    match failure_of(run, limits)? {
        (verdict, _) if verdict != Verdict::MemoryLimit && program.ran_out_of_memory(run) => {
            Some((Verdict::MemoryLimit, "ran out of memory".into()))
        }
        fault => Some(fault),
    }
}

/// Adds the likely cause of a failure, such as a refusal by the sandbox.
fn with_hint(mut evaluation: Evaluation, contestant: &BuiltSolution) -> Evaluation {
    if let (BuiltSolution::Program(program), Some(run), Some(message)) =
        (contestant, &evaluation.run, &mut evaluation.message)
        && !matches!(evaluation.verdict, Verdict::Accepted | Verdict::Skipped | Verdict::JudgeError)
        && let Some(hint) = program.hint(run)
    {
        *message = format!("{message}\n{hint}").into();
    }
    evaluation
}

/// What a class-style solution returned: to its harness, or else as JSON on standard output.
fn returned(program: &Program, run: &Execution, returns: &Type) -> Result<Value, Fault> {
    let unfit = |what: &str| (Verdict::WrongAnswer, format!("expected `{returns}`, got {}", cut(what, 200)));
    if !program.has_harness() {
        let value =
            serde_json::from_slice::<Value>(&run.stdout).ok().and_then(|value| value.coerce(returns).ok());
        return value
            .ok_or_else(|| unfit(&format!("the output `{}`", cut_bytes(run.stdout.trim_ascii(), 100))));
    }
    wire::decode_reply(&run.reply, returns).map_err(|error| match error {
        WireError::Unfit(what) => unfit(&what),
        WireError::Malformed => no_reply(),
    })
}

fn no_reply() -> Fault {
    (Verdict::RuntimeError, "ended without returning a value".into())
}

/// An answer that has not been compared is no pass.
fn answered(answer: Answer<Output>) -> Evaluation {
    Evaluation { actual: Some(answer), ..Evaluation::new(Verdict::Skipped, None) }
}

fn judge_error(error: RunError) -> Result<Evaluation, Halt> {
    match error {
        RunError::Interrupted => Err(Halt::Interrupted),
        RunError::Failed(cause) => Ok(Evaluation {
            is_machine_error: true,
            ..(Verdict::JudgeError, format!("the judge failed: {cause}")).into()
        }),
    }
}
