//! Graphs that are `connected`, `simple` or a `dag`.

use super::edges::{Components, Edges, Graph, compacted};
use super::tuples::repeats;
use super::{Call, Kind};
use crate::schema::cursor::Cursor;
use crate::schema::error::Violation;
use crate::schema::expr::Unresolved;
use crate::text::counted;

#[derive(Debug)]
struct Connected(Graph);

pub fn connected(call: &Call) -> Result<Box<dyn Kind>, Unresolved> {
    Ok(Box::new(Connected(Graph::new(call)?)))
}

impl Kind for Connected {
    fn check(&self, cursor: Cursor) -> Result<(), Violation> {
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
}

#[derive(Debug)]
struct Dag(Graph);

pub fn dag(call: &Call) -> Result<Box<dyn Kind>, Unresolved> {
    Ok(Box::new(Dag(Graph::new(call)?)))
}

/// The positions of the edges that lead back to an unfinished vertex of a depth-first search. Each closes a cycle,
/// and with all of them turned round there is none.
fn back_edges(count: usize, pairs: &[[usize; 2]]) -> Vec<usize> {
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

impl Kind for Dag {
    fn check(&self, cursor: Cursor) -> Result<(), Violation> {
        self.0.check_each(cursor, |count, pairs, list, cursor| {
            let (count, pairs) = compacted(count, pairs);
            match back_edges(count, &pairs).first() {
                Some(&k) => Err(self.0.edges.bad_edge(list, k, "closes a cycle", cursor)),
                None => Ok(()),
            }
        })
    }
}

/// No edge is a loop, and none stands twice.
#[derive(Debug)]
struct Simple {
    edges: Edges,
    is_directed: bool,
}

pub fn simple(call: &Call) -> Result<Box<dyn Kind>, Unresolved> {
    Ok(Box::new(Simple { edges: Edges::new(call.args, call)?, is_directed: false }))
}

pub fn simple_directed(call: &Call) -> Result<Box<dyn Kind>, Unresolved> {
    Ok(Box::new(Simple { edges: Edges::new(call.args, call)?, is_directed: true }))
}

impl Simple {
    /// The same for two edges that count as one.
    fn key(&self, [from, to]: [i64; 2]) -> (i64, i64) {
        if self.is_directed { (from, to) } else { (from.min(to), from.max(to)) }
    }
}

impl Kind for Simple {
    fn check(&self, cursor: Cursor) -> Result<(), Violation> {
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
}
