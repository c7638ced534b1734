//! What a legal input is. One description reads, checks, draws and shrinks the inputs of a problem, whether they
//! are text on standard input or the arguments of a call.
//!
//! A [`Description`] is what the user wrote: a layout, `params` and `rules`. `build` turns it into a [`Schema`]: a
//! tree of nodes that says where each value stands, and a list of `kinds` that say what the values may be. An input
//! is an [`Instance`], which holds a column for each node. A [`Space`] draws such inputs and shrinks them.
//!
//! There is no I/O here, and nothing knows a signature.

mod binary_tree;
mod build;
mod calls;
mod charset;
mod codec;
mod condition;
mod cursor;
mod dimension;
mod draw;
mod error;
mod expr;
mod format;
mod guess;
mod in_order;
mod instance;
mod kinds;
mod node;
mod params;
mod shrink;
#[cfg(test)]
mod tests;
mod types;
mod value;

use std::ops::Range;

pub use binary_tree::BinaryTree;
pub use calls::{CALL, CALLS, CallLayout};
pub use charset::CharSet;
pub use draw::{Constants, DrawGoal, ExtraRule, Extreme, LARGEST, MAX_CHARS, MAX_ROWS, RangeEnd, Space};
pub use error::{Mistake, Origin, Violation};
pub use expr::{Expr, Number, Operator, is_plain_name};
pub use guess::{Guess, guess_sub_tests};
pub use instance::Instance;
pub use params::{Bounds, Constraint, Constraints, Order, Shape};
pub use shrink::{Halted, Probe};
pub use types::{MAX_NESTING, Type};
pub use value::Value;

use codec::{CallSteps, FormatStep, LineItem, TextReader};
use condition::Condition;
use cursor::RowCursor;
use kinds::Kind;
use node::{NodeId, Nodes, ROOT};

/// A description as it is written.
#[derive(Debug, Clone, PartialEq)]
pub struct Description {
    pub layout: Layout,
    /// An input must keep every layer: a built-in problem's own, say, and those of `judge.toml`.
    pub params: Vec<Constraints>,
    pub rules: Vec<String>,
}

/// Where the values of an input stand.
#[derive(Debug, Clone, PartialEq)]
pub enum Layout {
    /// In text, as this `format` says.
    Format(String),
    /// In a list of values with these names and types.
    Fields(Vec<(String, Type)>),
    /// In the two arrays of a sequence of calls to a class.
    Calls(CallLayout),
}

impl Layout {
    /// Each parameter with its type. A format has none.
    pub fn fields(&self) -> Vec<&(String, Type)> {
        match self {
            Self::Format(_) => Vec::new(),
            Self::Fields(fields) => fields.iter().collect(),
            Self::Calls(calls) => calls.fields().collect(),
        }
    }
}

/// A description that makes sense, ready for use.
#[derive(Debug)]
pub struct Schema {
    description: Description,
    nodes: Nodes,
    /// The nodes that stand in the root.
    fields: Vec<NodeId>,
    /// How text is read and written. Fields have none.
    steps: Vec<FormatStep>,
    /// How a sequence of calls is, where the input is one.
    calls: Option<CallSteps>,
    kinds: Vec<Box<dyn Kind>>,
}

impl Schema {
    pub fn new(description: Description) -> Result<Self, Vec<Mistake>> {
        build::build(description)
    }

    /// From a format, the TOML of a `params` table, and rules.
    pub fn parse(format: &str, params: &str, rules: &[&str]) -> Result<Self, Vec<Mistake>> {
        let params = toml::from_str(params)
            .map_err(|error| vec![Mistake::new(Origin::Param(String::new()), 0..0, error.message())])?;
        let rules = rules.iter().map(|rule| (*rule).to_owned()).collect();
        Self::new(Description { layout: Layout::Format(format.to_owned()), params: vec![params], rules })
    }

    /// This schema with one more layer of `params`.
    pub fn narrowed(&self, params: Constraints) -> Result<Self, Vec<Mistake>> {
        let mut description = self.description.clone();
        description.params.push(params);
        Self::new(description)
    }

    pub fn description(&self) -> &Description {
        &self.description
    }

    /// Whether inputs are text, and not arguments.
    pub fn is_text(&self) -> bool {
        matches!(self.description.layout, Layout::Format(_))
    }

    /// Reads text by the format alone.
    pub fn read(&self, text: &[u8]) -> Result<Instance, Violation> {
        TextReader::new(&self.nodes, text).read(&self.steps)
    }

    /// Reads text, and holds it to `params` and `rules`.
    pub fn check_text(&self, text: &[u8]) -> Result<Instance, Violation> {
        let instance = self.read(text)?;
        let Err(violation) = self.check(&instance) else { return Ok(instance) };
        drop(instance);
        let line =
            violation.cell.and_then(|cell| TextReader::new(&self.nodes, text).line_of(&self.steps, cell));
        Err(Violation { line, field: None, ..violation })
    }

