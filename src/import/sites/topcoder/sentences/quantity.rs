//! The grammar of numbers: "10^9", "the number of elements in a, minus 1", "between 1 and N".

use super::arithmetic::{any_part, combine, int, negate, power, shift};
use super::fact::{Fact, ParamMeasure, Relation, Subject};
use super::parser::{SentenceParser, require};
use super::token::Token;
use crate::model::{Signature, Type};
use crate::schema::{Expr, Number, Operator};

const NUMBER_WORDS: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
];

/// A relation, and the step that makes a strict one inclusive.
pub type Inequality = (Relation, i128);

pub const AT_LEAST: Inequality = (Relation::AtLeast, 0);
pub const AT_MOST: Inequality = (Relation::AtMost, 0);
pub const ABOVE: Inequality = (Relation::AtLeast, 1);
pub const BELOW: Inequality = (Relation::AtMost, -1);
pub const EXACTLY: Inequality = (Relation::Exactly, 0);

pub const SIGNS: &[(&str, Inequality)] =
    &[("<=", AT_MOST), (">=", AT_LEAST), ("<", BELOW), (">", ABOVE), ("=", EXACTLY)];

const COMPARISONS: &[(&str, Inequality)] = &[
    ("at least / greater than? or equal to? / no|not less than", AT_LEAST),
    ("at most / less than? or equal to? / no|not greater than / up to", AT_MOST),
    ("strictly? greater than", ABOVE),
    ("strictly? less than", BELOW),
    ("exactly? equal to / exactly? the same as / exactly", EXACTLY),
];

/// What a number must keep to: "between 1 and 50", "less than n".
#[derive(Debug, Clone, PartialEq)]
pub struct StatedRange(pub Vec<(Inequality, Expr)>);

impl StatedRange {
    pub fn exactly(bound: Expr) -> Self {
        Self(vec![(EXACTLY, bound)])
    }

    pub fn between(low: Expr, high: Expr) -> Self {
        Self(vec![(AT_LEAST, low), (AT_MOST, high)])
    }

    /// All other numbers, if they too are an interval.
    pub fn negated(self) -> Option<Self> {
        let [(comparison, bound)] = self.0.try_into().ok()?;
        let opposite = match comparison {
            AT_LEAST => BELOW,
            AT_MOST => ABOVE,
            ABOVE => AT_MOST,
            BELOW => AT_LEAST,
            _ => return None,
        };
        Some(Self(vec![(opposite, bound)]))
    }

    /// That each subject lies within, if an inclusive bound in integer arithmetic can say just that.
    pub fn holds(&self, subjects: &[Subject], signature: &Signature) -> Option<Vec<Fact>> {
        let is_double =
            |measure| matches!(measure, ParamMeasure::Value(at) if at.ty(signature) == Some(&Type::Double));
        let is_fraction = |part: &Expr| {
            matches!(part, Expr::Number(Number::Float(_)))
                || ParamMeasure::named(part, signature).is_some_and(is_double)
        };
        let is_quotient = |part: &Expr| matches!(part, Expr::Binary(Operator::Divide, _));
        let fact = |subject: &Subject, &((relation, step), ref bound): &(Inequality, Expr)| {
            let is_whole = match subject {
                Subject::Measure(ParamMeasure::Value(place)) if !place.is_number(signature) => return None,
                Subject::Measure(measure) => !is_double(*measure),
                Subject::Formula(formula) if any_part(formula, &is_fraction) => return None,
                Subject::Formula(formula) if any_part(formula, &is_quotient) => return None,
                Subject::Formula(_) => true,
            };
            let bound = shift(bound.clone(), step);
            let rounds = match &bound {
                // Rounding down the last step of an upper bound loses no integer.
                Expr::Binary(Operator::Divide, sides) if is_whole && relation == Relation::AtMost => {
                    sides.iter().any(|side| any_part(side, &is_quotient))
                }
                _ => any_part(&bound, &is_quotient),
            };
            let is_fractional = any_part(&bound, &is_fraction);
            let is_exact = if is_whole { !is_fractional } else { step == 0 && relation != Relation::Exactly };
            require(is_exact && !rounds)?;
            Some(Fact::Compare(subject.clone(), relation, bound))
        };
        subjects.iter().flat_map(|subject| self.0.iter().map(move |end| fact(subject, end))).collect()
    }
}

