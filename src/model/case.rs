//! One input with its expected answer.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Output, Value};

/// One test of one problem.
#[derive(Debug, Clone)]
pub struct Case {
    pub file: Arc<Path>,
    /// Its lines in a case file; `None` for a file that is itself the input.
    pub lines: Option<RangeInclusive<usize>>,
    pub name: Option<String>,
    pub input: Input,
    /// Absent only where the problem is interactive, or the case waits to be blessed or is skipped.
    pub expected: Option<Answer>,
    /// Why it is not run.
    pub skip: Option<String>,
    /// Its weight in a gradebook.
    pub points: f64,
}

impl Case {
    pub fn new(file: Arc<Path>, input: Input, expected: Option<Answer>) -> Self {
        Self { file, lines: None, name: None, input, expected, skip: None, points: 1.0 }
    }

    pub fn line(&self) -> Option<usize> {
        self.lines.as_ref().map(|lines| *lines.start())
    }
}

/// What a solution is given.
#[derive(Debug, Clone)]
pub enum Input {
    /// A value for each parameter of the signature, in its order.
    Args(Vec<Value>),
    /// Standard input.
    Text(Text),
}

/// What a solution gives back.
#[derive(Debug, Clone)]
pub enum Answer {
    Value(Value),
    /// Standard output.
    Text(Text),
}

/// Text that may be large, and so stays on disk until it is needed.
#[derive(Debug, Clone)]
pub enum Text {
    Held(Output),
    /// A file as an editor saved it: a byte-order mark, UTF-16 and CRLF are undone on reading.
    File(PathBuf),
    /// A file taken byte for byte.
    RawFile(PathBuf),
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::Held(Output::new(text))
    }
}
