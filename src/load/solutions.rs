//! Finding the solutions that `--solution` names.
//!
//! A file is taken as it is given. A folder holds whatever its owners left there, so each file in it that is not
//! judged gets a note: a solution that is passed over in silence would be a missing grade.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::catalog::Catalog;
use super::litter::is_passed_over;
use crate::diag::Diagnostic;
use crate::model::name_key;
use crate::paths::folder_names;
use crate::{paths, text};

/// A solution that the user gave.
#[derive(Debug, Clone)]
pub struct SolutionPath {
    pub path: PathBuf,
    /// The folder of solutions that it was found in.
    pub folder: Option<PathBuf>,
}

impl SolutionPath {
    /// What may say which problem it solves: its file's name, then its folders', nearest first.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let stem = self.path.file_stem().and_then(|stem| stem.to_str());
        stem.into_iter().chain(self.path.parent().into_iter().flat_map(folder_names))
    }

    /// Whose it is: its path in a folder of solutions, less the part that names the problem.
    /// Both `s01/Sum.cpp` and `sum/s01.py` are `s01`'s.
    pub fn author(&self, problem: &str) -> Option<String> {
        let below = self.path.strip_prefix(self.folder.as_ref()?).ok()?.with_extension("");
        let parts: Vec<_> = below.iter().map(|part| part.to_string_lossy()).collect();
        let named = parts.iter().rposition(|part| name_key(part) == name_key(problem));
        let own = match named {
            Some(0) => &parts[1..],
            Some(position) => &parts[..position],
            None => &parts,
        };
        if own.is_empty() { None } else { Some(own.join("/")) }
    }
}

/// Each file that was given, and each source file or executable in a folder that was.
pub fn find_solutions(
    given: &[PathBuf],
    is_source: impl Fn(&Path) -> bool,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<SolutionPath> {
    let mut found = Vec::new();
    for path in given {
        match path.metadata() {
            Ok(metadata) if metadata.is_dir() => {
                let before = found.len();
                search(path, &is_source, &mut found, diagnostics);
                if found.len() == before {
                    diagnostics.push(Diagnostic::error("this folder holds no solution").in_file(path));
                }
            }
            Ok(_) => found.push(SolutionPath { path: path.clone(), folder: None }),
            Err(cause) => diagnostics.push(Diagnostic::unreadable(path, cause)),
        }
    }
    let mut seen = HashSet::new();
    found.retain(|solution| seen.insert(solution.path.clone()));
    found
}

fn search(
    folder: &Path,
    is_source: impl Fn(&Path) -> bool,
    found: &mut Vec<SolutionPath>,
    notes: &mut Vec<Diagnostic>,
) {
    // Links to folders are not followed: one student's must not lead into another's work, or in circles.
    let walk = WalkDir::new(folder).min_depth(1).max_depth(paths::MAX_DEPTH).sort_by(paths::by_natural_name);
    let is_wanted = |path: &Path| !is_passed_over(path) || is_only_named_like_build_output(path);
    for entry in walk.into_iter().filter_entry(|entry| is_wanted(entry.path())) {
        let entry = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry,
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                notes.push(Diagnostic::unreadable(&path, std::io::Error::from(error)));
                continue;
            }
        };
        let path = entry.path();
        if entry.path_is_symlink() && leads_elsewhere(path) {
            let link = Diagnostic::error("not judged: this link leads out of its own folder").in_file(path);
            notes.push(link.help("if it is meant, give it with a `--solution` of its own"));
        } else if path.is_file() && (is_source(path) || runs_by_itself(path)) {
            found.push(SolutionPath { path: path.to_owned(), folder: Some(folder.to_owned()) });
        } else {
            notes.push(Diagnostic::note("not judged: it is in no known language").in_file(path));
        }
    }
}

/// A student or a problem may be called `target`. Cargo's and Maven's lie beside their settings.
fn is_only_named_like_build_output(path: &Path) -> bool {
    path.ends_with("target")
        && !["Cargo.toml", "pom.xml"].iter().any(|name| path.with_file_name(name).exists())
}

/// Takes out, with a note, each file in a student's folder that the `main` file there, or one that is named
/// after a problem, uses as a module.
pub fn drop_modules(found: &mut Vec<SolutionPath>, catalog: &Catalog, notes: &mut Vec<Diagnostic>) {
    let is_main = |file: &SolutionPath| {
        file.names().next().is_some_and(|stem| name_key(stem) == "main" || catalog.find(stem).is_some())
    };
    let is_in_a_subfolder =
        |file: &SolutionPath| file.folder.is_some() && file.folder.as_deref() != file.path.parent();
    let mut words = HashMap::<_, HashSet<String>>::new();
    for main in found.iter().filter(|file| is_main(file) && is_in_a_subfolder(file)) {
        let text = text::read(&main.path).map(|file| file.text).unwrap_or_default();
        let own = text.split(|c: char| !c.is_alphanumeric() && c != '_').map(String::from);
        words.entry(folder_and_language(&main.path)).or_default().extend(own);
    }
    found.retain(|file| {
        let is_used =
            |stem| words.get(&folder_and_language(&file.path)).is_some_and(|words| words.contains(stem));
        let is_module = !is_main(file) && file.names().next().is_some_and(is_used);
        if is_module {
            notes.push(
                Diagnostic::note("not judged by itself: a solution beside it uses it").in_file(&file.path),
            );
        }
        !is_module
    });
}

/// What files of one language in one folder share.
fn folder_and_language(file: &Path) -> PathBuf {
    file.with_file_name("_").with_extension(file.extension().unwrap_or_default())
}

/// A link to the reference, or to another student's file, would be graded as the student's own work.
fn leads_elsewhere(link: &Path) -> bool {
    link.is_file() && !paths::absolute(link).starts_with(paths::absolute(link.parent().unwrap_or(link)))
}

/// Files from a Windows share are all marked executable, so the first bytes must agree.
fn runs_by_itself(path: &Path) -> bool {
    // A Java class starts as a universal binary of macOS does.
    if !paths::has_execute_permission(path) || paths::has_extension(path, "class") {
        return false;
    }
    let start = paths::first_bytes(path);
    start.starts_with(b"#!") || paths::is_native_code(&start)
}
