//! Starts a process as `vfork` does, without copying the keeper's memory.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::AsRawFd;
use std::ptr;

use rustix::process::{Pid, Signal, WaitOptions};

use crate::process::keeper::Launch;

const STACK_BYTES: usize = 32 << 10;

/// What the child borrows from the keeper, which sleeps until the child has let go of its memory.
struct Shared<'a> {
    launch: &'a Launch<'a>,
    argv: Vec<*const c_char>,
    env: Vec<*const c_char>,
    error: Option<io::Error>,
}

pub fn spawn(launch: &Launch) -> io::Result<Pid> {
    let argv = pointers(launch.argv.iter().copied());
    let env = pointers(launch.env.iter().map(AsRef::as_ref));
    let mut shared = Shared { launch, argv, env, error: None };
    let mut stack = [MaybeUninit::<u128>::uninit(); STACK_BYTES / size_of::<u128>()];
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: this thread sleeps while the child uses `stack` and `shared`. The child makes only
    // system calls, and no handler can run in it because a keeper has none.
    let pid =
        unsafe { libc::clone(child, stack.as_mut_ptr_range().end.cast(), flags, (&raw mut shared).cast()) };
    let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?;
    match shared.error {
        None => Ok(pid),
        Some(error) => {
            rustix::process::waitpid(Some(pid), WaitOptions::empty())?;
            Err(error)
        }
    }
}

fn pointers<'a>(strings: impl Iterator<Item = &'a CStr>) -> Vec<*const c_char> {
    strings.map(CStr::as_ptr).chain([ptr::null()]).collect()
}

extern "C" fn child(shared: *mut c_void) -> c_int {
    // SAFETY: `spawn` passed its `Shared`, and does not run until this function is done with it.
    let shared = unsafe { &mut *shared.cast::<Shared>() };
    shared.error = Some(prepare(shared.launch).err().unwrap_or_else(|| {
        // SAFETY: both arrays end with a null pointer, and their strings outlive the call.
        unsafe { libc::execve(shared.argv[0], shared.argv.as_ptr(), shared.env.as_ptr()) };
        io::Error::last_os_error()
    }));
    1
}

/// Runs in the child, so it must not allocate.
fn prepare(launch: &Launch) -> io::Result<()> {
    let succeeded = |ok: bool| if ok { Ok(()) } else { Err(io::Error::last_os_error()) };
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    rustix::process::setpgid(None, None)?;
    for (resource, limit) in launch.limits {
        rustix::process::setrlimit(resource, limit)?;
    }
    for (target, fd) in (0..).zip(launch.fds) {
        // SAFETY: the child has its own descriptor table, where the targets are placeholders.
        succeeded(unsafe { libc::dup2(fd.as_raw_fd(), target) } != -1)?;
    }
    if let Some(rules) = launch.rules {
        // SAFETY: the call takes no pointers.
        succeeded(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, rules.as_raw_fd(), 0) } == 0)?;
    }
    // SAFETY: all zeros is the empty set.
    succeeded(unsafe { libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), ptr::null_mut()) } == 0)
}
