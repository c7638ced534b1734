//! A case's input and answer as bytes.
//!
//! A case keeps only the paths of its files, which may be large. They are read here, on the thread that judges
//! the case, and dropped with it.

use std::borrow::Cow;
use std::path::Path;
use std::{fs, io};

use crate::model::{Answer, Case, Input, Mode, Output, Problem, TestGroup, Text, Value};
use crate::process::WorkingFile;
use crate::{paths, text};

/// Standard input, or one JSON value a line: the form that checkers and validators read.
pub fn input_bytes(input: &Input, problem: &Problem) -> io::Result<Output> {
    match input {
        Input::Args(args) => Ok(json_lines(args)),
        Input::Text(text) => read(text, problem),
    }
}

/// The case's expected answer, read into memory.
pub fn expected_answer(case: &Case, problem: &Problem) -> io::Result<Option<Answer<Output>>> {
    Ok(match &case.expected {
        Some(Answer::Value(value)) => Some(Answer::Value(value.clone())),
        Some(Answer::Text(text)) => Some(Answer::Text(read(text, problem)?)),
        None => None,
    })
}

/// The answer as a program gets it that can judge without one.
pub fn answer_or_nothing(case: &Case, problem: &Problem) -> io::Result<Output> {
    Ok(expected_answer(case, problem)?.as_ref().map(answer_bytes).unwrap_or_default())
}

/// Whether some case's answer is more than white space.
pub fn any_has_answer(cases: &[Case], problem: &Problem) -> bool {
    cases
        .iter()
        .any(|case| answer_or_nothing(case, problem).is_ok_and(|answer| !answer.trim_ascii().is_empty()))
}

/// A program's own working files, with the group's laid over them.
pub fn with_group_files<'a>(own: &'a [WorkingFile], group: &TestGroup) -> io::Result<Cow<'a, [WorkingFile]>> {
    let Some(folder) = &group.files else { return Ok(Cow::Borrowed(own)) };
    let mut files = own.to_vec();
    for path in paths::files_of(folder) {
        let name = path.strip_prefix(folder).map_err(io::Error::other)?.to_owned();
        files.retain(|file| file.name != name);
        files.push(WorkingFile { name, bytes: read_file(&path)? });
    }
    Ok(Cow::Owned(files))
}

/// The same form as [`input_bytes`].
pub fn answer_bytes(answer: &Answer<Output>) -> Output {
    match answer {
        Answer::Value(value) => json_lines(std::slice::from_ref(value)),
        Answer::Text(bytes) => bytes.clone(),
    }
}

fn json_lines(values: &[Value]) -> Output {
    Output::new(values.iter().map(|value| value.to_json() + "\n").collect::<String>())
}

fn read(text: &Text, problem: &Problem) -> io::Result<Output> {
    let (path, is_raw) = match text {
        Text::Held(bytes) => return Ok(bytes.clone()),
        Text::File(path) => (path, problem.comparison.mode == Mode::Exact),
        Text::RawFile(path) => (path, true),
    };
    let bytes = read_file(path)?;
    Ok(Output::new(if is_raw { bytes } else { text::plain_data(bytes) }))
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    fs::read(path)
        .map_err(|cause| io::Error::new(cause.kind(), format!("cannot read {}: {cause}", path.display())))
}
