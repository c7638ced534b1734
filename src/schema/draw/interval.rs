//! Interval arithmetic: what a formula can come to while some of its names have no value yet.
//!
//! Every result holds all true results and may hold more. Between single numbers it is exact.

use crate::schema::expr::{Number, Operator, UnaryOperator};

/// No values can meet the conditions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Infeasible;

/// The numbers from `low` to `high`. An open end is infinite.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Interval {
    pub low: Number,
    pub high: Number,
    /// Whether only the integers among them count.
    pub is_whole: bool,
}

impl Interval {
    pub const ALL: Self = Self::real(Number::NEG_INFINITY, Number::INFINITY);
    pub const TRUE: Self = Self::whole(Number::ONE, Number::ONE);
    pub const FALSE: Self = Self::whole(Number::ZERO, Number::ZERO);
    const UNDECIDED: Self = Self::whole(Number::ZERO, Number::ONE);

    pub const fn real(low: Number, high: Number) -> Self {
        Self { low, high, is_whole: false }
    }

    pub const fn whole(low: Number, high: Number) -> Self {
        Self { low, high, is_whole: true }
    }

    pub fn point(number: Number) -> Self {
        Self { low: number, high: number, is_whole: number.whole().is_some() }
    }

    pub fn at_least(low: Number) -> Self {
        Self::real(low, Number::INFINITY)
    }

    pub fn at_most(high: Number) -> Self {
        Self::real(Number::NEG_INFINITY, high)
    }

    pub fn as_point(self) -> Option<Number> {
        if self.low == self.high { Some(self.low) } else { None }
    }

    pub fn contains(self, number: Number) -> bool {
        self.low <= number && number <= self.high
    }

    /// What it shares with another, if anything.
    pub fn meet(self, other: Self) -> Option<Self> {
        let (mut low, mut high) = (self.low.max(other.low), self.high.min(other.high));
        if self.is_whole {
            let is_exact = |end: Number| end.to_f64().abs() < 1e38;
            if matches!(low, Number::Float(_)) && is_exact(low) {
                low = Number::Int(low.ceil());
            }
            if matches!(high, Number::Float(_)) && is_exact(high) {
                high = Number::Int(high.floor());
            }
        }
        if low <= high { Some(Self { low, high, ..self }) } else { None }
    }

