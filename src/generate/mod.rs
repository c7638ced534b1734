//! Makes tests: inputs from a description or a generator, validated, and answered by the reference.
//!
//! One [`TestMaker`] does that for both callers. A [`TestFolder`] keeps a problem's tests among the user's files, as
//! `judge generate` does, and [`supply`] keeps those that a package lacks in the cache. Each remakes a test only
//! when the hash of what it is made from has changed. [`Hardening`] looks for the tests that are still missing, and
//! [`coverage`] says where a set of tests is weak.

mod coverage;
mod drawing;
mod folder;
mod harden;
mod maker;
mod planned;
mod progress;
mod unshipped;

pub use coverage::{blank_answers, coverage};
pub use folder::{TestCounts, TestFolder};
pub use harden::{Hardening, is_declared_wrong};
pub use maker::{MakerSetup, TestMaker};
pub use progress::MakingEvent;
pub use unshipped::{TestParts, supply, supply_plan};
