//! A problem's `grader` key: for each language, the files that its solutions are built with.

use toml::de::DeTable;

use super::Settings;
use crate::load::document::{Reported, TomlReader};
use crate::model::Graders;

impl Settings {
    pub(super) fn read_graders(
        &self,
        reader: &mut TomlReader,
        problem: &DeTable,
    ) -> Result<Graders, Reported> {
        let mut graders = Graders::default();
        let Some(node) = problem.get("grader") else { return Ok(graders) };
        let Some(table) = node.get_ref().as_table() else {
            return Err(reader.mistyped(node, "files by language, such as `{ cpp = [\"grader.cpp\"] }`"));
        };
        if problem.contains_key("signature") {
            let clash = "the judge itself calls a solution that has a `signature`, so it takes no `grader`";
            return Err(reader.fail(node.span(), clash));
        }
        reader.only(table, "language", &Graders::LANGUAGES)?;
        for (language, files) in table {
            let paths: Vec<_> = reader.strings(files)?.iter().map(|file| self.path(file)).collect();
            if paths.is_empty() {
                return Err(reader.fail(files.span(), "expected at least one file"));
            }
            graders.by_language.insert(language.to_string(), paths);
        }
        Ok(graders)
    }
}
