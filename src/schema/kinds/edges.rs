//! What all graph rules share: a list of edges, on vertices that are numbered from some first label.

use super::tuples::List;
use super::{Call, Tuples};
use crate::schema::Instance;
use crate::schema::condition::Condition;
use crate::schema::cursor::Cursor;
use crate::schema::dimension::{Rearrangement, keep_positions};
use crate::schema::draw::{Draft, Sampler};
use crate::schema::error::Violation;
use crate::schema::expr::{Expr, Number, Operator, Term, Undefined, Unresolved};
use crate::schema::node::{NodeId, Nodes};

/// An edge between vertices that are numbered from 0.
pub type Pair = [usize; 2];

#[derive(Debug, Clone)]
pub struct Edges {
    /// The ends that the input holds.
    pub tuples: Tuples,
    ends: [End; 2],
    pub first_label: i64,
    /// The rule, for messages.
    written: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum End {
    /// This part of the tuples.
    Held(usize),
    /// The edge's position plus this, as in the parent array `tree(n, p, i + 2)`.
    Position(i64),
}

/// Edges whose rule also says how many vertices there are.
#[derive(Debug, Clone)]
pub struct Graph {
    pub edges: Edges,
    pub vertices: Term,
}

impl Edges {
    pub fn new(args: &[Expr], call: &Call) -> Result<Self, Unresolved> {
        let [from, to] = args else { return Err(call.usage("u, v")) };
        let mut held = Vec::new();
        let ends = [from, to].map(|end| match position_offset(end) {
            Some(offset) if call.resolver.field("i").is_err() => End::Position(offset),
            _ => {
                held.push(end.clone());
                End::Held(held.len() - 1)
            }
        });
        let (nodes, tuples) = (call.resolver.nodes, Tuples::named(&held, call)?);
        if !tuples.are_integers(nodes) {
            return Err(Unresolved::new(call.name, "the ends of an edge are integers"));
        }
        let first_label = nodes[tuples.nodes[0]].first_label.unwrap_or(1);
        Ok(Self {
            tuples,
            ends,
            first_label,
            written: Expr::Call(call.name.into(), call.args.into()).to_string(),
        })
    }

    /// The labels at the ends of the `k`th edge.
    #[inline]
    pub fn labels(&self, list: &List, k: usize, cursor: &Cursor) -> [i64; 2] {
        self.ends.map(|end| match end {
            End::Held(part) => cursor.instance.column(self.tuples.nodes[part]).get(list.row(part, k)),
            End::Position(offset) => offset.saturating_add(k as i64),
        })
    }

    fn set(&self, list: &List, k: usize, pair: Pair, instance: &mut Instance) {
        for (end, vertex) in self.ends.into_iter().zip(pair) {
            if let End::Held(part) = end {
                let label = self.first_label.saturating_add(vertex as i64);
                instance.column_mut(self.tuples.nodes[part]).set(list.row(part, k), label);
            }
        }
    }

    /// The side that is the edge's position plus something, and that offset.
    fn position_end(&self) -> Option<(usize, i64)> {
        self.ends.iter().enumerate().find_map(|(side, end)| {
            if let End::Position(offset) = end { Some((side, *offset)) } else { None }
        })
    }

    /// For a flaw of the `k`th edge, such as "closes a cycle".
    pub fn bad_edge(&self, list: &List, k: usize, flaw: &str, cursor: &Cursor) -> Violation {
        let [from, to] = self.labels(list, k, cursor);
        self.tuples.violation(list, k, self.broken(&format!("the edge {from} {to} {flaw}")))
    }

    /// For a flaw of the whole list.
    pub fn bad_list(&self, list: &List, flaw: &str) -> Violation {
        Violation::at(self.tuples.over, list.group, self.broken(flaw))
    }

    fn broken(&self, flaw: &str) -> String {
        format!("the rule `{}` is broken: {flaw}", self.written)
    }
}

/// The 2 of `i + 2`.
fn position_offset(end: &Expr) -> Option<i64> {
    let is_i = |expr: &Expr| matches!(expr, Expr::Param(name) if name == "i");
    match end {
        Expr::Binary(Operator::Add, sides) => match &**sides {
            [i, Expr::Number(Number::Int(offset))] | [Expr::Number(Number::Int(offset)), i] if is_i(i) => {
                (*offset).try_into().ok()
            }
            _ => None,
        },
        _ if is_i(end) => Some(0),
        _ => None,
    }
}

impl Graph {
    pub fn new(call: &Call) -> Result<Self, Unresolved> {
        let [vertices, _, _] = call.args else { return Err(call.usage("n, u, v")) };
        let edges = Edges::new(&call.args[1..], call)?;
        let home = call.resolver.nodes[edges.tuples.over].scope;
        Ok(Self { vertices: call.resolver.moved_to(home).number(vertices)?, edges })
    }

