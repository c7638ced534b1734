//! From a plan to verdicts. Every command gets its verdicts from [`Referee::evaluate`].

mod built_in;
mod contestant;
mod data;
mod evaluation;
mod interactive;
mod merge;
mod referee;
mod schedule;
mod stamp;
mod tally;
mod validator;
mod verdict;

pub use built_in::serve_if_worker;
pub use contestant::{Contestant, Halt, build_tool};
pub use data::input_bytes;
pub use evaluation::{Evaluation, Subject};
pub use merge::merge;
pub use referee::Referee;
pub use schedule::{Bless, Engine, Event, Judged, Policy};
pub use stamp::stamp;
pub use tally::Tally;
pub use validator::Validator;
pub use verdict::fault_of;
