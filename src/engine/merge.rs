//! Joining the shards of a run into the tally that the whole run would have had.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use super::tally::Tally;
use crate::diag::Diagnostic;
use crate::model::{Report, Shard, ShardStamp};

/// The reports' results in the run's order, and what is wrong with the set of reports.
pub fn merge(reports: Vec<(PathBuf, Report)>) -> (Tally, Vec<Diagnostic>) {
    let is_alone = reports.len() == 1;
    let run = reports.iter().find_map(|(_, report)| report.shard.clone());
    let (mut shards, mut faults) = (BTreeMap::new(), Vec::new());
    for (path, report) in reports {
        let number = report.shard.as_ref().map_or(1, |stamp| stamp.number);
        let objection = match report.shard.as_ref().zip(run.as_ref()) {
            None if !is_alone => Some("this report is not a shard: it was made without `--shard`".into()),
            Some((own, run)) if (own.count, own.total, &own.run) != (run.count, run.total, &run.run) => Some(
                "this shard is foreign: its cases, solutions, settings or number of shards differ".into(),
            ),
            _ if shards.contains_key(&number) => Some(format!("shard {number} is repeated")),
            _ => None,
        };
        match objection {
            Some(objection) => faults.push(Diagnostic::error(objection).in_file(&path)),
            None => {
                faults.extend(incompleteness(&report).map(|cause| Diagnostic::error(cause).in_file(&path)));
                shards.insert(number, report);
            }
        }
    }
    if let Some(ShardStamp { count, .. }) = run {
        const MOST_NAMED: usize = 20;
        let missing = (1..=count).filter(|number| !shards.contains_key(number)).take(MOST_NAMED);
        faults.extend(
            missing.map(|number| Diagnostic::error(format!("shard {} is missing", Shard { number, count }))),
        );
    }

    let mut tally = Tally { is_whole: run.is_some() && faults.is_empty(), ..Tally::default() };
    let mut seen = HashSet::new();
    for mut report in shards.into_values() {
        tally.records.append(&mut report.results);
        // Every shard loads all the cases, and so reports the same faults in them.
        tally.errors.extend(report.errors.into_iter().filter(|fault| seen.insert(fault.clone())));
        for (position, requirement) in report.expectations.into_iter().enumerate() {
            match tally.requirements.get_mut(position) {
                Some(known) => known.met = known.met.max(requirement.met),
                None => tally.requirements.push(requirement),
            }
        }
    }
    tally.records.sort_by_key(|record| record.index);
    tally.is_whole &= run.is_some_and(|run| run.total == tally.records.len());
    (tally, faults)
}

/// Why a report does not hold all that it should. One that `--fail-fast` cut short fails the run anyway.
fn incompleteness(report: &Report) -> Option<String> {
    if report.is_interrupted() {
        return Some("this run was interrupted".into());
    }
    let &ShardStamp { number, count, total, .. } = report.shard.as_ref()?;
    if !(1..=count).contains(&number) {
        return Some(format!("there is no shard {number} of {count}"));
    }
    let mut due = (number - 1..total).step_by(count);
    let is_in_order = report.results.iter().all(|record| due.next() == Some(record.index));
    let stopped_at_failure = report.results.last().is_some_and(|record| record.is_failure());
    (!is_in_order || (due.next().is_some() && !stopped_at_failure))
        .then(|| "this shard does not hold its results".into())
}