    /// Checks each graph in turn, given its number of vertices and its edges between vertices from 0.
    pub fn check_each(
        &self,
        cursor: Cursor,
        mut check: impl FnMut(usize, &[Pair], &List, &Cursor) -> Result<(), Violation>,
    ) -> Result<(), Violation> {
        let edges = &self.edges;
        edges.tuples.check_each(cursor, |list, cursor| match self.read(list, cursor)? {
            Some((count, pairs)) => check(count, &pairs, list, cursor),
            None => Ok(()),
        })
    }

    /// The number of vertices, and the edges between vertices from 0; `None` in a branch that lacks the number.
    fn read(&self, list: &List, cursor: &Cursor) -> Result<Option<(usize, Vec<Pair>)>, Violation> {
        let edges = &self.edges;
        let count = match self.vertices.evaluate(cursor).map(|count| count.whole().map(usize::try_from)) {
            Ok(Some(Ok(count))) => count,
            Err(Undefined::Absent) => return Ok(None),
            _ => return Err(edges.bad_list(list, "its first argument is no number of vertices")),
        };
        let vertex =
            |label: i64| usize::try_from(label.checked_sub(edges.first_label)?).ok().filter(|v| *v < count);
        let mut pairs = Vec::with_capacity(list.len);
        for k in 0..list.len {
            let [Some(from), Some(to)] = edges.labels(list, k, cursor).map(vertex) else {
                let last = i128::from(edges.first_label) + count as i128 - 1;
                return Err(edges.bad_edge(
                    list,
                    k,
                    &format!("leaves the vertices {} to {last}", edges.first_label),
                    cursor,
                ));
            };
            pairs.push([from, to]);
        }
        Ok(Some((count, pairs)))
    }

    /// The graph in one group, if its ends are vertices.
    pub fn at(&self, group: usize, cursor: &mut Cursor) -> Option<(List, usize, Vec<Pair>)> {
        let list = self.edges.tuples.list(group, cursor)?;
        let (count, pairs) = self.read(&list, cursor).ok()??;
        Some((list, count, pairs))
    }

    /// Lets `change` edit each graph, and writes it back. If an edge then breaks a rule on its row, whichever way round
    /// it is written, `change` gets a second try, in which it must label each parent below its children.
    pub fn rewrite(
        &self,
        draft: &mut Draft,
        mut change: impl FnMut(usize, &mut Vec<Pair>, Labels, &mut Sampler),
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
        mut pairs: Vec<Pair>,
        conditions: &[&Condition],
        draft: &mut Draft,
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

    /// That the ends are vertices.
    pub fn conditions(&self, nodes: &Nodes) -> Vec<Condition> {
        let (tuples, first) = (&self.edges.tuples, Term::constant(self.edges.first_label));
        let last = if self.edges.first_label == 1 {
            self.vertices.clone()
        } else {
            self.vertices.clone() - Term::constant(1_i64.saturating_sub(self.edges.first_label))
        };
        let mut conditions = tuples.conditions(nodes);
        for &end in &tuples.nodes {
            conditions.push(Condition::on(end, Operator::AtLeast, first.clone(), nodes));
            conditions.push(Condition::on(end, Operator::AtMost, last.clone(), nodes));
        }
        conditions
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
        let Some((list, count, pairs)) = self.at(change.row, &mut Cursor::new(nodes, instance)) else {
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
fn as_parent_array(count: usize, pairs: &[Pair], side: usize, first: i64) -> Option<Vec<Pair>> {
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

/// The same edges on only the vertices that they touch, if those are far fewer: a count of vertices may be huge.
pub fn compacted(count: usize, pairs: &[Pair]) -> (usize, std::borrow::Cow<'_, [Pair]>) {
    if count <= 4 * pairs.len() + 64 {
        return (count, pairs.into());
    }
    let mut touched = pairs.as_flattened().to_vec();
    touched.sort_unstable();
    touched.dedup();
    let renumbered =
        pairs.iter().map(|pair| pair.map(|vertex| touched.partition_point(|other| *other < vertex)));
    (touched.len(), renumbered.collect())
}

/// Disjoint sets of vertices.
pub struct Components(Vec<u32>);

impl Components {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// The least vertex of this one's component.
    pub fn find(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] as usize != vertex {
            self.0[vertex] = self.0[self.0[vertex] as usize];
            vertex = self.0[vertex] as usize;
        }
        vertex
    }

    /// False if the two were in one component already.
    pub fn join(&mut self, [a, b]: Pair) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b) as u32;
        a != b
    }
}
