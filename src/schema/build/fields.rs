//! The nodes of a signature's arguments, or of a sequence of calls.

use super::SchemaBuilder;
use crate::schema::calls::{CALL, CALLS, CallLayout};
use crate::schema::codec::CallSteps;
use crate::schema::error::{Mistake, Origin};
use crate::schema::expr::{Number, is_plain_name};
use crate::schema::kinds::{RangeSubject, Scalar, TreeShape};
use crate::schema::node::{Guard, NodeForm, NodeId, ROOT};
use crate::schema::{Bounds, Constraints, Type};

/// A guard has a bit for each.
const MAX_METHODS: usize = 63;

pub(super) struct FieldBuilder<'a> {
    pub builder: &'a mut SchemaBuilder,
    /// These say which arrays have columns.
    pub params: Constraints,
}

impl FieldBuilder<'_> {
    pub fn fields(&mut self, fields: &[(String, Type)]) -> Result<(), Mistake> {
        fields.iter().try_for_each(|(name, ty)| self.field(name, ty, ROOT).map(drop))
    }

    pub fn calls(&mut self, layout: &CallLayout) -> Result<CallSteps, Mistake> {
        if !(1..=MAX_METHODS).contains(&layout.methods.len()) {
            return Err(mistake(CALLS, format!("a class needs from 1 to {MAX_METHODS} methods")));
        }
        self.fields(&layout.constructor)?;
        let calls = self.builder.nodes.add(CALLS, NodeForm::Repeat, ROOT);
        self.declare(calls)?;
        let selector = self.field(CALL, &Type::Long, calls)?;
        let numbers = Bounds::between(Number::ONE, layout.methods.len());
        self.builder.bound(selector, RangeSubject::Value, &numbers).expect("constants name nothing");
        let mut methods = Vec::new();
        for ((method, fields), number) in layout.methods.iter().zip(1..) {
            let mut arguments = Vec::new();
            for (name, ty) in fields {
                let node = match self.builder.names.fields.get(name) {
                    Some(&shared) if self.builder.nodes[shared].scope == calls => shared,
                    _ => self.field(name, ty, calls)?,
                };
                self.builder.nodes[node].guard.get_or_insert(Guard { selector, branches: 0 }).branches |=
                    1 << number;
                arguments.push(node);
            }
            methods.push((method.clone(), arguments));
        }
        self.builder.names.methods = methods.iter().map(|(method, _)| method.clone()).collect();
        Ok(CallSteps { class: layout.class.clone(), calls, selector, methods })
    }

    fn field(&mut self, name: &str, ty: &Type, scope: NodeId) -> Result<NodeId, Mistake> {
        let columns =
            self.params.0.get(name).map(|constraint| constraint.columns.clone()).unwrap_or_default();
        let (Some(cell), false) = (ty.item().and_then(Type::item), columns.is_empty()) else {
            let node = self.typed(name, ty, scope);
            self.declare(node)?;
            return Ok(node);
        };
        let rows = self.builder.nodes.add(name, NodeForm::Repeat, scope);
        self.declare(rows)?;
        for column in &columns {
            if !is_plain_name(column) {
                return Err(mistake(name, format!("`{column}` cannot be the name of a column")));
            }
            let node = self.typed(column, cell, rows);
            self.declare(node).map_err(|taken| mistake(name, taken.message))?;
        }
        Ok(rows)
    }

    fn declare(&mut self, node: NodeId) -> Result<(), Mistake> {
        let name = &self.builder.nodes[node].name;
        match self.builder.names.fields.insert(name.clone(), node) {
            Some(_) => Err(mistake(name, format!("`{name}` is the name of two things"))),
            None => Ok(()),
        }
    }

    fn typed(&mut self, name: &str, ty: &Type, scope: NodeId) -> NodeId {
        let form = match ty {
            Type::Int => NodeForm::Scalar(Scalar::Integer { is_short: true }),
            Type::Long => NodeForm::Scalar(Scalar::LONG),
            Type::Double => NodeForm::Scalar(Scalar::Real { decimals: None }),
            Type::Char => NodeForm::Scalar(Scalar::Character),
            Type::Boolean => NodeForm::Scalar(Scalar::Boolean),
            Type::String => NodeForm::Text { is_line: false },
            Type::Array(_) | Type::List(_) | Type::ListNode | Type::TreeNode => NodeForm::Array,
            Type::Void | Type::Tuple(_) => unreachable!("no parameter has the type `{ty}`"),
        };
        let node = self.builder.nodes.add(name, form, scope);
        if let Some(element) = ty.element() {
            self.typed(name, element, node);
        }
        if *ty == Type::TreeNode {
            let depths = self.typed(name, &Type::Int, node);
            self.builder.kinds.push(Box::new(TreeShape::any(node, depths)));
        }
        node
    }
}

fn mistake(param: &str, message: String) -> Mistake {
    Mistake::new(Origin::Param(param.to_owned()), 0..0, message)
}
