//! Standing in for Rust's test harness, so that `cargo test` and cargo-nextest can run a folder of cases.
//!
//! Cargo hands every test binary the same filters and flags. The folder is one test, so all that matters here
//! is whether they choose it.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::load::Target;
use crate::model::Solver;

const TEST_NAME: &str = "cases";
/// The harness's flags that take a value, after `=` or as the next argument.
const FLAGS_WITH_A_VALUE: [&str; 7] =
    ["--color", "--format", "--logfile", "--shuffle-seed", "--skip", "--test-threads", "-Z"];
/// The harness's flags that change nothing for a single test.
#[rustfmt::skip]
const IDLE_FLAGS: [&str; 15] = [
    "--bench", "--ensure-time", "--exclude-should-panic", "--fail-fast", "--force-run-in-process",
    "--include-ignored", "--no-capture", "--nocapture", "--quiet", "--report-time", "--show-output", "--shuffle",
    "--test", "-Zunstable-options", "-q",
];

pub fn test(solvers: &[Solver], cases: &Path) -> ExitCode {
    let args: Vec<_> = std::env::args_os().collect();
    let invocation = vec![args.first().cloned().unwrap_or_default(), "run".into()];
    let request = HarnessRequest::parse(args.iter().skip(1).map(|arg| arg.to_string_lossy().into_owned()));
    if args.get(1).is_some_and(|first| first == "run") && request.is_meant_for_the_judge() {
        return super::execute(solvers, invocation, &args);
    }
    if !request.chooses(TEST_NAME) {
        return ExitCode::SUCCESS;
    }
    if request.only_lists {
        return match writeln!(io::stdout(), "{TEST_NAME}: test") {
            Ok(()) => ExitCode::SUCCESS,
            Err(_) => ExitCode::FAILURE,
        };
    }
    let args = [&invocation[..], &[OsString::from("--"), cases.into()]].concat();
    super::execute(solvers, invocation, &args)
}

/// The arguments as the test harness would read them.
#[derive(Debug, Default)]
struct HarnessRequest {
    filters: Vec<String>,
    skips: Vec<String>,
    is_exact: bool,
    only_ignored: bool,
    only_lists: bool,
    has_unknown_flag: bool,
}

impl HarnessRequest {
    fn parse(mut args: impl Iterator<Item = String>) -> Self {
        let mut request = Self::default();
        while let Some(arg) = args.next() {
            let (flag, attached) = match arg.split_once('=') {
                Some((flag, value)) => (flag, Some(value.to_owned())),
                None => (arg.as_str(), None),
            };
            match flag {
                "--exact" => request.is_exact = true,
                "--ignored" => request.only_ignored = true,
                "--list" => request.only_lists = true,
                _ if FLAGS_WITH_A_VALUE.contains(&flag) => {
                    let value = attached.or_else(|| args.next());
                    if flag == "--skip" {
                        request.skips.extend(value);
                    }
                }
                _ if IDLE_FLAGS.contains(&flag) => {}
                _ if flag.starts_with('-') => request.has_unknown_flag = true,
                _ => request.filters.push(arg),
            }
        }
        request
    }

    fn chooses(&self, name: &str) -> bool {
        let matches = |filter: &String| if self.is_exact { name == filter } else { name.contains(filter) };
        let is_wanted = self.filters.is_empty() || self.filters.iter().any(matches);
        is_wanted && !self.skips.iter().any(matches) && !self.only_ignored
    }

    /// A failure prints `run PATH` to run itself again, but `cargo test run` starts with that word too.
    /// Only the former goes on with a path, or with a flag that the harness does not have.
    fn is_meant_for_the_judge(&self) -> bool {
        let is_a_path = |word: &String| word.contains('/') || Target::from(PathBuf::from(word)).path.exists();
        self.has_unknown_flag || self.filters.iter().skip(1).any(is_a_path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn request(args: &str) -> HarnessRequest {
        HarnessRequest::parse(args.split_whitespace().map(String::from))
    }

    #[test]
    fn filters_and_skips_choose_the_test_as_the_harness_would() {
        for args in
            ["", "case", "other cases", "--exact cases", "--test-threads 2", "--format=terse", "--skip=x"]
        {
            assert!(request(args).chooses(TEST_NAME), "{args}");
        }
        for args in
            ["run", "--exact case", "--skip cases", "--skip=cases", "--skip=x --skip ase", "--ignored"]
        {
            assert!(!request(args).chooses(TEST_NAME), "{args}");
        }
    }

    #[test]
    fn a_filter_named_run_is_no_command() {
        for args in ["run", "run --nocapture", "run -q --test-threads=1", "run other", "run --skip cases"] {
            assert!(!request(args).is_meant_for_the_judge(), "{args}");
        }
        for args in ["run cases/a.toml:3", "run Cargo.toml:3", "run cases", "run --json -"] {
            assert!(request(args).is_meant_for_the_judge(), "{args}");
        }
    }
}
