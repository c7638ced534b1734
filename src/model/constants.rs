//! A package's constants, and what else changes how its own submissions are built.
//!
//! `{{n}}` is also valid C++ and Python, so constants are filled in only in the package's own programs.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use regex::bytes::{Captures, Regex};

/// The text that takes the place of each `{{name}}` and `{{name.variant}}`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Constants(Arc<BTreeMap<String, String>>);

impl Constants {
    /// A name that is no constant's stays as it is.
    pub fn fill_in<'t>(&self, text: &'t [u8]) -> Cow<'t, [u8]> {
        static SEQUENCE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?-u)\{\{([\w.]+)\}\}").expect("the pattern is valid"));
        if self.0.is_empty() {
            return Cow::Borrowed(text);
        }
        SEQUENCE.replace_all(text, |found: &Captures| {
            let value = str::from_utf8(&found[1]).ok().and_then(|name| self.0.get(name));
            value.map_or(&found[0], |value| value.as_bytes()).to_vec()
        })
    }
}

impl FromIterator<(String, String)> for Constants {
    fn from_iter<I: IntoIterator<Item = (String, String)>>(values: I) -> Self {
        Self(Arc::new(values.into_iter().collect()))
    }
}

/// How a package's own submissions are built. Its paths have their links resolved.
#[derive(Debug, Clone, Default)]
pub struct SubmissionSettings {
    /// The folder that holds them; `None` outside a package.
    pub folder: Option<PathBuf>,
    /// These are filled in in the package's `include/` too, whoever's solution that is laid over.
    pub constants: Constants,
    /// The file or the class that a submission starts from, where that is not the usual one.
    pub entry_points: BTreeMap<PathBuf, String>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_known_name_is_filled_in() {
        let constants =
            Constants::from_iter([("n".into(), "$1{{n}}".into()), ("n.tex".into(), "5,0".into())]);
        let filled = constants.fill_in(b"{{{n}}} {{n.tex}} {{m}} {{n.x}} {{ n }} \xff");
        assert_eq!(&*filled, b"{$1{{n}}} 5,0 {{m}} {{n.x}} {{ n }} \xff");
    }
}
