//! `judge generate`: what it makes, what it makes again, and what it leaves alone.

mod coverage;
mod harden;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeMap;
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use support::{Project, have};

const PROBLEM: &str = r#"
[problems.Sum]
reference = "sum.py"
solution = "sum.py"
format = "n\na[n]"
params.n.range = [1, 300]
params.a.each.range = [-1000, 1000]
"#;

const SUM: &str = "input()\nprint(sum(map(int, input().split())))\n";

/// Each call leaves a line in `calls`.
const GENERATOR: &str = "import os, random, sys
print(*sys.argv[1:], file=open(os.path.join(os.path.dirname(__file__), 'calls'), 'a'))
random.seed(sys.argv[-1])
n = int(sys.argv[1])
print(n)
print(*(random.randint(-1000, 1000) for _ in range(n)))
";

fn sum_with(groups: &str) -> Option<Project> {
    if !have(&["python3"]) {
        return None;
    }
    let project = Project::with(&[("sum.py", SUM), ("gen.py", GENERATOR), ("calls", "")]);
    set_groups(&project, groups);
    Some(project)
}

fn set_groups(project: &Project, groups: &str) {
    project.write("judge.toml", format!("{PROBLEM}{groups}\n"));
}

fn small(keys: &str) -> String {
    format!("[problems.Sum.groups.small]\npoints = 100\nparams.n.range = [1, 10]\n{keys}\n")
}

/// The files that are not hidden, by their paths below `cases/sum`.
fn files(project: &Project) -> BTreeMap<String, String> {
    let root = project.path("cases/sum");
    let entries =
        walkdir::WalkDir::new(&root).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let shown = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let read = |entry: walkdir::DirEntry| {
        let name = entry.path().strip_prefix(&root).unwrap().display().to_string();
        (name, fs::read_to_string(entry.path()).unwrap())
    };
    shown.map(read).collect()
}

