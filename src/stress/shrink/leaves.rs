//! Steps that keep an input's shape: numbers toward zero, characters toward the simplest.

use std::collections::BTreeMap;
use std::slice;

use super::{Halted, Shrinker};
use crate::model::Value;
use crate::stress::tree;

pub fn simplify(shrinker: &mut Shrinker) -> Result<(), Halted> {
    for param in 0..shrinker.best.len() {
        blank_chunks(shrinker, param)?;
    }
    move_all(shrinker)?;
    equal_together(shrinker)?;
    one_by_one(shrinker)
}

/// Sets whole stretches of a parameter to the simplest value.
fn blank_chunks(shrinker: &mut Shrinker, param: usize) -> Result<(), Halted> {
    let floor = floor(shrinker, param);
    shrinker.in_chunks(
        |args| above(floor, &args[param]).len(),
        |shrinker, chunk| {
            let chosen = above(floor, &shrinker.best[param]);
            shrinker.offer(blanked(shrinker, param, |at| chosen[chunk.clone()].binary_search(&at).is_ok()))
        },
    )
}

fn blanked(shrinker: &Shrinker, param: usize, is_chosen: impl Fn(usize) -> bool) -> Vec<Value> {
    let (mut candidate, mut at) = (shrinker.best.clone(), 0..);
    let mut blank = |leaf: &Value| match leaf {
        _ if !at.next().is_some_and(&is_chosen) => leaf.clone(),
        Value::Char(c) => Value::Char(*shrinker.alphabets[param].first().unwrap_or(c)),
        Value::Bool(_) => Value::Bool(false),
        _ => with_magnitude(leaf, 0),
    };
    candidate[param] = tree::map_leaves(slice::from_ref(&candidate[param]), &mut blank).remove(0);
    candidate
}

/// The least complexity that the constraints allow a leaf of this parameter.
fn floor(shrinker: &Shrinker, param: usize) -> u128 {
    let blank = blanked(shrinker, param, |_| true);
    let blank = (shrinker.settle)(blank.clone()).unwrap_or(blank);
    tree::leaves(&blank[param..=param]).iter().map(tree::complexity).min().unwrap_or(0)
}

/// The positions of the leaves that could still be simpler. In a large input they are soon few.
fn above(floor: u128, value: &Value) -> Vec<usize> {
    let leaves = tree::leaves(slice::from_ref(value));
    (0..leaves.len()).filter(|&at| tree::complexity(&leaves[at]) > floor).collect()
}

/// Ranks, divides and shifts all numbers at once, which keeps their order, ratios and differences.
fn move_all(shrinker: &mut Shrinker) -> Result<(), Halted> {
    let count = shrinker.best.len();
    for params in (0..count).map(|param| param..param + 1).chain((count > 1).then_some(0..count)) {
        let magnitudes = |args: &[Value]| {
            let mut all: Vec<_> = tree::leaves(&args[params.clone()]).iter().filter_map(magnitude).collect();
            all.sort_unstable();
            all.dedup();
            all
        };
        let moved = |args: &[Value], to: &dyn Fn(u64) -> u64| {
            let mut step =
                |leaf: &Value| magnitude(leaf).map_or(leaf.clone(), |m| with_magnitude(leaf, to(m)));
            [&args[..params.start], &tree::map_leaves(&args[params.clone()], &mut step), &args[params.end..]]
                .concat()
        };
        let all = magnitudes(&shrinker.best);
        if all.len() < 2 {
            continue;
        }
        let rank = |m| all.partition_point(|other| *other < m) as u64 + u64::from(all[0] > 0);
        shrinker.offer(moved(&shrinker.best, &rank))?;
        while shrinker.offer(moved(&shrinker.best, &|m| m / 2))? {}
        let start = shrinker.best.clone();
        let least = magnitudes(&start).into_iter().find(|m| *m > 0).unwrap_or(0);
        shrinker
            .bisect(least, |shrinker, n| shrinker.offer(moved(&start, &|m| m.saturating_sub(least - n))))?;
    }
    Ok(())
}

