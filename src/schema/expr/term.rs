//! A formula whose names have been resolved, and its value at one place in an input.

use std::cmp::Ordering;

use super::{Number, Operator, UnaryOperator};
use crate::schema::cursor::RowCursor;
use crate::schema::node::{NodeId, Nodes, element_of};

#[derive(Debug, Clone, PartialEq)]
pub enum Term {
    Constant(Number),
    /// A scalar's number, or a sequence's length.
    Value(Reference),
    /// The position of the current row in this sequence, from 0.
    Position(NodeId),
    Unary(UnaryOperator, Box<Term>),
    Binary(Operator, Box<[Term; 2]>),
    Aggregate(Box<Aggregate>),
    /// -1, 0 or 1, as the first text sorts before, with or after the second.
    Order(Box<[TextTerm; 2]>),
}

/// One value of a node.
#[derive(Debug, Clone, PartialEq)]
pub struct Reference {
    pub node: NodeId,
    /// Positions in the innermost sequences around it, the outermost of those first. The cursor gives the rest.
    pub indices: Vec<Term>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum TextTerm {
    Literal(String),
    Value(Reference),
}

/// A term folded over all rows of a sequence that lie under one row of an enclosing one.
#[derive(Debug, Clone, PartialEq)]
pub struct Aggregate {
    pub fold: Fold,
    pub term: Term,
    pub over: NodeId,
    pub within: NodeId,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    Sum,
    Min,
    Max,
}

impl Fold {
    pub fn operator(self) -> Operator {
        match self {
            Self::Sum => Operator::Add,
            Self::Min => Operator::Min,
            Self::Max => Operator::Max,
        }
    }
}

/// Why a term has no value. Where there are several reasons, the first here stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Undefined {
    /// It names something from a branch that was not taken, or the least of no values.
    Absent,
    /// An index lies outside its sequence.
    OutOfRange,
    /// It divides by zero, or takes the remainder of a fraction.
    Arithmetic,
}

impl Term {
    pub fn constant(number: impl Into<Number>) -> Self {
        Self::Constant(number.into())
    }

