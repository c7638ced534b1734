//! A first draft of an input: within its ranges and lengths, and rich in the patterns that break solutions.

use fastrand::Rng;

use super::param::Level;
use super::scalar::{self, Ends, Spread};
use super::{MAX_ELEMENTS, Space};
use crate::model::constraint::{Bounds, Scope};
use crate::model::{Type, Value};
use crate::stress::tree;

/// How far past its least a length with an open end goes.
const OPEN_LENGTH: usize = 1000;

/// Makes one input.
pub struct Maker<'a> {
    pub space: &'a Space<'a>,
    pub rng: Rng,
    pub size: u32,
    pub style: Style,
}

/// How the leaves of one parameter are chosen.
pub struct Style {
    pub spread: Spread,
    grain: Option<f64>,
    /// Characters to choose among, the likelier ones repeated. Empty for the whole alphabet.
    palette: Vec<char>,
}

impl Style {
    pub const ANY: Self = Self { spread: Spread::Uniform, grain: None, palette: Vec::new() };
}

/// A place in an input.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// This level, and those below it.
    pub levels: &'a [Level],
    pub alphabet: &'a [char],
    pub scope: Scope<'a>,
    /// How many leaves the value here may have.
    pub room: usize,
    /// The length that the grid around it demands.
    pub width: Option<usize>,
}

impl<'a> Place<'a> {
    pub fn of(space: &'a Space, position: usize, args: &'a [Value]) -> Self {
        let (param, scope) =
            (&space.params[position], Scope { signature: space.signature, args, index: None });
        Self { levels: &param.levels, alphabet: &param.alphabet, scope, room: MAX_ELEMENTS, width: None }
    }

    pub fn level(self) -> &'a Level {
        &self.levels[0]
    }

    /// The place of one of `count` elements.
    pub fn element(self, index: usize, count: usize, width: Option<usize>) -> Self {
        let scope = Scope { index: Some(index), ..self.scope };
        Self { levels: &self.levels[1..], scope, room: self.room / count.max(1), width, ..self }
    }

    /// The least and the greatest length that the bounds, the grid and the room allow.
    pub fn lengths(self, bounds: Option<&Bounds>) -> (usize, usize) {
        if let Some(width) = self.width {
            return (width, width);
        }
        let least = |bounds| Ends::of(bounds, self.scope).counts().0;
        let (low, high) = Ends::of(bounds, self.scope).counts();
        let constraint = &self.level().constraint;
        let rows = self.levels[1..].iter().filter_map(|level| level.constraint.length.as_ref());
        let row_size = rows.fold(1_usize, |size, row| size.saturating_mul(least(Some(row)).max(1)));
        let room = if self.level().is_square() { self.room.isqrt() } else { self.room / row_size };
        let counted = constraint.counts.values().filter(|_| self.levels.len() == 2).map(|b| least(Some(b)));
        let high = high.min(room);
        (low.max(counted.sum()).min(high), high)
    }
}

impl<'a> Maker<'a> {
    pub fn new(space: &'a Space, size: u32, rng: Rng) -> Self {
        Self { space, rng, size, style: Style::ANY }
    }

    /// Order, counts and shapes are left to [`Maker::mend`].
    pub fn draft(&mut self) -> Vec<Value> {
        let space = self.space;
        let mut args = vec![Value::Bool(false); space.params.len()];
        for (rank, &position) in space.order.iter().enumerate() {
            let param = &space.params[position];
            // Parameters in one style meet each other's values.
            if rank == 0 || self.rng.bool() || param.levels.len() == 1 || !param.alphabet.is_empty() {
                self.restyle(position);
            }
            let place = Place::of(space, position, &args);
            args[position] = match place.level() {
                level if level.constraint.one_of.is_some() => self.value(place),
                _ if param.is_count => self.count(position, place),
                _ if param.levels.len() == 1 => self.echo(place).unwrap_or_else(|| self.value(place)),
                _ => {
                    // Its elements may be bounded by its own length.
                    let length = self.length(place);
                    args[position] = Value::Array(vec![Value::Bool(false); length]);
                    self.sequence(Place::of(space, position, &args), length)
                }
            };
        }
        args
    }

    pub fn restyle(&mut self, position: usize) {
        let (param, rng) = (&self.space.params[position], &mut self.rng);
        let spread = Spread::choose(self.size, param.levels.len() > 1, rng);
        let grain = [Some(1.0), Some(2.0), Some(10.0), Some(1000.0), None][rng.usize(..5)];
        let mut palette = Vec::new();
        if !param.alphabet.is_empty() && rng.u32(..4) > 0 {
            let (first, last) = (0, param.alphabet.len() - 1);
            let (count, is_skewed) = (rng.usize(2..=4), rng.bool());
            let mut picks = rng.choose_multiple(first..=last, count);
            match rng.u32(..3) {
                0 => picks = (first..=last).take(count).collect(),
                1 => picks.extend([first, last]),
                _ => {}
            }
            for pick in picks {
                let weight = if is_skewed { 1 << rng.u32(..5) } else { 1 };
                palette.extend(std::iter::repeat_n(param.alphabet[pick], weight));
            }
        }
        self.style = Style { spread, grain, palette };
    }

