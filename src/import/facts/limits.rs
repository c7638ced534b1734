//! A rule as limits on its sides: `l < r` keeps `l` at most `r - 1`, and `r` at least `l + 1`.

use super::input::TypedInput;
use crate::import::maths::{Expression, Infix, Operation};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RangeEnd {
    Low,
    High,
}

/// `subject` is at least, or at most, `limit`.
pub struct Limit {
    pub subject: Expression,
    pub end: RangeEnd,
    pub limit: Expression,
}

/// What a rule says of either side. A strict bound on a real number gives no more than a weak one.
pub fn limits(rule: &Expression, input: &TypedInput) -> Vec<Limit> {
    let Expression::Binary(operator, sides) = rule else { return Vec::new() };
    let gap = i128::from(*operator == Infix::Less && !input.is_real(rule));
    let limit = |side: &Expression, end, other: &Expression, gap: i128| {
        let (subject, offset) = side.split_offset();
        Limit { subject: subject.clone(), end, limit: other.shifted(gap - offset) }
    };
    let both = |low, high| vec![limit(low, RangeEnd::High, high, -gap), limit(high, RangeEnd::Low, low, gap)];
    match operator {
        Infix::Less | Infix::AtMost => both(&sides[0], &sides[1]),
        Infix::Equal => both(&sides[0], &sides[1]).into_iter().chain(both(&sides[1], &sides[0])).collect(),
        Infix::And => sides.iter().flat_map(|side| limits(side, input)).collect(),
        Infix::Or => hull(&limits(&sides[0], input), &limits(&sides[1], input)),
        _ => Vec::new(),
    }
}

/// `abs(x) <= 9` as two rules.
pub fn without_abs(rule: &Expression) -> Vec<Expression> {
    match rule {
        Expression::Binary(operator @ (Infix::Less | Infix::AtMost), sides) => match &**sides {
            [Expression::Call(Operation::Abs, inner), limit] if inner[0].as_name().is_some() => {
                vec![
                    limit.clone().negated().binary(*operator, inner[0].clone()),
                    inner[0].clone().binary(*operator, limit.clone()),
                ]
            }
            [Expression::Int(0), Expression::Call(Operation::Abs, _)] if *operator == Infix::AtMost => {
                Vec::new()
            }
            _ => vec![rule.clone()],
        },
        _ => vec![rule.clone()],
    }
}

/// What holds if the limits of one side do, or those of the other.
fn hull(left: &[Limit], right: &[Limit]) -> Vec<Limit> {
    let widest = |one: &Limit| {
        let other = right.iter().find(|it| it.subject == one.subject && it.end == one.end)?;
        let limit = if is_as_tight(&one.limit, &other.limit, one.end) {
            other.limit.clone()
        } else if is_as_tight(&other.limit, &one.limit, one.end) {
            one.limit.clone()
        } else {
            let function = if one.end == RangeEnd::Low { Operation::Min } else { Operation::Max };
            Expression::Call(function, vec![one.limit.clone(), other.limit.clone()])
        };
        Some(Limit { subject: one.subject.clone(), end: one.end, limit })
    };
    left.iter().filter_map(widest).collect()
}

/// Whether `known` plainly bounds a value as closely as `limit` does.
pub fn is_as_tight(known: &Expression, limit: &Expression, end: RangeEnd) -> bool {
    let excess =
        known.offset_from(limit).map(|it| it as f64).or_else(|| Some(known.as_real()? - limit.as_real()?));
    excess.is_some_and(|excess| if end == RangeEnd::Low { excess >= 0.0 } else { excess <= 0.0 })
}
