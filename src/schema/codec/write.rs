//! Writes an input as its format says: one space between values, and a line feed after every line.

use super::{Item, Step};
use crate::schema::instance::Instance;
use crate::schema::node::{Form, NodeId, Nodes, element_of};

pub fn write(nodes: &Nodes, steps: &[Step], instance: &Instance) -> String {
    let mut writer = Writer { nodes, instance, text: String::new(), is_line_empty: true };
    writer.steps(steps, 0);
    writer.text
}

struct Writer<'a> {
    nodes: &'a Nodes,
    instance: &'a Instance,
    text: String,
    is_line_empty: bool,
}

impl Writer<'_> {
    /// Writes one row of the sequence in which the steps stand.
    fn steps(&mut self, steps: &[Step], row: usize) {
        for step in steps {
            match step {
                Step::Line(items) => self.line(items, row),
                Step::Repeat { node, body, .. } => {
                    for round in self.instance.rows(*node, row) {
                        self.steps(body, round);
                    }
                }
                Step::Either { selector, branches, .. } => {
                    let number = self.instance.column(*selector).get(row) as usize;
                    self.steps(&branches[number - 1].steps, row);
                }
            }
        }
    }

    fn line(&mut self, items: &[Item], row: usize) {
        for item in items {
            match item {
                Item::Literal(literal) => self.next_token().push_str(literal),
                Item::Field(node) => self.value(*node, row),
            }
        }
        self.text.push('\n');
        self.is_line_empty = true;
    }

    fn value(&mut self, node: NodeId, row: usize) {
        let instance = self.instance;
        match self.nodes[node].form {
            Form::Scalar(scalar) => scalar.print(instance.column(node).get(row), self.next_token()),
            Form::Text { .. } if instance.rows(node, row).is_empty() => {}
            Form::Text { .. } => self.next_token().push_str(&instance.text(node, row)),
            Form::Array | Form::Repeat => {
                for element in instance.rows(node, row) {
                    self.value(element_of(node), element);
                }
            }
        }
    }

    fn next_token(&mut self) -> &mut String {
        if !self.is_line_empty {
            self.text.push(' ');
        }
        self.is_line_empty = false;
        &mut self.text
    }
}
