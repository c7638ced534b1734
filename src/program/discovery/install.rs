//! Which folders belong to a program that cannot be asked.
//!
//! The sandbox must open enough for the program to run, and no more: a prefix such as `/opt/go` is
//! all the program's own, but `~/.local` or the user's project holds other things too.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The parts of a shared prefix that programs are installed in.
const USUAL_PARTS: [&str; 6] = ["bin", "lib", "lib64", "libexec", "include", "sysroot"];

/// A program and the folders that were installed with it, or with the link to it.
pub fn install_of(program: &Path) -> Vec<PathBuf> {
    let Ok(real) = fs::canonicalize(program) else { return Vec::new() };
    let mut paths = vec![real.clone()];
    for prefix in [program, &real].into_iter().filter_map(prefix_of) {
        if is_shared(prefix) {
            paths.extend(USUAL_PARTS.map(|part| prefix.join(part)));
        } else {
            paths.push(prefix.to_owned());
        }
    }
    paths
}

/// The folder above the program's `bin`.
fn prefix_of(program: &Path) -> Option<&Path> {
    let folder = program.parent()?;
    if folder.ends_with("bin") { folder.parent() } else { None }
}

fn is_shared(prefix: &Path) -> bool {
    let is_hidden = prefix.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let own_folders = [env::home_dir(), env::current_dir().ok()];
    is_hidden
        || prefix.components().count() <= 2
        || prefix == "/usr/local"
        || own_folders.iter().flatten().any(|own| own.starts_with(prefix))
}

/// Where distributions keep the settings of runtimes that an unknown program may stand on.
pub fn runtime_settings() -> Vec<PathBuf> {
    const RUNTIMES: [&str; 7] = ["java", "python", "perl", "php", "mono", "fpc", "ghc"];
    let is_runtime =
        |name: &OsStr| RUNTIMES.iter().any(|start| name.as_encoded_bytes().starts_with(start.as_bytes()));
    let entries = fs::read_dir("/etc").into_iter().flatten().flatten();
    entries.filter(|entry| is_runtime(&entry.file_name())).map(|entry| entry.path()).collect()
}
