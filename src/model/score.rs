//! What a solution has scored, and what it is meant to score. Both are parts of the JSON report.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Verdict;

/// Scores that differ by no more than this are the same.
pub const SCORE_TOLERANCE: f64 = 1.5e-6;

/// One solution's score on one problem.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SolutionScore {
    pub problem: Arc<str>,
    pub solution: Arc<str>,
    pub score: f64,
    /// `None` if there is no greatest score.
    pub max: Option<f64>,
    /// The first of its groups' that is not `AC`, unless a package's grader decides.
    pub verdict: Verdict,
    /// Whether every case that counts was judged. One that was not has earned nothing.
    pub complete: bool,
    pub groups: Vec<GroupScore>,
}

/// One solution's score on one test group.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GroupScore {
    pub name: String,
    pub score: f64,
    pub max: Option<f64>,
    /// That of its own cases, whatever those of a group that it needs got.
    pub verdict: Verdict,
    pub complete: bool,
}

/// The score that a solution is declared to get.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ScoreDemand {
    /// Empty for the whole problem.
    pub group: String,
    pub wanted: WantedScore,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WantedScore {
    /// From the first to the second, both included.
    Between(f64, f64),
    Below(f64),
    /// The group is accepted, and does not get this best score, if there is one.
    AcceptedShortOf(Option<f64>),
}

impl ScoreDemand {
    pub fn of_whole(wanted: WantedScore) -> Self {
        Self { group: String::new(), wanted }
    }
}

impl WantedScore {
    pub fn is_met_by(self, &GroupScore { score, verdict, .. }: &GroupScore) -> bool {
        match self {
            Self::Between(least, most) => (least - SCORE_TOLERANCE..=most + SCORE_TOLERANCE).contains(&score),
            Self::Below(limit) => score < limit - SCORE_TOLERANCE,
            Self::AcceptedShortOf(best) => {
                verdict == Verdict::Accepted && best.is_none_or(|best| (score - best).abs() > SCORE_TOLERANCE)
            }
        }
    }
}

impl fmt::Display for ScoreDemand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.wanted {
            WantedScore::Between(least, most) if least == most => write!(f, "a score of {least}")?,
            WantedScore::Between(least, most) => write!(f, "a score from {least} to {most}")?,
            WantedScore::Below(limit) => write!(f, "a score below {limit}")?,
            WantedScore::AcceptedShortOf(None) => write!(f, "AC from the grader")?,
            WantedScore::AcceptedShortOf(Some(best)) => {
                write!(f, "AC from the grader, with a score short of {best}")?;
            }
        }
        if self.group.is_empty() { Ok(()) } else { write!(f, " in {}", self.group) }
    }
}

/// To six decimals, so that 0.1 + 0.2 reads 0.3.
pub fn round_points(points: f64) -> f64 {
    // Adding zero turns a negative zero into a plain one.
    if points.abs() < 1e9 { (points * 1e6).round() / 1e6 + 0.0 } else { points }
}

/// Reads what a case or a group is worth.
pub fn parse_points(text: &str) -> Result<f64, String> {
    let points = text.trim().parse().ok().filter(|points| (0.0..=1e9).contains(points));
    points.ok_or_else(|| "expected a number of points from 0 to 1e9".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_read_and_print_as_people_write_them() {
        assert_eq!([0.1 + 0.2, -1e-9].map(|points| round_points(points).to_string()), ["0.3", "0"]);
        assert_eq!(round_points(f64::MAX), f64::MAX);
        assert_eq!(parse_points(" 2.5"), Ok(2.5));
        assert!(["-1", "nan", "1e10"].iter().all(|text| parse_points(text).is_err()));
    }

    #[test]
    fn a_demand_names_its_score_and_its_group() {
        assert_eq!(ScoreDemand::of_whole(WantedScore::Between(3.0, 3.0)).to_string(), "a score of 3");
        let ranged = ScoreDemand { group: "small".into(), wanted: WantedScore::Between(1.0, 2.0) };
        assert_eq!(ranged.to_string(), "a score from 1 to 2 in small");
    }
}
