//! Finds a compiler or an interpreter, and remembers it until it changes.
//!
//! `PATH` is not enough. What is there may be a version manager's shim, which cannot work in the
//! sandbox, and the sandbox must be told which folders the real program reads. `probe` asks for both.

mod choice;
mod install;
mod probe;

use std::collections::HashMap;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::BuildError;
use super::cache::{Cache, Key};
use super::language::{KNOWN_PROGRAMS, Languages};
use super::toolchain::{Toolchain, ToolchainKind};
use crate::process::Runner;

type Discovered = Result<Arc<Toolchain>, BuildError>;

/// The toolchains of one run.
#[derive(Default)]
pub struct Toolchains(Mutex<HashMap<(String, ToolchainKind), Discovered>>);

impl Toolchains {
    /// The toolchain with this name or path.
    pub fn get(&self, name: &str, kind: ToolchainKind, cache: &Cache, runner: &mut Runner) -> Discovered {
        let find = || discover(name, kind, cache, runner).map(Arc::new);
        self.known().entry((name.to_owned(), kind)).or_insert_with(find).clone()
    }

    /// Whether the path is part of any toolchain that was found so far.
    pub fn contain(&self, path: &Path) -> bool {
        let known = self.known();
        known.values().flatten().flat_map(|toolchain| &toolchain.read).any(|part| path.starts_with(part))
    }

    fn known(&self) -> MutexGuard<'_, HashMap<(String, ToolchainKind), Discovered>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn discover(
    name: &str,
    kind: ToolchainKind,
    cache: &Cache,
    runner: &mut Runner,
) -> Result<Toolchain, BuildError> {
    let known = KNOWN_PROGRAMS.iter().find(|known| known.name == name);
    let advice = known.map_or("install it, or correct the command that names it", |known| known.advice);
    let Some(program) = locate_or_substitute(name) else {
        return Err(BuildError::Setup(format!("`{name}` is not on PATH; {advice}")));
    };
    let key = choice::key(&program).with(format!("{kind:?}"));
    if let Some(remembered) = cache.recall::<Toolchain>(&key)
        && remembered.identity == present_identity(&remembered)
    {
        return Ok(remembered);
    }
    let mut toolchain = match probe::examine(&program, kind, runner) {
        Err(BuildError::Setup(cause)) => {
            let program = program.display();
            return Err(BuildError::Setup(format!(
                "`{program}` does not work: {cause}\nif it is broken, {advice}"
            )));
        }
        examined => examined?,
    };
    toolchain.identity = present_identity(&toolchain);
    cache.remember(&key, &toolchain);
    Ok(toolchain)
}

/// The compiler or the interpreter that a source file needs, if that is not installed.
pub fn missing_toolchain<'a>(languages: &'a Languages, source: &Path) -> Option<&'a str> {
    let name = languages.of(source)?.compiler();
    let is_the_program_itself = name.contains('{');
    if is_the_program_itself || is_installed(name) { None } else { Some(name) }
}

pub fn is_installed(name: &str) -> bool {
    locate_or_substitute(name).is_some()
}

fn locate_or_substitute(name: &str) -> Option<PathBuf> {
    let substitutes =
        KNOWN_PROGRAMS.iter().filter(|known| known.name == name).flat_map(|known| known.substitutes);
    [name].iter().chain(substitutes).find_map(|name| locate(name))
}

/// The first program of this name on `PATH`. A compiler cache is passed over: it cannot work in the sandbox.
fn locate(name: &str) -> Option<PathBuf> {
    let is_cache = |path: &PathBuf| {
        fs::canonicalize(path).is_ok_and(|real| real.ends_with("ccache") || real.ends_with("sccache"))
    };
    path::absolute(which::which_all(name).ok()?.find(|path| !is_cache(path))?).ok()
}

fn present_identity(toolchain: &Toolchain) -> String {
    Key::new("toolchain").with_stamps([&toolchain.program]).with_stamps(&toolchain.key_files).name()
}
