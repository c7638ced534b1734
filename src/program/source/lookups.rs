//! The paths that a program's files name, whether or not anything is there.
//!
//! A compiler tells which files it read, but not which it looked for in vain. Yet a header that
//! appears changes the program, if `__has_include` asked for it or if it comes earlier in the search
//! than the one that was used. So the cache's key covers these paths too, and `--watch` watches them.
//! To list a path too many costs only a `stat`.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::{MAX_FILES, SourceFile, Sources, words};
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
        search_path
            .extend(folders_on_sys_path(&sources.main.bytes).map(|folder| sources.folder.join(folder)));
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

/// The names of the files that this code may draw in.
fn names_in(code: &[u8], family: Family) -> BTreeSet<PathBuf> {
    match family {
        Family::C | Family::Cpp => header_names(code),
        Family::Python => python_module_names(code),
        Family::Rust => paths_in_rust(code).into_iter().chain(rust_module_names(code)).collect(),
        Family::Java => class_names(code),
        Family::Other => BTreeSet::new(),
    }
}

/// Whatever is quoted or bracketed in a directive, since a macro may hold a header's name.
fn header_names(code: &[u8]) -> BTreeSet<PathBuf> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"(?-u)"[^"]+"|<[\w./+-]+>"#).unwrap());
    let is_directive = |line: &&[u8]| {
        line.trim_ascii_start().starts_with(b"#") || memchr::memmem::find(line, b"__has_include").is_some()
    };
    let directives = code.split(|&byte| byte == b'\n').filter(is_directive);
    let names = directives.flat_map(|line| NAME.find_iter(line));
    names.map(|name| &name.as_bytes()[1..name.len() - 1]).map(path_of).collect()
}

/// Each word of an `import` may be a module or a package.
fn python_module_names(code: &[u8]) -> BTreeSet<PathBuf> {
    let mut names = BTreeSet::new();
    for line in code.split(|&byte| byte == b'\n') {
        let Some(imported) =
            [&b"import "[..], b"from "].iter().find_map(|start| line.trim_ascii_start().strip_prefix(*start))
        else {
            continue;
        };
        let imported = String::from_utf8_lossy(imported);
        let dotted_names = imported.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
        for dotted in dotted_names.filter(|word| !["", "import", "as"].contains(word)) {
            let mut module = PathBuf::new();
            for part in dotted.split('.').filter(|part| !part.is_empty()) {
                module.push(part);
                names.extend([module.with_extension("py"), module.join("__init__.py")]);
            }
        }
    }
    names
}

/// Whatever is quoted on a line that changes `sys.path`.
fn folders_on_sys_path(code: &[u8]) -> impl Iterator<Item = PathBuf> {
    let lines = code.split(|&byte| byte == b'\n');
    let changes = lines.filter(|line| memchr::memmem::find(line, b"sys.path").is_some());
    changes.flat_map(|line| line.split(|byte| b"'\"".contains(byte)).skip(1).step_by(2)).map(path_of)
}

/// Any capitalised word may be a class in a file of its own.
fn class_names(code: &[u8]) -> BTreeSet<PathBuf> {
    let capitalised = words(code).filter(|word| word[0].is_ascii_uppercase());
    capitalised.map(|word| path_of(word).with_extension("java")).collect()
}

/// The two places of each `mod`.
fn rust_module_names(code: &[u8]) -> impl Iterator<Item = PathBuf> {
    let modules = words(code).zip(words(code).skip(1)).filter(|(keyword, _)| keyword == b"mod");
    modules.flat_map(|(_, name)| [path_of(name).with_extension("rs"), path_of(name).join("mod.rs")])
}

/// The paths in `include_str!`, its like, and `#[path]`.
pub fn paths_in_rust(code: &[u8]) -> Vec<PathBuf> {
    static PATH: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?-u)(?:include\w*!\s*\(|path\s*=)\s*"([^"]+)""#).unwrap());
    PATH.captures_iter(code).map(|found| path_of(&found[1])).collect()
}

fn path_of(name: &[u8]) -> PathBuf {
    OsStr::from_bytes(name).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(code: &str, family: Family) -> Vec<String> {
        names_in(code.as_bytes(), family).iter().map(|name| name.display().to_string()).collect()
    }

    #[test]
    fn a_header_is_named_by_any_directive() {
        let code =
            "#if N < 3 && \\\n __has_include(<a/all>)\n # define B \"../b c.h\"\n#include B\nputs(\"d.h\");";
        assert_eq!(names(code, Family::Cpp), ["../b c.h", "a/all"]);
    }

    #[test]
    fn an_import_names_a_module_or_a_package_at_each_level() {
        let expected = ["a/__init__.py", "a/b/__init__.py", "a/b.py", "a.py"];
        assert_eq!(names("try:\n    import a.b\nexcept: pass", Family::Python), expected);
    }
}
