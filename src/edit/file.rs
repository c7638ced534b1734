//! Writing a file so that it is always whole, with one writer at a time.
//!
//! The new contents go to a draft beside the file, which then takes its place. Whenever the judge is killed, the
//! file is either the old one or the new one.

use std::fmt::Display;
use std::fs::{self, File, Metadata, Permissions, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use rustix::fs::{Access, access};

use crate::diag::Diagnostic;
use crate::text;

/// The lock lets a folder have one draft, so the next write clears what a killed one left.
const DRAFT: &str = ".judge-draft";

/// The sole right to write a file, held until it is dropped.
///
/// The lock is on the file's folder: that outlasts the rename, is there before the file is, and
/// leaves nothing behind.
pub struct Locked<'a> {
    /// As the user spelled it.
    path: &'a Path,
    /// Where its links lead.
    target: PathBuf,
    folder: File,
    old: Option<Metadata>,
}

impl<'a> Locked<'a> {
    /// Waits for other writers, after making any missing folders.
    pub fn new(path: &'a Path) -> Result<Self, Diagnostic> {
        let acquire = || -> io::Result<Self> {
            let target = follow_links(path)?;
            fs::create_dir_all(folder_of(&target)).map_err(|error| match error.kind() {
                ErrorKind::AlreadyExists => ErrorKind::NotADirectory.into(),
                _ => error,
            })?;
            let folder = File::open(folder_of(&target))?;
            lock(&folder)?;
            let old = unless_missing(fs::metadata(&target))?;
            Ok(Self { path, target, folder, old })
        };
        acquire().map_err(|cause| unwritable(path, cause))
    }

    pub fn exists(&self) -> bool {
        self.old.is_some()
    }

    /// A missing file reads as an empty one.
    pub fn read(&self) -> Result<Vec<u8>, Diagnostic> {
        if !self.exists() {
            return Ok(Vec::new());
        }
        text::read_bytes(&self.target, text::MAX_FILE_SIZE)
            .map_err(|cause| Diagnostic::unreadable(self.path, cause))
    }

    pub fn write(self, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.check_writable().and_then(|()| self.swap_in(bytes)).map_err(|cause| unwritable(self.path, cause))
    }

    /// A rename would replace a read-only file or a device without complaint.
    fn check_writable(&self) -> io::Result<()> {
        // The system lets root write anything, but the mode still says what the user wants.
        let is_read_only = |path: &Path, metadata: &Metadata| {
            metadata.permissions().readonly() || access(path, Access::WRITE_OK).is_err()
        };
        let cause = match &self.old {
            Some(old) if !old.is_file() => "it is not a regular file",
            Some(old) if is_read_only(&self.target, old) => "it is read-only",
            _ if is_read_only(folder_of(&self.target), &self.folder.metadata()?) => "its folder is read-only",
            _ => return Ok(()),
        };
        Err(io::Error::other(cause))
    }

    fn swap_in(&self, bytes: &[u8]) -> io::Result<()> {
        let folder = folder_of(&self.target);
        unless_missing(fs::remove_file(folder.join(DRAFT)))?;
        let mode = if self.exists() { 0o600 } else { 0o666 };
        let mut draft = tempfile::Builder::new()
            .prefix(DRAFT)
            .rand_bytes(0)
            .permissions(Permissions::from_mode(mode))
            .tempfile_in(folder)?;
        let file = draft.as_file_mut();
        file.write_all(bytes)?;
        if let Some(old) = &self.old {
            // Only root may give a file away; anyone else keeps at least its group, if they are in it.
            let _ = fchown(&file, Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(&file, None, Some(old.gid())));
            file.set_permissions(old.permissions())?;
        }
        file.sync_all()?;
        match self.old {
            Some(_) => draft.persist(&self.target)?,
            None => draft.persist_noclobber(&self.target)?,
        };
        Ok(())
    }
}

/// Closing is not enough: a child that another thread has just forked shares the lock.
impl Drop for Locked<'_> {
    fn drop(&mut self) {
        let _ = self.folder.unlock();
    }
}

pub fn unwritable(path: &Path, cause: impl Display) -> Diagnostic {
    Diagnostic::error(format!("cannot write this file: {cause}")).in_file(path)
}

pub fn lock(folder: &File) -> io::Result<()> {
    const TIMEOUT: Duration = Duration::from_secs(60);
    let start = Instant::now();
    loop {
        match folder.try_lock() {
            Err(TryLockError::WouldBlock) if start.elapsed() < TIMEOUT => {
                thread::sleep(Duration::from_millis(2));
            }
            Err(TryLockError::WouldBlock) => {
                return Err(io::Error::other("another program has kept its folder locked for a minute"));
            }
            outcome => return Ok(outcome?),
        }
    }
}

/// Unlike `canonicalize`, this also follows a link to a file that is yet to be made.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(link) => path = folder_of(&path).join(link),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its links form a loop"))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn unless_missing<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}
