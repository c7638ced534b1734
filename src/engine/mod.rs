//! From a plan to verdicts. Every command gets its verdicts from [`Referee::evaluate`].

mod admission;
mod audit;
mod bless;
mod built_in;
mod cast;
mod contestant;
mod data;
mod evaluation;
mod inference;
mod interactive;
mod margins;
mod merge;
mod referee;
mod schedule;
mod stamp;
mod tally;
mod tool;
mod validator;
mod verdict;

pub use audit::audit;
pub use bless::Bless;
pub use built_in::serve_if_worker;
pub use contestant::{Contestant, Halt};
pub use data::input_bytes;
pub use evaluation::{Evaluation, Subject};
pub use inference::Trial;
pub use merge::merge;
pub use referee::Referee;
pub use schedule::{Engine, Event, Judged, Policy};
pub use stamp::{fingerprint, stamp};
pub use tally::Tally;
pub use tool::BuiltTool;
pub use validator::Validator;
pub use verdict::fault_of;
