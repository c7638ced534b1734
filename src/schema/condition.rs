//! What the kinds ask of single values, as formulas that drawing can solve.

use super::expr::{Number, Operator, Reference, Term};
use super::node::{NodeId, Nodes};

/// A formula that must be true in each row of its home.
#[derive(Debug, Clone, PartialEq)]
pub struct Condition {
    pub home: NodeId,
    pub term: Term,
    /// The node whose own key says this. It is drawn after the others, where it can be.
    pub owner: Option<NodeId>,
}

impl Condition {
    /// Compares a node's value, or its length, with a term.
    pub fn on(node: NodeId, operator: Operator, term: Term, nodes: &Nodes) -> Self {
        Self { home: nodes[node].scope, term: Term::binary(operator, Term::value(node), term), owner: None }
    }

    /// The condition as `node OPERATOR term`, if one of its sides is just that node.
    pub fn as_bound_on(&self, node: NodeId) -> Option<(Operator, &Term)> {
        match &self.term {
            Term::Binary(operator, sides) if operator.is_comparison() => {
                match sides.each_ref().map(Term::as_node) {
                    [Some(left), _] if left == node => Some((*operator, &sides[1])),
                    [_, Some(right)] if right == node => Some((operator.mirrored(), &sides[0])),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The same demand as it is seen from each value that it picks by an index, which is what tells how to draw that.
    pub fn restated(&self, nodes: &Nodes) -> Vec<Self> {
        let mut restated = Vec::new();
        if self.term.walk().iter().any(|term| matches!(term, Term::Order(_) | Term::Aggregate(_))) {
            return restated;
        }
        for term in self.term.walk() {
            let Term::Value(reference) = term else { continue };
            let home = nodes[reference.node].scope;
            let term = match &reference.indices[..] {
                [] => continue,
                [index]
                    if nodes[home].scope == nodes[self.home].scope
                        && let Some(offset) = index.offset_from(self.home) =>
                {
                    Shift { from: self.home, to: home, offset, nodes }.apply(&self.term)
                }
                _ if nodes.encloses(self.home, home) && self.home != home => {
                    self.at_position(reference, nodes)
                }
                _ => continue,
            };
            let condition = Self { home, term, owner: None };
            if !restated.contains(&condition) {
                restated.push(condition);
            }
        }
        restated
    }

    /// From `s[0] != "0"` comes `i != 0 or s[i] != "0"`.
    fn at_position(&self, reference: &Reference, nodes: &Nodes) -> Term {
        let here = self.term.replaced(&|term| match term {
            Term::Value(other) if other == reference => Some(Term::value(reference.node)),
            _ => None,
        });
        let indexed = nodes.around(nodes[reference.node].scope).zip(reference.indices.iter().rev());
        let elsewhere = indexed.map(|(sequence, index)| {
            Term::binary(Operator::Unequal, Term::Position(sequence), index.clone())
        });
        elsewhere.fold(here, |rest, is_elsewhere| Term::binary(Operator::Or, is_elsewhere, rest))
    }

    /// The nodes that decide what it asks, and whether it asks anything: its names, the sequences around its home, and
    /// the branches that they stand in.
    pub fn involved(&self, nodes: &Nodes) -> Vec<NodeId> {
        let mut involved: Vec<_> =
            self.term.nodes().into_iter().chain([self.home]).flat_map(|node| nodes.around(node)).collect();
        let selectors: Vec<_> =
            involved.iter().filter_map(|node| nodes[*node].guard).map(|guard| guard.selector).collect();
        involved.extend(selectors);
        involved.sort_unstable();
        involved.dedup();
        involved
    }
}

/// Position `i` in one sequence is position `i + offset` in another. From `r < l[i + 1]` comes `r[i - 1] < l`.
struct Shift<'a> {
    from: NodeId,
    to: NodeId,
    offset: i128,
    nodes: &'a Nodes,
}

impl Shift<'_> {
    fn apply(&self, term: &Term) -> Term {
        term.replaced(&|term| match term {
            Term::Value(reference) => {
                let mut indices: Vec<_> = reference.indices.iter().map(|index| self.apply(index)).collect();
                if self.nodes.base_of(reference) == self.from {
                    indices.insert(0, self.position(0));
                }
                if indices == [Term::Position(self.nodes[reference.node].scope)] {
                    indices.clear();
                }
                Some(Term::Value(Reference { node: reference.node, indices }))
            }
            _ => term.offset_from(self.from).map(|offset| self.position(offset)),
        })
    }

    fn position(&self, offset: i128) -> Term {
        match offset.saturating_sub(self.offset) {
            0 => Term::Position(self.to),
            offset => Term::Position(self.to) + Term::Constant(Number::Int(offset)),
        }
    }
}

/// What the conditions say of integers' ranges, in terms of values further out. A kind that needs room, as distinct
/// values do, bounds its length by these.
pub struct SymbolicRanges<'a> {
    pub nodes: &'a Nodes,
    pub conditions: &'a [Condition],
    /// For each node that has a list of cells to choose from, that list.
    pub choices: &'a [Option<Vec<i64>>],
}

impl SymbolicRanges<'_> {
    /// How many values these nodes can take between them.
    pub fn width(&self, nodes: &[NodeId]) -> Option<Term> {
        if let [node] = nodes
            && let Some(Some(choices)) = self.choices.get(*node)
        {
            return Some(Term::constant(choices.len()));
        }
        let furthest = |side: Operator, outward: Operator| {
            let ends: Option<Vec<_>> =
                nodes.iter().map(|node| self.end(*node, side, &mut Vec::new())).collect();
            let mut ends = ends?;
            ends.dedup();
            ends.into_iter().reduce(|a, b| Term::binary(outward, a, b))
        };
        Some(
            furthest(Operator::AtMost, Operator::Max)? - furthest(Operator::AtLeast, Operator::Min)?
                + Term::constant(1_i64),
        )
    }

