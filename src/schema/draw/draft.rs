//! An input in the making. Node by node, each cell gets the legal value that is nearest to a wish.
//!
//! For a fresh draft the wishes are random. For an input that was edited, by a mutation or a step of shrinking, they
//! are the values that it has, so that the same pass makes it legal again with few changes.

use super::chooser::Chooser;
use super::extreme::RangeEnd;
use super::limit::most_rows;
use super::order::Stage;
use super::plan::DrawPlan;
use super::sampler::{Crowd, Sampler};
use super::scale::{Scale, Window, nearest};
use super::totals::Totals;
use crate::schema::condition::Condition;
use crate::schema::cursor::RowCursor;
use crate::schema::instance::{BLANK, CellColumn};
use crate::schema::kinds::Scalar;
use crate::schema::node::{NodeId, Nodes, ROOT, element_of};
use crate::schema::{Instance, Schema, Value, codec};

/// One kind's mend can undo another's, as when a new edge of a simple graph closes a cycle in a DAG.
const MAX_ROUNDS: usize = 8;

/// A sequence would have more rows than are ever drawn.
#[derive(Debug, Clone, Copy)]
pub struct TooManyRows(pub NodeId);

pub struct InputDraft<'a> {
    pub nodes: &'a Nodes,
    pub instance: Instance,
    pub sampler: Sampler<'a>,
    pub is_fresh: bool,
    schema: &'a Schema,
    plan: &'a DrawPlan,
    is_drawn: Vec<bool>,
    /// A node that is drawn at a size of its own: the number of sub-tests.
    own_size: Option<(NodeId, u32)>,
}

impl<'a> InputDraft<'a> {
    pub fn fresh(
        schema: &'a Schema,
        plan: &'a DrawPlan,
        sampler: Sampler<'a>,
        own_size: Option<(NodeId, u32)>,
    ) -> Self {
        Self { is_fresh: true, own_size, ..Self::of(Instance::blank(&schema.nodes), schema, plan, sampler) }
    }

    pub fn of(instance: Instance, schema: &'a Schema, plan: &'a DrawPlan, sampler: Sampler<'a>) -> Self {
        let (nodes, is_drawn) = (&schema.nodes, vec![true; schema.nodes.len()]);
        Self { nodes, instance, sampler, is_fresh: false, schema, plan, is_drawn, own_size: None }
    }

    /// The result is legal where the conditions say all that matters. Only a check can tell.
    pub fn finish(mut self) -> Result<Instance, TooManyRows> {
        self.is_drawn[ROOT + 1..].fill(false);
        for stage in &self.plan.stages {
            for &node in &stage.nodes {
                let cells = self.counted(node).unwrap_or_else(|| self.chosen(node));
                self.set_cells(node, &cells)?;
                self.is_drawn[node] = true;
            }
            self.arrange(stage)?;
        }
        Ok(self.instance)
    }

    /// The lengths of a sequence whose count is drawn.
    fn counted(&self, node: NodeId) -> Option<Vec<i64>> {
        let count = self.nodes[node]
            .count
            .as_ref()
            .filter(|count| count.term.nodes().iter().all(|named| self.is_drawn[*named]))?;
        let mut cursor = self.cursor();
        let length = |group| {
            cursor.enter(node, group)?;
            Some(count.term.evaluate(&cursor).ok()?.floor().clamp(0, i64::MAX.into()) as i64)
        };
        Some(self.cursor().groups(node).map(length).map(|length| length.unwrap_or(0)).collect())
    }

    fn chosen(&mut self, node: NodeId) -> Vec<i64> {
        let size = self.sampler.size;
        if let Some((_, own)) = self.own_size.filter(|(sized, _)| *sized == node) {
            self.sampler.size = own;
        }
        let cursor = RowCursor::new(self.nodes, &self.instance);
        let mut chooser = Chooser::new(self.plan, cursor.clone(), &self.is_drawn, node);
        match (self.is_fresh, chooser.plan.is_size) {
            (false, _) => keep(&mut chooser, node),
            (true, _) if let Some(end) = self.wanted_end(node) => draw_end(&mut chooser, node, end),
            (true, true) => draw_sizes(&mut chooser, node, &mut self.sampler),
            (true, false) => draw_values(&mut chooser, node, &mut self.sampler),
        }
        Totals { chooser: &mut chooser, node, sampler: &mut self.sampler, kinds: &self.schema.kinds }.meet();
        self.sampler.size = size;
        if self.is_fresh && matches!(self.nodes[node].scalar(), None | Some(Scalar::Integer { .. })) {
            self.sampler.remember(&chooser.propagator.cells);
        }
        chooser.propagator.cells
    }

