//! What to run, what it may touch, and how running it can fail.
//!
//! A [`Command`] holds what all runs of a program share, so that a keeper can prepare its sandbox
//! and its fork server once. A [`Job`] holds what differs.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use crate::model::Limits;

/// A program, ready for any number of jobs.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Command {
    /// An absolute path.
    pub program: PathBuf,
    pub args: Vec<OsString>,
    /// The whole environment. `HOME` and `TMPDIR` are the scratch folder unless they are given.
    pub env: Vec<(OsString, OsString)>,
    /// `None` runs it with no sandbox, still limited and measured.
    pub access: Option<Access>,
    /// The program holds a fork server, so it is started once and forks for each job.
    pub forks: bool,
}

/// What a sandboxed program may touch besides itself, its scratch folder and the system's own
/// programs and libraries. Paths that do not exist are passed over.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Access {
    /// Files and trees to read and execute.
    pub read: Vec<PathBuf>,
    /// Trees whose names may be listed.
    pub list: Vec<PathBuf>,
    /// Trees to write to: a build's output folder. The files left there are made executable.
    pub write: Vec<PathBuf>,
    /// Canonical files and trees that are carved out of every `read` tree above them. A `read`
    /// entry at or below one of them still holds.
    pub deny: Arc<BTreeSet<PathBuf>>,
}

/// One run of a command, in a clean scratch folder, with a reply channel on descriptor 3.
#[derive(Debug, Clone, Copy)]
pub struct Job<'a> {
    pub command: &'a Command,
    /// Follow the command's own.
    pub args: &'a [OsString],
    /// What it finds in its scratch folder.
    pub files: &'a [WorkingFile],
    pub stdin: &'a [u8],
    /// The name of a file in its scratch folder, whose contents are its reply.
    pub output_file: Option<&'a str>,
    pub limits: Limits,
    /// Also pass its standard output and error to our standard error, as they come.
    pub echo: bool,
}

impl<'a> Job<'a> {
    pub fn new(command: &'a Command, stdin: &'a [u8], limits: Limits) -> Self {
        Self { command, args: &[], files: &[], stdin, output_file: None, limits, echo: false }
    }
}

/// A file that is put in a job's scratch folder before it starts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WorkingFile {
    /// A relative path without `..`.
    pub name: PathBuf,
    pub bytes: Vec<u8>,
}

/// Why a job has no result.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("interrupted")]
    Interrupted,
    /// The judge's failure, never the program's.
    #[error(transparent)]
    Failed(io::Error),
}

impl From<io::Error> for RunError {
    fn from(error: io::Error) -> Self {
        // The signal that interrupts the judge may have reached a keeper too.
        if super::interrupted().is_some() { Self::Interrupted } else { Self::Failed(error) }
    }
}

/// Puts what was being done before an error's own words.
pub(super) fn with_context(doing: impl std::fmt::Display, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{doing}: {error}"))
}
