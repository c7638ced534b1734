//! The `[languages.NAME]` tables.
//!
//! They are only read here. What their commands mean is for `program`, which knows the built-in languages.

use std::collections::BTreeMap;

use toml::de::DeTable;

use super::{lenient, setting};
use crate::load::document::{Reported, TomlNode, TomlReader};
use crate::model::LanguageSettings;

const KEYS: [&str; 7] = ["extensions", "build", "run", "flags", "env", "time_factor", "template"];

/// The entries in the top-level table of a file.
pub fn read_all(reader: &mut TomlReader, file: &DeTable) -> BTreeMap<String, LanguageSettings> {
    let mut entries = BTreeMap::new();
    for (name, node) in lenient(reader.optional(file, "languages", TomlReader::table)).into_iter().flatten() {
        if let Ok(table) = reader.table(node) {
            entries.insert(name.to_string(), read(reader, table));
        }
    }
    entries
}

fn read(reader: &mut TomlReader, table: &DeTable) -> LanguageSettings {
    let _ = reader.only(table, "key", &KEYS);
    let factor = |text: &str| {
        let factor = text.parse().ok().filter(|factor| (0.01..=100.0).contains(factor));
        factor.ok_or_else(|| "expected a factor from 0.01 to 100".to_owned())
    };
    LanguageSettings {
        extensions: lenient(reader.optional(table, "extensions", TomlReader::strings)),
        build: lenient(reader.optional(table, "build", TomlReader::string)),
        run: lenient(reader.optional(table, "run", TomlReader::string)),
        flags: lenient(reader.optional(table, "flags", TomlReader::strings)),
        env: lenient(reader.optional(table, "env", variable_names)),
        time_factor: setting(reader, table, "time_factor", factor),
        template: lenient(reader.optional(table, "template", TomlReader::string)),
    }
}

fn variable_names(reader: &mut TomlReader, node: &TomlNode) -> Result<Vec<String>, Reported> {
    let names = reader.strings(node)?;
    if let Some(bad) = names.iter().find(|name| name.is_empty() || name.contains(['=', '$', ' ', '\0'])) {
        let message =
            format!("`{bad}` is not a name such as `JAVA_HOME`; values come from the judge's environment");
        return Err(reader.fail(node.span(), message));
    }
    Ok(names)
}
