//! Changing a TOML file by splices.
//!
//! Writing a parsed document out again would lose the user's comments and spacing. So only the bytes that have
//! to change are replaced, and the result is parsed once more before it is saved.

use std::path::Path;

use toml::de::DeTable;

use super::file::{Locked, unwritable};
use super::splice::{self, Splice};
use super::table::Table;
use super::{encoding, spell};
use crate::diag::{Diagnostic, Source};
use crate::text::{self, Decoded};

/// Locks and parses a file, and makes the changes that `plan` asks for. Says whether there were any.
pub fn edit(
    path: &Path,
    plan: impl FnOnce(Table) -> Result<Vec<Splice>, Diagnostic>,
) -> Result<bool, Diagnostic> {
    let file = Locked::new(path)?;
    let bytes = file.read()?;
    let old = text::decode(bytes.clone()).map_err(|cause| Diagnostic::unreadable(path, cause))?;
    let source = Source::new(path, old.text.clone());
    let splices = plan(Table::root(&source, &parse(&source)?))?;
    if splices.is_empty() {
        return Ok(false);
    }
    // Some legacy encodings have two spellings of one character.
    if encoding::encode(&old, &old.text).is_none_or(|again| again != bytes) {
        let cause = format!("its {} would not survive unchanged", old.encoding.name());
        return Err(unwritable(path, cause).help("save it as UTF-8"));
    }
    let new = spliced(&old, splices).map_err(|cause| unwritable(path, cause))?;
    file.write(&new).map(|()| true)
}

pub fn parse(source: &Source) -> Result<DeTable<'_>, Diagnostic> {
    DeTable::parse(&source.text).map(|root| root.into_inner()).map_err(|error| {
        Diagnostic::error(format!("cannot change a file that is not valid TOML: {}", error.message()))
            .at(source, error.span().unwrap_or_default())
    })
}

/// The new file's bytes, once it is certain that the judge can load them.
fn spliced(old: &Decoded, mut splices: Vec<Splice>) -> Result<Vec<u8>, String> {
    splices.sort_by_key(|splice| (splice.span.start, splice.span.end));
    if old.is_guessed() {
        // ASCII is in every legacy encoding, and cannot sway the next guess.
        for splice in &mut splices {
            splice.text = spell::in_ascii(&splice.text);
        }
    }
    let bytes = encoding::encode(old, &splice::apply(&old.text, &splices))
        .ok_or_else(|| format!("{} cannot hold the new text", old.encoding.name()))?;
    if bytes.len() as u64 > text::MAX_FILE_SIZE {
        return Err(format!("it would pass the limit of {}", bytesize::ByteSize(text::MAX_FILE_SIZE)));
    }
    let new = text::decode(bytes.clone()).map_err(|cause| format!("after the change, {cause}"))?;
    DeTable::parse(&text::unix_line_ends(new.text))
        .map_err(|error| format!("the change does not fit its layout ({})", error.message()))?;
    Ok(bytes)
}
