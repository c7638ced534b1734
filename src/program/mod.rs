//! Turns a source file into something that can be run: languages, toolchains, harnesses and the cache.
//!
//! The rest of the judge knows no language. It gives a path to a [`Builder`] and gets a [`Program`].
//! On the way, `source` gathers the program's files, `language` says which commands apply, `discovery`
//! finds their toolchain, and `family` builds the program, unless `cache` has it already.

mod build;
mod builder;
mod cache;
mod class;
mod control;
mod discovery;
mod environment;
mod family;
mod jvm;
mod language;
mod launch;
mod log;
mod memory;
mod online_judge;
mod runnable;
mod sandbox;
mod searcher;
mod source;
mod spelling;
mod symptoms;
mod toolchain;
mod warm;

use std::fmt::Display;
use std::path::Path;

pub use builder::{BuildOptions, Builder, Recipe};
pub use cache::cache_dir;
pub use discovery::{is_installed, missing_toolchain};
pub use language::{Family, LanguageLayer, Languages};
pub use runnable::Program;
pub use searcher::Searcher;
pub use spelling::TypeNames;
pub use warm::{Confirmation, Confirmed, JudgedRun};

use crate::process::RunError;

/// Why there is no program to run.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BuildError {
    /// The program is to blame, as the compiler's messages tell.
    #[error("{0}")]
    Compile(String),
    /// The machine or the settings are to blame.
    #[error("{0}")]
    Setup(String),
    #[error("interrupted")]
    Interrupted,
}

impl BuildError {
    fn unreadable(path: &Path, cause: impl Display) -> Self {
        Self::Setup(format!("cannot read `{}`: {cause}", path.display()))
    }

    fn unwritable(cause: impl Display) -> Self {
        Self::Setup(format!("cannot write to the build cache: {cause}"))
    }
}

impl From<RunError> for BuildError {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Interrupted => Self::Interrupted,
            failure => Self::Setup(failure.to_string()),
        }
    }
}
