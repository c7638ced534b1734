//! Holding a solution's files to the problem's rules on size and language, before they are built.
//!
//! A judge that has such rules refuses the submission outright, so breaking one is a `CE` here.

use std::path::{Path, PathBuf};

use bytesize::ByteSize;

use crate::model::{PlannedSolution, SourceRules};
use crate::paths::files_of;

/// Why the solution is not taken.
pub fn refusal(rules: &SourceRules, solution: &PlannedSolution) -> Option<String> {
    if rules.max_size.is_none() && rules.languages.is_none() {
        return None;
    }
    let files: Vec<_> = match &solution.student_program {
        Some(program) => program.files().map(|file| file.location.clone()).collect(),
        None => files_of(solution.path.as_ref()?).collect(),
    };
    too_large(rules.max_size, &files).or_else(|| in_a_forbidden_language(rules, &files))
}

fn too_large(limit: Option<u64>, files: &[PathBuf]) -> Option<String> {
    let limit = limit?;
    let size: u64 = files.iter().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum();
    if size <= limit {
        return None;
    }
    Some(format!("its code is {}; the limit is {}", ByteSize(size), ByteSize(limit)))
}

/// One file in an allowed language is enough: a C++ program may have parts in C.
fn in_a_forbidden_language(rules: &SourceRules, files: &[PathBuf]) -> Option<String> {
    let rule = rules.languages.as_ref()?;
    let language_of = |file: &Path| rule.by_extension.get(file.extension()?.to_str()?);
    let used: Vec<_> = files.iter().filter_map(|file| language_of(file)).collect();
    if used.iter().any(|language| language.is_allowed) {
        return None;
    }
    Some(format!("it is in {}; the package allows only {}", used.first()?.name, rule.allowed.join(", ")))
}
