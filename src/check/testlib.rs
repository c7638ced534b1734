//! The decision of a program that is called as testlib's checkers and interactors are.
//!
//! Its exit code is not enough. Exit code 0 accepts, but so does every program that reports in some other
//! way and then simply ends: testlib's own partial results, a CMS checker's score, a script that prints
//! `WA`. Taking those for acceptance would pass a wrong answer, so what the program printed is read too.

use super::{Decision, Score, failed, rejected};
use crate::model::{Execution, Status};

const WRONG_ANSWER: i32 = 1;
const PRESENTATION_ERROR: i32 = 2;
const EXTRA_OUTPUT: i32 = 4;
const POINTS: i32 = 7;
const UNEXPECTED_END: i32 = 8;

/// How messages start that leave no doubt.
const REJECTING_WORDS: [&str; 8] = ["wa", "wrong", "incorrect", "rejected", "fail", "failed", "false", "pe"];
const ACCEPTING_WORDS: [&str; 8] = ["ac", "ok", "correct", "accepted", "pass", "passed", "true", "yes"];

/// `message` is what the program said, as it is to be shown.
pub(super) fn decide(role: &str, run: &Execution, message: Option<String>) -> Decision {
    let Status::Exited(code) = run.status else { return failed(role, run.status, "", message) };
    // `quitf(_pc(n), …)` exits with n, which may be any of the codes below.
    if line_after(&run.stderr, "partially correct (").is_some() {
        return rejected(role, message);
    }
    if let Some(points) = reported_points(run) {
        return Decision::Scored(Score::Points(points), message);
    }
    match code {
        0 => decide_by_output(role, run, message),
        WRONG_ANSWER | PRESENTATION_ERROR | EXTRA_OUTPUT | UNEXPECTED_END
            if !shows_uncaught_exception(&run.stderr) =>
        {
            rejected(role, message)
        }
        42 | 43 => failed(role, run.status, " (for a Kattis program, set `protocol = \"kattis\"`)", message),
        _ => failed(role, run.status, "", message),
    }
}

/// For a program that exited with 0.
fn decide_by_output(role: &str, run: &Execution, message: Option<String>) -> Decision {
    let contradiction = |what: &str| {
        let message = message.as_deref().unwrap_or_default();
        Decision::Broken(format!("the {role} exited with 0, which accepts, but {what}: {message}"))
    };
    match printed_number(&run.stdout) {
        Some(share) if share <= 1.0 => return Decision::Scored(Score::Share(share), message),
        Some(_) => return contradiction("printed a number that is no score from 0 to 1"),
        None => {}
    }
    let says_no = run.stdout.trim_ascii().eq_ignore_ascii_case(b"no");
    if says_no
        || starts_with_any(&run.stdout, &REJECTING_WORDS)
        || starts_with_any(&run.stderr, &REJECTING_WORDS)
    {
        return contradiction("its message rejects (to reject, it must exit with 1)");
    }
    Decision::Accept(message)
}

/// Whether a checker that accepted by its exit code printed something that may have been meant as its verdict.
pub fn prints_unread_text(run: &Execution) -> bool {
    let prints_more_than_acceptance = words(&run.stdout).any(|word| !is_one_of(word, &ACCEPTING_WORDS));
    // Standard error is also for debugging, and testlib's own message there may quote any answer.
    let is_doubtful = |word| is_one_of(word, &REJECTING_WORDS) || is_one_of(word, &["not", "score"]);
    let may_reject_on_stderr = !starts_with_any(&run.stderr, &["ok"])
        && (number(&run.stderr) == Some(0.0) || words(&run.stderr).any(is_doubtful));
    run.status.is_success() && (prints_more_than_acceptance || may_reject_on_stderr)
}

/// What `quitp` reports. Older versions of testlib exit with 0 after it.
pub(super) fn reported_points(run: &Execution) -> Option<f64> {
    let Status::Exited(0 | POINTS) = run.status else { return None };
    number(line_after(&run.stderr, "points ")?.split(|&byte| byte == b' ').next()?)
}

/// The first line of output, if it is a number.
pub(super) fn printed_number(stdout: &[u8]) -> Option<f64> {
    stdout.trim_ascii().split(|&byte| byte == b'\n').next().and_then(number)
}

