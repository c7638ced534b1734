//! Which files of a package count, and which of them each program finds when it runs.

use crate::support::have;
use crate::{CURRENT, ECHO, WRONG, echo};

#[test]
fn a_submission_runs_among_its_own_and_the_included_files() {
    if !have(&["python3"]) {
        return;
    }
    let project = echo(CURRENT);
    let reads = "import os\nassert sorted(os.listdir()) == ['deep', 'given.txt', 'main.py']\n\
                 assert open('deep/own.txt').read() + open('given.txt').read() == 'xy'\nos.remove('given.txt')\n";
    project
        .write("p/submissions/accepted/table/main.py", format!("{reads}{ECHO}"))
        .write("p/submissions/accepted/table/deep/own.txt", "x")
        .write("p/include/default/given.txt", "y")
        .write("mine.py", format!("open('mine.py'), open('given.txt')\n{ECHO}"));
    project.report_both_ways("p -t 5").exits(0).gives("AC AC AC AC");
    project.report("p -t 5 -s mine.py").exits(0);
}

#[test]
fn validators_run_among_the_files_that_the_format_names() {
    if !have(&["python3"]) {
        return;
    }
    let project = echo(CURRENT);
    let validator = "import os\nraise SystemExit(42 if os.listdir() == ['echo.py'] else 43)";
    project.write("p/output_validator/v.py", validator).write("other.py", ECHO);
    for run_script in [None, Some("#!/bin/sh\nexec python3 \"$(dirname \"$0\")/v.py\"\n")] {
        if let Some(script) = run_script {
            project.write("p/output_validator/run", script);
        }
        project.report("p -t 5").exits(0);
        project.report("p -t 5 -s other.py").gives("WA WA");
    }

    let project = echo(CURRENT);
    project
        .write(
            "p/input_validators/v/main.py",
            "raise SystemExit(42 if input() in open('legal').read() else 43)",
        )
        .write("p/input_validators/v/legal", "a");
    project.judge("check p").exits(2).says("secret/g/1.in").never_says("sample/1.in");
}

#[test]
fn a_programs_links_may_lead_anywhere_in_its_package() {
    if !have(&["python3"]) {
        return;
    }
    let project = echo(CURRENT);
    project
        .write("p/attachments/shared.py", "def say(text): print(text)")
        .write("p/submissions/accepted/linked/main.py", "import shared\nshared.say(input())")
        .write("outside.py", "def say(text): print(text)");
    let link = |target: &str, name: &str| {
        let _ = std::fs::remove_file(project.path(name));
        std::os::unix::fs::symlink(target, project.path(name)).unwrap();
    };
    link("../../../attachments/shared.py", "p/submissions/accepted/linked/shared.py");
    std::fs::create_dir_all(project.path("p/submissions/accepted/only_link")).unwrap();
    link("../echo.py", "p/submissions/accepted/only_link/main.py");
    project.write("p/attachments/right.py", ECHO);
    link("../../attachments/right.py", "p/submissions/accepted/right.py");
    project.report("p -t 5").exits(0).gives("AC AC AC AC AC AC AC AC");
    link("../../../../outside.py", "p/submissions/accepted/linked/shared.py");
    project.report("p -t 5").exits(1).says("links out of");
}

#[test]
fn a_message_counts_only_from_the_judge_message() {
    if !have(&["python3"]) {
        return;
    }
    let project = echo(CURRENT);
    project.write("p/submissions/submissions.yaml", "accepted/{echo, other}.py: {message: needle}");
    for (stream, text, code) in [
        ("sys.stderr", "'needle'", 1),
        ("open(sys.argv[3] + 'teammessage.txt', 'w')", "'needle'", 1),
        ("open(sys.argv[3] + 'judgemessage.txt', 'w')", "'x' * 5000 + 'needle' + 'x' * 5000", 0),
    ] {
        let validator = format!("import sys\nprint({text}, file={stream}, flush=True)\nsys.exit(42)");
        project.write("p/output_validator/v.py", validator).judge("p").exits(code);
    }
}

#[test]
fn spaces_in_a_brace_pattern_lose_no_rule() {
    if have(&["python3"]) {
        let project = echo(CURRENT);
        project.write("p/submissions/wrong_answer/y.py", "print('a')");
        let rules = "'wrong_answer/{x, y }.py': {'{sample, secret}': {permitted: [AC]}}";
        project.write("p/submissions/submissions.yaml", rules).judge("p -t 5").exits(1).says("secret/g/1");
    }
}

#[test]
fn a_package_needs_an_accepted_submission_of_its_own() {
    if !have(&["python3"]) {
        return;
    }
    let project = echo("");
    std::fs::rename(project.path("p/submissions/accepted/echo.py"), project.path("mine.py")).unwrap();
    project.write("p/submissions/wrong_answer/x.py", WRONG);
    for command in ["check p", "p -t 5"] {
        project.judge(command).exits(2).says("requires an accepted submission");
    }
    project.judge("p -t 5 -s mine.py").exits(0);
}

#[test]
fn cases_that_are_listed_and_not_generated_are_an_error() {
    let project = echo("");
    let secret = |data: &str| {
        let listed = format!("data:\n  sample: {{data: {{1: null}}}}\n  secret: {{data: {data}}}");
        project.write("p/generators/generators.yaml", listed).judge("list p")
    };
    secret("{g: {data: {1: gen.py}}}").exits(0);
    secret("{g: {data: ['': gen.py]}}").exits(0);
    secret("{g: {data: {1: gen.py, 2: {in: x}}}}").exits(2).says("lacks 1 case").says("generators.yaml:3");
    secret("[big: {data: [a: gen.py, b: {generate: gen.py, count: 3}]}]").exits(2).says("lacks 4 cases");
    project.judge("list p/data/sample").exits(0);
    for name in ["1-a", "2-b-1", "3-b-2", "4-b-3"] {
        for extension in ["in", "ans"] {
            project.write(&format!("p/data/secret/1-big/{name}.{extension}"), "");
        }
    }
    project.judge("list p").exits(0);
    secret("[").exits(0).says("cannot tell whether every case has been generated");
}

#[test]
fn a_cases_extensions_may_be_in_any_letter_case() {
    let project = echo("");
    project.write("p/data/secret/x.In", "").write("p/data/secret/x.Ans", "");
    project.judge("list p").exits(0).says("3 cases");
    project.write("p/data/secret/X.in", "").judge("list p").exits(2).says("no file `X.ans`");
}
