//! A source file in place of a PATH or a PROBLEM: it finds its own problem, and never a wrong one.

mod support;

use serde_json::{Value, json};
use support::listener::{receive, receive_with};
use support::{Project, have};

const SUM: &str = "print(sum(map(int, input().split())))";
const CASE: &str = "input = \"1 2\\n\"\nexpected = '3'";

/// A project with these problems, each of which has a case that [`SUM`] passes.
fn contest(settings: &str, problems: &[&str]) -> Project {
    let tables: String = problems.iter().map(|name| format!("[problems.{name}]\n")).collect();
    let project = Project::with(&[("judge.toml", &(tables + settings))]);
    for name in problems {
        project.write(&format!("cases/{name}/examples.toml"), CASE);
    }
    project
}

/// The problems that a run of these files judges.
#[track_caller]
fn judged(project: &Project, files: &str) -> String {
    for file in files.split(' ') {
        project.write(file, SUM);
    }
    let report = project.report(files).exits(0).json();
    let results = report["results"].as_array().unwrap();
    let mut problems: Vec<_> = results.iter().map(|result| result["problem"].as_str().unwrap()).collect();
    problems.dedup();
    problems.join(" ")
}

/// Every command refuses the file, and lists the choices.
#[track_caller]
fn is_in_doubt(project: &Project, file: &str, choices: &str) {
    project.write(file, SUM);
    for command in ["", "check", "stress", "draw", "try", "add --expected 3"] {
        project.judge(&format!("{command} {file}")).exits(2).says(choices).never_says("PASS");
    }
}

fn task(name: &str, round: u32) -> Value {
    json!({ "name": name, "group": format!("Arena - Round {round}") })
}

#[test]
fn a_file_finds_its_problem_by_the_settings_its_name_or_its_letter() {
    if !have(&["python3"]) {
        return;
    }
    let settings = "solution = 'a.py'\nreference = 'plain.py'\n";
    let project = contest(settings, &["a_first", "b_second", "c1_easy", "c2_hard", "last"]);
    for (files, problems) in [
        ("a.py", "last"),
        ("plain.py", "last"),
        ("a_slow.py", "last"),
        ("AFirst.py", "a_first"),
        ("second.py", "b_second"),
        ("B.py", "b_second"),
        ("b_brute.py", "b_second"),
        ("other/a.py", "a_first"),
        ("b/src/main.py", "b_second"),
        ("b_second/attempt.py", "b_second"),
        ("c2.py b.py", "b_second c2_hard"),
    ] {
        assert_eq!(judged(&project, files), problems, "{files}");
    }
    is_in_doubt(&project, "last/b.py", "`last` and `b_second`");
    for file in ["c.py", "z.py", "main.py", "b_tree.py"] {
        project.write(file, SUM).judge(file).exits(2).says("matches no problem").says("`c1_easy`, `c2_hard`");
    }
    project.report("c.py -p c1_easy").exits(0).gives("AC");
    project.report("c.py cases/c1_easy").exits(0).gives("AC");
}

#[test]
fn the_only_problem_is_taken_unless_the_file_names_another() {
    if !have(&["python3"]) {
        return;
    }
    let project = contest("", &["a_first"]);
    assert_eq!(judged(&project, "main.py"), "a_first");
    for file in ["b.py", "knapsack.py"] {
        project.write(file, SUM).judge(file).exits(2).says("there is only `a_first`");
    }
    assert_eq!(judged(&contest("", &["sum"]), "a.py"), "sum");
}

#[test]
fn folders_of_tests_and_packages_need_no_settings() {
    if !have(&["python3"]) {
        return;
    }
    let pair = |project: &Project, folder: &str| {
        project.write(&format!("{folder}/1.in"), "1 2\n").write(&format!("{folder}/1.ans"), "3\n");
    };
    let project = Project::new();
    project.write("a.py", SUM).judge("a.py").exits(2).says("there is no problem here");
    pair(&project, "cases/a");
    pair(&project, "cases/c_third");
    assert_eq!(judged(&project, "a.py c.py"), "a c_third");
    project.write("b.py", SUM).judge("b.py").exits(2).says("`a` and `c_third`");

    pair(&project, "flat/cases");
    assert_eq!(judged(&project, "flat/any.py"), "cases");
    pair(&project, "adding/data/secret");
    project.write("adding/problem.yaml", "name: Adding");
    assert_eq!(judged(&project, "adding/submissions/accepted/a.py"), "adding");
}

#[test]
fn an_input_that_looks_like_source_is_still_a_case() {
    if have(&["python3"]) {
        let project =
            Project::with(&[("t/input1.calc", "1 2\n"), ("t/output1.calc", "3\n"), ("sum.py", SUM)]);
        project.write("judge.toml", "languages.calc = { extensions = ['calc'], run = 'bc {source}' }");
        project.report("t/input1.calc -s sum.py").exits(0).gives("AC");
    }
}

