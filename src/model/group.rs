//! Test groups: cases that share their settings, as those of one subtask do.

use std::collections::BTreeMap;
use std::iter;
use std::path::PathBuf;
use std::sync::Arc;

use super::Tool;
use crate::schema::Schema;

/// What the cases of a group have in common.
#[derive(Debug, Clone, Default)]
pub struct TestGroup {
    /// Such as `secret/small`.
    pub name: String,
    /// Follow a checker's or an interactor's own arguments.
    pub checker_args: Vec<String>,
    /// Follow the own arguments of the validator at this path.
    pub validator_args: BTreeMap<PathBuf, Vec<String>>,
    /// Given to the solution, and to each validator after its own.
    pub solution_args: Vec<String>,
    /// A folder of files that the solution and the validators find in their working folders.
    pub files: Option<PathBuf>,
    /// The problem's schema with the group's own `params`, if it has any.
    pub schema: Option<Arc<Schema>>,
    pub credit: Credit,
    /// Whether all of its cases are hidden from students.
    pub is_hidden: bool,
    /// How many tests `judge generate` draws for it.
    pub draw: usize,
    /// It makes one more with each of these.
    pub generate: Vec<Tool>,
}

impl TestGroup {
    pub fn asks_for_tests(&self) -> bool {
        self.draw > 0 || !self.generate.is_empty()
    }

    /// The file names of the inputs that it asks for: the drawn ones, and then one for each line of `generate`.
    pub fn planned_inputs(&self) -> Vec<String> {
        let stems =
            iter::repeat_n("drawn".to_owned(), self.draw).chain(self.generate.iter().map(Tool::test_stem));
        let mut numbers = BTreeMap::<String, usize>::new();
        let mut names = Vec::new();
        for stem in stems {
            let number = numbers.entry(stem.clone()).or_default();
            *number += 1;
            names.push(format!("{stem}-{number:02}.in"));
        }
        names
    }
}

/// What becomes of a score that a checker gives a case.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Credit {
    /// It earns nothing. One that stands in place of a verdict must be the whole score.
    #[default]
    Ignored,
    /// The case earns that part of its points, and is accepted only with all of them.
    Partial,
    /// Giving one is the checker's failure. This and the rest are the rules of Kattis packages, where a score
    /// stands beside an acceptance.
    Forbidden,
    /// An accepted case may earn less than its points.
    Bounded,
    /// An accepted case must get one, of any size.
    Unbounded,
    /// It replaces an accepted case's points, and may be negative.
    Legacy { is_required: bool },
}

impl Credit {
    pub fn requires_score(self) -> bool {
        matches!(self, Self::Unbounded | Self::Legacy { is_required: true })
    }
}
