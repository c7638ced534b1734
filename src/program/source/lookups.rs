//! The paths that a program's files name, whether or not anything is there.
//!
//! A compiler tells which files it read, but not which it looked for in vain. Yet a header that
//! appears changes the program, if `__has_include` asked for it or if it comes earlier in the search
//! than the one that was used. So the cache's key covers these paths too, and `--watch` watches them.
//! To list a path too many costs only a `stat`.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::libraries::python_path;
use super::names::{names_in, sys_path_changes};
use super::{MAX_FILES, SourceFile, Sources};
use crate::paths;
use crate::program::language::{Family, Language};

/// Far more than any real program names.
const MAX_PATHS: usize = 100_000;

/// Where the toolchain may look for the files that the program names, outside its own install.
///
/// A confined compiler reads only the files of `sources`; any other follows names wherever they lead.
pub fn looked_for(sources: &Sources, language: &Language, is_confined: bool) -> BTreeSet<PathBuf> {
    let mut search_path = language.include_dirs();
    search_path.push(sources.folder.clone());
    if language.family == Family::Python {
        let quoted = sys_path_changes(&sources.main.bytes).flat_map(|(_, parts)| parts);
        search_path.extend(quoted.map(|folder| sources.folder.join(folder)));
        search_path.extend(python_path(sources));
    }
    let paths_named_by = |file: &SourceFile| {
        let folders = search_path.iter().map(PathBuf::as_path).chain(file.path.parent());
        let names = names_in(&file.bytes, language.family);
        let paths = folders.flat_map(|folder| names.iter().map(|name| folder.join(name)));
        paths.take(MAX_PATHS).collect::<Vec<_>>()
    };
    let mut pending: Vec<PathBuf> = sources.all().flat_map(paths_named_by).take(MAX_PATHS).collect();
    pending.extend(language.forced_includes());
    let mut scanned: HashSet<PathBuf> = sources.originals().map(Path::to_owned).collect();
    let mut paths = linked_files(language);
    while let Some(path) = pending.pop()
        && paths.len() < MAX_PATHS
    {
        if !is_confined
            && scanned.len() < MAX_FILES
            && let Some(file) = read_if_new(&path, &mut scanned)
        {
            pending.extend(paths_named_by(&file));
        }
        paths.insert(path);
    }
    paths.retain(|path| may_be_a_file(path));
    paths
}

/// A quoted word may as well be `"/"` or `"/dev/stdin"`, which change all the time.
fn may_be_a_file(path: &Path) -> bool {
    !path.starts_with("/dev") && !path.starts_with("/proc") && !path.is_dir()
}

/// The compiled code that the flags bring in: libraries, object files and classes.
fn linked_files(language: &Language) -> BTreeSet<PathBuf> {
    let mut files = BTreeSet::from_iter(language.libraries());
    files.extend(language.build_words().iter().map(PathBuf::from).filter(|path| path.is_absolute()));
    for entry in language.class_path() {
        let below = paths::files_of(&entry).take(MAX_PATHS);
        files.extend(below.filter(|file| paths::has_extension(file, "class")));
        files.insert(entry);
    }
    files
}

fn read_if_new(path: &Path, scanned: &mut HashSet<PathBuf>) -> Option<SourceFile> {
    // The kernel's own files claim to be empty, and to read one may block.
    let has_text = may_be_a_file(path) && path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    if has_text && scanned.insert(path.canonicalize().ok()?) { SourceFile::read(path).ok() } else { None }
}
