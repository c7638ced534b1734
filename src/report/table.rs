//! Cells of coloured text, lined up in columns for the terminal.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::style::paint;
use crate::text::printable;

const COLUMN_GAP: usize = 2;

pub struct StyledCell {
    text: String,
    style: Style,
}

impl StyledCell {
    pub fn new(text: &str, style: Style) -> Self {
        Self { text: printable(text).into_owned(), style }
    }
}

pub fn align(rows: &[Vec<StyledCell>]) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let cells_of = |column: usize| rows.iter().filter_map(move |row| row.get(column));
    let width_of = |column: usize| cells_of(column).map(|cell| cell.text.width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..columns).map(width_of).collect();
    let mut lines = Vec::new();
    for row in rows {
        let mut line = String::new();
        for (cell, width) in row.iter().zip(&widths) {
            line += &paint(cell.style, &cell.text);
            line += &" ".repeat(width - cell.text.width() + COLUMN_GAP);
        }
        lines.push(line.trim_end().to_owned());
    }
    lines.join("\n")
}