    /// How one node compares with another in each row, if a condition says just that.
    pub fn relation(&self, node: NodeId, other: NodeId) -> Option<Operator> {
        let one = || Term::constant(1_i64);
        let (just_below, just_above) = (Term::value(other) - one(), Term::value(node) + one());
        self.conditions.iter().find_map(|condition| {
            match (condition.as_bound_on(node), condition.as_bound_on(other)) {
                (Some((operator, term)), _) if term.as_node() == Some(other) => Some(operator),
                (Some((Operator::AtMost, term)), _) if *term == just_below => Some(Operator::Less),
                (_, Some((Operator::AtLeast, term))) if *term == just_above => Some(Operator::Less),
                _ => None,
            }
        })
    }

    /// The tightest bound on one side, through chains such as `u < v <= n`.
    fn end(&self, node: NodeId, side: Operator, passed: &mut Vec<NodeId>) -> Option<Term> {
        let scope = self.nodes[node].scope;
        let (strict, inward, step) = match side {
            Operator::AtMost => (Operator::Less, Operator::Min, Term::constant(-1_i64)),
            _ => (Operator::Greater, Operator::Max, Term::constant(1_i64)),
        };
        passed.push(node);
        let mut ends = Vec::new();
        for (operator, term) in self.conditions.iter().filter_map(|condition| condition.as_bound_on(node)) {
            let end = match term.as_node() {
                _ if ![side, strict, Operator::Equal].contains(&operator) => None,
                _ if self.is_outside(term, scope) => Some(term.clone()),
                Some(other) if !passed.contains(&other) => self.end(other, side, passed),
                _ => None,
            };
            ends.extend(end.map(|end| if operator == strict { end + step.clone() } else { end }));
        }
        ends.into_iter().reduce(|a, b| Term::binary(inward, a, b))
    }

    /// Whether the term has one value for a whole group of the sequence.
    fn is_outside(&self, term: &Term, sequence: NodeId) -> bool {
        let outer = self.nodes[sequence].scope;
        term.walk().iter().all(|part| match part {
            Term::Value(reference) => self.nodes.encloses(self.nodes.base_of(reference), outer),
            Term::Position(of) => self.nodes.encloses(*of, outer),
            Term::Aggregate(_) | Term::Order(_) => false,
            _ => true,
        })
    }
}
