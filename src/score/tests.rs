//! Scores from made-up results, with no process.

use std::path::Path;

use super::*;
use crate::model::{
    Case, GraderFlags, Grading, GroupGrader, GroupMember, Input, ScoreDemand, ScoreMode, Scoring, TestGroup,
    VerdictMode,
};

fn group(name: &str, max: f64, aggregation: Aggregation, cases: usize) -> GroupScoring {
    GroupScoring {
        members: vec![GroupMember::Cases(cases)],
        ..GroupScoring::new(name, Some(max), aggregation)
    }
}

fn needing(needed: &str, group: GroupScoring) -> GroupScoring {
    GroupScoring { needs: vec![needed.into()], ..group }
}

/// Reads results such as `a:AC b:WA=0.5`: the group, the verdict, and the checker's score if it gave one.
fn records(results: &str) -> Vec<Record> {
    let record = |(index, result): (usize, &str)| {
        let (group, rest) = result.split_once(':').unwrap();
        let mut parts = rest.split('=');
        let (verdict, score) = (parts.next(), parts.next().map(|score| score.parse::<f64>().unwrap()));
        let record = serde_json::json!({
            "problem": "P", "solution": "s", "author": "s", "file": "a", "verdict": verdict, "allowed": true,
            "points": 1.0, "time_limit_ms": 1000.0, "index": index, "group": group, "score": score,
        });
        serde_json::from_value(record).unwrap()
    };
    results.split_whitespace().enumerate().map(record).collect()
}

fn run(
    whole: &GroupScoring,
    results: &str,
    requirements: &mut [Requirement],
    grader: &mut AskGrader,
) -> RunScores {
    let workload =
        Workload { problem: "P".into(), solution: "s".into(), author: "s".into(), cases: 1, points: 1.0 };
    let scorings = Scorings::from([("P".into(), whole.clone())]);
    score_run(&scorings, [&workload].into_iter(), &records(results), requirements, grader)
}

fn score(whole: &GroupScoring, results: &str) -> SolutionScore {
    run(whole, results, &mut [], &mut |_| Err(Vec::new())).scores.remove(0)
}

fn group_scores(whole: &GroupScoring, results: &str) -> Vec<f64> {
    score(whole, results).groups.iter().map(|group| group.score).collect()
}

fn chain() -> GroupScoring {
    let groups = vec![
        needing("b", group("c", 50.0, Aggregation::LowestShare, 1)),
        group("a", 20.0, Aggregation::LowestShare, 2),
        needing("a", group("b", 30.0, Aggregation::LowestShare, 1)),
    ];
    Scoring::of_groups(groups).whole
}

fn graded(name: &str, grader: GroupGrader, stops_at_rejection: bool, cases: usize) -> GroupScoring {
    let grading = Grading { grader, stops_at_rejection, reject_score: 0.25 };
    GroupScoring { max: None, ..group(name, 0.0, Aggregation::Graded(grading), cases) }
}

#[test]
fn a_group_gets_the_lowest_share_of_all_that_it_needs() {
    for (results, scores) in [
        ("a:AC a:AC b:AC c:AC", [50.0, 20.0, 30.0]),
        ("a:AC a:AC b:AC c:TLE", [0.0, 20.0, 30.0]),
        ("a:AC a:WA b:AC c:AC", [0.0, 0.0, 0.0]),
        ("a:WA=0.5 a:WA=0.75 b:AC c:WA=0.2", [10.0, 10.0, 15.0]),
        (":WA a:AC a:AC b:WA=0.1 c:AC", [5.0, 20.0, 3.0]),
    ] {
        assert_eq!(group_scores(&chain(), results), scores, "{results}");
        let total = score(&chain(), results);
        assert_eq!((total.score, total.max, total.complete), (scores.iter().sum(), Some(100.0), true));
    }
}

#[test]
fn a_case_with_no_result_never_earns_its_group() {
    let flags =
        GraderFlags { verdict: VerdictMode::AlwaysAccept, score: ScoreMode::Max, ..Default::default() };
    let rules = [Aggregation::LowestShare, Aggregation::PassFail, Aggregation::Min];
    let groups = rules.map(|rule| group("a", 1.0, rule, 2));
    for inner in groups.into_iter().chain([graded("a", GroupGrader::Default(flags), false, 2)]) {
        let whole = Scoring::of_groups(vec![inner, needing("a", group("b", 1.0, Aggregation::Sum, 1))]).whole;
        assert_eq!(group_scores(&whole, "a:AC a:AC b:AC"), [1.0, 1.0]);
        for results in ["a:AC b:AC", "a:AC a:SKIP b:AC", "a:JE a:AC b:AC", "b:AC", ""] {
            let total = score(&whole, results);
            assert_eq!((total.score, total.complete), (0.0, false), "{results}");
        }
    }
    let empty = Scoring::of_groups(vec![GroupScoring::new("a", Some(1.0), Aggregation::PassFail)]).whole;
    assert_eq!(score(&empty, "").score, 0.0);
}

