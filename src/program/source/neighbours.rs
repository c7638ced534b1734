//! The files near a source file that it might include or import.
//!
//! No language draws in a file without spelling its name, so the search takes only the files and
//! folders whose names are made of words that the files so far contain. That finds a little more than
//! is needed and never less, and it does not wander through a large tree. What it finds is both what
//! the sandbox lets a program read, and what the program's key in the cache covers.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::{MAX_FILES, MAX_SIZE, SourceFile, words};
use crate::program::language::{Family, Language, extension};
use crate::program::sandbox::Sandbox;

const MAX_FOLDERS: usize = 500;
const MAX_LISTING: usize = 500_000;
const C_EXTENSIONS: &[&str] =
    &["h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tcc", "tpp", "c", "cc", "cpp", "cxx", "c++"];

/// What folders hold, read once however many solutions lie in them.
#[derive(Default)]
pub struct Listings(Mutex<HashMap<(PathBuf, String), Listing>>);

type Listing = Arc<[PathBuf]>;

impl Listings {
    /// The entries that are, or may lead to, files in this language.
    fn of(&self, folder: &Path, language: &Language) -> Listing {
        let list = || {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(MAX_LISTING);
            let mut paths: Vec<_> = entries
                .map(|entry| (entry.path(), entry.file_type().is_ok_and(|kind| kind.is_file())))
                .filter(|(path, is_file)| !is_file || may_be_source(path, language))
                .map(|(path, _)| path)
                .collect();
            paths.sort();
            paths.into()
        };
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry((folder.to_owned(), language.name.clone())).or_insert_with(list).clone()
    }
}

fn includes_by_file_name(language: &Language) -> bool {
    matches!(language.family, Family::C | Family::Cpp)
}

fn may_be_source(path: &Path, language: &Language) -> bool {
    let is_header = || extension(path).is_none_or(|extension| C_EXTENSIONS.contains(&extension.as_str()));
    language.has_extension_of(path) || (includes_by_file_name(language) && is_header())
}

/// A file with no extension, such as `atcoder/all`, is a header only if it reads like one.
fn is_source(source: &SourceFile, language: &Language) -> bool {
    let is_directive = |line: &[u8]| {
        ["#include", "#define", "#pragma", "#if"].iter().any(|word| line.starts_with(word.as_bytes()))
    };
    may_be_source(&source.real, language)
        && (source.real.extension().is_some() || source.bytes.split(|&byte| byte == b'\n').any(is_directive))
}

pub struct Search<'a> {
    pub language: &'a Language,
    pub listings: &'a Listings,
    /// With a sandbox, secrets and links that lead out of the searched folders are passed over.
    pub sandbox: Option<&'a Sandbox>,
}

impl Search<'_> {
    /// What `known` might draw in from `folder` and from the language's include folders.
    pub fn neighbours(&self, known: &[&SourceFile], folder: Option<&Path>) -> Vec<SourceFile> {
        let flags = self.language.build_words();
        let forced =
            flags.windows(2).filter(|pair| pair[0] == "-include").map(|pair| PathBuf::from(&pair[1]));
        let forced: Vec<_> = forced.filter(|path| path.is_absolute()).collect();
        let roots = folder.map(Path::to_owned).into_iter().chain(self.language.include_dirs());
        let roots = roots.chain(forced.iter().filter_map(|path| Some(path.parent()?.to_owned())));
        let roots: Vec<_> = roots.filter_map(|root| root.canonicalize().ok()).collect();

        let texts = known.iter().map(|source| &source.bytes[..]).chain(flags.iter().map(String::as_bytes));
        let mut spelled: HashSet<Vec<u8>> =
            texts.chain([&b"__init__"[..]]).flat_map(words).map(Vec::from).collect();
        let mut seen: HashSet<PathBuf> =
            roots.iter().chain(known.iter().map(|source| &source.path)).cloned().collect();
        let mut open: Vec<_> = roots.iter().map(|root| self.listings.of(root, self.language)).collect();
        let (mut found, mut size) = (Vec::new(), 0);
        loop {
            let entries = open.iter().flat_map(|listing| listing.iter());
            let named = entries.filter(|path| self.is_named(path, &spelled) && seen.insert((*path).clone()));
            let named: Vec<_> = named.cloned().collect();
            if named.is_empty() {
                return found;
            }
            for path in named.iter().filter(|path| self.may_read(path, &roots)) {
                if found.len() == MAX_FILES || size > MAX_SIZE {
                    return found;
                }
                if path.is_dir() {
                    open.extend((open.len() < MAX_FOLDERS).then(|| self.listings.of(path, self.language)));
                } else if let Some(source) =
                    SourceFile::read(path).ok().filter(|source| is_source(source, self.language))
                {
                    spelled.extend(words(&source.bytes).map(Vec::from));
                    size += source.bytes.len() as u64;
                    found.push(source);
                }
            }
        }
    }

    fn is_named(&self, path: &Path, spelled: &HashSet<Vec<u8>>) -> bool {
        let name = if includes_by_file_name(self.language) { path.file_name() } else { path.file_stem() };
        name.is_some_and(|name| words(name.as_bytes()).all(|word| spelled.contains(word)))
    }

    fn may_read(&self, path: &Path, roots: &[PathBuf]) -> bool {
        let Some(sandbox) = self.sandbox else { return true };
        let Ok(real) = path.canonicalize() else { return false };
        roots.iter().any(|root| real.starts_with(root) && !sandbox.hides(&real, root))
    }
}
