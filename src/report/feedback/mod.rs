//! What a student is told of their own work.
//!
//! The pages and Gradescope's file are made from a [`Feedback`] alone. So this is the only place that decides what a
//! hidden case gives away, which is its verdict and its points.

mod folder;
pub mod gradescope;
mod page;

use std::collections::HashMap;
use std::path::Path;

pub use self::folder::FeedbackFolder;
use super::failure::explain_to_student;
use super::grade::Grade;
use super::gradebook::GradebookRow;
use crate::model::{CaseKey, Exit, GroupScore, Record, Report, Verdict, WholeInput, round_points};

struct Feedback<'a> {
    student: &'a str,
    points: f64,
    max_points: Option<f64>,
    notes: Vec<String>,
    problems: Vec<ProblemFeedback<'a>>,
}

struct ProblemFeedback<'a> {
    name: &'a str,
    points: f64,
    max_points: Option<f64>,
    /// No case ran, so it tells nothing of any.
    compile_error: Option<&'a str>,
    groups: &'a [GroupScore],
    cases: Vec<CaseFeedback<'a>>,
}

struct CaseFeedback<'a> {
    title: String,
    verdict: Verdict,
    /// What it earned and what it could, unless only its group earns points.
    points: Option<(f64, f64)>,
    /// Empty unless it failed and is not hidden.
    explanation: String,
    whole_input: Option<&'a WholeInput>,
}

/// A run's long inputs, by their cases.
pub struct InputIndex<'a>(HashMap<CaseKey<'a>, &'a WholeInput>);

impl<'a> InputIndex<'a> {
    pub fn of(report: &'a Report) -> Self {
        Self(report.inputs.iter().map(|input| (input.case_key(), input)).collect())
    }

    pub fn get(&self, record: &'a Record) -> Option<&'a WholeInput> {
        self.0.get(&record.case_key()).copied()
    }
}

impl<'a> Feedback<'a> {
    fn new(row: &GradebookRow<'a>, report: &Report, inputs: &InputIndex<'a>) -> Self {
        let mut notes = row.notes.clone();
        // The errors themselves may quote a hidden case, or name another student.
        if report.summary.exit_code >= Exit::Untrusted.code() {
            notes.push("the grading did not end as it should, so these points may change".into());
        }
        let problems = row.grades.iter().map(|grade| ProblemFeedback::new(grade, inputs)).collect();
        Self { student: row.author, points: row.points(), max_points: row.max_points, notes, problems }
    }
}

impl<'a> ProblemFeedback<'a> {
    fn new(grade: &'a Grade<'a>, inputs: &InputIndex<'a>) -> Self {
        let groups = grade.grouped_score().map_or(&[][..], |score| &score.groups);
        let mut hidden_count = 0;
        let case = |&record: &&'a Record| {
            let earned = if record.verdict == Verdict::Accepted { record.points } else { 0.0 };
            let points =
                if grade.score.is_none() { Some((round_points(earned), record.points)) } else { None };
            let verdict_only = CaseFeedback {
                title: String::new(),
                verdict: record.verdict,
                points,
                explanation: String::new(),
                whole_input: None,
            };
            if record.hidden {
                hidden_count += 1;
                return CaseFeedback { title: format!("hidden case {hidden_count}"), ..verdict_only };
            }
            // What a broken checker said is for the teacher.
            if matches!(record.verdict, Verdict::Accepted | Verdict::CompileError | Verdict::JudgeError) {
                return CaseFeedback { title: title_of(record), ..verdict_only };
            }
            let (explanation, whole_input) = (explain_to_student(record), inputs.get(record));
            CaseFeedback { title: title_of(record), explanation, whole_input, ..verdict_only }
        };
        let uncompiled = grade.results.iter().find(|record| record.verdict == Verdict::CompileError);
        Self {
            name: grade.problem,
            points: grade.points,
            max_points: grade.max_points,
            compile_error: uncompiled.and_then(|record| record.message.as_deref()),
            groups,
            cases: grade.results.iter().map(case).collect(),
        }
    }
}

/// The teacher's folders are nothing to a student.
fn title_of(record: &Record) -> String {
    let place = record.place();
    let in_its_folder = || Path::new(&place).file_name().unwrap_or_default().to_string_lossy().into_owned();
    record.name.clone().unwrap_or_else(in_its_folder)
}
