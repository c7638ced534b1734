//! Tries the candidates of shrinking with real runs, and keeps the smallest that fails.
//!
//! Several candidates are judged at once, one on each core, but only the first of them that fails is taken. That is
//! the one that a single core would have taken, so the result does not depend on the number of cores.

use std::collections::HashSet;
use std::time::Instant;

use super::finding::{Blame, Finding};
use super::measure::fingerprint;
use super::oracle::{Oracle, Outcome};
use super::worker::StressWorker;
use crate::model::{Input, Verdict};
use crate::schema::Halted;
use crate::{parallel, process};

/// Holds the smallest failing input so far, and judges candidates for its place.
pub struct Reducer<'a, 'r> {
    oracle: &'a Oracle<'a>,
    pub workers: &'a mut [StressWorker<'r>],
    pub best: Finding,
    /// The fingerprints of the candidates that were not taken.
    passed: HashSet<u64>,
    deadline: Instant,
    progress: &'a dyn Fn(&Input),
}

impl<'a, 'r> Reducer<'a, 'r> {
    pub fn new(
        oracle: &'a Oracle<'a>,
        workers: &'a mut [StressWorker<'r>],
        first: Finding,
        deadline: Instant,
        progress: &'a dyn Fn(&Input),
    ) -> Self {
        Self { oracle, workers, best: first, passed: HashSet::new(), deadline, progress }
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
