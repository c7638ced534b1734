//! The grammar of characters: "lowercase letters ('a'-'z'), spaces and '0' (zero)".
//!
//! Statements often name a class and then spell it out. The two must agree, or the bullet is left unread.

use std::collections::BTreeSet;

use super::parser::{SentenceParser, require};
use super::token::Token;
use crate::schema::{CharSet, Number};

type Chars = BTreeSet<char>;

const LETTERS: &str = "A-Za-z";

const CASES: &[(&str, &str)] = &[
    ("lowercase / lower -? case / small / lower -?", "a-z"),
    ("uppercase / upper -? case / capital / upper -?", "A-Z"),
];

const CLASSES: &[(&str, &str)] = &[
    ("non -? zero digit / nonzero|positive digit", "1-9"),
    ("decimal|numeric|numerical? digit / numeric", "0-9"),
    ("blank? space", " "),
    ("zero", "0"),
    ("one", "1"),
    ("period|dot", "."),
    ("comma", ","),
    ("colon", ":"),
    ("semicolon", ";"),
    ("dash|hyphen / minus sign?", "-"),
    ("plus sign?", "+"),
    ("asterisk|star", "*"),
    ("underscore", "_"),
    ("apostrophe", "'"),
    ("question mark", "?"),
    ("exclamation mark|point", "!"),
    ("hash|number|pound sign / hash", "#"),
    ("forward? slash", "/"),
    ("backslash", "\\"),
    ("parenthesis", "()"),
];

