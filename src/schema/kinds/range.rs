//! `range`, `length` and `counts`: something that is measured of a value lies between two bounds.

use super::{Kind, Scalar};
use crate::schema::condition::Condition;
use crate::schema::cursor::RowCursor;
use crate::schema::error::Violation;
use crate::schema::expr::{Expr, Number, Operator, Resolver, Term, Undefined, Unresolved};
use crate::schema::node::{NodeId, Nodes};
use crate::schema::{Bounds, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RangeSubject {
    Value,
    Length,
    /// How often this character occurs, at any depth.
    Occurrences(char),
}

#[derive(Debug)]
pub struct Bounded {
    node: NodeId,
    measure: RangeSubject,
    measured: Term,
    ends: [Term; 2],
    written: Bounds,
    /// Whether the cells of a whole group can be held against one pair of integers.
    is_uniform: bool,
}

impl Bounded {
    pub fn new(
        node: NodeId,
        measure: RangeSubject,
        bounds: &Bounds,
        resolver: Resolver,
    ) -> Result<Self, Unresolved> {
        let nodes = resolver.nodes;
        let ends = [resolver.number(&bounds.low)?, resolver.number(&bounds.high)?];
        let is_uniform = matches!(nodes[node].scalar(), Some(Scalar::Integer { .. }))
            && nodes[node].guard.is_none()
            && !ends.iter().any(|end| end.varies_within(nodes[node].scope, nodes));
        Ok(Self {
            node,
            measure,
            measured: measure.of(node, nodes),
            ends,
            written: bounds.clone(),
            is_uniform,
        })
    }

    pub fn low(&self) -> &Term {
        &self.ends[0]
    }

    /// The first row of the current group that needs a closer look.
    fn first_suspect(&self, rows: std::ops::Range<usize>, cursor: &RowCursor) -> Option<usize> {
        if self.is_uniform
            && let [Ok(low), Ok(high)] = self.ends.each_ref().map(|end| end.evaluate(cursor))
            && low <= high
        {
            let legal = low.ceil()..=high.floor();
            return cursor.instance.column(self.node).find(rows, |cell| !legal.contains(&cell.into()));
        }
        Some(rows.start)
    }

    /// What is wrong with the value at the cursor.
    fn complaint(&self, cursor: &RowCursor) -> Option<String> {
        let number = self.measured.evaluate(cursor).ok()?;
        let (low, high) = match self.ends.each_ref().map(|end| end.evaluate(cursor)) {
            [Ok(low), Ok(high)] => (low, high),
            [Err(Undefined::Absent), _] | [_, Err(Undefined::Absent)] => return None,
            _ => return Some(format!("has the bounds {}, which this input leaves undefined", self.written)),
        };
        if low <= number && number <= high {
            return None;
        }
        let wanted = match (low.is_finite(), high.is_finite()) {
            _ if low == high => format!("exactly {low}"),
            (true, false) => format!("at least {low}"),
            (false, true) => format!("at most {high}"),
            _ => format!("between {low} and {high}"),
        };
        Some(match (&self.written.low, &self.written.high) {
            (Expr::Number(_), Expr::Number(_)) => format!("is {number}, but must be {wanted}"),
            _ => format!("is {number}, but must be {wanted} (from {})", self.written),
        })
    }
}

impl RangeSubject {
    fn of(self, node: NodeId, nodes: &Nodes) -> Term {
        let Self::Occurrences(counted) = self else { return Term::value(node) };
        let leaf = nodes.leaf(node);
        let is_counted =
            Term::binary(Operator::Equal, Term::value(leaf), Term::Constant(Number::from(counted as i64)));
        Term::sum(is_counted, nodes[leaf].scope, nodes[node].scope)
    }

    fn describe(self, subject: &str) -> String {
        match self {
            Self::Value => format!("`{subject}`"),
            Self::Length => format!("the length of `{subject}`"),
            Self::Occurrences(c) => format!("the number of {} in `{subject}`", Value::Char(c)),
        }
    }
}

impl Kind for Bounded {
    fn check(&self, mut cursor: RowCursor) -> Result<(), Violation> {
        let scope = cursor.nodes[self.node].scope;
        for group in cursor.groups(scope) {
            let Some(rows) = cursor.enter(scope, group).filter(|rows| !rows.is_empty()) else { continue };
            let Some(first) = self.first_suspect(rows.clone(), &cursor) else { continue };
            for row in first..rows.end {
                cursor.step(scope, row);
                if let Some(complaint) = self.complaint(&cursor) {
                    let subject = self.measure.describe(&cursor.subject(self.node, row));
                    return Err(Violation::at(self.node, row, format!("{subject} {complaint}")));
                }
            }
        }
        Ok(())
    }

    fn conditions(&self, nodes: &Nodes) -> Vec<Condition> {
        let [low, high] = &self.ends;
        let mut sides = if low == high {
            vec![(Operator::Equal, low)]
        } else {
            vec![(Operator::AtLeast, low), (Operator::AtMost, high)]
        };
        sides.retain(|(_, end)| !matches!(end, Term::Constant(end) if !end.is_finite()));
        let owner = if matches!(self.measure, RangeSubject::Occurrences(_)) {
            nodes.leaf(self.node)
        } else {
            self.node
        };
        let condition = |(operator, end): (Operator, &Term)| Condition {
            home: nodes[self.node].scope,
            term: Term::binary(operator, self.measured.clone(), end.clone()),
            owner: Some(owner),
        };
        sides.into_iter().map(condition).collect()
    }
}
