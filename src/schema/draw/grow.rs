//! Large inputs under a rule that is only a yes or a no, and that chance would never satisfy.
//!
//! A blank input of the draft's shape is often legal. The draft's cells are then copied into it, as many at a time
//! as the rule will take.

use fastrand::Rng;

use super::space::Space;
use crate::schema::node::{NodeId, ROOT};
use crate::schema::{Instance, Value, kinds};

/// The rule is asked about at most this many cells in all, for one input.
const MOST_WORK: usize = 1 << 21;

/// A legal input that has the draft's shape and much of its content.
pub fn toward(space: &Space, draft: &Instance, rng: &mut Rng) -> Option<Instance> {
    let nodes = &space.schema.nodes;
    let mut grown = blank(space, draft)?;
    if nodes.ids().any(|node| nodes[node].is_sequence() && grown.column(node) != draft.column(node)) {
        return Some(grown);
    }
    let cells = nodes.ids().flat_map(|node| (0..draft.column(node).len()).map(move |row| (node, row)));
    let mut pending: Vec<_> =
        cells.filter(|&(node, row)| grown.column(node).get(row) != draft.column(node).get(row)).collect();
    rng.shuffle(&mut pending);
    // Equal cells go together, so that those which the rule does not mind pass in a few steps.
    let salt = rng.i64(..) | 1;
    pending.sort_by_key(|&(node, row)| draft.column(node).get(row).wrapping_mul(salt));

    let (mut rest, mut stride) = (&pending[..], 1);
    for _ in 0..MOST_WORK / draft.cell_count().max(1) {
        let (batch, after) = rest.split_at(stride.min(rest.len()));
        if batch.is_empty() {
            break;
        }
        let mut candidate = grown.clone();
        for &(node, row) in batch {
            candidate.column_mut(node).set(row, draft.column(node).get(row));
        }
        if space.is_legal(&candidate) {
            (grown, rest, stride) = (candidate, after, stride + stride / 2 + usize::from(rng.u8(..4) == 0));
        } else if stride == 1 {
            rest = after;
        } else {
            stride /= 2;
        }
    }
    Some(grown)
}

/// The draft with all the scalars of each array alike, if some such filling is legal.
fn blank(space: &Space, draft: &Instance) -> Option<Instance> {
    const FILLINGS: usize = 4;
    let nodes = &space.schema.nodes;
    let cell = |node: NodeId, filling: usize| match nodes[node].scalar()? {
        _ if nodes[node].scope == ROOT => None,
        kinds::Scalar::Character => space.simplest_choices(node).get(filling).copied(),
        kinds::Scalar::Real { .. } => Some(kinds::cell_of(&Value::Double(filling as f64))),
        kinds::Scalar::Integer { .. } | kinds::Scalar::Boolean => Some(filling as i64),
    };
    (0..FILLINGS).find_map(|filling| {
        let mut blank = draft.clone();
        for node in nodes.ids() {
            if let Some(cell) = cell(node, filling) {
                *blank.column_mut(node) = draft.column(node).iter().map(|_| cell).collect();
            }
        }
        space.settle(blank)
    })
}
