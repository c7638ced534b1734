//! Working out the constant parts of an expression, so that `2 \cdot 10^5 - 1` is written as one number.

use super::{Expression, Infix, Operation};

/// Far past 64 bits, and far enough from the end of `i128` that offsets add up safely.
const LARGEST: i128 = 1 << 100;

impl Expression {
    /// With every constant part worked out, except those that are too large.
    pub fn simplified(&self) -> Self {
        // A subscript was worked out as it was read, as far as that is safe.
        let expr = if matches!(self, Self::Variable(_)) { self.clone() } else { self.map(Self::simplified) };
        let simpler = match &expr {
            Self::Binary(operator, sides) => combine(*operator, &sides[0], &sides[1]),
            Self::Call(Operation::Min, all) => {
                integers(all).and_then(|it| it.into_iter().min()).map(Self::Int)
            }
            Self::Call(Operation::Max, all) => {
                integers(all).and_then(|it| it.into_iter().max()).map(Self::Int)
            }
            _ => None,
        };
        simpler.unwrap_or(expr)
    }

    /// `n - 1` as `n` and `-1`. A number is 0 and itself.
    pub fn split_offset(&self) -> (&Self, i128) {
        match self {
            Self::Int(n) => (&Self::Int(0), *n),
            Self::Binary(operator, sides) => match (operator, &**sides) {
                (Infix::Add, [core, Self::Int(n)]) => (core, *n),
                (Infix::Subtract, [core, Self::Int(n)]) => (core, -n),
                _ => (self, 0),
            },
            _ => (self, 0),
        }
    }

    /// `self + by`
    pub fn shifted(&self, by: i128) -> Self {
        let (core, offset) = self.split_offset();
        match (core.clone(), offset + by) {
            (Self::Int(n), offset) => Self::Int(n + offset),
            (core, 0) => core,
            (core, offset @ 1..) => core.binary(Infix::Add, Self::Int(offset)),
            (core, offset) => core.binary(Infix::Subtract, Self::Int(-offset)),
        }
    }

    /// `self - other`, if that is plainly a constant.
    pub fn offset_from(&self, other: &Self) -> Option<i128> {
        let (core, offset) = self.split_offset();
        let (other_core, other_offset) = other.split_offset();
        (core == other_core).then_some(offset - other_offset)
    }

    /// How many integers a span holds.
    pub fn span_length(&self) -> Option<Self> {
        let Self::Span(ends) = self else { return None };
        let [first, last] = ends.clone().map(|end| end.simplified());
        Some(last.binary(Infix::Subtract, first.shifted(-1)).simplified())
    }

    pub fn negated(self) -> Self {
        Self::Int(0).binary(Infix::Subtract, self).simplified()
    }

    pub fn as_real(&self) -> Option<f64> {
        match *self {
            Self::Int(n) => Some(n as f64),
            Self::Real(x) => Some(x),
            _ => None,
        }
    }

    pub(super) fn number(text: &str) -> Option<Self> {
        match text.parse() {
            Ok(n) => modest(n),
            Err(_) => real(text.parse().ok()?),
        }
    }
}

fn integers(all: &[Expression]) -> Option<Vec<i128>> {
    all.iter().map(Expression::as_int).collect()
}

fn combine(operator: Infix, left: &Expression, right: &Expression) -> Option<Expression> {
    use Expression::Int;
    match (operator, left, right) {
        (Infix::Multiply, &Int(a), &Int(b)) => modest(a.checked_mul(b)?),
        (Infix::Power, &Int(a), &Int(b @ 0..)) => modest(a.checked_pow(u32::try_from(b).ok()?)?),
        (Infix::Power, &Int(10), &Int(b @ -30..0)) => real(format!("1e{b}").parse().ok()?),
        (Infix::Quotient, &Int(a), &Int(b @ 1..)) => Some(Int(a.div_euclid(b))),
        (Infix::Add, &Expression::Real(_), _) | (Infix::Subtract, &Expression::Real(_), _) => None,
        (Infix::Add, other, &Int(n)) | (Infix::Add, &Int(n), other) => Some(other.shifted(n)),
        (Infix::Subtract, other, &Int(n)) => Some(other.shifted(-n)),
        (Infix::Add | Infix::Subtract, _, _) if left.split_offset().1 != 0 || right.split_offset().1 != 0 => {
            gather_offsets(operator, left, right)
        }
        (Infix::Subtract, _, _) => real(left.as_real()? - right.as_real()?),
        (Infix::Multiply, _, _) => real(left.as_real()? * right.as_real()?),
        (Infix::Divide, _, _) => real(left.as_real()? / right.as_real()?),
        _ => None,
    }
}

/// `(n - 1) - (i - 1)` as `n - i`.
fn gather_offsets(operator: Infix, left: &Expression, right: &Expression) -> Option<Expression> {
    let ((left, left_offset), (right, right_offset)) = (left.split_offset(), right.split_offset());
    if left.is_constant() || right.is_constant() {
        return None;
    }
    let offset = if operator == Infix::Add { left_offset + right_offset } else { left_offset - right_offset };
    Some(left.clone().binary(operator, right.clone()).shifted(offset))
}

fn modest(n: i128) -> Option<Expression> {
    (-LARGEST..=LARGEST).contains(&n).then_some(Expression::Int(n))
}

/// An integer if it is one but for rounding, as `1.01 \times 10^9` is.
fn real(x: f64) -> Option<Expression> {
    if !x.is_finite() || x.abs() > 1e19 {
        return None;
    }
    let is_whole = (x - x.round()).abs() <= x.abs() * 1e-15;
    Some(if is_whole { Expression::Int(x.round() as i128) } else { Expression::Real(x) })
}
