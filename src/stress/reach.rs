//! Which inputs a slow reference can answer.
//!
//! Each input that it cannot answer costs a whole time limit, so after one such, inputs that are as large are
//! not put to it. But a reference may also hang on one small input and be quick on all larger ones. A few of
//! those that seem too large are therefore asked all the same, and an answer takes back what it disproves.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::measure::{count_elements, text_of};
use crate::model::{Input, Value};

/// Of the inputs that seem too large, the 1st, the 8th, the 64th and so on are asked.
const RETRY_BASE: u64 = 8;

/// What a brute force's time may depend on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bulk {
    /// How many numbers and characters there are.
    length: usize,
    /// How many bits the largest number has.
    bits: usize,
}

/// What the threads of a search have learned of the references so far.
#[derive(Debug, Default)]
pub struct Reach(Mutex<Experience>);

#[derive(Debug, Default)]
struct Experience {
    /// Of the inputs that were answered, those that no other covers.
    answered: Vec<Bulk>,
    quickest_answer: Option<Duration>,
    overruns: Vec<Overrun>,
    /// How many inputs seemed too large since the last one that did and was answered.
    doubted: u64,
}

#[derive(Debug)]
struct Overrun {
    bulk: Bulk,
    /// What covers this is taken to be too large. `None` once a larger input was answered: size was not the cause.
    too_large: Option<Bulk>,
}

impl Bulk {
    pub fn of(input: &Input) -> Self {
        match input {
            Input::Args(args) => {
                Self { length: args.iter().map(count_elements).sum(), bits: most_bits(args) }
            }
            Input::Text(_) => {
                let mut bulk = Self { length: 0, bits: 0 };
                for token in text_of(input).split_ascii_whitespace() {
                    let number = token.parse::<i64>().ok();
                    bulk.length += if number.is_some() { 1 } else { token.len() };
                    bulk.bits = bulk.bits.max(number.map_or(0, bits));
                }
                bulk
            }
        }
    }

    fn covers(self, other: Self) -> bool {
        self.length >= other.length && self.bits >= other.bits
    }
}

fn most_bits(values: &[Value]) -> usize {
    let bits_of = |value: &Value| match value {
        Value::Int(number) => bits(*number),
        Value::Array(items) => most_bits(items),
        _ => 0,
    };
    values.iter().map(bits_of).max().unwrap_or(0)
}

fn bits(number: i64) -> usize {
    (u64::BITS - number.unsigned_abs().leading_zeros()) as usize
}

impl Reach {
    pub fn is_worth_asking(&self, bulk: Bulk) -> bool {
        let mut experience = self.lock();
        if experience.overruns.iter().any(|overrun| overrun.bulk == bulk) {
            return false;
        }
        if !experience.seems_too_large(bulk) {
            return true;
        }
        experience.doubted += 1;
        RETRY_BASE.pow(experience.doubted.ilog(RETRY_BASE)) == experience.doubted
    }

    pub fn has_answered(&self) -> bool {
        self.lock().quickest_answer.is_some()
    }

    /// A reference that is slow on every input, as one with a long start is, cannot be hurried.
    pub fn has_answered_within(&self, time: Duration) -> bool {
        self.lock().quickest_answer.is_some_and(|quickest| quickest <= time)
    }

    pub fn note_answer(&self, bulk: Bulk, time: Duration) {
        let mut experience = self.lock();
        experience.quickest_answer =
            Some(experience.quickest_answer.map_or(time, |quickest| quickest.min(time)));
        if experience.seems_too_large(bulk) {
            experience.doubted = 0;
        }
        if !experience.answered.iter().any(|answered| answered.covers(bulk)) {
            experience.answered.retain(|&answered| !bulk.covers(answered));
            experience.answered.push(bulk);
        }
        for overrun in experience.overruns.iter_mut().filter(|overrun| bulk.covers(overrun.bulk)) {
            overrun.too_large = None;
        }
    }

    pub fn note_overrun(&self, bulk: Bulk) {
        let mut experience = self.lock();
        let too_large = experience.too_large_after(bulk);
        experience.overruns.push(Overrun { bulk, too_large });
    }

    fn lock(&self) -> MutexGuard<'_, Experience> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Experience {
    /// An overrun that size does not explain counts only against inputs of its own length, unless there are
    /// several: then the reference is slow on some inputs of that size, as backtracking is.
    fn seems_too_large(&self, bulk: Bulk) -> bool {
        let mut unexplained_lengths = Vec::new();
        for overrun in &self.overruns {
            match overrun.too_large {
                Some(too_large) if bulk.covers(too_large) => return true,
                None if bulk.covers(overrun.bulk) => unexplained_lengths.push(overrun.bulk.length),
                _ => {}
            }
        }
        unexplained_lengths.sort_unstable();
        unexplained_lengths.dedup();
        unexplained_lengths.contains(&bulk.length) || unexplained_lengths.len() >= 3
    }

    /// Blames what is greater than in any input that was answered, and gives up from halfway there.
    fn too_large_after(&self, overrun: Bulk) -> Option<Bulk> {
        if self.answered.iter().any(|answered| answered.covers(overrun)) {
            return None;
        }
        let greatest = Bulk {
            length: self.answered.iter().map(|answered| answered.length).max().unwrap_or(0),
            bits: self.answered.iter().map(|answered| answered.bits).max().unwrap_or(0),
        };
        if greatest.covers(overrun) {
            return Some(overrun);
        }
        let blamed =
            |now: usize, greatest: usize| if now > greatest { greatest.midpoint(now + 1) } else { 0 };
        Some(Bulk {
            length: blamed(overrun.length, greatest.length),
            bits: blamed(overrun.bits, greatest.bits),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bulk(length: usize, bits: usize) -> Bulk {
        Bulk { length, bits }
    }

    fn seems_too_large(reach: &Reach, length: usize, bits: usize) -> bool {
        reach.lock().seems_too_large(bulk(length, bits))
    }

    #[test]
    fn only_what_outgrew_the_answered_inputs_is_given_up() {
        let reach = Reach::default();
        reach.note_answer(bulk(20, 3), Duration::ZERO);
        reach.note_answer(bulk(2, 30), Duration::ZERO);
        reach.note_overrun(bulk(30, 10));
        assert!(!seems_too_large(&reach, 24, 60) && seems_too_large(&reach, 25, 1));
        reach.note_overrun(bulk(15, 20));
        assert!(!seems_too_large(&reach, 20, 3) && seems_too_large(&reach, 15, 25));
    }

    #[test]
    fn a_few_of_the_inputs_that_seem_too_large_are_asked() {
        let reach = Reach::default();
        reach.note_answer(bulk(1, 1), Duration::ZERO);
        reach.note_overrun(bulk(2, 1));
        let asked: Vec<_> = (1..=100).filter(|_| reach.is_worth_asking(bulk(9, 9))).collect();
        assert_eq!(asked, [1, 8, 64]);
    }

    #[test]
    fn an_answer_to_a_larger_input_leaves_only_the_length_that_hung() {
        let reach = Reach::default();
        reach.note_answer(bulk(1, 1), Duration::ZERO);
        reach.note_overrun(bulk(2, 1));
        reach.note_answer(bulk(3, 2), Duration::ZERO);
        assert!(seems_too_large(&reach, 2, 5) && !seems_too_large(&reach, 50, 7));
    }
}
