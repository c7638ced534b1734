//! Unpacking a zip or tar archive that anyone may have made.
//!
//! Only plain files and folders are created, and never a link, so nothing can be written outside the given folder.
//! What an entry says of its size is charged before it is read, and is then held to.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use bytesize::{ByteSize, GIB, MIB};
use flate2::bufread::MultiGzDecoder;
use regex::Regex;

use super::clutter;
use crate::paths;
use crate::text::{cut, lossless};

/// A larger file is no part of a program.
pub const MAX_FILE_SIZE: u64 = 8 * MIB;

#[derive(Debug, thiserror::Error)]
pub enum UnpackError {
    #[error("cannot be unpacked: {0}")]
    Broken(String),
    #[error("cannot be unpacked: it is no zip, tar or tar.gz archive")]
    Unsupported,
    #[error("is refused: the name `{0}` leads out of it")]
    LeadsOut(String),
    #[error("is refused: it unpacks to more than {}", ByteSize(*.0))]
    TooLarge(u64),
    #[error("is refused: it has more than {0} entries")]
    TooMany(usize),
    /// The only one that is the machine's fault.
    #[error("cannot write the files of an archive: {0}")]
    Disk(io::Error),
}

impl From<io::Error> for UnpackError {
    fn from(cause: io::Error) -> Self {
        match cause.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::Disk(cause),
            _ => Self::Broken(cut(&cause.to_string(), 200)),
        }
    }
}

impl From<zip::result::ZipError> for UnpackError {
    fn from(cause: zip::result::ZipError) -> Self {
        Self::Broken(cause.to_string())
    }
}

/// How much some archives may hold together, less their clutter.
pub struct Allowance {
    most_bytes: u64,
    most_entries: usize,
    bytes: u64,
    entries: usize,
}

impl Allowance {
    pub fn of_student() -> Self {
        Self { most_bytes: 256 * MIB, most_entries: 10_000, bytes: 0, entries: 0 }
    }

    pub fn of_class() -> Self {
        Self { most_bytes: 16 * GIB, most_entries: 1_000_000, bytes: 0, entries: 0 }
    }

    fn charge(&mut self, size: u64) -> Result<(), UnpackError> {
        (self.bytes, self.entries) = (self.bytes.saturating_add(size), self.entries + 1);
        if self.bytes > self.most_bytes {
            Err(UnpackError::TooLarge(self.most_bytes))
        } else if self.entries > self.most_entries {
            Err(UnpackError::TooMany(self.most_entries))
        } else {
            Ok(())
        }
    }
}

/// A file's name less its extension, if that is an archive's. A second upload of `a.tar.gz` is `a.tar-1.gz`.
pub fn stem(file_name: &str) -> Option<&str> {
    static EXTENSION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)\.(zip|rar|7z|tar|t[gx]z|tbz2?|tar(-\d+| ?\(\d+\))?\.(gz|xz|bz2|zst))$").unwrap()
    });
    Some(&file_name[..EXTENSION.find(file_name)?.start()])
}

pub fn is_archive(path: &Path) -> bool {
    stem(&path.to_string_lossy()).is_some()
}

/// Returns the names of the links, which are left out. People rename archives, so the first bytes tell the format.
pub fn unpack(archive: &Path, folder: &Path, allowance: &mut Allowance) -> Result<Vec<PathBuf>, UnpackError> {
    fs::create_dir_all(folder).map_err(UnpackError::Disk)?;
    let file = BufReader::new(File::open(archive)?);
    let mut unpacker = Unpacker { folder, allowance, links: Vec::new() };
    match paths::first_bytes(archive)[..] {
        [b'P', b'K', 3 | 5, ..] => unpacker.zip(file)?,
        [0x1f, 0x8b, ..] => unpacker.tar(MultiGzDecoder::new(file))?,
        [_, ..] if paths::has_extension(archive, "tar") => unpacker.tar(file)?,
        _ => return Err(UnpackError::Unsupported),
    }
    Ok(unpacker.links)
}

#[derive(Clone, Copy)]
enum EntryKind {
    File,
    Folder,
    Link,
}

