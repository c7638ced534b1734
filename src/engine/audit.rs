//! Testing a problem's own files and tools, with no solution: what `judge check` does after loading.
//!
//! It goes on past every error, so that one run names all that is wrong. Only an interruption stops it.

use std::fs;
use std::path::Path;

use super::Engine;
use super::data::input_bytes;
use super::evaluator::Evaluator;
use super::halt::Halt;
use super::tool::BuiltTool;
use super::validator::Validator;
use crate::diag::{Diagnostic, Source};
use crate::model::{Answer, Case, Input, Output, Problem, Tool, ToolExpectation, ToolTest, Verdict};
use crate::parallel;
use crate::process::Runner;

/// An error for each program that the problem names, and that is not there.
pub fn missing_programs(problem: &Problem) -> impl Iterator<Item = Diagnostic> {
    let missing = problem.programs().filter(|path| !path.exists());
    missing.map(|path| Diagnostic::error(format!("a program of {} is missing", problem.name)).in_file(path))
}

/// What the problem's description has against the inputs that lie in files. Loading has checked those in TOML.
pub fn illegal_files(problem: &Problem, cases: &[Case]) -> Vec<Diagnostic> {
    let objection = |case: &Case| {
        let schema = problem.schema_of(problem.group_of(case)).filter(|schema| schema.is_text())?;
        let Input::Text(text) = &case.input else { return None };
        let path = text.path()?;
        let bytes = match input_bytes(&case.input, problem) {
            Ok(bytes) => bytes,
            Err(cause) => return Some(Diagnostic::error(cause.to_string())),
        };
        let violation = schema.check_text(&bytes).err()?;
        let error = Diagnostic::error(violation.message);
        Some(match violation.line {
            Some(line) => {
                error.at_line(&Source::new(path, String::from_utf8_lossy(&bytes).into_owned()), line)
            }
            None => error.in_file(path),
        })
    };
    cases.iter().filter_map(objection).collect()
}

/// What the problem's validators have against these cases.
pub fn validate_cases(
    engine: &mut Engine,
    problem: &Problem,
    cases: &[Case],
) -> Result<Vec<Diagnostic>, Halt> {
    let mut errors = Vec::new();
    let validator = build_validators(engine, problem, &mut errors)?;
    if validator.tools.is_empty() {
        return Ok(errors);
    }
    let validate = |runner: &mut Runner, case: &Case| test_legal_input(runner, &validator, case);
    collect(parallel::map(&mut engine.runners, cases, validate), &mut errors)?;
    Ok(errors)
}

/// Where the problem's validators and its checker do not say of a file what they must.
pub fn test_tools(
    engine: &mut Engine,
    problem: &Problem,
    tests: &[ToolTest],
) -> Result<Vec<Diagnostic>, Halt> {
    let mut errors = Vec::new();
    let validator = build_validators(engine, problem, &mut errors)?;
    let has_every_validator = validator.tools.len() == problem.validators.len();
    let evaluator = Evaluator::build(&engine.builder, &mut engine.runners[0], problem);
    let evaluator = keep_going(evaluator, &mut errors)?;
    let run_test =
        |runner: &mut Runner, ToolTest { case, expectation }: &ToolTest| match (expectation, &evaluator) {
            (ToolExpectation::LegalInput, _) => test_legal_input(runner, &validator, case),
            (ToolExpectation::IllegalInput, _) if has_every_validator => {
                test_illegal_input(runner, &validator, case)
            }
            (ToolExpectation::AcceptedOutput(file), Some(evaluator)) => {
                test_output(runner, evaluator, case, file, Verdict::Accepted)
            }
            (ToolExpectation::RejectedOutput(file), Some(evaluator)) => {
                test_output(runner, evaluator, case, file, Verdict::WrongAnswer)
            }
            // The tool that could tell did not build, which has been reported.
            _ => Ok(Vec::new()),
        };
    collect(parallel::map(&mut engine.runners, tests, run_test), &mut errors)?;
    Ok(errors)
}

/// Those of the problem's validators that can be built. One that is not there is for [`missing_programs`] to name.
fn build_validators<'a>(
    Engine { builder, runners }: &mut Engine,
    problem: &'a Problem,
    errors: &mut Vec<Diagnostic>,
) -> Result<Validator<'a>, Halt> {
    let all: Vec<_> = problem.validators.iter().filter(|tool| tool.path.exists()).collect();
    let build = |runner: &mut Runner, tool: &&'a Tool| BuiltTool::build(builder, runner, tool, "validator");
    let mut tools = Vec::new();
    for built in parallel::map(runners, &all, build) {
        tools.extend(keep_going(built, errors)?);
    }
    Ok(Validator { problem, tools })
}

fn test_legal_input(
    runner: &mut Runner,
    validator: &Validator,
    case: &Case,
) -> Result<Vec<Diagnostic>, Halt> {
    let objections = validator.objections(runner, case)?;
    Ok(objections.into_iter().map(|objection| error_at(case, objection)).collect())
}

fn test_illegal_input(
    runner: &mut Runner,
    validator: &Validator,
    case: &Case,
) -> Result<Vec<Diagnostic>, Halt> {
    if validator.objections(runner, case)?.is_empty() {
        return Ok(vec![error_at(case, "no input validator rejects this invalid input".into())]);
    }
    Ok(Vec::new())
}

fn test_output(
    runner: &mut Runner,
    evaluator: &Evaluator,
    case: &Case,
    file: &Path,
    wanted: Verdict,
) -> Result<Vec<Diagnostic>, Halt> {
    let output = fs::read(file).map_err(|cause| Diagnostic::unreadable(file, cause))?;
    let evaluation = evaluator.evaluate_answer(runner, case, Answer::Text(Output::new(output)))?;
    let said = evaluation.message.unwrap_or_default();
    let message = match evaluation.verdict {
        verdict if verdict == wanted => return Ok(Vec::new()),
        Verdict::Accepted => "the output validator accepts this invalid output".to_owned(),
        Verdict::WrongAnswer => format!("the output validator rejects this output: {said}"),
        _ => said.to_string(),
    };
    Ok(vec![Diagnostic::error(message).in_file(file)])
}

fn error_at(case: &Case, message: String) -> Diagnostic {
    let error = Diagnostic::error(message);
    if let Some(line) = case.line()
        && let Ok(source) = Source::read(&case.file, &mut Vec::new())
    {
        return error.at_line(&source, line);
    }
    error.in_file(&case.file)
}

/// Adds what each test found. A tool that fails in one way on many cases is reported once.
fn collect(results: Vec<Result<Vec<Diagnostic>, Halt>>, errors: &mut Vec<Diagnostic>) -> Result<(), Halt> {
    for result in results {
        let found = keep_going(result, errors)?;
        errors.extend(found.into_iter().flatten());
    }
    errors.dedup();
    Ok(())
}

fn keep_going<T>(result: Result<T, Halt>, errors: &mut Vec<Diagnostic>) -> Result<Option<T>, Halt> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Halt::Errors(more)) => {
            errors.extend(more);
            Ok(None)
        }
        Err(Halt::Interrupted) => Err(Halt::Interrupted),
    }
}
