//! Rust: one file and its modules, compiled by `rustc`. A Cargo project's binary is for `cargo`.

use std::ffi::OsString;
use std::os::unix::fs::symlink;
use std::path::{Component, Path, PathBuf};

use super::{cargo, depfile, other, rust_harness, wanted};
use crate::program::build::{Build, messages_of};
use crate::program::language::{Family, Language, expand};
use crate::program::launch::{Launch, path_flag};
use crate::program::source::{Sources, paths_in_rust};
use crate::program::toolchain::{Toolchain, ToolchainKind};
use crate::program::{BuildError, Program};

pub fn build(build: &mut Build, language: &Language, mut sources: Sources) -> Result<Program, BuildError> {
    let rustc = build.toolchain(language.compiler(), ToolchainKind::Rust)?;
    let linker = build.toolchain("cc", ToolchainKind::C)?;
    // After the user's last line and the line that opens the harness's module.
    let line_of_call = sources.main.bytes.split(|&byte| byte == b'\n').count() + 2;
    let flags = flags(language, &sources, build.class.is_some());
    if let Some(class) = build.class {
        sources.main.bytes = rust_harness::attached(class, &sources)?;
    }
    let key = build.key(language, &rustc, &sources).with(&linker.identity);
    let compile =
        RustCompile { language, rustc: &rustc, linker: &linker, flags, sources: &sources, line_of_call };
    let folder = build.cached(&key, |build, out| compile.to(build, out))?;
    let launch = other::start(build, language, &sources, Some(&folder))?;
    Ok(build.program(Some(language), launch))
}

struct RustCompile<'a> {
    language: &'a Language,
    rustc: &'a Toolchain,
    linker: &'a Toolchain,
    flags: Vec<String>,
    sources: &'a Sources,
    line_of_call: usize,
}

impl RustCompile<'_> {
    /// Returns the files that the compiler read.
    fn to(&self, build: &mut Build, out: &Path) -> Result<Vec<PathBuf>, BuildError> {
        let sources = self.sources;
        let draft = build.draft()?;
        // As deep as the user's folder, so that a path with `..` stays inside the draft.
        let root = draft.path().join(other::STAGE);
        let stage = root.join(sources.folder.strip_prefix("/").unwrap_or(&sources.folder));
        sources.stage(&stage)?;
        for source in sources.all() {
            let Ok(below) = source.path.strip_prefix(&sources.folder) else { continue };
            for path in paths_in_rust(&source.bytes).iter().filter(|path| path.is_relative()) {
                link_into_stage(&below.with_file_name(path), &sources.folder, &stage);
            }
        }

        let main = sources.staged(&sources.main, &stage);
        let (program, depfile) = (out.join(other::PROGRAM), draft.path().join("deps"));
        let mut remapping: OsString = path_flag("--remap-path-prefix=", &root);
        remapping.push("=/");
        let launch = Launch::of(self.rustc)
            .using(self.linker)
            .args(expand(
                &self.flags,
                &[("{source}", &[main.as_os_str()]), ("{out}", &[program.as_os_str()])],
            ))
            .args(["--crate-name=solution", "--crate-type=bin", "-Cstrip=debuginfo"])
            .args([
                path_flag("-Clinker=", &self.linker.program),
                path_flag("--emit=link,dep-info=", &depfile),
            ])
            .args([remapping])
            .reading(sources.originals())
            .reading(self.language.libraries())
            .writing(draft.path())
            .writing(out);
        let run = build.compile(launch)?;
        if run.status.is_success() {
            build.keep_warnings(&run, &stage, sources, out)?;
            return Ok(depfile::inputs(&depfile, build.shared.cache.root()));
        }
        let mut messages = messages_of(&run);
        if let Some(class) = build.class
            && let Some(error) = self.error_in_call(&messages)
        {
            return Err(wanted::explain(
                Family::Rust,
                class,
                sources,
                &format!("cannot call the function: {error}"),
            ));
        }
        if let Some(advice) = cargo::advice_on_missing_crate(build, sources, &messages) {
            messages = format!("{messages}\n{advice}");
        }
        Err(build.rejection(&messages, &stage, sources))
    }

    /// The first error, if it is in the harness's call to the user's function.
    fn error_in_call<'m>(&self, messages: &'m str) -> Option<&'m str> {
        let mut lines = messages.lines().skip_while(|line| !line.starts_with("error"));
        let (_, error) = lines.next()?.split_once(": ")?;
        let place = format!("{}:{}:", self.sources.main.path.display(), self.line_of_call);
        if lines.next()?.contains(&place) { Some(error) } else { None }
    }
}

/// The arguments of the build command, with the user's flags.
fn flags(language: &Language, sources: &Sources, has_harness: bool) -> Vec<String> {
    let is_edition = |word: &String| word.starts_with("--edition");
    let mut flags = language.build_words();
    // rustc refuses a second `--edition`, so the user's replaces the built-in one.
    if language.flags.iter().any(is_edition) && flags.iter().filter(|word| is_edition(word)).count() > 1 {
        flags.retain(|word| word != "--edition=2021");
    }
    // Warnings would bury an error. A lint that denies by default still does, as on any judge.
    if !language.asks_for_warnings() {
        flags.insert(0, "-Awarnings".into());
    }
    // The harness leaves the user's `main` unused, and must not trip a `#![deny(warnings)]`.
    if has_harness && ["deny", "forbid"].iter().any(|word| sources.main.has_word(word)) {
        flags.push("--cap-lints=warn".into());
    }
    flags
}

/// Makes a relative path lead from the stage to where it leads from the user's folder, by linking its
/// first part that the stage lacks. Whether the compiler may read what is there is the sandbox's to say.
fn link_into_stage(path: &Path, folder: &Path, stage: &Path) {
    let (mut real, mut link) = (folder.to_owned(), stage.to_owned());
    for part in path.components() {
        match part {
            Component::ParentDir if real.parent().is_some() => {
                real.pop();
                link.pop();
            }
            Component::Normal(name) => {
                real.push(name);
                link.push(name);
                if !link.is_dir() || link.is_symlink() {
                    let _ = symlink(&real, &link);
                    return;
                }
            }
            _ => {}
        }
    }
}
