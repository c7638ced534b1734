//! Paths as people write and read them, and what can be told of a file without reading it whole.
//!
//! Projects come from every system and editor, so names are matched in any letter case, sorted as a person would
//! sort them, and shown relative to the current folder.

use std::ffi::OsStr;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

/// How deep folders may nest below a path that was given.
pub const MAX_DEPTH: usize = 64;

/// The path with its links resolved, or merely made absolute if it does not exist.
pub fn absolute(path: &Path) -> PathBuf {
    let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
    fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

/// [`absolute`], but a link at the path's very end is kept.
pub fn with_folder_resolved(path: &Path) -> PathBuf {
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => absolute(folder).join(name),
        _ => absolute(path),
    }
}

/// An absolute path as seen from the current folder, if the two share more than the root.
pub fn from_current_folder(path: &Path) -> PathBuf {
    const MOST_STEPS_UP: usize = 3;
    let current = env::current_dir().unwrap_or_default();
    let mut way_up = PathBuf::new();
    for folder in current.ancestors().take(MOST_STEPS_UP + 1).filter(|folder| folder.parent().is_some()) {
        if let Ok(below) = path.strip_prefix(folder) {
            return way_up.components().chain(below.components()).collect();
        }
        way_up.push(Component::ParentDir);
    }
    path.to_owned()
}

/// The judge's folder under the one that an XDG variable names, else under `default` in the home folder.
pub fn user_folder(variable: &str, default: &str) -> Option<PathBuf> {
    let absolute = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let base = absolute(variable).or_else(|| Some(absolute("HOME")?.join(default)))?;
    Some(base.join("casejudge"))
}

/// The path with a leading `~` replaced by the home folder, as a shell would have done.
pub fn with_home(path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(below), Some(home)) => home.join(below),
        _ => path.to_owned(),
    }
}

/// A path for a printed command, in which it cannot be taken for a flag.
pub fn as_argument(path: impl AsRef<Path>) -> String {
    let path = path.as_ref().to_string_lossy();
    if path.starts_with('-') { format!("./{path}") } else { path.into_owned() }
}

/// A path that a file in `folder` gives. One written on Windows has backslashes.
pub fn beside(folder: &Path, text: &str) -> PathBuf {
    let path = folder.join(with_home(text));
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

/// A file's name without its extension.
pub fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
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

/// [`natural_order`] for a walk.
pub fn by_natural_name(a: &walkdir::DirEntry, b: &walkdir::DirEntry) -> std::cmp::Ordering {
    natural_order(a.file_name(), b.file_name())
}

/// The names of a folder and of those above it, nearest first.
pub fn folder_names(folder: &Path) -> impl Iterator<Item = &str> {
    folder.ancestors().filter_map(|folder| folder.file_name()?.to_str())
}

/// The start of a regular file, enough to tell what it is. Any other file has none, and is never waited for.
pub fn first_bytes(path: &Path) -> Vec<u8> {
    const ENOUGH: usize = 256;
    let mut bytes = Vec::with_capacity(ENOUGH);
    if path.is_file()
        && let Ok(file) = fs::File::open(path)
    {
        // Whoever reads the whole file reports why it cannot be read.
        let _ = file.take(ENOUGH as u64).read_to_end(&mut bytes);
    }
    bytes
}

/// Whether a file is compiled code, or a script that is marked executable. The mark alone says nothing: every
/// file from a Windows share has it, and no file from a zip archive.
pub fn is_program(path: &Path) -> bool {
    let start = first_bytes(path);
    let is_windows_program_or_library = start.starts_with(b"MZ\x90\0") || start.starts_with(b"!<arch>\n");
    let is_script = start.starts_with(b"#!/") || start.starts_with(b"#! /");
    is_native_code(&start) || is_windows_program_or_library || (is_script && has_execute_permission(path))
}

/// Whether a file that starts with these bytes is compiled for Linux or macOS.
pub fn is_native_code(start: &[u8]) -> bool {
    [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"].iter().any(|magic| start.starts_with(*magic))
}

pub fn has_execute_permission(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o111 != 0)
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
