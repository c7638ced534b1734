//! The messages between the judge and a keeper: JSON after its length, with descriptors attached.
//!
//! A program's streams travel as descriptors, so its input and output never pass through the keeper.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, SendAncillaryBuffer, SendAncillaryMessage, SendFlags,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Command, os};
use crate::model::{Execution, Limits, OutputFile, Status, Stop};

/// Standard input, output and error, and the reply channel.
pub const STREAMS: usize = 4;
/// How many programs a keeper holds ready, each in a numbered slot.
pub const SLOTS: usize = 8;
const MAX_ATTACHED: usize = rustix::cmsg_space!(ScmRights(STREAMS + 1));

/// Which system calls a keeper's programs may make. A filter cannot be removed, so a keeper has only one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum SyscallFilter {
    Open,
    Strict,
    /// Strict, but changing a file's mode or times seems to work, as linkers and scripts expect.
    Build,
}

impl SyscallFilter {
    pub fn of(command: &Command) -> Self {
        match &command.access {
            None => Self::Open,
            Some(access) if access.write.is_empty() => Self::Strict,
            Some(_) => Self::Build,
        }
    }
}

/// A keeper answers its [`SyscallFilter`] with its scratch folder, and each [`KeeperRequest::Run`] with a [`RunReport`].
pub type KeeperResponse<T> = Result<T, String>;

#[derive(Debug, Serialize, Deserialize)]
pub enum KeeperRequest {
    /// Fills a slot. A sandboxed program's file rules are attached.
    Define(usize, CommandDefinition),
    /// The program's streams are attached.
    Run(RunRequest),
    /// Ends the run early; too late is no error.
    Stop(Stop),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct CommandDefinition {
    /// The program's path, then its arguments.
    pub argv: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    pub forks: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RunRequest {
    pub slot: usize,
    pub args: Vec<OsString>,
    pub output_file: Option<String>,
    pub limits: RunLimits,
}

/// The limits that a keeper enforces.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct RunLimits {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: Option<u64>,
    /// The run goes on when the judge has gone.
    pub detached: bool,
}

impl From<Limits> for RunLimits {
    fn from(limits: Limits) -> Self {
        Self { cpu: limits.time, wall: limits.wall(), memory: limits.memory, detached: false }
    }
}

/// How a run ended. By the time that it is sent, every process of the run is gone.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct RunReport {
    pub status: Status,
    pub stopped: Option<Stop>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    pub output_file: Option<OutputFile>,
    /// The output file, opened before the scratch folder was emptied. It travels as a descriptor.
    #[serde(skip)]
    pub written: Option<File>,
    /// The keeper cannot serve another run.
    pub is_last: bool,
}

impl From<RunReport> for Execution {
    fn from(RunReport { status, stopped, cpu, wall, memory, output_file, .. }: RunReport) -> Self {
        Self { status, stopped, cpu, wall, memory, output_file, ..Self::default() }
    }
}

pub fn send(mut socket: &UnixStream, message: &impl Serialize, fds: &[BorrowedFd]) -> io::Result<()> {
    let body = serde_json::to_vec(message)?;
    let frame = [&body.len().to_ne_bytes()[..], &body].concat();
    let sent = send_with_fds(socket, &frame, fds)?;
    socket.write_all(&frame[sent..])
}

pub fn send_with_fds(socket: impl AsFd, bytes: &[u8], fds: &[BorrowedFd]) -> io::Result<usize> {
    let mut space = [MaybeUninit::uninit(); MAX_ATTACHED];
    let mut attached = SendAncillaryBuffer::new(&mut space);
    if !fds.is_empty() {
        attached.push(SendAncillaryMessage::ScmRights(fds));
    }
    let bytes = [IoSlice::new(bytes)];
    Ok(retry_on_intr(|| rustix::net::sendmsg(&socket, &bytes, &mut attached, SendFlags::empty()))?)
}

/// The next message and its descriptors. It is an error that the other side has gone.
pub fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut space = [MaybeUninit::uninit(); MAX_ATTACHED];
    let mut attached = RecvAncillaryBuffer::new(&mut space);
    let mut length = [0; size_of::<usize>()];
    let received = retry_on_intr(|| {
        rustix::net::recvmsg(socket, &mut [IoSliceMut::new(&mut length)], &mut attached, os::RECEIVE_FLAGS)
    })?;
    let mut fds = Vec::new();
    for message in attached.drain() {
        if let RecvAncillaryMessage::ScmRights(rights) = message {
            fds.extend(rights);
        }
    }
    socket.read_exact(&mut length[received.bytes..])?;
    let mut body = vec![0; usize::from_ne_bytes(length)];
    socket.read_exact(&mut body)?;
    Ok((serde_json::from_slice(&body)?, fds))
}
