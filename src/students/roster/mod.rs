//! The students who should be there, from a table as a spreadsheet or a platform saves it.

mod columns;
mod matching;

use std::path::Path;

use self::columns::Column;
use crate::diag::{Diagnostic, Source};
use crate::paths;

const DELIMITERS: [u8; 4] = [b'\t', b';', b',', b'|'];
/// How many rows of titles may stand above the header.
const MOST_TITLE_ROWS: usize = 10;

pub struct Roster {
    source: Source,
    /// What each column holds, by its heading. Empty if there is no header.
    columns: Vec<Column>,
    rows: Vec<Row>,
}

/// A row that has something in it.
#[derive(Debug, PartialEq)]
struct Row {
    line: usize,
    cells: Vec<String>,
}

impl Row {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn columns(&self) -> Vec<Column> {
        self.cells.iter().enumerate().map(|(position, heading)| Column::of(heading, position)).collect()
    }

    fn known_headings(&self) -> usize {
        self.columns().iter().filter(|&&column| column != Column::Other).count()
    }
}

impl Roster {
    pub fn read(path: &Path, warnings: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        if let [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] = paths::first_bytes(path)[..] {
            return Err(Diagnostic::error("this roster is a workbook").in_file(path).help("save it as CSV"));
        }
        let source = Source::read(path, warnings)?;
        let tables = DELIMITERS.map(|delimiter| rows_of(&source, delimiter));
        // Of equals this takes the last, and a table of one column may have commas in its names.
        let mut rows = tables.into_iter().rev().max_by_key(|rows| likelihood(rows)).unwrap_or_default();
        if let Some(row) = unclosed_quote(&rows, &source.text) {
            return Err(Diagnostic::error("a quote in this row is never closed").at_line(&source, row.line));
        }
        let mut columns = Vec::new();
        if let Some(position) = header_of(&rows) {
            let header = rows.drain(..=position).next_back().map(|header| (header.columns(), header.cells));
            let (header_columns, headings) = header.unwrap_or_default();
            rows.retain(|row| row.cells != headings);
            columns = header_columns;
        }
        if rows.is_empty() {
            return Err(Diagnostic::error("this roster lists no student").in_file(path));
        }
        Ok(Self { source, columns, rows })
    }
}

fn rows_of(source: &Source, delimiter: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true);
    let row = |record: csv::StringRecord| {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let blank_lines = source.text[start..].bytes().take_while(|&byte| byte == b'\n').count();
        let mut cells: Vec<_> = record.iter().map(plain_cell).collect();
        while cells.pop_if(|last| last.is_empty()).is_some() {}
        Row { line: source.line_of(start + blank_lines), cells }
    };
    let is_a_remark =
        |row: &Row| row.cells.len() == 1 && (row.cell(0).starts_with("sep=") || row.cell(0).starts_with('#'));
    let rows = reader.from_reader(source.text.as_bytes()).into_records().flatten().map(row);
    rows.filter(|row| !row.cells.is_empty() && !is_a_remark(row) && row.cell(0) != "sep=").collect()
}

/// Less spaces and a stray separator, and less the `="007"` or `'007` that keeps a spreadsheet from dropping zeros.
fn plain_cell(cell: &str) -> String {
    let cell = cell.trim().trim_end_matches([',', ';']);
    let quoted =
        cell.strip_prefix('=').unwrap_or(cell).strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    quoted.or(cell.strip_prefix('\'')).unwrap_or(cell).trim().to_owned()
}

/// A remark may have several lines, but a quote that is left open takes in all the rows below it.
fn unclosed_quote<'a>(rows: &'a [Row], text: &str) -> Option<&'a Row> {
    let has_several_lines = |row: &&Row| row.cells.last().is_some_and(|cell| cell.contains('\n'));
    rows.last().filter(has_several_lines).filter(|_| text.matches('"').count() % 2 == 1)
}

/// How likely a delimiter is to be the right one, by the rows that it gives.
fn likelihood(rows: &[Row]) -> (usize, usize) {
    match header_of(rows).map(|position| &rows[position]).filter(|header| header.known_headings() > 0) {
        Some(header) => (header.known_headings(), header.cells.len()),
        None => (0, usize::from(2 * rows.iter().filter(|row| row.cells.len() > 1).count() > rows.len())),
    }
}

/// The row with the most known headings, or else a first row of words above numbers or addresses.
fn header_of(rows: &[Row]) -> Option<usize> {
    let first_rows = 0..rows.len().min(MOST_TITLE_ROWS + 1);
    let best = first_rows.rev().max_by_key(|&position| rows[position].known_headings())?;
    if rows[best].known_headings() > 0 {
        return Some(best);
    }
    let (first, rest) = rows.split_first()?;
    let is_an_id =
        |cell: &str| cell.contains(|character: char| character.is_ascii_digit() || character == '@');
    let heads_ids =
        |column| !first.cell(column).is_empty() && rest.iter().all(|row| is_an_id(row.cell(column)));
    let is_only_words = !first.cells.iter().any(|cell| is_an_id(cell));
    if is_only_words && rest.len() > 1 && (0..first.cells.len()).any(heads_ids) { Some(0) } else { None }
}
