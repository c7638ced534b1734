//! Gradescope's `results.json`, by its autograder specification.
//!
//! Every test is `visible`. One that Gradescope itself hid would keep the verdict, and the total, from the student.

use std::collections::HashSet;
use std::io::{self, Write};

use serde::Serialize;

use super::{Feedback, InputIndex, ProblemFeedback};
use crate::model::{ClassList, Report, Verdict};
use crate::report::grade::grades;
use crate::report::gradebook::{Gradebook, GradebookRow, out_of, sum_maxima};
use crate::text::{printable, printable_lines};

/// How the file starts.
pub const START: &str = "{\n  \"score\"";

#[derive(Serialize)]
struct Results {
    score: f64,
    execution_time: u64,
    output: String,
    /// The default would read a file's name as HTML.
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    visibility: &'static str,
    /// The judge's own output shows hidden cases.
    stdout_visibility: &'static str,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<f64>,
    output: String,
}

impl Test {
    fn new(name: &str, verdict: Verdict, explanation: &str) -> Self {
        Self {
            name: printable(name).into_owned(),
            status: if verdict == Verdict::Accepted { "passed" } else { "failed" },
            score: None,
            max_score: None,
            output: printable_lines(format!("{verdict}: {}\n{explanation}", verdict.meaning()).trim_end())
                .into_owned(),
        }
    }
}

/// Whether a run can be one student's work. `problems` has the problem of each of its solutions.
pub fn is_one_students<'a>(class: Option<&ClassList>, mut problems: impl Iterator<Item = &'a str>) -> bool {
    let mut seen = HashSet::new();
    class.is_none_or(|class| class.students.len() == 1) && problems.all(|problem| seen.insert(problem))
}

pub fn write(report: &Report, mut out: impl Write) -> io::Result<()> {
    let grades = grades(report);
    let is_one_students = is_one_students(report.class.as_ref(), grades.iter().map(|grade| grade.problem));
    let row = match is_one_students {
        true if report.class.is_some() => Gradebook::new(report, &grades).rows.remove(0),
        true => GradebookRow {
            grades: grades.iter().collect(),
            max_points: sum_maxima(grades.iter().map(|grade| grade.max_points)),
            ..GradebookRow::default()
        },
        false => GradebookRow::default(),
    };
    let feedback = Feedback::new(&row, report, &InputIndex::of(report));
    let mut tests: Vec<_> = feedback.problems.iter().flat_map(tests_of).collect();
    let assigned = report.class.iter().filter(|_| is_one_students).flat_map(|class| &class.problems);
    tests.extend(assigned.filter(|problem| row.grade(&problem.name).is_none()).map(|problem| Test {
        name: printable(&problem.name).into_owned(),
        status: "failed",
        score: Some(0.0),
        max_score: problem.max_points,
        output: "nothing was judged for this problem".into(),
    }));
    let results = Results {
        score: feedback.points,
        execution_time: (report.summary.wall_ms / 1000.0).ceil() as u64,
        output: printable_lines(&feedback.notes.join("\n")).into_owned(),
        output_format: "text",
        test_output_format: "text",
        test_name_format: "text",
        visibility: "visible",
        stdout_visibility: "hidden",
        tests,
    };
    serde_json::to_writer_pretty(&mut out, &results)?;
    writeln!(out)
}

/// The tests' own scores add up to the problem's.
fn tests_of(problem: &ProblemFeedback) -> Vec<Test> {
    let name = |part: &str| format!("{}: {part}", problem.name);
    let mut tests = Vec::new();
    if let Some(messages) = problem.compile_error {
        tests.push(Test::new(&name("compiling"), Verdict::CompileError, messages));
    }
    if problem.cases.iter().any(|case| case.points.is_none()) {
        let mut verdicts = problem.cases.iter().map(|case| case.verdict);
        let verdict = verdicts.find(|&verdict| verdict != Verdict::Accepted).unwrap_or(Verdict::Accepted);
        let groups = problem
            .groups
            .iter()
            .map(|group| format!("{}: {} {}\n", group.name, group.verdict, out_of(group.score, group.max)));
        let score = Test::new(&name("score"), verdict, &groups.collect::<String>());
        tests.push(Test { score: Some(problem.points), max_score: problem.max_points, ..score });
    }
    for case in &problem.cases {
        let (score, max_score) = case.points.unzip();
        tests.push(Test {
            score,
            max_score,
            ..Test::new(&name(&case.title), case.verdict, &case.explanation)
        });
    }
    tests
}
