//! Relays between a solution and an interactor.
//!
//! Every byte passes through the judge. So a side learns that the other has ended only after the
//! judge has noted it, and neither is ever killed for writing to a side that has gone.

use std::collections::VecDeque;
use std::io::{self, PipeWriter, Write};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use rustix::event::PollFlags;

use super::capture::Outputs;
use super::dialogue::{Dialogue, Speaker};
use super::interrupt::{self, Interest, readable, wait};
use super::link::Link;
use super::protocol::Terms;
use super::{Job, RunError};
use crate::model::{Execution, Limits, Status, Stop};

/// How long a rejected solution gets to end by itself.
const LAST_WORDS: Duration = Duration::from_millis(200);
/// The interactor has to wait while the solution has this many bytes still to read.
const BACKLOG: usize = 1 << 20;
/// How testlib's and Kattis's interactors accept.
const ACCEPTING: [Status; 2] = [Status::Exited(0), Status::Exited(42)];

/// What a solution and an interactor did.
#[derive(Debug, Clone)]
pub struct Interaction {
    pub solution: Execution,
    /// Its `stdout` is not kept.
    pub interactor: Execution,
    /// A side has ended once it exits or closes its standard output. A solution that goes on after
    /// it was rejected is stopped with [`Stop::Wall`], and counts as the second to end.
    pub interactor_ended_first: bool,
    /// The last lines, each cut short.
    pub dialogue: Vec<(Speaker, String)>,
}

pub fn run(solution: (&mut Link, &Job), interactor: (&mut Link, &Job)) -> Result<Interaction, RunError> {
    // The interactor outwaits the solution, so that a deadlock is the solution's.
    let wall = solution.1.limits.wall();
    let unlimited = Job { limits: Limits { output: u64::MAX, ..interactor.1.limits }, ..*interactor.1 };
    let (outputs, ends) = Outputs::new(&unlimited)?;
    let terms = Terms { wall: wall + unlimited.limits.wall(), ..unlimited.limits.into() };
    let mut interactor = Side::begin(Speaker::Interactor, interactor, terms, (outputs, ends))?;
    let (terms, streams) = (solution.1.limits.into(), Outputs::new(solution.1)?);
    let mut solution = Side::begin(Speaker::Solution, solution, terms, streams)?;

    let mut dialogue = Dialogue::default();
    let mut first = None;
    let mut cut_off = None;
    while solution.ended.is_none() || interactor.ended.is_none() {
        interrupt::check()?;
        let deadlines = [solution.deadline()?, interactor.deadline()?, cut_off.filter(|_| solution.runs())];
        let deadline = deadlines.into_iter().flatten().min().unwrap_or_else(|| Instant::now() + LAST_WORDS);
        let [a, b, c, d, e] = interactor.interests(solution.unread.len() < BACKLOG);
        let [f, g, h, i, j] = solution.interests(true);
        let [a, b, c, d, _, f, g, h, i, _] = wait([a, b, c, d, e, f, g, h, i, j], deadline)?;

        interactor.listen([a, b, c, d], &mut solution, &mut dialogue)?;
        solution.listen([f, g, h, i], &mut interactor, &mut dialogue)?;
        first =
            first.or([&interactor, &solution].iter().find(|side| side.is_done()).map(|side| side.speaker));
        solution.feed(interactor.is_done());
        interactor.feed(solution.is_done());

        if solution.outputs.overflow() {
            solution.stop(Stop::Output)?;
        }
        let rejected = interactor.ended.as_ref().is_some_and(|ended| !ACCEPTING.contains(&ended.status));
        if rejected
            && *cut_off.get_or_insert(Instant::now() + LAST_WORDS) <= Instant::now()
            && solution.runs()
        {
            solution.stop(Stop::Wall)?;
            first = Some(Speaker::Interactor);
        }
    }
    Ok(Interaction {
        solution: solution.complete()?,
        interactor: interactor.complete()?,
        interactor_ended_first: first == Some(Speaker::Interactor),
        dialogue: dialogue.into_lines(),
    })
}

struct Side<'a> {
    speaker: Speaker,
    link: &'a mut Link,
    outputs: Outputs,
    stdin: Option<PipeWriter>,
    /// What the other side said that the pipe has not taken yet.
    unread: VecDeque<u8>,
    stopping: bool,
    ended: Option<Execution>,
}

impl<'a> Side<'a> {
    fn begin(
        speaker: Speaker,
        (link, job): (&'a mut Link, &Job),
        terms: Terms,
        (outputs, [stdout, stderr, reply]): (Outputs, [PipeWriter; 3]),
    ) -> io::Result<Self> {
        let (theirs, stdin) = io::pipe()?;
        rustix::io::ioctl_fionbio(&stdin, true)?;
        link.begin(job, terms, [theirs.as_fd(), stdout.as_fd(), stderr.as_fd(), reply.as_fd()])?;
        let unread = VecDeque::new();
        Ok(Self { speaker, link, outputs, stdin: Some(stdin), unread, stopping: false, ended: None })
    }

    fn runs(&self) -> bool {
        self.ended.is_none() && !self.stopping
    }

    /// Whether it will say no more.
    fn is_done(&self) -> bool {
        self.ended.is_some() || self.outputs.stdout.is_closed()
    }

    fn deadline(&mut self) -> io::Result<Option<Instant>> {
        self.ended.is_none().then(|| self.link.deadline()).transpose()
    }

    /// Its end, its three outputs, and room in its input.
    fn interests(&self, may_speak: bool) -> [Interest<'_>; 5] {
        let stdin = self.stdin.as_ref().filter(|_| !self.unread.is_empty());
        [
            readable(self.link).filter(|_| self.ended.is_none()),
            self.outputs.stdout.interest().filter(|_| may_speak),
            self.outputs.stderr.interest(),
            self.outputs.reply.interest(),
            stdin.map(|stdin| (stdin.as_fd(), PollFlags::OUT)),
        ]
    }

    fn listen(&mut self, ready: [bool; 4], other: &mut Side, dialogue: &mut Dialogue) -> io::Result<()> {
        let [ended, mut spoke, complained, replied] = ready;
        if ended {
            self.ended = Some(self.link.report()?.into());
            self.stdin = None;
        }
        while spoke || ended {
            let bytes = self.outputs.stdout.read()?;
            if bytes.is_empty() {
                break;
            }
            dialogue.record(self.speaker, bytes);
            other.unread.extend(bytes);
            spoke = false;
        }
        if complained {
            self.outputs.stderr.read()?;
        }
        if replied {
            self.outputs.reply.read()?;
        }
        if self.speaker == Speaker::Interactor {
            self.outputs.stdout.bytes.clear();
            self.outputs.reply.bytes.clear();
        }
        Ok(())
    }

    /// Passes on what the other side said, and after the last of it the end of input.
    fn feed(&mut self, other_is_done: bool) {
        if let Some(stdin) = self.stdin.as_mut().filter(|_| !self.unread.is_empty()) {
            match stdin.write(self.unread.as_slices().0) {
                Ok(count) => drop(self.unread.drain(..count)),
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.stdin = None,
                Err(_) => {}
            }
        }
        if self.stdin.is_none() || (other_is_done && self.unread.is_empty()) {
            self.stdin = None;
            self.unread.clear();
        }
    }

    fn stop(&mut self, reason: Stop) -> io::Result<()> {
        if self.runs() {
            self.stopping = true;
            self.link.stop(reason)?;
        }
        Ok(())
    }

    fn complete(self) -> io::Result<Execution> {
        self.outputs.complete(self.ended.unwrap_or_default())
    }
}