#[test]
fn the_default_grader_follows_its_flags() {
    use {ScoreMode::*, VerdictMode::*};
    let plain = GraderFlags::default();
    for (flags, stops, verdict, points) in [
        (plain, false, "RE", 6.5),
        (plain, true, "WA", 2.25),
        (GraderFlags { verdict: FirstError, score: Avg, ..plain }, false, "WA", 1.625),
        (GraderFlags { verdict: AlwaysAccept, score: Min, ..plain }, false, "AC", 0.25),
        (GraderFlags { accept_if_any_accepted: true, score: Max, ..plain }, false, "AC", 4.0),
        (GraderFlags { ignore_sample: true, ..plain }, false, "AC", 4.0),
    ] {
        let whole = Scoring::of_groups(vec![graded("a", GroupGrader::Default(flags), stops, 4)]).whole;
        let got = &score(&whole, "a:AC=2 a:WA a:RE a:AC=4").groups[0];
        assert_eq!((got.verdict.code(), got.score), (verdict, points), "{flags:?}");
    }
}

#[test]
fn a_legacy_submission_that_is_rejected_or_does_not_compile_has_no_score() {
    let whole =
        |verdict| graded("", GroupGrader::Default(GraderFlags { verdict, ..Default::default() }), false, 2);
    assert_eq!(score(&whole(VerdictMode::AlwaysAccept), ":AC :WA").score, 1.25);
    assert_eq!(score(&whole(VerdictMode::WorstError), ":AC :WA").score, 0.0);
    assert_eq!(score(&whole(VerdictMode::AlwaysAccept), ":CE :CE").score, 0.0);
}

#[test]
fn a_custom_grader_must_print_one_verdict_and_one_score() {
    let whole = graded("", GroupGrader::Custom(vec!["flag".into()]), false, 2);
    let printing = |output: &'static str| {
        run(&whole, ":AC=2.5 :MLE", &mut [], &mut |call| {
            assert_eq!((call.args, call.input), (&["flag".to_owned()][..], "AC 2.5\nRTE 0.25\n"));
            Ok(output.into())
        })
    };
    assert_eq!(printing("AC 7\n").scores[0].score, 7.0);
    for output in ["", "AC", "AC nan", "OK 7", "JE 0", "AC 7\nAC 7"] {
        let RunScores { scores, errors } = printing(output);
        assert_eq!((scores[0].score, scores[0].complete, errors.len()), (0.0, false, 1), "{output}");
    }
}

#[test]
fn only_a_complete_score_decides_a_requirement() {
    let met = |group: &str, wanted, results| {
        let score = Some(ScoreDemand { group: group.into(), wanted });
        let mut requirements =
            [Requirement { problem: "P".into(), solution: "s".into(), score, ..Requirement::default() }];
        run(&chain(), results, &mut requirements, &mut |_| Err(Vec::new()));
        requirements[0].met
    };
    let half = "a:AC a:AC b:AC c:WA";
    assert_eq!(met("", WantedScore::Between(50.0, 50.0), half), Some(true));
    assert_eq!(met("", WantedScore::Between(20.0, 49.0), half), Some(false));
    assert_eq!(met("", WantedScore::Between(51.0, 100.0), half), Some(false));
    assert_eq!(met("", WantedScore::Below(50.0), half), Some(false));
    assert_eq!(met("", WantedScore::Below(51.0), half), Some(true));
    assert_eq!(met("", WantedScore::AcceptedShortOf(None), half), Some(false));
    assert_eq!(met("b", WantedScore::AcceptedShortOf(Some(30.0)), half), Some(false));
    assert_eq!(met("b", WantedScore::AcceptedShortOf(Some(31.0)), half), Some(true));
    assert_eq!(met("", WantedScore::Between(50.0, 50.0), "a:AC a:AC b:AC"), None);
}

