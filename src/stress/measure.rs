//! How large an input is, and whether two are the same, for arguments and for text alike.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::engine::input_bytes;
use crate::model::{Input, Problem, Text, Value, wire};
use crate::text::counted;

/// An input's size as users are told it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Extent {
    pub count: usize,
    noun: &'static str,
}

impl Extent {
    /// Counts the numbers and characters of arguments, or the tokens of text.
    pub fn of(input: &Input) -> Self {
        match input {
            Input::Args(args) => Self { count: args.iter().map(count_elements).sum(), noun: "element" },
            Input::Text(_) => Self { count: text_of(input).split_ascii_whitespace().count(), noun: "token" },
        }
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.count, self.noun))
    }
}

/// An empty row counts as one.
pub fn count_elements(value: &Value) -> usize {
    match value {
        Value::Array(items) => items.iter().map(|item| count_elements(item).max(1)).sum(),
        _ => value.length().unwrap_or(1),
    }
}

/// The text of an input that was made in this search. Arguments have none.
pub fn text_of(input: &Input) -> &str {
    match input {
        Input::Text(Text::Held(bytes)) => str::from_utf8(bytes).unwrap_or_default(),
        _ => "",
    }
}

/// About how many bytes an input takes when it is written out. A file is not read for this.
pub fn written_length(input: &Input) -> u64 {
    match input {
        Input::Args(args) => args.iter().map(|value| value.to_json().len() as u64).sum(),
        Input::Text(Text::Held(bytes)) => bytes.len() as u64,
        Input::Text(Text::File(path) | Text::RawFile(path)) => path.metadata().map_or(0, |file| file.len()),
    }
}

/// Tells apart the inputs that were made in this search, without keeping them.
pub fn fingerprint(input: &Input) -> u64 {
    let mut hasher = DefaultHasher::new();
    match input {
        Input::Args(args) => wire::encode_all(args).hash(&mut hasher),
        Input::Text(_) => text_of(input).hash(&mut hasher),
    }
    hasher.finish()
}

/// Whether a solution reads the same from both, but for white space at the end.
pub fn is_same_input(problem: &Problem, a: &Input, b: &Input) -> bool {
    match (input_bytes(a, problem), input_bytes(b, problem)) {
        (Ok(a), Ok(b)) => a.trim_ascii_end() == b.trim_ascii_end(),
        _ => false,
    }
}
