//! A built program: the commands that start it, and what its language can tell about a failed run.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::cache::Cache;
use super::language::{Family, Language};
use super::memory;
use super::online_judge::OnlineJudge;
use super::searcher::Searcher;
use super::symptoms;
use super::warm::{Confirmation, Confirmed, JudgedRun, StartPath, WarmHistory};
use crate::model::{Execution, Limits, NamedFiles};
use crate::paths;
use crate::process::{Command, WorkingFile};

/// Something that can be run for each case.
pub struct Program {
    /// What a plain compile and run would start.
    plain: Command,
    /// Starts faster, where the language has a way.
    warm: Option<Command>,
    warm_history: WarmHistory,
    family: Family,
    time_factor: f64,
    pub(super) is_sanitized: bool,
    pub(super) has_harness: bool,
    /// It was built in LeetCode's form.
    pub(super) is_leetcodes: bool,
    /// Starts a JVM that answers many inputs.
    pub(super) search: Option<Command>,
    /// The main file, which may show why a run failed in silence.
    pub(super) source: Option<PathBuf>,
    /// The folder of the copy that an interpreter runs, and the folder of its originals.
    pub(super) copy: Option<(PathBuf, PathBuf)>,
    pub(super) digest: Option<blake3::Hash>,
    pub(super) online_judge: OnlineJudge,
    source_hint: OnceLock<Option<String>>,
    files: Vec<WorkingFile>,
    /// Keeps the build from being evicted.
    _cache: Arc<Cache>,
}

impl Program {
    pub(super) fn new(command: Command, language: Option<&Language>, cache: Arc<Cache>) -> Self {
        Self {
            plain: command,
            warm: None,
            warm_history: WarmHistory::default(),
            family: language.map_or(Family::Other, |language| language.family),
            time_factor: language.map_or(1.0, |language| language.time_factor),
            is_sanitized: false,
            has_harness: false,
            is_leetcodes: false,
            search: None,
            source: None,
            copy: None,
            digest: None,
            online_judge: OnlineJudge::default(),
            source_hint: OnceLock::new(),
            files: Vec::new(),
            _cache: cache,
        }
    }

    /// Adds a faster way to start the same program.
    pub(super) fn with_warm_path(self, command: Command) -> Self {
        Self { warm: Some(command), ..self }
    }

    pub fn plain_command(&self, limits: &Limits) -> Cow<'_, Command> {
        memory::fill_in(&self.plain, limits)
    }

    /// Has `attempt` run and judge the program, warm if it can be, and again wherever the plain path
    /// might give another verdict. This is the only way to the warm command.
    pub fn run_confirmed<T: JudgedRun, E>(
        &self,
        confirmation: Confirmation,
        limits: &Limits,
        mut attempt: impl FnMut(&Command) -> Result<T, E>,
    ) -> Result<Confirmed<T>, E> {
        let Some(warm) = &self.warm else {
            return Ok(Confirmed { result: attempt(&self.plain_command(limits))?, is_flaky: false });
        };
        self.warm_history.confirm(confirmation, limits, |path| match path {
            StartPath::Warm => attempt(&memory::fill_in(warm, limits)),
            StartPath::Plain => attempt(&self.plain_command(limits)),
        })
    }

    pub(super) fn with_files(self, files: Vec<WorkingFile>) -> Self {
        Self { files, ..self }
    }

    /// Its own files, if it was built to run among them.
    pub fn files(&self) -> &[WorkingFile] {
        &self.files
    }

    /// A hash of its sources and its flags, which is the same in any checkout. An executable has none.
    pub fn digest(&self) -> Option<blake3::Hash> {
        self.digest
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

    /// Makes a traceback name the user's own files, and not their copies in the cache.
    pub fn point_at_originals(&self, run: &mut Execution) {
        if let Some((copy, folder)) = &self.copy
            && let Ok(stderr) = str::from_utf8(&run.stderr)
        {
            let folder = paths::from_current_folder(folder);
            run.stderr = stderr.replace(&*copy.to_string_lossy(), &folder.to_string_lossy()).into();
        }
    }

    /// Whether the run died because it was refused memory.
    pub fn ran_out_of_memory(&self, run: &Execution) -> bool {
        symptoms::ran_out_of_memory(run)
    }

    /// The likely causes and mends of a failed run, where its own words would not tell the user.
    pub fn hints(&self, run: &Execution, named_files: &NamedFiles) -> Vec<String> {
        let mut hints = Vec::from_iter(self.online_judge.hint().map(String::from));
        hints.extend(self.symptom(run, named_files));
        if matches!(self.family, Family::C | Family::Cpp) && !self.is_sanitized && symptoms::is_crash(run) {
            hints.push("`--sanitize` may show the line that is to blame".into());
        }
        hints
    }

    fn symptom(&self, run: &Execution, named_files: &NamedFiles) -> Option<String> {
        let is_confined = self.plain.access.is_some();
        if let Some(hint) = symptoms::in_run(run, is_confined, self.is_leetcodes) {
            return Some(hint.to_owned());
        }
        // A class's file may well open files in a `main` that is never called.
        // One that tests ONLINE_JUDGE opens them only where that is undefined, which is told in any case.
        let may_open_files = self.online_judge == OnlineJudge::NotTested
            && !self.has_harness
            && named_files.is_empty()
            && matches!(self.family, Family::C | Family::Cpp);
        let in_source = || symptoms::in_source(self.source.as_ref()?, is_confined, may_open_files);
        self.source_hint.get_or_init(in_source).clone()
    }

    /// A quicker way to try many inputs, which can show only that an answer is right.
    pub fn searcher(&self, limits: &Limits) -> Option<Searcher> {
        Some(Searcher::new(memory::fill_in(self.search.as_ref()?, limits).into_owned(), *limits))
    }
}
