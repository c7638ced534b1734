//! The keeper's end of a fork server: a program that starts once, and forks for each job.
//!
//! A server finds a packet socket on descriptor 4. It closes descriptors 0 to 3 and sends one byte
//! to offer its service. Each packet that it then gets holds a zero byte, then a job's arguments,
//! each ended by another. It carries the job's four streams and, in a sandbox, the file rules.
//!
//! It forks so that the child is the *keeper's*, which lets the keeper take the child's time and
//! memory from the kernel. The child applies the rules once more, which puts the server out of its
//! reach, and puts the job's arguments in place of as many of its last ones. It sends its own
//! process id before any of the user's code runs.

use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::time::{Duration, Instant};

use rustix::process::Pid;

use super::child;
use super::program::Invocation;
use crate::process::interrupt::{readable, wait};
use crate::process::protocol;

/// The longest packet that a server takes.
const MAX_PACKET: usize = 4096;
/// How long a fork may take. Giving a server up costs only speed, so this is short.
const FORK_TIMEOUT: Duration = Duration::from_secs(1);
/// How often the keeper looks whether a child has died before it could send its id.
const CHECK_INTERVAL: Duration = Duration::from_millis(10);

pub struct ForkServer {
    pub pid: Pid,
    socket: OwnedFd,
    /// The limit that it was started under, which fixed the room for its stack.
    memory: Option<u64>,
    /// How many arguments its first job had. C's `argc` cannot change afterwards.
    argument_count: usize,
}

impl ForkServer {
    pub fn new(pid: Pid, socket: OwnedFd, first: &Invocation) -> Self {
        Self { pid, socket, memory: first.memory, argument_count: first.args.len() }
    }

    /// Whether any server could be sent this job.
    pub fn can_carry(invocation: &Invocation) -> bool {
        packet(invocation).len() <= MAX_PACKET
    }

    /// Whether a fork of this server is as good as a new process for the job.
    pub fn suits(&self, invocation: &Invocation) -> bool {
        self.memory == invocation.memory && self.argument_count == invocation.args.len()
    }

    /// Asks for a fork, and returns the process id that comes back.
    pub fn fork(&self, invocation: &Invocation, fds: &[BorrowedFd]) -> io::Result<Pid> {
        protocol::send_with_fds(&self.socket, &packet(invocation), fds)?;
        self.wait_for_id()?;
        let mut pid = [0; 4];
        rustix::io::read(&self.socket, &mut pid)?;
        Pid::from_raw(i32::from_ne_bytes(pid).max(0)).ok_or_else(|| io::ErrorKind::UnexpectedEof.into())
    }

    fn wait_for_id(&self) -> io::Result<()> {
        let deadline = Instant::now() + FORK_TIMEOUT;
        let mut has_died = false;
        // A child may send its id and end between the two looks, so the socket has the last one.
        while wait([readable(&self.socket)], Instant::now() + CHECK_INTERVAL)? == [false] {
            if has_died || Instant::now() > deadline {
                return Err(io::ErrorKind::TimedOut.into());
            }
            has_died = child::has_ended_child();
        }
        Ok(())
    }
}

fn packet(invocation: &Invocation) -> Vec<u8> {
    let mut packet = vec![0];
    for argument in &invocation.args {
        packet.extend(argument.to_bytes_with_nul());
    }
    packet
}
