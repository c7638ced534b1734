//! From a claim to constraints: conditions and qualities in the names of the format's fields.

use super::claim::Claim;
use super::condition::Translator;
use super::format::{FieldShape, FormatRow, LineCell};
use super::input::TypedInput;
use super::instances::instances;
use super::kind::{ValueKind, long_kind};
use super::subscripts::{SubscriptAxis, covers_all, is_domain, subscripts};
use super::{characters, pairs};
use crate::import::english::{InputFact, Quality};
use crate::import::maths::{Expression, Infix, Operation, Referent, Variable};

#[derive(Debug, Clone, PartialEq)]
pub enum FieldConstraint {
    /// As `rules` would spell it. Those that bound one value end up in `params`.
    Rule(Expression),
    /// A field's name, and what it is.
    Is(String, Quality),
}

/// What a claim comes to. Its facts about a graph are left to [`graph`](super::graph).
#[derive(Debug, Clone, Default)]
pub struct Translation {
    pub constraints: Vec<FieldConstraint>,
    /// Whether no fact was lost.
    pub is_whole: bool,
}

pub fn translate(claim: &Claim, input: &TypedInput) -> Translation {
    let counts_queries = |fact: &InputFact| {
        fact.expr().is_some_and(|it| it.parts().contains(&&Expression::Noun(Referent::QueryType)))
    };
    if (!claim.query_types.is_empty() || claim.facts.iter().any(counts_queries))
        && !has_query_types(&input.format.rows)
    {
        return Translation::default();
    }
    let (domains, facts) = split_domains(&claim.facts, input);
    let mut translation = Translation { constraints: Vec::new(), is_whole: true };
    for fact in facts {
        // These say no more than the kinds do.
        if matches!(
            fact,
            InputFact::Graph(_) | InputFact::Is(_, Quality::Integer | Quality::Real | Quality::Text)
        ) {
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
fn has_query_types(rows: &[FormatRow]) -> bool {
    let is_in_order = |(at, branch): (usize, &Vec<FormatRow>)| match branch.first() {
        Some(FormatRow::Line(cells)) => {
            matches!(cells.first(), Some(LineCell::Literal(it)) if it.parse().unwrap_or(at + 1) == at + 1)
        }
        _ => false,
    };
    rows.iter().any(|row| match row {
        FormatRow::Line(_) => false,
        FormatRow::Repeat { rows, .. } => has_query_types(rows),
        FormatRow::Either(branches) => branches.iter().enumerate().all(is_in_order),
    })
}

fn takes_values_together(expr: &Expression) -> bool {
    use Operation::{Distinct, Permutation, Sorted, Sum, Total};
    expr.parts()
        .iter()
        .any(|part| matches!(part, Expression::Call(Sum | Total | Distinct | Sorted | Permutation, _)))
}

/// The conditions that say where subscripts run, and the other facts, each as small as it comes.
fn split_domains(facts: &[InputFact], input: &TypedInput) -> (Vec<Expression>, Vec<InputFact>) {
    let variables = facts.iter().filter_map(InputFact::expr).flat_map(Expression::variables);
    let indices = variables.flat_map(|variable| &variable.indices);
    let letters: Vec<&str> = indices.filter_map(|index| index.split_offset().0.as_name()).collect();
    let (mut domains, mut others) = (Vec::new(), Vec::new());
    let mut pending: Vec<InputFact> = facts.iter().rev().cloned().collect();
    while let Some(fact) = pending.pop() {
        match fact {
            InputFact::Holds(condition) if is_domain(&condition, &letters, input) => domains.push(condition),
            InputFact::Holds(Expression::Binary(operator, sides))
                if operator == Infix::And
                    || (operator == Infix::Implies && is_domain(&sides[0], &letters, input)) =>
            {
                pending.extend(sides.into_iter().rev().map(InputFact::Holds));
            }
            other => others.push(other),
        }
    }
    (domains, others)
}

fn constraints(
    instance: &InputFact,
    domains: &[Expression],
    input: &TypedInput,
) -> Option<Vec<FieldConstraint>> {
    let rules = |rules: Vec<Expression>| rules.into_iter().map(FieldConstraint::Rule).collect();
    if let InputFact::Holds(condition) = instance
        && let Some(found) = pairs::distinct(condition, input)
    {
        return Some(rules(vec![found]));
    }
    if !covers_all(instance.expr()?, domains, input) {
        return None;
    }
    match instance {
        InputFact::Is(subject, quality) => qualities(subject, quality, input),
        InputFact::Holds(condition)
            if condition.parts().iter().any(|it| matches!(input.kind(it), Some(ValueKind::Long(_)))) =>
        {
            of_long_number(condition, input)
        }
        InputFact::Holds(condition) => match characters::alphabet(condition, input) {
            Some((name, chars)) => Some(vec![FieldConstraint::Is(name, Quality::Alphabet(chars))]),
            None => {
                pairs::sorted(condition, input).or_else(|| Translator::rules(condition, input)).map(rules)
            }
        },
        InputFact::Graph(_) => None,
    }
}

fn qualities(subject: &Expression, quality: &Quality, input: &TypedInput) -> Option<Vec<FieldConstraint>> {
    let (mention, is_each_character) = match subject {
        Expression::Call(Operation::Characters, texts) => (texts.first()?, true),
        _ => (subject, false),
    };
    let subscripts = subscripts(mention.as_variable()?, input)?;
    if !subscripts.iter().all(|subscript| subscript.is_plain(input)) {
        return None;
    }
    let field = input.field(mention)?;
    let is_each_character =
        is_each_character || subscripts.last().is_some_and(|it| it.axis == SubscriptAxis::Character);
    let is_joined = matches!(field.shape, FieldShape::Characters(_));
    let equals = |value: Expression| field.expr().binary(Infix::Equal, value);
    let rule = match (quality, input.kind(mention)?) {
        (Quality::Alphabet(_), ValueKind::Text) | (Quality::Decimals(_), ValueKind::Real) => {
            return Some(vec![FieldConstraint::Is(field.name.clone(), quality.clone())]);
        }
        (Quality::Character, ValueKind::Text) if !is_each_character && !is_joined => {
            TypedInput::length_of(field).binary(Infix::Equal, Expression::Int(1))
        }
        (Quality::Alphabet(digits), ValueKind::Integer) if field.is_array() => {
            let digits: Option<Vec<Expression>> =
                digits.iter().map(|it| Some(Expression::Int(it.to_digit(10)?.into()))).collect();
            Expression::join(Infix::Or, digits?.into_iter().map(equals))?
        }
        (Quality::NoLeadingZero, ValueKind::Text) => {
            let first = Expression::Variable(Variable {
                name: field.name.clone(),
                indices: vec![Expression::Int(0)],
            });
            let is_short = TypedInput::length_of(field).binary(Infix::Equal, Expression::Int(1));
            first.binary(Infix::Unequal, Expression::Text("0".into())).binary(Infix::Or, is_short)
        }
        (Quality::Character | Quality::NoLeadingZero, _) => return Some(Vec::new()),
        _ => return None,
    };
    Some(vec![FieldConstraint::Rule(rule)])
}

/// A long number is text that matches a pattern, so all that can be said of it is how many digits it has and
/// that it is not zero. Its kind has the first.
fn of_long_number(condition: &Expression, input: &TypedInput) -> Option<Vec<FieldConstraint>> {
    let Expression::Binary(operator @ (Infix::Less | Infix::AtMost), sides) = condition else { return None };
    if long_kind(&sides[1], *operator)
        .is_some_and(|kind| kind != ValueKind::Long(None) && Some(kind) == input.kind(&sides[0]))
    {
        return Some(Vec::new());
    }
    match sides[0].as_int()? + i128::from(*operator == Infix::Less) {
        0 => Some(Vec::new()),
        1 => Some(vec![FieldConstraint::Is(input.field(&sides[1])?.name.clone(), Quality::NoLeadingZero)]),
        _ => None,
    }
}
