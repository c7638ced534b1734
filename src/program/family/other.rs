//! Any language that is only its `build` and `run` commands.
//!
//! C, C++ and Rust are built by code of their own, but are started from here too, because their
//! `run` command is the user's to change. Go and Kotlin are also built from here.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, slice};

use super::startup;
use crate::model::Limits;
use crate::program::build::{Build, COMPILE_LIMITS, messages_of};
use crate::program::cache::Key;
use crate::program::language::{Family, Language, expand};
use crate::program::launch::Launch;
use crate::program::source::Sources;
use crate::program::toolchain::{Toolchain, ToolchainKind};
use crate::program::{BuildError, Program, jvm, memory};

/// What `{out}` is called in a build's folder.
pub const PROGRAM: &str = "program";
/// Where a build's folder keeps its copy of the sources.
pub const STAGE: &str = "src";

/// In the sandbox a compiler has no cache of its own, so some build their standard library each time.
pub const BUILD_LIMITS: Limits = Limits { time: Duration::from_secs(120), ..COMPILE_LIMITS };

pub fn build(build: &mut Build, language: &Language, sources: &Sources) -> Result<Program, BuildError> {
    let folder = match &language.build {
        Some(template) => {
            let compiler = build.toolchain(&template.program, ToolchainKind::of(&template.program))?;
            Some(compile(build, language, &compiler, sources, |_, launch, _| Ok(launch))?)
        }
        None if sources.is_folder => Some(copy(build, sources)?),
        None => None,
    };
    program(build, language, sources, folder.as_deref())
}

/// The program that [`start`] starts, fitted to the limits as far as its commands tell how.
pub fn program(
    build: &mut Build,
    language: &Language,
    sources: &Sources,
    folder: Option<&Path>,
) -> Result<Program, BuildError> {
    let mut launch = start(build, language, sources, folder)?;
    if ToolchainKind::of(&language.run.program) != ToolchainKind::Java {
        launch = jvm::size_descendants(launch, build);
    }
    if language.asks_for_sanitizer() {
        // A leak is no failure in a contest, and the search for one needs `ptrace`.
        launch = launch.env("ASAN_OPTIONS", "detect_leaks=0");
    }
    let mut program = build.program(Some(language), launch);
    program.is_sanitized = language.asks_for_sanitizer();
    Ok(program)
}

/// A build that only holds the program's files.
pub fn copy(build: &mut Build, sources: &Sources) -> Result<PathBuf, BuildError> {
    build.cached(&sources.add_to(Key::new("copy")), |_, out| {
        sources.stage(&out.join(STAGE))?;
        Ok(Vec::new())
    })
}

/// Runs the `build` command. `set_up` adds what this compiler needs, and is given an empty folder for it.
pub fn compile(
    build: &mut Build,
    language: &Language,
    compiler: &Toolchain,
    sources: &Sources,
    set_up: impl FnOnce(&mut Build, Launch, &Path) -> Result<Launch, BuildError>,
) -> Result<PathBuf, BuildError> {
    let words: Vec<_> =
        language.build.iter().flat_map(|template| template.args_with(&language.flags)).collect();
    build.cached(&build.key(language, compiler, sources), |build, out| {
        let (stage, home) = (out.join(STAGE), build.draft()?);
        sources.stage(&stage)?;
        let units = sources.units(|path| language.has_extension_of(path));
        let units: Vec<_> = units.iter().map(|unit| sources.staged(unit, &stage)).collect();
        let mut launch = Launch::of(compiler)
            .args(fill(&words, &units, out))
            .in_folder(&stage)
            .reading(sources.originals())
            .reading(language.libraries())
            .writing(out)
            .writing(home.path());
        // Many compilers keep a cache of their own, and fail without a place for it.
        if build.sandbox.is_some() {
            launch = launch.env("HOME", home.path());
        }
        let launch = set_up(build, launch, home.path())?;
        let run = build.compile_within(BUILD_LIMITS, launch.clone())?;
        if !run.status.is_success() {
            // Any other family has a control program to tell by.
            if language.family == Family::Other {
                startup::check_compiler(build, language, launch, &run, &units)?;
            }
            return Err(build.rejection(&messages_of(&run), &stage, sources));
        }
        if language.run.program == "{out}" && !fs::exists(out.join(PROGRAM)).unwrap_or(false) {
            let name = &language.name;
            return Err(BuildError::Setup(format!(
                "[languages.{name}] `build` succeeded, but made no `{{out}}`"
            )));
        }
        build.keep_warnings(&run, &stage, sources, out)?;
        Ok(sources.neighbours.iter().map(|source| source.real.clone()).collect())
    })
}

/// The language's `run` command, for a program that was built into `folder` or else runs where it is.
pub fn start(
    build: &mut Build,
    language: &Language,
    sources: &Sources,
    folder: Option<&Path>,
) -> Result<Launch, BuildError> {
    let main = match folder.map(|folder| folder.join(STAGE)) {
        Some(stage) if stage.is_dir() => sources.staged(&sources.main, &stage),
        _ => sources.main.path.clone(),
    };
    let out = folder.unwrap_or(&sources.folder);
    let run = &language.run;
    let words = if language.build.is_none() { run.args_with(&language.flags) } else { run.args.clone() };
    let with_access = |launch: Launch| {
        let launch = launch.reading(folder).reading(sources.originals());
        // An interpreter looks for modules by listing their folder.
        let imports = language.build.is_none() && !sources.neighbours.is_empty();
        if imports { launch.listing(&sources.folder) } else { launch }
    };
    let args = fill(&words, slice::from_ref(&main), out);
    if run.program.contains('{') {
        let program = fill(slice::from_ref(&run.program), slice::from_ref(&main), out).remove(0);
        return Ok(with_access(Launch::new(program.as_ref()).args(args)));
    }

    let kind = ToolchainKind::of(&run.program);
    let mut runtime = Launch::of(&*build.toolchain(&run.program, kind)?);
    if kind == ToolchainKind::Java {
        runtime = runtime.args(jvm::flags_for_run(&words));
    }
    let launch = with_access(runtime.clone().args(args));
    let name = Path::new(main.file_name().unwrap_or_default());
    let launch_in = |folder: &Path| runtime.clone().args(fill(&words, &[folder.join(name)], folder));
    startup::check_runtime(build, language, &launch, &[name, PROGRAM.as_ref()], launch_in)?;
    Ok(launch)
}

/// Fills in every placeholder, for a program whose first unit is its main file.
pub fn fill(words: &[String], units: &[PathBuf], folder: &Path) -> Vec<OsString> {
    let paths: Vec<&OsStr> = units.iter().map(|unit| unit.as_os_str()).collect();
    let out = folder.join(PROGRAM);
    expand(
        words,
        &[
            ("{source}", &paths),
            ("{out}", &[out.as_os_str()]),
            ("{dir}", &[folder.as_os_str()]),
            ("{main}", &[units[0].file_stem().unwrap_or_default()]),
            ("{memory}", &[memory::MEBIBYTES.as_ref()]),
        ],
    )
}
