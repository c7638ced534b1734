//! The known problems, with every layer of settings applied.

use std::collections::HashMap;

use super::options::Options;
use super::pair::PairPattern;
use super::settings::Settings;
use crate::diag::{Diagnostic, nearest};
use crate::model::{Problem, name_key, snake_case};

/// The built-in problems and those of `judge.toml`.
#[derive(Debug)]
pub struct Catalog {
    problems: Vec<Problem>,
    positions: HashMap<String, usize>,
    /// The `pairs` key of each problem's own table.
    pair_patterns: Vec<Option<PairPattern>>,
    top_level: Options,
    flags: Options,
}

impl Catalog {
    pub fn new(settings: &Settings, flags: Options) -> Self {
        let resolve = |(problem, table): &(Problem, Options)| {
            let mut problem = problem.clone();
            Options::apply_all(&[&settings.options, table, &flags], &mut problem);
            if problem.is_unused_built_in {
                let folder = settings.root.join("cases").join(snake_case(&problem.name));
                problem.is_unused_built_in = !folder.exists() && !folder.with_extension("toml").exists();
            }
            problem
        };
        let problems: Vec<_> = settings.problems.iter().map(resolve).collect();
        let positions =
            problems.iter().enumerate().map(|(at, problem)| (name_key(&problem.name), at)).collect();
        let pair_patterns = settings.problems.iter().map(|(_, table)| table.pairs.clone()).collect();
        Self { problems, positions, pair_patterns, top_level: settings.options.clone(), flags }
    }

    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub fn flags(&self) -> &Options {
        &self.flags
    }

    pub fn find(&self, name: &str) -> Option<&Problem> {
        self.positions.get(&name_key(name)).map(|&position| &self.problems[position])
    }

    /// The problems that this project uses, which are the ones to offer.
    pub fn in_use(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| !problem.is_unused_built_in)
    }

    /// The error for a name that is not found. It suggests the one that was meant, which may be one of the `others`.
    pub fn unknown<'a>(&'a self, name: &str, others: &[&'a str]) -> Diagnostic {
        let offered = self.in_use().map(|problem| problem.name.as_str()).chain(others.iter().copied());
        Diagnostic::error(format!("unknown problem `{name}`"))
            .suggest(name, offered.chain(self.nearest(name)))
    }

    /// The known name that this one most likely misspells.
    pub fn nearest(&self, name: &str) -> Option<&str> {
        nearest(name, self.names())
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.problems.iter().map(|problem| problem.name.as_str())
    }

    /// How pairs of files are named, for a known problem or for an undeclared one.
    pub fn pair_pattern(&self, problem: Option<&Problem>) -> Option<&PairPattern> {
        let position = problem.and_then(|problem| self.positions.get(&name_key(&problem.name)));
        let own = position.and_then(|&position| self.pair_patterns[position].as_ref());
        self.flags.pairs.as_ref().or(own).or(self.top_level.pairs.as_ref())
    }

    /// A problem on standard input and output that nothing declares.
    pub fn undeclared(&self, name: &str) -> Problem {
        let mut problem = Problem { name: name.to_owned(), is_undeclared: true, ..Problem::default() };
        Options::apply_all(&[&self.top_level, &self.flags], &mut problem);
        problem
    }
}
