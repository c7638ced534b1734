//! All that drawing needs to know of a schema, worked out once: the order of the nodes, and for each the conditions
//! that bear on it and how much solving they need.

use super::interval::Interval;
use super::order::{self, Stage};
use super::propagator::Propagator;
use super::scale::{Scale, Window};
use super::static_bounds::StaticBounds;
use crate::schema::condition::Condition;
use crate::schema::expr::{Aggregate, Number, Operator, Term};
use crate::schema::node::{NodeId, Nodes, ROOT};
use crate::schema::{Instance, Schema};

pub struct DrawPlan {
    pub stages: Vec<Stage>,
    pub conditions: Vec<Condition>,
    pub hulls: Vec<Interval>,
    /// For each node, at its own position.
    pub nodes: Vec<NodePlan>,
}

#[derive(Clone)]
pub struct NodePlan {
    pub scale: Scale,
    /// The positions of its hull.
    pub window: Window,
    /// The conditions that reach it through nodes that are drawn later, and all the nodes in them.
    pub conditions: Vec<Condition>,
    pub involved: Vec<NodeId>,
    /// Those of them that solving once for a group does not settle.
    pub row_conditions: Vec<Condition>,
    /// Whether those depend on what is drawn in the same row.
    pub depends_on_row: bool,
    /// Whether illegal values may lie between the ends that solving finds.
    pub has_gaps: bool,
    /// The aggregates that its values make up.
    pub totals: Vec<Aggregate>,
    /// Whether it is a length, or sets one, and so grows with the size that is asked for.
    pub is_size: bool,
    /// Whether a later size must be far smaller when this one is at its greatest, as with `h * w <= 1e6`.
    pub crowds_others: bool,
}

impl DrawPlan {
    pub fn new(schema: &Schema, StaticBounds { choices, conditions, hulls }: StaticBounds) -> Self {
        let nodes = &schema.nodes;
        let stages = order::stages(schema, &conditions);
        let sizes = schema.sizes();
        let unplanned = |node: NodeId| {
            let scale = Scale::new(nodes[node].scalar(), choices[node].as_deref(), hulls[node]);
            NodePlan {
                window: scale.window(hulls[node]).unwrap_or(0..=0),
                scale,
                conditions: Vec::new(),
                involved: Vec::new(),
                row_conditions: Vec::new(),
                depends_on_row: false,
                has_gaps: false,
                totals: Vec::new(),
                is_size: sizes.contains(&node),
                crowds_others: false,
            }
        };
        let mut plans: Vec<_> = (0..nodes.len()).map(unplanned).collect();
        let mut is_drawn = vec![false; nodes.len()];
        is_drawn[ROOT] = true;
        for &node in stages.iter().flat_map(|stage| &stage.nodes) {
            let planner = Planner { nodes, hulls: &hulls, is_drawn: &is_drawn, node };
            planner.gather(&conditions, &mut plans[node]);
            plans[node].crowds_others = plans[node].is_size && planner.crowds(&sizes, &plans[node], schema);
            is_drawn[node] = true;
        }
        Self { stages, conditions, hulls, nodes: plans }
    }
}

/// Looks at one node, at the moment when it is drawn.
struct Planner<'a> {
    nodes: &'a Nodes,
    hulls: &'a [Interval],
    is_drawn: &'a [bool],
    node: NodeId,
}

