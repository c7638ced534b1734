//! The grammar of alphabets: "lowercase English letters, digits and `?`".

use std::collections::BTreeSet;

use crate::import::tokens::{TokenCursor, TokenKind};

type CharacterSet = BTreeSet<char>;

const LOWERCASE: &str = "abcdefghijklmnopqrstuvwxyz";
const UPPERCASE: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

const CASES: &[(&str, &str)] =
    &[("lowercase / lower case?", LOWERCASE), ("uppercase / upper case?", UPPERCASE)];

const CLASSES: &[(&str, &str)] = &[
    ("non zero decimal? digit", "123456789"),
    ("binary digit / bit", "01"),
    ("decimal|arabic? digit", "0123456789"),
    ("space", " "),
    ("zero", "0"),
    ("period|dot", "."),
    ("comma", ","),
    ("hyphen|dash", "-"),
    ("underscore", "_"),
    ("asterisk", "*"),
    ("question mark", "?"),
    ("exclamation mark", "!"),
    ("parenthesis / round bracket", "()"),
];

pub fn alphabet(cursor: &mut TokenCursor) -> Option<CharacterSet> {
    cursor.skip("only|either|just?");
    cursor.skip("one of");
    cursor.skip("the follow character|letter? :?");
    let braced = cursor.between(r"the? character|letter? from|in? the? set? \{", r"\}", union);
    let chars = braced.or_else(|| union(cursor))?;
    cursor.skip("only");
    Some(chars)
}

fn union(cursor: &mut TokenCursor) -> Option<CharacterSet> {
    let items = cursor.list(",? and ÷ or / ,? and|or / ,", glossed)?;
    Some(items.into_iter().flatten().collect())
}

/// An item, narrowed by the characters that spell it out: "digits (`1`-`9`)", "letters `a` and `b`".
fn glossed(cursor: &mut TokenCursor) -> Option<CharacterSet> {
    cursor.skip("a|the");
    // The "letters `0` and `B`" need not be letters.
    if cursor.rest().get(1).is_some_and(|next| next.kind == TokenKind::Quoted) {
        cursor.skip("letter");
    }
    let Some(class) = cursor.attempt(class) else {
        cursor.skip("character|sign");
        let chars = literals(cursor)?;
        cursor.skip("character|letter|sign|digit");
        cursor.between("(", ")", remark);
        return Some(chars);
    };
    let spelled = |cursor: &mut TokenCursor| {
        cursor.skip("character|letter|digit");
        let items =
            cursor.list(",? and|or / ,", |cursor| literals(cursor).filter(|it| it.is_subset(&class)))?;
        Some(items.into_iter().flatten().collect())
    };
    let narrowed = cursor.between("(", ")", spelled).or_else(|| cursor.after(":?", spelled));
    Some(narrowed.unwrap_or(class))
}

/// What a character stands for, in a few plain words: "`.` (an empty cell)".
fn remark(cursor: &mut TokenCursor) -> Option<()> {
    cursor.take(TokenKind::Word)?;
    while cursor.take(TokenKind::Word).is_some() {}
    Some(())
}

fn class(cursor: &mut TokenCursor) -> Option<CharacterSet> {
    if cursor.take_if(|token| token.text == "ones").is_some() {
        return Some(['1'].into());
    }
    if cursor.skip("printable ascii character") {
        return Some((' '..='~').collect());
    }
    cursor.first_of(&[letters, |cursor| Some(cursor.choose(CLASSES)?.chars().collect())])
}

fn letters(cursor: &mut TokenCursor) -> Option<CharacterSet> {
    let count = cursor.after("first", |cursor| cursor.take(TokenKind::Number)?.parse::<usize>().ok());
    cursor.skip("english");
    let cases = cursor.list("and ÷ or / and|or|÷", |cursor| cursor.choose(CASES));
    let has_noun = cursor.skip("english? alphabet? letter / english alphabet|character / alphabet");
    if !(has_noun || cases.is_some() && cursor.skip("character")) {
        return None;
    }
    cursor.skip("of|from the? english alphabet");
    let cases = cases.unwrap_or_else(|| vec![LOWERCASE, UPPERCASE]);
    Some(cases.iter().flat_map(|case| case.chars().take(count.unwrap_or(usize::MAX))).collect())
}

/// "`x`", "`a`-`z`", "from `1` through `9`" or "`0`, `1`, ..., `9`"
fn literals(cursor: &mut TokenCursor) -> Option<CharacterSet> {
    if let Some(range) = cursor.attempt(range) {
        return Some(range);
    }
    Some([literal(cursor)?].into())
}

fn range(cursor: &mut TokenCursor) -> Option<CharacterSet> {
    let is_between = cursor.skip("between");
    cursor.skip("from / in the? range");
    let first = range_end(cursor)?;
    let mut next = (first..='z').skip(1);
    while cursor.after(",", |cursor| literal(cursor).filter(|c| Some(*c) == next.next())).is_some() {}
    cursor.eat(if is_between { "and|-" } else { "-|to|through|— / ,? ... ,? and|or?" })?;
    let last = range_end(cursor)?;
    cursor.skip(",? inclusive / ( inclusive )");
    // Only digits, and letters of one case, have an order that everyone agrees on.
    let kinds = [char::is_ascii_digit, char::is_ascii_lowercase, char::is_ascii_uppercase];
    (first < last && kinds.iter().any(|is| is(&first) && is(&last))).then(|| (first..=last).collect())
}

/// In `a-z` the letters need no quotation marks.
fn range_end(cursor: &mut TokenCursor) -> Option<char> {
    cursor.attempt(literal).or_else(|| cursor.take_any()?.text.parse().ok())
}

fn literal(cursor: &mut TokenCursor) -> Option<char> {
    let quoted = cursor.between("\"", "\"", |cursor| cursor.take_any()?.text.parse().ok());
    quoted.or_else(|| {
        let token = cursor.take_if(|token| matches!(token.kind, TokenKind::Quoted | TokenKind::Number))?;
        token.text.trim_matches(['\'', '"']).parse().ok()
    })
}
