//! Brings arguments within their constraints by small changes. Drafts, mutations and shrunk inputs all end here.

use std::collections::{BTreeMap, HashSet};
use std::slice;

use super::draw::{Maker, Place, Style};
use super::scalar::Ends;
use crate::model::constraint::{Number, Order, Shape};
use crate::model::{Type, Value};
use crate::stress::schedule::LARGEST;
use crate::stress::tree;

impl Maker<'_> {
    /// Legal arguments are left as they are. The error is the constraint that stayed broken.
    pub fn mend(&mut self, args: &mut [Value]) -> Result<(), String> {
        // One mend can undo another, where parameters name each other.
        const ROUNDS: usize = 3;
        let space = self.space;
        let check =
            |args: &[Value]| space.constraints.check(space.signature, args).map_err(|broken| broken.message);
        let is_typed = args.iter().zip(&space.signature.params).all(|(arg, param)| arg.is(&param.ty));
        let mut outcome = if is_typed { check(args) } else { Err(String::new()) };
        for _ in 0..ROUNDS {
            if outcome.is_ok() {
                break;
            }
            for &position in &space.order {
                let mut value = args[position].clone();
                self.mend_value(&mut value, Place::of(space, position, args));
                args[position] = value;
            }
            outcome = check(args);
        }
        outcome
    }

    fn mend_value(&mut self, value: &mut Value, place: Place) {
        let level = place.level();
        let ends = Ends::of(level.constraint.range.as_ref(), place.scope);
        match value {
            Value::Int(n) => {
                let (low, high) = ends.integers(&level.ty);
                *n = (*n).clamp(low, high);
            }
            Value::Double(x) => {
                let (low, high) = ends.doubles();
                *x = x.max(low).min(high);
            }
            Value::Char(c) if !place.alphabet.contains(c) => {
                *c = place.alphabet.first().copied().unwrap_or(*c)
            }
            Value::Char(_) | Value::Bool(_) => {}
            Value::Str(_) | Value::Array(_) if level.constraint.one_of.is_some() => {}
            Value::Str(_) | Value::Array(_) => {
                tree::edit(value, |items| self.mend_items(items, place));
                self.mend_counts(value, place);
                if let Some(order) = level.constraint.sorted {
                    tree::edit(value, |items| sort(items, order));
                }
            }
        }
        if let Some(listed) = level.constraint.one_of.as_ref().filter(|listed| !listed.contains(value)) {
            *value = nearest(value, listed).clone();
        }
    }

    fn mend_items(&mut self, items: &mut Vec<Value>, place: Place) {
        let constraint = &place.level().constraint;
        let (low, high) = place.lengths(constraint.length.as_ref());
        let count = items.len().clamp(low, high);
        items.truncate(count);
        let width = constraint.grid_shape().map(|shape| {
            let row = place.element(0, count, None);
            let (low, high) = row.lengths(row.level().constraint.length.as_ref());
            let first = items.first().and_then(Value::length).unwrap_or(low);
            if shape == Shape::Rectangular { first.clamp(low, high) } else { count }
        });
        while items.len() < count {
            items.push(self.value(place.element(items.len(), count, width)));
        }
        for (index, item) in items.iter_mut().enumerate() {
            self.mend_value(item, place.element(index, count, width));
        }
        if constraint.shape == Some(Shape::Symmetric) || constraint.diagonal.is_some() {
            mend_square(items, constraint.shape == Some(Shape::Symmetric), constraint.diagonal.as_ref());
        }
        if constraint.distinct {
            self.mend_repeats(items, place, width);
        }
    }

    /// Replaces each repeated item, or drops it when the unused values run out.
    fn mend_repeats(&mut self, items: &mut Vec<Value>, place: Place, width: Option<usize>) {
        let count = items.len();
        let mut used = HashSet::new();
        let mut is_new = |value: &Value| match value {
            // Zero equals its negative.
            Value::Double(x) => used.insert(tree::fingerprint(&[Value::Double(x + 0.0)])),
            _ => used.insert(tree::fingerprint(slice::from_ref(value))),
        };
        let repeats: Vec<_> = (0..count).filter(|&index| !is_new(&items[index])).collect();
        let Some(&last) = repeats.last() else { return };
        let place = place.element(last, count, width);
        let mut spares: Vec<_> = simplest_first(place).filter(&mut is_new).take(repeats.len()).collect();

        let style = std::mem::replace(&mut self.style, Style::ANY);
        let (size, mut misses) = (self.size, 0);
        while spares.len() < repeats.len() && misses < LARGEST {
            self.size = (size + misses).min(LARGEST);
            let mut spare = self.value(place);
            self.mend_value(&mut spare, place);
            misses += 1;
            if is_new(&spare) {
                spares.push(spare);
                misses /= 2;
            }
        }
        (self.style, self.size) = (style, size);

        self.rng.shuffle(&mut spares);
        let mut index = 0..;
        items.retain_mut(|item| {
            let is_repeat = index.next().is_some_and(|index| repeats.binary_search(&index).is_ok());
            !is_repeat || spares.pop().map(|spare| *item = spare).is_some()
        });
    }

    /// Turns characters at random places into those that are lacking, and away from those in excess.
    fn mend_counts(&mut self, value: &mut Value, place: Place) {
        let constraint = &place.level().constraint;
        if constraint.counts.is_empty() {
            return;
        }
        let limits =
            constraint.counts.iter().map(|(c, bounds)| (*c, Ends::of(Some(bounds), place.scope).counts()));
        let limits: BTreeMap<_, _> = limits.collect();
        let limit = |c: char| limits.get(&c).copied().unwrap_or((0, usize::MAX));
        let mut cells: Vec<_> =
            tree::leaves(slice::from_ref(value)).iter().filter_map(tree::as_char).collect();
        let mut tally = BTreeMap::<char, usize>::new();
        cells.iter().for_each(|c| *tally.entry(*c).or_default() += 1);

        // A cell changes with its mirror image, and a fixed diagonal not at all.
        let side = value.length().filter(|side| place.level().is_square() && side * side == cells.len());
        let is_symmetric = constraint.shape == Some(Shape::Symmetric);
        let site = |cell: usize| match side.map(|side| cell % side * side + cell / side) {
            Some(mirror) if mirror == cell && constraint.diagonal.is_some() => None,
            Some(mirror) if is_symmetric => (cell <= mirror).then_some((cell, mirror)),
            _ => Some((cell, cell)),
        };
        let mut sites: Vec<_> = (0..cells.len()).filter_map(site).collect();
        self.rng.shuffle(&mut sites);
        for (cell, mirror) in sites {
            let (old, weight) = (cells[cell], if cell == mirror { 1 } else { 2 });
            let have = |c: char| tally.get(&c).copied().unwrap_or(0);
            let has_room = |c: &char| have(*c) + weight <= limit(*c).1;
            let lacking = limits.keys().copied().filter(has_room).find(|c| have(*c) < limit(*c).0);
            let roomy = || place.alphabet.iter().copied().find(has_room).filter(|_| have(old) > limit(old).1);
            if let Some(new) = lacking.or_else(roomy).filter(|_| have(old) >= limit(old).0 + weight) {
                (cells[cell], cells[mirror]) = (new, new);
                *tally.entry(old).or_default() -= weight;
                *tally.entry(new).or_default() += weight;
            }
        }
        let cells: Vec<_> = cells.into_iter().map(Value::Char).collect();
        *value = tree::with_leaves(slice::from_ref(value), &cells).remove(0);
    }
}