    /// Unless it is the goal's target, the number of sub-tests keeps its own size, and branches stay mixed.
    fn wanted_end(&self, node: NodeId) -> Option<RangeEnd> {
        let goal = self.sampler.goal;
        let others = goal.end_of_others(self.plan.nodes[node].is_size);
        if others.is_none()
            || self.own_size.is_some_and(|(sized, _)| sized == node)
            || self.nodes.is_selector(node)
        {
            return goal.end_of_target(node);
        }
        goal.end_of_target(node).or(others)
    }

    /// Lets the kinds of a stage arrange its nodes, until they and the totals all agree.
    fn arrange(&mut self, stage: &Stage) -> Result<(), TooManyRows> {
        let kinds: Vec<_> = stage.kinds.iter().map(|position| &self.schema.kinds[*position]).collect();
        for round in 0..if kinds.is_empty() { 0 } else { MAX_ROUNDS } {
            for kind in &kinds {
                if self.is_fresh && round == 0 { kind.draw(self) } else { kind.mend(self) }
            }
            let mut has_changed = false;
            for &node in &stage.nodes {
                has_changed |= self.meet_totals_again(node)?;
            }
            let is_kept = || kinds.iter().all(|kind| kind.check(self.cursor()).is_ok());
            if !has_changed && kinds.len() == 1 || is_kept() {
                break;
            }
        }
        Ok(())
    }

    /// True if that changed any cell.
    fn meet_totals_again(&mut self, node: NodeId) -> Result<bool, TooManyRows> {
        if self.plan.nodes[node].totals.is_empty() {
            return Ok(false);
        }
        let (cells, mut is_drawn) = (self.cells(node), self.is_drawn.clone());
        is_drawn[node] = false;
        let mut chooser =
            Chooser::new(self.plan, RowCursor::new(self.nodes, &self.instance), &is_drawn, node);
        chooser.propagator.cells.clone_from(&cells);
        Totals { chooser: &mut chooser, node, sampler: &mut self.sampler, kinds: &self.schema.kinds }.meet();
        let met = chooser.propagator.cells;
        self.set_cells(node, &met)?;
        Ok(met != cells)
    }

    pub fn cursor(&self) -> RowCursor<'_> {
        RowCursor::new(self.nodes, &self.instance)
    }

    /// A scalar's cells, or a sequence's lengths.
    pub fn cells(&self, node: NodeId) -> Vec<i64> {
        let cursor = self.cursor();
        cursor.groups(node).map(|row| cursor.cell(node, row)).collect()
    }

    /// A group that gets shorter loses its last rows. One that gets longer repeats its last scalar, or gets blank rows.
    pub fn set_cells(&mut self, node: NodeId, cells: &[i64]) -> Result<(), TooManyRows> {
        if !self.nodes[node].is_sequence() {
            *self.instance.column_mut(node) = cells.iter().copied().collect();
            return Ok(());
        }
        if cells == self.cells(node) {
            return Ok(());
        }
        let total = cells.iter().fold(0, |total: usize, length| total.saturating_add(*length as usize));
        if total > most_rows(node, self.nodes).max(self.instance.row_count(node)) {
            return Err(TooManyRows(node));
        }
        let holds_scalars = self.nodes[node].has_element() && !self.nodes[element_of(node)].is_sequence();
        let (mut ends, mut sources) = (CellColumn::default(), Vec::with_capacity(total));
        for (group, length) in cells.iter().enumerate() {
            let rows = self.instance.rows(node, group);
            let filler = if holds_scalars { rows.clone().next_back().unwrap_or(BLANK) } else { BLANK };
            sources.extend(rows.chain(std::iter::repeat(filler)).take(*length as usize));
            ends.push(sources.len() as i64);
        }
        self.instance.set_rows(self.nodes, node, ends, &sources);
        Ok(())
    }

    /// Gives the node these values, one for each row of its scope.
    pub fn set_values(&mut self, node: NodeId, values: &[Value]) {
        for level in self.nodes.levels(node) {
            *self.instance.column_mut(level) = CellColumn::default();
        }
        for value in values {
            codec::push_value(&mut self.instance, self.nodes, node, value)
                .expect("no rows of columns are listed");
        }
    }

    pub fn scale(&self, node: NodeId) -> &'a Scale {
        &self.plan.nodes[node].scale
    }

    /// For each group of the node's scope, the positions that some row of it may take.
    pub fn windows(&self, node: NodeId) -> Vec<Window> {
        let mut is_drawn = self.is_drawn.clone();
        is_drawn[node] = false;
        let mut chooser = Chooser::new(self.plan, self.cursor(), &is_drawn, node);
        let window = |group| {
            chooser.enter(group);
            chooser.group_window()
        };
        self.cursor().groups(self.nodes[node].scope).map(window).collect()
    }

    /// The conditions that a kind must mind when it changes one of these nodes in a row.
    pub fn conditions_on(&self, changed: &[NodeId]) -> Vec<&'a Condition> {
        let applies = |condition: &&Condition| {
            let named = condition.term.nodes();
            changed.iter().any(|node| self.nodes[*node].scope == condition.home && named.contains(node))
                && named.iter().all(|node| self.is_drawn[*node])
                && condition.term.aggregates().is_empty()
        };
        self.plan.conditions.iter().filter(applies).collect()
    }
}

