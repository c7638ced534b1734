//! Finding the solutions that `--solution` names.

use std::collections::{HashMap, HashSet};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{Catalog, is_passed_over};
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
        Some(own.join("/")).filter(|author| !author.is_empty())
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
    found.retain(|submission| seen.insert(submission.path.clone()));
    found
}

fn search(
    folder: &Path,
    is_source: impl Fn(&Path) -> bool,
    found: &mut Vec<SolutionPath>,
    notes: &mut Vec<Diagnostic>,
) {
    let by_name = |a: &DirEntry, b: &DirEntry| paths::natural_order(a.file_name(), b.file_name());
    // Links to folders are not followed: one student's must not lead into another's work, or in circles.
    let walk = WalkDir::new(folder).min_depth(1).max_depth(paths::MAX_DEPTH).sort_by(by_name).into_iter();
    for entry in
        walk.filter_entry(|entry| !is_passed_over(entry.path()) || is_named_like_build_output(entry.path()))
    {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if entry.path_is_symlink() && leads_elsewhere(entry.path()) => {
                let link = Diagnostic::error("not judged: this link leads out of its own folder");
                notes.push(
                    link.in_file(entry.path()).help("if it is meant, give it with a `--solution` of its own"),
                );
            }
            Ok(entry)
                if entry.path().is_file() && (is_source(entry.path()) || is_executable(entry.path())) =>
            {
                found.push(SolutionPath { path: entry.into_path(), folder: Some(folder.to_owned()) });
            }
            Ok(entry) => {
                notes.push(Diagnostic::note("not judged: it is in no known language").in_file(entry.path()))
            }
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                notes.push(Diagnostic::unreadable(&path, std::io::Error::from(error)));
            }
        }
    }
}

/// A student or a problem may be called `target`. Cargo's and Maven's lie beside their settings.
fn is_named_like_build_output(path: &Path) -> bool {
    path.ends_with("target")
        && !["Cargo.toml", "pom.xml"].iter().any(|name| path.with_file_name(name).exists())
}

/// Takes out, with a note, each file in a student's folder that the `main` file there, or one that is named
/// after a problem, uses as a module.
pub fn drop_modules(found: &mut Vec<SolutionPath>, catalog: &Catalog, notes: &mut Vec<Diagnostic>) {
    let is_entry = |file: &SolutionPath| {
        file.names().next().is_some_and(|stem| name_key(stem) == "main" || catalog.find(stem).is_some())
    };
    let mut words = HashMap::<_, HashSet<String>>::new();
    for entry in found.iter().filter(|file| {
        is_entry(file) && file.folder.is_some() && file.folder.as_deref() != file.path.parent()
    }) {
        let text = text::read(&entry.path).map(|file| file.text).unwrap_or_default();
        let own = text.split(|c: char| !c.is_alphanumeric() && c != '_').map(String::from);
        words.entry(kin(&entry.path)).or_default().extend(own);
    }
    found.retain(|file| {
        let is_used = |stem| words.get(&kin(&file.path)).is_some_and(|words| words.contains(stem));
        let is_module = !is_entry(file) && file.names().next().is_some_and(is_used);
        if is_module {
            notes.push(
                Diagnostic::note("not judged by itself: a solution beside it uses it").in_file(&file.path),
            );
        }
        !is_module
    });
}

/// What files of one language in one folder share.
fn kin(file: &Path) -> PathBuf {
    file.with_file_name("_").with_extension(file.extension().unwrap_or_default())
}

/// A link to the reference, or to another student's file, would be graded as the student's own work.
fn leads_elsewhere(link: &Path) -> bool {
    link.is_file() && !paths::absolute(link).starts_with(paths::absolute(link.parent().unwrap_or(link)))
}

/// Files from a Windows share or an archive are all marked executable, so the first bytes must agree.
fn is_executable(path: &Path) -> bool {
    use std::io::Read;
    const STARTS: [&[u8]; 4] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    let mut start = [0; 4];
    path.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o111 != 0)
        && !paths::has_extension(path, "class")
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && STARTS.iter().any(|known| start.starts_with(known))
}
