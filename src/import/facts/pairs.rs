//! Conditions on two values of one field that have a name of their own in `rules`.
//!
//! `a_i \ne a_j` is `distinct(a)`, and `a_i \le a_{i+1}` is `sorted(a)`. Under those names they are drawn by
//! construction.

use super::input::TypedInput;
use super::subscripts::{SubscriptAxis, subscripts};
use crate::import::maths::{Expression, Infix, Operation};

/// `a_i \ne a_j`, `(x_i, y_i) \ne (x_j, y_j)`, or the same with "or".
pub fn distinct(condition: &Expression, input: &TypedInput) -> Option<Expression> {
    let mut columns = Vec::new();
    for inequality in condition.operands(Infix::Or) {
        let [left, right] = inequality.sides(Infix::Unequal)?;
        for (left, right) in items(left).iter().zip(items(right)) {
            let (field, [(one, 0), (other, 0)]) = two_of_a_field(left, right, input)? else { return None };
            if one == other {
                return None;
            }
            columns.push(field);
        }
    }
    Some(Expression::Call(Operation::Distinct, columns))
}

/// `a_i < a_{i+1}` or `a_i \le a_{i-1}`
pub fn sorted(condition: &Expression, input: &TypedInput) -> Option<Vec<Expression>> {
    let Expression::Binary(operator @ (Infix::Less | Infix::AtMost), sides) = condition else { return None };
    let (field, [(one, low), (other, high)]) = two_of_a_field(&sides[0], &sides[1], input)?;
    let key = match high - low {
        1 if one == other => field.clone(),
        -1 if one == other => field.clone().negated(),
        _ => return None,
    };
    let mut rules = vec![key.apply(Operation::Sorted)];
    if *operator == Infix::Less {
        rules.push(field.apply(Operation::Distinct));
    }
    Some(rules)
}

fn items(expr: &Expression) -> &[Expression] {
    match expr {
        Expression::Call(Operation::Tuple, items) => items,
        _ => std::slice::from_ref(expr),
    }
}

/// The field, and the letter and offset of each last subscript, if the mentions differ in nothing else.
fn two_of_a_field(
    left: &Expression,
    right: &Expression,
    input: &TypedInput,
) -> Option<(Expression, [(String, i128); 2])> {
    let (left, right) = (left.as_variable()?, right.as_variable()?);
    if left.name != right.name || left.indices.split_last()?.1 != right.indices.split_last()?.1 {
        return None;
    }
    let field = input.format.field(&left.name)?;
    let last = |mention| {
        let subscripts = subscripts(mention, input)?;
        let (last, others) = subscripts.split_last()?;
        let is_whole_row =
            last.axis == if field.is_array() { SubscriptAxis::Element } else { SubscriptAxis::Round };
        let (letter, offset) = last.running(input)?;
        (is_whole_row && others.iter().all(|it| it.is_plain(input))).then(|| (letter.to_owned(), offset))
    };
    Some((field.expr(), [last(left)?, last(right)?]))
}
