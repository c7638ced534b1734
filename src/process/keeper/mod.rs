//! The keeper: a small process that runs the judge's jobs and outlives it just long enough to clear up.
//!
//! A child's peak memory includes its parent's at the fork, which is why the parent is small.

mod family;
mod program;
mod scratch;
mod server;
mod watch;

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, IntoRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

pub use family::{Process, Weight};
pub use program::Launch;
pub use scratch::{check_room, remove_tree};

use self::family::Family;
use self::program::{Invocation, Program};
use self::scratch::Scratch;
use self::server::Server;
use self::watch::{Watch, Watched};
use super::command::explain;
use super::interrupt::{readable, wait};
use super::os;
use super::protocol::{self, Answer, Filter, Order, Report, Run, SLOTS, STREAMS};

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
    let refuse = |error: io::Error| protocol::send(&judge, &Answer::<()>::Err(error.to_string()), &[]);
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
    family: Family,
    programs: [Option<Program>; SLOTS],
}

impl<'a> Keeper<'a> {
    fn new(
        judge: &'a UnixStream,
        filter: Filter,
        signals: os::Signals,
        scratch: Scratch,
    ) -> io::Result<Self> {
        os::prepare_keeper(filter).map_err(|error| explain("cannot set up the sandbox", error))?;
        Ok(Self { judge, signals, scratch, family: Family::default(), programs: Default::default() })
    }

    /// Follows orders until the judge has gone.
    fn serve(mut self) -> io::Result<()> {
        protocol::send(self.judge, &Answer::Ok(OsString::from(self.scratch.path())), &[])?;
        loop {
            let later = Instant::now() + Duration::from_secs(3600);
            let [ordered, signalled] = wait([readable(self.judge), readable(&self.signals)], later)?;
            if signalled {
                self.signals.check()?;
            }
            if !ordered {
                continue;
            }
            let Ok((order, mut fds)) = protocol::receive(self.judge) else { return Ok(()) };
            match order {
                Order::Define(slot, definition) => {
                    self.family.dismiss_server(slot);
                    self.programs[slot] = Some(Program::new(definition, fds.pop(), self.scratch.path())?);
                }
                Order::Run(run) => {
                    let report = self.run(&run, fds)?;
                    protocol::send(self.judge, &Answer::Ok(report), &[])?;
                }
                Order::Stop(_) => {}
            }
        }
    }

    fn run(&mut self, run: &Run, streams: Vec<OwnedFd>) -> io::Result<Report> {
        let Self { judge, signals, scratch, family, programs } = self;
        let (Some(program), STREAMS) = (&mut programs[run.slot], streams.len()) else {
            return Err(io::Error::other("the keeper process has too many open files"));
        };
        let invocation = Invocation::of(run)?;
        let input = rustix::fs::fstat(&streams[0])?;
        let mut server_is_new = false;
        while program.forks && Server::can_carry(&invocation) {
            let mut watch = Watch::new(judge, signals, scratch, run.terms, &input);
            if let Some(child) = family.fork(run.slot, &invocation, &fds(&streams, program.rules())) {
                drop(streams);
                watch.is_forked = true;
                return watch.until_end(family, child);
            }
            if server_is_new {
                // A server that fails at its first fork is not tried again.
                program.forks = false;
                break;
            }
            // A server starts as an ordinary run of this job, and stays one unless it offers to serve.
            let Some((ours, theirs)) = os::server_sockets() else { break };
            let mut watch = Watch::new(judge, signals, scratch, run.terms, &input);
            let leader = program.start(&invocation, &fds(&streams, Some(theirs.as_fd())))?;
            drop(theirs);
            match watch.until_offer(family, leader, &ours)? {
                Watched::Ended(report) => return Ok(report),
                Watched::Offered => family.employ_server(run.slot, Server::new(leader, ours, &invocation)),
            }
            server_is_new = true;
        }
        let mut watch = Watch::new(judge, signals, scratch, run.terms, &input);
        let leader = program.start(&invocation, &fds(&streams, None))?;
        drop(streams);
        watch.until_end(family, leader)
    }
}

fn fds<'a>(streams: &'a [OwnedFd], extra: Option<BorrowedFd<'a>>) -> Vec<BorrowedFd<'a>> {
    streams.iter().map(AsFd::as_fd).chain(extra).collect()
}
