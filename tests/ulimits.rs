//! The limits of the judge's own shell are never a solution's fault.

#![cfg(target_os = "linux")]

#[path = "fixtures/process/mod.rs"]
mod acts;
mod support;

use acts::{AMPLE_TIME, after_shell, have_compilers};
use support::Run;

/// Runs one order under `ulimit` with these options. The build is done before, without them.
fn under(options: &str, order: &str) -> Run {
    acts::project(&["nothing"]).report(&acts::plain(AMPLE_TIME)).gives("AC");
    let project = acts::project(&[order]);
    after_shell(
        &format!("ulimit {options}"),
        &project.command(&acts::plain(&format!("{AMPLE_TIME} -j 1 --json -"))),
    )
}

#[test]
fn a_soft_limit_is_lifted() {
    if !have_compilers() {
        return;
    }
    for (options, order) in [
        ("-s 8192", "recurse 64"),
        ("-v 2000000", "reserve 4000"),
        ("-d 500000", "reserve 1000"),
        ("-t 1", "burn 1200"),
        ("-f 4096", "fill-file 8"),
        ("-n 40", "open-files 200"),
    ] {
        under(&format!("-S {options}"), order).gives("AC");
    }
}

#[test]
fn a_run_that_a_hard_limit_ends_is_the_judges_failure() {
    if !have_compilers() {
        return;
    }
    for (option, value, order) in
        [("-s", 16384, "recurse 64"), ("-t", 1, "burn 3000"), ("-f", 4096, "fill-file 8")]
    {
        under(&format!("{option} {value}"), order).gives("JE").exits(2).says(&format!("`ulimit {option}`"));
    }
}

#[test]
fn a_failure_that_a_hard_limit_may_explain_names_it() {
    if !have_compilers() {
        return;
    }
    under("-v 2000000", "reserve 4000").gives("RE").says("`ulimit -v`");
    under("-n 100", "open-files 200").gives("WA").says("`ulimit -n`");
    under("-s 16384", "crash").gives("RE").says("`ulimit -s`");
    under("-s 16384", "exit 3").gives("RE").never_says("ulimit");
}

#[test]
fn running_out_of_address_space_is_no_memory_limit_verdict() {
    if support::have(&["python3"]) {
        let project = acts::project(&["nothing"]);
        project.write("a.py", "untouched = bytes(3 << 30)\nprint('ok')");
        let command = project.command("text -s a.py -j 1 --json -");
        after_shell("ulimit -v 2000000", &command).gives("JE").says("`ulimit -v`");
    }
}

#[test]
fn an_input_past_the_file_size_limit_does_not_kill_the_judge() {
    let project = support::Project::with(&[("t/1.in", &"1".repeat(1 << 20)), ("t/1.ans", "1")]);
    after_shell("ulimit -f 512", &project.command("t -s /bin/cat")).exits(2).says("`ulimit -f`");
}
