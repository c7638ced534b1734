//! Operations run backwards: where their operands must lie for the result to lie in a target.
//!
//! Only the ends of an interval can move, so `x % 2 == 0` turns 1 to 9 into 2 to 8. The gaps that remain are found
//! by trying single values.

use super::interval::{Infeasible, Interval};
use crate::schema::expr::{Number, Operator, UnaryOperator, is_prime};

pub fn of_unary(
    function: UnaryOperator,
    operand: Interval,
    target: Interval,
) -> Result<Interval, Infeasible> {
    match (function, target.truth()) {
        (UnaryOperator::Abs, _) => match (operand.meet(target.negated()), operand.meet(target)) {
            (Some(below), Some(above)) => Ok(below.join(above)),
            (below, above) => below.or(above).ok_or(Infeasible),
        },
        (UnaryOperator::Not, Some(is_true)) => with_truth(operand, !is_true),
        (UnaryOperator::Prime, Some(true)) => {
            let numbers = operand.low.ceil().max(2)..=operand.high.floor().min(i64::MAX.into());
            let mut primes = numbers.filter(|n| is_prime(*n as u64));
            let least = primes.next().ok_or(Infeasible)?;
            Ok(Interval::whole(Number::Int(least), Number::Int(primes.next_back().unwrap_or(least))))
        }
        (UnaryOperator::Not | UnaryOperator::Prime, _) => Ok(operand),
    }
}

pub fn of_binary(
    operator: Operator,
    sides: [Interval; 2],
    target: Interval,
) -> Result<[Interval; 2], Infeasible> {
    let [a, b] = sides;
    Ok(match (operator, target.truth()) {
        (Operator::Add, _) => [target.binary(Operator::Subtract, b), target.binary(Operator::Subtract, a)],
        (Operator::Subtract, _) => [target.binary(Operator::Add, b), a.binary(Operator::Subtract, target)],
        (Operator::Multiply, _) => [target.over(b, a.is_whole), target.over(a, b.is_whole)],
        (Operator::Divide, _) if a.low >= Number::ZERO && b.low > Number::ZERO => {
            // A rounded quotient may have lost nearly 1.
            let exact = Interval::real(target.low, target.high + Number::from(target.is_whole));
            [exact.binary(Operator::Multiply, b), a.over(exact, b.is_whole)]
        }
        (Operator::Remainder, _) => [with_remainder(a, b, target), b],
        (Operator::Min, _) => [of_min(b, target), of_min(a, target)],
        (Operator::Max, _) => [b, a].map(|other| of_min(other.negated(), target.negated()).negated()),
        (Operator::And | Operator::Or, Some(is_true)) => {
            // A true `and`, or a false `or`, settles both sides. Otherwise one side must do what the other cannot.
            let settles_both = is_true == (operator == Operator::And);
            let side = |own: Interval, other: Interval| {
                if settles_both || other.truth() == Some(!is_true) {
                    with_truth(own, is_true)
                } else {
                    Ok(own)
                }
            };
            [side(a, b)?, side(b, a)?]
        }
        (_, Some(is_true)) if operator.is_comparison() => {
            let operator = if is_true { operator } else { operator.opposite() };
            [compared(a, operator, b)?, compared(b, operator.mirrored(), a)?]
        }
        _ => sides,
    })
}

fn with_truth(operand: Interval, is_true: bool) -> Result<Interval, Infeasible> {
    if is_true { operand.without(Number::ZERO).ok_or(Infeasible) } else { Ok(Interval::FALSE) }
}

/// Where one side must lie to compare so with some number of the other.
fn compared(own: Interval, operator: Operator, other: Interval) -> Result<Interval, Infeasible> {
    let narrowed = match operator {
        Operator::AtMost => Some(Interval::at_most(other.high)),
        Operator::AtLeast => Some(Interval::at_least(other.low)),
        Operator::Less => own.meet(Interval::at_most(other.high)).and_then(|own| own.without(other.high)),
        Operator::Greater => own.meet(Interval::at_least(other.low)).and_then(|own| own.without(other.low)),
        Operator::Unequal => other.as_point().map_or(Some(own), |other| own.without(other)),
        _ => Some(other),
    };
    narrowed.ok_or(Infeasible)
}

/// One operand of `min`, given the other.
fn of_min(other: Interval, target: Interval) -> Interval {
    if other.low > target.high { target } else { Interval::at_least(target.low) }
}

/// The dividend, with both ends moved inward to the nearest that leave the remainder.
fn with_remainder(dividend: Interval, divisor: Interval, remainder: Interval) -> Interval {
    let whole = |interval: Interval| interval.as_point()?.whole();
    match (dividend.low, dividend.high, whole(divisor), whole(remainder)) {
        (Number::Int(low), Number::Int(high), Some(divisor @ 1..), Some(remainder @ 0..)) => {
            let low = if remainder > 0 { low.max(remainder) } else { low };
            let up = remainder.saturating_sub(low).rem_euclid(divisor);
            let down = high.saturating_sub(remainder).rem_euclid(divisor);
            Interval::real(Number::Int(low.saturating_add(up)), Number::Int(high.saturating_sub(down)))
        }
        _ => dividend,
    }
}
