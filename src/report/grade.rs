//! Results summed by solution. The matrix, the gradebook and the HTML page all show these same grades.

use std::collections::{HashMap, HashSet};
use std::fmt;

use anstyle::Style;

use super::style::{BAD, CAUTION, GOOD};
use crate::model::{Record, Report, SolutionScore, Verdict, Workload, round_points};

/// How many results passed, failed and were skipped, and how long they took.
#[derive(Debug, Clone, Copy, Default)]
pub struct Counts {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    pub time_ms: f64,
}

impl Counts {
    pub fn add(&mut self, record: &Record) {
        if record.verdict == Verdict::Skipped {
            self.skipped += 1;
        } else if record.allowed {
            self.passed += 1;
        } else {
            self.failed += 1;
        }
        self.time_ms += record.time_ms.unwrap_or(0.0);
    }

    pub fn total(&self) -> usize {
        self.passed + self.failed + self.skipped
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} passed", self.passed)?;
        if self.failed > 0 {
            write!(f, ", {} failed", self.failed)?;
        }
        if self.skipped > 0 {
            write!(f, ", {} skipped", self.skipped)?;
        }
        Ok(())
    }
}

/// How one solution did on one problem. Cases with `skip` count for nothing.
#[derive(Debug, Clone)]
pub struct Grade<'a> {
    pub problem: &'a str,
    pub solution: &'a str,
    pub author: &'a str,
    /// The first verdict that was not meant; else `SKIP` if the run stopped before all of its cases; else
    /// the first that is not `AC`.
    pub verdict: Verdict,
    /// Whether every case ran, every verdict was allowed, and every requirement was met.
    pub is_as_expected: bool,
    pub accepted: usize,
    /// All of its cases, also those that a stopped run did not reach.
    pub cases: usize,
    /// Its score if the problem is scored, and else the points of the cases that it passed.
    pub points: f64,
    /// `None` if there is no greatest score.
    pub max_points: Option<f64>,
    pub score: Option<&'a SolutionScore>,
    pub results: Vec<&'a Record>,
    /// The result that came nearest to the time limit, or went furthest past it.
    pub slowest: Option<&'a Record>,
}

/// A problem's name, and a solution's.
type SolutionKey<'a> = (&'a str, &'a str);

/// A grade for every solution of the run, in the run's order, whether or not the run got to it.
pub fn grades(report: &Report) -> Vec<Grade<'_>> {
    let mut results = HashMap::<SolutionKey, Vec<&Record>>::new();
    let mut first_results = Vec::new();
    for record in report.results.iter().filter(|record| record.verdict != Verdict::Skipped) {
        let own = results.entry((&record.problem, &record.solution)).or_default();
        if own.is_empty() {
            first_results.push(record);
        }
        own.push(record);
    }
    let unmet: HashSet<SolutionKey> =
        report.unmet().map(|unmet| (&*unmet.problem, &*unmet.solution)).collect();

    let mut grades = Vec::new();
    // A shard is meant to hold only a part of the work.
    if report.shard.is_none() {
        for workload in &report.planned {
            let own = results.remove(&(&*workload.problem, &*workload.solution)).unwrap_or_default();
            grades.push(Grade::against(workload, &own));
        }
    }
    // An older report does not say what was planned.
    for first in first_results {
        if let Some(own) = results.get(&(&*first.problem, &*first.solution)) {
            grades.push(Grade::of_results(&first.problem, &first.solution, &first.author, own));
        }
    }
    let scores: HashMap<SolutionKey, _> =
        report.scores.iter().map(|score| ((&*score.problem, &*score.solution), score)).collect();
    for grade in &mut grades {
        grade.is_as_expected &= !unmet.contains(&(grade.problem, grade.solution));
        if let Some(&score) = scores.get(&(grade.problem, grade.solution)) {
            (grade.points, grade.max_points, grade.score) = (score.score, score.max, Some(score));
        }
    }
    grades
}

impl<'a> Grade<'a> {
    /// Its score, if that is made of groups' scores.
    pub fn grouped_score(&self) -> Option<&'a SolutionScore> {
        self.score.filter(|score| !score.groups.is_empty())
    }

    /// The sign and the colour that say whether it did as it was meant to.
    pub fn mark(&self) -> (char, Style) {
        match self.verdict {
            _ if self.is_as_expected => ('✓', GOOD),
            Verdict::Skipped => ('?', CAUTION),
            _ => ('✗', BAD),
        }
    }

    /// Takes the results for all that there is.
    fn of_results(problem: &'a str, solution: &'a str, author: &'a str, results: &[&'a Record]) -> Self {
        let failure = results.iter().find(|record| record.is_failure());
        let not_accepted = results.iter().find(|record| record.verdict != Verdict::Accepted);
        let accepted = results.iter().filter(|record| record.verdict == Verdict::Accepted);
        Self {
            problem,
            solution,
            author,
            verdict: failure.or(not_accepted).map_or(Verdict::Accepted, |record| record.verdict),
            is_as_expected: failure.is_none(),
            accepted: accepted.clone().count(),
            cases: results.len(),
            points: sum_points(accepted.map(|record| record.points)),
            max_points: Some(sum_points(results.iter().map(|record| record.points))),
            score: None,
            results: results.to_vec(),
            slowest: slowest(results.iter().copied()),
        }
    }

    /// Holds the results against what was planned, so that a stopped run never looks whole.
    fn against(workload: &'a Workload, results: &[&'a Record]) -> Self {
        let mut grade = Self::of_results(&workload.problem, &workload.solution, &workload.author, results);
        if results.len() < workload.cases {
            grade.cases = workload.cases;
            grade.max_points = Some(round_points(workload.points));
            if grade.is_as_expected {
                grade.verdict = Verdict::Skipped;
                grade.is_as_expected = false;
            }
        }
        grade
    }
}

pub fn slowest<'a>(records: impl Iterator<Item = &'a Record>) -> Option<&'a Record> {
    let timed = records.filter_map(|record| Some((record.charged_ms()?, record)));
    timed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, record)| record)
}

/// Rounded, so that 0.1 + 0.2 reads 0.3.
pub fn sum_points(points: impl IntoIterator<Item = f64>) -> f64 {
    round_points(points.into_iter().sum())
}
