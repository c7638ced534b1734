//! Standing in for the test harness, so that `cargo test` and cargo-nextest can run a folder of cases.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::model::Solver;

const NAME: &str = "cases";
/// The harness's flags whose next argument is not a filter.
const TAKE_A_VALUE: [&str; 6] = ["--format", "--color", "--test-threads", "--logfile", "--skip", "-Z"];

pub fn test(solvers: &[Solver], cases: &Path) -> ExitCode {
    let own: Vec<_> = std::env::args_os().collect();
    let invocation = vec![own.first().cloned().unwrap_or_default(), "run".into()];
    let args: Vec<_> = own.iter().skip(1).map(|arg| arg.to_string_lossy()).collect();
    // The command that a failure prints to run itself again.
    if args.len() > 1 && args[0] == "run" {
        return super::execute(solvers, invocation, &own);
    }
    let has = |flag: &str| args.iter().any(|arg| arg == flag);
    let matches = |filter: &str| if has("--exact") { NAME == filter } else { NAME.contains(filter) };
    let follows = |at: usize, flags: &[&str]| at > 0 && flags.contains(&&*args[at - 1]);
    let words = || args.iter().enumerate().filter(|(_, arg)| !arg.starts_with('-'));
    let mut filters = words().filter(|(at, _)| !follows(*at, &TAKE_A_VALUE)).peekable();
    let is_chosen = (filters.peek().is_none() || filters.any(|(_, filter)| matches(filter)))
        && !words().any(|(at, filter)| follows(at, &["--skip"]) && matches(filter))
        && !has("--ignored");
    if !is_chosen {
        ExitCode::SUCCESS
    } else if has("--list") {
        writeln!(io::stdout(), "{NAME}: test").map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
    } else {
        let args = [&invocation[..], &[OsString::from("--"), cases.into()]].concat();
        super::execute(solvers, invocation, &args)
    }
}
