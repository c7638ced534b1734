//! From a sketch in the statement's symbols to a format: each field gets a name of its own and its place, and
//! each count is put in terms of those names.

use super::symbols::{self, is_running_letter};
use super::{Enclosure, EnclosureKind, FieldShape, FormatRow, InputField, InputFormat, LineCell, QUERY_TYPE};
use crate::import::maths::{Expression, Infix, Variable};

const RESERVED: &[&str] = &["i", "in", "and", "or", "not", "repeat", "either", QUERY_TYPE];

/// `None` if a count names something that has not been read by then.
pub fn name(mut rows: Vec<FormatRow>, fields: Vec<InputField>) -> Option<InputFormat> {
    let mut namer = Namer { fields, named: 0, blocks: Vec::new(), next_block: 0 };
    namer.rows(&mut rows)?;
    Some(InputFormat { rows, fields: namer.fields })
}

struct Namer {
    fields: Vec<InputField>,
    /// How many of them have their names.
    named: usize,
    blocks: Vec<Enclosure>,
    next_block: usize,
}

impl Namer {
    fn rows(&mut self, rows: &mut [FormatRow]) -> Option<()> {
        for row in rows {
            self.next_block += 1;
            let id = self.next_block;
            match row {
                FormatRow::Line(cells) => self.line(cells)?,
                FormatRow::Repeat { count, rows } => {
                    *count = self.count(count)?;
                    self.block(Enclosure { id, kind: EnclosureKind::Repeat(count.clone()) }, rows)?;
                }
                FormatRow::Either(branches) => {
                    for (at, branch) in branches.iter_mut().enumerate() {
                        self.block(Enclosure { id, kind: EnclosureKind::Branch(at + 1) }, branch)?;
                    }
                }
            }
        }
        Some(())
    }

    fn block(&mut self, block: Enclosure, rows: &mut [FormatRow]) -> Option<()> {
        self.blocks.push(block);
        self.rows(rows)?;
        self.blocks.pop().map(drop)
    }

    fn line(&mut self, cells: &[LineCell]) -> Option<()> {
        let line = self.named;
        for cell in cells {
            let &LineCell::Field(id) = cell else { continue };
            let mut field = self.fields[id].clone();
            field.line = line;
            field.blocks = self.blocks.clone();
            if let FieldShape::Array(count) | FieldShape::Characters(count) = &mut field.shape {
                *count = self.count(count)?;
            }
            mark_running_subscripts(&mut field);
            field.name = self.unused_name(&field.symbol);
            self.fields[id] = field;
            self.named = id + 1;
        }
        Some(())
    }

    fn count(&self, count: &Expression) -> Option<Expression> {
        let count = symbols::split_products(count, &self.fields[..self.named]);
        Some(self.with_names(&count)?.simplified())
    }

    fn with_names(&self, expr: &Expression) -> Option<Expression> {
        let Expression::Variable(variable) = expr else {
            let named = expr.try_map(|child| self.with_names(child))?;
            // A count is whole, so its quotients are.
            return Some(match named.sides(Infix::Divide) {
                Some([dividend, divisor]) => dividend.clone().binary(Infix::Quotient, divisor.clone()),
                None => named,
            });
        };
        let is_at_hand =
            |field: &&InputField| field.shape == FieldShape::Single && self.blocks.starts_with(&field.blocks);
        let meanings = symbols::meanings(variable, &self.fields[..self.named]);
        match meanings.iter().rev().map(|meaning| &self.fields[meaning.field]).find(is_at_hand) {
            Some(field) => Some(field.expr()),
            // Statements count lines from 1.
            None if expr.as_name() == Some("i") && !self.blocks.is_empty() => Some(expr.shifted(1)),
            None => None,
        }
    }

    /// `A` for `A_i`, `x1` for `x_1` and `s_x` for itself, with a number after it if that is taken.
    fn unused_name(&self, symbol: &Variable) -> String {
        let mut name = symbol.name.replace('\'', "p");
        for index in symbol.indices.iter().filter(|index| !matches!(index, Expression::Span(_))) {
            let index: String = index.to_string().chars().filter(char::is_ascii_alphanumeric).collect();
            let is_number = index.starts_with(|c: char| c.is_ascii_digit());
            name += if is_number && !name.ends_with(|c: char| c.is_ascii_digit()) { "" } else { "_" };
            name += &index;
        }
        name.retain(|c| c.is_ascii_alphanumeric() || c == '_');
        if RESERVED.contains(&name.as_str()) || !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
            name.push('_');
        }
        let is_unused = |name: &String| self.fields[..self.named].iter().all(|field| field.name != *name);
        let numbered = (2..).map(|number| format!("{name}_{number}"));
        std::iter::once(name.clone()).chain(numbered).find(is_unused).unwrap_or(name)
    }
}

/// Prose writes `a_i` for a whole array, or `u_i` on a line that repeats. Such letters become spans from 1.
fn mark_running_subscripts(field: &mut InputField) {
    let rounds = field.rounds().cloned();
    let mut indices = symbols::split_letters(&field.symbol.indices);
    let from_one = |count: &Expression| Expression::span(Expression::Int(1), count.clone());
    if let FieldShape::Array(count) | FieldShape::Characters(count) = &field.shape
        && !indices.iter().any(|index| matches!(index, Expression::Span(_)))
    {
        indices.pop_if(|index| is_running_letter(index));
        indices.push(from_one(count));
    }
    if let Some(rounds) = rounds {
        for index in indices.iter_mut().filter(|index| is_running_letter(index)) {
            *index = from_one(&rounds);
        }
    }
    field.symbol.indices = indices;
}
