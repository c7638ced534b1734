//! Tests that are pairs of files, as sites, contests and courses hand them out.

mod support;

use std::fs;
use std::os::unix::fs::symlink;

use support::{Project, Run};

/// The solution in these tests copies its input, so a case passes if its two files are equal.
const COPY: &str = "-s /bin/cat";

/// Where a site puts the input and the answer of test number `#`.
const LAYOUTS: &[(&str, &str)] = &[
    ("#.in", "#.out"),
    ("in/0#.in", "out/0#.out"),
    ("in/sample_#.txt", "out/sample_#.txt"),
    ("in/0#.in", "out/0#.in"),
    ("in/0#", "out/0#"),
    ("in/group#/a.txt", "out/group#/a.txt"),
    ("in/sold_out_#.txt", "out/sold_out_#.txt"),
    ("In/built_in#.TXT", "Out/built_in#.txt"),
    ("input/input0#.txt", "output/output0#.txt"),
    ("inputs/#.txt", "expected/#.out"),
    ("test_inputs/#.txt", "test_outputs/#.txt"),
    ("#.in", "out/#.out"),
    ("in#.txt", "ans#.txt"),
    ("in_#.txt", "out_#.txt"),
    ("input.00#", "output.00#"),
    ("tests/0#", "tests/0#.a"),
    ("00#.dat", "00#.ans"),
    ("task.in.#", "task.out.#"),
    ("task.dummy.in.#a", "task.dummy.out.#a"),
    ("Test0#/TASK.INP", "Test0#/TASK.OUT"),
    ("test#/input.txt", "test#/output.txt"),
    ("test#/input.txt", "test#/expected_output.txt"),
    ("test_input (#).txt", "test_output (#).txt"),
    ("sampleInput#.txt", "sampleOutput#.txt"),
    ("testinput#", "testoutput#"),
    ("#.in.txt", "#.out.txt"),
    ("#.in", "#.in.ans"),
    ("#-task.in", "#-task.ok"),
    ("case#.txt", "case#_answer.txt"),
];

/// Writes files into `t/`, each with the number in place of `#`.
fn write_test(project: &Project, number: u32, files: &[(&str, &str)]) {
    for (path, contents) in files {
        project.write(&format!("t/{}", path.replace('#', &number.to_string())), contents);
    }
}

fn judge(project: &Project, args: &str) -> Run {
    project.report(&format!("{args} {COPY}"))
}

#[track_caller]
fn rerun_of_failure(project: &Project, run: &Run) -> Run {
    let report = run.json();
    let failure =
        report["results"].as_array().unwrap().iter().find(|result| result["verdict"] == "WA").unwrap();
    let command = shlex::split(failure["detail"]["rerun"].as_str().unwrap()).unwrap();
    project.report(&shlex::try_join(command[1..].iter().map(String::as_str)).unwrap())
}

#[test]
fn every_layout_is_judged_and_one_pair_of_it_can_be_run_again() {
    for (input, answer) in LAYOUTS {
        let project = Project::new();
        write_test(&project, 1, &[(input, "1"), (answer, "1")]);
        write_test(&project, 2, &[(input, "2"), (answer, "other")]);
        let run = judge(&project, "t");
        run.exits(1).gives("AC WA").never_says("warning");
        rerun_of_failure(&project, &run).exits(1).gives("WA").never_says("warning");
    }
}

#[test]
fn a_missing_answer_is_named_and_is_blessed_where_the_others_are() {
    for (input, answer) in LAYOUTS.iter().filter(|(input, _)| !input.contains("#/")) {
        let project = Project::new();
        write_test(&project, 1, &[(input, "1"), (answer, "1")]);
        write_test(&project, 2, &[(input, "2")]);
        judge(&project, "t").exits(2).gives("AC").says(&input.replace('#', "2")).says("--bless");
        judge(&project, "t --bless").exits(0);
        judge(&project, "t").exits(0).gives("AC AC").never_says("warning");
        let is_beside_dot_in = input.ends_with(".in") && !answer.contains('/');
        let blessed = if is_beside_dot_in { input.replace(".in", ".ans") } else { answer.to_string() };
        assert_eq!(project.read(&format!("t/{}", blessed.replace('#', "2"))), "2");
    }
}

