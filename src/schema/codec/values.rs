//! Typed values into their columns, and back.

use crate::schema::cursor::RowCursor;
use crate::schema::error::Violation;
use crate::schema::instance::Instance;
use crate::schema::kinds::cell_of;
use crate::schema::node::{NodeForm, NodeId, Nodes, element_of};
use crate::schema::{BinaryTree, Value};
use crate::text::counted;

/// Gives the node one more value, which must be of its type. Only a row of named columns can fail to fit.
pub fn push_value(
    instance: &mut Instance,
    nodes: &Nodes,
    node: NodeId,
    value: &Value,
) -> Result<(), Violation> {
    match (value, nodes.depths_of(node)) {
        (Value::Str(text), _) => instance.push_text(node, text),
        (Value::Array(items), Some(depths)) => {
            let tree = BinaryTree::from_level_order(items).map_err(Violation::new)?.in_order();
            instance.push_group(node, tree.len());
            for (value, depth) in tree {
                instance.column_mut(element_of(node)).push(value);
                instance.column_mut(depths).push(depth);
            }
        }
        (Value::Array(rows), None) if nodes[node].form == NodeForm::Repeat => {
            push_rows(instance, nodes, node, rows)?
        }
        (Value::Array(items), None) => {
            instance.push_group(node, items.len());
            for item in items {
                push_value(instance, nodes, element_of(node), item)?;
            }
        }
        (scalar, _) => instance.column_mut(node).push(cell_of(scalar)),
    }
    Ok(())
}

fn push_rows(instance: &mut Instance, nodes: &Nodes, node: NodeId, rows: &[Value]) -> Result<(), Violation> {
    let columns: Vec<NodeId> = nodes.children(node).collect();
    instance.push_group(node, rows.len());
    for (position, row) in rows.iter().enumerate() {
        let cells = row.elements();
        if cells.len() != columns.len() {
            let (name, found, wanted) = (&nodes[node].name, counted(cells.len(), "value"), columns.len());
            return Err(Violation::at(
                node,
                0,
                format!("`{name}[{position}]` has {found}, but its `columns` are {wanted}"),
            ));
        }
        for (column, cell) in columns.iter().zip(cells.iter()) {
            push_value(instance, nodes, *column, cell)?;
        }
    }
    Ok(())
}

/// The node's value in a row, as a solution gets it.
pub fn argument(cursor: &RowCursor, node: NodeId, row: usize) -> Value {
    let nodes = cursor.nodes;
    let rows = || cursor.instance.rows(node, row);
    match (nodes[node].form, nodes.depths_of(node)) {
        (_, Some(depths)) => {
            let [values, depths] = [element_of(node), depths]
                .map(|node| Vec::from_iter(rows().map(|row| cursor.cell(node, row))));
            BinaryTree::from_in_order(&values, &depths).level_order()
        }
        (NodeForm::Repeat, None) => {
            let columns: Vec<NodeId> = nodes.children(node).collect();
            let cells =
                |row| Value::Array(columns.iter().map(|column| argument(cursor, *column, row)).collect());
            Value::Array(rows().map(cells).collect())
        }
        (NodeForm::Array, None) => {
            Value::Array(rows().map(|row| argument(cursor, element_of(node), row)).collect())
        }
        (NodeForm::Scalar(_) | NodeForm::Text { .. }, None) => cursor.value(node, row),
    }
}
