//! Building bounds in their simplest form, and taking them apart.
//!
//! Two bullets may spell one bound in two ways, and only a simplest form lets them be compared.

use crate::schema::{Expr, Number, Operator};

/// Far past any `long`, and far enough from the end of `i128` that offsets add up safely.
const LARGEST: i128 = 1 << 80;

pub fn int(n: i128) -> Expr {
    Expr::Number(Number::Int(n))
}

/// `None` if the numbers grow too large, or a division of two leaves a remainder.
pub fn combine(operator: Operator, left: Expr, right: Expr) -> Option<Expr> {
    use Expr::Number as Constant;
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
        _ => Some(Expr::binary(operator, left, right)),
    }
}

pub fn power(base: &Expr, exponent: &Expr) -> Option<Expr> {
    match (base, exponent) {
        (Expr::Number(Number::Int(10)), Expr::Number(Number::Int(n @ -300..0))) => {
            format!("1e{n}").parse().ok()
        }
        (Expr::Number(Number::Int(base)), Expr::Number(Number::Int(n))) => {
            modest(base.checked_pow(u32::try_from(*n).ok()?)?)
        }
        _ => None,
    }
}

fn modest(n: i128) -> Option<Expr> {
    if (-LARGEST..=LARGEST).contains(&n) { Some(int(n)) } else { None }
}

pub fn negate(bound: Expr) -> Option<Expr> {
    match bound {
        Expr::Number(Number::Float(x)) => Some(Expr::Number(Number::Float(-x))),
        _ => combine(Operator::Subtract, int(0), bound),
    }
}

/// `bound + by`
pub fn shift(bound: Expr, by: i128) -> Expr {
    let (core, offset) = split(&bound);
    match (core.clone(), offset + by) {
        (Expr::Number(Number::Int(n)), offset) => int(n + offset),
        (core, 0) => core,
        (core, offset @ 1..) => Expr::binary(Operator::Add, core, int(offset)),
        (core, offset) => Expr::binary(Operator::Subtract, core, int(-offset)),
    }
}

/// `n - 1` as `n` and `-1`.
pub fn split(bound: &Expr) -> (&Expr, i128) {
    match bound {
        Expr::Binary(operator, sides) => match (operator, &sides[1]) {
            (Operator::Add, Expr::Number(Number::Int(n))) => (&sides[0], *n),
            (Operator::Subtract, Expr::Number(Number::Int(n))) => (&sides[0], -n),
            _ => (bound, 0),
        },
        _ => (bound, 0),
    }
}

/// [`split`], if this is one name with an offset.
pub fn linear(bound: &Expr) -> Option<(&Expr, i128)> {
    Some(split(bound)).filter(|(core, _)| !matches!(core, Expr::Number(_) | Expr::Binary(..)))
}

/// Replaces each name that `meaning` knows.
pub fn substitute(bound: &Expr, meaning: &impl Fn(&Expr) -> Option<Expr>) -> Expr {
    let Expr::Binary(operator, sides) = bound else {
        return meaning(bound).unwrap_or_else(|| bound.clone());
    };
    let [left, right] = [&sides[0], &sides[1]].map(|side| substitute(side, meaning));
    combine(*operator, left.clone(), right.clone()).unwrap_or_else(|| Expr::binary(*operator, left, right))
}

/// Whether any part of the bound, or the whole, is as asked.
pub fn any_part(bound: &Expr, is_wanted: &impl Fn(&Expr) -> bool) -> bool {
    is_wanted(bound)
        || matches!(bound, Expr::Binary(_, sides) if sides.iter().any(|side| any_part(side, is_wanted)))
}
