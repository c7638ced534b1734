//! A format that is drawn in preformatted blocks, as AtCoder's are.
//!
//! The first block is the whole input. Later ones spell out what it only names: a test case, or each form of
//! a query. Where there are no later ones, the forms are often a list in the story.

use super::choices::Choices;
use super::dots::{self, PicturePiece};
use super::symbols::split_subscript;
use super::{FieldShape, FormatRow, InputField, LineCell};
use crate::import::maths::{Expression, Infix, variable};
use crate::import::prose::Block;
use crate::import::tokens::{TokenCursor, TokenKind, parse, tokenize};

const MAX_LINES: usize = 100;

/// A block's lines, each with its pieces.
pub type Picture = Vec<Vec<PicturePiece>>;

/// The preformatted blocks, or none if one has something that is no value, literal or dots.
pub fn blocks(input: &[Block]) -> Vec<Picture> {
    let picture = |text: &str| {
        let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        if lines.len() > MAX_LINES { None } else { lines.into_iter().map(line).collect() }
    };
    let preformatted = input.iter().filter(|block| matches!(block, Block::Preformatted(_)));
    preformatted.take(MAX_LINES).map(|block| picture(block.text())).collect::<Option<_>>().unwrap_or_default()
}

/// The forms of a query that a list's items quote, such as `1 x y`, numbered from 1.
pub fn listed_forms<'a>(blocks: impl Iterator<Item = &'a Block>) -> Vec<Picture> {
    let mut forms = Vec::new();
    for block in blocks {
        if let Block::Item { text, .. } = block
            && let Some(pieces) = text.split('`').nth(1).and_then(line)
            && pieces.first() == Some(&PicturePiece::Literal((forms.len() + 1).to_string()))
        {
            forms.push(vec![pieces]);
        }
    }
    forms
}

/// The whole line is read as one formula, since authors put the `$` signs anywhere or nowhere.
fn line(text: &str) -> Option<Vec<PicturePiece>> {
    let mut formula = String::new();
    for (at, part) in text.replace('$', " ").split('`').enumerate() {
        formula += &if at % 2 == 1 { format!(r"\texttt{{{part}}}") } else { part.to_owned() };
    }
    parse(&tokenize(&format!("${formula}$")), |cursor| {
        let pieces = cursor.list(",?", piece)?;
        cursor.is_done().then_some(pieces)
    })
}

fn piece(cursor: &mut TokenCursor) -> Option<PicturePiece> {
    if cursor.skip("...|:|.|×|： ...|:|.|×*") {
        return Some(PicturePiece::Dots);
    }
    if let Some(variable) = cursor.attempt(variable) {
        return Some(PicturePiece::Value(variable));
    }
    let literal =
        cursor.take_if(|it| matches!(it.kind, TokenKind::Number | TokenKind::Quoted) || it.is("+|-"))?;
    Some(PicturePiece::Literal(literal.text.clone()))
}

pub fn sketch(pictures: &[Picture], choices: &mut Choices) -> Option<(Vec<FormatRow>, Vec<InputField>)> {
    let has_joined_subscripts = choices.decide(false);
    let folded: Vec<Vec<PicturePiece>> =
        pictures.iter().map(|it| fold(it, has_joined_subscripts)).collect::<Option<_>>()?;
    let (whole, parts) = folded.split_first()?;
    let mut sketcher = PictureSketcher { fields: Vec::new(), parts, choices };
    let mut rows = sketcher.rows(whole, false)?;
    if !sketcher.parts.is_empty() {
        // "The first line is as follows: T. Then, T test cases follow, each in this format."
        let count = Expression::Variable(sketcher.fields.last()?.symbol.clone());
        let rest = sketcher.part()?;
        if sketcher.choices.decide(true) {
            rows.push(FormatRow::Repeat { count, rows: rest });
        } else {
            rows.extend(rest);
        }
    }
    Some((rows, sketcher.fields))
}

