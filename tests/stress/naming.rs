//! A problem is named by its name, its folder or its package, and what is saved for it is one of its cases.

use crate::support::{Project, have};
use crate::{printed, script};

/// A project with a generator, a right solution that repeats its input, and one that is wrong from 3 on.
fn echoes(files: &[(&str, &str)]) -> Project {
    let project = Project::with(files);
    script(&project, "gen", "echo $2");
    script(&project, "right", "cat");
    script(&project, "wrong", "read n; echo $((n % 3))");
    project
}

const FIND: &str = "-s wrong --reference right --generator gen --runs 100";

#[test]
fn a_path_has_the_settings_of_a_run_of_it() {
    let settings = "[problems.a]\nsolution = '../near'\nreference = '../right'\ntolerance = 1e-3";
    let project =
        echoes(&[("c/judge.toml", settings), ("c/cases/a/1.in", "1\n"), ("c/cases/a/1.out", "1\n")]);
    script(&project, "near", "read n; echo $n.0001");
    for path in ["c/cases/a", "c/cases/a/", "c/cases/a/1.in", "c/cases", "c"] {
        project.judge(&format!("stress {path} --generator gen --runs 30")).exits(0);
        project.judge(&format!("try {path} 5")).exits(0).says("5.0001");
    }
    project.judge(&format!("stress c/cases/a {FIND}")).exits(1).says("saved as c/cases/a/found.toml");
    project.judge("add c/cases/a 9").exits(0).says("c/cases/a/added.toml");
    project.report("c/cases").exits(0).gives("AC AC AC");
    assert!(!project.path("cases").exists() && !project.path("judge.toml").exists());
}

#[test]
fn a_path_that_is_not_one_problem_is_refused() {
    let project = echoes(&[("judge.toml", "[problems.A]\n[problems.B]")]);
    project.judge("add A 1 --expected 1").exits(0);
    project.judge("add B 1 --expected 1").exits(0);
    project.judge(&format!("stress cases {FIND}")).exits(2).says("several problems: A, B");
    project.judge(&format!("stress cases/c {FIND}")).exits(2).says("no such problem or path");
    project.judge("check").exits(0).says("2 cases");
}

#[test]
fn what_is_saved_for_a_new_problem_can_be_run_tried_and_added_to() {
    let project = echoes(&[]);
    project.judge(&format!("stress Echo {FIND} --tolerance 1e-3")).exits(1).says("added a table for Echo");
    project.judge("check").exits(0);
    project.judge("try Echo 5").exits(0).says("2\n");
    project.judge("add Echo 1").exits(0);
    project.judge("add Echo 2 --expected 2.0001").exits(0);
    project.report("").gives("AC AC WA");
    project.judge("stress Echo --runs 100").exits(1).never_says("added a table");
    project.judge("check").exits(0).says("3 cases");
}

#[test]
fn a_folder_of_pairs_gets_another_pair() {
    let project = echoes(&[("t/1.in", "1\n"), ("t/1.out", "1\n")]);
    for _ in 0..2 {
        let run = project.judge(&format!("stress t {FIND}"));
        project.report(&printed(run.exits(1).says("saved as t/found-1.in"), "rerun:")).gives("WA");
    }
    project.judge("add t 2 --reference right").exits(0).says("t/added-1.in");
    project.judge("try t 4 -s right").exits(0).says("4\n");
    script(&project, "crash", "read n; [ $n -lt 5 ]");
    project.judge("stress t -s crash --generator gen").exits(1).says("which is no case");
    project.report("t -s wrong").exits(1).gives("AC AC WA").never_says("warning");
    assert!(!project.path("judge.toml").exists());
}

#[test]
fn a_package_keeps_its_settings_and_gets_the_find() {
    if !have(&["python3"]) {
        return;
    }
    let project = echoes(&[
        ("p/problem.yaml", "name: P\nvalidator_flags: float_tolerance 1e-4\n"),
        ("p/data/secret/1.in", "1\n"),
        ("p/data/secret/1.ans", "1\n"),
        ("p/submissions/accepted/near.py", "print(int(input()) + 1e-6)"),
        ("p/input_validators/not_three.py", "raise SystemExit(43 if input() == '3' else 42)"),
    ]);
    let near = "-s p/submissions/accepted/near.py --reference right --generator gen --runs 20";
    project.judge(&format!("stress p {near}")).exits(0).says("the time limit of p is");
    project.judge(&format!("stress p {FIND}")).exits(1).says("saved as p/data/secret/found-1.in");
    assert_eq!(project.read("p/data/secret/found-1.in"), "4\n");
    project.judge("add p 3 --expected 3").exits(2).says("not_three.py");
    project.judge("add p 1 --expected 1.00001").exits(0);
    project.judge("try p 8 -s right").exits(0).says("8\n");
    project.report("p").exits(0).gives("AC AC AC");
}

#[test]
fn a_generators_line_is_no_shell() {
    let project = echoes(&[]);
    let stress = |line: &str| project.judge(&format!("stress A -s right --runs 40 --generator \"{line}\""));
    for line in ["gen | head -1", "gen {seed} >in.txt", "gen|sort"] {
        stress(line).exits(2).says("no shell runs it");
    }
    stress("gen '|' {seed}").exits(0).never_says("warning");
    stress("gen 1 {size}").exits(0).says("`{size}` but no `{seed}`").never_says("first of the two");
}
