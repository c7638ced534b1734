//! `--bless`: what it writes, and what it must leave alone.

mod support;

use support::{Project, have};

const SUM: &str = "print(sum(map(int, input().split())))";

#[test]
fn blessing_writes_only_the_answers() {
    let before = "\u{feff}# mine\r\n[[case]]\r\ninput   = '...X...' # here\r\n\r\n[[case]]\r\nbad = 1\r\n[[case]]\r\ninput = '.'\r\nexpected = 9 # stale\r\n";
    let project = Project::with(&[("cases/skip_stones.toml", before)]);
    project.report("--bless").exits(2).gives("AC WA").says("blessed 1 case");
    let missing = before.replace("# here\r\n", "# here\r\nexpected = 3\r\n");
    assert_eq!(project.read("cases/skip_stones.toml"), missing);
    project.report("--bless=all").gives("AC AC");
    assert_eq!(project.read("cases/skip_stones.toml"), missing.replace("9 # stale", "1 # stale"));
}

#[test]
fn a_run_that_crashed_or_broke_a_limit_is_never_blessed() {
    if !have(&["python3"]) {
        return;
    }
    let solution =
        "how = input()\nprint('answer', flush=True)\nassert how != 'crash'\nwhile how == 'loop': pass";
    let project =
        Project::with(&[("a.py", solution), ("t/1.in", "ok"), ("t/2.in", "crash"), ("t/3.in", "loop")]);
    project.write("t/3.out", "old").write("t/4.toml", "input = 'ok'");
    project.report("t -s a.py --bless=all -t 300ms").exits(1).gives("AC RE TLE AC");
    assert_eq!((project.read("t/1.ans"), project.read("t/3.out")), ("answer\n".into(), "old".into()));
    assert!(!project.path("t/2.ans").exists());
    project.report("t/4.toml -s a.py --checker exact").exits(0);
    project.write("b.py", solution).judge("t -s a.py -s b.py --bless").exits(2).says("takes one solution");
}

#[test]
fn an_answer_that_the_checker_rejects_is_never_blessed() {
    if !have(&["python3"]) {
        return;
    }
    let project =
        Project::with(&[("a.py", "print(1)"), ("no.py", "raise SystemExit('invalid')"), ("t/1.in", "")]);
    project.report("t -s a.py --bless --checker no.py").exits(1).gives("WA");
    assert!(!project.path("t/1.ans").exists());
}

#[test]
fn a_file_that_was_saved_during_the_run_stays() {
    if !have(&["python3"]) {
        return;
    }
    // The solution does the saving, so that it is certain to fall within the run.
    for (old_answer, saved) in [(None, "1.ans"), (None, "1.out"), (None, "1.in"), (Some("9"), "1.ans")] {
        let project = Project::with(&[("t/1.in", "1 2")]);
        if let Some(answer) = old_answer {
            project.write("t/1.ans", answer);
        }
        let saved = format!("t/{saved}");
        project.write("a.py", format!("open({:?}, 'w').write('7')\nprint(4)", project.path(&saved)));
        project.judge("t -s a.py --bless=all --no-sandbox").exits(2).says("changed while");
        assert_eq!(project.read(&saved), "7");
        assert_eq!(project.path("t/1.ans").exists(), saved == "t/1.ans");
    }
}

#[test]
fn a_shared_answer_file_is_written_only_if_all_of_its_cases_agree() {
    if !have(&["python3"]) {
        return;
    }
    let sharing = |second: &str, old: &str| {
        let cases =
            ["1 2", second].map(|input| format!("[[case]]\ninput = '{input}'\nexpected_file = 'e.txt'\n"));
        Project::with(&[("c/c.toml", &cases.concat()), ("c/e.txt", old), ("a.py", SUM)])
    };
    for (second, old, path) in [("2 2", "3\n", "c"), ("2 2", "9\n", "c"), ("2 2", "3\n", "c/c.toml:4")] {
        let project = sharing(second, old);
        project.judge(&format!("{path} -s a.py --bless=all")).exits(2).says("2 cases share this file");
        assert_eq!(project.read("c/e.txt"), old);
    }
    let project = sharing("2 1", "9\n");
    project.judge("c -s a.py --bless=all").exits(0).says("blessed 2 cases");
    assert_eq!(project.read("c/e.txt"), "3\n");
}

#[test]
fn a_program_or_an_input_is_never_overwritten() {
    if !have(&["python3"]) {
        return;
    }
    for victim in ["a.py", "compiled", "input.txt", "c.toml"] {
        let case = format!("input_file = 'input.txt'\nexpected_file = '{victim}'");
        let project = Project::with(&[("c.toml", &case), ("input.txt", "1 2"), ("a.py", SUM)]);
        project.write("compiled", b"\x7fELF\x02\x01\x01\0");
        let before = project.read(victim);
        project.judge("c.toml -s a.py --bless=all").exits(2);
        assert_eq!(project.read(victim), before);
    }
}

#[test]
fn an_illegal_input_is_never_blessed() {
    if !have(&["python3"]) {
        return;
    }
    for (keys, objection) in
        [("validator = 'v.py'", "no zeros"), ("format = 'a b'\nrules = ['a > 0']", "a > 0")]
    {
        let project = Project::with(&[
            ("judge.toml", &format!("[problems.Sum]\nsolution = 'a.py'\n{keys}")),
            ("a.py", SUM),
            ("v.py", "assert '0' not in input().split(), 'no zeros'"),
            ("cases/sum/1.in", "0 1"),
            ("cases/sum/2.in", "1 1"),
            ("cases/sum/3.toml", "input = '0 2'\nexpected = '9'"),
        ]);
        project.judge("--bless=all").exits(2).says(objection).says("blessed 1 case");
        assert!(
            !project.path("cases/sum/1.ans").exists() && project.read("cases/sum/3.toml").ends_with("'9'")
        );
        assert_eq!(project.read("cases/sum/2.ans"), "2\n");
    }
}

#[test]
fn a_source_that_is_named_like_an_answer_is_never_replaced() {
    if !have(&["python3"]) {
        return;
    }
    let sources = [("t/a.sol", "read a b, print their sum"), ("t/1000A.exp", "puts [expr 1 + 2]")];
    let inputs =
        [("t/a.in", "1 2"), ("t/1000A.in", "1 2"), ("t/1.in", "1 2"), ("t/1.sol", "4"), ("a.py", SUM)];
    let project = Project::with(&[&sources[..], &inputs].concat());
    project.judge("t -s a.py --bless=all").exits(2).says("may be source code").says("blessed 1 case");
    assert!(sources.iter().all(|(path, text)| project.read(path) == *text));
    assert_eq!(project.read("t/1.sol"), "3\n");
}
