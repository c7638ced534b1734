//! One input before the validator, the reference and the solution. Every verdict is the evaluator's.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::reach::{Bulk, Reach};
use super::schedule::Aim;
use super::terms::Terms;
use crate::diag::Diagnostic;
use crate::engine::{BuiltSolution, Engine, Evaluation, Evaluator, Halt, RecordContext, Validator};
use crate::model::{Answer, Case, Input, Limits, Output, Record, Verdict, wire};
use crate::parallel;
use crate::process::Runner;
use crate::program::Searcher;

/// An input on which something went wrong.
#[derive(Debug, Clone)]
pub struct Finding {
    /// With the reference's answer, if it gave one.
    pub case: Case,
    pub evaluation: Evaluation,
    pub culprit: Culprit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Culprit {
    Solution,
    Reference,
    /// A checker, an interactor or the judge itself.
    Jury,
}

pub enum Outcome {
    Passed,
    /// The solution kept its limits, but the input is beyond the reference.
    Unanswered,
    Failed(Box<Finding>),
}

/// How an input is judged.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hearing {
    /// A shared JVM may show that it passes; anything else is heard again in full.
    Quick,
    /// Every run has a process of its own.
    Full,
    /// The solution alone, with a quarter more time.
    Stretched,
}

/// The programs of one search.
pub struct Panel<'a> {
    terms: &'a Terms,
    solution: Party<'a>,
    reference: Option<Party<'a>>,
    stretched: Evaluator<'a>,
    validator: Option<Validator<'a>>,
    reach: Mutex<Reach>,
    is_fresh: bool,
}

struct Party<'a> {
    contestant: BuiltSolution,
    evaluator: Evaluator<'a>,
}

/// What one thread needs to judge.
pub struct Seat<'r> {
    pub runner: &'r mut Runner,
    solution_searcher: Option<Searcher>,
    reference_searcher: Option<Searcher>,
}

impl<'a> Panel<'a> {
    pub fn build(engine: &mut Engine, terms: &'a Terms, is_fresh: bool) -> Result<Self, Halt> {
        let Engine { builder, runners } = engine;
        let problem = &terms.problem;
        let stretched = Evaluator::build(builder, &mut runners[0], &terms.stretched)?;
        let validator =
            problem.validator.as_ref().map(|tool| Validator::build(builder, &mut runners[0], problem, tool));
        let reference = terms.reference.iter().map(|reference| (reference, &terms.lenient));
        let entries: Vec<_> = reference.chain([(&terms.solution, problem)]).collect();
        let parties = parallel::map(runners, &entries, |runner, &(entry, problem)| {
            let contestant = BuiltSolution::build(builder, runner, problem, entry.path.as_deref())?;
            Ok(Party { contestant, evaluator: Evaluator::build(builder, runner, problem)? })
        });
        let mut parties = parties.into_iter().collect::<Result<Vec<_>, Halt>>()?;
        let (solution, reference) = (parties.remove(entries.len() - 1), parties.pop());
        if let Some(Party { contestant: BuiltSolution::Uncompiled(words), .. }) = &reference {
            let fault = Diagnostic::error(format!("the reference does not compile:\n{words}"));
            return Err(Diagnostic { file: problem.reference.clone(), ..fault }.into());
        }
        Ok(Self {
            terms,
            solution,
            reference,
            stretched,
            validator: validator.transpose()?,
            reach: Mutex::default(),
            is_fresh,
        })
    }

