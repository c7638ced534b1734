//! A keeper's descendants: the processes of the current run, and the fork servers that wait.

use std::io;
use std::os::fd::BorrowedFd;
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, WaitIdStatus, kill_process, kill_process_group};

use super::program::Invocation;
use super::server::Server;
use crate::model::Status;
use crate::process::os;
use crate::process::protocol::SLOTS;

/// A process as it was a moment ago.
#[derive(Debug, Clone, Copy)]
pub struct Process {
    pub pid: Pid,
    pub threads: u64,
    pub cpu: Duration,
    /// Of the children that it has waited for.
    pub children_cpu: Duration,
}

/// The bytes that a run's processes hold.
#[derive(Debug, Clone, Copy, Default)]
pub struct Weight {
    pub memory: u64,
    /// In files on a disk that are open but have no name.
    pub nameless_files: u64,
}

/// What the kernel says of a process that has ended, and of the children that it waited for.
pub struct Remains {
    pub pid: Pid,
    pub status: Status,
    pub cpu: Duration,
    pub memory: u64,
    /// The bytes of the pages that it touched first: near its peak, as long as that is small.
    pub touched: u64,
}

/// Dropping it ends every descendant.
#[derive(Default)]
pub struct Family {
    census: os::Census,
    servers: [Option<Server>; SLOTS],
}

impl Family {
    pub fn employ_server(&mut self, slot: usize, server: Server) {
        self.servers[slot] = Some(server);
    }

    pub fn dismiss_server(&mut self, slot: usize) {
        if let Some(server) = self.servers[slot].take() {
            kill(server.pid);
            reap(server.pid.as_raw_pid(), 0);
            self.sweep(None);
        }
    }

    /// A new process from the slot's server. A server that is dead or does not suit is dismissed.
    pub fn fork(&mut self, slot: usize, invocation: &Invocation, fds: &[BorrowedFd]) -> Option<Pid> {
        let server = self.servers[slot].as_ref()?;
        if server.suits(invocation)
            && let Ok(child) = server.fork(invocation, fds)
            && self.is_in_run(child)
        {
            return Some(child);
        }
        self.dismiss_server(slot);
        None
    }

    /// The processes of the run, each after its parent.
    pub fn running(&mut self) -> Vec<Process> {
        let mut processes = self.census.descendants();
        processes.retain(|process| !self.is_server(process.pid));
        processes
    }

    /// A child of the run that has ended, if there is one.
    pub fn reap_ended(&mut self) -> Option<Remains> {
        loop {
            let remains = reap(-1, libc::WNOHANG)?;
            match self.servers.iter_mut().find(|slot| slot.as_ref().is_some_and(|it| it.pid == remains.pid)) {
                Some(slot) => *slot = None,
                None => return Some(remains),
            }
        }
    }

    /// Ends what is left of the run that began with `leader`, or of any run.
    pub fn sweep(&mut self, leader: Option<Pid>) -> Vec<Remains> {
        let mut remains = Vec::new();
        // Orphans become the keeper's children, so without a child there is nothing to look for.
        let younger = leader.and_then(|leader| self.census.started_after(leader));
        if !has_child(WaitId::All) || younger.is_some_and(|mut pids| !pids.any(|pid| self.is_in_run(pid))) {
            return remains;
        }
        loop {
            let processes = self.running();
            if processes.is_empty() {
                return remains;
            }
            processes.iter().for_each(|process| kill(process.pid));
            let reaped = remains.len();
            remains.extend(processes.iter().filter_map(|process| reap(process.pid.as_raw_pid(), 0)));
            if remains.len() == reaped {
                // They hang from a server, which no honest one allows.
                (0..SLOTS).for_each(|slot| self.dismiss_server(slot));
            }
        }
    }

    fn is_server(&self, pid: Pid) -> bool {
        self.servers.iter().flatten().any(|server| server.pid == pid)
    }

    fn is_in_run(&self, pid: Pid) -> bool {
        !self.is_server(pid) && has_child(WaitId::Pid(pid))
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        (0..SLOTS).for_each(|slot| self.dismiss_server(slot));
        self.sweep(None);
    }
}

/// Kills a process, and the group that it leads if there is one.
pub fn kill(pid: Pid) {
    let _ = kill_process_group(pid, Signal::KILL);
    let _ = kill_process(pid, Signal::KILL);
}

/// Whether the keeper has such a child, living or not yet reaped.
fn has_child(which: WaitId) -> bool {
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
pub fn reap(which: libc::pid_t, flags: i32) -> Option<Remains> {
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
    Some(Remains {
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
