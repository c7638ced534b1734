//! What each run is to be, from the seed and its number alone, so that any number of threads agree.

use fastrand::Rng;

/// The size of the largest legal inputs. The smallest have size 1.
pub const LARGEST: u32 = 100;

/// What a search is after.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Wrong answers, most of which show on small inputs.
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
pub struct Ticket {
    /// Fits a 32-bit `int`, for a generator's sake.
    pub seed: u32,
    pub size: u32,
}

impl Schedule {
    /// Sizes climb to the largest, and are mixed from then on.
    pub fn ticket(self, run: u64) -> Ticket {
        let seed = (Rng::with_seed(self.seed).u64(..).wrapping_add(run) % (1 << 31)) as u32;
        let (climb, small_share, largest_share) = match self.aim {
            Aim::Answers => (90, 65, 10),
            Aim::Limits => (10, 20, 60),
        };
        let mut rng = Rng::with_seed(!u64::from(seed));
        let size = match rng.u32(..100) {
            _ if run < climb => 1 + (run * run * u64::from(LARGEST) / (climb * climb)) as u32,
            _ if run < climb + 4 => LARGEST,
            roll if roll < largest_share => LARGEST,
            roll if roll < largest_share + small_share => rng.u32(1..=LARGEST / 2),
            _ => rng.u32(LARGEST / 2..LARGEST),
        };
        Ticket { seed, size }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_climb_from_the_smallest_to_the_largest_within_a_hundred_runs() {
        for aim in [Aim::Answers, Aim::Limits] {
            let sizes: Vec<_> = (0..1000).map(|run| Schedule { seed: 7, aim }.ticket(run).size).collect();
            let top = sizes.iter().position(|size| *size == LARGEST).unwrap();
            assert!(sizes[0] == 1 && top < 100 && sizes[..top].is_sorted());
            assert!(sizes.iter().all(|size| (1..=LARGEST).contains(size)));
        }
    }
}
