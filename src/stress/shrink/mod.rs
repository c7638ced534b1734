//! From a failing input to a local minimum that is still legal and still fails.
//!
//! Every test is a run of a process, so coarse steps of all kinds come before fine steps of any.

mod leaves;
mod lengths;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::Range;

use super::space::Space;
use super::tree;
use crate::model::Value;

/// The time for shrinking is over, or the user has interrupted it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Halted;

/// Judges candidates. The last that it found failing is the result.
pub trait Probe<T: ?Sized> {
    /// Whether the candidate is valid, and fails in the same way as the first input.
    fn fails(&mut self, candidate: &T) -> bool;

    fn proceed(&self) -> Result<(), Halted>;
}

/// Shrinks arguments, offering the probe only those that lie in the space.
pub fn shrink_args(space: &Space, args: Vec<Value>, probe: &mut dyn Probe<[Value]>) -> Result<(), Halted> {
    let alphabets = space.params.iter().map(|param| param.alphabet.clone()).collect();
    let settle = |args| space.settle(args);
    Shrinker::new(args, alphabets, &settle, probe).run(|shrinker| lengths::shorten(shrinker, space))
}

struct Shrinker<'a> {
    best: Vec<Value>,
    cost: (usize, u128),
    /// For each parameter, the characters to try, the simplest first.
    alphabets: Vec<Vec<char>>,
    /// Makes a candidate legal, if it can.
    settle: &'a dyn Fn(Vec<Value>) -> Option<Vec<Value>>,
    probe: &'a mut dyn Probe<[Value]>,
    tried: HashSet<u64>,
    /// Where searches for a least number have ended.
    thresholds: HashSet<u64>,
    /// Into how many pieces a sequence is cut at most, for now.
    pieces: usize,
}

impl<'a> Shrinker<'a> {
    fn new(
        best: Vec<Value>,
        alphabets: Vec<Vec<char>>,
        settle: &'a dyn Fn(Vec<Value>) -> Option<Vec<Value>>,
        probe: &'a mut dyn Probe<[Value]>,
    ) -> Self {
        Self {
            cost: tree::cost(&best),
            best,
            alphabets,
            settle,
            probe,
            tried: HashSet::new(),
            thresholds: HashSet::new(),
            pieces: 4,
        }
    }

    fn run(mut self, shorten: impl Fn(&mut Self) -> Result<(), Halted>) -> Result<(), Halted> {
        loop {
            let (before, is_finest) = (self.cost, self.is_finest());
            shorten(&mut self)?;
            leaves::simplify(&mut self)?;
            if is_finest && self.cost == before {
                return Ok(());
            }
            // Steps stay coarse while that pays.
            if 4 * self.cost.0 >= 3 * before.0 {
                self.pieces = self.pieces.saturating_mul(4);
            }
        }
    }

    /// Whether steps are down to single elements.
    fn is_finest(&self) -> bool {
        self.pieces >= self.cost.0
    }

    /// Takes the candidate if, made legal, it is simpler than the best and still fails.
    fn offer(&mut self, candidate: Vec<Value>) -> Result<bool, Halted> {
        self.probe.proceed()?;
        let Some(candidate) = (self.settle)(candidate) else { return Ok(false) };
        let cost = tree::cost(&candidate);
        let is_better = cost < self.cost
            && self.tried.insert(tree::fingerprint(&candidate))
            && self.probe.fails(&candidate);
        if is_better {
            (self.best, self.cost) = (candidate, cost);
        }
        Ok(is_better)
    }

    /// Offers candidates until one is taken.
    fn offer_any(&mut self, candidates: impl IntoIterator<Item = Vec<Value>>) -> Result<bool, Halted> {
        for candidate in candidates {
            if self.offer(candidate)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Seeks the least `n` for which `attempt` succeeds, given that `known` stands for the best so far.
    fn bisect(
        &mut self,
        mut known: u64,
        mut attempt: impl FnMut(&mut Self, u64) -> Result<bool, Halted>,
    ) -> Result<(), Halted> {
        // A large number that is a threshold already is searched again only if it gives way.
        if known > 64 && self.thresholds.contains(&known) {
            known -= 1;
            if !attempt(self, known)? {
                return Ok(());
            }
        }
        let mut low = 0;
        while low < known {
            // Most minima are tiny, so the search begins with 0, 1, 2, and halves the digits before the value.
            let guess = match low {
                0..=2 => low,
                _ if known / low > 4 => low.isqrt() * known.isqrt(),
                _ => low.midpoint(known),
            };
            let guess = guess.clamp(low, known - 1);
            if attempt(self, guess)? { known = guess } else { low = guess + 1 }
        }
        self.thresholds.insert(known);
        Ok(())
    }

    /// Walks a sequence from its end in halves, then quarters and so on. Each step may shorten it.
    fn in_chunks(
        &mut self,
        length: impl Fn(&[Value]) -> usize,
        mut step: impl FnMut(&mut Self, Range<usize>) -> Result<bool, Halted>,
    ) -> Result<(), Halted> {
        let mut width = length(&self.best);
        while width > 0 && width >= length(&self.best) / self.pieces {
            let mut end = length(&self.best);
            while end >= width {
                let is_taken = step(self, end - width..end)?;
                // What must go together, such as a pair of brackets, may begin anywhere.
                let stride = if !is_taken && width <= 3 && self.is_finest() { 1 } else { width };
                end = (end - stride).min(length(&self.best));
            }
            width = if width <= 4 { width - 1 } else { width.div_ceil(2) };
        }
        Ok(())
    }
}

/// Removes as many elements as the range has, from as near to it as the sequence allows.
fn remove(sequence: &mut Value, range: &Range<usize>) {
    tree::edit(sequence, |items| {
        let end = range.end.min(items.len());
        items.drain(end.saturating_sub(range.len())..end);
    });
}

/// What to drop across a square when `along` is dropped along it: what matters need not lie on the diagonal.
fn crops(along: &Range<usize>, side: usize) -> [Range<usize>; 3] {
    [along.clone(), 0..along.len(), side - along.len()..side]
}
