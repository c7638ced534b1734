//! A statement's bytes to text.

use std::path::Path;

use encoding_rs::WINDOWS_1252;

use crate::diag::{Diagnostic, Source};
use crate::text;

/// Decodes a statement in any usual encoding. A guess that could matter adds a warning.
pub fn decode(path: &Path, bytes: &[u8], warnings: &mut Vec<Diagnostic>) -> Result<Source, Diagnostic> {
    // The arena indents with no-break spaces. Statistics take a run of them in Windows-1252 for Chinese.
    let is_indented = memchr::memmem::find(bytes, b"\n\xa0\xa0\xa0\xa0").is_some();
    let (text, encoding) = match text::decode(bytes.to_vec()) {
        Ok(decoded) if !decoded.is_guessed() => return Ok(Source::new(path, decoded.text)),
        Ok(decoded) if !is_indented || decoded.text.contains('\u{a0}') => (decoded.text, decoded.encoding),
        Ok(_) => (WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned(), WINDOWS_1252),
        Err(cause) => return Err(Diagnostic::unreadable(path, cause)),
    };
    if text.contains(|c: char| !c.is_ascii() && !c.is_whitespace()) {
        let guess = format!("this statement is not Unicode; read as {}", encoding.name());
        warnings.push(Diagnostic::warning(guess).in_file(path));
    }
    Ok(Source::new(path, text))
}