fn keep(chooser: &mut Chooser, node: NodeId) {
    let (cursor, scale) = (chooser.propagator.cursor.clone(), &chooser.plan.scale);
    for group in cursor.groups(cursor.nodes[node].scope) {
        for row in chooser.enter(group) {
            chooser.push(row, |_, _| scale.position(cursor.cell(node, row)));
        }
    }
}

fn draw_end(chooser: &mut Chooser, node: NodeId, end: RangeEnd) {
    let cursor = chooser.propagator.cursor.clone();
    for group in cursor.groups(cursor.nodes[node].scope) {
        for row in chooser.enter(group) {
            chooser.push(row, |_, window| match end {
                RangeEnd::Least => *window.start(),
                RangeEnd::Largest => *window.end(),
            });
        }
    }
}

fn draw_sizes(chooser: &mut Chooser, node: NodeId, sampler: &mut Sampler) {
    let cursor = chooser.propagator.cursor.clone();
    let is_alone = cursor.groups(node).len() <= 8;
    for group in cursor.groups(cursor.nodes[node].scope) {
        for row in chooser.enter(group) {
            chooser.push(row, |chooser, window| {
                // Sizes are spread over what is really legal, which for `2 ^ n` elements is far less than solving finds.
                let top = if is_alone { chooser.choose(*window.end(), window, None) } else { None };
                sampler.length(&(*window.start()..=top.unwrap_or(*window.end())), chooser.plan.crowds_others)
            });
        }
    }
}

fn draw_values(chooser: &mut Chooser, node: NodeId, sampler: &mut Sampler) {
    let (cursor, scale) = (chooser.propagator.cursor.clone(), &chooser.plan.scale);
    let scope = cursor.nodes[node].scope;
    let (crowd, groups) = (Crowd::of(cursor.groups(node).len()), cursor.groups(scope));
    // Arrays in one style meet each other's values.
    if crowd == Crowd::One || !matches!(scale, Scale::Whole) || sampler.echoes.len() < 4 || sampler.one_in(2)
    {
        sampler.restyle(scale, crowd);
    }
    // Groups may be sub-tests, which should differ, or the rows of a grid, of which few should have a pattern.
    let is_restyled = groups.len() > 1 && sampler.one_in(2);
    let odds = if groups.len() > 1 && !is_restyled { 48 } else { 20 };
    for group in groups {
        let rows = chooser.enter(group);
        if rows.is_empty() {
            continue;
        }
        if is_restyled {
            sampler.restyle(scale, crowd);
        }
        let wishes = sampler.positions(scale, &chooser.group_window(), rows.len(), odds);
        for (row, wish) in rows.zip(wishes) {
            chooser.push(row, |_, window| {
                if nearest(wish, window) == wish { wish } else { sampler.position(scale, window) }
            });
        }
    }
}
