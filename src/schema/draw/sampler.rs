//! The source of a draft's wishes: values that are rich in what breaks solutions.
//!
//! Uniform values hardly ever tie, repeat or meet a bound. So the values of one array share a [`ValueStyle`], which is
//! chosen anew for each, and the array is often arranged as well: sorted, constant, periodic or mirrored.

use fastrand::Rng;

use super::goal::DrawGoal;
use super::scale::{Scale, Window, nearest};
use crate::schema::kinds::{Scalar, Spread, character, integer, real};

/// The size of the largest legal inputs. The smallest have size 1.
pub const LARGEST: u32 = 100;

/// Numbers and words that a solution may treat specially: those of the statement and of the sources.
#[derive(Debug, Clone, Default)]
pub struct Constants {
    pub numbers: Vec<i64>,
    pub words: Vec<String>,
}

pub struct Sampler<'a> {
    pub rng: Rng,
    pub size: u32,
    pub constants: &'a Constants,
    /// Some of the input's own numbers so far, with sums and lengths: what a solution will compare a value with.
    pub echoes: Vec<i64>,
    pub style: ValueStyle,
    pub goal: DrawGoal,
}

/// How the values of one array, or of one name, are chosen.
#[derive(Clone)]
pub struct ValueStyle {
    pub spread: Spread,
    /// Real numbers are multiples of one over this, so that they tie too.
    pub grain: Option<f64>,
    /// Listed values to choose among, the likelier ones repeated. Empty for all of them.
    palette: Vec<i64>,
}

/// How many values a style has to serve.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Crowd {
    One,
    Some,
    /// So many that each must be quick to draw.
    Many,
}

impl Crowd {
    pub fn of(count: usize) -> Self {
        match count {
            0 | 1 => Self::One,
            2..2000 => Self::Some,
            _ => Self::Many,
        }
    }
}

impl<'a> Sampler<'a> {
    pub fn new(rng: Rng, size: u32, constants: &'a Constants) -> Self {
        let style = ValueStyle { spread: Spread::Uniform, grain: None, palette: Vec::new() };
        Self { rng, size, constants, echoes: Vec::new(), style, goal: DrawGoal::default() }
    }

    /// True once in so many times.
    pub fn one_in(&mut self, times: u32) -> bool {
        self.rng.u32(..times) == 0
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())]
    }

    /// Which of so many shapes to make: the goal's, or else any.
    pub fn shape(&mut self, count: u32) -> u32 {
        match self.goal.shape {
            Some(shape) => shape.min(count - 1),
            None => self.rng.u32(..count),
        }
    }

    pub fn restyle(&mut self, scale: &Scale, crowd: Crowd) {
        // A shape shows best in values that differ.
        if self.goal.shape.is_some() {
            return;
        }
        self.style.spread = Spread::choose(crowd, self);
        self.style.grain = self.pick(&[Some(1.0), Some(2.0), Some(10.0), Some(1000.0), None]);
        self.style.palette = match scale {
            Scale::Listed(_, cells) => character::palette(cells, self),
            _ => Vec::new(),
        };
    }

    /// One position in the current style.
    #[inline]
    pub fn position(&mut self, scale: &Scale, window: &Window) -> i64 {
        match scale {
            Scale::Whole => integer::draw(window, self),
            Scale::Decimal(_) | Scale::Double => {
                let [low, high] = [window.start(), window.end()].map(|end| scale.number(*end).to_f64());
                nearest(scale.position(real::to_cell(real::draw(low, high, self))), window)
            }
            Scale::Listed(..) => match self.rng.choice(&self.style.palette) {
                Some(position) if window.contains(position) => *position,
                _ => self.rng.i64(window.clone()),
            },
        }
    }

    /// The positions of a whole group. One in `odds` groups gets each of the arrangements.
    pub fn positions(&mut self, scale: &Scale, window: &Window, count: usize, odds: u32) -> Vec<i64> {
        let mut positions: Vec<_> = (0..count).map(|_| self.position(scale, window)).collect();
        if count > 1 {
            self.arrange(&mut positions, odds);
        }
        if let Scale::Listed(Scalar::Character, alphabet) = scale {
            character::weave_in_words(&mut positions, alphabet, self);
        }
        positions
    }

    fn arrange(&mut self, values: &mut [i64], odds: u32) {
        let (count, few) = (values.len(), self.rng.usize(2..=4).min(values.len()));
        let anywhere = self.rng.usize(..count);
        let odd_one = self.pick(&[0, count - 1, anywhere]);
        let arrangement = self.shape(odds);
        let source = |rng: &mut Rng, at: usize| match arrangement {
            2 => 0,
            3 if at != odd_one => usize::from(odd_one == 0),
            4 if at >= few => rng.usize(..few),
            5 => at % few,
            6 => at.min(count - 1 - at),
            // Runs of equal values.
            7 if at > 0 && rng.usize(..2 * few) > 0 => at - 1,
            _ => at,
        };
        match arrangement {
            0 => values.sort_unstable(),
            1 => values.sort_unstable_by(|a, b| b.cmp(a)),
            2..8 => {
                for at in 0..count {
                    values[at] = values[source(&mut self.rng, at)];
                }
            }
            _ => {}
        }
    }

    /// A length that grows with the size, and is mostly the greatest at the largest.
    pub fn length(&mut self, window: &Window, crowds_others: bool) -> i64 {
        // A count that may be negative has no use for it.
        let (low, high) = (nearest(0, window), *window.end());
        let reach = self.reach(high.abs_diff(low));
        let above = match (self.size, self.rng.u32(..16)) {
            // What is left for the other side of a grid, or for the edges of a dense graph.
            (50.., roll) if roll == 0 || crowds_others && roll < 6 => {
                (reach as f64 * self.pick(&[1.0, 1.0, 2.0])).sqrt() as u64
            }
            (50.., roll) if roll == 1 || crowds_others && roll < 8 => self.with_any_number_of_digits(reach),
            (50.., 8 | 9) if crowds_others => 0,
            (LARGEST, _) | (_, 2..7) => reach,
            (_, 7) => 0,
            _ => self.rng.u64(..=reach),
        };
        nearest(low.saturating_add_unsigned(above), window)
    }

    /// How much of a span is open at the current size: by equal steps at first, then by equal factors.
    pub fn reach(&self, span: u64) -> u64 {
        let by_steps = self.size.min(8 + self.size / 4);
        let by_factors = (span as f64).powf(f64::from(self.size) / f64::from(LARGEST)) as u64;
        match self.size {
            0..=10 => span.min(by_steps.into()),
            LARGEST.. => span,
            _ => by_factors.max(by_steps.into()).min(span),
        }
    }

    /// A number up to `most`, each number of digits being as likely as any other.
    pub fn with_any_number_of_digits(&mut self, most: u64) -> u64 {
        let bits = self.rng.u32(..=most.max(1).ilog2());
        self.rng.u64(1 << bits..=u64::MAX >> (63 - bits)).min(most)
    }

    /// Keeps a few of an integer node's values, and sums of them, for later values to echo.
    pub fn remember(&mut self, cells: &[i64]) {
        for _ in 0..cells.len().min(3) {
            let cell = self.pick(cells);
            self.echoes.push(cell);
        }
        if cells.len() > 1 {
            let mut some = 0_i64;
            for cell in cells.iter().take(64) {
                if self.rng.bool() {
                    some = some.saturating_add(*cell);
                }
            }
            self.echoes.extend([some, cells.iter().fold(0, |sum: i64, cell| sum.saturating_add(*cell))]);
        }
    }
}