impl Planner<'_> {
    fn gather(&self, all: &[Condition], plan: &mut NodePlan) {
        let scope = self.nodes[self.node].scope;
        plan.conditions = self.reaching(all.iter());
        plan.involved = plan
            .conditions
            .iter()
            .flat_map(|condition| condition.involved(self.nodes))
            .chain([self.node])
            .collect();
        plan.involved.sort_unstable();
        plan.involved.dedup();

        let is_open = |condition: &&Condition| {
            self.nodes.encloses(scope, condition.home) && !self.is_settled_by_group(condition)
        };
        plan.row_conditions = self.reaching(plan.conditions.iter().filter(is_open));
        plan.depends_on_row =
            scope != ROOT && plan.row_conditions.iter().any(|condition| self.depends_on_row(condition));
        plan.has_gaps = !plan.row_conditions.iter().all(|condition| self.is_convex(condition));

        for aggregate in plan.conditions.iter().flat_map(|condition| condition.term.aggregates()) {
            let is_made_of_it =
                aggregate.over == scope && aggregate.term.walk().contains(&&Term::value(self.node));
            if is_made_of_it && aggregate.within != scope && !plan.totals.contains(aggregate) {
                plan.totals.push(aggregate.clone());
            }
        }
    }

    /// The conditions that are joined to the node through nodes that are not drawn yet.
    fn reaching<'c>(&self, conditions: impl Iterator<Item = &'c Condition>) -> Vec<Condition> {
        let mut apart: Vec<_> =
            conditions.map(|condition| (condition, condition.involved(self.nodes))).collect();
        let (mut open, mut reaching) = (vec![self.node], Vec::new());
        while let Some(node) = open.pop() {
            for (condition, involved) in apart.extract_if(.., |(_, involved)| involved.contains(&node)) {
                open.extend(involved.into_iter().filter(|other| !self.is_drawn[*other]));
                reaching.push(condition.clone());
            }
        }
        reaching
    }

    /// Whether it only bounds a node beside this one, by something that is the same for the whole group.
    fn is_settled_by_group(&self, condition: &Condition) -> bool {
        let this = &self.nodes[self.node];
        let mut beside = self
            .nodes
            .children(this.scope)
            .filter(|node| self.nodes[*node].guard.is_none_or(|guard| Some(guard) == this.guard));
        beside.any(|node| {
            condition.as_bound_on(node).is_some_and(|(operator, bound)| {
                let is_fixed = !bound.varies_within(this.scope, self.nodes)
                    && bound.nodes().iter().all(|named| self.is_drawn[*named]);
                is_fixed && self.has_closed_ends(operator, &condition.term)
            })
        })
    }

    fn depends_on_row(&self, condition: &Condition) -> bool {
        let scope = self.nodes[self.node].scope;
        let is_drawn_in_row =
            |node: &NodeId| *node != scope && self.is_drawn[*node] && self.nodes.encloses(scope, *node);
        let is_positional = |term: &&Term| match term {
            Term::Position(sequence) => *sequence == scope,
            Term::Value(reference) => reference.node == self.node && !reference.indices.is_empty(),
            _ => false,
        };
        condition.involved(self.nodes).iter().any(is_drawn_in_row)
            || condition.term.walk().iter().any(is_positional)
    }

    /// Whether every value between its ends is legal: it compares sums, in which no node stands twice.
    fn is_convex(&self, condition: &Condition) -> bool {
        let Term::Binary(operator, sides) = &condition.term else { return false };
        let is_linear = |term: &Term| {
            matches!(
                term,
                Term::Constant(_)
                    | Term::Value(_)
                    | Term::Position(_)
                    | Term::Binary(Operator::Add | Operator::Subtract, _)
            )
        };
        let mut undrawn: Vec<_> =
            condition.term.nodes().into_iter().filter(|node| !self.is_drawn[*node]).collect();
        undrawn.sort_unstable();
        let is_unconditional =
            |node: &NodeId| self.nodes[*node].guard.is_none_or(|guard| guard.selector != self.node);
        condition.home == self.nodes[self.node].scope
            && self.has_closed_ends(*operator, &condition.term)
            && sides.iter().flat_map(Term::walk).all(is_linear)
            && undrawn.windows(2).all(|pair| pair[0] != pair[1])
            && undrawn.iter().all(is_unconditional)
    }

    /// Whether an interval can say all that a comparison does. It cannot leave out one real number.
    fn has_closed_ends(&self, operator: Operator, term: &Term) -> bool {
        match operator {
            Operator::AtMost | Operator::AtLeast | Operator::Equal => true,
            Operator::Less | Operator::Greater => term.nodes().iter().all(|node| self.hulls[*node].is_whole),
            _ => false,
        }
    }

    fn crowds(&self, sizes: &[NodeId], plan: &NodePlan, schema: &Schema) -> bool {
        let (blank, nothing) = (Instance::blank(self.nodes), vec![false; self.nodes.len()]);
        let mut propagator = Propagator::new(schema.cursor(&blank), self.hulls, &nothing, self.node);
        propagator.domains[self.node].low = self.hulls[self.node].high;
        let _ = propagator.propagate(&plan.conditions);
        let is_crowded = |other: &NodeId| {
            !self.is_drawn[*other]
                && propagator.domains[*other].high * Number::Int(2) < self.hulls[*other].high
        };
        sizes.iter().any(is_crowded)
    }
}
