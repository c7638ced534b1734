//! Numbers and lengths: the limits that bounds set them, and how they are spread within those.

use fastrand::Rng;

use crate::model::Type;
use crate::model::constraint::{Bounds, Number, Scope};
use crate::stress::schedule::LARGEST;

/// Where an open end leaves a `double`.
const OPEN_DOUBLE: f64 = 1e9;

/// The ends of some bounds. One that is missing or undefined is open.
#[derive(Debug, Clone, Copy)]
pub struct Ends(Option<Number>, Option<Number>);

impl Ends {
    pub fn of(bounds: Option<&Bounds>, scope: Scope) -> Self {
        let closed = |end: Option<Number>| end.filter(|end| end.to_f64().is_finite());
        bounds
            .map_or(Self(None, None), |b| Self(closed(b.low.evaluate(scope)), closed(b.high.evaluate(scope))))
    }

    pub fn is_open_above(self) -> bool {
        self.1.is_none()
    }

    /// The least and the greatest integer of the type. Where there is none, both are the same.
    pub fn integers(self, ty: &Type) -> (i64, i64) {
        let (min, max) =
            if *ty == Type::Int { (i32::MIN.into(), i32::MAX.into()) } else { (i64::MIN, i64::MAX) };
        let whole = |end: Number, round: fn(f64) -> f64| match end {
            Number::Int(n) => n.clamp(min.into(), max.into()) as i64,
            Number::Float(x) => (round(x) as i64).clamp(min, max),
        };
        let low = self.0.map_or(min, |end| whole(end, f64::ceil));
        (low, self.1.map_or(max, |end| whole(end, f64::floor)).max(low))
    }

    pub fn counts(self) -> (usize, usize) {
        let (low, high) = self.integers(&Type::Int);
        (low.max(0) as usize, high.max(0) as usize)
    }

    pub fn doubles(self) -> (f64, f64) {
        let (low, high) = (self.0.map(Number::to_f64), self.1.map(Number::to_f64));
        let least = low.unwrap_or(high.unwrap_or(0.0).min(0.0) - OPEN_DOUBLE);
        (least, high.unwrap_or(least.max(0.0) + OPEN_DOUBLE).max(least))
    }
}

/// Where in its range a number tends to fall.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spread {
    /// So near to zero that ties are the rule.
    Tiny,
    /// Further from zero as the size grows.
    Scaled,
    Uniform,
    /// At or beside a power of two or ten.
    Round,
    /// At or beside either end, or zero.
    Edges,
    Top,
    Bottom,
}

impl Spread {
    pub fn choose(size: u32, is_element: bool, rng: &mut Rng) -> Self {
        use Spread::*;
        // A lone number often sets the work to be done, so it stays small for longer than elements do.
        let is_wild = rng.u32(..LARGEST) < if is_element { (3 * size).min(55) } else { size * 2 / 3 };
        let choices: &[Self] = match size {
            LARGEST if is_element => &[Top, Top, Uniform, Uniform, Uniform, Edges, Bottom, Tiny, Round],
            LARGEST => &[Top, Top, Top, Top, Uniform, Uniform, Edges, Scaled],
            _ if is_wild => &[Uniform, Uniform, Edges, Edges, Round, Top, Bottom],
            _ if is_element => &[Tiny, Scaled],
            _ => &[Tiny, Scaled, Scaled, Scaled],
        };
        choices[rng.usize(..choices.len())]
    }

    pub fn integer(self, (low, high): (i64, i64), size: u32, rng: &mut Rng) -> i64 {
        let zero = 0.clamp(low, high);
        let mut around = |centre: i64, reach: u64| {
            rng.i64(
                centre.saturating_sub_unsigned(reach).max(low)
                    ..=centre.saturating_add_unsigned(reach).min(high),
            )
        };
        match self {
            Self::Tiny => around(zero, 2),
            Self::Scaled => around(zero, reach(high.abs_diff(zero).max(low.abs_diff(zero)), size)),
            Self::Uniform => rng.i64(low..=high),
            Self::Top => high,
            Self::Bottom => low,
            Self::Edges => {
                let edge = [low, high, high, zero][rng.usize(..4)];
                edge.saturating_add([-1, 0, 0, 1][rng.usize(..4)]).clamp(low, high)
            }
            Self::Round => {
                let (base, far) =
                    (if rng.bool() { 2_u64 } else { 10 }, if rng.bool() && low < 0 { low } else { high });
                let power = base.pow(rng.u32(..=far.unsigned_abs().max(1).ilog(base)));
                let round = i128::from(power) * i128::from(far.signum()) + rng.i128(-1..=1);
                round.clamp(low.into(), high.into()) as i64
            }
        }
    }

    /// A multiple of `1 / grain`, so that doubles tie too; with no grain, any double.
    pub fn double(self, (low, high): (f64, f64), grain: Option<f64>, size: u32, rng: &mut Rng) -> f64 {
        let x = match (self, grain) {
            (Self::Top, _) => high,
            (Self::Bottom, _) => low,
            (_, Some(grain)) => {
                let ends = ((low * grain).floor() as i64, (high * grain).ceil() as i64);
                self.integer(ends, size, rng) as f64 / grain
            }
            (_, None) => {
                let share = rng.f64();
                low * (1.0 - share) + high * share
            }
        };
        x.clamp(low, high)
    }
}

/// A length that grows with the size, and is mostly the greatest at the largest.
pub fn length((low, high): (usize, usize), size: u32, rng: &mut Rng) -> usize {
    let longest = low + reach((high - low) as u64, size) as usize;
    match rng.u32(..16) {
        0 if size < LARGEST => low,
        roll if roll < if size < LARGEST { 6 } else { 14 } => longest,
        _ => rng.usize(low..=longest),
    }
}

/// How much of a span is open at a size: by equal steps at first, then by equal factors.
fn reach(span: u64, size: u32) -> u64 {
    let geometric = (span as f64).powf(f64::from(size) / f64::from(LARGEST)) as u64;
    if size == LARGEST { span } else { geometric.max(u64::from(size / 5 + 1)).min(span) }
}
