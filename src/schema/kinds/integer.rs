//! Integers: how they are read, where in its range one is drawn, and what is simpler than it.

use crate::schema::draw::{Crowd, LARGEST, Sampler, Window, nearest};
use crate::schema::expr::is_prime;

/// Reads an integer as `cin` does: a sign, if any, and digits.
#[inline]
pub fn parse(token: &[u8]) -> Option<i64> {
    // So few digits cannot overflow, which makes the usual token quick to read.
    if !(1..=18).contains(&token.len()) || !token[0].is_ascii_digit() {
        return str::from_utf8(token).ok()?.parse().ok();
    }
    token.iter().try_fold(
        0,
        |n, byte| if byte.is_ascii_digit() { Some(n * 10 + i64::from(byte - b'0')) } else { None },
    )
}

/// Where in their range the numbers of one array tend to fall.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spread {
    /// Within so much of zero, where ties are the rule.
    Tiny(u64),
    /// Further from zero as the size grows.
    Scaled,
    Uniform,
    /// With any number of digits.
    Digits,
    /// Large, but close together: around the point that this seed picks.
    Cluster(u64),
    /// At or beside either end, or zero.
    Edges,
    Top,
    Bottom,
    /// At or beside a power of two or ten, or a square.
    Round,
    /// A prime, its square, or a product of primes.
    Factored,
    /// At or beside a constant of the statement or of a source.
    Given,
    /// At or beside another number of the input, or a sum of some.
    Echo,
    /// Each in a way of its own.
    Mixed,
}

impl Spread {
    pub fn choose(crowd: Crowd, sampler: &mut Sampler) -> Self {
        use Spread::*;
        let (size, cluster, tiny) =
            (sampler.size, Cluster(sampler.rng.u64(..)), Tiny(sampler.rng.u64(1..=3)));
        // A lone number often sets the work to be done, so it stays small for longer than elements do.
        let wild_share = if crowd == Crowd::One { size * 2 / 3 } else { (3 * size).min(55) };
        let is_wild = sampler.rng.u32(..100) < wild_share;
        let choices: &[Self] = match (crowd, size) {
            (Crowd::One, LARGEST) => &[Top, Top, Top, Top, Top, Uniform, Uniform, Edges, Factored, Round],
            (_, LARGEST) => {
                &[Top, Top, Uniform, Uniform, Uniform, Uniform, Edges, Bottom, tiny, Round, cluster, Digits]
            }
            (Crowd::Many, _) if is_wild => {
                &[Uniform, Uniform, Digits, cluster, Edges, Edges, Round, Top, Bottom]
            }
            _ if is_wild => &[
                Uniform, Uniform, Digits, Digits, cluster, Edges, Edges, Round, Round, Factored, Factored,
                Given, Given, Top, Bottom, Mixed, Mixed,
            ],
            (Crowd::One, _) => &[tiny, Scaled, Scaled, Scaled, Scaled, Scaled, Echo, Echo, Given],
            _ => &[tiny, tiny, tiny, Scaled, Scaled, Scaled, Scaled, Echo],
        };
        sampler.pick(choices)
    }
}

#[inline]
pub fn draw(window: &Window, sampler: &mut Sampler) -> i64 {
    draw_by(sampler.style.spread, window, sampler)
}

fn draw_by(spread: Spread, window: &Window, sampler: &mut Sampler) -> i64 {
    let (low, high, zero) = (*window.start(), *window.end(), nearest(0, window));
    let beside = |number: i64, sampler: &mut Sampler| number.saturating_add(sampler.pick(&[-1, 0, 0, 0, 1]));
    let drawn = match spread {
        Spread::Tiny(reach) => Some(around(zero, reach, window, sampler)),
        Spread::Scaled => None,
        Spread::Uniform => Some(sampler.rng.i64(low..=high)),
        Spread::Digits => Some(signed(window, sampler, Sampler::with_any_number_of_digits)),
        Spread::Cluster(seed) => {
            let centre = if seed % 2 == 0 { high } else { fastrand::Rng::with_seed(seed).i64(low..=high) };
            Some(around(centre, 1 + seed / 2 % 8, window, sampler))
        }
        Spread::Edges => Some(nearest(beside(sampler.pick(&[low, high, high, zero]), sampler), window)),
        Spread::Top => Some(high),
        Spread::Bottom => Some(low),
        Spread::Round => Some(beside(signed(window, sampler, round), sampler)),
        Spread::Factored => Some(signed(window, sampler, factored)),
        Spread::Given => given(window, sampler).map(|constant| beside(constant, sampler)),
        Spread::Echo => sampler.rng.choice(&sampler.echoes).copied().map(|echo| beside(echo, sampler)),
        Spread::Mixed => return draw_by(Spread::choose(Crowd::Some, sampler), window, sampler),
    };
    drawn.filter(|drawn| window.contains(drawn)).unwrap_or_else(|| {
        let reach = sampler.reach(high.abs_diff(zero).max(low.abs_diff(zero)));
        around(zero, reach, window, sampler)
    })
}

