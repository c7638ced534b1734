//! The folder of students' pages. Only an earlier page in it is ever written over.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Feedback, InputIndex, page};
use crate::diag::Diagnostic;
use crate::model::Report;
use crate::paths;
use crate::report::file::unwritable;
use crate::report::grade::grades;
use crate::report::gradebook::Gradebook;

pub struct FeedbackFolder(PathBuf);

impl FeedbackFolder {
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        fs::create_dir_all(path).map_err(|cause| unwritable(path, &cause))?;
        Ok(Self(path.to_owned()))
    }

    /// A page that cannot be written stops no other.
    pub fn write(&self, report: &Report) -> Vec<Diagnostic> {
        let (grades, inputs) = (grades(report), InputIndex::of(report));
        let (mut errors, mut taken) = (Vec::new(), HashSet::new());
        for row in Gradebook::new(report, &grades).rows {
            let path = self.0.join(file_name(row.author, &mut taken));
            if path.is_symlink()
                || (path.exists() && !paths::first_bytes(&path).starts_with(page::START.as_bytes()))
            {
                let error = Diagnostic::error("a student's page would overwrite this file, which is none");
                errors.push(error.in_file(&path).help("choose another folder"));
            } else if let Err(cause) = fs::write(&path, page::render(&Feedback::new(&row, report, &inputs))) {
                errors.push(unwritable(&path, &cause));
            }
        }
        errors
    }
}

/// A name that every system takes, and that differs from those `taken` in more than letter case.
fn file_name(student: &str, taken: &mut HashSet<String>) -> String {
    const MOST_BYTES: usize = 150;
    let is_fit = |character: char| character.is_alphanumeric() || " .,'@()+-_".contains(character);
    let fit = student[..student.floor_char_boundary(MOST_BYTES)].replace(|character| !is_fit(character), "_");
    let stem = if fit.starts_with(['.', '-']) { format!("_{fit}") } else { fit };
    let mut name = format!("{stem}.html");
    let mut count = 1;
    while !taken.insert(name.to_lowercase()) {
        count += 1;
        name = format!("{stem} ({count}).html");
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_student_gets_a_file_of_their_own_inside_the_folder() {
        let mut taken = HashSet::new();
        let names = ["../a", "..\\a", "水 B", "水 b"].map(|student| file_name(student, &mut taken));
        assert_eq!(names, ["_.._a.html", "_.._a (2).html", "水 B.html", "水 b (2).html"]);
    }
}
