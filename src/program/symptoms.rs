//! Works out the cause of a failure from what a runtime said as it gave up, or from the source.
//!
//! A verdict alone would blame the solution for a refusal by the sandbox, so that is always named.

use std::path::Path;

use regex::bytes::Regex;

use super::source::words;
use crate::model::{Execution, Status};
use crate::text::{self, lossless};

/// How runtimes start the line that says why they gave up.
const OUT_OF_MEMORY: &[&str] = &[
    "terminate called after throwing an instance of 'std::bad_alloc'",
    "libc++abi: terminating due to uncaught exception of type std::bad_alloc",
    "libc++abi: terminating with uncaught exception of type std::bad_alloc",
    "Terminating due to java.lang.OutOfMemoryError",
    "memory allocation of ",
    "fatal error: runtime: out of memory",
    "FATAL ERROR: Reached heap limit",
    "FATAL ERROR: Ineffective mark-compacts near heap limit",
    "FATAL ERROR: CALL_AND_RETRY_LAST Allocation failed",
    "Using too much memory, aborting",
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

/// Names that ordinary programs use, for things that the sandbox always refuses.
const REFUSED_NAMES: &[(&[&str], &str)] = &[
    (
        &["multiprocessing", "ProcessPoolExecutor", "sem_open", "shm_open"],
        "shared memory and locks in /dev/shm",
    ),
    (&["shmget", "semget", "msgget", "mq_open"], "System V IPC and message queues"),
    (&["socket", "ServerSocket", "TcpListener"], "sockets"),
    (
        &[
            "chmod",
            "fchmod",
            "fchmodat",
            "chown",
            "utime",
            "utimes",
            "utimensat",
            "futimens",
            "copy_file",
            "copymode",
            "copy2",
            "setExecutable",
            "setLastModified",
            "set_permissions",
        ],
        "changing a file's mode, owner or times",
    ),
];

pub fn ran_out_of_memory(run: &Execution) -> bool {
    let stderr = lossless(&run.stderr);
    let exception = stderr.lines().last().and_then(|line| line.split(':').next()).unwrap_or_default();
    let says_so = exception == "MemoryError"
        || exception.ends_with("._ArrayMemoryError")
        || stderr.lines().any(|line| OUT_OF_MEMORY.iter().any(|start| line.starts_with(start)));
    (says_so && !run.status.is_success()) || stderr.lines().any(is_jvm_out_of_memory)
}

/// An uncaught error ends only its own thread, so a JVM that says this may still exit with 0.
fn is_jvm_out_of_memory(line: &str) -> bool {
    (line.starts_with("Exception in thread \"") && line.contains("\" java.lang.OutOfMemoryError"))
        || line.starts_with("Exception: java.lang.OutOfMemoryError thrown from the UncaughtExceptionHandler")
}

/// Whether the program died as one does that has touched the wrong memory, or divided by zero.
pub fn is_crash(run: &Execution) -> bool {
    use libc::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};
    let has_died =
        matches!(run.status, Status::Signalled(SIGSEGV | SIGBUS | SIGABRT | SIGFPE | SIGILL | SIGTRAP));
    has_died && run.stopped.is_none() && !ran_out_of_memory(run)
}

pub fn in_run(run: &Execution, is_confined: bool, has_recursion_limit_raised: bool) -> Option<&'static str> {
    let stderr = lossless(&run.stderr);
    let was_refused = run.status == Status::Signalled(libc::SIGSYS)
        || REFUSALS.iter().any(|phrase| stderr.contains(phrase));
    if is_confined && was_refused && stderr.contains("multiprocessing") {
        Some(
            "the sandbox refuses /dev/shm and sockets, which `multiprocessing` needs; --no-sandbox lifts the sandbox",
        )
    } else if is_confined && was_refused {
        Some("the sandbox probably refused something that it tried; --no-sandbox lifts the sandbox")
    } else if is_confined && stderr.contains("ModuleNotFoundError") {
        Some(
            "the sandbox hides other solutions, and modules that are neither installed, nor in its own folder, nor, for one's own solution, on PYTHONPATH; --no-sandbox lifts it",
        )
    } else if is_confined && stderr.contains("error while loading shared libraries") {
        Some(
            "the sandbox hides libraries outside the system's folders, and LD_LIBRARY_PATH unless `env` in [languages] lists it; --no-sandbox lifts it",
        )
    } else if !has_recursion_limit_raised && stderr.contains("RecursionError: maximum recursion depth") {
        Some("Python stops at 1,000 calls deep unless the solution calls `sys.setrecursionlimit`")
    } else {
        None
    }
}

/// A refused call may fail in silence, or its error be caught, so only the source can tell.
pub fn in_source(source: &Path, is_confined: bool, may_open_files: bool) -> Option<String> {
    let code = text::read_bytes(source, 1 << 20).ok()?;
    if is_confined && let Some((name, what)) = refused_name(&code) {
        return Some(format!(
            "it uses `{name}`, and the sandbox refuses {what}; --no-sandbox lifts the sandbox"
        ));
    }
    let hint = match opened_path(&code)? {
        _ if !may_open_files => return None,
        [b'/', ..] if is_confined => {
            "it opens a file that the sandbox may have refused; --no-sandbox lifts the sandbox"
        }
        [b'/', ..] => return None,
        _ => {
            "it opens a file by name, but a case starts in an empty folder with its input on standard input; for a problem with named files, give --io"
        }
    };
    Some(hint.to_owned())
}

fn refused_name(code: &[u8]) -> Option<(&'static str, &'static str)> {
    REFUSED_NAMES.iter().find_map(|&(names, what)| {
        let used = names.iter().find(|name| words(code).any(|word| word == name.as_bytes()))?;
        Some((*used, what))
    })
}

/// The first file that C or C++ code opens by a literal name, other than a standard stream or `/dev/null`.
fn opened_path(code: &[u8]) -> Option<&[u8]> {
    const OPENING: &str =
        r#"(?m-u)^(?:[^/\n]|/[^/\n])*?\b(?:fopen|freopen|open|[io]?fstream(?:\s+\w+)?)\s*[({]\s*"([^"]+)""#;
    let opening = Regex::new(OPENING).ok()?;
    let mut paths = opening.captures_iter(code).filter_map(|found| Some(found.get(1)?.as_bytes()));
    paths.find(|path| !path.starts_with(b"/dev/") || path.starts_with(b"/dev/shm/"))
}