    pub fn write(&self, instance: &Instance) -> String {
        codec::write(&self.nodes, &self.steps, instance)
    }

    /// The arguments must be of the fields' types.
    pub fn instance_of(&self, args: &[Value]) -> Result<Instance, Violation> {
        if let Some(calls) = &self.calls {
            return calls.read(&self.nodes, args);
        }
        let mut instance = Instance::empty(&self.nodes);
        for (position, (field, value)) in self.fields.iter().zip(args).enumerate() {
            codec::push_value(&mut instance, &self.nodes, *field, value)
                .map_err(|violation| Violation { field: Some(position), ..violation })?;
        }
        Ok(instance)
    }

    pub fn check_args(&self, args: &[Value]) -> Result<Instance, Violation> {
        let instance = self.instance_of(args)?;
        self.check(&instance)?;
        Ok(instance)
    }

    pub fn args(&self, instance: &Instance) -> Vec<Value> {
        let cursor = self.cursor(instance);
        match &self.calls {
            Some(calls) => calls.write(&cursor),
            None => self.fields.iter().map(|field| codec::argument(&cursor, *field, 0)).collect(),
        }
    }

    /// The bytes of each sub-test, where the format is nothing but sub-tests and their count or their end.
    pub fn rounds(&self, text: &[u8]) -> Option<Vec<Range<usize>>> {
        self.sub_tests()?;
        TextReader::new(&self.nodes, text).rounds(&self.steps)
    }

    /// The input with only these of its sub-tests.
    fn with_rounds(&self, instance: &Instance, rounds: &[usize]) -> Option<Instance> {
        let tests = self.sub_tests()?;
        let mut excerpt = instance.excerpt(&self.nodes, tests, rounds);
        if let Some(count) = &self.nodes[tests].count {
            excerpt.column_mut(count.term.as_node()?).set(0, rounds.len() as i64);
        }
        Some(excerpt)
    }

    /// The repeat whose rounds are the whole input.
    fn sub_tests(&self) -> Option<NodeId> {
        match &self.steps[..] {
            [FormatStep::Line(head), FormatStep::Repeat { node, .. }]
                if let [LineItem::Field(count)] = head[..] =>
            {
                Some(*node).filter(|node| {
                    self.nodes[*node].count.as_ref().is_some_and(|own| own.term.as_node() == Some(count))
                })
            }
            [FormatStep::Repeat { node, .. }] => Some(*node),
            [FormatStep::Repeat { node, until, .. }, FormatStep::Line(_)] if !until.is_empty() => Some(*node),
            _ => None,
        }
    }

    /// The first kind that the input breaks: those of `params` in the order of their names' places, then the rules.
    fn check(&self, instance: &Instance) -> Result<(), Violation> {
        let checked = self.kinds.iter().try_for_each(|kind| kind.check(self.cursor(instance)));
        checked.map_err(|mut violation| {
            if let Some((node, row)) = &mut violation.cell {
                // A character has no place of its own.
                let scope = self.nodes[*node].scope;
                if matches!(self.nodes[scope].form, node::NodeForm::Text { .. }) {
                    (*node, *row) = (scope, instance.group_of(scope, *row));
                }
                let outermost = self.nodes.around(*node).find(|outer| self.nodes[*outer].scope == ROOT);
                violation.field = match &self.calls {
                    // The names of the calls, or their arguments.
                    Some(calls) => Some(usize::from(![calls.calls, calls.selector].contains(node))),
                    None => self.fields.iter().position(|field| Some(*field) == outermost),
                };
            }
            violation
        })
    }

    fn conditions(&self) -> Vec<Condition> {
        self.kinds.iter().flat_map(|kind| kind.conditions(&self.nodes)).collect()
    }

    /// The nodes that tell how large an input is: sequences, their counts, and numbers of vertices.
    fn sizes(&self) -> Vec<NodeId> {
        let nodes = &self.nodes;
        let counts =
            nodes.ids().filter_map(|node| nodes[node].count.as_ref()).flat_map(|count| count.term.nodes());
        let mut sizes: Vec<_> = nodes.ids().filter(|node| nodes[*node].is_sequence()).chain(counts).collect();
        sizes.extend(self.kinds.iter().flat_map(|kind| kind.sizes()));
        sizes.retain(|node| matches!(nodes[*node].scalar(), None | Some(kinds::Scalar::Integer { .. })));
        sizes
    }

    fn cursor<'a>(&'a self, instance: &'a Instance) -> RowCursor<'a> {
        RowCursor::new(&self.nodes, instance)
    }
}
