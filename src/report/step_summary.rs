//! The summary of a step of GitHub Actions: the totals, the matrix and the failures, on the run's own page.
//!
//! It holds the failures that the ten annotations of a step have no room for. Users' text stands only in
//! fenced blocks, where no Markdown or HTML is read.

use std::fs::OpenOptions;
use std::io::{self, Write};

use anstream::adapter::strip_str;

use super::failure::describe_failure;
use super::grade::Grade;
use super::matrix;
use super::totals::{outcome, totals};
use crate::model::Report;
use crate::text::{counted, printable, printable_lines};

/// GitHub drops a step's whole summary if it passes 1 MiB, and a step may run the judge several times.
const MOST_BYTES: u64 = 900 << 10;
const MOST_BLOCKS: usize = 200;

/// Adds this run to the file that `GITHUB_STEP_SUMMARY` names, if it names one.
pub fn append(report: &Report, grades: &[Grade]) -> io::Result<()> {
    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else {
        return Ok(());
    };
    let mut file = OpenOptions::new().append(true).create(true).open(path)?;
    let room = MOST_BYTES.saturating_sub(file.metadata()?.len());
    file.write_all(render(report, grades, room as usize).as_bytes())
}

/// The heading is always there. Blocks follow while they fit in `room` bytes.
fn render(report: &Report, grades: &[Grade], room: usize) -> String {
    let (outcome, totals) = (outcome(&report.summary), totals(report));
    let mut page = format!("### casejudge {outcome}: {totals}\n\n");
    let tables: String = matrix::tables(report, grades).iter().map(|table| fenced(table)).collect();
    if tables.len() < room / 2 {
        page += &tables;
    }

    let errors = report.errors.iter().map(|error| format!("error: {}", printable_lines(&error.to_string())));
    let unmet = report.unmet().map(|unmet| format!("UNMET {}", printable(&unmet.to_string())));
    let failures = report.results.iter().filter(|record| record.is_failure()).map(describe_failure);
    let mut left_out = report.summary.errors + report.summary.unmet + report.summary.failed;
    for block in errors.chain(unmet).chain(failures).take(MOST_BLOCKS).map(|text| fenced(&text)) {
        if page.len() + block.len() > room {
            break;
        }
        page += &block;
        left_out = left_out.saturating_sub(1);
    }
    if left_out > 0 {
        page += &format!("The log has {}.\n\n", counted(left_out, "more failure"));
    }
    page
}

/// A block ends only at a fence as long as its own, so its own is longer than any in the text.
fn fenced(text: &str) -> String {
    let text = strip_str(text).to_string();
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}\n\n")
}
