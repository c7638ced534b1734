//! How a package has its submissions run: in several passes, with constants, arguments, files and entry points.

use super::{CURRENT, ECHO, Project, echo, have};

/// Hands the first pass's output on as the second's input, and then wants the case's text back.
const RELAY: &str = "
import os, sys
given, answer, feedback = open(sys.argv[1]).read(), open(sys.argv[2]).read(), sys.argv[3]
if 'interactive' in sys.argv: print(given.strip(), flush=True)
said = input()
if os.path.exists(feedback + 'state'):
    open(feedback + 'judgemessage.txt', 'a').write('got ' + said)
    sys.exit(42 if said == answer.strip() and given.startswith('decode') else 43)
open(feedback + 'state', 'w')
open(feedback + 'nextpass.in', 'w').write(f'decode {int(said)}\\n')
sys.exit(42)
";
const CODEC: &str =
    "words = input().split()\nprint(chr(int(words[1])) if words[0] == 'decode' else ord(words[0]))";

fn relay(kinds: &str) -> Project {
    let project = echo(&format!("{CURRENT}type: [{kinds}]\n"));
    project.write("p/output_validator/v.py", RELAY).write("p/submissions/accepted/echo.py", CODEC);
    project
}

#[test]
fn nothing_survives_between_passes_but_what_the_validator_hands_on() {
    if !have(&["python3"]) {
        return;
    }
    let hoarder = "
text = input()
if text.startswith('decode'):
    try: print(open('note').read())
    except OSError: print('forgotten')
else:
    open('note', 'w').write(text)
    print(0)
";
    let interactive = relay("multi-pass, interactive");
    interactive.write("p/data/test_group.yaml", "output_validator_args: [interactive]");
    for project in [relay("multi-pass"), interactive] {
        project.report_both_ways("p -t 5").exits(0).gives("AC AC");
        let run = project.write("mine.py", hoarder).report_both_ways("p -t 5 -s mine.py");
        run.exits(1).gives("WA WA").says("in pass 2: got forgotten");
        let crashing = format!("{CODEC}\nassert words[0] == 'decode'");
        project.write("mine.py", crashing).report("p -t 5 -s mine.py").gives("RE RE").says("in pass 1");
    }
}

#[test]
fn a_pass_that_the_package_does_not_allow_is_the_validators_failure() {
    if !have(&["python3"]) {
        return;
    }
    relay("pass-fail").report("p -t 5").exits(2).gives("JE JE").says("nextpass.in");
    let project = relay("multi-pass");
    for (code, words) in [(42, "more than 2 passes"), (43, "must exit with 42")] {
        let endless =
            format!("import sys\nopen(sys.argv[3] + 'nextpass.in', 'w').write('a')\nsys.exit({code})");
        project.write("p/output_validator/v.py", endless).report("p -t 5").gives("JE JE").says(words);
    }
}

#[test]
fn only_the_last_pass_is_scored() {
    if !have(&["python3"]) {
        return;
    }
    let project = relay("multi-pass, scoring");
    let scoring = RELAY.replace(
        "    sys.exit(42 if",
        "    open(feedback + 'score.txt', 'w').write('7')\n    sys.exit(42 if",
    );
    project
        .write("p/output_validator/v.py", scoring)
        .write("p/data/secret/test_group.yaml", "max_score: unbounded");
    assert_eq!(project.report("p -t 5").exits(0).json()["scores"][0]["score"], 7.0);
}

