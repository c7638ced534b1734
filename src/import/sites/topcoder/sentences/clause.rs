//! The grammar of a whole bullet: its clauses, and the names that they define.

use super::arithmetic::{int, linear, shift, split, substitute};
use super::characters::character;
use super::fact::{
    Fact, ParamMeasure, ParamPart, Property, Relation, Subject, first_length, is_index, measured,
};
use super::parser::{SentenceParser, require};
use super::quantity::{AT_LEAST, StatedRange};
use super::subject::{Noun, WITHIN};
use super::token::tokenize;
use super::values::each_once;
use crate::model::Signature;
use crate::schema::{Expr, Order};

/// No stock sentence is this long, or has this many parentheses. Both also limit how deep the grammar recurses.
const MAX_LENGTH: usize = 500;
const MAX_PARENTHESES: usize = 32;

/// Words before a clause that add nothing to it.
const LEAD_IN: &str =
    "it be guaranteed that / note that this also? imply that / that be , / i . e . ,? / in other word ,";

/// Everything that a bullet says, if all of it is understood.
pub fn read(signature: &Signature, bullet: &str) -> Option<Vec<Fact>> {
    require(bullet.len() <= MAX_LENGTH && bullet.matches('(').count() <= MAX_PARENTHESES)?;
    let tokens = tokenize(bullet)?;
    let mut parser = SentenceParser::new(signature, &tokens);
    let mut facts = parser.clause()?;
    while let Some(more) = parser.further_clause() {
        facts.extend(more);
    }
    parser.skip(".|; .?");
    require(parser.is_done())?;
    Some(with_definitions(&facts, &facts))
}

/// The facts, with each name replaced that `definitions` give one meaning.
pub fn with_definitions(facts: &[Fact], definitions: &[Fact]) -> Vec<Fact> {
    let meaning = |part: &Expr| {
        let mut meanings = definitions.iter().filter_map(|fact| match fact {
            Fact::Define(name, meaning) if name == part => Some(meaning),
            _ => None,
        });
        meanings.next().filter(|first| meanings.all(|other| other == *first)).cloned()
    };
    let define = |fact: &Fact| match fact {
        Fact::Compare(subject, relation, bound) => {
            let subject = match subject {
                Subject::Formula(formula) => Subject::Formula(substitute(formula, &meaning)),
                Subject::Measure(_) => subject.clone(),
            };
            Fact::Compare(subject, *relation, substitute(bound, &meaning))
        }
        Fact::Presume(a, b) => Fact::Presume(substitute(a, &meaning), substitute(b, &meaning)),
        _ => fact.clone(),
    };
    facts.iter().map(define).collect()
}

