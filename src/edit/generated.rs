//! Files that a command makes again and again, in a folder where the user's own files lie too.
//!
//! A name cannot tell the two apart, since the user may edit what was made. So a journal in the folder has the hash
//! of each file that was made, and only a file that still has that hash is ever replaced or removed. A line goes
//! into the journal before its file takes its place, so a kill never leaves a file that is taken for the user's.

use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::FileVersion;
use super::file::{folder_of, lock, unless_missing, unwritable};
use crate::diag::Diagnostic;

const JOURNAL: &str = ".judge-generated";

/// One folder's generated files, and the sole right to change them.
pub struct GeneratedFiles {
    folder: PathBuf,
    lock: File,
    journal: Mutex<Journal>,
}

struct Journal {
    file: File,
    /// By the path below the folder, the newest last. There are several only after a kill.
    lines: BTreeMap<PathBuf, Vec<JournalLine>>,
}

#[derive(Clone, Serialize, Deserialize)]
struct JournalLine {
    file: PathBuf,
    contents: String,
    #[serde(flatten)]
    provenance: Provenance,
}

/// What a file was made from, and what it was checked by, as hashes. While they hold, it need not be made again.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    pub made_from: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub checked_by: String,
}

/// A path, and what was there when it was looked at.
#[derive(Debug, Clone)]
pub struct SeenFile {
    pub path: PathBuf,
    pub version: FileVersion,
    /// Set if it is just as it was made.
    pub provenance: Option<Provenance>,
    /// What was last made at this path, whatever is there now.
    pub last_made: Option<(FileVersion, Provenance)>,
}

impl SeenFile {
    /// Whether the user wrote it, or has changed it.
    pub fn is_users(&self) -> bool {
        self.version != FileVersion::Missing && self.provenance.is_none()
    }

    pub fn is_made_from(&self, ingredients: &str) -> bool {
        self.provenance.as_ref().is_some_and(|provenance| provenance.made_from == ingredients)
    }
}

impl GeneratedFiles {
    /// Waits for other writers, after making the folder.
    pub fn open(folder: &Path) -> Result<Self, Diagnostic> {
        let path = folder.join(JOURNAL);
        let open = || -> io::Result<Self> {
            fs::create_dir_all(folder)?;
            let held = File::open(folder)?;
            lock(&held)?;
            let old = unless_missing(fs::read(&path))?.unwrap_or_default();
            let mut file = File::options().append(true).create(true).open(&path)?;
            if old.last().is_some_and(|last| *last != b'\n') {
                file.write_all(b"\n")?;
            }
            let journal = Mutex::new(Journal { file, lines: read_lines(&old) });
            Ok(Self { folder: folder.to_owned(), lock: held, journal })
        };
        open().map_err(|cause| unwritable(&path, cause))
    }

    /// Every path at which something was made.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.journal().lines.keys().map(|name| self.folder.join(name)).collect()
    }

    pub fn has_made(&self, path: &Path) -> bool {
        self.journal().lines.contains_key(self.name_of(path))
    }

    pub fn look_at(&self, path: &Path) -> SeenFile {
        let version = version_of(path);
        let lines = self.journal().lines.get(self.name_of(path)).cloned().unwrap_or_default();
        let as_made = lines.iter().rfind(|line| line.version() == version);
        SeenFile {
            path: path.to_owned(),
            version,
            provenance: as_made.map(|line| line.provenance.clone()),
            last_made: lines.last().map(|line| (line.version(), line.provenance.clone())),
        }
    }

    /// Makes these bytes the file. One that has them already is not written, and counts as made from now on.
    pub fn put(&self, seen: &SeenFile, bytes: &[u8], provenance: Provenance) -> Result<(), Diagnostic> {
        let (name, hash) = (self.name_of(&seen.path), blake3::hash(bytes));
        let line = JournalLine { file: name.to_owned(), contents: hash.to_string(), provenance };
        let put = || {
            self.journal().file.write_all(&line.to_bytes()?)?;
            if seen.version != FileVersion::Contents(hash) {
                write(&seen.path, bytes, || require_replaceable(seen))?;
            }
            self.journal().lines.insert(name.to_owned(), vec![line.clone()]);
            Ok(())
        };
        put().map_err(|cause: io::Error| unwritable(&seen.path, cause))
    }

    /// Writes a new file that is the user's from the start.
    pub fn create_for_user(&self, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        let missing = SeenFile {
            path: path.to_owned(),
            version: FileVersion::Missing,
            provenance: None,
            last_made: None,
        };
        write(path, bytes, || require_replaceable(&missing)).map_err(|cause| unwritable(path, cause))
    }

    pub fn remove(&self, seen: &mut SeenFile) -> Result<(), Diagnostic> {
        let removed = require_replaceable(seen).and_then(|()| unless_missing(fs::remove_file(&seen.path)));
        removed.map_err(|cause| unwritable(&seen.path, cause))?;
        (seen.version, seen.provenance) = (FileVersion::Missing, None);
        Ok(())
    }

    /// Writes the journal anew, with only the lines that still matter.
    pub fn close(self) -> Result<(), Diagnostic> {
        let path = self.folder.join(JOURNAL);
        let close = || {
            let mut bytes = Vec::new();
            for line in self.journal().lines.values().flatten() {
                if self.folder.join(&line.file).symlink_metadata().is_ok() {
                    bytes.extend(line.to_bytes()?);
                }
            }
            match fs::read(&path)? {
                _ if bytes.is_empty() => fs::remove_file(&path),
                old if old == bytes => Ok(()),
                _ => write(&path, &bytes, || Ok(())),
            }
        };
        close().map_err(|cause| unwritable(&path, cause))
    }

    fn name_of<'p>(&self, path: &'p Path) -> &'p Path {
        path.strip_prefix(&self.folder).unwrap_or(path)
    }

    fn journal(&self) -> MutexGuard<'_, Journal> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Closing is not enough: a child that another thread has just forked shares the lock.
