//! Formulas: `1 \le a_i, b_i \le 2 \cdot 10^5` as comparisons between expressions.
//!
//! Nothing here knows what a name stands for. That is settled later, against the input's format.

mod arithmetic;
mod chain;
mod display;
mod expression;
mod rewrite;
mod series;
mod term;

pub use chain::chain;
pub use expression::{Expression, Infix, Operation, Referent, Variable};
pub use rewrite::{negation, without_fractions};
pub use series::series;
pub use term::{term, variable};
