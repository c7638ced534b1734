//! From a claim to constraints: conditions and qualities in the names of the format's fields.

use super::claim::Claim;
use super::condition::Translator;
use super::format::{Cell, Row, Shape};
use super::input::Input;
use super::instances::instances;
use super::kind::{Kind, long_kind};
use super::subscripts::{Axis, covers_all, is_domain, subscripts};
use super::{characters, pairs};
use crate::import::english::{Fact, Quality};
use crate::import::maths::{Expr, Function, Noun, Operator, Variable};

#[derive(Debug, Clone, PartialEq)]
pub enum Constraint {
    /// As `rules` would spell it. Those that bound one value end up in `params`.
    Rule(Expr),
    /// A field's name, and what it is.
    Is(String, Quality),
}

/// What a claim comes to. Its facts about a graph are left to [`graph`](super::graph).
#[derive(Debug, Clone, Default)]
pub struct Translation {
    pub constraints: Vec<Constraint>,
    /// Whether no fact was lost.
    pub is_whole: bool,
}

pub fn translate(claim: &Claim, input: &Input) -> Translation {
    let counts_queries =
        |fact: &Fact| fact.expr().is_some_and(|it| it.parts().contains(&&Expr::Noun(Noun::QueryType)));
    if (!claim.query_types.is_empty() || claim.facts.iter().any(counts_queries))
        && !has_query_types(&input.format.rows)
    {
        return Translation::default();
    }
    let (domains, facts) = split_domains(&claim.facts, input);
    let mut translation = Translation { constraints: Vec::new(), is_whole: true };
    for fact in facts {
        // These say no more than the kinds do.
        if matches!(fact, Fact::Graph(_) | Fact::Is(_, Quality::Integer | Quality::Real | Quality::Text)) {
            continue;
        }
        let Some(instances) = instances(&fact, claim, input) else {
            translation.is_whole = false;
            continue;
        };
        translation.is_whole &= !(instances.is_spread && fact.expr().is_some_and(takes_values_together));
        for instance in &instances.facts {
            match constraints(instance, &domains, input) {
                Some(constraints) => translation.constraints.extend(constraints),
                None => translation.is_whole = false,
            }
        }
    }
    translation
}

/// Whether "the second type" and "type 2" both mean the second branch of an `either`.
fn has_query_types(rows: &[Row]) -> bool {
    let is_in_order = |(at, branch): (usize, &Vec<Row>)| match branch.first() {
        Some(Row::Line(cells)) => {
            matches!(cells.first(), Some(Cell::Literal(it)) if it.parse().unwrap_or(at + 1) == at + 1)
        }
        _ => false,
    };
    rows.iter().any(|row| match row {
        Row::Line(_) => false,
        Row::Repeat { rows, .. } => has_query_types(rows),
        Row::Either(branches) => branches.iter().enumerate().all(is_in_order),
    })
}

fn takes_values_together(expr: &Expr) -> bool {
    use Function::{Distinct, Permutation, Sorted, Sum, Total};
    expr.parts()
        .iter()
        .any(|part| matches!(part, Expr::Call(Sum | Total | Distinct | Sorted | Permutation, _)))
}

/// The conditions that say where subscripts run, and the other facts, each as small as it comes.
fn split_domains(facts: &[Fact], input: &Input) -> (Vec<Expr>, Vec<Fact>) {
    let variables = facts.iter().filter_map(Fact::expr).flat_map(Expr::variables);
    let indices = variables.flat_map(|variable| &variable.indices);
    let letters: Vec<&str> = indices.filter_map(|index| index.split_offset().0.as_name()).collect();
    let (mut domains, mut others) = (Vec::new(), Vec::new());
    let mut pending: Vec<Fact> = facts.iter().rev().cloned().collect();
    while let Some(fact) = pending.pop() {
        match fact {
            Fact::Holds(condition) if is_domain(&condition, &letters, input) => domains.push(condition),
            Fact::Holds(Expr::Binary(operator, sides))
                if operator == Operator::And
                    || (operator == Operator::Implies && is_domain(&sides[0], &letters, input)) =>
            {
                pending.extend(sides.into_iter().rev().map(Fact::Holds));
            }
            other => others.push(other),
        }
    }
    (domains, others)
}

