//! The resource limits that the judge inherits from its shell.
//!
//! They are the machine's and not the problem's, so they must not decide a verdict. Soft limits are
//! lifted. A hard limit stays: a run that plainly died of one is the judge's failure, and any other
//! failure that it might explain gets a note that names it.

use std::fmt;
use std::sync::{Arc, Once};
use std::time::Duration;

use bytesize::{ByteSize, GIB};
use libc::{SIGABRT, SIGBUS, SIGKILL, SIGSEGV, SIGXCPU, SIGXFSZ};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::{MAX_SCRATCH_BYTES, MAX_THREADS, stack_size};
use crate::model::{Execution, Limits, Status};

/// Enough for a thread on each core of a large machine.
const WANTED_OPEN_FILES: u64 = 4096;
/// What a program has in a usual shell.
const USUAL_OPEN_FILES: u64 = 1024;
/// Runtimes reserve far more than they use: a JVM takes several GiB.
const AMPLE_ADDRESS_SPACE: u64 = 16 * GIB;

/// How the C library and runtimes report that they were refused memory.
const NO_MEMORY: &[&str] = &[
    "Cannot allocate memory",
    "failed to map segment",
    "bad_alloc",
    "MemoryError",
    "memory allocation of",
    "out of memory",
    "Could not reserve",
    "Could not allocate",
    "Failed to reserve",
    "failed to allocate",
    "insufficient memory",
];
/// How they report that they were refused a process, or a thread or its stack.
const NO_THREAD: &[&str] =
    &["Resource temporarily unavailable", "can't start new thread", "unable to create native thread"];

/// Lifts the soft limits for the judge and for all that it starts.
pub(super) fn lift_soft_limits() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for resource in [Resource::As, Resource::Data, Resource::Cpu, Resource::Fsize, Resource::Nproc] {
            let maximum = getrlimit(resource).maximum;
            let _ = setrlimit(resource, Rlimit { current: maximum, maximum });
        }
        let open_files = within_reach(Resource::Nofile, WANTED_OPEN_FILES);
        if getrlimit(Resource::Nofile).current.is_some_and(|current| Some(current) < open_files.current) {
            let _ = setrlimit(Resource::Nofile, open_files);
        }
        // With a handler, writing past a hard limit is an error to report and does not kill the judge.
        let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
    });
}

/// The wanted soft limit, or as much of it as the hard limit allows.
pub(super) fn within_reach(resource: Resource, wanted: u64) -> Rlimit {
    let maximum = getrlimit(resource).maximum;
    Rlimit { current: Some(maximum.map_or(wanted, |maximum| maximum.min(wanted))), maximum }
}

/// A hard limit that is lower than a job may need.
#[derive(Debug, Clone, Copy)]
pub enum LowUlimit {
    Stack(u64),
    AddressSpace(u64),
    Data(u64),
    CpuSeconds(u64),
    FileSize(u64),
    OpenFiles(u64),
    Processes(u64),
}

impl LowUlimit {
    /// Those that are too low for a job with these limits.
    pub fn all(limits: &Limits) -> impl Iterator<Item = Self> + use<> {
        let below = |resource, needed| getrlimit(resource).maximum.filter(|&maximum| maximum < needed);
        let all = [
            below(Resource::Stack, stack_size(limits.memory)).map(Self::Stack),
            below(Resource::As, AMPLE_ADDRESS_SPACE).map(Self::AddressSpace),
            below(Resource::Data, AMPLE_ADDRESS_SPACE).map(Self::Data),
            below(Resource::Cpu, limits.time.as_secs() + 1).map(Self::CpuSeconds),
            below(Resource::Fsize, MAX_SCRATCH_BYTES).map(Self::FileSize),
            below(Resource::Nofile, USUAL_OPEN_FILES).map(Self::OpenFiles),
            below(Resource::Nproc, MAX_THREADS).map(Self::Processes),
        ];
        all.into_iter().flatten()
    }

    /// Whether the run shows that this limit ended it.
    pub(super) fn ended(self, run: &Execution) -> bool {
        let says = |phrases: &[&str]| {
            phrases.iter().any(|phrase| memchr::memmem::find(&run.stderr, phrase.as_bytes()).is_some())
        };
        match self {
            Self::Stack(bytes) => self.may_explain(run) && run.memory >= bytes / 10 * 9,
            Self::AddressSpace(_) | Self::Data(_) => says(NO_MEMORY) || says(NO_THREAD),
            Self::CpuSeconds(seconds) => {
                // A compiler's driver only reports that the compiler proper was killed.
                let was_killed = self.may_explain(run) || says(&["Killed", "CPU time limit exceeded"]);
                // The kernel enforces it by counting ticks, which on a busy machine is rough.
                was_killed && run.cpu >= Duration::from_secs(seconds) / 2
            }
            Self::FileSize(_) => {
                run.status == Status::Signalled(SIGXFSZ) || says(&["File too large", "File size limit"])
            }
            Self::OpenFiles(_) => says(&["Too many open files", "Error 24"]),
            Self::Processes(_) => says(NO_THREAD),
        }
    }

    /// Whether this limit could be why the run failed. A refused call need leave no trace.
    pub fn may_explain(self, run: &Execution) -> bool {
        match self {
            Self::Stack(_) => matches!(run.status, Status::Signalled(SIGSEGV | SIGBUS | SIGABRT)),
            Self::CpuSeconds(_) => {
                run.stopped.is_none() && matches!(run.status, Status::Signalled(SIGKILL | SIGXCPU))
            }
            _ => true,
        }
    }
}

impl fmt::Display for LowUlimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (option, allowed) = match *self {
            Self::Stack(bytes) => ('s', format!("{} of stack", ByteSize(bytes))),
            Self::AddressSpace(bytes) => ('v', format!("{} of address space", ByteSize(bytes))),
            Self::Data(bytes) => ('d', format!("{} of data", ByteSize(bytes))),
            Self::CpuSeconds(seconds) => ('t', format!("{seconds} s of CPU time")),
            Self::FileSize(bytes) => ('f', format!("{} in a file", ByteSize(bytes))),
            Self::OpenFiles(count) => ('n', format!("{count} open files")),
            Self::Processes(count) => ('u', format!("{count} processes and threads")),
        };
        write!(f, "the shell's `ulimit -{option}` allows only {allowed}")
    }
}
