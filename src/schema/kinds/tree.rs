//! `tree(n, u, v)` and `forest(n, u, v)`: undirected edges with no cycle, of which a tree has `n - 1`.

use super::edge_edits::Labels;
use super::edges::{Components, NumberedGraph, VertexPair, compacted};
use super::{Call, Kind};
use crate::schema::Instance;
use crate::schema::condition::Condition;
use crate::schema::cursor::RowCursor;
use crate::schema::dimension::Rearrangement;
use crate::schema::draw::{InputDraft, MAX_ROWS, Sampler};
use crate::schema::error::Violation;
use crate::schema::expr::{Operator, Term, Unresolved};
use crate::schema::node::{NodeId, Nodes};
use crate::text::counted;

#[derive(Debug)]
struct Forest {
    graph: NumberedGraph,
    is_tree: bool,
}

pub fn tree(call: &Call) -> Result<Box<dyn Kind>, Unresolved> {
    Ok(Box::new(Forest { graph: NumberedGraph::new(call)?, is_tree: true }))
}

pub fn forest(call: &Call) -> Result<Box<dyn Kind>, Unresolved> {
    Ok(Box::new(Forest { graph: NumberedGraph::new(call)?, is_tree: false }))
}

impl Kind for Forest {
    fn check(&self, cursor: RowCursor) -> Result<(), Violation> {
        let edges = &self.graph.edges;
        self.graph.check_each(cursor, |count, pairs, list, cursor| {
            if self.is_tree && pairs.len() + 1 != count {
                let flaw = format!("{} cannot make a tree on {count} vertices", counted(pairs.len(), "edge"));
                return Err(edges.bad_list(list, &flaw));
            }
            let (count, pairs) = compacted(count, pairs);
            let mut components = Components::new(count);
            match pairs.iter().position(|pair| !components.join(*pair)) {
                Some(k) => Err(edges.bad_edge(list, k, "closes a cycle", cursor)),
                None => Ok(()),
            }
        })
    }

    fn conditions(&self, nodes: &Nodes) -> Vec<Condition> {
        let most = self.graph.vertices.clone() - Term::constant(1_i64);
        let (operator, most) = if self.is_tree {
            (Operator::Equal, most)
        } else {
            (Operator::AtMost, Term::binary(Operator::Max, most, Term::constant(0_i64)))
        };
        let mut conditions = self.graph.conditions(nodes);
        conditions.push(self.graph.edges.tuples.bound_length(operator, most, nodes));
        conditions
    }

    fn sizes(&self) -> Vec<NodeId> {
        self.graph.vertices.nodes()
    }

    fn arranges(&self, _: &Nodes) -> Vec<NodeId> {
        self.graph.edges.tuples.nodes.clone()
    }

    /// A forest is some of the edges of a tree, on no more vertices than those can touch.
    fn draw(&self, draft: &mut InputDraft) {
        self.graph.rewrite(draft, |count, pairs, labels, sampler| {
            let tree = random_tree(count.min(2 * pairs.len() + 2), labels, sampler);
            for (pair, edge) in pairs.iter_mut().zip(tree) {
                *pair = edge;
            }
        });
    }

    fn mend(&self, draft: &mut InputDraft) {
        self.graph.rewrite(draft, |count, pairs, _, sampler| join_components(count, pairs, sampler));
    }

    /// Cuts an edge, by making it a loop. Mending hangs the subtree somewhere else.
    fn mutate(&self, draft: &mut InputDraft) -> bool {
        self.graph.rewrite(draft, |count, pairs, _, sampler| {
            if let Some(k) = sampler.rng.choice(0..pairs.len()) {
                pairs[k][0] = pairs[k][1];
                join_components(count, pairs, sampler);
            }
        });
        true
    }

    /// All the leaves at once, and then every other one.
    fn shrink(&self, mut cursor: RowCursor) -> Vec<(NodeId, Rearrangement)> {
        let over = self.graph.edges.tuples.over;
        let is_beside = |node: &NodeId| cursor.nodes[*node].scope == cursor.nodes[over].scope;
        let (Some(variable), true) = (self.graph.vertices.as_node().filter(is_beside), self.is_tree) else {
            return Vec::new();
        };
        let mut suggestions = Vec::new();
        for group in cursor.groups(over) {
            let Some((_, count, pairs)) = self.graph.at(group, &mut cursor) else { continue };
            if count != pairs.len() + 1 {
                continue;
            }
            let mut degrees = vec![0_usize; count];
            for vertex in pairs.as_flattened() {
                degrees[*vertex] += 1;
            }
            for spared in [None, Some(0), Some(1)] {
                let stays =
                    |vertex: &usize| *vertex == 0 || degrees[*vertex] > 1 || Some(vertex % 2) == spared;
                suggestions.push((variable, Rearrangement::new(group, (0..count).filter(stays).collect())));
            }
        }
        suggestions
    }

    fn drop_positions(
        &self,
        variable: NodeId,
        change: &Rearrangement,
        instance: &mut Instance,
        nodes: &Nodes,
    ) -> Vec<NodeId> {
        self.graph.drop_vertices(variable, change, self.is_tree, instance, nodes)
    }
}

/// The edges of a tree: a path, a star, a caterpillar, a broom, a binary tree, or a random one, shallow or deep.
pub fn random_tree(count: usize, labels: Labels, sampler: &mut Sampler) -> Vec<VertexPair> {
    let (shape, spine) = (sampler.shape(10), sampler.rng.usize(1..=count.max(1)));
    let parent = |child: usize| match shape {
        0 | 1 => child - 1,
        2 => 0,
        3 | 4 if child < spine => child - 1,
        3 => sampler.rng.usize(..spine),
        4 => spine - 1,
        5 => (child - 1) / 2,
        6 => sampler.rng.usize(child.saturating_sub(3)..child),
        _ => sampler.rng.usize(..child),
    };
    let mut pairs: Vec<_> = (1..count).map(parent).zip(1..).map(VertexPair::from).collect();
    if labels == Labels::Any && !sampler.one_in(5) {
        let mut names: Vec<_> = (0..count).collect();
        // The first vertex is often a problem's root, so it often stays the shape's.
        let kept = usize::from(sampler.one_in(2)).min(count);
        sampler.rng.shuffle(&mut names[kept..]);
        for pair in &mut pairs {
            *pair = pair.map(|vertex| names[vertex]);
            sampler.rng.shuffle(pair);
        }
        sampler.rng.shuffle(&mut pairs);
    }
    pairs
}

/// Turns edges that close a cycle into edges that join two components, for as long as there are both.
pub fn join_components(count: usize, pairs: &mut [VertexPair], sampler: &mut Sampler) {
    if count > 2 * MAX_ROWS {
        return;
    }
    let mut components = Components::new(count);
    let spare: Vec<_> = pairs.iter_mut().filter(|pair| !components.join(**pair)).collect();
    // The vertices below a component's least all lie in earlier components, which are joined by then.
    let least = (1..count).filter(|vertex| components.find(*vertex) == *vertex);
    for (pair, vertex) in spare.into_iter().zip(least) {
        *pair = [sampler.rng.usize(..vertex), vertex];
    }
}