#[test]
fn inputs_with_no_answers_at_all_can_be_blessed() {
    for (input, answer) in [
        ("in/1.txt", "out/1.txt"),
        ("input1.txt", "output1.txt"),
        ("task.in.1", "task.out.1"),
        ("in/1.in", "in/1.ans"),
    ] {
        let project = Project::with(&[(&format!("t/{input}"), "1")]);
        judge(&project, "t").exits(2).says(answer).says("--bless");
        judge(&project, "t --bless").exits(0);
        assert_eq!(project.read(&format!("t/{answer}")), "1");
    }
}

#[test]
fn answers_are_found_outside_the_path_that_was_given() {
    let project = Project::with(&[("t/in/1.txt", "1"), ("t/out/1.txt", "2")]);
    judge(&project, "t/in").gives("WA");
    judge(&project, &project.path("t/in/1.txt").to_string_lossy()).gives("WA");
    let mut inside = project.command(&format!("1.txt --json - {COPY}"));
    Run::of(inside.current_dir(project.path("t/in"))).gives("WA");
    judge(&project, "t/out/1.txt").exits(2).says("give its input, `t/in/1.txt`");
}

#[test]
fn files_that_are_named_alike_keep_their_own_answers() {
    let project = Project::new();
    let pairs = [
        ("1.in", "1.ans"),
        ("input1.txt", "output1.txt"),
        ("in/1.txt", "out/1.txt"),
        ("1_1.in", "1_1.out"),
        ("1-1.in", "1-1.out"),
        ("11.in", "11.out"),
        ("sold.in", "sold.out"),
        ("sold_out.in", "sold_out.out"),
        ("in.in", "in.out"),
        ("out.in", "out.out"),
        ("check_in/1.in", "check_in/1.ans"),
        ("check_out/1.in", "check_out/1.ans"),
        ("out/deep/1.in", "out/deep/1.out"),
    ];
    for (input, answer) in pairs {
        write_test(&project, 0, &[(input, input), (answer, input)]);
    }
    judge(&project, "t").exits(0).gives(&["AC"; 13].join(" ")).never_says("warning");
}

#[test]
fn a_stray_input_takes_no_other_tests_answer() {
    let project = Project::with(&[("t/in/1.in", "1"), ("t/out/1.out", "1"), ("t/1.in", "stray")]);
    judge(&project, "t").exits(2).gives("AC").says("t/1.in");
    judge(&project, "t --bless=all");
    assert_eq!(project.read("t/out/1.out"), "1");
    judge(project.write("t/1.out", "stray"), "t").exits(0).gives("AC AC");
}

#[test]
fn stress_does_not_go_on_without_tests_that_it_could_not_pair() {
    let project = Project::with(&[("t/1.in", "1"), ("t/1.res", "1")]);
    let run = project.judge("stress t -s /bin/cat --reference /bin/true --generator /bin/echo --runs 3");
    run.exits(2).says("--pairs '{}.in:{}.res'");
    assert!(!project.path("cases").exists() && !project.path("judge.toml").exists());
}

#[test]
fn a_solutions_own_output_is_not_preferred_to_the_answer() {
    for (input, answer, own) in [
        ("1.in", "1.ans", "1.out"),
        ("1.in", "1.expected", "1.out"),
        ("in1.txt", "ans1.txt", "out1.txt"),
        ("a/input.txt", "a/expected_output.txt", "a/output.txt"),
        ("in/1.txt", "expected/1.txt", "out/1.txt"),
    ] {
        let project = Project::new();
        write_test(&project, 0, &[(input, "own"), (answer, "right"), (own, "own")]);
        judge(&project, "t").gives("WA").never_says("warning");
    }
    let blessed_by_mistake = Project::with(&[("t/in/1.in", "1"), ("t/in/1.ans", "1"), ("t/out/1.out", "2")]);
    judge(&blessed_by_mistake, "t").says("t/out/1.out");
}

#[test]
fn pairs_names_the_files_that_no_rule_could() {
    for (input, answer) in [
        ("q#.txt", "r#.txt"),
        ("I.#", "O.#"),
        ("q/#", "r/#"),
        ("#/q", "#/r"),
        ("#", "#.res"),
        ("#.txt", "#_r.txt"),
    ] {
        let project = Project::with(&[("t/9.in", "9"), ("t/9.ans", "9")]);
        write_test(&project, 1, &[(input, "1"), (answer, "1")]);
        write_test(&project, 2, &[(input, "2"), (answer, "other")]);
        let pattern = format!("{input}:{answer}").replace('#', "{}");
        let run = judge(&project, &format!("t --pairs '{pattern}'"));
        run.exits(1).says("2 passed").says("1 failed").never_says("warning");
        rerun_of_failure(&project, &run).gives("WA");
        project.judge(&format!("check t --pairs '{pattern}'")).exits(0).says("3 cases");
        project.write("judge.toml", format!("pairs = '{pattern}'")).judge("list t").says("3 cases");
    }
}

