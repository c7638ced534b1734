//! The programs whose answers are taken to be right.
//!
//! A wrong reference would put the blame on a right solution, and its answer would be saved as a case. So each
//! is first run on the problem's own cases, its answers go before the checker, and several must agree.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::finding::{Blame, Finding};
use super::measure::written_length;
use super::save::is_find;
use super::setup::StressSetup;
use super::worker::{Shortcuts, StressProgram, passes};
use crate::diag::Diagnostic;
use crate::engine::{BuiltSolution, Engine, Evaluation, Evaluator, Halt};
use crate::model::{Answer, Case, Output, Verdict};
use crate::parallel;
use crate::process::Runner;
use crate::text::counted;

/// A brute force is not expected to finish the large cases. After this many, the still larger are left out.
const MOST_OVERRUNS: usize = 2;
/// How long one reference is checked at most.
const CHECK_TIME: Duration = Duration::from_secs(20);
/// How many cases a built-in solver is checked on at once.
const CHECK_BATCH: usize = 1000;

pub struct References<'a> {
    pub(super) programs: Vec<StressProgram>,
    pub(super) patient: Evaluator<'a>,
    pub(super) impatient: Evaluator<'a>,
}

/// What the references make of one input.
pub enum ReferenceAnswer {
    /// All ran well and agree. There is no answer where there is no reference, or only a dialogue.
    Agreed(Option<Answer<Output>>),
    /// One of them broke its time or memory limit.
    Overran(Box<Finding>),
    Failed(Box<Finding>),
}

/// What came of running the references on the problem's cases.
#[derive(Default)]
pub struct ReferenceCheck {
    pub warnings: Vec<Diagnostic>,
    /// The smallest case that a reference fails.
    pub failure: Option<Box<Finding>>,
}

impl<'a> References<'a> {
    pub fn build(engine: &mut Engine, setup: &'a StressSetup) -> Result<Self, Halt> {
        let programs = StressProgram::build_all(engine, &setup.problem, &setup.references)?;
        Self::new(engine, setup, programs)
    }

    /// `programs` are the setup's references, built.
    pub(super) fn new(
        Engine { builder, runners }: &mut Engine,
        setup: &'a StressSetup,
        programs: Vec<StressProgram>,
    ) -> Result<Self, Halt> {
        for program in &programs {
            if let BuiltSolution::Uncompiled(messages) = &program.built {
                let error = Diagnostic::error(format!("the reference does not compile:\n{messages}"));
                return Err(Diagnostic { file: program.planned.path.clone(), ..error }.into());
            }
        }
        let mut evaluator_under = |problem| -> Result<_, Halt> {
            let mut evaluator = Evaluator::build(builder, &mut runners[0], problem)?;
            evaluator.takes_log_for_answer = setup.judges_logs;
            Ok(evaluator)
        };
        Ok(Self {
            programs,
            patient: evaluator_under(&setup.patient)?,
            impatient: evaluator_under(&setup.impatient)?,
        })
    }

    /// Runs each reference on the cases, the smallest first.
    pub fn check(&self, runners: &mut [Runner], cases: &[Case]) -> Result<ReferenceCheck, Halt> {
        let mut cases: Vec<_> = cases.iter().filter(|case| case.skip.is_none()).collect();
        cases.sort_by_cached_key(|case| written_length(&case.input));
        let mut check = ReferenceCheck::default();
        for program in &self.programs {
            if check.failure.is_none() && !cases.is_empty() {
                self.check_one(program, runners, &cases, &mut check)?;
            }
        }
        Ok(check)
    }

