//! `judge stress`, with real programs.

mod stress {
    mod described;
    mod naming;
    mod references;
}
mod support;

use std::process::Stdio;
use std::time::Duration;

use support::{Project, Run};
use toml::{Table, Value};

const MAX: &str = r#"
[problems.Max]
signature = "int max(int[] a)"
solution = "Max.py"
reference = "right.py"
params.a = { length = [1, 30], each.range = [-1000, 1000] }
"#;

fn max_by(body: &str) -> String {
    format!("import os, time\nclass Max:\n    def max(self, a):\n        {body}\n")
}

/// A project for `Max`, with more of its settings, and this as the body of its solution.
fn max(settings: &str, body: &str) -> Project {
    let settings = format!("{MAX}{settings}");
    Project::with(&[
        ("judge.toml", &settings),
        ("Max.py", &max_by(body)),
        ("right.py", &max_by("return max(a)")),
    ])
}

fn script(project: &Project, name: &str, body: &str) {
    use std::os::unix::fs::PermissionsExt;
    project.write(name, format!("#!/bin/sh\n{body}\n"));
    std::fs::set_permissions(project.path(name), PermissionsExt::from_mode(0o755)).unwrap();
}

/// The last case in a problem's `found.toml`.
fn found(project: &Project, folder: &str) -> Value {
    let file: Table = project.read(&format!("cases/{folder}/found.toml")).parse().unwrap();
    file["case"].as_array().unwrap().last().unwrap().clone()
}

/// The arguments of the command that is printed after a label.
fn printed(run: &Run, label: &str) -> String {
    let command = run.stdout.lines().find_map(|line| line.trim().strip_prefix(label)).expect(label);
    let words = shlex::split(command).unwrap();
    shlex::try_join(words[1..].iter().map(String::as_str)).unwrap()
}

fn size(value: &Value) -> usize {
    match value {
        Value::Table(args) => args.values().map(size).sum(),
        Value::Array(items) => items.iter().map(size).sum(),
        Value::String(text) => text.len(),
        _ => 1,
    }
}

/// Each faulty solution in this language passes its examples, is found, and shrinks as `faults.toml` says.
fn finds_the_faults_in(extension: &str, tools: &[&str]) {
    if !support::have(tools) || !support::have(&["python3"]) {
        return;
    }
    let faults: Table =
        std::fs::read_to_string(support::repo("tests/fixtures/faulty/faults.toml")).unwrap().parse().unwrap();
    for (path, fault) in faults.iter().filter(|(path, _)| path.ends_with(extension)) {
        let problem = path.split('/').next().unwrap();
        let folder = heck::ToSnakeCase::to_snake_case(problem);
        let project = Project::new();
        project.copy("tests/fixtures/faulty", "").copy("cases", "cases");
        let (statement, reference) =
            (format!("statements/{problem}.txt"), format!("references/{problem}.py"));
        if project.path(&statement).exists() {
            project.judge(&format!("import {statement}")).exits(0);
        }
        let solution = format!("-s solutions/{path}");
        project.judge(&format!("cases/{folder}/examples.toml {solution}")).exits(0);

        let reference = if project.path(&reference).exists() {
            format!("--reference {reference}")
        } else {
            String::new()
        };
        let budget = if fault.get("size").is_some() { "--shrink-for 10m" } else { "-t 0.3 --shrink-for 0.1" };
        let run =
            project.judge(&format!("stress {problem} {solution} {reference} --seed 1 --runs 3000 {budget}"));
        run.exits(1)
            .says(&format!("FAIL {} on run", fault["verdict"].as_str().unwrap()))
            .never_says("warning");
        if let Some(at_most) = fault.get("size") {
            let input = &found(&project, &folder)["input"];
            let size = input.as_str().map_or_else(|| size(input), |text| text.split_whitespace().count());
            assert!(Some(size as i64) <= at_most.as_integer(), "{run}");
            project.report(&printed(&run, "rerun:")).gives(fault["verdict"].as_str().unwrap());
        }
    }
}

