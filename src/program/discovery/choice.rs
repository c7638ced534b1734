//! Everything that decides which install stands behind a program on `PATH`.
//!
//! With pyenv, rustup and their like, that program is a shim which chooses by variables and files.
//! To ask it takes longer than many runs do, so its answer is kept until any of these changes.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::program::cache::Key;

const VARIABLES: &[&str] = &[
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
    "ASDF_GOLANG_VERSION",
    "ASDF_NODEJS_VERSION",
    "GOROOT",
    "GOENV_VERSION",
    "NODENV_VERSION",
    "DEVELOPER_DIR",
];

/// Files in the current folder or above it.
const LOCAL_FILES: &[&str] = &[
    ".python-version",
    ".java-version",
    ".go-version",
    ".node-version",
    ".tool-versions",
    "mise.toml",
    ".mise.toml",
    "rust-toolchain",
    "rust-toolchain.toml",
];

/// A file in the folder that a variable names, or else in a folder below the home folder.
struct GlobalFile {
    variable: &'static str,
    default_folder: &'static str,
    name: &'static str,
}

const RUSTUP_SETTINGS: GlobalFile =
    GlobalFile { variable: "RUSTUP_HOME", default_folder: ".rustup", name: "settings.toml" };

const GLOBAL_FILES: &[GlobalFile] = &[
    RUSTUP_SETTINGS,
    GlobalFile { variable: "PYENV_ROOT", default_folder: ".pyenv", name: "version" },
    GlobalFile { variable: "JENV_ROOT", default_folder: ".jenv", name: "version" },
    GlobalFile { variable: "XDG_CONFIG_HOME", default_folder: ".config", name: "mise/config.toml" },
    GlobalFile { variable: "HOME", default_folder: "", name: ".tool-versions" },
];

impl GlobalFile {
    fn path(&self) -> PathBuf {
        let folder = match env::var_os(self.variable) {
            Some(folder) => PathBuf::from(folder),
            None => Path::new(&env::var_os("HOME").unwrap_or_default()).join(self.default_folder),
        };
        folder.join(self.name)
    }
}

/// A key that changes whenever this program might choose another install.
pub fn key(program: &Path) -> Key {
    let here = env::current_dir().unwrap_or_default();
    let local = here.ancestors().flat_map(|folder| LOCAL_FILES.iter().map(|name| folder.join(name)));
    let files = local.chain(GLOBAL_FILES.iter().map(GlobalFile::path)).filter(|file| file.exists());
    Key::new("which toolchain")
        .with_stamps([program])
        .with_all(VARIABLES.iter().map(|name| env::var_os(name).unwrap_or_default()))
        .with_all(rustup_override(&here))
        .with_stamps(files)
}

/// The folder, at or above this one, for which `rustup override` was set. That leaves no file there.
fn rustup_override(here: &Path) -> Option<&Path> {
    let settings = fs::read_to_string(RUSTUP_SETTINGS.path()).ok()?;
    here.ancestors().find(|folder| settings.contains(&format!("\"{}\"", folder.display())))
}
