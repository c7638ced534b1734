//! What `judge stress` shows as it goes: the search, the shrinking, and the find.

use std::cell::RefCell;
use std::fmt::Display;
use std::time::Duration;

use indicatif::ProgressBar;

use super::console::{Console, Verbosity};
use super::style::{BAD, BOLD, GOOD, paint};
use crate::diag::Diagnostic;
use crate::model::{PlannedSolution, Problem, Record, Verdict};
use crate::text::{counted, printable, printable_lines, time};

pub struct SearchDisplay<'a> {
    console: &'a Console,
    spinner: RefCell<ProgressBar>,
}

/// Why shrinking stopped.
#[derive(Debug, Clone, Copy)]
pub enum ShrinkEnding {
    Complete,
    /// The input could not be edited, since nothing tells whether the result is legal.
    NeedsValidator,
    OutOfTime,
    Interrupted,
}

impl<'a> SearchDisplay<'a> {
    pub fn new(console: &'a Console) -> Self {
        Self { console, spinner: RefCell::new(ProgressBar::hidden()) }
    }

    pub fn working_on(&self, work: &'static str) {
        self.spinner.replace(self.console.start_progress(None).with_message(work));
    }

    /// Shows how inputs may differ from the legal ones. A guessed description stands unindented, to be pasted.
    pub fn caveats(&self, guess: Option<&str>, caveats: &[Diagnostic]) {
        if let Some(guess) = guess {
            let warning =
                Diagnostic::warning("this problem has no `format`, so one was guessed from its cases");
            self.console.diagnose(&warning.help("put it in judge.toml, with the statement's own bounds"));
            self.console.aside(printable_lines(&format!("\n{guess}")));
        }
        caveats.iter().for_each(|caveat| self.console.diagnose(caveat));
    }

    pub fn started(
        &self,
        problem: &Problem,
        solution: &PlannedSolution,
        references: &[PlannedSolution],
        finds_wrong_answers: bool,
        seed: u64,
    ) {
        let labels: Vec<_> = references.iter().map(|reference| &*reference.label).collect();
        let manner = match (finds_wrong_answers, labels.is_empty()) {
            (true, false) => format!("against {}", labels.join(" and ")),
            (true, true) => "with its interactor".into(),
            (false, false) => {
                "for crashes and broken limits only, as it has several answers and no checker".into()
            }
            (false, true) => "with no reference, for crashes and broken limits only".into(),
        };
        if self.console.verbosity > Verbosity::Quiet {
            let (name, label) = (&problem.name, &solution.label);
            self.console.say(printable(&format!("stressing {name} ({label}) {manner}, seed {seed}")));
        }
        self.working_on("searching");
    }

    pub fn searching(&self, inputs: usize, elapsed: Duration) {
        self.spinner.borrow().set_message(speed(inputs, elapsed));
    }

    pub fn found_nothing(&self, is_interrupted: bool, runs: usize, inputs: usize, elapsed: Duration) {
        let label = if is_interrupted { paint(BOLD, "interrupted:") } else { paint(GOOD, "PASS") };
        self.console.say(format!(
            "{label} no failure in {}: {}",
            counted(runs, "run"),
            speed(inputs, elapsed)
        ));
    }

    pub fn failed(&self, verdict: Verdict, run: u64, inputs: usize, elapsed: Duration) {
        self.console.say(format!(
            "{} {verdict} on run {run}: {}",
            paint(BAD, "FAIL"),
            speed(inputs, elapsed)
        ));
    }

    pub fn shrinking(&self, size: impl Display) {
        self.spinner.borrow().set_message(format!("shrinking: {size}"));
    }

    /// `from` is the size at first, if that was greater.
    pub fn shrunk(&self, from: Option<usize>, to: impl Display, elapsed: Duration, ending: ShrinkEnding) {
        let from = from.map(|size| format!(" from {size}")).unwrap_or_default();
        let remark = match ending {
            ShrinkEnding::Complete => "",
            ShrinkEnding::NeedsValidator => "; with a `validator` it may shrink further",
            ShrinkEnding::OutOfTime => "; the time ran out, and `--shrink-for` gives more",
            ShrinkEnding::Interrupted => "; interrupted",
        };
        self.console.end_progress();
        self.console.say(format!("shrunk{from} to {to} in {}{remark}\n", time(elapsed)));
    }

    /// `answer_from` names the programs that gave the expected answer, and `doubt` why the input may be illegal.
    pub fn find(&self, record: &Record, answer_from: &[&str], doubt: Option<&str>) {
        self.console.say(self.console.describe_failure(record) + "\n");
        if !answer_from.is_empty() {
            let (program, others) = (&record.solution, answer_from.join(" and "));
            let line = if record.verdict == Verdict::WrongAnswer {
                format!("{program} (+) disagrees with {others} (-); a trusted program can be the wrong one")
            } else {
                format!("{program} fails on an input that {others} can answer")
            };
            self.console.say(printable(&line));
        }
        if let Some(doubt) = doubt {
            let warning = Diagnostic::warning(format!("this input may be illegal: {doubt}"));
            self.console.diagnose(&warning.help("read it against the statement"));
        }
    }

    pub fn saved(&self, record: &Record, is_runnable: bool) {
        let remark = match record.line {
            _ if is_runnable => "",
            Some(_) => ", with `skip` since no answer is known",
            None => ", which is no case since no answer is known",
        };
        self.console.say(printable(&format!("saved as {}{remark}", record.place())));
    }

    pub fn replay(&self, command: &str) {
        self.console.say(format!("{} {}", paint(BOLD, "replay:"), printable(command)));
    }
}

fn speed(inputs: usize, elapsed: Duration) -> String {
    let rate = inputs as f64 / elapsed.as_secs_f64();
    format!("{} in {}, {rate:.0} a second", counted(inputs, "input"), time(elapsed))
}
