//! The ends of a range: numbers, or arithmetic over other parameters such as `len(a) - 1`.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

use crate::model::{Signature, Value};

/// An exact integer, or a double.
#[derive(Debug, Clone, Copy)]
pub enum Number {
    Int(i128),
    Float(f64),
}

impl Number {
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
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a.partial_cmp(b),
            _ => self.to_f64().partial_cmp(&other.to_f64()),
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

/// What a bound can name.
#[derive(Debug, Clone, Copy)]
pub struct Scope<'a> {
    pub signature: &'a Signature,
    pub args: &'a [Value],
    /// `i`: the position, in the nearest array, of the element that is being bounded.
    pub index: Option<usize>,
}

/// One end of a range.
#[derive(Debug, Clone, PartialEq)]
pub enum Bound {
    Number(Number),
    /// A numeric parameter; `i`, unless a parameter has that name, is the element's position.
    Param(String),
    /// `len(a)`
    Length(String),
    /// `a[i]`
    Element(String),
    Binary(Operator, Box<[Bound; 2]>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds toward zero between integers.
    Divide,
    Min,
    Max,
}

impl Operator {
    fn apply(self, a: Number, b: Number) -> Option<Number> {
        type Function<In, Out> = fn(In, In) -> Out;
        let (exact, rounded): (Function<i128, Option<i128>>, Function<f64, f64>) = match self {
            Self::Add => (i128::checked_add, |x, y| x + y),
            Self::Subtract => (i128::checked_sub, |x, y| x - y),
            Self::Multiply => (i128::checked_mul, |x, y| x * y),
            Self::Divide => (i128::checked_div, |x, y| x / y),
            Self::Min => return Some(if b < a { b } else { a }),
            Self::Max => return Some(if b > a { b } else { a }),
        };
        match (a, b) {
            (Number::Int(a), Number::Int(b)) => exact(a, b).map(Number::Int),
            _ => Some(Number::Float(rounded(a.to_f64(), b.to_f64()))),
        }
    }

    /// Its spelling, and how tightly it binds.
    fn spelling(self) -> (&'static str, u8) {
        match self {
            Self::Add => ("+", 1),
            Self::Subtract => ("-", 1),
            Self::Multiply => ("*", 2),
            Self::Divide => ("/", 2),
            Self::Min => ("min", 3),
            Self::Max => ("max", 3),
        }
    }
}

impl Bound {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    /// `None` if it names what the scope does not have, overflows or divides by zero.
    pub fn evaluate(&self, scope: Scope) -> Option<Number> {
        let arg = |name: &str| scope.args.get(scope.signature.position(name)?);
        match self {
            Self::Number(number) => Some(*number),
            Self::Param(name) if scope.signature.position(name).is_some() => Number::of(arg(name)?),
            Self::Param(_) => Some(Number::Int(scope.index? as i128)),
            Self::Length(name) => Some(Number::Int(arg(name)?.length()? as i128)),
            Self::Element(name) => Number::of(arg(name)?.elements().get(scope.index?)?),
            Self::Binary(operator, sides) => {
                operator.apply(sides[0].evaluate(scope)?, sides[1].evaluate(scope)?)
            }
        }
    }

    /// Its parts that name something.
    pub fn references(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Binary(_, sides) => sides.iter().flat_map(Self::references).collect(),
            _ => vec![self],
        }
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, loosest: u8) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Param(name) => f.write_str(name),
            Self::Length(name) => write!(f, "len({name})"),
            Self::Element(name) => write!(f, "{name}[i]"),
            Self::Binary(operator, sides) => match operator.spelling() {
                (function, 3) => write!(f, "{function}({}, {})", sides[0], sides[1]),
                (_, binding) if binding < loosest => write!(f, "({self})"),
                (symbol, binding) => {
                    sides[0].write(f, binding)?;
                    write!(f, " {symbol} ")?;
                    sides[1].write(f, binding + 1)
                }
            },
        }
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}

impl FromStr for Bound {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // The length also limits how deep the parser recurses.
        const MAX_LENGTH: usize = 256;
        let mut parser = Parser(text);
        (text.len() <= MAX_LENGTH)
            .then(|| parser.sum())
            .flatten()
            .filter(|_| parser.0.trim().is_empty())
            .ok_or_else(|| "a bound is a number, or short arithmetic such as `min(50, len(a) - 1)`".into())
    }
}

/// The text that is still to be read.
struct Parser<'a>(&'a str);

impl<'a> Parser<'a> {
    fn sum(&mut self) -> Option<Bound> {
        self.chain([Operator::Add, Operator::Subtract], Self::product)
    }

    fn product(&mut self) -> Option<Bound> {
        self.chain([Operator::Multiply, Operator::Divide], Self::atom)
    }

    fn chain(&mut self, operators: [Operator; 2], operand: fn(&mut Self) -> Option<Bound>) -> Option<Bound> {
        let mut left = operand(self)?;
        while let Some(operator) = operators.into_iter().find(|op| self.eat(op.spelling().0).is_some()) {
            left = Bound::binary(operator, left, operand(self)?);
        }
        Some(left)
    }

