//! A `build` or `run` command with placeholders such as `{source}`.
//!
//! A command is split into words before any placeholder is filled, and never passes through a shell.
//! So a file's name stays one argument, whatever characters it holds.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::{fmt, iter};

use super::flags;
use crate::paths;

/// A command line with placeholders, already split into words.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Template {
    pub program: String,
    pub args: Vec<String>,
}

impl Template {
    /// Relative paths start at `root`. The error reads on from the name of the key.
    pub(super) fn parse(line: &str, root: &Path) -> Result<Self, &'static str> {
        let mut words = shlex::split(line).ok_or("has a quote that is never closed")?.into_iter();
        let mut program = words.next().ok_or("is empty")?;
        if program.starts_with("./{") {
            program.drain(..2);
        } else if program.contains('/') && !program.contains('{') {
            program = root.join(paths::with_home(program)).to_string_lossy().into_owned();
        }
        Ok(Self { program, args: flags::with_absolute_paths(words, root) })
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        iter::once(&self.program).chain(&self.args).map(String::as_str)
    }

    pub fn mentions(&self, placeholder: &str) -> bool {
        self.words().any(|word| word.contains(placeholder))
    }

    /// Whether the program is called this, with or without a folder or a version.
    pub fn starts(&self, name: &str) -> bool {
        self.program.rsplit('/').next().is_some_and(|file| file.starts_with(name))
    }

    /// The arguments with flags just before the source file, where compilers and interpreters alike take them.
    pub fn args_with(&self, flags: &[String]) -> Vec<String> {
        let at = self.args.iter().position(|word| word.contains("{source}")).unwrap_or(self.args.len());
        [&self.args[..at], flags, &self.args[at..]].concat()
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words().collect::<Vec<_>>().join(" "))
    }
}

/// A placeholder, and what it stands for.
type Substitution<'a> = (&'a str, &'a [&'a OsStr]);

/// Fills in placeholders. One with several values repeats the word that holds it.
pub fn expand(words: &[String], substitutions: &[Substitution]) -> Vec<OsString> {
    words.iter().flat_map(|word| expand_word(word, substitutions)).collect()
}

/// Works from left to right, so that a value is never searched for placeholders.
fn expand_word(word: &str, substitutions: &[Substitution]) -> Vec<OsString> {
    let present =
        substitutions.iter().filter_map(|substitution| Some((word.find(substitution.0)?, substitution)));
    let Some((at, (placeholder, values))) = present.min_by_key(|(at, _)| *at) else {
        return vec![word.into()];
    };
    let head = OsStr::new(&word[..at]);
    let tails = expand_word(&word[at + placeholder.len()..], substitutions);
    let mut expanded = Vec::new();
    for value in *values {
        for tail in &tails {
            expanded.push(OsString::from_iter([head, value, tail]));
        }
    }
    expanded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_placeholder_inside_a_path_is_left_alone() {
        let words = ["-o{out}".to_owned(), "{source}".to_owned()];
        let sources = ["a {out}.c".as_ref(), "b.c".as_ref()];
        let expanded = expand(&words, &[("{source}", &sources), ("{out}", &["x".as_ref()])]);
        assert_eq!(expanded, ["-ox", "a {out}.c", "b.c"]);
    }
}
