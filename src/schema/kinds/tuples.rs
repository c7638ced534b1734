//! The values that `distinct`, `sorted` and the graph rules speak of: one or more nodes, read side by side.
//!
//! They may be names of one `repeat`, as in `repeat m { u v }`, or parallel arrays, as a signature has them.

use crate::schema::condition::Condition;
use crate::schema::draw::InputDraft;
use std::cmp::Ordering;

use super::Call;
use crate::schema::Value;
use crate::schema::cursor::RowCursor;
use crate::schema::error::Violation;
use crate::schema::expr::{Expr, Number, Operator, Term, Undefined, Unresolved};
use crate::schema::node::{NodeForm, NodeId, Nodes, ROOT, element_of};
use crate::text::cut;

#[derive(Debug, Clone)]
pub struct Tuples {
    pub nodes: Vec<NodeId>,
    /// The scope of the first node. Each of its groups is one [`List`].
    pub over: NodeId,
}

/// The tuples of one group: those of one sub-test, say.
pub struct List {
    pub group: usize,
    /// For each node, the first of its rows.
    starts: Vec<usize>,
    /// The positions that count, where some rounds take a branch that lacks the nodes.
    positions: Option<Vec<usize>>,
    pub len: usize,
}

impl List {
    /// The row in which one part of the `k`th tuple lies.
    #[inline]
    pub fn row(&self, part: usize, k: usize) -> usize {
        self.starts[part] + self.positions.as_ref().map_or(k, |positions| positions[k])
    }
}

impl Tuples {
    /// The elements of an array, or the characters of a text.
    pub fn elements_of(sequence: NodeId) -> Self {
        Self { nodes: vec![element_of(sequence)], over: sequence }
    }

    /// For each name: an array's elements, or else its values in the rounds of its `repeat`.
    pub fn named(args: &[Expr], call: &Call) -> Result<Self, Unresolved> {
        let tree = call.resolver.nodes;
        let mut nodes = Vec::new();
        for arg in args {
            let Expr::Param(name) = arg else {
                return Err(Unresolved::new(
                    call.name,
                    format!("`{}` takes names, and `{arg}` is none", call.name),
                ));
            };
            let field = call.resolver.field(name)?;
            let node = match tree[field].form {
                NodeForm::Array => element_of(field),
                _ if tree[field].scope != ROOT => field,
                NodeForm::Text { .. } => element_of(field),
                _ => {
                    return Err(Unresolved::new(
                        name,
                        format!("`{name}` is no array, and stands in no `repeat`"),
                    ));
                }
            };
            let (scope, first_scope) = (tree[node].scope, tree[*nodes.first().unwrap_or(&node)].scope);
            if scope != first_scope && !tree.are_parallel(scope, first_scope) {
                return Err(Unresolved::new(
                    name,
                    format!("`{name}` does not stand side by side with `{}`", args[0]),
                ));
            }
            if nodes.contains(&node) {
                return Err(Unresolved::new(name, format!("`{name}` is named twice")));
            }
            nodes.push(node);
        }
        let over = nodes.first().map(|first| tree[*first].scope).ok_or_else(|| call.usage("x, y"))?;
        Ok(Self { nodes, over })
    }

    pub fn are_integers(&self, nodes: &Nodes) -> bool {
        self.nodes.iter().all(|node| matches!(nodes[*node].scalar(), Some(super::Scalar::Integer { .. })))
    }

    /// Moves the cursor to a group and gives its tuples; `None` if it is in a branch that was not taken.
    pub fn list(&self, group: usize, cursor: &mut RowCursor) -> Option<List> {
        let (mut starts, mut len) = (Vec::with_capacity(self.nodes.len()), usize::MAX);
        for &node in &self.nodes {
            let rows = cursor.enter(cursor.nodes[node].scope, group)?;
            starts.push(rows.start);
            len = len.min(rows.len());
        }
        if self.nodes.iter().all(|node| cursor.nodes[*node].guard.is_none()) {
            return Some(List { group, starts, positions: None, len });
        }
        let is_whole = |k: &usize| {
            self.nodes.iter().zip(&starts).all(|(node, start)| cursor.is_present(*node, start + k))
        };
        let positions: Vec<_> = (0..len).filter(is_whole).collect();
        Some(List { group, starts, len: positions.len(), positions: Some(positions) })
    }

