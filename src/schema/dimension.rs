//! What must change together when elements are dropped or moved.
//!
//! In `n q / a[n] / repeat q { l r }`, dropping an element of `a` lowers `n`, drops the same position from every other
//! array of that length, and renumbers the `l` and `r` that point past it. That is one *dimension*.

use super::condition::Condition;
use super::cursor::RowCursor;
use super::expr::{Number, Term};
use super::instance::CellColumn;
use super::kinds::Scalar;
use super::node::{NodeId, Nodes};
use super::{Instance, Schema};

/// A number that is greater than this counts nothing that is held.
const MAX_EXTENT: i64 = 10_000_000;

#[derive(Debug, Clone)]
pub struct Dimension {
    /// A count such as `n`, or a sequence whose length is free.
    pub variable: NodeId,
    /// The sequences whose lengths follow it, each before those around it.
    pub sequences: Vec<NodeId>,
    /// The integers that are positions along it, each with the label of the first position.
    pub indices: Vec<(NodeId, i64)>,
}

/// New contents for one value of a dimension's variable.
#[derive(Debug, Clone)]
pub struct Rearrangement {
    /// The variable's row: in which sub-test, say.
    pub row: usize,
    /// The old position of each new one. A position that is left out is dropped.
    pub order: Vec<usize>,
    /// The same for the columns of a square grid, where they are not to follow its rows.
    pub across: Option<Vec<usize>>,
}

impl Rearrangement {
    pub fn new(row: usize, order: Vec<usize>) -> Self {
        Self { row, order, across: None }
    }
}

impl Dimension {
    /// Those further out come first, since dropping a sub-test gains most.
    pub fn all(schema: &Schema, conditions: &[Condition]) -> Vec<Self> {
        let nodes = &schema.nodes;
        let sizes = schema.sizes();
        let mut dimensions = Vec::new();
        for variable in nodes.ids().filter(|node| sizes.contains(node)) {
            let follows = |sequence: &NodeId| {
                nodes[*sequence].is_sequence()
                    && nodes.encloses(nodes[variable].scope, *sequence)
                    && variables_of(*sequence, nodes, &mut Vec::new()).contains(&variable)
            };
            let sequences: Vec<_> = nodes.ids().rev().filter(follows).collect();
            let is_count = matches!(nodes[variable].scalar(), Some(Scalar::Integer { .. }));
            if is_count || sequences.contains(&variable) {
                let indices = indices_along(variable, &sequences, &sizes, conditions, nodes);
                dimensions.push(Self { variable, sequences, indices });
            }
        }
        dimensions.sort_by_key(|dimension| nodes[dimension.variable].depth);
        dimensions
    }

    /// How many positions it has in this row of its variable.
    pub fn extent(&self, row: usize, cursor: &RowCursor) -> usize {
        let extent = if cursor.is_present(self.variable, row) { cursor.cell(self.variable, row) } else { 0 };
        if (0..=MAX_EXTENT).contains(&extent) { extent as usize } else { 0 }
    }

    /// The rearrangements must be in the order of their rows. The result may need mending.
    pub fn rearrange(&self, instance: &mut Instance, changes: &[Rearrangement], schema: &Schema) {
        let nodes = &schema.nodes;
        let extents: Vec<_> =
            changes.iter().map(|change| self.extent(change.row, &schema.cursor(instance))).collect();
        let mut left_to_kinds = Vec::new();
        if let [change] = changes {
            for kind in &schema.kinds {
                left_to_kinds.extend(kind.drop_positions(self.variable, change, instance, nodes));
            }
        }
        for (change, extent) in changes.iter().zip(&extents) {
            self.renumber(instance, change, *extent, nodes);
        }
        for &sequence in self.sequences.iter().filter(|sequence| !left_to_kinds.contains(sequence)) {
            let is_across =
                self.sequences.iter().any(|outer| *outer != sequence && nodes.encloses(*outer, sequence));
            let cursor = schema.cursor(instance);
            let mut kept = Vec::new();
            for (change, extent) in changes.iter().zip(&extents) {
                let order = match &change.across {
                    Some(across) if is_across => across,
                    _ => &change.order,
                };
                for group in cursor.rows_under(nodes[sequence].scope, nodes[self.variable].scope, change.row)
                {
                    kept.extend(
                        stretched(order, *extent, instance.rows(sequence, group).len())
                            .map(|order| (group, order)),
                    );
                }
            }
            keep_positions(instance, sequence, &kept, nodes);
        }
        if !nodes[self.variable].is_sequence() {
            for change in changes {
                instance.column_mut(self.variable).set(change.row, change.order.len() as i64);
            }
        }
    }

