//! Which inputs a slow reference can answer. Each that it cannot costs a whole time limit, so few are risked.

use super::source::text_of;
use super::tree;
use crate::model::{Input, Value};

/// What a brute force's time may depend on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bulk {
    length: usize,
    /// Of the largest number.
    bits: usize,
}

impl Bulk {
    pub fn of(input: &Input) -> Self {
        let bits = |n: i64| (u64::BITS - n.unsigned_abs().leading_zeros()) as usize;
        let (length, bits) = match input {
            Input::Args(args) => {
                let bits = |leaf: &Value| if let Value::Int(n) = leaf { bits(*n) } else { 0 };
                (tree::size(args), tree::leaves(args).iter().map(bits).max())
            }
            Input::Text(_) => {
                let tokens = text_of(input).split_ascii_whitespace();
                let length =
                    tokens.clone().map(|token| token.parse::<i64>().map_or(token.len(), |_| 1)).sum();
                (length, tokens.filter_map(|token| token.parse().ok()).map(bits).max())
            }
        };
        Self { length, bits: bits.unwrap_or(0) }
    }

    fn covers(self, other: Self) -> bool {
        self.length >= other.length && self.bits >= other.bits
    }
}

#[derive(Debug, Default)]
pub struct Reach {
    /// The greatest length, and the most bits, that were answered.
    answered: Option<Bulk>,
    /// What is as bulky as one of these is not asked.
    beyond: Vec<Bulk>,
}

impl Reach {
    pub fn includes(&self, bulk: Bulk) -> bool {
        !self.beyond.iter().any(|beyond| bulk.covers(*beyond))
    }

    pub fn has_answers(&self) -> bool {
        self.answered.is_some()
    }

    pub fn note_answer(&mut self, bulk: Bulk) {
        let most = self.answered.unwrap_or(bulk);
        self.answered = Some(Bulk { length: most.length.max(bulk.length), bits: most.bits.max(bulk.bits) });
    }

    /// Blames what is greater than in any input that was answered, and gives up from halfway there.
    pub fn note_overrun(&mut self, bulk: Bulk) {
        let most = self.answered.unwrap_or(bulk);
        let blamed = |now: usize, most: usize| if now > most { most.midpoint(now + 1) } else { 0 };
        let beyond = Bulk { length: blamed(bulk.length, most.length), bits: blamed(bulk.bits, most.bits) };
        self.beyond.push(if most.covers(bulk) { bulk } else { beyond });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_outgrew_the_answered_inputs_is_given_up() {
        let mut reach = Reach::default();
        reach.note_answer(Bulk { length: 20, bits: 3 });
        reach.note_answer(Bulk { length: 2, bits: 30 });
        reach.note_overrun(Bulk { length: 30, bits: 10 });
        assert!(
            reach.includes(Bulk { length: 24, bits: 60 }) && !reach.includes(Bulk { length: 25, bits: 1 })
        );
        reach.note_overrun(Bulk { length: 15, bits: 20 });
        assert!(
            reach.includes(Bulk { length: 20, bits: 3 }) && !reach.includes(Bulk { length: 15, bits: 25 })
        );
    }
}
