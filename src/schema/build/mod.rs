//! From a description to a schema: first the tree of nodes, then a kind for each key of `params` and each rule.
//!
//! A key that could never apply is a mistake, since it would pass anything. Mistakes in different keys and rules are
//! all reported; one in the format hides the rest, which depend on it.

mod fields;
mod format;
mod params;

use fields::FieldBuilder;

use super::codec::{CallSteps, FormatStep};
use super::error::{Mistake, Origin};
use super::expr::{Expr, Names, Operator, Resolver};
use super::kinds::{Call, FormulaRule, Kind, RULES, chains};
use super::node::{NodeId, Nodes, ROOT};
use super::{Constraints, Description, Layout, Schema};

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
    let (steps, calls) = builder.lay_out(&description).map_err(|mistake| vec![mistake])?;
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
    Ok(Schema { fields: nodes.children(ROOT).collect(), description, nodes, steps, calls, kinds })
}

impl SchemaBuilder {
    fn resolver(&self, home: NodeId) -> Resolver<'_> {
        Resolver::at(&self.nodes, &self.names, home)
    }

    fn lay_out(
        &mut self,
        description: &Description,
    ) -> Result<(Vec<FormatStep>, Option<CallSteps>), Mistake> {
        let params = description.params.iter().cloned().fold(Constraints::default(), Constraints::or);
        Ok(match &description.layout {
            Layout::Format(text) => (format::lay_out(self, text, &description.params)?, None),
            Layout::Fields(fields) => {
                FieldBuilder { builder: self, params }.fields(fields)?;
                (Vec::new(), None)
            }
            Layout::Calls(calls) => (Vec::new(), Some(FieldBuilder { builder: self, params }.calls(calls)?)),
        })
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
