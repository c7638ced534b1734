//! Python: compiled once to find syntax errors, then run by a launcher that can fork for each case.

use std::path::{Path, PathBuf};

use super::other::{self, STAGE};
use super::{WRONG_SHAPE, wanted};
use crate::model::Status;
use crate::process::FORK_SERVER_PY;
use crate::program::build::{Build, messages_of, write};
use crate::program::language::{Family, Language};
use crate::program::launch::Launch;
use crate::program::source::Sources;
use crate::program::toolchain::ToolchainKind;
use crate::program::{BuildError, Program};
use crate::text::lossless;

const CHECK: &str = include_str!("../harness/check.py");
const LAUNCH: &str = include_str!("../harness/launch.py");

pub fn build(build: &mut Build, language: &Language, sources: &Sources) -> Result<Program, BuildError> {
    let python = build.toolchain(&language.run.program, ToolchainKind::Python)?;
    let (options, rest) = language
        .run
        .args
        .split_at(language.run.args.iter().take_while(|word| !word.contains("{source}")).count());
    let options = [options, &language.flags].concat();
    // Sets keep one order from run to run, and whether or not the interpreter is warm.
    let interpreter =
        Launch::of(&python).args(&options).env("PYTHONHASHSEED", "0").reading(sources.originals());
    let copy = sources.is_folder.then(|| other::copy(build, sources)).transpose()?;
    let path = copy
        .as_ref()
        .map_or_else(|| sources.main.path.clone(), |copy| sources.staged(&sources.main, &copy.join(STAGE)));

    let key =
        build.key(language, &python, sources).with_all(&options).with_all([CHECK, LAUNCH, FORK_SERVER_PY]);
    let folder = build.cached(&key, |build, out| compile(build, interpreter.clone(), sources, out))?;
    let call = build
        .class
        .map(|class| format!("{} {} {}", class.name, class.signature.method, class.signature.returns));
    let forks = build.warm;
    let mut launch = interpreter
        .args([folder.join("launch.py"), folder.join("code"), path])
        .args([if forks { "warm" } else { "fresh" }, &call.unwrap_or_default()])
        .args(rest.iter().skip(1))
        .reading(copy.iter().chain([&folder]))
        .forking(forks);
    // Unlisted, the folder cannot shadow a standard module with someone else's solution.
    if !sources.neighbours.is_empty() {
        launch = launch.listing(&sources.folder);
    }
    Ok(build.program(Some(language), launch))
}

fn compile(
    build: &mut Build,
    interpreter: Launch,
    sources: &Sources,
    out: &Path,
) -> Result<Vec<PathBuf>, BuildError> {
    let draft = build.draft()?;
    let (check, source) = (draft.path().join("check.py"), draft.path().join("source"));
    write(&check, CHECK)?;
    write(&source, &sources.main.bytes)?;
    write(&out.join("launch.py"), LAUNCH)?;
    write(&out.join("fork_server.py"), FORK_SERVER_PY)?;
    let wanted = build.class.map(|class| {
        [class.name.to_owned(), class.signature.method.clone(), class.signature.params.len().to_string()]
    });
    let launch = interpreter
        .args([&check, &source, &sources.main.real, &out.join("code")])
        .args(wanted.iter().flatten());
    let run = build.compile(launch.reading([draft.path()]).writing(out))?;
    match (run.status, build.class) {
        (Status::Exited(0), _) => Ok(Vec::new()),
        (Status::Exited(WRONG_SHAPE), Some(class)) => {
            Err(wanted::explain(Family::Python, class, sources, &lossless(&run.stdout)))
        }
        _ => Err(build.rejection(&messages_of(&run), draft.path(), sources)),
    }
}
