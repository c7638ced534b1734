//! The test groups of `judge.toml`, and their scores in every report.

mod support;

use serde_json::{Value, json};
use support::{Project, Run, have};

const GROUPS: &str = "
[problems.Sum]
format = 'a b'
params.a = { range = [0, 1000] }
[problems.Sum.groups.tiny]
points = 10
params.a = { range = [0, 1] }
[problems.Sum.groups.small]
points = 20
needs = ['tiny']
[problems.Sum.groups.large]
points = 70
needs = 'small'
";

/// Right unless `a` is one of these.
fn wrong_on(values: &str) -> String {
    format!("a, b = map(int, input().split())\nprint(a + b + (a in [{values}]))\n")
}

/// `settings` follow those of the groups.
fn sum(settings: &str) -> Project {
    Project::with(&[
        ("judge.toml", &format!("{GROUPS}{settings}")),
        ("cases/sum/example.toml", "input = '5 5'\nexpected = '10'"),
        (
            "cases/sum/tiny.toml",
            "[[case]]\ninput = '0 1'\nexpected = '1'\n[[case]]\ninput = '1 1'\nexpected = '2'",
        ),
        ("cases/sum/small/1.in", "7 1\n"),
        ("cases/sum/small/1.ans", "8\n"),
        ("cases/sum/large/1.in", "900 1\n"),
        ("cases/sum/large/1.ans", "901\n"),
        ("cases/sum/large/more/2.in", "1000 1\n"),
        ("cases/sum/large/more/2.ans", "1001\n"),
        ("right.py", &wrong_on("")),
        ("slow.py", &wrong_on("1000")),
    ])
}

/// The first solution's score in each group.
#[track_caller]
fn group_scores(run: &Run) -> Vec<f64> {
    let report = run.json();
    let groups = report["scores"][0]["groups"].as_array().unwrap_or_else(|| panic!("{run}"));
    groups.iter().map(|group| group["score"].as_f64().unwrap()).collect()
}

#[test]
fn a_group_is_earned_by_passing_it_and_all_that_it_needs() {
    if !have(&["python3"]) {
        return;
    }
    let project = sum("");
    for (wrong, scores) in [("5", [10.0, 20.0, 70.0]), ("1000", [10.0, 20.0, 0.0]), ("1", [0.0; 3])] {
        let run = project.write("a.py", wrong_on(wrong)).report("cases -s a.py");
        assert_eq!(group_scores(run.exits(1)), scores);
        assert_eq!(run.json()["scores"][0]["score"], scores.iter().sum::<f64>());
    }
}