fn around(centre: i64, reach: u64, window: &Window, sampler: &mut Sampler) -> i64 {
    let [low, high] = [centre.saturating_sub_unsigned(reach), centre.saturating_add_unsigned(reach)]
        .map(|end| nearest(end, window));
    sampler.rng.i64(low..=high)
}

/// Draws a magnitude toward one end of the window, and gives it that end's sign.
fn signed<'s>(
    window: &Window,
    sampler: &mut Sampler<'s>,
    magnitude: fn(&mut Sampler<'s>, u64) -> u64,
) -> i64 {
    let far = if *window.start() < 0 && sampler.one_in(2) { *window.start() } else { *window.end() };
    super::Scalar::LONG.with_magnitude(far, magnitude(sampler, far.unsigned_abs().max(1)))
}

fn round(sampler: &mut Sampler, most: u64) -> u64 {
    match sampler.pick(&[2_u64, 2, 10, 10, 3, 0]) {
        0 => large_or_any(sampler, most).isqrt().pow(2),
        base => base.pow(sampler.rng.u32(..=most.ilog(base))),
    }
}

fn factored(sampler: &mut Sampler, most: u64) -> u64 {
    let prime_up_to = |most: u64| (2..=most).rev().find(|n| is_prime(*n)).unwrap_or(1);
    let most = large_or_any(sampler, most);
    match sampler.rng.u32(..5) {
        0 => prime_up_to(most),
        1 => prime_up_to(most.isqrt()).pow(2),
        2 => {
            let first =
                prime_up_to(sampler.with_any_number_of_digits(most.isqrt())).pow(sampler.pick(&[1, 2]));
            first * prime_up_to(most / first)
        }
        // Many small factors, and so many divisors.
        _ => {
            let primes = &[2, 3, 5, 7, 11, 13, 17][..sampler.rng.usize(1..=7)];
            let next = |product: &u64| product.checked_mul(sampler.pick(primes)).filter(|next| *next <= most);
            std::iter::successors(Some(1), next).last().unwrap_or(1)
        }
    }
}

fn large_or_any(sampler: &mut Sampler, most: u64) -> u64 {
    if sampler.size == LARGEST || sampler.one_in(4) {
        sampler.rng.u64(most / 2..=most).max(1)
    } else {
        sampler.with_any_number_of_digits(most)
    }
}

/// A constant that lies in the window, or now and then a multiple of one, as of a modulus.
fn given(window: &Window, sampler: &mut Sampler) -> Option<i64> {
    let constants = &sampler.constants.numbers;
    let constant =
        (0..8).filter_map(|_| sampler.rng.choice(constants)).find(|constant| window.contains(constant))?;
    Some(constant.saturating_mul(sampler.pick(&[1, 1, 1, 1, 1, 2, 3, -1])))
}

/// A positive number is simpler than its negative.
pub fn complexity(n: i64) -> u128 {
    2 * u128::from(n.unsigned_abs()) + u128::from(n < 0)
}

pub fn simpler(n: i64, is_input_tiny: bool) -> Vec<i64> {
    let mut simpler = Vec::new();
    // Bisecting assumes a threshold. In a tiny input it pays to try what it jumped over.
    if is_input_tiny {
        simpler.extend((3..=12).map(|small| small * n.signum()));
    }
    simpler.extend([n.saturating_abs(), n / 2, n - 2 * n.signum()]);
    simpler
}
