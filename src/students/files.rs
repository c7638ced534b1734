//! Gathers the files of one student, from folders and archives alike.

use std::fs;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::archive::{self, Allowance, MAX_FILE_SIZE, UnpackError};
use super::entries::Submission;
use super::uploads::{Upload, last_uploads};
use super::{clutter, no_room};
use crate::diag::Diagnostic;
use crate::model::StudentFile;
use crate::paths;
use crate::program::Languages;
use crate::text::cut;

const MAX_ENTRIES: usize = 10_000;
/// How many archives may lie one inside another.
const MAX_NESTING: usize = 3;
/// In bytes. A file is copied for its build, under a longer path and perhaps a longer name.
const MAX_PATH: usize = 1000;
const MAX_NAME: usize = 200;

/// What one student handed in, less the clutter.
#[derive(Debug, Clone, Default)]
pub struct StudentFiles {
    /// What messages call the folder that the files' names start from.
    pub folder: PathBuf,
    pub files: Vec<StudentFile>,
    /// Their names, the empty ones too: a Makefile may write into one.
    pub folders: Vec<PathBuf>,
    /// The names of the files that are compiled or too large.
    pub passed_over: Vec<PathBuf>,
    pub notes: Vec<String>,
    pub has_refusal: bool,
    /// Whether a platform may have added `-1` to the files' names.
    pub has_numbered_names: bool,
    /// The student is in the roster alone.
    pub is_absent: bool,
}

impl StudentFiles {
    pub fn absent() -> Self {
        Self { is_absent: true, ..Self::default() }
    }

    /// Archives are unpacked below `unpacked`. The only error is that there is no room for them.
    pub(super) fn gather(
        submission: &Submission,
        languages: &Languages,
        unpacked: &Path,
    ) -> Result<Self, Diagnostic> {
        let Submission { owner, entries } = submission;
        let mut notes = Vec::new();
        if entries.iter().any(|entry| entry.name.is_late) {
            notes.push("handed in late".into());
        }
        let uploads = last_uploads(entries, &mut notes);
        let folder = match &uploads[..] {
            [only] if only.name.as_os_str().is_empty() => only.entry.shown.clone(),
            _ => entries[0].shown.with_file_name(&owner.name),
        };
        let has_numbered_names = entries.iter().any(|entry| entry.name.numbers_files);
        let work = Self { folder, notes, has_numbered_names, ..Self::default() };
        let mut gathering =
            Gathering { work, languages, unpacked, allowance: Allowance::of_student(), entries: 0 };
        for Upload { entry, name } in uploads {
            gathering.add_entry(StudentFile {
                name,
                shown: entry.shown.clone(),
                location: entry.location.clone(),
            })?;
        }
        Ok(gathering.work)
    }

    pub(super) fn refuse(&mut self, note: String) {
        const MOST_NOTES: usize = 8;
        if self.notes.len() < MOST_NOTES {
            self.notes.push(note);
        }
        self.has_refusal = true;
    }
}

struct Gathering<'a> {
    work: StudentFiles,
    languages: &'a Languages,
    unpacked: &'a Path,
    allowance: Allowance,
    entries: usize,
}

