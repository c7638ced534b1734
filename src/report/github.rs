//! Annotations for GitHub Actions.

use super::console::Console;
use crate::model::Report;
use crate::text::{printable, printable_lines};

/// One workflow command for each error, failure and unmet expectation.
pub fn annotations(report: &Report) -> impl Iterator<Item = String> {
    let errors = report.errors.iter().map(|fault| {
        annotation(fault.file.as_deref(), [fault.line, fault.column], "casejudge", &fault.message)
    });
    let failures = report.results.iter().filter(|record| record.is_failure()).map(|record| {
        let title = format!("{} {}", record.verdict, super::failure::title(record));
        annotation(
            Some(&record.file),
            [record.line, None],
            &title,
            record.message.as_deref().unwrap_or(&title),
        )
    });
    let unmet = report
        .unmet()
        .map(|unmet| annotation(Some(&unmet.solution), [None; 2], "unmet expectation", &unmet.to_string()));
    errors.chain(failures).chain(unmet)
}

fn annotation(file: Option<&str>, [line, column]: [Option<usize>; 2], title: &str, message: &str) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\n', "%0A");
    let property = |text: &str| data(&printable(text)).replace(':', "%3A").replace(',', "%2C");
    let numbers =
        [("line", line), ("col", column)].into_iter().filter_map(|(key, n)| Some(format!("{key}={}", n?)));
    let file = file.map(|file| format!("file={}", property(file)));
    let properties: Vec<_> =
        file.into_iter().chain(numbers).chain([format!("title={}", property(title))]).collect();
    format!("::error {}::{}", properties.join(","), data(&printable_lines(message)))
}

/// Makes text safe for a log that the runner reads commands from: `::` at a line's start, `##[` anywhere.
pub fn defuse(text: &str) -> String {
    let line = |line: &str| {
        let is_command = anstream::adapter::strip_str(line).to_string().trim_start().starts_with("::");
        format!("{}{}", if is_command { "│" } else { "" }, line.replace("##[", "##\\["))
    };
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

/// While this lives the runner obeys no command, so that a solution's own output can pass straight through.
pub struct Pause<'a> {
    console: &'a Console,
    token: String,
}

impl<'a> Pause<'a> {
    pub fn start(console: &'a Console) -> Self {
        let token = format!("{:032x}", fastrand::u128(..));
        console.command(&format!("::stop-commands::{token}"));
        Self { console, token }
    }
}

impl Drop for Pause<'_> {
    fn drop(&mut self) {
        self.console.command(&format!("\n::{}::", self.token));
    }
}
