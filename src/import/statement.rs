//! What a site's reader gives back: all that a statement says in a form that can be judged by.
//!
//! This is the boundary between the sites and the rest of an import, which never learns where a statement is from.

use std::time::Duration;

use crate::diag::Diagnostic;
use crate::edit::NewCase;
use crate::model::{Signature, Value};

#[derive(Debug)]
pub struct Statement {
    /// A part of a page may have none.
    pub name: Option<String>,
    pub interface: StatedInterface,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub acceptance: Acceptance,
    pub description: StatedInput,
    /// The numbers and quoted words of the task, which a solution is likely to treat specially.
    pub constants: Vec<Value>,
    /// At least one, unless the problem is interactive.
    pub examples: Vec<NewCase>,
    /// What was repaired, and what the user has to see to.
    pub warnings: Vec<Diagnostic>,
}

/// How a solution gets its input. Unlike a problem's interface, this has no interactor yet.
#[derive(Debug, Clone, PartialEq)]
pub enum StatedInterface {
    Call(Signature),
    Stdio,
    Interactive,
}

/// Which answers are right, besides an example's own.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Acceptance {
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
    /// The value of the key `order`, where an answer's elements may come in any.
    pub order: Option<&'static str>,
    pub several_answers: bool,
}

/// What a legal input is, in the words of `judge.toml`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct StatedInput {
    pub format: Option<String>,
    /// Each name with its inline table.
    pub params: Vec<(String, String)>,
    pub rules: Vec<String>,
    /// The sentences about the input that the rest takes nothing from.
    pub unread: Vec<String>,
    /// What the rest takes for granted, because every example keeps it.
    pub assumed: Vec<String>,
}

/// The warning for a statement that leaves the choice among several answers to the solution.
pub fn needs_a_checker() -> Diagnostic {
    Diagnostic::warning("this problem seems to allow any of several answers, so it needs a checker")
        .help("set its `checker` in judge.toml; until then, only an example's own answer passes")
}
