//! What one run of a program did.
//!
//! These are facts only. The verdict is made from them in one place, so that running a process knows nothing of
//! judging.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The facts of one run.
#[derive(Debug, Clone, Default)]
pub struct Execution {
    pub status: Status,
    /// Set when the run did not end by itself; `status` then tells nothing about the program.
    pub stopped: Option<Stop>,
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// At most one byte past the output limit, so that its length tells whether the limit was broken.
    pub stdout: Output,
    /// All of a short standard error; the start and the end of a long one.
    pub stderr: Vec<u8>,
    /// What a harness sent back, or else what the output file holds. Cut like `stdout`.
    pub reply: Output,
    /// `None` unless the run was to write its answer to a file.
    pub output_file: Option<OutputFile>,
}

impl Execution {
    /// What it wrote where a text answer belongs.
    pub fn text_answer(&self) -> &Output {
        if self.output_file.is_some() { &self.reply } else { &self.stdout }
    }
}

/// What a run left under the name of its output file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum OutputFile {
    Written,
    Missing,
    /// A link, a folder, a pipe, or a file that may not be read.
    Unusable,
}

/// How a process ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Exited(i32),
    Signalled(i32),
}

impl Status {
    pub fn is_success(self) -> bool {
        self == Self::Exited(0)
    }
}

impl Default for Status {
    fn default() -> Self {
        Self::Exited(0)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exited(code) => write!(f, "exit code {code}"),
            Self::Signalled(number) => match signal_hook::low_level::signal_name(number) {
                Some(name) => write!(f, "signal {name}"),
                None => write!(f, "signal {number}"),
            },
        }
    }
}

/// The limit for which a run was stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    Cpu,
    Wall,
    Memory,
    Output,
    /// Too many processes at once.
    Processes,
    /// Too much written to the scratch folder.
    Scratch,
}

/// Bytes that a program wrote, shared without a copy from wherever they were caught.
#[derive(Clone)]
pub struct Output(Arc<dyn AsRef<[u8]> + Send + Sync>);

impl Output {
    pub fn new(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self(Arc::new(bytes))
    }
}

impl Default for Output {
    fn default() -> Self {
        Self::new([])
    }
}

impl Deref for Output {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

impl fmt::Debug for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\" ({} bytes)", self[..self.len().min(200)].escape_ascii(), self.len())
    }
}
