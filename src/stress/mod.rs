//! Finds an input on which a solution fails, and shrinks it.
//!
//! A [`Source`] turns each run's ticket into an input, the [`Panel`] judges it, [`Search`] does so on every
//! core until one fails, and [`reduce`] shrinks that one.

mod generator;
mod panel;
mod reach;
mod reduce;
mod save;
mod schedule;
mod search;
mod shrink;
mod source;
mod space;
mod tally;
mod terms;
mod tree;

pub use panel::{Culprit, Finding, Panel, Seat};
pub use reduce::{Reduced, reduce};
pub use save::{FOUND_FILE, Saved, save};
pub use schedule::{Aim, Schedule};
pub use search::{Found, Search};
pub use source::{Source, fingerprint, size_of};
pub use tally::Tally;
pub use terms::Terms;
