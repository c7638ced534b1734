//! Shrinks standard input by lines, tokens and characters. Only a validator knows its format,
//! so each step is tried with every nearby number that might count what it drops.

use std::ops::Range;

use super::{Halted, Probe, Shrinker, crops, remove};
use crate::model::Value;
use crate::stress::tree;

/// A token's line, and its place in that line.
type Position = (usize, usize);

/// Shrinks text. Candidates have one space between tokens, and a line feed after each line.
pub fn shrink_text(text: &str, probe: &mut dyn Probe<str>) -> Result<(), Halted> {
    let lines = parse(text);
    let chars: Vec<_> = tree::leaves(&lines).iter().filter_map(tree::as_char).collect();
    let firsts = ["abc", "01", "ABC"].into_iter().zip([
        char::is_ascii_lowercase,
        char::is_ascii_digit,
        char::is_ascii_uppercase,
    ]);
    let firsts = firsts
        .filter(|(_, is_in_class)| chars.iter().any(is_in_class))
        .flat_map(|(firsts, _)| firsts.chars());
    let alphabet = tree::alphabet(chars.iter().copied().chain(firsts));
    let settle = |lines: Vec<Value>| Some(parse(&render(&lines)));
    Shrinker::new(lines, vec![alphabet], &settle, &mut Rendered(probe)).run(shorten)
}

struct Rendered<'a>(&'a mut dyn Probe<str>);

impl Probe<[Value]> for Rendered<'_> {
    fn fails(&mut self, candidate: &[Value]) -> bool {
        self.0.fails(&render(candidate))
    }

    fn proceed(&self) -> Result<(), Halted> {
        self.0.proceed()
    }
}

/// One argument: an array of lines, each an array of integers and other words.
fn parse(text: &str) -> Vec<Value> {
    let token = |word: &str| match word.parse::<i64>() {
        Ok(n) if n.to_string() == word => Value::Int(n),
        _ => Value::Str(word.to_owned()),
    };
    let line = |line: &str| Value::Array(line.split_ascii_whitespace().map(token).collect());
    vec![Value::Array(text.lines().map(line).collect())]
}

fn render(input: &[Value]) -> String {
    let line = |line: &Value| items(line).iter().map(spelling).collect::<Vec<_>>().join(" ") + "\n";
    lines(input).iter().map(line).collect()
}

fn spelling(token: &Value) -> String {
    if let Value::Str(word) = token { word.clone() } else { token.to_string() }
}

fn items(array: &Value) -> &[Value] {
    if let Value::Array(items) = array { items } else { &[] }
}

fn lines(input: &[Value]) -> &[Value] {
    items(&input[0])
}

/// What is dropped from within a line.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Tokens,
    /// The characters of its last token.
    Characters,
}

impl Unit {
    fn count(self, line: &Value) -> usize {
        match self {
            Self::Tokens => items(line).len(),
            Self::Characters => items(line).last().map_or(0, |token| spelling(token).chars().count()),
        }
    }

    fn remove(self, line: &mut Value, range: &Range<usize>) {
        match (self, line) {
            (Self::Characters, Value::Array(tokens)) => tokens.last_mut().into_iter().for_each(|token| {
                *token = Value::Str(spelling(token));
                remove(token, range);
            }),
            (_, line) => remove(line, range),
        }
    }
}

fn shorten(shrinker: &mut Shrinker) -> Result<(), Halted> {
    shrinker.in_chunks(|input| lines(input).len(), drop_lines)?;
    for unit in [Unit::Tokens, Unit::Characters] {
        let (mut line, mut visits) = (0, shrinker.pieces);
        while visits > 0 && line < lines(&shrinker.best).len() {
            let count = move |input: &[Value]| lines(input).get(line).map_or(0, |line| unit.count(line));
            // The digits of an ordinary number are for the steps toward zero.
            let is_number = unit == Unit::Characters
                && matches!(items(&lines(&shrinker.best)[line]), [.., Value::Int(_)])
                && !counts_before(&shrinker.best, (line, 0)).iter().any(|(_, n)| *n == count(&shrinker.best));
            if count(&shrinker.best) > 1 && !is_number {
                shrinker.in_chunks(count, |shrinker, chunk| drop_within(shrinker, unit, line, &chunk))?;
                visits -= 1;
            }
            line += 1;
        }
    }
    Ok(())
}

