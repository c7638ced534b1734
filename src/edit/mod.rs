//! The only code that writes a user's file.
//!
//! A lost file is worse than a failed command. So every write is locked and atomic, and keeps every byte that it
//! does not have to change.

mod cases;
mod document;
mod encoding;
mod file;
mod generated;
mod new_case;
mod problem;
mod saved_input;
mod spell;
mod splice;
mod table;
#[cfg(test)]
mod tests;
mod version;

use std::path::Path;

pub use cases::{add_cases, append_case, has_only_others, render_cases, set_expected};
pub use generated::{GeneratedFiles, Provenance, SeenFile};
pub use new_case::{NewCase, NewInput};
pub use problem::{NewProblem, add_problem, render_problem, set_problem_key};
pub use version::FileVersion;

use crate::diag::Diagnostic;
use crate::text;
use file::Locked;

/// Writes a new file, and its folders. If the file exists it is left alone, and this is `false`.
pub fn create(path: &Path, text: &str) -> Result<bool, Diagnostic> {
    let file = Locked::new(path)?;
    if file.exists() {
        return Ok(false);
    }
    file.write(text.as_bytes()).map(|()| true)
}

/// Makes these bytes the whole file.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    Locked::new(path)?.write(bytes)
}

/// Makes this text the whole file, in the encoding and line ends that it had, where they can hold it.
/// A file that is no longer as it was `read` is left alone.
pub fn set_text(path: &Path, read: FileVersion, bytes: &[u8]) -> Result<(), Diagnostic> {
    let file = Locked::new(path)?;
    if FileVersion::of(path) != read {
        return Err(file::unwritable(path, "it has changed since it was read"));
    }
    let in_its_own_encoding = match (text::read(path), str::from_utf8(bytes)) {
        (Ok(old), Ok(new)) => encoding::encode_with_line_ends(&old, new),
        _ => None,
    };
    file.write(in_its_own_encoding.as_deref().unwrap_or(bytes))
}
