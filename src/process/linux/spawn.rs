//! Starts a process as `vfork` does.
//!
//! The standard library would copy the keeper's memory with `fork` in order to set limits and apply
//! the sandbox in the child.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::AsRawFd;
use std::ptr;

use rustix::process::{Pid, Signal, WaitOptions};

use crate::process::keeper::SpawnRequest;

const STACK_BYTES: usize = 32 << 10;

/// What the child borrows from the keeper, which sleeps until the child has let go of its memory.
struct ChildContext<'a> {
    request: &'a SpawnRequest<'a>,
    argv: Vec<*const c_char>,
    env: Vec<*const c_char>,
    error: Option<io::Error>,
}

pub fn spawn(request: &SpawnRequest) -> io::Result<Pid> {
    let argv = pointers(request.argv.iter().copied());
    let env = pointers(request.env.iter().map(AsRef::as_ref));
    let mut context = ChildContext { request, argv, env, error: None };
    let mut stack = [MaybeUninit::<u128>::uninit(); STACK_BYTES / size_of::<u128>()];
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: this thread sleeps while the child uses `stack` and `context`. The child makes only
    // system calls, and no handler can run in it because a keeper has none.
    let pid =
        unsafe { libc::clone(child, stack.as_mut_ptr_range().end.cast(), flags, (&raw mut context).cast()) };
    let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?;
    match context.error {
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

extern "C" fn child(context: *mut c_void) -> c_int {
    // SAFETY: `spawn` passed its `ChildContext`, and does not run until this function is done with it.
    let context = unsafe { &mut *context.cast::<ChildContext>() };
    if let Err(error) = prepare(context.request) {
        context.error = Some(error);
        return 1;
    }
    // SAFETY: both arrays end with a null pointer, and their strings outlive the call.
    unsafe { libc::execve(context.argv[0], context.argv.as_ptr(), context.env.as_ptr()) };
    context.error = Some(io::Error::last_os_error());
    1
}

/// Runs in the child, so it must not allocate.
fn prepare(request: &SpawnRequest) -> io::Result<()> {
    let succeeded = |ok: bool| if ok { Ok(()) } else { Err(io::Error::last_os_error()) };
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    rustix::process::setpgid(None, None)?;
    for (resource, limit) in request.limits {
        rustix::process::setrlimit(resource, limit)?;
    }
    for (target, fd) in (0..).zip(request.fds) {
        // SAFETY: the child has its own descriptor table, where the targets are placeholders.
        succeeded(unsafe { libc::dup2(fd.as_raw_fd(), target) } != -1)?;
    }
    if let Some(rules) = request.rules {
        // SAFETY: the call takes no pointers.
        succeeded(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, rules.as_raw_fd(), 0) } == 0)?;
    }
    // SAFETY: all zeros is the empty set.
    succeeded(unsafe { libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), ptr::null_mut()) } == 0)
}
