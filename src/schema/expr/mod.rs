//! The arithmetic of counts, bounds and rules, such as `len(a) - 1` or `1 <= l <= r`.
//!
//! An [`Expr`] is what the user wrote, and has names in it. Resolving it for one place in a description gives a
//! [`Term`], which has none, and is quick to evaluate.

mod number;
mod parse;
mod resolve;
mod term;

use std::fmt;

pub use number::{Number, Operator, UnaryOperator, is_prime};
pub use parse::{KEYWORDS, SyntaxError, is_plain_name};
pub use resolve::{Names, Operand, Resolver, Unresolved};
pub use term::{Aggregate, Fold, Reference, Term, TextTerm, Undefined};

use super::Value;

/// A formula as it was written.
#[derive(Debug, Clone, PartialEq)]
pub enum Expr {
    Number(Number),
    /// `"abc"`
    Text(String),
    /// A name. `i`, unless something has that name, is the position of the element or the round.
    Param(String),
    /// `len(a)`
    Length(String),
    /// `a[i]`
    Element(String),
    /// `a[i + 1]`, `grid[0][0]`
    Indexed(String, Vec<Expr>),
    /// `sum(a)`, `tree(n, u, v)`, and `not x`
    Call(String, Vec<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
}

/// How tightly an operator binds, the loosest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Power,
    /// It is written as a function, and needs no brackets.
    Call,
}

#[rustfmt::skip]
const OPERATORS: [(Operator, &str, Binding); 17] = [
    (Operator::Or, "or", Binding::Or),
    (Operator::And, "and", Binding::And),
    (Operator::Less, "<", Binding::Comparison),
    (Operator::AtMost, "<=", Binding::Comparison),
    (Operator::Equal, "==", Binding::Comparison),
    (Operator::Unequal, "!=", Binding::Comparison),
    (Operator::AtLeast, ">=", Binding::Comparison),
    (Operator::Greater, ">", Binding::Comparison),
    (Operator::Add, "+", Binding::Sum),
    (Operator::Subtract, "-", Binding::Sum),
    (Operator::Multiply, "*", Binding::Product),
    (Operator::Divide, "/", Binding::Product),
    (Operator::Remainder, "%", Binding::Product),
    (Operator::Power, "^", Binding::Power),
    (Operator::Min, "min", Binding::Call),
    (Operator::Max, "max", Binding::Call),
    (Operator::Gcd, "gcd", Binding::Call),
];

impl Binding {
    /// The loosest bindings that the left and the right operand may have without brackets.
    fn of_operands(self) -> [Self; 2] {
        match self {
            Self::Or => [Self::Or, Self::And],
            Self::And | Self::Not => [Self::And, Self::Not],
            Self::Comparison => [Self::Sum, Self::Sum],
            Self::Sum => [Self::Sum, Self::Product],
            Self::Product => [Self::Product, Self::Sign],
            Self::Sign | Self::Power | Self::Call => [Self::Call, Self::Sign],
        }
    }
}

impl Expr {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    /// Its parts that name something.
    pub fn references(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Text(_) => Vec::new(),
            Self::Param(_) | Self::Length(_) | Self::Element(_) | Self::Indexed(..) => vec![self],
            Self::Call(..) | Self::Binary(..) => self.parts().iter().flat_map(Self::references).collect(),
        }
    }

    /// What is negated, if this is a negation.
    pub fn negated(&self) -> Option<&Self> {
        match self {
            Self::Binary(Operator::Subtract, sides) if sides[0] == Self::Number(Number::ZERO) => {
                Some(&sides[1])
            }
            _ => None,
        }
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::Indexed(_, parts) | Self::Call(_, parts) => parts,
            Self::Binary(_, sides) => &sides[..],
            _ => &[],
        }
    }

    fn size(&self) -> usize {
        1 + self.parts().iter().map(Self::size).sum::<usize>()
    }

    fn binding(&self) -> Binding {
        match self {
            Self::Number(number) if number.to_f64().is_sign_negative() => Binding::Sign,
            Self::Call(name, _) if name == "not" => Binding::Not,
            Self::Binary(operator, _) => spelling(*operator).1,
            _ => Binding::Call,
        }
    }

    fn write_operand(&self, f: &mut fmt::Formatter<'_>, loosest: Binding) -> fmt::Result {
        if self.binding() < loosest { write!(f, "({self})") } else { write!(f, "{self}") }
    }
}

fn spelling(operator: Operator) -> (&'static str, Binding) {
    let row = OPERATORS.iter().find(|row| row.0 == operator).expect("every operator is in the table");
    (row.1, row.2)
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) if text.contains('"') => write!(f, "'{text}'"),
            Self::Text(text) => write!(f, "\"{text}\""),
            Self::Param(name) => f.write_str(name),
            Self::Length(name) => write!(f, "len({name})"),
            Self::Element(name) => write!(f, "{name}[i]"),
            Self::Indexed(name, indices) => {
                f.write_str(name)?;
                indices.iter().try_for_each(|index| write!(f, "[{index}]"))
            }
            Self::Call(name, args) if name == "not" => {
                f.write_str("not ")?;
                args[0].write_operand(f, Binding::Not)
            }
            Self::Call(name, args) => {
                let args: Vec<_> = args.iter().map(Self::to_string).collect();
                write!(f, "{name}({})", args.join(", "))
            }
            Self::Binary(operator, sides) => match spelling(*operator) {
                (function, Binding::Call) => write!(f, "{function}({}, {})", sides[0], sides[1]),
                (symbol, binding) => {
                    let [left, right] = binding.of_operands();
                    sides[0].write_operand(f, left)?;
                    write!(f, " {symbol} ")?;
                    sides[1].write_operand(f, right)
                }
            },
        }
    }
}

impl Expr {
    /// As a TOML value: a number where it is one, and else a string.
    pub(super) fn to_toml(&self) -> String {
        match self {
            Self::Number(Number::Int(n)) if i64::try_from(*n).is_ok() => n.to_string(),
            Self::Number(number @ Number::Float(_)) => number.to_string(),
            _ => Value::Str(self.to_string()).to_string(),
        }
    }
}