#[test]
fn a_letter_is_of_the_contest_that_was_sent_last() {
    if !have(&["python3"]) {
        return;
    }
    let project = contest("", &["a_by_hand"]);
    receive(&project, [task("A. One", 1), task("B. Two", 1), task("A. Three", 2), task("C plus Plus", 2)]);
    assert_eq!(judged(&project, "a.py"), "a_three");
    project.judge("a.py").says("a.py is taken for a_three, of Arena - Round 2");
    is_in_doubt(&project, "b.py", "Arena - Round 2 has no B here; did you mean an earlier one, `b_two`?");
    project.write("c.py", SUM).judge("c.py").exits(2);

    receive(&project, [task("B. Two", 1)]);
    assert_eq!(judged(&project, "a.py b.py"), "a_one b_two");
    project.write("judge.toml", project.read("judge.toml") + "[problems.a_newer]\n");
    is_in_doubt(&project, "a.py", "`a_newer` and `a_one`");
}

#[test]
fn the_file_of_an_earlier_round_is_not_taken_for_either_in_silence() {
    if !have(&["python3"]) {
        return;
    }
    let project = Project::new();
    receive_with("--lang python", &project, [task("A. One", 1), task("B. Two", 1)]);
    receive(&project, [task("A. Three", 2)]);
    is_in_doubt(&project, "a.py", "`a_three` and `a_one`");

    std::fs::remove_file(project.path("b.py")).unwrap();
    receive_with("--lang python", &project, [task("B. Four", 2)]).says("wrote b.py");
    assert_eq!(judged(&project, "b.py"), "b_four");
}

#[test]
fn a_file_in_an_earlier_rounds_folder_is_in_doubt() {
    let table = |name, round| {
        format!("[problems.{name}]\nsolution = 'r{round}/a.cpp'\ncontest = '{round}'\nletter = 'A'\n")
            + &format!("received = '2030-01-0{round}T00:00:00Z'\n")
    };
    let project = Project::with(&[("judge.toml", &(table("one", 1) + &table("two", 2))), ("r2/a.py", SUM)]);
    is_in_doubt(&project, "r1/a.py", "`one` and `two`");
    project.judge("list r2/a.py").exits(0).says("two: 0 cases").never_says("one:");
}

#[test]
fn a_half_written_case_fails_only_its_own_problem() {
    if have(&["python3"]) {
        let project = contest("", &["a_first", "b_second"]);
        project.write("cases/b_second/mine.toml", "input = ").write("b.py", SUM);
        assert_eq!(judged(&project, "a.py"), "a_first");
        project.judge("check a.py").exits(0).says("1 case of 1 problem");
        project.judge("b.py").exits(2).says("mine.toml");
    }
}

#[test]
fn a_bare_run_names_the_unsolved_problems_in_one_error() {
    if have(&["python3"]) {
        let project = contest("solution = 'd.py'", &["a_x", "b_x", "c_x", "d_x"]);
        let run = project.write("d.py", SUM).report("");
        run.exits(2).gives("AC").says("there is no solution to `a_x`, `b_x` or `c_x`");
        assert_eq!(run.json()["summary"]["errors"], 1);
    }
}

#[test]
fn try_needs_no_problem_and_keeps_to_one_that_it_finds() {
    if !have(&["python3"]) {
        return;
    }
    let project = Project::with(&[("a.py", SUM)]);
    project.judge("try a.py '20 22'").exits(0).says("42");
    assert_eq!(project.root().read_dir().unwrap().count(), 1);
    project.judge("try b.py 1").exits(2).says("there is no such file");

    let project = contest("format = 'x y'\nparams.x.range = [1, 9]", &["a_first"]);
    project.write("a.py", SUM).judge("try a.py '20 22'").exits(2).says("20");
    project.write("main.py", SUM).judge("try main.py '20 22'").exits(0).says("42");
}

#[test]
fn stress_and_add_take_the_slow_solution_beside_the_file() {
    if !have(&["python3"]) {
        return;
    }
    let settings = "format = 'x y'\nparams.x.range = [1, 9]\nparams.y.range = [1, 9]";
    let project = contest(settings, &["b_other", "c_sum"]);
    project.write("c.py", "x, y = map(int, input().split())\nprint(x + y if x < 5 else 0)");
    project.write("b_slow.py", "print(0)").write("c_slow.txt", "");
    project.judge("stress c.py --runs 5").exits(0).says("with no reference");

    project.write("c_brute.py", SUM);
    let found = project.judge("stress c.py --seed 1 --runs 200");
    found.exits(1).says("taking c_brute.py as a reference").says("cases/c_sum/found.toml:3 -s c.py");
    project.report("c.py").exits(1).gives("AC WA");
    project.judge("add c.py '7 7'").exits(0).says("expecting \"14\\n\"");
    project.write("mine.py", SUM).judge("stress c.py --reference mine.py").exits(1).never_says("c_brute");
}

#[test]
fn the_built_in_problems_are_offered_only_where_they_are_used() {
    let project = contest("", &["sum"]);
    project.write("z_y.py", SUM);
    for command in ["try nothing", "stress nothing", "-p nothing", "z_y.py", "list"] {
        project.judge(command).says("sum").never_says("SkipStones");
    }
    project.judge("try SkipStone").says("did you mean `SkipStones`?");
    project.copy("cases/skip_stones", "cases/skip_stones");
    project.judge("try nothing").says("SkipStones").never_says("SlideGame");
}
