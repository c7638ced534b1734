//! What a package asks of a submission's files, before they are built.

use std::path::Path;

use bytesize::ByteSize;

use crate::model::{Package, is_dialect, language_code};
use crate::paths::files_of;

/// Why the package does not take this submission.
pub fn refusal(package: &Package, path: &Path) -> Option<String> {
    let size: u64 = files_of(path).filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum();
    if let Some(limit) = package.code_limit.filter(|&limit| size > limit) {
        return Some(format!("its code is {}; the limit is {}", ByteSize(size), ByteSize(limit)));
    }
    let codes: Vec<_> = files_of(path).filter_map(|file| language_code(&file)).collect();
    let is_allowed = |code: &&str| package.languages.iter().any(|allowed| is_dialect(allowed, code));
    let foreign = codes.first().filter(|_| !package.languages.is_empty() && !codes.iter().any(is_allowed))?;
    Some(format!("it is in {foreign}; the package allows only {}", package.languages.join(", ")))
}
