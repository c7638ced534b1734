//! Hashes of built programs, for telling whether what one of them made is still what it would make.
//!
//! Contents count, and not where the files lie or when they were saved, so a fresh checkout changes none.

use std::fs::File;
use std::path::Path;

use blake3::Hash;

use super::{BuiltSolution, BuiltTool, Evaluator, Validator};
use crate::paths;

impl BuiltTool<'_> {
    /// Its arguments are no part of this.
    pub fn digest(&self) -> Hash {
        self.program.digest().unwrap_or_else(|| digest_of_files(&self.tool.path))
    }
}

impl BuiltSolution {
    /// `path` is what it was built from.
    pub fn digest(&self, path: &Path) -> Hash {
        match self {
            Self::Program(program) if let Some(digest) = program.digest() => digest,
            _ => digest_of_files(path),
        }
    }
}

impl Evaluator<'_> {
    pub fn interactor_digest(&self) -> Option<Hash> {
        self.interactor.as_ref().map(BuiltTool::digest)
    }
}

impl Validator<'_> {
    pub fn digest(&self) -> Hash {
        let mut digest = blake3::Hasher::new();
        for built in &self.tools {
            digest.update(built.digest().as_bytes()).update(format!("{:?}", built.tool.args).as_bytes());
        }
        digest.finalize()
    }
}

/// A file that cannot be read is an error when it is run.
fn digest_of_files(path: &Path) -> Hash {
    let mut digest = blake3::Hasher::new();
    for file in paths::files_of(path) {
        let _ = File::open(file).and_then(|file| digest.update_reader(file));
    }
    digest.finalize()
}
