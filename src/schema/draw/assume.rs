//! Modest guesses for what a description leaves unsaid, wide enough to hold the problem's cases.

use super::static_bounds::{StaticBounds, hull_of_type};
use crate::schema::condition::Condition;
use crate::schema::expr::{Number, Operator, Term};
use crate::schema::instance::character;
use crate::schema::kinds::Scalar;
use crate::schema::node::{NodeForm, NodeId, element_of};
use crate::schema::{Bounds, CharSet, Constraint, Constraints, Instance, Schema};

const MAGNITUDE: i128 = 1000;
const LENGTH: i128 = 50;

/// A layer of `params` that bounds every name which nothing else does, in the order of their places.
pub fn fill_gaps(schema: &Schema, cases: &[Instance]) -> Vec<(String, Constraint)> {
    let nodes = &schema.nodes;
    let stated = schema.description.params.iter().cloned().fold(Constraints::default(), Constraints::or);
    let mut guesser = Guesser { schema, cases, bounds: StaticBounds::of(schema) };
    let mut guesses = Vec::new();
    // A format's `repeat` has no name to give keys to.
    let is_named = |node: &NodeId| nodes[*node].form != NodeForm::Repeat || !schema.is_text();
    for field in nodes.ids().filter(|node| nodes.field_of(*node) == *node).filter(is_named) {
        let name = &nodes[field].name;
        let mut guess = guesser.guess(field, stated.0.get(name));
        if nodes[nodes.leaf(field)].is_character() && guesser.bounds.choices[nodes.leaf(field)].is_none() {
            guess.chars = Some(guesser.alphabet(nodes.leaf(field), stated.0.get(name)));
        }
        if guess != Constraint::default() {
            guesses.push((name.clone(), guess));
        }
    }
    guesses
}

struct Guesser<'a> {
    schema: &'a Schema,
    cases: &'a [Instance],
    /// With the guesses so far, since a guess for `n` bounds an `x` that is at most `n`.
    bounds: StaticBounds,
}

impl Guesser<'_> {
    fn guess(&mut self, node: NodeId, stated: Option<&Constraint>) -> Constraint {
        let this = &self.schema.nodes[node];
        let is_stated = stated.is_some_and(|stated| stated.range.is_some() || stated.length.is_some());
        let mut guess = Constraint::default();
        match this.form {
            _ if is_stated || this.count.is_some() => {}
            NodeForm::Scalar(scalar @ (Scalar::Integer { .. } | Scalar::Real { .. })) => {
                guess.range = self.range(node, scalar)
            }
            NodeForm::Scalar(_) => {}
            _ => guess.length = self.length(node),
        }
        if this.form == NodeForm::Array {
            let each = self.guess(element_of(node), stated.and_then(|stated| stated.each.as_deref()));
            if each != Constraint::default() {
                guess.each = Some(Box::new(each));
            }
        }
        guess
    }

    /// Zero and negative numbers are left out where the cases have none.
    fn range(&mut self, node: NodeId, scalar: Scalar) -> Option<Bounds> {
        // Rules such as `x < y` take a little off the ends of a type, and leave them as good as open.
        let (hull, widest) = (self.bounds.hulls[node], hull_of_type(scalar));
        let is_open = |end: Number, furthest: Number| end.to_f64() / furthest.to_f64() > 0.999;
        let seen = self.seen(node);
        let mut low = match seen.iter().map(|number| number.floor()).min() {
            Some(least @ 0..) => least.min(1),
            least => least.unwrap_or(0).min(-MAGNITUDE),
        };
        let mut high = seen.iter().map(|number| number.ceil()).fold(MAGNITUDE, i128::max);
        match (is_open(hull.low, widest.low), is_open(hull.high, widest.high)) {
            (false, false) => return None,
            (true, true) => {}
            (true, false) => (low, high) = (low.min(hull.high.floor()), hull.high.ceil()),
            // A count is at least 0, but is seldom meant to be.
            (false, true) if hull.low == Number::ZERO => low = low.max(0),
            (false, true) => (low, high) = (hull.low.floor(), high.max(hull.low.ceil() + MAGNITUDE)),
        }
        Some(self.adopt(node, low, high))
    }

    /// An empty value is left out where the cases have none.
    fn length(&mut self, node: NodeId) -> Option<Bounds> {
        let hull = self.bounds.hulls[node];
        if hull.high.is_finite() {
            return None;
        }
        let seen: Vec<_> = self.seen(node).into_iter().map(Number::floor).collect();
        let low = seen.iter().min().map_or(0, |least| 1.min(*least)).max(hull.low.floor());
        Some(self.adopt(node, low, seen.into_iter().fold(LENGTH.max(low), i128::max)))
    }

    fn adopt(&mut self, node: NodeId, low: i128, high: i128) -> Bounds {
        let (low, high) = (Number::Int(low), Number::Int(high));
        let bound = |(operator, end)| Condition::on(node, operator, Term::Constant(end), &self.schema.nodes);
        let conditions = [(Operator::AtLeast, low), (Operator::AtMost, high)].map(bound);
        self.bounds.require(conditions, self.schema);
        Bounds::between(low, high)
    }

    fn alphabet(&self, node: NodeId, stated: Option<&Constraint>) -> CharSet {
        let mut chars: Vec<_> =
            self.cases.iter().flat_map(|case| case.column(node).iter()).map(character).collect();
        if chars.is_empty() {
            chars.extend('a'..='z');
        }
        let levels = std::iter::successors(stated, |stated| stated.each.as_deref());
        chars.extend(levels.flat_map(|level| level.counts.keys()));
        chars.into_iter().collect()
    }

    /// The node's values, or its lengths, in the cases.
    fn seen(&self, node: NodeId) -> Vec<Number> {
        let mut seen = Vec::new();
        for case in self.cases {
            let cursor = self.schema.cursor(case);
            let present = cursor.groups(node).filter(|row| cursor.is_present(node, *row));
            seen.extend(present.map(|row| cursor.number(node, row)).filter(|number| number.is_finite()));
        }
        seen
    }
}
