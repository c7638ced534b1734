//! A built program, and what its language tells about a run of it.

use std::borrow::Cow;
use std::sync::Arc;

use super::cache::Cache;
use super::family::java;
use super::language::{Family, Language};
use super::searcher::Searcher;
use crate::model::{Execution, Limits, Status};
use crate::process::Command;
use crate::text::lossless;

/// How runtimes start the line that says why they gave up.
const OUT_OF_MEMORY: &[&str] = &[
    "terminate called after throwing an instance of 'std::bad_alloc'",
    "libc++abi: terminating due to uncaught exception of type std::bad_alloc",
    "libc++abi: terminating with uncaught exception of type std::bad_alloc",
    "Terminating due to java.lang.OutOfMemoryError",
    "Exception in thread \"main\" java.lang.OutOfMemoryError",
    "memory allocation of ",
    "fatal error: runtime: out of memory",
];

/// How runtimes word a refusal by the kernel.
const REFUSALS: &[&str] = &[
    "Permission denied",
    "permission denied",
    "PermissionDenied",
    "Operation not permitted",
    "AccessDeniedException",
    "EACCES",
];

/// Something that can be run for each case.
pub struct Program {
    command: Command,
    family: Family,
    time_factor: f64,
    pub(super) is_sanitized: bool,
    pub(super) has_harness: bool,
    /// Starts a JVM that answers many inputs.
    pub(super) search: Option<Command>,
    /// Keeps the build from being evicted.
    _cache: Arc<Cache>,
}

impl Program {
    pub(super) fn new(command: Command, language: Option<&Language>, cache: Arc<Cache>) -> Self {
        Self {
            command,
            family: language.map_or(Family::Other, |language| language.family),
            time_factor: language.map_or(1.0, |language| language.time_factor),
            is_sanitized: false,
            has_harness: false,
            search: None,
            _cache: cache,
        }
    }

    pub fn command(&self, limits: &Limits) -> Cow<'_, Command> {
        match self.family {
            Family::Java => Cow::Owned(java::within(&self.command, limits)),
            _ => Cow::Borrowed(&self.command),
        }
    }

    pub fn time_factor(&self) -> f64 {
        self.time_factor
    }

    /// Whether it was built with sanitizers, whose own memory no limit allows for.
    pub fn lifts_memory_limit(&self) -> bool {
        self.is_sanitized
    }

    /// Whether it takes its arguments and gives its result in wire form.
    pub fn has_harness(&self) -> bool {
        self.has_harness
    }

    /// Whether the run died because it was refused memory.
    pub fn ran_out_of_memory(&self, run: &Execution) -> bool {
        if run.status.is_success() {
            return false;
        }
        let stderr = lossless(&run.stderr);
        let exception = stderr.lines().last().and_then(|line| line.split(':').next()).unwrap_or_default();
        exception == "MemoryError"
            || exception.ends_with("._ArrayMemoryError")
            || stderr.lines().any(|line| OUT_OF_MEMORY.iter().any(|start| line.starts_with(start)))
    }

    /// The likely cause of a failed run, where its own words would not tell the user.
    pub fn hint(&self, run: &Execution) -> Option<String> {
        let stderr = lossless(&run.stderr);
        let is_confined = self.command.access.is_some();
        let was_refused = run.status == Status::Signalled(libc::SIGSYS)
            || REFUSALS.iter().any(|words| stderr.contains(words));
        let hint = if is_confined && was_refused {
            "the sandbox probably refused something that it tried; --no-sandbox lifts the sandbox"
        } else if is_confined && stderr.contains("ModuleNotFoundError") {
            "in the sandbox it can import only what is installed, or at or below its own folder and no solution itself; --no-sandbox lifts the sandbox"
        } else if is_confined && stderr.contains("error while loading shared libraries") {
            "the sandbox hides LD_LIBRARY_PATH and libraries outside the system's folders; --no-sandbox lifts the sandbox"
        } else if stderr.contains("RecursionError: maximum recursion depth") {
            "Python stops at 1,000 calls deep unless the solution calls `sys.setrecursionlimit`"
        } else {
            return None;
        };
        Some(hint.to_owned())
    }

    /// A quicker way to try many inputs, whose word is good only for a right answer.
    pub fn searcher(&self, limits: &Limits) -> Option<Searcher> {
        Some(Searcher::new(java::within(self.search.as_ref()?, limits), *limits))
    }
}
