//! The values of an input, as every step from a fact to a constraint needs to know them.

use super::format::{InputField, InputFormat};
use super::kind::ValueKind;
use crate::import::maths::{Expression, Operation, Variable};

#[derive(Debug, Clone)]
pub struct TypedInput {
    pub format: InputFormat,
    /// One for each field.
    pub kinds: Vec<ValueKind>,
}

impl TypedInput {
    pub fn fields(&self) -> &[InputField] {
        &self.format.fields
    }

    pub fn id(&self, name: &str) -> Option<usize> {
        self.fields().iter().position(|field| field.name == name)
    }

    /// The field that this is, or is an element of.
    pub fn field(&self, expr: &Expression) -> Option<&InputField> {
        self.format.field(&expr.as_variable()?.name)
    }

    pub fn kind(&self, expr: &Expression) -> Option<ValueKind> {
        Some(self.kinds[self.id(&expr.as_variable()?.name)?])
    }

    pub fn is_text(&self, expr: &Expression) -> bool {
        self.kind(expr) == Some(ValueKind::Text)
    }

    /// Whether any part of it is a real number.
    pub fn is_real(&self, expr: &Expression) -> bool {
        expr.parts()
            .iter()
            .any(|it| matches!(it, Expression::Real(_)) || self.kind(it) == Some(ValueKind::Real))
    }

    /// The fields that an expression names.
    pub fn fields_in<'a>(&'a self, expr: &'a Expression) -> impl Iterator<Item = &'a InputField> {
        expr.parts().into_iter().filter_map(|part| self.field(part))
    }

    /// The length of a text, or of each text in an array.
    pub fn length_of(field: &InputField) -> Expression {
        let indices = if field.is_array() { vec![Expression::name("i")] } else { Vec::new() };
        Expression::Variable(Variable { name: field.name.clone(), indices }).apply(Operation::Length)
    }
}
