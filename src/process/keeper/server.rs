//! The keeper's end of a fork server.
//!
//! A server finds a packet socket on descriptor 4. It closes descriptors 0 to 3 and sends one byte
//! to offer its service. Each packet that it then gets carries a case's four streams and, in a
//! sandbox, the file rules. It forks so that the case is the *keeper's* child, which lets the keeper
//! take the case's time and memory from the kernel. The case applies the rules once more, which
//! puts the server out of its reach, and sends its own process id before any of the user's code runs.

use std::os::fd::{BorrowedFd, OwnedFd};
use std::time::{Duration, Instant};

use rustix::process::Pid;

use crate::process::interrupt::{readable, wait};
use crate::process::protocol;

/// How long a fork may take before the server is given up.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Server {
    pub pid: Pid,
    socket: OwnedFd,
    /// The limit that it was started under, which fixed the room for its stack.
    pub memory: Option<u64>,
}

impl Server {
    pub fn new(pid: Pid, socket: OwnedFd, memory: Option<u64>) -> Self {
        Self { pid, socket, memory }
    }

    /// Asks for a new case, and returns the process id that comes back.
    pub fn fork(&self, streams: &[BorrowedFd], rules: Option<BorrowedFd>) -> Option<Pid> {
        protocol::send_with_fds(&self.socket, &[0], &[streams, rules.as_slice()].concat()).ok()?;
        let [true] = wait([readable(&self.socket)], Instant::now() + PATIENCE).ok()? else { return None };
        let mut pid = [0; 4];
        rustix::io::read(&self.socket, &mut pid).ok()?;
        Pid::from_raw(i32::from_ne_bytes(pid).max(0))
    }
}
