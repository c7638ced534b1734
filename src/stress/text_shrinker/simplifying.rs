//! Steps that keep the shape of text: they move numbers toward zero, and characters toward the simplest.

use std::collections::{BTreeMap, BTreeSet};

use super::{Halted, Lines, TextShrinker, number};

/// A token's line, and its place in that line.
type TokenPosition = (usize, usize);

pub fn simplify_tokens(shrinker: &mut TextShrinker) -> Result<(), Halted> {
    lower_whole_lines(shrinker)?;
    // A bug often lies in two numbers being equal, so those are lowered as one before each is by itself.
    let equal_numbers = numbers_by_value(&shrinker.best);
    for positions in equal_numbers.iter().filter(|positions| positions.len() > 1).take(shrinker.pieces) {
        lower(shrinker, positions)?;
    }
    for position in numbers_by_value(&shrinker.best).concat().into_iter().take(shrinker.pieces) {
        lower(shrinker, &[position])?;
    }
    simplify_characters(shrinker)
}

/// How far a character is from the simplest: `.` comes first, then small letters, digits and capitals.
pub fn complexity(character: char) -> u128 {
    let class = match character {
        '.' => 0,
        'a'..='z' => 1,
        '0'..='9' => 2,
        'A'..='Z' => 3,
        _ => 4,
    };
    128 * class + u128::from(character)
}

/// The positions of each number but 0, those furthest from 0 first.
fn numbers_by_value(lines: &Lines) -> Vec<Vec<TokenPosition>> {
    let mut by_value = BTreeMap::<_, Vec<_>>::new();
    for (line, tokens) in lines.iter().enumerate() {
        for (token, text) in tokens.iter().enumerate() {
            if let Some(value) = number(text).filter(|value| *value != 0) {
                by_value.entry((value.unsigned_abs(), value < 0)).or_default().push((line, token));
            }
        }
    }
    by_value.into_values().rev().collect()
}

/// Changes all numbers of a stretch of lines at once, which does for a long input what single steps cannot.
fn lower_whole_lines(shrinker: &mut TextShrinker) -> Result<(), Halted> {
    let width = shrinker.best.len().div_ceil(shrinker.pieces).max(1);
    for start in (0..shrinker.best.len()).step_by(width) {
        loop {
            let stretch = start..shrinker.best.len().min(start + width);
            let values: BTreeSet<_> =
                shrinker.best[stretch.clone()].iter().flatten().filter_map(|token| number(token)).collect();
            let values = Vec::from_iter(values);
            let rank = |value: i64| values.partition_point(|other| *other <= value) as i64;
            let changes: [&dyn Fn(i64) -> i64; 4] = [&|_| 0, &|_| 1, &rank, &|value| value - value / 2];
            let candidates = changes.map(|change| {
                let mut lines = shrinker.best.clone();
                for token in lines[stretch.clone()].iter_mut().flatten() {
                    if let Some(value) = number(token) {
                        *token = change(value).to_string();
                    }
                }
                lines
            });
            if values.len() < 2 || !shrinker.take_any(candidates)? {
                break;
            }
        }
    }
    Ok(())
}

/// Gives the numbers at these positions, which are equal, the value nearest to zero that still fails.
fn lower(shrinker: &mut TextShrinker, positions: &[TokenPosition]) -> Result<(), Halted> {
    let start = shrinker.best.clone();
    let Some(value) = number(&start[positions[0].0][positions[0].1]) else { return Ok(()) };
    let with = |new: i128| {
        let mut lines = start.clone();
        for &(line, token) in positions {
            lines[line][token] = new.to_string();
        }
        lines
    };
    let (sign, mut failing) = (i128::from(value.signum()), i128::from(value).abs());
    // Most minima are tiny, and any other is taken to be a threshold.
    if shrinker.take_any((0..failing.min(3)).map(|small| with(sign * small)))? {
        return Ok(());
    }
    let mut passing = 2;
    while passing + 1 < failing {
        let middle = passing.midpoint(failing);
        if shrinker.take_any([with(sign * middle)])? {
            failing = middle;
        } else {
            passing = middle;
        }
    }
    shrinker.take_any([with(failing)]).map(drop)
}

/// Replaces the characters of words, all of one kind at once and then each by itself.
fn simplify_characters(shrinker: &mut TextShrinker) -> Result<(), Halted> {
    let words = shrinker.best.iter().flatten().filter(|token| number(token).is_none());
    let characters: Vec<_> = words.flat_map(|word| word.chars()).collect();
    let mut alphabet = characters.clone();
    for first in ['a', 'b', '0', '1', 'A', 'B'] {
        if characters.iter().any(|character| complexity(*character) / 128 == complexity(first) / 128) {
            alphabet.push(first);
        }
    }
    alphabet.sort_by_key(|character| complexity(*character));
    alphabet.dedup();

    let is_short = characters.len() <= shrinker.pieces;
    let mut replace = |is_chosen: &dyn Fn(usize, char) -> bool| {
        let best = shrinker.best.clone();
        shrinker.take_any(alphabet.iter().take(4).map(|&simpler| replaced(&best, is_chosen, simpler)))
    };
    for &kind in alphabet.iter().rev() {
        replace(&|_, character| character == kind)?;
    }
    if is_short {
        for chosen in 0..characters.len() {
            replace(&|position, _| position == chosen)?;
        }
    }
    Ok(())
}

/// `is_chosen` gets each character of the words, with its position among all of them.
fn replaced(lines: &Lines, is_chosen: &dyn Fn(usize, char) -> bool, simpler: char) -> Lines {
    let (mut lines, mut positions) = (lines.clone(), 0..);
    for word in lines.iter_mut().flatten().filter(|token| number(token).is_none()) {
        let replace =
            |(character, position)| if is_chosen(position, character) { simpler } else { character };
        *word = word.chars().zip(&mut positions).map(replace).collect();
    }
    lines
}
