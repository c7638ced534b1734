//! Steps that make text shorter: they drop lines, tokens or characters, and lower a number that may count them.

use std::ops::Range;

use super::{Halted, Lines, TextShrinker, cost, number};

/// A number that may be a count: its line, its place in that line, and its value.
#[derive(Clone, Copy)]
struct PossibleCount {
    line: usize,
    token: usize,
    value: usize,
}

/// What is dropped from within a line.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Tokens,
    /// The characters of its last token.
    Characters,
}

pub fn drop_parts(shrinker: &mut TextShrinker) -> Result<(), Halted> {
    drop_in_chunks(shrinker, Vec::len, without_lines)?;
    for unit in [Unit::Tokens, Unit::Characters] {
        let (mut line, mut visits) = (0, shrinker.pieces);
        while visits > 0 && line < shrinker.best.len() {
            if can_drop_within(&shrinker.best, line, unit) {
                let length = |lines: &Lines| lines.get(line).map_or(0, |tokens| unit.count(tokens));
                drop_in_chunks(shrinker, length, |lines, chunk| {
                    without_part_of_line(lines, line, unit, chunk)
                })?;
                visits -= 1;
            }
            line += 1;
        }
    }
    Ok(())
}

/// Walks a sequence from its end in halves, then quarters and so on. `without` gives the ways to drop one chunk.
fn drop_in_chunks(
    shrinker: &mut TextShrinker,
    length: impl Fn(&Lines) -> usize,
    without: impl Fn(&Lines, Range<usize>) -> Vec<Lines>,
) -> Result<(), Halted> {
    let mut width = length(&shrinker.best);
    while width > 0 && width >= length(&shrinker.best) / shrinker.pieces {
        // What must go together, such as a pair of brackets, may begin anywhere.
        let stride = if width <= 3 && shrinker.pieces >= cost(&shrinker.best).0 { 1 } else { width };
        let mut end = length(&shrinker.best);
        loop {
            let best = shrinker.best.clone();
            let ends = (width..=end.min(length(&best))).rev().step_by(stride);
            let candidates = ends
                .flat_map(|end| without(&best, end - width..end).into_iter().map(move |lines| (end, lines)));
            let Some(taken_end) = shrinker.take_first(candidates)? else { break };
            end = taken_end - width;
        }
        width = if width <= 4 { width - 1 } else { width.div_ceil(2) };
    }
    Ok(())
}

fn without_lines(lines: &Lines, chunk: Range<usize>) -> Vec<Lines> {
    let mut shorter = lines.clone();
    shorter.drain(chunk.clone());
    let counts = counts_before(&shorter, chunk.start, 0);
    // The lines may be one record each, or two, or all one record.
    let mut amounts = vec![chunk.len(), chunk.len().div_ceil(2), 1];
    amounts.dedup();
    let mut candidates = Vec::new();
    for amount in amounts {
        candidates.extend(counts.iter().filter_map(|count| count.lowered_in(&shorter, amount)));
    }
    candidates.push(shorter);
    candidates
}

/// The digits of an ordinary number are left to the steps toward zero.
fn can_drop_within(lines: &Lines, line: usize, unit: Unit) -> bool {
    let length = unit.count(&lines[line]);
    let is_number = unit == Unit::Characters
        && lines[line].last().is_some_and(|token| number(token).is_some())
        && !counts_before(lines, line, 0).iter().any(|count| count.value == length);
    length > 1 && !is_number
}

/// Drops from one line, from all the lines that are as long, or the rows and columns of a square.
fn without_part_of_line(lines: &Lines, line: usize, unit: Unit, chunk: Range<usize>) -> Vec<Lines> {
    let length = unit.count(&lines[line]);
    let as_long: Vec<_> = (line..lines.len()).filter(|&other| unit.count(&lines[other]) == length).collect();
    let dropped_from = |chosen: &[usize]| {
        let mut shorter = lines.clone();
        for &line in chosen {
            unit.remove(&mut shorter[line], chunk.clone());
        }
        shorter
    };
    let mut shapes = vec![dropped_from(&[line])];
    if as_long.len() > 1 {
        shapes.push(dropped_from(&as_long));
    }
    let is_square = as_long.get(length - 1) == Some(&(line + length - 1));
    if is_square {
        // What matters need not lie on the diagonal.
        for rows in [chunk.clone(), 0..chunk.len(), length - chunk.len()..length] {
            let mut square = dropped_from(&as_long[..length]);
            square.drain(line + rows.start..line + rows.end);
            shapes.push(square);
        }
    }
    // A count may also open its own line, and an array is often one shorter than its count.
    let own_tokens = if unit == Unit::Tokens { chunk.start.min(1) } else { 1 };
    let mut candidates = Vec::new();
    for count in
        counts_before(lines, line, own_tokens).iter().filter(|count| count.value.abs_diff(length) <= 1)
    {
        candidates.extend(shapes.iter().filter_map(|shape| count.lowered_in(shape, chunk.len())));
    }
    candidates.append(&mut shapes);
    candidates
}

/// The numbers before a token that may be counts: those at the start of the first lines and of the nearest.
fn counts_before(lines: &Lines, line: usize, token: usize) -> Vec<PossibleCount> {
    const MOST: usize = 8;
    // A header is shorter or longer than the line after it, so the nearest such line is the likeliest.
    let is_header = |at: &usize| lines.get(at + 1).is_none_or(|next| next.len() != lines[*at].len());
    let mut nearby = Vec::new();
    for near in (0..line).rev().find(is_header).into_iter().chain([0, 1, line.saturating_sub(1), line]) {
        if near < lines.len() && !nearby.contains(&near) {
            nearby.push(near);
        }
    }
    let places = nearby.into_iter().flat_map(|line| (0..3).map(move |token| (line, token)));
    let count_at = |(line, token): (usize, usize)| {
        let value = usize::try_from(number(lines[line].get(token)?)?).ok()?;
        Some(PossibleCount { line, token, value })
    };
    places.filter(|place| *place < (line, token)).filter_map(count_at).take(MOST).collect()
}

impl PossibleCount {
    fn lowered_in(self, lines: &Lines, amount: usize) -> Option<Lines> {
        let lowered = self.value.checked_sub(amount)?;
        let mut lines = lines.clone();
        *lines.get_mut(self.line)?.get_mut(self.token)? = lowered.to_string();
        Some(lines)
    }
}

impl Unit {
    fn count(self, tokens: &[String]) -> usize {
        match self {
            Self::Tokens => tokens.len(),
            Self::Characters => tokens.last().map_or(0, |token| token.chars().count()),
        }
    }

    fn remove(self, tokens: &mut Vec<String>, chunk: Range<usize>) {
        match self {
            Self::Tokens => drop(tokens.drain(chunk)),
            Self::Characters => {
                let last = tokens.pop().unwrap_or_default();
                let kept: String =
                    last.chars().take(chunk.start).chain(last.chars().skip(chunk.end)).collect();
                if !kept.is_empty() {
                    tokens.push(kept);
                }
            }
        }
    }
}
