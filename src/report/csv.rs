//! The gradebook: a row for each solution, made to open rightly in a spreadsheet.

use std::io::{self, Write};

use super::grade::grades;
use crate::model::Report;
use crate::text::printable;

const COLUMNS: [&str; 9] =
    ["solution", "author", "problem", "verdict", "passed", "total", "points", "max_points", "max_time_ms"];

pub fn write(report: &Report, mut out: impl Write) -> io::Result<()> {
    // Without a byte-order mark, Excel reads UTF-8 as a legacy encoding.
    out.write_all("\u{feff}".as_bytes())?;
    let mut table = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
    table.write_record(COLUMNS)?;
    for grade in grades(report) {
        let slowest_ms = grade.slowest.and_then(|record| record.charged_ms());
        table.write_record([
            as_text(grade.solution),
            as_text(grade.author),
            as_text(grade.problem),
            grade.verdict.to_string(),
            grade.accepted.to_string(),
            grade.cases.to_string(),
            grade.points.to_string(),
            grade.max_points.map(|max| max.to_string()).unwrap_or_default(),
            slowest_ms.map(|ms| format!("{ms:.0}")).unwrap_or_default(),
        ])?;
    }
    table.flush()
}

/// An apostrophe keeps a spreadsheet from taking a name for a formula. One that splits at semicolons would
/// start a cell after each of those too.
fn as_text(name: &str) -> String {
    let escape = |part: &str| {
        let start = part.trim_start_matches([' ', '"']);
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    printable(name).split(';').map(escape).collect::<Vec<_>>().join(";")
}
