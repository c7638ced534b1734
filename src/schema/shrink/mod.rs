//! From a failing input to a local minimum that is still legal and still fails.
//!
//! Shrinking is a list of named passes, each for one way in which an input can be larger than it needs to be. A pass
//! only proposes edits: the space mends each into a legal input, and a [`Probe`] runs those that are smaller.
//! Every test is a run of a process, so coarse steps of all passes come before fine steps of any.

mod structure;
mod values;

use std::collections::HashSet;
use std::ops::Range;

use super::cursor::RowCursor;
use super::{Instance, Space};

/// The time for shrinking is over, or the user has interrupted it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Halted;

/// Judges candidates. The last that it found failing is the result.
pub trait Probe {
    /// The position of the first candidate that fails as the first input did. Each is what would be tried next if
    /// all before it passed, so any number of them may be run at once, and the result is the same.
    fn first_failing(
        &mut self,
        candidates: &mut dyn Iterator<Item = Instance>,
    ) -> Result<Option<usize>, Halted>;
}

type Pass = fn(&mut Shrinker) -> Result<(), Halted>;

const PASSES: [Pass; 10] = [
    structure::drop_along_dimensions,
    structure::drop_from_equally_long,
    structure::drop_what_kinds_suggest,
    values::blank_stretches,
    values::move_all_together,
    values::lower_equal_together,
    values::lower_one_by_one,
    values::lower_in_pairs,
    structure::pour_into_others,
    structure::relabel_by_use,
];

impl Space {
    /// Offers the probe smaller and smaller legal inputs, until none fails or `is_over` says so.
    pub fn shrink(
        &self,
        start: Instance,
        probe: &mut dyn Probe,
        is_over: &dyn Fn() -> bool,
    ) -> Result<(), Halted> {
        let cost = cost(&self.schema.cursor(&start));
        let mut shrinker = Shrinker {
            space: self,
            best: start,
            cost,
            probe,
            is_over,
            thresholds: HashSet::new(),
            pieces: 4,
        };
        loop {
            let (before, is_finest) = (shrinker.cost, shrinker.is_finest());
            for pass in PASSES {
                pass(&mut shrinker)?;
            }
            if is_finest && shrinker.cost == before {
                return Ok(());
            }
            // Steps stay coarse while that pays.
            if 4 * shrinker.cost.cells >= 3 * before.cells {
                shrinker.pieces = shrinker.pieces.saturating_mul(4);
            }
        }
    }
}

/// What shrinking lowers: first how many values there are, then how far they are from the simplest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    cells: usize,
    complexity: u128,
}

pub(super) fn cost(cursor: &RowCursor) -> Cost {
    let mut cost = Cost { cells: 0, complexity: 0 };
    for node in cursor.nodes.ids() {
        for row in cursor.groups(node).filter(|row| cursor.is_in_branch(node, *row)) {
            cost.cells += 1;
            cost.complexity +=
                cursor.nodes[node].scalar().map_or(0, |scalar| scalar.complexity(cursor.cell(node, row)));
        }
    }
    cost
}

struct Shrinker<'a> {
    space: &'a Space,
    best: Instance,
    cost: Cost,
    probe: &'a mut dyn Probe,
    is_over: &'a dyn Fn() -> bool,
    /// Where searches for a least number have ended.
    thresholds: HashSet<u64>,
    /// Into how many pieces a sequence is cut at most, for now.
    pieces: usize,
}

