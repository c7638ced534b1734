//! What a search has done so far, and what that says about its inputs.

use std::collections::HashMap;

use crate::diag::Diagnostic;
use crate::model::Problem;
use crate::text::counted;

#[derive(Debug, Default)]
pub struct Tally {
    /// Inputs that were made, repeats among them.
    pub runs: usize,
    /// Different inputs that the solution was given.
    pub judged: usize,
    pub(super) unanswered: usize,
    different: usize,
    valid: usize,
    rejected: usize,
    first_objection: Option<String>,
    /// The first run to make each input, by its fingerprint.
    first_runs: HashMap<u64, u64>,
    repeats_in_a_row: usize,
}

impl Tally {
    /// Whether no lower run has made this input. A higher one does not count: the lowest that fails must win.
    pub(super) fn is_new(&mut self, run: u64, fingerprint: u64) -> bool {
        const MOST_REMEMBERED: usize = 1 << 21;
        self.runs += 1;
        let first = self.first_runs.get(&fingerprint).copied();
        self.different += usize::from(first.is_none());
        self.repeats_in_a_row = if first.is_some() { self.repeats_in_a_row + 1 } else { 0 };
        let is_new = first.is_none_or(|first| run < first);
        if is_new && self.first_runs.len() < MOST_REMEMBERED {
            self.first_runs.insert(fingerprint, run);
        }
        is_new
    }

    pub(super) fn note_validation(&mut self, objection: Option<String>) {
        *if objection.is_some() { &mut self.rejected } else { &mut self.valid } += 1;
        self.first_objection = self.first_objection.take().or(objection);
    }

    /// Whether going on is of no use: nothing new turns up, or nothing valid.
    pub(super) fn is_futile(&self, is_generated: bool) -> bool {
        const FAIR_SAMPLE: usize = 200;
        // A draw is cheap, and a generator's run is not.
        let patience =
            if is_generated { FAIR_SAMPLE + 5 * self.different } else { 2000 + 20 * self.different };
        self.repeats_in_a_row > patience || (self.rejected >= FAIR_SAMPLE && self.is_starved())
    }

    fn is_starved(&self) -> bool {
        self.rejected > 49 * self.valid
    }

    /// Why a search that found nothing shows less than it seems to. An error means that it shows nothing.
    pub fn doubts(&self, problem: &Problem) -> Vec<Diagnostic> {
        let mut doubts = Vec::new();
        if let Some(objection) = &self.first_objection {
            let all = counted(self.rejected + self.valid, "input");
            let message =
                format!("the validator rejected {} of {all}; the first time, {objection}", self.rejected);
            doubts.push(match self.is_starved() {
                true => Diagnostic::error(message)
                    .help("check the validator, or make inputs that suit it with `params` or a `generator`"),
                false => Diagnostic::warning(message),
            });
        }
        if self.judged == 0 && !self.is_starved() {
            doubts.push(Diagnostic::error("no input was judged in the time given"));
        }
        if let Some(generator) = &problem.generator
            && self.runs >= 4 * self.different.max(1)
        {
            let gave = counted(self.different, "different input");
            let message = format!(
                "the generator repeats itself: it gave the same input again and again, only {gave} in {} runs",
                self.runs
            );
            doubts.push(
                Diagnostic::warning(message)
                    .in_file(&generator.path)
                    .help("it should seed itself from its first argument"),
            );
        }
        if self.unanswered > 0 {
            let inputs = counted(self.unanswered, "input");
            let message = format!(
                "the reference broke its limits on large inputs; {inputs} could be checked only for crashes and limits"
            );
            doubts.push(Diagnostic { file: problem.reference.clone(), ..Diagnostic::warning(message) });
        }
        doubts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeat_is_judged_again_only_for_a_lower_run() {
        let mut tally = Tally::default();
        assert_eq!([7, 3, 5, 9].map(|run| tally.is_new(run, 1)), [true, true, false, false]);
        assert_eq!((tally.runs, tally.different), (4, 1));
    }
}
