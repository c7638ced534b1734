//! A case's input and answer as bytes.
//!
//! A case keeps only the paths of its files, which may be large. They are read here, on the thread that judges
//! the case, and dropped with it.

use std::{fs, io};

use crate::model::{Answer, Case, Input, Mode, Output, Problem, Text, Value};
use crate::text;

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
    let named =
        |cause: io::Error| io::Error::new(cause.kind(), format!("cannot read {}: {cause}", path.display()));
    let bytes = fs::read(path).map_err(named)?;
    Ok(Output::new(if is_raw { bytes } else { text::plain_data(bytes) }))
}
