//! Test groups: cases that share their settings, as those of one subtask do.

use std::collections::BTreeMap;
use std::path::PathBuf;

/// What the cases of a group have in common.
#[derive(Debug, Default)]
pub struct TestGroup {
    /// Such as `secret/small`.
    pub name: String,
    /// Follow a checker's or an interactor's own arguments.
    pub checker_args: Vec<String>,
    /// Follow the own arguments of the validator at this path.
    pub validator_args: BTreeMap<PathBuf, Vec<String>>,
}
