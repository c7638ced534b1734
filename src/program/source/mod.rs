//! The files of one program: its main file, and whatever that may draw in.
//!
//! They are read once, before the build. The same bytes key the cache and are compiled, so a file that
//! is saved meanwhile cannot leave a build under the wrong key.

mod folder;
mod grader;
mod libraries;
mod lookups;
mod names;
mod neighbours;
mod prepare;
mod student;

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::{fs, iter};

pub use folder::ProgramFolder;
pub use grader::Grader;
pub use libraries::{folders_named_by, python_path};
pub use lookups::looked_for;
pub use names::paths_in_rust;
pub use neighbours::{Listings, NeighbourSearch};
pub use prepare::prepare;
pub use student::StudentSources;

use super::BuildError;
use super::cache::Key;
use crate::text::{self, ReadError};

/// The most bytes that one program's files may hold.
const MAX_SIZE: u64 = 64 << 20;
/// The most files that one program may have.
const MAX_FILES: usize = 2000;

#[derive(Debug, Clone)]
pub struct SourceFile {
    /// Where the program finds it.
    pub path: PathBuf,
    /// Where it is, with links followed.
    pub real: PathBuf,
    pub bytes: Vec<u8>,
    /// It belongs to the problem's grader, so the program gets only a copy.
    pub is_grader: bool,
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<Self, BuildError> {
        let real = path.canonicalize().map_err(|error| BuildError::unreadable(path, error))?;
        match text::read_bytes(&real, MAX_SIZE) {
            Ok(bytes) => Ok(Self { path: path.to_owned(), real, bytes, is_grader: false }),
            Err(error @ ReadError::TooLarge(_)) => {
                Err(BuildError::Compile(format!("`{}`: {error}", path.display())))
            }
            Err(error) => Err(BuildError::unreadable(path, error)),
        }
    }

    /// Whether the word stands anywhere in the file, a comment or a string included.
    pub fn has_word(&self, wanted: &str) -> bool {
        words(&self.bytes).any(|word| word == wanted.as_bytes())
    }

    /// Whether an interpreter that is given this path reads the prepared code. None reads UTF-16, for one.
    pub fn is_saved_at(&self, path: &Path) -> bool {
        let Ok(Ok(saved)) = fs::read(path).map(String::from_utf8) else { return false };
        text::unix_line_ends(saved).trim_start_matches('\u{feff}').as_bytes() == self.bytes
    }

    /// Writes a copy that belongs below `from` to the same place below `to`.
    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        let Ok(below) = self.path.strip_prefix(from) else { return Ok(()) };
        let copy = to.join(below);
        fs::create_dir_all(copy.parent().unwrap_or(to))?;
        fs::write(&copy, &self.bytes)?;
        if may_execute(&self.real) { make_executable(&copy) } else { Ok(()) }
    }
}

#[derive(Debug, Clone)]
pub struct Sources {
    pub folder: PathBuf,
    pub main: SourceFile,
    /// The other files of a program that is a folder.
    pub others: Vec<SourceFile>,
    /// What the program's files might include or import.
    pub neighbours: Vec<SourceFile>,
    /// Where its toolchain may look for files, most of which are not there.
    pub looked_for: BTreeSet<PathBuf>,
    pub is_folder: bool,
    /// Folders below its own in which headers or modules are looked for last.
    pub search_folders: Vec<PathBuf>,
    /// The class that a Java program is said to start from.
    pub main_class: Option<String>,
}

impl Sources {
    /// A program of one file.
    pub fn new(folder: PathBuf, main: SourceFile) -> Self {
        Self {
            folder,
            main,
            others: Vec::new(),
            neighbours: Vec::new(),
            looked_for: BTreeSet::new(),
            is_folder: false,
            search_folders: Vec::new(),
            main_class: None,
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &SourceFile> {
        iter::once(&self.main).chain(&self.others).chain(&self.neighbours)
    }

    /// The files that a compiler is given, the main one first.
    pub fn units(&self, is_unit: impl Fn(&Path) -> bool) -> Vec<&SourceFile> {
        let others = self.others.iter().filter(|source| is_unit(&source.path));
        iter::once(&self.main).chain(others).collect()
    }

    /// Where the files really are that the program may read there: all but a grader's.
    pub fn originals(&self) -> impl Iterator<Item = &Path> {
        self.all().filter(|source| !source.is_grader).map(|source| source.real.as_path())
    }

    /// Adds the files that were read by their contents, and any other that is looked for by its stamp.
    pub fn add_to(&self, mut key: Key) -> Key {
        for source in self.all() {
            key = key.with(&source.path).with(&source.real).with_bytes(&source.bytes);
        }
        let is_read = |path: &PathBuf| self.all().any(|source| source.path == *path);
        key.with_stamps(self.looked_for.iter().filter(|path| path.is_file() && !is_read(path)))
    }

    /// A hash of what its files hold, wherever they lie.
    pub fn digest(&self) -> blake3::Hash {
        let mut digest = blake3::Hasher::new();
        for source in self.all() {
            digest.update(blake3::hash(&source.bytes).as_bytes());
        }
        let is_read = |path: &PathBuf| self.all().any(|source| source.path == *path);
        for path in self.looked_for.iter().filter(|path| path.is_file() && !is_read(path)) {
            // One that cannot be read is no part of the program.
            let _ = fs::File::open(path).and_then(|file| digest.update_reader(file));
        }
        digest.finalize()
    }

    /// Copies the files that lie below the program's folder.
    pub fn stage(&self, stage: &Path) -> Result<(), BuildError> {
        for source in self.all() {
            source.copy(&self.folder, stage).map_err(BuildError::unwritable)?;
        }
        Ok(())
    }

    /// Where [`Sources::stage`] puts a file.
    pub fn staged(&self, source: &SourceFile, stage: &Path) -> PathBuf {
        stage.join(source.path.strip_prefix(&self.folder).unwrap_or(&source.path))
    }
}

/// The runs of letters, digits and `_`.
pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric() && *byte != b'_')
        .filter(|word| !word.is_empty())
}

pub fn may_execute(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    Ok(rustix::fs::chmod(path, rustix::fs::Mode::RWXU)?)
}
