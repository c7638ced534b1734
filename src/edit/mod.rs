//! The only code that writes a user's file: locked, atomic, and with every other byte kept.

mod cases;
mod document;
mod file;
mod problem;
mod spell;
mod style;
mod table;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use cases::{NewCase, NewInput, add_cases, append_case, has_only_others, render_cases, set_expected};
pub use problem::{NewProblem, add_problem, render_problem};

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
pub fn set_text(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let file = Locked::new(path)?;
    let old_and_new = text::read(path).ok().zip(str::from_utf8(bytes).ok());
    let styled = old_and_new.and_then(|(old, new)| style::like(&old, new));
    file.write(styled.as_deref().unwrap_or(bytes))
}
