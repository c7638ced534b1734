//! The cursor that every rule of the grammar moves.
//!
//! A rule that returns `None` may leave the cursor anywhere; [`SentenceParser::attempt`] puts it back.

use super::token::Token;
use crate::model::Signature;

/// Fails a rule unless the condition holds: `require(list.len() > 1)?;`
pub fn require(condition: bool) -> Option<()> {
    if condition { Some(()) } else { None }
}

#[derive(Debug, Clone, Copy)]
pub struct SentenceParser<'a> {
    pub signature: &'a Signature,
    rest: &'a [Token<'a>],
}

impl<'a> SentenceParser<'a> {
    pub fn new(signature: &'a Signature, tokens: &'a [Token<'a>]) -> Self {
        Self { signature, rest: tokens }
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        let found = rule(&mut trial)?;
        *self = trial;
        Some(found)
    }

    /// Takes the next token, if `read` makes something of it.
    pub fn token<T>(&mut self, read: impl FnOnce(&'a Token<'a>) -> Option<T>) -> Option<T> {
        let (first, rest) = self.rest.split_first()?;
        let found = read(first)?;
        self.rest = rest;
        Some(found)
    }

    /// Takes a word as it is spelled, if `read` makes something of it.
    pub fn word<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        self.token(|token| match token {
            Token::Word { text, .. } => read(text),
            _ => None,
        })
    }

    /// Takes a whole phrase or nothing. In `pattern`, lemmas stand between spaces, `a|b` is either,
    /// `a?` may be absent, and ` / ` separates whole phrases, of which the first that fits is taken.
    pub fn eat(&mut self, pattern: &str) -> Option<()> {
        let step = |p: &mut Self, item: &str| {
            let (choices, is_optional) = item.strip_suffix('?').map_or((item, false), |item| (item, true));
            let fits = |token: &Token| choices.split('|').any(|choice| token.lemma() == Some(choice));
            let is_taken = p.token(|token| require(fits(token))).is_some();
            require(is_taken || is_optional)
        };
        let mut phrases = pattern.split(" / ");
        phrases.find_map(|phrase| self.attempt(|p| phrase.split(' ').try_for_each(|item| step(p, item))))
    }

    /// [`SentenceParser::eat`], where either outcome will do.
    pub fn skip(&mut self, pattern: &str) -> bool {
        self.eat(pattern).is_some()
    }

    /// Whether the phrase comes next. Takes nothing.
    pub fn sees(mut self, pattern: &str) -> bool {
        self.skip(pattern)
    }

    /// The meaning of the first phrase that comes next.
    pub fn choose<T: Copy>(&mut self, meanings: &[(&str, T)]) -> Option<T> {
        meanings.iter().find(|(pattern, _)| self.skip(pattern)).map(|(_, meaning)| *meaning)
    }

    /// A rule after a phrase, or nothing.
    pub fn after<T>(&mut self, pattern: &str, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.attempt(|p| p.eat(pattern).and_then(|()| rule(p)))
    }

    /// A rule and the phrase that follows it, or nothing.
    pub fn before<T>(&mut self, pattern: &str, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.attempt(|p| {
            let found = rule(p)?;
            p.eat(pattern)?;
            Some(found)
        })
    }

    /// A rule in parentheses, or nothing.
    pub fn parenthesized<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.after("(", |p| p.before(")", rule))
    }

    /// Takes everything up to a phrase, and the phrase. Gives a parser of what came before it.
    pub fn until(&mut self, pattern: &str) -> Option<Self> {
        let whole = *self;
        (0..whole.rest.len()).find_map(|at| {
            let (before, rest) = whole.rest.split_at(at);
            self.rest = rest;
            self.eat(pattern).map(|()| Self { rest: before, ..whole })
        })
    }

    /// One or more items, with commas or one of the `conjunctions` between them.
    pub fn list<T>(&mut self, conjunctions: &str, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let separator = format!(",? {conjunctions} / ,");
        let mut items = vec![self.attempt(&item)?];
        items.extend(std::iter::from_fn(|| self.after(&separator, &item)));
        Some(items)
    }
}
