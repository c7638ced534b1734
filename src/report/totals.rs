//! The last line of a run, which the terminal and GitHub's step summary share.

use super::grade::Counts;
use crate::model::{Report, Summary};
use crate::text::{counted, time_ms};

/// The exit code in one word.
pub fn outcome(summary: &Summary) -> &'static str {
    match summary.exit_code {
        0 => "PASSED",
        1 => "FAILED",
        2 => "ERROR",
        _ => "INTERRUPTED",
    }
}

/// As in `3 passed, 1 failed, 1 error in 20 ms`.
pub fn totals(report: &Report) -> String {
    let summary = &report.summary;
    let &Summary { passed, failed, skipped, .. } = summary;
    let mut parts = vec![Counts { passed, failed, skipped, time_ms: 0.0 }.to_string()];
    if summary.unmet > 0 {
        parts.push(counted(summary.unmet, "unmet expectation"));
    }
    if let incomplete @ 1.. = report.incomplete().count() {
        parts.push(format!("{} with work missing or refused", counted(incomplete, "student")));
    }
    if summary.errors > 0 {
        parts.push(counted(summary.errors, "error"));
    }
    format!("{} in {}", parts.join(", "), time_ms(summary.wall_ms))
}
