//! Standard input with no generator: from a `format`, or from a guess at one.

use crate::support::{Project, have};
use crate::{found, printed};

const DESCRIBED: &str = r#"
[problems.Max]
format = """
t
repeat t {
  n
  a[n]
}
"""
rules = ["sum(n) <= 2000"]
params = { t.range = [1, 100], n.range = [1, 2000], a.each.range = [1, 1000000000] }
"#;

/// A program that prints this expression of `a` for each sub-test.
fn for_each_array(expression: &str) -> String {
    format!(
        "for _ in range(int(input())):\n    input()\n    a = list(map(int, input().split()))\n    print({expression})\n"
    )
}

fn max(settings: &str, wrong: &str) -> Project {
    Project::with(&[
        ("judge.toml", settings),
        ("right.py", &for_each_array("max(a)")),
        ("wrong.py", &for_each_array(wrong)),
        (
            "cases/max/examples.toml",
            "input = \"3\\n2\\n40 7\\n1\\n5\\n4\\n9 9 3 1\\n\"\nexpected = \"40\\n5\\n9\\n\"",
        ),
    ])
}

const STRESS: &str = "stress Max -s wrong.py --reference right.py --seed 1 --runs 3000";

fn found_input(project: &Project) -> String {
    found(project, "max")["input"].as_str().unwrap().to_owned()
}

#[test]
fn a_format_is_all_that_a_search_needs_and_cores_do_not_change_its_result() {
    if !have(&["python3"]) {
        return;
    }
    let inputs = ["-j 1", "-j 3"].map(|jobs| {
        let project = max(DESCRIBED, "max(a[:3])");
        let run = project.judge(&format!("{STRESS} {jobs} --shrink-for 10m"));
        run.exits(1).says("wrong.py (+) disagrees with right.py (-)").never_says("warning");
        project.report(&printed(&run, "rerun:")).gives("WA");
        project.judge("check").exits(0);
        found_input(&project)
    });
    assert!(inputs[0].len() <= "1\n4\n1 1 1 2\n".len(), "{inputs:?}");
    assert_eq!(inputs[0], inputs[1]);
}

#[test]
fn a_constant_in_a_source_or_in_the_table_is_drawn() {
    if !have(&["python3"]) {
        return;
    }
    for (settings, number) in [("", "73519"), ("constants = [73519]", "int('HI1', 36) + 50838")] {
        let project = max(&format!("{DESCRIBED}{settings}"), &format!("0 if {number} in a else max(a)"));
        project.judge(STRESS).exits(1);
        assert_eq!(found_input(&project), "1\n1\n73519\n");
    }
}

#[test]
fn with_only_samples_the_guess_is_shown_and_can_be_pasted() {
    if !have(&["python3"]) {
        return;
    }
    let project = max("[problems.Max]", "a[0]");
    let run = project.judge(STRESS);
    run.exits(1).says("this input may be illegal").says("guessed");
    assert!(found_input(&project).len() <= "1\n2\n1 2\n".len(), "{run}");

    let from_the_table = &run.stderr[run.stderr.find("[problems.Max]").unwrap()..];
    project.write("judge.toml", &from_the_table[..from_the_table.find("warning").unwrap()]);
    project.judge("check").exits(0);
    project.judge(STRESS).exits(1).never_says("warning");
}

#[test]
fn under_unread_sentences_an_input_that_crashes_the_reference_is_passed_over() {
    if !have(&["python3"]) {
        return;
    }
    let project = max(
        &format!("{DESCRIBED}unread = ['The first array does not hold exactly three numbers.']"),
        "max(a)",
    );
    project.write("right.py", for_each_array("max(a) + 0 // (_ > 0 or len(a) != 3)"));
    project
        .judge(&STRESS.replace("3000", "70"))
        .exits(0)
        .says("exactly three")
        .says("the reference crashed on");
    project.write("wrong.py", for_each_array("a[0]"));
    project.judge(STRESS).exits(1).says("this input may be illegal").says("`unread`");
}

#[test]
fn draw_prints_one_legal_input_for_each_seed_and_size() {
    let project = max(DESCRIBED, "");
    let draw = |flags: &str| project.judge(&format!("draw Max {flags}")).exits(0).stdout.clone();
    let (small, large) = (draw("--seed 5 --size 1"), draw("--seed 5 --size 100"));
    assert!(small.len() < 60 && large.len() > 1000, "{small}{large}");
    assert_eq!(large, draw("--seed 5 --size 100"));
    assert_ne!(large, draw("--seed 6 --size 100"));
    for (name, input) in [("small", small), ("large", large), ("any", draw(""))] {
        project.write(&format!("cases/max/{name}.in"), input).write(&format!("cases/max/{name}.ans"), "");
    }
    project.judge("check").exits(0).says("4 cases");
    project.judge("draw Max --size 101").exits(2);
    assert!(project.judge("draw SlideGame --seed 1").exits(0).stdout.starts_with('"'));
}

#[test]
fn a_folder_called_draw_is_still_judged_if_it_holds_cases() {
    let project = Project::with(&[("draw/picture.png", "")]);
    project.judge("draw").exits(2).says("<PROBLEM>");
    project.write("draw/a.toml", "problem = 'SkipStones'\ninput = '.'\nexpected = 1");
    for command in ["draw", "-v draw", "-t 1 draw draw/a.toml"] {
        project.report(command).exits(0).gives("AC");
    }
    assert!(project.judge("draw SkipStones").exits(0).stdout.starts_with('"'));
}

#[test]
fn a_plain_run_shows_the_sub_test_that_differs() {
    if !have(&["python3"]) {
        return;
    }
    let arrays = (1..=40).map(|n| if n == 33 { "2\n7001 7002\n".into() } else { format!("1\n{n}\n") });
    let answers = (1..=40).map(|n| format!("{}\n", if n == 33 { 7002 } else { n }));
    let (input, answer) = (format!("40\n{}", String::from_iter(arrays)), String::from_iter(answers));
    for settings in [DESCRIBED, "[problems.Max]"] {
        let project = max(settings, "a[0]");
        project.write("cases/max/1.in", &input).write("cases/max/1.out", &answer);
        project.judge("-s wrong.py").exits(1).says("sub-test 33 of 40, from line 66").says("7001 7002");
    }
}

#[test]
fn a_wrong_answer_says_that_there_may_be_several() {
    if !have(&["python3"]) {
        return;
    }
    let project = max("[problems.Max]\nseveral_answers = true", "min(a)");
    project.judge("-s wrong.py").exits(1).says("may be right").says("`checker`");
    project.write("judge.toml", "[problems.Max]").judge("-s wrong.py").exits(1).never_says("may be right");
}
