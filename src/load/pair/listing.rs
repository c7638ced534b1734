//! The files among which a folder's inputs may find their answers.
//!
//! They are read from the disk, not taken from the walk, so an input gets the same answer whether the PATH is
//! the whole tree, only `in/`, or the one file of a rerun command.

use std::fs;
use std::path::{Path, PathBuf};

use super::name::{Meaning, Name};
use crate::{package, paths};

/// A file that may be a part of a test.
#[derive(Debug)]
pub struct DataFile {
    /// Absolute, with its links unresolved.
    pub path: PathBuf,
    pub name: Name,
    /// The words of its folders, then those of its name.
    pub words: Vec<Meaning>,
    /// What its nearest folder such as `in` or `out` says.
    pub folder_meaning: Option<Meaning>,
}

impl DataFile {
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// What it seems to be, seen alone.
    pub fn meaning(&self) -> Option<Meaning> {
        self.name.words.last().copied().or(self.folder_meaning)
    }
}

/// Tells which folders hold no tests.
pub type PassesOver<'a> = &'a dyn Fn(&Path) -> bool;

/// The files of an absolute folder, and of those that differ from it only in their words. For `t/in` those are
/// `t/out` and `t` itself; for `t/in/big`, `t/out/big`.
pub fn files_around(folder: &Path, passes_over: PassesOver) -> Vec<DataFile> {
    let home = match folder.parent() {
        Some(parent) if Name::of(folder).is_only_words() => parent,
        _ => folder,
    };
    let mut folders = vec![folder.to_owned()];
    for twin in twins(home, passes_over) {
        folders.extend(subfolders(&twin, passes_over, Name::is_only_words));
        folders.push(twin);
    }
    folders.sort();
    folders.dedup();
    folders.iter().flat_map(|folder| files_in(folder)).collect()
}

/// The files of the folders beside this one that are named as if they held answers.
pub fn answers_beside(folder: &Path, passes_over: PassesOver) -> Vec<DataFile> {
    let names_answers = |name: &Name| name.words.last().is_some_and(|word| *word != Meaning::Input);
    let mut folders = subfolders(folder.parent().unwrap_or(folder), passes_over, names_answers);
    folders.retain(|other| other != folder);
    folders.iter().flat_map(|folder| files_in(folder)).collect()
}

/// The folder, and each whose path has other words in the same places.
fn twins(folder: &Path, passes_over: PassesOver) -> Vec<PathBuf> {
    let (Some(parent), Some(last)) = (folder.parent(), folder.components().next_back()) else {
        return vec![folder.to_owned()];
    };
    let name = Name::of(folder);
    let is_twin = |other: &Name| !other.words.is_empty() && other.rest == name.rest;
    let mut twins_here = Vec::new();
    for parent in twins(parent, passes_over) {
        twins_here.push(parent.join(last));
        if !name.words.is_empty() {
            twins_here.extend(subfolders(&parent, passes_over, is_twin));
        }
    }
    twins_here.sort();
    twins_here.dedup();
    twins_here.retain(|twin| twin.is_dir());
    twins_here
}

fn subfolders(folder: &Path, passes_over: PassesOver, is_wanted: impl Fn(&Name) -> bool) -> Vec<PathBuf> {
    let folders = entries(folder).filter(|(_, is_folder)| *is_folder).map(|(path, _)| path);
    folders.filter(|path| is_wanted(&Name::of(path)) && !passes_over(path)).collect()
}

fn files_in(folder: &Path) -> Vec<DataFile> {
    let mut folder_names: Vec<_> = folder.ancestors().map(Name::of).collect();
    // Further up, `out` is more likely to be where a project happens to lie.
    let nearest = folder_names.iter().take(2).find(|name| name.is_only_words());
    let folder_meaning = nearest.and_then(|name| name.words.last().copied());
    folder_names.reverse();
    let folder_words: Vec<_> = folder_names.into_iter().flat_map(|name| name.words).collect();

    let mut files = Vec::new();
    for (path, is_folder) in entries(folder) {
        let is_source = package::language_code(&path).is_some() || paths::is_header(&path);
        if !is_folder && !is_source && !paths::has_extension(&path, "toml") {
            let name = Name::of(&path);
            let words = [&folder_words[..], &name.words].concat();
            files.push(DataFile { path, name, words, folder_meaning });
        }
    }
    files.sort_by(|a, b| a.name.text.cmp(&b.name.text));
    files
}

/// Each entry but litter, and whether it is a folder. What cannot be read is for the walk to report.
fn entries(folder: &Path) -> impl Iterator<Item = (PathBuf, bool)> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| !paths::is_litter(&entry.file_name())).map(|entry| {
        let path = entry.path();
        let is_folder =
            entry.file_type().is_ok_and(|kind| kind.is_dir() || (kind.is_symlink() && path.is_dir()));
        (path, is_folder)
    })
}
