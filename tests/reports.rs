//! JSON, JUnit, CSV and GitHub annotations.

mod support;

use std::os::unix::fs::FileTypeExt;
use std::process::Command;

use quick_xml::events::Event;
use serde_json::json;
use support::{Project, Run, have, repo};

const HOSTILE: &str = r#"
[[case]]
name = "a\n::error::b %0A ##[error] \u001b[31m <&> ]]> \uFFFF"
input = "..X.....X..."
expected = 12

[[case]]
input = "."
expected = 1
skip = true

[[case]]
input = "."
expect = 1
"#;

fn hostile() -> Project {
    Project::with(&[("cases/skip_stones/a,b.toml", HOSTILE)])
}

#[test]
fn the_json_report_has_the_promised_fields() {
    let run = hostile().report("");
    let report = run.exits(2).json();
    assert!(run.stderr.contains("WA SkipStones"), "the human output moves to standard error");
    assert_eq!(report["version"], 1);
    for (field, value) in
        [("total", 2), ("passed", 0), ("failed", 1), ("skipped", 1), ("errors", 1), ("exit_code", 2)]
    {
        assert_eq!(report["summary"][field], value, "{field}");
    }
    let expected = json!({
        "problem": "SkipStones", "solution": "built-in", "file": "cases/skip_stones/a,b.toml", "line": 2,
        "verdict": "WA", "expected": 12, "actual": 11, "cpu_ms": null, "memory_kib": null,
        "message": "expected 12, got 11", "stderr": null,
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(report["results"][0].get(field), Some(value), "{field}");
    }
    assert!(report["results"][0]["time_ms"].is_f64() && report["results"][1]["time_ms"].is_null());
    let message = "unknown key `expect`; did you mean `expected`?";
    assert_eq!(
        report["errors"],
        json!([{ "file": "cases/skip_stones/a,b.toml", "line": 14, "column": 1, "message": message }])
    );
}

/// A saved report must open in every later release, so this file is never made anew.
#[test]
fn a_report_of_version_1_opens_whole() {
    let saved: serde_json::Value =
        serde_json::from_slice(&std::fs::read(repo("tests/fixtures/report-v1.json")).unwrap()).unwrap();
    let read = Project::new()
        .copy("tests/fixtures/report-v1.json", "old.json")
        .report("merge old.json")
        .exits(2)
        .json();
    assert_eq!((&read["results"], &read["errors"]), (&saved["results"], &saved["errors"]));
}

#[test]
fn junit_is_legal_xml_and_shows_errors_too() {
    let xml = hostile().judge("--junit -").exits(2).stdout.clone();
    assert!(xml.chars().all(|c| (c >= ' ' || c == '\n') && c != '\u{ffff}'), "{xml}");
    let mut reader = quick_xml::Reader::from_str(&xml);
    let mut elements = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => elements.push(tag.name().as_ref().to_owned()),
            Event::Eof => break,
            _ => {}
        }
    }
    assert_eq!(
        elements.join(" "),
        "testsuites testsuite testcase failure testcase skipped testsuite testcase error"
    );
    assert!(xml.contains(r#"tests="3" failures="1" errors="1" skipped="1""#), "{xml}");
}

fn workflow_commands(run: &Run) -> Vec<String> {
    let is_command = |line: &&str| line.trim_start().starts_with("::");
    let text = run.to_string();
    assert!(text.lines().all(|line| is_command(&line) || !line.contains("##[")), "{text}");
    text.lines().filter(is_command).map(String::from).collect()
}

#[test]
fn each_failure_and_error_is_one_annotation() {
    let commands = workflow_commands(&Run::of(hostile().command("-v").env("GITHUB_ACTIONS", "true")));
    assert_eq!(commands.len(), 2, "{commands:?}");
    assert!(
        commands[0].starts_with("::error file=cases/skip_stones/a%2Cb.toml,line=14,col=1,"),
        "{commands:?}"
    );
    assert!(
        commands[1].contains(r"line=2,title=WA SkipStones%3A a\n%3A%3Aerror%3A%3Ab %250A"),
        "{commands:?}"
    );
    hostile().judge("").never_says("::error file");
}

#[test]
fn annotations_stop_at_ten_and_the_step_summary_has_the_rest() {
    let cases = "[[case]]\nname = '``` <b>'\ninput = '.'\nexpected = 9\n".repeat(250);
    let project = Project::with(&[("cases/skip_stones.toml", &cases), ("summary.md", "earlier\n")]);
    let mut command = project.command("");
    let run = Run::of(command.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", "summary.md"));
    let commands = workflow_commands(run.exits(1));
    assert_eq!(commands.iter().filter(|command| command.starts_with("::error")).count(), 10);
    assert!(
        commands[10].starts_with("::notice") && commands[10].contains("240 more failures"),
        "{commands:?}"
    );

    let summary = project.read("summary.md");
    assert!(summary.starts_with("earlier\n### casejudge FAILED: 0 passed, 250 failed"), "{summary}");
    assert_eq!(summary.matches("````text\nWA SkipStones: ``` <b>\n").count(), 200, "{summary}");
    assert!(summary.contains("50 more failures") && !summary.contains('\x1b'), "{summary}");
}

#[test]
fn a_junit_class_name_has_its_last_dot_after_the_problem() {
    if have(&["python3"]) {
        let project = Project::with(&[("t/1.in", ""), ("t/1.ans", "1"), ("v1.2/a.py", "print(1)")]);
        project.judge("t -s v1.2/a.py --junit -").exits(0).says(r#"classname="t.v1_2/a_py""#);
    }
}

#[test]
fn the_gradebook_of_a_stopped_run_has_every_solution_and_the_full_maximum() {
    if !have(&["python3"]) {
        return;
    }
    let project = Project::with(&[("s/a.py", "print(0)"), ("s/b.py", "print(3)")]);
    project.write(
        "t/a.toml",
        "case = [{ input = '', expected = '3' }, { input = '', expected = '3', points = 4 }]",
    );
    let rows = |file: &str| -> Vec<String> {
        let without_time = |row: &str| row.rsplit_once(',').unwrap().0.to_owned();
        project.read(file).lines().skip(1).map(without_time).collect()
    };
    project.judge("t -s s --fail-fast -j1 --csv stopped.csv --json stopped.json").exits(1).says("? SKIP 0/2");
    assert_eq!(rows("stopped.csv"), ["s/a.py,a,t,WA,0,2,0,5", "s/b.py,b,t,SKIP,0,2,0,5"]);
    project.judge("merge stopped.json --csv again.csv").exits(1);
    assert_eq!(rows("again.csv"), rows("stopped.csv"));

    project.judge("t -s s --shard 1/2 --json 1.json").exits(1);
    project.judge("merge 1.json --csv half.csv").exits(2);
    assert_eq!(rows("half.csv"), ["s/a.py,a,t,WA,0,2,0,5", "s/b.py,b,t,SKIP,1,2,1,5"]);
}

#[test]
fn a_solutions_output_never_becomes_a_workflow_command_or_steers_the_terminal() {
    if !have(&["python3"]) {
        return;
    }
    let noisy = "import sys\nfor s in sys.stdout, sys.stderr: print('::warning::x\\r::warning::y ##[group] \\x1b[2J', file=s)";
    let project = Project::with(&[("t/1.in", ""), ("t/1.ans", "1"), ("a.py", noisy)]);
    let run = Run::of(project.command("t -s a.py --color always").env("GITHUB_ACTIONS", "true"));
    run.exits(1).never_says("\x1b[2J").never_says("\r");
    assert_eq!(workflow_commands(&run).len(), 1, "{run}");
    let echoed = Run::of(project.command("t -s a.py --no-capture --json -").env("GITHUB_ACTIONS", "true"));
    assert!(echoed.stderr.starts_with("::stop-commands::"), "{echoed}");
}

#[test]
fn a_report_goes_into_a_pipe_and_never_over_a_users_file() {
    let project = hostile();
    let pipe = project.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let text = std::thread::scope(|scope| {
        let reader = scope.spawn(|| std::fs::read_to_string(&pipe).unwrap());
        project.judge("--json pipe --junit new/folder/junit.xml");
        reader.join().unwrap()
    });
    assert!(text.contains("\"results\"") && pipe.metadata().unwrap().file_type().is_fifo());
    assert!(project.read("new/folder/junit.xml").contains("<testsuites"));

    project.judge("--json cases/skip_stones/a,b.toml").exits(2).says("would overwrite");
    assert_eq!(project.read("cases/skip_stones/a,b.toml"), HOSTILE);
    project.judge("--json - --junit -").exits(2).says("two reports");
    project.judge("--json cases").exits(2).says("cannot write the report");
}

#[test]
fn only_a_report_is_overwritten() {
    let project = Project::with(&[("cases/skip_stones.toml", "input = '.'\nexpected = 1"), ("1.out", "3")]);
    std::os::unix::fs::symlink("1.out", project.path("link.json")).unwrap();
    for args in ["--json 1.out", "--csv link.json"] {
        project.judge(args).exits(2).says("would overwrite");
    }
    assert_eq!(project.read("1.out"), "3");
    for format in ["json", "junit", "csv", "html", "json"] {
        project.judge(&format!("--{format} report")).exits(0);
    }
    for shard in [1, 2] {
        project.judge(&format!("--shard {shard}/2 --json {shard}.json")).exits(0);
    }
    project.judge("merge --json 1.json 2.json").exits(2).says("would overwrite this shard");
    project.judge("merge 1.json 2.json").exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn no_report_shows_a_pass_when_another_could_not_be_written() {
    let project = Project::with(&[("cases/skip_stones.toml", "input = '.'\nexpected = 1")]);
    project.judge("--json saved.json --junit /dev/full").exits(2);
    project.judge("merge saved.json").exits(2).says("cannot write the report");
}
