//! What a clause says of its subject: "is even", "does not exceed $10^5$", "consists of `0` and `1`".

use super::alphabet::alphabet;
use super::bound::{amount, bounds};
use super::description::{adjective, description, modifier};
use super::fact::{InputFact, Quality};
use super::subject::{counted_character, number};
use crate::import::maths::{Expression, Infix, Operation, chain, term};
use crate::import::tokens::{TokenCursor, TokenKind};

/// One or more, about [`Expression::SUBJECT`].
pub fn predicates(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    Some(cursor.list(",? and / ,", predicate)?.concat())
}

fn predicate(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    cursor.skip("each|all|both|will|also|always*");
    cursor.skip("be guaranteed to");
    cursor.first_of(&[
        |cursor| cursor.after("be|form|lie each|all|both|always|either*", complements),
        |cursor| cursor.after("contain|have", occurrences),
        |cursor| cursor.after("do|be?", modifier),
        |cursor| Some(InputFact::all_hold(cursor.after("satisfy", chain)?)),
        |cursor| {
            let excluded = cursor.after("none|neither of them|which be", number)?;
            Some(vec![InputFact::Holds(Expression::SUBJECT.binary(Infix::Unequal, excluded))])
        },
        |cursor| {
            cursor.eat("do? not contain|have any? leading zero")?;
            Some(vec![InputFact::subject_is(Quality::NoLeadingZero)])
        },
    ])
}

fn complements(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    let mut facts = cursor.first_of(&[complement, one_of, character])?;
    while let Some(more) = cursor.after(",? and", complement) {
        facts.extend(more);
    }
    Some(facts)
}

fn complement(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    cursor.first_of(&[
        description,
        |cursor| cursor.after("a?", adjective),
        |cursor| Some(InputFact::all_hold(bounds(cursor)?)),
        multiple,
        long,
    ])
}

/// "a multiple of 100", "not divisible by $k$"
fn multiple(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    let relation = if cursor.skip("not") { Infix::Unequal } else { Infix::Equal };
    let divisor = cursor.after("a? multiple of / divisible by", number)?;
    Some(vec![InputFact::Holds(
        Expression::SUBJECT.binary(Infix::Remainder, divisor).binary(relation, Expression::Int(0)),
    )])
}

/// "between 1 and 50 characters long"
fn long(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    let length = Expression::SUBJECT.apply(Operation::Length);
    let conditions = amount(cursor)?;
    cursor.eat("character|letter greater|long")?;
    Some(conditions.iter().map(|it| InputFact::Holds(it.replace(&Expression::SUBJECT, &length))).collect())
}

/// "`Yes` or `No`", "one of 1, 2 and 3", "$n$"
fn one_of(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    let separator = if cursor.skip("one of the? follow? two|three|four? character|value|string? :?") {
        ",? and|or / ,"
    } else {
        ",? or / ,"
    };
    let value = |cursor: &mut TokenCursor| {
        let value = term(cursor)?;
        if matches!(value, Expression::Text(_)) {
            cursor.between("(", ")", |remark| {
                while remark.take(TokenKind::Word).is_some() {}
                Some(())
            });
        }
        Some(Expression::SUBJECT.binary(Infix::Equal, value))
    };
    let equalities = cursor.list(separator, value)?;
    // "One of `+-*`" is one of three characters.
    if equalities.len() == 1 && separator.contains("and") {
        return None;
    }
    // More is to come of an alphabet, as in "`a`, `b`, ..., or `z`" and "`-` or a digit".
    if cursor.sees(", ... / ,? or a / - / to|through") {
        return None;
    }
    Some(vec![InputFact::Holds(Expression::join(Infix::Or, equalities)?)])
}

fn character(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    Some(vec![
        InputFact::subject_is(Quality::Character),
        InputFact::subject_is(Quality::Alphabet(alphabet(cursor)?)),
    ])
}

/// "at least one `1`", "exactly one `S` and one `G`"
pub fn occurrences(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    let counted = |cursor: &mut TokenCursor| {
        let conditions = amount(cursor)?;
        let count = Expression::Call(Operation::Count, vec![Expression::SUBJECT, counted_character(cursor)?]);
        Some(
            conditions
                .iter()
                .map(|it| InputFact::Holds(it.replace(&Expression::SUBJECT, &count)))
                .collect::<Vec<_>>(),
        )
    };
    Some(cursor.list(",? and / ,", counted)?.concat())
}
