//! Tests that a package describes but does not hold, which are made before they are judged.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{Case, Tool};

/// Until one is made, its case names files that are not there, so it can only fail.
#[derive(Debug, Default)]
pub struct UnshippedTests {
    /// The solution whose output is the answer.
    pub answered_by: PathBuf,
    /// By the file of its case. Each lacks its answer, and one that has a generator lacks its input too.
    pub generators: BTreeMap<PathBuf, Option<GeneratorCall>>,
}

impl UnshippedTests {
    /// Leaves only what is there, for a command that has no need of every test.
    pub fn keep_shipped(&self, cases: &mut Vec<Case>) {
        cases.retain(|case| !matches!(self.generators.get(&*case.file), Some(Some(_))));
        for case in cases.iter_mut().filter(|case| self.generators.contains_key(&*case.file)) {
            case.expected = None;
        }
    }
}

/// One run of a generator, with exactly the tool's arguments.
#[derive(Debug, Clone)]
pub struct GeneratorCall {
    pub tool: Tool,
    /// The file in its working folder that is the input, where that is not what it prints.
    pub file: Option<String>,
}
