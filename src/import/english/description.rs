//! Noun phrases that describe a value: "a non-empty string of length at most $n$ consisting of digits".
//!
//! They follow "is" in a constraint and "contains" in a line's description. Their facts are about
//! [`Expression::SUBJECT`].

use super::alphabet::alphabet;
use super::bound::{amount, bounds, within};
use super::fact::{InputFact, Quality};
use super::subject::number;
use crate::import::maths::{Expression, Infix, Operation, chain, series, term};
use crate::import::tokens::TokenCursor;

/// The sorts of noun that values are called by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ValueNoun {
    Number,
    Text,
    Character,
    /// An array or a permutation.
    Sequence,
}

/// A noun and the adjectives before it.
#[derive(Debug, Clone, PartialEq)]
pub struct Head {
    pub noun: ValueNoun,
    pub is_plural: bool,
    pub facts: Vec<InputFact>,
}

/// Adjectives that say nothing of a value.
const IDLE: &str = "single? space|whitespace separated / not necessarily distinct / ( not necessarily distinct ) \
                    / single|only|more|other|given|initial|pairwise|mutually|all|decimal|original";

pub fn description(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    cursor.skip("a");
    let mut facts = head(cursor)?.facts;
    facts.extend(modifiers(cursor));
    Some(facts)
}

pub fn head(cursor: &mut TokenCursor) -> Option<Head> {
    let start = *cursor;
    let mut facts = Vec::new();
    loop {
        if let Some((noun, more)) = cursor.attempt(noun) {
            facts.extend(more);
            let is_plural = cursor.since(start).iter().any(|token| token.is_plural());
            return Some(Head { noun, is_plural, facts });
        }
        if !cursor.skip(IDLE) {
            facts.extend(cursor.attempt(adjective)?);
        }
        cursor.skip(",");
    }
}

fn noun(cursor: &mut TokenCursor) -> Option<(ValueNoun, Vec<InputFact>)> {
    let is = InputFact::subject_is;
    Some(if cursor.skip("01 -? sequence|string") {
        (ValueNoun::Text, vec![is(Quality::Alphabet(['0', '1'].into()))])
    } else if cursor.skip("integer? array|sequence|list") {
        (ValueNoun::Sequence, Vec::new())
    } else if cursor.skip("permutation") {
        (ValueNoun::Sequence, permutation(cursor))
    } else if cursor.skip("real|float|floating point? number|value?") {
        (ValueNoun::Number, vec![is(Quality::Real)])
    } else if cursor.skip("integer number|value? / whole number") {
        (ValueNoun::Number, vec![is(Quality::Integer)])
    } else if cursor.skip("number|value|element") {
        (ValueNoun::Number, Vec::new())
    } else if cursor.skip("binary|bit string") {
        (ValueNoun::Text, vec![is(Quality::Alphabet(['0', '1'].into()))])
    } else if cursor.skip("lowercase english? string|word") {
        (ValueNoun::Text, vec![is(Quality::Alphabet(('a'..='z').collect()))])
    } else if cursor.skip("string|word|pattern") {
        (ValueNoun::Text, vec![is(Quality::Text)])
    } else if cursor.sees("lowercase|uppercase|lower|upper|english|letter|digit|zero|bit / binary digit") {
        (ValueNoun::Character, vec![is(Quality::Character), is(Quality::Alphabet(alphabet(cursor)?))])
    } else {
        cursor.eat("character")?;
        let mut facts = vec![is(Quality::Character)];
        let chars = cursor.between("(", ")", alphabet).or_else(|| cursor.after(":|,|—?", alphabet));
        facts.extend(chars.filter(|chars| chars.len() > 1).map(|chars| is(Quality::Alphabet(chars))));
        (ValueNoun::Character, facts)
    })
}

/// What may follow "permutation": "of $(1, 2, \ldots, n)$", "of the integers from 1 to $n$", "of `R`, `G`, `B`".
fn permutation(cursor: &mut TokenCursor) -> Vec<InputFact> {
    let word = |cursor: &mut TokenCursor| {
        let word = term(cursor).filter(|it| matches!(it, Expression::Text(_)))?;
        Some(Expression::SUBJECT.binary(Infix::Equal, word))
    };
    if let Some(words) =
        cursor.after("of", |cursor| Expression::join(Infix::Or, cursor.list(",? and / ,", word)?))
    {
        return vec![InputFact::Holds(words), InputFact::subject_keeps(Operation::Distinct)];
    }
    let listed = |cursor: &mut TokenCursor| {
        let items = |cursor: &mut TokenCursor| series(cursor, ",", term);
        match &cursor.between(r"\{|[", r"\}|]", items).or_else(|| items(cursor))?[..] {
            [Expression::Span(ends)] => Some(within(ends[0].clone(), ends[1].clone())),
            _ => None,
        }
    };
    let range =
        cursor.after("of the? integer|number?", |cursor| cursor.attempt(listed).or_else(|| bounds(cursor)));
    let mut facts = vec![InputFact::subject_keeps(Operation::Permutation)];
    facts.extend(range.into_iter().flatten().map(InputFact::Holds));
    facts
}

