//! The two things that can be wrong: a description, and an input that does not keep its description.

use std::fmt;
use std::ops::Range;

use super::expr::{SyntaxError, Unresolved};
use super::node::NodeId;
use crate::diag::Diagnostic;

/// Something wrong with a description.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mistake {
    pub origin: Origin,
    /// The bytes at fault, in the format or the rule. A mistake in `params` has none.
    pub span: Range<usize>,
    pub message: String,
    pub help: Option<String>,
}

/// The part of a description that has a mistake.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    Format,
    /// The entry of `params` that has this name.
    Param(String),
    /// The rule at this position.
    Rule(usize),
}

impl Mistake {
    pub(super) fn new(origin: Origin, span: Range<usize>, message: impl Into<String>) -> Self {
        Self { origin, span, message: message.into(), help: None }
    }

    pub(super) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// For a formula that starts at `offset`.
    pub(super) fn syntax(origin: Origin, offset: usize, error: SyntaxError) -> Self {
        Self::new(origin, offset + error.span.start..offset + error.span.end, error.message)
    }

    /// For the formula `text`, which starts at `offset`.
    pub(super) fn unresolved(origin: Origin, offset: usize, text: &str, error: Unresolved) -> Self {
        let Unresolved { word, message, known } = error;
        let is_part = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let is_whole_word =
            |at: &usize| !text[..*at].ends_with(is_part) && !text[at + word.len()..].starts_with(is_part);
        let span = match text.match_indices(&word).map(|(at, _)| at).find(is_whole_word) {
            Some(at) if !word.is_empty() => at..at + word.len(),
            _ => 0..text.len(),
        };
        let help = Diagnostic::error("").suggest(&word, known.iter().map(String::as_str)).help;
        Self { origin, span: offset + span.start..offset + span.end, message, help }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

/// Why an input is not legal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Violation {
    pub message: String,
    /// In text, the line at fault, from 1.
    pub line: Option<usize>,
    /// Among arguments, the position of the one at fault.
    pub field: Option<usize>,
    /// The node and the row at fault, from which those two are worked out.
    pub(super) cell: Option<(NodeId, usize)>,
}

impl Violation {
    /// One that no single value is to blame for.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), line: None, field: None, cell: None }
    }

    pub(super) fn at(node: NodeId, row: usize, message: String) -> Self {
        Self { cell: Some((node, row)), ..Self::new(message) }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line} of the input: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}