#[test]
fn faults_in_c() {
    finds_the_faults_in(".c", &["gcc"]);
}

#[test]
fn faults_in_cpp() {
    finds_the_faults_in(".cpp", &["g++"]);
}

#[test]
fn faults_in_java() {
    finds_the_faults_in(".java", &["javac"]);
}

#[test]
fn faults_in_python() {
    finds_the_faults_in(".py", &["python3"]);
}

#[test]
fn faults_in_rust() {
    finds_the_faults_in(".rs", &["rustc"]);
}

#[test]
fn a_find_is_shown_saved_and_replayed_with_any_number_of_jobs() {
    if !support::have(&["python3"]) {
        return;
    }
    let project = max("", "return 0 if a.count(max(a)) > 1 and max(a) > 500 else max(a)");
    let run = project.judge("stress Max --runs 100000 -j 1");
    run.exits(1).says("a = [501, 501]").says("- 501").says("+ 0").says("saved as cases/max/found.toml:3");
    assert_eq!(found(&project, "max")["expected"], Value::Integer(501));

    let saved = project.read("cases/max/found.toml");
    let failing_run = |run: &Run| run.stdout.lines().nth(1).unwrap().split(':').next().unwrap().to_owned();
    for flags in ["-j 4", "-j 2 --runs 100000"] {
        assert_eq!(
            failing_run(project.judge(&format!("{} {flags}", printed(&run, "replay:"))).exits(1)),
            failing_run(&run)
        );
        assert_eq!(project.read("cases/max/found.toml"), saved);
    }
}

#[test]
fn a_right_solution_passes_and_nothing_is_saved() {
    if !support::have(&["python3"]) {
        return;
    }
    let project = max("# not understood: The sum of a will be even.\n", "return sorted(a)[-1]");
    let run = project.judge("stress Max --runs 100");
    run.exits(0).says("no failure in 100 runs").says("a second").says("will be even").says("`validator`");
    assert!(!project.path("cases").exists());
}

#[test]
fn the_built_in_solvers_survive_their_largest_inputs() {
    for problem in ["SkipStones", "FoxAndGo3", "SlideGame"] {
        Project::new()
            .judge(&format!("stress {problem} --runs 16"))
            .exits(0)
            .says("no reference")
            .never_says("warning");
    }
}

#[test]
fn with_no_reference_a_crash_is_saved_so_that_the_cases_still_load() {
    if !support::have(&["python3"]) {
        return;
    }
    let project = max("", "return len(a) // (30 - len(a))");
    project.write("judge.toml", MAX.replace("reference", "# reference"));
    project.judge("stress Max --seed 1 --runs 100").exits(1).says("ZeroDivisionError").says("`skip`");
    assert_eq!(size(&found(&project, "max")["input"]), 30);
    project.write("Max.py", max_by("return len(a) // (29 - len(a))"));
    project.judge("stress Max --seed 1 --runs 1000").exits(1).says("29 elements");
    project.judge("check").exits(0).says("2 cases");

    project.write("Max.py", max_by("return max(a) + 0 // (30 - len(a))"));
    let run = project.judge("stress Max --reference right.py --seed 1 --runs 100");
    project.report(&printed(run.exits(1), "rerun:")).gives("RE");
}

#[test]
fn shrinking_keeps_the_manner_of_failing() {
    if !support::have(&["python3"]) {
        return;
    }
    let project = max("", "os._exit(3 if len(a) > 4 else 4)");
    script(&project, "six", "echo '[1, 2, 3, 4, 5, 6]'");
    project.judge("stress Max --generator six").exits(1).says("exit code 3").says("a = [0, 0, 0, 0, 0]");
}

