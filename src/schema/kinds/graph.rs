//! Graphs that are `connected`, `simple` or a `dag`.
//!
//! Their ends start as any integers do, so tiny or clustered ones make a dense corner of a large graph, and uniform ones
//! a sparse graph in many pieces. Each kind then changes only the edges that it must.

use super::edge_edits::Labels;
use super::edges::{Components, EdgeList, NumberedGraph, VertexPair, compacted};
use super::repeats::{Normalise, Replacer, repeats};
use super::tree::{join_components, random_tree};
use super::{Call, Kind};
use crate::schema::Instance;
use crate::schema::condition::{Condition, SymbolicRanges};
use crate::schema::cursor::RowCursor;
use crate::schema::dimension::Rearrangement;
use crate::schema::draw::InputDraft;
use crate::schema::error::Violation;
use crate::schema::expr::{Operator, Term, Unresolved};
use crate::schema::node::{NodeId, Nodes};
use crate::text::counted;

#[derive(Debug)]
struct Connected(NumberedGraph);

pub fn connected(call: &Call) -> Result<Box<dyn Kind>, Unresolved> {
    Ok(Box::new(Connected(NumberedGraph::new(call)?)))
}

impl Kind for Connected {
    fn check(&self, cursor: RowCursor) -> Result<(), Violation> {
        let edges = &self.0.edges;
        self.0.check_each(cursor, |count, pairs, list, _| {
            if pairs.len() + 1 < count {
                return Err(edges.bad_list(
                    list,
                    &format!("{} cannot connect {count} vertices", counted(pairs.len(), "edge")),
                ));
            }
            let mut components = Components::new(count);
            for pair in pairs {
                components.join(*pair);
            }
            let Some(apart) = (1..count).find(|vertex| components.find(*vertex) != 0) else { return Ok(()) };
            let first = i128::from(edges.first_label);
            Err(edges.bad_list(list, &format!("no path leads from {first} to {}", first + apart as i128)))
        })
    }

    fn conditions(&self, nodes: &Nodes) -> Vec<Condition> {
        let mut conditions = self.0.conditions(nodes);
        let least = self.0.vertices.clone() - Term::constant(1_i64);
        conditions.push(self.0.edges.tuples.bound_length(Operator::AtLeast, least, nodes));
        conditions
    }

    fn sizes(&self) -> Vec<NodeId> {
        self.0.vertices.nodes()
    }

    fn arranges(&self, _: &Nodes) -> Vec<NodeId> {
        self.0.edges.tuples.nodes.clone()
    }

    /// A tree of some shape, among the other edges.
    fn draw(&self, draft: &mut InputDraft) {
        self.0.rewrite(draft, |count, pairs, labels, sampler| {
            if count <= pairs.len() + 1 {
                let tree = random_tree(count, labels, sampler);
                pairs[..tree.len()].copy_from_slice(&tree);
            }
            if labels == Labels::Any {
                sampler.rng.shuffle(pairs);
            }
        });
    }

    fn mend(&self, draft: &mut InputDraft) {
        self.0.rewrite(draft, |count, pairs, _, sampler| join_components(count, pairs, sampler));
    }

    fn drop_positions(
        &self,
        variable: NodeId,
        change: &Rearrangement,
        instance: &mut Instance,
        nodes: &Nodes,
    ) -> Vec<NodeId> {
        self.0.drop_vertices(variable, change, true, instance, nodes)
    }
}

#[derive(Debug)]
struct Dag(NumberedGraph);

pub fn dag(call: &Call) -> Result<Box<dyn Kind>, Unresolved> {
    Ok(Box::new(Dag(NumberedGraph::new(call)?)))
}

/// The positions of the edges that lead back to an unfinished vertex of a depth-first search. Each closes a cycle,
/// and with all of them turned round there is none.
fn back_edges(count: usize, pairs: &[VertexPair]) -> Vec<usize> {
    #[derive(Clone, Copy, PartialEq)]
    enum Visit {
        Never,
        Open,
        Done,
    }
    // The edges that leave each vertex, as linked lists.
    let (mut first_edge, mut next_edge) = (vec![None; count], vec![None; pairs.len()]);
    for (k, [from, _]) in pairs.iter().enumerate().rev() {
        next_edge[k] = first_edge[*from].replace(k as u32);
    }
    let (mut visits, mut back, mut path) = (vec![Visit::Never; count], Vec::new(), Vec::new());
    for start in 0..count {
        path.push(start);
        while let Some(&vertex) = path.last() {
            let Some(k) = first_edge[vertex].map(|k| k as usize) else {
                visits[vertex] = Visit::Done;
                path.pop();
                continue;
            };
            visits[vertex] = Visit::Open;
            first_edge[vertex] = next_edge[k];
            match visits[pairs[k][1]] {
                Visit::Never => path.push(pairs[k][1]),
                Visit::Open => back.push(k),
                Visit::Done => {}
            }
        }
    }
    back
}

fn open_loop(count: usize, pair: &mut VertexPair) {
    if pair[0] == pair[1] {
        pair[1] = (pair[0] + 1) % count;
    }
}

impl Kind for Dag {
    fn check(&self, cursor: RowCursor) -> Result<(), Violation> {
        self.0.check_each(cursor, |count, pairs, list, cursor| {
            let (count, pairs) = compacted(count, pairs);
            match back_edges(count, &pairs).first() {
                Some(&k) => Err(self.0.edges.bad_edge(list, k, "closes a cycle", cursor)),
                None => Ok(()),
            }
        })
    }

