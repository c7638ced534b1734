//! Works out what a path is, gathers its files, and hands it to its language.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use super::build::{Build, Class, SharedState};
use super::language::Language;
use super::sandbox::Sandbox;
use super::source::{self, Folder, Search, Sources};
use super::{BuildError, Languages, Program, family};
use crate::model::Signature;
use crate::paths;
use crate::process::Runner;

/// What holds for every build of a run.
#[derive(Debug, Clone, Default)]
pub struct BuildOptions {
    pub sandbox: bool,
    pub sanitize: bool,
    /// Start a new process for every case.
    pub fresh: bool,
    /// The canonical paths of what a program may not read, unless it is its own source.
    pub secrets: Arc<BTreeSet<PathBuf>>,
}

/// One program to build.
#[derive(Debug, Clone, Copy)]
pub struct Recipe<'a> {
    /// A source file, an executable, or a folder that is one program.
    pub path: &'a Path,
    /// The class and the method to call; `None` for standard input and output.
    pub class: Option<(&'a str, &'a Signature)>,
    /// A checker, an interactor, a generator or a validator: never confined, and never forked.
    pub trusted: bool,
    /// A Kattis package's `include/`.
    pub include: Option<&'a Path>,
}

/// Builds programs, from any number of threads.
pub struct Builder {
    languages: Languages,
    options: BuildOptions,
    /// Opened by the first build, so that a run of built-in solvers touches no cache.
    shared: OnceLock<Result<SharedState, BuildError>>,
}

impl Builder {
    pub fn new(languages: Languages, options: BuildOptions) -> Self {
        Self { languages, options, shared: OnceLock::new() }
    }

    pub fn build(&self, runner: &mut Runner, recipe: &Recipe) -> Result<Program, BuildError> {
        let shared =
            self.shared.get_or_init(|| SharedState::open(&self.options)).as_ref().map_err(Clone::clone)?;
        let path = recipe.path.canonicalize().map_err(|error| BuildError::unreadable(recipe.path, error))?;
        let mut build = Build {
            shared,
            runner,
            sandbox: shared.sandbox.as_ref().filter(|_| !recipe.trusted),
            class: recipe.class.map(|(name, signature)| Class { name, signature }),
            sanitize: self.options.sanitize && !recipe.trusted,
            warm: !self.options.fresh && !recipe.trusted,
            started: SystemTime::now(),
        };
        let (mut folder, language) = if path.is_dir() {
            let folder = Folder::read(&path, build.sandbox)?;
            let language = (!folder.has_scripts()).then(|| folder.language(&self.languages)).transpose()?;
            (folder, language)
        } else if let Some(language) = self.language_of(recipe) {
            (Folder::lone(&path)?, Some(language))
        } else {
            return family::executable(&mut build, recipe.path, &path);
        };
        let included = recipe.include.and_then(|include| Folder::included(include, language));
        if let Some(included) = &included {
            folder.overlay(included)?;
        }
        let Some(language) = language.filter(|_| !folder.has_scripts()) else {
            return family::scripted(&mut build, &folder.with_main(0));
        };
        let mut sources = if path.is_dir() || included.is_some() {
            folder.with_entry(language, build.class.map(|class| class.name))?
        } else {
            Sources { is_folder: false, ..folder.with_main(0) }
        };
        source::prepare(&mut sources.main, language.family, build.class.is_some())?;
        add_neighbours(&mut sources, language, shared, build.sandbox);
        family::build(&mut build, language, sources)
    }

    /// Some editor plug-ins keep a C++ class in a header.
    fn language_of(&self, recipe: &Recipe) -> Option<&Language> {
        let is_header = ["h", "hpp"].iter().any(|extension| paths::has_extension(recipe.path, extension));
        let as_cpp = || self.languages.of(&recipe.path.with_extension("cpp"));
        self.languages.of(recipe.path).or_else(|| as_cpp().filter(|_| is_header && recipe.class.is_some()))
    }
}

fn add_neighbours(
    sources: &mut Sources,
    language: &Language,
    shared: &SharedState,
    sandbox: Option<&Sandbox>,
) {
    let search = Search { language, listings: &shared.listings, sandbox };
    let known: Vec<_> = sources.all().collect();
    sources.neighbours = search.neighbours(&known, (!sources.is_folder).then_some(&sources.folder));
}
