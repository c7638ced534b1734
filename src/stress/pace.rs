//! Shares out the time of a search among small and large inputs.
//!
//! One large input can take as long as a thousand tiny ones, and is no likelier than one of them to show a
//! wrong answer. So each band of sizes has a share of the time, and its runs are passed over while it has had
//! more. Where large inputs are cheap, none is.

use std::time::Duration;

use super::schedule::{BANDS, LARGEST};

/// The time that each band may take, as a multiple of what the tiny inputs have taken.
const SHARES: [f64; BANDS.len()] = [1.0, 0.4, 0.25, 0.15, 0.2];
/// What each band may take before its share counts.
const ALLOWANCE: Duration = Duration::from_millis(250);

#[derive(Debug, Default)]
pub struct Pace {
    /// By band.
    charged: [Duration; BANDS.len()],
    judged: u32,
    judging_time: Duration,
}

impl Pace {
    /// A band also waits for the smaller ones, since what is dear there will be dearer here. But overflows show at
    /// the largest size, so its first run does not wait for the band just below.
    pub fn allows(&self, size: u32) -> bool {
        let band = band_of(size);
        let is_first_of_the_largest = size == LARGEST && self.charged[band].is_zero();
        let last_awaited = if is_first_of_the_largest { band - 2 } else { band };
        (0..=last_awaited).all(|band| self.charged[band] <= ALLOWANCE + self.charged[0].mul_f64(SHARES[band]))
    }

    pub fn note_judged(&mut self, size: u32, time: Duration) {
        self.charged[band_of(size)] += time;
        self.judged = self.judged.saturating_add(1);
        self.judging_time += time;
    }

    /// For an input that was a repeat or invalid. A tiny one is charged as an average run, so that when there are
    /// no more of them the others get all of the time.
    pub fn note_dropped(&mut self, size: u32, time: Duration) {
        let band = band_of(size);
        let average = self.judging_time / self.judged.max(1);
        self.charged[band] += if band == 0 { time.max(average) } else { time };
    }
}

fn band_of(size: u32) -> usize {
    BANDS.iter().position(|band| band.contains(&size)).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stress::schedule::{Aim, Schedule};

    /// The sizes that are judged in ten seconds, if each takes this many milliseconds; `None` is a repeat.
    fn judged_sizes(cost: impl Fn(u32) -> Option<u64>) -> Vec<u32> {
        let (mut pace, mut sizes) = (Pace::default(), Vec::new());
        for run in 0..1_000_000 {
            let size = Schedule { seed: 1, aim: Aim::Answers }.request(run).size;
            match cost(size) {
                _ if pace.judging_time > Duration::from_secs(10) => break,
                _ if !pace.allows(size) => {}
                None => pace.note_dropped(size, Duration::ZERO),
                Some(cost) => {
                    pace.note_judged(size, Duration::from_millis(cost));
                    sizes.push(size);
                }
            }
        }
        sizes
    }

    #[test]
    fn dear_inputs_are_tried_but_leave_half_the_time_to_tiny_ones() {
        let sizes = judged_sizes(|size| Some(if size > 60 { 500 } else { 1 }));
        assert!(sizes.iter().filter(|size| **size <= 10).count() >= 5000);
        assert!(sizes.contains(&LARGEST));
    }

    #[test]
    fn nothing_is_passed_over_where_all_inputs_cost_the_same() {
        let all = (0..).map(|run| Schedule { seed: 1, aim: Aim::Answers }.request(run).size);
        assert!(
            judged_sizes(|_| Some(1)).into_iter().zip(all).all(|(judged, scheduled)| judged == scheduled)
        );
    }

    #[test]
    fn the_others_get_the_time_when_tiny_inputs_run_out() {
        assert!(judged_sizes(|size| if size > 10 { Some(100) } else { None }).len() >= 100);
    }
}
