//! What the terminal shows while tests are made.

use std::cell::{Cell, RefCell};
use std::path::Path;

use indicatif::ProgressBar;

use super::{BAD, BOLD, Console, Verbosity, paint};
use crate::diag::Diagnostic;
use crate::generate::{MakingEvent, TestCounts};
use crate::model::Problem;
use crate::text::printable;

pub struct MakingDisplay<'a> {
    console: &'a Console,
    bar: RefCell<ProgressBar>,
    has_shown_an_error: Cell<bool>,
}

impl<'a> MakingDisplay<'a> {
    pub fn new(console: &'a Console) -> Self {
        Self { console, bar: ProgressBar::hidden().into(), has_shown_an_error: false.into() }
    }

    pub fn show(&self, event: MakingEvent) {
        match event {
            MakingEvent::Step(doing, total) => self.step(doing, total),
            MakingEvent::Advanced => self.bar.borrow().inc(1),
            MakingEvent::Wrote(input) if self.console.verbosity == Verbosity::Verbose => {
                self.console.say(shown(input))
            }
            MakingEvent::Wrote(_) => {}
            MakingEvent::Defeated { solution, verdict, by } => {
                self.console.say(format!("{} gets {verdict} on the new {}", shown(solution), shown(by)));
            }
            MakingEvent::Diagnostic(diagnostic) => self.diagnose(&diagnostic),
        }
    }

    pub fn step(&self, doing: &str, total: Option<usize>) {
        self.bar.replace(self.console.start_progress(total).with_message(printable(doing).into_owned()));
    }

    pub fn diagnose(&self, diagnostic: &Diagnostic) {
        if diagnostic.is_error() {
            self.has_shown_an_error.set(true);
        }
        self.console.diagnose(diagnostic);
    }

    pub fn has_shown_an_error(&self) -> bool {
        self.has_shown_an_error.get()
    }

    pub fn undefeated(&self, solution: &Path) {
        let outcome = paint(BAD, "still does better than is declared");
        self.console.say(format!("{} {outcome}: no test against it was found", shown(solution)));
    }

    pub fn counts(&self, problem: &Problem, counts: TestCounts) {
        let TestCounts { made, answered, unchanged, removed, kept, failed } = counts;
        let all = [
            (made, "made"),
            (answered, "answered"),
            (unchanged, "unchanged"),
            (removed, "removed"),
            (kept, "kept as yours"),
            (failed, "failed"),
        ];
        let some = all.into_iter().filter(|(count, _)| *count > 0);
        let parts: Vec<_> = some.map(|(count, what)| format!("{count} {what}")).collect();
        let line = if parts.is_empty() { "nothing to make".to_owned() } else { parts.join(", ") };
        self.console.end_progress();
        self.console.say(format!("{}: {line}", paint(BOLD, printable(&problem.name))));
    }
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}
