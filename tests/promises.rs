//! The two promises: what was written against a release keeps working, and what was saved with one opens whole.
//!
//! A failure here is never mended by changing this file or `tests/fixtures/release-1`.

mod support;

use std::process::ExitCode;

use casejudge::{Judge, Solver};
use serde_json::Value;
use support::{Project, have};

/// What differs from run to run, or is worded for people.
const NOT_REPEATABLE: [&str; 6] = ["time_ms", "cpu_ms", "memory_kib", "wall_ms", "message", "rerun"];

fn saved_project() -> Project {
    let project = Project::new();
    project.copy("tests/fixtures/release-1", ".");
    project
}

fn saved_report(project: &Project, name: &str) -> Value {
    serde_json::from_str(&project.read(&format!("reports/{name}.json"))).unwrap()
}

/// Every field of `saved` is in `now` with the same value, or for the `loose` ones with the same type.
#[track_caller]
fn assert_keeps(now: &Value, saved: &Value, loose: &[&str], place: &str) {
    match (now, saved) {
        (Value::Object(now), Value::Object(saved)) => {
            for (key, saved) in saved {
                let place = format!("{place}.{key}");
                let now = now.get(key).unwrap_or_else(|| panic!("{place} is gone"));
                if loose.contains(&key.as_str()) {
                    assert_eq!(std::mem::discriminant(now), std::mem::discriminant(saved), "{place}");
                } else {
                    assert_keeps(now, saved, loose, &place);
                }
            }
        }
        (Value::Array(now), Value::Array(saved)) => {
            assert_eq!(now.len(), saved.len(), "{place}");
            for (position, (now, saved)) in now.iter().zip(saved).enumerate() {
                assert_keeps(now, saved, loose, &format!("{place}[{position}]"));
            }
        }
        _ => assert_eq!(now, saved, "{place}"),
    }
}

#[test]
fn saved_cases_and_settings_give_the_reports_and_exit_codes_that_they_gave() {
    if !have(&["python3"]) {
        return;
    }
    let project = saved_project();
    for (name, args, exit_code) in [
        ("whole", "", 0),
        ("failed", "cases/sum -s solutions/largest.py", 1),
        ("untrusted", "run cases/sum/added.toml typo.toml", 2),
    ] {
        let now = project.report(args).exits(exit_code).json();
        assert_keeps(&now, &saved_report(&project, name), &NOT_REPEATABLE, name);
    }
}

#[test]
fn saved_settings_keep_their_constraints_and_tools() {
    if !have(&["python3"]) {
        return;
    }
    let project = saved_project();
    project.judge("check").exits(0).says("16 cases of 6 problems");
    for illegal in ["Max '[1, 1]' fast", "Max '[51]' fast", "Max '[]' fast", "Max '[1]' other", "Sum '1 2 3'"]
    {
        project.judge(&format!("try {illegal}")).exits(2);
    }
    project.judge("try Max '[0, 51]' slow").exits(0).says("51");
    project.judge("stress TallySheet --runs 2").exits(0).says("The sheet will look tidy.");
    project.judge("stress Sum --runs 2").exits(0);
}

#[test]
fn saved_case_files_can_still_be_added_to() {
    let project = saved_project();
    let before = project.read("cases/skip_stones/added.toml");
    project.judge("add SkipStones .X").exits(0);
    assert!(project.read("cases/skip_stones/added.toml").starts_with(&before));
    project.report("cases/skip_stones").exits(0).gives("AC AC");
}

#[test]
fn saved_reports_and_shards_open_whole() {
    let project = saved_project();
    for (name, exit_code) in [("whole", 0), ("failed", 1), ("untrusted", 2)] {
        let opened = project.report(&format!("merge reports/{name}.json")).exits(exit_code).json();
        assert_keeps(&opened, &saved_report(&project, name), &[], name);
    }
    let joined = project.report("merge reports/shard-2.json reports/shard-1.json").exits(0).json();
    assert_keeps(&joined, &saved_report(&project, "whole"), &NOT_REPEATABLE, "shards");
    project.judge("merge reports/shard-2.json").exits(2).says("shard 1/2 is missing");
}