fn drop_lines(shrinker: &mut Shrinker, chunk: Range<usize>) -> Result<bool, Halted> {
    let mut shorter = shrinker.best.clone();
    remove(&mut shorter[0], &chunk);
    let counts = counts_before(&shorter, (chunk.start, 0));
    // The lines may be one record each, or two, or all one record.
    let mut amounts = vec![chunk.len(), chunk.len().div_ceil(2), 1];
    amounts.dedup();
    let counted = amounts.into_iter().flat_map(|amount| {
        counts.iter().filter(move |(_, count)| *count >= amount).map(move |(at, _)| (*at, amount))
    });
    let counted = counted.map(|(at, amount)| lowered(shorter.clone(), at, amount));
    shrinker.offer_any(counted.chain([shorter.clone()]))
}

/// Drops from one line, from all the lines that are as long, or the rows and columns of a square.
fn drop_within(
    shrinker: &mut Shrinker,
    unit: Unit,
    line: usize,
    chunk: &Range<usize>,
) -> Result<bool, Halted> {
    let best = shrinker.best.clone();
    let length = unit.count(&lines(&best)[line]);
    let alike: Vec<_> =
        (line..lines(&best).len()).filter(|&at| unit.count(&lines(&best)[at]) == length).collect();
    let from = |chosen: &[usize]| {
        let mut shorter = best.clone();
        tree::edit(&mut shorter[0], |lines| chosen.iter().for_each(|&at| unit.remove(&mut lines[at], chunk)));
        shorter
    };
    let mut shapes = vec![from(&[line])];
    if alike.len() > 1 {
        shapes.push(from(&alike));
    }
    if alike.get(length - 1) == Some(&(line + length - 1)) {
        for rows in crops(chunk, length) {
            let mut square = from(&alike[..length]);
            remove(&mut square[0], &(line + rows.start..line + rows.end));
            shapes.push(square);
        }
    }
    // A count may also open its own line, and an array is often one shorter than its count.
    let counts = counts_before(&best, (line, if unit == Unit::Tokens { chunk.start.min(1) } else { 1 }));
    let counts = counts.iter().filter(|(_, count)| count.abs_diff(length) <= 1 && *count >= chunk.len());
    let counted =
        counts.flat_map(|(at, _)| shapes.iter().map(|shape| lowered(shape.clone(), *at, chunk.len())));
    shrinker.offer_any(counted.chain(shapes.iter().cloned()))
}

/// The numbers before a position that may be counts: those at the start of the first lines and of the nearest.
fn counts_before(input: &[Value], before: Position) -> Vec<(Position, usize)> {
    const MOST: usize = 8;
    let lines = lines(input);
    // A header is shorter or longer than the line after it, so the nearest such line is the likeliest.
    let differs =
        |at: &usize| lines.get(at + 1).is_none_or(|next| items(next).len() != items(&lines[*at]).len());
    let header = (0..before.0).rev().find(differs);
    let mut nearby = Vec::new();
    for line in header.into_iter().chain([0, 1, before.0.saturating_sub(1), before.0]) {
        if line < lines.len() && !nearby.contains(&line) {
            nearby.push(line);
        }
    }
    let positions = nearby.into_iter().flat_map(|line| (0..3).map(move |token| (line, token)));
    let count = |at: Position| match items(&lines[at.0]).get(at.1)? {
        Value::Int(n) => Some((at, usize::try_from(*n).ok()?)),
        _ => None,
    };
    positions.filter(|at| *at < before).filter_map(count).take(MOST).collect()
}

fn lowered(mut input: Vec<Value>, (line, token): Position, amount: usize) -> Vec<Value> {
    if let Value::Array(lines) = &mut input[0]
        && let Some(Value::Array(tokens)) = lines.get_mut(line)
        && let Some(Value::Int(count)) = tokens.get_mut(token)
    {
        *count = count.saturating_sub(amount as i64);
    }
    input
}
