//! Any language that is only its `build` and `run` commands.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, iter};

use crate::program::build::{Build, messages_of};
use crate::program::cache::Key;
use crate::program::language::{Language, Template, expand};
use crate::program::launch::Launch;
use crate::program::source::Sources;
use crate::program::toolchain::ToolchainKind;
use crate::program::{BuildError, Program};

/// What `{out}` is called in a build's folder.
pub const PROGRAM: &str = "program";
/// Where a build's folder keeps its copy of the sources.
pub const STAGE: &str = "src";

/// In the sandbox a compiler has no cache of its own, so some build their standard library each time.
const BUILD_TIME: Duration = Duration::from_secs(120);

pub fn build(build: &mut Build, language: &Language, sources: &Sources) -> Result<Program, BuildError> {
    let folder = match &language.build {
        Some(template) => Some(compile(build, language, template, sources)?),
        None if sources.is_folder => Some(copy(build, sources)?),
        None => None,
    };
    let launch = start(build, language, sources, folder.as_deref())?;
    Ok(build.program(Some(language), launch))
}

/// A build that only holds the program's files.
pub fn copy(build: &mut Build, sources: &Sources) -> Result<PathBuf, BuildError> {
    build.cached(&sources.add_to(Key::new("copy")), |_, out| {
        sources.stage(&out.join(STAGE)).map(|()| Vec::new())
    })
}

fn compile(
    build: &mut Build,
    language: &Language,
    template: &Template,
    sources: &Sources,
) -> Result<PathBuf, BuildError> {
    let compiler = build.toolchain(&template.program, ToolchainKind::of(&template.program))?;
    build.cached(&build.key(language, &compiler, sources), |build, out| {
        let (stage, home) = (out.join(STAGE), build.draft()?);
        sources.stage(&stage)?;
        let units = sources.units(|path| language.has_extension_of(path));
        let units: Vec<_> = units.iter().map(|unit| sources.staged(unit, &stage)).collect();
        let words = fill(&with_flags(template, &language.flags), &units, out);
        // Many compilers keep a cache of their own, and fail without a place for it.
        let mut launch =
            Launch::of(&compiler).args(words).in_folder(&stage).writing(out).writing(home.path());
        if build.sandbox.is_some() {
            launch = launch.env("HOME", home.path());
        }
        let run = build
            .compile_within(BUILD_TIME, launch.reading(sources.originals()).reading(language.libraries()))?;
        if !run.status.is_success() {
            return Err(build.rejection(&messages_of(&run), &stage, sources));
        }
        if language.run.program == "{out}" && !fs::exists(out.join(PROGRAM)).unwrap_or(false) {
            return Err(BuildError::Setup(format!(
                "[languages.{}] `build` succeeded, but made no `{{out}}`",
                language.name
            )));
        }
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
    let stage = folder.map(|folder| folder.join(STAGE)).filter(|stage| stage.is_dir());
    let main = [stage
        .as_ref()
        .map_or_else(|| sources.main.path.clone(), |stage| sources.staged(&sources.main, stage))];
    let out = folder.unwrap_or(&sources.folder);
    let run = &language.run;
    let mut launch = match fill(std::slice::from_ref(&run.program), &main, out).first() {
        Some(own) if run.program.contains('{') => Launch::new(own.as_ref()),
        _ => Launch::of(&*build.toolchain(&run.program, ToolchainKind::of(&run.program))?),
    };
    if language.build.is_none() && !sources.neighbours.is_empty() {
        launch = launch.listing(&sources.folder);
    }
    let flags = if language.build.is_none() { &language.flags[..] } else { &[] };
    Ok(launch.args(fill(&with_flags(run, flags), &main, out)).reading(folder).reading(sources.originals()))
}

/// Flags go just before the source file, where compilers and interpreters alike take them.
fn with_flags(template: &Template, flags: &[String]) -> Vec<String> {
    let at = template.args.iter().position(|word| word.contains("{source}")).unwrap_or(template.args.len());
    [&template.args[..at], flags, &template.args[at..]].concat()
}

fn fill(words: &[String], units: &[PathBuf], folder: &Path) -> Vec<OsString> {
    let paths: Vec<_> = units.iter().map(|unit| unit.as_os_str()).collect();
    let main: Vec<&OsStr> = iter::once(&units[0]).filter_map(|unit| unit.file_stem()).collect();
    let out = folder.join(PROGRAM);
    expand(
        words,
        &[
            ("{source}", &paths),
            ("{out}", &[out.as_os_str()]),
            ("{dir}", &[folder.as_os_str()]),
            ("{main}", &main),
        ],
    )
}