impl Gathering<'_> {
    fn add_entry(&mut self, entry: StudentFile) -> Result<(), Diagnostic> {
        if entry.location.is_symlink() {
            self.work.refuse(format!("`{}` is a link, which is not followed", called(&entry)));
            Ok(())
        } else if entry.location.is_dir() {
            self.add_folder(&entry, 0)
        } else {
            self.add_file(entry, 0)
        }
    }

    /// `nesting` counts the archives that it lies in.
    fn add_folder(&mut self, folder: &StudentFile, nesting: usize) -> Result<(), Diagnostic> {
        let languages = self.languages;
        let is_wanted = |entry: &walkdir::DirEntry| {
            let is_a_tools = || clutter::is_a_tools_folder(entry.path(), |file| languages.recognises(file));
            entry.depth() == 0
                || !(clutter::is_clutter_by_name(entry.file_name())
                    || (entry.file_type().is_dir() && is_a_tools()))
        };
        let walk = WalkDir::new(&folder.location).max_depth(paths::MAX_DEPTH).sort_by(paths::by_natural_name);
        for entry in walk.into_iter().filter_entry(is_wanted) {
            self.entries += 1;
            if self.entries > MAX_ENTRIES {
                self.work.files.clear();
                self.work.refuse(format!(
                    "`{}` is refused: it has more than {MAX_ENTRIES} entries",
                    called(folder)
                ));
                break;
            }
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {
                    self.work.folders.push(inside(folder, entry.path()).name)
                }
                Ok(entry) if entry.path_is_symlink() && !stays_in(entry.path(), &folder.location) => {
                    self.refuse_link(&inside(folder, entry.path()).name, "leads out of their work");
                }
                Ok(entry) => self.add_file(inside(folder, entry.path()), nesting)?,
                Err(error) => {
                    let path = inside(folder, error.path().unwrap_or(&folder.location));
                    let cause = error.io_error().map(|cause| cause.kind().to_string()).unwrap_or_default();
                    self.work.refuse(format!("`{}` cannot be read: {cause}", called(&path)));
                }
            }
        }
        Ok(())
    }

    fn add_file(&mut self, file: StudentFile, nesting: usize) -> Result<(), Diagnostic> {
        let Some(size) =
            fs::metadata(&file.location).ok().filter(fs::Metadata::is_file).map(|file| file.len())
        else {
            return Ok(());
        };
        if archive::is_archive(&file.location) {
            return self.add_archive(&file, nesting + 1);
        }
        let has_a_long_name =
            file.name.as_os_str().len() > MAX_PATH || file.name.iter().any(|name| name.len() > MAX_NAME);
        let flaw = if size > MAX_FILE_SIZE {
            Some(format!("is larger than {}", ByteSize(MAX_FILE_SIZE)))
        } else if has_a_long_name {
            Some("has too long a name".to_owned())
        } else {
            fs::File::open(&file.location).err().map(|cause| format!("cannot be read: {}", cause.kind()))
        };
        match flaw {
            Some(flaw) if self.languages.recognises(&file.name) => {
                self.work.refuse(format!("`{}` {flaw}", called(&file)));
            }
            None if !clutter::is_compiled(&file.location) => self.work.files.push(file),
            _ => self.work.passed_over.push(file.name),
        }
        Ok(())
    }

    fn add_archive(&mut self, file: &StudentFile, nesting: usize) -> Result<(), Diagnostic> {
        if nesting > MAX_NESTING {
            self.work
                .refuse(format!("`{}` is refused: archives nest more than {MAX_NESTING} deep", called(file)));
            return Ok(());
        }
        let folder = TempDir::new_in(self.unpacked).map_err(no_room)?;
        match archive::unpack(&file.location, folder.path(), &mut self.allowance) {
            Ok(links) => {
                links.iter().for_each(|link| self.refuse_link(&file.name.join(link), "is in an archive"));
                self.add_folder(&StudentFile { location: folder.keep(), ..file.clone() }, nesting)
            }
            Err(UnpackError::Disk(cause)) => Err(no_room(cause)),
            Err(refused) => {
                self.work.refuse(format!("`{}` {refused}", called(file)));
                Ok(())
            }
        }
    }

    /// A link to the reference, or to another student's file, would be graded as the student's own work.
    fn refuse_link(&mut self, name: &Path, why: &str) {
        if self.languages.recognises(name) {
            self.work.refuse(format!("`{}` is a link that {why}, and is not followed", name.display()));
        }
    }
}

/// The file that lies at `location` in a folder.
fn inside(folder: &StudentFile, location: &Path) -> StudentFile {
    let below = location.strip_prefix(&folder.location).unwrap_or(location);
    StudentFile {
        name: folder.name.join(below),
        shown: folder.shown.join(below),
        location: location.to_owned(),
    }
}

fn stays_in(link: &Path, folder: &Path) -> bool {
    link.canonicalize().is_ok_and(|real| real.starts_with(paths::absolute(folder)))
}

/// An entry that holds all of a student's work has no name among its files.
fn called(file: &StudentFile) -> String {
    let name = if file.name.as_os_str().is_empty() {
        file.shown.file_name().unwrap_or_default()
    } else {
        file.name.as_ref()
    };
    cut(&name.to_string_lossy(), MAX_NAME)
}
