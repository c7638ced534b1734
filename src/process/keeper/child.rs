//! Kills, looks at and reaps a keeper's own children.
//!
//! The standard library's `Child` cannot tell what a process used, and knows nothing of a child
//! that a fork server made.

use std::io;
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, WaitIdStatus, kill_process, kill_process_group};

use crate::model::Status;
use crate::process::os;

/// What the kernel says of a process that has ended, and of the children that it waited for.
pub struct EndedProcess {
    pub pid: Pid,
    pub status: Status,
    pub cpu: Duration,
    pub memory: u64,
    /// The bytes of the pages that it touched first: near its peak, as long as that is small.
    pub touched: u64,
}

/// Kills a process, and the group that it leads if there is one.
pub fn kill(pid: Pid) {
    let _ = kill_process_group(pid, Signal::KILL);
    let _ = kill_process(pid, Signal::KILL);
}

/// Whether the keeper has such a child, living or not yet reaped.
pub fn has_child(which: WaitId) -> bool {
    peek(which).is_ok()
}

/// Whether some child has ended, and is yet to be reaped.
pub fn has_ended_child() -> bool {
    matches!(peek(WaitId::All), Ok(Some(_)))
}

fn peek(which: WaitId) -> rustix::io::Result<Option<WaitIdStatus>> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    rustix::process::waitid(which, options | WaitIdOptions::from_bits_retain(os::ANY_CHILD as u32))
}

/// `wait4`, which alone tells what a child used.
pub fn reap(which: libc::pid_t, flags: i32) -> Option<EndedProcess> {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    let pid = loop {
        // SAFETY: both pointers are to live locals.
        match unsafe { libc::wait4(which, &mut status, flags | os::ANY_CHILD, &mut usage) } {
            -1 if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => {}
            pid => break Pid::from_raw(pid.max(0))?,
        }
    };
    let duration = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    Some(EndedProcess {
        pid,
        status: if libc::WIFSIGNALED(status) {
            Status::Signalled(libc::WTERMSIG(status))
        } else {
            Status::Exited(libc::WEXITSTATUS(status))
        },
        cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
        memory: usage.ru_maxrss as u64 * os::MAXRSS_UNIT,
        touched: (usage.ru_minflt + usage.ru_majflt) as u64 * rustix::param::page_size() as u64,
    })
}
