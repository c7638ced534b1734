//! Interactive problems outside packages. The verdict goes by who failed first.

mod support;

use support::{Project, have};

/// Tells the solution how to behave, then wants `ping` and answers `pong`.
const INTERACTOR: &str = r#"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int argc, char **argv) {
    char how[20], word[20];
    if (fscanf(fopen(argv[1], "r"), "%19s", how) != 1) return 3;
    printf("%s\n", how), fflush(stdout);
    if (!strcmp(how, "broken")) abort();
    if (!strcmp(how, "leave")) for (int i = 0; i < 100000; i++) puts("more");
    if (scanf("%19s", word) != 1 || strcmp(word, "ping")) return fputs("wanted ping\n", stderr), 1;
    puts("pong"), fflush(stdout);
    fputs(how, fopen(argv[2], "w"));
}
"#;

const SOLUTION: &str = r#"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
    char how[20], word[20];
    if (scanf("%19s", how) != 1 || !strcmp(how, "crash")) abort();
    if (!strcmp(how, "leave")) return 0;
    puts(strcmp(how, "wrong") ? "ping" : "pang");
    if (strcmp(how, "unflushed")) fflush(stdout);
    if (scanf("%19s", word) != 1) abort();
    return !strcmp(how, "late");
}
"#;

fn judge(inputs: &[&str], flags: &str) -> support::Run {
    let project = Project::with(&[("interactor.c", INTERACTOR), ("a.c", SOLUTION)]);
    project.write("check.py", "import sys\nsys.exit(open(sys.argv[2]).read() != 'fine')");
    for (number, input) in inputs.iter().enumerate() {
        project.write(&format!("test/{number}.in"), input);
    }
    project.report(&format!("test -s a.c --interactor interactor.c {flags}"))
}

#[test]
fn the_verdict_goes_by_who_failed_first() {
    if !have(&["gcc"]) {
        return;
    }
    for flags in ["", "--fresh"] {
        let run = judge(&["fine", "wrong", "crash", "leave", "late"], flags);
        run.exits(1)
            .gives("AC WA RE WA RE")
            .says("wanted ping")
            .says("interactor: wrong\n    │ solution:   pang");
    }
    judge(&["broken"], "").exits(2).gives("JE").says("the interactor failed with signal SIGABRT");
}

#[test]
fn a_deadlock_is_a_time_limit_that_suggests_flushing() {
    if have(&["gcc"]) {
        judge(&["unflushed"], "-t 100ms").exits(1).gives("TLE").says("flush");
    }
}

#[test]
fn a_checker_judges_the_interactors_log() {
    if have(&["gcc", "python3"]) {
        judge(&["fine", "other"], "--checker check.py").gives("AC WA");
    }
}

/// Judges a solution on one case, whose input is `1 2`, with an interactor that starts by sending that.
fn converse(interactor: &str, solution: &str, answer: Option<&str>) -> support::Run {
    let interactor =
        format!("import sys\nlog = open(sys.argv[2], 'w')\nprint('1 2', flush=True)\n{interactor}");
    let project = Project::with(&[("test/1.in", "1 2\n"), ("i.py", &interactor), ("a.py", solution)]);
    if let Some(answer) = answer {
        project.write("test/1.ans", answer);
    }
    project.report("test -s a.py --interactor i.py")
}

#[test]
fn with_no_checker_the_log_is_compared_with_the_answer() {
    if !have(&["python3"]) {
        return;
    }
    let copies = "log.write(sys.stdin.read())";
    converse(copies, "print(3)", Some("3\n")).exits(0).never_says("warning");
    converse(copies, "print(0)", Some("3\n")).exits(1).gives("WA").says("expected `3`, got `0`");
    converse(copies, "", Some("3\n")).gives("WA");
    converse(copies, "print(0)", None).gives("AC").says("nothing judges it");
    let judges = "sys.exit(input() != open(sys.argv[3]).read().split()[0])";
    converse(judges, "print(3)", Some("3 is the sum\n")).exits(0).never_says("warning");
}

#[test]
fn an_interactors_crash_is_the_solutions_only_if_it_was_left_waiting() {
    if !have(&["python3"]) {
        return;
    }
    for wants_more in
        ["input(); input()", "input(); int(sys.stdin.readline())", "input(); sys.stdin.read()[0]"]
    {
        converse(wants_more, "print(3)", None).exits(1).gives("WA").says("ended before the dialogue did");
    }
    // The pause lets the solution end first.
    for error in ["EOFError", "BrokenPipeError", "KeyError"] {
        let crashes = format!("import time\ninput()\ntime.sleep(0.2)\nraise {error}");
        converse(&crashes, "print(3)", None).exits(2).gives("JE").says(error);
    }
    converse("input()\nraise EOFError", "print(3, end='')", None).gives("JE");
}

#[test]
fn an_interactors_partial_result_is_no_pass() {
    if have(&["python3"]) {
        converse("input(); print('partially correct (0)', file=sys.stderr)", "print(3)", None).gives("WA");
    }
}
