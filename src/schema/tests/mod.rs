//! Tests of whole descriptions, through the module's own interface.

mod arguments;
mod checking;
mod descriptions;
mod drawing;
mod shrinking;

use serde::Deserialize;

use super::binary_tree::BinaryNode;
use super::*;

/// From a format, `params`, and rules with `;` between them.
fn described(format: &str, params: &str, rules: &str) -> Result<Schema, Vec<Mistake>> {
    Schema::parse(format, params, &rules.split_terminator(';').collect::<Vec<_>>())
}

/// The same for fields, which are written `int n, String s`.
fn typed(fields: &str, params: &str, rules: &str) -> Result<Schema, Vec<Mistake>> {
    let field = |text: &str| {
        let (ty, name) = text.trim().split_once(' ').unwrap();
        (name.to_owned(), ty.parse().unwrap())
    };
    let params =
        toml::from_str(params).map_err(|error| vec![Mistake::new(Origin::Format, 0..0, error.message())])?;
    Schema::new(Description {
        layout: Layout::Fields(fields.split(',').map(field).collect()),
        params: vec![params],
        rules: rules.split_terminator(';').map(String::from).collect(),
    })
}

/// Arguments from a TOML array.
fn arguments(schema: &Schema, toml: &str) -> Vec<Value> {
    let Layout::Fields(fields) = &schema.description.layout else { panic!("a format has no arguments") };
    let args = Vec::<Value>::deserialize(toml::de::ValueDeserializer::parse(toml).unwrap()).unwrap();
    args.into_iter().zip(fields).map(|(arg, (_, ty))| arg.coerce(ty).unwrap()).collect()
}
