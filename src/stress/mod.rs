//! Finds an input on which a solution fails, shrinks it, and saves it as a case.
//!
//! The [`Schedule`] gives each run a seed and a size, and the [`InputSupply`] makes an input of them. The
//! [`Oracle`] decides whether that input fails, with the answers of the [`References`]. A [`Search`] does this on
//! every core until one fails, [`reduce`] makes that one smaller, and a [`CaseFolder`] keeps it.

mod constants;
mod declare;
mod draw;
mod finding;
mod generator;
mod inputs;
mod measure;
mod oracle;
mod pace;
mod reach;
mod reduce;
mod reducer;
mod references;
mod save;
mod schedule;
mod search;
mod setup;
mod statistics;
mod text_shrinker;
mod worker;

pub use constants::constants;
pub use declare::declare;
pub use draw::draw;
pub use finding::{Blame, Finding};
pub use inputs::InputSupply;
pub use measure::Extent;
pub use oracle::Oracle;
pub use reduce::{Reduced, reduce};
pub use references::{ReferenceAnswer, References};
pub use save::{CaseFolder, Saved, refuse_contradiction};
pub use schedule::{Aim, Schedule};
pub use search::{FailingRun, Search};
pub use setup::{StressSetup, solution_of};
pub use statistics::SearchStatistics;
pub use worker::StressWorker;