/// The generator's arguments since the last time, sorted.
fn calls(project: &Project) -> Vec<String> {
    let mut calls: Vec<_> = project.read("calls").lines().map(String::from).collect();
    project.write("calls", "");
    calls.sort();
    calls
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

#[track_caller]
fn assert_no_answer_is_wrong(files: &BTreeMap<String, String>) {
    for (name, answer) in files {
        if let Some(stem) = name.strip_suffix(".ans") {
            let sum: i64 = numbers(&files[&format!("{stem}.in")])[1..].iter().sum();
            assert_eq!(numbers(answer), [sum], "{name}");
        }
    }
}

#[test]
fn tests_are_the_same_bytes_in_any_folder_and_on_any_number_of_threads() {
    let groups = small("draw = 6\ngenerate = ['gen.py 5 {seed}', 'gen.py 5 {seed}', 'gen.py 7']");
    let (Some(first), Some(second)) = (sum_with(&groups), sum_with(&groups)) else { return };
    first.judge("generate -j1").exits(0).says("Sum: 9 made");
    second.judge("generate cases/sum -j4").exits(0);
    assert_eq!(files(&first), files(&second));
    assert_eq!(files(&first).len(), 18);
    assert_no_answer_is_wrong(&files(&first));

    let [one, other, bare] = &calls(&first)[..] else { panic!("three calls") };
    assert!(one != other && numbers(one).len() == 2 && bare == "7");
    assert_eq!(first.report("").exits(0).json()["scores"][0]["score"], 100.0);
}

#[test]
fn only_what_changed_is_made_again() {
    let Some(project) = sum_with(&small("draw = 3\ngenerate = ['gen.py 5', 'gen.py 6']")) else { return };
    project.judge("generate").exits(0);
    let before = files(&project);
    calls(&project);
    project.write("gen.py", GENERATOR).judge("generate").exits(0).says("Sum: 5 unchanged");

    set_groups(&project, &small("draw = 4\ngenerate = ['gen.py 5', 'gen.py 6', 'gen.py 8']"));
    project.judge("generate").exits(0).says("Sum: 2 made, 5 unchanged");
    assert_eq!(calls(&project), ["8"]);

    project
        .write("sum.py", SUM.replace("print(", "print('=', "))
        .judge("generate")
        .exits(0)
        .says("Sum: 7 answered");
    assert!(calls(&project).is_empty() && project.read("cases/sum/small/gen-01.ans").starts_with('='));

    set_groups(&project, &small("draw = 3\ngenerate = ['gen.py 5', 'gen.py 6']"));
    project.write("sum.py", SUM).judge("generate").exits(0).says("Sum: 5 answered, 2 removed");
    assert_eq!(files(&project), before);

    project.write("shared.py", "LEAST = 0").write("gen.py", format!("from shared import LEAST\n{GENERATOR}"));
    project.judge("generate").exits(0);
    calls(&project);
    project.write("shared.py", "LEAST = 1").judge("generate").exits(0);
    assert_eq!(calls(&project), ["5", "6"]);
}

#[test]
fn a_file_that_it_did_not_make_is_never_touched() {
    let Some(project) = sum_with(&small("generate = ['gen.py 3', 'gen.py 4', 'gen.py 5', 'gen.py 6']"))
    else {
        return;
    };
    let mine = [("gen-01.in", "1\n7\n"), ("gen-01.out", "7\n"), ("gen-02.ans", "mine\n"), ("notes.md", "")];
    for (name, text) in mine {
        project.write(&format!("cases/sum/small/{name}"), text);
    }
    project.judge("generate").exits(0).says("2 made, 2 kept as yours").says("gen-01.in").says("gen-02.ans");
    let edited = [("gen-03.in", "2\n1 1\n"), ("gen-04.ans", "edited\n")];
    for (name, text) in edited {
        project.write(&format!("cases/sum/small/{name}"), text);
    }
    let input = project.read("cases/sum/small/gen-04.in");

    for groups in [small("generate = ['gen.py 7', 'gen.py 8', 'gen.py 9', 'gen.py 10']"), small("")] {
        set_groups(&project, &groups);
        project.judge("generate Sum").exits(0);
        let made = [("gen-03.ans", "2\n"), ("gen-04.in", &input)];
        let all = mine.iter().chain(&edited).chain(&made);
        assert_eq!(
            files(&project),
            all.map(|(name, text)| (format!("small/{name}"), text.to_string())).collect()
        );
    }
}

#[test]
fn a_copy_without_the_journal_is_known_by_its_bytes() {
    let Some(project) = sum_with(&small("draw = 2\ngenerate = ['gen.py 3']")) else { return };
    project.judge("generate").exits(0);
    fs::remove_file(project.path("cases/sum/.judge-generated")).unwrap();
    project.judge("generate").exits(0).says("Sum: 3 unchanged").never_says("warning");
}

#[test]
fn an_input_written_by_hand_is_validated_and_then_answered() {
    let Some(project) = sum_with(&small("draw = 1")) else { return };
    project
        .write("cases/sum/example.in", "2\n3 4\n")
        .write("cases/sum/small/long.in", format!("11\n{}", "1 ".repeat(11)));
    project.judge("check").exits(2).says("`n` is 11").says("2 inputs of Sum have no answer yet");
    project.judge("generate").exits(2).says("not answered").says("1 made, 1 answered, 1 failed");
    assert!(!project.path("cases/sum/small/long.ans").exists());

    project.write("cases/sum/small/long.in", "1\n1\n").write("cases/sum/example.in", "2\n3 5\n");
    project.judge("check").exits(0).says("no answer yet");
    project.judge("generate").exits(0).says("2 answered, 1 unchanged");
    assert_no_answer_is_wrong(&files(&project));
}

#[test]
fn an_illegal_input_is_not_written() {
    let Some(project) = sum_with(&small("generate = ['gen.py 11', 'gen.py x', 'gen.py 3', 'gen.py 4']"))
    else {
        return;
    };
    let run = project.judge("generate");
    run.exits(2).says("`gen.py 11` gives an input that is illegal in the group `small`").says("ValueError");
    assert_eq!(
        Vec::from_iter(files(&project).into_keys()).join(" ").replace("small/gen-0", ""),
        "3.ans 3.in 4.ans 4.in"
    );

    // A new validator is asked of the old inputs too, and draws pass over what it rejects.
    project.write("even.py", "import sys\nsys.exit(int(input()) % 2)");
    set_groups(
        &project,
        &format!(
            "validator = 'even.py'\n{}",
            small("draw = 8\ngenerate = ['gen.py 1', 'gen.py 2', 'gen.py 3']")
        ),
    );
    project.judge("generate").exits(2).says("`gen.py 3` gives an input that is illegal").says("9 made");
    assert!(
        files(&project).iter().all(|(name, text)| !name.contains("drawn")
            || name.ends_with("ans")
            || numbers(text)[0] % 2 == 0)
    );
}

#[test]
fn a_reference_that_fails_leaves_the_input_and_no_answer() {
    let Some(project) = sum_with(&small("generate = ['gen.py 3']")) else { return };
    project.judge("generate").exits(0);
    set_groups(&project, &small("generate = ['gen.py 4']"));
    project
        .write("sum.py", "raise KeyError")
        .judge("generate")
        .exits(2)
        .says("the reference, sum.py, gets RE")
        .says("KeyError");
    assert_eq!(Vec::from_iter(files(&project).into_keys()), ["small/gen-01.in"]);

    project.write("sum.py", SUM).write("never.py", "import sys\nsys.exit(1)");
    set_groups(&project, &format!("checker = 'never.py'\n{}", small("generate = ['gen.py 4']")));
    project.judge("generate").exits(2).says("gets WA against its own answer");
}

#[test]
fn a_generator_that_ignores_its_seed_is_named_once_that_shows() {
    let Some(project) = sum_with(&small("generate = ['gen.py 9']")) else { return };
    project.write("gen.py", GENERATOR.replace("sys.argv[-1]", "")).judge("generate").exits(0);
    fs::remove_file(project.path("cases/sum/small/gen-01.in")).unwrap();
    project.judge("generate").exits(0).says("gives another input than it did the last time");
    assert_no_answer_is_wrong(&files(&project));
}

#[test]
fn a_kill_leaves_no_wrong_answer_and_the_next_run_finishes() {
    let lines = |n: usize| small(&format!("generate = {:?}", vec![format!("gen.py {n} {{seed}}"); 12]));
    let Some(project) = sum_with(&lines(1)) else { return };
    project.judge("generate").exits(0);
    for n in 2..=6 {
        set_groups(&project, &lines(n));
        calls(&project);
        let mut judge = project.command("generate").stdout(Stdio::null()).spawn().unwrap();
        while project.read("calls").lines().count() < 2 * n - 1 && judge.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(1));
        }
        judge.kill().unwrap();
        judge.wait().unwrap();
        assert_no_answer_is_wrong(&files(&project));
    }
    project.judge("generate").exits(0).never_says("kept");
    let whole = sum_with(&lines(6)).unwrap();
    whole.judge("generate").exits(0);
    assert_eq!(files(&project), files(&whole));
}

