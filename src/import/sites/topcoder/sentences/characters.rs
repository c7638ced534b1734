//! What is said of the characters in something: which they are, and how many of each.
//!
//! Each function reads what may follow a verb, and is tried on a copy of the parser; see `predicate.rs`.

use super::arithmetic::int;
use super::fact::{Fact, ParamMeasure, ParamPart, Property, Subject, all_have, measured, places};
use super::parser::{SentenceParser, require};
use super::quantity::StatedRange;
use super::subject::Noun;
use crate::model::Type;

/// That the places hold only these characters.
pub fn made_of(p: &SentenceParser, places: &[ParamPart], property: &Property) -> Option<Vec<Fact>> {
    let fact = |place: &ParamPart| {
        Some(Fact::Has(ParamPart::whole(place.characters(p.signature)?.param), property.clone()))
    };
    places.iter().map(fact).collect()
}

/// "a digit or '.'", of a character
pub fn character(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let chars = p.alphabet()?;
    let places =
        places(subjects).filter(|all| all.iter().all(|at| at.ty(p.signature) == Some(&Type::Char)))?;
    made_of(p, &places, &Property::Chars(chars))
}

/// "an ASCII value between 32 and 126", of a character
pub fn ascii(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    require(p.sees("a? ascii"))?;
    character(p, subjects)
}

/// "digits and spaces", after a verb that allows nothing else
pub fn only(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    p.skip("only");
    let chars = p.alphabet()?;
    p.skip("only / ,? in any order");
    made_of(p, &places(subjects)?, &Property::Chars(chars))
}

/// "digits only", "digits only ('0'-'9')"
pub fn marked_only(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let chars = p.before("only", SentenceParser::alphabet)?;
    p.parenthesized(|p| p.alphabet().filter(|gloss| *gloss == chars));
    made_of(p, &places(subjects)?, &Property::Chars(chars))
}

/// "exactly one 'S'", "exactly one occurrence each of 'S' and 'T'"
pub fn counted(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let (places, amount) = (places(subjects)?, p.amount()?);
    let chars =
        match p.after("occurrence each? of / of? each of", |p| p.list("and", SentenceParser::counted_char)) {
            Some(chars) => chars,
            None => vec![p.counted_char()?],
        };
    p.skip("each");
    let counts = chars.into_iter().flat_map(|c| measured(&places, |place| ParamMeasure::Count(place, c)));
    amount.holds(&counts.collect::<Vec<_>>(), p.signature)
}

pub fn no(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    p.eat("no")?;
    if p.skip("character other than") { only(p, subjects) } else { without(p, subjects) }
}

/// "duplicate elements" or "the character 'x'", after "no"
pub fn without(p: &mut SentenceParser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let places = places(subjects)?;
    if p.skip("duplicate") {
        let noun = p.noun().unwrap_or(Noun::Element);
        require(p.are_made_of(&places, noun))?;
        return Some(all_have(&places, &Property::Distinct));
    }
    let c = p.counted_char()?;
    StatedRange::exactly(int(0)).holds(&measured(&places, |place| ParamMeasure::Count(place, c)), p.signature)
}
