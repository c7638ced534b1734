//! `tree(n, u, v)` and `forest(n, u, v)`: undirected edges with no cycle, of which a tree has `n - 1`.

use super::edges::{Components, Graph, compacted};
use super::{Call, Kind};
use crate::schema::cursor::Cursor;
use crate::schema::error::Violation;
use crate::schema::expr::Unresolved;
use crate::text::counted;

#[derive(Debug)]
struct Forest {
    graph: Graph,
    is_tree: bool,
}

pub fn tree(call: &Call) -> Result<Box<dyn Kind>, Unresolved> {
    Ok(Box::new(Forest { graph: Graph::new(call)?, is_tree: true }))
}

pub fn forest(call: &Call) -> Result<Box<dyn Kind>, Unresolved> {
    Ok(Box::new(Forest { graph: Graph::new(call)?, is_tree: false }))
}

impl Kind for Forest {
    fn check(&self, cursor: Cursor) -> Result<(), Violation> {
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
}
