//! Reads the cause of a failure from what a runtime said as it gave up.

use std::path::Path;

use regex::bytes::Regex;

use crate::model::{Execution, Status};
use crate::text::{self, lossless};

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

pub fn ran_out_of_memory(run: &Execution) -> bool {
    let stderr = lossless(&run.stderr);
    let exception = stderr.lines().last().and_then(|line| line.split(':').next()).unwrap_or_default();
    let says_so = exception == "MemoryError"
        || exception.ends_with("._ArrayMemoryError")
        || stderr.lines().any(|line| OUT_OF_MEMORY.iter().any(|start| line.starts_with(start)));
    says_so && !run.status.is_success()
}

pub fn in_run(run: &Execution, is_confined: bool) -> Option<&'static str> {
    let stderr = lossless(&run.stderr);
    let was_refused =
        run.status == Status::Signalled(libc::SIGSYS) || REFUSALS.iter().any(|words| stderr.contains(words));
    if is_confined && was_refused {
        Some("the sandbox probably refused something that it tried; --no-sandbox lifts the sandbox")
    } else if is_confined && stderr.contains("ModuleNotFoundError") {
        Some(
            "the sandbox hides other solutions, and modules outside its own folder that are not installed; --no-sandbox lifts it",
        )
    } else if is_confined && stderr.contains("error while loading shared libraries") {
        Some(
            "the sandbox hides LD_LIBRARY_PATH, and libraries outside the system's folders; --no-sandbox lifts it",
        )
    } else if stderr.contains("RecursionError: maximum recursion depth") {
        Some("Python stops at 1,000 calls deep unless the solution calls `sys.setrecursionlimit`")
    } else {
        None
    }
}

/// C and C++ fail in silence when a file does not open, so only the source can tell.
pub fn in_source(source: &Path, is_confined: bool) -> Option<&'static str> {
    let opening =
        r#"(?m-u)^(?:[^/\n]|/[^/\n])*?\b(?:fopen|freopen|open|[io]?fstream(?:\s+\w+)?)\s*[({]\s*"([^"]+)""#;
    let code = text::read_bytes(source, 1 << 20).ok()?;
    let opening = Regex::new(opening).ok()?;
    let mut paths = opening.captures_iter(&code).filter_map(|found| Some(found.get(1)?.as_bytes()));
    match paths.find(|path| !path.starts_with(b"/dev/"))? {
        [b'/', ..] => is_confined
            .then_some("it opens a file that the sandbox may have refused; --no-sandbox lifts the sandbox"),
        _ => Some(
            "it opens a file by name, but a case starts in an empty folder with its input on standard input",
        ),
    }
}