    fn conditions(&self, nodes: &Nodes) -> Vec<Condition> {
        let mut conditions = self.0.conditions(nodes);
        if let [from, to] = self.0.edges.tuples.nodes[..]
            && nodes[from].scope == nodes[to].scope
        {
            conditions.push(Condition::on(from, Operator::Unequal, Term::value(to), nodes));
        }
        conditions
    }

    fn sizes(&self) -> Vec<NodeId> {
        self.0.vertices.nodes()
    }

    fn arranges(&self, _: &Nodes) -> Vec<NodeId> {
        self.0.edges.tuples.nodes.clone()
    }

    /// Every edge leads forward in some order of the vertices. Now and then a path runs through them in that order.
    fn draw(&self, draft: &mut InputDraft) {
        self.0.rewrite(draft, |count, pairs, _, sampler| {
            let scramble = if sampler.one_in(3) { 1 } else { sampler.rng.usize(..) | 1 };
            let place = |vertex: &usize| vertex.wrapping_mul(scramble);
            if sampler.one_in(4) {
                let mut path: Vec<_> = (0..count.min(pairs.len() + 1)).collect();
                path.sort_by_key(place);
                for (pair, step) in pairs.iter_mut().zip(path.windows(2)) {
                    pair.copy_from_slice(step);
                }
                sampler.rng.shuffle(pairs);
            }
            for pair in pairs {
                open_loop(count, pair);
                pair.sort_by_key(place);
            }
        });
    }

    fn mend(&self, draft: &mut InputDraft) {
        self.0.rewrite(draft, |count, pairs, _, _| {
            for pair in pairs.iter_mut() {
                open_loop(count, pair);
            }
            let (count, compact) = compacted(count, pairs);
            for k in back_edges(count, &compact) {
                pairs[k].reverse();
            }
        });
    }

    fn drop_positions(
        &self,
        variable: NodeId,
        change: &Rearrangement,
        instance: &mut Instance,
        nodes: &Nodes,
    ) -> Vec<NodeId> {
        self.0.drop_vertices(variable, change, false, instance, nodes)
    }
}

/// No edge is a loop, and none stands twice.
#[derive(Debug)]
struct Simple {
    edges: EdgeList,
    is_directed: bool,
}

pub fn simple(call: &Call) -> Result<Box<dyn Kind>, Unresolved> {
    Ok(Box::new(Simple { edges: EdgeList::new(call.args, call)?, is_directed: false }))
}

pub fn simple_directed(call: &Call) -> Result<Box<dyn Kind>, Unresolved> {
    Ok(Box::new(Simple { edges: EdgeList::new(call.args, call)?, is_directed: true }))
}

impl Simple {
    /// The same for two edges that count as one.
    fn key(&self, [from, to]: [i64; 2]) -> (i64, i64) {
        if self.is_directed { (from, to) } else { (from.min(to), from.max(to)) }
    }
}

impl Kind for Simple {
    fn check(&self, cursor: RowCursor) -> Result<(), Violation> {
        let edges = &self.edges;
        edges.tuples.check_each(cursor, |list, cursor| {
            let keys = (0..list.len).map(|k| self.key(edges.labels(list, k, cursor)));
            if let Some(k) = keys.clone().position(|(from, to)| from == to) {
                return Err(edges.bad_edge(list, k, "is a loop", cursor));
            }
            match repeats(keys).first() {
                Some(&k) => Err(edges.bad_edge(list, k, "stands twice", cursor)),
                None => Ok(()),
            }
        })
    }

    fn conditions(&self, nodes: &Nodes) -> Vec<Condition> {
        self.edges.tuples.conditions(nodes)
    }

    fn room(&self, ranges: &SymbolicRanges) -> Vec<Condition> {
        let tuples = &self.edges.tuples;
        let (&[from, to], Some(vertices)) = (&tuples.nodes[..], ranges.width(&tuples.nodes)) else {
            return Vec::new();
        };
        let mut most = vertices.clone() * (vertices - Term::constant(1_i64));
        if !self.is_directed
            || ranges.relation(from, to).is_some_and(|relation| relation != Operator::Unequal)
        {
            most = Term::binary(Operator::Divide, most, Term::constant(2_i64));
        }
        vec![tuples.bound_length(Operator::AtMost, most, ranges.nodes)]
    }

    fn arranges(&self, _: &Nodes) -> Vec<NodeId> {
        self.edges.tuples.nodes.clone()
    }

    fn mend(&self, draft: &mut InputDraft) {
        let undirected: Normalise = |ends| {
            ends.sort_unstable();
            ends.first() != ends.last()
        };
        let (edges, mut replacer) = (&self.edges, None);
        for list in edges.tuples.lists(draft.cursor()) {
            let cursor = draft.cursor();
            let keys: Vec<_> = (0..list.len).map(|k| self.key(edges.labels(&list, k, &cursor))).collect();
            let mut bad = repeats(keys.iter().copied());
            bad.extend((0..list.len).filter(|k| keys[*k].0 == keys[*k].1));
            bad.sort_unstable();
            bad.dedup();
            if bad.is_empty() {
                continue;
            }
            // A new edge that runs against an old one is the last resort, since it would be a cycle in a DAG.
            let replacer = replacer.get_or_insert_with(|| Replacer::new(&edges.tuples, draft));
            let stuck = replacer.replace(&list, &bad, undirected, draft);
            if self.is_directed && !stuck.is_empty() {
                replacer.replace(&list, &stuck, |ends| ends.first() != ends.last(), draft);
            }
        }
    }
}
