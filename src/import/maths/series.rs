//! Dots. `a_1, a_2, \ldots, a_n` is one item: `a` with the span from 1 to `n` for its index.

use super::Expr;
use crate::import::tokens::Cursor;

/// Items with a separator between each two, where those around dots are made one.
pub fn series(
    cursor: &mut Cursor,
    separator: &str,
    item: fn(&mut Cursor) -> Option<Expr>,
) -> Option<Vec<Expr>> {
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
pub(super) fn close(items: &mut Vec<Expr>, last: &Expr) -> Option<()> {
    let mut whole = span_between(&items.pop()?, last)?;
    while let Some(longer) = items.last().and_then(|earlier| lengthened(&whole, earlier, Side::First)) {
        items.pop();
        whole = longer;
    }
    // In `1, 3, \ldots, n` the step is not 1.
    if items.last().is_some_and(|earlier| earlier.is_constant() && matches!(whole, Expr::Span(_))) {
        return None;
    }
    items.push(whole);
    Some(())
}

/// Takes `a_n` into `a_1, \ldots, a_{n-1}`.
fn extend(series: &mut Expr, next: &Expr) -> bool {
    lengthened(series, next, Side::Last).map(|longer| *series = longer).is_some()
}

/// What stands for `first`, `last` and all between them. They must differ in their subscripts only.
fn span_between(first: &Expr, last: &Expr) -> Option<Expr> {
    if first.is_constant() {
        return Some(Expr::span(first.clone(), last.clone()));
    }
    with_spans(first, last).filter(|whole| whole != first)
}

fn with_spans(first: &Expr, last: &Expr) -> Option<Expr> {
    let mut whole = first.clone();
    if first.children().len() != last.children().len() {
        return None;
    }
    for (child, end) in whole.children_mut().iter_mut().zip(last.children()) {
        *child = match first {
            _ if child == end => continue,
            Expr::Variable(_) => Expr::span(child.clone(), end.clone()),
            _ => with_spans(child, end)?,
        };
    }
    (last_of(&whole) == last_of(last)).then_some(whole)
}

#[derive(Clone, Copy)]
enum Side {
    First,
    Last,
}

pub(super) fn first_of(series: &Expr) -> Expr {
    end_of(series, Side::First, 0)
}

pub(super) fn last_of(series: &Expr) -> Expr {
    end_of(series, Side::Last, 0)
}

/// The item at one end of a series, or `steps` beyond it.
fn end_of(series: &Expr, side: Side, steps: i128) -> Expr {
    match (series, side) {
        (Expr::Span(ends), Side::First) => ends[0].shifted(-steps),
        (Expr::Span(ends), Side::Last) => ends[1].shifted(steps),
        _ => series.map(|child| end_of(child, side, steps)),
    }
}

/// The series with one more item, if that is its neighbour on this side.
fn lengthened(series: &Expr, item: &Expr, side: Side) -> Option<Expr> {
    if series == item || end_of(series, side, 1) != *item {
        return None;
    }
    match side {
        Side::First => span_between(item, &last_of(series)),
        Side::Last => span_between(&first_of(series), item),
    }
}