#[test]
fn a_score_beyond_its_groups_range_is_an_error() {
    let whole = GroupScoring { range: (Some(1.0), Some(2.0)), ..group("", 2.0, Aggregation::Sum, 1) };
    let errors = |whole: &GroupScoring, results| {
        let errors = run(whole, results, &mut [], &mut |_| Err(Vec::new())).errors;
        String::from_iter(errors.iter().map(Diagnostic::summary))
    };
    for results in [":AC=2", ":AC=2.000001", ":AC=1", ":AC=0.999999", ":WA"] {
        assert_eq!(errors(&whole, results), "", "{results}");
    }
    let half_judged = GroupScoring { members: vec![GroupMember::Cases(2)], ..whole.clone() };
    assert_eq!(errors(&half_judged, ":AC=3"), "");
    assert_eq!(errors(&whole, ":AC=2.5"), "P: s gets 2.5 in the whole problem, above its greatest score, 2");
    let outer = Scoring::of_groups(vec![GroupScoring { name: "a".into(), ..whole }]).whole;
    assert_eq!(errors(&outer, "a:AC=0.5"), "P: s gets 0.5 in a, below its least score, 1");
}

#[test]
fn a_requirement_says_what_its_own_solution_got() {
    let got = |problem: &str, solution: &str, wanted, results| {
        let (problem, solution, score) =
            (problem.into(), solution.into(), Some(ScoreDemand::of_whole(wanted)));
        let mut requirements = [Requirement { problem, solution, score, ..Requirement::default() }];
        run(&chain(), results, &mut requirements, &mut |_| Err(Vec::new()));
        requirements[0].got.clone().unwrap_or_default()
    };
    let (half, all) = ("a:AC a:AC b:AC c:WA", "a:AC a:AC b:AC c:AC");
    let (below, short) = (WantedScore::Below(1.0), WantedScore::AcceptedShortOf(None));
    assert_eq!(
        [got("P", "s", below, half), got("P", "s", short, half), got("P", "s", short, all)],
        ["50", "WA", "100"]
    );
    assert_eq!(got("P", "s", below, "a:AC a:AC"), "20, with cases that were not judged");
    assert_eq!([got("Q", "s", below, half), got("P", "t", below, half)], ["", ""]);
}

#[test]
fn a_custom_grader_speaks_in_the_formats_codes() {
    let result = |verdict| graders::Subresult { verdict, score: 1.0, is_complete: true };
    let heard = graders::custom_input(&[Verdict::TimeLimit, Verdict::OutputLimit].map(result));
    assert_eq!(heard, "TLE 1\nWA 1\n");
    let read = |code| graders::parse_custom_output(&format!("{code} 1")).map(|result| result.verdict.code());
    assert_eq!(["WA", "TLE", "RTE", "MLE", "OLE"].map(read), ["WA", "TLE", "RE", "MLE", "OLE"].map(Ok));
    assert_eq!(read("JE"), Err("reports an error of its own".into()));
}

#[test]
fn a_custom_grader_is_not_asked_about_a_group_that_lacks_cases() {
    let members = vec![GroupMember::Group(group("a", 1.0, Aggregation::Sum, 2))];
    let whole = GroupScoring { members, ..graded("", GroupGrader::Custom(Vec::new()), false, 0) };
    let total = |results| run(&whole, results, &mut [], &mut |_| Ok("AC 7".into())).scores[0].score;
    assert_eq!(["a:AC a:AC", "a:AC"].map(total), [7.0, 0.0]);
    assert!(whole.has_custom_grader() && !chain().has_custom_grader());
}

#[test]
fn a_judge_error_shows_only_in_a_group_that_counts_the_case() {
    assert_eq!(score(&chain(), "a:AC a:JE b:AC c:AC").verdict, Verdict::JudgeError);
    assert_eq!(score(&chain(), ":JE a:AC a:AC b:AC c:AC").verdict, Verdict::Accepted);
}

#[test]
fn a_group_waits_for_each_case_that_was_counted_or_lost() {
    let case = |group: &str| Case {
        group: Some(TestGroup { name: group.into(), ..TestGroup::default() }.into()),
        ..Case::new(Path::new("a").into(), Input::Args(Vec::new()), None)
    };
    let cases = ["a", "a", "b"].map(case);
    let mut scoring = Scoring::of_groups(vec![group("a", 5.0, Aggregation::PassFail, 0)]);
    scoring.count(&cases);
    assert_eq!(["a:AC a:AC", "a:AC"].map(|results| score(&scoring.whole, results).score), [5.0, 0.0]);
    scoring.whole.groups_mut().for_each(GroupScoring::add_lost_case);
    assert_eq!(score(&scoring.whole, "a:AC a:AC").score, 0.0);
    assert_eq!(score(&Scoring::of_cases(&cases).whole, ":AC :WA :AC").score, 2.0);
}
