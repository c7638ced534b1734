//! The grammar of one expression: sums, products, powers, subscripts, bars and functions.

use super::{Expr, Function, Operator, Variable, series};
use crate::import::tokens::{Cursor, TokenKind};

/// No real bound comes near this many nodes, but nested sums could multiply them.
const MAX_NODES: usize = 200;

/// An expression, with its constants worked out.
pub fn term(cursor: &mut Cursor) -> Option<Expr> {
    Some(cursor.attempt(sum)?.simplified())
}

/// `n`, `a_i`, `a_{i,j}` or `a[i]`
pub fn variable(cursor: &mut Cursor) -> Option<Variable> {
    let name = cursor.take(TokenKind::Name)?.to_owned();
    let mut indices = Vec::new();
    let subscripts = |cursor: &mut Cursor| cursor.list(",?", subscript);
    while let Some(more) = cursor.between("_ {", "}", subscripts).or_else(|| bracketed_indices(cursor)) {
        indices.extend(more);
    }
    Some(Variable { name, indices })
}

/// The subscript of `a_{1N}` is not worked out, since it may be two.
fn subscript(cursor: &mut Cursor) -> Option<Expr> {
    let index = sum(cursor)?;
    match index.sides(Operator::Multiply) {
        Some(_) => Some(index),
        None => Some(index.simplified()),
    }
}

fn bracketed_indices(cursor: &mut Cursor) -> Option<Vec<Expr>> {
    cursor.peek().filter(|token| token.is_attached)?;
    cursor.between("[", "]", |cursor| cursor.list(",", term))
}

fn sum(cursor: &mut Cursor) -> Option<Expr> {
    let mut sum = match cursor.after("-", product) {
        Some(negative) => negative.negated(),
        None => product(cursor)?,
    };
    loop {
        if let Some(last) = cursor.after("+ ... +? / ... +", product) {
            sum = sum_of_series(&sum, &last)?;
        } else if let Some(next) = cursor.after("+", product) {
            sum = sum.binary(Operator::Add, next);
        } else if let Some(next) = cursor.after("-", product) {
            sum = sum.binary(Operator::Subtract, next);
        } else {
            return Some(sum);
        }
    }
}

/// `a_1 + a_2 + \dots + a_n`
fn sum_of_series(start: &Expr, last: &Expr) -> Option<Expr> {
    let mut terms: Vec<Expr> = start.operands(Operator::Add).into_iter().cloned().collect();
    series::close(&mut terms, last)?;
    let each = terms.pop().filter(|each| !matches!(each, Expr::Span(_)))?;
    terms.push(each.apply(Function::Sum));
    Expr::join(Operator::Add, terms)
}

fn product(cursor: &mut Cursor) -> Option<Expr> {
    const OPERATORS: &[(&str, Operator)] =
        &[("×", Operator::Multiply), ("÷", Operator::Divide), ("mod", Operator::Remainder)];
    let written = |cursor: &mut Cursor| Some((cursor.choose(OPERATORS)?, power(cursor)?));
    let implied = |cursor: &mut Cursor| {
        cursor
            .peek()
            .filter(|token| token.is_attached && token.kind != TokenKind::Quoted && !token.is("‖"))?;
        Some((Operator::Multiply, power(cursor).filter(|it| !is_tuple(it))?))
    };
    let mut product = power(cursor)?;
    while let Some((operator, factor)) = cursor.attempt(written).or_else(|| cursor.attempt(implied)) {
        product = product.binary(operator, factor);
    }
    Some(product)
}

fn is_tuple(expr: &Expr) -> bool {
    matches!(expr, Expr::Call(Function::Tuple, _))
}

fn power(cursor: &mut Cursor) -> Option<Expr> {
    let base = atom(cursor)?;
    Some(match cursor.between("^ {", "}", sum).or_else(|| cursor.after("^", number)) {
        Some(exponent) => base.binary(Operator::Power, exponent),
        None => base,
    })
}

fn atom(cursor: &mut Cursor) -> Option<Expr> {
    let token = cursor.peek()?;
    match (token.kind, token.lemma.as_str()) {
        (TokenKind::Number, _) => number(cursor),
        (TokenKind::Name, _) => variable(cursor).map(Expr::Variable),
        (TokenKind::Quoted, _) => cursor.take(TokenKind::Quoted).map(|text| Expr::Text(text.to_owned())),
        (_, "(") => parenthesized(cursor),
        (_, "‖") => Some(cursor.between("‖", "‖", sum)?.apply(Function::Abs)),
        (_, "⌊") => rounded(&cursor.between("⌊", "⌋", sum)?, false),
        (_, "⌈") => rounded(&cursor.between("⌈", "⌉", sum)?, true),
        (_, r"\frac") => {
            let numerator = cursor.between(r"\frac {", "}", sum)?;
            Some(numerator.binary(Operator::Divide, cursor.between("{", "}", sum)?))
        }
        (_, "∑") => sigma(cursor),
        _ => call(cursor),
    }
}

fn number(cursor: &mut Cursor) -> Option<Expr> {
    Expr::number(cursor.take(TokenKind::Number)?)
}

fn parenthesized(cursor: &mut Cursor) -> Option<Expr> {
    let mut items = cursor.between("(", ")", |cursor| series(cursor, ",", sum))?;
    if items.len() == 1 { items.pop() } else { Some(Expr::Call(Function::Tuple, items)) }
}

/// Only a quotient can be rounded.
fn rounded(quotient: &Expr, is_up: bool) -> Option<Expr> {
    let [mut dividend, divisor] = quotient.sides(Operator::Divide)?.clone();
    if is_up {
        dividend = dividend.binary(Operator::Add, divisor.shifted(-1));
    }
    Some(dividend.binary(Operator::Quotient, divisor))
}

fn call(cursor: &mut Cursor) -> Option<Expr> {
    let function =
        cursor.choose(&[("min", Function::Min), ("max", Function::Max), ("gcd", Function::Gcd)])?;
    let arguments = cursor.between(r"(|\{", r")|\}", |cursor| series(cursor, ",", sum))?;
    Some(Expr::Call(function, arguments))
}

/// `\sum a_i`, `\sum_i a_i` or `\sum_{i=1}^n a_i`
fn sigma(cursor: &mut Cursor) -> Option<Expr> {
    cursor.eat("∑")?;
    let limits = cursor.attempt(|cursor| {
        let index = Expr::name(cursor.between("_ {", "=", |cursor| cursor.take(TokenKind::Name))?);
        let first = term(cursor)?;
        Some((index, Expr::span(first, cursor.between("} ^ {", "}", term)?)))
    });
    cursor.between("_ {", "}", |cursor| cursor.take(TokenKind::Name));
    let mut each = product(cursor)?;
    if let Some((index, span)) = limits {
        each = each.replace(&index, &span);
    }
    (each.parts().len() <= MAX_NODES).then(|| each.apply(Function::Sum))
}