impl SentenceParser<'_> {
    pub fn alphabet(&mut self) -> Option<CharSet> {
        let item = |p: &mut Self| {
            p.skip("either");
            p.skip("one of");
            p.skip("the following character|symbol|punctuation? mark? :? / these :");
            p.attempt(Self::ascii_range).or_else(|| p.attempt(Self::spelled_out)).or_else(|| p.glossed())
        };
        let chars = self.union(item)?;
        self.parenthesized(|p| p.union(Self::described).filter(|gloss| *gloss == chars));
        Some(chars.into_iter().collect())
    }

    /// "ASCII values between 32 and 126"
    fn ascii_range(&mut self) -> Option<Chars> {
        self.skip("a? printable? character with|contain");
        require(self.skip("a? ascii value|code") || self.sees("between ascii"))?;
        let code = |p: &mut Self| {
            p.skip("ascii");
            p.token(|token| match token {
                Token::Number(Number::Int(code)) => u8::try_from(*code).ok().filter(u8::is_ascii),
                _ => None,
            })
        };
        let (first, last) = (self.after("between", code)?, self.after("and", code)?);
        require(first <= last)?;
        Some((first..=last).map(char::from).collect())
    }

    /// One character whose occurrences are counted: "'x'", "occurrence of the character 'x'".
    pub fn counted_char(&mut self) -> Option<char> {
        self.skip("occurrence each? of");
        let chars = self.glossed().filter(|chars| chars.len() == 1)?;
        chars.first().copied()
    }

    /// "the string \"ABC\"", "{'A', 'B', 'C'}"
    fn spelled_out(&mut self) -> Option<Chars> {
        self.skip("a|the? character? contained? from|in / the? character");
        self.skip("the set|string");
        let braced = self.after("{", |p| p.before("}", |p| p.union(Self::literals)));
        braced.or_else(|| {
            self.token(|token| match token {
                Token::Str(text) if is_plain_list(text) => Some(text.chars().collect()),
                _ => None,
            })
        })
    }

    /// Items that overlap are no list: in "a digit, '0' or '1'" the later ones narrow the first.
    fn union(&mut self, item: fn(&mut Self) -> Option<Chars>) -> Option<Chars> {
        let items = self.list("and|or", item)?;
        let all: Chars = items.iter().flatten().copied().collect();
        require(all.len() == items.iter().map(Chars::len).sum::<usize>())?;
        Some(all)
    }

    /// An item, with any gloss that agrees.
    fn glossed(&mut self) -> Option<Chars> {
        let mut ahead = *self;
        let is_quoted = ahead.class().is_none();
        let mut chars = self.described()?;
        let agrees = |gloss: &Chars| {
            // "'x' (a lowercase letter)" and "letters ('a'-'z')"
            let is_one_case = CASES.iter().any(|(_, case)| set(case) == *gloss) && chars == set(LETTERS);
            *gloss == chars || (is_quoted && chars.len() == 1 && gloss.is_superset(&chars)) || is_one_case
        };
        let gloss = |p: &mut Self| p.union(Self::described).filter(agrees);
        if let Some(gloss) = self.parenthesized(gloss).or_else(|| self.after(": / ,? i . e . ,?", gloss)) {
            chars.retain(|c| gloss.contains(c));
            self.skip("letter|character|digit");
        }
        Some(chars)
    }

    /// A class, literals, or a class that literals narrow: "a digit between '1' and '8'".
    fn described(&mut self) -> Option<Chars> {
        if let Some(bare) = self.attempt(Self::bare_range) {
            return Some(bare);
        }
        let class = self.attempt(Self::class);
        self.skip(if class.is_some() { "character" } else { "a|the? character|symbol?" });
        let chars = match (class, self.attempt(Self::literals)) {
            (Some(class), Some(literals)) => Some(literals).filter(|literals| literals.is_subset(&class))?,
            (class, literals) => class.or(literals)?,
        };
        self.skip("character|digit|letter|sign|symbol");
        Some(chars)
    }

    fn class(&mut self) -> Option<Chars> {
        self.skip("a|the");
        if let Some(class) = self.choose(CLASSES) {
            return Some(set(class));
        }
        self.skip("english|latin");
        let cases = self.list("and|or", |p| p.choose(CASES));
        if !self.skip("english|latin? letter") && cases.is_none() {
            return None;
        }
        self.skip("character? of|from the english|latin alphabet");
        Some(set(&cases.map_or(LETTERS.to_owned(), |cases| cases.concat())))
    }

    /// "'x'", "'a'-'z'", "between 'a' and 'z'", "'0', '1', ..., '9'"
    fn literals(&mut self) -> Option<Chars> {
        if let Some(bare) = self.attempt(Self::bare_range) {
            return Some(bare);
        }
        if self.skip("between") {
            return range(self.literal()?, self.after("and", Self::literal)?);
        }
        self.skip("from / in the range");
        let first = self.literal()?;
        let elided = |p: &mut Self| {
            let mut next = (first..).skip(1);
            while p.after(",", |p| p.literal().filter(|c| Some(*c) == next.next())).is_some() {}
            p.after(",? . . . ,?", Self::literal)
        };
        match self.after("-|to|through / . . .?", Self::literal).or_else(|| self.attempt(elided)) {
            Some(last) => range(first, last),
            None => Some([first].into()),
        }
    }

    /// "A-Z", "0-9"
    fn bare_range(&mut self) -> Option<Chars> {
        let end = |p: &mut Self| {
            p.token(|token| match token {
                Token::Word { text, .. } => text.parse().ok(),
                Token::Number(number) => number.to_string().parse().ok(),
                _ => None,
            })
        };
        let (first, last) = (end(self)?, self.after("-", end)?);
        // Letters may be names, as in "0-N", but not in a whole alphabet.
        let is_plain = matches!((first, last), ('0'..='9', '0'..='9') | ('a', 'z') | ('A', 'Z'));
        require(is_plain)?;
        range(first, last)
    }

    pub fn literal(&mut self) -> Option<char> {
        self.token(|token| match token {
            Token::Char(c) => Some(*c),
            Token::Str(text) => text.parse().ok(),
            _ => None,
        })
    }
}

/// Only digits, and letters of one case, have an order that everyone agrees on.
fn range(first: char, last: char) -> Option<Chars> {
    let kinds = [char::is_ascii_digit, char::is_ascii_lowercase, char::is_ascii_uppercase];
    require(first <= last && kinds.iter().any(|is| is(&first) && is(&last)))?;
    Some((first..=last).collect())
}

/// Whether each character stands for itself: there is no range, separator or escape among them.
fn is_plain_list(text: &str) -> bool {
    let is_range =
        |three: &[u8]| matches!(three, [a, b'-', b] if range(char::from(*a), char::from(*b)).is_some());
    let chars: Chars = text.chars().collect();
    chars.len() > 1
        && chars.len() == text.len()
        && !text.as_bytes().windows(3).any(is_range)
        && !text.contains(", ")
}

fn set(class: &str) -> Chars {
    class.parse::<CharSet>().iter().flat_map(CharSet::as_slice).copied().collect()
}
