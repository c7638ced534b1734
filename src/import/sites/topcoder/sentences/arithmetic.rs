//! Building bounds in their simplest form, and taking them apart.
//!
//! Two bullets may spell one bound in two ways, and only a simplest form lets them be compared.

use crate::model::constraint::{Bound, Number, Operator};

/// Far past any `long`, and far enough from the end of `i128` that offsets add up safely.
const LARGEST: i128 = 1 << 80;

pub fn int(n: i128) -> Bound {
    Bound::Number(Number::Int(n))
}

/// `None` if the numbers grow too large, or a division of two leaves a remainder.
pub fn combine(operator: Operator, left: Bound, right: Bound) -> Option<Bound> {
    use Bound::Number as Constant;
    use Number::Int;
    match (operator, &left, &right) {
        (Operator::Add, _, &Constant(Int(n))) => Some(shift(left, n)),
        (Operator::Add, &Constant(Int(n)), _) => Some(shift(right, n)),
        (Operator::Subtract, _, &Constant(Int(n))) => Some(shift(left, -n)),
        (Operator::Multiply, &Constant(Int(a)), &Constant(Int(b))) => modest(a.checked_mul(b)?),
        (Operator::Divide, &Constant(Int(a)), &Constant(Int(b))) => {
            if a.checked_rem(b)? == 0 {
                Some(int(a / b))
            } else {
                None
            }
        }
        _ => Some(Bound::binary(operator, left, right)),
    }
}

pub fn power(base: &Bound, exponent: &Bound) -> Option<Bound> {
    match (base, exponent) {
        (Bound::Number(Number::Int(10)), Bound::Number(Number::Int(n @ -300..0))) => {
            format!("1e{n}").parse().ok()
        }
        (Bound::Number(Number::Int(base)), Bound::Number(Number::Int(n))) => {
            modest(base.checked_pow(u32::try_from(*n).ok()?)?)
        }
        _ => None,
    }
}

fn modest(n: i128) -> Option<Bound> {
    if (-LARGEST..=LARGEST).contains(&n) { Some(int(n)) } else { None }
}

pub fn negate(bound: Bound) -> Option<Bound> {
    match bound {
        Bound::Number(Number::Float(x)) => Some(Bound::Number(Number::Float(-x))),
        _ => combine(Operator::Subtract, int(0), bound),
    }
}

/// `bound + by`
pub fn shift(bound: Bound, by: i128) -> Bound {
    let (core, offset) = split(&bound);
    match (core.clone(), offset + by) {
        (Bound::Number(Number::Int(n)), offset) => int(n + offset),
        (core, 0) => core,
        (core, offset @ 1..) => Bound::binary(Operator::Add, core, int(offset)),
        (core, offset) => Bound::binary(Operator::Subtract, core, int(-offset)),
    }
}

/// `n - 1` as `n` and `-1`.
pub fn split(bound: &Bound) -> (&Bound, i128) {
    match bound {
        Bound::Binary(operator, sides) => match (operator, &sides[1]) {
            (Operator::Add, Bound::Number(Number::Int(n))) => (&sides[0], *n),
            (Operator::Subtract, Bound::Number(Number::Int(n))) => (&sides[0], -n),
            _ => (bound, 0),
        },
        _ => (bound, 0),
    }
}

/// [`split`], if this is one name with an offset.
pub fn linear(bound: &Bound) -> Option<(&Bound, i128)> {
    Some(split(bound)).filter(|(core, _)| !matches!(core, Bound::Number(_) | Bound::Binary(..)))
}

/// Replaces each name that `meaning` knows.
pub fn substitute(bound: &Bound, meaning: &impl Fn(&Bound) -> Option<Bound>) -> Bound {
    let Bound::Binary(operator, sides) = bound else {
        return meaning(bound).unwrap_or_else(|| bound.clone());
    };
    let [left, right] = [&sides[0], &sides[1]].map(|side| substitute(side, meaning));
    combine(*operator, left.clone(), right.clone()).unwrap_or_else(|| Bound::binary(*operator, left, right))
}

/// Whether any part of the bound, or the whole, is as asked.
pub fn any_part(bound: &Bound, is_wanted: &impl Fn(&Bound) -> bool) -> bool {
    is_wanted(bound)
        || matches!(bound, Bound::Binary(_, sides) if sides.iter().any(|side| any_part(side, is_wanted)))
}
