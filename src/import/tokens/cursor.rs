//! The position in a sentence that every rule of the grammar moves.
//!
//! A rule is a function from a cursor to an `Option`. One that gives `None` may leave the cursor anywhere;
//! [`TokenCursor::attempt`] puts it back. Attempts are counted, so that no text makes the rules backtrack for long.

use std::cell::Cell;

use super::{ProseToken, TokenKind};

/// About ten times what the longest real sentences take.
const MAX_ATTEMPTS: u32 = 40_000;

#[derive(Debug, Clone, Copy)]
pub struct TokenCursor<'a> {
    rest: &'a [ProseToken],
    attempts_left: &'a Cell<u32>,
}

/// Runs a rule from the first token. It gives nothing if it ran out of attempts on the way.
pub fn parse<T>(tokens: &[ProseToken], rule: impl FnOnce(&mut TokenCursor) -> Option<T>) -> Option<T> {
    let attempts_left = Cell::new(MAX_ATTEMPTS);
    let found = rule(&mut TokenCursor { rest: tokens, attempts_left: &attempts_left })?;
    (attempts_left.get() > 0).then_some(found)
}

impl<'a> TokenCursor<'a> {
    pub fn rest(&self) -> &'a [ProseToken] {
        self.rest
    }

    /// The tokens that were taken since the cursor stood at `start`.
    pub fn since(&self, start: Self) -> &'a [ProseToken] {
        &start.rest[..start.rest.len() - self.rest.len()]
    }

    pub fn peek(&self) -> Option<&'a ProseToken> {
        self.rest.first()
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.attempts_left.set(self.attempts_left.get().checked_sub(1)?);
        let mut trial = *self;
        let found = rule(&mut trial)?;
        *self = trial;
        Some(found)
    }

    /// What the first rule that fits gives.
    pub fn first_of<T>(&mut self, rules: &[fn(&mut TokenCursor) -> Option<T>]) -> Option<T> {
        rules.iter().find_map(|rule| self.attempt(rule))
    }

    /// Takes the next token, if it is as wanted.
    pub fn take_if(&mut self, is_wanted: impl FnOnce(&ProseToken) -> bool) -> Option<&'a ProseToken> {
        let (first, rest) = self.rest.split_first()?;
        if !is_wanted(first) {
            return None;
        }
        self.rest = rest;
        Some(first)
    }

    pub fn take_any(&mut self) -> Option<&'a ProseToken> {
        self.take_if(|_| true)
    }

    /// Takes a token of this kind, and gives its text.
    pub fn take(&mut self, kind: TokenKind) -> Option<&'a str> {
        self.take_if(|token| token.kind == kind).map(|token| token.text.as_str())
    }

    /// Takes a whole phrase or nothing.
    ///
    /// In `pattern`, lemmas stand between spaces. `a|b` is either of them, `a?` may be absent, and `a*` stands
    /// any number of times. ` / ` separates whole phrases, of which the first that fits is taken.
    pub fn eat(&mut self, pattern: &str) -> Option<()> {
        let mut trial = Some(*self);
        for item in pattern.split(' ') {
            match (&mut trial, item) {
                (Some(_), "/") => break,
                (None, "/") => trial = Some(*self),
                (Some(cursor), _) => {
                    if !cursor.eat_item(item) {
                        trial = None;
                    }
                }
                (None, _) => {}
            }
        }
        *self = trial?;
        Some(())
    }

    fn eat_item(&mut self, item: &str) -> bool {
        if let Some(lemmas) = item.strip_suffix('*') {
            while self.take_if(|token| token.is(lemmas)).is_some() {}
            return true;
        }
        let optional = item.strip_suffix('?');
        self.take_if(|token| token.is(optional.unwrap_or(item))).is_some() || optional.is_some()
    }

    /// [`TokenCursor::eat`], where either outcome will do.
    pub fn skip(&mut self, pattern: &str) -> bool {
        self.eat(pattern).is_some()
    }

    /// Whether the phrase comes next. Takes nothing.
    pub fn sees(mut self, pattern: &str) -> bool {
        self.skip(pattern)
    }

    /// Whether the phrase comes anywhere later. Takes nothing.
    pub fn sees_later(self, pattern: &str) -> bool {
        (0..self.rest.len()).any(|at| Self { rest: &self.rest[at..], ..self }.sees(pattern))
    }

    /// The meaning of the first phrase that comes next.
    pub fn choose<T: Clone>(&mut self, meanings: &[(&str, T)]) -> Option<T> {
        meanings.iter().find(|(pattern, _)| self.skip(pattern)).map(|(_, meaning)| meaning.clone())
    }

    /// A rule after a phrase, or nothing.
    pub fn after<T>(&mut self, pattern: &str, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        trial.eat(pattern)?;
        let found = trial.attempt(rule)?;
        *self = trial;
        Some(found)
    }

    /// A rule between two phrases, or nothing.
    pub fn between<T>(
        &mut self,
        open: &str,
        close: &str,
        rule: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        self.after(open, |cursor| {
            let found = rule(cursor)?;
            cursor.eat(close).map(|()| found)
        })
    }

    /// One or more items, with a phrase between each two.
    pub fn list<T>(&mut self, separator: &str, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = vec![self.attempt(&item)?];
        while let Some(next) = self.after(separator, &item) {
            items.push(next);
        }
        Some(items)
    }

    /// Takes parentheses with all that they hold, and gives a cursor over that.
    pub fn parentheses(&mut self) -> Option<Self> {
        let mut depth = 0;
        self.peek().filter(|token| token.is("("))?;
        let end = self.rest.iter().position(|token| {
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            depth == 0
        })?;
        let inside = Self { rest: &self.rest[1..end], ..*self };
        self.rest = &self.rest[end + 1..];
        Some(inside)
    }
}
