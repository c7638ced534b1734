//! A format as the `format` key spells it.

use std::fmt;

use super::{FieldShape, FormatRow, InputFormat, LineCell};

/// The name of the branch's number, where a rule counts the queries of one type.
pub const QUERY_TYPE: &str = "kind";

impl InputFormat {
    pub fn text(&self, names_query_type: bool) -> String {
        let mut text = String::new();
        let writer = FormatWriter { format: self, names_query_type };
        writer.rows(&mut text, &self.rows, 0).expect("writing to a string does not fail");
        text
    }
}

struct FormatWriter<'a> {
    format: &'a InputFormat,
    names_query_type: bool,
}

impl FormatWriter<'_> {
    fn rows(&self, out: &mut impl fmt::Write, rows: &[FormatRow], depth: usize) -> fmt::Result {
        let indent = "  ".repeat(depth);
        for row in rows {
            match row {
                FormatRow::Line(cells) => writeln!(out, "{indent}{}", self.line(cells))?,
                FormatRow::Repeat { count, rows } => {
                    self.block(out, &format!("repeat {count} "), rows, depth)?
                }
                FormatRow::Either(branches) => {
                    let name = if self.names_query_type { format!("{QUERY_TYPE} ") } else { String::new() };
                    writeln!(out, "{indent}either {name}{{")?;
                    for branch in branches {
                        match branch.len() {
                            1 => self.rows(out, branch, depth + 1)?,
                            _ => self.block(out, "", branch, depth + 1)?,
                        }
                    }
                    writeln!(out, "{indent}}}")?;
                }
            }
        }
        Ok(())
    }

    fn block(&self, out: &mut impl fmt::Write, head: &str, rows: &[FormatRow], depth: usize) -> fmt::Result {
        let indent = "  ".repeat(depth);
        if let [FormatRow::Line(cells)] = rows {
            return writeln!(out, "{indent}{head}{{ {} }}", self.line(cells));
        }
        writeln!(out, "{indent}{head}{{")?;
        self.rows(out, rows, depth + 1)?;
        writeln!(out, "{indent}}}")
    }

    fn line(&self, cells: &[LineCell]) -> String {
        cells.iter().map(|cell| self.cell(cell)).collect::<Vec<_>>().join(" ")
    }

    fn cell(&self, cell: &LineCell) -> String {
        match cell {
            LineCell::Literal(number) if number.parse::<u32>().is_ok() => number.clone(),
            LineCell::Literal(word) => format!("{word:?}"),
            LineCell::Field(id) => {
                let field = &self.format.fields[*id];
                match &field.shape {
                    FieldShape::Array(count) => format!("{}[{count}]", field.name),
                    _ => field.name.clone(),
                }
            }
        }
    }
}
