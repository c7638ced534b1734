//! Small random edits of a legal input. They keep most of a structure that the description cannot say.

use fastrand::Rng;

use super::draft::InputDraft;
use super::sampler::{Crowd, Sampler};
use super::space::Space;
use crate::schema::Instance;
use crate::schema::dimension::{Dimension, Rearrangement};
use crate::schema::node::NodeId;

/// Tries so many edits, and keeps each that can be made legal.
pub fn walk(space: &Space, mut instance: Instance, steps: u32, rng: &mut Rng) -> Instance {
    const MOST_WORK: usize = 1 << 18;
    let mut work = 0;
    for _ in 0..steps {
        work += instance.cell_count();
        if work > MOST_WORK {
            break;
        }
        let sampler = Sampler::new(rng.fork(), rng.u32(1..=60), &space.constants);
        let mut draft = InputDraft::of(instance.clone(), &space.schema, &space.mending, sampler);
        let scalars: Vec<_> = draft.nodes.ids().filter(|node| !draft.nodes[*node].is_sequence()).collect();
        let kind = rng.choice(&space.schema.kinds);
        match (rng.bool(), rng.choice(&space.dimensions), rng.choice(scalars)) {
            _ if kind.is_some_and(|kind| kind.mutate(&mut draft)) => {}
            (true, Some(dimension), _) => rearrange(&mut draft, dimension, space),
            (_, _, Some(node)) => change_value(&mut draft, node, space),
            _ => break,
        }
        if let Some(settled) = space.settle(draft.instance) {
            instance = settled;
        }
    }
    instance
}

fn change_value(draft: &mut InputDraft, node: NodeId, space: &Space) {
    let plan = &space.mending.nodes[node];
    let Some(row) = draft.sampler.rng.choice(0..draft.instance.column(node).len()) else { return };
    let position = plan.scale.position(draft.instance.column(node).get(row));
    let changed = if plan.is_size || draft.sampler.one_in(2) {
        super::nearest(position.saturating_add(draft.sampler.pick(&[-1, 1])), &plan.window)
    } else {
        draft.sampler.restyle(&plan.scale, Crowd::Some);
        draft.sampler.position(&plan.scale, &plan.window)
    };
    draft.instance.column_mut(node).set(row, plan.scale.cell(changed));
}

/// Swaps, copies, reverses, drops or doubles some elements, rounds or sub-tests.
fn rearrange(draft: &mut InputDraft, dimension: &Dimension, space: &Space) {
    let Some(row) = draft.sampler.rng.choice(0..draft.instance.column(dimension.variable).len()) else {
        return;
    };
    let mut order: Vec<_> = (0..dimension.extent(row, &draft.cursor())).collect();
    let rng = &mut draft.sampler.rng;
    let (Some(a), Some(b)) = (rng.choice(0..order.len()), rng.choice(0..order.len())) else { return };
    let span = a.min(b)..=a.max(b);
    match rng.u32(..6) {
        0 => order.swap(a, b),
        1 => order[a] = b,
        2 => order[span].reverse(),
        3 => drop(order.remove(a)),
        4 => order.insert(a, b),
        _ => drop(order.splice(a..a, span)),
    }
    dimension.rearrange(&mut draft.instance, &[Rearrangement::new(row, order)], &space.schema);
}