#[test]
fn a_problems_own_pairs_outrank_the_top_level_and_the_rule() {
    let project = Project::with(&[
        ("judge.toml", "pairs = 'q{}:r{}'\n[problems.B]\npairs = '{}.in:{}.res'\n[problems.A]"),
        ("cases/a/q1", "1"),
        ("cases/a/r1", "1"),
        ("cases/b/1.in", "1"),
        ("cases/b/1.out", "1"),
        ("cases/b/1.res", "2"),
    ]);
    judge(&project, "cases/a").gives("AC");
    judge(&project, "cases/b").gives("WA");
    fs::remove_file(project.path("cases/b/1.res")).unwrap();
    judge(&project, "cases/b").exits(2).says("no answer file `cases/b/1.res`");
}

#[test]
fn a_pattern_that_cannot_work_says_why() {
    let project = Project::with(&[("t/1.in", "1"), ("t/1.ans", "1")]);
    for (pattern, cause) in [
        ("q{}.txt", "INPUT:ANSWER"),
        ("q*.txt:r*.txt", "one `{}` on each side"),
        ("q{}:r", "one `{}` on each side"),
        ("{}:../{}", "no `..`"),
        ("{}.in:{}.in", "different names"),
    ] {
        project.judge(&format!("t --pairs '{pattern}'")).exits(2).says(cause);
    }
    judge(&project, "t --pairs 'x{}:y{}'").exits(0).says("no input is named as `--pairs 'x{}:y{}'` says");
}

#[test]
fn what_looks_like_a_test_and_is_not_judged_is_named() {
    for (files, advice) in [
        (&["input.txt"][..], "add `t/output.txt`"),
        (&["input.txt", "output.txt"], "scratch file"),
        (&["input2.txt"], "--bless"),
        (&["2.out"], "has no input"),
        (&["big.out", "big.txt"], "has no input"),
        (&["big.a", "big"], "has no input"),
        (&["task.i2", "task.o2"], "--pairs"),
        (&["out/2.txt"], "has no input"),
        (&["expected.txt"], "has no input"),
        (&["q2.txt", "r2.txt"], "--pairs 'q{}.txt:r{}.txt'"),
        (&["2.dat", "2.res"], "--pairs '{}.dat:{}.res'"),
        (&["2.in.gz", "2.out.gz"], "no extension of plain text"),
        (&["input2.csv", "output2.csv"], "--pairs 'input{}.csv:output{}.csv'"),
    ] {
        let project = Project::with(&[("t/1.in", "1"), ("t/1.ans", "1")]);
        for file in files {
            project.write(&format!("t/{file}"), file);
        }
        judge(&project, "t").exits(0).gives("AC").says("warning").says(files[0]).says(advice);
    }
}

#[test]
fn other_files_are_neither_judged_nor_named() {
    let project = Project::with(&[("t/1.in", "1"), ("t/1.ans", "1")]);
    for file in
        ["1.txt", "1.png", "README.md", "notes.txt", "out.txt", "input.py", "output.py", "in.h", "out.h"]
    {
        project.write(&format!("t/{file}"), file);
    }
    fs::copy("/bin/cat", project.path("t/sol2.out")).unwrap();
    judge(&project, "t").exits(0).gives("AC").never_says("warning");
    project.write("t/input.txt", "");
    judge(&project, "t --bless").exits(0).gives("AC");
    assert!(!project.path("t/output.txt").exists());
}

#[test]
fn many_left_out_files_share_a_warning() {
    let project = Project::with(&[("t/1.in", "1"), ("t/1.ans", "1")]);
    for number in 2..=100 {
        write_test(&project, number, &[("#.ans", "")]);
    }
    let run = judge(&project, "t");
    run.says("t/2.ans").says("`3.ans`, `4.ans`").says("and 86 more");
    assert_eq!(run.stderr.matches("warning").count(), 1, "{run}");
}

