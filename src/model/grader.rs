//! Graders: a problem's own `main`, for solutions that are only a function.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The files that are built with each solution, by its language. Most problems have none.
#[derive(Debug, Clone, Default)]
pub struct Graders {
    /// Each key is one of [`Graders::LANGUAGES`].
    pub by_language: BTreeMap<String, Vec<PathBuf>>,
    /// Whether a solution in a language that has none is built by itself, and not refused.
    pub are_optional: bool,
}

impl Graders {
    pub const LANGUAGES: [&str; 4] = ["c", "cpp", "java", "python"];

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.by_language.values().flatten().map(PathBuf::as_path)
    }
}
