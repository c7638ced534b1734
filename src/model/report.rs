//! A finished run, in the shape of the JSON report.
//!
//! Saved reports must open in every later release, so a field may be added, with a default, but never removed.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{ClassList, ListedStudent, Record, Requirement, Scorings, Shard, SolutionScore};

/// Everything that a run found.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Report {
    pub version: u32,
    pub summary: Summary,
    pub results: Vec<Record>,
    pub errors: Vec<ReportedError>,
    pub expectations: Vec<Requirement>,
    /// What the whole run set out to judge. A stopped run has results for only a part of it.
    #[serde(default)]
    pub planned: Vec<Workload>,
    #[serde(default)]
    pub scores: Vec<SolutionScore>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<ClassList>,
    /// For the pages, which may be made from a shard's report.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<WholeInput>,
    /// In a shard: what `merge` needs to score the whole run.
    #[serde(default, skip_serializing_if = "Scorings::is_empty")]
    pub scoring: Scorings,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<ShardStamp>,
}

impl Report {
    pub const VERSION: u32 = 1;

    pub fn unmet(&self) -> impl Iterator<Item = &Requirement> {
        self.expectations.iter().filter(|requirement| requirement.met == Some(false))
    }

    /// The students whose work is missing in part or could not be read.
    pub fn incomplete(&self) -> impl Iterator<Item = &ListedStudent> {
        self.class.iter().flat_map(ClassList::incomplete)
    }

    pub fn is_interrupted(&self) -> bool {
        self.summary.exit_code > Exit::Untrusted.code()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// `passed + failed + skipped`
    pub total: usize,
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    pub errors: usize,
    /// Expectations that no case met.
    pub unmet: usize,
    pub wall_ms: f64,
    pub exit_code: u8,
}

/// An error that is not a solution's.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ReportedError {
    pub file: Option<String>,
    pub line: Option<usize>,
    pub column: Option<usize>,
    pub message: String,
}

impl ReportedError {
    /// `FILE:LINE:COLUMN`, as far as those are known.
    pub fn place(&self) -> Option<String> {
        let mut place = self.file.clone()?;
        for number in self.line.iter().chain(&self.column) {
            place += &format!(":{number}");
        }
        Some(place)
    }
}

impl fmt::Display for ReportedError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.message)
    }
}

/// The cases that one solution is to be judged on, less those with `skip`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Workload {
    pub problem: Arc<str>,
    pub solution: Arc<str>,
    pub author: Arc<str>,
    pub cases: usize,
    /// The sum of their weights.
    pub points: f64,
}

/// The input of a case that failed, where its results show only the start of it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct WholeInput {
    pub problem: Arc<str>,
    pub file: String,
    pub line: Option<usize>,
    /// Cases may share a line.
    pub name: Option<String>,
    pub hidden: bool,
    pub text: String,
    /// How many bytes even this leaves out.
    pub left_out: usize,
}

/// What tells a case from the others of a run: its problem, file, line and name, and whether it is hidden.
pub type CaseKey<'a> = (&'a str, &'a str, Option<usize>, Option<&'a str>, bool);

impl WholeInput {
    pub fn case_key(&self) -> CaseKey<'_> {
        (&self.problem, &self.file, self.line, self.name.as_deref(), self.hidden)
    }
}

/// Which part of which run a report holds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShardStamp {
    pub number: usize,
    pub count: usize,
    /// How many results the whole run has.
    pub total: usize,
    /// A hash of the whole run's cases, solutions and settings.
    pub run: String,
    /// Stretches of results that each go to one shard, in turn: those of a solution whose score takes a
    /// package's own grader, which `merge` does not have.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub undivided: Vec<Range<usize>>,
}

impl ShardStamp {
    /// Whether the result at this position of the whole run is this shard's.
    pub fn holds(&self, index: usize) -> bool {
        let turn = self.stretch_of(index).unwrap_or(index);
        Shard { number: self.number, count: self.count }.holds(turn)
    }

    /// The position of the undivided stretch that holds a result.
    pub fn stretch_of(&self, index: usize) -> Option<usize> {
        self.undivided.iter().position(|stretch| stretch.contains(&index))
    }
}

/// How a command ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Passed,
    /// A solution failed.
    Failed,
    /// The run cannot be trusted.
    Untrusted,
    /// By the signal of this number.
    Interrupted(i32),
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Passed => 0,
            Self::Failed => 1,
            Self::Untrusted => 2,
            Self::Interrupted(signal) => 128 + signal as u8,
        }
    }
}