fn constraints(instance: &Fact, domains: &[Expr], input: &Input) -> Option<Vec<Constraint>> {
    let rules = |rules: Vec<Expr>| rules.into_iter().map(Constraint::Rule).collect();
    if let Fact::Holds(condition) = instance
        && let Some(found) = pairs::distinct(condition, input)
    {
        return Some(rules(vec![found]));
    }
    if !covers_all(instance.expr()?, domains, input) {
        return None;
    }
    match instance {
        Fact::Is(subject, quality) => qualities(subject, quality, input),
        Fact::Holds(condition)
            if condition.parts().iter().any(|it| matches!(input.kind(it), Some(Kind::Long(_)))) =>
        {
            of_long_number(condition, input)
        }
        Fact::Holds(condition) => match characters::alphabet(condition, input) {
            Some((name, chars)) => Some(vec![Constraint::Is(name, Quality::Alphabet(chars))]),
            None => {
                pairs::sorted(condition, input).or_else(|| Translator::rules(condition, input)).map(rules)
            }
        },
        Fact::Graph(_) => None,
    }
}

fn qualities(subject: &Expr, quality: &Quality, input: &Input) -> Option<Vec<Constraint>> {
    let (mention, is_each_character) = match subject {
        Expr::Call(Function::Characters, texts) => (texts.first()?, true),
        _ => (subject, false),
    };
    let subscripts = subscripts(mention.as_variable()?, input)?;
    if !subscripts.iter().all(|subscript| subscript.is_plain(input)) {
        return None;
    }
    let field = input.field(mention)?;
    let is_each_character =
        is_each_character || subscripts.last().is_some_and(|it| it.axis == Axis::Character);
    let is_joined = matches!(field.shape, Shape::Characters(_));
    let equals = |value: Expr| field.expr().binary(Operator::Equal, value);
    let rule = match (quality, input.kind(mention)?) {
        (Quality::Alphabet(_), Kind::Text) | (Quality::Decimals(_), Kind::Real) => {
            return Some(vec![Constraint::Is(field.name.clone(), quality.clone())]);
        }
        (Quality::Character, Kind::Text) if !is_each_character && !is_joined => {
            Input::length_of(field).binary(Operator::Equal, Expr::Int(1))
        }
        (Quality::Alphabet(digits), Kind::Integer) if field.is_array() => {
            let digits: Option<Vec<Expr>> =
                digits.iter().map(|it| Some(Expr::Int(it.to_digit(10)?.into()))).collect();
            Expr::join(Operator::Or, digits?.into_iter().map(equals))?
        }
        (Quality::NoLeadingZero, Kind::Text) => {
            let first = Expr::Variable(Variable { name: field.name.clone(), indices: vec![Expr::Int(0)] });
            let is_short = Input::length_of(field).binary(Operator::Equal, Expr::Int(1));
            first.binary(Operator::Unequal, Expr::Text("0".into())).binary(Operator::Or, is_short)
        }
        (Quality::Character | Quality::NoLeadingZero, _) => return Some(Vec::new()),
        _ => return None,
    };
    Some(vec![Constraint::Rule(rule)])
}

/// A long number is text that matches a pattern, so all that can be said of it is how many digits it has and
/// that it is not zero. Its kind has the first.
fn of_long_number(condition: &Expr, input: &Input) -> Option<Vec<Constraint>> {
    let Expr::Binary(operator @ (Operator::Less | Operator::AtMost), sides) = condition else { return None };
    if long_kind(&sides[1], *operator)
        .is_some_and(|kind| kind != Kind::Long(None) && Some(kind) == input.kind(&sides[0]))
    {
        return Some(Vec::new());
    }
    match sides[0].as_int()? + i128::from(*operator == Operator::Less) {
        0 => Some(Vec::new()),
        1 => Some(vec![Constraint::Is(input.field(&sides[1])?.name.clone(), Quality::NoLeadingZero)]),
        _ => None,
    }
}