pub fn adjective(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    let subject = || Expression::SUBJECT;
    let parity = || subject().binary(Infix::Remainder, Expression::Int(2));
    let condition = if cursor.skip("strictly? positive / natural") {
        Expression::Int(0).binary(Infix::Less, subject())
    } else if cursor.skip("non negative") {
        Expression::Int(0).binary(Infix::AtMost, subject())
    } else if cursor.skip("negative") {
        subject().binary(Infix::Less, Expression::Int(0))
    } else if cursor.skip("non|not zero") {
        subject().binary(Infix::Unequal, Expression::Int(0))
    } else if cursor.skip("even") {
        parity().binary(Infix::Equal, Expression::Int(0))
    } else if cursor.skip("odd") {
        parity().binary(Infix::Unequal, Expression::Int(0))
    } else if cursor.skip("prime") {
        subject().apply(Operation::Prime)
    } else if cursor.skip("pairwise|mutually? distinct") {
        cursor.skip("from each other / from one another");
        subject().apply(Operation::Distinct)
    } else if let Some(length) = cursor.after("length -?", number) {
        subject().apply(Operation::Length).binary(Infix::Equal, length)
    } else if cursor.skip("non|not empty") {
        Expression::Int(1).binary(Infix::AtMost, subject().apply(Operation::Length))
    } else {
        return order(cursor);
    };
    Some(vec![InputFact::Holds(condition)])
}

/// "strictly increasing". Plain "increasing" often allows ties.
fn order(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    let (is_rising, is_strict) = cursor.choose(&[
        ("non decreasing / increasing", (true, false)),
        ("non increasing / decreasing", (false, false)),
        ("strictly increasing", (true, true)),
        ("strictly decreasing", (false, true)),
    ])?;
    let key = if is_rising { Expression::SUBJECT } else { Expression::SUBJECT.negated() };
    let mut facts = vec![InputFact::Holds(key.apply(Operation::Sorted))];
    if is_strict {
        facts.push(InputFact::subject_keeps(Operation::Distinct));
    }
    Some(facts)
}

/// All that follows a noun and tells more about it.
pub fn modifiers(cursor: &mut TokenCursor) -> Vec<InputFact> {
    std::iter::from_fn(|| cursor.after(",? and? each? that|which?", modifier)).flatten().collect()
}

pub fn modifier(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    cursor.first_of(&[
        |cursor| cursor.after("of|with|have|whose", length),
        |cursor| {
            cursor.after(
                "only? consist only|solely|entirely? of|from|in / only? contain / made up? of",
                made_of,
            )
        },
        |cursor| cursor.after("of|with", made_of),
        |cursor| cursor.between("given|listed|sorted|follow|go? in the|a?", "order", order),
        |cursor| cursor.after("with|have|given|contain with?", decimals),
        |cursor| Some(InputFact::all_hold(bounds(cursor)?)),
        |cursor| Some(InputFact::all_hold(cursor.after("satisfy / such that", chain)?)),
        |cursor| {
            cursor.eat("without|no any? extra? leading zero / with|have|contain no leading zero")?;
            Some(vec![InputFact::subject_is(Quality::NoLeadingZero)])
        },
        |cursor| cursor.eat("separated by|with a? single? space|whitespace").map(|()| Vec::new()),
    ])
}

/// "length $n$", "a length of at most 100 characters", "even length"
fn length(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    cursor.skip("a|the");
    let facts = match cursor.after("length|size of|be?", amount) {
        Some(conditions) => InputFact::all_hold(conditions),
        None => cursor.between("a?", "length", adjective)?,
    };
    cursor.skip("character|letter");
    cursor.skip("each");
    Some(of_length(&facts))
}

fn of_length(facts: &[InputFact]) -> Vec<InputFact> {
    InputFact::about(facts, &[Expression::SUBJECT.apply(Operation::Length)])
}

/// "lowercase letters", "at most 100 characters", "$n$ digits"
fn made_of(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    let counted = |cursor: &mut TokenCursor| {
        let amount = InputFact::all_hold(amount(cursor)?);
        let head = head(cursor).filter(|head| head.noun == ValueNoun::Character && head.is_plural)?;
        let mut facts = of_length(&amount);
        facts.push(InputFact::subject_is(Quality::Text));
        facts
            .extend(head.facts.into_iter().filter(|fact| *fact != InputFact::subject_is(Quality::Character)));
        Some(facts)
    };
    cursor
        .attempt(counted)
        .or_else(|| Some(vec![InputFact::subject_is(Quality::Alphabet(alphabet(cursor)?))]))
}

/// "at most four digits after the decimal point"
fn decimals(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    cursor.skip("at most / exactly / up to / no|not greater than");
    let digits = u32::try_from(number(cursor)?.as_int()?).ok()?;
    cursor.eat("digit after the? decimal? point / decimal place|digit")?;
    Some(vec![InputFact::subject_is(Quality::Decimals(digits))])
}
