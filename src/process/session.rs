//! A long-lived confined process that answers one request after another.
//!
//! It is for a runtime that is slow to start and cannot fork, which is to say a JVM.

use std::fs::File;
use std::io::{self, PipeWriter, Write};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use rustix::event::PollFlags;

use super::capture::{Capture, Retention};
use super::interrupt::{self, only_if, wait};
use super::keeper_handle::KeeperHandle;
use super::protocol::{RunLimits, SyscallFilter};
use super::{Command, Job, RunError};
use crate::model::Limits;

const LIFETIME: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// The process reads requests from standard input and writes replies to descriptor 3, each after
/// its length as four big-endian bytes. What it prints is dropped. Dropping the session ends it.
pub struct Session {
    /// `None` once the process has failed to answer.
    keeper: Option<KeeperHandle>,
    requests: PipeWriter,
    replies: Capture,
    longest_reply: u64,
}

impl Session {
    /// The memory limit holds for the whole process and the output limit for each reply. Time is
    /// limited by [`Session::ask`] alone.
    pub fn start(command: &Command, limits: Limits) -> Result<Self, RunError> {
        interrupt::check()?;
        let mut keeper = KeeperHandle::start(SyscallFilter::of(command))?;
        let (stdin, requests) = io::pipe()?;
        rustix::io::ioctl_fionbio(&requests, true).map_err(io::Error::from)?;
        let (replies, reply) = Capture::new(Retention::Within(u64::MAX), false)?;
        let null = File::options().write(true).open("/dev/null")?;
        let run_limits = RunLimits { cpu: LIFETIME, wall: LIFETIME, ..limits.into() };
        let streams = [stdin.as_fd(), null.as_fd(), null.as_fd(), reply.as_fd()];
        keeper.begin(&Job::new(command, &[], limits), run_limits, streams)?;
        Ok(Self { keeper: Some(keeper), requests, replies, longest_reply: limits.output })
    }

    /// The reply, or `None` from the first time on that the process dies, breaks a limit or is late.
    pub fn ask(&mut self, request: &[u8], wall: Duration) -> Result<Option<Vec<u8>>, RunError> {
        let Some(keeper) = self.keeper.take() else { return Ok(None) };
        let length = u32::try_from(request.len()).map_err(io::Error::other)?;
        let reply = self.exchange(&[&length.to_be_bytes(), request].concat(), Instant::now() + wall)?;
        if reply.is_some() {
            self.keeper = Some(keeper);
        }
        Ok(reply)
    }

    fn exchange(&mut self, mut unsent: &[u8], deadline: Instant) -> Result<Option<Vec<u8>>, RunError> {
        while Instant::now() < deadline && !self.replies.is_closed() {
            interrupt::check()?;
            if !unsent.is_empty() {
                match self.requests.write(unsent) {
                    Ok(count) => unsent = &unsent[count..],
                    Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
                    Err(_) => {}
                }
            }
            let room = only_if(!unsent.is_empty(), Some((self.requests.as_fd(), PollFlags::OUT)));
            wait([self.replies.interest(), room], deadline)?;
            self.replies.read()?;
            if let Some((length, body)) = self.replies.bytes.split_first_chunk() {
                let length = u32::from_be_bytes(*length) as usize;
                if length as u64 > self.longest_reply || body.len() > length {
                    break;
                }
                if body.len() == length {
                    // A reply that comes before the whole request has gone answers something else.
                    let reply = if unsent.is_empty() { Some(body.to_vec()) } else { None };
                    self.replies.bytes.clear();
                    return Ok(reply);
                }
            }
        }
        Ok(None)
    }
}
