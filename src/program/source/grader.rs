//! Joins a solution that is only a function to the problem's grader, which holds `main`.
//!
//! The grader's files are copied beside the solution's, once the search for the solution's own neighbours is over.
//! So nothing that a grader names, and nothing that lies near one, becomes readable to the solution.

use std::mem;
use std::path::{Path, PathBuf};

use regex::bytes::Regex;

use super::{SourceFile, Sources, prepare};
use crate::model::{Graders, snake_case};
use crate::program::BuildError;
use crate::program::language::{Family, Language};

/// The grader for one language, read.
pub struct Grader {
    /// The one that holds `main` is the first.
    files: Vec<SourceFile>,
}

impl Grader {
    /// `None` if a solution in this language is built by itself.
    pub fn read(graders: &Graders, language: &Language) -> Result<Option<Self>, BuildError> {
        let Some(paths) = key_of(language).and_then(|key| graders.by_language.get(key)) else {
            if graders.by_language.is_empty() || graders.are_optional {
                return Ok(None);
            }
            let known: Vec<_> = graders.by_language.keys().map(String::as_str).collect();
            return Err(BuildError::Compile(format!(
                "this problem has no grader for {}; it has one for {}",
                language.name,
                known.join(", ")
            )));
        };
        let mut files = Vec::new();
        for path in paths {
            let mut file = SourceFile::read(path)?;
            if language.has_extension_of(path) {
                prepare(&mut file, language, false).map_err(|error| BuildError::Setup(error.to_string()))?;
            }
            files.push(SourceFile { is_grader: true, ..file });
        }
        // Python starts from any file, so there the user's order decides.
        let lacks_main = |file: &SourceFile| language.family != Family::Python && !file.has_word("main");
        files.sort_by_key(|file| (!language.has_extension_of(&file.path), lacks_main(file)));
        if !language.has_extension_of(&files[0].path) && starts_from_a_file(language) {
            return Err(BuildError::Setup(format!("the grader for {0} has no file in {0}", language.name)));
        }
        Ok(Some(Self { files }))
    }

    pub fn originals(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| file.real.as_path())
    }

    /// One program of the solution and the grader, which lie side by side whatever folders they came from.
    pub fn join(mut self, mut sources: Sources, language: &Language, problem: &str) -> Sources {
        for file in &mut self.files {
            file.path = sources.folder.join(file.path.file_name().unwrap_or_default());
        }
        if language.family == Family::Python
            && let Some(module) = self.imported_module(problem)
        {
            sources.main.path.set_file_name(format!("{module}.py"));
        }
        while self.has_file_at(&sources.main.path) {
            sources.main.path = with_prefix("_", &sources.main.path);
        }
        // A contestant's own copy of the header gives way to the problem's.
        let solution = sources.main.path.clone();
        for files in [&mut sources.others, &mut sources.neighbours] {
            files.retain(|file| !self.has_file_at(&file.path) && file.path != solution);
        }
        if starts_from_a_file(language) {
            mem::swap(&mut sources.main, &mut self.files[0]);
        }
        sources.others.append(&mut self.files);
        Sources { is_folder: true, ..sources }
    }

    fn has_file_at(&self, path: &Path) -> bool {
        self.files.iter().any(|file| file.path == path)
    }

    /// The name by which a Python grader imports the solution: Polygon's is `solution`, and CMS's the problem's.
    fn imported_module(&self, problem: &str) -> Option<String> {
        let is_imported = |name: &String| {
            let statement =
                format!(r"(?m)^[ \t]*(from[ \t]+|import[ \t]+([\w.]+,[ \t]*)*){}\b", regex::escape(name));
            Regex::new(&statement)
                .is_ok_and(|import| self.files.iter().any(|file| import.is_match(&file.bytes)))
        };
        ["solution".to_owned(), problem.to_owned(), snake_case(problem)].into_iter().find(is_imported)
    }
}

fn key_of(language: &Language) -> Option<&'static str> {
    match language.family {
        Family::C => Some("c"),
        Family::Cpp => Some("cpp"),
        Family::Java => Some("java"),
        Family::Python => Some("python"),
        _ => None,
    }
}

/// A linker finds `main` wherever it is.
fn starts_from_a_file(language: &Language) -> bool {
    matches!(language.family, Family::Java | Family::Python)
}

fn with_prefix(prefix: &str, path: &Path) -> PathBuf {
    path.with_file_name(format!("{prefix}{}", path.file_name().unwrap_or_default().display()))
}
