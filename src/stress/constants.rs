//! The numbers and words that a problem's programs and its statement mention.
//!
//! A bug often sits at a threshold, the size of a table or a special string, which a random value will hardly ever
//! meet. The source says what they are, so the drawing is told of them.

use std::collections::BTreeSet;
use std::path::Path;

use crate::model::{Problem, Value};
use crate::schema::Constants;
use crate::text::{self, numbers_in, quoted_words};

/// A source with more of either than this holds a table, and the rest of it would crowd out the others'.
const MOST_FROM_ONE_SOURCE: usize = 40;
/// A longer file is an executable.
const LONGEST_SOURCE: u64 = 1 << 17;

/// Those of the problem's table and of these programs, sorted, so that the order of the programs does not matter.
pub fn constants<'p>(problem: &Problem, programs: impl IntoIterator<Item = &'p Path>) -> Constants {
    let (mut numbers, mut words) = (BTreeSet::new(), BTreeSet::new());
    for constant in &problem.constants {
        match constant {
            Value::Int(number) => drop(numbers.insert(*number)),
            Value::Str(word) => drop(words.insert(word.clone())),
            _ => {}
        }
    }
    for program in programs {
        if program.metadata().is_ok_and(|file| file.len() <= LONGEST_SOURCE)
            && let Ok(source) = text::read(program)
        {
            numbers.extend(numbers_in(&source.text).into_iter().take(MOST_FROM_ONE_SOURCE));
            words.extend(quoted_words(&source.text).into_iter().take(MOST_FROM_ONE_SOURCE).map(String::from));
        }
    }
    Constants { numbers: numbers.into_iter().collect(), words: words.into_iter().collect() }
}
