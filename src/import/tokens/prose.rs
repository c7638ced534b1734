//! The tokens of English text, with its formulas, code and quotations.

use super::{ProseToken, TokenKind, number, split_symbol, split_while, tex};

pub const QUOTES: &[(char, char)] = &[('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('«', '»')];

/// The ends of ordinal numbers, which all become `th`.
const ORDINALS: &[&str] = &["th", "st", "nd", "rd"];

/// Words that are written as one, as two, or with a hyphen. They become two.
const PREFIXES: &[&str] = &["non", "self", "multi"];

pub fn tokenize(text: &str, tokens: &mut Vec<ProseToken>) {
    let mut rest = text;
    loop {
        let is_spaced = rest.starts_with(char::is_whitespace);
        rest = rest.trim_start();
        if rest.is_empty() || tokens.len() > super::MAX_TOKENS {
            return;
        }
        rest = take(rest, is_spaced, tokens);
    }
}

fn take<'a>(text: &'a str, is_spaced: bool, tokens: &mut Vec<ProseToken>) -> &'a str {
    if let Some((formula, rest)) = enclosed(text, '$', '$') {
        tex::tokenize(formula, tokens);
        return without_ending(rest);
    }
    if let Some((quoted, rest)) = quotation(text, is_spaced || tokens.last().is_none_or(|it| it.is("(|-|,")))
    {
        tokens.push(ProseToken::new(TokenKind::Quoted, quoted));
        return without_ending(rest);
    }
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        return without_ending(number::take(text, tokens));
    }
    if text.starts_with(char::is_alphabetic) {
        return take_word(text, tokens);
    }
    let (symbol, rest) = split_symbol(text);
    let is_hyphen = matches!(symbol, "-" | "–");
    if is_hyphen && ORDINALS.contains(&split_while(rest, char::is_alphabetic).0) {
        return rest;
    }
    let is_dash = is_hyphen && is_spaced && rest.starts_with(' ');
    let symbol = match symbol {
        _ if is_dash => "—",
        "{" => r"\{",
        "}" => r"\}",
        _ => symbol,
    };
    tokens.push(ProseToken::new(TokenKind::Symbol, symbol));
    rest
}

fn enclosed(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    text.strip_prefix(open)?.split_once(close)
}

/// Code, with or without quotation marks around it, or a quotation that holds no formula.
fn quotation(text: &str, may_open: bool) -> Option<(&str, &str)> {
    if let Some(code) = enclosed(text, '`', '`') {
        return Some(code);
    }
    let (inside, rest) = QUOTES.iter().find_map(|&(open, close)| enclosed(text, open, close))?;
    match enclosed(inside, '`', '`') {
        Some((code, "")) => Some((code, rest)),
        _ if may_open && !inside.is_empty() && !inside.contains(['$', '`']) => Some((inside, rest)),
        _ => None,
    }
}

/// Drops the ending of a plural or a possessive, as in "$a_i$'s" and "two `x`s".
pub fn without_ending(text: &str) -> &str {
    let rest = ["'s", "’s", "s"].iter().find_map(|ending| text.strip_prefix(ending));
    rest.filter(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '\'')).unwrap_or(text)
}

pub fn take_word<'a>(text: &'a str, tokens: &mut Vec<ProseToken>) -> &'a str {
    let mut push = |kind, text| tokens.push(ProseToken::new(kind, text));
    let (word, rest) = split_while(text, |c| c.is_alphabetic());
    if let Some(rest) = ["i.e.", "i. e.", "I.e."].iter().find_map(|it| text.strip_prefix(it)) {
        push(TokenKind::Word, "ie");
        return rest;
    }
    if let Some(rest) = rest.strip_prefix("'t").or_else(|| rest.strip_prefix("’t")) {
        let verb = word.strip_suffix('n').unwrap_or(word);
        push(TokenKind::Word, if verb == "wo" { "will" } else { verb });
        push(TokenKind::Word, "not");
        return rest;
    }
    let prefix = PREFIXES.iter().find(|it| word.len() > it.len() + 3 && word.starts_with(*it));
    match prefix {
        Some(prefix) if !word.starts_with("multipl") => {
            push(TokenKind::Word, prefix);
            push(TokenKind::Word, &word[prefix.len()..]);
        }
        _ if ORDINALS.contains(&word) => push(TokenKind::Word, "th"),
        _ if rest.starts_with('_') || (word.len() == 1 && !matches!(word, "a" | "A")) => {
            push(TokenKind::Name, word);
        }
        _ => push(TokenKind::Word, word),
    }
    if word.eq_ignore_ascii_case("it") && without_ending(rest) != rest {
        push(TokenKind::Word, "is");
    }
    match rest.strip_prefix('-') {
        Some(next) if word.len() > 1 && next.starts_with(char::is_alphabetic) => next,
        _ => without_ending(rest),
    }
}
