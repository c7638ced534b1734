//! Dots. `a_1, a_2, \ldots, a_n` is one item: `a` with the span from 1 to `n` for its index.

use super::Expression;
use crate::import::tokens::TokenCursor;

/// Items with a separator between each two, where those around dots are made one.
pub fn series(
    cursor: &mut TokenCursor,
    separator: &str,
    item: fn(&mut TokenCursor) -> Option<Expression>,
) -> Option<Vec<Expression>> {
    let mut items = vec![cursor.attempt(item)?];
    loop {
        if let Some(last) = cursor.after(",? ... ,? and?", item) {
            close(&mut items, &last)?;
        } else if let Some(next) = cursor.after(separator, item) {
            if !items.last_mut().is_some_and(|series| extend(series, &next)) {
                items.push(next);
            }
        } else {
            return Some(items);
        }
    }
}

/// Makes one item of those that lead up to dots and the one that follows them.
pub(super) fn close(items: &mut Vec<Expression>, last: &Expression) -> Option<()> {
    let mut whole = span_between(&items.pop()?, last)?;
    while let Some(longer) = items.last().and_then(|earlier| lengthened(&whole, earlier, SeriesEnd::First)) {
        items.pop();
        whole = longer;
    }
    // In `1, 3, \ldots, n` the step is not 1.
    if items.last().is_some_and(|earlier| earlier.is_constant() && matches!(whole, Expression::Span(_))) {
        return None;
    }
    items.push(whole);
    Some(())
}

/// Takes `a_n` into `a_1, \ldots, a_{n-1}`.
fn extend(series: &mut Expression, next: &Expression) -> bool {
    lengthened(series, next, SeriesEnd::Last).map(|longer| *series = longer).is_some()
}

/// What stands for `first`, `last` and all between them. They must differ in their subscripts only.
fn span_between(first: &Expression, last: &Expression) -> Option<Expression> {
    if first.is_constant() {
        return Some(Expression::span(first.clone(), last.clone()));
    }
    with_spans(first, last).filter(|whole| whole != first)
}

fn with_spans(first: &Expression, last: &Expression) -> Option<Expression> {
    let mut whole = first.clone();
    if first.children().len() != last.children().len() {
        return None;
    }
    for (child, end) in whole.children_mut().iter_mut().zip(last.children()) {
        *child = match first {
            _ if child == end => continue,
            Expression::Variable(_) => Expression::span(child.clone(), end.clone()),
            _ => with_spans(child, end)?,
        };
    }
    (last_of(&whole) == last_of(last)).then_some(whole)
}

#[derive(Clone, Copy)]
enum SeriesEnd {
    First,
    Last,
}

pub(super) fn first_of(series: &Expression) -> Expression {
    end_of(series, SeriesEnd::First, 0)
}

pub(super) fn last_of(series: &Expression) -> Expression {
    end_of(series, SeriesEnd::Last, 0)
}

/// The item at one end of a series, or `steps` beyond it.
fn end_of(series: &Expression, side: SeriesEnd, steps: i128) -> Expression {
    match (series, side) {
        (Expression::Span(ends), SeriesEnd::First) => ends[0].shifted(-steps),
        (Expression::Span(ends), SeriesEnd::Last) => ends[1].shifted(steps),
        _ => series.map(|child| end_of(child, side, steps)),
    }
}

/// The series with one more item, if that is its neighbour on this side.
fn lengthened(series: &Expression, item: &Expression, side: SeriesEnd) -> Option<Expression> {
    if series == item || end_of(series, side, 1) != *item {
        return None;
    }
    match side {
        SeriesEnd::First => span_between(item, &last_of(series)),
        SeriesEnd::Last => span_between(&first_of(series), item),
    }
}
