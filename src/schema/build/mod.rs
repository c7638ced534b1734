//! From a description to a schema: first the tree of nodes, then a kind for each key of `params` and each rule.
//!
//! A key that could never apply is a mistake, since it would pass anything. Mistakes in different keys and rules are
//! all reported; one in the format hides the rest, which depend on it.

mod format;
mod params;

use super::codec::FormatStep;
use super::error::{Mistake, Origin};
use super::expr::{Expr, Names, Operator, Resolver};
use super::kinds::{Call, FormulaRule, Kind, RULES, Scalar, chains};
use super::node::{NodeForm, NodeId, Nodes, ROOT};
use super::{Description, Layout, Schema, Type};

struct SchemaBuilder {
    nodes: Nodes,
    names: Names,
    kinds: Vec<Box<dyn Kind>>,
    /// Whether the input is text, in which white space parts the values.
    is_text: bool,
}

pub fn build(description: Description) -> Result<Schema, Vec<Mistake>> {
    let is_text = matches!(description.layout, Layout::Format(_));
    let mut builder =
        SchemaBuilder { nodes: Nodes::new(), names: Names::default(), kinds: Vec::new(), is_text };
    let steps: Vec<FormatStep> = match &description.layout {
        Layout::Format(text) => {
            format::lay_out(&mut builder, text, &description.params).map_err(|mistake| vec![mistake])?
        }
        Layout::Fields(fields) => {
            for (name, ty) in fields {
                let field = builder.add_typed(name, ty, ROOT);
                builder.names.fields.insert(name.clone(), field);
            }
            Vec::new()
        }
    };
    let mut mistakes = Vec::new();
    for layer in &description.params {
        let mut entries: Vec<_> = layer.0.iter().collect();
        entries.sort_by_key(|(name, _)| builder.names.fields.get(*name).copied());
        mistakes.extend(
            entries.into_iter().filter_map(|(name, constraint)| builder.add_param(name, constraint).err()),
        );
    }
    builder.forbid_empty_tokens();
    for (position, rule) in description.rules.iter().enumerate() {
        mistakes.extend(builder.add_rule(position, rule).err());
    }
    if !mistakes.is_empty() {
        return Err(mistakes);
    }
    let SchemaBuilder { nodes, mut kinds, .. } = builder;
    let conditions: Vec<_> = kinds.iter().flat_map(|kind| kind.conditions(&nodes)).collect();
    kinds.extend(chains(&conditions, &nodes));
    Ok(Schema { fields: nodes.children(ROOT).collect(), description, nodes, steps, kinds })
}

impl SchemaBuilder {
    fn resolver(&self, home: NodeId) -> Resolver<'_> {
        Resolver::at(&self.nodes, &self.names, home)
    }

    fn add_typed(&mut self, name: &str, ty: &Type, scope: NodeId) -> NodeId {
        let form = match ty {
            Type::Int => NodeForm::Scalar(Scalar::Integer { is_short: true }),
            Type::Long => NodeForm::Scalar(Scalar::LONG),
            Type::Double => NodeForm::Scalar(Scalar::Real { decimals: None }),
            Type::Char => NodeForm::Scalar(Scalar::Character),
            Type::Boolean => NodeForm::Scalar(Scalar::Boolean),
            Type::String => NodeForm::Text { is_line: false },
            Type::Array(_) | Type::List(_) | Type::ListNode | Type::TreeNode => NodeForm::Array,
            Type::Void | Type::Tuple(_) => unreachable!("no parameter is of the type {ty}"),
        };
        let node = self.nodes.add(name, form, scope);
        if let Some(element) = ty.element() {
            self.add_typed(name, element, node);
        }
        node
    }

    fn add_rule(&mut self, position: usize, text: &str) -> Result<(), Mistake> {
        let origin = || Origin::Rule(position);
        let expr: Expr = text.parse().map_err(|error| Mistake::syntax(origin(), 0, error))?;
        let resolver = self.resolver(ROOT);
        let constructor = |name: &str| RULES.iter().find(|row| row.0 == name).map(|row| row.1);
        let mut parts = Vec::new();
        conjuncts(&expr, &mut parts);
        // `simple(u, v) and connected(n, u, v)` is two rules.
        if !parts.iter().any(|part| matches!(part, Expr::Call(name, _) if constructor(name).is_some())) {
            parts = vec![&expr];
        }
        let kind = |part: &&Expr| match part {
            Expr::Call(name, args) if let Some(construct) = constructor(name) => {
                construct(&Call { name, args, resolver })
            }
            _ => Ok(Box::new(FormulaRule::new(text, part, resolver)?) as Box<dyn Kind>),
        };
        let kinds = parts.iter().map(kind).collect::<Result<Vec<_>, _>>().map_err(|mut error| {
            if constructor(&error.word).is_some() && !error.known.is_empty() {
                error.message =
                    format!("`{}` is a rule of its own, and cannot stand within a formula", error.word);
                error.known.clear();
            } else if matches!(&expr, Expr::Call(name, _) if *name == error.word) && !error.known.is_empty() {
                error.known = RULES.iter().map(|row| row.0.to_owned()).collect();
            }
            Mistake::unresolved(origin(), 0, text, error)
        })?;
        self.kinds.extend(kinds);
        Ok(())
    }
}

fn conjuncts<'a>(expr: &'a Expr, parts: &mut Vec<&'a Expr>) {
    match expr {
        Expr::Binary(Operator::And, sides) => {
            conjuncts(&sides[0], parts);
            conjuncts(&sides[1], parts);
        }
        _ => parts.push(expr),
    }
}
