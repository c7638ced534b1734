//! A class: the program that a student handed in, and who is in the gradebook.

use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, iter};

use serde::{Deserialize, Serialize};

/// One file of a student's work.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StudentFile {
    /// Its path among the student's files, as the student named it.
    pub name: PathBuf,
    /// Where the teacher finds it, which may be inside an archive.
    pub shown: PathBuf,
    /// Where its bytes are.
    pub location: PathBuf,
}

/// The files that were chosen from a student's work for one problem.
#[derive(Debug, Clone)]
pub struct StudentProgram {
    /// What messages call the folder that the files' names start from.
    pub folder: PathBuf,
    pub main: StudentFile,
    pub others: Vec<StudentFile>,
    /// Source files that another includes, and that are therefore not compiled by themselves.
    pub included: Vec<StudentFile>,
    /// The names of the folders in which its headers or modules are looked for last.
    pub search_folders: Vec<PathBuf>,
    pub makefile: Option<Makefile>,
}

impl StudentProgram {
    pub fn of_one_file(folder: PathBuf, main: StudentFile) -> Self {
        Self {
            folder,
            main,
            others: Vec::new(),
            included: Vec::new(),
            search_folders: Vec::new(),
            makefile: None,
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &StudentFile> {
        iter::once(&self.main).chain(&self.others).chain(&self.included)
    }
}

/// A student's Makefile, which may build several programs.
#[derive(Debug, Clone)]
pub struct Makefile {
    pub file: StudentFile,
    /// All of the student's files, since it may use any.
    pub files: Vec<StudentFile>,
    /// The names of all of the student's folders.
    pub folders: Vec<PathBuf>,
    /// What the wanted target is likely to be called, the likeliest first.
    pub program_names: Vec<String>,
}

/// Everyone who is graded, whether or not they have a result. It is a part of the JSON report.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ClassList {
    pub problems: Vec<AssignedProblem>,
    pub students: Vec<ListedStudent>,
}

impl ClassList {
    /// Whether there was anything to hand a solution in for.
    pub fn has_cases(&self) -> bool {
        self.problems.iter().any(|problem| problem.cases > 0)
    }

    /// Those whose work is missing in part or could not be read, which fails the run.
    pub fn incomplete(&self) -> impl Iterator<Item = &ListedStudent> {
        self.students.iter().filter(|student| student.refused || !student.missing.is_empty())
    }
}

/// A problem that every student is to solve.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AssignedProblem {
    pub name: Arc<str>,
    /// `None` if there is no greatest score.
    pub max_points: Option<f64>,
    /// How many of its cases are not skipped.
    pub cases: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ListedStudent {
    /// The `author` of their results.
    pub name: Arc<str>,
    /// The problems for which there was nothing to judge.
    pub missing: Vec<Arc<str>>,
    /// Whether something that they handed in could not be unpacked or read.
    pub refused: bool,
    /// What was missing, refused or chosen.
    pub notes: Vec<String>,
}

impl fmt::Display for ListedStudent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.notes.join("; "))
    }
}
