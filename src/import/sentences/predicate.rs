//! The grammar of what is said of a subject: "will contain between 1 and 50 elements", "are distinct".

use super::arithmetic::{combine, int, shift};
use super::fact::{Fact, Measure, Place, Property, Relation, Subject, first_length};
use super::parser::Parser;
use super::quantity::{EXACTLY, Interval};
use super::subject::Noun;
use super::token::Token;
use crate::model::constraint::{Bound, Number, Operator, Order, Shape};
use crate::model::{Type, Value};

/// What may follow a verb.
type Complement = fn(&mut Parser, &[Subject]) -> Option<Vec<Fact>>;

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
    ("equal", &[listed]),
];

const CONTAIN: &[Complement] =
    &[same_size, sized, counted, of_length, valued, ascii, all_distinct, no, permutation, marked_only];

const BE: &[Complement] = &[
    sized,
    within,
    listed,
    character,
    distinct,
    sorted,
    same_size,
    of_length,
    string_of,
    permutation,
    shaped,
];

impl Parser<'_> {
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
            let elements = places(subjects)?.into_iter().map(|place| Measure::Value(place.elements()));
            let complements = p.verb().unwrap_or(BE);
            p.complement(complements, &elements.map(Subject::Measure).collect::<Vec<_>>())
        };
        facts.extend(self.after(",? each of which|them / , each", of_elements).into_iter().flatten());
        Some(facts)
    }

    /// What may follow "will contain".
    pub fn contents(&mut self, subjects: &[Subject]) -> Option<Vec<Fact>> {
        self.complement(CONTAIN, subjects)
    }

    fn verb(&mut self) -> Option<&'static [Complement]> {
        self.attempt(|p| {
            while p.skip("will|each|both|always|also|either|do") {}
            p.choose(VERBS)
        })
    }

    /// The first complement that reaches the end of a clause.
    fn complement(&mut self, complements: &[Complement], subjects: &[Subject]) -> Option<Vec<Fact>> {
        let is_whole = |p: &Self| p.is_done() || p.sees(",|.|;|(|)|and|but|where|for|each");
        complements.iter().find_map(|rule| self.attempt(|p| rule(p, subjects).filter(|_| is_whole(p))))
    }

    /// How many: an interval, or just a number.
    pub fn amount(&mut self) -> Option<Interval> {
        (self.attempt(Self::interval))
            .or_else(|| self.eat("a? single").map(|()| Interval::exactly(int(1))))
            .or_else(|| self.quantity().map(Interval::exactly))
    }
}

fn places(subjects: &[Subject]) -> Option<Vec<Place>> {
    subjects.iter().map(Subject::place).collect()
}

fn measured(places: &[Place], measure: impl Fn(Place) -> Measure) -> Vec<Subject> {
    places.iter().map(|place| Subject::Measure(measure(*place))).collect()
}

fn all_have(places: &[Place], property: &Property) -> Vec<Fact> {
    places.iter().map(|place| Fact::Has(*place, property.clone())).collect()
}

/// That the places hold only these characters.
fn made_of(p: &Parser, places: &[Place], property: &Property) -> Option<Vec<Fact>> {
    let fact =
        |place: &Place| Some(Fact::Has(Place::whole(place.characters(p.signature)?.param), property.clone()));
    places.iter().map(fact).collect()
}

/// The array whose elements are the one subject. Of two arrays, it is unclear whether they count as one.
fn collection(subjects: &[Subject]) -> Option<Place> {
    let [elements] = places(subjects)?.try_into().ok()?;
    elements.holder().filter(|holder| holder.depth == 0)
}

/// "between 1 and 50", "a positive integer less than n"
fn within(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let is_double =
        |subject: &Subject| subject.place().and_then(|at| at.ty(p.signature)) == Some(&Type::Double);
    let noun =
        if subjects.iter().any(is_double) { "number|value|double" } else { "number|value|integer|long" };
    let kind = p.attempt(|p| {
        p.skip("a");
        let sign = p.attempt(Parser::interval);
        p.eat(noun).map(|()| sign)
    });
    let ends: Vec<_> =
        kind.flatten().into_iter().chain(p.attempt(Parser::interval)).flat_map(|i| i.0).collect();
    Some(Interval(ends)).filter(|interval| !interval.0.is_empty())?.holds(subjects, p.signature)
}

/// "greater than n", after "not"
fn outside(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    p.interval()?.negated()?.holds(subjects, p.signature)
}

fn not_exceeding(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    Interval(vec![((Relation::AtMost, 0), p.quantity()?)]).holds(subjects, p.signature)
}

