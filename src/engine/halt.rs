//! Why a command stops early.
//!
//! Errors are for the user to read, and an interruption is not, so callers must be able to tell the two apart.

use crate::diag::Diagnostic;

/// Why a command cannot go on.
#[derive(Debug)]
pub enum Halt {
    Errors(Vec<Diagnostic>),
    Interrupted,
}

impl Halt {
    /// What there is to tell the user.
    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        match self {
            Self::Errors(errors) => errors,
            Self::Interrupted => Vec::new(),
        }
    }
}

impl From<Diagnostic> for Halt {
    fn from(error: Diagnostic) -> Self {
        Self::Errors(vec![error])
    }
}
