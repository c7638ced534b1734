//! Kattis packages, judged by the real binary.

mod files;
mod running;
mod scoring;
#[path = "../support/mod.rs"]
mod support;

use serde_json::Value;
use support::{Project, Run, have};

const CURRENT: &str = "problem_format_version: 2025-09\n";
const ECHO: &str = "print(input())\n";
const WRONG: &str = "print('wrong')\n";
const ENDLESS: &str = "while True: pass\n";

fn fixtures() -> Project {
    let project = Project::new();
    project.copy("tests/fixtures/kattis", "");
    project
}

/// A package `p` whose two cases are answered by their input, with one right submission.
fn echo(manifest: &str) -> Project {
    Project::with(&[
        ("p/problem.yaml", manifest),
        ("p/data/sample/1.in", "a\n"),
        ("p/data/sample/1.ans", "a\n"),
        ("p/data/secret/g/1.in", "b\n"),
        ("p/data/secret/g/1.ans", "b\n"),
        ("p/submissions/accepted/echo.py", ECHO),
    ])
}

fn burning(seconds: f64) -> String {
    format!("import time\nwhile time.process_time() < {seconds}: pass\n{ECHO}")
}

fn column(run: &Run, key: &str) -> Vec<Value> {
    run.json()["results"].as_array().unwrap().iter().map(|result| result[key].clone()).collect()
}

#[test]
fn a_folder_of_packages_gets_the_verdicts_of_its_submissions() {
    if !have(&["python3"]) {
        return;
    }
    let project = fixtures();
    let run = project.report_both_ways(".");
    run.exits(0).gives("AC WA AC AC AC AC AC AC AC AC MLE AC AC WA").says("sum: slowest right solution");
    assert_eq!(column(&run, "name")[2..5], ["sample/1", "secret/small/1", "secret/wide"]);
    project.judge("list").never_says("sum");
    project.judge("list .").exits(0).says("sum: 3 cases").says("interactive").says("accepted/parts");
    project.report(". -p guess").exits(0).gives("AC WA");
    project.report("sum/data/secret -s sum/submissions/accepted/parts").exits(0).gives("AC AC");
}

#[test]
fn a_submission_that_does_not_get_its_folders_verdict_fails_the_run() {
    if !have(&["python3"]) {
        return;
    }
    let mixed = "print('wrong' if input() == 'a' else 1 / 0)\n";
    for (manifest, folder, source, code) in [
        ("", "accepted", WRONG, 1),
        ("", "wrong_answer", ECHO, 1),
        ("", "wrong_answer", mixed, 1),
        ("", "run_time_error", mixed, 0),
        ("", "run_time_error", "def (", 1),
        ("", "time_limit_exceeded", ECHO, 1),
        ("", "acepted", ECHO, 2),
        (CURRENT, "run_time_error", mixed, 1),
        (CURRENT, "rejected", mixed, 0),
        (CURRENT, "rejected", ECHO, 1),
        (CURRENT, "brute_force", WRONG, 1),
        (CURRENT, "brute_force", "1 / 0", 0),
    ] {
        let project = echo(manifest);
        project.write(&format!("p/submissions/{folder}/x.py"), source).judge("p").exits(code);
    }
}

#[test]
fn submissions_yaml_adds_rules_and_replaces_a_folders() {
    if !have(&["python3"]) {
        return;
    }
    let project = echo(CURRENT);
    project.write("p/submissions/wrong_answer/x.py", "print('a')\n");
    for (rules, code, words) in [
        ("wrong_answer/{x,y}.py: {sample: {permitted: [AC]}, secret/*: {required: [WA]}}", 0, "PASSED"),
        ("wrong_answer/*: {sample: {required: [WA]}}", 1, "at least one case of sample"),
        ("'*/x.py': {secret/g: {permitted: [AC]}}", 1, "secret/g/1"),
        ("wrong_answer: {required: [AC]}", 0, "PASSED"),
        ("wrong_answer/*: {message: never said}", 1, "never said"),
        ("wrong_answer/*: {permited: [AC]}", 2, "did you mean `permitted`?"),
        ("wrong_answer/*: {required: [MLE]}", 2, "submissions.yaml:1"),
        ("wrong_answer/y.py: {required: [WA]}", 2, "no submission matches"),
        ("wrong_answer/*: {language: ruby}", 2, "not supported"),
    ] {
        project.write("p/submissions/submissions.yaml", rules).judge("p").exits(code).says(words);
    }
}

#[test]
fn the_nearest_settings_give_the_default_validators_flags() {
    if !have(&["python3"]) {
        return;
    }
    let project = echo(CURRENT);
    project.write("upper.py", "print(input().upper())\n");
    let judge = |flags: &str| project.report(&format!("p -s upper.py -t 5 {flags}"));
    judge("").exits(0);
    project.write("p/data/secret/test_group.yaml", "output_validator_args: [case_sensitive]");
    judge("").exits(1).gives("AC WA");
    judge("--ignore-case").exits(0);
    judge("--checker tokens").gives("WA WA");
    project.write("p/data/secret/g/1.yaml", "output_validator_args: []");
    judge("").exits(0);
    project
        .write("p/data/secret/g/1.yaml", "output_validator_args: [float_tolerance, 1, float_tolerance, 2]");
    judge("").exits(2).gives("AC SKIP").says("given twice");
}

