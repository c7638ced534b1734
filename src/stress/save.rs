//! Keeps a finding among the problem's cases.

use std::path::Path;

use super::panel::{Culprit, Finding};
use super::source::text_of;
use crate::diag::Diagnostic;
use crate::edit::{self, NewCase, NewInput};
use crate::model::{Answer, Case, Interface, Problem, Text, Value};

/// Where findings go. Its cases are not mutated, or a find would change its own replay.
pub const FOUND_FILE: &str = "found.toml";

/// How a finding was saved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Saved {
    Whole,
    /// It has no answer, and a case without one would be an error.
    Skipped,
}

/// Saves the finding under this name. `twins` are the file's cases with the same input.
pub fn save(
    finding: &Finding,
    problem: &Problem,
    name: String,
    file: &Path,
    twins: &[Case],
) -> Result<Saved, Diagnostic> {
    let given = &finding.case.input;
    let input = match &problem.interface {
        Interface::Call(signature) => NewInput::args(signature, given.args()),
        Interface::Stdio | Interface::Interactive(_) => NewInput::Text(text_of(given).to_owned()),
    };
    let is_the_solutions = finding.culprit == Culprit::Solution;
    let expected = answer_of(&finding.case).filter(|_| is_the_solutions);
    let is_whole = expected.is_some() || (!problem.interface.needs_answer() && is_the_solutions);
    // A twin with another answer may be what hides this failure.
    if twins.iter().any(|twin| twin.skip.is_none() && (expected.is_none() || answer_of(twin) == expected)) {
        return Ok(Saved::Whole);
    }
    // A skipped twin is from a time when there was no answer.
    if is_whole || twins.is_empty() {
        let skip = (!is_whole).then(|| "no answer is known; put `expected` in place of this line".to_owned());
        edit::append_case(
            file,
            &problem.name,
            &NewCase { skip, ..NewCase::new(Some(name), input, expected) },
        )?;
    }
    Ok(if is_whole { Saved::Whole } else { Saved::Skipped })
}

fn answer_of(case: &Case) -> Option<Value> {
    match case.expected.clone()? {
        Answer::Value(value) => Some(value),
        Answer::Text(Text::Held(bytes)) => Answer::Text(bytes).into_value(),
        Answer::Text(_) => None,
    }
}
