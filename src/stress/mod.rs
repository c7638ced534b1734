//! Finds an input on which a solution fails, and shrinks it.

mod schedule;
mod shrink;
mod space;
mod tree;
