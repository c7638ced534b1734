//! What a sentence says, before its names are matched with the values of a format.

use std::collections::BTreeSet;

use crate::import::maths::{Expression, Infix, Operation};

#[derive(Debug, Clone, PartialEq)]
pub enum InputFact {
    Holds(Expression),
    Is(Expression, Quality),
    /// Of the graph that the input gives, whichever values are its edges.
    Graph(GraphProperty),
}

/// What no formula says.
#[derive(Debug, Clone, PartialEq)]
pub enum Quality {
    Integer,
    Real,
    /// A real number with at most so many digits after the point.
    Decimals(u32),
    Text,
    /// Text of length 1.
    Character,
    Alphabet(BTreeSet<char>),
    NoLeadingZero,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GraphProperty {
    Tree,
    Acyclic,
    Connected,
    NoLoops,
    NoMultipleEdges,
}

/// What was made of one sentence.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Reading {
    /// Each is sure, even where the rest of the sentence was not understood.
    pub facts: Vec<InputFact>,
    /// The types of query that the sentence is about, from 1. None if it is about the whole input.
    pub query_types: Vec<i128>,
    pub is_whole: bool,
}

impl InputFact {
    /// That the subject, whatever it turns out to be, is so.
    pub(super) fn subject_is(quality: Quality) -> Self {
        Self::Is(Expression::SUBJECT, quality)
    }

    pub(super) fn subject_keeps(rule: Operation) -> Self {
        Self::Holds(Expression::SUBJECT.apply(rule))
    }

    pub(super) fn all_hold(conditions: Vec<Expression>) -> Vec<Self> {
        conditions.into_iter().map(Self::Holds).collect()
    }

    pub fn expr(&self) -> Option<&Expression> {
        match self {
            Self::Holds(expr) | Self::Is(expr, _) => Some(expr),
            Self::Graph(_) => None,
        }
    }

    pub fn map(&self, change: impl Fn(&Expression) -> Expression) -> Self {
        match self {
            Self::Holds(expr) => Self::Holds(change(expr)),
            Self::Is(expr, quality) => Self::Is(change(expr), quality.clone()),
            Self::Graph(_) => self.clone(),
        }
    }

    /// What a description says, said of these subjects. Several that are "distinct" differ from each other.
    pub fn about(description: &[Self], subjects: &[Expression]) -> Vec<Self> {
        let mut facts = Vec::new();
        for fact in description {
            if *fact == Self::subject_keeps(Operation::Distinct) {
                facts.push(Self::Holds(Expression::Call(Operation::Distinct, subjects.to_vec())));
            } else {
                facts.extend(
                    subjects.iter().map(|it| fact.map(|expr| expr.replace(&Expression::SUBJECT, it))),
                );
            }
        }
        facts
    }

    /// Facts as one condition, if all of them are formulas.
    pub(super) fn conjunction(facts: &[Self]) -> Option<Expression> {
        let formula = |fact: &Self| match fact {
            Self::Holds(expr) => Some(expr.clone()),
            _ => None,
        };
        Expression::join(Infix::And, facts.iter().map(formula).collect::<Option<Vec<_>>>()?)
    }
}
