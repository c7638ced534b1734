//! A statement's file, or standard input, as text.
//!
//! Old statements are often in a legacy encoding for the sake of a few no-break spaces. A guess that changes only
//! those is not worth a warning.

use std::path::Path;

use crate::diag::{Diagnostic, Source};
use crate::text;

/// The largest statement that is read. A saved page with its maths rendered stays under 1 MiB.
const MAX_SIZE: u64 = 4 << 20;

/// Reads a statement in any usual encoding, with a warning if a guess at that could matter.
pub fn read_source(path: &Path) -> Result<(Source, Option<Diagnostic>), Diagnostic> {
    let (path, bytes) = match path.to_str() {
        Some("-") => (Path::new("<stdin>"), text::read_standard_input(MAX_SIZE)),
        _ => (path, text::read_bytes(path, MAX_SIZE)),
    };
    let decoded = bytes.and_then(text::decode).map_err(|cause| Diagnostic::unreadable(path, cause))?;
    let could_matter =
        decoded.is_guessed() && decoded.text.contains(|c: char| !c.is_ascii() && !c.is_whitespace());
    let mut warning = None;
    if could_matter {
        let guess = format!("this statement is not Unicode; read as {}", decoded.encoding.name());
        warning = Some(Diagnostic::warning(guess).in_file(path));
    }
    Ok((Source::new(path, decoded.text), warning))
}
