//! Real numbers. A cell holds the bits of a double.

use super::Kind;
use crate::schema::cursor::Cursor;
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
pub fn rounded(x: f64, decimals: u8) -> f64 {
    format!("{x:.*}", decimals.into()).parse().unwrap_or(x)
}

/// `decimals` on an argument. In text, reading sees to it.
#[derive(Debug)]
pub struct Decimals {
    pub node: NodeId,
    pub most: u8,
}

impl Kind for Decimals {
    fn check(&self, cursor: Cursor) -> Result<(), Violation> {
        let column = cursor.instance.column(self.node);
        let is_too_fine = |cell: i64| rounded(of_cell(cell), self.most) != of_cell(cell);
        let Some(row) = column.find(0..column.len(), is_too_fine) else { return Ok(()) };
        let (subject, value) = (cursor.subject(self.node, row), cursor.value(self.node, row));
        let message =
            format!("`{subject}` is {value}, but must have at most {}", counted(self.most.into(), "decimal"));
        Err(Violation::at(self.node, row, message))
    }
}
