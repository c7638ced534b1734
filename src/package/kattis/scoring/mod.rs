//! A scoring problem's `data/` as a [`Scoring`], with what each case is worth.
//!
//! The two versions of the format score in unrelated ways. In the legacy one every folder is a group with a
//! grader; in 2025-09 a group has a maximum and one of three rules. A draft goes by the keys that it uses.

mod current;
mod legacy;
mod settings;

use std::path::PathBuf;
use std::sync::Arc;

pub use self::settings::{CURRENT_KEYS, LEGACY_KEYS, ScoreSettings, is_key};
use super::group::GroupContext;
use super::version::Version;
use crate::diag::Diagnostic;
use crate::model::{Case, Credit, GroupMember, Scoring, TestGroup};

/// A folder of judged cases, as it was walked.
#[derive(Default)]
pub struct CaseFolder {
    pub path: PathBuf,
    /// Its path below `data/`.
    pub name: String,
    pub settings: ScoreSettings,
    pub entries: Vec<FolderEntry>,
}

pub enum FolderEntry {
    /// Its position among the package's cases.
    Case(usize),
    /// A case that could not be read, or was never generated.
    Lost,
    Folder(Box<CaseFolder>),
}

/// How the package is scored. `None` if that has an error.
pub fn read(
    data: &CaseFolder,
    cases: &mut [Case],
    context: GroupContext,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Scoring> {
    let folders = data.all_folders();
    let legacy_key = folders.iter().find_map(|folder| folder.settings.own.legacy_key.as_ref());
    let has_current_key = folders.iter().any(|folder| folder.settings.own.has_current_key);
    let scoring = match (context.manifest.version, legacy_key) {
        (Version::Draft, Some(if_mixed)) if has_current_key => Err(if_mixed.clone()),
        (Version::Legacy, _) | (Version::Draft, Some(_)) => legacy::read(data, cases, context),
        (Version::Draft | Version::Current, _) => current::read(data, cases, context),
    };
    scoring.map_err(|error| diagnostics.push(error.help("no score is worked out"))).ok()
}

impl CaseFolder {
    fn folders(&self) -> impl Iterator<Item = &Self> {
        self.entries.iter().filter_map(|entry| match entry {
            FolderEntry::Folder(folder) => Some(&**folder),
            FolderEntry::Case(_) | FolderEntry::Lost => None,
        })
    }

    /// Itself, and every folder inside it at any depth.
    fn all_folders(&self) -> Vec<&Self> {
        let mut all = vec![self];
        all.extend(self.folders().flat_map(Self::all_folders));
        all
    }

    /// Notes that some folder lacks a case, and that any of them may be the one.
    pub fn doubt_all(&mut self) {
        let mut has_folders = false;
        for entry in &mut self.entries {
            if let FolderEntry::Folder(folder) = entry {
                folder.doubt_all();
                has_folders = true;
            }
        }
        if !has_folders {
            self.entries.push(FolderEntry::Lost);
        }
    }
}

/// Makes a case count for the group of this name.
fn enrol(case: &mut Case, group: &str, points: f64, credit: Credit) {
    let settings = case.group.as_deref().cloned().unwrap_or_default();
    case.group = Some(Arc::new(TestGroup { name: group.into(), credit, ..settings }));
    case.points = points;
}

fn add_case(members: &mut Vec<GroupMember>) {
    match members.last_mut() {
        Some(GroupMember::Cases(count)) => *count += 1,
        _ => members.push(GroupMember::Cases(1)),
    }
}
