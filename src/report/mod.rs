//! Everything that the judge shows or writes about a run: one file for each output.

mod console;
mod csv;
mod diagnostic;
mod failure;
mod github;
mod html;
mod junit;
mod live;
mod matrix;
mod outlet;
mod score;
mod style;
mod summary;

pub use console::{Console, Verbosity};
pub use failure::describe_failure;
pub use live::Live;
pub use outlet::{Format, Outlet};
pub use style::{BAD, BOLD, DIM, GOOD, paint};
pub use summary::summarise;
