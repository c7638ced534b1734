//! From a run's results to its scores, for the groups of `judge.toml` and of packages alike.
//!
//! A score is a function of a problem's [`GroupScoring`] and of the records alone. So a run and `judge merge`
//! work it out in the same way, and get the same. Nothing here starts a process.

mod graders;
mod groups;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use self::groups::GroupScorer;
use crate::diag::Diagnostic;
use crate::model::{
    Aggregation, GroupScore, GroupScoring, Record, Requirement, SCORE_TOLERANCE, Scorings, SolutionScore,
    Verdict, WantedScore, Workload, round_points,
};

/// Calls a package's own grader, and returns what it printed.
pub type AskGrader<'a> = dyn FnMut(GraderCall) -> Result<String, Vec<Diagnostic>> + 'a;

pub struct GraderCall<'a> {
    pub problem: &'a str,
    pub args: &'a [String],
    pub input: &'a str,
}

/// The scores of a run, and what is wrong with how its problems are scored.
#[derive(Default)]
pub struct RunScores {
    pub scores: Vec<SolutionScore>,
    pub errors: Vec<Diagnostic>,
}

/// Scores each of the solutions whose problem is scored, and decides the requirements on those scores.
pub fn score_run<'a>(
    scorings: &Scorings,
    solutions: impl Iterator<Item = &'a Workload>,
    records: &[Record],
    requirements: &mut [Requirement],
    ask_grader: &mut AskGrader,
) -> RunScores {
    let mut results = HashMap::<_, Vec<_>>::new();
    for record in records.iter().filter(|record| scorings.contains_key(&*record.problem)) {
        results.entry((&record.problem, &record.solution)).or_default().push(record);
    }
    let mut run = RunScores::default();
    for workload @ Workload { problem, solution, .. } in solutions {
        let Some(whole) = scorings.get(&**problem) else { continue };
        let own = results.remove(&(problem, solution)).unwrap_or_default();
        let scores = GroupScorer::new(problem, whole, own, ask_grader, &mut run.errors).score_all();
        run.errors.extend(out_of_range(workload, whole, &scores));
        for requirement in requirements.iter_mut() {
            if requirement.problem == *problem && requirement.solution == *solution {
                decide(requirement, &scores);
            }
        }
        run.scores.push(solution_score(workload, whole, &scores));
    }
    run.errors.dedup();
    run
}

/// One solution's score in every group, by the group's name.
type GroupScores<'a> = HashMap<&'a str, GroupScore>;

fn solution_score(workload: &Workload, whole: &GroupScoring, scores: &GroupScores) -> SolutionScore {
    let total = &scores[&*whole.name];
    // A legacy package gives a score only to a submission that it accepts.
    let is_void = matches!(whole.aggregation, Aggregation::Graded(_)) && total.verdict != Verdict::Accepted;
    SolutionScore {
        problem: workload.problem.clone(),
        solution: workload.solution.clone(),
        score: if is_void { 0.0 } else { total.score },
        max: total.max,
        verdict: total.verdict,
        complete: total.complete,
        groups: shown_groups(whole).iter().map(|group| scores[&*group.name].clone()).collect(),
    }
}

/// The groups of the whole. One that holds groups, as a package's `secret` does, gives way to those.
fn shown_groups(whole: &GroupScoring) -> Vec<&GroupScoring> {
    let mut shown = Vec::new();
    for group in whole.groups() {
        if group.groups().next().is_some() {
            shown.extend(group.groups());
        } else {
            shown.push(group);
        }
    }
    shown
}

/// A score that lacks cases decides nothing: they might have changed it.
fn decide(requirement: &mut Requirement, scores: &GroupScores) {
    let Some(demand) = &requirement.score else { return };
    let Some(got) = scores.get(&*demand.group) else { return };
    requirement.met = if got.complete { Some(demand.wanted.is_met_by(got)) } else { None };
    requirement.got = Some(match demand.wanted {
        _ if !got.complete => format!("{}, with cases that were not judged", got.score),
        WantedScore::AcceptedShortOf(_) if got.verdict != Verdict::Accepted => got.verdict.to_string(),
        _ => got.score.to_string(),
    });
}

fn out_of_range(workload: &Workload, whole: &GroupScoring, scores: &GroupScores) -> Option<Diagnostic> {
    whole.all_groups().into_iter().rev().find_map(|group| {
        let &GroupScore { score, verdict, complete, .. } = &scores[&*group.name];
        let has_a_floor = complete && verdict == Verdict::Accepted;
        let (side, bound) = match group.range {
            (_, Some(most)) if complete && score > most + SCORE_TOLERANCE => ("above its greatest", most),
            (Some(least), _) if has_a_floor && score < least - SCORE_TOLERANCE => ("below its least", least),
            _ => return None,
        };
        let Workload { problem, solution, .. } = workload;
        let (place, bound) = (place_of(group), round_points(bound));
        Some(Diagnostic::error(format!(
            "{problem}: {solution} gets {score} in {place}, {side} score, {bound}"
        )))
    })
}

fn place_of(group: &GroupScoring) -> &str {
    if group.name.is_empty() { "the whole problem" } else { &group.name }
}
