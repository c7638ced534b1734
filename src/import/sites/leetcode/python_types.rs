//! The site's types for a signature that was read from Python, which has one type of integer and no characters.

use crate::model::{Signature, Type};

/// Integers are `int` unless they are `wide` or an example needs more.
pub fn narrowed(signature: &Signature, wide: &[String], fits: impl Fn(&Signature) -> bool) -> Signature {
    retyped(signature, &Type::Long, &Type::Int, |name| !wide.iter().any(|own| own == name), fits)
}

/// Strings are `char` where every example has single characters, and nothing is said of their length.
pub fn with_characters(
    signature: &Signature,
    constraints: &str,
    fits: impl Fn(&Signature) -> bool,
) -> Signature {
    let is_unmeasured = |name: &str| {
        let depth = signature
            .params
            .iter()
            .find(|param| param.name == name)
            .map_or(0, |param| std::iter::successors(param.ty.item(), |ty| ty.item()).count());
        let measured =
            regex::Regex::new(&format!(r"{}(\[[a-z0-9]+\]){{{depth}}}\.length", regex::escape(name)));
        let is_quoted_word = constraints.lines().any(|line| line.contains(name) && line.contains('"'));
        measured.is_ok_and(|measured| !measured.is_match(constraints)) && !is_quoted_word
    };
    retyped(signature, &Type::String, &Type::Char, is_unmeasured, fits)
}

/// With `to` for `from` in the parameters of each name that may change, where the examples still fit.
fn retyped(
    signature: &Signature,
    from: &Type,
    to: &Type,
    may_change: impl Fn(&str) -> bool,
    fits: impl Fn(&Signature) -> bool,
) -> Signature {
    fn replaced(ty: &Type, from: &Type, to: &Type) -> Type {
        match ty.item() {
            Some(item) => replaced(item, from, to).array(),
            None if ty == from => to.clone(),
            None => ty.clone(),
        }
    }
    let params = signature.params.iter().chain(signature.methods.iter().flat_map(|method| &method.params));
    let mut best = signature.clone();
    for name in
        params.filter(|param| param.ty.has(from)).map(|param| &param.name).filter(|name| may_change(name))
    {
        let mut trial = best.clone();
        let params =
            trial.params.iter_mut().chain(trial.methods.iter_mut().flat_map(|method| &mut method.params));
        for param in params.filter(|param| param.name == *name) {
            param.ty = replaced(&param.ty, from, to);
        }
        if fits(&trial) {
            best = trial;
        }
    }
    best
}
