//! Keeps a finding among the problem's cases.

use std::path::{Path, PathBuf};

use super::panel::{Culprit, Finding};
use super::source::{fingerprint, text_of};
use crate::diag::Diagnostic;
use crate::edit::{self, NewCase, NewInput};
use crate::model::{Answer, Case, Problem, Text, Value};

pub const FOUND_FILE: &str = "found.toml";

/// Where a finding went.
pub struct Saved {
    pub file: PathBuf,
    /// It has no answer, and a case without one would be an error.
    pub is_skipped: bool,
}

/// Whether a search wrote this file. Its cases are not mutated, or a find would change its own replay.
pub fn holds_finds(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name == FOUND_FILE || name.starts_with("found-")
}

/// Saves the finding under this name, in `file` or beside it. `twins` are the file's cases with the same input.
pub fn save(
    finding: &Finding,
    problem: &Problem,
    name: String,
    file: &Path,
    twins: &[Case],
) -> Result<Saved, Diagnostic> {
    let given = &finding.case.input;
    let input = match &problem.signature {
        Some(signature) => {
            NewInput::Args(signature.names().map(String::from).zip(given.args().to_vec()).collect())
        }
        None => NewInput::Text(text_of(given).to_owned()),
    };
    let expected = match finding.case.expected.clone().filter(|_| finding.culprit == Culprit::Solution) {
        Some(Answer::Value(value)) => Some(value),
        Some(Answer::Text(Text::Held(bytes))) => Answer::Text(bytes).into_value(),
        _ => None,
    };
    let is_whole =
        expected.is_some() || (problem.interactor.is_some() && finding.culprit == Culprit::Solution);
    let case = NewCase { name: Some(name), input, expected, comment: None };
    let in_file = |is_skipped| Saved { file: file.to_owned(), is_skipped };
    match (twins.iter().any(|twin| twin.skip.is_none()), is_whole) {
        (true, _) => return Ok(in_file(false)),
        // A skipped twin is from a time when there was no answer.
        (false, true) => return edit::append_case(file, &problem.name, &case).map(|()| in_file(false)),
        (false, false) if !twins.is_empty() => return Ok(in_file(true)),
        (false, false) => {}
    }
    let why = Value::Str("no answer is known; put `expected` in place of this line".into());
    let text = format!("{}skip = {why}\n", edit::render_cases(&problem.name, &[case]));
    if edit::create(file, &text)? {
        return Ok(in_file(true));
    }
    let own = file.with_file_name(format!("found-{:016x}.toml", fingerprint(given)));
    edit::create(&own, &text).map(|_| Saved { file: own, is_skipped: true })
}
