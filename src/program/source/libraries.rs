//! The folders, away from its own, in which a solution says that its library lies.
//!
//! Only one's own solution is believed: in a folder of solutions, `../` leads to someone else's work. A folder
//! found here is only searched. Which of its files may be read is decided by `neighbours`, as for any other.

use std::path::{Component, Path, PathBuf};

use super::names::{names_in, sys_path_changes};
use super::{SourceFile, Sources};
use crate::paths;
use crate::program::language::{Family, Language, folders_in};

/// How far above itself a Python file may put a folder on `sys.path`, by way of `__file__`.
const MAX_LEVELS_UP: usize = 3;

/// The canonical folders that one of the program's files reaches into.
pub fn folders_named_by(file: &SourceFile, sources: &Sources, language: &Language) -> Vec<PathBuf> {
    let folders = match language.family {
        Family::Python => python_folders(file, sources),
        _ => folders_of_included_files(file, language),
    };
    folders.iter().filter_map(|folder| folder.canonicalize().ok()).collect()
}

fn folders_of_included_files(file: &SourceFile, language: &Language) -> Vec<PathBuf> {
    let leads_out =
        |name: &PathBuf| name.is_absolute() || name.components().any(|part| part == Component::ParentDir);
    let mut search_path = language.include_dirs();
    search_path.extend(file.path.parent().map(Path::to_owned));
    let mut folders = Vec::new();
    for name in names_in(&file.bytes, language.family).into_iter().filter(leads_out) {
        let found = search_path.iter().map(|folder| folder.join(&name)).filter(|path| path.is_file());
        folders.extend(found.filter_map(|path| Some(path.parent()?.to_owned())));
    }
    folders
}

/// A path that is computed from `__file__` cannot be read off the code, but its parts are among the code's words.
fn python_folders(file: &SourceFile, sources: &Sources) -> Vec<PathBuf> {
    let mut folders = folders_in("PYTHONPATH");
    folders.extend(spelled_folders(file, sources));
    if sys_path_changes(&file.bytes).next().is_some() && file.has_word("__file__") {
        let above = file.path.ancestors().skip(2).take(MAX_LEVELS_UP);
        folders.extend(above.filter(|folder| folder.parent().is_some()).map(Path::to_owned));
    }
    folders
}

/// The `PYTHONPATH` with which a solution imports what it would from its own folder, in its author's shell.
///
/// A case has another working folder and another home, so `../lib` and `~/lib` on `sys.path` lead nowhere.
pub fn python_path(sources: &Sources) -> Vec<PathBuf> {
    let mut folders = folders_in("PYTHONPATH");
    for file in sources.all() {
        folders.extend(spelled_folders(file, sources).filter(|folder| folder.is_dir()));
    }
    folders
}

/// The folders that lines such as `sys.path.append(os.path.join("..", "lib"))` spell out.
fn spelled_folders(file: &SourceFile, sources: &Sources) -> impl Iterator<Item = PathBuf> {
    let is_spelled_out = |line: &str, parts: &[PathBuf]| !parts.is_empty() && !line.contains("__file__");
    sys_path_changes(&file.bytes).filter(move |(line, parts)| is_spelled_out(line, parts)).map(
        |(line, parts)| {
            let start = PathBuf::from(if line.contains("home()") { "~" } else { "" });
            sources.folder.join(paths::with_home(start.join(PathBuf::from_iter(parts))))
        },
    )
}
