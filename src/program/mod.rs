//! A source file to something runnable: languages, harnesses, toolchains and the build cache.

mod build;
mod builder;
mod cache;
mod discovery;
mod family;
mod language;
mod launch;
mod runnable;
mod sandbox;
mod searcher;
mod source;
mod symptoms;
mod toolchain;

use std::fmt::Display;
use std::path::Path;

pub use builder::{BuildOptions, Builder, Recipe};
pub use cache::cache_dir;
pub use language::Languages;
pub use runnable::Program;
pub use searcher::Searcher;

use crate::process::RunError;

/// Why there is no program to run.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BuildError {
    /// The program's own fault, in the compiler's words.
    #[error("{0}")]
    Compile(String),
    /// The machine's or the settings' fault.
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
