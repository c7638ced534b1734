//! Programs in no language: an executable, or a folder with `build` and `run` scripts.
//!
//! Nothing says which toolchain these need, yet the sandbox must be opened to it. So it is read from a
//! script's `#!` line, and from the names in a folder's scripts.

use std::env;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::other::STAGE;
use crate::model::WorkingFolder;
use crate::program::build::{Build, messages_of};
use crate::program::cache::Key;
use crate::program::launch::Launch;
use crate::program::source::{SourceFile, Sources, make_executable, may_execute};
use crate::program::toolchain::{Toolchain, ToolchainKind};
use crate::program::{BuildError, Program, jvm};

/// The toolchains that a folder's scripts can start in the sandbox, if they name them.
const TOOLCHAINS: [(&str, ToolchainKind); 6] = [
    ("gcc", ToolchainKind::C),
    ("g++", ToolchainKind::Cpp),
    ("javac", ToolchainKind::Java),
    ("java", ToolchainKind::Java),
    ("python3", ToolchainKind::Python),
    ("rustc", ToolchainKind::Rust),
];

/// `given` is the path as the user wrote it, and `path` is canonical.
pub fn executable(build: &mut Build, given: &Path, path: &Path) -> Result<Program, BuildError> {
    if !path.is_file() || !may_execute(path) {
        return Err(BuildError::Setup(format!(
            "`{}` is in no known language and is not executable; add its language to [languages] in judge.toml, or `chmod +x` it",
            given.display()
        )));
    }
    let launch = start(build, path)?;
    Ok(build.program(None, jvm::size_descendants(launch, build)))
}

pub fn scripted(
    build: &mut Build,
    sources: &Sources,
    working_folder: WorkingFolder,
) -> Result<Program, BuildError> {
    let toolchains = toolchains_named(build, sources);
    let key = Key::new("scripts").with_all(toolchains.iter().map(|toolchain| &toolchain.identity));
    let key = sources.add_to(key.with(format!("confined: {}", build.sandbox.is_some())));
    let folder = build.cached(&key, |build, out| {
        run_build_script(build, sources, &toolchains, out)?;
        Ok(Vec::new())
    })?;
    let stage = folder.join(STAGE);
    let mut launch = start_script(build, "run", &stage, &toolchains)?;
    // Scripts expect to start beside what they built, unless their format puts them among other files.
    if working_folder != WorkingFolder::SolutionFiles {
        launch = launch.in_folder(&stage);
    }
    Ok(build.program(None, jvm::size_descendants(launch, build)))
}

/// A student's script in no known language. The student chose its interpreter, and so is to blame if that is missing.
pub fn student_script(build: &mut Build, mut sources: Sources) -> Result<Program, BuildError> {
    sources.main.path = sources.folder.join("run");
    match scripted(build, &sources, WorkingFolder::SolutionFiles) {
        Err(BuildError::Setup(cause)) => Err(BuildError::Compile(cause)),
        built => built,
    }
}

/// The installed toolchains that the folder's scripts mention.
fn toolchains_named(build: &mut Build, sources: &Sources) -> Vec<Arc<Toolchain>> {
    let is_script = |source: &&SourceFile| source.path.ends_with("build") || source.path.ends_with("run");
    let mut toolchains = Vec::new();
    for (name, kind) in TOOLCHAINS {
        let mentions_it =
            |script: &SourceFile| memchr::memmem::find(&script.bytes, name.as_bytes()).is_some();
        if sources.all().filter(is_script).any(mentions_it)
            && let Ok(toolchain) = build.toolchain(name, kind)
        {
            toolchains.push(toolchain);
        }
    }
    toolchains
}

/// Copies the folder into `out`, runs its `build` there if it has one, and sees that there is a `run`.
fn run_build_script(
    build: &mut Build,
    sources: &Sources,
    toolchains: &[Arc<Toolchain>],
    out: &Path,
) -> Result<(), BuildError> {
    let stage = out.join(STAGE);
    sources.stage(&stage)?;
    // An archive or a checkout may have lost the scripts' permissions.
    if make_executable(&stage.join("build")).is_ok() {
        let launch = start_script(build, "build", &stage, toolchains)?;
        let run = build.compile(launch.in_folder(&stage).writing(out))?;
        if !run.status.is_success() {
            return Err(build.rejection(&messages_of(&run), &stage, sources));
        }
    }
    let script = stage.join("run");
    let is_inside = script.canonicalize().is_ok_and(|real| real.starts_with(out) && real.is_file());
    if !is_inside || make_executable(&script).is_err() {
        let folder = sources.folder.display();
        return Err(BuildError::Compile(format!("`{folder}`: its `build` script made no `run`")));
    }
    Ok(())
}

fn start_script(
    build: &mut Build,
    name: &str,
    stage: &Path,
    toolchains: &[Arc<Toolchain>],
) -> Result<Launch, BuildError> {
    let mut launch = start(build, &stage.join(name))?;
    for toolchain in toolchains {
        launch = launch.using(toolchain);
    }
    Ok(launch.reading([stage]))
}

/// A script is given to its interpreter, which is found as any other toolchain is.
fn start(build: &mut Build, path: &Path) -> Result<Launch, BuildError> {
    let launch = match &interpreter_of(path)[..] {
        // Variables and options of `env` are left to `env`.
        [name, ..] if name.contains('=') || name.starts_with('-') => Launch::new(path),
        // A toolchain is examined outside the sandbox and opened to the program, so only the user may choose one.
        [name, ..] if build.sandbox.is_some() && !is_on_path(name) => {
            if !["/bin/", "/usr/bin/"].iter().any(|system| name.starts_with(system)) {
                let cause =
                    format!("its interpreter `{name}` is not on PATH, which only --no-sandbox allows");
                return Err(BuildError::Compile(cause));
            }
            Launch::new(path)
        }
        [name, options @ ..] => {
            Launch::of(&*build.toolchain(name, ToolchainKind::of(name))?).args(options).args([path])
        }
        [] => Launch::new(path),
    };
    Ok(launch.reading([path]))
}

/// The command on a script's `#!` line, less any `env` before it. Empty for what is no script.
fn interpreter_of(path: &Path) -> Vec<String> {
    let mut head = Vec::new();
    // A file that may be run but not read is no script.
    let _ = File::open(path).and_then(|file| file.take(256).read_to_end(&mut head));
    let head = String::from_utf8_lossy(&head);
    let line = head.strip_prefix("#!").and_then(|rest| rest.lines().next()).unwrap_or_default();
    let words: Vec<_> = line.split_whitespace().collect();
    let command = match &words[..] {
        ["/usr/bin/env", "-S", command @ ..] | ["/usr/bin/env", command @ ..] => command,
        command => command,
    };
    command.iter().map(|&word| word.to_owned()).collect()
}

fn is_on_path(program: &str) -> bool {
    let folders = env::var_os("PATH").unwrap_or_default();
    !program.contains('/')
        || env::split_paths(&folders).any(|folder| Path::new(program).parent() == Some(&folder))
}
