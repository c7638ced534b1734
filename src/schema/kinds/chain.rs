//! Values that rise or fall from each row to the next: `a[i] < a[i + 1]`, or intervals with `l <= r < l[i + 1]`.
//!
//! No rule names this kind, and the rules that it comes from do the checking. It exists because such values cannot be
//! drawn one after another: the first few would take all the room.

use super::{Kind, Scalar, Tuples};
use crate::schema::condition::{Condition, SymbolicRanges};
use crate::schema::cursor::RowCursor;
use crate::schema::draw::{Crowd, InputDraft, Scale};
use crate::schema::error::Violation;
use crate::schema::expr::{Operator, Reference, Term};
use crate::schema::node::{NodeId, Nodes};

#[derive(Debug)]
struct Chain {
    /// In the order in which they follow each other within a row.
    links: Tuples,
    /// The least step from each of those to the next, and from the last to the first of the next row.
    steps: Vec<i64>,
    is_descending: bool,
}

/// The chains that some conditions make.
pub fn chains(conditions: &[Condition], nodes: &Nodes) -> Vec<Box<dyn Kind>> {
    let ranges = SymbolicRanges { nodes, conditions, choices: &[] };
    let restated: Vec<_> = conditions.iter().flat_map(|condition| condition.restated(nodes)).collect();
    let mut chains: Vec<Chain> = Vec::new();
    for chain in conditions.iter().chain(&restated).filter_map(|condition| chain_of(condition, &ranges)) {
        if chains.iter().all(|other| other.links.nodes != chain.links.nodes) {
            chains.push(chain);
        }
    }
    chains.into_iter().map(|chain| Box::new(chain) as _).collect()
}

/// For a condition that compares the last link of a row with the first of the next.
fn chain_of(condition: &Condition, ranges: &SymbolicRanges) -> Option<Chain> {
    let (nodes, over) = (ranges.nodes, condition.home);
    let is_link = |node: NodeId| {
        nodes[node].scope == over
            && nodes[node].guard.is_none()
            && matches!(nodes[node].scalar(), Some(Scalar::Integer { .. }))
    };
    let (last, (across, next)) =
        nodes.children(over).find_map(|node| Some((node, condition.as_bound_on(node)?)))?;
    let Term::Value(Reference { node: first, indices }) = next else { return None };
    if !is_link(*first)
        || !is_link(last)
        || !matches!(&indices[..], [index] if index.offset_from(over) == Some(1))
    {
        return None;
    }
    let (links, operators) = if *first == last {
        (vec![last], vec![across])
    } else {
        (vec![*first, last], vec![ranges.relation(*first, last)?, across])
    };
    let is_descending = !across.bounds_above();
    let step = |operator: Operator| match if is_descending { operator.mirrored() } else { operator } {
        Operator::Less => Some(1),
        Operator::AtMost => Some(0),
        _ => None,
    };
    let steps = operators.into_iter().map(step).collect::<Option<_>>()?;
    Some(Chain { links: Tuples { nodes: links, over }, steps, is_descending })
}

impl Chain {
    /// Sorts the values, and pushes them apart as far as the steps ask, within the ends.
    fn space_out(&self, values: &mut [i64], [low, high]: [i64; 2]) {
        values.sort_unstable();
        let step = |at: usize| self.steps[at % self.steps.len()];
        let mut least = low;
        for (at, value) in values.iter_mut().enumerate() {
            *value = least.max(*value);
            least = value.saturating_add(step(at));
        }
        let mut most = high;
        for (at, value) in values.iter_mut().enumerate().rev() {
            *value = most.min(*value);
            most = value.saturating_sub(step(at + self.steps.len() - 1));
        }
        if self.is_descending {
            values.reverse();
        }
    }

    fn arrange(&self, draft: &mut InputDraft, draws_anew: bool) {
        let parts = &self.links.nodes;
        if !parts.iter().all(|node| matches!(draft.scale(*node), Scale::Whole)) {
            return;
        }
        let windows: Vec<_> = parts.iter().map(|node| draft.windows(*node)).collect();
        let scale = draft.scale(parts[0]);
        for list in self.links.lists(draft.cursor()) {
            let ends = windows
                .iter()
                .map(|windows| &windows[list.group])
                .map(|window| [*window.start(), *window.end()]);
            let Some([low, high]) = ends.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]) else { continue };
            let cells: Vec<_> =
                (0..list.len).flat_map(|k| (0..parts.len()).map(move |part| (part, k))).collect();
            let mut values: Vec<_> = cells
                .iter()
                .map(|&(part, k)| scale.position(draft.instance.column(parts[part]).get(list.row(part, k))))
                .collect();
            if draws_anew {
                draft.sampler.restyle(scale, Crowd::of(cells.len()));
                // Steps of more than the least, even among tiny values.
                let stretch = draft.sampler.pick(&[1, 1, cells.len() as i64]);
                values.fill_with(|| {
                    draft
                        .sampler
                        .position(scale, &(low..=high))
                        .saturating_mul(stretch)
                        .saturating_add(draft.sampler.rng.i64(0..stretch))
                });
            }
            self.space_out(&mut values, [low, high]);
            for ((part, k), value) in cells.into_iter().zip(values) {
                draft.instance.column_mut(parts[part]).set(list.row(part, k), scale.cell(value.max(low)));
            }
        }
    }
}

impl Kind for Chain {
    fn check(&self, _: RowCursor) -> Result<(), Violation> {
        Ok(())
    }

    fn room(&self, ranges: &SymbolicRanges) -> Vec<Condition> {
        let (nodes, Some(width)) = (ranges.nodes, ranges.width(&self.links.nodes)) else { return Vec::new() };
        let (each_row, across) = (self.steps.iter().sum::<i64>(), self.steps[self.steps.len() - 1]);
        if each_row == 0 {
            return Vec::new();
        }
        let most =
            Term::binary(Operator::Divide, width + Term::constant(across - 1), Term::constant(each_row));
        vec![self.links.bound_length(Operator::AtMost, most, nodes)]
    }

    fn arranges(&self, _: &Nodes) -> Vec<NodeId> {
        self.links.nodes.clone()
    }

    fn draw(&self, draft: &mut InputDraft) {
        self.arrange(draft, true);
    }

    fn mend(&self, draft: &mut InputDraft) {
        self.arrange(draft, false);
    }
}
