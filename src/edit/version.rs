//! Telling whether a file is still what it was, by its contents: its times are too coarse for that.

use std::fs::File;
use std::path::Path;

/// A file's contents at one moment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileVersion {
    Missing,
    /// It is there, but it is no regular file or cannot be read.
    Unreadable,
    Contents(blake3::Hash),
}

impl FileVersion {
    pub fn of(path: &Path) -> Self {
        if !path.exists() {
            return Self::Missing;
        }
        // Opening a named pipe would wait for a writer.
        if !path.is_file() {
            return Self::Unreadable;
        }
        let mut hash = blake3::Hasher::new();
        match File::open(path).and_then(|file| hash.update_reader(file)) {
            Ok(hash) => Self::Contents(hash.finalize()),
            Err(_) => Self::Unreadable,
        }
    }

    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self::Contents(blake3::hash(bytes))
    }
}
