//! Builds and starts Python solutions.
//!
//! The source is compiled once, so that a syntax error is a compile error. The plain path is
//! `python3 file.py`. The warm path is a launcher that starts the interpreter once and forks for each
//! case. The launcher also calls a class's method, on either path.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use super::other::{self, STAGE};
use super::{WRONG_SHAPE, wanted};
use crate::model::Status;
use crate::process::FORK_SERVER_PY;
use crate::program::build::{Build, messages_of, write};
use crate::program::language::{Family, Language};
use crate::program::launch::Launch;
use crate::program::source::{Sources, folders_named_by, python_path};
use crate::program::toolchain::ToolchainKind;
use crate::program::{BuildError, Program, memory};
use crate::text::lossless;

/// What compiles a solution, and what runs it. The first of each is the script.
const CHECKER: [(&str, &str); 2] = [
    ("check.py", include_str!("../harness/check.py")),
    ("leetcode_imports.py", include_str!("../harness/leetcode_imports.py")),
];
const LAUNCHER: [(&str, &str); 4] = [
    ("launch.py", include_str!("../harness/launch.py")),
    ("wire.py", include_str!("../harness/wire.py")),
    ("leetcode.py", include_str!("../harness/leetcode.py")),
    ("fork_server.py", FORK_SERVER_PY),
];

pub fn build(build: &mut Build, language: &Language, sources: &Sources) -> Result<Program, BuildError> {
    let python = build.toolchain(&language.run.program, ToolchainKind::Python)?;
    let words = &language.run.args;
    let (options, rest) = words.split_at(words.iter().take_while(|word| !word.contains("{source}")).count());
    let options = [options, &language.flags].concat();
    // Sets keep one order from run to run, and whether or not the interpreter is warm.
    let interpreter =
        Launch::of(&python).args(&options).env("PYTHONHASHSEED", "0").reading(sources.originals());
    let copy = if sources.is_folder { Some(other::copy(build, sources)?) } else { None };
    let path = match &copy {
        Some(copy) => sources.staged(&sources.main, &copy.join(STAGE)),
        None => sources.main.path.clone(),
    };

    let harness = CHECKER.iter().chain(&LAUNCHER).map(|(_, code)| code);
    let key = build.key(language, &python, sources).with_all(&options).with_all(harness);
    let folder = build.cached(&key, |build, out| compile(build, interpreter.clone(), sources, out))?;
    let call = build.class.map(|class| class.words(Family::Python, &sources.main).join(" "));
    let mut interpreter = interpreter.reading(copy.iter().chain([&folder]));
    // Unlisted, the folder cannot shadow a standard module with someone else's solution.
    if !sources.neighbours.is_empty() {
        interpreter = interpreter.listing(&sources.folder);
    }
    if build.is_own {
        interpreter = with_libraries(interpreter, language, sources);
    }
    if let Some(copy) = &copy
        && !sources.search_folders.is_empty()
        && let Ok(path) =
            env::join_paths(sources.search_folders.iter().map(|folder| copy.join(STAGE).join(folder)))
    {
        interpreter = interpreter.env("PYTHONPATH", path);
    }
    if language.run.starts("pypy") {
        interpreter = with_sized_heap(interpreter);
    }
    let script_args = rest.get(1..).unwrap_or_default();
    let launcher = |start: &str| {
        let launch = interpreter.clone().args([&folder.join("launch.py"), &folder.join("code"), &path]);
        launch.args([start, call.as_deref().unwrap_or_default()]).args(script_args)
    };
    let plain = if call.is_none() && sources.main.is_saved_at(&path) {
        interpreter.clone().args([&path]).args(script_args)
    } else {
        launcher("plain")
    };
    let mut program = build.program(Some(language), plain);
    program.copy = copy.map(|copy| (copy.join(STAGE), sources.folder.clone()));
    if build.warm && folder.join("code.forks").exists() {
        return Ok(program.with_warm_path(build.command(launcher("warm").forking())));
    }
    Ok(program)
}

/// Python looks for a module by listing folders, so those that hold one of the library's may be listed.
fn with_libraries(mut interpreter: Launch, language: &Language, sources: &Sources) -> Launch {
    let folders: BTreeSet<_> =
        sources.all().flat_map(|file| folders_named_by(file, sources, language)).collect();
    for folder in folders {
        if sources.neighbours.iter().any(|module| module.path.starts_with(&folder)) {
            interpreter = interpreter.listing(&folder);
        }
    }
    match env::join_paths(python_path(sources)) {
        Ok(path) if !path.is_empty() => interpreter.env("PYTHONPATH", path),
        _ => interpreter,
    }
}

/// PyPy sizes its nursery by the processor's cache, and lets garbage grow to many times that.
fn with_sized_heap(pypy: Launch) -> Launch {
    pypy.env("PYPY_GC_NURSERY", "4MB").env("PYPY_GC_MAX", format!("{}MB", memory::PYPY_HEAP_MIB))
}

fn compile(
    build: &mut Build,
    interpreter: Launch,
    sources: &Sources,
    out: &Path,
) -> Result<Vec<PathBuf>, BuildError> {
    let draft = build.draft()?;
    let (check, source) = (draft.path().join("check.py"), draft.path().join("source"));
    write(&source, &sources.main.bytes)?;
    for (folder, files) in [(draft.path(), &CHECKER[..]), (out, &LAUNCHER)] {
        files.iter().try_for_each(|(name, code)| write(&folder.join(name), code))?;
    }
    let wanted = build.class.map(|class| class.words(Family::Python, &sources.main));
    let launch = interpreter
        .args([&check, &source, &sources.main.real, &out.join("code")])
        .args(wanted.iter().flatten());
    let run = build.compile(launch.reading([draft.path()]).writing(out))?;
    match (run.status, build.class) {
        (Status::Exited(0), _) => {
            build.keep_warnings(&run, draft.path(), sources, out)?;
            Ok(Vec::new())
        }
        (Status::Exited(WRONG_SHAPE), Some(class)) => {
            Err(wanted::explain(Family::Python, class, sources, &lossless(&run.stdout)))
        }
        _ => Err(build.rejection(&messages_of(&run), draft.path(), sources)),
    }
}
