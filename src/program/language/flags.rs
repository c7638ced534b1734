//! What the judge has to understand of a user's flags.
//!
//! Most flags are only passed on. These are not: paths, because a compiler runs elsewhere and may
//! read only what it is allowed; and requests for warnings or sanitizers, because the judge has to
//! show what comes of them.

use std::path::{self, Path, PathBuf};
use std::{env, fs};

use super::{Family, Language, extension};
use crate::paths;

/// Flags that name a folder of headers.
const INCLUDE_FLAGS: [&str; 4] = ["-I", "-isystem", "-iquote", "-idirafter"];
const LIBRARY_FLAG: &str = "-L";

impl Language {
    /// The arguments of the build command, and then the flags.
    pub fn build_words(&self) -> Vec<String> {
        self.build.iter().flat_map(|build| &build.args).chain(&self.flags).cloned().collect()
    }

    /// The folders that the flags add to the search for included files.
    pub fn include_dirs(&self) -> Vec<PathBuf> {
        self.folders_after(&INCLUDE_FLAGS)
    }

    /// The files that `-include` puts before every source.
    pub fn forced_includes(&self) -> Vec<PathBuf> {
        let paths = self.values_of("-include").into_iter().map(PathBuf::from);
        paths.filter(|path| path.is_absolute()).collect()
    }

    /// The libraries in the folders that the flags add to the linker's search.
    pub fn libraries(&self) -> Vec<PathBuf> {
        let is_library =
            |path: &PathBuf| extension(path).is_some_and(|text| ["a", "so", "rlib"].contains(&text.as_str()));
        let mut libraries = Vec::new();
        for folder in self.folders_after(&[LIBRARY_FLAG]) {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            libraries.extend(entries.map(|entry| entry.path()).filter(is_library));
        }
        libraries.sort();
        libraries
    }

    /// The archives and folders that `-cp` in the flags names.
    pub fn class_path(&self) -> Vec<PathBuf> {
        let named = self.flags.windows(2).filter(|pair| pair[0] == "-cp");
        named.flat_map(|pair| env::split_paths(&pair[1])).collect()
    }

    /// The words that follow this flag.
    pub fn values_of(&self, flag: &str) -> Vec<String> {
        self.build_words().windows(2).filter(|pair| pair[0] == flag).map(|pair| pair[1].clone()).collect()
    }

    /// Whether the user wants to hear the compiler's warnings. None of the built-in commands does.
    pub fn asks_for_warnings(&self) -> bool {
        const ASKING: [&str; 7] =
            ["-W", "--warn", "-pedantic", "-Xlint", "-deprecation", "-fanalyzer", "--force-warn"];
        const NOT_ASKING: [&str; 5] = ["-Wl,", "-Wa,", "-Wp,", "-Wno-", "-Xlint:none"];
        let starts_with_any =
            |word: &str, starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
        let words = self.build_words();
        words.iter().any(|word| starts_with_any(word, &ASKING) && !starts_with_any(word, &NOT_ASKING))
    }

    pub fn asks_for_sanitizer(&self) -> bool {
        self.build_words().iter().any(|word| word.starts_with("-fsanitize"))
    }

    fn folders_after(&self, flags: &[&str]) -> Vec<PathBuf> {
        let folder = |word: &String| flags.iter().find_map(|flag| word.strip_prefix(flag)).map(PathBuf::from);
        self.build_words().iter().filter_map(folder).filter(|path| path.is_absolute()).collect()
    }
}

/// Makes the paths in flags start at `root` or, after `~`, at home. A folder is joined to its flag, as in `-I/project/lib`.
pub fn with_absolute_paths(words: impl IntoIterator<Item = String>, root: &Path) -> Vec<String> {
    let absolute = |path: &str| root.join(paths::with_home(path)).display().to_string();
    let mut words = words.into_iter();
    let mut done: Vec<String> = Vec::new();
    while let Some(word) = words.next() {
        let previous = done.last().map_or("", String::as_str);
        let folder_flag = INCLUDE_FLAGS.into_iter().chain([LIBRARY_FLAG]).find(|flag| word.starts_with(flag));
        let word = if word.contains('{') {
            word
        } else if let Some(flag) = folder_flag {
            let folder =
                if word == flag { words.next().unwrap_or_default() } else { word[flag.len()..].into() };
            format!("{flag}{}", absolute(&folder))
        } else if previous == "-cp" {
            word.split(':').map(absolute).collect::<Vec<_>>().join(":")
        } else if word.starts_with("~/") || (previous == "-include" && root.join(&word).is_file()) {
            absolute(&word)
        } else {
            word
        };
        done.push(word);
    }
    done
}

/// A confined compiler never sees the judge's environment, so its search paths become flags.
pub fn from_environment(family: Family) -> Vec<String> {
    let variables: &[_] = match family {
        Family::C => &[("CPATH", "-I"), ("C_INCLUDE_PATH", "-isystem")],
        Family::Cpp => &[("CPATH", "-I"), ("CPLUS_INCLUDE_PATH", "-isystem")],
        _ => &[],
    };
    let mut flags = Vec::new();
    for (variable, flag) in variables {
        flags.extend(folders_in(variable).iter().map(|folder| format!("{flag}{}", folder.display())));
    }
    flags
}

/// The absolute folders of a search path in the judge's environment.
pub fn folders_in(variable: &str) -> Vec<PathBuf> {
    let folders = env::var_os(variable).unwrap_or_default();
    env::split_paths(&folders).filter_map(|folder| path::absolute(paths::with_home(folder)).ok()).collect()
}
