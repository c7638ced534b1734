//! Results summed by solution: the cells of the matrix and the rows of the gradebook.

use std::collections::{HashMap, HashSet};
use std::fmt;

use crate::model::{Record, Report, Verdict};

#[derive(Debug, Clone, Copy, Default)]
pub struct Counts {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    pub time_ms: f64,
}

impl Counts {
    pub fn add(&mut self, record: &Record) {
        *match record.verdict {
            Verdict::Skipped => &mut self.skipped,
            _ if record.allowed => &mut self.passed,
            _ => &mut self.failed,
        } += 1;
        self.time_ms += record.time_ms.unwrap_or(0.0);
    }

    pub fn total(&self) -> usize {
        self.passed + self.failed + self.skipped
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} passed", self.passed)?;
        let others = [(self.failed, "failed"), (self.skipped, "skipped")];
        others
            .iter()
            .filter(|(count, _)| *count > 0)
            .try_for_each(|(count, word)| write!(f, ", {count} {word}"))
    }
}

/// How one solution did on one problem. Skipped cases count for nothing.
#[derive(Debug)]
pub struct Score<'a> {
    pub problem: &'a str,
    pub solution: &'a str,
    pub author: &'a str,
    /// The first verdict that was not meant, else the first that is not `AC`.
    pub verdict: Verdict,
    /// Whether every verdict was allowed, and every requirement met.
    pub is_as_expected: bool,
    pub accepted: usize,
    pub judged: usize,
    pub points: f64,
    pub max_points: f64,
    /// The result that came nearest to the time limit, or went furthest past it.
    pub slowest: Option<&'a Record>,
}

/// In the order of the results.
pub fn scores(report: &Report) -> Vec<Score<'_>> {
    let unmet: HashSet<_> =
        report.unmet().map(|requirement| (&requirement.problem, &requirement.solution)).collect();
    let (mut groups, mut positions) = (Vec::<Vec<&Record>>::new(), HashMap::new());
    for run in report.results.chunk_by(|a, b| a.solution == b.solution && a.problem == b.problem) {
        let position = *positions.entry((&run[0].problem, &run[0].solution)).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].extend(run.iter().filter(|record| record.verdict != Verdict::Skipped));
    }
    groups.retain(|records| !records.is_empty());
    let score = |records: Vec<_>| {
        let all = || records.iter().copied();
        let first: &Record = records[0];
        let accepted = || all().filter(|record| record.verdict == Verdict::Accepted);
        let failure = all().find(|record| record.is_failure());
        let telling = failure.or_else(|| all().find(|record| record.verdict != Verdict::Accepted));
        Score {
            problem: &first.problem,
            solution: &first.solution,
            author: &first.author,
            verdict: telling.unwrap_or(first).verdict,
            is_as_expected: failure.is_none() && !unmet.contains(&(&first.problem, &first.solution)),
            accepted: accepted().count(),
            judged: records.len(),
            points: points(accepted()),
            max_points: points(all()),
            slowest: slowest(all()),
        }
    };
    groups.into_iter().map(score).collect()
}

pub fn slowest<'a>(records: impl Iterator<Item = &'a Record>) -> Option<&'a Record> {
    let timed = records.filter_map(|record| Some((record.charged_ms()?, record)));
    timed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, record)| record)
}

fn points<'a>(records: impl Iterator<Item = &'a Record>) -> f64 {
    sum_points(records.map(|record| record.points))
}

/// Rounded, so that 0.1 + 0.2 reads 0.3.
pub fn sum_points(points: impl Iterator<Item = f64>) -> f64 {
    (points.fold(0.0, |sum, points| sum + points) * 1e6).round() / 1e6
}
