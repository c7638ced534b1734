//! The passes that keep an input's shape: numbers go toward zero, and characters toward the simplest.

use std::collections::BTreeMap;

use super::{Halted, Shrinker};
use crate::schema::Instance;
use crate::schema::cursor::RowCursor;
use crate::schema::kinds::Scalar;
use crate::schema::node::NodeId;

/// One scalar of an input: its node and its row.
type CellAddress = (NodeId, usize);

/// For a long array in which a few values matter: whole stretches of the rest become the simplest value at once.
pub fn blank_stretches(shrinker: &mut Shrinker) -> Result<(), Halted> {
    for node in shrinker.value_nodes() {
        let (blank, floor) = (shrinker.blank(node), shrinker.floor(node));
        let schema = &shrinker.space.schema;
        let above = |instance: &Instance| rows_above(floor, node, &schema.cursor(instance));
        shrinker.in_chunks(
            |instance| above(instance).len(),
            1,
            |instance, chunk, _| {
                for &row in &above(instance)[chunk] {
                    instance.column_mut(node).set(row, blank);
                }
            },
        )?;
    }
    Ok(())
}

/// For a failure that lies in the order, the ratios or the differences of numbers: those of one name, and then all,
/// are replaced by their ranks, halved, and shifted toward zero.
pub fn move_all_together(shrinker: &mut Shrinker) -> Result<(), Halted> {
    let mut numbers = shrinker.value_nodes();
    numbers.retain(|node| shrinker.scalar(*node).is_number() && !shrinker.is_selector(*node));
    let mut sets: Vec<_> = numbers.iter().map(|node| vec![*node]).collect();
    if numbers.len() > 1 {
        sets.push(numbers);
    }
    for set in sets {
        let scalars: Vec<_> = set.iter().map(|node| (*node, shrinker.scalar(*node))).collect();
        let magnitudes = |instance: &Instance| {
            let all = scalars.iter().flat_map(|&(node, scalar)| {
                instance.column(node).iter().map(move |cell| scalar.magnitude(cell))
            });
            let mut all: Vec<_> = all.collect();
            all.sort_unstable();
            all.dedup();
            all
        };
        let move_to = |instance: &mut Instance, to: &dyn Fn(u64) -> u64| {
            for &(node, scalar) in &scalars {
                let moved = instance
                    .column(node)
                    .iter()
                    .map(|cell| scalar.with_magnitude(cell, to(scalar.magnitude(cell))));
                *instance.column_mut(node) = moved.collect();
            }
        };
        let all = magnitudes(&shrinker.best);
        if all.len() < 2 {
            continue;
        }
        let rank = |magnitude| all.partition_point(|other| *other < magnitude) as u64 + u64::from(all[0] > 0);
        shrinker.offer([()], |instance, ()| move_to(instance, &rank))?;
        while shrinker
            .offer([2, 3, 10], |instance, divisor| move_to(instance, &|magnitude| magnitude / divisor))?
            .is_some()
        {}
        let least = magnitudes(&shrinker.best).into_iter().find(|magnitude| *magnitude > 0).unwrap_or(0);
        shrinker.bisect(least, |instance, new_least| {
            move_to(instance, &|magnitude| magnitude.saturating_sub(least - new_least))
        })?;
    }
    Ok(())
}

