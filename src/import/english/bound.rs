//! Comparisons in words: "between 1 and $n$, inclusive", "at least 2 and at most 9".

use super::subject::number;
use crate::import::maths::{Expr, Function, Operator};
use crate::import::tokens::Cursor;

/// What stands between the subject and a number, and whether the subject is the greater side.
const COMPARISONS: &[(&str, (Operator, bool))] = &[
    (
        "at most / up to / no|not greater than / not exceed / less than? or equal to? / <=",
        (Operator::AtMost, false),
    ),
    ("at least / no|not less than / greater than? or equal to? / >=", (Operator::AtMost, true)),
    ("strictly? less than / below / <", (Operator::Less, false)),
    ("strictly? greater than / exceed / >", (Operator::Less, true)),
    ("not equal to? / distinct from / !=", (Operator::Unequal, false)),
    ("equal to? / exactly", (Operator::Equal, false)),
];

/// Conditions on [`Expr::SUBJECT`].
pub fn bounds(cursor: &mut Cursor) -> Option<Vec<Expr>> {
    let conditions = cursor.list(",? and|but", |cursor| cursor.first_of(&[interval, comparison]))?.concat();
    if cursor.skip("by|in its|the? absolute value") {
        let magnitude = Expr::SUBJECT.apply(Function::Abs);
        return Some(conditions.iter().map(|it| it.replace(&Expr::SUBJECT, &magnitude)).collect());
    }
    Some(conditions)
}

/// [`bounds`], or a bare number that the subject equals.
pub fn amount(cursor: &mut Cursor) -> Option<Vec<Expr>> {
    cursor.first_of(&[bounds, |cursor| Some(vec![Expr::SUBJECT.binary(Operator::Equal, number(cursor)?)])])
}

pub fn within(low: Expr, high: Expr) -> Vec<Expr> {
    vec![low.binary(Operator::AtMost, Expr::SUBJECT), Expr::SUBJECT.binary(Operator::AtMost, high)]
}

fn interval(cursor: &mut Cursor) -> Option<Vec<Expr>> {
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

fn comparison(cursor: &mut Cursor) -> Option<Vec<Expr>> {
    let (operator, is_subject_greater) = cursor.choose(COMPARISONS)?;
    let limit = number(cursor)?;
    let (left, right) = if is_subject_greater { (limit, Expr::SUBJECT) } else { (Expr::SUBJECT, limit) };
    Some(vec![left.binary(operator, right)])
}
