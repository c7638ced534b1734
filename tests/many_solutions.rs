//! A class's submissions, a setter's declared verdicts, and one run in shards.

mod support;

use serde_json::Value;
use support::{Project, have};

const SUM: &str = "print(sum(map(int, input().split())))";
const MAX: &str = "print(max(map(int, input().split())))";

fn contest() -> Project {
    Project::with(&[
        ("judge.toml", "[problems.Sum]\n[problems.Max]\n"),
        (
            "cases/sum/a.toml",
            "case = [{ input = '0 2', expected = 2 }, { input = '1 2', expected = 3, points = 2.5 }]",
        ),
        ("cases/max/a.toml", "case = [{ input = '1 2', expected = 2 }]"),
        ("class/a/sum.py", SUM),
        ("class/a/Max/main.py", MAX),
        ("class/a/notes.pdf", ""),
        ("class/=b,é/SUM.py", MAX),
        ("class/c/sum.py", "def ("),
        ("class/c/max.py", "while True: print('flood' * 1000)"),
    ])
}

#[test]
fn a_class_is_routed_and_graded_each_for_themselves() {
    if !have(&["python3"]) {
        return;
    }
    let project = contest();
    let run = project.report_both_ways("-s class --output-limit 1MiB --csv grades.csv");
    run.exits(1).gives("AC OLE AC WA AC AC CE CE").says("no known language").says("notes.pdf");
    run.says("a         ✓ AC  1/1  ✓ AC  2/2  4.5\n").says("=b,é      -          ✗ WA  1/2  1\n");
    let grades = project.read("grades.csv");
    assert!(
        grades.starts_with("\u{feff}solution,author,problem,verdict,passed,total,points,max_points,"),
        "{grades}"
    );
    assert!(grades.contains("\r\n\"class/=b,é/SUM.py\",\"'=b,é\",Sum,WA,1,2,1,3.5,"), "{grades}");
    assert_eq!(grades.lines().count(), 6);
}

#[test]
fn a_solution_that_matches_no_problem_is_named_and_the_rest_run() {
    if !have(&["python3"]) {
        return;
    }
    let project = contest();
    project.write("class/a/homework.py", SUM);
    project.report("-s class/a").exits(2).gives("AC AC AC").says("class/a/homework.py").says("`--problem`");
    project.report("-s class/a/homework.py -p sum").exits(0).gives("AC AC");
    project.report("cases/sum -s class/a/homework.py").exits(0).gives("AC AC");
    project.report("-s class/a/sum.py").exits(0).gives("AC AC").says("Max is not judged");
    project.judge("cases/max -s class/a/sum.py").exits(2).says("Sum has no cases");
    project.judge("").exits(2).says("there is no solution to `Max` or `Sum`");
}

#[test]
fn a_students_own_module_is_part_of_their_solution() {
    if !have(&["python3"]) {
        return;
    }
    let project = contest();
    project.write("work/target/sum/main.py", "import helper").write("work/target/sum/helper.py", SUM);
    project.report_both_ways("-s work").exits(0).gives("AC AC").says("a solution beside it uses it");
}

#[test]
fn part_of_a_problems_cases_need_not_show_a_declared_failure() {
    if !have(&["python3"]) {
        return;
    }
    let project = declared("'right.py' = 'WA'");
    project.judge("cases/sum/a.toml").exits(1).says("UNMET");
    project.write("cases/sum/b.toml", "input = '1 1'\nexpected = 2").judge("cases/sum/a.toml").exits(0);
}

#[test]
fn a_link_to_anothers_work_is_not_graded() {
    if !have(&["python3"]) {
        return;
    }
    let project = contest();
    std::fs::create_dir_all(project.path("links/d")).unwrap();
    std::os::unix::fs::symlink("../../class/a/sum.py", project.path("links/d/sum.py")).unwrap();
    project.report("-s links").exits(2).gives("").says("leads out of its own folder");
}

#[test]
fn folders_of_cases_need_no_settings_but_never_go_unjudged() {
    if !have(&["python3"]) {
        return;
    }
    let project = contest();
    project.write("judge.toml", "");
    project.report("-s class/a").exits(0).gives("AC AC AC");
    project.report("-s class/a/sum.py").exits(2).gives("AC AC").says("there is no solution");
}

