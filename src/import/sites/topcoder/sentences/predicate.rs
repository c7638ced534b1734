//! The grammar of what is said of a subject: "will contain between 1 and 50 elements", "are distinct".
//!
//! A verb decides which complements may follow. They are tried in order, and the first that ends the clause wins.

use super::characters::{ascii, character, counted, marked_only, no, only, without};
use super::fact::{Fact, ParamMeasure, Subject, places};
use super::parser::{SentenceParser, require};
use super::sizes::{longer, no_more_than, of_length, same_size, shaped, sized, string_of};
use super::values::{
    all_distinct, computed, distinct, listed, not_exceeding, outside, permutation, sorted, valued, within,
};

/// What may follow a verb.
type Complement = fn(&mut SentenceParser, &[Subject]) -> Option<Vec<Fact>>;

/// Each verb, with its complements in the order in which they are tried.
const VERBS: &[(&str, &[Complement])] = &[
    ("not|never be / cannot be", &[outside]),
    ("not|never exceed / cannot exceed", &[not_exceeding]),
    ("not|never contain any? / cannot contain any?", &[without, no_more_than]),
    (
        "may|can? only contain / only consist of / may|can? contain only / consist only|entirely|solely of",
        &[only, all_distinct],
    ),
    ("consist of / be composed|made|comprised up? of", &[sized, only]),
    ("contain", CONTAIN),
    ("be each|both|either|always?", BE),
    ("form|represent", &[sorted, permutation]),
    ("range|lie", &[within]),
    ("equal", &[listed]),
];

const CONTAIN: &[Complement] =
    &[same_size, sized, counted, of_length, valued, ascii, all_distinct, no, permutation, marked_only];

const BE: &[Complement] = &[
    sized,
    listed,
    within,
    character,
    distinct,
    sorted,
    same_size,
    longer,
    of_length,
    string_of,
    permutation,
    shaped,
    computed,
];

impl SentenceParser<'_> {
    /// One or more predicates. A later one may leave out its verb, or turn to the elements.
    pub fn predicates(&mut self, subjects: &[Subject]) -> Option<Vec<Fact>> {
        let mut complements = self.verb()?;
        let mut facts = self.complement(complements, subjects)?;
        let further = |p: &mut Self, complements: &mut &'static [Complement]| {
            let next = p.verb().unwrap_or(complements);
            let facts = p.complement(next, subjects)?;
            *complements = next;
            Some(facts)
        };
        while let Some(more) = self.after(",? and|but / ,", |p| further(p, &mut complements)) {
            facts.extend(more);
        }
        let of_elements = |p: &mut Self| {
            let elements = places(subjects)?.into_iter().map(|place| ParamMeasure::Value(place.elements()));
            let complements = p.verb().unwrap_or(BE);
            p.complement(complements, &elements.map(Subject::Measure).collect::<Vec<_>>())
        };
        facts.extend(self.after(",? each of which|them / , each", of_elements).into_iter().flatten());
        self.after(", each", |p| require(p.is_done() || p.sees(".")));
        Some(facts)
    }

    /// What may follow "will contain".
    pub fn contents(&mut self, subjects: &[Subject]) -> Option<Vec<Fact>> {
        self.complement(CONTAIN, subjects)
    }

    fn verb(&mut self) -> Option<&'static [Complement]> {
        self.attempt(|p| {
            // Statements often lose the "be" here.
            if p.sees("will between") {
                return p.eat("will").map(|()| BE);
            }
            while p.skip("will|each|both|always|also|either|do") {}
            p.choose(VERBS)
        })
    }

    /// The first complement that reaches the end of a clause.
    fn complement(&mut self, complements: &[Complement], subjects: &[Subject]) -> Option<Vec<Fact>> {
        let whole = |p: &mut Self, rule: &Complement| {
            let facts = rule(p, subjects)?;
            require(p.is_done() || p.sees(",|.|;|(|)|and|but|where|for|each"))?;
            Some(facts)
        };
        complements.iter().find_map(|rule| self.attempt(|p| whole(p, rule)))
    }
}
