//! The way in: works out what a path is, gathers its files, and hands them to its language's family.
//!
//! One `Builder` serves a whole run, so that a toolchain is looked for once, and a program that
//! several problems share is built once.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use super::build::{Build, SharedState, write};
use super::cache::Key;
use super::class::Class;
use super::environment::PassedEnvironment;
use super::language::{Family, Language};
use super::online_judge::OnlineJudge;
use super::source::{self, Grader, NeighbourSearch, ProgramFolder, Sources, StudentSources};
use super::{BuildError, Languages, Program, control, family};
use crate::diag::Diagnostic;
use crate::model::{Constants, Define, Graders, Signature, StudentProgram, WorkingFolder};
use crate::paths;
use crate::process::Runner;

/// What the cache calls a file that is no build, such as a test that was made.
const DATA: &str = "data";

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
    /// A student's files, which are read in place of `path`.
    pub student_program: Option<&'a StudentProgram>,
    /// The class and the method to call; `None` for standard input and output.
    pub class: Option<(&'a str, &'a Signature)>,
    /// A checker, an interactor, a generator or a validator: never confined.
    pub trusted: bool,
    /// It is the user's own solution, and so may use the user's libraries.
    pub is_own: bool,
    /// A package's `include/`.
    pub include: Option<&'a Path>,
    /// Filled in in its own files, and in those from `include`.
    pub constants: Option<&'a Constants>,
    pub include_constants: Option<&'a Constants>,
    /// The file or the class that it starts from, where that is not to be worked out.
    pub entry_point: Option<&'a str>,
    /// The name of its problem, and that problem's graders.
    pub graders: Option<(&'a str, &'a Graders)>,
    /// The folder of its problem's package. If the program lies in there, its links may lead anywhere in there.
    pub package: Option<&'a Path>,
    pub defines: &'a [Define],
    pub working_folder: WorkingFolder,
}

impl<'a> Recipe<'a> {
    /// A solution on standard input and output, with nothing added to it.
    pub fn new(path: &'a Path) -> Self {
        let working_folder = WorkingFolder::Empty;
        Self {
            path,
            student_program: None,
            class: None,
            trusted: false,
            is_own: false,
            include: None,
            constants: None,
            include_constants: None,
            entry_point: None,
            graders: None,
            package: None,
            defines: &[],
            working_folder,
        }
    }

    /// The canonical folder that the links of the program at this canonical path must stay in.
    fn link_boundary(&self, path: &Path) -> PathBuf {
        let package = self.package.map(paths::absolute);
        package.filter(|package| path.starts_with(package)).unwrap_or_else(|| path.to_owned())
    }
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
        let shared = self.shared()?;
        let mut build = Build {
            shared,
            runner,
            sandbox: if recipe.trusted { None } else { shared.sandbox.as_ref() },
            class: recipe.class.map(|(name, signature)| Class::new(name, signature)),
            is_tool: recipe.trusted,
            is_own: recipe.is_own,
            sanitize: self.options.sanitize && !recipe.trusted,
            warm: !self.options.fresh,
            environment: PassedEnvironment::default(),
            started: SystemTime::now(),
            warnings: None,
        };
        match recipe.student_program {
            Some(program) => self.build_student_program(&mut build, recipe, program),
            None => self.build_path(&mut build, recipe),
        }
    }

    /// The user's files that the builds so far have read or looked for, as absolute paths. Some do not
    /// exist, and a folder is a whole program. Cached and failed builds count too, and so do the modules that Python will import.
    pub fn inputs(&self) -> BTreeSet<PathBuf> {
        let Some(Ok(shared)) = self.shared.get() else { return BTreeSet::new() };
        shared.log.inputs(|path| shared.toolchains.contain(path))
    }

    /// The warnings of the builds since the last call. Each is given once.
    pub fn take_warnings(&self) -> Vec<Diagnostic> {
        let Some(Ok(shared)) = self.shared.get() else { return Vec::new() };
        shared.log.take_warnings()
    }

    /// The file that was kept under this hash. Like a build, it stays while this lives, and no solution can read it.
    pub fn find_data(&self, hash: &str) -> Option<PathBuf> {
        Some(self.shared().ok()?.cache.find(&Key::new(DATA).with(hash))?.join(DATA))
    }

    pub fn keep_data(&self, hash: &str, bytes: &[u8]) -> Result<PathBuf, BuildError> {
        let cache = &self.shared()?.cache;
        let draft = cache.draft().map_err(BuildError::unwritable)?;
        write(&draft.path().join(DATA), bytes)?;
        let kept = cache.publish(draft.path(), &Key::new(DATA).with(hash)).map_err(BuildError::unwritable)?;
        Ok(kept.join(DATA))
    }

    fn shared(&self) -> Result<&SharedState, BuildError> {
        let secrets = if self.options.sandbox { Some(&*self.options.secrets) } else { None };
        self.shared.get_or_init(|| SharedState::open(secrets)).as_ref().map_err(Clone::clone)
    }

    fn build_path(&self, build: &mut Build, recipe: &Recipe) -> Result<Program, BuildError> {
        build.shared.log.add_sources(std::path::absolute(recipe.path));
        let path = recipe.path.canonicalize().map_err(|error| BuildError::unreadable(recipe.path, error))?;
        build.shared.log.add_sources([&path]);
        let (mut folder, language) = if path.is_dir() {
            let folder = ProgramFolder::read(&path, &recipe.link_boundary(&path), build.sandbox)?;
            let language = if folder.has_scripts() { None } else { Some(folder.language(&self.languages)?) };
            (folder, language)
        } else if let Some(language) = self.language_of(recipe) {
            (ProgramFolder::lone(&path)?, Some(language))
        } else {
            return family::executable(build, recipe.path, &path);
        };
        let is_filled_in = folder.fill_in(recipe.constants);
        let included = recipe.include.and_then(|include| ProgramFolder::included(include, language));
        if let Some(included) = &included {
            folder.overlay(included, recipe.include_constants)?;
        }
        build.shared.log.add_sources(folder.originals());
        let files = match recipe.working_folder {
            WorkingFolder::OwnFiles => folder.working_files(),
            WorkingFolder::Empty | WorkingFolder::SolutionFiles => Vec::new(),
        };
        let program = match language {
            Some(language) if !folder.has_scripts() => {
                // A program that is not as it was saved is built from a copy, as a folder is.
                let sources = if let Some(entry_point) = recipe.entry_point {
                    folder.starting_at(entry_point, language)?
                } else if path.is_dir() || included.is_some() || is_filled_in {
                    folder.with_entry(language, build.class.map(|class| class.name))?
                } else {
                    Sources { is_folder: false, ..folder.with_main(0) }
                };
                build_sources(build, recipe, &language.with_defines(recipe.defines), sources)?
            }
            _ => family::scripted(build, &folder.with_main(0), recipe.working_folder)?,
        };
        Ok(program.with_files(files))
    }

    fn build_student_program(
        &self,
        build: &mut Build,
        recipe: &Recipe,
        program: &StudentProgram,
    ) -> Result<Program, BuildError> {
        let sandbox = build.sandbox;
        let read = || StudentSources::new(program, sandbox);
        let Some(language) = self.languages.of(&program.main.name) else {
            return family::student_script(build, read().of_program()?);
        };
        if let Some(makefile) = &program.makefile {
            match family::made(
                build,
                language,
                read().of_makefile(makefile, &self.languages)?,
                (makefile, &program.main.name),
            )? {
                Some(made) => return Ok(made),
                None => build.shared.log.warn(
                    recipe.path,
                    "the Makefile makes no program of this, so it is built without".into(),
                ),
            }
        }
        let mut sources = read().of_program()?;
        if let Some(included) =
            recipe.include.and_then(|include| ProgramFolder::included(include, Some(language)))
        {
            sources = ProgramFolder::laid_over(sources, &included, recipe.include_constants, language)?;
        }
        build_sources(build, recipe, &language.with_defines(recipe.defines), sources)
    }

    fn language_of(&self, recipe: &Recipe) -> Option<&Language> {
        match self.languages.of(recipe.path) {
            // Some editor plug-ins keep a C++ class in a header.
            None if recipe.class.is_some() && paths::is_header(recipe.path) => {
                self.languages.of(&recipe.path.with_extension("cpp"))
            }
            language => language,
        }
    }
}

