//! A format as the `format` key spells it.

use std::fmt;

use super::{Cell, Format, Row, Shape};

/// The name of the branch's number, where a rule counts the queries of one type.
pub const QUERY_TYPE: &str = "kind";

impl Format {
    pub fn text(&self, names_query_type: bool) -> String {
        let mut text = String::new();
        let writer = Writer { format: self, names_query_type };
        writer.rows(&mut text, &self.rows, 0).expect("writing to a string does not fail");
        text
    }
}

struct Writer<'a> {
    format: &'a Format,
    names_query_type: bool,
}

impl Writer<'_> {
    fn rows(&self, out: &mut impl fmt::Write, rows: &[Row], depth: usize) -> fmt::Result {
        let indent = "  ".repeat(depth);
        for row in rows {
            match row {
                Row::Line(cells) => writeln!(out, "{indent}{}", self.line(cells))?,
                Row::Repeat { count, rows } => self.block(out, &format!("repeat {count} "), rows, depth)?,
                Row::Either(branches) => {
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

    fn block(&self, out: &mut impl fmt::Write, head: &str, rows: &[Row], depth: usize) -> fmt::Result {
        let indent = "  ".repeat(depth);
        if let [Row::Line(cells)] = rows {
            return writeln!(out, "{indent}{head}{{ {} }}", self.line(cells));
        }
        writeln!(out, "{indent}{head}{{")?;
        self.rows(out, rows, depth + 1)?;
        writeln!(out, "{indent}}}")
    }

    fn line(&self, cells: &[Cell]) -> String {
        cells.iter().map(|cell| self.cell(cell)).collect::<Vec<_>>().join(" ")
    }

    fn cell(&self, cell: &Cell) -> String {
        match cell {
            Cell::Literal(number) if number.parse::<u32>().is_ok() => number.clone(),
            Cell::Literal(word) => format!("{word:?}"),
            Cell::Field(id) => {
                let field = &self.format.fields[*id];
                match &field.shape {
                    Shape::Array(count) => format!("{}[{count}]", field.name),
                    _ => field.name.clone(),
                }
            }
        }
    }
}
