//! The gradebook, made to open rightly in a spreadsheet: a row for each solution, or for each student of a class.

use std::io::{self, Write};

use super::grade::{Grade, grades};
use super::gradebook::Gradebook;
use crate::model::Report;
use crate::text::printable;

const COLUMNS: [&str; 9] =
    ["solution", "author", "problem", "verdict", "passed", "total", "points", "max_points", "max_time_ms"];

pub fn write(report: &Report, mut out: impl Write) -> io::Result<()> {
    // Without a byte-order mark, Excel reads UTF-8 as a legacy encoding.
    out.write_all("\u{feff}".as_bytes())?;
    let mut table = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
    let grades = grades(report);
    match report.class {
        Some(_) => write_students(&Gradebook::new(report, &grades), &mut table)?,
        None => write_solutions(&grades, &mut table)?,
    }
    table.flush()
}

fn write_solutions(grades: &[Grade], table: &mut csv::Writer<impl Write>) -> csv::Result<()> {
    table.write_record(COLUMNS)?;
    for grade in grades {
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
    Ok(())
}

fn write_students(
    Gradebook { problems, rows }: &Gradebook,
    table: &mut csv::Writer<impl Write>,
) -> csv::Result<()> {
    let headings = ["student"].iter().chain(problems).chain(&["points", "max_points", "note"]);
    table.write_record(headings.map(|heading| as_text(heading)))?;
    for row in rows {
        let mut cells = vec![as_text(row.author)];
        cells.extend(
            problems.iter().map(|problem| row.grade(problem).map_or(0.0, |grade| grade.points).to_string()),
        );
        cells.push(row.points().to_string());
        cells.push(row.max_points.map(|max| max.to_string()).unwrap_or_default());
        cells.push(as_text(&row.notes.join("; ")));
        table.write_record(cells)?;
    }
    Ok(())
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