fn sort(items: &mut [Value], order: Order) {
    items.sort_by(|a, b| if order == Order::Ascending { a.total_cmp(b) } else { b.total_cmp(a) });
}

/// The upper triangle decides the lower.
fn mend_square(rows: &mut [Value], is_symmetric: bool, diagonal: Option<&Value>) {
    let old: Vec<_> = rows.iter().map(|row| row.elements().into_owned()).collect();
    for (i, row) in rows.iter_mut().enumerate() {
        tree::edit(row, |cells| {
            for (j, cell) in cells.iter_mut().enumerate().take(i + 1) {
                let wanted = if j == i { diagonal } else { old[j].get(i).filter(|_| is_symmetric) };
                wanted.into_iter().for_each(|wanted| *cell = wanted.clone());
            }
        });
    }
}

/// The closest number, or else the simplest value.
fn nearest<'v>(value: &'v Value, listed: &'v [Value]) -> &'v Value {
    let key = |other: &&Value| {
        let distance = Number::of(value).zip(Number::of(other)).map(|(a, b)| (a.to_f64() - b.to_f64()).abs());
        (distance.map(f64::to_bits), tree::cost(slice::from_ref(other)))
    };
    listed.iter().min_by_key(key).unwrap_or(value)
}

/// The values that may stand at a place, where they can be listed.
fn simplest_first(place: Place<'_>) -> Box<dyn Iterator<Item = Value> + '_> {
    let level = place.level();
    match (&level.constraint.one_of, &level.ty) {
        (Some(listed), _) => Box::new(listed.iter().cloned()),
        (None, Type::Char) => Box::new(place.alphabet.iter().copied().map(Value::Char)),
        (None, Type::Int | Type::Long) => {
            let (low, high) = Ends::of(level.bounds(), place.scope).integers(&level.ty);
            let zero = 0.clamp(low, high);
            let steps = 0..=high.abs_diff(zero).max(low.abs_diff(zero));
            let both_ways = steps
                .flat_map(move |step| [zero.checked_add_unsigned(step), zero.checked_sub_unsigned(step)]);
            Box::new(both_ways.flatten().filter(move |n| (low..=high).contains(n)).map(Value::Int))
        }
        _ => Box::new(std::iter::empty()),
    }
}
