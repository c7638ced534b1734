//! Folding the dots of a pictured format: `A_1 A_2 … A_N` along a line, and the same down the lines.

use crate::import::maths::{Expression, Variable};

/// The most lines that repeat as a group.
const MAX_PERIOD: usize = 5;

#[derive(Debug, Clone, PartialEq)]
pub enum PicturePiece {
    Value(Variable),
    Literal(String),
    Dots,
    Line(Vec<PicturePiece>),
    /// Pieces that repeat. The subscript that runs is a span in each of their values.
    Run {
        body: Vec<PicturePiece>,
        count: Expression,
    },
}

impl PicturePiece {
    fn values(&self) -> Vec<&Variable> {
        match self {
            Self::Value(variable) => vec![variable],
            Self::Line(pieces) | Self::Run { body: pieces, .. } => {
                pieces.iter().flat_map(Self::values).collect()
            }
            Self::Literal(_) | Self::Dots => Vec::new(),
        }
    }

    /// Whether both could be rounds of one run.
    fn is_like(&self, other: &Self) -> bool {
        let names = |piece: &Self| {
            let mut names: Vec<String> = piece.values().iter().map(|value| value.name.clone()).collect();
            names.dedup();
            names
        };
        *self != Self::Dots
            && std::mem::discriminant(self) == std::mem::discriminant(other)
            && names(self) == names(other)
    }

    fn runs(&self) -> usize {
        match self {
            Self::Line(pieces) => pieces.iter().map(Self::runs).sum(),
            Self::Run { .. } => 1,
            _ => 0,
        }
    }

    fn set_subscript(&mut self, position: usize, span: &Expression) {
        match self {
            Self::Value(variable) => {
                if let Some(index) = variable.indices.get_mut(position) {
                    *index = span.clone();
                }
            }
            Self::Line(pieces) | Self::Run { body: pieces, .. } => {
                for piece in pieces {
                    piece.set_subscript(position, span);
                }
            }
            Self::Literal(_) | Self::Dots => {}
        }
    }
}

/// The pieces with a run in place of all dots and their neighbours. Inner runs are found first.
pub fn fold(mut pieces: Vec<PicturePiece>) -> Option<Vec<PicturePiece>> {
    pieces.dedup_by(|next, last| *next == PicturePiece::Dots && *last == PicturePiece::Dots);
    while pieces.contains(&PicturePiece::Dots) {
        let mut places = (1..=MAX_PERIOD).flat_map(|period| (0..pieces.len()).map(move |at| (at, period)));
        pieces = places.find_map(|(at, period)| fold_at(&pieces, at, period))?;
    }
    Some(pieces)
}

/// Folds the dots at `at`, if groups of `period` pieces repeat around them.
fn fold_at(pieces: &[PicturePiece], at: usize, period: usize) -> Option<Vec<PicturePiece>> {
    if pieces[at] != PicturePiece::Dots {
        return None;
    }
    let (mut start, mut end) = (at.checked_sub(period)?, at + 1 + period);
    let model = &pieces[start..at];
    let group = |start: usize| {
        let group = pieces.get(start..start + period)?;
        model.iter().zip(group).all(|(one, other)| one.is_like(other)).then_some(group)
    };
    let subscripts =
        |start: usize| Some(&group(start)?.iter().flat_map(PicturePiece::values).next()?.indices);
    let is_running =
        |(first, last): (&Expression, &Expression)| first != last && !matches!(first, Expression::Span(_));
    let position = subscripts(start)?.iter().zip(subscripts(at + 1)?).position(is_running)?;
    let subscript = |start: usize| Some(subscripts(start)?.get(position)?.simplified());

    let (mut first, mut last) = (subscript(start)?, subscript(at + 1)?);
    while start >= period && subscript(start - period) == Some(first.shifted(-1)) {
        (start, first) = (start - period, first.shifted(-1));
    }
    while subscript(end) == Some(last.shifted(1)) {
        (end, last) = (end + period, last.shifted(1));
    }
    // The first row of a triangle is too short to show its dots.
    let runs = |group: &[PicturePiece]| group.iter().map(PicturePiece::runs).sum::<usize>();
    let (top, bottom) = (group(start)?, group(end - period)?);
    let mut body = if runs(bottom) > runs(top) { bottom.to_vec() } else { top.to_vec() };
    let span = Expression::span(first, last);
    for piece in &mut body {
        piece.set_subscript(position, &span);
    }
    let run = PicturePiece::Run { body, count: span.span_length()? };
    Some([&pieces[..start], &[run], &pieces[end..]].concat())
}
