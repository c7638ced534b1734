//! The numbers of a description, and the operations on them.
//!
//! Integers are exact up to 127 bits, which holds any product of two inputs. Past that they go on as doubles, so
//! that `a * b * c <= 1e18` is false for huge values and never wraps round to true.

use std::cmp::Ordering;
use std::fmt;

use crate::schema::Value;

/// An exact integer, or a double. Truth is 1, and falsehood 0.
#[derive(Debug, Clone, Copy)]
pub enum Number {
    Int(i128),
    Float(f64),
}

impl Number {
    pub const ZERO: Self = Self::Int(0);
    pub const ONE: Self = Self::Int(1);
    pub const INFINITY: Self = Self::Float(f64::INFINITY);
    pub const NEG_INFINITY: Self = Self::Float(f64::NEG_INFINITY);

    pub fn of(value: &Value) -> Option<Self> {
        match *value {
            Value::Int(n) => Some(Self::Int(n.into())),
            Value::Double(x) => Some(Self::Float(x)),
            _ => None,
        }
    }

    pub fn to_f64(self) -> f64 {
        match self {
            Self::Int(n) => n as f64,
            Self::Float(x) => x,
        }
    }

    /// The integer that it equals, if there is one. `1e9` is a double, but stands for an integer.
    pub fn whole(self) -> Option<i128> {
        match self {
            Self::Int(n) => Some(n),
            Self::Float(x) if x.fract() == 0.0 && x.abs() < 1e38 => Some(x as i128),
            Self::Float(_) => None,
        }
    }

    /// The least integer that is no less, or else the nearest that there is.
    pub fn ceil(self) -> i128 {
        match self {
            Self::Int(n) => n,
            Self::Float(x) => x.ceil() as i128,
        }
    }

    /// The greatest integer that is no greater, or else the nearest that there is.
    pub fn floor(self) -> i128 {
        match self {
            Self::Int(n) => n,
            Self::Float(x) => x.floor() as i128,
        }
    }

    pub fn is_finite(self) -> bool {
        match self {
            Self::Int(_) => true,
            Self::Float(x) => x.is_finite(),
        }
    }

    pub fn is_true(self) -> bool {
        self != Self::ZERO
    }

    pub fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    pub fn max(self, other: Self) -> Self {
        if other > self { other } else { self }
    }

    #[inline]
    fn combine(self, other: Self, exact: fn(i128, i128) -> Option<i128>, real: fn(f64, f64) -> f64) -> Self {
        if let (Self::Int(a), Self::Int(b)) = (self, other)
            && let Some(result) = exact(a, b)
        {
            return Self::Int(result);
        }
        Self::Float(real(self.to_f64(), other.to_f64()))
    }
}

impl std::ops::Add for Number {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, i128::checked_add, |x, y| x + y)
    }
}

impl std::ops::Sub for Number {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, i128::checked_sub, |x, y| x - y)
    }
}

impl std::ops::Mul for Number {
    type Output = Self;

    /// Zero times anything is zero, even where the other factor has outgrown a double.
    fn mul(self, other: Self) -> Self {
        self.combine(other, i128::checked_mul, |x, y| if x == 0.0 || y == 0.0 { 0.0 } else { x * y })
    }
}

impl std::ops::Neg for Number {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl From<i64> for Number {
    fn from(n: i64) -> Self {
        Self::Int(n.into())
    }
}

impl From<usize> for Number {
    fn from(n: usize) -> Self {
        Self::Int(n as i128)
    }
}

impl From<bool> for Number {
    fn from(is_true: bool) -> Self {
        Self::Int(is_true.into())
    }
}

impl PartialEq for Number {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (*self, *other) {
            (Self::Int(a), Self::Int(b)) => Some(a.cmp(&b)),
            (Self::Float(x), Self::Float(y)) => x.partial_cmp(&y),
            // As doubles, 10^18 + 1 and `1e18` would be equal.
            (a, b) => match a.to_f64().partial_cmp(&b.to_f64())? {
                Ordering::Equal => Some(a.floor().cmp(&b.floor())),
                order => Some(order),
            },
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(n) => write!(f, "{n}"),
            Self::Float(x) => write!(f, "{x:?}"),
        }
    }
}