    pub fn seat<'r>(&self, runner: &'r mut Runner) -> Seat<'r> {
        let searcher = |party: &Party| match &party.contestant {
            BuiltSolution::Program(program) if !self.is_fresh => program.searcher(&party.limits()),
            _ => None,
        };
        Seat {
            runner,
            solution_searcher: searcher(&self.solution),
            reference_searcher: self.reference.as_ref().and_then(searcher),
        }
    }

    pub fn aim(&self) -> Aim {
        if self.reference.is_some() || !self.terms.problem.interface.needs_answer() {
            Aim::Answers
        } else {
            Aim::Limits
        }
    }

    pub fn has_validator(&self) -> bool {
        self.validator.is_some()
    }

    pub fn objection(&self, seat: &mut Seat, input: &Input) -> Result<Option<String>, Halt> {
        self.validator.as_ref().map_or(Ok(None), |validator| validator.objection(seat.runner, input, &[]))
    }

    /// The built-in solver, if it takes part and may be asked about many inputs at once.
    fn batched(&self) -> Option<&Party<'a>> {
        let mut parties = self.reference.iter().chain([&self.solution]);
        parties.find(|party| party.is_built_in() && !self.is_fresh)
    }

    pub fn wants_batches(&self) -> bool {
        self.batched().is_some()
    }

    /// Makes cases of inputs, each with the built-in solver's answer where that came in a batch.
    pub fn prepare(
        &self,
        seat: &mut Seat,
        inputs: Vec<Input>,
    ) -> Result<Vec<(Case, Option<Evaluation>)>, Halt> {
        let cases: Vec<_> = inputs.into_iter().map(case_of).collect();
        let solve = |party: &Party| {
            party.evaluator.evaluate_all(seat.runner, &party.contestant, &Vec::from_iter(&cases), 1)
        };
        let mut solved = self.batched().map(solve).transpose()?.into_iter().flatten();
        Ok(cases.into_iter().map(|case| (case, solved.next())).collect())
    }

    /// `solved` is what [`Panel::prepare`] gave for this case.
    pub fn judge(
        &self,
        seat: &mut Seat,
        mut case: Case,
        mut solved: Option<Evaluation>,
        hearing: Hearing,
    ) -> Result<Outcome, Halt> {
        let (mut is_provisional, mut failure) = (false, None);
        let reference = self.reference.as_ref().filter(|_| hearing != Hearing::Stretched);
        let mut is_answered = reference.is_none();
        if let Some((reference, bulk)) = reference.map(|party| (party, Bulk::of(&case.input)))
            && self.reach().includes(bulk)
        {
            let searcher = seat.reference_searcher.as_mut().filter(|_| hearing == Hearing::Quick);
            let given = match reference.ask(searcher, &case) {
                Some(answer) => {
                    is_provisional = true;
                    reference.evaluator.evaluate_answer(seat.runner, &case, answer)?
                }
                None => solved
                    .take_if(|_| reference.is_built_in())
                    .map_or_else(|| reference.evaluate(seat.runner, &case), Ok)?,
            };
            match given.verdict {
                Verdict::Accepted | Verdict::Skipped => {
                    self.reach().note_answer(bulk);
                    is_answered = true;
                    case.expected = given.actual.clone().map(Answer::from);
                    failure = reference.vet(seat.runner, &case, given)?;
                }
                Verdict::TimeLimit | Verdict::MemoryLimit if self.reach().has_answers() => {
                    self.reach().note_overrun(bulk)
                }
                _ => failure = Some(given),
            }
        }
        let (evaluation, culprit) = match failure {
            Some(evaluation) => (evaluation, Culprit::Reference),
            None => (self.try_solution(seat, &case, solved, hearing)?, Culprit::Solution),
        };
        if evaluation.is_machine_error {
            return Err(Diagnostic::error(evaluation.message.as_deref().unwrap_or_default()).into());
        }
        if passes(&evaluation) {
            return Ok(if is_answered { Outcome::Passed } else { Outcome::Unanswered });
        }
        if is_provisional || culprit == Culprit::Reference {
            case.expected = None;
        }
        if is_provisional {
            return self.judge(seat, case, None, Hearing::Full);
        }
        let is_jurys = evaluation.verdict == Verdict::JudgeError && culprit == Culprit::Solution;
        Ok(Outcome::Failed(Box::new(Finding {
            case,
            evaluation,
            culprit: if is_jurys { Culprit::Jury } else { culprit },
        })))
    }

    fn try_solution(
        &self,
        seat: &mut Seat,
        case: &Case,
        solved: Option<Evaluation>,
        hearing: Hearing,
    ) -> Result<Evaluation, Halt> {
        let solution = &self.solution;
        if hearing == Hearing::Stretched {
            return self.stretched.evaluate(seat.runner, &solution.contestant, case);
        }
        let batched = solved.filter(|_| solution.is_built_in()).and_then(|solved| solved.actual);
        let searcher = seat.solution_searcher.as_mut().filter(|_| hearing == Hearing::Quick);
        if let Some(answer) = batched.or_else(|| solution.ask(searcher, case)) {
            let evaluation = solution.evaluator.evaluate_answer(seat.runner, case, answer)?;
            if passes(&evaluation) {
                return Ok(evaluation);
            }
        }
        solution.evaluate(seat.runner, case)
    }

    /// The record of a solution that does not compile.
    pub fn uncompiled(&self, seat: &mut Seat) -> Result<Option<Record>, Halt> {
        let BuiltSolution::Uncompiled(_) = self.solution.contestant else { return Ok(None) };
        let file = self.terms.solution.path.as_deref().unwrap_or(Path::new(""));
        let case = Case::new(file.into(), Input::Args(Vec::new()), None);
        let evaluation = self.solution.evaluate(seat.runner, &case)?;
        Ok(Some(self.record(&Finding { case, evaluation, culprit: Culprit::Solution })))
    }

    pub fn record(&self, finding: &Finding) -> Record {
        let reference = self.terms.reference.as_ref().zip(self.reference.as_ref());
        let blamed = reference.filter(|_| finding.culprit == Culprit::Reference);
        let (entry, party) = blamed.unwrap_or((&self.terms.solution, &self.solution));
        finding.evaluation.record(&RecordContext {
            problem: &self.terms.problem,
            solution: entry,
            case: &finding.case,
            limits: party.limits(),
        })
    }

    fn reach(&self) -> MutexGuard<'_, Reach> {
        self.reach.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Party<'_> {
    fn is_built_in(&self) -> bool {
        matches!(self.contestant, BuiltSolution::BuiltIn)
    }

    fn limits(&self) -> Limits {
        self.contestant.limits(self.evaluator.problem)
    }

    fn evaluate(&self, runner: &mut Runner, case: &Case) -> Result<Evaluation, Halt> {
        self.evaluator.evaluate(runner, &self.contestant, case)
    }

    /// A shared JVM's answer. Whatever went wrong with it is for a fresh one to meet again.
    fn ask(&self, searcher: Option<&mut Searcher>, case: &Case) -> Option<Answer<Output>> {
        let reply = searcher?.ask(&wire::encode_all(case.input.args())).ok()??;
        wire::decode_reply(&reply, &self.evaluator.problem.interface.signature()?.returns)
            .ok()
            .map(Answer::Value)
    }

    /// What the checker holds against the reference's own answer.
    fn vet(&self, runner: &mut Runner, case: &Case, given: Evaluation) -> Result<Option<Evaluation>, Halt> {
        let has_checker = !self.evaluator.problem.checker.programs().is_empty();
        let Some(answer) = given.actual.filter(|_| has_checker) else { return Ok(None) };
        let mut checked = self.evaluator.evaluate_answer(runner, case, answer)?;
        (checked.wall, checked.run) = (given.wall, given.run);
        Ok(Some(checked).filter(|checked| !passes(checked)))
    }
}

pub fn case_of(input: Input) -> Case {
    Case::new(Path::new("").into(), input, None)
}

/// `Skipped` is the word for an answer with nothing to compare it with.
fn passes(evaluation: &Evaluation) -> bool {
    matches!(evaluation.verdict, Verdict::Accepted | Verdict::Skipped)
}
