//! A file that the walk met. Routing, pairing and reading all start from one of these.

use std::path::{Path, PathBuf};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    CaseFile,
    /// Any other file. Pairing tells whether it is an input, an answer or neither.
    Data,
}

#[derive(Debug)]
pub struct FoundFile {
    /// As it is reached from the PATH, and shown.
    pub path: PathBuf,
    /// With the links among its folders resolved.
    pub real_path: PathBuf,
    pub kind: FileKind,
    /// The folder that was given, or that holds the file that was given.
    pub root: PathBuf,
    /// Whether the file itself was a PATH.
    pub was_given: bool,
    /// Only the cases on these lines are wanted; all are if there is none.
    pub lines: Vec<usize>,
}

impl FoundFile {
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }
}
