//! `one_of`: a value is one of a list.

use super::{Kind, cell_of};
use crate::schema::Value;
use crate::schema::condition::Condition;
use crate::schema::cursor::RowCursor;
use crate::schema::draw::InputDraft;
use crate::schema::error::Violation;
use crate::schema::expr::{Operator, Term};
use crate::schema::node::{NodeForm, NodeId, Nodes};
use crate::text::cut;

#[derive(Debug)]
pub struct Listed {
    pub node: NodeId,
    /// Of the node's type.
    pub values: Vec<Value>,
}

impl Listed {
    fn holds(&self, row: usize, cursor: &RowCursor) -> bool {
        match cursor.nodes[self.node].form {
            NodeForm::Scalar(scalar) => {
                let rank = scalar.rank(cursor.cell(self.node, row));
                self.values.iter().any(|value| scalar.rank(cell_of(value)) == rank)
            }
            NodeForm::Text { .. } => {
                let text = cursor.instance.text(self.node, row);
                self.values.iter().any(|value| matches!(value, Value::Str(listed) if *listed == text))
            }
            NodeForm::Array | NodeForm::Repeat => self.values.contains(&cursor.value(self.node, row)),
        }
    }

    /// Gives a listed value to each row that lacks one, or to all.
    fn replace(&self, draft: &mut InputDraft, keeps_legal: bool) {
        let cursor = RowCursor::new(draft.nodes, &draft.instance);
        let is_counted = draft.nodes[self.node].count.is_some();
        // A few of the values, so that they repeat.
        let few = draft.sampler.rng.usize(1..=self.values.len()).max(2);
        let favourites =
            draft.sampler.rng.choose_multiple(&self.values, if draft.is_fresh { few } else { 0 });
        let value = |row: usize| {
            let own = cursor.value(self.node, row);
            if !cursor.is_present(self.node, row) || keeps_legal && self.holds(row, &cursor) {
                return own;
            }
            let fits = |value: &&Value| !is_counted || value.length() == own.length();
            let favourite = draft.sampler.rng.choice(&favourites).copied().filter(fits);
            favourite
                .or_else(|| self.values.iter().filter(fits).min_by_key(|value| value.length()))
                .cloned()
                .unwrap_or(own)
        };
        let values: Vec<_> = cursor.groups(self.node).map(value).collect();
        draft.set_values(self.node, &values);
    }
}

impl Kind for Listed {
    fn check(&self, cursor: RowCursor) -> Result<(), Violation> {
        let is_stray = |row: &usize| cursor.is_present(self.node, *row) && !self.holds(*row, &cursor);
        let Some(row) = cursor.groups(self.node).find(is_stray) else { return Ok(()) };
        let (subject, listed) = (cursor.subject(self.node, row), Value::Array(self.values.clone()));
        let found = cut(&cursor.value(self.node, row).to_string(), 40);
        Err(Violation::at(self.node, row, format!("`{subject}` must be one of {listed}, but is {found}")))
    }

    fn conditions(&self, nodes: &Nodes) -> Vec<Condition> {
        let lengths = self.values.iter().filter_map(Value::length);
        let ends = [(Operator::AtLeast, lengths.clone().min()), (Operator::AtMost, lengths.max())];
        ends.into_iter()
            .filter_map(|(operator, end)| {
                Some(Condition::on(self.node, operator, Term::constant(end?), nodes))
            })
            .collect()
    }

    fn choices(&self, nodes: &Nodes) -> Option<(NodeId, Vec<i64>)> {
        let mut cells = Vec::new();
        collect_cells(&Value::Array(self.values.clone()), &mut cells);
        Some((nodes.leaf(self.node), cells))
    }

    /// A scalar needs no more than its choices.
    fn arranges(&self, nodes: &Nodes) -> Vec<NodeId> {
        if nodes[self.node].is_sequence() { nodes.levels(self.node).collect() } else { Vec::new() }
    }

    fn draw(&self, draft: &mut InputDraft) {
        self.replace(draft, false);
    }

    fn mend(&self, draft: &mut InputDraft) {
        self.replace(draft, true);
    }
}

fn collect_cells(value: &Value, cells: &mut Vec<i64>) {
    if value.length().is_none() {
        return cells.push(cell_of(value));
    }
    for element in value.elements().iter() {
        collect_cells(element, cells);
    }
}
