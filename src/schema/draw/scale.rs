//! Numbers the values of a node in ascending order, so that choosing one is always choosing an integer.

use std::ops::RangeInclusive;

use super::interval::Interval;
use crate::schema::expr::Number;
use crate::schema::kinds::{Scalar, real};

/// The positions on a scale that lie in some interval. There is at least one.
pub type Window = RangeInclusive<i64>;

#[derive(Debug, Clone)]
pub enum Scale {
    /// An integer, a boolean or a length is its own position.
    Whole,
    /// A real number's position is that number times this power of ten.
    Decimal(f64),
    /// A double's position is its rank among all doubles.
    Double,
    /// The cells of an alphabet or of a `one_of`, in ascending order.
    Listed(Scalar, Vec<i64>),
}

impl Scale {
    pub fn new(scalar: Option<Scalar>, choices: Option<&[i64]>, hull: Interval) -> Self {
        /// How many digits a double holds exactly.
        const DIGITS: f64 = 15.0;
        match (scalar, choices) {
            (Some(scalar), Some(choices)) => Self::Listed(scalar, choices.to_vec()),
            (Some(Scalar::Real { decimals: None }), _) => Self::Double,
            (Some(Scalar::Real { decimals: Some(decimals) }), _) => {
                let spare = DIGITS - hull.high.max(-hull.low).to_f64().log10().floor();
                Self::Decimal(10_f64.powi(spare.clamp(0.0, decimals.into()) as i32))
            }
            _ => Self::Whole,
        }
    }

    #[inline]
    pub fn cell(&self, position: i64) -> i64 {
        match self {
            Self::Whole => position,
            Self::Decimal(factor) => real::to_cell(position as f64 / factor),
            Self::Double => real::of_rank(position),
            Self::Listed(_, cells) => cells[position as usize],
        }
    }

    pub fn number(&self, position: i64) -> Number {
        match self {
            Self::Whole => position.into(),
            Self::Decimal(_) | Self::Double => Number::Float(real::of_cell(self.cell(position))),
            Self::Listed(scalar, cells) => scalar.number(cells[position as usize]),
        }
    }

    /// The position of a cell, or of one that is near it.
    #[inline]
    pub fn position(&self, cell: i64) -> i64 {
        match self {
            Self::Whole => cell,
            Self::Decimal(factor) => (real::of_cell(cell) * factor).round() as i64,
            Self::Double => real::rank(cell),
            Self::Listed(scalar, cells) => cells
                .partition_point(|other| scalar.rank(*other) < scalar.rank(cell))
                .min(cells.len().saturating_sub(1)) as i64,
        }
    }

    pub fn window(&self, interval: Interval) -> Option<Window> {
        let (low, high) = match self {
            Self::Whole => (interval.low.ceil(), interval.high.floor()),
            Self::Listed(scalar, cells) => {
                let count = |is_counted: &dyn Fn(Number) -> bool| {
                    cells.partition_point(|cell| is_counted(scalar.number(*cell))) as i128
                };
                (count(&|number| number < interval.low), count(&|number| number <= interval.high) - 1)
            }
            Self::Decimal(_) | Self::Double => {
                let [low, high] =
                    [interval.low, interval.high].map(|end| self.position(real::to_cell(end.to_f64())));
                let is_outside = |position| i128::from(!interval.contains(self.number(position)));
                (i128::from(low) + is_outside(low), i128::from(high) - is_outside(high))
            }
        };
        let (low, high) = (low.max(i64::MIN.into()), high.min(i64::MAX.into()));
        if low <= high { Some(low as i64..=high as i64) } else { None }
    }

    pub fn interval(&self, window: &Window) -> Interval {
        Interval::real(self.number(*window.start()), self.number(*window.end()))
    }
}

/// The position in the window that is nearest to this one.
#[inline]
pub fn nearest(position: i64, window: &Window) -> i64 {
    position.clamp(*window.start(), *window.end())
}
