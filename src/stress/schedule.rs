//! The seed and the size of each run's input.
//!
//! Both follow from the search's seed and the run's number alone, so any number of threads try the same inputs.

use std::ops::RangeInclusive;

use fastrand::Rng;

pub use crate::schema::LARGEST;

/// Sizes in bands, from tiny to the largest.
pub const BANDS: [RangeInclusive<u32>; 5] = [1..=10, 11..=30, 31..=60, 61..=99, LARGEST..=LARGEST];

/// What a search is after.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Wrong answers, most of which show on tiny inputs.
    Answers,
    /// Crashes and broken limits, most of which need large ones.
    Limits,
}

#[derive(Debug, Clone, Copy)]
pub struct Schedule {
    pub seed: u64,
    pub aim: Aim,
}

/// All that one input depends on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct InputRequest {
    /// Fits a 32-bit `int`, for a generator's sake.
    pub seed: u32,
    pub size: u32,
}

impl InputRequest {
    pub fn new(seed: u64, size: u32) -> Self {
        Self { seed: (seed % (1 << 31)) as u32, size }
    }
}

impl Schedule {
    /// The first runs climb from the smallest size to the largest. From then on sizes are mixed.
    pub fn request(self, run: u64) -> InputRequest {
        let seed = Rng::with_seed(self.seed).u64(..).wrapping_add(run);
        let opening = u32::try_from(run).ok().and_then(|run| self.aim.opening_size(run));
        InputRequest::new(seed, opening.unwrap_or_else(|| self.aim.mixed_size(&mut Rng::with_seed(!seed))))
    }
}

impl Aim {
    fn opening_size(self, run: u32) -> Option<u32> {
        match (self, run) {
            (Self::Answers, 0..72) => Some(1 + run / 9),
            (Self::Answers, 72..95) => Some(10 + (run - 72) * 4),
            (Self::Limits, 0..10) => Some(1 + run * run),
            (Self::Answers, 95..100) | (Self::Limits, 10..14) => Some(LARGEST),
            _ => None,
        }
    }

    fn mixed_size(self, rng: &mut Rng) -> u32 {
        let percentages: [u32; BANDS.len()] = match self {
            Self::Answers => [62, 16, 9, 6, 7],
            Self::Limits => [8, 7, 10, 15, 60],
        };
        let mut roll = rng.u32(..100);
        for (band, percentage) in BANDS.into_iter().zip(percentages) {
            if roll < percentage {
                return rng.u32(band);
            }
            roll -= percentage;
        }
        LARGEST
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes(aim: Aim) -> Vec<u32> {
        (0..1000).map(|run| Schedule { seed: 7, aim }.request(run).size).collect()
    }

    #[test]
    fn sizes_climb_from_the_smallest_to_the_largest_within_a_hundred_runs() {
        for sizes in [sizes(Aim::Answers), sizes(Aim::Limits)] {
            let top = sizes.iter().position(|size| *size == LARGEST).unwrap();
            assert!(sizes[0] == 1 && top < 100 && sizes[..top].is_sorted());
            assert!(sizes.iter().all(|size| (1..=LARGEST).contains(size)));
        }
    }

    #[test]
    fn most_inputs_are_tiny_for_answers_and_largest_for_limits() {
        let in_band = |aim, band: usize| sizes(aim).iter().filter(|size| BANDS[band].contains(size)).count();
        assert!(in_band(Aim::Answers, 0) > 500 && in_band(Aim::Limits, 4) > 500);
    }
}
