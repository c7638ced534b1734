//! Characters, and the `chars` that they may be. A cell holds a character's code.

use super::Kind;
use crate::schema::cursor::Cursor;
use crate::schema::error::Violation;
use crate::schema::instance::character;
use crate::schema::node::{Form, NodeId};
use crate::schema::{CharSet, Value};

/// Every character of a node is in a set.
#[derive(Debug)]
pub struct Alphabet {
    pub node: NodeId,
    pub chars: CharSet,
}

impl Kind for Alphabet {
    fn check(&self, cursor: Cursor) -> Result<(), Violation> {
        let column = cursor.instance.column(self.node);
        let Some(row) = column.find(0..column.len(), |cell| !self.chars.contains(character(cell))) else {
            return Ok(());
        };
        let scope = cursor.nodes[self.node].scope;
        let holder = match cursor.nodes[scope].form {
            Form::Text { .. } => cursor.subject(scope, cursor.instance.group_of(scope, row)),
            _ => cursor.subject(self.node, row),
        };
        let (stray, chars) = (Value::Char(character(column.get(row))), &self.chars);
        Err(Violation::at(self.node, row, format!("`{holder}` holds {stray}, which is not one of `{chars}`")))
    }
}