/// "a value between 1 and 50"
fn valued(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    p.after("a? value", Parser::interval)?.holds(subjects, p.signature)
}

/// "0, 1 or 2", "either \"RED\" or \"BLUE\""
fn listed(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let places = places(subjects)?;
    let is_choice = p.skip("one of the following value|string? :? / one of :?");
    p.skip("equal to");
    p.skip("either");
    let value = |p: &mut Parser| {
        let sign = if p.skip("-") { -1 } else { 1 };
        p.token(|token| match *token {
            Token::Number(Number::Int(n)) => i64::try_from(sign * n).ok().map(Value::Int),
            Token::Str(text) if sign == 1 => Some(Value::Str(text.to_owned())),
            _ => None,
        })
    };
    let values = p.list(if is_choice { "or|and" } else { "or" }, value)?;
    // A lone string is more often a format than a value.
    let is_value = values.len() > 1 || matches!(values[0], Value::Int(_));
    let fits =
        |place: &Place| place.ty(p.signature).is_some_and(|ty| values.iter().all(|value| value.is(ty)));
    (is_value && places.iter().all(fits)).then(|| all_have(&places, &Property::OneOf(values)))
}

/// "a digit or '.'", of a character
fn character(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let chars = p.alphabet()?;
    let places =
        places(subjects).filter(|all| all.iter().all(|at| at.ty(p.signature) == Some(&Type::Char)))?;
    made_of(p, &places, &Property::Chars(chars))
}

/// "an ASCII value between 32 and 126", of a character
fn ascii(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    p.sees("a? ascii").then(|| character(p, subjects))?
}

/// "digits and spaces", after a verb that allows nothing else
fn only(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    p.skip("only");
    let chars = p.alphabet()?;
    p.skip("only");
    made_of(p, &places(subjects)?, &Property::Chars(chars))
}

/// "digits only", "digits only ('0'-'9')"
fn marked_only(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let chars = p.alphabet().filter(|_| p.skip("only"))?;
    p.parenthesized(|p| p.alphabet().filter(|gloss| *gloss == chars));
    made_of(p, &places(subjects)?, &Property::Chars(chars))
}

/// "a string of 1 to 50 digits"
fn string_of(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    places(subjects)?.iter().all(|at| at.ty(p.signature) == Some(&Type::String)).then_some(())?;
    p.eat("a? string of|contain / a? string consisting of")?;
    p.attempt(|p| sized(p, subjects)).or_else(|| only(p, subjects))
}

/// "between 1 and 50 elements", "exactly n distinct lowercase letters", "8 characters long"
fn sized(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let places = places(subjects)?;
    let amount = p.amount()?;
    let mut facts = amount.holds(&measured(&places, Measure::Length), p.signature)?;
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
    p.are_made_of(&places, noun).then_some(facts)
}

/// "a length between 1 and 50", "of length n"
fn of_length(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let amount = p.after("of? a? length|size of?", Parser::amount)?;
    p.skip("character");
    amount.holds(&measured(&places(subjects)?, Measure::Length), p.signature)
}

/// "the same number of elements", "the same length as s", "as many characters as a has elements"
fn same_size(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let (places, noun) = if let Some(places) = places(subjects) {
        let noun = p
            .after("exactly? the? same number|amount of / a? equal number of / exactly? as many", |p| {
                p.after("the?", Parser::noun)
            });
        match noun {
            Some(noun) => p.are_made_of(&places, noun).then_some(())?,
            None => p.eat("of? the? same|equal length|size / equally long / exactly as long")?,
        }
        (places, noun)
    } else {
        p.eat("the? same|equal")?;
        let length = |subject: &Subject| match subject {
            Subject::Measure(Measure::Length(place)) => Some(*place),
            _ => None,
        };
        (subjects.iter().map(length).collect::<Option<_>>()?, None)
    };
    let lengths = measured(&places, Measure::Length);
    if let [rows] = places[..]
        && p.after("as", |p| p.first_row().filter(|first| *first == rows)).is_some()
    {
        return Some(vec![Fact::Has(rows.holder()?, Property::Shape(Shape::Rectangular))]);
    }
    if p.skip("as") {
        return Interval::exactly(other_size(p, noun)?).holds(&lengths, p.signature);
    }
    let mut facts = match places[..] {
        [rows] => vec![Fact::Has(rows.holder()?, Property::Shape(Shape::Rectangular))],
        _ if places.iter().any(|place| place.depth > 0) && noun.is_none() => return None,
        _ => Interval::exactly(Measure::Length(places[0]).name(p.signature)?)
            .holds(&lengths[1..], p.signature)?,
    };
    let lead = ",? and this|that length|number will? be / ,? which will? be / ,?";
    if let Some(interval) = p.after(lead, Parser::interval).or_else(|| p.parenthesized(Parser::interval)) {
        facts.extend(interval.holds(&lengths, p.signature)?);
    }
    Some(facts)
}

