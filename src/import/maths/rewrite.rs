//! Conditions in other words, where `rules` has no word for what a statement says.

use super::{Expression, Infix, Operation};

pub fn negation(condition: &Expression) -> Expression {
    let Expression::Binary(operator, sides) = condition else {
        return condition.clone().apply(Operation::Not);
    };
    let [left, right] = (**sides).clone();
    match operator {
        Infix::Equal => left.binary(Infix::Unequal, right),
        Infix::Unequal => left.binary(Infix::Equal, right),
        Infix::Less => right.binary(Infix::AtMost, left),
        Infix::AtMost => right.binary(Infix::Less, left),
        _ => condition.clone().apply(Operation::Not),
    }
}

/// Division rounds down in a rule. That changes nothing on the greater side of `<=`; elsewhere it is multiplied out.
pub fn without_fractions(operator: Infix, left: Expression, right: Expression) -> Option<Expression> {
    let has_fraction =
        |expr: &Expression| expr.parts().iter().any(|part| part.sides(Infix::Divide).is_some());
    let times = |expr: Expression, divisor: &Expression| {
        Some(Expression::Int(divisor.as_int().filter(|&it| it > 0)?).binary(Infix::Multiply, expr))
    };
    let (left, right) = match (left.sides(Infix::Divide), right.sides(Infix::Divide)) {
        (Some([dividend, divisor]), _) => (dividend.clone(), times(right, divisor)?),
        (_, Some([dividend, divisor])) if operator != Infix::AtMost => {
            (times(left, divisor)?, dividend.clone())
        }
        _ => (left, right),
    };
    let is_exact = !has_fraction(&left) && (operator == Infix::AtMost || !has_fraction(&right));
    is_exact.then(|| left.binary(operator, right))
}
