//! The files near a source file that it might include or import.
//!
//! No language draws in a file without spelling its name, so the search takes only the files and
//! folders whose names are made of words that the files so far contain. That finds a little more than
//! is needed and never less, and it does not wander through a large tree. What it finds is both what
//! the sandbox lets a program read, and what the program's key in the cache covers.
//!
//! The search starts in the program's own folder and in `-I` folders. For one's own solution it also
//! follows links, and goes on in the folders that `libraries` finds.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::libraries::folders_named_by;
use super::{MAX_FILES, MAX_SIZE, SourceFile, Sources, words};
use crate::paths;
use crate::program::language::{Family, Language, extension};
use crate::program::sandbox::Sandbox;

const MAX_FOLDERS: usize = 500;
const MAX_LISTING: usize = 500_000;
/// C and C++ include each other's source files too.
const INCLUDED_SOURCES: [&str; 5] = ["c", "cc", "cpp", "cxx", "c++"];

/// What folders hold, by folder and language, read once however many solutions lie in them.
#[derive(Default)]
pub struct Listings(Mutex<HashMap<(PathBuf, String), Listing>>);

type Listing = Arc<[PathBuf]>;

impl Listings {
    fn of(&self, folder: &Path, language: &Language) -> Listing {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (folder.to_owned(), language.name.clone());
        known.entry(key).or_insert_with(|| list(folder, language)).clone()
    }
}

/// The entries that are, or may lead to, files in this language.
fn list(folder: &Path, language: &Language) -> Listing {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().take(MAX_LISTING) {
        let is_file = entry.file_type().is_ok_and(|kind| kind.is_file());
        if !is_file || may_be_source(&entry.path(), language) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    paths.into()
}

fn includes_by_file_name(language: &Language) -> bool {
    matches!(language.family, Family::C | Family::Cpp)
}

fn may_be_source(path: &Path, language: &Language) -> bool {
    let may_be_included = || {
        paths::is_header(path) || extension(path).is_none_or(|text| INCLUDED_SOURCES.contains(&text.as_str()))
    };
    language.has_extension_of(path) || (includes_by_file_name(language) && may_be_included())
}

/// A file with no extension, such as `atcoder/all`, is a header only if it reads like one.
fn is_source(source: &SourceFile, language: &Language) -> bool {
    let is_directive = |line: &[u8]| {
        ["#include", "#define", "#pragma", "#if"].iter().any(|word| line.starts_with(word.as_bytes()))
    };
    may_be_source(&source.real, language)
        && (source.real.extension().is_some() || source.bytes.split(|&byte| byte == b'\n').any(is_directive))
}

pub struct NeighbourSearch<'a> {
    pub language: &'a Language,
    pub listings: &'a Listings,
    /// With a sandbox, secrets are passed over.
    pub sandbox: Option<&'a Sandbox>,
    /// Whether the search may leave the folders that it starts in.
    pub is_own: bool,
}

impl NeighbourSearch<'_> {
    /// What the program might draw in. Each round takes the entries that are named so far; the words of
    /// a new file, and the entries of a new folder, feed the next round.
    pub fn run(&self, sources: &Sources) -> Vec<SourceFile> {
        let roots = self.roots(sources);
        let mut spelled = self.first_words(sources);
        let mut seen: HashSet<PathBuf> =
            roots.iter().chain(sources.all().map(|source| &source.path)).cloned().collect();
        let mut folders: Vec<_> = roots.iter().map(|root| self.listings.of(root, self.language)).collect();
        let (mut found, mut size) = (Vec::new(), 0);
        let mut libraries: Vec<_> =
            sources.all().flat_map(|source| self.libraries_of(source, sources)).collect();
        loop {
            let mut named: Vec<_> =
                libraries.drain(..).filter(|folder| seen.insert(folder.clone())).collect();
            for path in folders.iter().flat_map(|listing| listing.iter()) {
                if self.is_named(path, &spelled) && seen.insert(path.clone()) {
                    named.push(path.clone());
                }
            }
            if named.is_empty() {
                return found;
            }
            for path in named.iter().filter(|path| self.may_read(path, &roots)) {
                if found.len() == MAX_FILES || size > MAX_SIZE {
                    return found;
                }
                if path.is_dir() {
                    if folders.len() < MAX_FOLDERS {
                        folders.push(self.listings.of(path, self.language));
                    }
                } else if let Ok(source) = SourceFile::read(path)
                    && is_source(&source, self.language)
                {
                    spelled.extend(words(&source.bytes).map(Vec::from));
                    libraries.extend(self.libraries_of(&source, sources));
                    size += source.bytes.len() as u64;
                    found.push(source);
                }
            }
        }
    }

    fn libraries_of(&self, file: &SourceFile, sources: &Sources) -> Vec<PathBuf> {
        if self.is_own { folders_named_by(file, sources, self.language) } else { Vec::new() }
    }

    /// The canonical folders to search: those that the flags name, and a lone file's own.
    fn roots(&self, sources: &Sources) -> Vec<PathBuf> {
        let mut roots = if sources.is_folder { Vec::new() } else { vec![sources.folder.clone()] };
        roots.extend(self.language.include_dirs());
        roots.extend(
            self.language.forced_includes().iter().filter_map(|file| Some(file.parent()?.to_owned())),
        );
        roots.iter().filter_map(|root| root.canonicalize().ok()).collect()
    }

    /// The words of the program and of its flags. Python reads a package's `__init__` unasked, and Node
    /// a folder's `index`.
    fn first_words(&self, sources: &Sources) -> HashSet<Vec<u8>> {
        let flags = self.language.build_words();
        let texts = sources.all().map(|source| &source.bytes[..]).chain(flags.iter().map(String::as_bytes));
        let unasked = if self.language.family == Family::JavaScript { "index" } else { "__init__" };
        texts.chain([unasked.as_bytes()]).flat_map(words).map(Vec::from).collect()
    }

    fn is_named(&self, path: &Path, spelled: &HashSet<Vec<u8>>) -> bool {
        let name = if includes_by_file_name(self.language) { path.file_name() } else { path.file_stem() };
        name.is_some_and(|name| words(name.as_bytes()).all(|word| spelled.contains(word)))
    }

    fn may_read(&self, path: &Path, roots: &[PathBuf]) -> bool {
        let Some(sandbox) = self.sandbox else { return true };
        let Ok(real) = path.canonicalize() else { return false };
        let is_open_below = |root: &Path| real.starts_with(root) && !sandbox.hides(&real, root);
        roots.iter().any(|root| is_open_below(root)) || (self.is_own && is_open_below(Path::new("/")))
    }
}
