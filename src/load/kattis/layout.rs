//! Where a package is, and which of its files count.

use std::ffi::OsStr;
use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::diag::Diagnostic;
use crate::paths;

/// The `problem.yaml` that makes this folder a package.
pub fn manifest_of(folder: &Path) -> Option<PathBuf> {
    paths::entry_named(folder, "problem.yaml")
}

/// The package that a path names or has in its `data/`, and which part of `data/` that is.
pub fn locate(path: &Path) -> Option<(PathBuf, PathBuf)> {
    let path = path.strip_prefix(".").unwrap_or(path);
    let (folder, name) = (path.parent().unwrap_or(path), path.file_name().unwrap_or_default());
    if name.eq_ignore_ascii_case("problem.yaml") {
        return Some((folder.into(), PathBuf::new()));
    }
    let real = if path.is_file() { paths::absolute(folder).join(name) } else { paths::absolute(path) };
    below(path, "data")
        .or_else(|| below(&real, "data").map(|(root, part)| (paths::from_current_folder(&root), part)))
}

/// The folder of the package that a path is, or has in its `data/`.
pub fn package_around(path: &Path) -> Option<PathBuf> {
    manifest_of(path).map(|_| path.to_owned()).or_else(|| Some(locate(path)?.0))
}

/// The submission of a package that a file or a folder is, or is a part of.
pub fn submission_at(path: &Path) -> Option<&Path> {
    let (_, part) = below(path, "submissions").or_else(|| below(&paths::absolute(path), "submissions"))?;
    path.ancestors().nth(part.iter().count().checked_sub(2)?).filter(|path| path.exists())
}

/// The package in whose folder of this name the path lies, and the rest of the path.
fn below(path: &Path, name: &str) -> Option<(PathBuf, PathBuf)> {
    path.ancestors().filter(|folder| folder.ends_with(name)).find_map(|folder| {
        let (root, part) = (folder.parent()?, path.strip_prefix(folder).ok()?);
        let goes_down = part.components().all(|step| matches!(step, Component::Normal(_)));
        (goes_down && manifest_of(root).is_some()).then(|| (root.into(), part.into()))
    })
}

/// What a folder holds, if it exists, in the format's order. A name that the format forbids does not count.
pub fn entries(folder: &Path, faults: &mut Vec<Diagnostic>) -> Vec<PathBuf> {
    if folder.symlink_metadata().is_err() {
        return Vec::new();
    }
    let listed = fs::read_dir(folder).and_then(|list| list.map(|entry| Ok(entry?.path())).collect());
    let mut found: Vec<PathBuf> = listed.unwrap_or_else(|cause| {
        faults.push(Diagnostic::error(format!("cannot open this folder: {cause}")).in_file(folder));
        Vec::new()
    });
    found.retain(|path| !is_litter(path.file_name().unwrap_or_default()));
    found.sort_by_cached_key(|path| (name_of(path), path.clone()));
    for path in found.extract_if(.., |path| !is_legal(path.file_name().unwrap_or_default())) {
        let ignored = Diagnostic::warning("the package format ignores a file with this name").in_file(&path);
        faults.push(ignored.help("use only `a-z`, `A-Z`, `0-9`, `_`, `.` and `-`"));
    }
    found
}

/// The name by which the format knows a program, a case or a group.
pub fn name_of(path: &Path) -> String {
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

fn is_litter(name: &OsStr) -> bool {
    paths::is_litter(name) || ["__pycache__", "Thumbs.db", "desktop.ini"].iter().any(|known| name == *known)
}

/// The format's own table of languages has `.c++`, so `+` must pass too.
fn is_legal(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    !name.starts_with(b"-") && name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_.-+".contains(byte))
}
