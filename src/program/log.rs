//! What the builds of a run leave to be told: the paths that they depend on, and their warnings.
//!
//! Builds run on many threads, and some fail, so neither can travel with a built program.

use std::collections::BTreeSet;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::diag::Diagnostic;

#[derive(Default)]
pub struct BuildLog(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    sources: BTreeSet<PathBuf>,
    read_by_compilers: BTreeSet<PathBuf>,
    /// With the program that each is about. One file may be built many times, and is warned of once.
    all_warnings: BTreeSet<(PathBuf, String)>,
    new_warnings: BTreeSet<(PathBuf, String)>,
}

impl BuildLog {
    /// Notes paths that are a program's own, or that it names.
    pub fn add_sources(&self, paths: impl IntoIterator<Item: AsRef<Path>>) {
        self.entries().sources.extend(paths.into_iter().map(|path| path.as_ref().to_owned()));
    }

    /// Notes files that a compiler says it read, most of which are its own headers.
    pub fn add_read_by_compiler(&self, paths: &[PathBuf]) {
        self.entries().read_by_compilers.extend(paths.iter().cloned());
    }

    /// All of those paths but a toolchain's own, as a file watcher would name them.
    pub fn inputs(&self, is_of_toolchain: impl Fn(&Path) -> bool) -> BTreeSet<PathBuf> {
        let entries = self.entries();
        let mut inputs: BTreeSet<_> =
            entries.read_by_compilers.iter().map(|path| with_real_folder(path)).collect();
        inputs.retain(|path| !is_of_toolchain(path));
        inputs.extend(entries.sources.iter().map(|path| with_real_folder(path)));
        inputs
    }

    pub fn warn(&self, program: &Path, message: String) {
        let mut entries = self.entries();
        let warning = (program.to_owned(), message);
        if entries.all_warnings.insert(warning.clone()) {
            entries.new_warnings.insert(warning);
        }
    }

    /// The warnings since the last call, in the order of their programs' paths.
    pub fn take_warnings(&self) -> Vec<Diagnostic> {
        let warnings = mem::take(&mut self.entries().new_warnings);
        warnings
            .into_iter()
            .map(|(program, message)| Diagnostic::warning(message).in_file(&program))
            .collect()
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Resolves links and `..` in the part of the path's folder that exists.
fn with_real_folder(path: &Path) -> PathBuf {
    for folder in path.ancestors().skip(1) {
        if let (Ok(real), Ok(rest)) = (folder.canonicalize(), path.strip_prefix(folder)) {
            return real.join(rest);
        }
    }
    path.to_owned()
}
