//! Scoring in the legacy format: every folder of `data/` is a group, and a grader gives its result.

use super::{CaseFolder, FolderEntry, add_case, enrol};
use crate::diag::Diagnostic;
use crate::model::{Aggregation, Case, Credit, Grading, GroupGrader, GroupMember, GroupScoring, Scoring};
use crate::package::kattis::group::GroupContext;

pub fn read(data: &CaseFolder, cases: &mut [Case], context: GroupContext) -> Result<Scoring, Diagnostic> {
    let whole = read_group(data, cases, context).scoring;
    if !whole.has_custom_grader() {
        return Ok(Scoring::from(whole));
    }
    let error = |message: &str| Err(Diagnostic::error(message).in_file(&data.path.with_file_name("graders")));
    match &context.validators.graders[..] {
        [] => error("a group has `grading: custom`, but there is no grader"),
        [grader] => Ok(Scoring { whole, custom_grader: Some(grader.clone()) }),
        _ => error("a package has at most one grader"),
    }
}

struct LegacyGroup {
    scoring: GroupScoring,
    /// Its score if every case is accepted, where the package's settings alone decide that.
    full_score: Option<f64>,
}

fn read_group(folder: &CaseFolder, cases: &mut [Case], context: GroupContext) -> LegacyGroup {
    let settings = &folder.settings;
    let credit = Credit::Legacy { is_required: context.manifest.validator_gives_scores };
    let full_case_score =
        if context.validators.output.is_empty() { Some(settings.accept_score) } else { None };
    let mut members = Vec::new();
    let mut full_scores = Vec::new();
    for entry in &folder.entries {
        if let FolderEntry::Folder(inner) = entry {
            let LegacyGroup { scoring, full_score } = read_group(inner, cases, context);
            // No grader hears of a folder with no case.
            if !scoring.members.is_empty() {
                members.push(GroupMember::Group(scoring));
                full_scores.push(full_score);
            }
            continue;
        }
        if let FolderEntry::Case(position) = entry {
            enrol(&mut cases[*position], &folder.name, settings.accept_score, credit);
        }
        add_case(&mut members);
        full_scores.push(full_case_score);
    }

    let grader = grader_of(folder);
    let full_score = full_score(&grader, &full_scores);
    // A range that is only inherited is most often the whole problem's.
    let max = match settings.range {
        (_, Some(most)) if settings.own.states_range => Some(most),
        (_, most) => full_score.or(most),
    };
    let grading = Grading {
        grader,
        stops_at_rejection: settings.stops_at_rejection,
        reject_score: settings.reject_score,
    };
    let group = GroupScoring::new(&folder.name, max, Aggregation::Graded(grading));
    LegacyGroup { scoring: GroupScoring { members, range: settings.range, ..group }, full_score }
}

fn grader_of(folder: &CaseFolder) -> GroupGrader {
    if folder.settings.has_custom_grader {
        return GroupGrader::Custom(folder.settings.grader_flags.clone());
    }
    let mut flags = folder.settings.default_grader_flags();
    // Only `data/` has a sample to ignore, though the folders in it inherit the flag.
    flags.ignore_sample &= folder.name.is_empty();
    GroupGrader::Default(flags)
}

fn full_score(grader: &GroupGrader, of_members: &[Option<f64>]) -> Option<f64> {
    let GroupGrader::Default(flags) = grader else { return None };
    let scores: Vec<f64> = flags.counted(of_members).iter().copied().collect::<Option<_>>()?;
    Some(flags.score.apply(scores.into_iter()))
}
