//! A statement's file, or standard input, as text.

use std::io::{self, Read};
use std::path::Path;

use encoding_rs::WINDOWS_1252;

use crate::diag::{Diagnostic, Source};
use crate::text::{self, ReadError};

/// The largest statement that is read. Real ones stay under 100 KiB.
const MAX_SIZE: u64 = 4 << 20;

/// Reads a statement in any usual encoding, with a warning if a guess at that could matter.
pub fn read_source(path: &Path) -> Result<(Source, Option<Diagnostic>), Diagnostic> {
    let (path, bytes) = match path.to_str() {
        Some("-") => (Path::new("<stdin>"), read_standard_input()),
        _ => (path, text::read_bytes(path, MAX_SIZE)),
    };
    let unreadable = |cause| Diagnostic::unreadable(path, cause);
    let bytes = bytes.map_err(unreadable)?;
    let mut decoded = text::decode(bytes.clone()).map_err(unreadable)?;
    // The arena indents with no-break spaces. Statistics take a run of them in Windows-1252 for Chinese.
    let is_indented = memchr::memmem::find(&bytes, b"\n\xa0\xa0\xa0\xa0").is_some();
    if decoded.is_guessed() && is_indented && !decoded.text.contains('\u{a0}') {
        decoded.encoding = WINDOWS_1252;
        decoded.text = WINDOWS_1252.decode_without_bom_handling(&bytes).0.into_owned();
    }
    let could_matter =
        decoded.is_guessed() && decoded.text.contains(|c: char| !c.is_ascii() && !c.is_whitespace());
    let guess = format!("this statement is not Unicode; read as {}", decoded.encoding.name());
    Ok((Source::new(path, decoded.text), could_matter.then(|| Diagnostic::warning(guess).in_file(path))))
}

fn read_standard_input() -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    let length = io::stdin().take(MAX_SIZE + 1).read_to_end(&mut bytes)?;
    if length as u64 > MAX_SIZE { Err(ReadError::TooLarge(MAX_SIZE)) } else { Ok(bytes) }
}
