//! Which contest is the latest: the one whose task was sent last.
//!
//! Every contest has an A, so `a.cpp` alone cannot tell which is meant. The record is kept in each task's own table,
//! where it travels with the project and the user can mend it.

use std::time::{Duration, SystemTime};

use super::ContestTask;
use crate::model::{ContestEntry, Value};
use crate::text::cut;
use crate::workspace::Workspace;

/// The keys that make the task's contest the latest. Those that its table has already are left as the user has them.
pub fn keys(task: &ContestTask, name: &str, workspace: &Workspace) -> Vec<(&'static str, Value)> {
    let no_entry = ContestEntry::default();
    let own = workspace.catalog.find(name).map_or(&no_entry, |problem| &problem.contest_entry);
    let latest =
        ContestEntry::latest(workspace.catalog.problems().iter().map(|problem| &problem.contest_entry));
    if own.received.is_some() && latest.is_some_and(|latest| latest.contest == own.contest) {
        return Vec::new();
    }
    let mut keys = Vec::new();
    if own.contest.is_none() {
        let contest = task.group.as_deref().filter(|group| !group.trim().is_empty());
        keys.push(("contest", cut(contest.unwrap_or("an unnamed contest"), 200)));
    }
    if own.letter.is_none() {
        keys.extend(task.letter().map(|letter| ("letter", letter)));
    }
    keys.push(("received", humantime::format_rfc3339_seconds(time_after(latest)).to_string()));
    keys.into_iter().map(|(key, text)| (key, Value::Str(text))).collect()
}

/// Now, unless that would not count as later: two tasks may come in one second, and a clock may be set back.
fn time_after(latest: Option<&ContestEntry>) -> SystemTime {
    /// The last that can be written with a year of four digits.
    const LAST_SECOND: Duration = Duration::from_secs(253_402_300_799);
    let earliest =
        latest.and_then(|latest| latest.received).map(|received| received + Duration::from_secs(1));
    SystemTime::now()
        .max(earliest.unwrap_or(SystemTime::UNIX_EPOCH))
        .min(SystemTime::UNIX_EPOCH + LAST_SECOND)
}
