//! Text problems: pairs of files, the ways of comparing, and checker programs.

mod support;

use support::{Project, have};

/// A solution that prints its input.
const ECHO: &str =
    "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }\n";

fn echoing(pairs: &[(&[u8], &[u8])]) -> Project {
    let project = Project::with(&[("echo.c", ECHO)]);
    for (number, (printed, answer)) in pairs.iter().enumerate() {
        project.write(&format!("test/{number}.in"), printed).write(&format!("test/{number}.out"), answer);
    }
    project
}

#[test]
fn each_way_of_comparing_gives_its_verdicts() {
    if !have(&["gcc"]) {
        return;
    }
    let verdicts = |flags: &str, pairs: &[(&[u8], &[u8])]| {
        echoing(pairs).report_both_ways(&format!("test -s echo.c {flags}"))
    };
    let saved: [(&[u8], &[u8]); 2] = [(b"1 2\r\n", b"1 2\n"), (b"1 2\n", b"\xef\xbb\xbf1 2\r\n")];
    verdicts("", &[(b"ab", b"a b"), (b"3 4", b"3"), (b"7.0", b"7"), (b"1\n2", b"1 2")]).gives("WA WA WA AC");
    verdicts("", &saved).exits(0);
    verdicts("--checker lines", &[saved[0], saved[1], (b"1\n2", b"1 2")]).gives("AC AC WA");
    verdicts("--checker exact", &[(b"1", b"1\n"), (b"1\r\n", b"1\r\n"), saved[0]])
        .gives("WA AC WA")
        .says("1↵");
    verdicts("--ignore-case", &[(b"Yes", b"YES"), (b"No", b"YES")]).gives("AC WA");
    let numbers: [(&[u8], &[u8]); 6] = [
        (b"nan", b"2.5"),
        (b"inf", b"2.5"),
        (b"-2.5", b"2.5"),
        (b"-0.0000004", b"0.0"),
        (b"0.500001", b"0.5"),
        (b"1000000001", b"1000000000"),
    ];
    verdicts("--tolerance 1e-6", &numbers).gives("WA WA WA AC AC WA");
    verdicts("", &[(b"a\xff\x1b[2J", b"a\xfe")]).gives("WA").says(r"\xff\x1b[2J").never_says("\x1b");
}

#[test]
fn pairs_are_found_as_people_keep_them() {
    if !have(&["gcc"]) {
        return;
    }
    let project = echoing(&[(b"1", b"wrong")]);
    project.write("test/0.ans", "1").write("test/deep/Big.IN", "2").write("test/deep/big.ANS", "2");
    project.write("test/wide.in", b"\xff\xfe3\0\r\0\n\0").write("test/wide.ans", "3");
    project.write("test/named.toml", "input_file = 'data.in'\nexpected = 4").write("test/data.in", "4");
    project.report("test -s echo.c").exits(0).gives("AC AC AC AC");
    project
        .write("test/alone.in", "5")
        .report("test -s echo.c")
        .exits(2)
        .gives("AC AC AC AC")
        .says("test/alone.ans");
    project.judge("test/0.in").exits(2).says("give one with `--solution`");
}

#[test]
fn a_huge_wrong_answer_is_shown_and_kept_short() {
    if !have(&["gcc"]) {
        return;
    }
    let lines = |from: u32| (from..from + 400_000).map(|n| format!("{n}\n")).collect::<String>();
    let run = echoing(&[(lines(7).as_bytes(), lines(1_000_000).as_bytes())]).report("test -s echo.c");
    run.gives("WA").says("line 1: expected `1000000`, got `7`").says("[cut]");
    assert!(run.to_string().len() < 20_000);
}

/// Accepts any divisor of the input, or misbehaves as the answer file says.
const CHECKER: &str = "\
import os, sys, time
given, printed, answer = (open(path).read().strip() for path in sys.argv[1:4])
if answer == 'throw': raise ValueError('a bug')
if answer == 'crash': os.abort()
if answer == 'hang':
    while True: pass
if answer == 'jury': sys.exit(3)
if int(given) % int(printed): sys.exit(printed + ' does not divide ' + given)
";

fn checked(cases: &[(&str, &str)]) -> Project {
    let cases: String = cases
        .iter()
        .map(|(input, answer)| format!("[[case]]\ninput = '{input}'\nexpected = '{answer}'\n"))
        .collect();
    Project::with(&[("test/a.toml", &cases), ("check.py", CHECKER), ("three.py", "print(3)")])
}

