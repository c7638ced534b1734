//! Scoring problems, in both versions of the format.

use super::{CURRENT, ECHO, Project, Run, have};

/// Echoes any input but these.
fn wrong_on(inputs: &str) -> String {
    format!("text = input()\nprint('wrong' if text in '{inputs}' else text)\n")
}

/// A package `p` with the sample `s`, the cases `a` and `b` in the group `g1`, and `c` and `d` in `g2`. `groups` are
/// the settings of `data`, `secret`, `g1` and `g2`.
fn package(manifest: &str, groups: [&str; 4]) -> Project {
    let project = Project::with(&[("p/problem.yaml", manifest), ("p/submissions/accepted/echo.py", ECHO)]);
    for case in ["sample/s", "secret/g1/a", "secret/g1/b", "secret/g2/c", "secret/g2/d"] {
        for extension in ["in", "ans"] {
            project.write(&format!("p/data/{case}.{extension}"), &case[case.len() - 1..]);
        }
    }
    let file = if manifest.starts_with(CURRENT) { "test_group.yaml" } else { "testdata.yaml" };
    for (folder, settings) in ["", "secret", "secret/g1", "secret/g2"].into_iter().zip(groups) {
        if !settings.is_empty() {
            project.write(&format!("p/data/{folder}/{file}"), settings);
        }
    }
    project
}

fn olympiad(manifest: &str) -> Project {
    let group = |points| format!("{{on_reject: break, grader_flags: min, accept_score: {points}}}");
    let data = "{on_reject: continue, range: 0 100, grader_flags: ignore_sample}";
    let secret = "grader_flags: first_error accept_if_any_accepted";
    package(&format!("type: scoring\n{manifest}"), [data, secret, &group(30), &group(70)])
}

fn current(groups: [&str; 3]) -> Project {
    package(&format!("{CURRENT}type: scoring"), ["", groups[0], groups[1], groups[2]])
}

/// A validator that accepts a right answer, and then runs this with `write(NAME, VALUE)` and the case's `text`.
fn validator(scoring: &str) -> String {
    format!(
        "import sys\ntext = open(sys.argv[2]).read()\nif input() != text: sys.exit(43)\n\
         def write(name, value): open(sys.argv[3] + name, 'w').write(str(value))\n{scoring}\nsys.exit(42)\n"
    )
}

fn judge(project: &Project, wrong: &str) -> Run {
    project.write("mine.py", wrong_on(wrong)).report("p -t 5 -s mine.py")
}

#[track_caller]
fn score(run: &Run) -> f64 {
    run.json()["scores"][0]["score"].as_f64().unwrap_or_else(|| panic!("{run}"))
}

#[test]
fn the_default_grader_scores_an_olympiads_groups() {
    if !have(&["python3"]) {
        return;
    }
    let project = olympiad("");
    let run = judge(&project, "");
    run.exits(0).says("g1 (30)  g2 (70)  score (100)");
    assert_eq!(run.json()["scores"][0]["groups"][1]["name"], "secret/g1");
    assert_eq!(
        ["", "s", "d", "a", "bc"].map(|wrong| score(&judge(&project, wrong))),
        [100.0, 100.0, 30.0, 70.0, 0.0]
    );
    assert_eq!(score(&project.report("p -t 5 -k g2/c")), 0.0);
    assert_eq!(score(&project.report("p/data/secret/g1 p/data/secret/g2/c.in -t 5")), 30.0);
    std::fs::remove_file(project.path("p/data/secret/g2/d.ans")).unwrap();
    assert_eq!(score(judge(&project, "").exits(2)), 30.0);
}

#[test]
fn a_grader_hears_of_no_case_after_a_rejection_unless_told_to_continue() {
    if !have(&["python3"]) {
        return;
    }
    for (data, points) in [
        ("grader_flags: always_accept", 3.0),
        ("{grader_flags: always_accept, on_reject: continue}", 4.0),
        ("{grader_flags: avg always_accept, on_reject: continue, reject_score: -1}", 0.75),
        ("on_reject: continue", 0.0),
    ] {
        assert_eq!(score(&judge(&package("type: scoring", [data, "", "", ""]), "a")), points, "{data}");
    }
}

#[test]
fn a_partially_accepted_submission_is_accepted_short_of_the_best_score() {
    if !have(&["python3"]) {
        return;
    }
    for (manifest, wrong, code, words) in [
        ("", "d", 0, "✓ AC  30"),
        ("", "", 1, "short of 100, but gets 100"),
        ("", "ac", 1, "but gets WA"),
        ("grading: {objective: min}", "", 0, "✓ AC  100"),
    ] {
        let project = olympiad(manifest);
        project.write("p/submissions/partially_accepted/a.py", wrong_on(wrong));
        project.judge("p -t 5").exits(code).says(words);
    }
}

#[test]
fn a_legacy_validator_gives_scores_within_the_range() {
    if !have(&["python3"]) {
        return;
    }
    let project = olympiad("validation: custom score");
    let judged = |scoring| judge(project.write("p/output_validators/v.py", validator(scoring)), "");
    assert_eq!(score(judged("write('score.txt', ord(text) - 90.5)").exits(0)), 15.0);
    judged("write('score.txt', 51)").exits(2).says("gets 102 in secret, above its greatest score, 100");
    judged("").exits(2).says("wrote no score.txt");
}

