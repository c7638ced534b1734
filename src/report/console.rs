//! The terminal, or whatever stands in for it.
//!
//! All output for people goes through here, so that it stays clear of the progress bar, of a report on standard
//! output and of GitHub's workflow commands, and so that a failure to write is never missed.

use std::cell::{Cell, RefCell};
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressStyle};
use rustix::termios::tcgetwinsize;

use super::diagnostic;
use super::fit::Room;
use crate::diag::{Diagnostic, Severity};

/// Of a screen of 24 rows, this leaves room for the totals and a prompt.
const FAILURE_ROWS: usize = 18;
/// Where there is no terminal to ask.
const USUAL_COLUMNS: usize = 80;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verbosity {
    /// Failures, errors and the summary.
    Quiet,
    Normal,
    /// Every case.
    Verbose,
}

/// Where all output for people goes. It takes text with colours, and strips them where they are unwanted.
pub struct Console {
    pub verbosity: Verbosity,
    colour: ColorChoice,
    /// Whether standard output is taken by a report.
    uses_stderr: Cell<bool>,
    is_on_github: bool,
    bar: RefCell<Option<ProgressBar>>,
    /// The first failure to write.
    failure: RefCell<Option<io::Error>>,
    screen: Cell<Screen>,
}

/// What may scroll out of sight.
#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Scrolling,
    /// It was cleared for one run, whose first failure is to stay in view.
    Cleared,
    /// That failure is on it, and little more may follow.
    Full,
}

impl Console {
    pub fn new(colour: ColorChoice, verbosity: Verbosity) -> Self {
        Self {
            verbosity,
            colour,
            uses_stderr: Cell::new(false),
            is_on_github: std::env::var_os("GITHUB_ACTIONS")
                .is_some_and(|value| !value.is_empty() && value != "false"),
            bar: RefCell::new(None),
            failure: RefCell::new(None),
            screen: Cell::new(Screen::Scrolling),
        }
    }

    pub fn leave_stdout_alone(&self) {
        self.uses_stderr.set(true);
    }

    pub(super) fn is_on_github(&self) -> bool {
        self.is_on_github
    }

    /// Prints one or more lines. Users' text in them must have been made printable.
    pub fn say(&self, text: impl AsRef<str>) {
        self.write(&self.escape(text.as_ref()), self.uses_stderr.get());
    }

    /// [`Console::say`], on standard error.
    pub fn aside(&self, text: impl AsRef<str>) {
        self.write(&self.escape(text.as_ref()), true);
    }

    /// Writes bytes that are meant for a file or another program to standard output, exactly as they are.
    pub fn print_data(&self, bytes: &[u8]) {
        let mut stdout = io::stdout().lock();
        if let Err(cause) = stdout.write_all(bytes).and_then(|()| stdout.flush()) {
            self.failure.borrow_mut().get_or_insert(cause);
        }
    }

    pub fn diagnose(&self, diagnostic: &Diagnostic) {
        if diagnostic.severity != Severity::Note || !self.is_brief() {
            self.aside(diagnostic::render(diagnostic));
        }
    }

    /// On a terminal, clears the screen for a run whose first failure is then kept in view.
    pub fn start_screen(&self) {
        const CLEAR: &[u8] = b"\x1b[H\x1b[2J";
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        if self.uses_stderr.get() || !io::stdout().is_terminal() || is_dumb {
            return;
        }
        self.print_data(CLEAR);
        if self.verbosity < Verbosity::Verbose {
            self.screen.set(Screen::Cleared);
        }
    }

    /// Notes that a run has shown a failure.
    pub(super) fn keep_in_view(&self) {
        if self.screen.get() == Screen::Cleared {
            self.screen.set(Screen::Full);
        }
    }

    /// Whether more than the totals would push a failure out of view.
    pub(super) fn is_full(&self) -> bool {
        self.screen.get() == Screen::Full
    }

    /// Whether only errors and the totals are still wanted of this run, beside its failures.
    pub(super) fn is_brief(&self) -> bool {
        self.verbosity == Verbosity::Quiet || self.is_full()
    }

