//! Chooses which inputs a group's `draw` stands for.
//!
//! They come in the order of their worth: the largest and the least, one for each extreme that those leave out, and
//! then the shapes, among inputs of mixed sizes. A candidate is taken if it is new and the validators accept it. So
//! the choice is the same on any number of threads, and a higher `draw` only adds to its end. Only the way to
//! draw each input is kept, since the inputs together may not fit in memory.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::maker::TestMaker;
use crate::diag::Diagnostic;
use crate::engine::Halt;
use crate::model::{Output, TestGroup};
use crate::parallel;
use crate::process::{self, Runner};
use crate::schema::RangeEnd::{Largest, Least};
use crate::schema::{DrawGoal, Extreme, Instance, LARGEST, Space};

/// Small inputs find most wrong answers, and the shapes are all large.
const MIXED_SIZES: [u32; 8] = [8, 25, 4, 60, 12, LARGEST, 40, 85];
/// After so many candidates in a row were of no use, there are taken to be no more.
const PATIENCE: usize = 200;

/// All that one drawn input depends on, besides its space.
#[derive(Debug, Clone, Copy)]
pub struct Draw {
    manner: DrawManner,
    seed: u64,
}

#[derive(Debug, Clone, Copy)]
enum DrawManner {
    Toward(DrawGoal),
    OfSize(u32),
}

/// What is kept of a candidate that was drawn.
enum Drawn {
    Legal {
        hash: blake3::Hash,
        reached: Vec<Extreme>,
    },
    /// With a validator's objection, if it got that far.
    Unfit(Option<String>),
}

struct Selection<'a> {
    runners: &'a mut [Runner],
    maker: &'a TestMaker<'a>,
    space: &'a Space,
    group: &'a Arc<TestGroup>,
    chosen: Vec<Draw>,
    hashes: HashSet<blake3::Hash>,
    unreached: Vec<Extreme>,
    next_seed: u64,
    misses_in_a_row: usize,
    last_objection: Option<String>,
}

impl Draw {
    fn instance(self, space: &Space) -> Option<Instance> {
        match self.manner {
            DrawManner::Toward(goal) => space.draw_toward(goal, self.seed),
            DrawManner::OfSize(size) => Some(space.draw(self.seed, size)),
        }
    }

    /// For one that was chosen.
    pub fn input(self, space: &Space) -> Output {
        Output::new(space.schema().write(&self.instance(space).expect("it was drawn before")))
    }
}

/// As many as the group asks for, or else fewer and the reason.
pub fn choose(
    runners: &mut [Runner],
    maker: &TestMaker,
    space: &Space,
    group: &Arc<TestGroup>,
    seed: u64,
) -> Result<(Vec<Draw>, Option<Diagnostic>), Halt> {
    let mut selection = Selection {
        runners,
        maker,
        space,
        group,
        chosen: Vec::new(),
        hashes: HashSet::new(),
        unreached: space.schema().extremes(),
        next_seed: seed,
        misses_in_a_row: 0,
        last_objection: None,
    };
    let ends = [DrawGoal::ends(Largest, Largest), DrawGoal::ends(Least, Least)];
    selection.consider(ends.map(DrawManner::Toward), None)?;
    for extreme in selection.unreached.clone() {
        selection.consider(DrawGoal::toward(&extreme).map(DrawManner::Toward), Some(&extreme))?;
    }
    let mut mixed = MIXED_SIZES.into_iter().cycle().map(DrawManner::OfSize);
    let goals: Vec<_> =
        DrawGoal::shapes().chain([DrawGoal::ends(Largest, Least), DrawGoal::ends(Least, Largest)]).collect();
    for some in goals.chunks(3) {
        selection.consider(some.iter().copied().map(DrawManner::Toward).chain(mixed.next()), None)?;
    }
    while !selection.is_over(None) {
        selection.consider(mixed.by_ref().take(64), None)?;
    }
    let shortfall = selection.shortfall();
    Ok((selection.chosen, shortfall))
}

impl Selection<'_> {
    fn is_over(&self, wanted: Option<&Extreme>) -> bool {
        self.chosen.len() == self.group.draw
            || self.misses_in_a_row >= PATIENCE
            || wanted.is_some_and(|extreme| !self.unreached.contains(extreme))
    }

    /// Takes the candidates that are of use. With an extreme that is `wanted`, that is the first to reach it.
    fn consider(
        &mut self,
        manners: impl IntoIterator<Item = DrawManner>,
        wanted: Option<&Extreme>,
    ) -> Result<(), Halt> {
        let candidates: Vec<_> =
            manners.into_iter().zip(self.next_seed..).map(|(manner, seed)| Draw { manner, seed }).collect();
        self.next_seed += candidates.len() as u64;
        if self.is_over(wanted) {
            return Ok(());
        }
        let (maker, space, group, unreached) = (self.maker, self.space, self.group, self.unreached.clone());
        let draw = |runner: &mut Runner, candidate: &Draw| {
            if process::interrupted().is_some() {
                return Err(Halt::Interrupted);
            }
            let Some(instance) = candidate.instance(space) else {
                return Ok((*candidate, Drawn::Unfit(None)));
            };
            let reached = unreached.iter().filter(|extreme| space.schema().reaches(&instance, extreme));
            let input = Output::new(space.schema().write(&instance));
            let drawn = match maker.validators_objection(runner, &input, group)? {
                None => Drawn::Legal { hash: blake3::hash(&input), reached: reached.cloned().collect() },
                objection => Drawn::Unfit(objection),
            };
            Ok((*candidate, drawn))
        };
        let (runners, mut outcome) = (std::mem::take(&mut self.runners), Ok(()));
        parallel::for_each(runners, &candidates, draw, |drawn| {
            outcome = drawn.map(|(candidate, drawn)| self.take(candidate, drawn, wanted));
            if outcome.is_err() || self.is_over(wanted) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        self.runners = runners;
        outcome
    }

    fn take(&mut self, candidate: Draw, drawn: Drawn, wanted: Option<&Extreme>) {
        match drawn {
            Drawn::Legal { reached, .. } if wanted.is_some_and(|extreme| !reached.contains(extreme)) => {}
            Drawn::Legal { hash, reached } if self.hashes.insert(hash) => {
                self.unreached.retain(|extreme| !reached.contains(extreme));
                self.chosen.push(candidate);
                self.misses_in_a_row = 0;
            }
            Drawn::Legal { .. } | Drawn::Unfit(None) => self.misses_in_a_row += 1,
            Drawn::Unfit(objection) => {
                self.last_objection = objection;
                self.misses_in_a_row += 1;
            }
        }
    }

    fn shortfall(&self) -> Option<Diagnostic> {
        let (found, TestGroup { name, draw, .. }) = (self.chosen.len(), &**self.group);
        if found == *draw {
            return None;
        }
        let outcome = if found == 0 {
            "none was found".to_owned()
        } else {
            format!("only {found} that differ were found")
        };
        let message = format!("the group `{name}` asks for {draw} drawn inputs, but {outcome}");
        let severity = if found == 0 { Diagnostic::error } else { Diagnostic::warning };
        Some(match &self.last_objection {
            Some(objection) => severity(format!("{message}; one was refused because {objection}"))
                .help("say what the validator asks with `params` and `rules` too"),
            None => severity(message).help("lower its `draw`"),
        })
    }
}