/// For a failure that lies in a tie: values that are equal are lowered as one.
pub fn lower_equal_together(shrinker: &mut Shrinker) -> Result<(), Halted> {
    let mut groups = BTreeMap::<_, Vec<CellAddress>>::new();
    for node in shrinker.value_nodes().into_iter().filter(|node| !shrinker.is_selector(*node)) {
        let (scalar, cursor) = (shrinker.scalar(node), shrinker.cursor());
        for row in cursor.groups(node).filter(|row| cursor.is_in_branch(node, *row)) {
            let cell = cursor.cell(node, row);
            groups.entry((scalar.complexity(cell), scalar.is_number(), cell)).or_default().push((node, row));
        }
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

/// For a value that matters by itself. While steps are coarse, only where a name has few: a lone number often bounds
/// all the rest.
pub fn lower_one_by_one(shrinker: &mut Shrinker) -> Result<(), Halted> {
    for node in shrinker.value_nodes() {
        let rows = shrinker.rows_above_floor(node);
        if rows.len() <= shrinker.pieces {
            rows.into_iter().try_for_each(|row| lower(shrinker, &[(node, row)]))?;
        }
    }
    Ok(())
}

/// For two integers whose difference matters, as that of `l` and `r` may: neither can be lowered unless both are.
pub fn lower_in_pairs(shrinker: &mut Shrinker) -> Result<(), Halted> {
    const MOST_CELLS: usize = 6;
    let integers = shrinker
        .value_nodes()
        .into_iter()
        .filter(|node| matches!(shrinker.scalar(*node), Scalar::Integer { .. }));
    let cells: Vec<CellAddress> = integers
        .flat_map(|node| shrinker.rows_above_floor(node).into_iter().map(move |row| (node, row)))
        .collect();
    if !shrinker.is_finest() || !(3..=MOST_CELLS).contains(&cells.len()) {
        return Ok(());
    }
    for (at, &first) in cells.iter().enumerate() {
        for &second in &cells[at + 1..] {
            let Some((a, b)) = shrinker.cell(first).zip(shrinker.cell(second)) else { continue };
            let least = a.unsigned_abs().min(b.unsigned_abs());
            let lowered = |instance: &mut Instance, new_least: u64| {
                for ((node, row), cell) in [(first, a), (second, b)] {
                    instance.column_mut(node).set(
                        row,
                        Scalar::LONG.with_magnitude(cell, cell.unsigned_abs() - (least - new_least)),
                    );
                }
            };
            // Most pairs do not give way at all, which one run tells.
            if least > 0
                && shrinker.offer([least - 1], |instance, new_least| lowered(instance, *new_least))?.is_some()
            {
                shrinker.bisect(least - 1, |instance, new_least| {
                    if first.1 < instance.column(first.0).len() && second.1 < instance.column(second.0).len()
                    {
                        lowered(instance, new_least);
                    }
                })?;
            }
        }
    }
    Ok(())
}

/// Gives these cells the simplest common value that still fails.
fn lower(shrinker: &mut Shrinker, group: &[CellAddress]) -> Result<(), Halted> {
    let (node, scalar) = (group[0].0, shrinker.scalar(group[0].0));
    let Some(cell) =
        shrinker.cell(group[0]).filter(|cell| group.iter().all(|other| shrinker.cell(*other) == Some(*cell)))
    else {
        return Ok(());
    };
    let set = |instance: &mut Instance, cell: i64| {
        for &(node, row) in group {
            instance.column_mut(node).set(row, cell);
        }
    };
    let before = shrinker.cost;
    if scalar.is_number() {
        shrinker.bisect(scalar.magnitude(cell), |instance, magnitude| {
            set(instance, scalar.with_magnitude(cell, magnitude))
        })?;
    }
    if shrinker.cost == before {
        let mut simpler = shrinker.space.simplest_choices(node);
        simpler.truncate(4);
        simpler.extend(scalar.simpler(cell, before.cells <= 6));
        simpler.retain(|other| scalar.complexity(*other) < scalar.complexity(cell));
        shrinker.offer(simpler, |instance, cell| set(instance, *cell))?;
    }
    Ok(())
}

impl Shrinker<'_> {
    /// The scalars that give the input no shape. Counts and depths are lowered by dropping elements.
    fn value_nodes(&self) -> Vec<NodeId> {
        let (nodes, dimensions) = (&self.space.schema.nodes, &self.space.dimensions);
        let counts = |node: NodeId| {
            dimensions.iter().any(|dimension| dimension.variable == node && !dimension.sequences.is_empty())
        };
        let is_depth = |node: NodeId| nodes.depths_of(nodes[node].scope) == Some(node);
        nodes.ids().filter(|node| !nodes[*node].is_sequence() && !counts(*node) && !is_depth(*node)).collect()
    }

    fn scalar(&self, node: NodeId) -> Scalar {
        self.space.schema.nodes[node].scalar().expect("only scalars have values")
    }

    fn is_selector(&self, node: NodeId) -> bool {
        let nodes = &self.space.schema.nodes;
        nodes.ids().any(|other| nodes[other].guard.is_some_and(|guard| guard.selector == node))
    }

    /// `None` if a step since has dropped it.
    fn cell(&self, (node, row): CellAddress) -> Option<i64> {
        if self.cursor().is_present(node, row) { Some(self.best.column(node).get(row)) } else { None }
    }

    fn blank(&self, node: NodeId) -> i64 {
        self.space.simplest_choices(node).first().copied().unwrap_or(0)
    }

    /// The least complexity that the description allows a value of this node.
    fn floor(&self, node: NodeId) -> u128 {
        let (mut blanked, blank) = (self.best.clone(), self.blank(node));
        *blanked.column_mut(node) = self.best.column(node).iter().map(|_| blank).collect();
        let settled = self.space.settle(blanked.clone()).unwrap_or(blanked);
        let cursor = self.space.schema.cursor(&settled);
        let present = cursor.groups(node).filter(|row| cursor.is_in_branch(node, *row));
        present.map(|row| self.scalar(node).complexity(cursor.cell(node, row))).min().unwrap_or(0)
    }

    /// The rows whose values could still be simpler. In a large input they are soon few.
    fn rows_above_floor(&self, node: NodeId) -> Vec<usize> {
        rows_above(self.floor(node), node, &self.cursor())
    }
}

fn rows_above(floor: u128, node: NodeId, cursor: &RowCursor) -> Vec<usize> {
    let complexity = |row: usize| {
        cursor.nodes[node].scalar().map_or(0, |scalar| scalar.complexity(cursor.cell(node, row)))
    };
    cursor.groups(node).filter(|row| cursor.is_in_branch(node, *row) && complexity(*row) > floor).collect()
}