impl SentenceParser<'_> {
    pub fn interval(&mut self) -> Option<StatedRange> {
        if let Some(comparison) =
            self.choose(&[("positive", ABOVE), ("non -? negative / nonnegative", AT_LEAST)])
        {
            return Some(StatedRange(vec![(comparison, int(0))]));
        }
        if let Some(comparison) = self.comparison() {
            return Some(StatedRange(vec![(comparison, self.quantity()?)]));
        }
        self.span().map(|(low, high)| StatedRange::between(low, high))
    }

    /// How many: an interval, or just a number.
    pub fn amount(&mut self) -> Option<StatedRange> {
        (self.attempt(Self::interval))
            .or_else(|| self.eat("a? single").map(|()| StatedRange::exactly(int(1))))
            .or_else(|| self.quantity().map(StatedRange::exactly))
    }

    /// "each integer between 1 and n"
    pub fn integers(&mut self) -> Option<(Expr, Expr)> {
        let first = |p: &mut Self| Some((int(1), p.before("positive integer", Self::quantity)?));
        self.after("each? of? the? integer|number|value", Self::span)
            .or_else(|| self.after("the first", first))
    }

    pub fn comparison(&mut self) -> Option<Inequality> {
        self.choose(COMPARISONS).or_else(|| self.choose(SIGNS))
    }

    /// Both ends of a range.
    pub fn span(&mut self) -> Option<(Expr, Expr)> {
        let (middle, end) = self.choose(&[
            ("in the? range of? [", (",", "]")),
            ("in the range between / in? between between?", ("and|to", "")),
            ("in the range of|from? / from", ("to|through", "")),
        ])?;
        let ends = (self.quantity()?, self.after(middle, Self::quantity)?);
        require(end.is_empty() || self.skip(end))?;
        Some(ends)
    }

    /// Arithmetic, with any gloss that agrees: "1,000,000,000 (10^9)".
    pub fn quantity(&mut self) -> Option<Expr> {
        let sum = self.sum()?;
        let gloss = |p: &mut Self| {
            p.skip("= / i . e . ,? / that be ,?");
            p.sum().filter(|gloss| *gloss == sum)
        };
        if self.parenthesized(gloss).is_none() && self.sees("=") {
            self.attempt(gloss);
        }
        Some(sum)
    }

    pub fn sum(&mut self) -> Option<Expr> {
        let operators = [("+ / ,? plus", Operator::Add), ("- / ,? minus", Operator::Subtract)];
        self.chain(&operators, Self::product)
    }

    fn product(&mut self) -> Option<Expr> {
        self.chain(&[("*|time", Operator::Multiply), ("/", Operator::Divide)], Self::factor)
    }

    fn chain(
        &mut self,
        operators: &[(&str, Operator)],
        operand: fn(&mut Self) -> Option<Expr>,
    ) -> Option<Expr> {
        let mut left = operand(self)?;
        while let Some(operator) = self.choose(operators) {
            left = combine(operator, left, operand(self)?)?;
        }
        Some(left)
    }

    fn factor(&mut self) -> Option<Expr> {
        if self.skip("-") {
            return negate(self.factor()?);
        }
        self.skip("+");
        let base = self.atom()?;
        // In "n(n-1)/2" the parentheses are a factor, not a gloss.
        let numerator = |p: &mut Self| {
            let factor = p.parenthesized(Self::sum)?;
            require(p.sees("/"))?;
            Some(factor)
        };
        if let Some(factor) = self.attempt(numerator) {
            return combine(Operator::Multiply, base, factor);
        }
        if self.skip("^") { power(&base, &self.factor()?) } else { Some(base) }
    }

    fn atom(&mut self) -> Option<Expr> {
        if self.sees("(") {
            return self.parenthesized(Self::sum);
        }
        let extremes = [("min|minimum (", Operator::Min), ("max|maximum (", Operator::Max)];
        let extreme = |p: &mut Self| {
            let call = Expr::binary(p.choose(&extremes)?, p.sum()?, p.after(",", Self::sum)?);
            p.eat(")").map(|()| call)
        };
        if let Some(call) = self.attempt(extreme) {
            return Some(call);
        }
        if let Some(terms) =
            self.after("the sum of", |p| p.list("and", Self::reference).filter(|terms| terms.len() > 1))
        {
            return terms.into_iter().reduce(|left, right| Expr::binary(Operator::Add, left, right));
        }
        (self.attempt(Self::reference).or_else(|| self.number()).or_else(|| self.free_name()))
            .or_else(|| self.eat("i").map(|()| Expr::Param("i".into())))
    }

    pub fn zero(&mut self) -> Option<()> {
        self.number().filter(|number| *number == int(0)).map(drop)
    }

    fn number(&mut self) -> Option<Expr> {
        let number = if self.sees("a million|billion") {
            self.skip("a");
            int(1)
        } else {
            self.numeral()?
        };
        match self.choose(&[("thousand", 1_000), ("million", 1_000_000), ("billion", 1_000_000_000)]) {
            Some(scale) => combine(Operator::Multiply, number, int(scale)),
            None => Some(number),
        }
    }

    fn numeral(&mut self) -> Option<Expr> {
        self.token(|token| match token {
            Token::Number(number) => Some(Expr::Number(*number)),
            _ => NUMBER_WORDS.iter().position(|word| token.lemma() == Some(word)).map(|n| int(n as i128)),
        })
    }

    /// A name that the statement brings in, such as `N`.
    pub fn free_name(&mut self) -> Option<Expr> {
        let signature = self.signature;
        self.word(|word| {
            let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
            let is_name = match letters.as_bytes() {
                [b'a' | b'i' | b'j'] => false,
                [letter] => letter.is_ascii_alphabetic(),
                _ => letters == "len",
            };
            require(is_name && signature.position(word).is_none())?;
            Some(Expr::Param(word.to_owned()))
        })
    }
}