    /// The node's value in the current row.
    pub fn value(node: NodeId) -> Self {
        Self::Value(Reference { node, indices: Vec::new() })
    }

    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        if let (Self::Constant(a), Self::Constant(b)) = (&left, &right)
            && let Some(result) = operator.apply(*a, *b)
        {
            return Self::Constant(result);
        }
        Self::Binary(operator, Box::new([left, right]))
    }

    pub fn sum(term: Self, over: NodeId, within: NodeId) -> Self {
        Self::Aggregate(Box::new(Aggregate { fold: Fold::Sum, term, over, within }))
    }

    /// The node, if this is just its value in the current row.
    pub fn as_node(&self) -> Option<NodeId> {
        match self {
            Self::Value(Reference { node, indices }) if indices.is_empty() => Some(*node),
            _ => None,
        }
    }

    /// The `2` of `i + 2`, where `i` is the position in this sequence.
    pub fn offset_from(&self, sequence: NodeId) -> Option<i128> {
        match self {
            Self::Position(of) if *of == sequence => Some(0),
            Self::Binary(operator, sides) => match (operator, &sides[0], &sides[1]) {
                (Operator::Add, inner, Self::Constant(step))
                | (Operator::Add, Self::Constant(step), inner) => {
                    inner.offset_from(sequence)?.checked_add(step.whole()?)
                }
                (Operator::Subtract, inner, Self::Constant(step)) => {
                    inner.offset_from(sequence)?.checked_sub(step.whole()?)
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// The nodes whose values it depends on, each as often as it is named.
    pub fn nodes(&self) -> Vec<NodeId> {
        let mut nodes = Vec::new();
        for term in self.walk() {
            match term {
                Self::Value(reference) => nodes.push(reference.node),
                Self::Position(sequence) => nodes.push(*sequence),
                Self::Aggregate(aggregate) => nodes.push(aggregate.over),
                Self::Order(texts) => nodes
                    .extend(texts.iter().filter_map(TextTerm::reference).map(|text| element_of(text.node))),
                Self::Constant(_) | Self::Unary(..) | Self::Binary(..) => {}
            }
        }
        nodes
    }

    /// This term, with each outermost part replaced for which `replacement` gives something.
    pub fn replaced(&self, replacement: &impl Fn(&Self) -> Option<Self>) -> Self {
        let inner = |part: &Self| part.replaced(replacement);
        replacement(self).unwrap_or_else(|| match self {
            Self::Value(Reference { node, indices }) => {
                Self::Value(Reference { node: *node, indices: indices.iter().map(inner).collect() })
            }
            Self::Unary(function, operand) => Self::Unary(*function, Box::new(inner(operand))),
            Self::Binary(operator, sides) => Self::binary(*operator, inner(&sides[0]), inner(&sides[1])),
            Self::Aggregate(aggregate) => {
                Self::Aggregate(Box::new(Aggregate { term: inner(&aggregate.term), ..**aggregate }))
            }
            Self::Constant(_) | Self::Position(_) | Self::Order(_) => self.clone(),
        })
    }

    /// The parts that `and` joins.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::Binary(Operator::And, sides) => sides.iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }

    /// The aggregates within it.
    pub fn aggregates(&self) -> Vec<&Aggregate> {
        self.walk()
            .into_iter()
            .filter_map(|term| if let Self::Aggregate(aggregate) = term { Some(&**aggregate) } else { None })
            .collect()
    }

    /// The terms directly inside this one.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Constant(_) | Self::Position(_) => Vec::new(),
            Self::Value(reference) => reference.indices.iter().collect(),
            Self::Unary(_, operand) => vec![operand],
            Self::Binary(_, sides) => sides.iter().collect(),
            Self::Aggregate(aggregate) => vec![&aggregate.term],
            Self::Order(texts) => {
                texts.iter().filter_map(TextTerm::reference).flat_map(|text| &text.indices).collect()
            }
        }
    }

    /// This term, and all inside it at any depth.
    pub fn walk(&self) -> Vec<&Self> {
        let mut all = vec![self];
        all.extend(self.parts().into_iter().flat_map(Self::walk));
        all
    }

    /// Whether its value may differ between two rows of the sequence that lie in one group.
    pub fn varies_within(&self, sequence: NodeId, nodes: &Nodes) -> bool {
        let is_in_row = |reference: &Reference| nodes.base_of(reference) == sequence;
        let varies_itself = match self {
            Self::Position(of) => *of == sequence,
            Self::Value(reference) => is_in_row(reference),
            Self::Aggregate(aggregate) => return aggregate.within == sequence,
            Self::Order(texts) => texts.iter().filter_map(TextTerm::reference).any(is_in_row),
            Self::Constant(_) | Self::Unary(..) | Self::Binary(..) => false,
        };
        varies_itself || self.parts().iter().any(|part| part.varies_within(sequence, nodes))
    }

    pub fn evaluate(&self, cursor: &RowCursor) -> Result<Number, Undefined> {
        match self {
            Self::Constant(number) => Ok(*number),
            Self::Value(reference) => Ok(cursor.number(reference.node, reference.locate(cursor)?)),
            Self::Position(sequence) => Ok(cursor.position(*sequence).into()),
            Self::Unary(function, operand) => {
                function.apply(operand.evaluate(cursor)?).ok_or(Undefined::Arithmetic)
            }
            Self::Binary(operator, sides) => evaluate_binary(*operator, sides, cursor),
            Self::Aggregate(aggregate) => cursor.remembered(aggregate, || aggregate.evaluate(cursor)),
            Self::Order(texts) => {
                let order: Ordering = texts[0].characters(cursor)?.cmp(&texts[1].characters(cursor)?);
                Ok(Number::Int(order as i128))
            }
        }
    }
}

impl std::ops::Add for Term {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::binary(Operator::Add, self, other)
    }
}

impl std::ops::Sub for Term {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::binary(Operator::Subtract, self, other)
    }
}

impl std::ops::Mul for Term {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::binary(Operator::Multiply, self, other)
    }
}

