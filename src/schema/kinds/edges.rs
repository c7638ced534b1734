//! What all graph rules share: a list of edges, on vertices that are numbered from some first label.

use super::tuples::List;
use super::{Call, Tuples};
use crate::schema::Instance;
use crate::schema::condition::Condition;
use crate::schema::cursor::RowCursor;
use crate::schema::error::Violation;
use crate::schema::expr::{Expr, Number, Operator, Term, Undefined, Unresolved};
use crate::schema::node::Nodes;

/// An edge between vertices that are numbered from 0.
pub type VertexPair = [usize; 2];

#[derive(Debug, Clone)]
pub struct EdgeList {
    /// The ends that the input holds.
    pub tuples: Tuples,
    ends: [EdgeEnd; 2],
    pub first_label: i64,
    /// The rule, for messages.
    written: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum EdgeEnd {
    /// This part of the tuples.
    Held(usize),
    /// The edge's position plus this, as in the parent array `tree(n, p, i + 2)`.
    Position(i64),
}

/// Edges whose rule also says how many vertices there are.
#[derive(Debug, Clone)]
pub struct NumberedGraph {
    pub edges: EdgeList,
    pub vertices: Term,
}

impl EdgeList {
    pub fn new(args: &[Expr], call: &Call) -> Result<Self, Unresolved> {
        let [from, to] = args else { return Err(call.usage("u, v")) };
        let mut held = Vec::new();
        let ends = [from, to].map(|end| match position_offset(end) {
            Some(offset) if call.resolver.field("i").is_err() => EdgeEnd::Position(offset),
            _ => {
                held.push(end.clone());
                EdgeEnd::Held(held.len() - 1)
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
    pub fn labels(&self, list: &List, k: usize, cursor: &RowCursor) -> [i64; 2] {
        self.ends.map(|end| match end {
            EdgeEnd::Held(part) => cursor.instance.column(self.tuples.nodes[part]).get(list.row(part, k)),
            EdgeEnd::Position(offset) => offset.saturating_add(k as i64),
        })
    }

    pub fn set(&self, list: &List, k: usize, pair: VertexPair, instance: &mut Instance) {
        for (end, vertex) in self.ends.into_iter().zip(pair) {
            if let EdgeEnd::Held(part) = end {
                let label = self.first_label.saturating_add(vertex as i64);
                instance.column_mut(self.tuples.nodes[part]).set(list.row(part, k), label);
            }
        }
    }

    /// The side that is the edge's position plus something, and that offset.
    pub fn position_end(&self) -> Option<(usize, i64)> {
        self.ends.iter().enumerate().find_map(|(side, end)| {
            if let EdgeEnd::Position(offset) = end { Some((side, *offset)) } else { None }
        })
    }

    /// For a flaw of the `k`th edge, such as "closes a cycle".
    pub fn bad_edge(&self, list: &List, k: usize, flaw: &str, cursor: &RowCursor) -> Violation {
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

impl NumberedGraph {
    pub fn new(call: &Call) -> Result<Self, Unresolved> {
        let [vertices, _, _] = call.args else { return Err(call.usage("n, u, v")) };
        let edges = EdgeList::new(&call.args[1..], call)?;
        let home = call.resolver.nodes[edges.tuples.over].scope;
        Ok(Self { vertices: call.resolver.moved_to(home).number(vertices)?, edges })
    }

    /// Checks each graph in turn, given its number of vertices and its edges between vertices from 0.
    pub fn check_each(
        &self,
        cursor: RowCursor,
        mut check: impl FnMut(usize, &[VertexPair], &List, &RowCursor) -> Result<(), Violation>,
    ) -> Result<(), Violation> {
        let edges = &self.edges;
        edges.tuples.check_each(cursor, |list, cursor| match self.read(list, cursor)? {
            Some((count, pairs)) => check(count, &pairs, list, cursor),
            None => Ok(()),
        })
    }

    /// The number of vertices, and the edges between vertices from 0; `None` in a branch that lacks the number.
    fn read(&self, list: &List, cursor: &RowCursor) -> Result<Option<(usize, Vec<VertexPair>)>, Violation> {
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
    pub fn at(&self, group: usize, cursor: &mut RowCursor) -> Option<(List, usize, Vec<VertexPair>)> {
        let list = self.edges.tuples.list(group, cursor)?;
        let (count, pairs) = self.read(&list, cursor).ok()??;
        Some((list, count, pairs))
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
}

/// The same edges on only the vertices that they touch, if those are far fewer: a count of vertices may be huge.
pub fn compacted(count: usize, pairs: &[VertexPair]) -> (usize, std::borrow::Cow<'_, [VertexPair]>) {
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
    pub fn join(&mut self, [a, b]: VertexPair) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b) as u32;
        a != b
    }
}
