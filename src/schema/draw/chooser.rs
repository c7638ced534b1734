//! Chooses the cells of one node, row by row: for each the legal value that is nearest to a wish.
//!
//! Most of the solving is done once for a group. A row is solved again only where its own values matter, as `l`
//! does for `r`, and a single value is tried only where the legal ones may have gaps between them.

use std::collections::HashMap;
use std::ops::Range;

use super::interval::{Infeasible, Interval};
use super::plan::{DrawPlan, NodePlan};
use super::propagator::Propagator;
use super::scale::{Window, nearest};
use crate::schema::cursor::RowCursor;
use crate::schema::expr::{Aggregate, Term};
use crate::schema::node::NodeId;

/// How many illegal values are stepped over in each direction, before the search starts to leap.
const MAX_STEPS: usize = 16;

/// One more thing that a row must do: bring this term into this interval.
pub type RowDemand<'t> = (&'t Term, Interval);

pub struct Chooser<'a> {
    pub propagator: Propagator<'a>,
    pub plan: &'a NodePlan,
    hulls: &'a [Interval],
    node: NodeId,
    group: Option<usize>,
    /// The domains that hold for every row of that group.
    group_domains: Vec<Interval>,
    group_window: Window,
    /// Which positions are legal, where that is the same for every row of the group.
    verdicts: HashMap<i64, bool>,
}

impl<'a> Chooser<'a> {
    pub fn new(plan: &'a DrawPlan, cursor: RowCursor<'a>, is_drawn: &'a [bool], node: NodeId) -> Self {
        Self {
            propagator: Propagator::new(cursor, &plan.hulls, is_drawn, node),
            plan: &plan.nodes[node],
            hulls: &plan.hulls,
            node,
            group: None,
            group_domains: plan.hulls.clone(),
            group_window: plan.nodes[node].window.clone(),
            verdicts: HashMap::new(),
        }
    }

    fn scope(&self) -> NodeId {
        self.propagator.cursor.nodes[self.node].scope
    }

    /// Moves to a group of the node's scope, and gives its rows.
    pub fn enter(&mut self, group: usize) -> Range<usize> {
        let (scope, plan) = (self.scope(), self.plan);
        self.propagator.cursor.enter(scope, group);
        let rows = self.propagator.cursor.instance.rows(scope, group);
        if rows.is_empty() {
            return rows;
        }
        self.propagator.fixed = self.propagator.cursor.nodes[scope].scope;
        self.reset_to(self.hulls);
        if self.propagator.propagate(&plan.conditions) == Err(Infeasible) {
            // The check at the end names what is broken. Until then, any value will do.
            self.reset_to(self.hulls);
        }
        for &node in &plan.involved {
            self.group_domains[node] = self.propagator.domains[node];
        }
        self.group_window =
            plan.scale.window(self.propagator.domains[self.node]).unwrap_or(plan.window.clone());
        (self.propagator.fixed, self.group) = (scope, Some(group));
        self.verdicts.clear();
        rows
    }

    fn reset_to(&mut self, domains: &[Interval]) {
        for &node in &self.plan.involved {
            self.propagator.domains[node] = domains[node];
        }
    }

    /// The positions that some row of the current group may take.
    pub fn group_window(&self) -> Window {
        self.group_window.clone()
    }

    /// Moves to a row of the current group. False if that takes a branch which lacks the node.
    #[inline]
    pub fn step(&mut self, row: usize) -> bool {
        self.propagator.cursor.step(self.scope(), row);
        self.propagator.cursor.is_in_branch(self.node, row)
    }

    /// Gives a row of the current group its cell: the legal one nearest to what `wish` makes of the row's window.
    #[inline]
    pub fn push(&mut self, row: usize, wish: impl FnOnce(&mut Self, &Window) -> i64) {
        let mut cell = 0;
        if self.step(row) {
            let window = self.window(None).unwrap_or_else(|| self.group_window());
            let wish = wish(self, &window);
            cell = self.plan.scale.cell(self.choose(wish, &window, None).unwrap_or(nearest(wish, &window)));
        }
        self.propagator.cells.push(cell);
    }

    /// The positions between the least and the greatest that the current row may take.
    #[inline]
    pub fn window(&mut self, demand: Option<RowDemand>) -> Option<Window> {
        if !self.plan.depends_on_row && demand.is_none() {
            return Some(self.group_window());
        }
        self.narrowed(&self.group_window(), demand)
    }

