//! `sorted`: values, or tuples of values, come in order. Neighbours may be equal.

use crate::schema::condition::Condition;
use crate::schema::draw::InputDraft;
use crate::schema::node::{NodeId, Nodes};
use std::cmp::Ordering;

use super::tuples::List;
use super::{Call, Kind, Tuples};
use crate::schema::Order;
use crate::schema::cursor::RowCursor;
use crate::schema::error::Violation;
use crate::schema::expr::Unresolved;

#[derive(Debug)]
pub struct Sorted {
    pub tuples: Tuples,
    pub order: Order,
}

/// `sorted(x)` ascends, and `sorted(-x)` descends.
pub fn from_call(call: &Call) -> Result<Box<dyn Kind>, Unresolved> {
    let negated: Option<Vec<_>> = call.args.iter().map(|arg| arg.negated().cloned()).collect();
    Ok(Box::new(match negated {
        Some(args) => Sorted { tuples: Tuples::named(&args, call)?, order: Order::Descending },
        None => Sorted { tuples: Tuples::named(call.args, call)?, order: Order::Ascending },
    }))
}

impl Sorted {
    fn compare(&self, list: &List, a: usize, b: usize, cursor: &RowCursor) -> Ordering {
        match self.order {
            Order::Ascending => self.tuples.compare(list, a, b, cursor),
            Order::Descending => self.tuples.compare(list, b, a, cursor),
        }
    }

    fn first_misplaced(&self, list: &List, cursor: &RowCursor) -> Option<usize> {
        (1..list.len).find(|&k| self.compare(list, k - 1, k, cursor).is_gt())
    }
}

impl Kind for Sorted {
    fn check(&self, cursor: RowCursor) -> Result<(), Violation> {
        let tuples = &self.tuples;
        tuples.check_each(cursor, |list, cursor| {
            let Some(k) = self.first_misplaced(list, cursor) else { return Ok(()) };
            let (name, order) = (tuples.name(list, cursor), self.order.name());
            let [before, value] = [k - 1, k].map(|k| tuples.show(list, k, cursor));
            Err(tuples.violation(
                list,
                k,
                format!("`{name}[{k}]` breaks the {order} order: {value} follows {before}"),
            ))
        })
    }

    fn conditions(&self, nodes: &Nodes) -> Vec<Condition> {
        self.tuples.conditions(nodes)
    }

    fn arranges(&self, nodes: &Nodes) -> Vec<NodeId> {
        self.tuples.levels(nodes)
    }

    /// Sorts its own nodes. Where that parts them from something that they are tied to, whole rounds move instead.
    fn mend(&self, draft: &mut InputDraft) {
        let (tuples, nodes, cursor) = (&self.tuples, draft.nodes, draft.cursor());
        let mut lists = tuples.lists(cursor.clone());
        lists.retain(|list| self.first_misplaced(list, &cursor).is_some());
        if lists.is_empty() {
            return;
        }
        let mut sources: Vec<Vec<_>> =
            tuples.nodes.iter().map(|node| cursor.groups(*node).collect()).collect();
        for list in &lists {
            let mut order: Vec<_> = (0..list.len).collect();
            order.sort_by(|a, b| self.compare(list, *a, *b, &cursor));
            for (part, sources) in sources.iter_mut().enumerate() {
                for (k, source) in order.iter().enumerate() {
                    sources[list.row(part, k)] = list.row(part, *source);
                }
            }
        }
        for (node, sources) in tuples.nodes.iter().zip(&sources) {
            draft.instance.reorder(nodes, *node, sources);
        }
        let conditions = draft.conditions_on(&tuples.nodes);
        if !lists.iter().all(|list| (0..list.len).all(|k| tuples.keeps(&conditions, list, k, draft))) {
            for other in nodes.children(tuples.over).filter(|other| !tuples.nodes.contains(other)) {
                draft.instance.reorder(nodes, other, &sources[0]);
            }
        }
    }
}
