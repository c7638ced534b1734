//! SkipStones: how far a stone can skip when each bounce is half as long as the last, rounded down,
//! and it must land on open water (`.`) every time.
//!
//! The first throw fixes the whole path, so trying every throw is exhaustive. A path has at most
//! log₂ n + 1 landings, which makes it O(n log n).

use crate::model::Solver;

pub fn solver() -> Solver {
    // The statement can be read as 50 characters or as 50 × 50: accept the wider, generate the narrower.
    Solver::new("SkipStones", "int maxDistance(String water)", max_distance)
        .params(r#"water = { length = [1, 2500], chars = ".X" }"#)
        .generated("water = { length = [1, 50] }")
}

fn max_distance(water: String) -> i32 {
    // A longer throw goes further, so the longest one that works is the best.
    (1..=water.len()).rev().find_map(|throw| distance(water.as_bytes(), throw)).unwrap_or(0) as i32
}

/// Where the stone sinks, unless it meets a rock or the far bank.
fn distance(water: &[u8], throw: usize) -> Option<usize> {
    (0..=throw.ilog2()).try_fold(0, |travelled, bounce| {
        let landing = travelled + (throw >> bounce);
        (water.get(landing - 1) == Some(&b'.')).then_some(landing)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Flies every throw a cell at a time, also those that overshoot.
    fn by_flying(water: &str) -> i32 {
        let mut best = 0;
        'throws: for throw in 1..=water.len() + 2 {
            let (mut ahead, mut hop, mut flown) = (water.chars(), throw, 0);
            while hop > 0 {
                let mut below = None;
                for _ in 0..hop {
                    below = ahead.next();
                    flown += 1;
                }
                if below != Some('.') {
                    continue 'throws;
                }
                hop /= 2;
            }
            best = best.max(flown);
        }
        best
    }

    proptest! {
        #![proptest_config(crate::solvers::seeded())]

        #[test]
        fn agrees_with_flying_every_throw(water in "[.X]{1,50}|(\\.{1,6}X){1,20}") {
            prop_assert_eq!(max_distance(water.clone()), by_flying(&water));
        }
    }
}
