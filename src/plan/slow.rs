//! The plainly right solution that a contestant keeps beside the fast one: `c_slow.py` or `c_brute.cpp` for `c.cpp`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::model::{name_key, snake_case};
use crate::paths;
use crate::program::Languages;

const SUFFIXES: [&str; 2] = ["_slow", "_brute"];

/// Every source file of that kind in the solution's folder.
pub fn slow_solutions_beside(solution: &Path, languages: &Languages) -> Vec<PathBuf> {
    let folder = Path::new(".").join(solution.with_file_name(""));
    let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
    let files = names.filter(|name| !paths::is_litter(name)).map(|name| solution.with_file_name(name));
    let mut found: Vec<_> = files
        .filter(|file| is_slow_one_of(file, solution) && languages.recognises(file) && file.is_file())
        .collect();
    found.sort();
    found
}

pub fn is_slow_one_of(file: &Path, solution: &Path) -> bool {
    file.parent() == solution.parent()
        && without_slow_suffix(file).is_some_and(|stem| name_key(&stem) == name_key(&paths::stem(solution)))
}

/// `c` for `c_slow.py`, and for `CBrute.java`.
pub fn without_slow_suffix(file: &Path) -> Option<String> {
    let stem = snake_case(&paths::stem(file));
    SUFFIXES.iter().find_map(|suffix| stem.strip_suffix(suffix)).map(str::to_owned)
}