#[test]
fn constants_are_filled_in_in_the_packages_own_programs_only() {
    if !have(&["python3"]) {
        return;
    }
    let project = echo("");
    let manifest = |times| format!("{CURRENT}constants: {{times: {times}, ok: {{value: 42, word: fine}}}}");
    let validator =
        "import sys\nsys.exit({{ok.value}} if sys.argv[-1] == 'fine' and len(input()) == 1 else 43)";
    project
        .write("p/problem.yaml", manifest(1))
        .write("p/submissions/accepted/echo.py", "print(input() * {{times}})")
        .write("p/output_validator/v.py", validator)
        .write("p/input_validators/v.py", validator)
        .write(
            "p/data/test_group.yaml",
            "input_validator_args: [{{ok.word}}]\noutput_validator_args: [{{ok.word}}]",
        );
    project.report_both_ways("p -t 5").exits(0);
    project.judge("check p").exits(0);
    project.judge("p -t 5 -s p/submissions/accepted/echo.py").exits(0);
    project.write("p/include/python3/given.py", "TIMES = {{times}}");
    project.write("mine.py", "import given\nassert len('{{times}}') == 9\nprint(input() * given.TIMES)");
    project.report_both_ways("p -t 5 -s mine.py").exits(0);
    project.write("p/problem.yaml", manifest(2));
    project.report("p -t 5").gives("WA WA");
    project.report("p -t 5 -s mine.py").gives("WA WA");
}

#[test]
fn a_case_has_its_own_arguments_and_files() {
    if !have(&["python3"]) {
        return;
    }
    let project = echo(CURRENT);
    let reading =
        "import os, sys\ntext = open(sys.argv[-1]).read() if os.path.exists('in') else sys.argv[-1]\n";
    project
        .write("p/data/sample/test_group.yaml", "args: [a]")
        .write("p/data/secret/g/1.yaml", "{args: ['in/a b.in'], input_validator_args: [first]}")
        .write("p/data/secret/g/1.files/in/a b.in", "b")
        .write("p/submissions/accepted/echo.py", format!("{reading}print(text)"))
        .write("p/input_validators/v.py", format!("{reading}exit(42 if text == input() else 43)"));
    project.report_both_ways("p -t 5").exits(0).gives("AC AC");
    project.judge("check p").exits(0);
    project.write("p/data/secret/g/1.files/in/a b.in", "c");
    project.report("p -t 5").gives("AC WA");
    project.judge("check p").exits(2).says("`first in/a b.in`");
}

#[test]
fn a_submission_starts_from_its_entrypoint() {
    if !have(&["python3", "javac"]) {
        return;
    }
    let project = echo(CURRENT);
    let class = |name, text| {
        format!("class {name} {{ public static void main(String[] args) {{ System.out.println({text}); }} }}")
    };
    project
        .write("p/submissions/accepted/py/main.py", "print('wrong')")
        .write("p/submissions/accepted/py/start.py", ECHO)
        .write("p/submissions/accepted/java/Main.java", class("Main", "0"))
        .write(
            "p/submissions/accepted/java/Start.java",
            class("Start", "new java.util.Scanner(System.in).next()"),
        );
    let rules =
        |python| format!("accepted/py: {{entrypoint: {python}}}\naccepted/java: {{entrypoint: Start}}");
    project.write("p/submissions/submissions.yaml", rules("start.py")).report_both_ways("p -t 10").exits(0);
    project.write("p/submissions/submissions.yaml", rules("strat.py"));
    project.judge("p -t 10").exits(2).says("no entry point `strat.py`");
}

#[test]
fn a_submission_that_cannot_run_here_may_be_skipped() {
    if !have(&["python3"]) {
        return;
    }
    let settings = "[languages.absent]\nextensions = ['abs']\nrun = 'no-such-interpreter {source}'";
    for file in ["accepted/a.pl", "accepted/a.abs", "drafts/a.py", "old.py"] {
        let project = echo("");
        project.write("judge.toml", settings).write(&format!("p/submissions/{file}"), "");
        project.judge("p -t 5").exits(2);
        project.report("p -t 5 --skip-unrunnable").exits(0).gives("AC AC").says("warning: ").says(file);
        project.judge("check p --skip-unrunnable").exits(0);
        project.write("p/submissions/accepted/echo.py", "").judge("p -t 5 --skip-unrunnable").exits(1);
    }
}
