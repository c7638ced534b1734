//! An input to and from the forms in which solutions get it: text on standard input, or a call's arguments.

mod calls;
mod read;
mod values;
mod write;

pub use calls::CallSteps;
pub use read::TextReader;
pub use values::{argument, push_value};
pub use write::write;

use super::node::NodeId;

/// A part of a format, with its names resolved. Reading and writing both follow these.
#[derive(Debug, Clone)]
pub enum FormatStep {
    Line(Vec<LineItem>),
    Repeat {
        node: NodeId,
        body: Vec<FormatStep>,
        /// For a repeat with no count, the literal line after its last round. Empty for the end of the input.
        until: Vec<String>,
    },
    Either {
        selector: NodeId,
        branches: Vec<Branch>,
        /// The nodes of all its branches, which need a cell in the others too.
        members: Vec<NodeId>,
    },
}

#[derive(Debug, Clone)]
pub enum LineItem {
    Literal(String),
    Field(NodeId),
}

#[derive(Debug, Clone)]
pub struct Branch {
    /// For each of its first tokens, the literal that it must be, if it is one.
    pub marks: Vec<Option<String>>,
    pub steps: Vec<FormatStep>,
}
