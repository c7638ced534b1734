//! A typed value into its columns. The way back is `Cursor::value`.

use crate::schema::Value;
use crate::schema::instance::Instance;
use crate::schema::kinds::cell_of;
use crate::schema::node::{NodeId, element_of};

/// Gives the node one more value, which must be of its type.
pub fn push_value(instance: &mut Instance, node: NodeId, value: &Value) {
    match value {
        Value::Str(text) => instance.push_text(node, text),
        Value::Array(items) => {
            let items = items.iter().filter(|item| **item != Value::Null);
            instance.push_group(node, items.clone().count());
            for item in items {
                push_value(instance, element_of(node), item);
            }
        }
        scalar => instance.column_mut(node).push(cell_of(scalar)),
    }
}
