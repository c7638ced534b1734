//! The forms of a query, where prose gives them: "`1 l r` — adds …", "If $t = 2$, an integer $k$ follows".

use super::contents::{ToldItem, item, names};
use super::passage::PassageStep;
use crate::import::maths::{Variable, variable};
use crate::import::tokens::{ProseToken, TokenCursor, TokenKind};

/// "If $t = 1$, then the next two integers are $x$ and $y$"
pub fn conditional_form(cursor: &mut TokenCursor) -> Option<PassageStep> {
    cursor.after("if", variable)?;
    let literal = cursor.after("=", |cursor| cursor.take_any())?.text.clone();
    if !cursor.sees_later("follow|followed|next|remaining|rest|greater / line contain") {
        return None;
    }
    let is_lead =
        |token: &ProseToken| token.is(",") || (token.kind == TokenKind::Word && !token.is("integer|number"));
    while cursor.take_if(is_lead).is_some() {}
    cursor.eat("integer|number be|follow? in? the? line? :?")?;
    Some(PassageStep::Form { literal, items: vec![ToldItem::named(names(cursor)?)] })
}

/// "`1 l r`", "\"2 $x$\"", or "$3$ —" at the start of a sentence. `before` is the token that leads to it.
pub fn spelled_form(
    cursor: &mut TokenCursor,
    is_start: bool,
    before: Option<&ProseToken>,
) -> Option<PassageStep> {
    let is_code = cursor.peek()?.kind == TokenKind::Quoted;
    let (literal, names) = literal_and_names(cursor)?;
    if names.is_empty() {
        let is_explained = is_start && cursor.sees("\"? —|:");
        return is_explained.then(|| PassageStep::Form { literal, items: Vec::new() });
    }
    let is_led = before.is_some_and(|token| token.is("\"|:|form|format|either|or|as|line|like"));
    (is_start || is_led || is_code)
        .then(|| PassageStep::Form { literal, items: vec![ToldItem::named(names)] })
}

/// A literal and the names after it, which may all be one piece of code.
fn literal_and_names(cursor: &mut TokenCursor) -> Option<(String, Vec<Variable>)> {
    let first = cursor.take_if(|it| {
        matches!(it.kind, TokenKind::Number | TokenKind::Quoted) || it.is("+|-|!") || it.text == "?"
    })?;
    let mut words = first.text.split_whitespace();
    let literal = words.next()?.to_owned();
    let name = |word: &str| {
        let is_name = word.len() <= 3 && word.chars().all(|c| c.is_ascii_alphabetic());
        is_name.then(|| Variable { name: word.to_owned(), indices: Vec::new() })
    };
    let mut names: Vec<Variable> = words.map(name).collect::<Option<_>>()?;
    while let Some(name) = cursor.attempt(variable) {
        names.push(name);
    }
    // "$2n$ lines" and "$2k + 1$" are arithmetic.
    let is_arithmetic = cursor.sees("line|+|-|×|^|th|<=|=") || item(&mut { *cursor }).is_some();
    (!is_arithmetic).then_some((literal, names))
}
