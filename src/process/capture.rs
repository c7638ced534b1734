//! Catches what a program writes to a pipe.
//!
//! A program may write without end, so each stream has a rule for which bytes are kept, and the
//! judge's memory stays bounded.

use std::io::{self, PipeReader, PipeWriter, Write};

use rustix::buffer::spare_capacity;
use rustix::io::Errno;

use super::interrupt::{Interest, readable};
use super::{Job, os};
use crate::model::{Execution, Output, Stop};

/// How much of the start, and as much of the end, of a long standard error is kept.
const STDERR_EDGE: usize = 32 << 10;
const FIRST_READ: usize = 512;
/// What a pipe holds until it is widened.
const NARROW_PIPE: usize = 64 << 10;
const WIDE_PIPE: usize = 1 << 20;
/// A long output gets room for its whole limit at once, up to this. Only the part in use costs memory.
const LARGEST_RESERVE: u64 = bytesize::GIB;

/// Which bytes of a stream are kept.
#[derive(Clone, Copy)]
pub enum Retention {
    /// The first bytes, up to one past this limit.
    Within(u64),
    /// The start and the end.
    Edges,
}

/// The judge's end of a pipe, and what came through it.
pub struct Capture {
    /// `None` once every writer has gone.
    pipe: Option<PipeReader>,
    pub bytes: Vec<u8>,
    keep: Retention,
    echo: bool,
    total: u64,
}

impl Capture {
    pub fn new(keep: Retention, echo: bool) -> io::Result<(Self, PipeWriter)> {
        let (pipe, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&pipe, true)?;
        Ok((Self { pipe: Some(pipe), bytes: Vec::new(), keep, echo, total: 0 }, writer))
    }

    pub fn interest(&self) -> Interest<'_> {
        if self.overflows() { None } else { readable(self.pipe.as_ref()?) }
    }

    pub fn is_closed(&self) -> bool {
        self.pipe.is_none()
    }

    pub fn overflows(&self) -> bool {
        matches!(self.keep, Retention::Within(limit) if self.total > limit)
    }

    /// Reads once, without waiting, and returns the new bytes.
    pub fn read(&mut self) -> io::Result<&[u8]> {
        let Some(pipe) = &self.pipe else { return Ok(&[]) };
        if self.overflows() {
            return Ok(&[]);
        }
        if matches!(self.keep, Retention::Edges) && self.bytes.len() > 4 * STDERR_EDGE {
            self.bytes.drain(STDERR_EDGE..self.bytes.len() - STDERR_EDGE);
        }
        let start = self.bytes.len();
        self.bytes.reserve(if self.total < FIRST_READ as u64 { FIRST_READ } else { NARROW_PIPE });
        match rustix::io::read(pipe, spare_capacity(&mut self.bytes)) {
            Ok(0) => self.pipe = None,
            Ok(count) => {
                let before = self.total;
                self.total += count as u64;
                self.grow(before);
            }
            Err(Errno::AGAIN | Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        if self.echo {
            let _ = io::stderr().write_all(&self.bytes[start..]);
        }
        Ok(&self.bytes[start..])
    }

    /// Makes the pipe and the buffer larger, each once, as the output grows past `before` bytes.
    fn grow(&mut self, before: u64) {
        let has_passed = |size: usize| (before..self.total).contains(&(size as u64));
        if has_passed(NARROW_PIPE)
            && let Some(pipe) = &self.pipe
        {
            os::widen(pipe, WIDE_PIPE);
        }
        if has_passed(WIDE_PIPE)
            && let Retention::Within(limit) = self.keep
            && limit <= LARGEST_RESERVE
            && self.bytes.try_reserve_exact(limit as usize).is_ok()
        {
            os::prefer_large_pages(self.bytes.spare_capacity_mut());
        }
    }

    /// Reads what the program left in the pipe.
    fn drain(&mut self) -> io::Result<()> {
        while !self.read()?.is_empty() {}
        Ok(())
    }

    fn into_bytes(mut self) -> Vec<u8> {
        match self.keep {
            Retention::Within(limit) if self.overflows() => self.bytes.truncate(limit as usize + 1),
            Retention::Edges if self.total > 2 * STDERR_EDGE as u64 => {
                let note = format!("\n[{} bytes left out]\n", self.total - 2 * STDERR_EDGE as u64);
                self.bytes.splice(STDERR_EDGE..self.bytes.len() - STDERR_EDGE, note.into_bytes());
            }
            _ => {}
        }
        self.bytes.shrink_to_fit();
        self.bytes
    }
}

/// The three streams that a job writes.
pub struct Outputs {
    pub stdout: Capture,
    pub stderr: Capture,
    pub reply: Capture,
}

impl Outputs {
    /// The captures, and the ends that the program writes to.
    pub fn new(job: &Job) -> io::Result<(Self, [PipeWriter; 3])> {
        let (stdout, first) = Capture::new(Retention::Within(job.limits.output), job.echo)?;
        let (stderr, second) = Capture::new(Retention::Edges, job.echo)?;
        let (reply, third) = Capture::new(Retention::Within(job.limits.output), false)?;
        Ok((Self { stdout, stderr, reply }, [first, second, third]))
    }

    pub fn overflow(&self) -> bool {
        self.stdout.overflows() || self.reply.overflows()
    }

    /// Adds the streams to the facts of a run that has ended.
    pub fn complete(mut self, mut execution: Execution) -> io::Result<Execution> {
        for capture in [&mut self.stdout, &mut self.stderr, &mut self.reply] {
            capture.drain()?;
        }
        if self.overflow() {
            execution.stopped.get_or_insert(Stop::Output);
        }
        execution.stdout = Output::new(self.stdout.into_bytes());
        execution.stderr = self.stderr.into_bytes();
        execution.reply = Output::new(self.reply.into_bytes());
        Ok(execution)
    }
}
