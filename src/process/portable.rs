//! What stands in for `linux/` on other systems: no sandbox, no fork server and no sampling.
//!
//! The wall clock and the output limit stop a run; its time and memory are compared once it has ended.

use std::ffi::{CStr, OsStr};
use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::fs::Stat;
use rustix::net::RecvFlags;
use rustix::process::{Pid, Resource, Rlimit, setrlimit};

use super::Access;
use super::keeper::{Footprint, ProcessSample, SpawnRequest};
use super::protocol::SyscallFilter;

pub const RECEIVE_FLAGS: RecvFlags = RecvFlags::empty();
pub const ANY_CHILD: i32 = 0;
pub const MAXRSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn sandbox_gap() -> Option<String> {
    Some("the sandbox needs Linux on x86-64 or ARM64, so programs can do all that you can".into())
}

pub fn input_file(bytes: &[u8]) -> io::Result<File> {
    let file = tempfile::tempfile()?;
    file.write_all_at(bytes, 0)?;
    Ok(file)
}

pub fn widen(_: &PipeReader, _: usize) {}

pub fn prefer_large_pages(_: &mut [MaybeUninit<u8>]) {}

pub fn server_sockets() -> Option<(OwnedFd, OwnedFd)> {
    None
}

pub fn file_rules(_: &Path, _: &Access, _: &Path) -> io::Result<Option<OwnedFd>> {
    Ok(None)
}

pub fn prepare_keeper(_: SyscallFilter) -> io::Result<()> {
    Ok(setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?)
}

pub fn spawn(request: &SpawnRequest) -> io::Result<Pid> {
    debug_assert!(request.rules.is_none(), "`file_rules` makes none");
    let text = |string: &CStr| OsStr::from_bytes(string.to_bytes()).to_owned();
    let mut command = std::process::Command::new(text(request.argv[0]));
    command.args(request.argv[1..].iter().copied().map(text)).env_clear().process_group(0);
    for entry in request.env {
        let mut halves = entry.to_bytes().splitn(2, |&byte| byte == b'=').map(OsStr::from_bytes);
        command.envs(halves.next().zip(halves.next()));
    }
    for fd in request.fds {
        rustix::io::fcntl_setfd(fd, rustix::io::FdFlags::CLOEXEC)?;
    }
    let (fds, limits) = (request.fds.iter().map(AsRawFd::as_raw_fd).collect::<Vec<_>>(), request.limits);
    let prepare = move || {
        for (resource, limit) in limits {
            // macOS refuses some stack sizes that it calls allowed; the program then has the usual one.
            let _ = setrlimit(resource, limit);
        }
        for (target, &fd) in (0..).zip(&fds) {
            // SAFETY: in the child, the targets are placeholders.
            if unsafe { libc::dup2(fd, target) } == -1 {
                return Err(io::Error::last_os_error());
            }
        }
        Ok(())
    };
    // SAFETY: `prepare` makes only system calls.
    Ok(Pid::from_child(&unsafe { command.pre_exec(prepare) }.spawn()?))
}

/// Readable when a child has ended.
pub struct Signals(UnixStream);

impl Signals {
    pub fn take_over() -> io::Result<Self> {
        let (reader, writer) = UnixStream::pair()?;
        reader.set_nonblocking(true)?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, writer)?;
        Ok(Self(reader))
    }

    pub fn check(&self) -> io::Result<()> {
        let _ = (&self.0).read(&mut [0; 64]);
        Ok(())
    }
}

impl AsFd for Signals {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// Sees no process, so a run's children are known only as its process group.
#[derive(Default)]
pub struct ProcessTable {}

impl ProcessTable {
    pub fn descendants(&mut self) -> Vec<ProcessSample> {
        Vec::new()
    }

    pub fn started_after(&self, _: Pid) -> Option<std::iter::Empty<Pid>> {
        None
    }
}

pub fn could_be_own_peak(_: u64) -> bool {
    false
}

pub fn time_queued(_: &[ProcessSample]) -> Duration {
    Duration::ZERO
}

pub fn footprint(_: &[ProcessSample], _: &Stat) -> Footprint {
    Footprint::default()
}
