//! The grammar of what is spoken of: "a and b", "each character in each element of a", "the length of s".

use super::fact::{ParamMeasure, ParamPart, Subject, first_length};
use super::parser::{SentenceParser, require};
use crate::model::Type;
use crate::schema::Expr;

/// A word for the things in an array or a string.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Noun {
    Element,
    Character,
    Number,
    String,
}

/// Leads to the place where something is counted.
pub const WITHIN: &str = "among|within|across each the? element of / in";

impl SentenceParser<'_> {
    pub fn subjects(&mut self) -> Option<Vec<Subject>> {
        let group = |p: &mut Self| {
            let formula = p.attempt(|p| p.sum().filter(|sum| matches!(sum, Expr::Binary(..))));
            if let Some(formula) = formula {
                return Some(vec![Subject::Formula(formula)]);
            }
            let measures = (p.attempt(|p| p.sizes(Self::holders)))
                .or_else(|| Some(p.attempt(Self::group)?.into_iter().map(ParamMeasure::Value).collect()));
            match measures {
                Some(measures) => Some(measures.into_iter().map(Subject::Measure).collect()),
                None => Some(vec![Subject::Formula(p.free_name()?)]),
            }
        };
        // "Each" may start "each element", and "both" may be a parameter.
        let plain = self.list("and", group);
        Some(plain.or_else(|| self.after("both / each of", |p| p.list("and", group)))?.concat())
    }

    /// One number that the input gives: "n", "a[i]", "the length of s".
    pub fn reference(&mut self) -> Option<Expr> {
        if let Some(rows) = self.after("the? length of / the? number of character in|of", Self::first_row) {
            return Some(first_length(rows.name(self.signature)));
        }
        let one = |p: &mut Self| {
            let row = p.after("each|a|any|one element of|in", Self::param);
            Some(vec![row.map(ParamPart::elements).or_else(|| p.param())?])
        };
        let measure = match self.attempt(|p| p.sizes(one)) {
            Some(sizes) => sizes[0],
            None => ParamMeasure::Value(
                (self
                    .after("the|its corresponding element|value of|in", Self::param)
                    .map(ParamPart::elements))
                .or_else(|| self.attempt(Self::indexed))
                .or_else(|| self.named_param())?,
            ),
        };
        measure.name(self.signature)
    }

    /// "the length of …", "the number of elements in …", "the number of 'x' characters in …"
    fn sizes(&mut self, places: impl Fn(&mut Self) -> Option<Vec<ParamPart>>) -> Option<Vec<ParamMeasure>> {
        let signature = self.signature;
        let lengths = |places: Vec<ParamPart>| {
            let length =
                |place: ParamPart| place.elements().ty(signature).map(|_| ParamMeasure::Length(place));
            places.into_iter().map(length).collect()
        };
        if self.skip("the? length|size of") {
            return lengths(places(self)?);
        }
        for (open, close) in [("len|length|size (", ")"), ("‖", "‖"), ("", ". length|size")] {
            let call = |p: &mut Self| {
                require(open.is_empty() || p.skip(open))?;
                p.before(close, Self::param)
            };
            if let Some(place) = self.attempt(call) {
                return lengths(vec![place]);
            }
        }
        // A total over several parameters is their sum.
        let is_total = self.choose(&[("the? total number of", true), ("the? number of", false)])?;
        let places = |p: &mut Self| {
            places(p).filter(|places| !is_total || matches!(places[..], [ParamPart { depth: 0, .. }]))
        };
        if let Some(c) = self.attempt(Self::counted_char) {
            return Some(
                self.after(WITHIN, places)?.into_iter().map(|place| ParamMeasure::Count(place, c)).collect(),
            );
        }
        let noun = self.noun()?;
        lengths(self.after("in|of", places).filter(|places| self.are_made_of(places, noun))?)
    }

    /// A parameter, or the things in some.
    pub fn group(&mut self) -> Option<Vec<ParamPart>> {
        (self.attempt(Self::indexed).map(|place| vec![place]))
            .or_else(|| self.attempt(Self::members))
            .or_else(|| Some(vec![self.named_param()?]))
            .or_else(|| self.members_of_the_only())
    }

    /// "each element of a and b", "the characters in each element of a"
    fn members(&mut self) -> Option<Vec<ParamPart>> {
        self.skip("each|any of? the? / the|a");
        let noun = self.noun()?;
        self.eat("of|in")?;
        self.holders()?.into_iter().map(|holder| self.inside(holder, noun)).collect()
    }

    /// What follows "each element of": some parameters, or the things in some.
    fn holders(&mut self) -> Option<Vec<ParamPart>> {
        self.attempt(Self::members).or_else(|| {
            self.skip("both / each of");
            let param =
                |p: &mut Self| p.attempt(Self::indexed).or_else(|| p.after("of|in?", Self::named_param));
            let rows = |p: &mut Self| p.after("of|in each element of", Self::param).map(ParamPart::elements);
            self.list("and", |p| rows(p).or_else(|| param(p)))
        })
    }

    /// "each character", where only one parameter has any.
    fn members_of_the_only(&mut self) -> Option<Vec<ParamPart>> {
        // In capitals, the word would be a part of some format.
        let nouns = [("element", Noun::Element), ("character", Noun::Character)];
        let (_, noun) =
            self.after("each", |p| p.word(|word| nouns.into_iter().find(|(noun, _)| word == *noun)))?;
        let params = (0..self.signature.params.len()).map(ParamPart::whole);
        Some(params.filter_map(|param| self.inside(param, noun)).collect::<Vec<_>>())
            .filter(|all| all.len() == 1)
    }

    /// "a[i]", "element i of a", "the i-th element of a"
    fn indexed(&mut self) -> Option<ParamPart> {
        if self.signature.position("i").is_some() {
            return None;
        }
        let base =
            |p: &mut Self| p.parenthesized(|p| p.zero().and_then(|()| p.eat("-? based|indexed index?")));
        let spelled = |p: &mut Self| {
            let is_ordinal = p.choose(&[("element i", false), ("the? i -|^? th / the? ith", true)])?;
            base(p);
            require(!is_ordinal || p.skip("element"))?;
            p.after("of|in", Self::param)
        };
        let array = self.attempt(spelled).or_else(|| self.before("[ i ]", Self::param))?;
        base(self);
        self.inside(array, Noun::Element)
    }

    /// "the first element of a", "a[0]": the rows that it is the first of.
    pub fn first_row(&mut self) -> Option<ParamPart> {
        let spelled = |p: &mut Self| {
            p.eat("the first element").or_else(|| p.after("element", Self::zero))?;
            p.after("of|in", Self::param)
        };
        let subscripted = |p: &mut Self| {
            let grid = p.param()?;
            p.after("[", |p| p.before("]", Self::zero))?;
            Some(grid)
        };
        let grid = self.attempt(spelled).or_else(|| subscripted(self))?;
        self.inside(grid, Noun::String)
    }

    /// "n", "the integer n", "the value of n"
    fn named_param(&mut self) -> Option<ParamPart> {
        let leads = ["the value of", "the? integer|string|array", "the?"];
        leads.into_iter().find_map(|lead| self.after(lead, Self::param))
    }

    pub fn param(&mut self) -> Option<ParamPart> {
        let signature = self.signature;
        let position = self.word(|word| {
            // A sentence may give a name a capital, but `N` and `n` may be two things.
            let alike = signature.names().filter(|name| name.len() > 1 && name.eq_ignore_ascii_case(word));
            match alike.collect::<Vec<_>>()[..] {
                [only] => signature.position(only),
                _ => signature.position(word),
            }
        });
        position.map(ParamPart::whole)
    }

    pub fn noun(&mut self) -> Option<Noun> {
        self.choose(&[
            ("element", Noun::Element),
            ("character", Noun::Character),
            ("integer|number|value", Noun::Number),
            ("string", Noun::String),
        ])
    }

    /// Whether the noun is a word for the very elements of each place.
    pub fn are_made_of(&self, places: &[ParamPart], noun: Noun) -> bool {
        places.iter().all(|place| self.inside(*place, noun) == Some(place.elements()))
    }

    /// The things that the noun means in `holder`. Only characters are found at any depth: the
    /// "numbers" or "elements" of a string are parts of some format.
    fn inside(&self, holder: ParamPart, noun: Noun) -> Option<ParamPart> {
        let elements = holder.elements();
        let is_meant = match noun {
            Noun::Character => return elements.characters(self.signature),
            Noun::Element => matches!(holder.ty(self.signature)?, Type::Array(_)),
            Noun::Number => elements.is_number(self.signature),
            Noun::String => elements.ty(self.signature)? == &Type::String,
        };
        require(is_meant)?;
        Some(elements)
    }
}
