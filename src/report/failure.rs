//! One failure, as the terminal, JUnit and GitHub's step summary all show it.

use anstream::adapter::strip_str;
use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::console::Console;
use super::fit::{Keep, Section, fit};
use super::style::{self, ACTUAL, BOLD, DIM, EXPECTED, paint};
use crate::model::{Detail, DiffLine, Record, Side, Streams, Verdict};
use crate::text::{printable, printable_lines};

/// Where the case is, its input, the diff, what the solution said, and the command that runs it again.
pub fn describe_failure(record: &Record) -> String {
    fit(&sections(record), None)
}

/// The same in plain text, less the place and the command, which only the teacher has a use for.
pub fn explain_to_student(record: &Record) -> String {
    let text = strip_str(&fit(&evidence(record), None)).to_string();
    text.lines().map(|line| format!("{}\n", line.strip_prefix("  ").unwrap_or(line))).collect()
}

impl Console {
    /// [`describe_failure`], cut to one screen unless everything is asked for.
    pub fn describe_failure(&self, record: &Record) -> String {
        fit(&sections(record), self.room_for_failure())
    }
}

fn sections(record: &Record) -> Vec<Section> {
    let command = record.detail.as_ref().and_then(|detail| detail.rerun.as_ref());
    let rerun = command.map(|command| format!("  {} {}", paint(BOLD, "rerun:"), printable(command)));
    let rerun = rerun.map(|line| Section::fixed(vec![line]));
    [opening(record)].into_iter().chain(evidence(record)).chain(rerun).collect()
}

fn evidence(record: &Record) -> Vec<Section> {
    let no_detail = Detail::default();
    let detail = record.detail.as_deref().unwrap_or(&no_detail);
    let (stdout, stderr) = match &detail.streams {
        Some(Streams { stdout, stderr }) => (stdout, stderr),
        None => (&detail.stdout, &record.stderr),
    };
    let input_share = if detail.sub_test.is_some() { 12 } else { 2 };

    let mut sections = vec![message(record)];
    sections.push(quoted("input", &detail.input, Keep::Start).one_line_in(input_share));
    if let Some(sub_test) = &detail.sub_test {
        sections.push(quoted(&sub_test.title(), &sub_test.input, Keep::Start).one_line_in(2));
    }
    sections.extend([
        diff(&detail.diff),
        quoted("end of the dialogue", &detail.dialogue, Keep::End),
        debugging("standard output", stdout.as_deref()),
        match stderr {
            Some(text) if record.verdict == Verdict::RuntimeError => crash_report(text, &record.solution),
            _ => debugging("standard error", stderr.as_deref()),
        },
    ]);
    sections
}

fn opening(record: &Record) -> Section {
    let mut lines = vec![
        format!("{} {}", paint(style::of_record(record), record.verdict), paint(BOLD, title(record))),
        format!("  {} {}", paint(DIM, "-->"), printable(&record.place())),
    ];
    if record.verdict == Verdict::Accepted {
        lines.push("  this solution is declared to fail here".into());
    }
    Section::fixed(lines)
}

/// A compiler's first error is the one to mend. Any other message ends with its likely mend.
fn message(record: &Record) -> Section {
    let lines = record.message.as_deref().unwrap_or_default().lines();
    let lines: Vec<_> = lines.map(|line| format!("  {}", printable_lines(line))).collect();
    let keep = if record.verdict == Verdict::CompileError { Keep::Start } else { Keep::BothEnds };
    let ranks = keep.ranks(lines.len()).map(|rank| rank.saturating_sub(2));
    Section::new(None, lines, ranks)
}

/// The problem, the solution unless it is built in, and the case's name.
pub fn title(record: &Record) -> String {
    let solution = if record.is_built_in() { String::new() } else { format!(" ({})", record.solution) };
    let name = record.name.as_ref().map(|name| format!(": {name}")).unwrap_or_default();
    printable(&format!("{}{solution}{name}", record.problem)).into_owned()
}

/// What the solution printed for its author gives way to all the rest.
fn debugging(heading: &str, text: Option<&str>) -> Section {
    quoted(heading, &Vec::from_iter(text.unwrap_or_default().lines()), Keep::BothEnds).one_line_in(5)
}

/// A runtime's report may follow a flood of debugging and end in a long legend. It matters most where it first
/// names the solution's file, and just before.
fn crash_report(stderr: &str, solution: &str) -> Section {
    let lines: Vec<_> = stderr.lines().collect();
    let mut ranks: Vec<_> = Keep::BothEnds.ranks(lines.len()).collect();
    let file_name = solution.rsplit('/').next().unwrap_or(solution);
    if let Some(place) = lines.iter().position(|line| line.contains(file_name)) {
        ranks = Keep::End.ranks(lines.len()).map(|rank| 2 * rank).collect();
        for (distance, rank) in ranks[..=place].iter_mut().rev().enumerate() {
            *rank = distance.min(*rank);
        }
    }
    Section::new(Some("standard error"), quote(&lines), ranks)
}

fn quoted(heading: &str, lines: &[impl AsRef<str>], keep: Keep) -> Section {
    Section::new(Some(heading), quote(lines), keep.ranks(lines.len()))
}

fn quote(lines: &[impl AsRef<str>]) -> Vec<String> {
    lines.iter().map(|line| format!("    {} {}", paint(DIM, "│"), printable_lines(line.as_ref()))).collect()
}

fn diff(rows: &[DiffLine]) -> Section {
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
        let mut line =
            format!("    {} {}{}", paint(colour, sign), gutter(&row.label), spans.collect::<String>());
        if let Some(carets) = carets(row) {
            line += &format!("\n      {}{}", gutter(""), paint(colour, carets));
        }
        lines.push(line);
    }
    Section::new(Some("diff (- expected, + actual)"), lines, diff_ranks(rows))
}

/// The first row of each side tells most, and then the rows after those. The ones that lead up to them tell least.
fn diff_ranks(rows: &[DiffLine]) -> Vec<usize> {
    let first_change = rows.iter().position(|row| row.side != Side::Both).unwrap_or(0);
    let mut ranks = vec![rows.len(); first_change];
    let (mut expected, mut actual) = (0, 0);
    for row in &rows[first_change..] {
        // A row with no label on both sides only marks a gap.
        if row.side == Side::Both && row.label.is_empty() {
            ranks.push(rows.len());
            continue;
        }
        let above = match row.side {
            Side::Expected => expected,
            Side::Actual => actual,
            Side::Both => expected.max(actual),
        };
        ranks.push(2 * above);
        match row.side {
            Side::Expected => expected += 1,
            Side::Actual => actual += 1,
            Side::Both => (expected, actual) = (above + 1, above + 1),
        }
    }
    ranks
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
