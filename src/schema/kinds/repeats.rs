//! Finds the tuples that stand twice, and replaces them. `distinct` and simple graphs both do that.
//!
//! A replacement is first sought near the old tuple, which keeps tiny values tiny. Where that fails, as it does when
//! nearly every tuple is taken, all tuples are counted through, from the simplest, once for the whole list.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::Tuples;
use super::tuples::List;
use crate::schema::condition::Condition;
use crate::schema::draw::{InputDraft, Window, nearest};
use crate::schema::node::NodeId;

const RANDOM_TRIES: u32 = 6;

/// The positions of the keys that an earlier one equals, in ascending order.
pub fn repeats<Key: Ord + Copy>(keys: impl Iterator<Item = Key> + Clone) -> Vec<usize> {
    // Most lists have none, and bare keys sort quickest.
    let mut sorted: Vec<_> = keys.clone().collect();
    sorted.sort_unstable();
    if sorted.windows(2).all(|pair| pair[0] != pair[1]) {
        return Vec::new();
    }
    let mut numbered: Vec<_> = keys.zip(0_usize..).collect();
    numbered.sort_unstable();
    let mut later: Vec<_> =
        numbered.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1].1).collect();
    later.sort_unstable();
    later
}

/// Makes the ranks of two tuples' scalars equal if they count as one. False for a tuple that may not stand at all.
pub type Normalise = fn(&mut [i64]) -> bool;

pub struct Replacer<'a> {
    tuples: &'a Tuples,
    conditions: Vec<&'a Condition>,
    /// For each part: the scalar at its bottom, and that node's window in each group of its scope.
    leaves: Vec<(NodeId, Vec<Window>)>,
}

/// One scalar of a tuple.
struct TupleCell<'w> {
    node: NodeId,
    row: usize,
    window: &'w Window,
}

impl<'a> Replacer<'a> {
    pub fn new<'d: 'a>(tuples: &'a Tuples, draft: &InputDraft<'d>) -> Self {
        let leaves =
            tuples.nodes.iter().map(|node| draft.nodes.leaf(*node)).map(|leaf| (leaf, draft.windows(leaf)));
        Self { tuples, conditions: draft.conditions_on(&tuples.nodes), leaves: leaves.collect() }
    }

    /// Replaces the tuples at these positions by unused ones. Gives the positions for which it found none.
    pub fn replace(
        &self,
        list: &List,
        positions: &[usize],
        normalise: Normalise,
        draft: &mut InputDraft,
    ) -> Vec<usize> {
        let kept = (0..list.len).filter(|k| positions.binary_search(k).is_err());
        let mut used: HashSet<_> =
            kept.filter_map(|k| fingerprint(&self.slots(list, k, draft), normalise, draft)).collect();
        let (mut stuck, mut counters) = (Vec::new(), Vec::new());
        for &k in positions {
            let slots = self.slots(list, k, draft);
            let mut is_new = |draft: &InputDraft| {
                let print = fingerprint(&slots, normalise, draft).filter(|print| !used.contains(print));
                print.is_some_and(|print| {
                    self.tuples.keeps(&self.conditions, list, k, draft) && used.insert(print)
                })
            };
            // Texts of each length are counted through by themselves.
            counters.resize(counters.len().max(slots.len() + 1), 0);
            let is_replaced = draft.is_fresh && wander(&slots, list.len, draft, &mut is_new)
                || count_on(&slots, list.len, &mut counters[slots.len()], draft, &mut is_new);
            if !is_replaced {
                stuck.push(k);
            }
        }
        stuck
    }

    fn slots(&self, list: &List, k: usize, draft: &InputDraft) -> Vec<TupleCell<'_>> {
        let (cursor, nodes, mut slots) = (draft.cursor(), draft.nodes, Vec::new());
        for (part, (&node, (leaf, windows))) in self.tuples.nodes.iter().zip(&self.leaves).enumerate() {
            for row in cursor.rows_under(nodes[*leaf].scope, nodes[node].scope, list.row(part, k)) {
                let group =
                    if *leaf == node { list.group } else { draft.instance.group_of(nodes[*leaf].scope, row) };
                slots.push(TupleCell { node: *leaf, row, window: &windows[group] });
            }
        }
        slots
    }
}

/// Two tuples that differ may share one, which only makes one of them count as taken.
fn fingerprint(slots: &[TupleCell], normalise: Normalise, draft: &InputDraft) -> Option<u64> {
    let rank = |slot: &TupleCell| {
        draft.nodes[slot.node]
            .scalar()
            .map_or(0, |scalar| scalar.rank(draft.instance.column(slot.node).get(slot.row)))
    };
    let mut ranks: Vec<_> = slots.iter().map(rank).collect();
    if normalise(&mut ranks) {
        Some(BuildHasherDefault::<DefaultHasher>::new().hash_one(ranks))
    } else {
        None
    }
}

/// Tries random tuples near the present one, in a box that has a little more room than the list needs.
fn wander(
    slots: &[TupleCell],
    len: usize,
    draft: &mut InputDraft,
    is_new: &mut impl FnMut(&InputDraft) -> bool,
) -> bool {
    let side = (2.0 * len as f64).powf(1.0 / slots.len() as f64).ceil() as u64;
    (0..RANDOM_TRIES).any(|attempt| {
        for slot in slots {
            let (scale, reach) = (draft.scale(slot.node), side << (attempt / 2));
            let old = scale.position(draft.instance.column(slot.node).get(slot.row));
            let [low, high] = [old.saturating_sub_unsigned(reach), old.saturating_add_unsigned(reach)]
                .map(|end| nearest(end, slot.window));
            let cell = scale.cell(draft.sampler.rng.i64(low..=high));
            draft.instance.column_mut(slot.node).set(slot.row, cell);
        }
        is_new(draft)
    })
}

/// Goes on counting through all tuples, with the scalars as digits, from where the last search ended.
fn count_on(
    slots: &[TupleCell],
    len: usize,
    counter: &mut u64,
    draft: &mut InputDraft,
    is_new: &mut impl FnMut(&InputDraft) -> bool,
) -> bool {
    // Conditions such as `u < v` rule out some of the tuples.
    let most = 8 * len as u64 + 64;
    while *counter < most {
        let mut rest = *counter;
        for slot in slots.iter().rev() {
            let radix = slot.window.end().abs_diff(*slot.window.start()).min(most) + 1;
            let cell = draft.scale(slot.node).cell(nth_from_zero(rest % radix, slot.window));
            draft.instance.column_mut(slot.node).set(slot.row, cell);
            rest /= radix;
        }
        *counter = if rest > 0 { most } else { *counter + 1 };
        if is_new(draft) {
            return true;
        }
    }
    false
}

/// Counts up from the position nearest to zero, and from the window's top goes on down below zero.
fn nth_from_zero(n: u64, window: &Window) -> i64 {
    let zero = nearest(0, window);
    match n.checked_sub(window.end().abs_diff(zero)) {
        Some(past_top @ 1..) => zero.saturating_sub_unsigned(past_top),
        _ => zero.saturating_add_unsigned(n),
    }
}
