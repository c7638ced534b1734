//! Two answers to a decision.

mod kattis;
mod number;
mod program;
mod text;
mod value;

pub use kattis::compare_as_kattis;
pub use program::{Files, decide};
pub use text::{compare_text, lines_match};
pub use value::{compare_values, values_match};

/// What a checker makes of an answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Decision {
    /// With whatever a checker program said.
    Accept(Option<String>),
    Reject(Mismatch),
    /// The checker itself failed.
    Broken(String),
}

/// Why an answer is wrong.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mismatch {
    pub message: String,
    /// For text: the offsets of the first difference that matters, in the expected and in the actual.
    pub offsets: Option<(usize, usize)>,
}

impl Decision {
    pub fn reject(message: impl Into<String>) -> Self {
        Self::Reject(Mismatch { message: message.into(), offsets: None })
    }
}
