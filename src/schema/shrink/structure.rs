//! The passes that drop or move sub-tests, queries, rows, edges, vertices, elements and characters. Each takes along
//! the counts and the indices of its [`Dimension`].

use std::cmp::Reverse;
use std::ops::Range;

use super::{Halted, Shrinker};
use crate::schema::dimension::{Dimension, Rearrangement};
use crate::schema::instance::CellColumn;
use crate::schema::kinds::Scalar;
use crate::schema::{Instance, Schema};

/// For an input of which most has nothing to do with the failure: all sub-tests but one, most queries, most of an array.
pub fn drop_along_dimensions(shrinker: &mut Shrinker) -> Result<(), Halted> {
    for dimension in &shrinker.space.dimensions {
        let rows = shrinker.best.column(dimension.variable).len();
        // Rows of free length may have to stay equally long, as those of a grid do.
        if rows > 1 && shrinker.space.schema.nodes[dimension.variable].is_sequence() {
            shorten(shrinker, &[DropAxis { dimension, rows: 0..rows }])?;
        }
        for row in 0..rows.min(shrinker.pieces) {
            shorten(shrinker, &[DropAxis { dimension, rows: row..row + 1 }])?;
        }
    }
    Ok(())
}

/// For arrays that must be equally long though the description does not say so, and only a validator knows.
pub fn drop_from_equally_long(shrinker: &mut Shrinker) -> Result<(), Halted> {
    let (space, mut done) = (shrinker.space, Vec::new());
    let lone = space.dimensions.iter().filter(|dimension| space.schema.nodes[dimension.variable].depth == 1);
    let axes: Vec<_> = lone.map(|dimension| DropAxis { dimension, rows: 0..1 }).collect();
    for axis in &axes {
        let length = |axis: &DropAxis| axis.length(&shrinker.best, &space.schema);
        let alike: Vec<_> = axes.iter().filter(|other| length(other) == length(axis)).cloned().collect();
        if alike.len() > 1 && !done.contains(&axis.dimension.variable) {
            done.extend(alike.iter().map(|axis| axis.dimension.variable));
            shorten(shrinker, &alike)?;
        }
    }
    Ok(())
}

/// For parts that belong together but lie far apart in the text, such as the leaves of a tree.
pub fn drop_what_kinds_suggest(shrinker: &mut Shrinker) -> Result<(), Halted> {
    let space = shrinker.space;
    for kind in &space.schema.kinds {
        loop {
            let suggested = kind.shrink(shrinker.cursor()).into_iter().filter_map(|(variable, change)| {
                Some((space.dimensions.iter().find(|dimension| dimension.variable == variable)?, change))
            });
            let suggested: Vec<_> = suggested.take(shrinker.pieces).collect();
            let edit = |instance: &mut Instance, (dimension, change): &(&Dimension, Rearrangement)| {
                dimension.rearrange(instance, std::slice::from_ref(change), &space.schema);
            };
            if shrinker.offer(suggested, edit)?.is_none() {
                break;
            }
        }
    }
    Ok(())
}

/// For a failure that needs a certain sum, so that no element can go unless the others take over its value.
pub fn pour_into_others(shrinker: &mut Shrinker) -> Result<(), Halted> {
    const LONGEST: usize = 32;
    if !shrinker.is_finest() {
        return Ok(());
    }
    let (space, nodes, sizes) = (shrinker.space, &shrinker.space.schema.nodes, shrinker.space.schema.sizes());
    for dimension in &space.dimensions {
        let is_summand = |node: &usize| {
            matches!(nodes[*node].scalar(), Some(Scalar::Integer { .. }))
                && nodes[*node].depth == nodes[dimension.variable].depth + 1
                && nodes[*node].guard.is_none()
                && !sizes.contains(node)
        };
        for node in
            dimension.sequences.iter().flat_map(|sequence| nodes.children(*sequence)).filter(is_summand)
        {
            let edit = |instance: &mut Instance, position: &usize| {
                let rows = instance.rows(nodes[node].scope, 0);
                if rows.len() == dimension.extent(0, &space.schema.cursor(instance)) {
                    pour(
                        instance.column_mut(node),
                        rows.clone(),
                        rows.start + position,
                        space.greatest(node),
                    );
                    let change = Rearrangement::new(0, without(rows.len(), *position..position + 1));
                    dimension.rearrange(instance, &[change], &space.schema);
                }
            };
            while let length @ 2..=LONGEST = shrinker.best.rows(nodes[node].scope, 0).len()
                && shrinker.offer(0..length, edit)?.is_some()
            {}
        }
    }
    Ok(())
}

/// Adds one row's value to those after it, and then those before, up to the greatest that each may have.
fn pour(column: &mut CellColumn, rows: Range<usize>, source: usize, greatest: i64) {
    let mut left = column.get(source);
    for row in (source + 1..rows.end).chain((rows.start..source).rev()) {
        let taken = left.min(greatest.saturating_sub(column.get(row)).max(0));
        column.set(row, column.get(row).saturating_add(taken));
        left -= taken;
    }
}

