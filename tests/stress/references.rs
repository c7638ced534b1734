//! A reference is checked before it is trusted, and what it did not answer is no pass.

use crate::support::{Project, have};
use crate::{found, max, max_by, printed, script};

const EXAMPLE: &str = "input = [1, 7]\nexpected = 7\n";

#[test]
fn a_reference_that_fails_a_case_is_refused_by_stress_and_by_add() {
    if !have(&["python3"]) {
        return;
    }
    for (body, verdict) in [("return a[0]", "WA"), ("return max(a) // (2 - len(a))", "RE")] {
        let project = max("", "return max(a)");
        project.write("right.py", max_by(body)).write("cases/max/examples.toml", EXAMPLE);
        for command in
            ["stress Max --seed 1", "add Max [5]", "stress Max --reference Max.py --reference right.py"]
        {
            let run = project.judge(command);
            run.exits(2).says(verdict).says("examples.toml:1").says("the reference, right.py, failed one of");
        }
        assert_eq!(project.path("cases/max").read_dir().unwrap().count(), 1);
    }
}

#[test]
fn a_reference_is_checked_on_pairs_and_may_be_too_slow_for_some() {
    let project =
        Project::with(&[("t/1.in", "1\n"), ("t/1.out", "1\n"), ("t/2.in", "999\n"), ("t/2.out", "999\n")]);
    script(&project, "gen", "echo $(($1 % 100))");
    script(&project, "right", "cat");
    script(&project, "brute", "read n; while [ $n = 999 ]; do :; done; echo $n");
    script(&project, "small", "read n; echo $((n % 100))");
    let stress = |reference| {
        project.judge(&format!("stress t -s right --generator gen --runs 3 --reference {reference}"))
    };
    stress("brute").exits(0).says("checked on 1 of 2 cases");
    stress("small").exits(2).says("t/2.in");
}

#[test]
fn one_hang_of_the_reference_does_not_end_the_comparing() {
    if !have(&["python3"]) {
        return;
    }
    let project = max("", "return max(a[:5])");
    project.write("right.py", max_by("while len(a) == 3: pass\n        return max(a)"));
    project.judge("stress Max --seed 1 --runs 2000 --shrink-for 1ms").exits(1).says("FAIL WA");
}

#[test]
fn a_search_that_compared_few_inputs_is_no_pass() {
    let project = Project::new();
    script(&project, "gen", "echo $1; seq $2");
    script(&project, "right", "wc -l");
    script(&project, "brute", "n=$(wc -l); while [ $n -gt 2 ]; do :; done; echo $n");
    let run = project.judge("stress A -s right --reference brute --generator gen --runs 60 --for 5s -j 1");
    run.exits(2).says("most inputs went uncompared").never_says("PASS");
}

#[test]
fn two_references_must_agree() {
    if !have(&["python3"]) {
        return;
    }
    let project = max("", "return max(a[:3])");
    project.write("same.py", max_by("return sorted(a)[-1]")).write("other.py", max_by("return max(a[:2])"));
    let run = project.judge("stress Max --reference right.py --reference other.py --seed 1 --runs 2000");
    run.exits(1).says("other.py (+) disagrees with right.py (-)").says("`skip`");
    assert!(found(&project, "max").get("expected").is_none());
    project.judge(&printed(&run, "replay:")).exits(1).says("other.py (+)");
    project.judge("add Max [0,0,1] --reference right.py --reference other.py").exits(2).says("disagree");

    let run = project.judge("stress Max --reference right.py --reference same.py --seed 1 --runs 2000");
    run.exits(1).says("Max.py (+) disagrees with right.py and same.py (-)");
    project.report(&printed(&run, "rerun:")).gives("WA");
}

#[test]
fn with_several_answers_only_crashes_and_limits_are_sought() {
    if !have(&["python3"]) {
        return;
    }
    let project = max("several_answers = true\n", "return min(a)");
    project.write("cases/max/examples.toml", "input = [1, 7]\nexpected = 3\n");
    project.judge("stress Max --runs 30").exits(0).says("several answers");
    project.write("Max.py", max_by("return 1 // (30 - len(a))"));
    let run = project.judge("stress Max --seed 1 --runs 100 --shrink-for 1ms");
    project.report(&printed(run.exits(1), "rerun:")).gives("RE");

    script(&project, "same", "cmp -s $2 $3");
    project.judge("stress Max --checker same").exits(2).says("failed one of the problem's own cases");
}

#[test]
fn add_refuses_another_answer_to_an_input_that_has_one() {
    let project = Project::with(&[("judge.toml", "[problems.A]\ntolerance = 1e-3"), ("cases/a/1.in", "1\n")]);
    project.write("cases/a/1.out", "0.5\n");
    project.judge("add A 1 --expected 0.6").exits(2).says("cases/a/1.in").says("another answer");
    project.judge("add A 1 --expected 0.50001").exits(0);
    project.judge("add A 2 --expected 7").exits(0);
    project.judge("add A 2 --expected 8").exits(2).says("added.toml").says("another answer");
    project.judge("check").exits(0).says("3 cases");
}

#[test]
fn a_references_log_is_the_answer_of_an_interactor_that_only_logs() {
    if !have(&["python3"]) {
        return;
    }
    let logger = "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\nopen(sys.argv[2], 'w').write(input())";
    let checker =
        "import sys\nsys.exit(open(sys.argv[2]).read().split() != open(sys.argv[3]).read().split())";
    for (more_keys, example, exit) in [
        ("", "input = '1'\nexpected = '2'", 1),
        ("checker = 'check.py'", "input = '1'\nexpected = '2'", 1),
        ("", "input = '1'", 0),
    ] {
        let table = "[problems.P]\ninteractor = 'log.py'\nreference = 'right.py'\nformat = 'n'\nparams.n.range = [1, 9]";
        let project = Project::with(&[
            ("judge.toml", &format!("{table}\n{more_keys}")),
            ("cases/p/examples.toml", example),
            ("log.py", logger),
            ("check.py", checker),
            ("right.py", "print(2 * int(input()))"),
            ("wrong.py", "print(1 + int(input()))"),
        ]);
        project.judge("stress P -s wrong.py --seed 1 --runs 20").exits(exit);
        project.judge("-s wrong.py").exits(exit);
        project.judge("-s right.py").exits(0);
    }
}
