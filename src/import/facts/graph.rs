//! Rules for "the given graph", whose edges the statement does not point out.
//!
//! They are taken to be the first two numbers of a repeated line that both range over the vertices.

use super::format::{FieldShape, InputField};
use super::input::TypedInput;
use super::kind::ValueKind;
use super::ranges::ValueRanges;
use crate::import::english::GraphProperty;
use crate::import::maths::{Expression, Infix, Operation};

/// Words that show which way a statement's edges go, and that its $n - 1$ edges make a tree.
pub const DIRECTED: &str = "directed|unidirectional|dag|flight|teleporter / one way|directional";
pub const UNDIRECTED: &str = "undirected|bidirectionally / two way / both direction|way";
pub const TREE_LIKE: &str = "tree|connected|reach|reachable|path|route|travel|edge|road";

#[derive(Debug, Clone)]
struct EdgeFields {
    vertices: Expression,
    ends: [Expression; 2],
    /// Whether there is one fewer than there are vertices.
    could_be_tree: bool,
    /// The ranges of the ends, where the statement leaves them to be understood.
    implied: Vec<Expression>,
}

pub struct GivenGraph {
    edges: Vec<EdgeFields>,
    /// The rules that make a tree of an array of parents.
    parents: Option<Vec<Expression>>,
    is_directed: bool,
}

impl GivenGraph {
    pub fn find(input: &TypedInput, ranges: &ValueRanges, is_directed: bool) -> Self {
        let fields = input.fields();
        let is_end = |id: usize| {
            let field = &fields[id];
            let is_number = input.kinds[id] == ValueKind::Integer && field.shape == FieldShape::Single;
            is_number && field.branch().is_none() && field.rounds().is_some()
        };
        let pairs = (1..fields.len())
            .filter(|&id| is_end(id - 1) && is_end(id) && fields[id].line == fields[id - 1].line);
        let mut edges: Vec<(usize, EdgeFields)> = pairs
            .filter_map(|id| {
                Some((fields[id].line, EdgeFields::new(&fields[id - 1], &fields[id], input, ranges)?))
            })
            .collect();
        edges.dedup_by_key(|(line, _)| *line);
        let parents = fields.iter().find_map(|field| parents(field, ranges));
        Self { edges: edges.into_iter().map(|(_, edges)| edges).collect(), parents, is_directed }
    }

    pub fn has_edges(&self) -> bool {
        !self.edges.is_empty() || self.parents.is_some()
    }

    /// That each list of one edge fewer than vertices is a tree.
    pub fn trees(&self) -> Vec<Expression> {
        self.edges
            .iter()
            .filter(|edges| edges.could_be_tree)
            .flat_map(|edges| edges.rules(Operation::Tree))
            .collect()
    }

    pub fn rules(&self, property: GraphProperty) -> Option<Vec<Expression>> {
        let trees = self.trees();
        if !trees.is_empty()
            && (property == GraphProperty::Tree
                || (property == GraphProperty::Connected && !self.is_directed))
        {
            return Some(trees);
        }
        if property == GraphProperty::Tree {
            return self.parents.clone();
        }
        let edges = self.edges.first()?;
        let [u, v] = edges.ends.clone();
        Some(match property {
            GraphProperty::Connected if !self.is_directed => edges.rules(Operation::Connected),
            GraphProperty::Acyclic => {
                edges.rules(if self.is_directed { Operation::Dag } else { Operation::Forest })
            }
            GraphProperty::NoLoops => [&edges.implied[..], &[u.binary(Infix::Unequal, v)]].concat(),
            GraphProperty::NoMultipleEdges if self.is_directed => {
                vec![Expression::Call(Operation::Distinct, vec![u, v])]
            }
            GraphProperty::NoMultipleEdges => vec![unordered_pairs_differ(&edges.ends)],
            GraphProperty::Connected | GraphProperty::Tree => return None,
        })
    }
}