fn evaluate_binary(operator: Operator, sides: &[Term; 2], cursor: &RowCursor) -> Result<Number, Undefined> {
    match (sides[0].evaluate(cursor), sides[1].evaluate(cursor)) {
        (Ok(a), Ok(b)) if operator.is_comparison() && differ_by_rounding(a, b, sides) => {
            operator.apply(a, a).ok_or(Undefined::Arithmetic)
        }
        (Ok(a), Ok(b)) => operator.apply(a, b).ok_or(Undefined::Arithmetic),
        // In `y == 0 or x % y == 0`, the left side guards the right.
        (Ok(a), Err(Undefined::Arithmetic))
            if operator == if a.is_true() { Operator::Or } else { Operator::And } =>
        {
            Ok(a.is_true().into())
        }
        (Err(a), Err(b)) => Err(a.min(b)),
        (Err(reason), Ok(_)) | (Ok(_), Err(reason)) => Err(reason),
    }
}

/// Whether two reals are equal but for the rounding of doubles, as `0.1 + 0.2` and `0.3` are.
#[inline]
fn differ_by_rounding(a: Number, b: Number, sides: &[Term; 2]) -> bool {
    const ROUNDING: f64 = 1e-12;
    let is_rounded = |number: Number, term: &Term| {
        matches!(number, Number::Float(x) if x.fract() != 0.0)
            && !matches!(term, Term::Constant(_) | Term::Value(_))
    };
    (is_rounded(a, &sides[0]) || is_rounded(b, &sides[1]))
        && (a.to_f64() - b.to_f64()).abs() <= ROUNDING * a.to_f64().abs()
}

impl Reference {
    /// The row in which its value lies.
    #[inline]
    pub fn locate(&self, cursor: &RowCursor) -> Result<usize, Undefined> {
        let row = match &self.indices[..] {
            [] => cursor.row(cursor.nodes[self.node].scope),
            indices => locate_row(cursor.nodes[self.node].scope, indices, cursor)?,
        };
        if cursor.is_present(self.node, row) { Ok(row) } else { Err(Undefined::Absent) }
    }
}

fn locate_row(sequence: NodeId, indices: &[Term], cursor: &RowCursor) -> Result<usize, Undefined> {
    let Some((last, outer)) = indices.split_last() else { return Ok(cursor.row(sequence)) };
    let group = locate_row(cursor.nodes[sequence].scope, outer, cursor)?;
    if !cursor.is_present(sequence, group) {
        return Err(Undefined::Absent);
    }
    let position = last.evaluate(cursor)?.whole().and_then(|position| usize::try_from(position).ok());
    position
        .and_then(|position| cursor.instance.rows(sequence, group).nth(position))
        .ok_or(Undefined::OutOfRange)
}

impl TextTerm {
    pub fn reference(&self) -> Option<&Reference> {
        match self {
            Self::Literal(_) => None,
            Self::Value(reference) => Some(reference),
        }
    }

    fn characters<'a>(&'a self, cursor: &RowCursor<'a>) -> Result<std::borrow::Cow<'a, str>, Undefined> {
        match self {
            Self::Literal(text) => Ok(text.into()),
            Self::Value(reference) => Ok(cursor.instance.text(reference.node, reference.locate(cursor)?)),
        }
    }
}

impl Aggregate {
    /// The rows that it folds, at this place; none if their sequence is in a branch that was not taken.
    pub fn rows(&self, cursor: &RowCursor) -> Option<std::ops::Range<usize>> {
        let row = cursor.row(self.within);
        let outermost =
            cursor.nodes.around(self.over).find(|outer| cursor.nodes[*outer].scope == self.within);
        if outermost.is_some_and(|outermost| !cursor.is_present(outermost, row)) {
            return None;
        }
        Some(cursor.rows_under(self.over, self.within, row))
    }

    fn evaluate(&self, cursor: &RowCursor) -> Result<Number, Undefined> {
        let (mut inner, operator) = (cursor.clone(), self.fold.operator());
        let mut folded = if self.fold == Fold::Sum { Some(Number::ZERO) } else { None };
        for row in self.rows(cursor).ok_or(Undefined::Absent)? {
            inner.seek(self.over, row);
            let number = match self.term.evaluate(&inner) {
                Ok(number) => number,
                Err(Undefined::Absent | Undefined::OutOfRange) => continue,
                Err(Undefined::Arithmetic) => return Err(Undefined::Arithmetic),
            };
            folded = folded.map_or(Some(number), |so_far| operator.apply(so_far, number));
        }
        folded.ok_or(Undefined::Absent)
    }
}
