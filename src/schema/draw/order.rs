//! The order in which nodes are drawn.
//!
//! Most orders would do, since a node leaves room for those after it. But rows must exist before they are filled,
//! and `k == sum(a)` is far easier to meet by drawing `k` last.

use crate::schema::Schema;
use crate::schema::condition::Condition;
use crate::schema::expr::Term;
use crate::schema::node::{NodeId, Nodes, ROOT};

/// Nodes that are drawn together, and the kinds that then arrange them, as a tree does its edges' two ends.
#[derive(Debug, Clone, Default)]
pub struct Stage {
    pub nodes: Vec<NodeId>,
    /// Positions among the schema's kinds.
    pub kinds: Vec<usize>,
}

/// Why one node should come before another, the weakest reason first. A circle is broken at the weakest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    Rule,
    OwnBound,
    /// It is the other's scope, or selects its branch.
    Structure,
}

pub fn stages(schema: &Schema, conditions: &[Condition]) -> Vec<Stage> {
    let nodes = &schema.nodes;
    let mut earlier: Vec<(NodeId, NodeId, Reason)> = Vec::new();
    for node in nodes.ids() {
        earlier.push((nodes[node].scope, node, Reason::Structure));
        earlier.extend(nodes[node].guard.map(|guard| (guard.selector, node, Reason::Structure)));
    }
    for condition in conditions {
        earlier.extend(precedences(condition, nodes));
    }
    let (mut pending, mut ordered) = (grouped(schema), Vec::new());
    let mut is_drawn = vec![false; nodes.len()];
    is_drawn[ROOT] = true;
    while !pending.is_empty() {
        let strongest_wait = |stage: &Stage| {
            let waits = earlier.iter().filter(|(first, then, _)| {
                !is_drawn[*first] && stage.nodes.contains(then) && !stage.nodes.contains(first)
            });
            waits.map(|(_, _, reason)| *reason).max()
        };
        let next = (0..pending.len()).min_by_key(|at| strongest_wait(&pending[*at])).unwrap_or(0);
        let stage = pending.remove(next);
        for &node in &stage.nodes {
            is_drawn[node] = true;
        }
        ordered.push(stage);
    }
    ordered
}

/// A stage for each node, but one for all that a kind arranges together.
fn grouped(schema: &Schema) -> Vec<Stage> {
    let mut stages: Vec<_> =
        schema.nodes.ids().map(|node| Stage { nodes: vec![node], kinds: Vec::new() }).collect();
    for (position, kind) in schema.kinds.iter().enumerate() {
        let arranged = kind.arranges(&schema.nodes);
        let mut merged = Stage { nodes: Vec::new(), kinds: vec![position] };
        for stage in stages.extract_if(.., |stage| stage.nodes.iter().any(|node| arranged.contains(node))) {
            merged.nodes.extend(stage.nodes);
            merged.kinds.extend(stage.kinds);
        }
        if !merged.nodes.is_empty() {
            merged.nodes.sort_unstable();
            merged.kinds.sort_unstable();
            stages.push(merged);
        }
    }
    stages.sort_by_key(|stage| stage.nodes[0]);
    stages
}

fn precedences(condition: &Condition, nodes: &Nodes) -> Vec<(NodeId, NodeId, Reason)> {
    let named = condition.term.nodes();
    if let Some(owner) = condition.owner {
        return named.into_iter().map(|node| (node, owner, Reason::OwnBound)).collect();
    }
    // Whole arrays and texts come before the single values that they are compared with, and outer values before inner.
    let folds =
        condition.term.walk().into_iter().filter(|term| matches!(term, Term::Aggregate(_) | Term::Order(_)));
    let folded: Vec<_> = folds.flat_map(Term::nodes).collect();
    let plain: Vec<_> = named.into_iter().filter(|node| !folded.contains(node)).collect();
    let mut precedences = Vec::new();
    for &then in &plain {
        let outer = plain.iter().filter(|first| nodes[**first].depth < nodes[then].depth);
        precedences.extend(folded.iter().chain(outer).map(|first| (*first, then, Reason::Rule)));
    }
    precedences
}
