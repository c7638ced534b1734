//! Paths shortened to what tells them apart, since a page has little room and a cut would take their ends.

use std::collections::{HashMap, HashSet};

use crate::model::Record;
use crate::report::score_table::without_shared_folders;

pub struct ShortNames<'a>(HashMap<&'a str, &'a str>);

impl<'a> ShortNames<'a> {
    /// Each path, which comes with its problem, less the folders that all of that problem's share.
    pub fn within_problems(paths: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let (mut by_problem, mut seen) = (HashMap::<_, Vec<_>>::new(), HashSet::new());
        for (problem, path) in paths.filter(|&(_, path)| path != Record::BUILT_IN && seen.insert(path)) {
            by_problem.entry(problem).or_default().push(path);
        }
        let shortened = |paths: Vec<&'a str>| paths.clone().into_iter().zip(without_shared_folders(paths));
        Self(by_problem.into_values().flat_map(shortened).collect())
    }

    /// The same, but two that would then read alike stay whole, whatever their problems.
    pub fn of(paths: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let Self(mut names) = Self::within_problems(paths);
        let mut counts = HashMap::<_, usize>::new();
        names.values().for_each(|&short| *counts.entry(short).or_default() += 1);
        names.retain(|_, short| counts[short] == 1);
        Self(names)
    }

    pub fn get(&self, path: &'a str) -> &'a str {
        self.0.get(path).copied().unwrap_or(path)
    }
}
