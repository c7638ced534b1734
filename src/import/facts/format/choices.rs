//! A search over the readings of a text, for readers that are written as if there were only one.
//!
//! Where a reader is unsure, it lists its options with the likeliest first and asks for one. The search runs
//! it again and again: with every first option, then departing from them once, and then twice.

use std::collections::VecDeque;

/// With more departures, a wrong format begins to fit the samples by luck.
const MAX_DEPARTURES: usize = 3;
const MAX_RUNS: usize = 400;

pub struct Choices {
    /// The options to take at the first so many choices. Later ones take their first.
    planned: Vec<usize>,
    /// How many options each choice so far has had.
    offered: Vec<usize>,
}

impl Choices {
    /// `None` if there is no option.
    pub fn pick<T>(&mut self, options: impl IntoIterator<Item = T>) -> Option<T> {
        let options: Vec<T> = options.into_iter().collect();
        let taken = self.planned.get(self.offered.len()).copied().unwrap_or(0);
        self.offered.push(options.len());
        options.into_iter().nth(taken)
    }

    /// Yes or no, with `likely` first.
    pub fn decide(&mut self, likely: bool) -> bool {
        self.pick([likely, !likely]) == Some(true)
    }
}

/// The first reading that comes to something.
pub fn search<T>(mut read: impl FnMut(&mut Choices) -> Option<T>) -> Option<T> {
    let mut plans = VecDeque::from([Vec::new()]);
    for _ in 0..MAX_RUNS {
        let mut choices = Choices { planned: plans.pop_front()?, offered: Vec::new() };
        if let Some(found) = read(&mut choices) {
            return Some(found);
        }
        let departures = choices.planned.iter().filter(|&&option| option > 0).count();
        if departures == MAX_DEPARTURES || plans.len() > MAX_RUNS {
            continue;
        }
        for (choice, &options) in choices.offered.iter().enumerate().skip(choices.planned.len()) {
            for option in 1..options {
                let mut plan = choices.planned.clone();
                plan.resize(choice, 0);
                plan.push(option);
                plans.push_back(plan);
            }
        }
    }
    None
}
