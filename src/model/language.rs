//! `[languages]` entries as users write them.

use std::collections::BTreeMap;

/// The entries of both files that can have any, by name.
#[derive(Debug, Clone, Default)]
pub struct LanguageTables {
    /// From `judge.toml`. Each key replaces the same key of the user's.
    pub project: BTreeMap<String, LanguageSettings>,
    /// From the user's own `config.toml`.
    pub user: BTreeMap<String, LanguageSettings>,
}

/// A new language, or what to change in a built-in one. `None` leaves the layer below in force.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LanguageSettings {
    pub extensions: Option<Vec<String>>,
    /// A command line with `{source}` and `{out}` in it. It never passes through a shell.
    pub build: Option<String>,
    pub run: Option<String>,
    /// Go after the built-in ones.
    pub flags: Option<Vec<String>>,
    /// The variables of the judge's environment that its build and run get.
    pub env: Option<Vec<String>>,
    /// This language gets so many times the time limit.
    pub time_factor: Option<f64>,
    /// The file that a new solution starts as.
    pub template: Option<String>,
}
