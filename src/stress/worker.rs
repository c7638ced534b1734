//! Running one of a search's programs on one input, by a shortcut where there is one.
//!
//! A JVM that stays up and a built-in solver that gets many inputs at once answer far sooner than a new
//! process does. Both keep state from one input to the next, so their answers may only show that an input
//! passes. [`Shortcuts`] remembers whether any was used, and the oracle then judges a failure again without.

use super::finding::{Blame, Finding};
use crate::diag::Diagnostic;
use crate::engine::{BuiltSolution, Engine, Evaluation, Evaluator, Halt};
use crate::model::{Answer, Case, Output, PlannedSolution, Problem, Verdict, wire};
use crate::parallel;
use crate::process::Runner;
use crate::program::Searcher;

/// What one thread judges inputs with.
pub struct StressWorker<'r> {
    pub runner: &'r mut Runner,
    /// By each program's position.
    pub(super) shared_jvms: Vec<Option<Searcher>>,
}

/// The solution or a reference, built.
pub struct StressProgram {
    pub planned: PlannedSolution,
    pub built: BuiltSolution,
    /// Among those that were built together: the solution, and then the references.
    position: usize,
}

/// The answers to one input that can be had without a new process. By default there are none.
#[derive(Default)]
pub struct Shortcuts<'a> {
    shared_jvms: &'a mut [Option<Searcher>],
    /// What the built-in solver answered in a batch.
    batched: Option<Answer<Output>>,
    /// Whether a reference's answer may come from a warm path.
    allows_warm_references: bool,
    pub were_used: bool,
}

impl StressProgram {
    /// Builds them all at the same time.
    pub fn build_all(
        engine: &mut Engine,
        problem: &Problem,
        planned: &[PlannedSolution],
    ) -> Result<Vec<Self>, Halt> {
        let Engine { builder, runners } = engine;
        let numbered: Vec<_> = planned.iter().enumerate().collect();
        let built = parallel::map(runners, &numbered, |runner, &(position, planned)| {
            let built = BuiltSolution::build(builder, runner, problem, planned)?;
            Ok(Self { planned: planned.clone(), built, position })
        });
        built.into_iter().collect()
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.built, BuiltSolution::BuiltIn)
    }

    pub fn shared_jvm(&self, problem: &Problem) -> Option<Searcher> {
        let BuiltSolution::Program(program) = &self.built else { return None };
        program.searcher(&self.built.limits(problem))
    }

    /// A failure of the machine says nothing about the input, so it is an error and no verdict.
    pub fn evaluate(
        &self,
        evaluator: &Evaluator,
        runner: &mut Runner,
        case: &Case,
        shortcuts: &mut Shortcuts,
    ) -> Result<Evaluation, Halt> {
        let evaluation = match shortcuts.answer(self, evaluator.problem, case) {
            Some(answer) => evaluator.evaluate_answer(runner, case, answer)?,
            None if self.position > 0 && shortcuts.allows_warm_references => {
                evaluator.evaluate_unconfirmed(runner, &self.built, case)?
            }
            None => evaluator.evaluate(runner, &self.built, case)?,
        };
        if evaluation.is_machine_error {
            return Err(Diagnostic::error(evaluation.message.as_deref().unwrap_or_default()).into());
        }
        Ok(evaluation)
    }

    pub fn finding(
        &self,
        problem: &Problem,
        case: Case,
        evaluation: Evaluation,
        blame: Blame,
    ) -> Box<Finding> {
        let limits = self.built.limits(problem);
        Box::new(Finding { case, program: self.planned.clone(), limits, evaluation, blame })
    }
}

impl<'a> Shortcuts<'a> {
    pub fn new(shared_jvms: &'a mut [Option<Searcher>], batched: Option<Answer<Output>>) -> Self {
        Self { shared_jvms, batched, allows_warm_references: true, were_used: false }
    }

    fn answer(&mut self, program: &StressProgram, problem: &Problem, case: &Case) -> Option<Answer<Output>> {
        let answer =
            if program.is_built_in() { self.batched.take() } else { self.ask_jvm(program, problem, case) };
        self.were_used |= answer.is_some();
        answer
    }

    /// Whatever goes wrong here is for a new JVM to meet again.
    fn ask_jvm(&mut self, program: &StressProgram, problem: &Problem, case: &Case) -> Option<Answer<Output>> {
        let jvm = self.shared_jvms.get_mut(program.position)?.as_mut()?;
        let (signature, args) = (problem.interface.signature()?, case.input.args());
        let reply = jvm.ask(&wire::encode_input(signature, args)).ok()??;
        wire::decode_reply(&reply, &signature.answer_type(args)).ok().map(Answer::Value)
    }
}

/// Whether nothing can be held against a run. `Skipped` is an answer with none to compare it with.
pub fn passes(problem: &Problem, evaluation: &Evaluation) -> bool {
    match evaluation.verdict {
        Verdict::Accepted | Verdict::Skipped => true,
        Verdict::WrongAnswer => problem.may_reject_right_answers(),
        _ => false,
    }
}