    pub fn lists(&self, mut cursor: RowCursor) -> Vec<List> {
        cursor.groups(self.over).filter_map(|group| self.list(group, &mut cursor)).collect()
    }

    /// Its nodes and all within them.
    pub fn levels(&self, nodes: &Nodes) -> Vec<NodeId> {
        self.nodes.iter().flat_map(|node| nodes.levels(*node)).collect()
    }

    /// How many tuples a list has.
    pub fn length(&self, nodes: &Nodes) -> Term {
        match nodes[self.nodes[0]].guard {
            Some(_) => Term::sum(nodes.presence(self.nodes[0]), self.over, nodes[self.over].scope),
            None => Term::value(self.over),
        }
    }

    /// A condition on how many tuples a list has.
    pub fn bound_length(&self, operator: Operator, bound: Term, nodes: &Nodes) -> Condition {
        Condition {
            home: nodes[self.over].scope,
            term: Term::binary(operator, self.length(nodes), bound),
            owner: None,
        }
    }

    /// That parallel arrays are equally long.
    pub fn conditions(&self, nodes: &Nodes) -> Vec<Condition> {
        let others = self.nodes.iter().map(|node| nodes[*node].scope).filter(|scope| *scope != self.over);
        others.map(|other| Condition::on(other, Operator::Equal, Term::value(self.over), nodes)).collect()
    }

    /// Whether the `k`th tuple keeps some conditions on single rows, such as `u < v`.
    pub fn keeps(&self, conditions: &[&Condition], list: &List, k: usize, draft: &InputDraft) -> bool {
        let mut cursor = draft.cursor();
        conditions.iter().all(|condition| {
            let part = self.nodes.iter().position(|node| cursor.nodes[*node].scope == condition.home);
            cursor.seek(condition.home, list.row(part.unwrap_or(0), k));
            condition
                .term
                .evaluate(&cursor)
                .map_or_else(|reason| reason != Undefined::Arithmetic, Number::is_true)
        })
    }

    /// Checks each list in turn, with the cursor at its group.
    pub fn check_each(
        &self,
        mut cursor: RowCursor,
        mut check: impl FnMut(&List, &RowCursor) -> Result<(), Violation>,
    ) -> Result<(), Violation> {
        for group in cursor.groups(self.over) {
            let Some(list) = self.list(group, &mut cursor) else { continue };
            let length = |node: NodeId| cursor.cell(cursor.nodes[node].scope, group);
            if let Some(&other) = self.nodes.iter().find(|node| length(**node) != length(self.nodes[0])) {
                let [first, second] = [self.nodes[0], other].map(|node| &cursor.nodes[node].name);
                let message = format!("`{second}` must be as long as `{first}`");
                return Err(Violation::at(cursor.nodes[other].scope, group, message));
            }
            check(&list, &cursor)?;
        }
        Ok(())
    }

    /// Orders the `a`th and the `b`th tuple.
    #[inline]
    pub fn compare(&self, list: &List, a: usize, b: usize, cursor: &RowCursor) -> Ordering {
        let parts = self.nodes.iter().enumerate();
        let mut orders =
            parts.map(|(part, node)| cursor.compare(*node, list.row(part, a), list.row(part, b)));
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }

    /// How a message names the whole list: `a`, or `(x, y)`.
    pub fn name(&self, list: &List, cursor: &RowCursor) -> String {
        in_brackets(self.nodes.iter().map(|&node| {
            let scope = cursor.nodes[node].scope;
            if cursor.nodes[scope].has_element() {
                cursor.subject(scope, list.group)
            } else {
                cursor.nodes[node].name.clone()
            }
        }))
    }

    /// How a message shows the `k`th tuple.
    pub fn show(&self, list: &List, k: usize, cursor: &RowCursor) -> String {
        let values = self.nodes.iter().enumerate().map(|(part, node)| cursor.value(*node, list.row(part, k)));
        in_brackets(values.map(|value: Value| cut(&value.to_string(), 40)))
    }

    pub fn violation(&self, list: &List, k: usize, message: String) -> Violation {
        Violation::at(self.nodes[0], list.row(0, k), message)
    }
}

fn in_brackets(parts: impl Iterator<Item = String>) -> String {
    match &parts.collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        parts => format!("({})", parts.join(", ")),
    }
}
