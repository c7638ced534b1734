//! The keeper: a small process that runs the judge's jobs, and clears up after them.
//!
//! It is a process of its own for two reasons. A child's peak memory includes its parent's at the
//! fork, so the parent must be small. And it outlives a judge that is killed just long enough to
//! end the programs and remove their folder.

mod child;
mod descendants;
mod fork_server;
mod monitor;
mod program;
mod scratch;

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, IntoRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

pub use descendants::{Footprint, ProcessSample};
pub use program::SpawnRequest;
pub use scratch::{check_room, remove_tree};

use self::descendants::Descendants;
use self::fork_server::ForkServer;
use self::monitor::{Monitor, Startup};
use self::program::{DefinedCommand, Invocation};
use self::scratch::Scratch;
use super::command::with_context;
use super::interrupt::{readable, wait};
use super::os;
use super::protocol::{
    self, KeeperRequest, KeeperResponse, RunReport, RunRequest, SLOTS, STREAMS, SyscallFilter,
};

/// What a keeper finds in place of the executable's name.
pub const NAME: &str = "casejudge-keeper";

/// To be called first thing in `main`. In a process that was started as a keeper it never returns.
pub fn serve_if_keeper() {
    if std::env::args_os().next().is_some_and(|name| name == NAME) {
        std::process::exit(i32::from(keep().is_err()));
    }
}

fn keep() -> io::Result<()> {
    // Out of reach of the terminal's Ctrl-C, and of a signal to the judge's whole group.
    rustix::process::setsid()?;
    tidy_descriptors()?;
    let judge = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let refuse =
        |error: io::Error| protocol::send(&judge, &KeeperResponse::<()>::Err(error.to_string()), &[]);
    let signals = os::Signals::take_over()?;
    let (filter, _) = protocol::receive(&judge)?;
    let scratch = match Scratch::create() {
        Ok(scratch) => scratch,
        Err(error) => return refuse(error),
    };
    let folder = scratch.path().to_owned();
    // A filter binds only the thread that installs it, which leaves this one free to clear up.
    let served = std::thread::scope(|scope| {
        let serve = || Keeper::new(&judge, filter, signals, scratch)?.serve();
        let thread = std::thread::Builder::new().spawn_scoped(scope, serve)?;
        thread.join().unwrap_or_else(|_| Err(io::Error::other("the keeper process panicked")))
    });
    remove_tree(&folder)?;
    served.or_else(refuse)
}

/// Closes what the judge itself inherited, and occupies the numbers that a program's streams and
/// its fork server's socket will get, so that moving those into place overwrites nothing.
fn tidy_descriptors() -> io::Result<()> {
    let listed = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let open: Vec<i32> = listed.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for fd in open.into_iter().filter(|&fd| fd > libc::STDERR_FILENO) {
        // SAFETY: nothing in this new process owns a descriptor yet.
        unsafe { libc::close(fd) };
    }
    loop {
        let placeholder = File::open("/dev/null")?;
        if placeholder.as_raw_fd() as usize > STREAMS {
            return Ok(());
        }
        let _ = placeholder.into_raw_fd();
    }
}

struct Keeper<'a> {
    judge: &'a UnixStream,
    signals: os::Signals,
    scratch: Scratch,
    descendants: Descendants,
    programs: [Option<DefinedCommand>; SLOTS],
}

impl<'a> Keeper<'a> {
    fn new(
        judge: &'a UnixStream,
        filter: SyscallFilter,
        signals: os::Signals,
        scratch: Scratch,
    ) -> io::Result<Self> {
        os::prepare_keeper(filter).map_err(|error| with_context("cannot set up the sandbox", error))?;
        Ok(Self {
            judge,
            signals,
            scratch,
            descendants: Descendants::default(),
            programs: Default::default(),
        })
    }

    /// Serves requests until the judge has gone.
    fn serve(mut self) -> io::Result<()> {
        protocol::send(self.judge, &KeeperResponse::Ok(OsString::from(self.scratch.path())), &[])?;
        loop {
            let later = Instant::now() + Duration::from_secs(3600);
            let [requested, signalled] = wait([readable(self.judge), readable(&self.signals)], later)?;
            if signalled {
                self.signals.check()?;
            }
            if !requested {
                continue;
            }
            let Ok((request, mut fds)) = protocol::receive(self.judge) else { return Ok(()) };
            match request {
                KeeperRequest::Define(slot, definition) => {
                    self.descendants.end_server(slot);
                    self.programs[slot] =
                        Some(DefinedCommand::new(definition, fds.pop(), self.scratch.path())?);
                }
                KeeperRequest::Run(run) => {
                    let report = self.run(&run, fds)?;
                    let written = report.written.as_ref().map(AsFd::as_fd);
                    protocol::send(self.judge, &KeeperResponse::Ok(&report), written.as_slice())?;
                }
                KeeperRequest::Stop(_) => {}
            }
        }
    }

    fn run(&mut self, run: &RunRequest, streams: Vec<OwnedFd>) -> io::Result<RunReport> {
        let Self { judge, signals, scratch, descendants, programs } = self;
        let (Some(program), STREAMS) = (&mut programs[run.slot], streams.len()) else {
            return Err(io::Error::other("the keeper process has too many open files"));
        };
        let invocation = Invocation::of(run)?;
        let input = rustix::fs::fstat(&streams[0])?;
        let mut server_is_new = false;
        while program.forks && ForkServer::can_carry(&invocation) {
            let mut monitor = Monitor::new(judge, signals, scratch, run, &input);
            if let Some(child) = descendants.fork(run.slot, &invocation, &fds(&streams, program.rules())) {
                drop(streams);
                monitor.is_forked = true;
                return monitor.until_end(descendants, child);
            }
            if server_is_new {
                // A server that fails at its first fork is not tried again.
                program.forks = false;
                break;
            }
            // A server starts as an ordinary run of this job, and stays one unless it offers to serve.
            let Some((ours, theirs)) = os::server_sockets() else { break };
            let mut monitor = Monitor::new(judge, signals, scratch, run, &input);
            let leader = program.start(&invocation, &fds(&streams, Some(theirs.as_fd())))?;
            drop(theirs);
            match monitor.until_offer(descendants, leader, &ours)? {
                Startup::Ended(report) => return Ok(report),
                Startup::Offered => {
                    descendants.add_server(run.slot, ForkServer::new(leader, ours, &invocation))
                }
            }
            server_is_new = true;
        }
        let mut monitor = Monitor::new(judge, signals, scratch, run, &input);
        let leader = program.start(&invocation, &fds(&streams, None))?;
        drop(streams);
        monitor.until_end(descendants, leader)
    }
}

fn fds<'a>(streams: &'a [OwnedFd], extra: Option<BorrowedFd<'a>>) -> Vec<BorrowedFd<'a>> {
    streams.iter().map(AsFd::as_fd).chain(extra).collect()
}
