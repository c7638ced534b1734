//! Relays between a solution and an interactor.
//!
//! Every byte passes through the judge. So a side learns that the other has ended only after the
//! judge has noted it, and neither is ever killed for writing to a side that has gone.

use std::array;
use std::collections::VecDeque;
use std::io::{self, PipeWriter, Write};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use rustix::event::PollFlags;

use super::capture::Outputs;
use super::dialogue::{Dialogue, Speaker};
use super::interrupt::{self, Interest, only_if, readable, wait};
use super::keeper_handle::KeeperHandle;
use super::protocol::RunLimits;
use super::{Job, RunError};
use crate::model::{Execution, Limits, Status, Stop};

/// How long a rejected solution gets to end by itself.
const GRACE_PERIOD: Duration = Duration::from_millis(200);
/// Passing a turn takes time that is not the solution's, so each puts its wall-clock stop off this much.
const TURN: Duration = Duration::from_micros(100);
/// However many turns there are, the stop comes within this many times the usual wait.
const MAX_STRETCH: u32 = 4;
/// How many things there are to wait for on each side.
const INTERESTS: usize = 5;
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

/// Runs each job on the keeper beside it, until both have ended.
pub fn run(
    (solution_keeper, solution): (&mut KeeperHandle, &Job),
    (interactor_keeper, interactor): (&mut KeeperHandle, &Job),
) -> Result<Interaction, RunError> {
    let wall = solution.limits.wall();
    // The interactor may wait longer than the solution, so that a deadlock is the solution's.
    let interactor_wall = wall * MAX_STRETCH + interactor.limits.wall();
    let unbounded = Job { limits: Limits { output: u64::MAX, ..interactor.limits }, ..*interactor };
    let mut interactor =
        DialogueSide::begin(Speaker::Interactor, interactor_keeper, &unbounded, interactor_wall)?;
    let mut solution = DialogueSide::begin(Speaker::Solution, solution_keeper, solution, wall * MAX_STRETCH)?;

    let started = Instant::now();
    let mut dialogue = Dialogue::default();
    let mut first = None;
    let mut rejected_at = None;
    let mut cut_off = false;
    while solution.ended.is_none() || interactor.ended.is_none() {
        interrupt::check()?;
        let out_of_time = started + wall + TURN * dialogue.turns();
        let stop_at = rejected_at.map_or(out_of_time, |at: Instant| at + GRACE_PERIOD);
        if solution.outputs.overflow() {
            solution.stop(Stop::Output)?;
        } else if solution.runs() && stop_at <= Instant::now() {
            solution.stop(Stop::Wall)?;
            cut_off = rejected_at.is_some();
        }

        let next_stop = if solution.runs() { Some(stop_at) } else { None };
        let deadlines = [solution.deadline()?, interactor.deadline()?, next_stop];
        let deadline = deadlines.into_iter().flatten().min().unwrap_or(stop_at);
        let interests = [interactor.interests(solution.unread.len() < BACKLOG), solution.interests(true)];
        let ready = wait::<{ 2 * INTERESTS }>(array::from_fn(|n| interests.as_flattened()[n]), deadline)?;
        interactor.listen(array::from_fn(|n| ready[n]), &mut solution, &mut dialogue)?;
        solution.listen(array::from_fn(|n| ready[INTERESTS + n]), &mut interactor, &mut dialogue)?;

        let done = [&interactor, &solution].into_iter().find(|side| side.is_done());
        first = first.or(done.map(|side| side.speaker));
        solution.feed(interactor.is_done());
        interactor.feed(solution.is_done());
        if interactor.ended.as_ref().is_some_and(|ended| !ACCEPTING.contains(&ended.status)) {
            rejected_at.get_or_insert_with(Instant::now);
        }
    }
    let solution = solution.complete()?;
    let was_cut_off = cut_off && solution.stopped == Some(Stop::Wall);
    Ok(Interaction {
        solution,
        interactor: interactor.complete()?,
        interactor_ended_first: was_cut_off || first == Some(Speaker::Interactor),
        dialogue: dialogue.into_lines(),
    })
}

struct DialogueSide<'a> {
    speaker: Speaker,
    keeper: &'a mut KeeperHandle,
    outputs: Outputs,
    stdin: Option<PipeWriter>,
    /// What the other side said that the pipe has not taken yet.
    unread: VecDeque<u8>,
    stopping: bool,
    ended: Option<Execution>,
}

impl<'a> DialogueSide<'a> {
    fn begin(speaker: Speaker, keeper: &'a mut KeeperHandle, job: &Job, wall: Duration) -> io::Result<Self> {
        let limits = RunLimits { wall, ..job.limits.into() };
        let (outputs, [stdout, stderr, reply]) = Outputs::new(job)?;
        let (theirs, stdin) = io::pipe()?;
        rustix::io::ioctl_fionbio(&stdin, true)?;
        keeper.begin(job, limits, [theirs.as_fd(), stdout.as_fd(), stderr.as_fd(), reply.as_fd()])?;
        let unread = VecDeque::new();
        Ok(Self { speaker, keeper, outputs, stdin: Some(stdin), unread, stopping: false, ended: None })
    }

    fn runs(&self) -> bool {
        self.ended.is_none() && !self.stopping
    }

    /// Whether it will say no more.
    fn is_done(&self) -> bool {
        self.ended.is_some() || self.outputs.stdout.is_closed()
    }

    /// When to stop waiting for its keeper, unless that has reported.
    fn deadline(&mut self) -> io::Result<Option<Instant>> {
        if self.ended.is_some() { Ok(None) } else { self.keeper.deadline().map(Some) }
    }

    /// Its end, its three outputs, and room in its input.
    fn interests(&self, may_speak: bool) -> [Interest<'_>; INTERESTS] {
        let room = self.stdin.as_ref().map(|stdin| (stdin.as_fd(), PollFlags::OUT));
        [
            only_if(self.ended.is_none(), readable(self.keeper)),
            only_if(may_speak, self.outputs.stdout.interest()),
            self.outputs.stderr.interest(),
            self.outputs.reply.interest(),
            only_if(!self.unread.is_empty(), room),
        ]
    }

    /// Takes in whichever of its [`DialogueSide::interests`] are ready.
    fn listen(
        &mut self,
        ready: [bool; INTERESTS],
        other: &mut DialogueSide,
        dialogue: &mut Dialogue,
    ) -> io::Result<()> {
        let [ended, mut spoke, wrote_stderr, replied, _] = ready;
        if ended {
            self.ended = Some(self.keeper.report()?.into());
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
        if wrote_stderr {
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
        if let Some(stdin) = &mut self.stdin
            && !self.unread.is_empty()
        {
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
            self.keeper.stop(reason)?;
        }
        Ok(())
    }

    fn complete(self) -> io::Result<Execution> {
        self.outputs.complete(self.ended.unwrap_or_default())
    }
}