    fn atom(&mut self) -> Option<Bound> {
        if self.eat("(").is_some() {
            return self.sum().filter(|_| self.eat(")").is_some());
        }
        if self.eat("-").is_some() {
            return Some(match self.atom()? {
                Bound::Number(Number::Int(n)) => Bound::Number(Number::Int(-n)),
                Bound::Number(Number::Float(x)) => Bound::Number(Number::Float(-x)),
                other => Bound::binary(Operator::Subtract, Bound::Number(Number::Int(0)), other),
            });
        }
        let word = self.word()?;
        if word.starts_with(|c: char| c.is_ascii_digit()) {
            let float = || word.parse().ok().filter(|x: &f64| x.is_finite()).map(Number::Float);
            return word.parse().ok().map(Number::Int).or_else(float).map(Bound::Number);
        }
        if self.eat("[").is_some() {
            self.eat("i").and_then(|()| self.eat("]"))?;
            return Some(Bound::Element(word.to_owned()));
        }
        if self.eat("(").is_none() {
            return Some(Bound::Param(word.to_owned()));
        }
        let call = match word {
            "len" => Bound::Length(self.word()?.to_owned()),
            "min" => self.arguments(Operator::Min)?,
            "max" => self.arguments(Operator::Max)?,
            _ => return None,
        };
        self.eat(")").map(|()| call)
    }

    fn arguments(&mut self, operator: Operator) -> Option<Bound> {
        let left = self.sum()?;
        self.eat(",")?;
        Some(Bound::binary(operator, left, self.sum()?))
    }

    fn word(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start();
        let is_part = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.');
        let mut rest = text.trim_start_matches(is_part);
        let head = &text[..text.len() - rest.len()];
        let is_mantissa = head.starts_with(|c: char| c.is_ascii_digit()) && head.ends_with('e');
        if let Some(exponent) = rest.strip_prefix('-').filter(|_| is_mantissa) {
            rest = exponent.trim_start_matches(is_part);
        }
        self.0 = rest;
        Some(&text[..text.len() - rest.len()]).filter(|word| !word.is_empty())
    }

    fn eat(&mut self, token: &str) -> Option<()> {
        self.0 = self.0.trim_start().strip_prefix(token)?;
        Some(())
    }
}

/// An inclusive range, written `[low, high]`, or as one bound where both are the same.
/// An open end is `-inf` or `inf`.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub struct Bounds {
    pub low: Bound,
    pub high: Bound,
}

impl Bounds {
    pub fn evaluate(&self, scope: Scope) -> Option<(Number, Number)> {
        self.low.evaluate(scope).zip(self.high.evaluate(scope))
    }
}

impl TryFrom<Value> for Bounds {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        const FORM: &str = "expected `[low, high]`, or one exact bound";
        let bound = |value: &Value| match value {
            Value::Str(text) => text.parse(),
            Value::Double(x) if x.is_nan() => Err(FORM.to_owned()),
            _ => Number::of(value).map(Bound::Number).ok_or_else(|| FORM.to_owned()),
        };
        let (low, high) = match &value {
            Value::Array(ends) if ends.len() == 2 => (bound(&ends[0])?, bound(&ends[1])?),
            exact => (bound(exact)?, bound(exact)?),
        };
        match (&low, &high) {
            (Bound::Number(low), Bound::Number(high)) if low > high => {
                Err(format!("nothing lies between {low} and {high}; the lower bound comes first"))
            }
            _ => Ok(Self { low, high }),
        }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let toml = |bound: &Bound| match bound {
            Bound::Number(Number::Int(n)) if i64::try_from(*n).is_err() => format!("\"{n}\""),
            Bound::Number(number) => number.to_string(),
            _ => format!("\"{bound}\""),
        };
        if self.low == self.high {
            f.write_str(&toml(&self.low))
        } else {
            write!(f, "[{}, {}]", toml(&self.low), toml(&self.high))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_follows_the_usual_rules_and_reads_back() {
        let signature = "int f(int n, int[] a)".parse().unwrap();
        let args = [Value::Int(7), Value::Array(vec![Value::Int(4), Value::Int(5)])];
        let scope = Scope { signature: &signature, args: &args, index: Some(1) };
        for (text, value) in [
            ("n * (n - 1) / 2", 21.0),
            ("10 - (n - len(a))", 5.0),
            ("max(a[i], -3) + i", 6.0),
            ("1e-7 * 0.0 + n / 2", 3.0),
        ] {
            let bound: Bound = text.parse().unwrap();
            assert_eq!(bound.evaluate(scope), Some(Number::Float(value)), "{text}");
            assert_eq!(bound.to_string(), text);
        }
        assert_eq!("n / 0".parse::<Bound>().unwrap().evaluate(scope), None);
    }

    #[test]
    fn broken_arithmetic_is_refused() {
        for text in ["", "n +", "(n", "n m", "sqrt(n)", "a[0]", "1x", &"(".repeat(100_000)] {
            assert!(text.parse::<Bound>().is_err(), "{text}");
        }
    }
}