#[test]
fn a_file_that_a_case_names_is_no_pair() {
    let project = Project::with(&[
        (
            "t/a.toml",
            "[[case]]\ninput_file = 'in/1.txt'\nexpected_file = 'out/1.txt'\n\
                      [[case]]\ninput_file = 'input.txt'\nexpected = 2",
        ),
        ("t/in/1.txt", "1"),
        ("t/out/1.txt", "1"),
        ("t/input.txt", "2"),
    ]);
    judge(&project, "t").exits(0).gives("AC AC").never_says("warning");
    project.write("t/b.toml", "input_file = 'b.in'\nexpcted = 1").write("t/b.in", "1");
    judge(&project, "t --bless").exits(2).gives("AC AC");
    assert!(!project.path("t/b.ans").exists());
}

#[test]
fn where_nothing_is_found_it_says_what_was_looked_for_and_what_was_there() {
    let project = Project::with(&[("t/frage.txt", ""), ("t/more/antwort.txt", ""), ("t/all.zip", "")]);
    for command in ["t -s /bin/cat", "check t"] {
        let run = project.judge(command);
        run.exits(2)
            .says("`all.zip`, `frage.txt` and `more/`")
            .says("`input`")
            .says("--pairs")
            .says("unzipped");
        run.never_says("--bless");
    }
}

#[test]
fn blessing_is_advised_only_when_no_answer_is_in_sight() {
    for (answer, advice) in [
        ("t/1.res", "--pairs '{}.in:{}.res'"),
        ("t/r1.txt", "--pairs '{}.in:r{}.txt'"),
        ("t/01.out", "name it `t/1.ans`"),
        ("t/result.ans", "name it `t/1.ans`"),
        ("t/results/1.txt", "--pairs '{}.in:results/{}.txt'"),
        ("expected/1.txt", "--pairs 't/{}.in:expected/{}.txt'"),
    ] {
        let project = Project::with(&[("t/1.in", "1"), (answer, "1")]);
        judge(&project, "t").exits(2).says(answer).says(advice).never_says("--bless");
    }
}

#[test]
fn a_program_is_no_answer_and_is_never_blessed_over() {
    let project = Project::with(&[("a.in", "1"), ("b.in", "2"), ("c.in", "3")]);
    let program = fs::read("/bin/true").unwrap();
    project.write("a.out", &program).write("b.ans", &program);
    symlink("a.out", project.path("c.out")).unwrap();
    judge(&project, ".").exits(2).gives("");
    judge(&project, ". --bless=all").exits(2).gives("AC AC").says("`b.ans` is there, and is not its answer");
    assert_eq!((project.read("a.ans"), project.read("c.ans")), ("1".into(), "3".into()));
    for name in ["a.out", "b.ans"] {
        assert_eq!(fs::read(project.path(name)).unwrap(), program);
    }
}

#[test]
fn a_scratch_pair_does_not_stop_a_problem_that_takes_arguments() {
    let project = Project::with(&[
        ("cases/skip_stones/a.toml", "input = '.'\nexpected = 1"),
        ("cases/skip_stones/in1.txt", ""),
        ("cases/skip_stones/out1.txt", ""),
    ]);
    project.report("").exits(0).gives("AC").says("in1.txt");
}

#[test]
fn a_case_file_may_be_given_under_any_plain_name() {
    let case = "problem = 'SkipStones'\ninput = '.'\nexpected = 1";
    let project = Project::with(&[("mine.txt", case), ("input_cases.txt", case), ("bare", case)]);
    project.report("mine.txt input_cases.txt bare").exits(0).gives("AC AC AC");
}

#[test]
fn data_that_is_not_plainly_text_reaches_the_solution_as_it_is() {
    for (data, is_like_utf16) in [
        (&b"a\0b\0c\0"[..], true),
        (b"\0a\0\r\0\n", true),
        (b"a\rb\n", false),
        (b"\0\0\r\n", false),
        (b"\xff\r\n", false),
    ] {
        let project =
            Project::with(&[("t/1.ans", &data.len().to_string()), ("size", "#!/bin/sh\nexec wc -c")]);
        fs::set_permissions(project.path("size"), std::os::unix::fs::PermissionsExt::from_mode(0o755))
            .unwrap();
        let run = project.write("t/1.in", data).report("t -s size");
        run.exits(0);
        assert_eq!(run.stderr.contains("UTF-16"), is_like_utf16, "{run}");
    }
}