#[test]
fn a_reference_that_fails_stops_the_search_and_is_named() {
    if !support::have(&["python3"]) {
        return;
    }
    for (body, flags, cause) in [
        ("return max(a) // (3 - len(a)) * 0 + max(a)", "", "ZeroDivisionError"),
        ("return max(a)", "--checker no", "never"),
    ] {
        let project = max("", "return max(a)");
        project.write("right.py", max_by(body));
        script(&project, "no", "echo never >&2; exit 1");
        let run = project.judge(&format!("stress Max --seed 1 --runs 500 {flags}"));
        run.exits(2).says("the reference, right.py, failed").says(cause);
        assert!(found(&project, "max").get("expected").is_none());
        project.judge("check").exits(0);
    }
    let project = max("", "return (");
    project.judge("stress Max").exits(1).says("CE");
    project
        .judge("stress Max -s right.py --reference Max.py")
        .exits(2)
        .says("the reference does not compile");
}

#[test]
fn inputs_beyond_a_slow_reference_are_counted() {
    if !support::have(&["python3"]) {
        return;
    }
    let project = max("", "return max(a)");
    project.write("right.py", max_by("while len(a) == 30: pass\n        return max(a)"));
    script(
        &project,
        "long",
        r#"if [ $2 -lt 2 ]; then echo "[$(($1 % 1000))]"; else echo "[$(seq -s , 29), $(($1 % 1000))]"; fi"#,
    );
    let run = project.judge("stress Max --generator long --seed 1 --runs 15 -j 1");
    run.exits(0).says("6 inputs could be checked only for crashes");
}

#[test]
fn a_validator_filters_drawn_and_shrunk_inputs() {
    if !support::have(&["python3"]) {
        return;
    }
    let project = max("validator = 'two'\n", "return min(a)");
    script(&project, "two", "read a; case $a in *0*) exit 1;; *,*) exit 42;; esac; exit 43");
    project.judge("stress Max --seed 1 --runs 500").exits(1);
    assert!(!found(&project, "max")["input"].to_string().contains('0'));
    script(&project, "two", "echo too odd >&2; exit 1");
    project.judge("stress Max --runs 1000000").exits(2).says("the validator rejected").says("too odd");
}

#[test]
fn standard_input_shrinks_by_the_generators_size() {
    let project = Project::new();
    script(&project, "count", "seq $2 | sed \"s/$/ $1/\"");
    script(&project, "right", "wc -l");
    script(&project, "wrong", "head -n 3 | wc -l");
    let run =
        project.judge("stress Lines -s wrong --reference right --generator 'count {seed} {size}' --runs 100");
    run.exits(1).says("with a `validator` it may shrink further");
    assert_eq!(found(&project, "lines")["expected"].as_str().map(str::trim), Some("4"));
    project.report(&printed(&run, "rerun:")).gives("WA");
    project.judge(&printed(&run, "replay:")).exits(1);
}

#[test]
fn an_interactor_needs_no_reference() {
    let project = Project::new();
    script(&project, "gen", "echo $2");
    script(&project, "ask", "read n < $1; echo $n; read answer; [ $answer = $n ]");
    script(&project, "echo", "read n; echo $((n % 7))");
    let run = project.judge("stress Echo -s echo --generator gen --interactor ask --runs 100");
    assert_eq!(found(&project, "echo")["input"].as_str(), Some("7\n"), "{run}");
    project.report(&printed(run.exits(1), "rerun:")).gives("WA");
}

#[test]
fn a_generator_that_repeats_itself_or_breaks_is_named() {
    if !support::have(&["python3"]) {
        return;
    }
    let project = max("generator = 'gen'\n", "return max(a)");
    for (body, code, words) in [
        ("echo '[1]'", 0, "the generator repeats itself"),
        ("echo oops >&2; exit 3", 2, "exit code 3"),
        ("echo 1 2", 2, "printed 2 values"),
        ("echo '[1,'", 2, "JSON"),
        ("echo '[]'", 2, "illegal input: the length of `a`"),
    ] {
        script(&project, "gen", body);
        project.judge("stress Max --runs 1000000").exits(code).says(words);
    }
}

