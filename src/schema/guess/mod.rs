//! Guesses a description from nothing but sample inputs, which is all that a browser extension sends.
//!
//! `search` proposes sketches, the plainest first, and keeps one only if it reads every sample to its end.
//! `columns` names its values, and `bounds` proposes ranges and rules, of which those stay that every sample keeps.
//! A guess errs toward fewer inputs, since one that is illegal wastes the user's time more than one that is missed.

mod bounds;
mod columns;
mod search;
mod sketch;
#[cfg(test)]
mod tests;

use std::ops::Range;

use super::Schema;
use sketch::{SampleLines, Sketch, SubTests};

/// Sketches are sought with this many of the smallest samples, and then held to the others.
const SAMPLES_TO_SEARCH_WITH: usize = 8;
const SHORT_SAMPLE: usize = 1 << 12;
/// Longer text is not guessed from, which would take seconds.
const LONGEST_SAMPLE: usize = 1 << 17;

/// How many sketches are tried before the samples are given up on: for a search, and to explain a failure.
const MOST_STEPS: usize = 4000;
const MOST_STEPS_FOR_SUB_TESTS: usize = 300;

/// A description that every sample keeps, as it would be written in `judge.toml`.
#[derive(Debug, Clone, PartialEq)]
pub struct Guess {
    pub format: String,
    /// Each name with its inline table.
    pub params: Vec<(String, String)>,
    pub rules: Vec<String>,
}

impl Guess {
    /// `None` if no format that is tried reads all of the samples.
    pub fn from_samples(texts: &[&str]) -> Option<(Self, Schema)> {
        let mut texts = texts.to_vec();
        texts.sort_by_key(|text| text.len());
        if texts.first()?.len() > LONGEST_SAMPLE {
            return None;
        }
        let samples: Vec<_> = texts.iter().map(|text| SampleLines::new(text)).collect();
        if samples.iter().all(SampleLines::is_empty) {
            return None;
        }
        let short =
            texts.iter().take(SAMPLES_TO_SEARCH_WITH).filter(|text| text.len() <= SHORT_SAMPLE).count();
        let smallest = &samples[..short.max(1)];
        // A count and so many single lines is the same as one repeat, whose values can also be held to the count.
        let is_needless =
            |sketch: &Sketch| sketch.sub_tests == SubTests::Counted && sketch.lines().count() < 2;
        let sketches = search::sketches(smallest, &search::starts(smallest), MOST_STEPS);
        sketches.filter(|sketch| !is_needless(sketch)).find_map(|sketch| {
            let columns = columns::SampleColumns::read(&sketch, &samples)?;
            let guess = bounds::describe(&columns, &texts)?;
            let schema = guess.schema_if_kept_by(&texts)?;
            Some((guess, schema))
        })
    }

    fn schema_if_kept_by(&self, texts: &[&str]) -> Option<Schema> {
        let params: String = self.params.iter().map(|(name, table)| format!("{name} = {table}\n")).collect();
        let rules: Vec<_> = self.rules.iter().map(String::as_str).collect();
        let schema = Schema::parse(&self.format, &params, &rules).ok()?;
        if texts.iter().all(|text| schema.check_text(text.as_bytes()).is_ok()) { Some(schema) } else { None }
    }
}

/// The bytes of each sub-test, if the text reads as a count and so many sub-tests of one plain format.
pub fn guess_sub_tests(text: &str) -> Option<Vec<Range<usize>>> {
    if text.len() > LONGEST_SAMPLE {
        return None;
    }
    let samples = [SampleLines::new(text)];
    let sketch = search::sketches(&samples, &[(SubTests::Counted, 0)], MOST_STEPS_FOR_SUB_TESTS).next()?;
    let offset = |token: &str| token.as_ptr().addr() - text.as_ptr().addr();
    let mut sub_tests: Vec<Range<usize>> = Vec::new();
    sketch.read(&samples[0], &mut |line, tokens| {
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return };
        let end = offset(last) + last.len();
        match sub_tests.last_mut() {
            Some(sub_test) if line.id > 0 => sub_test.end = end,
            _ => sub_tests.push(offset(first)..end),
        }
    })?;
    if sketch.blocks.first()?.rounds.is_none() { Some(sub_tests) } else { None }
}
