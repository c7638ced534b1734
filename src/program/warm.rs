//! Chooses between a program's warm and plain paths, so that the warm one never changes a verdict.
//!
//! The *plain* path is what a plain compile and run does. A *warm* path starts faster, as a fork or
//! with a JVM's class archive. Its result is taken only where the plain path would give the same: a
//! failure is run again on the plain path, and so is a pass that came close to a limit. Once the
//! two paths have differed, the program stays on the plain one.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::Duration;

use bytesize::MIB;

use crate::model::{Execution, Limits, Verdict};

/// More time and memory than any start takes, and so more than a warm path can leave uncounted.
const START_TIME: Duration = Duration::from_millis(100);
const START_MEMORY: u64 = 16 * MIB;
/// A run this long gains nothing from a warm start, and would be costly to repeat.
const LONG_RUN: Duration = Duration::from_millis(500);
/// After both paths have given the same wrong answer this often, wrong answers are the program's own.
const ENOUGH_AGREEMENTS: u32 = 4;

/// Which of a program's two commands starts it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StartPath {
    Warm,
    Plain,
}

/// How far a caller trusts the warm path.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Confirmation {
    /// A failure is confirmed on the plain path.
    #[default]
    Failures,
    /// A failure is returned as it is, for a search that confirms only what it reports.
    Never,
    /// Only the plain path runs, for an answer that is to be saved.
    Always,
}

/// A run and what was made of it.
pub trait JudgedRun {
    fn verdict(&self) -> Verdict;
    fn execution(&self) -> Option<&Execution>;
}

/// A result, once the paths have been compared as far as they need to be.
pub struct Confirmed<T> {
    pub result: T,
    /// It failed, and then passed on both paths.
    pub is_flaky: bool,
}

/// What the runs of one program have shown of its warm path, on all threads.
#[derive(Debug, Default)]
pub struct WarmHistory {
    paths_differ: AtomicBool,
    /// The next run is likely to be as heavy, so it starts on the plain path and is not repeated.
    last_run_was_heavy: AtomicBool,
    same_wrong_answers: AtomicU32,
}

impl WarmHistory {
    /// Calls `attempt` on one path or more, and returns the result that stands.
    pub fn confirm<T: JudgedRun, E>(
        &self,
        confirmation: Confirmation,
        limits: &Limits,
        mut attempt: impl FnMut(StartPath) -> Result<T, E>,
    ) -> Result<Confirmed<T>, E> {
        let stands = |result| Ok(Confirmed { result, is_flaky: false });
        let mut attempt = |path| {
            let result = attempt(path)?;
            let is_heavy = result.execution().is_some_and(|run| is_heavy(run, limits));
            self.last_run_was_heavy.store(is_heavy, Relaxed);
            Ok(result)
        };
        if confirmation == Confirmation::Always
            || self.paths_differ.load(Relaxed)
            || self.last_run_was_heavy.load(Relaxed)
        {
            return stands(attempt(StartPath::Plain)?);
        }
        let warm = attempt(StartPath::Warm)?;
        if !self.is_in_doubt(&warm, confirmation, limits) {
            return stands(warm);
        }
        let plain = attempt(StartPath::Plain)?;
        if plain.verdict() == warm.verdict() {
            if plain.verdict() == Verdict::WrongAnswer && answer(&plain) == answer(&warm) {
                self.same_wrong_answers.fetch_add(1, Relaxed);
            }
            return stands(plain);
        }
        // A program that fails only now and then must not pass for having had a second try.
        if passes(&plain) && passes(&attempt(StartPath::Warm)?) {
            return Ok(Confirmed { result: warm, is_flaky: true });
        }
        self.paths_differ.store(true, Relaxed);
        stands(plain)
    }

    /// Whether the plain path might judge the run otherwise.
    fn is_in_doubt(&self, warm: &impl JudgedRun, confirmation: Confirmation, limits: &Limits) -> bool {
        if passes(warm) {
            return warm.execution().is_some_and(|run| is_near_a_limit(run, limits));
        }
        let is_known_wrong = warm.verdict() == Verdict::WrongAnswer
            && self.same_wrong_answers.load(Relaxed) >= ENOUGH_AGREEMENTS;
        confirmation != Confirmation::Never && !is_known_wrong
    }
}

fn passes(result: &impl JudgedRun) -> bool {
    matches!(result.verdict(), Verdict::Accepted | Verdict::Skipped)
}

fn answer(result: &impl JudgedRun) -> Option<(&[u8], &[u8])> {
    result.execution().map(|run| (&*run.stdout, &*run.reply))
}

fn is_near_a_limit(run: &Execution, limits: &Limits) -> bool {
    run.cpu + START_TIME > limits.time || limits.memory.is_some_and(|limit| run.memory + START_MEMORY > limit)
}

