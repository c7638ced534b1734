//! Makes the tests that a package describes but does not hold, and keeps them in the build cache.
//!
//! The package's own folder is never written to. A case keeps the name that the package gives it, and only its
//! input and its answer are pointed at the cache.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use super::maker::{MakerSetup, TestMaker, about_test, hash_of, line_of};
use super::progress::{MakingEvent, Tell};
use crate::diag::Diagnostic;
use crate::edit::FileVersion;
use crate::engine::{Engine, Halt, input_bytes};
use crate::model::{Answer, Case, GeneratorCall, Input, Output, Plan, Problem, Suite, Text};
use crate::process::Runner;
use crate::program::Builder;
use crate::{parallel, text};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TestParts {
    Inputs,
    InputsAndAnswers,
}

struct Supplier<'a> {
    builder: &'a Builder,
    maker: &'a TestMaker<'a>,
    problem: &'a Problem,
    parts: TestParts,
}

/// Makes what the plan's tasks need. A package whose tests cannot be made loses its tasks, with an error.
pub fn supply_plan(engine: &mut Engine, plan: &mut Plan, tell: Tell) -> Result<Vec<Diagnostic>, Halt> {
    let mut all_errors = Vec::new();
    for position in 0..plan.suites.len() {
        if plan.suites[position].problem.unshipped.is_none() {
            continue;
        }
        let mut is_needed = vec![false; plan.suites[position].cases.len()];
        for task in plan.tasks.iter().filter(|task| plan.solutions[task.solution].suite == position) {
            is_needed[task.case] = true;
        }
        let Suite { problem, cases } = &mut plan.suites[position];
        let needed =
            cases.iter_mut().zip(is_needed).filter(|(_, is_needed)| *is_needed).map(|(case, _)| case);
        match supply(engine, problem, needed, TestParts::InputsAndAnswers, tell) {
            Ok(()) => {}
            Err(Halt::Interrupted) => return Err(Halt::Interrupted),
            Err(Halt::Errors(errors)) => {
                all_errors.extend(errors);
                plan.tasks.retain(|task| plan.solutions[task.solution].suite != position);
            }
        }
    }
    Ok(all_errors)
}

/// Completes those of the cases that are not shipped, and stops at the first that cannot be made.
pub fn supply<'c>(
    engine: &mut Engine,
    problem: &Problem,
    cases: impl Iterator<Item = &'c mut Case>,
    parts: TestParts,
    tell: Tell,
) -> Result<(), Halt> {
    let Some(unshipped) = &problem.unshipped else { return Ok(()) };
    let (mut cases, mut wanted) = (Vec::from_iter(cases), Vec::new());
    cases.retain(|case| match unshipped.generators.get(&*case.file) {
        Some(call) if call.is_some() || parts == TestParts::InputsAndAnswers => {
            wanted.push(((*case).clone(), call.as_ref()));
            true
        }
        _ => false,
    });
    if wanted.is_empty() {
        return Ok(());
    }

    tell(MakingEvent::Step(&format!("building the tools of {}", problem.name), None));
    let generators = wanted.iter().filter_map(|(_, call)| Some(&(*call)?.tool));
    let reference = if parts == TestParts::Inputs { None } else { Some(unshipped.answered_by.as_path()) };
    let setup = MakerSetup::new(problem, generators, reference).without_checker();
    let maker = TestMaker::build(engine, &setup)?;

    tell(MakingEvent::Step(&format!("making the tests of {}", problem.name), Some(wanted.len())));
    let supplier = Supplier { builder: &engine.builder, maker: &maker, problem, parts };
    let (mut in_order, mut outcome) = (cases.into_iter(), Ok(()));
    let complete =
        |runner: &mut Runner, (case, call): &(Case, _)| supplier.complete(runner, case.clone(), *call);
    parallel::for_each(&mut engine.runners, &wanted, complete, |completed| {
        let Some(case) = in_order.next() else { return ControlFlow::Break(()) };
        tell(MakingEvent::Advanced);
        outcome = match completed {
            Ok(completed) => {
                *case = completed;
                Ok(())
            }
            Err(Halt::Interrupted) => Err(Halt::Interrupted),
            Err(halt) => Err(Halt::Errors(about_test(&case.file, halt))),
        };
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    outcome
}

impl Supplier<'_> {
    fn complete(
        &self,
        runner: &mut Runner,
        mut case: Case,
        call: Option<&GeneratorCall>,
    ) -> Result<Case, Halt> {
        let group = Arc::clone(case.group.as_ref().unwrap_or(&self.problem.default_group));
        if let Some(call) = call {
            let ingredients = hash_of((self.maker.input_hash(call), self.maker.validation_hash(&group)));
            let file = self.cached(&ingredients, || {
                let input = self.maker.input(runner, call)?;
                let input = Output::new(text::plain_data(input.to_vec()));
                let Some(objection) = self.maker.objection(runner, &input, &group)? else { return Ok(input) };
                Err(Diagnostic::error(format!("`{}` gives an illegal input: {objection}", line_of(call)))
                    .into())
            })?;
            case.input = Input::Text(Text::File(file));
        }
        if self.parts == TestParts::InputsAndAnswers {
            let input = input_bytes(&case.input, self.problem)
                .map_err(|cause| Diagnostic::error(cause.to_string()))?;
            let ingredients = self.maker.answer_hash(FileVersion::of_bytes(&input));
            let file = self.cached(&ingredients, || self.maker.answer(runner, &input, &group))?;
            case.expected = Some(Answer::Text(Text::File(file)));
        }
        Ok(case)
    }

    fn cached(
        &self,
        ingredients: &str,
        make: impl FnOnce() -> Result<Output, Halt>,
    ) -> Result<PathBuf, Halt> {
        if let Some(file) = self.builder.find_data(ingredients) {
            return Ok(file);
        }
        let kept = self.builder.keep_data(ingredients, &make()?);
        Ok(kept.map_err(|cause| Diagnostic::error(cause.to_string()))?)
    }
}
