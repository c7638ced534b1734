//! An installed compiler or interpreter, as `discovery` found it.
//!
//! This is plain data, so that it can be kept in the cache, and so that `launch` can start a
//! toolchain without knowing how one is found.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// Which sort of toolchain a program is, and so which questions it answers about itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ToolchainKind {
    C,
    Cpp,
    Go,
    Java,
    Kotlin,
    Node,
    Python,
    Rust,
    Unknown,
}

impl ToolchainKind {
    /// Judging by a program's name, with or without a folder and a version.
    pub fn of(program: &str) -> Self {
        let name = program.rsplit('/').next().unwrap_or_default();
        match name.trim_end_matches(|c: char| c.is_ascii_digit() || matches!(c, '.' | '-')) {
            "python" | "pypy" => Self::Python,
            "java" | "javac" => Self::Java,
            "rustc" => Self::Rust,
            _ => Self::Unknown,
        }
    }
}

/// An installed compiler or interpreter, with any version manager's shim in front of it seen through.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Toolchain {
    pub program: PathBuf,
    /// What it needs to read, beyond the system's own folders.
    pub read: Vec<PathBuf>,
    pub env: Vec<(String, String)>,
    /// Where a compiler keeps libraries that its programs need, if the loader does not look there.
    pub library_folder: Option<PathBuf>,
    pub is_clang: bool,
    /// Files and folders that change when the install does.
    pub key_files: Vec<PathBuf>,
    /// Differs between any two installs, and after an update.
    pub identity: String,
}
