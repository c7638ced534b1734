//! How large a drawn input may get, whatever its description allows. The limits are conditions like any other.

use super::propagator::Propagator;
use super::static_bounds::StaticBounds;
use crate::schema::condition::Condition;
use crate::schema::expr::{Number, Operator, Term};
use crate::schema::node::{NodeForm, NodeId, Nodes, ROOT};
use crate::schema::{Instance, Schema};

/// The most elements that one array, or rounds that one `repeat`, has in a drawn input, over all sub-tests together.
pub const MAX_ROWS: usize = 1_000_000;
/// The same for the characters of one name.
pub const MAX_CHARS: usize = 5_000_000;

/// How far past its least a length with an open end goes.
const OPEN_LENGTH: usize = 1000;
/// A length that may be this great is bounded by nothing but the type of its count.
const OPEN_END: Number = Number::Int(1 << 62);

pub fn most_rows(sequence: NodeId, nodes: &Nodes) -> usize {
    if matches!(nodes[sequence].form, NodeForm::Text { .. }) { MAX_CHARS } else { MAX_ROWS }
}

fn sequences(nodes: &Nodes) -> impl Iterator<Item = NodeId> {
    nodes.ids().filter(|node| nodes[*node].is_sequence())
}

/// Bounds the lengths that have an open end.
pub fn close_open_ends(bounds: &mut StaticBounds, schema: &Schema) {
    for sequence in sequences(&schema.nodes) {
        let hull = bounds.hulls[sequence];
        if hull.high >= OPEN_END {
            let most = Term::Constant(hull.low + OPEN_LENGTH.into());
            bounds.require([Condition::on(sequence, Operator::AtMost, most, &schema.nodes)], schema);
        }
    }
}

pub fn conditions(nodes: &Nodes) -> impl Iterator<Item = Condition> {
    sequences(nodes).map(|sequence| {
        let (block, scope) = block(sequence, nodes);
        let rows = if scope == ROOT { block } else { Term::sum(block, scope, ROOT) };
        let term = Term::binary(Operator::AtMost, rows, Term::constant(most_rows(sequence, nodes)));
        Condition { home: ROOT, term, owner: None }
    })
}

/// How many rows the sequence has under one row of some sequence further out, and that sequence. For a grid in each
/// sub-test, `h * w` and the sub-tests.
fn block(sequence: NodeId, nodes: &Nodes) -> (Term, NodeId) {
    let length =
        |node: NodeId| nodes[node].count.as_ref().map_or(Term::value(node), |count| count.term.clone());
    let (mut block, mut scope) = (length(sequence), nodes[sequence].scope);
    while scope != ROOT && !block.varies_within(scope, nodes) {
        (block, scope) = (block * length(scope), nodes[scope].scope);
    }
    (block, scope)
}

/// The names that may well be larger than is ever drawn.
pub fn capped(bounds: &StaticBounds, schema: &Schema) -> Vec<String> {
    let nodes = &schema.nodes;
    let (blank, is_drawn) = (Instance::blank(nodes), vec![false; nodes.len()]);
    // A rule on a sum or a product bounds it more tightly than the hulls of its names can show.
    let is_ruled = |names: &[NodeId], is_wanted: fn(&Term) -> bool| {
        let mut parts = bounds.conditions.iter().flat_map(|condition| condition.term.walk());
        parts.any(|part| is_wanted(part) && names.iter().all(|name| part.nodes().contains(name)))
    };
    let is_product = |term: &Term| matches!(term, Term::Binary(Operator::Multiply, _) | Term::Aggregate(_));
    let is_sum = |term: &Term| matches!(term, Term::Aggregate(_));
    let mut names: Vec<_> = sequences(nodes)
        .filter(|&sequence| {
            let propagator = Propagator::new(schema.cursor(&blank), &bounds.hulls, &is_drawn, sequence);
            let exceeds = |term: &Term| {
                propagator.span(term).is_some_and(|span| span.high > most_rows(sequence, nodes).into())
            };
            let (block, scope) = block(sequence, nodes);
            let mut names = block.nodes();
            names.dedup();
            if exceeds(&block) {
                return names.len() == 1 || !is_ruled(&names, is_product);
            }
            exceeds(&Term::sum(block, scope, ROOT)) && !names.iter().any(|name| is_ruled(&[*name], is_sum))
        })
        .map(|sequence| nodes[sequence].name.clone())
        .collect();
    names.dedup();
    names
}
