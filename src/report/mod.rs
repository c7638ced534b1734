//! Everything that the judge shows or writes about a run, with a file for each output.
//!
//! Results are counted in one [`Tally`], which ends in a `Report`. Each output is a function of that report
//! alone, so `judge merge` can make any of them from saved JSON.

mod answer;
mod console;
mod csv;
mod diagnostic;
mod failure;
mod feedback;
mod file;
mod fit;
mod github;
mod grade;
mod gradebook;
mod html;
mod junit;
mod making;
mod matrix;
mod merge;
mod progress;
mod reporter;
mod score_table;
mod search;
mod step_summary;
mod style;
mod summary;
mod table;
mod tally;
mod totals;

pub use answer::TriedRun;
pub use console::{Console, Verbosity};
pub use file::ReportFormat;
pub use making::MakingDisplay;
pub use merge::{merge, read_report};
pub use progress::Progress;
pub use reporter::Reporter;
pub use search::{SearchDisplay, ShrinkEnding};
pub use style::{BAD, BOLD, DIM, GOOD, paint};
