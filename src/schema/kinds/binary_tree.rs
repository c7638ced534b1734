//! The shape of a `TreeNode`, and the rules `full_tree(root)`, `complete_tree(root)` and `search_tree(root)`.
//!
//! A tree is held [in order](crate::schema::in_order), so its shape is its depths and a subtree is a stretch of it.

use std::ops::Range;

use super::{Call, Distinct, Kind, Sorted, Tuples};
use crate::schema::Order;
use crate::schema::condition::{Condition, SymbolicRanges};
use crate::schema::cursor::RowCursor;
use crate::schema::dimension::Rearrangement;
use crate::schema::draw::{InputDraft, Sampler};
use crate::schema::error::Violation;
use crate::schema::expr::{Expr, Operator, Term, Unresolved};
use crate::schema::in_order::{exact, links};
use crate::schema::node::{NodeId, Nodes};

#[derive(Debug)]
pub struct TreeShape {
    tree: NodeId,
    depths: NodeId,
    form: TreeForm,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum TreeForm {
    Any,
    /// Each node has two children or none.
    Full,
    /// Each level is full, but for the right end of the last.
    Complete,
}

pub fn full_tree(call: &Call) -> Result<Box<dyn Kind>, Unresolved> {
    Ok(Box::new(TreeShape { form: TreeForm::Full, ..TreeShape::named(call)? }))
}

pub fn complete_tree(call: &Call) -> Result<Box<dyn Kind>, Unresolved> {
    Ok(Box::new(TreeShape { form: TreeForm::Complete, ..TreeShape::named(call)? }))
}

pub fn search_tree(call: &Call) -> Result<Box<dyn Kind>, Unresolved> {
    let values = Tuples::elements_of(TreeShape::named(call)?.tree);
    Ok(Box::new(SearchTree {
        distinct: Distinct(values.clone()),
        sorted: Sorted { tuples: values, order: Order::Ascending },
    }))
}

impl TreeShape {
    pub fn any(tree: NodeId, depths: NodeId) -> Self {
        Self { tree, depths, form: TreeForm::Any }
    }

    /// Of a tree, or of each in an array of them.
    fn named(call: &Call) -> Result<Self, Unresolved> {
        let [Expr::Param(name)] = call.args else { return Err(call.usage("root")) };
        let nodes = call.resolver.nodes;
        let shape = nodes
            .levels(call.resolver.field(name)?)
            .find_map(|tree| Some(Self::any(tree, nodes.depths_of(tree)?)));
        shape.ok_or_else(|| Unresolved::new(name, format!("`{name}` is no `TreeNode`")))
    }

    fn depths(&self, group: usize, cursor: &RowCursor) -> Vec<i64> {
        cursor.instance.rows(self.tree, group).map(|row| cursor.cell(self.depths, row)).collect()
    }

    /// The nearest depths that are those of a tree of this form.
    fn mended(&self, mut depths: Vec<i64>) -> Vec<i64> {
        match self.form {
            TreeForm::Any => {}
            // From left to right, leaves and inner nodes take turns.
            TreeForm::Full => depths.iter_mut().step_by(2).for_each(|leaf| *leaf = i64::MAX),
            TreeForm::Complete => return split(depths.len(), |size, _| complete_left_size(size)),
        }
        exact(&depths)
    }

    fn rewrite(&self, draft: &mut InputDraft, mut change: impl FnMut(Vec<i64>, &mut Sampler) -> Vec<i64>) {
        let mut cells = Vec::new();
        for group in draft.cursor().groups(self.tree) {
            let depths = self.depths(group, &draft.cursor());
            cells.extend(self.mended(change(depths, &mut draft.sampler)));
        }
        *draft.instance.column_mut(self.depths) = cells.into_iter().collect();
    }
}

impl Kind for TreeShape {
    fn check(&self, cursor: RowCursor) -> Result<(), Violation> {
        for group in cursor.groups(self.tree) {
            let depths = self.depths(group, &cursor);
            let lacks_a_child =
                self.form == TreeForm::Full && !depths.is_empty() && depths.len().is_multiple_of(2);
            if lacks_a_child || self.mended(depths.clone()) != depths {
                let wanted = match self.form {
                    TreeForm::Any => "a tree",
                    TreeForm::Full => "a full tree, in which each node has two children or none",
                    TreeForm::Complete => "a complete tree, with no gap before its last node",
                };
                let message = format!("`{}` must be {wanted}", cursor.subject(self.tree, group));
                return Err(Violation::at(self.tree, group, message));
            }
        }
        Ok(())
    }

    fn conditions(&self, nodes: &Nodes) -> Vec<Condition> {
        let mut conditions =
            vec![Condition::on(self.depths, Operator::AtLeast, Term::constant(0_i64), nodes)];
        if self.form == TreeForm::Full {
            let is = |term: Term, n: i64| Term::binary(Operator::Equal, term, Term::constant(n));
            let parity = Term::binary(Operator::Remainder, Term::value(self.tree), Term::constant(2_i64));
            let term = Term::binary(Operator::Or, is(parity, 1), is(Term::value(self.tree), 0));
            conditions.push(Condition { home: nodes[self.tree].scope, term, owner: None });
        }
        conditions
    }

