//! Builds a student's C or C++ program with the student's own Makefile.
//!
//! It runs in the sandbox on a copy that holds no compiled file, so what is judged was built from the sources. A
//! Makefile does not say which of its products is the program, so that goes by their names.

use std::fs;
use std::path::{Path, PathBuf};

use regex::bytes::Regex;
use walkdir::{DirEntry, WalkDir};

use super::other::{BUILD_LIMITS, PROGRAM};
use crate::model::{Makefile, name_key};
use crate::paths;
use crate::program::build::{Build, messages_of};
use crate::program::cache::Key;
use crate::program::language::Language;
use crate::program::launch::Launch;
use crate::program::source::{Sources, make_executable};
use crate::program::toolchain::ToolchainKind;
use crate::program::{BuildError, Program};
use crate::text::listed;

/// The main one of `sources` is the Makefile. `None` if it succeeds and makes no program, as one for a report does.
pub fn made(
    build: &mut Build,
    language: &Language,
    sources: &Sources,
    makefile: &Makefile,
) -> Result<Option<Program>, BuildError> {
    let make = build.toolchain("make", ToolchainKind::Unknown)?;
    let compilers = [("gcc", ToolchainKind::C), ("g++", ToolchainKind::Cpp)];
    let compilers: Vec<_> =
        compilers.into_iter().filter_map(|(name, kind)| build.toolchain(name, kind).ok()).collect();
    let key = Key::new("make")
        .with_all(compilers.iter().chain([&make]).map(|toolchain| &toolchain.identity))
        .with(format!("{:?} {:?}", makefile.program_names, makefile.other_names))
        .with(format!("confined: {}", build.sandbox.is_some()));
    let folder = build.cached(&sources.add_to(key), |build, out| {
        let launch = compilers.iter().fold(Launch::of(&make), |launch, compiler| launch.using(compiler));
        run_make(build, launch, sources, makefile, out)?;
        Ok(Vec::new())
    })?;
    let program = folder.join(PROGRAM);
    if !program.exists() {
        return Ok(None);
    }
    let libraries = compilers.iter().flat_map(|compiler| &compiler.read);
    Ok(Some(build.program(Some(language), Launch::new(&program).reading(libraries))))
}

/// Leaves the program in `out`, if one was made.
fn run_make(
    build: &mut Build,
    make: Launch,
    sources: &Sources,
    makefile: &Makefile,
    out: &Path,
) -> Result<(), BuildError> {
    let draft = build.draft()?;
    let stage = draft.path();
    sources.stage(stage)?;
    let staged = sources.staged(&sources.main, stage);
    let goal = makefile.program_names.iter().find(|name| has_rule(&sources.main.bytes, name));
    // With `-k`, a mistake in one problem's program does not cost the student another's.
    let make = make.args(["-k", "-s", "-f"]).args([&staged]).args(["--"]).args(goal);
    let run = build
        .compile_within(BUILD_LIMITS, make.in_folder(staged.parent().unwrap_or(stage)).writing(stage))?;

    let mut programs = executables_in(stage);
    let is_called = |program: &Path, name: &str| name_key(&paths::stem(program)) == name_key(name);
    let named = |name: &String| programs.iter().find(|program| is_called(program, name));
    if let Some(program) = makefile.program_names.iter().find_map(named) {
        return keep(program, out);
    }
    if !run.status.is_success() {
        return Err(build.rejection(&messages_of(&run), stage, sources));
    }
    programs.retain(|program| !makefile.other_names.iter().any(|name| is_called(program, name)));
    if programs.len() > 1 {
        programs.retain(|program| !paths::stem(program).to_lowercase().contains("test"));
    }
    match &programs[..] {
        [] => Ok(()),
        [only] => keep(only, out),
        several => Err(BuildError::Compile(format!(
            "the Makefile makes {}, and none of them is called `{}`",
            listed(several.iter().map(|program| paths::stem(program))),
            makefile.program_names.first().map_or("main", String::as_str),
        ))),
    }
}

fn has_rule(makefile: &[u8], target: &str) -> bool {
    let rule = format!(r"(?m)^{}[ \t]*:([^=]|$)", regex::escape(target));
    Regex::new(&rule).is_ok_and(|rule| rule.is_match(makefile))
}

/// Links are not followed: one could lead to a program that the build itself may not read.
fn executables_in(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path);
    let is_a_part = |file: &Path| ["o", "so", "dylib"].iter().any(|part| paths::has_extension(file, part));
    files.filter(|file| paths::is_native_code(&paths::first_bytes(file)) && !is_a_part(file)).collect()
}

fn keep(program: &Path, out: &Path) -> Result<(), BuildError> {
    let kept = out.join(PROGRAM);
    fs::copy(program, &kept).and_then(|_| make_executable(&kept)).map_err(BuildError::unwritable)
}
