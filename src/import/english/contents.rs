//! What a line is said to contain: "two integers $n$ and $k$", "$n$ distinct integers $a_1, \ldots, a_n$".

use super::bound::bounds;
use super::description::{Head, ValueNoun, head, modifiers};
use super::fact::{InputFact, Quality};
use super::subject::number;
use crate::import::maths::{Expression, Operation, Variable, series, variable};
use crate::import::tokens::{TokenCursor, TokenKind};

/// Values of one sort that stand next to each other.
#[derive(Debug, Clone, PartialEq)]
pub struct ToldItem {
    pub noun: ValueNoun,
    /// How many there are, if that is said.
    pub count: Option<Expression>,
    pub is_plural: bool,
    /// None where the statement gives them no name.
    pub names: Vec<Variable>,
    /// About [`Expression::SUBJECT`].
    pub facts: Vec<InputFact>,
}

impl ToldItem {
    /// Whether it is a few values, such as "three integers", of which some are yet to be named.
    pub(super) fn lacks_names(&self) -> bool {
        let is_series =
            self.names.iter().flat_map(|name| &name.indices).any(|it| matches!(it, Expression::Span(_)));
        let count = self.count.as_ref().and_then(Expression::as_int);
        !is_series && !self.names.is_empty() && count.is_some_and(|count| count > self.names.len() as i128)
    }

    pub fn named(names: Vec<Variable>) -> Self {
        Self { noun: ValueNoun::Number, count: None, is_plural: false, names, facts: Vec::new() }
    }
}

/// An item that is called by a noun for values, such as "integer".
pub fn item(cursor: &mut TokenCursor) -> Option<ToldItem> {
    cursor.skip("exactly|only|just?");
    cursor.skip("the|a");
    cursor.skip("space separated");
    let group = cursor.choose(&[("pair of", Expression::Int(2)), ("triple|triplet of", Expression::Int(3))]);
    let count = group.or_else(|| cursor.attempt(number));
    if let Some(item) = cursor.attempt(characters_within_bounds) {
        return Some(item);
    }
    let Head { noun, is_plural, facts } = head(cursor)?;
    // "The number of test cases" is what a value means.
    let is_counted = count.as_ref().is_some_and(|count| *count != Expression::Int(1));
    if noun == ValueNoun::Number
        && cursor.sees("of")
        && !is_counted
        && !facts.contains(&InputFact::subject_is(Quality::Integer))
    {
        return None;
    }
    let mut item = ToldItem { noun, count, is_plural, names: Vec::new(), facts };
    item.names = cursor.after("each? :|,?", names).unwrap_or_default();
    if noun == ValueNoun::Sequence {
        take_elements(cursor, &mut item);
    }
    item.facts.extend(modifiers(cursor));
    if item.names.is_empty() {
        item.names = cursor.after("each? :|,|—?", names).unwrap_or_default();
    }
    // "The letters `W` and `B`" are one text, however many they are.
    if item.noun == ValueNoun::Character && item.is_plural && item.count.is_none() {
        item.facts.retain(|fact| *fact != InputFact::subject_is(Quality::Character));
    }
    Some(item)
}

/// "at most 100 lowercase letters", which make one text.
fn characters_within_bounds(cursor: &mut TokenCursor) -> Option<ToldItem> {
    let lengths = InputFact::all_hold(bounds(cursor)?);
    let mut facts = head(cursor).filter(|head| head.noun == ValueNoun::Character)?.facts;
    facts.retain(|fact| *fact != InputFact::subject_is(Quality::Character));
    facts.extend(InputFact::about(&lengths, &[Expression::SUBJECT.apply(Operation::Length)]));
    Some(ToldItem { noun: ValueNoun::Text, facts, ..ToldItem::named(Vec::new()) })
}

/// What follows "a sequence": "of $n$ positive integers $a_1, \ldots, a_n$", "of length $n$".
fn take_elements(cursor: &mut TokenCursor, sequence: &mut ToldItem) {
    if let Some(length) = cursor.after("of length|size", number) {
        sequence.count = Some(length);
    } else if let Some(elements) = cursor.after(",? consist? of / contain", item) {
        sequence.facts.extend(elements.facts);
        sequence.count = elements.count;
        sequence.is_plural = true;
        sequence.noun = elements.noun;
        if !elements.names.is_empty() {
            sequence.names = elements.names;
        }
    }
}

/// Names alone, or after what they mean: "$n$ and $m$", "the number of test cases $t$".
pub fn bare_item(cursor: &mut TokenCursor) -> Option<ToldItem> {
    const MAX_WORDS: usize = 8;
    let start = *cursor;
    for _ in 0..MAX_WORDS {
        cursor.take_if(|token| {
            token.kind == TokenKind::Word && !token.is("line|follow|contain|be|and|description")
        });
    }
    // In "a genome of length $n$", the name is not the genome's.
    if matches!(cursor.since(start), [.., of, measure] if of.is("of") && measure.is("length|size")) {
        return None;
    }
    let names = cursor.after(",|:?", names)?;
    (cursor.is_done() || cursor.sees("(|.|,|—|:|;|and|denote|where|follow|followed"))
        .then(|| ToldItem::named(names))
}

/// "$u$, $v$ and $w$", "$a_1, a_2, \ldots, a_n$"
pub fn names(cursor: &mut TokenCursor) -> Option<Vec<Variable>> {
    let name = |cursor: &mut TokenCursor| {
        let name = variable(cursor)?;
        // "… and $n$ integers" begins another item, and "the $i$-th" is no name.
        let is_count = cursor.sees("+|-|×|th|line") || { *cursor }.attempt(head).is_some();
        (!is_count).then_some(Expression::Variable(name))
    };
    let names = series(cursor, ",? and / ,?", name)?;
    names.iter().map(|name| name.as_variable().cloned()).collect()
}
