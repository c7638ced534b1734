//! Small random edits of a legal input. They keep most of a structure that the constraints cannot describe.

use fastrand::Rng;

use super::Space;
use super::draw::{Maker, Place};
use crate::model::Value;
use crate::stress::tree;

/// Tries so many edits, and keeps each that leaves the input legal.
pub fn walk(space: &Space, mut args: Vec<Value>, steps: u32, rng: &mut Rng) -> Vec<Value> {
    const MOST_WORK: usize = 1 << 18;
    let mut maker = Maker::new(space, rng.u32(1..=60), rng.fork());
    let mut work = 0;
    for _ in 0..steps {
        let Some(position) = rng.choice(0..args.len()).filter(|_| work < MOST_WORK) else { break };
        let mut edited = args.clone();
        maker.restyle(position);
        maker.mutate(&mut edited[position], Place::of(space, position, &args));
        work += tree::size(&edited);
        if maker.mend(&mut edited).is_ok() && space.obeys_rule(&edited).is_ok() {
            args = edited;
        }
    }
    args
}

impl Maker<'_> {
    fn mutate(&mut self, value: &mut Value, place: Place) {
        match value {
            Value::Int(n) if self.rng.bool() => *n = n.saturating_add(if self.rng.bool() { 1 } else { -1 }),
            Value::Str(_) | Value::Array(_)
                if value.length() > Some(0) && place.level().constraint.one_of.is_none() =>
            {
                tree::edit(value, |items| self.mutate_items(items, place));
            }
            _ => *value = self.value(place),
        }
    }

    fn mutate_items(&mut self, items: &mut Vec<Value>, place: Place) {
        let count = items.len();
        let (a, b) = (self.rng.usize(..count), self.rng.usize(..count));
        let (span, element) = (a.min(b)..=a.max(b), place.element(a, count, None));
        let has_room = count < place.lengths(place.level().constraint.length.as_ref()).1;
        match self.rng.u32(..10) {
            0 => items.swap(a, b),
            1 => items[a] = items[b].clone(),
            2 => items[span].reverse(),
            3 => drop(items.remove(a)),
            4 if has_room => items.insert(a, self.value(element)),
            5 | 6 if has_room => drop(items.splice(a..a, items[span].to_vec())),
            _ => self.mutate(&mut items[a], element),
        }
    }
}
