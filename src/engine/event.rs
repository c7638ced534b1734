//! What the engine tells its caller while it works.
//!
//! Workers never print. They return events, which reach the calling thread in a stable order, so the output of
//! a run does not depend on how many threads it had.

use std::path::Path;

use crate::diag::Diagnostic;
use crate::model::{Answer, Output, Record, Task};

#[expect(clippy::large_enum_variant, reason = "nearly every event is the large one")]
pub enum Event<'a> {
    /// The run is waiting for this solution's build.
    Building(&'a Path),
    Diagnostic(Diagnostic),
    Judged(Judged),
}

/// The result of one task.
#[derive(Clone)]
pub struct Judged {
    pub task: Task,
    pub record: Record,
    /// The positions of the demands on its solution that this case has met.
    pub met_demands: Vec<usize>,
    /// The answer to write to the case's slot.
    pub blessed: Option<Answer<Output>>,
}
