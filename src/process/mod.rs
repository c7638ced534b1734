//! Starts, confines, limits, measures and ends a process.
//!
//! The judge never starts a program itself. Each [`Runner`] has *keepers*: small copies of this
//! executable that start programs at its request, watch their limits, and clear up after them, also
//! when the judge is killed. The judge holds the other ends of the program's pipes.

mod capture;
mod command;
mod dialogue;
mod interact;
mod interrupt;
mod keeper;
mod keeper_handle;
mod protocol;
mod replay;
mod runner;
mod session;
mod ulimit;

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#[path = "linux/mod.rs"]
mod os;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
#[path = "portable.rs"]
mod os;

pub use command::{Access, Command, Job, RunError, WorkingFile};
pub use dialogue::Speaker;
pub use interact::Interaction;
pub use interrupt::{catch_interrupts, interrupted};
pub use keeper::serve_if_keeper;
pub use os::{own_executable, sandbox_gap};
pub use runner::{Runner, start_detached};
pub use session::Session;
pub use ulimit::LowUlimit;

/// How many processes a run may have at once.
pub const MAX_PROCESSES: usize = 64;
/// How many threads a run may have at once, in all its processes.
pub const MAX_THREADS: u64 = 1024;
/// How many bytes a run may keep in its scratch folder, and in any one file.
pub const MAX_SCRATCH_BYTES: u64 = 256 * bytesize::MIB;
/// How many files and folders a run may keep in its scratch folder.
pub const MAX_SCRATCH_FILES: usize = 10_000;

/// How large a program's stack may grow under this memory limit.
fn stack_size(memory_limit: Option<u64>) -> u64 {
    /// The stack may pass the memory limit by this much, so that endless recursion always breaks that limit.
    const MARGIN: u64 = 8 * bytesize::MIB;
    /// glibc reserves as much for every thread, and Linux refuses a reservation larger than the machine.
    const LARGEST: u64 = 4 * bytesize::GIB;
    match memory_limit {
        Some(limit) => limit.saturating_add(MARGIN).min(LARGEST),
        None => bytesize::GIB,
    }
}

/// The fork server for C and C++; its opening comment says how to link it.
pub const FORK_SERVER_C: &str = include_str!("fork_server.c");
/// The fork server for Python; its docstring says how to call it.
pub const FORK_SERVER_PY: &str = include_str!("fork_server.py");
