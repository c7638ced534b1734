//! Where a number ends. Its thousands may be set apart by the same marks that stand between two numbers.

use super::{ProseToken, TokenKind, split_while};

const SEPARATORS: &[&str] = &[r"\,", r"\ ", r"\;", r"\!", "{,}", "~", ",", "'"];

/// Takes the number that `text` starts with, and gives the rest.
pub fn take<'a>(text: &'a str, tokens: &mut Vec<ProseToken>) -> &'a str {
    let (first, mut rest) = digits(text);
    let mut number = first.to_owned();
    let is_bound = tokens.last().is_some_and(|token| token.is("<=|<|exceed|most|than"));
    if first.len() <= 3 && !first.starts_with('0') {
        while let Some((group, after)) = next_thousands(rest, is_bound) {
            number += group;
            rest = after;
        }
    }
    if let Some((fraction, after)) = rest.strip_prefix('.').map(digits)
        && !fraction.is_empty()
    {
        number = format!("{number}.{fraction}");
        rest = after;
    }
    tokens.push(ProseToken::new(TokenKind::Number, &number));
    rest
}

fn digits(text: &str) -> (&str, &str) {
    split_while(text, |c| c.is_ascii_digit())
}

/// `1,000` is one number anywhere. `131,072` and `262,144` could each be two, unless they are a bound.
fn next_thousands(text: &str, is_bound: bool) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let after = SEPARATORS.iter().find_map(|mark| text.strip_prefix(mark)).unwrap_or(text);
    let (group, rest) = digits(after.trim_start());
    let starts_chain = [r"\l", "<", "≤", "≦"].iter().any(|it| rest.trim_start().starts_with(it));
    let is_thousands = group.starts_with('0') || (is_bound && !starts_chain);
    (group.len() == 3 && is_thousands).then_some((group, rest))
}
