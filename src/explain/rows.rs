//! Aligning two runs of rows, which are lines of text or elements of an array.
//!
//! One missing line would make every later line differ from its partner. Aligning the rows first shows it as the
//! one change that it is.

use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline, group_diff_ops};

use super::CONTEXT;
use super::inline::{self, Row};
use crate::model::{DiffLine, Side, Span};

/// How many rows of each side are aligned, counting from the first difference.
pub const WINDOW: usize = 200;
/// How many rows of each side of one change are shown.
const MOST_PER_CHANGE: usize = 6;
/// After this many rows, no further change is shown.
const MOST_ROWS: usize = 16;

/// `before` are unchanged rows that lead up to the two sides. `same` tells whether the rows at one
/// position of both count as equal.
pub fn diff(before: &[Row], old: &[Row], new: &[Row], same: impl Fn(usize) -> bool) -> Vec<DiffLine> {
    let old_keys: Vec<_> = old.iter().map(|row| row.text).collect();
    let new_keys: Vec<_> = (0..new.len())
        .map(|at| if at < old.len() && same(at) { old[at].text } else { new[at].text })
        .collect();
    let deadline = Instant::now() + Duration::from_millis(500);
    let changes = capture_diff_slices_deadline(Algorithm::Myers, &old_keys, &new_keys, Some(deadline));

    let unchanged = |row: &Row| line(Side::Both, row, inline::plain(row.text));
    let mut lines: Vec<_> = before.iter().map(unchanged).collect();
    for (number, group) in group_diff_ops(changes, CONTEXT).iter().enumerate() {
        if number > 0 {
            lines.push(gap());
        }
        for (tag, old_range, new_range) in group.iter().map(|change| change.as_tag_tuple()) {
            if lines.len() >= MOST_ROWS {
                lines.push(gap());
                return lines;
            }
            match tag {
                DiffTag::Equal => lines.extend(old[old_range].iter().map(unchanged)),
                _ => push_change(&old[old_range], &new[new_range], &mut lines),
            }
        }
    }
    lines
}

fn push_change(old: &[Row], new: &[Row], lines: &mut Vec<DiffLine>) {
    let paired: Vec<_> =
        old.iter().zip(new).take(MOST_PER_CHANGE).map(|(old, new)| inline::compare(old, new)).collect();
    for (which, (side, rows)) in [(Side::Expected, old), (Side::Actual, new)].into_iter().enumerate() {
        for (at, row) in rows.iter().take(MOST_PER_CHANGE).enumerate() {
            let spans = paired.get(at).map_or_else(|| inline::unpaired(row.text), |pair| pair[which].clone());
            lines.push(line(side, row, spans));
        }
        if rows.len() > MOST_PER_CHANGE {
            lines.push(gap());
        }
    }
}

fn line(side: Side, row: &Row, spans: Vec<Span>) -> DiffLine {
    DiffLine { side, label: row.label.clone(), spans }
}

/// Stands for rows that are left out.
fn gap() -> DiffLine {
    DiffLine {
        side: Side::Both,
        label: String::new(),
        spans: vec![Span { text: "…".into(), differs: false }],
    }
}
