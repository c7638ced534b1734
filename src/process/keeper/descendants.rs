//! A keeper's descendants: the processes of the current run, and the fork servers that wait.
//!
//! Orphans become the keeper's children, so nothing that a run starts can escape being measured,
//! or being ended with the run.

use std::os::fd::BorrowedFd;
use std::time::Duration;

use rustix::process::{Pid, WaitId};

use super::child::{EndedProcess, has_child, kill, reap};
use super::fork_server::ForkServer;
use super::program::Invocation;
use crate::process::os;
use crate::process::protocol::SLOTS;

/// A process as it was a moment ago.
#[derive(Debug, Clone, Copy)]
pub struct ProcessSample {
    pub pid: Pid,
    pub threads: u64,
    pub cpu: Duration,
    /// Of the children that it has waited for.
    pub children_cpu: Duration,
}

/// The bytes that a run's processes hold.
#[derive(Debug, Clone, Copy, Default)]
pub struct Footprint {
    pub memory: u64,
    /// In files on a disk that are open but have no name.
    pub nameless_files: u64,
}

/// Dropping it ends every descendant.
#[derive(Default)]
pub struct Descendants {
    table: os::ProcessTable,
    servers: [Option<ForkServer>; SLOTS],
}

impl Descendants {
    pub fn add_server(&mut self, slot: usize, server: ForkServer) {
        self.servers[slot] = Some(server);
    }

    pub fn end_server(&mut self, slot: usize) {
        if let Some(server) = self.servers[slot].take() {
            kill(server.pid);
            reap(server.pid.as_raw_pid(), 0);
            self.end_run(None);
        }
    }

    fn end_all_servers(&mut self) {
        for slot in 0..SLOTS {
            self.end_server(slot);
        }
    }

    /// A new process from the slot's server. A server that is dead or does not suit is ended.
    pub fn fork(&mut self, slot: usize, invocation: &Invocation, fds: &[BorrowedFd]) -> Option<Pid> {
        let server = self.servers[slot].as_ref()?;
        if server.suits(invocation)
            && let Ok(child) = server.fork(invocation, fds)
            && self.is_in_run(child)
        {
            return Some(child);
        }
        self.end_server(slot);
        None
    }

    /// The processes of the run, each after its parent.
    pub fn running(&mut self) -> Vec<ProcessSample> {
        let mut processes = self.table.descendants();
        processes.retain(|process| !self.is_server(process.pid));
        processes
    }

    /// A child of the run that has ended, if there is one.
    pub fn reap_ended(&mut self) -> Option<EndedProcess> {
        loop {
            let ended = reap(-1, libc::WNOHANG)?;
            match self.servers.iter_mut().find(|slot| slot.as_ref().is_some_and(|it| it.pid == ended.pid)) {
                Some(slot) => *slot = None,
                None => return Some(ended),
            }
        }
    }

    /// Ends what is left of the run that began with `leader`, or of any run.
    pub fn end_run(&mut self, leader: Option<Pid>) -> Vec<EndedProcess> {
        let mut ended = Vec::new();
        if !self.may_have_leftovers(leader) {
            return ended;
        }
        loop {
            let processes = self.running();
            if processes.is_empty() {
                return ended;
            }
            for process in &processes {
                kill(process.pid);
            }
            let reaped = ended.len();
            ended.extend(processes.iter().filter_map(|process| reap(process.pid.as_raw_pid(), 0)));
            if ended.len() == reaped {
                // They are a server's children, which only a program that tampers with it can arrange.
                self.end_all_servers();
            }
        }
    }

    /// A quick test that spares most runs a reading of the process table. Whatever outlives its
    /// parent becomes the keeper's child, and has a later id than the run's leader.
    fn may_have_leftovers(&self, leader: Option<Pid>) -> bool {
        match leader.and_then(|leader| self.table.started_after(leader)) {
            Some(mut younger) => younger.any(|pid| self.is_in_run(pid)),
            None => has_child(WaitId::All),
        }
    }

    fn is_server(&self, pid: Pid) -> bool {
        self.servers.iter().flatten().any(|server| server.pid == pid)
    }

    fn is_in_run(&self, pid: Pid) -> bool {
        !self.is_server(pid) && has_child(WaitId::Pid(pid))
    }
}

impl Drop for Descendants {
    fn drop(&mut self) {
        self.end_all_servers();
        self.end_run(None);
    }
}
