//! The names by which code draws in other files, in each language's own spelling.
//!
//! No code is parsed, so a name in a comment counts too. Callers must be able to afford a name too many.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::words;
use crate::program::language::Family;

/// The names of the files that this code may draw in.
pub fn names_in(code: &[u8], family: Family) -> BTreeSet<PathBuf> {
    match family {
        Family::C | Family::Cpp => header_names(code),
        Family::Python => python_module_names(code),
        Family::Rust => paths_in_rust(code).into_iter().chain(rust_module_names(code)).collect(),
        Family::Java => class_names(code),
        Family::JavaScript => javascript_module_names(code),
        Family::Go | Family::Kotlin | Family::Other => BTreeSet::new(),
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

/// Each line that changes `sys.path`, with whatever is quoted on it.
pub fn sys_path_changes(code: &[u8]) -> impl Iterator<Item = (&str, Vec<PathBuf>)> {
    let lines = code.split(|&byte| byte == b'\n').filter_map(|line| str::from_utf8(line).ok());
    let changes = lines.filter(|line| line.contains("sys.path") && !line.trim_start().starts_with('#'));
    changes.map(|line| (line, line.split(['\'', '"']).skip(1).step_by(2).map(PathBuf::from).collect()))
}

/// What `require` and `import` name by a path: a file, with or without its extension, or a folder.
fn javascript_module_names(code: &[u8]) -> BTreeSet<PathBuf> {
    static PATH: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?-u)\b(?:require|import|from)\s*\(?\s*["'`]([./][^"'`]*)"#).unwrap());
    let paths = PATH.captures_iter(code).map(|found| path_of(&found[1]));
    paths.flat_map(|path| [path.with_added_extension("js"), path.join("index.js"), path]).collect()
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
