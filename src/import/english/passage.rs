//! What a sentence of an input section says about the lines of the input.

use super::contents::ToldItem;
use super::fact::Reading;
use crate::import::maths::Expression;

/// One thing that a sentence says about the input's lines.
#[derive(Debug, Clone, PartialEq)]
pub enum PassageStep {
    /// So many lines follow, or so many groups of lines.
    Count(Expression),
    Line(LineDescription),
    /// One form of a query, such as "1 $l$ $r$".
    Form {
        literal: String,
        items: Vec<ToldItem>,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct LineDescription {
    pub position: LinePosition,
    /// Whether the sentence speaks of a line, of the input or of a test case, as most do that describe one.
    pub is_explicit: bool,
    pub items: Vec<ToldItem>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LinePosition {
    /// "The first line", "each test case starts with"
    First,
    /// "The second line", "then follows"
    Next,
    /// "Each line", "the $i$-th of them"
    Each,
}

/// A sentence of the input section.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Passage {
    pub steps: Vec<PassageStep>,
    /// What it says in parentheses. This is whole if the words that were set aside restrict nothing.
    pub reading: Reading,
}