#[test]
fn every_report_carries_the_scores() {
    if !have(&["python3"]) {
        return;
    }
    let project = sum("[problems.Sum.expect]\n'in/here/slow.py' = { score = 30 }\n'in/here/right.py' = 'AC'");
    project.write("in/here/slow.py", wrong_on("1000")).write("in/here/right.py", wrong_on(""));
    let run = project.report("--csv a.csv --html a.html");
    run.exits(0).says("Sum       tiny (10)  small (20)  large (70)  score (100)");
    run.says("\nslow.py   AC  10     AC  20      WA  0       ✓ WA  30");
    let slow = &run.json()["scores"][1];
    assert_eq!((&slow["solution"], &slow["max"]), (&json!("in/here/slow.py"), &json!(100.0)));
    assert_eq!((&slow["groups"][2]["name"], &slow["groups"][2]["max"]), (&json!("large"), &json!(70.0)));
    assert!(project.read("a.csv").contains(",Sum,WA,5,6,30,100,"));
    assert!(project.read("a.html").contains(r#"{"verdict":"WA","score":"0"}],"score":"30"}"#));
}

#[test]
fn a_missed_score_fails_the_run() {
    if !have(&["python3"]) {
        return;
    }
    for (declared, code) in [
        ("{ score = 100 }", 1),
        ("{ score = 10 }", 1),
        ("{ score = [10, 30] }", 0),
        ("{ score = 30, verdict = 'WA' }", 0),
        ("{ score = 30, verdict = 'TLE' }", 1),
    ] {
        sum(&format!("[problems.Sum.expect]\n'slow.py' = {declared}")).judge("").exits(code);
    }
    let project = sum("[problems.Sum.expect]\n'slow.py' = { score = 0 }");
    project.judge("").exits(1).says("slow.py is declared to get a score of 0, but gets 30");
    project.write("slow.py", "def (").judge("").exits(1).says("CE");
}

#[test]
fn a_case_that_does_not_run_never_earns_its_group() {
    if !have(&["python3"]) {
        return;
    }
    let project = sum("");
    for (args, scores) in [
        ("cases -k tiny", [10.0, 0.0, 0.0]),
        ("cases/sum/tiny.toml:1 cases/sum/small", [0.0; 3]),
        ("cases/sum/small cases/sum/large", [0.0; 3]),
        ("cases/sum/tiny.toml cases/sum/small cases/sum/large/more", [10.0, 20.0, 0.0]),
        ("cases --shard 2/6", [0.0; 3]),
    ] {
        let run = project.report(&format!("{args} -s right.py"));
        assert_eq!(group_scores(run.exits(0)), scores, "{args}");
        assert_eq!(run.json()["scores"][0]["complete"], false);
    }
    let mut inside = project.command("tiny.toml small large/1.in -s ../../right.py --json -");
    assert_eq!(group_scores(&Run::of(inside.current_dir(project.path("cases/sum")))), [10.0, 20.0, 0.0]);
    project.write("a.py", wrong_on("5"));
    assert_eq!(group_scores(&project.report("cases -s a.py --fail-fast")), [0.0; 3]);

    for (case, code) in [("input = '9 1'\nexpected = '10'\nskip = true", 0), ("input = '9 1'", 2)] {
        let run = project.write("cases/sum/large/3.toml", case).report("cases -s right.py");
        assert_eq!(group_scores(run.exits(code)), [10.0, 20.0, 0.0], "{case}");
    }
    let run = sum("[problems.Sum.groups.huge]\npoints = 5").report("cases -s right.py");
    assert_eq!(group_scores(run.exits(2).says("`huge` of Sum has no case")), [10.0, 20.0, 70.0, 0.0]);
}

#[test]
fn shards_merge_to_the_scores_of_a_whole_run() {
    if !have(&["python3"]) {
        return;
    }
    let project = sum("[problems.Sum.expect]\n'slow.py' = { score = 30 }\n'right.py' = { score = 90 }");
    let whole = project.report("");
    for number in 1..=4 {
        project.judge(&format!("--shard {number}/4 --json {number}.json")).exits(0);
    }
    let merged = project.report("merge 3.json 1.json 2.json 4.json");
    let again = project.write("whole.json", &whole.stdout).report("merge whole.json");
    for run in [merged, again] {
        run.exits(1).says("but gets 100");
        for key in ["scores", "expectations"] {
            assert_eq!(run.json()[key], whole.json()[key]);
        }
    }
    assert_eq!(project.report("merge 1.json 2.json 4.json").exits(2).json()["scores"][0]["complete"], false);
}

#[test]
fn each_protocols_checker_gives_partial_credit() {
    if !have(&["python3"]) {
        return;
    }
    for (protocol, output, answer, report) in [
        ("cms", "open(argv[3])", 2, "print(share)"),
        ("testlib", "open(argv[2])", 3, "share < 1 and (print('points', share, file=stderr), exit(7))"),
        (
            "kattis",
            "stdin",
            2,
            "print(share, file=open(argv[3] + 'score_multiplier.txt', 'w'), flush=True); exit(42)",
        ),
    ] {
        let project = sum("");
        let settings = format!("checker = 'check.py'\nprotocol = '{protocol}'\n");
        let excess = format!("int({output}.read()) - int(open(argv[{answer}]).read())");
        project.write("check.py", format!("from sys import *\nshare = [1, 0.25, 0][{excess}]\n{report}"));
        project.write("judge.toml", format!("{settings}{GROUPS}")).write("a.py", wrong_on("7"));
        let run = project.report_both_ways("cases -s a.py");
        assert_eq!(group_scores(run.exits(1).gives("AC AC AC WA AC AC")), [10.0, 5.0, 17.5], "{protocol}");

        if protocol == "cms" {
            project.write("judge.toml", format!("checker = 'check.py'\n{GROUPS}"));
            project.judge("cases -s a.py").exits(2).says("set `protocol = \"cms\"`");
            let run = project.write("judge.toml", settings).report("cases/sum -s a.py --csv a.csv");
            assert_eq!(run.exits(1).json()["scores"], json!([]));
            assert!(project.read("a.csv").contains(",WA,5,6,5,6,"));
        }
    }
}

#[test]
fn with_no_groups_a_declared_score_counts_the_cases_points() {
    if !have(&["python3"]) {
        return;
    }
    let project = sum("");
    project.write("judge.toml", "[problems.Sum.expect]\n'slow.py' = { score = 5 }");
    let score: Value = project.report("").exits(0).json()["scores"][0].clone();
    assert_eq!((&score["score"], &score["max"], &score["groups"]), (&json!(5.0), &json!(6.0), &json!([])));
}

#[test]
fn a_case_must_keep_its_groups_params() {
    let project = sum("");
    project.judge("check").exits(0);
    project.write("cases/sum/tiny/9.in", "2 2\n").write("cases/sum/tiny/9.ans", "4\n");
    project.judge("check").exits(2).says("tiny/9.in");
    let project = sum("");
    project.write("cases/sum/tiny/9.toml", "input = '2 2'\nexpected = '4'");
    project.judge("list cases").says("in the group `tiny`").says("9.toml:1");
}

#[test]
fn groups_may_share_cases_by_a_link_and_have_a_problems_name() {
    if !have(&["python3"]) {
        return;
    }
    let project = sum("[problems.Sum.groups.all]\npoints = 1\n[problems.Large]");
    std::fs::create_dir(project.path("cases/sum/all")).unwrap();
    std::os::unix::fs::symlink("../large", project.path("cases/sum/all/large")).unwrap();
    assert_eq!(group_scores(project.report("cases -s right.py").exits(0)), [10.0, 20.0, 70.0, 1.0]);
    assert_eq!(group_scores(&project.report("cases -s slow.py")), [10.0, 20.0, 0.0, 0.0]);
}

#[test]
fn a_mistake_in_a_group_is_named() {
    for (settings, words) in [
        ("[problems.Sum.groups.a]\nneeds = ['smal']", "did you mean `small`?"),
        ("[problems.Sum.groups.a]\nneeds = 'b'\n[problems.Sum.groups.b]\nneeds = 'a'", "`a` need itself"),
        ("[problems.Sum.groups.a]\npoint = 1", "did you mean `points`?"),
        ("[problems.Sum.groups.a]\npoints = -1", "from 0 to 1e9"),
        ("[problems.Sum.groups.a]\nparams.z = { range = [0, 1] }", "judge.toml:15"),
        ("[problems.Sum.groups.Tiny]", "not a name of its own"),
        ("[problems.Sum.groups.'../a']", "cannot be the name"),
        ("[problems.Other.groups.a]\nparams.n = {}", "need the problem's `signature` or `format`"),
        ("[problems.Sum.expect]\n'a.py' = {}", "expected a `score` or a `verdict`"),
        ("[problems.Sum.expect]\n'a.py' = { score = [2, 1] }", "the least score comes first"),
    ] {
        sum(settings).judge("check").exits(2).says(words);
    }
}
