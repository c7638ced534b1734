//! The steps that every language's build shares: its toolchain, its place in the cache, its limits.
//!
//! A compiler runs on a stranger's code, so it is confined and limited just as a solution is. Each
//! family says what to run; how it is run, and when it need not be, is decided here.

use std::collections::{BTreeSet, HashSet};
use std::fs::File;
use std::io::Write;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{env, fs};

use bytesize::{ByteSize, GIB, MIB};
use tempfile::TempDir;

use super::cache::{self, Cache, Key};
use super::class::Class;
use super::discovery::Toolchains;
use super::environment::PassedEnvironment;
use super::language::Language;
use super::launch::Launch;
use super::log::BuildLog;
use super::sandbox::Sandbox;
use super::source::{Listings, Sources};
use super::toolchain::{Toolchain, ToolchainKind};
use super::{BuildError, Program, memory};
use crate::model::{Execution, Limits, Stop};
use crate::process::{Command, Job, Runner};
use crate::text::{self, cut, lossless};

pub const COMPILE_LIMITS: Limits =
    Limits { time: Duration::from_secs(30), memory: Some(2 * GIB), output: 256 * MIB };
const MAX_MESSAGE: usize = 8 << 10;
/// In a build's folder: what the compiler said although it succeeded.
const WARNINGS_FILE: &str = ".warnings";

/// What the builds of one run share.
pub struct SharedState {
    pub cache: Arc<Cache>,
    pub sandbox: Option<Sandbox>,
    pub listings: Listings,
    pub log: BuildLog,
    pub toolchains: Toolchains,
    working_runtimes: Mutex<HashSet<(String, bool)>>,
}

impl SharedState {
    /// With `secrets`, solutions are confined.
    pub fn open(secrets: Option<&BTreeSet<PathBuf>>) -> Result<Self, BuildError> {
        let cache = Arc::new(Cache::open().map_err(BuildError::unwritable)?);
        let sandbox = secrets.map(|secrets| Sandbox::new(secrets, cache.root()));
        Ok(Self {
            cache,
            sandbox,
            listings: Listings::default(),
            log: BuildLog::default(),
            toolchains: Toolchains::default(),
            working_runtimes: Mutex::default(),
        })
    }

    /// The languages whose `run` command was seen to start, each with whether it was confined.
    pub fn working_runtimes(&self) -> MutexGuard<'_, HashSet<(String, bool)>> {
        self.working_runtimes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The build of one program, while it is under way.
pub struct Build<'a> {
    pub shared: &'a SharedState,
    pub runner: &'a mut Runner,
    pub sandbox: Option<&'a Sandbox>,
    pub class: Option<Class<'a>>,
    /// A checker, an interactor, a generator or a validator.
    pub is_tool: bool,
    /// The user's own solution, which may use the user's libraries.
    pub is_own: bool,
    pub sanitize: bool,
    /// Whether cases may share a process's start.
    pub warm: bool,
    pub environment: PassedEnvironment,
    /// Before any of the program's files was read.
    pub started: SystemTime,
    /// What the compiler said about the finished build, now or when it was cached.
    pub warnings: Option<String>,
}

