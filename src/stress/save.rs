//! Keeps a new case where a run of its problem will find it.
//!
//! That is usually a case file. A package, or a folder of pairs that no table declares, gets another pair, since a
//! run of those would not take a case file for one of their cases.

use std::path::{Path, PathBuf};

use super::finding::{Blame, Finding};
use super::measure::is_same_input;
use super::worker::passes;
use crate::diag::Diagnostic;
use crate::edit::{self, NewCase, NewInput};
use crate::engine::{Engine, Evaluator, Halt, input_bytes};
use crate::model::{Answer, Case, Input, Interface, Output, Problem, Text, Value};
use crate::paths::absolute;
use crate::text::lossless;

/// What the files of finds and of added cases are called.
const FOUND: &str = "found";
const ADDED: &str = "added";

/// Where a problem's new cases go.
#[derive(Debug, Clone)]
pub enum CaseFolder {
    /// Into `found.toml` or `added.toml` there.
    CaseFiles(PathBuf),
    /// As `found-1.in` with `found-1.ans`, and so on.
    Pairs(PathBuf),
}

/// Where a find is kept.
#[derive(Debug, Clone)]
pub struct Saved {
    pub file: PathBuf,
    /// If not, it has no answer, and a run passes it over.
    pub is_runnable: bool,
}

/// Whether a search saved this case.
pub fn is_find(case: &Case) -> bool {
    let stem = case.file.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
    stem.split('-').next() == Some(FOUND)
}

/// Refuses an answer that a case with the same input would not accept: no solution could pass both.
pub fn refuse_contradiction(
    Engine { builder, runners }: &mut Engine,
    problem: &Problem,
    cases: &[Case],
    input: &Input,
    answer: &Answer<Output>,
) -> Result<(), Halt> {
    let evaluator = Evaluator::build(builder, &mut runners[0], problem)?;
    for twin in cases.iter().filter(|case| case.skip.is_none() && is_same_input(problem, &case.input, input))
    {
        let evaluation = evaluator.evaluate_answer(&mut runners[0], twin, answer.clone())?;
        if problem.interface.needs_answer() && !passes(problem, &evaluation) {
            let place = twin.line().map(|line| format!(", on line {line},")).unwrap_or_default();
            let error =
                Diagnostic::error(format!("a case{place} already has this input, with another answer"));
            return Err(error
                .in_file(&twin.file)
                .help("if that answer is the wrong one, mend it there")
                .into());
        }
    }
    Ok(())
}

impl Saved {
    /// The line on which the case with this input stands in its file, given the problem's cases as they now are.
    pub fn line_of(&self, problem: &Problem, input: &Input, cases: &[Case]) -> Option<usize> {
        let in_file =
            cases.iter().filter(|case| is_find(case) && absolute(&case.file) == absolute(&self.file));
        let twins = in_file.filter(|case| is_same_input(problem, &case.input, input));
        twins.max_by_key(|twin| twin.skip.is_none())?.line()
    }
}

impl CaseFolder {
    pub fn add(
        &self,
        problem: &Problem,
        name: Option<String>,
        input: &Input,
        expected: Option<Value>,
    ) -> Result<PathBuf, Diagnostic> {
        self.write(ADDED, problem, NewCase::new(name, new_input(problem, input), expected))
    }

    /// Saves the finding under this name, unless one of the problem's `cases` is the same find.
    pub fn save_find(
        &self,
        problem: &Problem,
        name: String,
        finding: &Finding,
        cases: &[Case],
    ) -> Result<Saved, Diagnostic> {
        let input = &finding.case.input;
        let is_the_solutions = finding.blame == Blame::Solution;
        let expected = if is_the_solutions { answer_of(&finding.case) } else { None };
        let is_runnable = expected.is_some() || (is_the_solutions && !problem.interface.needs_answer());
        for twin in cases.iter().filter(|case| is_find(case) && is_same_input(problem, &case.input, input)) {
            // A twin with another answer may be what hides this failure, and a skipped one may now get an answer.
            let has_this_answer = twin.skip.is_none() && answer_of(twin) == expected;
            if has_this_answer || expected.is_none() && (twin.skip.is_none() || !is_runnable) {
                return Ok(Saved { file: twin.file.to_path_buf(), is_runnable: twin.skip.is_none() });
            }
        }
        let mut case = NewCase::new(Some(name), new_input(problem, input), expected);
        if !is_runnable {
            case.skip = Some("no answer is known; put `expected` in place of this line".into());
        }
        Ok(Saved { file: self.write(FOUND, problem, case)?, is_runnable })
    }

    fn write(&self, stem: &str, problem: &Problem, case: NewCase) -> Result<PathBuf, Diagnostic> {
        match (self, &case.input) {
            (Self::Pairs(folder), NewInput::Text(input)) => write_pair(folder, stem, input, &case),
            (Self::CaseFiles(folder) | Self::Pairs(folder), _) => {
                let file = folder.join(format!("{stem}.toml"));
                edit::append_case(&file, &problem.name, &case)?;
                Ok(file)
            }
        }
    }
}

/// Takes the lowest number that is free. A pair cannot be skipped, so an input with no answer is given a name
/// that a run passes over.
fn write_pair(folder: &Path, stem: &str, input: &str, case: &NewCase) -> Result<PathBuf, Diagnostic> {
    let answer = if let Some(Value::Str(answer)) = &case.expected { answer } else { "" };
    let mut number = 0;
    loop {
        number += 1;
        let file = |extension: &str| folder.join(format!("{stem}-{number}.{extension}"));
        if ["in", "ans", "out"].into_iter().any(|extension| file(extension).exists()) {
            continue;
        }
        if case.skip.is_some() {
            let unanswered = file("unanswered");
            if edit::create(&unanswered, input)?
                || std::fs::read(&unanswered).is_ok_and(|old| old == input.as_bytes())
            {
                return Ok(unanswered);
            }
        } else if edit::create(&file("in"), input)? {
            edit::create(&file("ans"), answer)?;
            return Ok(file("in"));
        }
    }
}

fn new_input(problem: &Problem, input: &Input) -> NewInput {
    match &problem.interface {
        Interface::Call(signature) => NewInput::args(signature, input.args()),
        Interface::Stdio | Interface::Interactive(_) => {
            NewInput::Text(lossless(&input_bytes(input, problem).unwrap_or_default()).into_owned())
        }
    }
}

fn answer_of(case: &Case) -> Option<Value> {
    match case.expected.clone()? {
        Answer::Value(value) => Some(value),
        Answer::Text(Text::Held(bytes)) => Answer::Text(bytes).into_value(),
        Answer::Text(Text::File(path) | Text::RawFile(path)) => {
            std::fs::read_to_string(path).ok().map(Value::Str)
        }
    }
}
