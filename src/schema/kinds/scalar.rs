//! The leaves of an input. Each is held as one 64-bit cell, whose meaning its own file gives.

use std::fmt::Write;

use super::{character as characters, integer, real};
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

    /// Whether the cell is a value of this type.
    pub fn holds(self, cell: i64) -> bool {
        match self {
            Self::Integer { is_short } => !is_short || i32::try_from(cell).is_ok(),
            Self::Real { decimals } => decimals.is_none_or(|decimals| real::has_at_most(decimals, cell)),
            Self::Character => character(cell) as i64 == cell,
            Self::Boolean => matches!(cell, 0 | 1),
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Integer { .. } | Self::Real { .. })
    }

    /// How far a value is from the simplest of its type: `0`, `false` or `.`.
    pub fn complexity(self, cell: i64) -> u128 {
        match self {
            Self::Integer { .. } | Self::Boolean => integer::complexity(cell),
            Self::Real { .. } => real::complexity(cell),
            Self::Character => characters::complexity(cell),
        }
    }

    /// A number's distance from zero, rounded down.
    pub fn magnitude(self, cell: i64) -> u64 {
        match self {
            Self::Real { .. } => real::of_cell(cell).abs() as u64,
            _ => cell.unsigned_abs(),
        }
    }

    /// A whole number of this type, with the sign of a cell.
    pub fn with_magnitude(self, cell: i64, magnitude: u64) -> i64 {
        let signed = if cell < 0 {
            0_i64.saturating_sub_unsigned(magnitude)
        } else {
            0_i64.saturating_add_unsigned(magnitude)
        };
        match self {
            Self::Real { .. } => real::to_cell(signed as f64),
            _ => signed,
        }
    }

    /// What to try in a value's place that a search by magnitude misses.
    pub fn simpler(self, cell: i64, is_input_tiny: bool) -> Vec<i64> {
        match self {
            Self::Integer { .. } => integer::simpler(cell, is_input_tiny),
            Self::Real { .. } => real::simpler(cell),
            Self::Character => Vec::new(),
            Self::Boolean => vec![0],
        }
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
        Value::Str(_) | Value::Array(_) | Value::Null => 0,
    }
}
