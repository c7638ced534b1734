//! What is said of lengths and shapes.
//!
//! Each function reads what may follow a verb, and is tried on a copy of the parser; see `predicate.rs`.

use super::arithmetic::int;
use super::characters::{made_of, only};
use super::fact::{Fact, ParamMeasure, Property, Subject, all_have, first_length, measured, places};
use super::parser::{SentenceParser, require};
use super::quantity::{ABOVE, AT_LEAST, AT_MOST, BELOW, EXACTLY, StatedRange};
use super::subject::Noun;
use crate::model::Type;
use crate::schema::{Expr, Shape};

/// "between 1 and 50 elements", "exactly n distinct lowercase letters", "8 characters long"
pub fn sized(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let places = places(subjects)?;
    let amount = p.amount()?;
    let mut facts = amount.holds(&measured(&places, ParamMeasure::Length), p.signature)?;
    // "At least one digit" and "at most two distinct values" count some elements among others.
    let may_be_all = match &amount.0[..] {
        [(comparison, bound)] => *comparison == EXACTLY && *bound != int(1),
        _ => true,
    };
    if may_be_all && p.skip("distinct") {
        facts.extend(all_have(&places, &Property::Distinct));
    }
    let noun = match p.attempt(|p| p.alphabet().filter(|chars| may_be_all && chars.as_slice().len() > 1)) {
        Some(chars) => {
            facts.extend(made_of(p, &places, &Property::ImpliedChars(chars))?);
            Noun::Character
        }
        None => p.noun()?,
    };
    p.skip("long / in length / each");
    if noun == Noun::Element && p.are_made_of(&places, Noun::Character) {
        facts.extend(made_of(p, &places, &Property::Unseparated)?);
        return Some(facts);
    }
    require(p.are_made_of(&places, noun))?;
    Some(facts)
}

/// "a string of 1 to 50 digits"
pub fn string_of(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    require(places(subjects)?.iter().all(|at| at.ty(p.signature) == Some(&Type::String)))?;
    p.eat("a? string of|contain / a? string consisting of")?;
    p.attempt(|p| sized(p, subjects)).or_else(|| only(p, subjects))
}

/// "a length between 1 and 50", "of length n"
pub fn of_length(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let amount = p.after("of? a? length|size of?", SentenceParser::amount)?;
    p.skip("character");
    amount.holds(&measured(&places(subjects)?, ParamMeasure::Length), p.signature)
}

/// "the same number of elements", "the same length as s", "as many characters as a has elements"
pub fn same_size(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let (places, noun) = if let Some(places) = places(subjects) {
        let noun = p
            .after("exactly? the? same number|amount of / a? equal number of / exactly? as many", |p| {
                p.after("the?", SentenceParser::noun)
            });
        match noun {
            Some(noun) => require(p.are_made_of(&places, noun))?,
            None => p.eat("of? the? same|equal length|size / equally long / exactly as long")?,
        }
        (places, noun)
    } else {
        p.eat("the? same|equal")?;
        let length = |subject: &Subject| match subject {
            Subject::Measure(ParamMeasure::Length(place)) => Some(*place),
            _ => None,
        };
        (subjects.iter().map(length).collect::<Option<_>>()?, None)
    };
    let lengths = measured(&places, ParamMeasure::Length);
    if let [rows] = places[..]
        && p.after("as", |p| p.first_row().filter(|first| *first == rows)).is_some()
    {
        return Some(vec![Fact::Has(rows.holder()?, Property::Shape(Shape::Rectangular))]);
    }
    if p.skip("as") {
        return StatedRange::exactly(other_size(p, noun)?).holds(&lengths, p.signature);
    }
    let mut facts = match places[..] {
        [rows] => vec![Fact::Has(rows.holder()?, Property::Shape(Shape::Rectangular))],
        // The rows of two grids may be alike all together, or only in pairs.
        _ if places.iter().any(|place| place.depth > 0) => return None,
        _ => StatedRange::exactly(ParamMeasure::Length(places[0]).name(p.signature)?)
            .holds(&lengths[1..], p.signature)?,
    };
    let lead = ",? and this|that length|number will? be / ,? which will? be / ,?";
    if let Some(interval) =
        p.after(lead, SentenceParser::interval).or_else(|| p.parenthesized(SentenceParser::interval))
    {
        facts.extend(interval.holds(&lengths, p.signature)?);
    }
    Some(facts)
}

/// "longer than s", "at most as long as s"
pub fn longer(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let comparison = p.choose(&[
        ("strictly? longer than", ABOVE),
        ("strictly? shorter than", BELOW),
        ("at least as long as / no shorter than", AT_LEAST),
        ("at most as long as / no longer than", AT_MOST),
    ])?;
    let lengths = measured(&places(subjects)?, ParamMeasure::Length);
    StatedRange(vec![(comparison, other_size(p, None)?)]).holds(&lengths, p.signature)
}

/// "more elements than b", after "not"
pub fn no_more_than(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let noun = p.after("greater", SentenceParser::noun)?;
    let places = places(subjects).filter(|places| p.are_made_of(places, noun))?;
    let most = p.after("than", |p| other_size(p, Some(noun)))?;
    StatedRange(vec![(AT_MOST, most)]).holds(&measured(&places, ParamMeasure::Length), p.signature)
}

/// What follows "the same number of `noun` as".
fn other_size(p: &mut SentenceParser, noun: Option<Noun>) -> Option<Expr> {
    if let Some(rows) = p.attempt(SentenceParser::first_row) {
        return Some(first_length(rows.name(p.signature)));
    }
    let counted_in = |p: &mut SentenceParser| {
        p.skip("there be / the number of");
        Some((p.noun()?, p.after("in|of", SentenceParser::group)?))
    };
    let had_by = |p: &mut SentenceParser| {
        let places = p.group()?;
        let noun = p.after("contain", SentenceParser::noun).or(noun);
        p.skip("do|contain");
        Some((noun, places))
    };
    let (noun, places) =
        p.attempt(counted_in).map(|(noun, places)| (Some(noun), places)).or_else(|| had_by(p))?;
    let [place] = places.try_into().ok()?;
    require(noun.is_none_or(|noun| p.are_made_of(&[place], noun)))?;
    ParamMeasure::Length(place).name(p.signature)
}

/// "symmetric"
pub fn shaped(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    p.skip("a");
    let shape = p.choose(&[
        ("rectangular", Shape::Rectangular),
        ("square", Shape::Square),
        ("symmetric", Shape::Symmetric),
    ])?;
    p.skip("matrix|grid");
    Some(all_have(&places(subjects)?, &Property::Shape(shape)))
}