fn is_heavy(run: &Execution, limits: &Limits) -> bool {
    run.cpu > LONG_RUN || run.stopped.is_some() || is_near_a_limit(run, limits)
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Accepted, MemoryLimit, RuntimeError, TimeLimit, WrongAnswer};
    use super::*;
    use crate::model::Output;

    const LIMITS: Limits = Limits { time: Duration::from_secs(2), memory: Some(256 * MIB), output: MIB };

    impl JudgedRun for (Verdict, Execution) {
        fn verdict(&self) -> Verdict {
            self.0
        }

        fn execution(&self) -> Option<&Execution> {
            Some(&self.1)
        }
    }

    /// Judges a case whose runs end as listed. Returns the verdict, and the initial of each path taken.
    fn judge_runs(
        history: &WarmHistory,
        how: Confirmation,
        runs: &[(Verdict, Execution)],
    ) -> (Verdict, String) {
        let mut paths = String::new();
        let confirmed = history.confirm(how, &LIMITS, |path| {
            paths.push(if path == StartPath::Warm { 'w' } else { 'p' });
            runs.get(paths.len() - 1).cloned().ok_or("one run too many")
        });
        (confirmed.unwrap().result.0, paths)
    }

    fn judge(history: &WarmHistory, verdicts: &[Verdict]) -> (Verdict, String) {
        let runs: Vec<_> = verdicts.iter().map(|&verdict| (verdict, Execution::default())).collect();
        judge_runs(history, Confirmation::Failures, &runs)
    }

    #[test]
    fn a_failure_that_both_paths_give_leaves_the_warm_one_in_use() {
        let history = WarmHistory::default();
        for _ in 0..10 {
            assert_eq!(judge(&history, &[RuntimeError, RuntimeError]), (RuntimeError, "wp".into()));
        }
        assert_eq!(judge(&history, &[Accepted]), (Accepted, "w".into()));
    }

    #[test]
    fn once_the_paths_differ_the_plain_one_stands() {
        for (verdicts, paths) in
            [(&[WrongAnswer, Accepted, WrongAnswer][..], "wpw"), (&[RuntimeError, WrongAnswer], "wp")]
        {
            let history = WarmHistory::default();
            assert_eq!(judge(&history, verdicts), (verdicts[1], paths.into()));
            assert_eq!(judge(&history, &[Accepted]), (Accepted, "p".into()));
        }
    }

    #[test]
    fn a_failure_that_the_warm_path_does_not_repeat_is_the_programs_own() {
        let history = WarmHistory::default();
        assert_eq!(judge(&history, &[WrongAnswer, Accepted, Accepted]), (WrongAnswer, "wpw".into()));
        assert_eq!(judge(&history, &[Accepted]), (Accepted, "w".into()));
    }

    #[test]
    fn only_identical_wrong_answers_end_the_confirming_of_wrong_answers() {
        let history = WarmHistory::default();
        let printing = |text: &'static str| {
            (WrongAnswer, Execution { stdout: Output::new(text), ..Execution::default() })
        };
        for _ in 0..ENOUGH_AGREEMENTS {
            assert_eq!(judge_runs(&history, Confirmation::Failures, &[printing("1"), printing("2")]).1, "wp");
            assert_eq!(judge(&history, &[WrongAnswer, WrongAnswer]).1, "wp");
        }
        assert_eq!(judge(&history, &[WrongAnswer]).1, "w");
        assert_eq!(judge(&history, &[RuntimeError, RuntimeError]).1, "wp");
    }

    #[test]
    fn a_pass_close_to_a_limit_is_confirmed_even_in_a_search() {
        let slow = Execution { cpu: LIMITS.time - START_TIME / 2, ..Execution::default() };
        let large = Execution { memory: 250 * MIB, ..Execution::default() };
        for (run, verdict) in [(slow, TimeLimit), (large, MemoryLimit)] {
            let runs = [(Accepted, run.clone()), (verdict, run)];
            assert_eq!(
                judge_runs(&WarmHistory::default(), Confirmation::Never, &runs),
                (verdict, "wp".into())
            );
        }
    }

    #[test]
    fn slow_cases_in_a_row_are_run_once_each() {
        let history = WarmHistory::default();
        let runs = vec![(TimeLimit, Execution { cpu: LIMITS.time, ..Execution::default() }); 2];
        assert_eq!(judge_runs(&history, Confirmation::Failures, &runs).1, "wp");
        assert_eq!(judge_runs(&history, Confirmation::Failures, &runs).1, "p");
        assert_eq!(judge(&history, &[Accepted]).1, "p");
        assert_eq!(judge(&history, &[Accepted]).1, "w");
    }

    #[test]
    fn a_caller_may_keep_to_one_path() {
        let runs = [(RuntimeError, Execution::default())];
        assert_eq!(judge_runs(&WarmHistory::default(), Confirmation::Never, &runs).1, "w");
        assert_eq!(judge_runs(&WarmHistory::default(), Confirmation::Always, &runs).1, "p");
    }
}