    pub fn value(&mut self, place: Place) -> Value {
        let (level, style, rng) = (place.level(), &self.style, &mut self.rng);
        if let Some(listed) = level.constraint.one_of.as_ref().and_then(|listed| rng.choice(listed)) {
            return listed.clone();
        }
        let ends = || Ends::of(level.drawn.as_ref(), place.scope);
        match &level.ty {
            Type::Int | Type::Long => {
                Value::Int(style.spread.integer(ends().integers(&level.ty), self.size, rng))
            }
            Type::Double => Value::Double(style.spread.double(ends().doubles(), style.grain, self.size, rng)),
            Type::Boolean => Value::Bool(rng.bool()),
            Type::Char => {
                let choices = if style.palette.is_empty() { place.alphabet } else { &style.palette };
                Value::Char(rng.choice(choices).copied().unwrap_or('a'))
            }
            Type::String | Type::Array(_) => {
                let length = self.length(place);
                self.sequence(place, length)
            }
        }
    }

    /// A number that sets a length grows as a length does.
    fn count(&mut self, position: usize, place: Place) -> Value {
        let level = place.level();
        let ends = Ends::of(level.drawn.as_ref(), place.scope);
        let (low, high) = ends.counts();
        if level.ty == Type::Double || high == 0 {
            return self.value(place);
        }
        let most = if ends.is_open_above() { low + OPEN_LENGTH } else { MAX_ELEMENTS };
        let mut high = high.min(most).max(low);
        // It may be a side of a grid, or a factor of a length.
        while high > low && !self.has_room_for(position, high, place.scope) {
            high = low + (high - low) * 7 / 8;
        }
        Value::Int(scalar::length((low, high), self.size, &mut self.rng) as i64)
    }

    /// Whether every parameter could stay within the cap, were this parameter so large.
    fn has_room_for(&self, position: usize, count: usize, scope: Scope) -> bool {
        let mut args = scope.args.to_vec();
        args[position] = Value::Int(count as i64);
        let scope = Scope { args: &args, ..scope };
        self.space.params.iter().all(|param| {
            let least = |level: &Level| {
                let length = Ends::of(level.constraint.length.as_ref(), scope).counts().0.max(1) as f64;
                if level.is_square() && param.levels[1].constraint.length.is_none() {
                    length * length
                } else {
                    length
                }
            };
            param.levels.iter().map(least).product::<f64>() <= MAX_ELEMENTS as f64
        })
    }

    /// Now and then a lone number is what a solution will compare it with: another number, a sum or a length.
    fn echo(&mut self, place: Place) -> Option<Value> {
        if !matches!(place.level().ty, Type::Int | Type::Long) || self.rng.u32(..4) > 0 {
            return None;
        }
        let other = self.rng.choice(place.scope.args)?;
        let leaves = tree::leaves(std::slice::from_ref(other));
        let numbers: Vec<_> =
            leaves.iter().filter_map(|leaf| if let Value::Int(n) = leaf { Some(*n) } else { None }).collect();
        let echoed = match self.rng.u32(..4) {
            0 => other.length()? as i64,
            1 => numbers.into_iter().filter(|_| self.rng.bool()).reduce(i64::saturating_add)?,
            _ => self.rng.choice(numbers)?,
        };
        let (low, high) = Ends::of(place.level().drawn.as_ref(), place.scope).integers(&place.level().ty);
        Some(echoed.saturating_add([-1, 0, 0, 0, 1][self.rng.usize(..5)]))
            .filter(|n| (low..=high).contains(n))
            .map(Value::Int)
    }

    fn length(&mut self, place: Place) -> usize {
        let bounds = place.level().drawn.as_ref();
        let (low, mut high) = place.lengths(bounds);
        if Ends::of(bounds, place.scope).is_open_above() {
            high = high.min(low + OPEN_LENGTH);
        }
        scalar::length((low, high), self.size, &mut self.rng)
    }

    fn sequence(&mut self, place: Place, length: usize) -> Value {
        let width = match place.level().constraint.grid_shape() {
            None => None,
            Some(_) if place.level().is_square() => Some(length),
            Some(_) => Some(self.length(place.element(0, length, None))),
        };
        let mut items: Vec<_> =
            (0..length).map(|index| self.value(place.element(index, length, width))).collect();
        // A pattern in every row would leave few grids without one.
        let odds = if place.scope.index.is_some() { 40 } else { 16 };
        if length > 1 {
            arrange(&mut items, odds, place.level().constraint.distinct, &mut self.rng);
        }
        if place.level().ty == Type::String { tree::string(items) } else { Value::Array(items) }
    }
}

/// Gives the items one of seven patterns, each once in `odds` times.
fn arrange(items: &mut [Value], odds: u32, are_distinct: bool, rng: &mut Rng) {
    let (length, few) = (items.len(), rng.usize(2..=4).min(items.len()));
    let pattern = rng.u32(..odds);
    let odd_one = [0, length - 1, rng.usize(..length)][rng.usize(..3)];
    let mut copy = |source: &mut dyn FnMut(usize) -> usize| {
        (0..length).for_each(|index| items[index] = items[source(index)].clone());
    };
    match pattern {
        0 => items.sort_by(Value::total_cmp),
        1 => items.sort_by(|a, b| b.total_cmp(a)),
        _ if are_distinct => {}
        2 => copy(&mut |_| 0),
        3 => copy(&mut |index| if index == odd_one { index } else { usize::from(odd_one == 0) }),
        4 => copy(&mut |index| if index < few { index } else { rng.usize(..few) }),
        5 => copy(&mut |index| index % few),
        6 => copy(&mut |index| index.min(length - 1 - index)),
        _ => {}
    }
}