impl Shrinker<'_> {
    fn cursor(&self) -> RowCursor<'_> {
        self.space.schema.cursor(&self.best)
    }

    /// Whether steps are down to single elements.
    fn is_finest(&self) -> bool {
        self.pieces >= self.cost.cells
    }

    /// Makes each step's edit to a copy of the best input, and takes the first that, made legal, is smaller and still
    /// fails. Gives its step.
    fn offer<Step>(
        &mut self,
        steps: impl IntoIterator<Item = Step>,
        edit: impl Fn(&mut Instance, &Step),
    ) -> Result<Option<Step>, Halted> {
        let (space, best, to_beat, is_over) = (self.space, &self.best, self.cost, self.is_over);
        let candidate = |step: &Step| {
            let mut edited = best.clone();
            edit(&mut edited, step);
            if edited == *best {
                return None;
            }
            space.settle(edited).filter(|settled| cost(&space.schema.cursor(settled)) < to_beat)
        };
        let mut offered = Vec::new();
        let mut candidates = steps.into_iter().take_while(|_| !is_over()).filter_map(|step| {
            let candidate = candidate(&step)?;
            offered.push(step);
            Some(candidate)
        });
        let failing = self.probe.first_failing(&mut candidates)?;
        drop(candidates);
        let Some(step) = failing.map(|position| offered.swap_remove(position)) else {
            return if is_over() { Err(Halted) } else { Ok(None) };
        };
        // Making it again is cheaper than keeping every candidate of a large input.
        self.best = candidate(&step).expect("the same edit gives the same candidate");
        self.cost = cost(&self.cursor());
        Ok(Some(step))
    }

    /// Seeks the least number with which an edit of the present best input still fails. `known` stands for no edit.
    fn bisect(&mut self, mut known: u64, edit: impl Fn(&mut Instance, u64)) -> Result<(), Halted> {
        let start = self.best.clone();
        let from_start = |instance: &mut Instance, number: u64| {
            instance.clone_from(&start);
            edit(instance, number);
        };
        // A large number that is a threshold already is searched again only if it gives way.
        if known > 64 && self.thresholds.contains(&known) {
            let Some(lower) = self.offer([known - 1], |instance, number| from_start(instance, *number))?
            else {
                return Ok(());
            };
            known = lower;
        }
        let mut low = 0;
        while let Some(rung) =
            self.offer(ladder(low..known), |instance, rung| from_start(instance, rung.end))?
        {
            (low, known) = (rung.start, rung.end);
        }
        self.thresholds.insert(known);
        Ok(())
    }

    /// Walks a sequence from its end in halves, then quarters and so on. Each of `variants` edits is made to each chunk,
    /// and may shorten the sequence.
    fn in_chunks(
        &mut self,
        length: impl Fn(&Instance) -> usize,
        variants: usize,
        edit: impl Fn(&mut Instance, Range<usize>, usize),
    ) -> Result<(), Halted> {
        let mut width = length(&self.best);
        while width > 0 && width >= length(&self.best) / self.pieces {
            // What must go together, such as a pair of brackets, may begin anywhere.
            let stride = if width <= 3 && self.is_finest() { 1 } else { width };
            let mut end = length(&self.best);
            loop {
                let steps = (width..=end)
                    .rev()
                    .step_by(stride)
                    .flat_map(|end| (0..variants).map(move |variant| (end, variant)));
                match self
                    .offer(steps, |instance, &(end, variant)| edit(instance, end - width..end, variant))?
                {
                    Some((taken, _)) => end = (taken - width).min(length(&self.best)),
                    None => break,
                }
            }
            width = if width <= 4 { width - 1 } else { width.div_ceil(2) };
        }
        Ok(())
    }
}

/// The guesses of a search for the least failing number, for as long as each passes. Each rung is what would remain
/// to be searched if its end failed.
fn ladder(untried: Range<u64>) -> impl Iterator<Item = Range<u64>> {
    let Range { start: mut low, end: known } = untried;
    std::iter::from_fn(move || {
        // Most minima are tiny, so the search begins with 0, 1, 2, and halves the digits before the value.
        let guess = match low {
            _ if low >= known => return None,
            0..=2 => low,
            _ if known / low > 4 => low.isqrt() * known.isqrt(),
            _ => low.midpoint(known),
        };
        let rung = low..guess.clamp(low, known - 1);
        low = rung.end + 1;
        Some(rung)
    })
}
