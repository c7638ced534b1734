//! Decides whether one input fails: the references give the answer, and the solution is held to it.
//!
//! Every verdict is the evaluator's, so a find fails in a plain run as it did here.

use std::path::Path;
use std::time::Instant;

use super::finding::{Blame, Finding};
use super::reach::{Bulk, Reach};
use super::references::{ReferenceAnswer, References};
use super::schedule::Aim;
use super::setup::{StressSetup, solution_of};
use super::worker::{Shortcuts, StressProgram, StressWorker, passes};
use crate::engine::{BuiltSolution, Engine, Evaluation, Evaluator, Halt, Validator};
use crate::model::{Answer, Case, Input, Output, Problem, Verdict};
use crate::process::Runner;

pub struct Oracle<'a> {
    pub references: References<'a>,
    problem: &'a Problem,
    solution: StressProgram,
    evaluator: Evaluator<'a>,
    stretched: Evaluator<'a>,
    validator: Option<Validator<'a>>,
    reach: Reach,
    /// Whether every run is to have a process of its own.
    pub is_fresh: bool,
    /// Whether inputs may be illegal, so that one which crashes a reference is passed over.
    pub doubts_inputs: bool,
}

pub enum Outcome {
    Passed,
    /// The solution kept its limits, but the input is too much for a reference.
    BeyondReference,
    /// A reference crashed, and the input is taken to be illegal.
    RefusedByReference,
    Failed(Box<Finding>),
}

/// What the solution's answer to an input is compared with.
enum Expected {
    /// None where there is no reference, or only a dialogue.
    Answer(Option<Answer<Output>>),
    BeyondReference,
    ReferenceFailed(Box<Finding>),
}

impl<'a> Oracle<'a> {
    pub fn build(engine: &mut Engine, setup: &'a StressSetup) -> Result<Self, Halt> {
        let problem = &setup.problem;
        let planned = [&[solution_of(problem)?], setup.references.as_slice()].concat();
        let mut programs = StressProgram::build_all(engine, problem, &planned)?;
        let solution = programs.remove(0);
        let references = References::new(engine, setup, programs)?;
        let (builder, runner) = (&engine.builder, &mut engine.runners[0]);
        Ok(Self {
            references,
            problem,
            solution,
            evaluator: Evaluator::build(builder, runner, problem)?,
            stretched: Evaluator::build(builder, runner, &setup.stretched)?,
            validator: Validator::build(builder, runner, problem)?,
            reach: Reach::default(),
            is_fresh: false,
            doubts_inputs: false,
        })
    }

    /// Judges an input of the search. `batched` is what [`Oracle::solve_batch`] gave for it.
    pub fn judge(
        &self,
        worker: &mut StressWorker,
        input: &Input,
        batched: Option<Answer<Output>>,
    ) -> Result<Outcome, Halt> {
        let mut shortcuts = Shortcuts::new(&mut worker.shared_jvms, batched);
        let outcome = self.judge_with(worker.runner, input, &mut shortcuts)?;
        if let Outcome::Failed(finding) = &outcome
            && (shortcuts.were_used || self.rests_on_a_warm_reference(finding))
        {
            return self.judge_with(worker.runner, input, &mut Shortcuts::default());
        }
        Ok(outcome)
    }

    /// [`Oracle::judge`] for a step of shrinking. It trusts a warm reference, since the last step is confirmed.
    pub fn judge_candidate(&self, worker: &mut StressWorker, input: &Input) -> Result<Outcome, Halt> {
        let mut shortcuts = Shortcuts::new(&mut worker.shared_jvms, None);
        let outcome = self.judge_with(worker.runner, input, &mut shortcuts)?;
        if shortcuts.were_used && matches!(outcome, Outcome::Failed(_)) {
            return self.judge_with(worker.runner, input, &mut Shortcuts::default());
        }
        Ok(outcome)
    }

    fn judge_with(
        &self,
        runner: &mut Runner,
        input: &Input,
        shortcuts: &mut Shortcuts,
    ) -> Result<Outcome, Halt> {
        let mut case = case_of(input);
        let mut outcome_of_a_pass = Outcome::Passed;
        match self.ask_references(runner, &case, shortcuts)? {
            Expected::Answer(answer) => case.expected = answer.map(Answer::from),
            Expected::BeyondReference => outcome_of_a_pass = Outcome::BeyondReference,
            Expected::ReferenceFailed(finding) => {
                if self.doubts_inputs && finding.evaluation.verdict == Verdict::RuntimeError {
                    return Ok(Outcome::RefusedByReference);
                }
                return Ok(Outcome::Failed(finding));
            }
        }
        match self.run_solution(&self.evaluator, runner, case, shortcuts)? {
            Some(finding) => Ok(Outcome::Failed(finding)),
            None => Ok(outcome_of_a_pass),
        }
    }

    /// A crash of the solution stands whatever the references said, and a flaky failure might not come again.
    fn rests_on_a_warm_reference(&self, finding: &Finding) -> bool {
        let Evaluation { verdict, is_flaky, .. } = finding.evaluation;
        !self.is_fresh && !is_flaky && (finding.blame != Blame::Solution || verdict == Verdict::WrongAnswer)
    }