fn number(text: &[u8]) -> Option<f64> {
    let number: f64 = str::from_utf8(text.trim_ascii()).ok()?.parse().ok()?;
    if number.is_finite() && number >= 0.0 { Some(number) } else { None }
}

/// The rest of the first line that starts so.
fn line_after<'a>(text: &'a [u8], start: &str) -> Option<&'a [u8]> {
    text.split(|&byte| byte == b'\n').find_map(|line| line.strip_prefix(start.as_bytes()))
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

fn is_one_of(word: &[u8], known: &[&str]) -> bool {
    known.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
}

fn starts_with_any(text: &[u8], known: &[&str]) -> bool {
    let first = text.trim_ascii().split(|byte| !byte.is_ascii_alphanumeric()).next().unwrap_or_default();
    is_one_of(first, known)
}

/// Python, Java and Node.js exit with 1 when they throw, just as testlib does to reject.
fn shows_uncaught_exception(stderr: &[u8]) -> bool {
    const OPENINGS: [&str; 4] =
        ["Traceback (most recent call last):", "Exception in thread \"", "SyntaxError: ", "Node.js v"];
    OPENINGS.iter().any(|opening| line_after(stderr, opening).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::tests::run;

    fn decision(code: i32, stdout: &str, stderr: &str) -> Decision {
        decide("checker", &run(code, stdout, stderr), None)
    }

    #[test]
    fn a_partial_result_rejects_whatever_its_exit_code() {
        for code in [0, 1, 3, 7, 42, 50, 100] {
            let said = format!("debugging\npartially correct ({code}) half of it\n");
            assert!(matches!(decision(code, "", &said), Decision::Reject(_)), "{code}");
        }
    }

    #[test]
    fn scores_are_read_from_either_stream() {
        for (code, stdout, stderr, score) in [
            (7, "", "points 12.5 nearly\n", Score::Points(12.5)),
            (0, "", "points 0\n", Score::Points(0.0)),
            (0, "0.0\n", "Output is not correct", Score::Share(0.0)),
            (0, " 0.5\r\nhalf\n", "", Score::Share(0.5)),
            (0, "1", "", Score::Share(1.0)),
        ] {
            assert_eq!(decision(code, stdout, stderr), Decision::Scored(score, None));
        }
    }

    #[test]
    fn exit_code_zero_does_not_outweigh_what_was_printed() {
        for (stdout, stderr) in
            [("50\n", ""), ("WA\n", ""), ("No\n", ""), ("", "Wrong answer: 3"), ("False", "")]
        {
            assert!(matches!(decision(0, stdout, stderr), Decision::Broken(_)), "{stdout} {stderr}");
        }
        for (stdout, stderr) in
            [("", "ok 3 numbers"), ("OK", ""), ("", "points are on a line"), ("wander", "")]
        {
            assert_eq!(decision(0, stdout, stderr), Decision::Accept(None), "{stdout} {stderr}");
        }
        for stdout in ["answers differ", "Correct answer is 3, got 4", "Accepted: False", "OK\nscore: 0"] {
            assert!(prints_unread_text(&run(0, stdout, "")), "{stdout}");
        }
        for stderr in ["0.0\n", "Score: 0", "Output is not correct", "Test 1: WA"] {
            assert!(prints_unread_text(&run(0, "", stderr)), "{stderr}");
        }
        assert!(!prints_unread_text(&run(0, "", "ok the answer is false")));
        assert!(!prints_unread_text(&run(0, "Accepted!", "")) && !prints_unread_text(&run(0, "\n", "text")));
    }

    #[test]
    fn an_exception_is_not_a_rejection() {
        assert!(matches!(decision(1, "", "x\nTraceback (most recent call last):\n"), Decision::Broken(_)));
        assert!(matches!(decision(1, "", "got `Traceback (most recent call last):`"), Decision::Reject(_)));
    }

    #[test]
    fn a_kattis_exit_code_names_its_protocol() {
        assert!(matches!(decision(42, "", ""), Decision::Broken(cause) if cause.contains("kattis")));
    }
}
