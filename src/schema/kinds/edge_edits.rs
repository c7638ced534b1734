//! Changes to a graph's edges that every graph rule needs: writing drawn ones back, and dropping vertices.

use super::edges::{Components, NumberedGraph, VertexPair};
use super::tuples::List;
use crate::schema::Instance;
use crate::schema::condition::Condition;
use crate::schema::cursor::RowCursor;
use crate::schema::dimension::{Rearrangement, keep_positions};
use crate::schema::draw::{InputDraft, Sampler};
use crate::schema::expr::Term;
use crate::schema::node::{NodeId, Nodes};

impl NumberedGraph {
    /// Lets `change` edit each graph, and writes it back. If an edge then breaks a rule on its row, whichever way round
    /// it is written, `change` gets a second try, in which it must label each parent below its children.
    pub fn rewrite(
        &self,
        draft: &mut InputDraft,
        mut change: impl FnMut(usize, &mut Vec<VertexPair>, Labels, &mut Sampler),
    ) {
        let conditions = draft.conditions_on(&self.edges.tuples.nodes);
        for group in draft.cursor().groups(self.edges.tuples.over) {
            let Some((list, count, old)) = self.at(group, &mut draft.cursor()) else { continue };
            for labels in [Labels::Any, Labels::ParentsFirst] {
                let mut pairs = old.clone();
                change(count, &mut pairs, labels, &mut draft.sampler);
                if labels == Labels::Any && pairs == old || self.put(&list, count, pairs, &conditions, draft)
                {
                    break;
                }
            }
        }
    }

    /// False if some edge breaks a condition.
    fn put(
        &self,
        list: &List,
        count: usize,
        mut pairs: Vec<VertexPair>,
        conditions: &[&Condition],
        draft: &mut InputDraft,
    ) -> bool {
        let edges = &self.edges;
        if let Some((side, offset)) = edges.position_end() {
            pairs = as_parent_array(count, &pairs, side, offset.saturating_sub(edges.first_label))
                .unwrap_or(pairs);
        }
        let mut keeps_all = true;
        for (k, [from, to]) in pairs.into_iter().enumerate() {
            keeps_all &= [[from, to], [to, from]].into_iter().any(|pair| {
                edges.set(list, k, pair, &mut draft.instance);
                edges.tuples.keeps(conditions, list, k, draft)
            });
        }
        keeps_all
    }

    /// Takes out the edges of the vertices that a change drops. With `keeps_paths`, each such vertex is merged into a
    /// neighbour, which costs one edge. Otherwise all its edges go.
    pub fn drop_vertices(
        &self,
        variable: NodeId,
        change: &Rearrangement,
        keeps_paths: bool,
        instance: &mut Instance,
        nodes: &Nodes,
    ) -> Vec<NodeId> {
        let (edges, over) = (&self.edges, self.edges.tuples.over);
        let is_plain = edges.position_end().is_none()
            && edges.tuples.nodes.iter().all(|end| nodes[*end].guard.is_none());
        if !is_plain
            || self.vertices.as_node() != Some(variable)
            || nodes[variable].scope != nodes[over].scope
        {
            return Vec::new();
        }
        let Some((list, count, pairs)) = self.at(change.row, &mut RowCursor::new(nodes, instance)) else {
            return Vec::new();
        };
        // For each component of merged vertices, the one that is kept.
        let (mut merged, mut survivors) = (Components::new(count), vec![None; count]);
        for &vertex in &change.order {
            survivors[vertex] = Some(vertex);
        }
        let mut kept = Vec::new();
        for (k, pair) in pairs.iter().enumerate() {
            let [a, b] = pair.map(|vertex| merged.find(vertex));
            if survivors[a].is_some() && survivors[b].is_some() {
                kept.push(k);
            } else if keeps_paths && merged.join([a, b]) {
                survivors[a.min(b)] = survivors[a].or(survivors[b]);
            }
        }
        kept.retain(|&k| {
            let pair = pairs[k].map(|vertex| survivors[merged.find(vertex)].unwrap_or(vertex));
            edges.set(&list, k, pair, instance);
            pair[0] != pair[1] || pairs[k][0] == pairs[k][1]
        });
        self.keep_edges(change.row, kept, instance, nodes)
    }

    /// Keeps these edges, in every sequence that holds something of them, and sets their count. Gives those sequences.
    fn keep_edges(
        &self,
        group: usize,
        kept: Vec<usize>,
        instance: &mut Instance,
        nodes: &Nodes,
    ) -> Vec<NodeId> {
        let over = self.edges.tuples.over;
        let is_beside = |other: &NodeId| {
            let follows = nodes[*other].count.as_ref().is_some_and(|count| count.term == Term::value(over));
            let holds_ends = self.edges.tuples.nodes.iter().any(|end| nodes[*end].scope == *other);
            (holds_ends || follows || nodes.have_one_count(*other, over))
                && instance.rows(*other, group).len() == instance.rows(over, group).len()
        };
        let sequences: Vec<_> = nodes.children(nodes[over].scope).filter(is_beside).collect();
        if let Some(count) = nodes[over].count.as_ref().and_then(|count| count.term.as_node())
            && Some(count) != self.vertices.as_node()
            && !nodes[count].is_sequence()
            && nodes[count].scope == nodes[over].scope
        {
            instance.column_mut(count).set(group, kept.len() as i64);
        }
        let kept = [(group, kept)];
        for &sequence in &sequences {
            keep_positions(instance, sequence, &kept, nodes);
        }
        sequences
    }
}

/// How a drawn graph's vertices may be numbered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Labels {
    Any,
    ParentsFirst,
}

/// A tree's edges in the order of a parent array, in which one side of the `k`th edge is the vertex `first + k`.
fn as_parent_array(count: usize, pairs: &[VertexPair], side: usize, first: i64) -> Option<Vec<VertexPair>> {
    let (first, root) = match first {
        _ if pairs.len() + 1 != count => return None,
        0 => (0, count - 1),
        1 => (1, 0),
        _ => return None,
    };
    // Leaves are peeled off, and all that is left of a leaf's neighbours is its parent.
    let (mut degrees, mut neighbours) = (vec![0_usize; count], vec![0; count]);
    for &[a, b] in pairs {
        for (vertex, other) in [(a, b), (b, a)] {
            degrees[vertex] += 1;
            neighbours[vertex] ^= other;
        }
    }
    for mut leaf in 0..count {
        while leaf != root && degrees[leaf] == 1 {
            let parent = neighbours[leaf];
            (degrees[leaf], degrees[parent]) = (0, degrees[parent] - 1);
            neighbours[parent] ^= leaf;
            leaf = parent;
        }
    }
    let pair = |child: usize| if side == 0 { [child, neighbours[child]] } else { [neighbours[child], child] };
    Some((first..first + pairs.len()).map(pair).collect())
}
