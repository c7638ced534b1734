//! `judge merge`: the shards of a run, reported as the whole.

use std::collections::HashSet;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::context::Context;
use super::reports::Reports;
use crate::diag::Diagnostic;
use crate::engine::{self, Halt};
use crate::model::{Exit, Record, Report};
use crate::report::Live;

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
    let (mut shards, mut unreadable) = (Vec::new(), Vec::new());
    for path in &args.shards {
        match read(path) {
            Ok(report) => shards.push((path.clone(), report)),
            Err(fault) => unreadable.push(fault),
        }
    }
    let is_a_shard = |path: &Path| path.is_file() && read(path).is_ok_and(|report| report.shard.is_some());
    if let Some((_, path)) = args
        .reports
        .paths()
        .find(|(_, path)| !args.shards.iter().any(|shard| shard == path) && is_a_shard(path))
    {
        let slip = Diagnostic::error("a report would overwrite this shard").in_file(path);
        return Err(slip.help("a report flag takes the path to write to").into());
    }
    let longest_ms = shards.iter().map(|(_, report)| report.summary.wall_ms).fold(0.0, f64::max);
    let mut ledger = args.reports.open(context)?;
    let faults;
    (ledger.tally, faults) = engine::merge(shards);
    for fault in &ledger.tally.errors {
        let file = fault.place().map(PathBuf::from);
        context.console.diagnose(&Diagnostic { file, ..Diagnostic::error(&fault.message) });
    }
    ledger.note(unreadable.into_iter().chain(faults));

    let records = &ledger.tally.records;
    let solutions =
        |records: &[Record]| records.iter().map(|record| &record.solution).collect::<HashSet<_>>().len();
    let most_solutions = records.chunk_by(|a, b| a.problem == b.problem).map(solutions).max().unwrap_or(0);
    let mut live = Live::start(
        &context.console,
        records.iter().map(|record| (&*record.problem, 1)),
        most_solutions,
        false,
    );
    records.iter().for_each(|record| live.judged(record));
    live.finish();
    Ok(ledger.close(Duration::try_from_secs_f64(longest_ms / 1000.0).unwrap_or_default()))
}

fn read(path: &Path) -> Result<Report, Diagnostic> {
    let file = File::open(path).map_err(|cause| Diagnostic::unreadable(path, cause))?;
    let refusal = |message| Diagnostic::error(message).in_file(path);
    match serde_json::from_reader::<_, Report>(BufReader::new(file)) {
        Ok(report) if report.version == Report::VERSION => Ok(report),
        Ok(report) => {
            Err(refusal(format!("this report has version {}, from a newer casejudge", report.version)))
        }
        Err(cause) => Err(refusal(format!("this is not a JSON report of casejudge: {cause}"))),
    }
}
