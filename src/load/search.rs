//! What lies under the PATHs: the walk's files, each told apart as a case file, a part of a pair, or neither.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::found::{FileKind, FoundFile};
use super::litter::holds_a_case;
use super::pair::{LeftOut, Pairing};
use super::route::Router;
use super::settings::Settings;
use super::target::Target;
use super::walk::Walk;
use crate::diag::Diagnostic;
use crate::package::Location;
use crate::{paths, text};

pub struct CaseSearch {
    /// The case files, and the other files of which there is something to judge or to say.
    pub files: Vec<FoundFile>,
    pub pairing: Pairing,
    pub packages: Vec<Location>,
    pub diagnostics: Vec<Diagnostic>,
}

impl CaseSearch {
    pub fn new(targets: &[Target], settings: &Settings, router: &Router) -> Self {
        let mut walk = Walk::new(settings, router);
        for target in targets {
            walk.add(target);
        }
        let pattern_of = |file: &FoundFile| router.catalog.pair_pattern(router.known_problem(file));
        let pairing = Pairing::new(&walk.found, pattern_of, &|folder| walk.passes_over(folder));
        let Walk { found: mut files, packages, mut diagnostics, .. } = walk;

        for file in files.iter_mut().filter(|file| is_case_file_by_another_name(file, &pairing)) {
            file.kind = FileKind::CaseFile;
        }
        files.retain(|file| file.kind == FileKind::CaseFile || pairing.is_worth_reading(file));
        if let Some(pattern) = &router.catalog.flags().pairs
            && !pairing.has_input_like(pattern)
        {
            diagnostics.push(Diagnostic::warning(format!("no input is named as `--pairs '{pattern}'` says")));
        }
        Self { files, pairing, packages, diagnostics }
    }

    /// Whether a target lies inside a problem's folder that has other cases than those found.
    pub fn is_partial(&self, targets: &[Target], settings: &Settings, router: &Router) -> bool {
        let folders: HashSet<_> =
            targets.iter().filter_map(|target| router.problem_folder(target.path.parent()?)).collect();
        if folders.is_empty() {
            return false;
        }
        let whole_folders: Vec<_> =
            folders.into_iter().map(|folder| Target { path: folder.into(), line: None }).collect();
        let found: HashSet<_> = self.files_with_cases().collect();
        Self::new(&whole_folders, settings, router).files_with_cases().any(|file| !found.contains(file))
    }

    fn files_with_cases(&self) -> impl Iterator<Item = &PathBuf> {
        let has_cases = |file: &&FoundFile| file.kind == FileKind::CaseFile || self.pairing.is_input(file);
        self.files.iter().filter(has_cases).map(|file| &file.real_path)
    }
}

/// A file that is itself a PATH may hold TOML under a name such as `cases.txt`.
fn is_case_file_by_another_name(file: &FoundFile, pairing: &Pairing) -> bool {
    let may_be_toml = file.path.extension().is_none_or(|extension| extension == "txt");
    file.was_given
        && may_be_toml
        && !pairing.is_input(file)
        && (!pairing.knows(file) || holds_a_case(&file.path))
}

/// Says what a folder with no case holds, and what was looked for in it.
pub fn nothing_found_in(folder: &Path) -> Diagnostic {
    let mut entries: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
    entries.retain(|entry| !paths::is_litter(&entry.file_name()));
    entries.sort_by(|a, b| paths::natural_order(&a.file_name(), &b.file_name()));
    let message = if entries.is_empty() {
        "this folder is empty".to_owned()
    } else {
        let name = |entry: &fs::DirEntry| {
            format!("{}{}", entry.file_name().display(), if entry.path().is_dir() { "/" } else { "" })
        };
        format!("no case is in this folder, which holds {}", text::listed(entries.iter().map(name)))
    };
    let has_archive = entries.iter().any(|entry| paths::has_extension(&entry.path(), "zip"));
    let unzip = if has_archive { ". An archive must be unzipped first" } else { "" };
    Diagnostic::warning(message).in_file(folder).help(format!("{}{unzip}", LeftOut::LOOKED_FOR))
}
