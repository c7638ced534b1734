//! A sequence of calls to and from its two arrays: the names that are called, and the arguments of each.

use super::values::{argument, push_value};
use crate::schema::Value;
use crate::schema::cursor::RowCursor;
use crate::schema::error::Violation;
use crate::schema::instance::Instance;
use crate::schema::node::{NodeId, Nodes, ROOT};

/// Where the arguments of a class's calls stand.
#[derive(Debug, Clone)]
pub struct CallSteps {
    pub class: String,
    pub calls: NodeId,
    /// Holds the number of each call's method, from 1.
    pub selector: NodeId,
    /// Each method's name and parameters.
    pub methods: Vec<(String, Vec<NodeId>)>,
}

impl CallSteps {
    fn constructor(&self, nodes: &Nodes) -> impl Iterator<Item = NodeId> {
        nodes.children(ROOT).filter(|node| *node != self.calls)
    }

    pub fn read(&self, nodes: &Nodes, input: &[Value]) -> Result<Instance, Violation> {
        let unfit = || Violation::new(format!("these are not calls to `{}`", self.class));
        let [Value::Array(names), Value::Array(arguments)] = input else { return Err(unfit()) };
        let (Some((first, later)), true) = (arguments.split_first(), names.len() == arguments.len()) else {
            return Err(unfit());
        };
        let mut instance = Instance::empty(nodes);
        for (node, value) in self.constructor(nodes).zip(first.elements().iter()) {
            push_value(&mut instance, nodes, node, value)?;
        }
        instance.push_group(self.calls, later.len());
        let parameters: Vec<NodeId> =
            nodes.children(self.calls).filter(|node| *node != self.selector).collect();
        for (name, values) in names[1..].iter().zip(later) {
            let is_called = |(method, _): &(String, _)| matches!(name, Value::Str(name) if name == method);
            let method = self.methods.iter().position(is_called).ok_or_else(unfit)?;
            instance.column_mut(self.selector).push(method as i64 + 1);
            let values = values.elements();
            for &node in &parameters {
                match self.methods[method].1.iter().position(|own| *own == node) {
                    Some(at) => push_value(&mut instance, nodes, node, values.get(at).ok_or_else(unfit)?)?,
                    None if nodes[node].is_sequence() => instance.push_group(node, 0),
                    None => instance.column_mut(node).push(0),
                }
            }
        }
        Ok(instance)
    }

    pub fn write(&self, cursor: &RowCursor) -> Vec<Value> {
        let first = self.constructor(cursor.nodes).map(|node| argument(cursor, node, 0)).collect();
        let (mut names, mut arguments) = (vec![Value::Str(self.class.clone())], vec![Value::Array(first)]);
        for row in cursor.instance.rows(self.calls, 0) {
            let (name, parameters) = &self.methods[cursor.cell(self.selector, row) as usize - 1];
            names.push(Value::Str(name.clone()));
            arguments
                .push(Value::Array(parameters.iter().map(|node| argument(cursor, *node, row)).collect()));
        }
        vec![Value::Array(names), Value::Array(arguments)]
    }
}
