//! The plainly right solution that a contestant keeps beside the fast one: `c_slow.py` or `c_brute.cpp` for `c.cpp`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::model::{name_key, snake_case};
use crate::paths;
use crate::program::Languages;

const SUFFIXES: [&str; 2] = ["_slow", "_brute"];

/// Every source file of that kind in the solution's folder.
pub fn slow_solutions_beside(solution: &Path, languages: &Languages) -> Vec<PathBuf> {
    let own_stem = name_key(&solution.file_stem().unwrap_or_default().to_string_lossy());
    let entries =
        fs::read_dir(Path::new(".").join(solution.with_file_name(""))).into_iter().flatten().flatten();
    let mut found: Vec<_> = entries.map(|entry| solution.with_file_name(entry.file_name())).collect();
    found.retain(|file| {
        without_slow_suffix(file).is_some_and(|stem| name_key(&stem) == own_stem)
            && languages.recognises(file)
            && !paths::is_litter(file.file_name().unwrap_or_default())
            && file.is_file()
    });
    found.sort();
    found
}

/// `c` for `c_slow.py`, and for `CBrute.java`.
pub fn without_slow_suffix(file: &Path) -> Option<String> {
    let stem = snake_case(file.file_stem()?.to_str()?);
    SUFFIXES.iter().find_map(|suffix| stem.strip_suffix(suffix)).map(str::to_owned)
}
