//! What a problem asks of a solution's source files.
//!
//! Contests limit the size of a submission and its language. Most problems here have no such rules.

use std::collections::BTreeMap;

#[derive(Debug, Clone, Default)]
pub struct SourceRules {
    /// The most bytes that its files may hold together.
    pub max_size: Option<u64>,
    pub languages: Option<LanguageRule>,
}

/// Which languages are allowed. It has its own table, since it names languages that the judge cannot run.
#[derive(Debug, Clone)]
pub struct LanguageRule {
    /// As the problem spells them.
    pub allowed: Vec<String>,
    pub by_extension: BTreeMap<&'static str, RuledLanguage>,
}

#[derive(Debug, Clone)]
pub struct RuledLanguage {
    pub name: &'static str,
    pub is_allowed: bool,
}
