//! Everything that can be asked of an input, a file for each kind.
//!
//! A kind is made from a key of `params` or from a rule, and speaks of a few nodes. A new one is a file here and,
//! if a rule names it, a row in [`RULES`].

mod binary_tree;
mod chain;
pub mod character;
mod distinct;
mod edge_edits;
mod edges;
mod filled_rounds;
mod graph;
mod grid;
pub mod integer;
mod listed;
mod pattern;
mod pattern_text;
mod permutation;
mod range;
pub mod real;
mod repeats;
mod rule;
mod scalar;
mod sorted;
mod tree;
mod tuples;

use std::fmt::Debug;

pub use binary_tree::TreeShape;
pub use chain::chains;
pub use character::Alphabet;
pub use distinct::Distinct;
pub use filled_rounds::FilledRounds;
pub use grid::Grid;
pub use integer::Spread;
pub use listed::Listed;
pub use pattern::Pattern;
pub use range::{Bounded, RangeSubject};
pub use real::{Decimals, MAX_DECIMALS};
pub use rule::FormulaRule;
pub use scalar::{Scalar, cell_of};
pub use sorted::Sorted;
pub use tuples::Tuples;

use super::Instance;
use super::condition::{Condition, SymbolicRanges};
use super::cursor::RowCursor;
use super::dimension::Rearrangement;
use super::draw::InputDraft;
use super::error::Violation;
use super::expr::{Expr, Resolver, Unresolved};
use super::node::{NodeId, Nodes};

/// One demand on an input.
///
/// Only `check` is needed for a right result, since nothing is drawn or shrunk that fails it. The rest make legal inputs
/// by construction. A kind that formulas can say gives `conditions`. Any other `arranges` its nodes once they have
/// values, and must then `mend` them too, which is what keeps it through mutations and steps of shrinking.
pub trait Kind: Debug + Send + Sync {
    /// The first place at which the input breaks it.
    fn check(&self, cursor: RowCursor) -> Result<(), Violation>;

    /// What it asks of single values and lengths.
    fn conditions(&self, _nodes: &Nodes) -> Vec<Condition> {
        Vec::new()
    }

    /// What it asks of lengths, given the ranges of the values: there cannot be ten distinct digits and one more.
    fn room(&self, _ranges: &SymbolicRanges) -> Vec<Condition> {
        Vec::new()
    }

    /// A scalar node, and the only cells that it may have.
    fn choices(&self, _nodes: &Nodes) -> Option<(NodeId, Vec<i64>)> {
        None
    }

    /// The numbers that tell how large its subject is, though they count no sequence: a graph's vertices.
    fn sizes(&self) -> Vec<NodeId> {
        Vec::new()
    }

    /// The nodes that `draw` and `mend` change.
    fn arranges(&self, _nodes: &Nodes) -> Vec<NodeId> {
        Vec::new()
    }

    /// Makes its nodes legal, in one of the shapes that break solutions.
    fn draw(&self, draft: &mut InputDraft) {
        self.mend(draft);
    }

    /// Makes its nodes legal by few changes, and by none where they are.
    fn mend(&self, _draft: &mut InputDraft) {}

    /// How it ties one cell of a node, for whatever changes that cell after `mend`.
    fn link(&self, _node: NodeId, _row: usize, _cursor: &RowCursor) -> Option<Link> {
        None
    }

    /// Makes a small random change that changing one value would not. False if it has none.
    fn mutate(&self, _draft: &mut InputDraft) -> bool {
        false
    }

    /// Parts that are worth dropping together, each with the variable that counts them.
    fn shrink(&self, _cursor: RowCursor) -> Vec<(NodeId, Rearrangement)> {
        Vec::new()
    }

    /// Readies the input for positions to be dropped along a variable, as a tree gives up an edge for each vertex.
    /// Gives the sequences that it has seen to.
    fn drop_positions(
        &self,
        _variable: NodeId,
        _change: &Rearrangement,
        _instance: &mut Instance,
        _nodes: &Nodes,
    ) -> Vec<NodeId> {
        Vec::new()
    }
}

/// Why a cell cannot change by itself.
pub enum Link {
    Fixed,
    /// It must equal the cell in this row.
    Twin(usize),
}

/// A rule that is a call, such as `tree(n, u, v)`.
pub struct Call<'a> {
    pub name: &'a str,
    pub args: &'a [Expr],
    pub resolver: Resolver<'a>,
}

pub type Constructor = fn(&Call) -> Result<Box<dyn Kind>, Unresolved>;

/// The kinds that a rule may name.
pub const RULES: &[(&str, Constructor)] = &[
    ("distinct", distinct::from_call),
    ("sorted", sorted::from_call),
    ("permutation", permutation::from_call),
    ("tree", tree::tree),
    ("forest", tree::forest),
    ("connected", graph::connected),
    ("dag", graph::dag),
    ("simple", graph::simple),
    ("simple_directed", graph::simple_directed),
    ("search_tree", binary_tree::search_tree),
    ("full_tree", binary_tree::full_tree),
    ("complete_tree", binary_tree::complete_tree),
];

impl Call<'_> {
    /// The error for arguments that are not like those of the example.
    fn usage(&self, example: &str) -> Unresolved {
        Unresolved::new(self.name, format!("this rule is written `{}({example})`", self.name))
    }
}
