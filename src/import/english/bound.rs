//! Comparisons in words: "between 1 and $n$, inclusive", "at least 2 and at most 9".

use super::subject::number;
use crate::import::maths::{Expression, Infix, Operation};
use crate::import::tokens::TokenCursor;

/// What stands between the subject and a number, and whether the subject is the greater side.
const COMPARISONS: &[(&str, (Infix, bool))] = &[
    (
        "at most / up to / no|not greater than / not exceed / less than? or equal to? / <=",
        (Infix::AtMost, false),
    ),
    ("at least / no|not less than / greater than? or equal to? / >=", (Infix::AtMost, true)),
    ("strictly? less than / below / <", (Infix::Less, false)),
    ("strictly? greater than / exceed / >", (Infix::Less, true)),
    ("not equal to? / distinct from / !=", (Infix::Unequal, false)),
    ("equal to? / exactly", (Infix::Equal, false)),
];

/// Conditions on [`Expression::SUBJECT`].
pub fn bounds(cursor: &mut TokenCursor) -> Option<Vec<Expression>> {
    let conditions = cursor.list(",? and|but", |cursor| cursor.first_of(&[interval, comparison]))?.concat();
    if cursor.skip("by|in its|the? absolute value") {
        let magnitude = Expression::SUBJECT.apply(Operation::Abs);
        return Some(conditions.iter().map(|it| it.replace(&Expression::SUBJECT, &magnitude)).collect());
    }
    Some(conditions)
}

/// [`bounds`], or a bare number that the subject equals.
pub fn amount(cursor: &mut TokenCursor) -> Option<Vec<Expression>> {
    cursor.first_of(&[bounds, |cursor| Some(vec![Expression::SUBJECT.binary(Infix::Equal, number(cursor)?)])])
}

pub fn within(low: Expression, high: Expression) -> Vec<Expression> {
    vec![low.binary(Infix::AtMost, Expression::SUBJECT), Expression::SUBJECT.binary(Infix::AtMost, high)]
}

fn interval(cursor: &mut TokenCursor) -> Option<Vec<Expression>> {
    let is_range = cursor.skip("in|within the? range|interval of?");
    let (open, middle, close) = if is_range && cursor.sees("[") {
        ("[", ",|;|...", "]")
    } else if cursor.sees("between") {
        ("between", "and|to", "inclusive?")
    } else {
        (if is_range { "from?" } else { "ranging? from" }, "up? to|through|...", "inclusive?")
    };
    let low = cursor.between(open, middle, number)?;
    let high = number(cursor)?;
    cursor.eat(close)?;
    cursor.skip(", both? inclusive / ( both? inclusive )");
    Some(within(low, high))
}

fn comparison(cursor: &mut TokenCursor) -> Option<Vec<Expression>> {
    let (operator, is_subject_greater) = cursor.choose(COMPARISONS)?;
    let limit = number(cursor)?;
    let (left, right) =
        if is_subject_greater { (limit, Expression::SUBJECT) } else { (Expression::SUBJECT, limit) };
    Some(vec![left.binary(operator, right)])
}
