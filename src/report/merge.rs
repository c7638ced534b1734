//! Joining the shards of a run into the tally that the whole run would have had.
//!
//! CI gates on the merged result, so a shard that is missing, repeated, foreign or cut short is an error.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use super::tally::Tally;
use crate::diag::Diagnostic;
use crate::model::{Record, Report, Shard, ShardStamp};

const MOST_MISSING_NAMED: usize = 20;

/// Reads a saved JSON report.
pub fn read_report(path: &Path) -> Result<Report, Diagnostic> {
    let file = File::open(path).map_err(|cause| Diagnostic::unreadable(path, cause))?;
    let cause = match serde_json::from_reader::<_, Report>(BufReader::new(file)) {
        Ok(report) if report.version == Report::VERSION => return Ok(report),
        Ok(report) => format!("this report has version {}, from a newer casejudge", report.version),
        Err(cause) => format!("this is not a JSON report of casejudge: {cause}"),
    };
    Err(Diagnostic::error(cause).in_file(path))
}

/// The reports' results in the run's order, and what is wrong with the set of reports.
pub fn merge(reports: Vec<(PathBuf, Report)>) -> (Tally, Vec<Diagnostic>) {
    let is_alone = reports.len() == 1;
    let run = reports.iter().find_map(|(_, report)| report.shard.clone());
    let mut shards = BTreeMap::new();
    let mut errors = Vec::new();
    for (path, report) in reports {
        let mut complain = |cause: &str| errors.push(Diagnostic::error(cause).in_file(&path));
        let number = report.shard.as_ref().map_or(1, |stamp| stamp.number);
        if report.shard.is_none() && !is_alone {
            complain("this report is not a shard: it was made without `--shard`");
        } else if report.shard.as_ref().zip(run.as_ref()).is_some_and(|(own, run)| !is_of_one_run(own, run)) {
            complain("this shard is foreign: its cases, solutions, settings or number of shards differ");
        } else if let Entry::Vacant(place) = shards.entry(number) {
            if let Err(cause) = check_complete(&report) {
                complain(&cause);
            }
            place.insert(report);
        } else {
            complain(&format!("shard {number} is repeated"));
        }
    }
    if let Some(ShardStamp { count, .. }) = run {
        for number in (1..=count).filter(|number| !shards.contains_key(number)).take(MOST_MISSING_NAMED) {
            errors.push(Diagnostic::error(format!("shard {} is missing", Shard { number, count })));
        }
    }

    let mut tally = join(shards.into_values());
    tally.is_whole = errors.is_empty() && run.is_some_and(|run| run.total == tally.records.len());
    errors.extend(score(&mut tally));
    (tally, errors)
}

fn is_of_one_run(a: &ShardStamp, b: &ShardStamp) -> bool {
    a.count == b.count && a.total == b.total && a.run == b.run
}

/// Whether a report holds all that it should. One that `--fail-fast` cut short fails the run anyway.
fn check_complete(report: &Report) -> Result<(), String> {
    if report.is_interrupted() {
        return Err("this run was interrupted".into());
    }
    let Some(stamp @ &ShardStamp { number, count, total, .. }) = report.shard.as_ref() else { return Ok(()) };
    if !(1..=count).contains(&number) {
        return Err(format!("there is no shard {number} of {count}"));
    }
    let mut dealt = (number - 1..total).step_by(count).filter(|&index| stamp.stretch_of(index).is_none());
    let mut undivided = stamp.undivided.iter().skip(number - 1).step_by(count).cloned().flatten();
    let is_in_order = report.results.iter().all(|record| match stamp.stretch_of(record.index) {
        Some(_) => undivided.next() == Some(record.index),
        None => dealt.next() == Some(record.index),
    });
    let stopped_at_failure = report.results.last().is_some_and(Record::is_failure);
    if !is_in_order || (dealt.chain(undivided).next().is_some() && !stopped_at_failure) {
        return Err("this shard does not hold its results".into());
    }
    Ok(())
}

fn join(shards: impl Iterator<Item = Report>) -> Tally {
    let mut tally = Tally::default();
    let mut seen = HashSet::new();
    for mut report in shards {
        tally.records.append(&mut report.results);
        // Every shard loads and plans the whole run, and so reports the same errors and the same work.
        tally.errors.extend(report.errors.into_iter().filter(|error| seen.insert(error.clone())));
        if tally.planned.is_empty() {
            tally.planned = report.planned;
        }
        tally.class = tally.class.or(report.class);
        tally.inputs.append(&mut report.inputs);
        tally
            .scores
            .extend(report.scores.into_iter().filter(|score| !report.scoring.contains_key(&*score.problem)));
        tally.scorings.extend(report.scoring);
        for (position, requirement) in report.expectations.into_iter().enumerate() {
            match tally.requirements.get_mut(position) {
                Some(known) => {
                    known.met = known.met.max(requirement.met);
                    known.got = known.got.take().or(requirement.got);
                }
                None => tally.requirements.push(requirement),
            }
        }
    }
    tally.records.sort_by_key(|record| record.index);
    tally.inputs.sort_by(|a, b| a.case_key().cmp(&b.case_key()));
    tally.inputs.dedup_by(|a, b| a.case_key() == b.case_key());
    tally
}

/// Works out the scores that no shard could, and returns the errors that no shard has reported.
fn score(tally: &mut Tally) -> Vec<Diagnostic> {
    let mut errors = tally.score(&mut |_| Err(vec![Diagnostic::error("`merge` runs no grader")]));
    errors.retain(|error| !tally.errors.contains(&error.into()));
    let positions: HashMap<_, _> =
        tally.planned.iter().map(|work| (&work.problem, &work.solution)).zip(0..).collect();
    tally.scores.sort_by_key(|score| positions.get(&(&score.problem, &score.solution)).copied());
    errors
}
