//! Writes an input as its format says: one space between values, and a line feed after every line.

use super::{FormatStep, LineItem};
use crate::schema::instance::Instance;
use crate::schema::node::{NodeForm, NodeId, Nodes, element_of};

pub fn write(nodes: &Nodes, steps: &[FormatStep], instance: &Instance) -> String {
    let mut writer = InputWriter { nodes, instance, text: String::new(), is_line_empty: true };
    writer.steps(steps, 0);
    writer.text
}

struct InputWriter<'a> {
    nodes: &'a Nodes,
    instance: &'a Instance,
    text: String,
    is_line_empty: bool,
}

impl InputWriter<'_> {
    /// Writes one row of the sequence in which the steps stand.
    fn steps(&mut self, steps: &[FormatStep], row: usize) {
        for step in steps {
            match step {
                FormatStep::Line(items) => self.line(items, row),
                FormatStep::Repeat { node, body, .. } => {
                    for round in self.instance.rows(*node, row) {
                        self.steps(body, round);
                    }
                }
                FormatStep::Either { selector, branches, .. } => {
                    let number = self.instance.column(*selector).get(row) as usize;
                    self.steps(&branches[number - 1].steps, row);
                }
            }
        }
    }

    fn line(&mut self, items: &[LineItem], row: usize) {
        for item in items {
            match item {
                LineItem::Literal(literal) => self.next_token().push_str(literal),
                LineItem::Field(node) => self.value(*node, row),
            }
        }
        self.text.push('\n');
        self.is_line_empty = true;
    }

    fn value(&mut self, node: NodeId, row: usize) {
        let instance = self.instance;
        match self.nodes[node].form {
            NodeForm::Scalar(scalar) => scalar.print(instance.column(node).get(row), self.next_token()),
            NodeForm::Text { .. } if instance.rows(node, row).is_empty() => {}
            NodeForm::Text { .. } => self.next_token().push_str(&instance.text(node, row)),
            NodeForm::Array | NodeForm::Repeat => {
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