#[test]
fn a_testlib_checker_decides_and_its_message_is_shown() {
    if !have(&["python3"]) {
        return;
    }
    let project = checked(&[("6", "2"), ("7", "3")]);
    project
        .report_both_ways("test -s three.py --checker check.py")
        .exits(1)
        .gives("AC WA")
        .says("3 does not divide 7");
}

#[test]
fn a_broken_checker_is_the_judges_failure() {
    if !have(&["python3", "gcc"]) {
        return;
    }
    let project = checked(&[("6", "throw"), ("6", "crash"), ("6", "hang"), ("6", "jury"), ("6", "2")]);
    let run = project.report("test -s three.py --checker check.py -t 500ms");
    run.exits(2).gives("JE JE JE JE AC").says("a bug").says("SIGABRT").says("the checker ");
    project
        .write("bad.c", "int main( {")
        .report("test -s three.py --checker bad.c")
        .exits(2)
        .gives("JE JE JE JE JE");
}

#[test]
fn a_checker_of_returned_values_reads_json() {
    if !have(&["python3"]) {
        return;
    }
    let checker = "import json, sys\nfiles = [[json.loads(line) for line in open(p)] for p in sys.argv[1:]]\n\
                   sys.exit(0 if files == [['...X...'], [3], [99]] else 1)";
    let project = Project::with(&[
        ("judge.toml", "[problems.SkipStones]\nchecker = 'check.py'"),
        ("check.py", checker),
        (
            "cases/skip_stones.toml",
            "case = [{ input = '...X...', expected = 99 }, { input = '.', expected = 1 }]",
        ),
    ]);
    project.report("").gives("AC WA");
}

/// Judges one case for each line of Python that the checker is to run. The case is worth so many points.
fn judged_by(lines: &[&str], points: u32) -> support::Run {
    let case = |line| format!("[[case]]\ninput = '''{line}'''\nexpected = '3'\npoints = {points}\n");
    let checker =
        "import sys\nsay = lambda text: print(text, file=sys.stderr)\nexec(open(sys.argv[1]).read())";
    let cases: String = lines.iter().map(case).collect();
    Project::with(&[("test/a.toml", &cases), ("check.py", checker), ("three.py", "print(3)")])
        .report("test -s three.py --checker check.py")
}

#[test]
fn only_a_checkers_full_score_passes() {
    if !have(&["python3"]) {
        return;
    }
    let partial = |code| format!("say('partially correct ({code}) some of it'); exit({code})");
    judged_by(&[&partial(0), &partial(3), &partial(50)], 1).exits(1).gives("WA WA WA").says("some of it");
    let points = [0, 10, 30, 31].map(|points| format!("say('points {points} so far'); exit(7)"));
    judged_by(&points.each_ref().map(String::as_str), 30).gives("WA WA AC JE").says("the case's `points`");
    judged_by(&["say('points 0'); exit(7)"], 0).gives("WA");
    judged_by(&["say('points 1'); exit(7)"], 1).gives("AC").says("if its full score is higher");
    judged_by(&["print(0.0); say('not right')", "print(0.5)", "print(1.0)", "print(50)"], 30)
        .gives("WA WA AC JE")
        .says("not right");
}

#[test]
fn a_checker_that_takes_its_files_in_cms_order_passes_nothing_by_scoring_the_jurys_answer() {
    if have(&["python3"]) {
        let checker = "import sys\ngiven, _, printed = (int(open(path).read()) for path in sys.argv[1:])\n\
                       print(float(given % printed == 0))";
        let project = checked(&[("6", "2"), ("8", "2")]);
        project
            .write("check.py", checker)
            .report("test -s three.py --checker check.py")
            .exits(2)
            .gives("AC JE");
    }
}

#[test]
fn what_a_checker_prints_on_standard_output_is_heard() {
    if !have(&["python3"]) {
        return;
    }
    judged_by(&["print('too small'); exit(1)"], 1).gives("WA").says("too small");
    judged_by(&["print('WA')", "say('Wrong answer')"], 1).exits(2).gives("JE JE").says("must exit with 1");
    judged_by(&["print('OK')"], 1).exits(0).never_says("warning");
    let doubtful = judged_by(&["print('they differ')"; 2], 1);
    assert_eq!(doubtful.gives("AC AC").stderr.matches("may be its verdict").count(), 1, "{doubtful}");
}
