//! Which letter of a condition becomes the `i` of a rule.
//!
//! A rule has one position, on the innermost axis that it speaks of. All mentions there must run with one letter.

use super::input::TypedInput;
use super::subscripts::{Subscript, SubscriptAxis, subscripts};
use crate::import::maths::{Expression, Operation, Variable};

/// The letter that `i` stands for: the one that runs over the innermost axis.
pub struct RunningLetter {
    pub letter: String,
    /// The letter, plus this, is `i`.
    pub shift: i128,
    /// Whether mentions must show their position, since they are not all at `i`.
    pub is_indexed: bool,
}

/// The variables whose own values are meant: not those within a sum, or those that are only measured.
pub fn collect_mentions<'a>(expr: &'a Expression, input: &TypedInput, mentions: &mut Vec<&'a Variable>) {
    use Operation::{Abs, Distinct, Length, Max, Min, Permutation, Sorted, Sum, Total};
    match expr {
        Expression::Variable(variable) => mentions.push(variable),
        Expression::Call(Sum | Total | Distinct | Sorted | Permutation, _) => {}
        Expression::Call(Min | Max | Operation::Count, arguments) if arguments.len() == 1 => {}
        Expression::Call(Abs | Length, measured)
            if input.is_text(&measured[0])
                && measured[0].children().iter().all(|it| it.as_name().is_some()) => {}
        _ => {
            for child in expr.children() {
                collect_mentions(child, input, mentions);
            }
        }
    }
}

/// `None` if the mentions run with different letters, as in `a_i < b_j`.
pub fn runner(mentions: &[&Variable], input: &TypedInput) -> Option<Option<RunningLetter>> {
    let mut running: Vec<((usize, SubscriptAxis), Subscript)> = Vec::new();
    let mut leading: Vec<&[Expression]> = Vec::new();
    for mention in mentions {
        let Some(field) = input.format.field(&mention.name) else { continue };
        if let Some(last) = subscripts(mention, input)?.pop().filter(|last| last.running(input).is_some()) {
            running.push(((field.blocks.len(), last.axis), last));
            leading
                .extend(mention.indices.split_last().map(|(_, leading)| leading).filter(|it| !it.is_empty()));
        }
    }
    let Some(innermost) = running.iter().map(|(level, _)| *level).max() else { return Some(None) };
    let (inner, outer): (Vec<_>, Vec<_>) = running.iter().partition(|(level, _)| *level == innermost);
    let (letter, _) = inner[0].1.running(input)?;
    let mut shifts = Vec::new();
    for (_, subscript) in &inner {
        let (_, offset) = subscript.running(input).filter(|(own, _)| *own == letter)?;
        shifts.push(offset - subscript.first()?);
    }
    let is_apart = |(_, it): &&(_, Subscript)| {
        it.axis == SubscriptAxis::Round && it.running(input).is_some_and(|it| it.0 != letter && it.1 == 0)
    };
    if !outer.iter().all(is_apart) || leading.windows(2).any(|pair| pair[0] != pair[1]) {
        return None;
    }
    let shift = shifts.iter().copied().min()?;
    let is_indexed = innermost.1 == SubscriptAxis::Character || shifts.iter().any(|&it| it != shift);
    Some(Some(RunningLetter { letter: letter.to_owned(), shift, is_indexed }))
}