impl SentenceParser<'_> {
    fn further_clause(&mut self) -> Option<Vec<Fact>> {
        (self.after(",? and|where / .|;|,", Self::clause))
            .or_else(|| self.parenthesized(|p| p.after("where?", Self::clause)))
    }

    fn clause(&mut self) -> Option<Vec<Fact>> {
        let rules = [
            Self::definition,
            Self::diagonal,
            Self::symmetry,
            Self::statement,
            Self::first_row_statement,
            Self::none_is,
            Self::there_are,
            Self::neighbours,
            Self::inequalities,
            Self::no_two,
            Self::occurrences,
            Self::each_appears_once,
            Self::only_characters,
            Self::elements_of_strings,
        ];
        self.skip(LEAD_IN);
        let before = self.attempt(Self::for_all);
        self.skip(",|:");
        let mut facts = rules.into_iter().find_map(|rule| self.attempt(rule))?;
        self.skip("hold");
        if let Some(last) = before.or_else(|| self.after(",?", Self::for_all)).flatten() {
            // Only a range that covers the whole array can be left out.
            let length = ParamMeasure::Length(ParamPart::whole(facts.first()?.place()?.param));
            facts.push(Fact::Presume(length.name(self.signature)?, shift(last, 1)));
        }
        Some(facts)
    }

    /// "for each valid i and j", "for i between 0 and N - 1": the last index, if one is given.
    fn for_all(&mut self) -> Option<Option<Expr>> {
        self.eat("for each|any? valid|possible? pair|index|indice|value? of?")?;
        let indices = |p: &mut Self| p.list("and", Self::index);
        self.parenthesized(indices).or_else(|| indices(self))?;
        let Some((first, last)) = self.attempt(Self::span) else { return Some(None) };
        require(first == int(0))?;
        Some(Some(last))
    }

    /// "N is the number of elements in a"
    fn definition(&mut self) -> Option<Vec<Fact>> {
        self.skip("let");
        let name = self.free_name()?;
        let meaning = self.after("will? be equal to / will? be / = / denote|equal", Self::quantity)?;
        let is_size =
            matches!(ParamMeasure::named(linear(&meaning)?.0, self.signature)?, ParamMeasure::Length(_));
        require(is_size)?;
        Some(vec![Fact::Define(name, meaning)])
    }

    fn statement(&mut self) -> Option<Vec<Fact>> {
        let subjects = self.subjects()?;
        self.skip(",");
        self.predicates(&subjects)
    }

    /// "a[0] will contain between 1 and 50 characters"
    fn first_row_statement(&mut self) -> Option<Vec<Fact>> {
        let rows = self.first_row()?;
        let first = Subject::Formula(first_length(rows.name(self.signature)));
        let of_first = |fact| match fact {
            Fact::Compare(Subject::Measure(measure), relation, bound)
                if measure == ParamMeasure::Length(rows) =>
            {
                Some(Fact::Compare(first.clone(), relation, bound))
            }
            _ => None,
        };
        self.predicates(&[Subject::Measure(ParamMeasure::Value(rows))])?.into_iter().map(of_first).collect()
    }

    /// "no element of a will be greater than n"
    fn none_is(&mut self) -> Option<Vec<Fact>> {
        let subjects = self.after("no / none of", Self::subjects)?;
        self.after("will? be", Self::interval)?.negated()?.holds(&subjects, self.signature)
    }

    /// "there will be no duplicates in a" says what "a will contain no duplicates" does.
    fn there_are(&mut self) -> Option<Vec<Fact>> {
        self.eat("there will? always? be")?;
        let mut what = self.until(WITHIN)?;
        let facts = what.contents(&[Subject::Measure(ParamMeasure::Value(self.holder()?))])?;
        require(what.is_done())?;
        Some(facts)
    }

    /// "a[i] < a[i+1]"
    fn neighbours(&mut self) -> Option<Vec<Fact>> {
        let array = self.before("[ i ] will? be?", Self::param)?;
        let (relation, step) = self.comparison()?;
        require(self.param()? == array)?;
        let next = self.after("[", Self::sum)?;
        let is_next = next == shift(Expr::Param("i".into()), 1) && is_index(split(&next).0, self.signature);
        let order = match relation {
            Relation::AtMost => Order::Ascending,
            Relation::AtLeast => Order::Descending,
            Relation::Exactly => return None,
        };
        require(is_next && self.skip("]") && self.are_made_of(&[array], Noun::Number))?;
        let mut facts = vec![Fact::Has(array, Property::Sorted(order))];
        if step != 0 {
            facts.push(Fact::Has(array, Property::Distinct));
        }
        Some(facts)
    }

    /// "no two elements of a will be equal", "no character will appear in s more than once"
    fn no_two(&mut self) -> Option<Vec<Fact>> {
        const TWICE: &str = "greater than once / twice";
        let is_pair = self.choose(&[("no two|2 distinct?", true), ("no", false)])?;
        let noun = self.noun()?;
        let holder = match self.after("of|in", Self::holder) {
            Some(holder) if is_pair => self.eat("will? be the? same|equal|alike").map(|()| holder),
            Some(holder) => self.after("will? appear", |p| p.eat(TWICE)).map(|()| holder),
            None if is_pair => None,
            None => (self.after("will? appear", |p| p.after(TWICE, |p| p.after("in", Self::holder))))
                .or_else(|| self.after("will? appear in", |p| p.before(TWICE, Self::holder))),
        }?;
        require(self.are_made_of(&[holder], noun))?;
        Some(vec![Fact::Has(holder, Property::Distinct)])
    }

    /// "exactly one character in a will be 'S'", "'S' will appear exactly once in a"
    fn occurrences(&mut self) -> Option<Vec<Fact>> {
        let some_hold = |p: &mut Self| {
            let holder = p.after("at least one element of|in", Self::param)?;
            let c = p.after("will? contain at least one / will? contain", Self::counted_char)?;
            Some((StatedRange(vec![(AT_LEAST, int(1))]), c, holder))
        };
        let some_are = |p: &mut Self| {
            let amount = p.interval()?;
            p.after("of? the?", Self::noun).filter(|noun| *noun == Noun::Character)?;
            let holder = p.after("of|in", Self::holder)?;
            Some((amount, p.after("will? be", Self::counted_char)?, holder))
        };
        let appears = |p: &mut Self| {
            let c = p.before("will? appear", Self::counted_char)?;
            let before = p.after("in", Self::holder);
            let amount = p.times()?;
            Some((amount, c, before.or_else(|| p.after("in", Self::holder))?))
        };
        let (amount, c, holder) =
            self.attempt(some_hold).or_else(|| self.attempt(some_are)).or_else(|| appears(self))?;
        amount.holds(&[Subject::Measure(ParamMeasure::Count(holder, c))], self.signature)
    }

    /// "each integer between 1 and n will appear exactly once in a"
    fn each_appears_once(&mut self) -> Option<Vec<Fact>> {
        let span = self.before(",? will? appear", Self::integers)?;
        let array = (self.after("exactly once in", Self::param))
            .or_else(|| self.after("in", |p| p.before("exactly once", Self::param)))?;
        each_once(self, array, span)
    }

    /// "exactly once", "at most 3 times"
    fn times(&mut self) -> Option<StatedRange> {
        match self.attempt(|p| Some((p.comparison()?, p.choose(&[("once", 1), ("twice", 2)])?))) {
            Some((comparison, times)) => Some(StatedRange(vec![(comparison, int(times))])),
            None => self.before("time", Self::amount),
        }
    }

    /// "the only characters allowed in s are 'a' and 'b'"
    fn only_characters(&mut self) -> Option<Vec<Fact>> {
        let params = |p: &mut Self| p.list("and", Self::param);
        let (params, chars) = match self.after("the only allowed|valid? character allowed? in", params) {
            Some(params) => (params, self.after("will? be :?", Self::alphabet)?),
            None => {
                let chars = self.after("only", Self::alphabet)?;
                (self.after("will? be allowed in / will? appear in", params)?, chars)
            }
        };
        Some(params.into_iter().map(|param| Fact::Has(param, Property::Chars(chars.clone()))).collect())
    }

    /// "each element of s will be '+' or '-'": here a string's elements can only be its characters.
    fn elements_of_strings(&mut self) -> Option<Vec<Fact>> {
        let strings = self.after("each element of|in", |p| p.list("and", Self::param))?;
        self.eat("will? be")?;
        character(self, &measured(&strings, |string| ParamMeasure::Value(string.elements())))
    }

    /// One parameter, or each element of one.
    fn holder(&mut self) -> Option<ParamPart> {
        self.after("each|any element of", Self::param).map(ParamPart::elements).or_else(|| self.param())
    }
}
