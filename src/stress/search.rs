//! Tries inputs on every core. The lowest run that fails wins, so that a replay finds the same one.

use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::panel::{Finding, Hearing, Outcome, Panel, Seat};
use super::schedule::{Schedule, Ticket};
use super::source::{Source, fingerprint, size_of};
use super::tally::Tally;
use crate::engine::Halt;
use crate::model::Input;
use crate::process;

/// The most runs, and about the most elements, that a built-in solver is handed at once.
const BATCH_RUNS: u64 = 128;
const BATCH_ELEMENTS: usize = 100_000;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub struct Search<'a> {
    pub panel: &'a Panel<'a>,
    pub source: &'a Source<'a>,
    pub schedule: Schedule,
    pub runs: Option<u64>,
    pub deadline: Option<Instant>,
}

/// The run that ended a search.
pub struct Found {
    /// Counted from 0.
    pub run: u64,
    pub ticket: Ticket,
    pub finding: Finding,
}

/// What the threads share.
struct Board {
    tally: Tally,
    next: u64,
    /// No run from this one on is needed.
    end: u64,
    ending: Option<Result<Found, Halt>>,
}

impl Search<'_> {
    /// An interruption ends the search as the deadline does.
    pub fn run(
        &self,
        seats: &mut [Seat],
        mut progress: impl FnMut(&Tally),
    ) -> (Tally, Result<Option<Found>, Halt>) {
        let board = Mutex::new(Board {
            tally: Tally::default(),
            next: 0,
            end: self.runs.unwrap_or(u64::MAX),
            ending: None,
        });
        let (alive, all_done) = mpsc::channel::<()>();
        thread::scope(|scope| {
            for seat in seats {
                let (alive, board) = (alive.clone(), &board);
                scope.spawn(move || {
                    let _alive = alive;
                    while let Some(runs) = self.claim(board) {
                        self.try_runs(seat, runs, board);
                    }
                });
            }
            drop(alive);
            while all_done.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                progress(&lock(&board).tally);
            }
        });
        let board = board.into_inner().unwrap_or_else(PoisonError::into_inner);
        (board.tally, board.ending.transpose())
    }

    fn claim(&self, board: &Mutex<Board>) -> Option<Range<u64>> {
        let mut board = lock(board);
        if !self.needs(board.next, &board) || board.tally.is_futile(self.source.is_generated()) {
            return None;
        }
        // Batches start small, since most faults show at once.
        let count = if self.panel.wants_batches() { (1 + board.next / 8).min(BATCH_RUNS) } else { 1 };
        let runs = board.next..(board.next + count).min(board.end);
        board.next = runs.end;
        Some(runs)
    }

    /// Once a run has failed, the lower ones are finished even after the deadline.
    fn needs(&self, run: u64, board: &Board) -> bool {
        let is_late =
            board.ending.is_none() && self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        run < board.end && !is_late && process::interrupted().is_none()
    }

    fn try_runs(&self, seat: &mut Seat, runs: Range<u64>, board: &Mutex<Board>) {
        let (mut batch, mut elements) = (Vec::new(), 0);
        for run in runs.take_while(|run| self.needs(*run, &lock(board))) {
            match self.admit(seat, run, board) {
                Ok(None) => {}
                Ok(Some(input)) => {
                    elements += size_of(&input).0;
                    batch.push((run, input));
                }
                Err(halt) => lock(board).end_at(run, Err(halt)),
            }
            if elements > BATCH_ELEMENTS {
                self.judge(seat, std::mem::take(&mut batch), board);
                elements = 0;
            }
        }
        self.judge(seat, batch, board);
    }

    /// The run's input, if it is new and valid.
    fn admit(&self, seat: &mut Seat, run: u64, board: &Mutex<Board>) -> Result<Option<Input>, Halt> {
        let input = self.source.input(seat.runner, self.schedule.ticket(run))?;
        let fingerprint = fingerprint(&input);
        if !lock(board).tally.is_new(run, fingerprint) {
            return Ok(None);
        }
        let objection = self.panel.objection(seat, &input)?;
        let input = objection.is_none().then_some(input);
        lock(board).tally.note_validation(objection);
        Ok(input)
    }

    fn judge(&self, seat: &mut Seat, batch: Vec<(u64, Input)>, board: &Mutex<Board>) {
        let (runs, inputs): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
        let Some(&first) = runs.first() else { return };
        let cases = match self.panel.prepare(seat, inputs) {
            Ok(cases) => cases,
            Err(halt) => return lock(board).end_at(first, Err(halt)),
        };
        for (run, (case, solved)) in
            runs.into_iter().zip(cases).take_while(|(run, _)| self.needs(*run, &lock(board)))
        {
            let outcome = self.panel.judge(seat, case, solved, Hearing::Quick);
            let mut board = lock(board);
            board.tally.judged += usize::from(outcome.is_ok());
            match outcome {
                Ok(Outcome::Passed) => {}
                Ok(Outcome::Unanswered) => board.tally.unanswered += 1,
                Ok(Outcome::Failed(finding)) => {
                    board.end_at(run, Ok(Found { run, ticket: self.schedule.ticket(run), finding: *finding }))
                }
                Err(halt) => board.end_at(run, Err(halt)),
            }
        }
    }
}

impl Board {
    fn end_at(&mut self, run: u64, ending: Result<Found, Halt>) {
        // An interrupted run must not hide what a higher one found.
        if run < self.end && !matches!(ending, Err(Halt::Interrupted)) {
            (self.end, self.ending) = (run, Some(ending));
        }
    }
}

fn lock(board: &Mutex<Board>) -> MutexGuard<'_, Board> {
    board.lock().unwrap_or_else(PoisonError::into_inner)
}
