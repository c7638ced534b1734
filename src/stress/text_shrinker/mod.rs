//! Shrinks standard input whose format is not described, by its lines, tokens and characters.
//!
//! Only a validator knows the format. So each step that drops something is also tried with every nearby number
//! that may count what it drops, and the validator rejects the wrong guesses. Every try is a run, so coarse steps
//! of all kinds come before fine steps of any.

mod dropping;
mod simplifying;
#[cfg(test)]
mod tests;

use super::measure::text_of;
use super::reducer::Reducer;
use crate::model::Input;
use crate::schema::Halted;

/// Judges candidates. The last that it found failing is the result.
pub trait TextProbe {
    /// The position of the first candidate that is valid and still fails.
    fn first_failing(
        &mut self,
        candidates: &mut dyn Iterator<Item = String>,
    ) -> Result<Option<usize>, Halted>;

    /// The last candidate that failed, or else the text that shrinking began with.
    fn smallest(&self) -> &str;
}

/// The tokens of each line.
type Lines = Vec<Vec<String>>;

/// Shrinks until no step helps. Candidates have one space between tokens, and a line feed after each line.
pub fn shrink_text(probe: &mut dyn TextProbe) -> Result<(), Halted> {
    let mut shrinker = TextShrinker { best: parse(probe.smallest()), probe, pieces: 4 };
    loop {
        let before = cost(&shrinker.best);
        let is_finest = shrinker.pieces >= before.0;
        dropping::drop_parts(&mut shrinker)?;
        simplifying::simplify_tokens(&mut shrinker)?;
        let after = cost(&shrinker.best);
        if is_finest && after == before {
            return Ok(());
        }
        // Steps stay coarse while that pays.
        if 4 * after.0 >= 3 * before.0 {
            shrinker.pieces = shrinker.pieces.saturating_mul(4);
        }
    }
}

struct TextShrinker<'a> {
    best: Lines,
    probe: &'a mut dyn TextProbe,
    /// Into how many pieces a sequence is cut at most, for now.
    pieces: usize,
}

impl TextShrinker<'_> {
    /// Takes the first candidate that is simpler than the best and still fails, and gives its label.
    fn take_first<Label>(
        &mut self,
        candidates: impl IntoIterator<Item = (Label, Lines)>,
    ) -> Result<Option<Label>, Halted> {
        let (best_cost, mut labels) = (cost(&self.best), Vec::new());
        let simpler = candidates.into_iter().filter(|(_, lines)| cost(lines) < best_cost);
        let mut texts = simpler.map(|(label, lines)| {
            labels.push(label);
            render(&lines)
        });
        let Some(position) = self.probe.first_failing(&mut texts)? else { return Ok(None) };
        self.best = parse(self.probe.smallest());
        Ok(Some(labels.swap_remove(position)))
    }

    /// [`TextShrinker::take_first`], where it does not matter which was taken.
    fn take_any(&mut self, candidates: impl IntoIterator<Item = Lines>) -> Result<bool, Halted> {
        Ok(self.take_first(candidates.into_iter().map(|lines| ((), lines)))?.is_some())
    }
}

impl TextProbe for Reducer<'_, '_> {
    fn first_failing(
        &mut self,
        candidates: &mut dyn Iterator<Item = String>,
    ) -> Result<Option<usize>, Halted> {
        Reducer::first_failing(self, &mut candidates.map(|text| Input::Text(text.into())))
    }

    fn smallest(&self) -> &str {
        text_of(self.input())
    }
}

fn parse(text: &str) -> Lines {
    text.lines().map(|line| line.split_ascii_whitespace().map(String::from).collect()).collect()
}

fn render(lines: &Lines) -> String {
    lines.iter().map(|tokens| tokens.join(" ") + "\n").collect()
}

/// The value of a token that is an integer, written as integers usually are.
fn number(token: &str) -> Option<i64> {
    token.parse().ok().filter(|number: &i64| number.to_string() == token)
}

/// What shrinking lowers: first how many numbers and characters there are, then how far they are from `0` and `.`.
fn cost(lines: &Lines) -> (usize, u128) {
    let (mut size, mut complexity) = (lines.iter().filter(|tokens| tokens.is_empty()).count(), 0);
    for token in lines.iter().flatten() {
        if let Some(number) = number(token) {
            size += 1;
            complexity += 2 * u128::from(number.unsigned_abs()) + u128::from(number < 0);
        } else {
            size += token.chars().count();
            complexity += token.chars().map(simplifying::complexity).sum::<u128>();
        }
    }
    (size, complexity)
}
