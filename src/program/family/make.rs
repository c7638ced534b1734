//! Builds a student's C or C++ program with the student's own Makefile.
//!
//! It runs in the sandbox on a copy that holds no compiled file, so what is judged was built from the sources. A
//! Makefile does not say which of its products is which, and their names mislead. So the copy of the main file gets a
//! mark, and the program is the executable that has it.

use std::fs;
use std::path::{Path, PathBuf};

use regex::bytes::Regex;
use walkdir::{DirEntry, WalkDir};

use super::other::{BUILD_LIMITS, PROGRAM};
use crate::model::{Makefile, name_key};
use crate::program::build::{Build, COMPILE_LIMITS, messages_of};
use crate::program::cache::Key;
use crate::program::language::Language;
use crate::program::launch::Launch;
use crate::program::source::{Sources, make_executable};
use crate::program::toolchain::ToolchainKind;
use crate::program::{BuildError, Program};
use crate::{paths, text};

/// It goes to the executable's comments, where neither the linker nor `strip` removes it.
const MARK: &str = "casejudge: built from the main file";

/// The main one of `sources` is the Makefile. `None` if it succeeds, but makes no program of the file at `main`.
pub fn made(
    build: &mut Build,
    language: &Language,
    mut sources: Sources,
    (makefile, main): (&Makefile, &Path),
) -> Result<Option<Program>, BuildError> {
    let main = sources.folder.join(main);
    for source in sources.others.iter_mut().filter(|source| source.path == main) {
        source.bytes.extend(format!("\n\n__asm__(\".ident \\\"{MARK}\\\"\");\n").bytes());
    }
    let make = build.toolchain("make", ToolchainKind::Unknown)?;
    let compilers = [("gcc", ToolchainKind::C), ("g++", ToolchainKind::Cpp)];
    let compilers: Vec<_> =
        compilers.into_iter().filter_map(|(name, kind)| build.toolchain(name, kind).ok()).collect();
    let key = Key::new("make")
        .with_all(compilers.iter().chain([&make]).map(|toolchain| &toolchain.identity))
        .with(format!("{:?} {:?}", makefile.program_names, makefile.folders))
        .with(format!("confined: {}", build.sandbox.is_some()));
    let folder = build.cached(&sources.add_to(key), |build, out| {
        let launch = compilers.iter().fold(Launch::of(&make), |launch, compiler| launch.using(compiler));
        run_make(build, launch, &sources, makefile, out)?;
        Ok(Vec::new())
    })?;
    let program = folder.join(PROGRAM);
    if !program.exists() {
        return Ok(None);
    }
    let libraries = compilers.iter().flat_map(|compiler| &compiler.read);
    Ok(Some(build.program(Some(language), Launch::new(&program).reading(libraries))))
}

/// Leaves the program in `out`, if one was made. It counts even where a later step failed, such as one that runs it.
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
    for folder in &makefile.folders {
        // Where one cannot be made, a recipe that needs it says so.
        let _ = fs::create_dir_all(stage.join(folder));
    }
    let staged = sources.staged(&sources.main, stage);
    // With `-k`, a mistake in one problem's program does not cost the student another's.
    let make = make
        .args(["-k", "-s", "-f"])
        .args([&staged])
        .args(goal(&sources.main.bytes, &makefile.program_names));
    let run = build
        .compile_within(BUILD_LIMITS, make.in_folder(staged.parent().unwrap_or(stage)).writing(stage))?;

    let preference = |program: &PathBuf| {
        let name = name_key(&paths::stem(program));
        (!makefile.program_names.iter().any(|wanted| name_key(wanted) == name), name.contains("test"))
    };
    match marked_executables(stage).min_by_key(preference) {
        Some(program) => {
            let kept = out.join(PROGRAM);
            fs::copy(program, &kept).and_then(|_| make_executable(&kept)).map_err(BuildError::unwritable)
        }
        None if run.status.is_success() => Ok(()),
        None => Err(build.rejection(&messages_of(&run), stage, sources)),
    }
}

/// The target that has one of these names, or else `all`. With neither, `make` takes the first.
fn goal<'a>(makefile: &[u8], names: &'a [String]) -> Option<&'a str> {
    let has_a_rule = |target: &&str| {
        let rule = format!(r"(?m)^{}[ \t]*:([^=]|$)", regex::escape(target));
        !target.starts_with('-') && Regex::new(&rule).is_ok_and(|rule| rule.is_match(makefile))
    };
    names.iter().map(String::as_str).chain(["all"]).find(has_a_rule)
}

/// Links are not followed: one could lead to a program that the build itself may not read.
fn marked_executables(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path);
    let is_a_part = |file: &Path| ["o", "obj", "so"].iter().any(|part| paths::has_extension(file, part));
    let is_marked = |file: &Path| {
        text::read_bytes(file, COMPILE_LIMITS.output)
            .is_ok_and(|bytes| memchr::memmem::find(&bytes, MARK.as_bytes()).is_some())
    };
    files.filter(move |file| {
        paths::is_native_code(&paths::first_bytes(file)) && !is_a_part(file) && is_marked(file)
    })
}
