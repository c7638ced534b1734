//! The grammar of one expression: sums, products, powers, subscripts, bars and functions.

use super::{Expression, Infix, Operation, Variable, series};
use crate::import::tokens::{TokenCursor, TokenKind};

/// No real bound comes near this many nodes, but nested sums could multiply them.
const MAX_NODES: usize = 200;

/// An expression, with its constants worked out.
pub fn term(cursor: &mut TokenCursor) -> Option<Expression> {
    Some(cursor.attempt(sum)?.simplified())
}

/// `n`, `a_i`, `a_{i,j}` or `a[i]`
pub fn variable(cursor: &mut TokenCursor) -> Option<Variable> {
    let name = cursor.take(TokenKind::Name)?.to_owned();
    let mut indices = Vec::new();
    let subscripts = |cursor: &mut TokenCursor| cursor.list(",?", subscript);
    while let Some(more) = cursor.between("_ {", "}", subscripts).or_else(|| bracketed_indices(cursor)) {
        indices.extend(more);
    }
    Some(Variable { name, indices })
}

/// The subscript of `a_{1N}` is not worked out, since it may be two.
fn subscript(cursor: &mut TokenCursor) -> Option<Expression> {
    let index = sum(cursor)?;
    match index.sides(Infix::Multiply) {
        Some(_) => Some(index),
        None => Some(index.simplified()),
    }
}

fn bracketed_indices(cursor: &mut TokenCursor) -> Option<Vec<Expression>> {
    cursor.peek().filter(|token| token.is_attached)?;
    cursor.between("[", "]", |cursor| cursor.list(",", term))
}

fn sum(cursor: &mut TokenCursor) -> Option<Expression> {
    let mut sum = match cursor.after("-", product) {
        Some(negative) => negative.negated(),
        None => product(cursor)?,
    };
    loop {
        if let Some(last) = cursor.after("+ ... +? / ... +", product) {
            sum = sum_of_series(&sum, &last)?;
        } else if let Some(next) = cursor.after("+", product) {
            sum = sum.binary(Infix::Add, next);
        } else if let Some(next) = cursor.after("-", product) {
            sum = sum.binary(Infix::Subtract, next);
        } else {
            return Some(sum);
        }
    }
}

/// `a_1 + a_2 + \dots + a_n`
fn sum_of_series(start: &Expression, last: &Expression) -> Option<Expression> {
    let mut terms: Vec<Expression> = start.operands(Infix::Add).into_iter().cloned().collect();
    series::close(&mut terms, last)?;
    let each = terms.pop().filter(|each| !matches!(each, Expression::Span(_)))?;
    terms.push(each.apply(Operation::Sum));
    Expression::join(Infix::Add, terms)
}

fn product(cursor: &mut TokenCursor) -> Option<Expression> {
    const OPERATORS: &[(&str, Infix)] =
        &[("×", Infix::Multiply), ("÷", Infix::Divide), ("mod", Infix::Remainder)];
    let written = |cursor: &mut TokenCursor| Some((cursor.choose(OPERATORS)?, power(cursor)?));
    let implied = |cursor: &mut TokenCursor| {
        cursor
            .peek()
            .filter(|token| token.is_attached && token.kind != TokenKind::Quoted && !token.is("‖"))?;
        Some((Infix::Multiply, power(cursor).filter(|it| !is_tuple(it))?))
    };
    let mut product = power(cursor)?;
    while let Some((operator, factor)) = cursor.attempt(written).or_else(|| cursor.attempt(implied)) {
        product = product.binary(operator, factor);
    }
    Some(product)
}

fn is_tuple(expr: &Expression) -> bool {
    matches!(expr, Expression::Call(Operation::Tuple, _))
}

fn power(cursor: &mut TokenCursor) -> Option<Expression> {
    let base = atom(cursor)?;
    Some(match cursor.between("^ {", "}", sum).or_else(|| cursor.after("^", number)) {
        Some(exponent) => base.binary(Infix::Power, exponent),
        None => base,
    })
}

fn atom(cursor: &mut TokenCursor) -> Option<Expression> {
    let token = cursor.peek()?;
    match (token.kind, token.lemma.as_str()) {
        (TokenKind::Number, _) => number(cursor),
        (TokenKind::Name, _) => {
            let variable = Expression::Variable(variable(cursor)?);
            Some(if cursor.skip(".length") { variable.apply(Operation::Length) } else { variable })
        }
        (TokenKind::Quoted, _) => {
            cursor.take(TokenKind::Quoted).map(|text| Expression::Text(text.to_owned()))
        }
        (_, "(") => parenthesized(cursor),
        (_, "‖") => Some(cursor.between("‖", "‖", sum)?.apply(Operation::Abs)),
        (_, "⌊") => rounded(&cursor.between("⌊", "⌋", sum)?, false),
        (_, "⌈") => rounded(&cursor.between("⌈", "⌉", sum)?, true),
        (_, r"\frac") => {
            let numerator = cursor.between(r"\frac {", "}", sum)?;
            Some(numerator.binary(Infix::Divide, cursor.between("{", "}", sum)?))
        }
        (_, "∑") => sigma(cursor),
        _ => call(cursor),
    }
}

fn number(cursor: &mut TokenCursor) -> Option<Expression> {
    Expression::number(cursor.take(TokenKind::Number)?)
}

fn parenthesized(cursor: &mut TokenCursor) -> Option<Expression> {
    let mut items = cursor.between("(", ")", |cursor| series(cursor, ",", sum))?;
    if items.len() == 1 { items.pop() } else { Some(Expression::Call(Operation::Tuple, items)) }
}

/// Only a quotient can be rounded.
fn rounded(quotient: &Expression, is_up: bool) -> Option<Expression> {
    let [mut dividend, divisor] = quotient.sides(Infix::Divide)?.clone();
    if is_up {
        dividend = dividend.binary(Infix::Add, divisor.shifted(-1));
    }
    Some(dividend.binary(Infix::Quotient, divisor))
}

fn call(cursor: &mut TokenCursor) -> Option<Expression> {
    use Operation::{Abs, Count, Gcd, Length, Max, Min, Sum};
    let function = cursor.choose(&[("min", Min), ("max", Max), ("gcd", Gcd)]).or_else(|| {
        // These are functions only in code, where the parenthesis touches them.
        cursor.rest().get(1).filter(|next| next.is_attached)?;
        cursor.choose(&[("abs", Abs), ("sum", Sum), ("len", Length), ("count", Count)])
    })?;
    let arguments = cursor.between(r"(|\{", r")|\}", |cursor| series(cursor, ",", sum))?;
    Some(Expression::Call(function, arguments))
}

/// `\sum a_i`, `\sum_i a_i` or `\sum_{i=1}^n a_i`
fn sigma(cursor: &mut TokenCursor) -> Option<Expression> {
    cursor.eat("∑")?;
    let limits = cursor.attempt(|cursor| {
        let index = Expression::name(cursor.between("_ {", "=", |cursor| cursor.take(TokenKind::Name))?);
        let first = term(cursor)?;
        Some((index, Expression::span(first, cursor.between("} ^ {", "}", term)?)))
    });
    cursor.between("_ {", "}", |cursor| cursor.take(TokenKind::Name));
    let mut each = product(cursor)?;
    if let Some((index, span)) = limits {
        each = each.replace(&index, &span);
    }
    (each.parts().len() <= MAX_NODES).then(|| each.apply(Operation::Sum))
}