    /// Keeps indices pointing at the same elements. One whose element is dropped points at the one before.
    fn renumber(&self, instance: &mut Instance, change: &Rearrangement, extent: usize, nodes: &Nodes) {
        if self.indices.is_empty() {
            return;
        }
        let mut moved_to = vec![None; extent];
        for (new, old) in change.order.iter().enumerate() {
            moved_to[*old].get_or_insert(new as i64);
        }
        for old in 1..extent {
            moved_to[old] = moved_to[old].or(moved_to[old - 1]);
        }
        for &(node, first) in &self.indices {
            let rows = RowCursor::new(nodes, instance).rows_under(
                nodes[node].scope,
                nodes[self.variable].scope,
                change.row,
            );
            for row in rows {
                let old = instance
                    .column(node)
                    .get(row)
                    .checked_sub(first)
                    .and_then(|old| usize::try_from(old).ok());
                if let Some(new) = old.and_then(|old| moved_to.get(old))
                    && RowCursor::new(nodes, instance).is_present(node, row)
                {
                    instance.column_mut(node).set(row, first + new.unwrap_or(0));
                }
            }
        }
    }
}

/// Keeps, of each of these groups, the rows at these positions. The groups must be in order.
pub fn keep_positions(
    instance: &mut Instance,
    sequence: NodeId,
    kept: &[(usize, Vec<usize>)],
    nodes: &Nodes,
) {
    let (mut ends, mut sources, mut kept) = (CellColumn::default(), Vec::new(), kept.iter().peekable());
    for group in 0..instance.column(sequence).len() {
        let rows = instance.rows(sequence, group);
        match kept.next_if(|(changed, _)| *changed == group) {
            Some((_, positions)) => sources.extend(positions.iter().map(|position| rows.start + position)),
            None => sources.extend(rows),
        }
        ends.push(sources.len() as i64);
    }
    instance.set_rows(nodes, sequence, ends, &sources);
}

/// An order of `extent` positions, for a sequence of some other length: `n - 1` parents, or `2 * n` elements.
fn stretched(order: &[usize], extent: usize, length: usize) -> Option<Vec<usize>> {
    if extent > 0 && length.is_multiple_of(extent) {
        let block = length / extent;
        return Some(order.iter().flat_map(|position| position * block..(position + 1) * block).collect());
    }
    if length.abs_diff(extent) > 2 {
        return None;
    }
    // The two are lined up at their ends, as the parents of the vertices from 2 on are.
    let shifted = order.iter().filter_map(|position| (position + length).checked_sub(extent));
    let positions: Vec<_> = (0..length.saturating_sub(extent)).chain(shifted).collect();
    let surplus = positions.len().saturating_sub((order.len() + length).saturating_sub(extent));
    Some(positions[surplus..].to_vec())
}

/// The counts, and the sequences of free length, that a node's value or length follows.
fn variables_of(node: NodeId, nodes: &Nodes, passed: &mut Vec<NodeId>) -> Vec<NodeId> {
    let (Some(count), false) = (&nodes[node].count, passed.contains(&node)) else { return vec![node] };
    passed.push(node);
    let named: Vec<_> = count.term.walk().into_iter().filter_map(Term::as_node).collect();
    named.into_iter().flat_map(|named| variables_of(named, nodes, passed)).collect()
}

/// The integers that the extent bounds, or a position does, or another such integer does.
fn indices_along(
    variable: NodeId,
    sequences: &[NodeId],
    sizes: &[NodeId],
    conditions: &[Condition],
    nodes: &Nodes,
) -> Vec<(NodeId, i64)> {
    let mut indices: Vec<(NodeId, i64)> = Vec::new();
    let is_candidate = |node: &NodeId| {
        matches!(nodes[*node].scalar(), Some(Scalar::Integer { .. }))
            && !sizes.contains(node)
            && nodes.encloses(nodes[variable].scope, *node)
    };
    loop {
        let first_label = |node: NodeId, bound: &Term| {
            let named = bound.nodes();
            let &[named] = &named[..] else { return None };
            let through = indices.iter().find(|(index, _)| *index == named);
            if named != variable && !sequences.contains(&named) {
                return through.map(|(_, first)| *first);
            }
            let is_one_less = *bound == Term::value(named) - Term::Constant(Number::ONE);
            Some(if is_one_less { 0 } else { nodes[node].first_label.unwrap_or(1).clamp(0, 1) })
        };
        let found = nodes
            .ids()
            .filter(is_candidate)
            .filter(|node| indices.iter().all(|(index, _)| index != node))
            .find_map(|node| {
                let mut bounds = conditions.iter().filter_map(|condition| condition.as_bound_on(node));
                bounds
                    .find_map(
                        |(operator, bound)| {
                            if operator.bounds_above() { first_label(node, bound) } else { None }
                        },
                    )
                    .map(|first| (node, first))
            });
        match found {
            Some(index) => indices.push(index),
            None => return indices,
        }
    }
}
