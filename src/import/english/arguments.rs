//! How a task brings in a function's arguments: "Given an `m x n` matrix `grid`", "a sorted array `a` of length `n`".
//!
//! Only sizes, order and distinctness are taken from such a phrase. Bounds are the Constraints section's to give.

use super::description::{adjective, description};
use super::fact::InputFact;
use crate::import::maths::{Expression, Infix, Operation, term};
use crate::import::tokens::{ProseToken, TokenCursor, TokenKind, parse};

/// Words of such a phrase that say nothing that the argument's type does not.
const IDLE: &str = "2 d / 2 @ / integer|string|character|boolean|binary|singly|linked|array|list|matrix|grid|word|number\
    |element|value|rectangular|square|dimensional|of|,|two|three";

/// What a sentence gives, and the words of it that were not used.
#[derive(Debug, Clone, Default)]
pub struct GivenArguments {
    /// Each argument's length, and then that of its rows.
    pub sizes: Vec<(String, Vec<Expression>)>,
    pub facts: Vec<InputFact>,
    pub rest: Vec<ProseToken>,
}

#[derive(Default)]
struct Phrase {
    sizes: Vec<Expression>,
    /// About [`Expression::SUBJECT`].
    facts: Vec<InputFact>,
}

pub fn read_arguments(tokens: &[ProseToken], parameters: &[String]) -> GivenArguments {
    let given = parse(tokens, |cursor| {
        let mut given = GivenArguments::default();
        while !cursor.is_done() {
            let Some((names, phrase)) = cursor.attempt(|cursor| phrase(cursor, parameters)) else {
                given.rest.extend(cursor.take_any().cloned());
                continue;
            };
            let subjects: Vec<Expression> = names.iter().map(|name| Expression::name(name)).collect();
            given.facts.extend(InputFact::about(&phrase.facts, &subjects));
            given.sizes.extend(names.into_iter().map(|name| (name, phrase.sizes.clone())));
        }
        Some(given)
    });
    given.unwrap_or_else(|| GivenArguments { rest: tokens.to_vec(), ..GivenArguments::default() })
}

fn phrase(cursor: &mut TokenCursor, parameters: &[String]) -> Option<(Vec<String>, Phrase)> {
    let name = |cursor: &mut TokenCursor| {
        let token =
            cursor.take_if(|token| token.kind == TokenKind::Name && parameters.contains(&token.text))?;
        (!cursor.sees("[|×|.length")).then(|| token.text.clone())
    };
    cursor.eat("a|two|three")?;
    let mut phrase = Phrase::default();
    while cursor.attempt(|cursor| before_name(cursor, &mut phrase)).is_some() {}
    let names = cursor.list(",? and / ,", name)?;
    while cursor.attempt(|cursor| after_name(cursor, &mut phrase)).is_some() {}
    Some((names, phrase))
}

fn before_name(cursor: &mut TokenCursor, phrase: &mut Phrase) -> Option<()> {
    if let Some(count) = cursor.between("of", "integer|string|number|element|word", count) {
        phrase.sizes = vec![count];
    } else if let Some(sizes) = cursor.attempt(|cursor| sizes(cursor).filter(|sizes| sizes.len() == 2)) {
        phrase.sizes = sizes;
    } else if !cursor.skip(IDLE) {
        phrase.facts.extend(quality(cursor)?);
    }
    Some(())
}

fn count(cursor: &mut TokenCursor) -> Option<Expression> {
    let count = term(cursor)?;
    cursor.skip("positive / non negative");
    Some(count)
}

fn after_name(cursor: &mut TokenCursor, phrase: &mut Phrase) -> Option<()> {
    cursor.skip(",");
    cursor.skip("both|each");
    if let Some(sizes) = cursor.after("of|with|have the? same|equal? length|size|dimension ,?", sizes) {
        phrase.sizes = sizes;
    } else if cursor.skip("of|contain / consist of") {
        if let Some(count) = cursor.attempt(term) {
            phrase.sizes = vec![count];
        }
        phrase.facts.extend(cursor.list(",?", quality).unwrap_or_default().concat());
        cursor.eat("integer|string|number|element|word|value")?;
    } else {
        cursor.skip("which|that? be|denote");
        let sorted = cursor.between("already? sorted in a?", "order", adjective);
        let facts =
            sorted.or_else(|| description(cursor).filter(|facts| facts.iter().any(is_permutation)))?;
        phrase.facts.extend(facts);
    }
    Some(())
}

fn is_permutation(fact: &InputFact) -> bool {
    *fact == InputFact::subject_keeps(Operation::Permutation)
}

/// An adjective, less any bound that it sets.
fn quality(cursor: &mut TokenCursor) -> Option<Vec<InputFact>> {
    if cursor.skip("sorted") {
        return Some(vec![InputFact::subject_keeps(Operation::Sorted)]);
    }
    let mut facts = adjective(cursor)?;
    facts.retain(|fact| {
        matches!(fact, InputFact::Holds(Expression::Call(Operation::Sorted | Operation::Distinct, _)))
    });
    Some(facts)
}

/// `n`, or `m x n`
fn sizes(cursor: &mut TokenCursor) -> Option<Vec<Expression>> {
    let start = *cursor;
    let size = term(cursor)?;
    let is_by = cursor.since(start).iter().any(|token| token.is("×"));
    match size.sides(Infix::Multiply) {
        Some(sides) if sides[0].as_name().is_some() && sides[1].children().is_empty() => Some(sides.to_vec()),
        // `3 x 3` has been multiplied out, and `2 * n` may be either.
        _ if is_by => None,
        _ => Some(vec![size]),
    }
}
