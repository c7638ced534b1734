//! From a plan to verdicts. Every command gets its verdicts from [`Evaluator::evaluate`].

mod admission;
mod audit;
mod bless;
mod built_in;
mod cast;
mod data;
mod evaluation;
mod evaluator;
mod inference;
mod interactive;
mod margins;
mod schedule;
mod solution;
mod stamp;
mod tool;
mod validator;
mod verdict;

pub use audit::audit;
pub use bless::Bless;
pub use built_in::serve_if_worker;
pub use data::input_bytes;
pub use evaluation::{Evaluation, RecordContext};
pub use evaluator::Evaluator;
pub use inference::Trial;
pub use schedule::{Engine, Event, Judged, Policy};
pub use solution::{BuiltSolution, Halt};
pub use stamp::{fingerprint, stamp};
pub use tool::BuiltTool;
pub use validator::Validator;
pub use verdict::failure_of;
