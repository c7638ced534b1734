//! What lies among a student's files and is no part of their program.
//!
//! Clutter is never looked at. A test or an old copy is only the last to be chosen, since a program may well be
//! called `test.py`.

use std::ffi::OsStr;
use std::path::Path;

use crate::model::{name_key, snake_case};
use crate::paths;

const SYSTEM_FILES: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];
const TOOLS_FILES: [&str; 7] =
    ["__pycache__", "node_modules", "site-packages", "CMakeFiles", "gradle", "gradlew", "mvnw"];
/// A folder that holds one of these is a virtual environment, or a build's.
const SIGNS_OF_A_TOOLS_FOLDER: [&str; 5] =
    ["pyvenv.cfg", "conda-meta", "bin/activate", "CMakeCache.txt", "CACHEDIR.TAG"];
const COMPILED: [&str; 8] = ["o", "obj", "a", "class", "jar", "pyc", "gch", "d"];

const TEST_WORDS: [&str; 7] = ["test", "tests", "tester", "testing", "unittest", "unittests", "conftest"];
const OLD_WORDS: [&str; 8] = ["old", "backup", "bak", "copy", "orig", "draft", "scratch", "starter"];

pub fn is_left_by_a_system(name: &OsStr) -> bool {
    paths::is_litter(name) || SYSTEM_FILES.iter().any(|known| name == *known)
}

pub fn is_clutter_by_name(name: &OsStr) -> bool {
    is_left_by_a_system(name) || TOOLS_FILES.iter().any(|known| name == *known)
}

/// A student may have made an environment or a build right among their sources, which then still count.
pub fn is_a_tools_folder(folder: &Path, is_source: impl Fn(&Path) -> bool) -> bool {
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    SIGNS_OF_A_TOOLS_FOLDER.iter().any(|sign| folder.join(sign).exists())
        && !entries.any(|entry| is_source(&entry.path()))
}

/// Whether a compiler made it. A stale one would be judged in place of the sources.
pub fn is_compiled(file: &Path) -> bool {
    let start = paths::first_bytes(file);
    COMPILED.iter().any(|extension| paths::has_extension(file, extension))
        || paths::is_native_code(&start)
        || start.starts_with(b"MZ\x90\0")
}

/// Whether a file's name, or one of its folders', says that it is a test or a script that builds.
pub fn is_test(name: &Path) -> bool {
    // `Test1` and `Speed Test` are more likely projects.
    let holds_tests =
        |folder: &str| TEST_WORDS.contains(&&*name_key(folder)) || name_key(folder).ends_with("tests");
    has_a_word_of(name.file_name().unwrap_or_default().as_ref(), &TEST_WORDS)
        || name.ends_with("setup.py")
        || name.parent().into_iter().flat_map(paths::folder_names).any(holds_tests)
}

/// Whether it says that another file has taken its place.
pub fn is_old(name: &Path) -> bool {
    has_a_word_of(name, &OLD_WORDS)
}

fn has_a_word_of(name: &Path, words: &[&str]) -> bool {
    let words_of_name = snake_case(&name.with_extension("").to_string_lossy());
    let mut own =
        words_of_name.split('_').map(|word| word.trim_end_matches(|last: char| last.is_ascii_digit()));
    own.any(|word| words.contains(&word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_word_makes_a_test() {
        for name in ["test_main.py", "MainTest.java", "tests/a.c", "src/test/java/A.java", "test2.cpp"] {
            assert!(is_test(name.as_ref()), "{name}");
        }
        for name in ["contest.py", "latest/main.c", "Greatest.java", "Test1/main.c"] {
            assert!(!is_test(name.as_ref()), "{name}");
        }
    }
}