fn declared(expect: &str) -> Project {
    let project = contest();
    let settings = format!(
        "ignore = ['max']\n[problems.Sum]\nsolution = 'sum.py'\ntime_limit = '300ms'\nexpect = {{ {expect} }}"
    );
    project.write("judge.toml", settings).write("sum.py", SUM).write("max.py", MAX).write("right.py", SUM);
    project.write("slow.py", "a, b = map(int, input().split())\nwhile a: pass\nprint(b)");
    project
}

#[test]
fn wrong_and_slow_solutions_must_fail_as_declared() {
    if !have(&["python3"]) {
        return;
    }
    let run = declared("'max.py' = 'WA', 'slow.py' = ['RE', 'TLE']").report_both_ways("");
    run.exits(0).gives("AC AC AC WA AC TLE").says("slowest right solution sum.py takes");
    assert_eq!(run.says("fastest too-slow solution slow.py takes at least").json()["summary"]["passed"], 6);

    declared("'max.py' = 'TLE'").report("").exits(1).gives("AC AC AC WA");
    let run = declared("'right.py' = 'WA'").report("--junit junit.xml");
    run.exits(1).gives("AC AC AC AC").says("right.py is declared to get WA on at least one case");
    assert_eq!(run.json()["expectations"][0]["met"], false);
}

/// A report less what differs from run to run.
fn timeless(mut report: Value) -> Value {
    report["summary"]["wall_ms"].take();
    for result in report["results"].as_array_mut().unwrap() {
        ["time_ms", "cpu_ms", "memory_kib"].iter().for_each(|field| drop(result[field].take()));
    }
    report
}

#[test]
fn merged_shards_are_the_whole_run() {
    if !have(&["python3"]) {
        return;
    }
    for (expect, bad_file, code) in
        [("'max.py' = 'WA'", false, 0), ("'right.py' = 'WA'", false, 1), ("'max.py' = 'RE'", true, 2)]
    {
        let project = declared(expect);
        if bad_file {
            project.write("cases/sum/bad.toml", "inptu = 1");
        }
        let whole = project.report("").exits(code).json();
        for number in 1..=5 {
            let shard = project.judge(&format!("--shard {number}/5 --json {number}.json"));
            assert!(
                code == 2 || shard.code == Some(0),
                "a shard alone cannot tell that an expectation is unmet:\n{shard}"
            );
        }
        let merged = project.report("merge 3.json 1.json 5.json 2.json 4.json").exits(code).json();
        assert_eq!(timeless(merged), timeless(whole));
    }
}

#[test]
fn a_missing_repeated_or_foreign_shard_is_exit_2() {
    let project = Project::new();
    project.copy("cases", "cases");
    let shard =
        |args: &str, name: &str| project.judge(&format!("{args} --json {name}")).exits(0).stdout.clone();
    shard("--shard 1/2", "1");
    shard("--shard 2/2", "2");
    shard("", "whole");
    shard("--shard 2/3", "of-three");
    shard("--shard 2/2 -t 9", "other-limit");
    project.write("slow.toml", "[languages.python]\ntime_factor = 9");
    shard("--shard 2/2 --config slow.toml", "other-languages");
    let edited = project.read("cases/slide_game/examples.toml").replace("\"......\"", "\".....\"");
    project.write("cases/slide_game/examples.toml", edited);
    shard("--shard 2/2", "other-cases");
    let mut short: Value = serde_json::from_str(&project.read("2")).unwrap();
    let sizes = [&serde_json::from_str(&project.read("1")).unwrap(), &short]
        .map(|r: &Value| r["results"].as_array().unwrap().len());
    assert!(sizes[0].abs_diff(sizes[1]) <= 1);
    short["results"].as_array_mut().unwrap().pop();
    project.write("short", short.to_string());
    short["summary"]["exit_code"] = 130.into();
    project.write("interrupted", short.to_string()).write("garbage", "{");

    project.judge("merge 1 2").exits(0);
    project.judge("merge whole").exits(0);
    for (shards, cause) in [
        ("1", "shard 2/2 is missing"),
        ("1 2 2", "repeated"),
        ("1 of-three", "foreign"),
        ("1 other-limit", "foreign"),
        ("1 other-languages", "foreign"),
        ("1 other-cases", "foreign"),
        ("1 2 whole", "not a shard"),
        ("1 short", "does not hold its results"),
        ("1 interrupted", "was interrupted"),
        ("1 2 garbage", "not a JSON report"),
    ] {
        project.judge(&format!("merge {shards}")).exits(2).says(cause);
    }
}
