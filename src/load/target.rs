//! A PATH argument.

use std::path::{Path, PathBuf};

/// A folder, a file, or `FILE:LINE`.
#[derive(Debug, Clone)]
pub struct Target {
    pub path: PathBuf,
    pub line: Option<usize>,
}

impl From<PathBuf> for Target {
    fn from(path: PathBuf) -> Self {
        fn split(text: &str) -> Option<(&str, usize)> {
            text.rsplit_once(':').and_then(|(file, number)| Some((file, number.parse().ok()?)))
        }
        match path.to_str().and_then(split).filter(|_| !path.exists()) {
            // Editors and error messages give `FILE:LINE:COLUMN`.
            Some((file, line)) => {
                let (file, line) = split(file).filter(|_| !Path::new(file).exists()).unwrap_or((file, line));
                Self { path: file.into(), line: Some(line) }
            }
            None => Self { path, line: None },
        }
    }
}
