//! Steps that drop elements from arguments, and with them whatever must stay as long.

use std::ops::Range;

use super::{Halted, Shrinker, crops, remove};
use crate::model::Value;
use crate::model::constraint::Bound;
use crate::stress::space::{Param, Space};
use crate::stress::tree;

/// All the sequences at one depth of a parameter: its rows, its columns. A lone number is its own axis.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Axis {
    param: usize,
    depth: usize,
}

impl Axis {
    fn length(self, args: &[Value]) -> usize {
        tree::lengths_at(&args[self.param], self.depth).into_iter().max().unwrap_or(0)
    }
}

pub fn shorten(shrinker: &mut Shrinker, space: &Space) -> Result<(), Halted> {
    let depths =
        |(param, of): (usize, &Param)| (0..of.levels.len() - 1).map(move |depth| Axis { param, depth });
    let axes: Vec<_> = space.params.iter().enumerate().flat_map(depths).collect();
    let ties = ties(space);
    let mut done = Vec::new();
    for &axis in &axes {
        let tied = closure(vec![axis], &ties);
        // Lengths that are equal may be tied by something that the constraints do not say.
        let length = axis.length(&shrinker.best);
        let as_long = axes.iter().copied().filter(|other| other.length(&shrinker.best) == length);
        let as_long = closure(as_long.collect(), &ties);
        for group in [tied, as_long] {
            if !done.contains(&group) {
                shorten_together(shrinker, space, &group)?;
                done.push(group);
            }
        }
    }
    let is_ragged = |axis: &&Axis| {
        axis.depth > 0 && space.params[axis.param].levels[axis.depth - 1].constraint.grid_shape().is_none()
    };
    axes.iter().filter(is_ragged).try_for_each(|axis| shorten_each(shrinker, *axis))
}

/// Pairs of axes that the constraints keep in step.
fn ties(space: &Space) -> Vec<[Axis; 2]> {
    let mut ties = Vec::new();
    for (param, of) in space.params.iter().enumerate() {
        for (depth, level) in of.levels.iter().enumerate() {
            if level.is_square() {
                ties.push([Axis { param, depth }, Axis { param, depth: depth + 1 }]);
            }
            let is_exact = level.bounds().is_some_and(|bounds| bounds.low == bounds.high);
            for reference in level.references() {
                let Some(named) = Param::named_by(reference, space.signature) else { continue };
                let named = Axis { param: named, depth: 0 };
                match reference {
                    Bound::Element(_) => ties.push([Axis { param, depth: depth - 1 }, named]),
                    _ if is_exact && level.constraint.length.is_some() => {
                        ties.push([Axis { param, depth }, named])
                    }
                    _ => {}
                }
            }
        }
    }
    ties
}

fn closure(mut group: Vec<Axis>, ties: &[[Axis; 2]]) -> Vec<Axis> {
    while let Some([a, b]) = ties.iter().find(|[a, b]| group.contains(a) != group.contains(b)) {
        group.push(if group.contains(a) { *b } else { *a });
    }
    group.sort_unstable();
    group
}

fn shorten_together(shrinker: &mut Shrinker, space: &Space, group: &[Axis]) -> Result<(), Halted> {
    let length = |args: &[Value]| group.iter().map(|axis| axis.length(args)).max().unwrap_or(0);
    // A fault that needs a certain length is met here in a few runs.
    let (start, full) = (shrinker.best.clone(), length(&shrinker.best));
    shrinker.bisect(full as u64, |shrinker, kept| {
        let tail = kept as usize..full;
        shrinker.offer(without(&start, group, &tail, &tail))
    })?;

    // Where all elements are alike, it makes no difference which are dropped.
    if group.iter().all(|axis| is_uniform(&shrinker.best[axis.param])) {
        return Ok(());
    }

    let is_board = group.iter().any(|axis| axis.depth > 0) && group.iter().any(|axis| axis.depth == 0);
    let indices = indices_into(space, group);
    shrinker.in_chunks(length, |shrinker, rows| {
        let (best, full) = (shrinker.best.clone(), length(&shrinker.best));
        let renumbered =
            (!indices.is_empty()).then(|| renumber(without(&best, group, &rows, &rows), &indices, &rows));
        let columns = crops(&rows, full);
        let cropped = columns.iter().take(if is_board { 3 } else { 1 });
        shrinker.offer_any(
            renumbered.into_iter().chain(cropped.map(|columns| without(&best, group, &rows, columns))),
        )
    })
}

fn is_uniform(value: &Value) -> bool {
    let items = value.elements();
    items.windows(2).all(|pair| pair[0] == pair[1]) && items.first().is_none_or(is_uniform)
}

fn without(args: &[Value], group: &[Axis], rows: &Range<usize>, columns: &Range<usize>) -> Vec<Value> {
    let mut args = args.to_vec();
    for axis in group {
        let range = if axis.depth == 0 { rows } else { columns };
        tree::each_at(&mut args[axis.param], axis.depth, &mut |value| match value {
            Value::Int(count) => *count = count.saturating_sub(range.len() as i64),
            sequence => remove(sequence, range),
        });
    }
    args
}

/// The parameters whose numbers look like positions along these axes: they are bounded by their length, or by `i`.
fn indices_into(space: &Space, group: &[Axis]) -> Vec<usize> {
    let is_in_group = |param| group.contains(&Axis { param, depth: 0 });
    let holds_indices = |param: &usize| {
        let ranges = space.params[*param].levels.iter().filter_map(|level| level.constraint.range.as_ref());
        let mut references = ranges.flat_map(|range| range.high.references());
        references.any(|reference| is_in_group(Param::named_by(reference, space.signature).unwrap_or(*param)))
    };
    (0..space.params.len()).filter(holds_indices).collect()
}

/// Keeps positions pointing at the same elements after some were dropped.
fn renumber(mut args: Vec<Value>, indices: &[usize], dropped: &Range<usize>) -> Vec<Value> {
    let (start, count) = (dropped.start as i64, dropped.len() as i64);
    for &param in indices {
        let mut shift = |leaf: &Value| match *leaf {
            Value::Int(n) if n >= start => Value::Int((n - count).max(start - 1)),
            _ => leaf.clone(),
        };
        args[param] = tree::map_leaves(&args[param..=param], &mut shift).remove(0);
    }
    args
}

/// Shortens the rows of a ragged array, each by itself.
fn shorten_each(shrinker: &mut Shrinker, axis: Axis) -> Result<(), Halted> {
    let lengths = |args: &[Value]| tree::lengths_at(&args[axis.param], axis.depth);
    for row in 0..lengths(&shrinker.best).len().min(shrinker.pieces) {
        shrinker.in_chunks(
            |args| lengths(args).get(row).copied().unwrap_or(0),
            |shrinker, chunk| {
                let (mut candidate, mut rows) = (shrinker.best.clone(), 0..);
                tree::each_at(&mut candidate[axis.param], axis.depth, &mut |sequence| {
                    if rows.next() == Some(row) {
                        remove(sequence, &chunk);
                    }
                });
                shrinker.offer(candidate)
            },
        )?;
    }
    Ok(())
}
