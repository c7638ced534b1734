//! `permutation(p)`: each of so many consecutive integers stands once. They start where the range does, or at 1.

use super::tuples::List;
use super::{Call, Kind, Tuples};
use crate::schema::condition::{Condition, SymbolicRanges};
use crate::schema::cursor::RowCursor;
use crate::schema::draw::{InputDraft, Sampler};
use crate::schema::error::Violation;
use crate::schema::expr::{Operator, Term, Unresolved};
use crate::schema::node::{NodeId, Nodes};

#[derive(Debug)]
struct Permutation {
    values: Tuples,
    first: i64,
}

pub fn from_call(call: &Call) -> Result<Box<dyn Kind>, Unresolved> {
    let (nodes, values) = (call.resolver.nodes, Tuples::named(call.args, call)?);
    let &[node] = &values.nodes[..] else { return Err(call.usage("p")) };
    if !values.are_integers(nodes) {
        return Err(Unresolved::new(&nodes[node].name, "a permutation is of integers"));
    }
    Ok(Box::new(Permutation { first: nodes[node].first_label.unwrap_or(1), values }))
}

impl Permutation {
    /// Writes the offsets from the first value, then swaps values away from where a rule such as `p != i + 1` forbids them.
    fn put(&self, list: &List, offsets: &[usize], conditions: &[&Condition], draft: &mut InputDraft) {
        const SWAPS: usize = 16;
        let node = self.values.nodes[0];
        for (k, offset) in offsets.iter().enumerate() {
            draft.instance.column_mut(node).set(list.row(0, k), self.first.saturating_add(*offset as i64));
        }
        for k in 0..list.len {
            for _ in 0..SWAPS {
                if self.values.keeps(conditions, list, k, draft) {
                    break;
                }
                let other = draft.sampler.rng.usize(..list.len);
                self.swap(list, k, other, draft);
                if !self.values.keeps(conditions, list, other, draft) {
                    self.swap(list, k, other, draft);
                }
            }
        }
    }

    fn swap(&self, list: &List, a: usize, b: usize, draft: &mut InputDraft) {
        let (column, [a, b]) =
            (draft.instance.column_mut(self.values.nodes[0]), [a, b].map(|k| list.row(0, k)));
        let (first, second) = (column.get(a), column.get(b));
        column.set(a, second);
        column.set(b, first);
    }
}

/// Mostly shuffled; else sorted, reversed, rotated or one long cycle, with perhaps a few swaps.
fn drawn(length: usize, sampler: &mut Sampler) -> Vec<usize> {
    let mut offsets: Vec<_> = (0..length).collect();
    if length < 2 {
        return offsets;
    }
    match sampler.shape(12) {
        0 | 1 => {}
        2 => offsets.reverse(),
        3 => offsets.rotate_left(sampler.rng.usize(..length)),
        4 => {
            for k in 1..length {
                offsets.swap(k, sampler.rng.usize(..k));
            }
        }
        _ => sampler.rng.shuffle(&mut offsets),
    }
    for _ in 0..sampler.pick(&[0, 0, 1, 3]) {
        offsets.swap(sampler.rng.usize(..length), sampler.rng.usize(..length));
    }
    offsets
}

impl Kind for Permutation {
    fn check(&self, cursor: RowCursor) -> Result<(), Violation> {
        let Self { values, first } = self;
        values.check_each(cursor, |list, cursor| {
            let mut is_seen = vec![false; list.len];
            for k in 0..list.len {
                let value = cursor.cell(values.nodes[0], list.row(0, k));
                let offset = value.checked_sub(*first).and_then(|offset| usize::try_from(offset).ok());
                let flaw = match offset.and_then(|offset| is_seen.get_mut(offset)) {
                    None => "",
                    Some(true) => " twice",
                    Some(is_seen) => {
                        *is_seen = true;
                        continue;
                    }
                };
                let (name, last) = (values.name(list, cursor), i128::from(*first) + list.len as i128 - 1);
                let message =
                    format!("`{name}` holds {value}{flaw}, but must be a permutation of {first} to {last}");
                return Err(values.violation(list, k, message));
            }
            Ok(())
        })
    }

    fn conditions(&self, nodes: &Nodes) -> Vec<Condition> {
        let (node, first) = (self.values.nodes[0], Term::constant(self.first));
        let end = first.clone() + self.values.length(nodes);
        vec![
            Condition::on(node, Operator::AtLeast, first, nodes),
            Condition::on(node, Operator::Less, end, nodes),
        ]
    }

    fn room(&self, ranges: &SymbolicRanges) -> Vec<Condition> {
        let width = ranges.width(&self.values.nodes);
        width
            .map(|width| self.values.bound_length(Operator::AtMost, width, ranges.nodes))
            .into_iter()
            .collect()
    }

    fn arranges(&self, _: &Nodes) -> Vec<NodeId> {
        self.values.nodes.clone()
    }

    fn draw(&self, draft: &mut InputDraft) {
        let conditions = draft.conditions_on(&self.values.nodes);
        for list in self.values.lists(draft.cursor()) {
            self.put(&list, &drawn(list.len, &mut draft.sampler), &conditions, draft);
        }
    }

    /// Each value becomes its rank, which keeps their order.
    fn mend(&self, draft: &mut InputDraft) {
        let conditions = draft.conditions_on(&self.values.nodes);
        for list in self.values.lists(draft.cursor()) {
            let (mut order, mut ranks): (Vec<_>, _) = ((0..list.len).collect(), vec![0; list.len]);
            order.sort_by_key(|k| draft.instance.column(self.values.nodes[0]).get(list.row(0, *k)));
            for (rank, k) in order.into_iter().enumerate() {
                ranks[k] = rank;
            }
            self.put(&list, &ranks, &conditions, draft);
        }
    }

    fn mutate(&self, draft: &mut InputDraft) -> bool {
        let lists = self.values.lists(draft.cursor());
        let Some(list) = draft.sampler.rng.choice(&lists).filter(|list| list.len > 1) else { return false };
        self.swap(list, draft.sampler.rng.usize(..list.len), draft.sampler.rng.usize(..list.len), draft);
        true
    }
}
