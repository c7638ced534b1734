//! Makes a failing input as small as it can be, within a time budget.
//!
//! The [`InputSupply`] says what to try, and the [`Reducer`] tries it. The smallest input is confirmed with no
//! shortcut before it takes the first one's place.

use std::time::{Duration, Instant};

use super::finding::Finding;
use super::inputs::InputSupply;
use super::measure::{Extent, written_length};
use super::oracle::Oracle;
use super::reducer::Reducer;
use super::schedule::InputRequest;
use super::search::FailingRun;
use super::worker::StressWorker;
use crate::model::Input;
use crate::parallel;
use crate::schema::Halted;

/// Edits shrink an input of up to this many elements sooner than drawing new ones would.
const SMALL_ENOUGH_TO_EDIT: usize = 200;

pub struct Reduced {
    pub finding: Finding,
    /// Whether every step was tried; if not, time ran out or the user interrupted.
    pub is_complete: bool,
}

/// `progress` sees each smaller input that still fails.
pub fn reduce(
    oracle: &Oracle,
    supply: &InputSupply,
    workers: &mut [StressWorker],
    failing: &FailingRun,
    budget: Duration,
    progress: &dyn Fn(&Input),
) -> Reduced {
    let first = &failing.finding;
    let mut reducer = Reducer::new(oracle, workers, first.clone(), Instant::now() + budget, progress);
    let is_complete = shrink(&mut reducer, supply, failing.request).is_ok();
    let smallest = reducer.best;
    let finding = match oracle.confirm(workers[0].runner, &smallest.case.input) {
        Ok(Some(confirmed)) if confirmed.blame == first.blame => *confirmed,
        Ok(_) => first.clone(),
        Err(_interrupted) => smallest,
    };
    Reduced { finding, is_complete }
}

fn shrink(reducer: &mut Reducer, supply: &InputSupply, request: InputRequest) -> Result<(), Halted> {
    if supply.is_generated() || Extent::of(reducer.input()).count > SMALL_ENOUGH_TO_EDIT {
        ask_for_smaller(reducer, supply, request)?;
    }
    supply.shrink(reducer)
}

/// Asks for new inputs of growing size, several of each, until a size has one that fails.
fn ask_for_smaller(reducer: &mut Reducer, supply: &InputSupply, failing: InputRequest) -> Result<(), Halted> {
    let length_at_first = written_length(reducer.input());
    // Edits get to a large input sooner than this would.
    let largest = if supply.is_generated() { failing.size } else { failing.size / 2 };
    let mut size = 1;
    while size <= largest && written_length(reducer.input()) == length_at_first {
        let seeds = if size <= 8 { 12 } else { 4 };
        let requests = (0..seeds).map(|offset| InputRequest { seed: failing.seed ^ offset, size });
        reducer.check_time()?;
        let made = parallel::map(reducer.workers, &Vec::from_iter(requests), |worker, request| {
            supply.input(worker.runner, *request)
        });
        let mut smaller: Vec<_> = made.into_iter().flatten().collect();
        smaller.retain(|input| written_length(input) < length_at_first);
        smaller.sort_by_cached_key(written_length);
        reducer.first_failing(&mut smaller.into_iter())?;
        size += size.div_ceil(4);
    }
    Ok(())
}