/// Lowers all leaves that are equal as one, since a fault often lies in their being equal.
fn equal_together(shrinker: &mut Shrinker) -> Result<(), Halted> {
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    let leaves = tree::leaves(&shrinker.best);
    for (at, leaf) in leaves.iter().enumerate() {
        groups
            .entry((tree::complexity(leaf), tree::fingerprint(slice::from_ref(leaf))))
            .or_default()
            .push(at);
    }
    for group in groups.values().rev().filter(|group| group.len() > 1).take(shrinker.pieces) {
        lower(shrinker, group)?;
        // One of them may be equal by chance, and held where it is.
        if shrinker.is_finest() && (3..=6).contains(&group.len()) {
            for left_out in 0..group.len() {
                lower(shrinker, &[&group[..left_out], &group[left_out + 1..]].concat())?;
            }
        }
    }
    Ok(())
}

/// While steps are coarse, only where there are few: a lone number often bounds all the rest.
fn one_by_one(shrinker: &mut Shrinker) -> Result<(), Halted> {
    for param in 0..shrinker.best.len() {
        let start = tree::leaves(&shrinker.best[..param]).len();
        let positions = above(floor(shrinker, param), &shrinker.best[param]);
        if positions.len() <= shrinker.pieces {
            positions.into_iter().try_for_each(|at| lower(shrinker, &[start + at]))?;
        }
    }
    Ok(())
}

/// Gives the leaves at these positions the simplest common value that still fails.
fn lower(shrinker: &mut Shrinker, group: &[usize]) -> Result<(), Halted> {
    shrinker.probe.proceed()?;
    let start = shrinker.best.clone();
    let leaves = tree::leaves(&start);
    let Some(leaf) = leaves.get(group[0]).filter(|_| group.iter().all(|at| *at < leaves.len())) else {
        return Ok(());
    };
    let with = |value: Value| {
        let mut leaves = leaves.clone();
        for &at in group {
            if std::mem::discriminant(&leaves[at]) == std::mem::discriminant(&value) {
                leaves[at] = value.clone();
            }
        }
        tree::with_leaves(&start, &leaves)
    };
    let simpler = match *leaf {
        Value::Int(n) => {
            // Bisecting assumes a threshold. In a tiny input it pays to try what it jumped over.
            let small = (3..=12).filter(|_| leaves.len() <= 4).map(|small| small * n.signum());
            small.chain(n.checked_abs()).chain([n / 2, n - 2 * n.signum()]).map(Value::Int).collect()
        }
        Value::Double(x) => {
            let rounded = (0..16).filter_map(|decimals| format!("{x:.decimals$}").parse().ok());
            [x.abs(), x.trunc()]
                .into_iter()
                .chain([x.fract(), 0.5])
                .chain(rounded)
                .map(Value::Double)
                .collect()
        }
        Value::Char(_) => {
            let mut ends = (1..=start.len()).map(|count| tree::leaves(&start[..count]).len());
            let alphabet = &shrinker.alphabets[ends.position(|end| group[0] < end).unwrap_or(0)];
            alphabet.iter().take(4).copied().map(Value::Char).collect()
        }
        _ => vec![Value::Bool(false)],
    };
    let cost = shrinker.cost;
    if let Some(known) = magnitude(leaf) {
        shrinker.bisect(known, |shrinker, n| shrinker.offer(with(with_magnitude(leaf, n))))?;
    }
    if shrinker.cost == cost {
        let simpler = simpler.into_iter().filter(|value| tree::complexity(value) < tree::complexity(leaf));
        shrinker.offer_any(simpler.map(with))?;
    }
    Ok(())
}

fn magnitude(leaf: &Value) -> Option<u64> {
    match *leaf {
        Value::Int(n) => Some(n.unsigned_abs()),
        Value::Double(x) => Some(x.abs() as u64),
        _ => None,
    }
}

/// A whole number of the leaf's type and sign.
fn with_magnitude(leaf: &Value, magnitude: u64) -> Value {
    let signed = |is_negative| {
        if is_negative {
            0_i64.saturating_sub_unsigned(magnitude)
        } else {
            0_i64.saturating_add_unsigned(magnitude)
        }
    };
    match *leaf {
        Value::Double(x) => Value::Double(signed(x < 0.0) as f64),
        _ => Value::Int(signed(matches!(leaf, Value::Int(..0)))),
    }
}
