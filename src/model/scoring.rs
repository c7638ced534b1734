//! How a problem's cases add up to a score: a tree of groups, each with its rule.
//!
//! The tree counts all of the problem's cases, whichever of them a run judges, so a case that did not run is
//! missed and earns nothing. A shard's report holds the tree, and `judge merge` scores by it too.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::{Case, Tool};

/// How each scored problem of a run is scored as a whole, by its name.
pub type Scorings = BTreeMap<String, GroupScoring>;

/// How a problem is scored.
#[derive(Debug, Clone, PartialEq)]
pub struct Scoring {
    /// The whole problem, as a group with an empty name.
    pub whole: GroupScoring,
    /// The program behind [`GroupGrader::Custom`].
    pub custom_grader: Option<Tool>,
}

impl Scoring {
    /// A score that is the sum of these groups'.
    pub fn of_groups(groups: Vec<GroupScoring>) -> Self {
        let max = groups.iter().map(|group| group.max).sum();
        let members = groups.into_iter().map(GroupMember::Group).collect();
        Self::from(GroupScoring { members, ..GroupScoring::new("", max, Aggregation::Sum) })
    }

    /// The score of a problem with no groups: the points of the cases that are accepted.
    pub fn of_cases(cases: &[Case]) -> Self {
        let counted = || cases.iter().filter(|case| case.skip.is_none());
        let max = counted().map(|case| case.points).sum();
        let members = vec![GroupMember::Cases(counted().count())];
        Self::from(GroupScoring { members, ..GroupScoring::new("", Some(max), Aggregation::Sum) })
    }

    /// Gives each group below the whole its number of cases. These must be all of the problem's.
    pub fn count(&mut self, cases: &[Case]) {
        let mut counts = HashMap::<&str, usize>::new();
        for group in cases.iter().filter_map(|case| case.group.as_ref()) {
            *counts.entry(&group.name).or_default() += 1;
        }
        for group in self.whole.groups_mut() {
            group.members = Vec::from_iter(counts.get(&*group.name).map(|&count| GroupMember::Cases(count)));
        }
    }
}

impl From<GroupScoring> for Scoring {
    fn from(whole: GroupScoring) -> Self {
        Self { whole, custom_grader: None }
    }
}

/// How one test group is scored.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GroupScoring {
    /// That of its cases' [`TestGroup`](super::TestGroup).
    pub name: String,
    /// `None` if there is no greatest score.
    pub max: Option<f64>,
    pub aggregation: Aggregation,
    /// The groups that must pass too. So must those that they need.
    pub needs: Vec<String>,
    /// In the order in which they are judged.
    pub members: Vec<GroupMember>,
    /// The least and the greatest score that it can rightly have. One beyond them is the problem's own error.
    pub range: (Option<f64>, Option<f64>),
}

impl GroupScoring {
    pub fn new(name: &str, max: Option<f64>, aggregation: Aggregation) -> Self {
        Self {
            name: name.into(),
            max,
            aggregation,
            needs: Vec::new(),
            members: Vec::new(),
            range: (None, None),
        }
    }

    /// The groups directly inside it.
    pub fn groups(&self) -> impl Iterator<Item = &Self> {
        self.members.iter().filter_map(|member| match member {
            GroupMember::Group(group) => Some(group),
            GroupMember::Cases(_) => None,
        })
    }

    pub fn groups_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        self.members.iter_mut().filter_map(|member| match member {
            GroupMember::Group(group) => Some(group),
            GroupMember::Cases(_) => None,
        })
    }

    /// Itself, and every group inside it at any depth.
    pub fn all_groups(&self) -> Vec<&Self> {
        let mut all = vec![self];
        all.extend(self.groups().flat_map(Self::all_groups));
        all
    }

    /// Those of its groups that one of them needs, directly or through others.
    pub fn needed_by(&self, group: &Self) -> Vec<&Self> {
        if group.needs.is_empty() {
            return Vec::new();
        }
        let mut unseen: HashMap<_, _> =
            self.all_groups().into_iter().map(|other| (&other.name, other)).collect();
        let mut waiting: Vec<_> = group.needs.iter().filter_map(|name| unseen.remove(name)).collect();
        let mut needed = Vec::new();
        while let Some(other) = waiting.pop() {
            needed.push(other);
            waiting.extend(other.needs.iter().filter_map(|name| unseen.remove(name)));
        }
        needed
    }

    /// How many cases lie directly in it.
    pub fn own_cases(&self) -> usize {
        let count = |member: &GroupMember| match member {
            GroupMember::Cases(count) => *count,
            GroupMember::Group(_) => 0,
        };
        self.members.iter().map(count).fold(0, usize::saturating_add)
    }

    /// Notes a case that belongs here but could not be loaded, so that the group is never taken for whole.
    pub fn add_lost_case(&mut self) {
        self.members.push(GroupMember::Cases(1));
    }

    /// Whether it takes a program to work out its score.
    pub fn has_custom_grader(&self) -> bool {
        let is_custom = |group: &&Self| {
            matches!(&group.aggregation, Aggregation::Graded(Grading { grader: GroupGrader::Custom(_), .. }))
        };
        self.all_groups().iter().any(is_custom)
    }
}

/// A part of a group.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GroupMember {
    /// So many of its own cases, one after another.
    Cases(usize),
    Group(GroupScoring),
}

/// How the results of a group's members become its score.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aggregation {
    /// Its maximum, times the lowest share of a case in it or in a group that it needs.
    LowestShare,
    /// Its maximum if every case is accepted, and else nothing.
    PassFail,
    Sum,
    Min,
    Graded(Grading),
}

/// How a legacy Kattis package scores a group: a grader turns the members' verdicts and scores into the group's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Grading {
    pub grader: GroupGrader,
    /// Whether the grader hears of no member after the first that is not accepted.
    pub stops_at_rejection: bool,
    /// The score of a case that is not accepted.
    pub reject_score: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GroupGrader {
    Default(GraderFlags),
    /// The package's own program, with these arguments.
    Custom(Vec<String>),
}

/// The arguments of Kattis's default grader.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct GraderFlags {
    pub verdict: VerdictMode,
    pub score: ScoreMode,
    /// Only the last member counts.
    pub ignore_sample: bool,
    pub accept_if_any_accepted: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VerdictMode {
    #[default]
    WorstError,
    FirstError,
    AlwaysAccept,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScoreMode {
    #[default]
    Sum,
    Avg,
    Min,
    Max,
}

impl GraderFlags {
    /// The members that count.
    pub fn counted<T>(self, members: &[T]) -> &[T] {
        if self.ignore_sample { &members[members.len().saturating_sub(1)..] } else { members }
    }
}

impl ScoreMode {
    /// No scores at all make 0.
    pub fn apply(self, scores: impl ExactSizeIterator<Item = f64>) -> f64 {
        let count = scores.len() as f64;
        let score = match self {
            Self::Sum => scores.reduce(|a, b| a + b),
            Self::Avg => scores.reduce(|a, b| a + b).map(|sum| sum / count),
            Self::Min => scores.reduce(f64::min),
            Self::Max => scores.reduce(f64::max),
        };
        score.unwrap_or(0.0)
    }
}
