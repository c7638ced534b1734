//! The folder that a keeper's programs work in, and may write to.
//!
//! Each run must find it empty, whatever the last one left in it.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::fs::{Dir, Mode, OFlags};
use rustix::io::Errno;

use crate::model::OutputFile;
use crate::process::command::with_context;
use crate::process::{MAX_SCRATCH_BYTES, MAX_SCRATCH_FILES};

const PRIVATE: u32 = 0o700;
/// A disk with less room than this is full.
const LEAST_ROOM: u64 = bytesize::MIB;

/// Sandbox rules and fork servers hold on to the folder itself, so it is emptied, never replaced.
pub struct Scratch {
    path: PathBuf,
    listing: Dir,
    /// Its mode and inode when it was new.
    identity: Option<(u32, u64)>,
}

impl Scratch {
    /// Makes the folder and moves into it. Whoever creates it removes it, with [`remove_tree`].
    pub fn create() -> io::Result<Self> {
        let parent = std::env::temp_dir();
        let create = || {
            let folder = tempfile::Builder::new()
                .prefix("casejudge-")
                .permissions(Permissions::from_mode(PRIVATE))
                .tempdir_in(parent.canonicalize()?)?;
            let flags = OFlags::DIRECTORY | OFlags::CLOEXEC;
            let listing = Dir::new(rustix::fs::open(folder.path(), flags, Mode::empty())?)?;
            std::env::set_current_dir(&folder)?;
            Ok(Self { identity: identity(folder.path()), path: folder.keep(), listing })
        };
        create().map_err(|error: io::Error| {
            let doing = format!("cannot make a scratch folder in `{}` (set by TMPDIR)", parent.display());
            with_context(doing, error.kind().into())
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_as_new(&mut self) -> bool {
        self.listing.rewind();
        self.listing.all(|entry| entry.is_ok_and(|entry| [c".", c".."].contains(&entry.file_name())))
            && identity(&self.path) == self.identity
    }

    /// Whether it holds too much, with these bytes besides. What cannot be measured is too much.
    pub fn overflows(&self, mut bytes: u64) -> bool {
        for (index, entry) in walkdir::WalkDir::new(&self.path).into_iter().enumerate() {
            match entry.and_then(|entry| entry.metadata()) {
                Ok(metadata) if index > 0 => bytes += metadata.len(),
                Ok(_) => {}
                // A running program removes and replaces files.
                Err(error) if error.io_error().is_some_and(has_vanished) => {}
                Err(_) => return true,
            }
            if bytes > MAX_SCRATCH_BYTES || index > MAX_SCRATCH_FILES {
                return true;
            }
        }
        false
    }

    /// What the run left under this name, opened if it is an ordinary file of the run's own.
    ///
    /// The keeper may read what the program may not, so it follows no link. Nor does it wait on a pipe.
    pub fn open_output(&self, name: &str) -> io::Result<(OutputFile, Option<File>)> {
        let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
        let file = match rustix::fs::openat(self.listing.fd()?, name, flags, Mode::empty()) {
            Ok(file) => File::from(file),
            Err(Errno::NOENT) => return Ok((OutputFile::Missing, None)),
            Err(error @ (Errno::MFILE | Errno::NFILE | Errno::NOMEM)) => {
                return Err(with_context("cannot open the output file", error.into()));
            }
            Err(_) => return Ok((OutputFile::Unusable, None)),
        };
        let metadata = file.metadata()?;
        if metadata.is_file() && metadata.nlink() == 1 {
            Ok((OutputFile::Written, Some(file)))
        } else {
            Ok((OutputFile::Unusable, None))
        }
    }

    /// Empties it, and says whether it is as good as new.
    pub fn renew(&mut self) -> bool {
        identity(&self.path) == self.identity && empty(&self.path).is_ok() && self.is_as_new()
    }
}

fn identity(path: &Path) -> Option<(u32, u64)> {
    fs::symlink_metadata(path).ok().map(|metadata| (metadata.mode(), metadata.ino()))
}

fn has_vanished(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// An error if the disk that holds this folder is full.
pub fn check_room(folder: &Path) -> io::Result<()> {
    match rustix::fs::statvfs(folder) {
        Ok(disk) if disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < LEAST_ROOM => Err(
            with_context(format!("cannot write in `{}`", folder.display()), rustix::io::Errno::NOSPC.into()),
        ),
        _ => Ok(()),
    }
}

/// Removes a folder however deep it is, and whatever modes a program gave to the folders in it.
pub fn remove_tree(folder: &Path) -> io::Result<()> {
    if !fs::symlink_metadata(folder)?.is_dir() {
        return fs::remove_file(folder);
    }
    unlock(folder);
    empty(folder)?;
    fs::remove_dir(folder)
}

/// Moves nested folders to the top instead of descending, so no path or stack grows with the depth.
fn empty(top: &Path) -> io::Result<()> {
    let mut folders = remove_files(top)?;
    while let Some(folder) = folders.pop() {
        for nested in remove_files(&folder)? {
            let moved = top.join(format!("{:032x}", fastrand::u128(..)));
            fs::rename(nested, &moved)?;
            folders.push(moved);
        }
        fs::remove_dir(folder)?;
    }
    Ok(())
}

/// Removes all but the folders, which it unlocks and returns.
fn remove_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            unlock(&entry.path());
            folders.push(entry.path());
        } else {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(folders)
}

/// The sandbox refuses this to a keeper's serving thread too; a locked folder then makes that run the keeper's last.
fn unlock(folder: &Path) {
    let _ = fs::set_permissions(folder, Permissions::from_mode(PRIVATE));
}
