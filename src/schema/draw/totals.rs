//! Brings the aggregates of a node's values within their bounds: `sum(n) <= 200000`, `count(row, "S") == 1`, and
//! `max(a) >= k`.
//!
//! The values are drawn freely first. What they have too much, or too little, is then taken from all rows in
//! proportion, or from as few as can be. The first gives many small sub-tests, and the second one large one.

use super::chooser::{Chooser, search};
use super::interval::Interval;
use super::sampler::Sampler;
use super::scale::Scale;
use crate::schema::expr::{Aggregate, Fold, Number};
use crate::schema::kinds::{Kind, Link};
use crate::schema::node::NodeId;

/// Meeting one total may undo another, as when the only `S` of a grid is turned into its `T`.
const MAX_ROUNDS: usize = 12;

pub struct Totals<'t, 'a, 's> {
    pub chooser: &'t mut Chooser<'a>,
    pub node: NodeId,
    pub sampler: &'t mut Sampler<'s>,
    pub kinds: &'t [Box<dyn Kind>],
}

/// Which way a total has to move. Raising one is lowering its negative, so the rest is written for lowering.
#[derive(Clone, Copy)]
enum Direction {
    Down,
    Up,
}

impl Direction {
    fn turn(self, interval: Interval) -> Interval {
        match self {
            Self::Down => interval,
            Self::Up => interval.negated(),
        }
    }
}

impl<'a> Totals<'_, 'a, '_> {
    pub fn meet(&mut self) {
        let (totals, cursor) = (&self.chooser.plan.totals, self.chooser.propagator.cursor.clone());
        let mut is_even = self.sampler.one_in(2);
        for _ in 0..MAX_ROUNDS {
            let mut has_moved = false;
            for total in totals {
                for row in 0..cursor.instance.row_count(total.within) {
                    has_moved |= self.meet_one(total, row, is_even);
                }
            }
            if !has_moved {
                break;
            }
            is_even = false;
        }
    }

    /// True if any cell had to move.
    fn meet_one(&mut self, total: &'a Aggregate, outer_row: usize, is_even: bool) -> bool {
        let Some(allowed) = self.chooser.allowed_total(total, outer_row, Interval::ALL) else { return false };
        let rows = total.rows(&self.chooser.propagator.cursor).unwrap_or_default();
        let terms = rows.clone().filter_map(|row| self.term(total, row));
        let (operator, start) =
            (total.fold.operator(), if total.fold == Fold::Sum { Some(Interval::FALSE) } else { None });
        let Some(now) = start.into_iter().chain(terms).reduce(|folded, term| folded.binary(operator, term))
        else {
            return false;
        };
        let allowed = self.nearest_allowed(total, outer_row, now).unwrap_or(allowed);
        let direction = match (now.low > allowed.high, now.high < allowed.low) {
            (true, _) => Direction::Down,
            (_, true) => Direction::Up,
            _ => return false,
        };
        let mut rows: Vec<_> = rows.collect();
        self.sampler.rng.shuffle(&mut rows);
        let most = direction.turn(allowed).high;
        match total.fold {
            Fold::Sum => self.share_out(total, &rows, direction, direction.turn(now).low - most, is_even),
            // Narrowing has kept every row on the one side, so a single row on the other is enough.
            Fold::Min | Fold::Max => {
                rows.into_iter().any(|row| self.bring_to(total, row, direction, most).is_some())
            }
        }
    }

    /// The legal total that is nearest to a known one, where the legal ones have gaps, as even sums do.
    fn nearest_allowed(&mut self, total: &'a Aggregate, outer_row: usize, now: Interval) -> Option<Interval> {
        let may_fall = self.sampler.one_in(2);
        let now = i64::try_from(now.as_point()?.whole()?).ok()?;
        let mut narrowed = |window: &_| {
            let wanted = Interval { is_whole: true, ..Scale::Whole.interval(window) };
            Scale::Whole.window(self.chooser.allowed_total(total, outer_row, wanted)?)
        };
        let window = narrowed(&(i64::MIN..=i64::MAX)).filter(|window| window.contains(&now))?;
        if narrowed(&(now..=now)).is_some() {
            return None;
        }
        // Always going the same way could undo another total for ever.
        let window = if may_fall || now == *window.end() { window } else { now..=*window.end() };
        search(now, &window, narrowed).map(|legal| Interval::point(legal.into()))
    }

    /// Takes the excess from the rows. True if any of them moved.
    fn share_out(
        &mut self,
        total: &Aggregate,
        rows: &[usize],
        direction: Direction,
        excess: Number,
        is_even: bool,
    ) -> bool {
        let any = self.chooser.plan.scale.interval(&self.chooser.plan.window);
        // How much each row could give at the most.
        let mut spare = |row: usize| {
            let now = direction.turn(self.term(total, row)?).low;
            Some((row, now, now - direction.turn(self.chooser.span_in(&total.term, row, any)?).low))
        };
        let givers: Vec<_> =
            rows.iter().filter_map(|row| spare(*row)).filter(|(_, _, spare)| *spare > Number::ZERO).collect();
        let share = excess.to_f64() / givers.iter().map(|(_, _, spare)| spare.to_f64()).sum::<f64>();
        let (mut offered, mut taken) = (0.0, Number::ZERO);
        for (row, now, spare) in givers {
            offered += spare.to_f64();
            let due =
                if is_even { Number::Int((offered * share).ceil() as i128).min(excess) } else { excess };
            if taken < due {
                taken = taken
                    + self
                        .bring_to(total, row, direction, now - (due - taken).min(spare))
                        .unwrap_or(Number::ZERO);
            }
        }
        taken > Number::ZERO
    }

    /// Moves a row's term to `most`, or as near as its own conditions allow. Gives how far the total moved.
    fn bring_to(
        &mut self,
        total: &Aggregate,
        row: usize,
        direction: Direction,
        most: Number,
    ) -> Option<Number> {
        let cursor = self.chooser.propagator.cursor.clone();
        let twin = match self.kinds.iter().find_map(|kind| kind.link(self.node, row, &cursor)) {
            Some(Link::Fixed) => return None,
            Some(Link::Twin(twin)) => Some(twin),
            None => None,
        };
        let (cell, scale) = (self.chooser.propagator.cells[row], &self.chooser.plan.scale);
        let before = direction.turn(self.term(total, row)?).low;
        self.chooser.visit(row);
        let window = self.chooser.window(None)?;
        let least = direction.turn(self.chooser.span_in(&total.term, row, scale.interval(&window))?).low;
        let demand = Some((&total.term, direction.turn(Interval::at_most(most.max(least)))));
        let window = self.chooser.window(demand)?;
        // A letter that has to change may as well become any other.
        let wish = if matches!(scale, Scale::Listed(..)) {
            self.sampler.position(scale, &window)
        } else {
            scale.position(cell)
        };
        let cell = scale.cell(self.chooser.choose(wish, &window, demand)?);
        for row in [row].into_iter().chain(twin) {
            self.chooser.propagator.cells[row] = cell;
        }
        let moved = before - direction.turn(self.term(total, row)?).low;
        Some(if twin.is_some() { moved + moved } else { moved })
    }

    /// What a row adds to the total as its cell stands.
    fn term(&mut self, total: &Aggregate, row: usize) -> Option<Interval> {
        let value = self.chooser.propagator.number(self.chooser.propagator.cells[row]);
        self.chooser.span_in(&total.term, row, Interval::point(value))
    }
}
