//! The least and the largest values that a description states, which a good set of tests reaches.
//!
//! Only constant bounds count. One such as `x <= n` has no single value, and testlib leaves it out too.

use std::fmt;

use super::scale::Scale;
use super::static_bounds::StaticBounds;
use crate::schema::expr::{Number, Operator, Term};
use crate::schema::kinds::Scalar;
use crate::schema::node::{NodeForm, NodeId};
use crate::schema::{Instance, Schema};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RangeEnd {
    Least,
    Largest,
}

/// One end of one name's values or lengths.
#[derive(Debug, Clone, PartialEq)]
pub struct Extreme {
    pub(super) node: NodeId,
    pub(super) end: RangeEnd,
    /// As the rules leave it: under `l < r`, the largest `l` is one below its bound.
    value: Number,
    subject: String,
}

impl Schema {
    /// In the order of the names' places.
    pub fn extremes(&self) -> Vec<Extreme> {
        let (bounds, conditions) = (StaticBounds::of(self), self.conditions());
        let mut extremes = Vec::new();
        for node in self.nodes.ids() {
            let Some(subject) = self.subject_of_bounds(node) else { continue };
            let hull = bounds.hulls[node];
            let scale = Scale::new(self.nodes[node].scalar(), bounds.choices[node].as_deref(), hull);
            let Some(window) = scale.window(hull).filter(|window| window.start() < window.end()) else {
                continue;
            };
            let stated = conditions.iter().filter_map(|condition| condition.as_bound_on(node));
            let ends: Vec<_> = stated.filter_map(|bound| constant_end(bound, hull.is_whole)).collect();
            for (end, position) in [(RangeEnd::Least, window.start()), (RangeEnd::Largest, window.end())] {
                if ends.contains(&end) {
                    extremes.push(Extreme {
                        node,
                        end,
                        value: scale.number(*position),
                        subject: subject.clone(),
                    });
                }
            }
        }
        extremes
    }

    pub fn reaches(&self, instance: &Instance, Extreme { node, value, .. }: &Extreme) -> bool {
        let cursor = self.cursor(instance);
        cursor.groups(*node).any(|row| cursor.is_present(*node, row) && cursor.number(*node, row) == *value)
    }

    /// What a message calls the node, if it has bounds of its own.
    fn subject_of_bounds(&self, node: NodeId) -> Option<String> {
        let this = &self.nodes[node];
        if this.name.is_empty() || this.count.is_some() || self.nodes.is_selector(node) {
            return None;
        }
        let is_element = self.nodes[this.scope].has_element();
        let name = if is_element { format!("{}[i]", this.name) } else { this.name.clone() };
        match this.form {
            NodeForm::Scalar(Scalar::Integer { .. } | Scalar::Real { .. }) => Some(name),
            NodeForm::Scalar(_) => None,
            NodeForm::Array | NodeForm::Text { .. } | NodeForm::Repeat => Some(format!("len({name})")),
        }
    }
}

/// No real number lies next to a strict bound.
fn constant_end((operator, bound): (Operator, &Term), is_whole: bool) -> Option<RangeEnd> {
    if !matches!(bound, Term::Constant(number) if number.is_finite()) {
        return None;
    }
    match operator {
        Operator::AtLeast => Some(RangeEnd::Least),
        Operator::AtMost => Some(RangeEnd::Largest),
        Operator::Greater if is_whole => Some(RangeEnd::Least),
        Operator::Less if is_whole => Some(RangeEnd::Largest),
        _ => None,
    }
}

impl fmt::Display for Extreme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.subject, self.value)
    }
}
