//! Whose each entry of a class's folder is.
//!
//! A platform's names say so outright. Any other entry is named after its student, with perhaps an assignment's name
//! before that or a problem's beside it. Such a part is taken off only where the other entries bear it out.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::archive::{self, Allowance, UnpackError};
use super::export::{ExportedName, Owner};
use super::naming::{ProblemNames, split_copy_number};
use super::{ClassRequest, clutter, no_room};
use crate::diag::Diagnostic;
use crate::paths;
use crate::text::lossless;

/// What platforms, teachers and the judge itself leave beside students' work.
const PAPERWORK: [&str; 13] =
    ["csv", "tsv", "xls", "xlsx", "ods", "html", "htm", "json", "xml", "md", "toml", "yml", "log"];

const PAPERWORK_NAMES: [&str; 8] =
    ["readme", "makefile", "roster", "assignment", "instructions", "statement", "rubric", "notes"];

/// All that one student handed in.
#[derive(Debug)]
pub struct Submission {
    pub owner: Owner,
    pub entries: Vec<Entry>,
}

/// A file, a folder or an archive directly in the class's folder.
#[derive(Debug)]
pub struct Entry {
    pub location: PathBuf,
    /// Its path for the teacher, which differs where the class came as an archive.
    pub shown: PathBuf,
    pub name: ExportedName,
}

impl Entry {
    fn new(location: PathBuf, shown: PathBuf) -> Self {
        let file_name = lossless(location.file_name().unwrap_or_default().as_encoded_bytes()).into_owned();
        let name = ExportedName::parse(&file_name).unwrap_or_else(|| {
            let (stem, file) = match archive::stem(&file_name) {
                _ if location.is_dir() => (file_name, None),
                Some(stem) => (stem.to_owned(), None),
                None => (paths::stem(file_name.as_ref()), Some(file_name)),
            };
            // A browser calls a second download `s01 (1).zip`.
            let is_a_download = stem.ends_with(')') && !location.is_dir();
            let name = if is_a_download { split_copy_number(&stem).0.to_owned() } else { stem };
            ExportedName { owner: Owner { name, id: None }, file, ..ExportedName::default() }
        });
        Self { location, shown, name }
    }

    pub fn file_name(&self) -> String {
        lossless(self.location.file_name().unwrap_or_default().as_encoded_bytes()).into_owned()
    }

    fn is_from_a_platform(&self) -> bool {
        ExportedName::parse(&self.file_name()).is_some()
    }

    fn is_paperwork(&self) -> bool {
        let is_named_so = PAPERWORK.iter().any(|extension| paths::has_extension(&self.location, extension))
            || PAPERWORK_NAMES.contains(&&*paths::stem(&self.location).to_lowercase());
        is_named_so && self.location.is_file() && !self.is_from_a_platform()
    }
}

/// A class that came as an archive is unpacked below `unpacked`.
pub fn submissions(
    request: &ClassRequest,
    problems: &ProblemNames,
    unpacked: &Path,
    notes: &mut Vec<Diagnostic>,
) -> Result<Vec<Submission>, Diagnostic> {
    let Some(class) = request.class else {
        return request.student.map(lone_submission).into_iter().collect();
    };
    let mut entries = entries_of(class, unpacked)?;
    entries.retain(|entry| !request.teachers_paths.contains(&paths::with_folder_resolved(&entry.location)));
    for entry in entries.extract_if(.., |entry| entry.is_paperwork()) {
        notes.push(Diagnostic::note("this is taken for no student's work").in_file(&entry.shown));
    }
    notes.extend(doubt_on_layout(&entries, problems).map(|doubt| doubt.in_file(class)));
    let mut plain: Vec<_> = entries.iter_mut().filter(|entry| !entry.is_from_a_platform()).collect();
    take_off_problems(&mut plain, problems);
    take_off_assignment(&mut plain, class);

    let (mut submissions, mut positions) = (Vec::<Submission>::new(), HashMap::new());
    for entry in entries {
        let position = *positions.entry(entry.name.owner.clone()).or_insert(submissions.len());
        match submissions.get_mut(position) {
            Some(submission) => submission.entries.push(entry),
            None => submissions.push(Submission { owner: entry.name.owner.clone(), entries: vec![entry] }),
        }
    }
    Ok(submissions)
}

/// A warning where the entries are likely to be no students, since several would then share a row.
fn doubt_on_layout(entries: &[Entry], problems: &ProblemNames) -> Option<Diagnostic> {
    let is_a_problems =
        |entry: &Entry| entry.location.is_dir() && problems.exactly(&entry.file_name()).is_some();
    match entries {
        [_, ..] if entries.iter().all(is_a_problems) => {
            let doubt =
                Diagnostic::warning("each folder here is taken for a student, but is named after a problem");
            Some(doubt.help("`--solution` reads a folder such as `sum/s01.py`"))
        }
        [only]
            if !only.is_from_a_platform() && listing(&only.location).is_ok_and(|inner| inner.len() > 1) =>
        {
            let doubt =
                Diagnostic::warning(format!("all of `{}` is taken for one student's work", only.file_name()));
            Some(doubt.help("if it holds the class, give it to `--class`"))
        }
        _ => None,
    }
}

