//! How each language hears of `-D`: as a macro, as a `cfg`, or as a property of the JVM.

use std::env;

use super::{Family, Language};
use crate::model::Define;

impl Language {
    /// The same language, with these names defined for a program. One that has no such thing is unchanged.
    pub fn with_defines(&self, defines: &[Define]) -> Self {
        let mut language = self.clone();
        match self.family {
            Family::C | Family::Cpp => {
                language.flags.extend(defines.iter().map(|define| format!("-D{define}")))
            }
            Family::Rust => language.flags.extend(defines.iter().map(cfg_flag)),
            _ if self.run.starts("java") || self.run.starts("kotlin") => {
                language.run.args.splice(..0, defines.iter().map(property_flag));
            }
            _ => {}
        }
        language
    }

    /// Whether a flag, a command or a variable that is passed on gives a program this name.
    pub fn defines(&self, name: &str) -> bool {
        let mut words =
            self.flags.iter().chain(&self.run.args).chain(self.build.iter().flat_map(|build| &build.args));
        words.any(|word| word.contains(name))
            || (self.env.iter().any(|own| own == name) && env::var_os(name).is_some())
    }
}

fn cfg_flag(Define { name, value }: &Define) -> String {
    match value {
        Some(value) => format!("--cfg={name}={value:?}"),
        None => format!("--cfg={name}"),
    }
}

/// As on Codeforces, a bare name is `true`, so that `Boolean.getBoolean` sees it too.
fn property_flag(Define { name, value }: &Define) -> String {
    format!("-D{name}={}", value.as_deref().unwrap_or("true"))
}
