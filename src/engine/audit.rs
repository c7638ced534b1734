//! Whether a package's validators say of each of its files what they must.

use std::fs;

use super::evaluator::Evaluator;
use super::schedule::Engine;
use super::solution::Halt;
use super::validator::Validator;
use crate::diag::Diagnostic;
use crate::model::{Answer, Output, Problem, Purpose, Specimen, Tool, Verdict};
use crate::parallel;
use crate::process::Runner;

/// What is wrong with the specimens or the validators. A validator that is `None` cannot be run.
pub fn audit<'a>(
    Engine { builder, runners }: &mut Engine,
    problem: &'a Problem,
    tools: &[Option<&'a Tool>],
    specimens: &[Specimen],
) -> Result<Vec<Diagnostic>, Halt> {
    let mut faults = Vec::new();
    let build = |runner: &mut Runner, tool: &Option<&'a Tool>| {
        tool.map(|tool| Validator::build(builder, runner, problem, tool)).transpose()
    };
    let mut validators = Vec::new();
    for built in parallel::map(runners, tools, build) {
        validators.push(keep_going(built, &mut faults)?.flatten());
    }
    let evaluator = keep_going(Evaluator::build(builder, &mut runners[0], problem), &mut faults)?;
    let examine = |runner: &mut Runner, specimen: &Specimen| -> Result<_, Halt> {
        let mut complaints = input_complaints(runner, &validators, specimen)?;
        if let Some(evaluator) = &evaluator {
            complaints.extend(output_complaint(runner, evaluator, specimen)?);
        }
        Ok(complaints)
    };
    for complaints in parallel::map(runners, specimens, examine) {
        faults.extend(complaints?);
    }
    Ok(faults)
}

/// Only an interruption stops the rest.
fn keep_going<T>(result: Result<T, Halt>, faults: &mut Vec<Diagnostic>) -> Result<Option<T>, Halt> {
    match result {
        Err(Halt::Errors(more)) => {
            faults.extend(more);
            Ok(None)
        }
        other => other.map(Some),
    }
}

fn input_complaints(
    runner: &mut Runner,
    validators: &[Option<Validator>],
    Specimen { case, purpose, input_args, .. }: &Specimen,
) -> Result<Vec<Diagnostic>, Halt> {
    if case.skip.is_some() {
        return Ok(Vec::new());
    }
    let (mut objections, mut faults) = (Vec::new(), Vec::new());
    for (position, validator) in validators.iter().enumerate() {
        let Some(validator) = validator else { continue };
        let args = input_args.get(position).map_or(&[][..], Vec::as_slice);
        objections.extend(keep_going(validator.objection(runner, &case.input, args), &mut faults)?.flatten());
    }
    if *purpose == Purpose::InvalidInput {
        let passes_all = objections.is_empty() && faults.is_empty() && validators.iter().all(Option::is_some);
        objections =
            Vec::from_iter(passes_all.then(|| "no input validator rejects this invalid input".into()));
    }
    faults.extend(objections.into_iter().map(|objection| Diagnostic::error(objection).in_file(&case.file)));
    Ok(faults)
}

fn output_complaint(
    runner: &mut Runner,
    evaluator: &Evaluator,
    specimen: &Specimen,
) -> Result<Option<Diagnostic>, Halt> {
    let Some(file) = specimen.output.as_ref().filter(|_| specimen.case.skip.is_none()) else {
        return Ok(None);
    };
    let output = match fs::read(file) {
        Ok(bytes) => Answer::Text(Output::new(bytes)),
        Err(cause) => return Ok(Some(Diagnostic::unreadable(file, cause))),
    };
    let evaluation = evaluator.evaluate_answer(runner, &specimen.case, output)?;
    let said = evaluation.message.unwrap_or_default();
    let complaint = match (evaluation.verdict, specimen.purpose == Purpose::InvalidOutput) {
        (Verdict::Accepted, false) | (Verdict::WrongAnswer, true) => return Ok(None),
        (Verdict::Accepted, true) => "the output validator accepts this invalid output".to_owned(),
        (Verdict::WrongAnswer, false) => format!("the output validator rejects this output: {said}"),
        _ => said.to_string(),
    };
    Ok(Some(Diagnostic::error(complaint).in_file(file)))
}
