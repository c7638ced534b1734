//! The values of an input, as every step from a fact to a constraint needs to know them.

use super::format::{Field, Format};
use super::kind::Kind;
use crate::import::maths::{Expr, Function, Variable};

#[derive(Debug, Clone)]
pub struct Input {
    pub format: Format,
    /// One for each field.
    pub kinds: Vec<Kind>,
}

impl Input {
    pub fn fields(&self) -> &[Field] {
        &self.format.fields
    }

    pub fn id(&self, name: &str) -> Option<usize> {
        self.fields().iter().position(|field| field.name == name)
    }

    /// The field that this is, or is an element of.
    pub fn field(&self, expr: &Expr) -> Option<&Field> {
        self.format.field(&expr.as_variable()?.name)
    }

    pub fn kind(&self, expr: &Expr) -> Option<Kind> {
        Some(self.kinds[self.id(&expr.as_variable()?.name)?])
    }

    pub fn is_text(&self, expr: &Expr) -> bool {
        self.kind(expr) == Some(Kind::Text)
    }

    /// The fields that an expression names.
    pub fn fields_in<'a>(&'a self, expr: &'a Expr) -> impl Iterator<Item = &'a Field> {
        expr.parts().into_iter().filter_map(|part| self.field(part))
    }

    /// The length of a text, or of each text in an array.
    pub fn length_of(field: &Field) -> Expr {
        let indices = if field.is_array() { vec![Expr::name("i")] } else { Vec::new() };
        Expr::Variable(Variable { name: field.name.clone(), indices }).apply(Function::Length)
    }
}