/// With `has_joined_subscripts`, `A_{1W}` is `A_{1,W}`.
fn fold(picture: &Picture, has_joined_subscripts: bool) -> Option<Vec<PicturePiece>> {
    let mut lines = Vec::new();
    for pieces in picture {
        let mut pieces = pieces.clone();
        for piece in &mut pieces {
            if let PicturePiece::Value(variable) = piece
                && has_joined_subscripts
                && let Some(split) = split_subscript(&variable.indices)
            {
                variable.indices = split;
            }
        }
        let is_dots = pieces.iter().all(|piece| *piece == PicturePiece::Dots);
        lines.push(if is_dots { PicturePiece::Dots } else { PicturePiece::Line(dots::fold(pieces)?) });
    }
    dots::fold(lines)
}

struct PictureSketcher<'a> {
    fields: Vec<InputField>,
    /// The later blocks, until they are used.
    parts: &'a [Vec<PicturePiece>],
    choices: &'a mut Choices,
}

impl PictureSketcher<'_> {
    fn rows(&mut self, pieces: &[PicturePiece], is_repeated: bool) -> Option<Vec<FormatRow>> {
        let mut rows = Vec::new();
        for piece in pieces {
            match piece {
                PicturePiece::Line(line) if is_placeholder(line) && !self.parts.is_empty() => {
                    rows.extend(self.part()?)
                }
                PicturePiece::Line(line) => {
                    let cells = line.iter().map(|piece| self.cell(piece, is_repeated));
                    rows.push(FormatRow::Line(cells.collect::<Option<_>>()?));
                }
                PicturePiece::Run { body, count } => {
                    rows.push(FormatRow::Repeat { count: count.clone(), rows: self.rows(body, true)? })
                }
                _ => return None,
            }
        }
        Some(rows)
    }

    /// What the later blocks spell out. Where they start with literals, they are the forms of a query.
    fn part(&mut self) -> Option<Vec<FormatRow>> {
        let parts = std::mem::take(&mut self.parts);
        let forms: Vec<&[PicturePiece]> = match parts {
            [lines] if lines.iter().all(starts_with_literal) => lines.chunks(1).collect(),
            _ => parts
                .iter()
                .filter(|lines| lines.first().is_some_and(starts_with_literal))
                .map(Vec::as_slice)
                .collect(),
        };
        if forms.len() < 2 {
            return self.rows(&parts.concat(), false);
        }
        let branches = forms.into_iter().map(|form| self.rows(form, false));
        Some(vec![FormatRow::Either(branches.collect::<Option<_>>()?)])
    }

    fn cell(&mut self, piece: &PicturePiece, is_repeated: bool) -> Option<LineCell> {
        let field = match piece {
            PicturePiece::Literal(literal) => return Some(LineCell::Literal(literal.clone())),
            PicturePiece::Value(symbol) => InputField::new(symbol.clone(), FieldShape::Single),
            PicturePiece::Run { body, count } => {
                let [PicturePiece::Value(symbol)] = &body[..] else { return None };
                let count = if is_repeated { self.choices.pick(row_lengths(count))? } else { count.clone() };
                InputField::new(
                    symbol.clone(),
                    self.choices.pick([FieldShape::Array(count.clone()), FieldShape::Characters(count)])?,
                )
            }
            _ => return None,
        };
        self.fields.push(field);
        Some(LineCell::Field(self.fields.len() - 1))
    }
}

/// The rows of a triangle grow or shrink with `i`, which is 1 in the first.
fn row_lengths(shown: &Expression) -> [Expression; 4] {
    let i = || Expression::name("i");
    let before = || i().shifted(-1);
    [
        shown.clone(),
        shown.clone().binary(Infix::Subtract, before()),
        i(),
        shown.clone().binary(Infix::Add, before()),
    ]
}

/// `case_1` or `query_i`
fn is_placeholder(line: &[PicturePiece]) -> bool {
    matches!(line, [PicturePiece::Value(variable)] if variable.name.len() > 2)
}

fn starts_with_literal(line: &PicturePiece) -> bool {
    matches!(line, PicturePiece::Line(pieces) if matches!(pieces.first(), Some(PicturePiece::Literal(_))))
}
