//! `one_of`: a value is one of a list.

use super::{Kind, cell_of};
use crate::schema::Value;
use crate::schema::cursor::Cursor;
use crate::schema::error::Violation;
use crate::schema::node::{Form, NodeId};
use crate::text::cut;

#[derive(Debug)]
pub struct Listed {
    pub node: NodeId,
    /// Of the node's type.
    pub values: Vec<Value>,
}

impl Listed {
    fn holds(&self, row: usize, cursor: &Cursor) -> bool {
        match cursor.nodes[self.node].form {
            Form::Scalar(scalar) => {
                let rank = scalar.rank(cursor.cell(self.node, row));
                self.values.iter().any(|value| scalar.rank(cell_of(value)) == rank)
            }
            Form::Text { .. } => {
                let text = cursor.instance.text(self.node, row);
                self.values.iter().any(|value| matches!(value, Value::Str(listed) if *listed == text))
            }
            Form::Array | Form::Repeat => self.values.contains(&cursor.value(self.node, row)),
        }
    }
}

impl Kind for Listed {
    fn check(&self, cursor: Cursor) -> Result<(), Violation> {
        let is_stray = |row: &usize| cursor.is_present(self.node, *row) && !self.holds(*row, &cursor);
        let Some(row) = cursor.groups(self.node).find(is_stray) else { return Ok(()) };
        let (subject, listed) = (cursor.subject(self.node, row), Value::Array(self.values.clone()));
        let found = cut(&cursor.value(self.node, row).to_string(), 40);
        Err(Violation::at(self.node, row, format!("`{subject}` must be one of {listed}, but is {found}")))
    }
}
