//! All that is particular to Linux. `portable.rs` has the same names for other systems.

mod files;
mod filter;
mod process_table;
mod signals;
mod spawn;

use std::fs::File;
use std::io::{self, PipeReader};
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

pub use files::file_rules;
pub use process_table::{ProcessTable, could_be_own_peak, footprint, time_queued};
use rustix::fs::{MemfdFlags, SealFlags};
use rustix::mm::Advice;
use rustix::net::{AddressFamily, RecvFlags, SocketFlags, SocketType};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets};
pub use signals::Signals;
pub use spawn::spawn;

use super::MAX_THREADS;
use super::protocol::SyscallFilter;

pub const RECEIVE_FLAGS: RecvFlags = RecvFlags::CMSG_CLOEXEC;
/// Makes a wait see a child whatever signal it ends with.
pub const ANY_CHILD: i32 = libc::__WALL;
pub const MAXRSS_UNIT: u64 = 1024;

/// A path that starts this very executable, even after its file has been replaced.
pub fn own_executable() -> io::Result<PathBuf> {
    let link = PathBuf::from("/proc/self/exe");
    if link.exists() { Ok(link) } else { std::env::current_exe() }
}

/// What the sandbox cannot stop on this system, if anything.
pub fn sandbox_gap() -> Option<String> {
    let gaps: Vec<_> = [files::gap(), filter::gap()].into_iter().flatten().collect();
    if gaps.is_empty() { None } else { Some(gaps.join("; ")) }
}

/// A file that holds these bytes, which a program can read, seek and map but not change.
pub fn input_file(bytes: &[u8]) -> io::Result<File> {
    let file =
        File::from(rustix::fs::memfd_create(c"input", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?);
    file.write_all_at(bytes, 0)?;
    rustix::fs::fcntl_add_seals(&file, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?;
    Ok(file)
}

/// Lets a pipe hold more, if the system agrees.
pub fn widen(pipe: &PipeReader, bytes: usize) {
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, bytes);
}

/// Spares a buffer that is about to be filled most of its page faults, if the system agrees.
pub fn prefer_large_pages(buffer: &mut [MaybeUninit<u8>]) {
    let skipped = buffer.as_ptr().align_offset(rustix::param::page_size()).min(buffer.len());
    let pages = &mut buffer[skipped..];
    // SAFETY: this advice changes no contents.
    let _ = unsafe { rustix::mm::madvise(pages.as_mut_ptr().cast(), pages.len(), Advice::LinuxHugepage) };
}

/// The two ends of a fork server's socket.
pub fn server_sockets() -> Option<(OwnedFd, OwnedFd)> {
    rustix::net::socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None).ok()
}

/// Sets up, once, all that the programs started by this thread inherit.
pub fn prepare_keeper(filter: SyscallFilter) -> io::Result<()> {
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    // Unlike 0, a limit of 1 also stops a dump that is piped to a crash reporter.
    lower(Resource::Core, 1)?;
    // A backstop between two samples. It counts all of the user's threads, and does not bind root.
    if let Some(threads) = process_table::threads_on_the_system() {
        lower(Resource::Nproc, threads + 8 * MAX_THREADS)?;
    }
    if filter == SyscallFilter::Open {
        return Ok(());
    }
    // Root still reads other users' files where the rules let it, as in a container with a mounted folder.
    let kept = rustix::thread::capabilities(None)?.permitted & CapabilitySet::DAC_OVERRIDE;
    let inheritable = CapabilitySet::empty();
    rustix::thread::set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable })?;
    rustix::thread::set_no_new_privs(true)?;
    filter::install(filter)
}

fn lower(resource: Resource, limit: u64) -> io::Result<()> {
    let limit = Some(getrlimit(resource).maximum.map_or(limit, |maximum| maximum.min(limit)));
    Ok(setrlimit(resource, Rlimit { current: limit, maximum: limit })?)
}
