//! A PATH argument, which may name one case by its line.

use std::path::{Path, PathBuf};

/// A folder, a file, or `FILE:LINE`.
#[derive(Debug, Clone)]
pub struct Target {
    pub path: PathBuf,
    pub line: Option<usize>,
}

impl From<PathBuf> for Target {
    fn from(path: PathBuf) -> Self {
        let Some((file, number)) = path.to_str().and_then(split_number) else {
            return Self { path, line: None };
        };
        // Editors and error messages give `FILE:LINE:COLUMN`.
        let (file, line) = split_number(file).unwrap_or((file, number));
        Self { path: file.into(), line: Some(line) }
    }
}

/// `TEXT:NUMBER`, unless that whole is the name of a file.
fn split_number(path: &str) -> Option<(&str, usize)> {
    let (rest, number) = path.rsplit_once(':')?;
    let number = number.parse().ok()?;
    if Path::new(path).exists() { None } else { Some((rest, number)) }
}