#[test]
fn a_solution_that_is_its_own_reference_is_said_to_have_none() {
    if !support::have(&["python3"]) {
        return;
    }
    let run = max("", "return max(a)").judge("stress Max -s right.py --reference right.py --runs 5");
    run.exits(0).says("is its own reference").says("with no reference");
}

#[test]
fn what_cannot_be_stressed_is_explained() {
    let settings = "[problems.Text]\n[problems.Odd]\nsignature = 'int f(int a, int b)'\n\
                    params = { a.range = ['b + 1', 9], b.range = ['a + 1', 9] }";
    let project = Project::with(&[("judge.toml", settings), ("a.py", "")]);
    project.judge("stress Text -s a.py").exits(2).says("needs a generator");
    project.judge("stress Odd -s a.py").exits(2).says("no legal input");
    project.judge("stress Odd").exits(2).says("no solution");
    project.judge("stress SkipStone").exits(2).says("did you mean `SkipStones`");
}

#[test]
fn an_interruption_keeps_the_best_input_so_far() {
    let project = Project::new();
    script(&project, "gen", "echo 5 6 7");
    script(&project, "right", "echo 1");
    script(&project, "wrong", "echo 2");
    // It is asked about a second input only once shrinking has begun.
    let mark = project.path("shrinking");
    script(&project, "valid", &format!("grep -q '5 6 7' || {{ touch '{}'; sleep 600; }}", mark.display()));
    let mut command =
        project.command("stress A -s wrong --reference right --generator gen --validator valid -t 600");
    let mut judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !mark.exists() {
        assert!(judge.try_wait().unwrap().is_none(), "it ended before shrinking");
        std::thread::sleep(Duration::from_millis(10));
    }
    rustix::process::kill_process(rustix::process::Pid::from_child(&judge), rustix::process::Signal::INT)
        .unwrap();
    Run::from(judge.wait_with_output().unwrap()).exits(130).says("interrupted");
    assert_eq!(found(&project, "a")["input"].as_str(), Some("5 6 7\n"));
}

#[test]
fn a_shared_jvm_never_decides_a_failure() {
    if !support::have(&["javac", "python3"]) {
        return;
    }
    // A property outlives a class loader, so a shared JVM sees a wrong answer from its second input on.
    let source = r#"class Max { public int max(int[] a) {
        if (System.setProperty("seen", "yes") != null) return 5000;
        return java.util.Arrays.stream(a).max().getAsInt();
    } }"#;
    let project = max("", "return max(a)");
    project.write("Max.java", source);
    project.judge("stress Max -s Max.java --seed 1 --runs 4 -j 1").exits(0);
    project.judge("stress Max --reference Max.java --seed 1 --runs 4 -j 1").exits(0);
}

#[test]
fn a_shared_jvm_passes_nothing_that_prints_too_much() {
    if !support::have(&["javac", "python3"]) {
        return;
    }
    let source = r#"class Max { public int max(int[] a) {
        System.out.print("x".repeat(5000));
        return java.util.Arrays.stream(a).max().getAsInt();
    } }"#;
    let run = max("", "")
        .write("Max.java", source)
        .judge("stress Max -s Max.java --runs 1 --output-limit 1KiB --shrink-for 1ms");
    run.exits(1).says("FAIL OLE");
}

#[test]
fn a_find_is_saved_beside_a_case_that_has_its_input_and_another_answer() {
    if !support::have(&["python3"]) {
        return;
    }
    let project = max("", "return max(a) or 9");
    project.write("cases/max/found.toml", "[[case]]\ninput = [0]\nexpected = 9\n");
    let run = project.judge("stress Max --seed 1 --runs 10000");
    project.report(&printed(run.exits(1), "rerun:")).gives("WA");
}
