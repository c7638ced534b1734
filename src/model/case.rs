//! One input with its expected answer.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Credit, Output, TestGroup, Value};
use crate::schema::{Instance, Schema};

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
    /// Students learn its verdict and nothing else.
    pub is_hidden: bool,
    /// `None` is the problem's default group.
    pub group: Option<Arc<TestGroup>>,
    /// Where `--bless` writes its answer. Only a run that blesses needs to know.
    pub slot: Option<Box<Slot>>,
}

impl Case {
    pub fn new(file: Arc<Path>, input: Input, expected: Option<Answer>) -> Self {
        Self {
            file,
            lines: None,
            name: None,
            input,
            expected,
            skip: None,
            points: 1.0,
            is_hidden: false,
            group: None,
            slot: None,
        }
    }

    pub fn credit(&self) -> Credit {
        self.group.as_ref().map_or(Credit::Ignored, |group| group.credit)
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

impl Input {
    /// An instance as a solution gets it.
    pub fn of(schema: &Schema, instance: &Instance) -> Self {
        if schema.is_text() {
            Self::Text(schema.write(instance).into())
        } else {
            Self::Args(schema.args(instance))
        }
    }

    /// The arguments; text has none.
    pub fn args(&self) -> &[Value] {
        match self {
            Self::Args(args) => args,
            Self::Text(_) => &[],
        }
    }
}

/// What a solution gives back. An `Answer<Output>` is all in memory.
#[derive(Debug, Clone)]
pub enum Answer<T = Text> {
    Value(Value),
    /// Standard output.
    Text(T),
}

impl Answer<Output> {
    /// As a case file holds it; `None` for text that is not UTF-8.
    pub fn into_value(self) -> Option<Value> {
        match self {
            Self::Value(value) => Some(value),
            Self::Text(bytes) => String::from_utf8(bytes.to_vec()).ok().map(Value::Str),
        }
    }
}

impl From<Answer<Output>> for Answer {
    fn from(answer: Answer<Output>) -> Self {
        match answer {
            Answer::Value(value) => Self::Value(value),
            Answer::Text(bytes) => Self::Text(Text::Held(bytes)),
        }
    }
}

/// The place of a case's expected answer.
#[derive(Debug, Clone)]
pub enum Slot {
    /// The `expected` key of the case at this position, in a case file whose text has this hash.
    Key {
        position: usize,
        stamp: blake3::Hash,
    },
    File(PathBuf),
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

impl Text {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Held(_) => None,
            Self::File(path) | Self::RawFile(path) => Some(path),
        }
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::Held(Output::new(text))
    }
}
