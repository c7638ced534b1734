//! What a search has done so far, and what that says about a search that found nothing.
//!
//! Finding nothing proves little if the inputs were invalid, all the same, or never compared with an answer.
//! These counts turn each of those into a warning or an error.

use std::collections::HashMap;

use super::setup::StressSetup;
use crate::diag::Diagnostic;
use crate::text::counted;

/// Enough runs to tell that more would go the same way.
const FAIR_SAMPLE: usize = 200;
const MOST_REMEMBERED: usize = 1 << 21;

#[derive(Debug, Default)]
pub struct SearchStatistics {
    /// Inputs that were made, repeats among them.
    pub runs: usize,
    /// Different valid inputs that were judged.
    pub judged: usize,
    /// The first run that was passed over to save time.
    pub first_passed_over: Option<u64>,
    pub(super) beyond_reference: usize,
    pub(super) refused_by_reference: usize,
    different: usize,
    valid: usize,
    rejected: usize,
    first_objection: Option<String>,
    /// The first run to make each input, by its fingerprint.
    first_runs: HashMap<u64, u64>,
    repeats_in_a_row: usize,
}

impl SearchStatistics {
    /// Whether no lower run has made this input. A higher one does not count: the lowest that fails must win.
    pub(super) fn is_new(&mut self, run: u64, fingerprint: u64) -> bool {
        self.runs += 1;
        let first_run = self.first_runs.get(&fingerprint).copied();
        if first_run.is_some() {
            self.repeats_in_a_row += 1;
        } else {
            self.repeats_in_a_row = 0;
            self.different += 1;
        }
        let is_new = first_run.is_none_or(|first_run| run < first_run);
        if is_new && self.first_runs.len() < MOST_REMEMBERED {
            self.first_runs.insert(fingerprint, run);
        }
        is_new
    }

    pub(super) fn note_passed_over(&mut self, run: u64) {
        self.first_passed_over = Some(self.first_passed_over.map_or(run, |first| first.min(run)));
        // Its input might have been new.
        self.repeats_in_a_row = 0;
    }

    pub(super) fn note_validation(&mut self, objection: Option<String>) {
        match objection {
            None => self.valid += 1,
            Some(objection) => {
                self.rejected += 1;
                self.first_objection.get_or_insert(objection);
            }
        }
    }

    /// Whether going on is of no use: nothing new turns up, or nothing valid.
    pub(super) fn is_futile(&self, is_generated: bool) -> bool {
        // A draw is cheap, and a generator's run is not.
        let most_repeats =
            if is_generated { FAIR_SAMPLE + 5 * self.different } else { 2000 + 20 * self.different };
        self.repeats_in_a_row > most_repeats
            || (self.rejected >= FAIR_SAMPLE && self.is_nearly_all_rejected())
    }

    fn is_nearly_all_rejected(&self) -> bool {
        self.rejected > 49 * self.valid
    }

    /// Why a search that found nothing shows less than it seems to. An error means that it is no pass.
    pub fn doubts(&self, setup: &StressSetup) -> Vec<Diagnostic> {
        let mut doubts = Vec::from_iter(self.rejections());
        if self.judged == 0 && !self.is_nearly_all_rejected() {
            doubts.push(Diagnostic::error("no input was judged in the time given"));
        }
        doubts.extend(self.repeats(setup));
        doubts.extend(self.uncompared(setup));
        doubts
    }

    fn rejections(&self) -> Option<Diagnostic> {
        let objection = self.first_objection.as_ref()?;
        let all = counted(self.rejected + self.valid, "input");
        let message =
            format!("the validator rejected {} of {all}; the first time, {objection}", self.rejected);
        if self.is_nearly_all_rejected() {
            let mend = "check the validator, or make inputs that suit it with `params` or a `generator`";
            return Some(Diagnostic::error(message).help(mend));
        }
        Some(Diagnostic::warning(message))
    }

    fn repeats(&self, setup: &StressSetup) -> Option<Diagnostic> {
        let generator = setup.problem.generator.as_ref()?;
        if self.runs < 4 * self.different.max(1) {
            return None;
        }
        let message = format!(
            "the generator repeats itself: it gave the same input again and again, only {} in {} runs",
            counted(self.different, "different input"),
            self.runs
        );
        Some(
            Diagnostic::warning(message)
                .in_file(&generator.path)
                .help(super::generator::seeding_help(generator)),
        )
    }

    fn uncompared(&self, setup: &StressSetup) -> Vec<Diagnostic> {
        let mut doubts = Vec::new();
        let problem = &setup.problem;
        let compares_answers = problem.interface.needs_answer() && !problem.may_reject_right_answers();
        let beyond_reference = if compares_answers { self.beyond_reference } else { 0 };
        if beyond_reference > 0 {
            let inputs = counted(beyond_reference, "input");
            doubts.push(Diagnostic::warning(format!(
                "the reference broke its limits; {inputs} could be checked only for crashes and limits"
            )));
        }
        if self.refused_by_reference > 0 {
            let inputs = counted(self.refused_by_reference, "input");
            doubts.push(Diagnostic::warning(format!(
                "the reference crashed on {inputs}, which may be illegal; the solution did not get them"
            )));
        }
        let uncompared = beyond_reference + self.refused_by_reference;
        if 2 * uncompared > self.judged {
            let message = format!("most inputs went uncompared: {uncompared} of {}", self.judged);
            doubts.push(Diagnostic::error(message).help(
                "mend the reference, or keep inputs to what it can answer with `params`, `rules` or a `generator`",
            ));
        }
        if let [reference] = setup.references.as_slice() {
            for doubt in &mut doubts {
                doubt.file.clone_from(&reference.path);
            }
        }
        doubts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeat_is_judged_again_only_for_a_lower_run() {
        let mut statistics = SearchStatistics::default();
        assert_eq!([7, 3, 5, 9].map(|run| statistics.is_new(run, 1)), [true, true, false, false]);
        assert_eq!((statistics.runs, statistics.different), (4, 1));
    }
}
