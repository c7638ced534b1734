//! The colours of the terminal output. Text is always painted, and the console strips what is unwanted.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::model::{Record, Verdict};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub const EXPECTED: Style = AnsiColor::Green.on_default();
pub const ACTUAL: Style = AnsiColor::Red.on_default();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn of_record(record: &Record) -> Style {
    match record.verdict {
        Verdict::Skipped => CAUTION,
        _ if record.allowed => GOOD,
        _ => BAD,
    }
}
