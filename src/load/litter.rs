//! What a walk passes over: editors' litter, build output and other tools' settings.
//!
//! `judge .` in a project should just work, yet a name alone must never hide a case.

use std::path::Path;

use crate::{package, paths, text};

const BUILD_FOLDERS: [&str; 3] = ["target", "node_modules", "__pycache__"];
const OTHER_TOOLS: [&str; 16] = [
    "book",
    "cargo",
    "clippy",
    "cross",
    "deny",
    "mise",
    "netlify",
    "pixi",
    "poetry",
    "pyproject",
    "ruff",
    "rust-toolchain",
    "rustfmt",
    "taplo",
    "typos",
    "uv",
];

/// A name is not enough: `target/` may be a package, and `cross.toml` a case.
pub fn is_passed_over(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    if paths::is_litter(name) {
        return true;
    }
    if paths::has_extension(path, "toml") {
        let stem = path.file_stem().unwrap_or_default();
        return OTHER_TOOLS.iter().any(|known| stem.eq_ignore_ascii_case(known)) && !holds_a_case(path);
    }
    BUILD_FOLDERS.iter().any(|known| name == *known) && !package::is_root(path)
}

/// Whether some line of the file starts as only a line of a case does.
pub fn holds_a_case(file: &Path) -> bool {
    let is_of_a_case = |line: &str| line.starts_with("[[case]]") || line.starts_with("expected");
    text::read(file).is_ok_and(|file| file.text.split(['\n', '\r']).map(str::trim_start).any(is_of_a_case))
}
