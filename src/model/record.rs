//! What is kept of a judged case. These are the rows of the JSON report: fields are added, never removed.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{CaseKey, ScoreDemand, Value, Verdict};

/// One case judged for one solution. Its size is bounded, whatever the solution wrote.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Record {
    pub problem: Arc<str>,
    pub solution: Arc<str>,
    pub file: String,
    pub line: Option<usize>,
    pub name: Option<String>,
    pub verdict: Verdict,
    pub expected: Option<Value>,
    pub actual: Option<Value>,
    pub time_ms: Option<f64>,
    pub cpu_ms: Option<f64>,
    pub memory_kib: Option<u64>,
    pub message: Option<Arc<str>>,
    pub stderr: Option<String>,
    /// Whether the solution was meant to get this verdict.
    pub allowed: bool,
    /// The case's weight.
    pub points: f64,
    /// The name of the case's test group, if its problem is scored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<Box<str>>,
    /// What the case has earned, where a checker's score counts. Else that is all of `points`, or nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// Whether students may learn only its verdict.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    pub time_limit_ms: f64,
    /// The solution's row in the matrix: a student, or the solution itself.
    pub author: Arc<str>,
    /// Its position in the whole run, of which this may be a shard.
    pub index: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<Box<Detail>>,
}

impl Record {
    /// What stands for a built-in solver where a solution's path would.
    pub const BUILT_IN: &str = "built-in";

    pub fn is_failure(&self) -> bool {
        !self.allowed && self.verdict != Verdict::Skipped
    }

    pub fn is_built_in(&self) -> bool {
        &*self.solution == Self::BUILT_IN
    }

    pub fn case_key(&self) -> CaseKey<'_> {
        (&self.problem, &self.file, self.line, self.name.as_deref(), self.hidden)
    }

    /// `FILE:LINE`, or the file alone.
    pub fn place(&self) -> String {
        self.line.map_or_else(|| self.file.clone(), |line| format!("{}:{line}", self.file))
    }

    /// The time that the limit is on, or else the wall-clock time.
    pub fn charged_ms(&self) -> Option<f64> {
        self.cpu_ms.or(self.time_ms)
    }

    /// Whether the clock stopped a run that had not used up its CPU time.
    pub fn was_idle(&self) -> bool {
        self.verdict == Verdict::TimeLimit && self.cpu_ms.is_some_and(|cpu| cpu < self.time_limit_ms)
    }

    /// How much of the case was passed, from 0 to 1.
    pub fn earned_share(&self) -> f64 {
        match self.score {
            _ if self.verdict == Verdict::Accepted => 1.0,
            Some(score) if self.points > 0.0 => score / self.points,
            _ => 0.0,
        }
    }

    pub fn share_of_limit(&self) -> f64 {
        self.charged_ms().unwrap_or(0.0) / self.time_limit_ms
    }
}

/// What helps to understand a failure.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Detail {
    /// The input, drawn as printable lines.
    pub input: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sub_test: Option<SubTest>,
    pub diff: Vec<DiffLine>,
    /// The last lines of an interactive run.
    pub dialogue: Vec<String>,
    /// What a class-style solution printed.
    pub stdout: Option<String>,
    /// A command that runs just this case.
    pub rerun: Option<String>,
    /// Only for the terminal. A run drops them once it has shown the failure.
    #[serde(skip)]
    pub streams: Option<Streams>,
}

/// More of what a solution printed than a report keeps.
#[derive(Debug, Clone)]
pub struct Streams {
    pub stdout: Option<String>,
    pub stderr: Option<String>,
}

/// The part of a multi-test input that a wrong answer belongs to.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SubTest {
    /// Counted from 1, as `line` is.
    pub number: usize,
    pub count: usize,
    /// Where it starts in the input.
    pub line: usize,
    /// Drawn as printable lines.
    pub input: Vec<String>,
}

impl SubTest {
    pub fn title(&self) -> String {
        format!("sub-test {} of {}, from line {}", self.number, self.count, self.line)
    }
}

/// One printable row of a diff.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiffLine {
    pub side: Side,
    /// A line number or an index.
    pub label: String,
    pub spans: Vec<Span>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Both,
    Expected,
    Actual,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub text: String,
    pub differs: bool,
}

/// A solution's declared score, or something that at least one of its cases must show.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Requirement {
    pub problem: Arc<str>,
    pub solution: Arc<str>,
    pub expected: String,
    /// `None` where the cases that ran did not show it, but others might have.
    pub met: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<ScoreDemand>,
    /// The score that it has, in words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub got: Option<String>,
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} is declared to get {}", self.problem, self.solution, self.expected)?;
        self.got.iter().try_for_each(|got| write!(f, ", but gets {got}"))
    }
}

/// To the microsecond.
pub fn milliseconds(duration: Duration) -> f64 {
    duration.as_nanos().div_ceil(1000) as f64 / 1000.0
}
