//! The leaves of an input. Each is held as one 64-bit cell, whose meaning its own file gives.

use std::fmt::Write;

use super::{integer, real};
use crate::schema::Value;
use crate::schema::expr::Number;
use crate::schema::instance::character;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scalar {
    /// Of 32 bits, or else of 64.
    Integer {
        is_short: bool,
    },
    /// With at most so many digits after the point, or else any double.
    Real {
        decimals: Option<u8>,
    },
    Character,
    Boolean,
}

impl Scalar {
    pub const LONG: Self = Self::Integer { is_short: false };

    /// What a formula sees: for a character its code, and for a boolean 0 or 1.
    #[inline]
    pub fn number(self, cell: i64) -> Number {
        match self {
            Self::Real { .. } => Number::Float(real::of_cell(cell)),
            _ => cell.into(),
        }
    }

    /// An integer that sorts as the value does, and is the same for equal values.
    #[inline]
    pub fn rank(self, cell: i64) -> i64 {
        match self {
            Self::Real { .. } => real::rank(cell),
            _ => cell,
        }
    }

    pub fn value(self, cell: i64) -> Value {
        match self {
            Self::Integer { .. } => Value::Int(cell),
            Self::Real { .. } => Value::Double(real::of_cell(cell)),
            Self::Character => Value::Char(character(cell)),
            Self::Boolean => Value::Bool(cell != 0),
        }
    }

    /// Reads a token. A format has only numbers for scalars; its characters lie within text.
    #[inline]
    pub fn parse(self, token: &[u8]) -> Option<i64> {
        match self {
            Self::Real { decimals } => real::parse(token, decimals),
            _ => integer::parse(token),
        }
    }

    pub fn print(self, cell: i64, text: &mut String) {
        let written = match self {
            Self::Real { decimals: Some(decimals) } => {
                write!(text, "{:.*}", decimals.into(), real::of_cell(cell))
            }
            _ => write!(text, "{}", self.value(cell)),
        };
        written.expect("a string takes any text");
    }

    pub fn noun(self) -> String {
        match self {
            Self::Integer { is_short: true } => "a 32-bit integer".into(),
            Self::Integer { is_short: false } => "a 64-bit integer".into(),
            Self::Real { decimals: Some(most) } => {
                format!("a number with at most {}", crate::text::counted(most.into(), "decimal"))
            }
            Self::Real { decimals: None } => "a real number".into(),
            Self::Character => "a character".into(),
            Self::Boolean => "a boolean".into(),
        }
    }
}

/// The cell of a scalar value.
pub fn cell_of(value: &Value) -> i64 {
    match *value {
        Value::Int(n) => n,
        Value::Double(x) => real::to_cell(x),
        Value::Char(c) => c as i64,
        Value::Bool(b) => b.into(),
        Value::Str(_) | Value::Array(_) => 0,
    }
}