#[test]
fn every_legacy_output_validator_must_accept() {
    if !have(&["python3"]) {
        return;
    }
    let project = echo("validation: custom\nvalidator_flags: 42\n");
    let validator = "import sys\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('my word')\nsys.exit(int(sys.argv[-1]))";
    project
        .write("p/output_validators/a.py", "raise SystemExit(42)")
        .write("p/output_validators/b.py", validator);
    project.report("p").exits(0);
    project.write("p/data/secret/testdata.yaml", "output_validator_flags: 43");
    project.report("p").exits(1).gives("AC WA").says("my word");
    project.write("p/data/secret/testdata.yaml", "output_validator_flags: 0");
    project.report("p").exits(2).gives("AC JE");
}

#[test]
fn the_time_limit_is_inferred_stated_or_given() {
    if !have(&["python3"]) {
        return;
    }
    let limit = |run: Run| column(&run, "time_limit_ms")[0].as_f64().unwrap();
    let project = echo("limits: {time_multiplier: 20}");
    project.write("p/submissions/accepted/slow.py", burning(0.11)).write("mine.py", WRONG);
    let own = project.report("p");
    let slowest = column(&own, "cpu_ms").iter().filter_map(Value::as_f64).fold(0.0, f64::max);
    let inferred = limit(own);
    assert!(inferred >= 3000.0 && inferred == (slowest * 20.0 / 1000.0).ceil() * 1000.0, "{inferred}");

    let mine = project.report("p -s mine.py");
    let rerun = column(&mine, "detail")[1]["rerun"].as_str().unwrap().to_owned();
    let again = project.report(rerun.split_once(' ').unwrap().1);
    again.exits(1).gives("WA");
    assert_eq!([limit(mine), limit(again)], [inferred; 2]);

    project.write("p/.timelimit", "7.5\r\n");
    assert_eq!(limit(project.report("p -s mine.py")), 7500.0);
    assert_eq!(limit(project.report("p -s mine.py -t 9")), 9000.0);
}

#[test]
fn an_inferred_limit_must_leave_the_too_slow_well_behind() {
    if !have(&["python3"]) {
        return;
    }
    let manifest = |overrun| {
        format!(
            "{CURRENT}limits: {{time_resolution: 0.3, time_multipliers: {{time_limit_to_tle: {overrun}}}}}"
        )
    };
    let project = echo(&manifest(3));
    project.write(
        "p/submissions/time_limit_exceeded/x.py",
        format!("if input() == 'a': print('a'); exit()\n{ENDLESS}"),
    );
    project.report("p").exits(0).gives("AC AC AC TLE").says("fastest too-slow solution");
    project
        .write("p/submissions/time_limit_exceeded/x.py", burning(0.35))
        .write("p/problem.yaml", manifest(50));
    project.report("p").exits(1).says("50 times the limit");
}

#[test]
fn shards_merge_whatever_limit_each_inferred() {
    if !have(&["python3"]) {
        return;
    }
    let project = echo(&format!(
        "{CURRENT}limits: {{time_resolution: 0.001, time_multipliers: {{ac_to_time_limit: 500}}}}"
    ));
    project.write("p/submissions/wrong_answer/x.py", "print('a')\n");
    for shard in 1..=2 {
        let mut command = project.command(&format!("p --shard {shard}/2 --json {shard}.json"));
        Run::of(command.env("XDG_CACHE_HOME", project.path(&format!("cache{shard}")))).exits(0);
    }
    project.report("merge 1.json 2.json").exits(0).gives("AC AC AC WA");
}

#[test]
fn failed_reruns_only_what_was_not_expected() {
    if !have(&["python3"]) {
        return;
    }
    let project = echo("");
    project
        .write("p/submissions/wrong_answer/x.py", WRONG)
        .write("p/submissions/accepted/y.py", "print('a')");
    project.report("p").exits(1).gives("AC AC AC WA WA WA");
    project.write("p/submissions/accepted/y.py", ECHO).report("p --failed").exits(0).gives("AC");
}

#[test]
fn check_runs_the_input_validators_with_their_groups_arguments() {
    if !have(&["python3"]) {
        return;
    }
    let project = fixtures();
    project.judge("check sum").exits(0).says("3 cases");
    project
        .write("sum/data/secret/small/1.in", "10 1\n")
        .judge("check sum")
        .exits(2)
        .says("a number is over 9");
    project.write("sum/input_validators/bounds.py", "").judge("check sum").exits(2).says("only 42 accepts");
    project.write("sum/input_validators/x.ctd", "").judge("check sum").says("Checktestdata");
}

