//! A class, as it is handed in: from an export's folder to each student's program for each problem.
//!
//! [`entries`] tells whose each entry of the folder is, by the names in [`export`], and [`roster`] adds those who
//! handed in nothing. [`files`] gathers a student's last [`uploads`], through [`archive`] and less their [`clutter`], and
//! [`sources`] reads an [`outline`] of each. Then [`choice`] picks the file that each program starts from, and [`parts`]
//! the rest of it. Whatever a student did wrong becomes a note in their row, and never an error of the run.

mod archive;
mod choice;
mod clutter;
mod entries;
mod export;
mod files;
mod naming;
mod outline;
mod parts;
mod roster;
mod sources;
mod uploads;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use self::archive::UnpackError;
pub use self::choice::{Choices, choose};
use self::entries::Submission;
pub use self::files::StudentFiles;
pub use self::naming::ProblemNames;
use self::roster::Roster;
use crate::diag::Diagnostic;
use crate::model::name_key;
use crate::program::Languages;
use crate::{parallel, paths};

/// Whose work is to be graded.
pub struct ClassRequest<'a> {
    /// A folder or an archive, in which each entry is a student's.
    pub class: Option<&'a Path>,
    /// With a class, the name of its only student to grade. Without, the path of one student's work.
    pub student: Option<&'a Path>,
    pub roster: Option<&'a Path>,
    /// Files and folders of the teacher's, which may lie among the students'.
    pub teachers_paths: Vec<PathBuf>,
}

pub struct Class {
    /// In natural order, and each with a name of their own.
    pub students: Vec<Student>,
    /// Holds what was in archives, until the run is over.
    _unpacked: TempDir,
}

pub struct Student {
    pub name: Arc<str>,
    pub work: StudentFiles,
}

/// A student, before their files are read.
struct Enrolment {
    name: String,
    submission: Option<Submission>,
    /// On how they stand to the roster.
    note: Option<String>,
}

impl Class {
    /// `problems` are all that the run may have, since a student's file may be named after one.
    pub fn read(
        request: &ClassRequest,
        problems: &ProblemNames,
        languages: &Languages,
        jobs: usize,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let roster = request.roster.map(|file| Roster::read(file, warnings)).transpose()?;
        let unpacked = TempDir::with_prefix("casejudge-class-").map_err(no_room)?;
        let submissions = entries::submissions(request, problems, unpacked.path(), warnings)?;
        let mut enrolments = enrol(submissions, roster.as_ref(), warnings);
        if let (Some(class), true) = (request.class, enrolments.is_empty()) {
            return Err(Diagnostic::error("this holds no student's work").in_file(class));
        }
        if let (Some(_), Some(name)) = (request.class, request.student) {
            enrolments = vec![only(enrolments, &name.to_string_lossy())?];
        }

        let gather = |(): &mut (), enrolment: &Enrolment| -> Result<Student, Diagnostic> {
            let mut work = match &enrolment.submission {
                Some(submission) => StudentFiles::gather(submission, languages, unpacked.path())?,
                None => StudentFiles::absent(),
            };
            work.notes.splice(..0, enrolment.note.clone());
            Ok(Student { name: enrolment.name.as_str().into(), work })
        };
        let students = parallel::map(&mut vec![(); jobs], &enrolments, gather);
        Ok(Self { students: students.into_iter().collect::<Result<_, _>>()?, _unpacked: unpacked })
    }

    /// Whether most of those who handed in a source file named it, or its folder, after one of these problems.
    pub fn mostly_names(&self, problems: &ProblemNames, languages: &Languages) -> bool {
        let (mut with_sources, mut naming) = (0, 0);
        for student in &self.students {
            let mut sources =
                student.work.files.iter().filter(|file| languages.recognises(&file.name)).peekable();
            with_sources += usize::from(sources.peek().is_some());
            naming +=
                usize::from(sources.any(|file| problems.exactly_in(&file.name, &student.name).is_some()));
        }
        2 * naming > with_sources
    }
}

/// Whether an entry of a folder is a folder or an archive, and not one that a tool has left there.
pub fn may_be_a_students(entry: &Path) -> bool {
    (entry.is_dir() || archive::is_archive(entry))
        && !entry.file_name().is_some_and(clutter::is_clutter_by_name)
}

/// One for each row of the roster, and one for each submission that has no row.
fn enrol(
    submissions: Vec<Submission>,
    roster: Option<&Roster>,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<Enrolment> {
    let listed = roster.map(|roster| roster.match_with(&submissions, warnings)).unwrap_or_default();
    let mut submissions: Vec<_> = submissions.into_iter().map(Some).collect();
    let mut enrolments = Vec::new();
    for student in listed {
        let submission = student.submission.and_then(|position| submissions[position].take());
        let doubtful = submission.as_ref().filter(|_| student.is_matched_by_number);
        let note = doubtful.map(|submission| format!("matched by number with `{}`", submission.owner.name));
        enrolments.push(Enrolment { name: student.name, submission, note });
    }
    for submission in submissions.into_iter().flatten() {
        let (name, note) = (submission.owner.name.clone(), roster.map(|_| "not in the roster".to_owned()));
        enrolments.push(Enrolment { name, submission: Some(submission), note });
    }
    tell_namesakes_apart(&mut enrolments);
    enrolments.sort_by(|a, b| paths::natural_order(a.name.as_ref(), b.name.as_ref()));
    enrolments
}

/// Adds an export's number for them, or else a count, to the names of students who share one.
fn tell_namesakes_apart(enrolments: &mut [Enrolment]) {
    let mut counts = HashMap::<String, usize>::new();
    for enrolment in &*enrolments {
        *counts.entry(enrolment.name.clone()).or_default() += 1;
    }
    let mut taken = HashSet::new();
    for Enrolment { name, submission, .. } in enrolments {
        if let Some(id) = submission.as_ref().and_then(|submission| submission.owner.id.as_ref())
            && counts[name] > 1
        {
            *name = format!("{name} ({id})");
        }
        let shared = name.clone();
        let mut count = 1;
        while !taken.insert(name.clone()) {
            count += 1;
            *name = format!("{shared} ({count})");
        }
    }
}

fn only(mut enrolments: Vec<Enrolment>, name: &str) -> Result<Enrolment, Diagnostic> {
    let exact = enrolments.iter().position(|enrolment| enrolment.name == name);
    match exact
        .or_else(|| enrolments.iter().position(|enrolment| name_key(&enrolment.name) == name_key(name)))
    {
        Some(position) => Ok(enrolments.swap_remove(position)),
        None => Err(Diagnostic::error(format!("the class has no student `{name}`"))
            .suggest(name, enrolments.iter().map(|enrolment| enrolment.name.as_str()))),
    }
}

fn no_room(cause: std::io::Error) -> Diagnostic {
    Diagnostic::error(UnpackError::Disk(cause).to_string()).help("set TMPDIR to a folder that has room")
}
