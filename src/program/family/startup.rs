//! Notices a compiler or an interpreter of an added language that cannot start.
//!
//! The judge knows no sound program in such a language, so it cannot build a control. But a toolchain
//! that fails in exactly the same way when the source file is missing has never looked at that file,
//! and its failure says nothing about the solution.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::model::{Execution, Limits, Status};
use crate::process::Job;
use crate::program::build::{Build, COMPILE_LIMITS, messages_of, write};
use crate::program::language::Language;
use crate::program::launch::Launch;
use crate::program::{BuildError, memory};
use crate::text::cut;

const TRIAL_LIMITS: Limits = Limits { time: Duration::from_secs(10), ..COMPILE_LIMITS };

/// An error if the failed build is the compiler's own doing. The copies of the sources are removed.
pub fn check_compiler(
    build: &mut Build,
    language: &Language,
    launch: Launch,
    failed: &Execution,
    copies: &[PathBuf],
) -> Result<(), BuildError> {
    if is_exec_failure(failed) {
        return Err(cannot_start(build, language, language.compiler(), failed));
    }
    for copy in copies {
        let _ = fs::remove_file(copy);
    }
    if is_same_failure(failed, &try_out(build, launch)?) {
        return Err(cannot_start(build, language, language.compiler(), failed));
    }
    Ok(())
}

/// An error if the program that `run` names cannot start.
///
/// `launch` starts the solution, and `launch_in` a program whose files are `names` in the given folder.
pub fn check_runtime(
    build: &mut Build,
    language: &Language,
    launch: &Launch,
    names: &[&Path],
    launch_in: impl Fn(&Path) -> Launch,
) -> Result<(), BuildError> {
    let runtime = (language.name.clone(), build.sandbox.is_some());
    if build.shared.working_runtimes().contains(&runtime) {
        return Ok(());
    }
    if let Some(failure) = failure_without_program(build, language, names, launch_in)?
        && is_same_failure(&failure, &try_out(build, launch.clone())?)
    {
        return Err(cannot_start(build, language, &language.run.program, &failure));
    }
    build.shared.working_runtimes().insert(runtime);
    Ok(())
}

/// How the runtime fails, if it fails alike on empty files and on missing ones.
fn failure_without_program(
    build: &mut Build,
    language: &Language,
    names: &[&Path],
    launch_in: impl Fn(&Path) -> Launch,
) -> Result<Option<Execution>, BuildError> {
    let draft = build.draft()?;
    let launch = launch_in(draft.path()).reading([draft.path()]);
    for name in names {
        write(&draft.path().join(name), "")?;
    }
    let on_empty = try_out(build, launch.clone())?;
    // A silent failure may come from the missing input. And what a compiler makes has no empty form:
    // `java` misses its main class in an empty folder, as in a solution that gave the class another name.
    let is_telling = is_exec_failure(&on_empty) || (language.build.is_none() && !on_empty.stderr.is_empty());
    if on_empty.status.is_success() || !is_telling {
        return Ok(None);
    }
    for name in names {
        let _ = fs::remove_file(draft.path().join(name));
    }
    let on_missing = try_out(build, launch)?;
    if is_same_failure(&on_empty, &on_missing) { Ok(Some(on_empty)) } else { Ok(None) }
}

/// Runs a command with no input.
pub fn try_out(build: &mut Build, launch: Launch) -> Result<Execution, BuildError> {
    let command = build.command(launch);
    Ok(build.runner.run(&Job::new(&memory::fill_in(&command, &TRIAL_LIMITS), &[], TRIAL_LIMITS))?)
}

/// The exit codes by which shells, `env` and the dynamic loader say that a program could not be started.
fn is_exec_failure(run: &Execution) -> bool {
    run.stopped.is_none() && matches!(run.status, Status::Exited(126 | 127))
}

fn is_same_failure(first: &Execution, second: &Execution) -> bool {
    let has_failed = |run: &Execution| run.stopped.is_none() && !run.status.is_success();
    has_failed(first)
        && has_failed(second)
        && first.status == second.status
        && messages_of(first) == messages_of(second)
}

pub fn cannot_start(build: &Build, language: &Language, program: &str, run: &Execution) -> BuildError {
    let mut advice = format!("check its install, and [languages.{}]", language.name);
    if build.sandbox.is_some() {
        advice +=
            ". In the sandbox it gets only the variables that `env` lists there; --no-sandbox lifts that";
    }
    BuildError::Setup(format!("`{program}` cannot start; {advice}\n{}", cut(&messages_of(run), 2000)))
}