    fn check_one(
        &self,
        program: &StressProgram,
        runners: &mut [Runner],
        cases: &[&Case],
        check: &mut ReferenceCheck,
    ) -> Result<(), Halt> {
        let (label, problem) = (&program.planned.label, self.patient.problem);
        let batches: Vec<_> = cases.chunks(if program.is_built_in() { CHECK_BATCH } else { 1 }).collect();
        let deadline = Instant::now() + CHECK_TIME;
        let (mut passed, mut overruns, mut halt) = (0, 0, None);
        let mut remaining = cases.iter();
        let evaluate = |runner: &mut Runner, batch: &&[&Case]| {
            self.patient.evaluate_all(runner, &program.built, batch, 1)
        };
        parallel::for_each(runners, &batches, evaluate, |evaluations| {
            let Ok(evaluations) = evaluations.map_err(|cause| halt = Some(cause)) else {
                return ControlFlow::Break(());
            };
            for (evaluation, &case) in evaluations.into_iter().zip(&mut remaining) {
                if passes(problem, &evaluation) {
                    passed += 1;
                } else if is_overrun(&evaluation) {
                    overruns += 1;
                } else if is_find(case) && evaluation.verdict == Verdict::WrongAnswer {
                    check.warnings.push(contradicted_find(label, case));
                } else {
                    check.failure =
                        Some(program.finding(problem, case.clone(), evaluation, Blame::Reference));
                    return ControlFlow::Break(());
                }
            }
            if overruns >= MOST_OVERRUNS || Instant::now() > deadline {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        if check.failure.is_none() && halt.is_none() && (overruns > 0 || remaining.len() > 0) {
            let severity = if passed == 0 { Diagnostic::warning } else { Diagnostic::note };
            let all = counted(cases.len(), "case");
            check.warnings.push(severity(format!(
                "the reference, {label}, was checked on {passed} of {all}: the others take it too long"
            )));
        }
        halt.map_or(Ok(()), Err)
    }

    /// The references' answer to a case that has none, however long they may take.
    pub fn answer(&self, runner: &mut Runner, case: &Case) -> Result<ReferenceAnswer, Halt> {
        self.answer_with(&self.patient, runner, case, &mut Shortcuts::default())
    }

    pub(super) fn answer_with(
        &self,
        evaluator: &Evaluator,
        runner: &mut Runner,
        case: &Case,
        shortcuts: &mut Shortcuts,
    ) -> Result<ReferenceAnswer, Halt> {
        let Some((first, others)) = self.programs.split_first() else {
            return Ok(ReferenceAnswer::Agreed(None));
        };
        let problem = evaluator.problem;
        let evaluation = first.evaluate(evaluator, runner, case, shortcuts)?;
        let evaluation = with_checkers_decision(evaluator, runner, case, evaluation)?;
        if !passes(problem, &evaluation) {
            return Ok(failure(first.finding(problem, case.clone(), evaluation, Blame::Reference)));
        }

        let log = evaluation.interactor_log.filter(|log| !log.trim_ascii().is_empty());
        let answer = evaluation.actual.or(log.map(Answer::Text));
        for other in others {
            let answered = Case { expected: answer.clone().map(Answer::from), ..case.clone() };
            let evaluation = other.evaluate(evaluator, runner, &answered, shortcuts)?;
            if passes(problem, &evaluation) {
                continue;
            }
            let blame = if evaluation.verdict == Verdict::WrongAnswer && answer.is_some() {
                Blame::Disagreement(first.planned.label.clone())
            } else {
                Blame::Reference
            };
            return Ok(failure(other.finding(problem, answered, evaluation, blame)));
        }
        Ok(ReferenceAnswer::Agreed(answer))
    }
}

/// Puts a reference's answer before the checker as both the expected and the actual one.
fn with_checkers_decision(
    evaluator: &Evaluator,
    runner: &mut Runner,
    case: &Case,
    evaluation: Evaluation,
) -> Result<Evaluation, Halt> {
    let Some(answer) = &evaluation.actual else { return Ok(evaluation) };
    if evaluator.problem.checker.programs().is_empty() {
        return Ok(evaluation);
    }
    let answered = Case { expected: Some(answer.clone().into()), ..case.clone() };
    let mut checked = evaluator.evaluate_answer(runner, &answered, answer.clone())?;
    (checked.wall, checked.run) = (evaluation.wall, evaluation.run);
    Ok(checked)
}

fn failure(finding: Box<Finding>) -> ReferenceAnswer {
    if is_overrun(&finding.evaluation) {
        ReferenceAnswer::Overran(finding)
    } else {
        ReferenceAnswer::Failed(finding)
    }
}

fn is_overrun(evaluation: &Evaluation) -> bool {
    matches!(evaluation.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
}

/// The answer of a find is only what some reference once said, so it is no proof against this one.
fn contradicted_find(label: &str, case: &Case) -> Diagnostic {
    let line = case.line().map(|line| format!(" on line {line}")).unwrap_or_default();
    Diagnostic::warning(format!("the reference, {label}, does not give the answer of the earlier find{line}"))
        .in_file(&case.file)
        .help("one of the two is wrong; if it is the find, remove it")
}
