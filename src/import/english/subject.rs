//! What a clause is about: "each of $A$ and $B$", "the length of $s$", "the sum of $n$ over all test cases".

use crate::import::maths::{Expr, Function, Noun, Operator, series, term, variable};
use crate::import::tokens::{Cursor, TokenKind};

const NUMBERS: &[&str] =
    &["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

const DETERMINERS: &str = "each|all|both|the|this|of|any|given|input*";
const NOUNS: &str =
    "value|element|integer|number|string|array|sequence|pair|triple|tuple|point|coordinate|word";
const TEXT_NOUNS: &str = "string|word|line|row|name|pattern|text";

/// A formula, or a small number in words.
pub fn number(cursor: &mut Cursor) -> Option<Expr> {
    match NUMBERS.iter().position(|word| cursor.skip(word)) {
        Some(n) => Some(Expr::Int(n as i128)),
        None => term(cursor).filter(|it| !matches!(it, Expr::Text(_))),
    }
}

/// One or more, with commas or "and" between them.
pub fn subjects(cursor: &mut Cursor) -> Option<Vec<Expr>> {
    Some(cursor.list(",? and / , / as well as", subject)?.concat())
}

fn subject(cursor: &mut Cursor) -> Option<Vec<Expr>> {
    cursor.skip(DETERMINERS);
    cursor.first_of(&[sum, measure, occurrences, characters, at_position, counted, named, unnamed])
}

/// "the length of $s$", "the absolute values of all elements"
fn measure(cursor: &mut Cursor) -> Option<Vec<Expr>> {
    const MEASURES: &[(&str, Function)] =
        &[("length|size", Function::Length), ("absolute value", Function::Abs)];
    let owner = cursor.choose(&[("its", Noun::Values), ("string|line|word", Noun::Text)]);
    let function = cursor.choose(MEASURES)?;
    let measured = match owner {
        Some(noun) => vec![Expr::Noun(noun)],
        None => cursor.after("of", operands)?,
    };
    Some(measured.into_iter().map(|it| it.apply(function)).collect())
}

/// The subjects after "of". In "the sum of $n$ and the sum of $m$", the second sum is not one of them.
fn operands(cursor: &mut Cursor) -> Option<Vec<Expr>> {
    let operand = |cursor: &mut Cursor| {
        if cursor.sees("the? sum|total") { None } else { subject(cursor) }
    };
    let mut operands = cursor.attempt(operand)?;
    while !cursor.sees(",? and? the length|size|absolute")
        && let Some(more) = cursor.after(",? and / ,", operand)
    {
        operands.extend(more);
    }
    Some(operands)
}

fn sum(cursor: &mut Cursor) -> Option<Vec<Expr>> {
    let is_plural = cursor.peek()?.is_plural();
    let addends =
        cursor.after("total? sum of? / total of", operands).or_else(|| cursor.after("total", measure))?;
    let scopes: Vec<bool> = std::iter::from_fn(|| cursor.attempt(scope)).collect();
    let function = if scopes.contains(&true) { Function::Total } else { Function::Sum };
    let sums = addends.into_iter().map(|addend| addend.apply(function));
    if is_plural { Some(sums.collect()) } else { Some(vec![Expr::join(Operator::Add, sums)?]) }
}

/// "over all test cases", "in one test case". Tells whether that is more than one test case.
pub fn scope(cursor: &mut Cursor) -> Option<bool> {
    cursor.eat("given|contained? over|across|in|for|among|of|on|within|from|per|by")?;
    if cursor.skip("each|one|a single? test? case") {
        return Some(false);
    }
    cursor.skip("each|all|one|a|the|of|single|given*");
    cursor.take(TokenKind::Name);
    cursor.choose(&[
        ("test? case / set of input|test data / input|test file|data? set? / data set / file", true),
        ("query|operation", false),
    ])
}

/// "the number of `#`s in $S$"
fn occurrences(cursor: &mut Cursor) -> Option<Vec<Expr>> {
    let counted = cursor.after("number of", counted_character)?;
    let texts = cursor.after("in|among", operands)?;
    Some(texts.into_iter().map(|text| Expr::Call(Function::Count, vec![text, counted.clone()])).collect())
}

pub fn counted_character(cursor: &mut Cursor) -> Option<Expr> {
    cursor.skip("occurrence of");
    cursor.skip("the? character|letter|digit");
    let character = cursor.take(TokenKind::Quoted)?.parse::<char>().ok()?;
    cursor.skip("character");
    Some(Expr::Text(character.to_string()))
}

/// "each character of $s$", "these characters"
fn characters(cursor: &mut Cursor) -> Option<Vec<Expr>> {
    cursor.eat("character|letter")?;
    if cursor.peek()?.kind == TokenKind::Name {
        return named(cursor);
    }
    let texts = cursor.after("of|in", operands).unwrap_or_else(|| vec![Expr::Noun(Noun::Text)]);
    Some(texts.into_iter().map(|text| text.apply(Function::Characters)).collect())
}

/// "first character of $s$", "$k$-th element of $a$"
fn at_position(cursor: &mut Cursor) -> Option<Vec<Expr>> {
    let is_last = cursor.skip("last");
    let is_end = is_last || cursor.skip("first");
    let position = if is_end { Expr::Int(1) } else { cursor.between("the?", "th", term)? };
    let whole = cursor.after("character|letter|element of|in the? string|array?", variable)?;
    let mut element = whole.clone();
    element.indices.push(if is_last { Expr::Variable(whole).apply(Function::Length) } else { position });
    Some(vec![Expr::Variable(element)])
}

/// "$n$ strings $s_i$", "$n$ points"
fn counted(cursor: &mut Cursor) -> Option<Vec<Expr>> {
    number(cursor)?;
    cursor.peek().filter(|noun| noun.is(NOUNS) && noun.is_plural() && !noun.is("value"))?;
    cursor.first_of(&[named, unnamed])
}

/// "$a_1, \ldots, a_n$", "the values of $x_i$"
fn named(cursor: &mut Cursor) -> Option<Vec<Expr>> {
    while cursor.skip(NOUNS) {
        cursor.skip("in");
        cursor.skip(DETERMINERS);
    }
    let terms = series(cursor, ",", |cursor| term(cursor).filter(|it| !it.is_constant()))?;
    cursor.skip("value");
    if terms.iter().all(|it| matches!(it, Expr::Call(Function::Tuple, _))) {
        cursor.skip("in the input");
    }
    Some(terms)
}

/// "the string", "all numbers in the input", "they"
fn unnamed(cursor: &mut Cursor) -> Option<Vec<Expr>> {
    let token = cursor.take_any()?;
    let is_of_input = cursor.skip("given? in|of|from the? input");
    let subject = match token.lemma.as_str() {
        "pattern" if token.is_plural() => Expr::Noun(Noun::Values),
        _ if token.is(TEXT_NOUNS) && token.is_plural() => Expr::Noun(Noun::AllTexts),
        _ if token.is(TEXT_NOUNS) => Expr::Noun(Noun::Text),
        "value" | "number" | "integer" if is_of_input => Expr::Noun(Noun::AllNumbers),
        "point" | "range" | "segment" => Expr::Noun(Noun::Values).apply(Function::Tuple),
        "value" | "number" | "integer" | "element" | "coordinate" | "them" | "they" | "it" | "which" => {
            cursor.skip("of|in the|this given? array|sequence|line|list|matrix|table");
            Expr::Noun(Noun::Values)
        }
        _ => return None,
    };
    Some(vec![subject])
}
