//! Reading the `constants` of `problem.yaml`.

use super::yaml::{Yaml, YamlField, YamlNode, YamlReader};
use crate::model::Constants;

/// The variant that a constant's bare name stands for.
const VALUE: &str = "value";

/// Each value is kept as it is written, so `1e9` stays that in a program.
pub fn read(reader: &mut YamlReader, node: &YamlNode) -> Option<Constants> {
    let mut values = Vec::new();
    for field in reader.fields(node) {
        require_name(reader, &field)?;
        let variants = variants(reader, field.value)?;
        let Some((_, value)) = variants.iter().find(|(variant, _)| variant == VALUE) else {
            return reader.fail(field.key, "this constant has no `value`");
        };
        values.push((field.name.clone(), value.clone()));
        values
            .extend(variants.into_iter().map(|(variant, text)| (format!("{}.{variant}", field.name), text)));
    }
    Some(Constants::from_iter(values))
}

fn variants(reader: &mut YamlReader, node: &YamlNode) -> Option<Vec<(String, String)>> {
    if !matches!(node.value, Yaml::Map(_)) {
        return Some(vec![(VALUE.into(), reader.text(node)?)]);
    }
    let mut variants = Vec::new();
    for field in reader.fields(node) {
        require_name(reader, &field)?;
        variants.push((field.name, reader.text(field.value)?));
    }
    Some(variants)
}

fn require_name(reader: &mut YamlReader, YamlField { name, key, .. }: &YamlField) -> Option<()> {
    let starts_well = name.starts_with(|first: char| !first.is_ascii_digit());
    if starts_well && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return Some(());
    }
    reader.fail(key, "a constant's name has letters, digits and `_`, and starts with no digit")
}