/// For a graph whose labels are scattered: the vertex that is named most often becomes the first.
pub fn relabel_by_use(shrinker: &mut Shrinker) -> Result<(), Halted> {
    let space = shrinker.space;
    let nodes = &space.schema.nodes;
    for dimension in space.dimensions.iter().filter(|dimension| !dimension.indices.is_empty()) {
        let edit = |instance: &mut Instance, row: &usize| {
            let cursor = space.schema.cursor(instance);
            let mut uses = vec![0_usize; dimension.extent(*row, &cursor)];
            for &(node, first) in &dimension.indices {
                for row in cursor.rows_under(nodes[node].scope, nodes[dimension.variable].scope, *row) {
                    let position = cursor
                        .cell(node, row)
                        .checked_sub(first)
                        .and_then(|position| usize::try_from(position).ok());
                    if let Some(count) = position.and_then(|position| uses.get_mut(position)) {
                        *count += 1;
                    }
                }
            }
            let mut order: Vec<_> = (0..uses.len()).collect();
            order.sort_by_key(|position| Reverse(uses[*position]));
            if !order.is_sorted() {
                dimension.rearrange(instance, &[Rearrangement::new(*row, order)], &space.schema);
            }
        };
        let rows = shrinker.best.column(dimension.variable).len();
        shrinker.offer(0..rows.min(shrinker.pieces), edit)?;
    }
    Ok(())
}

/// A dimension, in some rows of its variable.
#[derive(Clone)]
struct DropAxis<'a> {
    dimension: &'a Dimension,
    rows: Range<usize>,
}

impl DropAxis<'_> {
    fn length(&self, instance: &Instance, schema: &Schema) -> usize {
        let cursor = schema.cursor(instance);
        self.rows.clone().map(|row| self.dimension.extent(row, &cursor)).max().unwrap_or(0)
    }

    /// Whether it runs both down and across a grid.
    fn is_square(&self, schema: &Schema) -> bool {
        let sequences = &self.dimension.sequences;
        sequences.iter().any(|inner| sequences.contains(&schema.nodes[*inner].scope))
    }

    /// Drops some positions. Variants 1 and 2 drop the first and the last columns of a square grid instead of the same
    /// ones, since what matters need not lie on its diagonal.
    fn drop(&self, instance: &mut Instance, dropped: &Range<usize>, variant: usize, schema: &Schema) {
        let cursor = schema.cursor(instance);
        let change = |row: usize| {
            let extent = self.dimension.extent(row, &cursor);
            let order = without(extent, dropped.clone());
            let across = match variant {
                1 => Some((extent - order.len()..extent).collect()),
                2 => Some((0..order.len()).collect()),
                _ => None,
            };
            if order.len() < extent { Some(Rearrangement { row, order, across }) } else { None }
        };
        let changes: Vec<_> = self.rows.clone().filter_map(change).collect();
        if !changes.is_empty() {
            self.dimension.rearrange(instance, &changes, schema);
        }
    }
}

fn without(extent: usize, dropped: Range<usize>) -> Vec<usize> {
    (0..extent).filter(|position| !dropped.contains(position)).collect()
}

/// Drops the same positions along all these axes.
fn shorten(shrinker: &mut Shrinker, axes: &[DropAxis]) -> Result<(), Halted> {
    let schema = &shrinker.space.schema;
    let length =
        |instance: &Instance| axes.iter().map(|axis| axis.length(instance, schema)).max().unwrap_or(0);
    let drop = |instance: &mut Instance, dropped: Range<usize>, variant: usize| {
        for axis in axes {
            axis.drop(instance, &dropped, variant, schema);
        }
    };
    // A failure that needs a certain length is met here in a few runs.
    let full = length(&shrinker.best);
    shrinker.bisect(full as u64, |instance, kept| drop(instance, kept as usize..full, 0))?;

    // Where all elements are alike, it makes no difference which are dropped.
    if axes.iter().all(|axis| is_uniform(axis.dimension, &shrinker.best, schema)) {
        return Ok(());
    }
    let variants = if axes.iter().any(|axis| axis.is_square(schema)) { 3 } else { 1 };
    shrinker.in_chunks(length, variants, drop)
}

fn is_uniform(dimension: &Dimension, instance: &Instance, schema: &Schema) -> bool {
    let (nodes, cursor) = (&schema.nodes, schema.cursor(instance));
    let is_within = |node: &usize| {
        dimension.sequences.iter().any(|sequence| nodes.encloses(*sequence, nodes[*node].scope))
    };
    let is_constant = |node| cursor.groups(node).all(|row| cursor.cell(node, row) == cursor.cell(node, 0));
    dimension.indices.is_empty() && nodes.ids().filter(is_within).all(is_constant)
}
