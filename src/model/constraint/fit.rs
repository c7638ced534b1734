//! Whether constraints make sense for a signature. One that could never apply would pass anything.

use super::{Bound, Constraint, Constraints};
use crate::model::{Signature, Type};

impl Constraints {
    /// [`Constraint::fit`] for every parameter.
    pub fn fit(self, signature: &Signature) -> Result<Self, String> {
        let fit = |(name, constraint): (String, Constraint)| {
            let position = signature.position(&name).ok_or_else(|| format!("unknown parameter `{name}`"))?;
            Ok((name, constraint.fit(&signature.params[position].ty, signature)?))
        };
        self.0.into_iter().map(fit).collect::<Result<_, _>>().map(Self)
    }
}

impl Constraint {
    /// Makes sure that every key applies to the type, and gives listed values that type.
    pub fn fit(self, ty: &Type, signature: &Signature) -> Result<Self, String> {
        self.fit_within(ty, signature, false)
    }

    fn fit_within(mut self, ty: &Type, signature: &Signature, has_index: bool) -> Result<Self, String> {
        let element = ty.element();
        let cell = element.and_then(Type::element);
        let holds_chars = std::iter::successors(Some(ty), |ty| ty.element()).last() == Some(&Type::Char);
        let holds_many_chars = holds_chars && element.is_some();
        let misplaced = [
            ("range", self.range.is_some() && !is_number(ty)),
            ("length", self.length.is_some() && element.is_none()),
            ("chars", self.chars.is_some() && !holds_chars),
            ("counts", !self.counts.is_empty() && !holds_many_chars),
            ("distinct", self.distinct && element.is_none()),
            ("sorted", self.sorted.is_some() && element.is_none()),
            ("shape", self.shape.is_some() && cell.is_none()),
            ("diagonal", self.diagonal.is_some() && cell.is_none()),
            ("each", self.each.is_some() && !matches!(ty, Type::Array(_))),
        ];
        if let Some((key, _)) = misplaced.iter().find(|(_, is_misplaced)| *is_misplaced) {
            let mend =
                if *key == "range" && element.is_some() { "; use `each = { range = … }`" } else { "" };
            return Err(format!("`{key}` does not apply to `{ty}`{mend}"));
        }
        for bounds in self.range.iter().chain(&self.length).chain(self.counts.values()) {
            for reference in [&bounds.low, &bounds.high].into_iter().flat_map(Bound::references) {
                if !resolves(reference, signature, has_index) {
                    return Err(format!("`{reference}` is not a number that `{signature}` offers here"));
                }
            }
        }
        if let Some(values) = self.one_of.take() {
            if values.is_empty() {
                return Err("`one_of` needs at least one value".into());
            }
            self.one_of = Some(values.into_iter().map(|value| value.coerce(ty)).collect::<Result<_, _>>()?);
        }
        if let Some((value, cell)) = self.diagonal.take().zip(cell) {
            self.diagonal = Some(value.coerce(cell)?);
        }
        if let Some((each, element)) = self.each.take().zip(element) {
            self.each = Some(Box::new(each.fit_within(element, signature, true)?));
        }
        Ok(self)
    }
}

fn is_number(ty: &Type) -> bool {
    matches!(ty, Type::Int | Type::Long | Type::Double)
}

fn resolves(reference: &Bound, signature: &Signature, has_index: bool) -> bool {
    let type_of = |name: &str| signature.position(name).map(|position| &signature.params[position].ty);
    match reference {
        Bound::Param(name) => type_of(name).map_or(name == "i" && has_index, is_number),
        Bound::Length(name) => type_of(name).and_then(Type::element).is_some(),
        Bound::Element(name) => has_index && type_of(name).and_then(Type::element).is_some_and(is_number),
        Bound::Number(_) | Bound::Binary(..) => true,
    }
}
