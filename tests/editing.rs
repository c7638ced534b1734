//! `try` and `add`.

mod support;

use std::process::Stdio;

use support::{Project, Run, have};

const TYPES: &str = "[problems.Show]\nsignature = 'String show(long n, double x, char c, String s, int[] a)'\nreference = 'show.py'\n";
const SHOW: &str =
    "class Show:\n    def show(self, *args):\n        assert args[0] != 13\n        return repr(args)";

#[test]
fn try_takes_values_in_any_spelling_and_saves_nothing() {
    let project = Project::new();
    for board in [r#"'{"o.o", ".o.", "o.o"}'"#, r#"'["o.o", ".o.", "o.o"]'"#] {
        let run = project.judge(&format!("try fox-and-go3 {board}"));
        assert!(run.exits(0).says("of memory").stdout.starts_with("5\n"), "{run}");
    }
    for water in ["...X...", r#"'"...X..."'"#, r#""'...X...'""#] {
        assert!(project.judge(&format!("try SkipStones {water}")).stdout.starts_with("3\n"));
    }
    project.judge("try SkipStones ..o").exits(2).says("not one of");
    project.judge("try SkipStones . .").exits(2).says("expected 1 argument, got 2");
    project.judge("try SkipStone .").exits(2).says("did you mean");
    assert_eq!(project.root().read_dir().unwrap().count(), 0);
}

#[test]
fn add_asks_the_reference_and_saves_nothing_if_it_fails() {
    if !have(&["python3"]) {
        return;
    }
    let project = Project::with(&[("judge.toml", TYPES), ("show.py", SHOW)]);
    project.judge("add Show 13 1 c s {}").exits(2).says("AssertionError").says("no answer to save");
    project.judge("try Show 13 1 c s {} -s show.py").exits(1).says("RE ");
    assert!(!project.path("cases").exists());
    project.judge("add Show -9007199254740993 1 7 007 {} --name 'odd one'").exits(0);
    assert!(project.read("cases/show/added.toml").contains("(-9007199254740993, 1.0, '7', '007', ())"));
    project.judge("add Show 1 1 c s [1] --expected other").exits(0);
    project.report("-s show.py").gives("AC WA");
}

#[test]
fn twenty_adds_at_once_lose_none() {
    let project = Project::new();
    let add = |n: usize| {
        project
            .command(&format!("add SkipStones {} --name n{n}", ".".repeat(n % 10 + 1)))
            .stdout(Stdio::piped())
            .spawn()
    };
    for child in (0..20).map(add).collect::<Vec<_>>() {
        Run::from(child.unwrap().wait_with_output().unwrap()).exits(0);
    }
    assert_eq!(project.report("").exits(0).json()["summary"]["passed"], 20);
    assert_eq!(project.path("cases/skip_stones").read_dir().unwrap().count(), 1);
}

#[test]
fn text_inputs_are_checked_by_the_validator() {
    if !have(&["python3"]) {
        return;
    }
    let project = Project::new();
    project.copy("examples/a_plus_b", ".");
    project.judge("add Sum '4 5'").exits(0).says(r#"expecting "9\n""#);
    project.judge("add Sum '4 x'").exits(2).says("expected two integers");
    project.judge("check").exits(0);
    project
        .write("cases/sum/bad.toml", "\ninput = '1'\nexpected = '1'")
        .judge("check")
        .exits(2)
        .says("cases/sum/bad.toml:2:1");
}