fn build_sources(
    build: &mut Build,
    recipe: &Recipe,
    language: &Language,
    mut sources: Sources,
) -> Result<Program, BuildError> {
    let SharedState { listings, log, .. } = build.shared;
    if let Some(warning) = source::prepare(&mut sources.main, language, build.class.is_some())? {
        log.warn(recipe.path, warning);
    }
    let is_code = |path: &Path| language.has_extension_of(path) || paths::is_header(path);
    for other in sources.others.iter_mut().filter(|other| is_code(&other.path)) {
        // One that is no text stays as it is, since the program may never use it.
        if let Ok(Some(warning)) = source::prepare(other, language, false) {
            log.warn(&other.real, warning);
        }
    }
    let search = NeighbourSearch { language, listings, sandbox: build.sandbox, is_own: build.is_own };
    let neighbours = search.run(&sources);
    sources.neighbours.extend(neighbours);
    sources.looked_for = source::looked_for(&sources, language, build.sandbox.is_some());
    log.add_sources(sources.all().flat_map(|source| [&source.path, &source.real]).chain(&sources.looked_for));

    build.environment = PassedEnvironment::of(&language.env);
    if let Some((problem, graders)) = recipe.graders
        && let Some(grader) = Grader::read(graders, language)?
    {
        log.add_sources(grader.originals());
        if language.family == Family::Python {
            // Only a main file is compiled ahead, and the solution's syntax error is to be a compile error.
            build_in_family(build, language, sources.clone())?;
        }
        sources = grader.join(sources, language, problem);
    }
    let digest = digest_of(&sources, language);
    let online_judge = OnlineJudge::of(&sources, language);
    let mut program = match (build_in_family(build, language, sources), online_judge.hint()) {
        (Err(BuildError::Compile(messages)), Some(hint)) if !recipe.trusted => {
            return Err(BuildError::Compile(format!("{}\n{hint}", messages.trim_end())));
        }
        (built, _) => built?,
    };
    program.online_judge = online_judge;
    program.digest = Some(digest);
    if let Some(warnings) = &build.warnings
        && language.asks_for_warnings()
    {
        log.warn(recipe.path, format!("the compiler warns:\n{warnings}"));
    }
    Ok(program)
}

fn build_in_family(build: &mut Build, language: &Language, sources: Sources) -> Result<Program, BuildError> {
    match family::build(build, language, sources) {
        Err(BuildError::Compile(messages)) => Err(control::assign_blame(build, language, messages)),
        built => built,
    }
}

fn digest_of(sources: &Sources, language: &Language) -> blake3::Hash {
    let commands = format!("{:?} {} {:?}", language.build_words(), language.run, language.flags);
    blake3::keyed_hash(sources.digest().as_bytes(), commands.as_bytes())
}
