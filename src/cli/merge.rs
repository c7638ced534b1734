//! `judge merge`: read the shards of a run, and report them as if the run had been whole.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::context::Context;
use super::reports::Reports;
use crate::diag::Diagnostic;
use crate::engine::Halt;
use crate::model::Exit;
use crate::report::{self, Progress, read_report};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The JSON report of each shard
    #[arg(value_name = "REPORT.json", required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(args: &Args, context: &Context) -> Result<Exit, Halt> {
    // Read before the reports are opened: one of them may take a shard's place.
    let mut shards = Vec::new();
    let mut unreadable = Vec::new();
    for path in &args.shards {
        match read_report(path) {
            Ok(report) => shards.push((path.clone(), report)),
            Err(error) => unreadable.push(error),
        }
    }
    refuse_to_overwrite_a_shard(args)?;
    let longest_ms = shards.iter().map(|(_, report)| report.summary.wall_ms).fold(0.0, f64::max);

    let mut reporter = args.reports.open(&context.console)?;
    let (tally, errors) = report::merge(shards);
    for error in &tally.errors {
        let file = error.place().map(PathBuf::from);
        context.console.diagnose(&Diagnostic { file, ..Diagnostic::error(&error.message) });
    }
    reporter.tally = tally;
    reporter.note(unreadable.into_iter().chain(errors));
    reporter.note(reporter.check_plan().err());
    Progress::replay(&context.console, &reporter.tally.records);
    Ok(reporter.finish(Duration::try_from_secs_f64(longest_ms / 1000.0).unwrap_or_default()))
}

/// In `merge --json 1.json 2.json`, the first shard was meant to be read.
fn refuse_to_overwrite_a_shard(args: &Args) -> Result<(), Diagnostic> {
    let is_a_shard =
        |path: &Path| path.is_file() && read_report(path).is_ok_and(|report| report.shard.is_some());
    for (_, path) in args.reports.paths() {
        if !args.shards.iter().any(|shard| shard == path) && is_a_shard(path) {
            let error = Diagnostic::error("a report would overwrite this shard").in_file(path);
            return Err(error.help("a report flag takes the path to write to"));
        }
    }
    Ok(())
}