/// What follows "the same number of `noun` as".
fn other_size(p: &mut Parser, noun: Option<Noun>) -> Option<Bound> {
    if let Some(rows) = p.attempt(Parser::first_row) {
        return Some(first_length(rows.name(p.signature)));
    }
    let counted_in = |p: &mut Parser| {
        p.skip("there be / the number of");
        Some((p.noun()?, p.after("in|of", Parser::group)?))
    };
    let had_by = |p: &mut Parser| {
        let places = p.group()?;
        let noun = p.after("contain", Parser::noun).or(noun);
        p.skip("do|contain");
        Some((noun, places))
    };
    let (noun, places) =
        p.attempt(counted_in).map(|(noun, places)| (Some(noun), places)).or_else(|| had_by(p))?;
    let [place] = places.try_into().ok()?;
    noun.is_none_or(|noun| p.are_made_of(&[place], noun)).then(|| Measure::Length(place).name(p.signature))?
}

/// "more elements than b", after "not"
fn no_more_than(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let noun = p.after("greater", Parser::noun)?;
    let places = places(subjects).filter(|places| p.are_made_of(places, noun))?;
    let most = p.after("than", |p| other_size(p, Some(noun)))?;
    Interval(vec![((Relation::AtMost, 0), most)]).holds(&measured(&places, Measure::Length), p.signature)
}

/// "exactly one 'S'", "exactly one occurrence each of 'S' and 'T'"
fn counted(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let (places, amount) = (places(subjects)?, p.amount()?);
    let chars = match p.after("occurrence? each of / of each of", |p| p.list("and", Parser::counted_char)) {
        Some(chars) => chars,
        None => vec![p.counted_char()?],
    };
    p.skip("each");
    let counts = chars.into_iter().flat_map(|c| measured(&places, |place| Measure::Count(place, c)));
    amount.holds(&counts.collect::<Vec<_>>(), p.signature)
}

/// "distinct elements"
fn all_distinct(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let noun = p.after("distinct", Parser::noun)?;
    let places = places(subjects).filter(|places| places.len() == 1 && p.are_made_of(places, noun))?;
    Some(all_have(&places, &Property::Distinct))
}

fn no(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    p.after("no", |p| without(p, subjects))
}

/// "duplicate elements" or "the character 'x'", after "no"
fn without(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let places = places(subjects)?;
    if p.skip("duplicate") {
        let noun = p.noun().unwrap_or(Noun::Element);
        return p.are_made_of(&places, noun).then(|| all_have(&places, &Property::Distinct));
    }
    let c = p.counted_char()?;
    Interval::exactly(int(0)).holds(&measured(&places, |place| Measure::Count(place, c)), p.signature)
}

fn distinct(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    p.eat("pairwise|mutually? distinct")?;
    p.skip("from each other");
    Some(vec![Fact::Has(collection(subjects)?, Property::Distinct)])
}

/// "sorted in strictly ascending order". Only numbers have just one order.
fn sorted(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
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
    p.are_made_of(&arrays, Noun::Number).then_some(facts)
}

/// "each integer between 1 and n exactly once"
fn permutation(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let is_once = p.skip("exactly one occurrence of / a permutation of");
    let (low, high) = p.after("each? of? the? integer|number|value", Parser::span)?;
    if !is_once {
        p.eat(",? exactly once")?;
    }
    let arrays = places(subjects)?;
    let length = shift(combine(Operator::Subtract, high.clone(), low.clone())?, 1);
    let elements = measured(&arrays, |array| Measure::Value(array.elements()));
    let mut facts = Interval::between(low, high).holds(&elements, p.signature)?;
    facts.extend(Interval::exactly(length).holds(&measured(&arrays, Measure::Length), p.signature)?);
    facts.extend(all_have(&arrays, &Property::Distinct));
    Some(facts)
}

/// "symmetric"
fn shaped(p: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    p.skip("a");
    let shape = p.choose(&[
        ("rectangular", Shape::Rectangular),
        ("square", Shape::Square),
        ("symmetric", Shape::Symmetric),
    ])?;
    p.skip("matrix|grid");
    Some(all_have(&places(subjects)?, &Property::Shape(shape)))
}
