//! How a solution gets its input and gives its answer.
//!
//! Loading, running and showing a case each depend on this. It is one enum so that a new way of talking to a
//! solution makes the compiler point at every place that has to learn it.

use super::{Signature, Tool};

/// How the judge talks to a problem's solutions.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Interface {
    /// The solution reads standard input and writes standard output.
    #[default]
    Stdio,
    /// The solution is a method: it is called with typed arguments, and returns a typed value.
    Call(Signature),
    /// The solution holds a dialogue with this interactor, which reads the case's input.
    Interactive(Tool),
}

impl Interface {
    /// The method that is called, for code that has a use for nothing else.
    pub fn signature(&self) -> Option<&Signature> {
        match self {
            Self::Call(signature) => Some(signature),
            Self::Stdio | Self::Interactive(_) => None,
        }
    }

    pub fn interactor(&self) -> Option<&Tool> {
        match self {
            Self::Interactive(interactor) => Some(interactor),
            Self::Stdio | Self::Call(_) => None,
        }
    }

    /// Whether a case must have an expected answer. An interactor can judge without one.
    pub fn needs_answer(&self) -> bool {
        match self {
            Self::Stdio | Self::Call(_) => true,
            Self::Interactive(_) => false,
        }
    }
}