    /// Spares the references the inputs that they are likely to be too slow for.
    fn ask_references(
        &self,
        runner: &mut Runner,
        case: &Case,
        shortcuts: &mut Shortcuts,
    ) -> Result<Expected, Halt> {
        let references = &self.references;
        if references.programs.is_empty() {
            return Ok(Expected::Answer(None));
        }
        let bulk = Bulk::of(&case.input);
        if !self.reach.is_worth_asking(bulk) {
            return Ok(Expected::BeyondReference);
        }
        let is_quick = self.reach.has_answered_within(references.impatient.problem.limits.time / 2);
        let evaluator = if is_quick { &references.impatient } else { &references.patient };
        let start = Instant::now();
        match references.answer_with(evaluator, runner, case, shortcuts)? {
            ReferenceAnswer::Agreed(answer) => {
                self.reach.note_answer(bulk, start.elapsed());
                Ok(Expected::Answer(answer))
            }
            ReferenceAnswer::Overran(_) if self.reach.has_answered() => {
                self.reach.note_overrun(bulk);
                Ok(Expected::BeyondReference)
            }
            ReferenceAnswer::Overran(finding) | ReferenceAnswer::Failed(finding) => {
                Ok(Expected::ReferenceFailed(finding))
            }
        }
    }

    fn run_solution(
        &self,
        evaluator: &Evaluator,
        runner: &mut Runner,
        case: Case,
        shortcuts: &mut Shortcuts,
    ) -> Result<Option<Box<Finding>>, Halt> {
        let evaluation = self.solution.evaluate(evaluator, runner, &case, shortcuts)?;
        if passes(self.problem, &evaluation) {
            return Ok(None);
        }
        let blame = if evaluation.verdict == Verdict::JudgeError { Blame::Tool } else { Blame::Solution };
        Ok(Some(self.solution.finding(evaluator.problem, case, evaluation, blame)))
    }

    /// The solution's failure on this input when it has a quarter more time. No reference is asked.
    pub fn judge_with_more_time(
        &self,
        runner: &mut Runner,
        input: &Input,
    ) -> Result<Option<Box<Finding>>, Halt> {
        self.run_solution(&self.stretched, runner, case_of(input), &mut Shortcuts::default())
    }

    /// The failure as it is shown and saved: under the real limits, with no shortcut, and with an answer if the
    /// references can give one at all.
    pub fn confirm(&self, runner: &mut Runner, input: &Input) -> Result<Option<Box<Finding>>, Halt> {
        let mut case = case_of(input);
        match self.references.answer(runner, &case)? {
            ReferenceAnswer::Agreed(answer) => case.expected = answer.map(Answer::from),
            ReferenceAnswer::Overran(_) => {}
            ReferenceAnswer::Failed(finding) => return Ok(Some(finding)),
        }
        self.run_solution(&self.evaluator, runner, case, &mut Shortcuts::default())
    }

    /// The failure of a solution that does not compile.
    pub fn compile_error(&self, runner: &mut Runner) -> Result<Option<Box<Finding>>, Halt> {
        let (BuiltSolution::Uncompiled(_), Some(file)) = (&self.solution.built, &self.solution.planned.path)
        else {
            return Ok(None);
        };
        let case = Case::new(file.as_path().into(), Input::Args(Vec::new()), None);
        self.run_solution(&self.evaluator, runner, case, &mut Shortcuts::default())
    }

    pub fn worker<'r>(&self, runner: &'r mut Runner) -> StressWorker<'r> {
        let mut shared_jvms = Vec::new();
        if !self.is_fresh {
            let (references, lenient) = (&self.references.programs, self.references.patient.problem);
            shared_jvms.push(self.solution.shared_jvm(self.problem));
            shared_jvms.extend(references.iter().map(|reference| reference.shared_jvm(lenient)));
        }
        StressWorker { runner, shared_jvms }
    }

    /// Wrong answers can be sought only where something tells them from right ones.
    pub fn aim(&self) -> Aim {
        let has_answers = !self.references.programs.is_empty() && !self.problem.may_reject_right_answers();
        if has_answers || !self.problem.interface.needs_answer() { Aim::Answers } else { Aim::Limits }
    }

    /// What the validator has against an input.
    pub fn objection(&self, runner: &mut Runner, input: &Input) -> Result<Option<String>, Halt> {
        self.validator.as_ref().map_or(Ok(None), |validator| validator.objection(runner, input))
    }

    pub fn wants_batches(&self) -> bool {
        self.built_in_solver().is_some()
    }

    /// For each input, the built-in solver's answer, if it takes part and gave one.
    pub fn solve_batch(
        &self,
        runner: &mut Runner,
        inputs: &[&Input],
    ) -> Result<Vec<Option<Answer<Output>>>, Halt> {
        let Some((solver, evaluator)) = self.built_in_solver() else { return Ok(vec![None; inputs.len()]) };
        let cases: Vec<_> = inputs.iter().map(|input| case_of(input)).collect();
        let evaluations = evaluator.evaluate_all(runner, &solver.built, &Vec::from_iter(&cases), 1)?;
        Ok(evaluations.into_iter().map(|evaluation| evaluation.actual).collect())
    }

    fn built_in_solver(&self) -> Option<(&StressProgram, &Evaluator<'a>)> {
        if self.is_fresh {
            return None;
        }
        if self.solution.is_built_in() {
            return Some((&self.solution, &self.evaluator));
        }
        let reference = self.references.programs.iter().find(|reference| reference.is_built_in())?;
        Some((reference, &self.references.patient))
    }
}

fn case_of(input: &Input) -> Case {
    Case::new(Path::new("").into(), input.clone(), None)
}