/// An operation on two numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds toward zero between integers.
    Divide,
    /// Has the sign of the left side.
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
    And,
    Or,
}

impl Operator {
    /// `None` where there is no result, as in a division by zero.
    #[inline]
    pub fn apply(self, a: Number, b: Number) -> Option<Number> {
        Some(match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide if matches!((a, b), (Number::Int(_), Number::Int(0))) => return None,
            Self::Divide => a.combine(b, i128::checked_div, |x, y| x / y),
            Self::Remainder => Number::Int(a.whole()?.checked_rem(b.whole()?)?),
            Self::Power => a.combine(b, |a, b| a.checked_pow(b.try_into().ok()?), f64::powf),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Gcd => {
                Number::Int(gcd(a.whole()?.unsigned_abs(), b.whole()?.unsigned_abs()).try_into().ok()?)
            }
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::AtLeast => (a >= b).into(),
            Self::Greater => (a > b).into(),
            Self::And => (a.is_true() && b.is_true()).into(),
            Self::Or => (a.is_true() || b.is_true()).into(),
        })
    }

    pub fn is_comparison(self) -> bool {
        matches!(
            self,
            Self::Less | Self::AtMost | Self::Equal | Self::Unequal | Self::AtLeast | Self::Greater
        )
    }

    pub fn bounds_above(self) -> bool {
        matches!(self, Self::Less | Self::AtMost)
    }

    /// The comparison that says the same with its sides exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            other => other,
        }
    }

    /// The comparison that is true where this one is false.
    pub fn opposite(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
            other => other,
        }
    }

    /// Whether its result is true or false.
    pub fn is_logical(self) -> bool {
        self.is_comparison() || matches!(self, Self::And | Self::Or)
    }
}

/// An operation on one number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UnaryOperator {
    Abs,
    Not,
    Prime,
}

impl UnaryOperator {
    pub fn apply(self, n: Number) -> Option<Number> {
        Some(match self {
            Self::Abs => n.max(-n),
            Self::Not => (!n.is_true()).into(),
            Self::Prime if n < Number::ZERO => false.into(),
            Self::Prime => is_prime(n.whole()?.try_into().ok()?).into(),
        })
    }
}

fn gcd(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// The Miller–Rabin test. With the first twelve primes as bases it is exact for every 64-bit number.
pub fn is_prime(n: u64) -> bool {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if n < 2 || BASES.iter().any(|base| n.is_multiple_of(*base)) {
        return BASES.contains(&n);
    }
    let multiply = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(n)) as u64;
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    BASES.into_iter().all(|base| {
        let mut power = 1;
        for bit in (0..=odd.ilog2()).rev() {
            power = multiply(power, power);
            if odd >> bit & 1 == 1 {
                power = multiply(power, base);
            }
        }
        let mut squares = std::iter::successors(Some(power), |x| Some(multiply(*x, *x))).take(twos as usize);
        power == 1 || squares.any(|square| square == n - 1)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn huge_numbers_compare_rightly() {
        let huge = Number::from(10_i64.pow(18));
        assert!(huge + Number::ONE > Number::Float(1e18) && huge == Number::Float(1e18));
        assert!(huge * huge * huge > huge * huge);
        assert!(-(huge * huge * huge) < Number::ZERO);
    }

    #[test]
    fn primes_are_told_from_numbers_that_fool_weaker_tests() {
        for n in 0..2000 {
            assert_eq!(is_prime(n), n > 1 && (2..n).all(|divisor| n % divisor != 0), "{n}");
        }
        assert!(is_prime(998_244_353) && is_prime(u64::MAX - 58));
        assert!(!is_prime(3_215_031_751) && !is_prime(3_825_123_056_546_413_051));
    }
}