    /// `None` where every line is asked for.
    pub(super) fn room_for_failure(&self) -> Option<Room> {
        if self.verbosity == Verbosity::Verbose {
            return None;
        }
        let size =
            if self.uses_stderr.get() { tcgetwinsize(io::stderr()) } else { tcgetwinsize(io::stdout()) };
        let columns = match size {
            Ok(size) if size.ws_col > 0 => size.ws_col.into(),
            _ => USUAL_COLUMNS,
        };
        Some(Room { rows: FAILURE_ROWS, columns })
    }

    /// On GitHub Actions, prints a workflow command, which [`Console::say`] would escape.
    pub(super) fn workflow_command(&self, line: &str) {
        if self.is_on_github {
            self.write(line, self.uses_stderr.get());
        }
    }

    /// Shows a progress bar, on a terminal only, until [`Console::end_progress`]. With no total it is a spinner.
    pub fn start_progress(&self, total: Option<usize>) -> ProgressBar {
        self.end_progress();
        if !io::stderr().is_terminal() || self.verbosity == Verbosity::Quiet {
            return ProgressBar::hidden();
        }
        let (bar, template) = match total {
            Some(total) => (ProgressBar::new(total as u64), "[{bar:30}] {pos}/{len} {elapsed} {wide_msg}"),
            None => (ProgressBar::no_length(), "{spinner} {elapsed} {wide_msg}"),
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.progress_chars("=> "));
        }
        bar.enable_steady_tick(Duration::from_millis(100));
        self.bar.replace(Some(bar.clone()));
        bar
    }

    pub fn end_progress(&self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    pub fn has_failed(&self) -> bool {
        self.failure.borrow().is_some()
    }

    /// Why some output was lost, if any was.
    pub fn take_failure(&self) -> Option<io::Error> {
        self.failure.take()
    }

    fn escape(&self, text: &str) -> String {
        if self.is_on_github { escape_commands(text) } else { text.to_owned() }
    }

    fn write(&self, text: &str, to_stderr: bool) {
        let write = || {
            if to_stderr { self.write_to(io::stderr(), text) } else { self.write_to(io::stdout(), text) }
        };
        let written = match &*self.bar.borrow() {
            Some(bar) => bar.suspend(write),
            None => write(),
        };
        if let Err(cause) = written {
            self.failure.borrow_mut().get_or_insert(cause);
        }
    }

    fn write_to(&self, mut stream: impl RawStream, text: &str) -> io::Result<()> {
        let colour = match self.colour {
            ColorChoice::Auto => AutoStream::choice(&stream),
            chosen => chosen,
        };
        let line = match colour {
            ColorChoice::Never => format!("{}\n", anstream::adapter::strip_str(text)),
            _ => format!("{text}\n"),
        };
        stream.write_all(line.as_bytes())?;
        stream.flush()
    }
}

/// Makes text safe for a log that the runner reads commands from: `::` at a line's start, `##[` anywhere.
fn escape_commands(text: &str) -> String {
    let escape_line = |line: &str| {
        let is_command = anstream::adapter::strip_str(line).to_string().trim_start().starts_with("::");
        let prefix = if is_command { "│" } else { "" };
        format!("{prefix}{}", line.replace("##[", "##\\["))
    };
    text.split('\n').map(escape_line).collect::<Vec<_>>().join("\n")
}

/// While this lives the runner obeys no command, so that a solution's own output can pass straight through.
pub struct StoppedCommands<'a> {
    console: &'a Console,
    token: String,
}

impl<'a> StoppedCommands<'a> {
    pub fn new(console: &'a Console) -> Self {
        let token = format!("{:032x}", fastrand::u128(..));
        console.workflow_command(&format!("::stop-commands::{token}"));
        Self { console, token }
    }
}

impl Drop for StoppedCommands<'_> {
    fn drop(&mut self) {
        self.console.workflow_command(&format!("\n::{}::", self.token));
    }
}
