//! A run as it goes: the progress bar, each failure, and a line for each problem that finishes.
//!
//! A failure is shown as soon as it is known, so that a user can start on it while the rest still runs.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use indicatif::ProgressBar;
use unicode_width::UnicodeWidthStr;

use super::console::{Console, StoppedCommands, Verbosity};
use super::failure::title;
use super::grade::Counts;
use super::style::{self, BAD, CAUTION, DIM, GOOD, paint};
use crate::model::{Plan, Record, Verdict};
use crate::text::{counted, printable, time_ms};

/// With more solutions than this, each shows only its first failure unless every case is asked for.
const MANY_SOLUTIONS: usize = 3;

pub struct Progress<'a> {
    console: &'a Console,
    bar: ProgressBar,
    /// For each problem: how many results are due, and those so far.
    problems: HashMap<Arc<str>, (usize, Counts)>,
    name_width: usize,
    done: usize,
    total: usize,
    shows_only_first_failures: bool,
    /// The problems and solutions that have shown a failure.
    shown: HashSet<(Arc<str>, Arc<str>)>,
    held_back: usize,
    _stopped_commands: Option<StoppedCommands<'a>>,
}

impl<'a> Progress<'a> {
    /// Follows the run of a plan. If that `echoes` solutions' own output, nothing is drawn over it.
    pub fn start(console: &'a Console, plan: &Plan, echoes: bool) -> Self {
        let mut due = HashMap::<&str, usize>::new();
        for tasks in plan.tasks.chunk_by(|a, b| a.solution == b.solution) {
            *due.entry(&plan.problem(tasks[0].solution).name).or_default() += tasks.len();
        }
        let by_problem = plan.solutions.chunk_by(|a, b| a.suite == b.suite);
        Self::new(console, due, by_problem.map(<[_]>::len).max().unwrap_or(0), echoes)
    }

    /// Shows saved results as their run did.
    pub fn replay(console: &'a Console, records: &[Record]) {
        let mut due = HashMap::<&str, usize>::new();
        let mut most_solutions = 0;
        for records in records.chunk_by(|a, b| a.problem == b.problem) {
            *due.entry(&records[0].problem).or_default() += records.len();
            let solutions: HashSet<_> = records.iter().map(|record| &record.solution).collect();
            most_solutions = most_solutions.max(solutions.len());
        }
        let mut progress = Self::new(console, due, most_solutions, false);
        for record in records {
            progress.judged(record);
        }
        progress.finish();
    }

    /// `due` counts the results to come by their problems; `most_solutions` is the most that one problem has.
    fn new(console: &'a Console, due: HashMap<&str, usize>, most_solutions: usize, echoes: bool) -> Self {
        let total = due.values().sum();
        Self {
            console,
            bar: if echoes { ProgressBar::hidden() } else { console.start_progress(Some(total)) },
            _stopped_commands: if echoes { Some(StoppedCommands::new(console)) } else { None },
            name_width: due.keys().map(|name| name.width()).max().unwrap_or(0),
            problems: due.into_iter().map(|(name, due)| (name.into(), (due, Counts::default()))).collect(),
            done: 0,
            total,
            shows_only_first_failures: most_solutions > MANY_SOLUTIONS
                && console.verbosity < Verbosity::Verbose,
            shown: HashSet::new(),
            held_back: 0,
        }
    }

    pub fn building(&self, path: &Path) {
        self.bar.set_message(format!("building {}", printable(&path.to_string_lossy())));
    }

    pub fn judged(&mut self, record: &Record) {
        if self.done == 0 {
            self.bar.set_message("");
        }
        self.done += 1;
        self.bar.inc(1);
        if self.console.verbosity == Verbosity::Verbose {
            self.console.say(case_line(record));
        }
        if record.is_failure() {
            self.failure(record);
        }
        let Some((due, counts)) = self.problems.get_mut(&record.problem) else { return };
        counts.add(record);
        if counts.total() == *due {
            let counts = *counts;
            self.problem_line(&record.problem, counts);
        }
    }

    pub fn finish(self) {
        self.console.end_progress();
        let note = match self.held_back {
            0 => return,
            count if self.console.is_full() => format!("{} (-v shows all)", counted(count, "more failure")),
            count => format!("{count} more of these solutions' failures: see them with -v or --html"),
        };
        self.console.say(paint(DIM, note));
    }

    fn failure(&mut self, record: &Record) {
        let is_first = self.shown.insert((Arc::clone(&record.problem), Arc::clone(&record.solution)));
        // A solution that never ran fails all of its cases for one reason.
        let never_ran = record.time_ms.is_none();
        if !is_first && never_ran {
            return;
        }
        if self.console.is_full() || (!is_first && self.shows_only_first_failures) {
            self.held_back += 1;
            return;
        }
        self.console.say(self.console.describe_failure(record) + "\n");
        self.console.keep_in_view();
    }

    fn problem_line(&self, name: &str, counts: Counts) {
        if self.console.is_brief() {
            return;
        }
        let status = match counts {
            Counts { failed: 1.., .. } => paint(BAD, "FAIL"),
            Counts { passed: 0, .. } => paint(CAUTION, "SKIP"),
            _ => paint(GOOD, "PASS"),
        };
        let padding = " ".repeat(self.name_width - name.width());
        let progress = paint(DIM, format!("{:>9}  {}/{}", time_ms(counts.time_ms), self.done, self.total));
        self.console.say(format!(
            "{status} {}{padding}  {:<12}{progress}",
            printable(name),
            counts.to_string()
        ));
    }
}

fn case_line(record: &Record) -> String {
    let verdict = paint(style::of_record(record), format!("{:>4}", record.verdict));
    let time = record.charged_ms().map(time_ms).unwrap_or_default();
    let memory = record
        .memory_kib
        .map(|kib| format!(" {:>9}", bytesize::ByteSize::kib(kib).to_string()))
        .unwrap_or_default();
    let why = match &record.message {
        Some(why) if record.verdict == Verdict::Skipped => format!(" ({})", printable(why)),
        _ => String::new(),
    };
    format!("{verdict} {time:>9}{memory}  {}{why}  {}", title(record), paint(DIM, printable(&record.place())))
}
