//! A problem's statement to cases, a table in `judge.toml` and a solution to start from.
//!
//! A file is parsed into a [`page`], which the reader of one of the [`sites`] turns into a [`Statement`]. That
//! becomes the [`Files`] to write. A wrong example or bound is worse than none, so at each step what is in doubt
//! is refused or left unread, and each repair is reported.

mod declared;
mod english;
mod facts;
mod files;
mod maths;
mod page;
mod prose;
mod sites;
mod source;
mod statement;
mod stdio;
mod stub;
mod tokens;

#[cfg(any(test, fuzzing))]
pub use facts::outline::describe as describe_outline;
pub use files::{Files, ImportTarget, parse_name};
pub use sites::read_statement;
pub use sites::topcoder::parse_literal;
#[cfg(any(test, fuzzing))]
pub use sites::topcoder::understand;
pub use source::read_source;
pub use statement::{StatedInterface, Statement};
pub use stdio::stub as stdio_stub;
pub use stub::StubLanguage;
