//! The end of a run: the matrix, the margins of the time limit, and the totals.

use super::console::{Console, Verbosity};
use super::failure::title;
use super::score::{Counts, Score, scores, slowest};
use super::style::{BAD, DIM, GOOD, paint};
use super::{github, matrix};
use crate::model::{Record, Report, Summary, Verdict};
use crate::text::{counted, printable, time_ms};

pub fn summarise(console: &Console, report: &Report) {
    // With built-in solvers alone there is nothing to compare, and there may be a great many results.
    let scores = if report.results.iter().all(Record::is_built_in) { Vec::new() } else { scores(report) };
    let by_problem = || scores.chunk_by(|a, b| a.problem == b.problem);
    let has_many = by_problem().any(|scores| scores.len() > 1)
        || scores.iter().any(|score| score.author != score.solution);
    if console.verbosity > Verbosity::Quiet {
        if has_many {
            console.say(format!("\n{}", matrix::draw(&scores)));
        }
        let margins: Vec<_> = by_problem().flat_map(|scores| margins(scores, report)).collect();
        if !margins.is_empty() {
            console.say(format!("\n{}", margins.join("\n")));
        }
        if !report.results.is_empty() {
            console.say("");
        }
    }
    for requirement in report.unmet() {
        console.say(format!("{} {}", paint(BAD, "UNMET"), printable(&requirement.to_string())));
    }
    if console.is_on_github() {
        github::annotations(report).for_each(|line| console.command(&line));
    }
    if let Some(record) = slowest(report.results.iter()).filter(|_| console.verbosity > Verbosity::Quiet) {
        let time = record.charged_ms().map(time_ms).unwrap_or_default();
        console
            .say(paint(DIM, format!("slowest: {time}, {} ({})", title(record), printable(&record.place()))));
    }
    console.say(totals(&report.summary));
}

fn totals(&Summary { passed, failed, skipped, errors, unmet, wall_ms, exit_code, .. }: &Summary) -> String {
    let status = match exit_code {
        0 => paint(GOOD, "PASSED"),
        1 => paint(BAD, "FAILED"),
        2 => paint(BAD, "ERROR"),
        _ => paint(BAD, "INTERRUPTED"),
    };
    let others =
        [(unmet, "unmet expectation"), (errors, "error")].into_iter().filter(|(count, _)| *count > 0);
    let others: String = others.map(|(count, noun)| format!(", {}", counted(count, noun))).collect();
    format!("{status}: {}{others} in {}", Counts { passed, failed, skipped, time_ms: 0.0 }, time_ms(wall_ms))
}

/// For a problem with declared verdicts: how safely its time limit parts the right from the too slow.
fn margins(scores: &[Score], report: &Report) -> Vec<String> {
    if !report.expectations.iter().any(|requirement| *requirement.problem == *scores[0].problem) {
        return Vec::new();
    }
    let by_share = |a: &&Record, b: &&Record| a.share_of_limit().total_cmp(&b.share_of_limit());
    let with = |verdict| {
        scores.iter().filter(move |score| score.verdict == verdict).filter_map(|score| score.slowest)
    };
    let line = |(role, record): (&str, Option<&Record>)| {
        let record = record?;
        let least = if record.verdict == Verdict::TimeLimit { "at least " } else { "" };
        let (time, limit) = (time_ms(record.charged_ms()?), time_ms(record.time_limit_ms));
        let who = format!("{}: {role} solution {}", record.problem, record.solution);
        Some(format!(
            "{} takes {least}{time}, {:.0}% of the {limit} limit",
            printable(&who),
            record.share_of_limit() * 100.0
        ))
    };
    // A solution that only waits says nothing about the limit.
    let used_its_time = |record: &&Record| record.share_of_limit() > 1.0;
    let right = ("slowest right", with(Verdict::Accepted).max_by(by_share));
    let too_slow = ("fastest too-slow", with(Verdict::TimeLimit).filter(used_its_time).min_by(by_share));
    [right, too_slow].into_iter().filter_map(line).collect()
}
