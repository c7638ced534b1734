//! The gradebook: a row for each solution, made to open rightly in a spreadsheet.

use std::io::{self, Write};

use super::score::scores;
use crate::model::Report;
use crate::text::printable;

const COLUMNS: [&str; 9] =
    ["solution", "author", "problem", "verdict", "passed", "total", "points", "max_points", "max_time_ms"];

pub fn write(report: &Report, mut out: impl Write) -> io::Result<()> {
    // Without a byte-order mark, Excel reads UTF-8 as a legacy encoding.
    out.write_all("\u{feff}".as_bytes())?;
    let mut table = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
    table.write_record(COLUMNS)?;
    for score in scores(report) {
        let time = score.slowest.and_then(|record| record.charged_ms());
        let words = [score.solution, score.author, score.problem, score.verdict.code()].map(as_text);
        let counts = [score.accepted, score.judged].map(|count| count.to_string());
        let points = [score.points, score.max_points].map(|points| points.to_string());
        let time = time.map(|ms| format!("{ms:.0}")).unwrap_or_default();
        table.write_record(words.into_iter().chain(counts).chain(points).chain([time]))?;
    }
    table.flush()
}

/// An apostrophe keeps a spreadsheet from taking a name for a formula. One that splits at semicolons would
/// start a cell after each of those too.
fn as_text(name: &str) -> String {
    let defuse = |part: &str| {
        let start = part.trim_start_matches([' ', '"']);
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    printable(name).split(';').map(defuse).collect::<Vec<_>>().join(";")
}
