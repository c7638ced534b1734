//! A place in an input: a row of one sequence, and the rows of all the sequences around it.
//!
//! Formulas are evaluated at a cursor, which is how `n` in a sub-test's rule comes to mean that sub-test's `n`.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::ops::Range;

use super::Value;
use super::expr::{Aggregate, Number, Undefined};
use super::instance::Instance;
use super::node::{MAX_DEPTH, NodeForm, NodeId, Nodes, ROOT, element_of};

/// The last value of each aggregate. Without it, `a <= max(a)` would take quadratic time.
#[derive(Debug, Clone, Default)]
pub struct Memo(RefCell<Vec<Remembered>>);

#[derive(Debug, Clone)]
struct Remembered {
    /// The address of the aggregate.
    aggregate: usize,
    row: usize,
    value: Result<Number, Undefined>,
}

#[derive(Clone)]
pub struct RowCursor<'a> {
    pub nodes: &'a Nodes,
    pub instance: &'a Instance,
    /// The current row of the sequence at each depth.
    pub rows: [usize; MAX_DEPTH],
    pub memo: Memo,
}

impl<'a> RowCursor<'a> {
    /// At the root's one row.
    pub fn new(nodes: &'a Nodes, instance: &'a Instance) -> Self {
        Self { nodes, instance, rows: [0; MAX_DEPTH], memo: Memo::default() }
    }

    #[inline]
    pub fn row(&self, sequence: NodeId) -> usize {
        self.rows[self.nodes[sequence].depth]
    }

    /// Moves to any row of the sequence. That is quickest where it lies in the same group, or in the next.
    #[inline]
    pub fn seek(&mut self, mut sequence: NodeId, mut row: usize) {
        while sequence != ROOT {
            let node = &self.nodes[sequence];
            self.rows[node.depth] = row;
            if node.scope == ROOT {
                return;
            }
            let group = self.rows[node.depth - 1];
            let near = (group..group + 2).find(|group| self.instance.rows(sequence, *group).contains(&row));
            row = near.unwrap_or_else(|| self.instance.group_of(sequence, row));
            sequence = node.scope;
        }
    }

    /// Moves to another row of the current group.
    #[inline]
    pub fn step(&mut self, sequence: NodeId, row: usize) {
        self.rows[self.nodes[sequence].depth] = row;
    }

    /// Moves to a group of the sequence, and gives its rows; `None` if it is in a branch that was not taken.
    pub fn enter(&mut self, sequence: NodeId, group: usize) -> Option<Range<usize>> {
        self.seek(self.nodes[sequence].scope, group);
        if self.is_present(sequence, group) { Some(self.instance.rows(sequence, group)) } else { None }
    }

    /// All the groups of the sequence.
    pub fn groups(&self, sequence: NodeId) -> Range<usize> {
        0..self.instance.row_count(self.nodes[sequence].scope)
    }

    /// The position of the current row within its group.
    pub fn position(&self, sequence: NodeId) -> usize {
        self.row(sequence) - self.instance.rows(sequence, self.row(self.nodes[sequence].scope)).start
    }

    /// The rows of a sequence that lie under one row of a sequence around it.
    pub fn rows_under(&self, sequence: NodeId, outer: NodeId, row: usize) -> Range<usize> {
        if sequence == outer {
            return row..row + 1;
        }
        self.instance.rows_of_groups(sequence, self.rows_under(self.nodes[sequence].scope, outer, row))
    }

    /// Whether the node has a value in this row of its scope.
    #[inline]
    pub fn is_present(&self, node: NodeId, row: usize) -> bool {
        if node == ROOT {
            return true;
        }
        row < self.instance.column(node).len() && self.is_in_branch(node, row)
    }

    /// Whether this row of the node's scope takes a branch that has the node.
    #[inline]
    pub fn is_in_branch(&self, node: NodeId, row: usize) -> bool {
        self.nodes[node].guard.is_none_or(|guard| {
            let branch = self.instance.column(guard.selector).get(row);
            (0..64).contains(&branch) && guard.branches >> branch & 1 == 1
        })
    }

    /// A scalar's cell, or a sequence's length.
    #[inline]
    pub fn cell(&self, node: NodeId, row: usize) -> i64 {
        match self.nodes[node].form {
            NodeForm::Scalar(_) => self.instance.column(node).get(row),
            _ => self.instance.rows(node, row).len() as i64,
        }
    }

    /// A scalar's number, or a sequence's length.
    #[inline]
    pub fn number(&self, node: NodeId, row: usize) -> Number {
        match self.nodes[node].form {
            NodeForm::Scalar(scalar) => scalar.number(self.instance.column(node).get(row)),
            _ => self.instance.rows(node, row).len().into(),
        }
    }

    pub fn value(&self, node: NodeId, row: usize) -> Value {
        match self.nodes[node].form {
            NodeForm::Scalar(scalar) => scalar.value(self.instance.column(node).get(row)),
            NodeForm::Text { .. } => Value::Str(self.instance.text(node, row).into_owned()),
            NodeForm::Array => Value::Array(
                self.instance.rows(node, row).map(|row| self.value(element_of(node), row)).collect(),
            ),
            NodeForm::Repeat => Value::Int(self.cell(node, row)),
        }
    }

    /// Orders the node's values in two rows; sequences as in a dictionary.
    pub fn compare(&self, node: NodeId, a: usize, b: usize) -> Ordering {
        if let NodeForm::Scalar(scalar) = self.nodes[node].form {
            let column = self.instance.column(node);
            return scalar.rank(column.get(a)).cmp(&scalar.rank(column.get(b)));
        }
        let (a, b) = (self.instance.rows(node, a), self.instance.rows(node, b));
        let mut orders = a.clone().zip(b.clone()).map(|(a, b)| self.compare(element_of(node), a, b));
        orders.find(|order| order.is_ne()).unwrap_or(a.len().cmp(&b.len()))
    }

    /// How a message names the node's value in this row: `n`, or `a[3]`.
    pub fn subject(&self, node: NodeId, row: usize) -> String {
        let scope = self.nodes[node].scope;
        if !self.nodes[scope].has_element() {
            return self.nodes[node].name.clone();
        }
        let group = self.instance.group_of(scope, row);
        format!("{}[{}]", self.subject(scope, group), row - self.instance.rows(scope, group).start)
    }

    pub fn remembered(
        &self,
        aggregate: &Aggregate,
        evaluate: impl FnOnce() -> Result<Number, Undefined>,
    ) -> Result<Number, Undefined> {
        let (row, aggregate) = (self.row(aggregate.within), std::ptr::from_ref(aggregate).addr());
        if let Some(known) =
            self.memo.0.borrow().iter().find(|known| (known.aggregate, known.row) == (aggregate, row))
        {
            return known.value;
        }
        let value = evaluate();
        let mut memo = self.memo.0.borrow_mut();
        memo.retain(|known| known.aggregate != aggregate);
        memo.push(Remembered { aggregate, row, value });
        value
    }
}