impl Build<'_> {
    /// A plain build of some other code, under the same conditions.
    pub fn for_control<'b>(&'b mut self, class: Option<Class<'b>>) -> Build<'b> {
        Build {
            shared: self.shared,
            runner: self.runner,
            sandbox: self.sandbox,
            class,
            is_tool: self.is_tool,
            is_own: false,
            sanitize: self.sanitize,
            warm: false,
            environment: self.environment.clone(),
            started: self.started,
            warnings: None,
        }
    }

    /// Whether the program is a class in LeetCode's form.
    pub fn is_leetcodes(&self) -> bool {
        self.class.is_some_and(|class| class.is_leetcodes)
    }

    pub fn toolchain(&mut self, program: &str, kind: ToolchainKind) -> Result<Arc<Toolchain>, BuildError> {
        self.shared.toolchains.get(program, kind, &self.shared.cache, self.runner)
    }

    /// Everything that is known to shape this program before it is built.
    pub fn key(&self, language: &Language, toolchain: &Toolchain, sources: &Sources) -> Key {
        let class = self.class.map(|class| format!("{class:?}"));
        let key = Key::new(&language.name)
            .with(&toolchain.identity)
            .with_all(language.build_words())
            .with_all(class)
            // What was built without the sandbox may hold a secret.
            .with(format!("confined: {}", self.sandbox.is_some()));
        sources.add_to(self.environment.add_to(key))
    }

    pub fn draft(&self) -> Result<TempDir, BuildError> {
        self.shared.cache.draft().map_err(BuildError::unwritable)
    }

    /// The build with this key, which `make` writes into the folder it is given unless the cache has it.
    ///
    /// `make` returns the files that it read and the key does not cover; a change to one is noticed too.
    pub fn cached(
        &mut self,
        key: &Key,
        make: impl FnOnce(&mut Self, &Path) -> Result<Vec<PathBuf>, BuildError>,
    ) -> Result<PathBuf, BuildError> {
        let SharedState { cache, log, .. } = self.shared;
        let folder = cache.in_turn(key, || {
            let inputs: Vec<PathBuf> = cache.recall(key).unwrap_or_default();
            log.add_read_by_compiler(&inputs);
            match cache.find(&key.clone().with_stamps(inputs)) {
                Some(folder) => Ok(folder),
                None => self.make_and_publish(key, make),
            }
        })?;
        if let Ok(warnings) = text::read_bytes(&folder.join(WARNINGS_FILE), MIB) {
            self.warnings = Some(lossless(&warnings).into_owned());
        }
        Ok(folder)
    }

    /// A folder in the cache that a toolchain keeps its own cache in. Unlike a build it changes, so the
    /// caller has it to itself for as long as the lock lives.
    pub fn toolchain_cache(&mut self, key: &Key) -> Result<(PathBuf, File), BuildError> {
        const NAME: &str = "cache";
        let folder = self.cached(key, |_, out| {
            fs::create_dir(out.join(NAME)).map_err(BuildError::unwritable)?;
            Ok(Vec::new())
        })?;
        let lock = File::open(&folder).map_err(BuildError::unwritable)?;
        lock.lock().map_err(BuildError::unwritable)?;
        Ok((folder.join(NAME), lock))
    }

    fn make_and_publish(
        &mut self,
        key: &Key,
        make: impl FnOnce(&mut Self, &Path) -> Result<Vec<PathBuf>, BuildError>,
    ) -> Result<PathBuf, BuildError> {
        let SharedState { cache, log, .. } = self.shared;
        let draft = self.draft()?;
        let inputs = make(self, draft.path())?;
        log.add_read_by_compiler(&inputs);
        if cache::size_of(draft.path()) > COMPILE_LIMITS.output {
            return Err(over_limit("size", ByteSize(COMPILE_LIMITS.output)));
        }
        let mut whole_key = key.clone().with_stamps(&inputs);
        if inputs.iter().any(|input| changed_since(input, self.started)) {
            // The compiler may have seen either version of that file, so no later run may find this build.
            whole_key = whole_key.with(draft.path());
        } else if !inputs.is_empty() {
            cache.remember(key, &inputs);
        }
        cache.publish(draft.path(), &whole_key).map_err(BuildError::unwritable)
    }

    /// Runs a compiler. To break a limit is an error; to fail is for the caller to judge.
    pub fn compile(&mut self, launch: Launch) -> Result<Execution, BuildError> {
        self.compile_within(COMPILE_LIMITS, launch)
    }

    pub fn compile_within(&mut self, limits: Limits, launch: Launch) -> Result<Execution, BuildError> {
        let command = self.command(launch);
        let run = self.runner.run(&Job::new(&memory::fill_in(&command, &limits), &[], limits))?;
        match run.stopped {
            Some(Stop::Cpu | Stop::Wall) => Err(over_limit("time", humantime::format_duration(limits.time))),
            Some(Stop::Memory) => Err(over_limit("memory", ByteSize(limits.memory.unwrap_or_default()))),
            Some(Stop::Output | Stop::Scratch) => Err(BuildError::Compile("the build wrote too much".into())),
            Some(Stop::Processes) => Err(BuildError::Compile("the build started too many processes".into())),
            None if !run.status.is_success() && self.ran_out_of_disk(&run) => {
                Err(BuildError::Setup("the disk of the build cache or of TMPDIR is full".into()))
            }
            None => Ok(run),
        }
    }

    fn ran_out_of_disk(&self, run: &Execution) -> bool {
        let is_full = |path: &Path| {
            rustix::fs::statvfs(path).is_ok_and(|disk| disk.f_bavail * disk.f_frsize < 64 * MIB)
        };
        messages_of(run).contains("No space left")
            && (is_full(self.shared.cache.root()) || is_full(&env::temp_dir()))
    }

    /// Compiles the judge's own code, for whose failure no solution is to blame.
    pub fn compile_harness(&mut self, launch: Launch) -> Result<(), BuildError> {
        let messages = match self.compile(launch) {
            Ok(run) if run.status.is_success() => return Ok(()),
            Ok(run) => messages_of(&run),
            Err(BuildError::Compile(messages)) => messages,
            Err(other) => return Err(other),
        };
        let advice =
            if self.sandbox.is_some() { "; if the sandbox is in its way, try --no-sandbox" } else { "" };
        Err(BuildError::Setup(format!(
            "the compiler fails on the judge's own harness{advice}\n{}",
            cut(&messages, MAX_MESSAGE)
        )))
    }

    /// The error for a failed compile of the copies in `stage`.
    pub fn rejection(&self, messages: &str, stage: &Path, sources: &Sources) -> BuildError {
        let mut shown = about_originals(messages, stage, sources);
        if self.sandbox.is_some() && messages.contains("Permission denied") {
            let readable = if self.is_own {
                "that it names, and no case, reference or other solution"
            } else {
                "in its own folder and in -I folders"
            };
            shown += &format!(
                "\nThe sandbox lets a build read only source files {readable}; --no-sandbox lifts it."
            );
        }
        BuildError::Compile(shown)
    }

    /// Saves what a successful compile said with its build in `out`, so that it can be shown on every run.
    pub fn keep_warnings(
        &self,
        run: &Execution,
        stage: &Path,
        sources: &Sources,
        out: &Path,
    ) -> Result<(), BuildError> {
        let file = out.join(WARNINGS_FILE);
        // The build could have left a link of this name.
        let _ = fs::remove_file(&file);
        if run.stderr.trim_ascii().is_empty() && run.stdout.trim_ascii().is_empty() {
            return Ok(());
        }
        let warnings = about_originals(&messages_of(run), stage, sources);
        File::create_new(file)
            .and_then(|mut file| file.write_all(warnings.as_bytes()))
            .map_err(BuildError::unwritable)
    }

    /// The finished command, with the sandbox and the variables of this build.
    pub fn command(&self, mut launch: Launch) -> Command {
        // By default this sanitizer reports undefined behaviour and goes on, and a pass would hide the
        // report. A tool must go on: the exit code of a halt would read as a checker's decision.
        if !self.is_tool {
            launch = launch.env("UBSAN_OPTIONS", "halt_on_error=1:print_stacktrace=1");
        }
        self.environment.apply(launch).command(self.sandbox)
    }

    pub fn program(&self, language: Option<&Language>, launch: Launch) -> Program {
        Program::new(self.command(launch), language, Arc::clone(&self.shared.cache))
    }
}

