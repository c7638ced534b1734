//! Which of a package's files count, and what the format calls them.
//!
//! The format has a judge ignore files with certain names, and orders cases by name. Every folder is listed
//! through here, so that all parts of a package follow those rules alike.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use super::languages::language_code;
use crate::diag::Diagnostic;
use crate::paths;

/// What a folder holds, if it exists, in the format's order. A name that the format forbids does not count.
pub fn entries(folder: &Path, diagnostics: &mut Vec<Diagnostic>) -> Vec<PathBuf> {
    if folder.symlink_metadata().is_err() {
        return Vec::new();
    }
    let listed = fs::read_dir(folder).and_then(|list| list.map(|entry| Ok(entry?.path())).collect());
    let mut found: Vec<PathBuf> = listed.unwrap_or_else(|cause| {
        diagnostics.push(Diagnostic::error(format!("cannot open this folder: {cause}")).in_file(folder));
        Vec::new()
    });
    found.retain(|path| !is_litter(path.file_name().unwrap_or_default()));
    found.sort_by_cached_key(|path| (name_of(path), path.clone()));
    for path in found.extract_if(.., |path| !is_legal(path.file_name().unwrap_or_default())) {
        let ignored = Diagnostic::warning("the package format ignores a file with this name").in_file(&path);
        diagnostics.push(ignored.help("use only `a-z`, `A-Z`, `0-9`, `_`, `.` and `-`"));
    }
    found
}

/// The name by which the format knows a program, a case or a group.
pub fn name_of(path: &Path) -> String {
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

/// Notes for people, which packages keep beside their programs.
pub fn is_prose(path: &Path) -> bool {
    let is_readme = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"));
    paths::has_extension(path, "md") || (is_readme && language_code(path).is_none())
}

fn is_litter(name: &OsStr) -> bool {
    paths::is_litter(name) || ["__pycache__", "Thumbs.db", "desktop.ini"].iter().any(|known| name == *known)
}

/// The format's own table of languages has `.c++`, so `+` must pass too.
fn is_legal(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    !name.starts_with(b"-") && name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_.-+".contains(byte))
}