struct Unpacker<'a> {
    folder: &'a Path,
    allowance: &'a mut Allowance,
    links: Vec<PathBuf>,
}

impl Unpacker<'_> {
    fn zip(&mut self, file: BufReader<File>) -> Result<(), UnpackError> {
        let mut archive = zip::ZipArchive::new(file)?;
        for index in 0..archive.len() {
            let mut entry = archive.by_index(index)?;
            // macOS writes names in UTF-8 and does not say so.
            let name = match str::from_utf8(entry.name_raw()) {
                Ok(name) => name.to_owned(),
                Err(_) => lossless(entry.name_raw()).replace("\\x", "%"),
            };
            let kind = match entry.is_symlink() {
                true => EntryKind::Link,
                false if name.ends_with(['/', '\\']) => EntryKind::Folder,
                false => EntryKind::File,
            };
            self.add(name.as_bytes(), kind, entry.size(), &mut entry)?;
        }
        Ok(())
    }

    fn tar(&mut self, stream: impl Read) -> Result<(), UnpackError> {
        // Even what is passed over must be read to get past it.
        let most_read = 4 * self.allowance.most_bytes;
        let mut archive = tar::Archive::new(stream.take(most_read));
        let outcome = self.tar_entries(&mut archive);
        let mut rest = archive.into_inner();
        // The checksum of a compressed stream is at its end.
        let outcome = outcome.and_then(|()| Ok(io::copy(&mut rest, &mut io::sink()).map(drop)?));
        if rest.limit() == 0 { Err(UnpackError::TooLarge(self.allowance.most_bytes)) } else { outcome }
    }

    fn tar_entries(&mut self, archive: &mut tar::Archive<impl Read>) -> Result<(), UnpackError> {
        for entry in archive.entries()? {
            let mut entry = entry?;
            let kind = match entry.header().entry_type() {
                tar::EntryType::Regular | tar::EntryType::Continuous | tar::EntryType::GNUSparse => {
                    EntryKind::File
                }
                tar::EntryType::Directory => EntryKind::Folder,
                _ => EntryKind::Link,
            };
            let name = entry.path_bytes().into_owned();
            self.add(&name, kind, entry.size(), &mut entry)?;
        }
        Ok(())
    }

    fn add(
        &mut self,
        name: &[u8],
        kind: EntryKind,
        size: u64,
        contents: impl Read,
    ) -> Result<(), UnpackError> {
        let name = path_below(name)?;
        if name.iter().any(clutter::is_clutter_by_name) {
            return Ok(());
        }
        self.allowance.charge(size)?;
        let path = self.folder.join(&name);
        match kind {
            EntryKind::Link => self.links.push(name),
            EntryKind::Folder => fs::create_dir_all(path)?,
            EntryKind::File => {
                fs::create_dir_all(path.parent().unwrap_or(self.folder))?;
                let mut file = File::create(&path)?;
                if size > MAX_FILE_SIZE && !is_archive(&name) {
                    // Only its size will be looked at, and a hole takes no room.
                    file.set_len(size)?;
                } else if io::copy(&mut contents.take(size + 1), &mut file)? != size {
                    return Err(UnpackError::Broken(format!(
                        "`{}` is not as long as it says",
                        name.display()
                    )));
                }
            }
        }
        Ok(())
    }
}

/// An entry's name as a path that only goes down. Some of Windows' tools part folders with `\`.
fn path_below(name: &[u8]) -> Result<PathBuf, UnpackError> {
    let with_slashes: Vec<_> = name.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte }).collect();
    let mut below = PathBuf::new();
    for step in Path::new(std::ffi::OsStr::from_bytes(&with_slashes)).components() {
        match step {
            Component::Normal(step) => below.push(step),
            Component::CurDir => {}
            _ => return Err(UnpackError::LeadsOut(cut(&lossless(name), 100))),
        }
    }
    if below.iter().count() > paths::MAX_DEPTH {
        return Err(UnpackError::Broken(format!("its folders nest more than {} deep", paths::MAX_DEPTH)));
    }
    Ok(below)
}