#[test]
fn check_tests_the_validators_themselves() {
    if !have(&["python3"]) {
        return;
    }
    let project = echo(CURRENT);
    project.write("p/input_validators/v.py", "raise SystemExit(42 if input().isalpha() else 43)");
    project.write("p/data/invalid_input/1.in", "7\n");
    for (folder, output) in [("invalid_output", "b"), ("valid_output", "A")] {
        for (extension, text) in [("in", "a"), ("ans", "a"), ("out", output)] {
            project.write(&format!("p/data/{folder}/1.{extension}"), text);
        }
    }
    project.judge("check p").exits(0).says("2 cases");
    project.write("p/data/invalid_input/1.in", "a\n");
    project.write("p/data/invalid_output/1.out", "a").write("p/data/valid_output/1.out", "b");
    let run = project.judge("check p");
    run.exits(2).says("no input validator rejects").says("accepts this invalid").says("rejects this output");
}

#[test]
fn what_is_not_supported_or_not_sound_is_named_and_the_rest_is_judged() {
    if !have(&["python3"]) {
        return;
    }
    for (line, file, contents, words, verdicts) in [
        ("", "graders/g.py", "", "grader is not used", "AC AC"),
        ("type: [pass-fail, multi-pass]", "x", "", "needs an output validator", ""),
        ("type: submit-answer", "x", "", "submit-answer problems are not", ""),
        ("type: interactive", "x", "", "needs an output validator", ""),
        ("constants: {n: {tex: 1}}", "x", "", "has no `value`", ""),
        ("limit: {memory: 1}", "x", "", "did you mean `limits`?", "AC AC"),
        ("limits: {memory: lots}", "x", "", "expected a number", "AC AC"),
        ("", "problem.yaml", "problem_format_version: 2031-01", "version `2031-01`", ""),
        ("", "problem.yaml", "validator_flags: ignore_case", "no flag `ignore_case`", ""),
        ("", "problem.yaml", "name: [", "bad YAML", ""),
        ("", "output_validators/v.py", "", "only `output_validator/`", ""),
        ("", "static_validator/v.py", "", "static validators are not", "AC AC"),
        ("", "data/secret/g/1.files", "", "must be in a folder", "AC SKIP"),
        ("", "data/secret/g/1.yaml", "arg: [x]", "1.yaml:1", "AC SKIP"),
        ("", "data/secret/testdata.yaml", "output_validator_flags: x", "`test_group.yaml`", "AC SKIP"),
        ("", "data/secret/2.in", "", "no file `2.ans`", "AC AC"),
        ("", "data/secret/2.ans", "", "no input file", "AC AC"),
        ("", "data/secrets/2.in", "", "did you mean `secret`?", "AC AC"),
        ("", "submissions/accepted/a.hs", "", "`haskell` is not set up", "AC AC"),
        ("", "submissions/accepted/a.py", "#!/usr/bin/python2", "Python 2", "AC AC"),
    ] {
        let project = echo(&format!("{CURRENT}{line}"));
        project.write(&format!("p/{file}"), contents).report("p -t 5").exits(2).says(words).gives(verdicts);
    }
}

#[test]
fn a_submission_keeps_the_packages_languages_and_code_limit() {
    let project = echo(&format!("{CURRENT}languages: [cpp]"));
    project.report("p -t 5").exits(1).gives("CE CE").says("allows only cpp");
    project
        .write("p/problem.yaml", "limits: {code: 1}")
        .write("p/submissions/accepted/echo.py", "#".repeat(1025));
    project.report("p -t 5").exits(1).gives("CE CE").says("its code is");
}

#[test]
fn a_manifest_reads_the_same_as_people_save_it() {
    let text = "\u{feff}name: Écho\r\nlimits:\r\n  memory:\u{a0}'77' # MiB\r\n";
    let project = echo("");
    for bytes in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        project.write("p/problem.yaml", bytes).judge("list p -v").exits(0).says("77.0 MiB of memory");
    }
}

#[test]
fn a_yaml_bomb_is_refused() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9));
    let bomb: String = ["a0: &a0 x\n".to_owned()].into_iter().chain((1..30).map(level)).collect();
    for text in [bomb, "[".repeat(100_000)] {
        echo(&text).judge("check p").exits(2).says("problem.yaml:").never_says("unknown key");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_submission_cannot_read_the_package() {
    if !have(&["python3"]) {
        return;
    }
    let project = echo("");
    project.write("p/input_validators/v.py", "").write("p/submissions/accepted/other.py", ECHO);
    let paths = ["data/secret/g/1.ans", "input_validators/v.py", "submissions/accepted/other.py"];
    let paths = paths.map(|path| project.path(&format!("p/{path}")));
    let nosy = format!(
        "for path in {paths:?}:\n  try: print(open(path).read(), 'read')\n  except OSError: pass\n{ECHO}"
    );
    project.write("p/submissions/accepted/echo.py", &nosy).write("nosy.py", &nosy);
    project.judge("p -t 5").exits(0);
    project.judge("p -t 5 -s nosy.py").exits(0);
    project.judge("p -t 5 -s nosy.py --no-sandbox").exits(1);
}