fn lone_submission(path: &Path) -> Result<Submission, Diagnostic> {
    let location = path.canonicalize().map_err(|cause| cannot_open(path, cause))?;
    let entry = Entry::new(location, path.to_owned());
    Ok(Submission { owner: entry.name.owner.clone(), entries: vec![entry] })
}

fn entries_of(class: &Path, unpacked: &Path) -> Result<Vec<Entry>, Diagnostic> {
    let (mut folder, mut shown) = (class.to_owned(), class.to_owned());
    if archive::is_archive(class) && class.is_file() {
        folder = unpacked.join("class");
        archive::unpack(class, &folder, &mut Allowance::of_class()).map_err(|error| match error {
            UnpackError::Disk(cause) => no_room(cause),
            refused => Diagnostic::error(format!("this archive {refused}")).in_file(class),
        })?;
        // A folder that was packed whole.
        if let Ok([only]) = listing(&folder).as_deref()
            && let Some(name) = only.file_name().filter(|_| only.is_dir())
            && ExportedName::parse(&name.to_string_lossy()).is_none()
        {
            shown.push(name);
            folder.clone_from(only);
        }
    }
    let listing = listing(&folder).map_err(|cause| cannot_open(class, cause))?;
    let entry = |path: PathBuf| {
        let shown = shown.join(path.file_name().unwrap_or_default());
        Entry::new(path, shown)
    };
    Ok(listing.into_iter().map(entry).collect())
}

fn listing(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut names =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect::<std::io::Result<Vec<_>>>()?;
    names.retain(|name| !clutter::is_left_by_a_system(name));
    names.sort_by(|a, b| paths::natural_order(a, b));
    Ok(names.iter().map(|name| folder.join(name)).collect())
}

fn cannot_open(path: &Path, cause: std::io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot open this path: {cause}")).in_file(path)
}

/// Makes `s01_sum.py` and `max-s01/` the files `sum.py` and `max/` of `s01`. One such name alone may be that of a
/// student who is called Max, so most entries must have one, or two must give the same student.
fn take_off_problems(entries: &mut [&mut Entry], problems: &ProblemNames) {
    let splits: Vec<_> = entries.iter().map(|entry| problems.split_off(&entry.name.owner.name)).collect();
    // People spell their own names as they please. The first spelling stands.
    let mut students = HashMap::new();
    for (student, _) in splits.iter().flatten() {
        students.entry(student.to_lowercase()).or_insert((student, 0)).1 += 1;
    }
    let is_the_custom = 2 * splits.iter().flatten().count() > entries.len();
    for (entry, split) in entries.iter_mut().zip(&splits) {
        let Some((student, problem)) = split else { continue };
        let (student, count) = students[&student.to_lowercase()];
        if is_the_custom || count > 1 {
            let extension = entry.file_name().split_off(entry.name.owner.name.len());
            entry.name.file = Some(format!("{problem}{extension}"));
            entry.name.owner.name.clone_from(student);
        }
    }
}

/// GitHub Classroom calls a repository `ASSIGNMENT-USER`, and clones all of them to `ASSIGNMENT-submissions`.
fn take_off_assignment(entries: &mut [&mut Entry], class: &Path) {
    let class_name = paths::stem(&paths::absolute(class));
    let named_prefix = class_name.strip_suffix("submissions").filter(|prefix| prefix.ends_with('-'));
    let total = entries.len();
    let mut by_first_word = HashMap::<String, Vec<&mut Entry>>::new();
    for entry in entries {
        if let Some((first_word, _)) = entry.name.owner.name.split_once('-') {
            by_first_word.entry(first_word.to_owned()).or_default().push(entry);
        }
    }
    for group in by_first_word.values_mut() {
        let names: Vec<_> = group.iter().map(|entry| entry.name.owner.name.as_str()).collect();
        let shared = shared_prefix(&names);
        let is_an_assignments = 2 * group.len() > total
            || shared.contains(|character: char| character.is_ascii_digit())
            || group.iter().any(|entry| entry.location.join(".git").exists());
        // Of `team-1` and `team-2`, too little would be left.
        let leaves_a_name = |name: &&str| {
            let rest = &name[shared.len()..];
            rest.len() > 1 && rest.contains(char::is_alphabetic)
        };
        let length = match named_prefix {
            Some(prefix) if names.iter().all(|name| name.starts_with(prefix) && *name != prefix) => {
                prefix.len()
            }
            _ if names.iter().any(|name| *name != names[0])
                && is_an_assignments
                && names.iter().all(leaves_a_name) =>
            {
                shared.len()
            }
            _ => 0,
        };
        for entry in group {
            entry.name.owner.name.drain(..length);
        }
    }
}

/// The longest start of all the names that ends with a `-`.
fn shared_prefix<'a>(names: &[&'a str]) -> &'a str {
    let mut prefixes = names[0].rmatch_indices('-').map(|(at, _)| &names[0][..=at]);
    prefixes.find(|prefix| names.iter().all(|name| name.starts_with(prefix))).unwrap_or_default()
}
