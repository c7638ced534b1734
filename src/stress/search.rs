//! Tries inputs on every core until one fails or the time is up.
//!
//! Runs are numbered, and of those that fail the lowest is reported, even if a higher one failed sooner. A replay
//! with any number of threads therefore finds the same input.

use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::finding::Finding;
use super::inputs::InputSupply;
use super::measure::{Extent, fingerprint};
use super::oracle::{Oracle, Outcome};
use super::pace::Pace;
use super::schedule::{Aim, InputRequest, Schedule};
use super::statistics::SearchStatistics;
use super::worker::StressWorker;
use crate::engine::Halt;
use crate::model::{Input, Verdict};
use crate::process;

/// The most runs, and about the most elements, that a built-in solver is handed at once.
const BATCH_RUNS: u64 = 128;
const BATCH_ELEMENTS: usize = 100_000;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub struct Search<'a> {
    pub oracle: &'a Oracle<'a>,
    pub supply: &'a InputSupply<'a>,
    pub schedule: Schedule,
    /// Counted from 0.
    pub runs: Range<u64>,
    pub deadline: Option<Instant>,
}

/// The run that ended a search.
pub struct FailingRun {
    /// Counted from 0.
    pub run: u64,
    pub request: InputRequest,
    pub finding: Finding,
}

/// What the threads share.
struct SearchState {
    statistics: SearchStatistics,
    /// Only a search for wrong answers that is limited by time has one.
    pace: Option<Pace>,
    /// The runs that no thread has taken, and that may still be needed.
    remaining: Range<u64>,
    ending: Option<Result<FailingRun, Halt>>,
}

/// An input that is new and valid, and waits to be judged.
struct PendingRun {
    run: u64,
    request: InputRequest,
    input: Input,
    /// What making and validating it took.
    time: Duration,
}

