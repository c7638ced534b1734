//! `--io`: a solution that reads and writes named files has the same limits and diffs, and only a file that
//! it wrote itself, in this case, is an answer.

mod support;

use support::{Project, have};

const PYTHON: &str =
    "print('debugging')\nopen('s.out', 'w').write(str(sum(map(int, open('s.in').read().split()))))";
const C: &str = r#"#include <stdio.h>
int main(void) { int a, b; freopen("s.in", "r", stdin); freopen("s.out", "w", stdout);
    scanf("%d %d", &a, &b); printf("%d\n", a + b); }"#;
const JAVA: &str = r#"import java.io.*;
class A { public static void main(String[] args) throws IOException { var in = new java.util.Scanner(new File("s.in"));
    try (var out = new PrintWriter("s.out")) { out.println(in.nextInt() + in.nextInt()); } } }"#;

fn sum(files: &[(&str, &str)]) -> Project {
    let project = Project::with(files);
    project.write("judge.toml", "time_limit = 20\n[problems.sum]\nio = 's.in:s.out'");
    project.write(
        "cases/sum/a.toml",
        "[[case]]\ninput = '1 2'\nexpected = '3'\n[[case]]\ninput = '30 4'\nexpected = '34'",
    );
    project
}

#[test]
fn the_files_work_on_warm_and_plain_paths() {
    if have(&["python3", "gcc", "javac"]) {
        let project = sum(&[("a.py", PYTHON), ("a.c", C), ("A.java", JAVA)]);
        project.report_both_ways("-s a.py -s a.c -s A.java -j1").gives("AC AC AC AC AC AC");
    }
}

#[test]
fn a_wrong_file_gets_a_diff_and_a_rerun_with_the_flag() {
    if have(&["python3"]) {
        let project = Project::with(&[("t/1.in", "1 2"), ("t/1.ans", "4"), ("a.py", PYTHON)]);
        let run = project.judge("t -s a.py --io s.in:s.out -t 20");
        run.exits(1).says("- 1 │ 4").says("+ 1 │ 3").says("debugging").says("--io s.in:s.out");
    }
}

#[test]
fn a_stream_that_a_file_replaces_carries_nothing() {
    if !have(&["python3"]) {
        return;
    }
    let project = sum(&[
        ("in.py", "print(sum(map(int, open('s.in').read().split())))"),
        ("out.py", "import sys; open('s.out', 'w').write(str(sum(map(int, sys.stdin.read().split()))))"),
    ]);
    project.report("-s in.py --io s.in:").gives("AC AC");
    project.report("-s out.py --io :s.out").gives("AC AC");
    project.report("-s in.py -s out.py").gives("WA WA WA WA").says("its standard output is not the answer");
}

#[test]
fn only_an_ordinary_file_of_this_case_is_an_answer() {
    if !have(&["python3"]) {
        return;
    }
    let project = Project::with(&[("a.py", "import os; exec(open('s.in').read())"), ("right", "ok")]);
    let write = "open('s.out', 'w').write('ok')";
    let rows = [
        (write, "ok", "AC"),
        ("pass", "ok", "WA"),
        ("pass", "", "WA"),
        ("open('s.out', 'w')", "", "AC"),
        ("os.write(3, b'ok')", "ok", "WA"),
        (&format!("os.symlink({:?}, 's.out')", project.path("right")), "ok", "WA"),
        ("open('x', 'w').write('ok'); os.link('x', 's.out')", "ok", "WA"),
        ("os.mkfifo('s.out')", "", "WA"),
        ("os.mkdir('s.out')", "", "WA"),
        (&format!("{write}; exit(1)"), "ok", "RE"),
        ("open('s.out', 'w').write('ok'.ljust(1024))", "ok", "AC"),
        ("open('s.out', 'w').write('ok'.ljust(1025))", "ok", "OLE"),
        ("open('s.out', 'w').truncate(200 << 20)", "", "OLE"),
        (write, "ok", "AC"),
    ];
    let case = |(code, answer, _)| format!("[[case]]\ninput = {code:?}\nexpected = {answer:?}\n");
    project.write("t/all.toml", rows.map(case).concat());
    for sandbox in ["", "--no-sandbox"] {
        let run = project
            .report_both_ways(&format!("t -s a.py --io s.in:s.out -j1 -t 20 --output-limit 1KiB {sandbox}"));
        run.gives(&rows.map(|(_, _, verdict)| verdict).join(" ")).says("wrote no `s.out`").says("is a link");
    }
}

#[test]
fn try_bless_and_stress_use_the_files() {
    if !have(&["python3"]) {
        return;
    }
    let wrong = PYTHON.replace("str(sum(", "str(max(");
    let project = sum(&[("a.py", PYTHON), ("wrong.py", &wrong), ("gen.py", "print(5, 6)")]);
    let tried = project.judge("try sum '20 22' -s a.py");
    assert!(tried.exits(0).stdout.starts_with("42\n") && tried.stderr.contains("debugging"), "{tried}");

    project.write("cases/sum/new.toml", "input = '50 7'\n").judge("-s a.py --bless").exits(0);
    assert!(project.read("cases/sum/new.toml").contains("57"));

    let flags = "--reference a.py --generator gen.py --io s.in:s.out -D LOCAL -t 20";
    project.judge(&format!("stress other -s wrong.py {flags}")).exits(1).says("WA");
    // The problem was new, and its table has the flags.
    project.judge("list -v").says("other: 1 case\n  reads s.in, writes s.out").says("defines: LOCAL");
}

#[test]
fn names_are_bare_and_differ() {
    for (names, cause) in [
        ("s.in", "INPUT:OUTPUT"),
        ("a:b:c", "INPUT:OUTPUT"),
        ("../s.in:s.out", "bare name"),
        (":..", "bare name"),
        ("s.txt:S.txt", "different names"),
    ] {
        let project = Project::with(&[("judge.toml", &format!("io = '{names}'"))]);
        project.judge("list").exits(2).says("judge.toml:1").says(cause);
        Project::new().judge(&format!("--io {names}")).exits(2).says(cause);
    }
}

#[test]
fn a_problem_with_a_signature_says_that_it_has_no_use_for_files() {
    let project = Project::with(&[("cases/skip_stones.toml", "input = '.'\nexpected = 1")]);
    project.judge("--io a:b").exits(0).says("`io` does not apply to SkipStones");
}
