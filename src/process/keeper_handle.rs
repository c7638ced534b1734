//! The judge's end of one keeper: starts it, sends it jobs and receives their reports.
//!
//! Setting a sandbox up is costly, so the handle remembers which commands its keeper already holds.

use std::ffi::OsString;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};
use std::{fs, io};

use rustix::process::{Pid, Signal};
use serde::de::DeserializeOwned;

use super::command::with_context;
use super::interrupt::{readable, wait};
use super::protocol::{
    self, CommandDefinition, KeeperRequest, KeeperResponse, RunLimits, RunReport, RunRequest, SLOTS, STREAMS,
    SyscallFilter,
};
use super::{Command, Job, WorkingFile, keeper, os};
use crate::model::{OutputFile, Stop};

/// How long past a run's wall limit a keeper may stay silent before it is given up.
const REPORT_TIMEOUT: Duration = Duration::from_secs(60);

/// A running keeper. Dropping it ends what the keeper runs, and waits until all is cleared away.
pub struct KeeperHandle {
    pub filter: SyscallFilter,
    process: Child,
    socket: UnixStream,
    scratch: Option<PathBuf>,
    /// What the keeper's slots hold, the least recently used first.
    defined: Vec<(usize, Command)>,
    deadline: Instant,
    reusable: bool,
}

impl KeeperHandle {
    pub fn start(filter: SyscallFilter) -> io::Result<Self> {
        let mut keeper =
            Self::spawn(filter).map_err(|error| with_context("cannot start a keeper process", error))?;
        protocol::send(&keeper.socket, &filter, &[])?;
        keeper.scratch = Some(keeper.receive::<OsString>()?.0.into());
        Ok(keeper)
    }

    fn spawn(filter: SyscallFilter) -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let process = std::process::Command::new(os::own_executable()?)
            .arg0(keeper::NAME)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let deadline = Instant::now();
        Ok(Self { filter, process, socket, scratch: None, defined: Vec::new(), deadline, reusable: true })
    }

    /// Starts a job. The link becomes readable when [`KeeperHandle::report`] is ready.
    pub fn begin(&mut self, job: &Job, limits: RunLimits, streams: [BorrowedFd; STREAMS]) -> io::Result<()> {
        self.reusable = false;
        self.deadline = Instant::now() + limits.wall + REPORT_TIMEOUT;
        self.write_files(job.files).map_err(|error| with_context("cannot fill a working folder", error))?;
        let slot = self.define(job.command)?;
        let run = RunRequest {
            slot,
            args: job.args.to_vec(),
            output_file: job.output_file.map(String::from),
            limits,
        };
        self.send(&KeeperRequest::Run(run), &streams)
    }

    /// Ends the running job early.
    pub fn stop(&self, reason: Stop) -> io::Result<()> {
        self.send(&KeeperRequest::Stop(reason), &[])
    }

    pub fn report(&mut self) -> io::Result<RunReport> {
        let (mut report, mut fds) = self.receive::<RunReport>()?;
        report.written = fds.pop().map(Into::into);
        if report.output_file == Some(OutputFile::Written) && report.written.is_none() {
            return Err(io::Error::other("there are too many open files to read the output file"));
        }
        self.reusable = !report.is_last;
        Ok(report)
    }

    /// When to stop waiting for the report; an error once that has passed.
    pub fn deadline(&mut self) -> io::Result<Instant> {
        if Instant::now() < self.deadline {
            return Ok(self.deadline);
        }
        // Time also passes while the judge is suspended, and then the report is there.
        if wait([readable(self)], self.deadline)? == [true] {
            return Ok(self.deadline);
        }
        self.process.kill()?;
        Err(io::Error::other("the keeper process stopped answering"))
    }

    pub fn is_reusable(&self) -> bool {
        self.reusable
    }

    /// The keeper has emptied its scratch folder by the time that it reports.
    fn write_files(&self, files: &[WorkingFile]) -> io::Result<()> {
        let Some(scratch) = &self.scratch else { return Ok(()) };
        for file in files {
            let path = scratch.join(&file.name);
            fs::create_dir_all(path.parent().unwrap_or(scratch))?;
            fs::write(path, &file.bytes)?;
        }
        Ok(())
    }

    /// The slot that holds the command, which is put there if need be.
    fn define(&mut self, command: &Command) -> io::Result<usize> {
        // Rules hold on to folders, not to their names, and a build's folder is new each time.
        if self.filter != SyscallFilter::Build
            && let Some(index) = self.defined.iter().position(|(_, defined)| defined == command)
        {
            self.defined[index..].rotate_left(1);
            return Ok(self.defined[self.defined.len() - 1].0);
        }
        let slot = if self.defined.len() < SLOTS { self.defined.len() } else { self.defined.remove(0).0 };
        let rules = match (&command.access, &self.scratch) {
            (Some(access), Some(scratch)) => os::file_rules(&command.program, access, scratch)
                .map_err(|error| with_context("cannot set up the sandbox", error))?,
            _ => None,
        };
        let definition = CommandDefinition {
            argv: [command.program.clone().into()].into_iter().chain(command.args.clone()).collect(),
            env: command.env.clone(),
            forks: command.forks,
        };
        self.send(&KeeperRequest::Define(slot, definition), rules.as_ref().map(AsFd::as_fd).as_slice())?;
        self.defined.push((slot, command.clone()));
        Ok(slot)
    }

    fn send(&self, request: &KeeperRequest, fds: &[BorrowedFd]) -> io::Result<()> {
        protocol::send(&self.socket, request, fds).map_err(lost)
    }

    fn receive<T: DeserializeOwned>(&self) -> io::Result<(T, Vec<OwnedFd>)> {
        let (response, fds) = protocol::receive::<KeeperResponse<T>>(&self.socket).map_err(lost)?;
        Ok((response.map_err(io::Error::other)?, fds))
    }
}

impl AsFd for KeeperHandle {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}

impl Drop for KeeperHandle {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        // With no sandbox, a program can suspend its keeper.
        let _ = rustix::process::kill_process(Pid::from_child(&self.process), Signal::CONT);
        let cleared_up = self.process.wait().is_ok_and(|status| status.success());
        if !cleared_up && let Some(scratch) = &self.scratch {
            let _ = keeper::remove_tree(scratch);
        }
    }
}

fn lost(error: io::Error) -> io::Error {
    use io::ErrorKind::{BrokenPipe, ConnectionReset, UnexpectedEof};
    match error.kind() {
        BrokenPipe | ConnectionReset | UnexpectedEof => io::Error::other("the keeper process was killed"),
        _ => with_context("cannot reach the keeper process", error),
    }
}
