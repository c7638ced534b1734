//! Scoring in the 2025-09 format: `secret`, and each folder in it that has a `test_group.yaml`, is a group.
//!
//! Other folders only tidy a group's cases. The samples earn nothing, but a group may require them to pass.

use super::settings::MaxScore;
use super::{CaseFolder, FolderEntry, enrol};
use crate::diag::Diagnostic;
use crate::model::{Aggregation, Case, Credit, GroupMember, GroupScoring, Scoring};
use crate::package::kattis::group::GroupContext;
use crate::package::kattis::version::Version;

const SAMPLE: &str = "sample";
const SECRET: &str = "secret";
const USUAL_MAX_SCORE: f64 = 100.0;

pub fn read(data: &CaseFolder, cases: &mut [Case], context: GroupContext) -> Result<Scoring, Diagnostic> {
    let folder_named = |name: &str| data.folders().find(|folder| folder.name == name);
    let mut outside_secret = folder_named(SAMPLE).map(CaseFolder::all_folders).unwrap_or_default();
    outside_secret.push(data);
    if let Some(folder) = outside_secret.iter().find(|folder| folder.settings.own.has_current_key) {
        return Err(error_in(
            folder,
            "only `secret` and its groups are scored, so this folder takes no such keys",
        ));
    }

    let mut reader = GroupReader { cases, context, passable: Vec::new() };
    let mut groups = Vec::from_iter(folder_named(SAMPLE).and_then(|sample| reader.sample(sample)));
    if let Some(secret) = folder_named(SECRET) {
        groups.push(reader.group(secret, None)?);
    }
    Ok(Scoring::of_groups(groups))
}

struct GroupReader<'a> {
    cases: &'a mut [Case],
    context: GroupContext<'a>,
    /// The groups so far that a later one may require.
    passable: Vec<String>,
}

impl GroupReader<'_> {
    fn sample(&mut self, folder: &CaseFolder) -> Option<GroupScoring> {
        let entries = case_entries(folder);
        if entries.is_empty() {
            return None;
        }
        let mut group = GroupScoring::new(SAMPLE, Some(0.0), Aggregation::PassFail);
        self.add_cases(&mut group, &entries, 0.0, Credit::Ignored);
        self.passable.push(SAMPLE.into());
        Some(group)
    }

    /// `outer` is the group around it, without its members yet.
    fn group(
        &mut self,
        folder: &CaseFolder,
        outer: Option<&GroupScoring>,
    ) -> Result<GroupScoring, Diagnostic> {
        let mut group = rules_of(folder, outer)?;
        group.needs = self.needs_of(folder, outer)?;
        let is_group = |inner: &&CaseFolder| inner.settings.own.has_file;
        match folder.all_folders().into_iter().skip(1).find(is_group) {
            None => self.add_own_cases(&mut group, folder)?,
            Some(inner) if outer.is_some() && self.context.manifest.version == Version::Current => {
                return Err(error_in(inner, "a test data group holds no further groups"));
            }
            Some(_) => self.add_groups(&mut group, folder)?,
        }
        if group.aggregation == Aggregation::PassFail {
            self.passable.push(group.name.clone());
        }
        Ok(group)
    }

    /// A group does not run unless the one around it does, so it needs what that needs.
    fn needs_of(&self, folder: &CaseFolder, outer: Option<&GroupScoring>) -> Result<Vec<String>, Diagnostic> {
        let mut needs = outer.map(|outer| outer.needs.clone()).unwrap_or_default();
        for required in &folder.settings.own.require_pass {
            if self.passable.contains(&required.name) {
                needs.push(required.name.clone());
            } else if required.name != SAMPLE {
                return Err(required.if_unfit.clone());
            }
        }
        Ok(needs)
    }

    fn add_groups(&mut self, group: &mut GroupScoring, folder: &CaseFolder) -> Result<(), Diagnostic> {
        for entry in &folder.entries {
            match entry {
                FolderEntry::Folder(inner) if inner.settings.own.has_file => {
                    let inner = self.group(inner, Some(group))?;
                    group.members.push(GroupMember::Group(inner));
                }
                FolderEntry::Folder(inner) => {
                    return Err(error_in(
                        inner,
                        "the folders beside this are groups, but it has no `test_group.yaml`",
                    ));
                }
                FolderEntry::Case(_) => return Err(error_in(folder, "this holds both groups and cases")),
                FolderEntry::Lost => group.add_lost_case(),
            }
        }
        Ok(())
    }

    fn add_own_cases(&mut self, group: &mut GroupScoring, folder: &CaseFolder) -> Result<(), Diagnostic> {
        let entries = case_entries(folder);
        if entries.is_empty() {
            return Err(error_in(folder, "this group has no case"));
        }
        let (points, credit) = match (&group.aggregation, group.max) {
            (Aggregation::PassFail, _) => (1.0, Credit::Forbidden),
            (Aggregation::Sum, Some(max)) => (max / entries.len() as f64, Credit::Bounded),
            (_, Some(max)) => (max, Credit::Bounded),
            (_, None) if self.context.validators.output.is_empty() => {
                return Err(error_in(
                    folder,
                    "with no `max_score`, this group needs an output validator to score it",
                ));
            }
            (_, None) => (1.0, Credit::Unbounded),
        };
        self.add_cases(group, &entries, points, credit);
        Ok(())
    }

    fn add_cases(&mut self, group: &mut GroupScoring, entries: &[&FolderEntry], points: f64, credit: Credit) {
        group.members.push(GroupMember::Cases(entries.len()));
        for entry in entries {
            if let FolderEntry::Case(position) = entry {
                enrol(&mut self.cases[*position], &group.name, points, credit);
            }
        }
    }
}

/// The group with its maximum and its aggregation, which must suit each other and the group around it.
fn rules_of(folder: &CaseFolder, outer: Option<&GroupScoring>) -> Result<GroupScoring, Diagnostic> {
    let own = &folder.settings.own;
    let (usual_max, usual_aggregation) = if outer.is_none() {
        (Some(USUAL_MAX_SCORE), Aggregation::Sum)
    } else {
        (None, Aggregation::PassFail)
    };
    let max = match own.max_score {
        Some(MaxScore::Bounded(max)) => Some(max),
        Some(MaxScore::Unbounded) => None,
        None => usual_max,
    };
    let aggregation = own.aggregation.clone().unwrap_or(usual_aggregation);
    let is_pass_fail = aggregation == Aggregation::PassFail;
    if max.is_none() && (is_pass_fail || outer.is_some_and(|outer| outer.max.is_some())) {
        return Err(error_in(folder, "this group needs a number as its `max_score`"));
    }
    if !is_pass_fail && outer.is_some_and(|outer| outer.aggregation == Aggregation::PassFail) {
        return Err(error_in(folder, "the group around this one is `pass-fail`, so this must be too"));
    }
    Ok(GroupScoring { range: (None, max), ..GroupScoring::new(&folder.name, max, aggregation) })
}

/// The cases in a folder at any depth, those that are lost too.
fn case_entries(folder: &CaseFolder) -> Vec<&FolderEntry> {
    let entries = folder.all_folders().into_iter().flat_map(|inner| &inner.entries);
    entries.filter(|entry| !matches!(entry, FolderEntry::Folder(_))).collect()
}

fn error_in(folder: &CaseFolder, message: &str) -> Diagnostic {
    Diagnostic::error(message).in_file(&folder.path)
}
