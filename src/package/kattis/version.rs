//! Which version of the format a package is in.
//!
//! The versions give different names to the same files and keys, and different defaults, so nothing else in a
//! package can be read until this is known.

use super::yaml::{YamlNode, YamlReader};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Version {
    Legacy,
    /// On the way to 2025-09: its rules, and the file names of either version.
    Draft,
    Current,
}

impl Version {
    /// Reads it from the top of `problem.yaml`. A package that does not say is a legacy one.
    pub fn read(reader: &mut YamlReader, root: &YamlNode) -> Option<Self> {
        let fields = reader.fields(root);
        let Some(field) = fields.iter().find(|field| field.name == "problem_format_version") else {
            return if reader.has_failed { None } else { Some(Self::Legacy) };
        };
        match reader.text(field.value)?.trim() {
            "legacy" | "legacy-icpc" => Some(Self::Legacy),
            "2023-07-draft" | "2023-07" | "2025-09-draft" => Some(Self::Draft),
            "2025-09" => Some(Self::Current),
            other => {
                let known = "the versions that are judged are `legacy`, `2023-07-draft` and `2025-09`";
                reader.unsupported(field.value, &format!("version `{other}` of the format is"), known);
                None
            }
        }
    }
}
