//! What a clause is about: "each of $A$ and $B$", "the length of $s$", "the sum of $n$ over all test cases".

use crate::import::maths::{Expression, Infix, Operation, Referent, series, term, variable};
use crate::import::tokens::{TokenCursor, TokenKind};

const NUMBERS: &[&str] =
    &["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

const DETERMINERS: &str = "each|all|both|the|this|of|any|given|input*";
const NOUNS: &str =
    "value|element|integer|number|string|array|sequence|pair|triple|tuple|point|coordinate|word";
const TEXT_NOUNS: &str = "string|word|line|row|name|pattern|text";

/// A formula, or a small number in words.
pub fn number(cursor: &mut TokenCursor) -> Option<Expression> {
    match NUMBERS.iter().position(|word| cursor.skip(word)) {
        Some(n) => Some(Expression::Int(n as i128)),
        None => term(cursor).filter(|it| !matches!(it, Expression::Text(_))),
    }
}

/// One or more, with commas or "and" between them.
pub fn subjects(cursor: &mut TokenCursor) -> Option<Vec<Expression>> {
    Some(cursor.list(",? and / , / as well as", subject)?.concat())
}

fn subject(cursor: &mut TokenCursor) -> Option<Vec<Expression>> {
    cursor.skip(DETERMINERS);
    cursor.first_of(&[sum, measure, occurrences, characters, at_position, counted, named, unnamed])
}

/// "the length of $s$", "the absolute values of all elements"
fn measure(cursor: &mut TokenCursor) -> Option<Vec<Expression>> {
    const MEASURES: &[(&str, Operation)] =
        &[("length|size", Operation::Length), ("absolute value", Operation::Abs)];
    let owner = cursor.choose(&[("its", Referent::Values), ("string|line|word", Referent::Text)]);
    let function = cursor.choose(MEASURES)?;
    let measured = match owner {
        Some(noun) => vec![Expression::Noun(noun)],
        None => cursor.after("of", operands)?,
    };
    Some(measured.into_iter().map(|it| it.apply(function)).collect())
}

/// The subjects after "of". In "the sum of $n$ and the sum of $m$", the second sum is not one of them.
fn operands(cursor: &mut TokenCursor) -> Option<Vec<Expression>> {
    let operand = |cursor: &mut TokenCursor| {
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

fn sum(cursor: &mut TokenCursor) -> Option<Vec<Expression>> {
    let is_plural = cursor.peek()?.is_plural();
    let addends =
        cursor.after("total? sum of? / total of", operands).or_else(|| cursor.after("total", measure))?;
    let scopes: Vec<bool> = std::iter::from_fn(|| cursor.attempt(scope)).collect();
    let function = if scopes.contains(&true) { Operation::Total } else { Operation::Sum };
    let sums = addends.into_iter().map(|addend| addend.apply(function));
    if is_plural { Some(sums.collect()) } else { Some(vec![Expression::join(Infix::Add, sums)?]) }
}

/// "over all test cases", "in one test case". Tells whether that is more than one test case.
pub fn scope(cursor: &mut TokenCursor) -> Option<bool> {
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
fn occurrences(cursor: &mut TokenCursor) -> Option<Vec<Expression>> {
    let counted = cursor.after("number of", counted_character)?;
    let texts = cursor.after("in|among", operands)?;
    Some(
        texts
            .into_iter()
            .map(|text| Expression::Call(Operation::Count, vec![text, counted.clone()]))
            .collect(),
    )
}

pub fn counted_character(cursor: &mut TokenCursor) -> Option<Expression> {
    cursor.skip("occurrence of");
    cursor.skip("the? character|letter|digit");
    let character = cursor.take(TokenKind::Quoted)?.parse::<char>().ok()?;
    cursor.skip("character");
    Some(Expression::Text(character.to_string()))
}

/// "each character of $s$", "these characters"
fn characters(cursor: &mut TokenCursor) -> Option<Vec<Expression>> {
    cursor.eat("character|letter")?;
    if cursor.peek()?.kind == TokenKind::Name {
        return named(cursor);
    }
    let texts = cursor.after("of|in", operands).unwrap_or_else(|| vec![Expression::Noun(Referent::Text)]);
    Some(texts.into_iter().map(|text| text.apply(Operation::Characters)).collect())
}

/// "first character of $s$", "$k$-th element of $a$"
fn at_position(cursor: &mut TokenCursor) -> Option<Vec<Expression>> {
    let is_last = cursor.skip("last");
    let is_end = is_last || cursor.skip("first");
    let position = if is_end { Expression::Int(1) } else { cursor.between("the?", "th", term)? };
    let whole = cursor.after("character|letter|element of|in the? string|array?", variable)?;
    let mut element = whole.clone();
    element.indices.push(if is_last {
        Expression::Variable(whole).apply(Operation::Length)
    } else {
        position
    });
    Some(vec![Expression::Variable(element)])
}

/// "$n$ strings $s_i$", "$n$ points"
fn counted(cursor: &mut TokenCursor) -> Option<Vec<Expression>> {
    number(cursor)?;
    cursor.peek().filter(|noun| noun.is(NOUNS) && noun.is_plural() && !noun.is("value"))?;
    cursor.first_of(&[named, unnamed])
}

/// "$a_1, \ldots, a_n$", "the values of $x_i$"
fn named(cursor: &mut TokenCursor) -> Option<Vec<Expression>> {
    while cursor.skip(NOUNS) {
        cursor.skip("in");
        cursor.skip(DETERMINERS);
    }
    let terms = series(cursor, ",", |cursor| term(cursor).filter(|it| !it.is_constant()))?;
    cursor.skip("value");
    if terms.iter().all(|it| matches!(it, Expression::Call(Operation::Tuple, _))) {
        cursor.skip("in the input");
    }
    Some(terms)
}

/// "the string", "all numbers in the input", "they"
fn unnamed(cursor: &mut TokenCursor) -> Option<Vec<Expression>> {
    let token = cursor.take_any()?;
    let is_of_input = cursor.skip("given? in|of|from the? input");
    let subject = match token.lemma.as_str() {
        "pattern" if token.is_plural() => Expression::Noun(Referent::Values),
        _ if token.is(TEXT_NOUNS) && token.is_plural() => Expression::Noun(Referent::AllTexts),
        _ if token.is(TEXT_NOUNS) => Expression::Noun(Referent::Text),
        "value" | "number" | "integer" if is_of_input => Expression::Noun(Referent::AllNumbers),
        "point" | "range" | "segment" => Expression::Noun(Referent::Values).apply(Operation::Tuple),
        "value" | "number" | "integer" | "element" | "coordinate" | "them" | "they" | "it" | "which" => {
            cursor.skip("of|in the|this given? array|sequence|line|list|matrix|table");
            Expression::Noun(Referent::Values)
        }
        _ => return None,
    };
    Some(vec![subject])
}