    fn narrowed(&mut self, window: &Window, demand: Option<RowDemand>) -> Option<Window> {
        let plan = self.plan;
        for &node in &plan.involved {
            self.propagator.domains[node] = self.group_domains[node];
        }
        self.propagator.domains[self.node] =
            self.group_domains[self.node].meet(plan.scale.interval(window))?;
        if let Some((term, target)) = demand {
            self.propagator.require(term, target).ok()?;
        }
        self.propagator.propagate(&plan.row_conditions).ok()?;
        plan.scale.window(self.propagator.domains[self.node])
    }

    #[inline]
    fn allows(&mut self, position: i64, demand: Option<RowDemand>) -> bool {
        if demand.is_none() && !self.plan.has_gaps {
            return true;
        }
        if demand.is_some() || self.plan.depends_on_row {
            return self.narrowed(&(position..=position), demand).is_some();
        }
        if let Some(&is_legal) = self.verdicts.get(&position) {
            return is_legal;
        }
        let is_legal = self.narrowed(&(position..=position), None).is_some();
        self.verdicts.insert(position, is_legal);
        is_legal
    }

    /// A legal position in the row's window, as near to the wish as can be found.
    #[inline]
    pub fn choose(&mut self, wish: i64, window: &Window, demand: Option<RowDemand>) -> Option<i64> {
        let wish = nearest(wish, window);
        if self.allows(wish, demand) {
            Some(wish)
        } else {
            search(wish, window, |window| self.narrowed(window, demand))
        }
    }

    /// Moves to any row, of any group.
    pub fn visit(&mut self, row: usize) {
        let group = self.propagator.cursor.instance.group_of(self.scope(), row);
        if self.group != Some(group) {
            self.enter(group);
        }
        self.propagator.cursor.seek(self.scope(), row);
        self.propagator.fixed = self.scope();
    }

    /// What a term comes to in any row, with the node's value in an interval.
    pub fn span_in(&mut self, term: &Term, row: usize, value: Interval) -> Option<Interval> {
        self.propagator.cursor.seek(self.scope(), row);
        self.propagator.fixed = self.scope();
        self.reset_to(self.hulls);
        self.propagator.domains[self.node] = Interval { is_whole: self.hulls[self.node].is_whole, ..value };
        self.propagator.span(term)
    }

    /// Where the aggregate, under this row of the sequence around it, may lie within `wanted`.
    pub fn allowed_total(
        &mut self,
        aggregate: &'a Aggregate,
        row: usize,
        wanted: Interval,
    ) -> Option<Interval> {
        self.propagator.cursor.seek(aggregate.within, row);
        self.propagator.fixed = aggregate.within;
        self.reset_to(self.hulls);
        self.propagator.total = Some((aggregate, wanted));
        let solved = self.propagator.propagate(&self.plan.conditions);
        let (_, allowed) = self.propagator.total.take()?;
        solved.ok().map(|()| allowed)
    }
}

/// Looks for a legal position near an illegal one. `narrowed` moves the ends of a window inward, past what it can
/// tell is illegal; of a window of one position, it tells whether that is legal.
pub fn search(
    illegal: i64,
    window: &Window,
    mut narrowed: impl FnMut(&Window) -> Option<Window>,
) -> Option<i64> {
    let (low, high) = window.clone().into_inner();
    let (mut below, mut above) = (Some(illegal), Some(illegal));
    for _ in 0..MAX_STEPS {
        below = below
            .filter(|last| *last > low)
            .and_then(|last| narrowed(&(low..=last - 1)))
            .map(|rest| *rest.end());
        above = above
            .filter(|last| *last < high)
            .and_then(|last| narrowed(&(last + 1..=high)))
            .map(|rest| *rest.start());
        let mut next: Vec<_> = below.into_iter().chain(above).collect();
        next.sort_by_key(|position| position.abs_diff(illegal));
        if next.is_empty() {
            return None;
        }
        if let Some(legal) = next.into_iter().find(|position| narrowed(&(*position..=*position)).is_some()) {
            return Some(legal);
        }
    }
    // As with `n * n <= 1e6`, the legal values may all lie at one end.
    let mut legal = [low, high].into_iter().find(|end| narrowed(&(*end..=*end)).is_some())?;
    let mut illegal = illegal;
    while legal.abs_diff(illegal) > 1 {
        let middle = legal.midpoint(illegal);
        if narrowed(&(middle..=middle)).is_some() { legal = middle } else { illegal = middle }
    }
    Some(legal)
}