    /// The least interval that holds both.
    pub fn join(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            is_whole: self.is_whole && other.is_whole,
        }
    }

    /// Without this number, if that is an end.
    pub fn without(self, number: Number) -> Option<Self> {
        match (self.low == number, self.high == number) {
            (true, true) => None,
            (true, false) if self.is_whole => Some(Self { low: self.low + Number::ONE, ..self }),
            (false, true) if self.is_whole => Some(Self { high: self.high - Number::ONE, ..self }),
            _ => Some(self),
        }
    }

    /// Whether it is surely true or surely false.
    pub fn truth(self) -> Option<bool> {
        if !self.contains(Number::ZERO) { Some(true) } else { self.as_point().map(Number::is_true) }
    }

    fn of_truth(truth: Option<bool>) -> Self {
        truth.map_or(Self::UNDECIDED, |is_true| Self::point(is_true.into()))
    }

    pub fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low, ..self }
    }

    pub fn unary(self, function: UnaryOperator) -> Self {
        match function {
            UnaryOperator::Abs => {
                let low = self.low.max(-self.high).max(Number::ZERO);
                Self { low, high: self.high.max(-self.low), ..self }
            }
            UnaryOperator::Not => Self::of_truth(self.truth().map(|is_true| !is_true)),
            UnaryOperator::Prime => {
                self.as_point().and_then(|n| function.apply(n)).map_or(Self::UNDECIDED, Self::point)
            }
        }
    }

    pub fn binary(self, operator: Operator, other: Self) -> Self {
        let (a, b) = (self, other);
        if let Some((a, b)) = a.as_point().zip(b.as_point()) {
            return operator.apply(a, b).map_or(Self::ALL, Self::point);
        }
        let is_whole = a.is_whole && b.is_whole;
        let between =
            |low: Number, high: Number| if low <= high { Self { low, high, is_whole } } else { Self::ALL };
        let decide = |surely: bool, surely_not: bool| {
            Self::of_truth(if surely || surely_not { Some(surely) } else { None })
        };
        let are_apart = a.high < b.low || b.high < a.low;
        match operator {
            Operator::Add => between(a.low + b.low, a.high + b.high),
            Operator::Subtract => between(a.low - b.high, a.high - b.low),
            Operator::Multiply => Self { is_whole, ..a.corners(operator, b) },
            Operator::Divide if !b.contains(Number::ZERO) => {
                // Only between integers is a quotient rounded.
                let is_rounded = is_whole && [a.low, b.low].iter().all(|end| matches!(end, Number::Int(_)));
                Self { is_whole: is_rounded, ..a.corners(operator, b) }
            }
            Operator::Power if a.low >= Number::ZERO && b.low >= Number::ZERO => {
                Self { is_whole, ..a.corners(operator, b) }
            }
            Operator::Power if b.as_point() == Some(Number::Int(2)) => {
                a.unary(UnaryOperator::Abs).binary(operator, b)
            }
            Operator::Divide | Operator::Power => Self::ALL,
            Operator::Remainder => {
                let most = (b.unary(UnaryOperator::Abs).high - Number::ONE).max(Number::ZERO);
                Self::whole(a.low.min(Number::ZERO).max(-most), a.high.max(Number::ZERO).min(most))
            }
            Operator::Min => between(a.low.min(b.low), a.high.min(b.high)),
            Operator::Max => between(a.low.max(b.low), a.high.max(b.high)),
            Operator::Gcd => Self::whole(Number::ZERO, Number::INFINITY),
            Operator::Less => decide(a.high < b.low, a.low >= b.high),
            Operator::AtMost => decide(a.high <= b.low, a.low > b.high),
            Operator::Equal => decide(false, are_apart),
            Operator::Unequal => decide(are_apart, false),
            Operator::AtLeast => b.binary(Operator::AtMost, a),
            Operator::Greater => b.binary(Operator::Less, a),
            Operator::And => decide(
                [a, b].iter().all(|side| side.truth() == Some(true)),
                [a, b].iter().any(|side| side.truth() == Some(false)),
            ),
            Operator::Or => a
                .unary(UnaryOperator::Not)
                .binary(Operator::And, b.unary(UnaryOperator::Not))
                .unary(UnaryOperator::Not),
        }
    }

    /// For an operation whose extremes lie at the ends of its operands.
    fn corners(self, operator: Operator, other: Self) -> Self {
        let mut result = Self::real(Number::INFINITY, Number::NEG_INFINITY);
        for (a, b) in
            [(self.low, other.low), (self.low, other.high), (self.high, other.low), (self.high, other.high)]
        {
            match operator.apply(a, b) {
                Some(corner) if !corner.to_f64().is_nan() => result = result.join(Self::real(corner, corner)),
                _ => return Self::ALL,
            }
        }
        result
    }

    /// The numbers that, times one of the factors, give one of these. `is_whole` asks for the integers alone.
    pub fn over(self, factors: Self, is_whole: bool) -> Self {
        if factors.high <= Number::ZERO && factors.low < Number::ZERO {
            return self.negated().over(factors.negated(), is_whole);
        }
        let factors = if self.contains(Number::ZERO) { Some(factors) } else { factors.without(Number::ZERO) };
        let Some(factors) = factors.filter(|factors| factors.low > Number::ZERO) else { return Self::ALL };
        let divide =
            |product: Number, factor: Number, rounds_up: bool| match product.whole().zip(factor.whole()) {
                Some((product, factor)) if is_whole => {
                    Number::Int(product.div_euclid(factor) + i128::from(rounds_up && product % factor != 0))
                }
                _ if !product.is_finite() => product,
                _ => Number::Float(product.to_f64() / factor.to_f64()),
            };
        let low = divide(self.low, factors.low, true).min(divide(self.low, factors.high, true));
        Self::real(low, divide(self.high, factors.low, false).max(divide(self.high, factors.high, false)))
    }
}
