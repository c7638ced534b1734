//! What the judge talks about: values, problems, cases and verdicts. No I/O.

mod case;
pub mod constraint;
mod execution;
mod language;
mod limits;
mod name;
mod signature;
mod value;
mod verdict;
pub mod wire;

pub use case::{Answer, Case, Input, Text};
pub use constraint::{Constraint, Constraints, Violation};
pub use execution::{Execution, Output, Status, Stop};
pub use language::LanguageSettings;
pub use limits::{Limits, parse_duration, parse_size};
pub use name::{name_key, snake_case};
pub use signature::{MAX_NESTING, Param, Signature, Type};
pub use value::Value;
pub use verdict::Verdict;