impl EdgeFields {
    fn new(u: &InputField, v: &InputField, input: &TypedInput, ranges: &ValueRanges) -> Option<Self> {
        let (u_range, v_range) = (ranges.of(&u.expr())?, ranges.of(&v.expr())?);
        let mut implied = Vec::new();
        let vertices = match (&u_range.high, &v_range.high) {
            (None, None) => {
                let vertices = input
                    .fields()
                    .iter()
                    .find(|it| it.name.eq_ignore_ascii_case("n") && it.line < u.line)?
                    .expr();
                for end in [u.expr(), v.expr()] {
                    implied.push(Expression::Int(1).binary(Infix::AtMost, end.clone()));
                    implied.push(end.binary(Infix::AtMost, vertices.clone()));
                }
                vertices
            }
            (Some(u_high), Some(v_high)) if !u_high.is_constant() => {
                // With `v < u`, the range of `v` ends at `u`.
                let lead = v_high.offset_from(u_high).or_else(|| v_high.offset_from(&u.expr()))?;
                u_high.shifted(
                    lead.max(0) + 1 - u_range.low.as_ref()?.as_int().filter(|low| (0..=1).contains(low))?,
                )
            }
            _ => return None,
        };
        let could_be_tree = u.rounds()?.offset_from(&vertices) == Some(-1);
        Some(Self { vertices, ends: [u.expr(), v.expr()], could_be_tree, implied })
    }

    fn rules(&self, function: Operation) -> Vec<Expression> {
        let [u, v] = self.ends.clone();
        [&self.implied[..], &[Expression::Call(function, vec![self.vertices.clone(), u, v])]].concat()
    }
}

/// `n - 1` numbers, each the parent of the next vertex from the second. If they are below it, no more is needed.
fn parents(field: &InputField, ranges: &ValueRanges) -> Option<Vec<Expression>> {
    let range = ranges.of(&field.expr())?;
    let high = range.high.as_ref()?;
    if high.split_offset().0.as_name() == Some("i") {
        return Some(Vec::new());
    }
    let is_parent = field.is_array()
        && field.count()?.offset_from(high) == Some(-1)
        && range.low == Some(Expression::Int(1));
    is_parent.then(|| {
        vec![Expression::Call(
            Operation::Tree,
            vec![high.clone(), field.expr(), Expression::name("i").shifted(2)],
        )]
    })
}

fn unordered_pairs_differ(ends: &[Expression]) -> Expression {
    Expression::Call(
        Operation::Distinct,
        [Operation::Min, Operation::Max].map(|it| Expression::Call(it, ends.to_vec())).to_vec(),
    )
}

/// The same rules, with one name for what several say of a graph's edges, and without what a tree implies.
pub fn with_graphs_named(mut rules: Vec<Expression>) -> Vec<Expression> {
    let loopless =
        |rule: &Expression| rule.sides(Infix::Unequal).or_else(|| rule.sides(Infix::Less)).cloned();
    for ends in rules.iter().filter_map(loopless).collect::<Vec<_>>() {
        let is_ordered = rules.iter().any(|rule| rule.sides(Infix::Less) == Some(&ends));
        let of_ends = |function| Expression::Call(function, ends.to_vec());
        let is_acyclic = |rule: &Expression| matches!(rule, Expression::Call(Operation::Tree | Operation::Forest, it) if it[1..] == ends);
        let (unordered, ordered) = (unordered_pairs_differ(&ends), of_ends(Operation::Distinct));
        let named = if rules.iter().any(is_acyclic) {
            None
        } else if rules.contains(&unordered) || (is_ordered && rules.contains(&ordered)) {
            Some(of_ends(Operation::Simple))
        } else if rules.contains(&ordered) {
            Some(of_ends(Operation::SimpleDirected))
        } else {
            continue;
        };
        rules.retain(|rule| {
            *rule != unordered && *rule != ordered && rule.sides(Infix::Unequal) != Some(&ends)
        });
        rules.extend(named);
    }
    rules
}
