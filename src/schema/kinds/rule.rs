//! A rule that is a formula, such as `l <= r`. It holds wherever its names have a value.

use super::Kind;
use crate::schema::condition::Condition;
use crate::schema::cursor::RowCursor;
use crate::schema::error::Violation;
use crate::schema::expr::{Expr, Operand, Resolver, Term, TextTerm, Undefined, Unresolved};
use crate::schema::node::{NodeId, Nodes};
use crate::text::cut;

#[derive(Debug)]
pub struct FormulaRule {
    written: String,
    home: NodeId,
    term: Term,
    /// The parts whose values a message shows, each as it is written.
    shown: Vec<(String, Operand)>,
}

impl FormulaRule {
    pub fn new(written: &str, expr: &Expr, resolver: Resolver) -> Result<Self, Unresolved> {
        let resolver = resolver.for_rule(expr)?;
        let term = resolver.number(expr)?;
        if !expr.is_condition() {
            return Err(Unresolved::new("", "a rule is true or false, as `l <= r` is; this is a number"));
        }
        let mut shown = Vec::new();
        collect_shown(expr, resolver, &mut shown);
        Ok(Self { written: written.trim().to_owned(), home: resolver.home, term, shown })
    }

    fn violation(&self, verdict: &str, cursor: &RowCursor) -> Violation {
        let (mut values, mut cell) = (Vec::new(), None);
        for (written, operand) in &self.shown {
            match operand {
                Operand::Number(Term::Value(reference)) | Operand::Text(TextTerm::Value(reference)) => {
                    let (node, Ok(row)) = (reference.node, reference.locate(cursor)) else { continue };
                    let value = match operand {
                        Operand::Number(_) if cursor.nodes[node].is_sequence() => {
                            cursor.cell(node, row).to_string()
                        }
                        _ => cut(&cursor.value(node, row).to_string(), 40),
                    };
                    values.push(format!("`{written}` is {value}"));
                    // The value that is read last is the one that breaks the rule.
                    cell = cell.max(Some((node, row)));
                }
                Operand::Number(term) => {
                    values.extend(term.evaluate(cursor).map(|number| format!("`{written}` is {number}")));
                    if let Term::Aggregate(aggregate) = term {
                        cell = cell.or(first_cell_of(aggregate.over, aggregate.within, cursor));
                    }
                }
                Operand::Text(TextTerm::Literal(_)) => {}
            }
        }
        let mut message = format!("the rule `{}` {verdict}", self.written);
        if !values.is_empty() {
            message = format!("{message}: {}", values.join(", "));
        }
        Violation { cell, ..Violation::new(message) }
    }
}

/// Where the values of an aggregate start.
fn first_cell_of(over: NodeId, within: NodeId, cursor: &RowCursor) -> Option<(NodeId, usize)> {
    let outermost = cursor.nodes.around(over).find(|outer| cursor.nodes[*outer].scope == within)?;
    Some((outermost, cursor.row(within)))
}

fn collect_shown(expr: &Expr, resolver: Resolver, shown: &mut Vec<(String, Operand)>) {
    let parts = match (expr, resolver.operand(expr)) {
        (Expr::Binary(_, sides), _) => &sides[..],
        (Expr::Call(_, args), Ok(Operand::Number(Term::Unary(..)))) => args,
        (Expr::Number(_) | Expr::Text(_), _) | (_, Err(_)) => &[],
        (_, Ok(operand)) => {
            let written = expr.to_string();
            if shown.iter().all(|(other, _)| *other != written) {
                shown.push((written, operand));
            }
            &[]
        }
    };
    for part in parts {
        collect_shown(part, resolver, shown);
    }
}

impl Kind for FormulaRule {
    fn check(&self, mut cursor: RowCursor) -> Result<(), Violation> {
        for group in cursor.groups(self.home) {
            for row in cursor.enter(self.home, group).unwrap_or_default() {
                cursor.step(self.home, row);
                match self.term.evaluate(&cursor) {
                    Ok(truth) if truth.is_true() => {}
                    Err(Undefined::Absent | Undefined::OutOfRange) => {}
                    Ok(_) => return Err(self.violation("is broken", &cursor)),
                    Err(Undefined::Arithmetic) => return Err(self.violation("cannot be worked out", &cursor)),
                }
            }
        }
        Ok(())
    }

    fn conditions(&self, _: &Nodes) -> Vec<Condition> {
        self.term
            .conjuncts()
            .into_iter()
            .map(|term| Condition { home: self.home, term: term.clone(), owner: None })
            .collect()
    }
}
