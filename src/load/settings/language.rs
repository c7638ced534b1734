//! A `[languages.NAME]` table.

use toml::de::DeTable;

use super::{lenient, setting};
use crate::load::document::Reader;
use crate::model::LanguageSettings;

const KEYS: [&str; 5] = ["extensions", "build", "run", "flags", "time_factor"];

pub fn read(reader: &mut Reader, table: &DeTable) -> LanguageSettings {
    let _ = reader.only(table, "key", &KEYS);
    let factor = |text: &str| {
        let factor = text.parse().ok().filter(|factor| (0.01..=100.0).contains(factor));
        factor.ok_or_else(|| "expected a factor from 0.01 to 100".to_owned())
    };
    LanguageSettings {
        extensions: lenient(reader.optional(table, "extensions", Reader::strings)),
        build: lenient(reader.optional(table, "build", Reader::string)),
        run: lenient(reader.optional(table, "run", Reader::string)),
        flags: lenient(reader.optional(table, "flags", Reader::strings)).unwrap_or_default(),
        time_factor: setting(reader, table, "time_factor", factor),
    }
}
