//! The steps that every language's build shares: its tools, its place in the cache, its limits.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{env, fs};

use bytesize::{ByteSize, GIB, MIB};
use tempfile::TempDir;

use super::cache::{self, Cache, Key};
use super::discovery::Toolchains;
use super::language::Language;
use super::launch::Launch;
use super::sandbox::Sandbox;
use super::source::{Listings, Sources};
use super::toolchain::{Toolchain, ToolchainKind};
use super::{BuildError, BuildOptions, Program};
use crate::model::{Execution, Limits, Signature, Stop};
use crate::process::{Job, Runner};
use crate::text::{cut, lossless};

const COMPILE_MEMORY: u64 = 2 * GIB;
pub const COMPILE_LIMITS: Limits =
    Limits { time: Duration::from_secs(30), memory: Some(COMPILE_MEMORY), output: 256 * MIB };
const MAX_MESSAGE: usize = 8 << 10;

/// What the builds of one run share.
pub struct SharedState {
    pub cache: Arc<Cache>,
    pub sandbox: Option<Sandbox>,
    pub listings: Listings,
    toolchains: Toolchains,
}

impl SharedState {
    pub fn open(options: &BuildOptions) -> Result<Self, BuildError> {
        let cache = Arc::new(Cache::open().map_err(BuildError::unwritable)?);
        let sandbox = options.sandbox.then(|| Sandbox::new(&options.secrets, cache.root()));
        Ok(Self { cache, sandbox, listings: Listings::default(), toolchains: Toolchains::default() })
    }
}

/// The method that a class-style solution must have.
#[derive(Debug, Clone, Copy)]
pub struct Class<'a> {
    pub name: &'a str,
    pub signature: &'a Signature,
}

/// One program on its way.
pub struct Build<'a> {
    pub shared: &'a SharedState,
    pub runner: &'a mut Runner,
    pub sandbox: Option<&'a Sandbox>,
    pub class: Option<Class<'a>>,
    pub sanitize: bool,
    /// Whether cases may share a process's start.
    pub warm: bool,
    /// Before any of the program's files was read.
    pub started: SystemTime,
}

impl Build<'_> {
    pub fn toolchain(&mut self, program: &str, kind: ToolchainKind) -> Result<Arc<Toolchain>, BuildError> {
        self.shared.toolchains.get(program, kind, &self.shared.cache, self.runner)
    }

    /// Everything that is known to shape this program before it is built.
    pub fn key(&self, language: &Language, toolchain: &Toolchain, sources: &Sources) -> Key {
        let class = self.class.map(|class| format!("{} {}", class.name, class.signature));
        let key = Key::new(&language.name).with(&toolchain.identity).with_all(language.build_words());
        // What was built without the sandbox may hold a secret.
        sources.add_to(key.with_all(class).with(format!("confined: {}", self.sandbox.is_some())))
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
        let cache = &self.shared.cache;
        cache.in_turn(key, || {
            let inputs: Vec<PathBuf> = cache.recall(key).unwrap_or_default();
            if let Some(build) = cache.find(&key.clone().with_stamps(inputs)) {
                return Ok(build);
            }
            let draft = self.draft()?;
            let inputs = make(self, draft.path())?;
            if cache::size_of(draft.path()) > COMPILE_LIMITS.output {
                return Err(over_limit("size", ByteSize(COMPILE_LIMITS.output)));
            }
            let mut whole_key = key.clone().with_stamps(&inputs);
            // The compiler may have seen either version of a file that was saved meanwhile.
            if inputs.iter().any(|input| changed_since(input, self.started)) {
                whole_key = whole_key.with(draft.path());
            } else if !inputs.is_empty() {
                cache.remember(key, &inputs);
            }
            cache.publish(draft.path(), &whole_key).map_err(BuildError::unwritable)
        })
    }

    /// Runs a compiler. To break a limit is an error; to fail is for the caller to judge.
    pub fn compile(&mut self, launch: Launch) -> Result<Execution, BuildError> {
        self.compile_within(COMPILE_LIMITS.time, launch)
    }

    pub fn compile_within(&mut self, time: Duration, launch: Launch) -> Result<Execution, BuildError> {
        let limits = Limits { time, ..COMPILE_LIMITS };
        let run = self.runner.run(&Job::new(&launch.command(self.sandbox), &[], limits))?;
        match run.stopped {
            Some(Stop::Cpu | Stop::Wall) => Err(over_limit("time", humantime::format_duration(time))),
            Some(Stop::Memory) => Err(over_limit("memory", ByteSize(COMPILE_MEMORY))),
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
        let words = match self.compile(launch) {
            Ok(run) if run.status.is_success() => return Ok(()),
            Ok(run) => messages_of(&run),
            Err(BuildError::Compile(words)) => words,
            Err(other) => return Err(other),
        };
        let remedy =
            if self.sandbox.is_some() { "; if the sandbox is in its way, try --no-sandbox" } else { "" };
        Err(BuildError::Setup(format!(
            "the compiler fails on the judge's own harness{remedy}\n{}",
            cut(&words, MAX_MESSAGE)
        )))
    }

    /// A failed compile, in words that point at the user's files and not at their copies in `stage`.
    pub fn rejection(&self, complaint: &str, stage: &Path, sources: &Sources) -> BuildError {
        let folder = |path: &Path| path.join("").to_string_lossy().into_owned();
        let mut words = complaint.replace(&folder(stage), &folder(&sources.folder));
        if let Some(here) = env::current_dir().ok().filter(|here| here.parent().is_some()) {
            words = words.replace(&folder(&here), "");
        }
        let mut message = cut(&words, MAX_MESSAGE);
        if self.sandbox.is_some() && words.contains("Permission denied") {
            message += "\nThe sandbox lets a build read only source files in its own folder and in -I folders; --no-sandbox lifts it.";
        }
        BuildError::Compile(message)
    }

    pub fn program(&self, language: Option<&Language>, launch: Launch) -> Program {
        Program::new(launch.command(self.sandbox), language, Arc::clone(&self.shared.cache))
    }
}

/// What a compiler said, on either stream.
pub fn messages_of(run: &Execution) -> String {
    let said =
        format!("{}{}", lossless(&run.stderr), lossless(&run.stdout[..run.stdout.len().min(MAX_MESSAGE)]));
    if said.trim().is_empty() {
        format!("the build ended with {}", run.status)
    } else {
        said.trim_end().to_owned()
    }
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), BuildError> {
    fs::write(path, contents).map_err(BuildError::unwritable)
}

fn over_limit(what: &str, limit: impl std::fmt::Display) -> BuildError {
    BuildError::Compile(format!("the build went over its {what} limit of {limit}"))
}

fn changed_since(path: &Path, moment: SystemTime) -> bool {
    let changed = |file: fs::Metadata| {
        UNIX_EPOCH + Duration::new(file.ctime().unsigned_abs(), file.ctime_nsec() as u32)
    };
    fs::metadata(path).map(changed).is_ok_and(|changed| (moment..=SystemTime::now()).contains(&changed))
}