#[test]
fn the_gradebook_keeps_its_columns() {
    let project = saved_project();
    project.judge("merge reports/whole.json --csv now.csv").exits(0);
    let (now, saved) = (project.read("now.csv"), project.read("reports/gradebook.csv"));
    assert_eq!(now.lines().count(), saved.lines().count());
    for (now, saved) in now.lines().zip(saved.lines()) {
        assert!(now.starts_with(saved), "{now}\n{saved}");
    }
}

#[test]
fn every_released_command_takes_its_released_flags() {
    const GENERAL: &str = "--config judge.toml -j 1 --jobs 1 -q --quiet -v --verbose --color never";
    const REPORTS: &str = "--json a --junit b --csv c --html d";
    const JUDGING: &str = "-t 1 --time-limit 500ms -m 64 --memory-limit 1GiB --output-limit 1MB --checker tokens \
        --checker lines --checker exact --checker judge.toml --tolerance 1e-6 --ignore-case \
        --interactor judge.toml --no-sandbox --sanitize --fresh";
    const RUN: &str = "cases a.toml:3 -s a --solution b -p A --problem B -k x --filter x --failed --shard 1/2 \
        --fail-fast --watch --bless --bless=missing --bless=all --no-capture";
    const STRESS: &str = "A -s a --solution a --reference b --generator c --validator d --seed 1 --runs 1 \
        --for 1s --shrink-for 1s";
    let project = saved_project();
    let languages =
        ["cpp", "java", "python", "rust"].map(|language| format!("import a b --dry-run --lang {language}"));
    let shells = ["bash", "elvish", "fish", "powershell", "zsh"].map(|shell| format!("completions {shell}"));
    let others = [
        format!("{RUN} {JUDGING} {REPORTS}"),
        format!("run {RUN} {JUDGING} {REPORTS}"),
        "check a b".into(),
        "list a b".into(),
        format!("try A 1 2 -s a --solution a {JUDGING}"),
        format!("add A 1 2 --expected 3 --name n {JUDGING}"),
        "listen --port 0".into(),
        format!("stress {STRESS} {JUDGING}"),
        format!("merge a b {REPORTS}"),
    ];
    // Arguments are read from the left, so `--help` is reached only if all before it were taken.
    for command in others.iter().chain(&languages).chain(&shells) {
        project.judge(&format!("{command} {GENERAL} --help")).exits(0).says("Usage:");
    }
    project.judge("run --no-such-flag --help").exits(2);
    project.judge("run --tolerance x --help").exits(2);
    project.judge("--version").exits(0).says("judge ");
}

/// Most of this test is that it compiles.
#[test]
fn the_released_rust_api_is_still_there() {
    fn is_shareable<T: std::fmt::Debug + Send + Sync>(_: &T) {}
    #[expect(clippy::too_many_arguments, reason = "a solver may have ten")]
    fn every_type(
        _: i32,
        _: i64,
        _: f64,
        _: bool,
        _: char,
        _: String,
        _: Vec<i32>,
        _: Vec<String>,
        _: Vec<Vec<f64>>,
        _: Vec<char>,
    ) -> Vec<i64> {
        Vec::new()
    }
    let signature = "long[] f(int a, long b, double c, boolean d, char e, String f, int[] g, String[] h, \
                     double[][] i, char[] j)";
    let even = |n: i32| if n % 2 == 0 { Ok(()) } else { Err(String::from("odd")) };
    let half =
        Solver::new("Half", "int half(int n)", |n: i32| n / 2).params("n = { range = [0, 9] }").rule(even);
    is_shareable(&half);
    for judge in [Judge::new(), Judge::default(), Judge::with_built_ins()] {
        let judge = judge.solver(half.clone()).solver(Solver::new("Every", signature, every_type));
        is_shareable(&judge);
        assert!(format!("{judge:?}").contains("Half"));
    }
    let _: fn(Judge) -> ExitCode = Judge::main;
    let _: fn(Judge, &'static str) -> ExitCode = Judge::test;
    let _: fn(Judge, std::path::PathBuf) -> ExitCode = Judge::test;
}
