//! What is known of each node before anything is drawn: the cells that it may choose from, the conditions on it,
//! and its *hull*, an interval that holds its value or its length in any legal input.

use std::slice;

use super::interval::Interval;
use super::propagator::Propagator;
use crate::schema::condition::{Condition, SymbolicRanges};
use crate::schema::expr::{Number, Term};
use crate::schema::kinds::Scalar;
use crate::schema::node::NodeId;
use crate::schema::{Instance, Schema};

/// Each round carries a bound one name further.
const ROUNDS: usize = 5;

#[derive(Clone)]
pub struct StaticBounds {
    /// For a node that has an alphabet or a `one_of`, its cells in ascending order.
    pub choices: Vec<Option<Vec<i64>>>,
    pub conditions: Vec<Condition>,
    pub hulls: Vec<Interval>,
}

impl StaticBounds {
    pub fn of(schema: &Schema) -> Self {
        let nodes = &schema.nodes;
        let choices = choices(schema);
        let mut conditions = schema.conditions();
        let ranges = SymbolicRanges { nodes, conditions: &conditions, choices: &choices };
        let implied: Vec<_> = schema.kinds.iter().flat_map(|kind| kind.room(&ranges)).collect();
        conditions.extend(implied);
        let restated: Vec<_> = conditions.iter().flat_map(|condition| condition.restated(nodes)).collect();
        conditions.extend(restated);
        for condition in &mut conditions {
            condition.term = with_counts_in_aggregates(&condition.term, schema);
        }
        let hull = |node: NodeId| match (nodes[node].scalar(), choices[node].as_deref()) {
            (Some(scalar), Some(cells)) => Interval {
                low: scalar.number(cells[0]),
                high: scalar.number(cells[cells.len() - 1]),
                ..hull_of_type(scalar)
            },
            (Some(scalar), _) => hull_of_type(scalar),
            (None, _) => Interval::whole(Number::ZERO, Number::INFINITY),
        };
        let hulls = (0..nodes.len()).map(hull).collect();
        let mut bounds = Self { choices, conditions, hulls };
        bounds.narrow_hulls(schema);
        bounds
    }

    /// Adds conditions, and narrows the hulls by them.
    pub fn require(&mut self, conditions: impl IntoIterator<Item = Condition>, schema: &Schema) {
        self.conditions.extend(conditions);
        self.narrow_hulls(schema);
    }

    /// A condition that nothing can meet is passed over. Checking a draft then tells what is wrong.
    fn narrow_hulls(&mut self, schema: &Schema) {
        let nodes = &schema.nodes;
        let (blank, is_drawn) = (Instance::blank(nodes), vec![false; nodes.len()]);
        let involved: Vec<_> = self.conditions.iter().map(|condition| condition.involved(nodes)).collect();
        for _ in 0..ROUNDS {
            let before = self.hulls.clone();
            for node in nodes.ids().chain(nodes.ids().rev()) {
                let mut propagator = Propagator::new(schema.cursor(&blank), &self.hulls, &is_drawn, node);
                for (condition, _) in
                    self.conditions.iter().zip(&involved).filter(|(_, involved)| involved.contains(&node))
                {
                    let domains = propagator.domains.clone();
                    if propagator.propagate(slice::from_ref(condition)).is_err() {
                        propagator.domains = domains;
                    }
                }
                self.hulls[node] = propagator.domains[node];
            }
            if self.hulls == before {
                break;
            }
        }
    }
}

pub fn hull_of_type(scalar: Scalar) -> Interval {
    let whole = |low: i64, high: i64| Interval::whole(low.into(), high.into());
    match scalar {
        Scalar::Integer { is_short: true } => whole(i32::MIN.into(), i32::MAX.into()),
        Scalar::Integer { is_short: false } => whole(i64::MIN, i64::MAX),
        Scalar::Real { decimals: None } => Interval::real(Number::Float(f64::MIN), Number::Float(f64::MAX)),
        Scalar::Real { decimals: Some(_) } => Interval::real(Number::Float(-4e18), Number::Float(4e18)),
        Scalar::Character => whole(0, char::MAX as i64),
        Scalar::Boolean => whole(0, 1),
    }
}

/// For each node, the cells that every kind which lists any allows.
fn choices(schema: &Schema) -> Vec<Option<Vec<i64>>> {
    let mut choices: Vec<Option<Vec<i64>>> = vec![None; schema.nodes.len()];
    for (node, mut cells) in schema.kinds.iter().filter_map(|kind| kind.choices(&schema.nodes)) {
        let Some(scalar) = schema.nodes[node].scalar() else { continue };
        cells.sort_by_key(|cell| scalar.rank(*cell));
        cells.dedup();
        if let Some(earlier) = &choices[node] {
            cells.retain(|cell| {
                earlier.binary_search_by_key(&scalar.rank(*cell), |other| scalar.rank(*other)).is_ok()
            });
        }
        // With nothing to choose from, a draft takes what it can, and its check tells what is wrong.
        if !cells.is_empty() {
            choices[node] = Some(cells);
        }
    }
    choices
}

/// `sum(len(s))` as `sum(n)`, where `s` has the length `n`: it is `n` that is drawn, and must keep the sum.
fn with_counts_in_aggregates(term: &Term, schema: &Schema) -> Term {
    let count = |part: &Term| Some(schema.nodes[part.as_node()?].count.as_ref()?.term.clone());
    term.replaced(&|part| if matches!(part, Term::Aggregate(_)) { Some(part.replaced(&count)) } else { None })
}
