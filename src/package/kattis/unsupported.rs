//! The parts of the format that are not judged.
//!
//! Passing over one in silence could pass a submission that the package fails, so each is an error that names
//! its place and says what still happens.

use std::path::Path;

use crate::diag::Diagnostic;
use crate::paths::files_of;

pub const NOT_JUDGED: &str = "this package is not judged";
pub const ONLY_OUTPUT: &str = "only the submissions' output is judged";

/// `what` ends in its verb, as in "graders are".
pub fn unsupported(what: &str, consequence: &str) -> Diagnostic {
    Diagnostic::error(format!("{what} not supported")).help(consequence)
}

pub fn static_validator(root: &Path) -> Option<Diagnostic> {
    let first_file = files_of(&root.join("static_validator")).next()?;
    Some(unsupported("static validators are", ONLY_OUTPUT).in_file(&first_file))
}
