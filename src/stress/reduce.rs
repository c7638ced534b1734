//! Makes a failing input as small as it can be, within a time budget.
//!
//! The [`InputSupply`] says what to try, and this module tries it with real runs. Several candidates are judged at
//! once, one on each core, but only the first of them that fails is taken. That is the one that a single core
//! would have taken, so the result does not depend on the number of cores.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::finding::{Blame, Finding};
use super::inputs::InputSupply;
use super::measure::{Extent, fingerprint, written_length};
use super::oracle::{Oracle, Outcome};
use super::schedule::InputRequest;
use super::search::FailingRun;
use super::worker::StressWorker;
use crate::model::{Input, Verdict};
use crate::schema::Halted;
use crate::{parallel, process};

/// Edits shrink an input of up to this many elements sooner than drawing new ones would.
const SMALL_ENOUGH_TO_EDIT: usize = 200;

pub struct Reduced {
    pub finding: Finding,
    /// Whether every step was tried; if not, time ran out or the user interrupted.
    pub is_complete: bool,
}

/// Holds the smallest failing input so far, and judges candidates for its place.
pub struct Reducer<'a, 'r> {
    oracle: &'a Oracle<'a>,
    workers: &'a mut [StressWorker<'r>],
    best: Finding,
    /// The fingerprints of the candidates that were not taken.
    passed: HashSet<u64>,
    deadline: Instant,
    progress: &'a dyn Fn(&Input),
}

/// `progress` sees each smaller input that still fails.
pub fn reduce(
    oracle: &Oracle,
    supply: &InputSupply,
    workers: &mut [StressWorker],
    failing: &FailingRun,
    budget: Duration,
    progress: &dyn Fn(&Input),
) -> Reduced {
    let first = &failing.finding;
    let mut reducer = Reducer {
        oracle,
        workers,
        best: first.clone(),
        passed: HashSet::new(),
        deadline: Instant::now() + budget,
        progress,
    };
    let is_complete = reducer.shrink(supply, failing.request).is_ok();
    let smallest = reducer.best;
    let finding = match oracle.confirm(workers[0].runner, &smallest.case.input) {
        Ok(Some(confirmed)) if confirmed.blame == first.blame => *confirmed,
        Ok(_) => first.clone(),
        Err(_interrupted) => smallest,
    };
    Reduced { finding, is_complete }
}

impl Reducer<'_, '_> {
    fn shrink(&mut self, supply: &InputSupply, request: InputRequest) -> Result<(), Halted> {
        if supply.is_generated() || Extent::of(self.input()).count > SMALL_ENOUGH_TO_EDIT {
            self.ask_for_smaller(supply, request)?;
        }
        supply.shrink(self)
    }

    /// Asks for new inputs of growing size, several of each, until a size has one that fails.
    fn ask_for_smaller(&mut self, supply: &InputSupply, failing: InputRequest) -> Result<(), Halted> {
        let length_at_first = written_length(self.input());
        // Edits get to a large input sooner than this would.
        let largest = if supply.is_generated() { failing.size } else { failing.size / 2 };
        let mut size = 1;
        while size <= largest && written_length(self.input()) == length_at_first {
            let seeds = if size <= 8 { 12 } else { 4 };
            let requests = (0..seeds).map(|offset| InputRequest { seed: failing.seed ^ offset, size });
            self.check_time()?;
            let made = parallel::map(self.workers, &Vec::from_iter(requests), |worker, request| {
                supply.input(worker.runner, *request)
            });
            let mut smaller: Vec<_> = made.into_iter().flatten().collect();
            smaller.retain(|input| written_length(input) < length_at_first);
            smaller.sort_by_cached_key(written_length);
            self.first_failing(&mut smaller.into_iter())?;
            size += size.div_ceil(4);
        }
        Ok(())
    }

    pub fn input(&self) -> &Input {
        &self.best.case.input
    }

    /// Takes the first candidate that fails as the best does, and gives its position. It looks only as many
    /// candidates ahead as there are cores.
    pub fn first_failing(
        &mut self,
        candidates: &mut dyn Iterator<Item = Input>,
    ) -> Result<Option<usize>, Halted> {
        let mut candidates = candidates.enumerate();
        loop {
            self.check_time()?;
            let untried = candidates.by_ref().filter(|(_, input)| !self.passed.contains(&fingerprint(input)));
            let batch: Vec<_> = untried.take(self.workers.len()).collect();
            if batch.is_empty() {
                return Ok(None);
            }
            let (oracle, best) = (self.oracle, &self.best);
            let findings = parallel::map(self.workers, &batch, |worker, (_, input)| {
                judge_candidate(oracle, worker, input, best).filter(|finding| finding.fails_like(best))
            });
            for ((position, input), finding) in batch.iter().zip(findings) {
                if let Some(finding) = finding {
                    (self.progress)(input);
                    self.best = *finding;
                    return Ok(Some(*position));
                }
                self.passed.insert(fingerprint(input));
            }
        }
    }

    pub fn check_time(&self) -> Result<(), Halted> {
        if self.stop_test()() { Err(Halted) } else { Ok(()) }
    }

    /// Tells whether shrinking is over, to code that runs while the reducer is in use.
    pub fn stop_test(&self) -> impl Fn() -> bool + use<> {
        let deadline = self.deadline;
        move || Instant::now() >= deadline || process::interrupted().is_some()
    }
}

/// A candidate that troubles the validator, a reference or the checker is just not taken.
fn judge_candidate(
    oracle: &Oracle,
    worker: &mut StressWorker,
    candidate: &Input,
    best: &Finding,
) -> Option<Box<Finding>> {
    if oracle.objection(worker.runner, candidate).ok()?.is_some() {
        return None;
    }
    if best.blame == Blame::Solution && best.evaluation.verdict == Verdict::TimeLimit {
        return oracle.judge_with_more_time(worker.runner, candidate).ok()?;
    }
    match oracle.judge_candidate(worker, candidate).ok()? {
        Outcome::Failed(finding) => Some(finding),
        Outcome::Passed | Outcome::BeyondReference | Outcome::RefusedByReference => None,
    }
}