impl Drop for GeneratedFiles {
    fn drop(&mut self) {
        let _ = self.lock.unlock();
    }
}

impl JournalLine {
    fn version(&self) -> FileVersion {
        self.contents.parse().map_or(FileVersion::Missing, FileVersion::Contents)
    }

    fn to_bytes(&self) -> io::Result<Vec<u8>> {
        Ok([serde_json::to_vec(self)?, vec![b'\n']].concat())
    }
}

/// A line that a kill or a merge has spoilt is passed over, which only makes its file the user's.
fn read_lines(journal: &[u8]) -> BTreeMap<PathBuf, Vec<JournalLine>> {
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    for line in journal.split(|byte| *byte == b'\n').flat_map(serde_json::from_slice::<JournalLine>) {
        let is_below = line.file.components().all(|step| matches!(step, Component::Normal(_)));
        if is_below && line.version() != FileVersion::Missing {
            by_file.entry(line.file.clone()).or_default().push(line);
        }
    }
    by_file
}

/// Nothing is ever made as a link, so one is the user's wherever it leads.
fn version_of(path: &Path) -> FileVersion {
    if path.is_symlink() { FileVersion::Unreadable } else { FileVersion::of(path) }
}

fn require_replaceable(seen: &SeenFile) -> io::Result<()> {
    if seen.is_users() || version_of(&seen.path) != seen.version {
        return Err(io::Error::other("someone else has written it"));
    }
    if seen.path.metadata().is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    Ok(())
}

/// The draft is named after its file, so the next attempt clears what a killed one left. It is not synced to
/// the disk: that would take longer than making a test does, and a test can be made again.
fn write(path: &Path, bytes: &[u8], last_check: impl Fn() -> io::Result<()>) -> io::Result<()> {
    let (folder, name) =
        (folder_of(path), format!(".{}.draft", path.file_name().unwrap_or_default().display()));
    fs::create_dir_all(folder)?;
    unless_missing(fs::remove_file(folder.join(&name)))?;
    let mut draft = tempfile::Builder::new()
        .prefix(&name)
        .rand_bytes(0)
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder)?;
    draft.write_all(bytes)?;
    last_check()?;
    draft.persist(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn from(ingredients: &str) -> Provenance {
        Provenance { made_from: ingredients.into(), ..Provenance::default() }
    }

    #[test]
    fn a_file_is_known_whichever_side_of_its_rename_a_kill_falls() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a/1.in");
        for text in ["old", "new"] {
            // Dropped without `close`, as by a kill.
            let files = GeneratedFiles::open(folder.path()).unwrap();
            files.put(&files.look_at(&path), text.as_bytes(), from(text)).unwrap();
            files.journal().file.write_all(b"{\"file\": \"a/2.").unwrap();
        }
        let files = GeneratedFiles::open(folder.path()).unwrap();
        for text in ["new", "old"] {
            fs::write(&path, text).unwrap();
            assert!(files.look_at(&path).is_made_from(text));
        }
    }

    #[test]
    fn a_file_that_is_saved_after_it_was_looked_at_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (files, path) = (GeneratedFiles::open(folder.path()).unwrap(), folder.path().join("1.in"));
        let missing = files.look_at(&path);
        files.put(&missing, b"made", from("")).unwrap();
        let mut made = files.look_at(&path);
        fs::write(&path, "mine").unwrap();
        assert!(
            files.put(&missing, b"again", from("")).is_err() && files.put(&made, b"again", from("")).is_err()
        );
        assert!(files.remove(&mut made).is_err() && files.remove(&mut files.look_at(&path)).is_err());
        assert_eq!(fs::read(&path).unwrap(), b"mine");
    }
}
