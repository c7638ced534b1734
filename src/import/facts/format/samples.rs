//! Reading the samples by a format that is not yet typed, to see whether it fits and what its values look like.
//!
//! A finished description forgives a value on the wrong line, as `cin` does. This does not: where the lines
//! break is the best evidence there is, and a solution that reads by lines depends on it.

use super::{FieldShape, FormatRow, InputFormat, LineCell};
use crate::import::english::{InputFact, Quality};
use crate::import::maths::Expression;
use crate::import::prose::Sample;

/// The search reads its samples hundreds of times, so it stops after this many bytes of them. The finished
/// description is held against all.
const MAX_BYTES: usize = 20_000;

/// The format with its fields' tokens, if it reads each sample to its end.
pub fn read(mut format: InputFormat, samples: &[Sample]) -> Option<InputFormat> {
    let mut tokens = vec![Vec::new(); format.fields.len()];
    let mut bytes = 0;
    let is_affordable = |sample: &&Sample| {
        bytes += sample.input.len();
        bytes <= MAX_BYTES
    };
    for sample in samples.iter().take_while(is_affordable) {
        let lines: Vec<&str> = sample.input.lines().filter(|line| !line.trim().is_empty()).collect();
        let mut reader = StrictReader {
            format: &format,
            lines: &lines,
            tokens: &mut tokens,
            round: 0,
            steps_left: MAX_BYTES,
        };
        reader.rows(&format.rows)?;
        if !reader.lines.is_empty() {
            return None;
        }
    }
    if tokens.iter().all(Vec::is_empty) {
        return None;
    }
    for (field, tokens) in format.fields.iter_mut().zip(tokens) {
        let is_integer = |fact: &InputFact| matches!(fact, InputFact::Is(_, Quality::Integer));
        let is_number =
            |token: &String| token.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
        if field.facts.iter().any(is_integer) && !tokens.iter().all(is_number) {
            return None;
        }
        field.tokens = tokens;
    }
    Some(format)
}

struct StrictReader<'a> {
    format: &'a InputFormat,
    lines: &'a [&'a str],
    tokens: &'a mut [Vec<String>],
    round: usize,
    /// A round may take no line, so the lines alone do not bound the work.
    steps_left: usize,
}

impl StrictReader<'_> {
    fn rows(&mut self, rows: &[FormatRow]) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        rows.iter().try_for_each(|row| self.row(row))
    }

    fn row(&mut self, row: &FormatRow) -> Option<()> {
        match row {
            FormatRow::Line(cells) => self.line(cells),
            FormatRow::Repeat { count, rows } => {
                let outer = self.round;
                for round in 0..self.count(count)? {
                    self.round = round;
                    self.rows(rows)?;
                }
                self.round = outer;
                Some(())
            }
            FormatRow::Either(branches) => {
                let word = self.lines.first()?.split_whitespace().next()?;
                let starts_so = |branch: &&Vec<FormatRow>| match branch.first() {
                    Some(FormatRow::Line(cells)) => {
                        matches!(cells.first(), Some(LineCell::Literal(it)) if it == word)
                    }
                    _ => false,
                };
                self.rows(branches.iter().find(starts_so)?)
            }
        }
    }

    fn line(&mut self, cells: &[LineCell]) -> Option<()> {
        let line = self.lines.first().copied().unwrap_or_default();
        let mut words = line.split_whitespace();
        for cell in cells {
            let id = match cell {
                LineCell::Literal(literal) if words.next()? == literal => continue,
                LineCell::Literal(_) => return None,
                LineCell::Field(id) => *id,
            };
            match &self.format.fields[id].shape {
                FieldShape::Single => self.tokens[id].push(words.next()?.to_owned()),
                FieldShape::Array(count) => {
                    for _ in 0..self.count(count)? {
                        self.tokens[id].push(words.next()?.to_owned());
                    }
                }
                FieldShape::Characters(length) => {
                    let length = self.count(length)?;
                    if length > 0 {
                        self.tokens[id]
                            .push(words.next().filter(|it| it.chars().count() == length)?.to_owned());
                    }
                }
                FieldShape::WholeLine => {
                    words.by_ref().last()?;
                    self.tokens[id].push(line.to_owned());
                }
            }
        }
        // The line of an empty array is blank, and so is not among `lines`.
        match words.count() {
            0 if !line.is_empty() => self.lines = &self.lines[1..],
            left if left == line.split_whitespace().count() => {}
            _ => return None,
        }
        Some(())
    }

    fn count(&self, count: &Expression) -> Option<usize> {
        usize::try_from(self.with_values(count)?.simplified().as_int()?).ok()
    }

    fn with_values(&self, expr: &Expression) -> Option<Expression> {
        match expr.as_name() {
            Some("i") => Some(Expression::Int(self.round as i128)),
            Some(name) => {
                let id = self.format.fields.iter().position(|field| field.name == name)?;
                Some(Expression::Int(self.tokens[id].last()?.parse::<i64>().ok()?.into()))
            }
            None => expr.try_map(|child| self.with_values(child)),
        }
    }
}
