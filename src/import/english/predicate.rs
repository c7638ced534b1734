//! What a clause says of its subject: "is even", "does not exceed $10^5$", "consists of `0` and `1`".

use super::alphabet::alphabet;
use super::bound::{amount, bounds};
use super::description::{adjective, description, modifier};
use super::fact::{Fact, Quality};
use super::subject::{counted_character, number};
use crate::import::maths::{Expr, Function, Operator, chain, term};
use crate::import::tokens::{Cursor, TokenKind};

/// One or more, about [`Expr::SUBJECT`].
pub fn predicates(cursor: &mut Cursor) -> Option<Vec<Fact>> {
    Some(cursor.list(",? and / ,", predicate)?.concat())
}

fn predicate(cursor: &mut Cursor) -> Option<Vec<Fact>> {
    cursor.skip("each|all|both|will|also|always*");
    cursor.skip("be guaranteed to");
    cursor.first_of(&[
        |cursor| cursor.after("be|form|lie each|all|both|always|either*", complements),
        |cursor| cursor.after("contain|have", occurrences),
        |cursor| cursor.after("do|be?", modifier),
        |cursor| Some(Fact::all_hold(cursor.after("satisfy", chain)?)),
        |cursor| {
            cursor.eat("do? not contain|have any? leading zero")?;
            Some(vec![Fact::subject_is(Quality::NoLeadingZero)])
        },
    ])
}

fn complements(cursor: &mut Cursor) -> Option<Vec<Fact>> {
    let mut facts = cursor.first_of(&[complement, one_of, character])?;
    while let Some(more) = cursor.after(",? and", complement) {
        facts.extend(more);
    }
    Some(facts)
}

fn complement(cursor: &mut Cursor) -> Option<Vec<Fact>> {
    cursor.first_of(&[
        description,
        |cursor| cursor.after("a?", adjective),
        |cursor| Some(Fact::all_hold(bounds(cursor)?)),
        multiple,
        long,
    ])
}

/// "a multiple of 100", "not divisible by $k$"
fn multiple(cursor: &mut Cursor) -> Option<Vec<Fact>> {
    let relation = if cursor.skip("not") { Operator::Unequal } else { Operator::Equal };
    let divisor = cursor.after("a? multiple of / divisible by", number)?;
    Some(vec![Fact::Holds(Expr::SUBJECT.binary(Operator::Remainder, divisor).binary(relation, Expr::Int(0)))])
}

/// "between 1 and 50 characters long"
fn long(cursor: &mut Cursor) -> Option<Vec<Fact>> {
    let length = Expr::SUBJECT.apply(Function::Length);
    let conditions = amount(cursor)?;
    cursor.eat("character|letter greater|long")?;
    Some(conditions.iter().map(|it| Fact::Holds(it.replace(&Expr::SUBJECT, &length))).collect())
}

/// "`Yes` or `No`", "one of 1, 2 and 3", "$n$"
fn one_of(cursor: &mut Cursor) -> Option<Vec<Fact>> {
    let separator = if cursor.skip("one of the? follow? two|three|four? character|value|string? :?") {
        ",? and|or / ,"
    } else {
        ",? or / ,"
    };
    let value = |cursor: &mut Cursor| {
        let value = term(cursor)?;
        if matches!(value, Expr::Text(_)) {
            cursor.between("(", ")", |remark| {
                while remark.take(TokenKind::Word).is_some() {}
                Some(())
            });
        }
        Some(Expr::SUBJECT.binary(Operator::Equal, value))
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
    Some(vec![Fact::Holds(Expr::join(Operator::Or, equalities)?)])
}

fn character(cursor: &mut Cursor) -> Option<Vec<Fact>> {
    Some(vec![Fact::subject_is(Quality::Character), Fact::subject_is(Quality::Alphabet(alphabet(cursor)?))])
}

/// "at least one `1`", "exactly one `S` and one `G`"
pub fn occurrences(cursor: &mut Cursor) -> Option<Vec<Fact>> {
    let counted = |cursor: &mut Cursor| {
        let conditions = amount(cursor)?;
        let count = Expr::Call(Function::Count, vec![Expr::SUBJECT, counted_character(cursor)?]);
        Some(conditions.iter().map(|it| Fact::Holds(it.replace(&Expr::SUBJECT, &count))).collect::<Vec<_>>())
    };
    Some(cursor.list(",? and / ,", counted)?.concat())
}
