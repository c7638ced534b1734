//! One solution's score in each group of a problem, from the innermost groups out.
//!
//! A case that was filtered out, skipped, not reached or misjudged has no result. It earns nothing, and nor does
//! a group that must pass it.

use std::collections::{HashMap, HashSet};

use super::graders::{self, Subresult};
use super::{AskGrader, GraderCall, GroupScores, place_of};
use crate::diag::Diagnostic;
use crate::model::{
    Aggregation, Grading, GroupGrader, GroupMember, GroupScore, GroupScoring, Record, ScoreMode, Verdict,
    round_points,
};

pub struct GroupScorer<'a, 'run, 'grader> {
    problem: &'a str,
    whole: &'a GroupScoring,
    /// The results of each group's own cases, in the run's order.
    results: HashMap<&'a str, Vec<&'a Record>>,
    /// The groups in which a case got `JE`.
    misjudged: HashSet<&'a str>,
    scores: GroupScores<'a>,
    ask_grader: &'run mut AskGrader<'grader>,
    errors: &'run mut Vec<Diagnostic>,
}

impl<'a, 'run, 'grader> GroupScorer<'a, 'run, 'grader> {
    pub fn new(
        problem: &'a str,
        whole: &'a GroupScoring,
        mut records: Vec<&'a Record>,
        ask_grader: &'run mut AskGrader<'grader>,
        errors: &'run mut Vec<Diagnostic>,
    ) -> Self {
        records.sort_by_key(|record| record.index);
        let mut results = HashMap::<_, Vec<_>>::new();
        let mut misjudged = HashSet::new();
        for record in records {
            let group = record.group.as_deref().unwrap_or_default();
            if record.verdict == Verdict::JudgeError {
                misjudged.insert(group);
            } else if record.verdict != Verdict::Skipped {
                results.entry(group).or_default().push(record);
            }
        }
        Self { problem, whole, results, misjudged, scores: HashMap::new(), ask_grader, errors }
    }

    pub fn score_all(mut self) -> GroupScores<'a> {
        self.score(self.whole);
        self.scores
    }

    fn score(&mut self, group: &'a GroupScoring) -> Subresult {
        let members = self.member_results(group);
        let needed = self.whole.needed_by(group);
        let is_complete = members.iter().all(|member| member.is_complete)
            && needed.iter().all(|needed| self.has_every_result(needed));
        let mut result = self.aggregate(group, &members);
        result.is_complete &= is_complete;

        let needed_share = needed.iter().map(|needed| self.lowest_share(needed)).fold(1.0, f64::min);
        if group.aggregation == Aggregation::LowestShare {
            result.score = result.score.min(group.max.unwrap_or(0.0) * needed_share);
        } else if needed_share < 1.0 {
            result.score = 0.0;
        }

        let score = GroupScore {
            name: group.name.clone(),
            score: round_points(result.score),
            max: group.max.map(round_points),
            verdict: result.verdict,
            complete: result.is_complete,
        };
        self.scores.insert(&group.name, score);
        result
    }

    /// In the members' order. All the cases that have no result stand as one, at the end.
    fn member_results(&mut self, group: &'a GroupScoring) -> Vec<Subresult> {
        let reject_score = match &group.aggregation {
            Aggregation::Graded(grading) => grading.reject_score,
            _ => 0.0,
        };
        let of_cases = self.own_results(group).iter().map(|record| Subresult::of_case(record, reject_score));
        let mut of_cases = Vec::from_iter(of_cases).into_iter();
        let mut results = Vec::new();
        for member in &group.members {
            match member {
                GroupMember::Cases(count) => results.extend(of_cases.by_ref().take(*count)),
                GroupMember::Group(inner) => results.push(self.score(inner)),
            }
        }
        if self.misjudged.contains(&*group.name) && group.own_cases() > 0 {
            results.push(Subresult::MISJUDGED);
        } else if !self.has_own_results(group) {
            results.push(Subresult::MISSING);
        }
        results
    }

    fn aggregate(&mut self, group: &GroupScoring, members: &[Subresult]) -> Subresult {
        let verdict = graders::first_error(members);
        let max = group.max.unwrap_or(0.0);
        let scores = members.iter().map(|member| member.score);
        let score = match &group.aggregation {
            _ if verdict == Verdict::CompileError => 0.0,
            Aggregation::LowestShare => max * self.lowest_share(group),
            Aggregation::PassFail if verdict == Verdict::Accepted => max,
            Aggregation::PassFail => 0.0,
            Aggregation::Sum => ScoreMode::Sum.apply(scores),
            Aggregation::Min => ScoreMode::Min.apply(scores),
            // A grader may make anything of a case, so with one missing its answer cannot be guessed.
            Aggregation::Graded(_) if !self.has_own_results(group) => 0.0,
            Aggregation::Graded(grading) => return self.grade(group, grading, members),
        };
        Subresult { verdict, score, is_complete: true }
    }

    fn grade(&mut self, group: &GroupScoring, grading: &Grading, members: &[Subresult]) -> Subresult {
        let heard = match members.iter().position(|member| member.verdict != Verdict::Accepted) {
            Some(rejected) if grading.stops_at_rejection => &members[..=rejected],
            _ => members,
        };
        let args = match &grading.grader {
            GroupGrader::Default(flags) => return graders::default_grade(*flags, heard),
            GroupGrader::Custom(_) if heard.iter().any(|member| !member.is_complete) => {
                return Subresult::MISSING;
            }
            GroupGrader::Custom(args) => args,
        };
        let call = GraderCall { problem: self.problem, args, input: &graders::custom_input(heard) };
        let result = (self.ask_grader)(call).and_then(|output| {
            graders::parse_custom_output(&output).map_err(|cause| {
                let (problem, place) = (self.problem, place_of(group));
                vec![Diagnostic::error(format!("{problem}: for {place}, the grader {cause}"))]
            })
        });
        result.unwrap_or_else(|errors| {
            self.errors.extend(errors);
            Subresult::MISJUDGED
        })
    }

    fn lowest_share(&self, group: &GroupScoring) -> f64 {
        if !self.has_every_result(group) {
            return 0.0;
        }
        let results = group.all_groups().into_iter().flat_map(|inner| self.own_results(inner));
        results.map(|record| record.earned_share()).fold(1.0, f64::min)
    }

    fn has_every_result(&self, group: &GroupScoring) -> bool {
        group.all_groups().into_iter().all(|inner| self.has_own_results(inner))
    }

    /// A group that is empty has shown nothing either.
    fn has_own_results(&self, group: &GroupScoring) -> bool {
        let cases = group.own_cases();
        !group.members.is_empty() && (cases == 0 || self.own_results(group).len() == cases)
    }

    fn own_results(&self, group: &GroupScoring) -> &[&'a Record] {
        self.results.get(&*group.name).map_or(&[], Vec::as_slice)
    }
}
