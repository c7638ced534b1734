//! The parts of the format that are not judged.
//!
//! Passing over one in silence could pass a submission that the package fails, so each is an error that names
//! its place and says what still happens.

use std::path::Path;

use crate::diag::{Diagnostic, Source};
use crate::paths::files_of;

pub const NOT_JUDGED: &str = "this package is not judged";
pub const CASES_SKIPPED: &str = "the cases that need this are skipped";
pub const ONLY_VERDICTS: &str = "each case gets its verdict, but no score is worked out or checked";
pub const ONLY_OUTPUT: &str = "only the submissions' output is judged";

/// `what` ends in its verb, as in "graders are".
pub fn unsupported(what: &str, consequence: &str) -> Diagnostic {
    Diagnostic::error(format!("{what} not supported")).help(consequence)
}

/// An error for each folder of programs that is not run.
pub fn folders(root: &Path) -> impl Iterator<Item = Diagnostic> {
    let folders = [
        ("graders", "graders are", ONLY_VERDICTS),
        ("static_validator", "static validators are", ONLY_OUTPUT),
    ];
    folders.into_iter().filter_map(|(name, what, consequence)| {
        let first_file = files_of(&root.join(name)).next()?;
        Some(unsupported(what, consequence).in_file(&first_file))
    })
}

/// The first place where one of these constants would change a verdict.
pub fn constant_in_use(root: &Path, names: &[String]) -> Option<Diagnostic> {
    if names.is_empty() {
        return None;
    }
    let programs = ["output_validator", "output_validators", "input_validators", "include", "submissions"];
    let settings = files_of(&root.join("data")).filter(|file| file.ends_with("test_group.yaml"));
    for file in programs.iter().flat_map(|name| files_of(&root.join(name))).chain(settings) {
        if let Ok(source) = Source::read(&file, &mut Vec::new())
            && let Some(at) = find_constant(&source.text, names)
        {
            return Some(unsupported("filling in this constant is", NOT_JUDGED).at(&source, at..at + 2));
        }
    }
    None
}

/// The offset of the first `{{name}}` or `{{name.variant}}`.
fn find_constant(text: &str, names: &[String]) -> Option<usize> {
    text.match_indices("{{").map(|(at, _)| at).find(|&at| {
        let inside = text[at..].trim_start_matches('{');
        names.iter().filter_map(|name| inside.strip_prefix(name)).any(|after| after.starts_with(['}', '.']))
    })
}
