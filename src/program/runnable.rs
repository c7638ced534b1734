//! A built program.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::cache::Cache;
use super::family::java;
use super::language::{Family, Language};
use super::searcher::Searcher;
use super::symptoms;
use crate::model::{Execution, Limits};
use crate::process::Command;

/// Something that can be run for each case.
pub struct Program {
    command: Command,
    family: Family,
    time_factor: f64,
    pub(super) is_sanitized: bool,
    pub(super) has_harness: bool,
    /// Starts a JVM that answers many inputs.
    pub(super) search: Option<Command>,
    pub(super) source: Option<PathBuf>,
    source_hint: OnceLock<Option<&'static str>>,
    /// Keeps the build from being evicted.
    _cache: Arc<Cache>,
}

impl Program {
    pub(super) fn new(command: Command, language: Option<&Language>, cache: Arc<Cache>) -> Self {
        Self {
            command,
            family: language.map_or(Family::Other, |language| language.family),
            time_factor: language.map_or(1.0, |language| language.time_factor),
            is_sanitized: false,
            has_harness: false,
            search: None,
            source: None,
            source_hint: OnceLock::new(),
            _cache: cache,
        }
    }

    pub fn command(&self, limits: &Limits) -> Cow<'_, Command> {
        match self.family {
            Family::Java => Cow::Owned(java::within(&self.command, limits)),
            _ => Cow::Borrowed(&self.command),
        }
    }

    pub fn time_factor(&self) -> f64 {
        self.time_factor
    }

    /// Whether it was built with sanitizers, whose own memory no limit allows for.
    pub fn lifts_memory_limit(&self) -> bool {
        self.is_sanitized
    }

    /// Whether it takes its arguments and gives its result in wire form.
    pub fn has_harness(&self) -> bool {
        self.has_harness
    }

    /// Whether the run died because it was refused memory.
    pub fn ran_out_of_memory(&self, run: &Execution) -> bool {
        symptoms::ran_out_of_memory(run)
    }

    /// The likely cause of a failed run, where its own words would not tell the user.
    pub fn hint(&self, run: &Execution) -> Option<String> {
        let is_confined = self.command.access.is_some();
        let from_source =
            || self.source_hint.get_or_init(|| symptoms::in_source(self.source.as_ref()?, is_confined));
        symptoms::in_run(run, is_confined)
            .or_else(|| from_source().filter(|_| run.stderr.is_empty()))
            .map(str::to_owned)
    }

    /// A quicker way to try many inputs, whose word is good only for a right answer.
    pub fn searcher(&self, limits: &Limits) -> Option<Searcher> {
        Some(Searcher::new(java::within(self.search.as_ref()?, limits), *limits))
    }
}
