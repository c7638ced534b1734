//! A `[languages]` entry as users write it.

/// A new language, or what to change in a built-in one.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LanguageSettings {
    pub extensions: Option<Vec<String>>,
    /// A command line with `{source}` and `{out}` in it. It never passes through a shell.
    pub build: Option<String>,
    pub run: Option<String>,
    /// Go after the built-in ones.
    pub flags: Vec<String>,
    /// The variables of the judge's environment that its build and run get.
    pub env: Vec<String>,
    /// This language gets so many times the time limit.
    pub time_factor: Option<f64>,
}
