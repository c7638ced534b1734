//! Holding a solution's files to the problem's rules on size and language, before they are built.
//!
//! A judge that has such rules refuses the submission outright, so breaking one is a `CE` here.

use std::path::Path;

use bytesize::ByteSize;

use crate::model::SourceRules;
use crate::paths::files_of;

/// Why the solution at `path` is not taken.
pub fn refusal(rules: &SourceRules, path: &Path) -> Option<String> {
    too_large(rules.max_size, path).or_else(|| in_a_forbidden_language(rules, path))
}

fn too_large(limit: Option<u64>, path: &Path) -> Option<String> {
    let limit = limit?;
    let size: u64 = files_of(path).filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum();
    if size <= limit {
        return None;
    }
    Some(format!("its code is {}; the limit is {}", ByteSize(size), ByteSize(limit)))
}

/// One file in an allowed language is enough: a C++ program may have parts in C.
fn in_a_forbidden_language(rules: &SourceRules, path: &Path) -> Option<String> {
    let rule = rules.languages.as_ref()?;
    let language_of = |file: &Path| rule.by_extension.get(file.extension()?.to_str()?);
    let used: Vec<_> = files_of(path).filter_map(|file| language_of(&file)).collect();
    if used.iter().any(|language| language.is_allowed) {
        return None;
    }
    Some(format!("it is in {}; the package allows only {}", used.first()?.name, rule.allowed.join(", ")))
}
