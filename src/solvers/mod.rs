//! The built-in problems. Each file has its signature, its constraints and a `solver()`.

use crate::model::Solver;

macro_rules! built_in {
    ($($module:ident,)*) => {
        $(mod $module;)*

        pub fn all() -> Vec<Solver> {
            vec![$($module::solver().shipped()),*]
        }
    };
}

built_in! {
    fox_and_go3,
    skip_stones,
    slide_game,
}

/// Property tests try the same inputs on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
