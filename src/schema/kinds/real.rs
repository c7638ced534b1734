//! Real numbers: how they are read and drawn, and what is simpler than one. A cell holds the bits of a double.

use super::{Kind, Spread, integer};
use crate::schema::cursor::RowCursor;
use crate::schema::draw::Sampler;
use crate::schema::error::Violation;
use crate::schema::node::NodeId;
use crate::text::counted;

pub const MAX_DECIMALS: u8 = 18;

#[inline]
pub fn of_cell(cell: i64) -> f64 {
    f64::from_bits(cell as u64)
}

pub fn to_cell(x: f64) -> i64 {
    x.to_bits() as i64
}

/// Zero equals its negative, and NaN lies above every number.
pub fn rank(cell: i64) -> i64 {
    let magnitude = cell & i64::MAX;
    if of_cell(cell).is_nan() {
        i64::MAX
    } else if cell < 0 {
        -magnitude
    } else {
        magnitude
    }
}

pub fn of_rank(rank: i64) -> i64 {
    if rank < 0 { rank.saturating_neg() | i64::MIN } else { rank }
}

/// Reads digits with a point, if any, and no exponent. Zeros at the end do not count as decimals.
pub fn parse(token: &[u8], decimals: Option<u8>) -> Option<i64> {
    let text = str::from_utf8(token).ok()?;
    let is_plain = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-' | b'+'));
    let given = text.split_once('.').map_or(0, |(_, fraction)| fraction.trim_end_matches('0').len());
    if !is_plain || decimals.is_some_and(|most| given > most.into()) {
        return None;
    }
    text.parse().ok().filter(|x: &f64| x.is_finite()).map(to_cell)
}

/// The double that is read where this one is written with so many decimals.
fn rounded(x: f64, decimals: u8) -> f64 {
    format!("{x:.*}", decimals.into()).parse().unwrap_or(x)
}

pub fn has_at_most(decimals: u8, cell: i64) -> bool {
    rounded(of_cell(cell), decimals) == of_cell(cell)
}

/// Mostly a whole number of grains, drawn as an integer is.
pub fn draw(low: f64, high: f64, sampler: &mut Sampler) -> f64 {
    /// How far an open end lets a number go.
    const OPEN: f64 = 1e9;
    let low = if low == f64::MIN { high.min(0.0) - OPEN } else { low };
    let high = if high == f64::MAX { low.max(0.0) + OPEN } else { high };
    match (sampler.style.spread, sampler.style.grain) {
        (Spread::Top, _) => high,
        (Spread::Bottom, _) => low,
        (_, Some(grain)) => {
            integer::draw(&((low * grain).floor() as i64..=(high * grain).ceil() as i64), sampler) as f64
                / grain
        }
        (_, None) => {
            let share = sampler.rng.f64();
            low * (1.0 - share) + high * share
        }
    }
}

pub fn complexity(cell: i64) -> u128 {
    let x = of_cell(cell);
    let decimals = x.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len());
    2 * u128::from(x.abs() as u64) + u128::from(x < 0.0) + 3 * decimals as u128
}

pub fn simpler(cell: i64) -> Vec<i64> {
    let x = of_cell(cell);
    let shorter = (0..16).map(|decimals| rounded(x, decimals));
    [x.abs(), x.trunc(), x.fract(), 0.5].into_iter().chain(shorter).map(to_cell).collect()
}

/// `decimals` on an argument. In text, reading sees to it.
#[derive(Debug)]
pub struct Decimals {
    pub node: NodeId,
    pub most: u8,
}

impl Kind for Decimals {
    fn check(&self, cursor: RowCursor) -> Result<(), Violation> {
        let column = cursor.instance.column(self.node);
        let Some(row) = column.find(0..column.len(), |cell| !has_at_most(self.most, cell)) else {
            return Ok(());
        };
        let (subject, value) = (cursor.subject(self.node, row), cursor.value(self.node, row));
        let message =
            format!("`{subject}` is {value}, but must have at most {}", counted(self.most.into(), "decimal"));
        Err(Violation::at(self.node, row, message))
    }
}
