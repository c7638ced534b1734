//! Paths as people write and read them.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

/// How deep folders may nest below a path that was given.
pub const MAX_DEPTH: usize = 64;

/// The path with its links resolved, or merely made absolute if it does not exist.
pub fn absolute(path: &Path) -> PathBuf {
    let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
    fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

/// An absolute path as seen from the current folder, if the two share more than the root.
pub fn from_current_folder(path: &Path) -> PathBuf {
    let current = env::current_dir().unwrap_or_default();
    let shared = current.ancestors().filter(|folder| folder.parent().is_some()).enumerate();
    let mut routes = shared.filter_map(|(ups, folder)| Some((ups, path.strip_prefix(folder).ok()?)));
    match routes.next() {
        Some((ups @ 0..=3, below)) => {
            std::iter::repeat_n(Component::ParentDir, ups).chain(below.components()).collect()
        }
        _ => path.to_owned(),
    }
}

/// A path that a file in `folder` gives. One written on Windows has backslashes.
pub fn beside(folder: &Path, text: &str) -> PathBuf {
    let path = folder.join(text);
    if text.contains('\\') && !path.exists() { folder.join(text.replace('\\', "/")) } else { path }
}

/// The folder's entry of this lower-case name, in any of its usual letter cases.
pub fn entry_named(folder: &Path, name: &str) -> Option<PathBuf> {
    let (stem, extension) = name.rsplit_once('.')?;
    let capitalised = stem.get(..1)?.to_uppercase() + &stem[1..];
    let stems = [stem.to_owned(), capitalised, stem.to_uppercase()];
    let extensions = [extension.to_owned(), extension.to_uppercase()];
    let spellings =
        stems.iter().flat_map(|stem| extensions.iter().map(move |extension| format!("{stem}.{extension}")));
    spellings.map(|name| folder.join(name)).find(|path| path.symlink_metadata().is_ok())
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Whether the extension is one that C and C++ headers have.
pub fn is_header(path: &Path) -> bool {
    const EXTENSIONS: [&str; 10] = ["h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tcc", "tpp"];
    EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

/// `2` before `10`, whatever the letter case.
pub fn natural_order(a: &OsStr, b: &OsStr) -> std::cmp::Ordering {
    natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy()).then_with(|| a.cmp(b))
}

/// A hidden file, or an editor's lock or backup.
pub fn is_litter(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    name.starts_with(b".")
        || name.starts_with(b"~$")
        || name.ends_with(b"~")
        || (name.starts_with(b"#") && name.ends_with(b"#"))
}

/// A file, or every file in a folder but litter, in a stable order.
pub fn files_of(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let walk = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
    let is_wanted = |name: &OsStr| !is_litter(name) && name != "__pycache__";
    let entries = walk.filter_entry(move |entry| entry.depth() == 0 || is_wanted(entry.file_name()));
    entries.flatten().map(walkdir::DirEntry::into_path).filter(|path| path.is_file())
}
