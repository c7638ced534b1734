//! Modest guesses for what the constraints leave unsaid, wide enough to hold the problem's cases.

use crate::model::constraint::{Bound, Bounds, Number, Shape};
use crate::model::{Constraint, Constraints, Signature, Type, Value};
use crate::stress::tree;

const MAGNITUDE: i128 = 1000;
const LENGTH: usize = 50;

/// Constraints that bound everything, and the names of the parameters that needed a guess.
pub fn fill_gaps(
    signature: &Signature,
    given: &Constraints,
    cases: &[&[Value]],
) -> (Constraints, Vec<String>) {
    let (mut filled, mut assumed) = (Constraints::default(), Vec::new());
    for (position, param) in signature.params.iter().enumerate() {
        let stated = given.0.get(&param.name).cloned().unwrap_or_default();
        let seen: Vec<_> = cases.iter().filter_map(|case| case.get(position)).collect();
        let mut constraint = stated.clone();
        fill(&mut constraint, &param.ty, &seen, Outer::default());
        if constraint != stated {
            assumed.push(param.name.clone());
        }
        filled.0.insert(param.name.clone(), constraint);
    }
    (filled, assumed)
}

/// What the enclosing arrays have settled already.
#[derive(Clone, Copy, Default)]
struct Outer {
    has_chars: bool,
    has_width: bool,
}

fn fill(constraint: &mut Constraint, ty: &Type, seen: &[&Value], outer: Outer) {
    if constraint.one_of.is_some() {
        return;
    }
    if matches!(ty, Type::Int | Type::Long | Type::Double) {
        constraint.range.get_or_insert_with(|| range(seen));
    }
    if ty.element().is_some() && !outer.has_width {
        constraint.length.get_or_insert_with(|| length(seen));
    }
    let holds_chars = matches!(ty, Type::String | Type::Char) || !constraint.counts.is_empty();
    if holds_chars && !outer.has_chars && !names_chars(constraint) {
        let mut chars: Vec<_> =
            seen.iter().flat_map(|value| tree::leaves(std::slice::from_ref(value))).collect();
        if chars.is_empty() {
            chars.extend(('a'..='z').map(Value::Char));
        }
        let counted = constraint.counts.keys().copied();
        constraint.chars = Some(chars.iter().filter_map(tree::as_char).chain(counted).collect());
    }
    if let Type::Array(element) = ty {
        let inner = Outer {
            has_chars: outer.has_chars || constraint.chars.is_some(),
            has_width: constraint.grid_shape() >= Some(Shape::Square),
        };
        let items =
            seen.iter().flat_map(|value| if let Value::Array(items) = value { &items[..] } else { &[] });
        let mut each = constraint.each.take().unwrap_or_default();
        fill(&mut each, element, &items.collect::<Vec<_>>(), inner);
        constraint.each = (*each != Constraint::default()).then_some(each);
    }
}

fn names_chars(constraint: &Constraint) -> bool {
    constraint.chars.is_some()
        || constraint.one_of.is_some()
        || constraint.each.as_deref().is_some_and(names_chars)
}

/// Zero and negative numbers are left out where the cases have none.
fn range(seen: &[&Value]) -> Bounds {
    let numbers = seen.iter().filter_map(|value| Number::of(value)).filter(|n| n.to_f64().is_finite());
    let rounded = |round: fn(f64) -> f64| {
        numbers.clone().map(move |number| match number {
            Number::Int(n) => n,
            Number::Float(x) => round(x) as i128,
        })
    };
    let low = match rounded(f64::floor).min() {
        Some(least @ 0..) => least.min(1),
        least => least.unwrap_or(0).min(-MAGNITUDE),
    };
    between(low, rounded(f64::ceil).fold(MAGNITUDE, i128::max))
}

/// An empty value is left out where the cases have none.
fn length(seen: &[&Value]) -> Bounds {
    let lengths = seen.iter().filter_map(|value| value.length());
    between(lengths.clone().min().unwrap_or(0).min(1) as i128, lengths.fold(LENGTH, usize::max) as i128)
}

fn between(low: i128, high: i128) -> Bounds {
    Bounds { low: Bound::Number(Number::Int(low)), high: Bound::Number(Number::Int(high)) }
}
