//! What making tests tells its caller as it goes, since only the main thread prints.

use std::path::Path;

use crate::diag::Diagnostic;
use crate::model::Verdict;

pub enum MakingEvent<'a> {
    /// A step begins: what it does, and on how many tests, if that is known.
    Step(&'a str, Option<usize>),
    /// One test of the step is done, whatever became of it.
    Advanced,
    Wrote(&'a Path),
    /// This input was added, on which the solution gets this verdict.
    Defeated {
        solution: &'a Path,
        verdict: Verdict,
        by: &'a Path,
    },
    Diagnostic(Diagnostic),
}

pub type Tell<'t> = &'t mut dyn FnMut(MakingEvent);
