//! Rust solvers that panic, overflow their stack or loop. This test is its own `judge`, with them registered.

mod support;

use std::env;
use std::hint::black_box;
use std::process::{Command, ExitCode};

use casejudge::{Judge, Solver};
use libtest_mimic::{Arguments, Trial};
use support::{Project, Run};

fn misbehave(how: String) -> i32 {
    match how.as_str() {
        "panic" => panic!("on purpose"),
        "overflow" => recurse(0),
        "loop" => loop {
            black_box(());
        },
        "exit" => std::process::exit(0),
        "hoard" => black_box(vec![1_u8; 100 << 20]).len().min(1) as i32,
        "print" => {
            println!("::error::not the judge's output");
            1
        }
        _ => 1,
    }
}

fn recurse(depth: u64) -> i32 {
    if black_box(depth) == u64::MAX { 0 } else { black_box(recurse(depth + 1)) + 1 }
}

fn judge(inputs: &[&str], flags: &str) -> Run {
    let cases: String =
        inputs.iter().map(|how| format!("[[case]]\ninput = '{how}'\nexpected = 1\n")).collect();
    let project = Project::with(&[("cases/faulty.toml", &cases)]);
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["run", "--json", "-", "-t", "500ms", "-m", "64MiB"]).args(flags.split_whitespace());
    Run::of(project.prepare(&mut command).env_remove("RUST_BACKTRACE"))
}

fn each_fault_is_a_verdict_and_the_run_goes_on() {
    let inputs = ["ok", "panic", "print", "overflow", "ok", "loop", "ok", "exit", "ok", "hoard", "ok"];
    for flags in ["", "--fresh"] {
        judge(&inputs, flags)
            .exits(1)
            .gives("AC RE AC RE AC TLE AC RE AC MLE AC")
            .says("on purpose")
            .says("overflowed its stack")
            .says("without returning")
            .never_says("not the judge's output");
    }
}

fn a_fault_in_the_last_case_is_not_lost() {
    judge(&["ok", "ok", "hoard"], "").exits(1).gives("AC AC MLE");
    judge(&["ok", "ok", "exit"], "").exits(1).gives("AC AC RE");
}

fn main() -> ExitCode {
    let is_the_judge =
        env::args().take(2).any(|arg| arg == "run" || arg.trim_start_matches('-').starts_with("casejudge-"));
    if is_the_judge {
        return Judge::new().solver(Solver::new("Faulty", "int misbehave(String how)", misbehave)).main();
    }
    let trial = |name, test: fn()| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    };
    let trials = vec![
        trial("each_fault_is_a_verdict_and_the_run_goes_on", each_fault_is_a_verdict_and_the_run_goes_on),
        trial("a_fault_in_the_last_case_is_not_lost", a_fault_in_the_last_case_is_not_lost),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
