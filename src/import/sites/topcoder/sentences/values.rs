//! What is said of values: their range, their choices and their order.
//!
//! Each function reads what may follow a verb, and is tried on a copy of the parser; see `predicate.rs`.

use super::arithmetic::{combine, shift};
use super::fact::{Fact, ParamMeasure, ParamPart, Property, Subject, all_have, places};
use super::parser::{SentenceParser, require};
use super::quantity::{AT_MOST, StatedRange};
use super::subject::Noun;
use super::token::Token;
use crate::model::{Type, Value};
use crate::schema::{Expr, Number, Operator, Order};

/// "between 1 and 50", "a positive integer less than n"
pub fn within(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let is_double =
        |subject: &Subject| subject.place().and_then(|at| at.ty(p.signature)) == Some(&Type::Double);
    let noun =
        if subjects.iter().any(is_double) { "number|value|double" } else { "number|value|integer|long" };
    let kind = p.attempt(|p| {
        p.skip("a");
        let sign = p.attempt(SentenceParser::interval);
        p.eat(noun).map(|()| sign)
    });
    let ends: Vec<_> =
        kind.flatten().into_iter().chain(p.attempt(SentenceParser::interval)).flat_map(|i| i.0).collect();
    require(!ends.is_empty())?;
    StatedRange(ends).holds(subjects, p.signature)
}

/// "one plus the length of s"
pub fn computed(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    // Before "and" or a comma, it may be the next clause's subject instead.
    let formula = p.quantity()?;
    require(p.is_done() || p.sees("."))?;
    StatedRange::exactly(formula).holds(subjects, p.signature)
}

/// "greater than n", after "not"
pub fn outside(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    p.interval()?.negated()?.holds(subjects, p.signature)
}

pub fn not_exceeding(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    StatedRange(vec![(AT_MOST, p.quantity()?)]).holds(subjects, p.signature)
}

/// "a value between 1 and 50"
pub fn valued(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    p.after("a? value", SentenceParser::interval)?.holds(subjects, p.signature)
}

/// "0, 1 or 2", "either \"RED\" or \"BLUE\""
pub fn listed(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let places = places(subjects)?;
    let is_choice = p.skip("one of the following value|string? :? / one of :?");
    p.skip("equal to");
    p.skip("either");
    let value = |p: &mut SentenceParser| match p.attempt(SentenceParser::quantity) {
        Some(Expr::Number(Number::Int(n))) => i64::try_from(n).ok().map(Value::Int),
        Some(_) => None,
        None => p.token(|token| match token {
            Token::Str(text) => Some(Value::Str((*text).to_owned())),
            _ => None,
        }),
    };
    let is_set = is_choice && p.skip("{");
    let values = p.list(if is_choice { "or|and" } else { "or" }, value)?;
    require(!is_set || p.skip("}"))?;
    // A lone string is more often a format than a value.
    let is_value = values.len() > 1 || matches!(values[0], Value::Int(_));
    let fits =
        |place: &ParamPart| place.ty(p.signature).is_some_and(|ty| values.iter().all(|value| value.is(ty)));
    require(is_value && places.iter().all(fits))?;
    Some(all_have(&places, &Property::OneOf(values)))
}

/// The array whose elements are the one subject. Of two arrays, it is unclear whether they count as one.
fn collection(subjects: &[Subject]) -> Option<ParamPart> {
    let [elements] = places(subjects)?.try_into().ok()?;
    elements.holder().filter(|holder| holder.depth == 0)
}

pub fn distinct(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    p.eat("pairwise|mutually? distinct")?;
    p.skip("from each other");
    Some(vec![Fact::Has(collection(subjects)?, Property::Distinct)])
}

/// "distinct elements"
pub fn all_distinct(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let noun = p.after("distinct", SentenceParser::noun)?;
    let places = places(subjects).filter(|places| places.len() == 1 && p.are_made_of(places, noun))?;
    Some(all_have(&places, &Property::Distinct))
}

/// "sorted in strictly ascending order". Only numbers have just one order.
pub fn sorted(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let arrays = collection(subjects).map(|array| vec![array]).or_else(|| places(subjects))?;
    p.skip("sorted|given|listed|ordered? in? a?");
    let is_strict = p.skip("strictly");
    let is_vague = p.sees("increasing|decreasing");
    let order = p.choose(&[
        ("ascending|increasing|nondescending|nondecreasing / non -? descending|decreasing", Order::Ascending),
        ("descending|decreasing|nonascending|nonincreasing / non -? ascending|increasing", Order::Descending),
    ])?;
    p.skip("order|sequence");
    let mut facts =
        all_have(&arrays, &if is_vague { Property::Monotone(order) } else { Property::Sorted(order) });
    if is_strict {
        facts.extend(all_have(&arrays, &Property::Distinct));
    }
    require(p.are_made_of(&arrays, Noun::Number))?;
    Some(facts)
}

/// "each integer between 1 and n exactly once"
pub fn permutation(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let is_once = p.skip("exactly one occurrence of / a permutation of");
    let span = p.attempt(SentenceParser::integers)?;
    require(is_once || p.skip(",? exactly once"))?;
    let [array] = places(subjects)?.try_into().ok()?;
    each_once(p, array, span)
}

/// That an array has each integer of a span once. It could have others too, unless its length says not.
pub fn each_once(p: &SentenceParser, array: ParamPart, (low, high): (Expr, Expr)) -> Option<Vec<Fact>> {
    let length = shift(combine(Operator::Subtract, high.clone(), low.clone())?, 1);
    let elements = Subject::Measure(ParamMeasure::Value(array.elements()));
    let mut facts = StatedRange::between(low, high).holds(&[elements], p.signature)?;
    facts.push(Fact::Presume(ParamMeasure::Length(array).name(p.signature)?, length));
    facts.push(Fact::Has(array, Property::Distinct));
    Some(facts)
}
