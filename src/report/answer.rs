//! What `judge try` shows of one run: the answer on standard output, and what the solution said beside it.

use std::time::Duration;

use bytesize::ByteSize;

use super::console::Console;
use super::style::{DIM, paint};
use crate::model::{Answer, Execution, Output, Verdict};
use crate::text::{cut_middle, lossless, printable_lines, time};

/// A run that ended well.
pub struct TriedRun<'a> {
    /// A dialogue has none, and shows its verdict.
    pub answer: Option<&'a Answer<Output>>,
    pub verdict: Verdict,
    pub dialogue: &'a [String],
    pub execution: Option<&'a Execution>,
    pub wall: Duration,
    pub memory: Option<u64>,
}

impl TriedRun<'_> {
    pub fn show(&self, console: &Console) {
        if let Some(execution) = self.execution {
            // Standard output is for debugging too, where the answer is returned or goes to a file.
            if matches!(self.answer, Some(Answer::Value(_))) || execution.output_file.is_some() {
                show_debugging(console, &execution.stdout);
            }
            show_debugging(console, &execution.stderr);
        }
        if !self.dialogue.is_empty() {
            console.aside(self.dialogue.join("\n"));
        }
        let answer = match self.answer {
            Some(Answer::Value(value)) => format!("{value:#}"),
            Some(Answer::Text(bytes)) => lossless(bytes.strip_suffix(b"\n").unwrap_or(bytes)).into_owned(),
            None => self.verdict.to_string(),
        };
        console.say(printable_lines(&answer));
        let memory = self.memory.map(|bytes| format!(", {} of memory", ByteSize(bytes))).unwrap_or_default();
        console.say(paint(DIM, format!("in {}{memory}", time(self.wall))));
    }
}

fn show_debugging(console: &Console, bytes: &[u8]) {
    if !bytes.is_empty() {
        console.aside(printable_lines(cut_middle(bytes, 1 << 16).trim_end()));
    }
}
