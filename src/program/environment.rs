//! The variables that `env` in a `[languages]` entry passes to a build and a run.
//!
//! The sandbox hides the judge's environment, which may hold secrets, but some toolchains cannot
//! start without a variable such as `JAVA_HOME`. It is of no use unless the folder that it names can
//! be read too.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use super::cache::Key;
use super::launch::Launch;

/// Variables with the values that they have for the judge. One that is not set is left out.
#[derive(Debug, Clone, Default)]
pub struct PassedEnvironment(Vec<(String, OsString)>);

impl PassedEnvironment {
    pub fn of(names: &[String]) -> Self {
        Self(names.iter().filter_map(|name| Some((name.clone(), env::var_os(name)?))).collect())
    }

    /// The user's variables replace the judge's own choices.
    pub fn apply(&self, mut launch: Launch) -> Launch {
        for (name, value) in &self.0 {
            launch = launch.env(name, value).reading(env::split_paths(value).filter_map(readable));
        }
        launch
    }

    pub fn add_to(&self, key: Key) -> Key {
        self.0.iter().fold(key, |key, (name, value)| key.with(name).with(value))
    }
}

/// The real path, unless to open it would open all of the user's home or work.
fn readable(path: PathBuf) -> Option<PathBuf> {
    if !path.is_absolute() {
        return None;
    }
    let real = path.canonicalize().ok()?;
    let own_folders = [env::home_dir(), env::current_dir().ok()];
    let holds_own = own_folders.iter().flatten().any(|own| own.starts_with(&real) || own.starts_with(&path));
    if holds_own { None } else { Some(real) }
}
