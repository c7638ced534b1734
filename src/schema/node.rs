//! The skeleton of an input: a tree of sequences, with scalars as its leaves.
//!
//! A signature and a format both become such a tree. An `int[][]` is an array of arrays of integers, a string is
//! a sequence of characters, and a `repeat` is a sequence whose rows hold several nodes. Everything else in this
//! module works on the tree alone, and so serves both.

use std::iter::successors;
use std::ops::{Index, IndexMut};

use super::expr::{Operator, Reference, Term};
use super::kinds::Scalar;

pub type NodeId = usize;

/// The whole input: a sequence with one row.
pub const ROOT: NodeId = 0;

/// The most sequences that may lie within one another, the root among them.
pub const MAX_DEPTH: usize = 12;

#[derive(Debug, Clone)]
pub struct SchemaNode {
    /// The name of the field that it is, or is an element of. A repeat has none.
    pub name: String,
    pub form: NodeForm,
    /// The sequence in each of whose rows it has one value.
    pub scope: NodeId,
    /// How many sequences lie around it.
    pub depth: usize,
    /// Set if it has a value only in some branches of an `either`.
    pub guard: Option<Guard>,
    /// A sequence's length, where that follows from other values.
    pub count: Option<ExactCount>,
    /// Where a scalar's range starts, if that is a constant: vertices and permutations are numbered from there.
    pub first_label: Option<i64>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum NodeForm {
    Scalar(Scalar),
    /// A sequence of one node, its [element](element_of).
    Array,
    /// A sequence of characters: in a format, one token or a whole line.
    Text {
        is_line: bool,
    },
    /// A sequence of any number of nodes.
    Repeat,
}

/// The branches of an `either` in which a node has a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Guard {
    /// The node that holds the number of the branch, from 1.
    pub selector: NodeId,
    /// A bit for each of those numbers.
    pub branches: u64,
}

#[derive(Debug, Clone)]
pub struct ExactCount {
    pub term: Term,
    pub text: String,
}

/// What an array or a text is made of.
pub fn element_of(sequence: NodeId) -> NodeId {
    sequence + 1
}

impl SchemaNode {
    pub fn scalar(&self) -> Option<Scalar> {
        match self.form {
            NodeForm::Scalar(scalar) => Some(scalar),
            _ => None,
        }
    }

    pub fn is_sequence(&self) -> bool {
        self.scalar().is_none()
    }

    pub fn is_character(&self) -> bool {
        self.form == NodeForm::Scalar(Scalar::Character)
    }

    /// Whether it is an array or a text.
    pub fn has_element(&self) -> bool {
        matches!(self.form, NodeForm::Array | NodeForm::Text { .. })
    }
}

/// All the nodes of a description, each after its scope.
#[derive(Debug, Clone)]
pub struct Nodes(Vec<SchemaNode>);

impl Nodes {
    pub fn new() -> Self {
        let root = SchemaNode {
            name: String::new(),
            form: NodeForm::Repeat,
            scope: ROOT,
            depth: 0,
            guard: None,
            count: None,
            first_label: None,
        };
        Self(vec![root])
    }

    pub fn add(&mut self, name: &str, form: NodeForm, scope: NodeId) -> NodeId {
        let depth = self[scope].depth + 1;
        self.0.push(SchemaNode {
            name: name.to_owned(),
            form,
            scope,
            depth,
            guard: None,
            count: None,
            first_label: None,
        });
        self.0.len() - 1
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Every node but the root.
    pub fn ids(&self) -> std::ops::Range<NodeId> {
        1..self.0.len()
    }

    /// The nodes that stand directly in the sequence.
    pub fn children(&self, sequence: NodeId) -> impl Iterator<Item = NodeId> {
        self.ids().filter(move |node| self[*node].scope == sequence)
    }

    /// The node itself, its scope, and so on up to the root.
    pub fn around(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |node| if *node == ROOT { None } else { Some(self[*node].scope) })
    }

    /// Whether `outer` is `inner`, or lies around it.
    pub fn encloses(&self, outer: NodeId, inner: NodeId) -> bool {
        self.around(inner).any(|node| node == outer)
    }

    /// The first, unless the second lies deeper.
    pub fn deeper(&self, first: NodeId, second: NodeId) -> NodeId {
        if self[second].depth > self[first].depth { second } else { first }
    }

    /// The node itself, its element, and so on down to a scalar.
    pub fn levels(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |node| if self[*node].has_element() { Some(element_of(*node)) } else { None })
    }

    /// The scalar at the bottom of an array or a text.
    pub fn leaf(&self, node: NodeId) -> NodeId {
        self.levels(node).last().unwrap_or(node)
    }

    /// The scalar or the text at the bottom of an array.
    pub fn innermost_element(&self, node: NodeId) -> NodeId {
        self.levels(node).find(|level| self[*level].form != NodeForm::Array).unwrap_or(node)
    }

    /// For a binary tree, the node that holds the depth of each of its elements.
    pub fn depths_of(&self, tree: NodeId) -> Option<NodeId> {
        let after_element = element_of(tree) + 1;
        let is_tree = self[tree].form == NodeForm::Array
            && self.0.get(after_element).is_some_and(|node| node.scope == tree);
        is_tree.then_some(after_element)
    }

    /// The field of which the node is a part.
    pub fn field_of(&self, node: NodeId) -> NodeId {
        self.around(node).find(|node| !self[self[*node].scope].has_element()).unwrap_or(ROOT)
    }

    /// The sequence from whose current row a reference starts.
    pub fn base_of(&self, reference: &Reference) -> NodeId {
        self.around(self[reference.node].scope).nth(reference.indices.len()).unwrap_or(ROOT)
    }

    /// Whether the rows of two sequences pair up by their positions, as those of `from[]` and `to[]` do.
    pub fn are_parallel(&self, a: NodeId, b: NodeId) -> bool {
        let (first, second) = (&self[a], &self[b]);
        let are_arrays = first.form == NodeForm::Array && second.form == NodeForm::Array;
        a != ROOT && b != ROOT && first.scope == second.scope && (are_arrays || self.have_one_count(a, b))
    }

    pub fn have_one_count(&self, a: NodeId, b: NodeId) -> bool {
        matches!((&self[a].count, &self[b].count), (Some(a), Some(b)) if a.term == b.term)
    }

    /// Whether the node tells which branch of an `either` is taken.
    pub fn is_selector(&self, node: NodeId) -> bool {
        self.0.iter().any(|other| other.guard.is_some_and(|guard| guard.selector == node))
    }

    /// A term that is 1 where the node has a value, and else 0.
    pub fn presence(&self, node: NodeId) -> Term {
        let Some(Guard { selector, branches }) = self[node].guard else { return Term::constant(true) };
        let is_taken = |branch| Term::binary(Operator::Equal, Term::value(selector), Term::constant(branch));
        let taken = (1..64_i64).filter(|branch| branches >> branch & 1 == 1).map(is_taken);
        taken.reduce(|any, next| Term::binary(Operator::Or, any, next)).unwrap_or(Term::constant(false))
    }
}

impl Index<NodeId> for Nodes {
    type Output = SchemaNode;

    #[inline]
    fn index(&self, node: NodeId) -> &SchemaNode {
        &self.0[node]
    }
}

impl IndexMut<NodeId> for Nodes {
    fn index_mut(&mut self, node: NodeId) -> &mut SchemaNode {
        &mut self.0[node]
    }
}
