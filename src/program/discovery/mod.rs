//! Finds a compiler or an interpreter, and remembers it until it changes.

mod probe;

use std::collections::HashMap;
use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::BuildError;
use super::cache::{Cache, Key};
use super::toolchain::{Toolchain, ToolchainKind};
use crate::process::Runner;

/// What version managers look at to choose among installs: variables, files in the current folder
/// or above it, and files in the home folder.
const CHOOSING_VARIABLES: &[&str] = &[
    "PATH",
    "HOME",
    "PYENV_ROOT",
    "PYENV_VERSION",
    "PYTHONUSERBASE",
    "VIRTUAL_ENV",
    "CONDA_PREFIX",
    "RUSTUP_HOME",
    "RUSTUP_TOOLCHAIN",
    "JAVA_HOME",
    "JENV_VERSION",
    "ASDF_PYTHON_VERSION",
    "ASDF_JAVA_VERSION",
    "DEVELOPER_DIR",
];
const CHOOSING_FILES: &[&str] = &[
    ".python-version",
    ".java-version",
    ".tool-versions",
    "mise.toml",
    ".mise.toml",
    "rust-toolchain",
    "rust-toolchain.toml",
];
const CHOOSING_DEFAULTS: &[(&str, &str, &str)] = &[
    ("PYENV_ROOT", ".pyenv", "version"),
    ("RUSTUP_HOME", ".rustup", "settings.toml"),
    ("JENV_ROOT", ".jenv", "version"),
    ("XDG_CONFIG_HOME", ".config", "mise/config.toml"),
    ("HOME", "", ".tool-versions"),
];

fn present_identity(toolchain: &Toolchain) -> String {
    Key::new("toolchain").with_stamps([&toolchain.program]).with_stamps(&toolchain.key_files).name()
}

type Found = Result<Arc<Toolchain>, BuildError>;

/// The toolchains of one run.
#[derive(Default)]
pub struct Toolchains(Mutex<HashMap<String, Found>>);

impl Toolchains {
    /// The tool with this name or path.
    pub fn get(&self, name: &str, kind: ToolchainKind, cache: &Cache, runner: &mut Runner) -> Found {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = known.entry(format!("{kind:?} {name}"));
        found.or_insert_with(|| discover(name, kind, cache, runner).map(Arc::new)).clone()
    }
}

fn discover(
    name: &str,
    kind: ToolchainKind,
    cache: &Cache,
    runner: &mut Runner,
) -> Result<Toolchain, BuildError> {
    let (stand_ins, remedy): (&[&str], _) = match name {
        "g++" => (&["clang++", "c++"], "install g++ or clang++ (`apt install g++`)"),
        "gcc" => (&["clang", "cc"], "install gcc or clang (`apt install gcc`)"),
        "cc" => (&["gcc", "clang"], "Rust links with it: install gcc or clang (`apt install gcc`)"),
        "javac" | "java" => (&[], "install a JDK, version 11 or later (`apt install default-jdk`)"),
        "python3" => (&["python"], "install Python 3.8 or later (`apt install python3`)"),
        "rustc" => (&[], "install Rust (https://rustup.rs)"),
        _ => (&[], "install it, or correct the command that names it"),
    };
    let found = [name].iter().chain(stand_ins).find_map(|name| locate(name));
    let found = found.ok_or_else(|| BuildError::Setup(format!("`{name}` is not on PATH; {remedy}")))?;
    let key = circumstances(&found).with(format!("{kind:?}"));
    if let Some(known) =
        cache.recall::<Toolchain>(&key).filter(|known| known.identity == present_identity(known))
    {
        return Ok(known);
    }
    let mut toolchain = probe::examine(&found, kind, runner).map_err(|error| match error {
        BuildError::Setup(cause) => BuildError::Setup(format!(
            "`{}` does not work: {cause}\nif it is broken, {remedy}",
            found.display()
        )),
        other => other,
    })?;
    toolchain.identity = present_identity(&toolchain);
    cache.remember(&key, &toolchain);
    Ok(toolchain)
}

/// The first program of this name on `PATH`. A compiler cache is passed over: it cannot work in the sandbox.
fn locate(name: &str) -> Option<PathBuf> {
    let is_cache = |path: &PathBuf| {
        fs::canonicalize(path).is_ok_and(|real| real.ends_with("ccache") || real.ends_with("sccache"))
    };
    path::absolute(which::which_all(name).ok()?.find(|path| !is_cache(path))?).ok()
}

/// Everything that decides which install stands behind a program on `PATH`.
fn circumstances(program: &Path) -> Key {
    let variable = |name: &str| env::var_os(name).unwrap_or_default();
    let here = env::current_dir().unwrap_or_default();
    let nearby = here.ancestors().flat_map(|folder| CHOOSING_FILES.iter().map(|name| folder.join(name)));
    let defaults = CHOOSING_DEFAULTS.iter().map(|(name, default, file)| {
        env::var_os(name).map_or_else(|| Path::new(&variable("HOME")).join(default), PathBuf::from).join(file)
    });
    let files: Vec<_> = nearby.chain(defaults).filter(|file| file.exists()).collect();
    // `rustup override` chooses by folder, and leaves no file there.
    let is_overridden = |file: &PathBuf| {
        let names_folder =
            |text: String| here.ancestors().find(|up| text.contains(&format!("\"{}\"", up.display())));
        file.ends_with("settings.toml")
            .then(|| fs::read_to_string(file).ok().and_then(names_folder))
            .flatten()
    };
    Key::new("which toolchain")
        .with_stamps([program])
        .with_all(CHOOSING_VARIABLES.iter().map(|name| variable(name)).collect::<Vec<OsString>>())
        .with_all(files.iter().filter_map(is_overridden))
        .with_stamps(&files)
}
