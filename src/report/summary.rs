//! The end of a run on the terminal: the matrix, the margins of the time limit, and the totals.

use super::console::{Console, Verbosity};
use super::failure::title;
use super::grade::{Grade, grades, slowest};
use super::score_table::ScoreTable;
use super::style::{BAD, DIM, GOOD, paint};
use super::totals::{outcome, totals};
use super::{github, matrix, step_summary};
use crate::diag::Diagnostic;
use crate::model::{Record, Report, Verdict};
use crate::text::{printable, time_ms};

pub fn summarise(console: &Console, report: &Report) {
    // With built-in solvers alone there is nothing to compare, and there may be a great many results.
    let has_only_built_ins = report.results.iter().all(Record::is_built_in);
    let grades = if has_only_built_ins && report.scores.is_empty() { Vec::new() } else { grades(report) };
    let is_quiet = console.is_brief();
    if !is_quiet {
        compare_solutions(console, report, &grades);
    } else if console.verbosity > Verbosity::Quiet {
        // A failure has filled the screen, but the score is what a scored problem is run for.
        for table in ScoreTable::all(&grades) {
            console.say(table.draw());
        }
    }
    // The matrix has said so otherwise.
    for student in report.incomplete().filter(|_| is_quiet) {
        console.say(format!("{} {}", paint(BAD, "INCOMPLETE"), printable(&student.to_string())));
    }
    for requirement in report.unmet() {
        console.say(format!("{} {}", paint(BAD, "UNMET"), printable(&requirement.to_string())));
    }
    if console.is_on_github() {
        for annotation in github::annotations(report) {
            console.workflow_command(&annotation);
        }
        if let Err(cause) = step_summary::append(report, &grades) {
            console.diagnose(&Diagnostic::warning(format!("cannot write the step summary: {cause}")));
        }
    }
    if !is_quiet && let Some(record) = slowest(report.results.iter()) {
        let time = record.charged_ms().map(time_ms).unwrap_or_default();
        let place = record.place();
        console.say(paint(DIM, format!("slowest: {time}, {} ({})", title(record), printable(&place))));
    }
    let style = if report.summary.exit_code == 0 { GOOD } else { BAD };
    console.say(format!("{}: {}", paint(style, outcome(&report.summary)), totals(report)));
}

fn compare_solutions(console: &Console, report: &Report, grades: &[Grade]) {
    for table in matrix::tables(report, grades) {
        console.say(format!("\n{table}"));
    }
    let by_problem = grades.chunk_by(|a, b| a.problem == b.problem);
    let margins: Vec<_> = by_problem.flat_map(|grades| margins(grades, report)).collect();
    if !margins.is_empty() {
        console.say(format!("\n{}", margins.join("\n")));
    }
    if !report.results.is_empty() || report.class.is_some() {
        console.say("");
    }
}

/// For one problem with declared verdicts: how safely its time limit parts the right from the too slow.
fn margins(grades: &[Grade], report: &Report) -> Vec<String> {
    if !report.expectations.iter().any(|requirement| *requirement.problem == *grades[0].problem) {
        return Vec::new();
    }
    let slowest_cases = |verdict| {
        grades.iter().filter(move |grade| grade.verdict == verdict).filter_map(|grade| grade.slowest)
    };
    let by_share = |a: &&Record, b: &&Record| a.share_of_limit().total_cmp(&b.share_of_limit());
    // A solution that only waits says nothing about the limit.
    let used_its_time = |record: &&Record| record.share_of_limit() > 1.0;

    let mut lines = Vec::new();
    if let Some(record) = slowest_cases(Verdict::Accepted).max_by(by_share) {
        lines.push(margin("slowest right", record));
    }
    if let Some(record) = slowest_cases(Verdict::TimeLimit).filter(used_its_time).min_by(by_share) {
        lines.push(margin("fastest too-slow", record));
    }
    lines
}

fn margin(role: &str, record: &Record) -> String {
    let solution = format!("{}: {role} solution {}", record.problem, record.solution);
    let at_least = if record.verdict == Verdict::TimeLimit { "at least " } else { "" };
    format!(
        "{} takes {at_least}{}, {:.0}% of the {} limit",
        printable(&solution),
        time_ms(record.charged_ms().unwrap_or_default()),
        record.share_of_limit() * 100.0,
        time_ms(record.time_limit_ms),
    )
}
