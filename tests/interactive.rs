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