    fn arranges(&self, _: &Nodes) -> Vec<NodeId> {
        vec![self.depths]
    }

    fn draw(&self, draft: &mut InputDraft) {
        self.rewrite(draft, |depths, sampler| drawn(depths.len(), sampler));
    }

    fn mend(&self, draft: &mut InputDraft) {
        self.rewrite(draft, |depths, _| depths);
    }

    /// Each subtree alone, and the tree without it, from the root down.
    fn shrink(&self, cursor: RowCursor) -> Vec<(NodeId, Rearrangement)> {
        const MOST_SUBTREES: usize = 30;
        let mut suggestions = Vec::new();
        if self.form != TreeForm::Any {
            return suggestions;
        }
        for group in cursor.groups(self.tree).take(MOST_SUBTREES) {
            let depths = self.depths(group, &cursor);
            for subtree in subtrees(&depths, MOST_SUBTREES).into_iter().skip(1) {
                let rest = (0..subtree.start).chain(subtree.end..depths.len()).collect();
                suggestions.extend(
                    [subtree.collect(), rest].map(|kept| (self.tree, Rearrangement::new(group, kept))),
                );
            }
        }
        suggestions
    }
}

/// The stretches of the topmost subtrees.
fn subtrees(depths: &[i64], most: usize) -> Vec<Range<usize>> {
    let (children, root) = links(depths);
    let mut found = Vec::from_iter(root.map(|root| (root, 0..depths.len())));
    let mut next = 0;
    while let Some((node, stretch)) = found.get(next).cloned()
        && found.len() < most
    {
        let sides = [stretch.start..node, node + 1..stretch.end];
        found.extend(children[node].into_iter().zip(sides).filter_map(|(child, side)| Some((child?, side))));
        next += 1;
    }
    found.into_iter().map(|(_, stretch)| stretch).collect()
}

/// The depths of a path, a zigzag, a balanced or complete tree, or a random one, shallow or deep.
fn drawn(count: usize, sampler: &mut Sampler) -> Vec<i64> {
    let (shape, rng) = (sampler.rng.u32(..14), &mut sampler.rng);
    split(count, |size, depth| match shape {
        0 => 0,
        1 => size - 1,
        2 => depth as usize % 2 * (size - 1),
        3 => usize::from(rng.bool()) * (size - 1),
        4 | 5 => complete_left_size(size),
        6 => (size - usize::from(rng.bool())) / 2,
        7 | 8 => {
            let twig = rng.usize(..size.min(3));
            if rng.bool() { twig } else { size - 1 - twig }
        }
        _ => rng.usize(..size),
    })
}

/// The depths of a tree in which a subtree of some size, at some depth, has so many nodes on its left.
fn split(count: usize, mut left_size: impl FnMut(usize, i64) -> usize) -> Vec<i64> {
    let mut depths = vec![0; count];
    let mut waiting = vec![(0..count, 0)];
    while let Some((stretch, depth)) = waiting.pop() {
        if !stretch.is_empty() {
            let root = stretch.start + left_size(stretch.len(), depth);
            depths[root] = depth;
            waiting.extend([(stretch.start..root, depth + 1), (root + 1..stretch.end, depth + 1)]);
        }
    }
    depths
}

fn complete_left_size(size: usize) -> usize {
    // The left subtree has the left half of each level, as far as the last level goes.
    let last_level = 1 << size.ilog2();
    (last_level - 1) / 2 + (size + 1 - last_level).min(last_level / 2)
}

/// From left to right, each value is greater than the one before.
#[derive(Debug)]
struct SearchTree {
    distinct: Distinct,
    sorted: Sorted,
}

impl Kind for SearchTree {
    fn check(&self, cursor: RowCursor) -> Result<(), Violation> {
        let values = &self.sorted.tuples;
        values.check_each(cursor, |list, cursor| {
            let Some(k) = (1..list.len).find(|&k| values.compare(list, k - 1, k, cursor).is_ge()) else {
                return Ok(());
            };
            let [left, right] = [k - 1, k].map(|k| values.show(list, k, cursor));
            let name = values.name(list, cursor);
            Err(values.violation(
                list,
                k,
                format!("`{name}` must be a search tree, but {left} lies to the left of {right}"),
            ))
        })
    }

    fn room(&self, ranges: &SymbolicRanges) -> Vec<Condition> {
        self.distinct.room(ranges)
    }

    fn arranges(&self, nodes: &Nodes) -> Vec<NodeId> {
        self.sorted.arranges(nodes)
    }

    fn mend(&self, draft: &mut InputDraft) {
        self.distinct.mend(draft);
        self.sorted.mend(draft);
    }
}