#[test]
fn what_is_missing_from_the_settings_is_named() {
    let Some(project) = sum_with("") else { return };
    project.judge("generate").exits(2).says("no problem asks for tests");
    project.judge("generate Summ").exits(2).says("did you mean `Sum`?");
    set_groups(&project, &small("generate = ['gen.py 3 | sort']"));
    project.judge("generate").exits(2).says("no shell runs it");
    set_groups(&project, &small("draw = -1"));
    project.judge("generate").exits(2).says("judge.toml:").says("expected a number of tests");
    project
        .write("judge.toml", "[problems.Sum.groups.all]\ndraw = 1")
        .judge("generate")
        .exits(2)
        .says("needs the problem's `format`");
    project.write("judge.toml", "[problems.Sum.groups.all]\ngenerate = 'gen.py 1'");
    project.judge("generate").exits(2).says("has no `reference`");
    assert!(!project.path("cases").exists());
}

#[test]
fn a_folder_named_generate_that_holds_cases_is_still_a_path() {
    let Some(project) = sum_with(&small("draw = 1")) else { return };
    project.write("generate/more.py", "").judge("generate").exits(0).says("1 made");
    project.write("generate/1.in", "1\n5\n").write("generate/1.ans", "5\n");
    project.report("generate -s sum.py").exits(0).gives("AC");
}

#[test]
fn a_group_that_lacks_a_generators_test_earns_nothing() {
    let Some(project) = sum_with(&small("generate = ['gen.py 5 {seed}', 'gen.py 200 {seed}']")) else {
        return;
    };
    project.judge("generate").exits(2);
    project.judge("check").exits(2).says("the group `small` of Sum lacks");
    project.judge("--json report.json").exits(2).says("gen-02.in");
    let report: serde_json::Value = serde_json::from_str(&project.read("report.json")).unwrap();
    assert_eq!(report["scores"][0]["score"].as_f64(), Some(0.0));
}

#[test]
fn a_group_may_have_its_problems_name() {
    let Some(project) = sum_with("groups.sum = { draw = 2, points = 7 }") else { return };
    project.judge("generate").exits(0);
    assert_eq!(project.report("").exits(0).json()["scores"][0]["score"].as_f64(), Some(7.0));
}

#[test]
fn a_reference_that_prints_nothing_and_a_folder_that_is_no_group_get_warnings() {
    let Some(project) = sum_with(&small("draw = 2")) else { return };
    project.write("sum.py", "def main(): print(0)");
    for command in ["generate", "check"] {
        project.judge(command).exits(0).says("every answer of Sum is blank").never_says("is no group");
    }
    project.write("cases/sum/smal/1.in", "1\n5\n").write("cases/sum/smal/1.ans", "5\n");
    project.judge("check").exits(0).says("`smal` is no group of Sum").never_says("is blank");
}

#[test]
fn a_validator_that_refuses_everything_removes_no_test() {
    let Some(project) = sum_with(&small("draw = 2")) else { return };
    project.judge("generate sum.py").exits(0);
    set_groups(project.write("no.py", "exit(1)"), &format!("validator = 'no.py'\n{}", small("draw = 2")));
    project.judge("generate").exits(2).says("none was found");
    assert!(project.path("cases/sum/small/drawn-02.ans").exists());
}

#[test]
fn groups_with_no_points_leave_each_case_its_own() {
    let Some(project) = sum_with("groups.small.draw = 2") else { return };
    project.judge("generate").exits(0);
    project.judge("--csv -").exits(0).says("Sum,AC,2,2,2,2,");
}

#[test]
fn a_group_that_lacks_a_drawn_test_cannot_pass() {
    let Some(project) = sum_with(&small("draw = 3")) else { return };
    project.write("cases/sum/small/own.in", "1\n5\n").write("cases/sum/small/own.ans", "5\n");
    project.judge("cases").exits(2).says("lacks `drawn-01.in`");
    project.judge("generate").exits(0);
    project.judge("cases").exits(0);
    for file in ["drawn-02.in", "drawn-02.ans"] {
        fs::remove_file(project.path("cases/sum/small").join(file)).unwrap();
    }
    project.judge("cases").exits(2).says("lacks `drawn-02.in`");
}