#[test]
fn a_custom_grader_scores_its_groups_in_a_run_and_in_shards() {
    if !have(&["python3"]) {
        return;
    }
    let project = olympiad("");
    project.write("p/data/secret/g2/testdata.yaml", "{grading: custom, grader_flags: 35}");
    project.judge("p -t 5").exits(2).says("there is no grader");
    project.write(
        "p/graders/g.py",
        "import sys\nprint('AC', sys.stdin.read().count('AC 1') * int(sys.argv[1]))",
    );
    project.write("p/submissions/partially_accepted/a.py", wrong_on("c"));
    let whole = project.report("p -t 5");
    assert_eq!(whole.exits(0).json()["scores"][1]["score"], 65.0);
    for number in 1..=3 {
        project.judge(&format!("p -t 5 --shard {number}/3 --json {number}.json")).exits(0);
    }
    let merged = project.report("merge 2.json 3.json 1.json");
    for key in ["scores", "expectations"] {
        assert_eq!(merged.exits(0).json()[key], whole.json()[key]);
    }
    project
        .write("p/graders/g.py", "print(70)")
        .judge("p -t 5")
        .exits(2)
        .says("must print a verdict and a score");
    project.write("p/graders/g.py", "print('AC 70')\nexit(1)").judge("p -t 5").exits(2).says("exit code 1");
}

#[test]
fn a_current_group_is_scored_by_its_aggregation_and_what_it_requires() {
    if !have(&["python3"]) {
        return;
    }
    let sum = "{max_score: 70, score_aggregation: sum}";
    let dependent = "{max_score: 70, require_pass: secret/g1}";
    for (groups, wrong, points) in [
        (["", "", ""], "sa", 75.0),
        (["score_aggregation: pass-fail", "", ""], "a", 0.0),
        (["", "max_score: 30", "max_score: 70"], "sc", 30.0),
        (["", "max_score: 30", sum], "c", 65.0),
        (["score_aggregation: min", "max_score: 30", sum], "c", 30.0),
        (["", "max_score: 30", dependent], "a", 0.0),
        (["", "{max_score: 30, require_pass: [sample]}", dependent], "s", 0.0),
        (["require_pass: sample", "max_score: 30", sum], "s", 0.0),
    ] {
        assert_eq!(score(judge(&current(groups), wrong).exits(1)), points, "{groups:?}");
    }
}

#[test]
fn a_current_validator_scales_or_gives_a_cases_score() {
    if !have(&["python3"]) {
        return;
    }
    let judged =
        |groups, scoring| judge(current(groups).write("p/output_validator/v.py", validator(scoring)), "");
    let bounded = ["", "{max_score: 30, score_aggregation: min}", "{max_score: 70, score_aggregation: sum}"];
    assert_eq!(
        score(judged(bounded, "write('score_multiplier.txt', 0.5 if text in 'ac' else 1)").exits(0)),
        67.5
    );
    assert_eq!(score(&judged(bounded, "write('score.txt', 10)")), 30.0);
    judged(bounded, "write('score.txt', 31)").exits(2).gives("AC JE JE AC AC");
    judged(["", "max_score: 30", "max_score: 70"], "write('score.txt', 1)").exits(2).gives("AC JE JE JE JE");
    let run = judged(["max_score: unbounded", "", ""], "write('score.txt', 1000)");
    assert_eq!((score(run.exits(0)), run.json()["scores"][0]["max"].is_null()), (4000.0, true));
}

#[test]
fn a_submissions_rule_declares_the_score_of_the_whole_or_of_a_group() {
    if !have(&["python3"]) {
        return;
    }
    let project = current(["", "max_score: 30", "max_score: 70"]);
    project.write("p/submissions/rejected/a.py", wrong_on("d"));
    for (rule, code, words) in [
        ("score: 30", 0, "✓ WA  30"),
        ("score: [31, 100]", 1, "from 31 to 100, but gets 30"),
        ("{secret: {score: 30}, secret/g2: {score: 0}}", 0, "✓ WA  30"),
        ("secret/g*: {score: 30}", 1, "30 in secret/g2, but gets 0"),
        ("secret/g1/a: {score: 1}", 2, "no test data group"),
    ] {
        project.write("p/submissions/submissions.yaml", format!("rejected/a.py:\n  {rule}"));
        project.judge("p -t 5").exits(code).says(words);
    }
}

#[test]
fn scoring_that_breaks_the_format_is_named() {
    for (groups, words) in [
        (["", "max_score: 30", "args: []"], "needs a number as its `max_score`"),
        (["", "max_score: 30", ""], "has no `test_group.yaml`"),
        (["", "{max_score: 30, require_pass: secret/g2}", "max_score: 70"], "nor an earlier group"),
        (["", "max_score: 30", "score_aggregation: avg"], "unknown value `avg`"),
        (["max_score: unbounded", "", ""], "needs an output validator"),
        (["accept_score: 1", "", ""], "unknown key"),
    ] {
        current(groups).judge("check p").exits(2).says(words);
    }
    package("", ["accept_score: 2", "", "", ""]).judge("check p").exits(2).says("this problem is pass-fail");
    package("type: scoring", ["range: 5 1", "", "", ""]).judge("check p").exits(2).says("the least score");
    package("type: scoring", ["grader_flags: mni", "", "", ""]).judge("check p").says("ignores `mni`");
}