impl Search<'_> {
    /// An interruption ends the search as the deadline does. `progress` is called on this thread.
    pub fn run(
        &self,
        workers: &mut [StressWorker],
        mut progress: impl FnMut(&SearchStatistics),
    ) -> (SearchStatistics, Result<Option<FailingRun>, Halt>) {
        let is_paced = self.deadline.is_some() && self.schedule.aim == Aim::Answers;
        let state = Mutex::new(SearchState {
            statistics: SearchStatistics::default(),
            pace: if is_paced { Some(Pace::default()) } else { None },
            remaining: self.runs.clone(),
            ending: None,
        });
        let (alive, all_done) = mpsc::channel::<()>();
        thread::scope(|scope| {
            for worker in workers {
                let (alive, state) = (alive.clone(), &state);
                scope.spawn(move || {
                    let _alive = alive;
                    while let Some(runs) = self.take_runs(state) {
                        self.try_runs(worker, runs, state);
                    }
                });
            }
            drop(alive);
            while all_done.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                progress(&lock(&state).statistics);
            }
        });
        let state = state.into_inner().unwrap_or_else(PoisonError::into_inner);
        (state.statistics, state.ending.transpose())
    }

    /// The next runs for one thread, less those that are passed over; `None` when the search is at its end.
    fn take_runs(&self, state: &Mutex<SearchState>) -> Option<Vec<u64>> {
        let mut state = lock(state);
        let next = state.remaining.start;
        if !self.is_needed(next, &state) || state.statistics.is_futile(self.supply.is_generated()) {
            return None;
        }
        // Batches start small, since most bugs show at once.
        let count = if self.oracle.wants_batches() { (1 + next / 8).min(BATCH_RUNS) } else { 1 };
        state.remaining.start = next.saturating_add(count).min(state.remaining.end);

        let mut runs = Vec::new();
        for run in next..state.remaining.start {
            if state.pace.as_ref().is_some_and(|pace| !pace.allows(self.schedule.request(run).size)) {
                state.statistics.note_passed_over(run);
            } else {
                runs.push(run);
            }
        }
        Some(runs)
    }

    /// Once a run has failed, the lower ones are finished even after the deadline.
    fn is_needed(&self, run: u64, state: &SearchState) -> bool {
        let is_late =
            state.ending.is_none() && self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        run < state.remaining.end && !is_late && process::interrupted().is_none()
    }

    fn try_runs(&self, worker: &mut StressWorker, runs: Vec<u64>, state: &Mutex<SearchState>) {
        let (mut batch, mut elements) = (Vec::new(), 0);
        for run in runs {
            if !self.is_needed(run, &lock(state)) {
                break;
            }
            match self.prepare(worker, run, state) {
                Ok(None) => {}
                Ok(Some(pending)) => {
                    elements += Extent::of(&pending.input).count;
                    batch.push(pending);
                }
                Err(halt) => lock(state).end_at(run, Err(halt)),
            }
            if elements > BATCH_ELEMENTS {
                self.judge_batch(worker, &std::mem::take(&mut batch), state);
                elements = 0;
            }
        }
        self.judge_batch(worker, &batch, state);
    }

    /// Makes the run's input, and keeps it if it is new and valid.
    fn prepare(
        &self,
        worker: &mut StressWorker,
        run: u64,
        state: &Mutex<SearchState>,
    ) -> Result<Option<PendingRun>, Halt> {
        let (start, request) = (Instant::now(), self.schedule.request(run));
        let input = self.supply.input(worker.runner, request)?;
        let fingerprint = fingerprint(&input);
        let is_new = lock(state).statistics.is_new(run, fingerprint);
        if is_new {
            let objection = self.oracle.objection(worker.runner, &input)?;
            let is_valid = objection.is_none();
            lock(state).statistics.note_validation(objection);
            if is_valid {
                return Ok(Some(PendingRun { run, request, input, time: start.elapsed() }));
            }
        }
        if let Some(pace) = &mut lock(state).pace {
            pace.note_dropped(request.size, start.elapsed());
        }
        Ok(None)
    }

    fn judge_batch(&self, worker: &mut StressWorker, batch: &[PendingRun], state: &Mutex<SearchState>) {
        let Some(first) = batch.first() else { return };
        let inputs: Vec<_> = batch.iter().map(|pending| &pending.input).collect();
        let answers = match self.oracle.solve_batch(worker.runner, &inputs) {
            Ok(answers) => answers,
            Err(halt) => return lock(state).end_at(first.run, Err(halt)),
        };
        for (pending, answer) in batch.iter().zip(answers) {
            if !self.is_needed(pending.run, &lock(state)) {
                break;
            }
            let start = Instant::now();
            match self.oracle.judge(worker, &pending.input, answer) {
                Ok(outcome) => lock(state).note_outcome(pending, outcome, start.elapsed()),
                Err(halt) => lock(state).end_at(pending.run, Err(halt)),
            }
        }
    }
}

impl SearchState {
    fn note_outcome(&mut self, pending: &PendingRun, outcome: Outcome, time: Duration) {
        let &PendingRun { run, request, .. } = pending;
        self.statistics.judged += 1;
        if let Some(pace) = &mut self.pace {
            pace.note_judged(request.size, pending.time + time);
        }
        match outcome {
            Outcome::Passed => {}
            Outcome::BeyondReference => self.statistics.beyond_reference += 1,
            Outcome::RefusedByReference => self.statistics.refused_by_reference += 1,
            Outcome::Failed(finding) if self.has_better_find_than(&finding) => {
                self.statistics.note_passed_over(run)
            }
            Outcome::Failed(finding) => self.end_at(run, Ok(FailingRun { run, request, finding: *finding })),
        }
    }

    /// While one core waited out a time limit, another may have found a wrong answer, which says more.
    fn has_better_find_than(&self, finding: &Finding) -> bool {
        let is_slow = |finding: &Finding| finding.evaluation.verdict == Verdict::TimeLimit;
        let Some(Ok(found)) = &self.ending else { return false };
        self.pace.is_some() && is_slow(finding) && !is_slow(&found.finding)
    }

    fn end_at(&mut self, run: u64, ending: Result<FailingRun, Halt>) {
        // An interrupted run must not hide what a higher one found.
        if run < self.remaining.end && !matches!(ending, Err(Halt::Interrupted)) {
            self.remaining.end = run;
            self.ending = Some(ending);
        }
    }
}

fn lock(state: &Mutex<SearchState>) -> MutexGuard<'_, SearchState> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}
