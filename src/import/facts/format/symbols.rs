//! Which fields a symbol of the statement may stand for.
//!
//! Authors are loose with subscripts: `A`, `A_i` and `A_1` may all be one array, and `A_i` may be each of
//! `A_1`, `A_2` and `A_3`. The closest fits are the meanings.

use super::InputField;
use crate::import::maths::{Expression, Infix, Variable};

#[derive(Debug, Clone, PartialEq)]
pub struct SymbolMeaning {
    pub field: usize,
    /// The mention's subscripts that pick among the field's own values, in place of naming it.
    pub positions: Vec<Expression>,
    /// The subscripts that stand for a fixed one of the field's: `i` for 2, if `A_i` means `A_2`.
    pub bindings: Vec<(Expression, Expression)>,
}

/// From the closest fit to the loosest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    ByPosition,
    OtherSubscripts,
    OtherCase,
}

pub fn meanings(mention: &Variable, fields: &[InputField]) -> Vec<SymbolMeaning> {
    let fits: Vec<(Fit, SymbolMeaning)> =
        fields.iter().enumerate().filter_map(|(id, it)| fit(mention, id, it)).collect();
    let closest = fits.iter().map(|(fit, _)| *fit).min();
    fits.into_iter().filter(|(fit, _)| Some(*fit) == closest).map(|(_, meaning)| meaning).collect()
}

fn fit(mention: &Variable, id: usize, field: &InputField) -> Option<(Fit, SymbolMeaning)> {
    let symbol = &field.symbol;
    if !mention.name.eq_ignore_ascii_case(&symbol.name)
        || (mention.name != symbol.name && mention.name == "i")
    {
        return None;
    }
    let indices = match split_subscript(&mention.indices) {
        Some(split) if symbol.indices.len() == 2 => split,
        _ => split_letters(&mention.indices),
    };
    let mut meaning = SymbolMeaning { field: id, positions: Vec::new(), bindings: Vec::new() };
    let mut fit = if indices.len() == symbol.indices.len() { Fit::Exact } else { Fit::OtherSubscripts };
    for (at, index) in indices.iter().enumerate() {
        match symbol.indices.get(at) {
            None | Some(Expression::Span(_)) => {
                meaning.positions.push(index.simplified());
                fit = fit.max(if index.is_constant() { Fit::ByPosition } else { Fit::Exact });
            }
            Some(fixed) if fixed == index => {}
            Some(fixed) if is_running_letter(index) || matches!(index, Expression::Span(_)) => {
                meaning.bindings.push((index.clone(), fixed.clone()));
                fit = fit.max(Fit::ByPosition);
            }
            Some(_) => return None,
        }
    }
    Some((if mention.name == symbol.name { fit } else { Fit::OtherCase }, meaning))
}

pub fn is_running_letter(index: &Expression) -> bool {
    matches!(index.as_name(), Some("i" | "j" | "k"))
}

/// `a_{ij}` as `a_{i,j}`.
pub fn split_letters(indices: &[Expression]) -> Vec<Expression> {
    let split = split_subscript(indices)
        .filter(|split| split.iter().any(is_running_letter) && !split[0].is_constant());
    split.unwrap_or_else(|| indices.to_vec())
}

/// One subscript that could be two: `11`, `1W`, `H1` or `ij`.
pub fn split_subscript(indices: &[Expression]) -> Option<Vec<Expression>> {
    match indices {
        &[Expression::Int(n @ 10..=99)] => Some(vec![Expression::Int(n / 10), Expression::Int(n % 10)]),
        [Expression::Variable(it)] if it.name.len() == 2 && it.name.is_ascii() => Some(vec![
            Expression::name(&it.name[..1]),
            Expression::Variable(Variable { name: it.name[1..].into(), ..it.clone() }),
        ]),
        [product] => product.sides(Infix::Multiply).map(|sides| sides.to_vec()),
        _ => None,
    }
}

/// With `HW` as `H * W`, where no field has that name.
pub fn split_products(expr: &Expression, fields: &[InputField]) -> Expression {
    if let Expression::Variable(variable) = expr {
        let product =
            factors(variable, fields).and_then(|factors| Expression::join(Infix::Multiply, factors));
        return product.unwrap_or_else(|| expr.clone());
    }
    // In `HW^2` only the last letter is squared.
    if let Some([Expression::Variable(base), exponent]) = expr.sides(Infix::Power)
        && let Some(mut factors) = factors(base, fields)
        && let Some(last) = factors.pop()
    {
        factors.push(last.binary(Infix::Power, split_products(exponent, fields)));
        return Expression::join(Infix::Multiply, factors).unwrap_or_else(|| expr.clone());
    }
    expr.map(|child| split_products(child, fields))
}

fn factors(variable: &Variable, fields: &[InputField]) -> Option<Vec<Expression>> {
    let is_known = |name: &str| fields.iter().any(|field| field.symbol.name == name);
    let mut letters: Vec<Variable> =
        variable.name.chars().map(|c| Variable { name: c.into(), indices: Vec::new() }).collect();
    if !(2..=4).contains(&letters.len())
        || is_known(&variable.name)
        || !letters.iter().all(|it| is_known(&it.name))
    {
        return None;
    }
    letters.last_mut()?.indices = variable.indices.clone();
    Some(letters.into_iter().map(Expression::Variable).collect())
}