/// What a compiler said, on either stream.
pub fn messages_of(run: &Execution) -> String {
    let stdout = &run.stdout[..run.stdout.len().min(MAX_MESSAGE)];
    let said = format!("{}{}", lossless(&run.stderr), lossless(stdout));
    if said.trim().is_empty() {
        format!("the build ended with {}", run.status)
    } else {
        said.trim_end().to_owned()
    }
}

/// A compiler's messages, cut short, and pointing at the user's files and not at their copies in `stage`.
fn about_originals(messages: &str, stage: &Path, sources: &Sources) -> String {
    let with_slash = |folder: &Path| folder.join("").to_string_lossy().into_owned();
    let mut messages = messages.replace(&with_slash(stage), &with_slash(&sources.folder));
    if let Ok(here) = env::current_dir()
        && here.parent().is_some()
    {
        messages = messages.replace(&with_slash(&here), "");
    }
    cut(&messages, MAX_MESSAGE)
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), BuildError> {
    fs::write(path, contents).map_err(BuildError::unwritable)
}

fn over_limit(what: &str, limit: impl std::fmt::Display) -> BuildError {
    BuildError::Compile(format!("the build went over its {what} limit of {limit}"))
}

fn changed_since(path: &Path, moment: SystemTime) -> bool {
    let Ok(file) = fs::metadata(path) else { return false };
    let changed = UNIX_EPOCH + Duration::new(file.ctime().unsigned_abs(), file.ctime_nsec() as u32);
    (moment..=SystemTime::now()).contains(&changed)
}
