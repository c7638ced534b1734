//! Telling `int` from `long` where a statement does not.
//!
//! Python has one integer type, and a statement in its edition may say `integer` of a number that needs 64 bits.
//! Such a statement is read with every integer as a `long`. Its ranges and examples then show which are `int`s.

use super::CallExample;
use crate::model::{Param, Signature, Type, Value};
use crate::schema::{Constraints, Expr, Number};

/// The signature with every `int` as a `long`.
pub fn widened(signature: &Signature) -> Signature {
    let mut wide = signature.clone();
    for ty in wide.params.iter_mut().map(|param| &mut param.ty).chain([&mut wide.returns]) {
        *ty = widened_type(ty);
    }
    wide
}

/// The signature as it is declared, if all that the statement says fits that. Otherwise only the parameters that
/// are known to be small stay `int`s, since the others and the answer may be as large as the one that is not.
pub fn narrowest(declared: &Signature, constraints: &Constraints, examples: &[CallExample]) -> Signature {
    let examples_fit = |position: usize| {
        examples.iter().all(|example| example.args[position].is(&declared.params[position].ty))
    };
    let params_fit =
        (0..declared.params.len()).all(examples_fit) && too_narrow(declared, constraints).is_none();
    let mut signature = declared.clone();
    if !params_fit || !examples.iter().all(|example| example.expected.is(&declared.returns)) {
        signature.returns = widened_type(&declared.returns);
    }
    if !params_fit {
        for param in &mut signature.params {
            if size(param, constraints) != Size::Small {
                param.ty = widened_type(&param.ty);
            }
        }
    }
    signature
}

/// An `int` whose stated range needs a `long`.
pub fn too_narrow<'a>(signature: &'a Signature, constraints: &Constraints) -> Option<&'a Param> {
    let is_int = |param: &Param| widened_type(&param.ty) != param.ty;
    signature.params.iter().find(|param| is_int(param) && size(param, constraints) == Size::Large)
}

fn widened_type(ty: &Type) -> Type {
    match ty {
        Type::Int => Type::Long,
        Type::Array(element) => widened_type(element).array(),
        other => other.clone(),
    }
}

/// How a range compares with that of an `int`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Size {
    Small,
    Unknown,
    Large,
}

fn size(param: &Param, constraints: &Constraints) -> Size {
    let of_integer = |n: i128| if i32::try_from(n).is_ok() { Size::Small } else { Size::Large };
    let of_end = |end: &Expr| match end {
        Expr::Number(Number::Int(n)) => of_integer(*n),
        _ => Size::Unknown,
    };
    let of_value = |value: &Value| match value {
        Value::Int(n) => of_integer(i128::from(*n)),
        _ => Size::Unknown,
    };
    let nested = std::iter::successors(constraints.0.get(&param.name), |outer| outer.each.as_deref());
    match nested.last().map(|innermost| (&innermost.range, &innermost.one_of)) {
        Some((Some(range), _)) => of_end(&range.low).max(of_end(&range.high)),
        Some((None, Some(values))) => values.iter().map(of_value).max().unwrap_or(Size::Unknown),
        _ => Size::Unknown,
    }
}
