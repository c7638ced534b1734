//! One failure in full, as the terminal, JUnit and GitHub's step summary all show it.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::style::{self, ACTUAL, BOLD, DIM, EXPECTED, paint};
use crate::model::{DiffLine, Record, Side, Verdict};
use crate::text::{printable, printable_lines};

/// Where the case is, its input, the diff, what the solution said, and the command that runs it again.
pub fn describe_failure(record: &Record) -> String {
    let mut lines =
        vec![format!("{} {}", paint(style::of_record(record), record.verdict), paint(BOLD, title(record)))];
    lines.push(format!("  {} {}", paint(DIM, "-->"), printable(&record.place())));
    if record.verdict == Verdict::Accepted {
        lines.push("  this solution is declared to fail here".into());
    }
    for line in record.message.as_deref().unwrap_or_default().lines() {
        lines.push(format!("  {}", printable_lines(line)));
    }

    let detail = record.detail.as_deref();
    let mut section = |heading: &str, body: Vec<String>| {
        if !body.is_empty() {
            lines.push(format!("  {}", paint(BOLD, heading)));
            lines.extend(body.iter().map(|line| format!("    {line}")));
        }
    };
    if let Some(detail) = detail {
        section("input", quoted(&detail.input));
        if let Some(sub_test) = &detail.sub_test {
            section(&sub_test.title(), quoted(&sub_test.input));
        }
        section("diff (- expected, + actual)", diff(&detail.diff));
        section("end of the dialogue", quoted(&detail.dialogue));
        section("standard output", quoted(detail.stdout.iter().flat_map(|text| text.lines())));
    }
    section("standard error", quoted(record.stderr.iter().flat_map(|text| text.lines())));
    if let Some(command) = detail.and_then(|detail| detail.rerun.as_ref()) {
        lines.push(format!("  {} {}", paint(BOLD, "rerun:"), printable(command)));
    }
    lines.join("\n")
}

/// The problem, the solution unless it is built in, and the case's name.
pub fn title(record: &Record) -> String {
    let solution = if record.is_built_in() { String::new() } else { format!(" ({})", record.solution) };
    let name = record.name.as_ref().map(|name| format!(": {name}")).unwrap_or_default();
    printable(&format!("{}{solution}{name}", record.problem)).into_owned()
}

fn quoted(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    lines.into_iter().map(|line| format!("{} {}", paint(DIM, "│"), printable_lines(line.as_ref()))).collect()
}

fn diff(rows: &[DiffLine]) -> Vec<String> {
    let width = rows.iter().map(|row| row.label.width()).max().unwrap_or(0);
    let gutter = |label: &str| {
        if width == 0 { String::new() } else { paint(DIM, format!("{:>width$} │ ", printable(label))) }
    };
    let mut lines = Vec::new();
    for row in rows {
        let (sign, colour) = match row.side {
            Side::Both => (' ', Style::new()),
            Side::Expected => ('-', EXPECTED),
            Side::Actual => ('+', ACTUAL),
        };
        let spans = row
            .spans
            .iter()
            .map(|span| paint(if span.differs { colour.invert() } else { colour }, printable(&span.text)));
        lines.push(format!("{} {}{}", paint(colour, sign), gutter(&row.label), spans.collect::<String>()));
        if let Some(carets) = carets(row) {
            lines.push(format!("  {}{}", gutter(""), paint(colour, carets)));
        }
    }
    lines
}

/// Carets under what differs in a long row, for a log that has no colour.
fn carets(row: &DiffLine) -> Option<String> {
    const PLAIN_AT_A_GLANCE: usize = 12;
    let marks = row.spans.iter().map(|span| if span.differs { "^" } else { " " }.repeat(span.text.width()));
    let marks: String = marks.collect();
    let unchanged = marks.matches(' ').count();
    if unchanged <= PLAIN_AT_A_GLANCE || !marks.contains('^') {
        return None;
    }
    Some(marks.trim_end().to_owned())
}
