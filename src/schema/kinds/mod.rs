//! Everything that can be asked of an input, a file for each kind.
//!
//! A kind is made from a key of `params` or from a rule, and speaks of a few nodes. A new one is a file here and,
//! if a rule names it, a row in [`RULES`].

mod character;
mod distinct;
mod edges;
mod graph;
mod grid;
mod integer;
mod listed;
mod pattern;
mod permutation;
mod range;
mod real;
mod rule;
mod scalar;
mod sorted;
mod tree;
mod tuples;

use std::fmt::Debug;

pub use character::Alphabet;
pub use distinct::Distinct;
pub use grid::Grid;
pub use listed::Listed;
pub use pattern::Pattern;
pub use range::{Measure, Range};
pub use real::{Decimals, MAX_DECIMALS};
pub use rule::Rule;
pub use scalar::{Scalar, cell_of};
pub use sorted::Sorted;
pub use tuples::Tuples;

use super::cursor::Cursor;
use super::error::Violation;
use super::expr::{Expr, Resolver, Unresolved};

/// One demand on an input.
pub trait Kind: Debug + Send + Sync {
    /// The first place at which the input breaks it.
    fn check(&self, cursor: Cursor) -> Result<(), Violation>;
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
];

impl Call<'_> {
    /// The error for arguments that are not like those of the example.
    fn usage(&self, example: &str) -> Unresolved {
        Unresolved::new(self.name, format!("this rule is written `{}({example})`", self.name))
    }
}
