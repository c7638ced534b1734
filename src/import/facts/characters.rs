//! A condition on each character of a text, as an alphabet: "$S_{i,j}$ is `.` or `#`", `0 \le s_i \le 9`.

use std::collections::BTreeSet;

use super::input::TypedInput;
use super::subscripts::{SubscriptAxis, subscripts};
use crate::import::maths::{Expression, Infix, Operation};

/// The field's name, and the characters that keep the condition.
pub fn alphabet(condition: &Expression, input: &TypedInput) -> Option<(String, BTreeSet<char>)> {
    let character = condition.parts().into_iter().find(|part| is_each_character(part, input))?;
    let keeps = |c: char| holds(condition, character, c).map(|holds| holds.then_some(c));
    let chars: BTreeSet<char> =
        (' '..='~').map(keeps).collect::<Option<Vec<_>>>()?.into_iter().flatten().collect();
    let field = input.fields_in(character).next()?;
    (!chars.is_empty()).then(|| (field.name.clone(), chars))
}

fn is_each_character(expr: &Expression, input: &TypedInput) -> bool {
    let (mention, is_said) = match expr {
        Expression::Call(Operation::Characters, texts) => (&texts[0], true),
        _ => (expr, false),
    };
    let subscripts = mention.as_variable().and_then(|variable| subscripts(variable, input));
    subscripts.is_some_and(|all| {
        let is_character = is_said || all.last().is_some_and(|last| last.axis == SubscriptAxis::Character);
        is_character && input.is_text(mention) && all.iter().all(|it| it.is_plain(input))
    })
}

/// `None` if the condition is about anything but `character` and constants.
fn holds(condition: &Expression, character: &Expression, c: char) -> Option<bool> {
    let Expression::Binary(operator, sides) = condition else { return None };
    if matches!(operator, Infix::And | Infix::Or) {
        let (left, right) = (holds(&sides[0], character, c)?, holds(&sides[1], character, c)?);
        return Some(if *operator == Infix::And { left && right } else { left || right });
    }
    let value = |expr: &Expression| match expr {
        _ if expr == character => Some(c),
        Expression::Text(text) => text.parse().ok(),
        _ => char::from_digit(u32::try_from(expr.as_int()?).ok()?, 10),
    };
    let (left, right) = (value(&sides[0])?, value(&sides[1])?);
    let are_digits = left.is_ascii_digit() && right.is_ascii_digit();
    match operator {
        Infix::Equal => Some(left == right),
        Infix::AtMost => Some(are_digits && left <= right),
        Infix::Less => Some(are_digits && left < right),
        _ => None,
    }
}
