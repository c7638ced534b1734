//! What LeetCode gives a C++ solution: the standard library, its nodes, and the newest standard.
//!
//! A solution may define a node itself, in a header or under an `#ifdef`, so only the compiler can tell. The site's
//! nodes are tried first, and one that the compiler calls a redefinition is left out of the next attempt.

use std::fs;
use std::path::Path;

use crate::program::BuildError;
use crate::program::build::{Build, write};
use crate::program::cache::Key;
use crate::program::language::Language;
use crate::program::launch::Launch;
use crate::program::toolchain::Toolchain;

pub const PRELUDE: &str = include_str!("../harness/leetcode_prelude.hpp");
pub const DEFAULT_STANDARD: &str = "-std=gnu++17";
const NEWER_STANDARDS: [&str; 2] = ["-std=gnu++2b", "-std=gnu++2a"];
const HEADER_NAME: &str = "casejudge-prelude.hpp";
const NODES: [&str; 2] = ["ListNode", "TreeNode"];

/// For each of the site's nodes, whether the solution defines it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct OwnNodes([bool; NODES.len()]);

impl OwnNodes {
    /// These, and any that the messages of a failed compile show.
    pub fn with_redefined(mut self, messages: &str) -> Self {
        for line in messages.lines().filter(|line| line.contains(" error: ")) {
            let is_clash = ["redefinition", "conflicting declaration"].iter().any(|word| line.contains(word));
            for (is_own, node) in self.0.iter_mut().zip(NODES) {
                *is_own |=
                    is_clash && line.split(|c: char| !c.is_ascii_alphabetic()).any(|word| word == node);
            }
        }
        self
    }

    pub fn flags(self) -> Vec<String> {
        let own = NODES.iter().zip(self.0).filter(|(_, is_own)| *is_own);
        own.map(|(node, _)| format!("-DCASEJUDGE_OWN_{node}")).collect()
    }
}

/// Writes the header into `folder`, and returns the line that draws it in.
pub fn attach(folder: &Path) -> Result<String, BuildError> {
    write(&folder.join(HEADER_NAME), format!("#pragma GCC system_header\n{PRELUDE}"))?;
    Ok(format!("#include \"{HEADER_NAME}\"\n"))
}

pub fn has_default_standard(language: &Language) -> bool {
    language.build_words().iter().filter(|word| word.starts_with("-std=")).eq([DEFAULT_STANDARD])
}

/// The language with the newest standard that the compiler has, up to the site's, unless the user has chosen one.
pub fn with_newest_standard(
    build: &mut Build,
    language: &Language,
    compiler: &Toolchain,
) -> Result<Language, BuildError> {
    let mut language = language.clone();
    if has_default_standard(&language) {
        let newest = newest_standard(build, compiler)?;
        for word in language.build.iter_mut().flat_map(|build| &mut build.args) {
            if word == DEFAULT_STANDARD {
                word.clone_from(&newest);
            }
        }
    }
    Ok(language)
}

fn newest_standard(build: &mut Build, compiler: &Toolchain) -> Result<String, BuildError> {
    const FILE: &str = "standard";
    let key = Key::new("newest standard").with(&compiler.identity).with_all(NEWER_STANDARDS);
    let folder = build.cached(&key, |build, out| {
        for standard in NEWER_STANDARDS {
            let launch = Launch::of(compiler).args([standard, "-fsyntax-only", "-x", "c++", "/dev/null"]);
            if build.compile(launch)?.status.is_success() {
                return write(&out.join(FILE), standard).map(|()| Vec::new());
            }
        }
        write(&out.join(FILE), DEFAULT_STANDARD).map(|()| Vec::new())
    })?;
    fs::read_to_string(folder.join(FILE)).map_err(|error| BuildError::unreadable(&folder, error))
}

/// What to do where the compiler is older than the site's. Recursive lambdas are by far the commonest cause.
pub fn advice(messages: &str) -> Option<&'static str> {
    let first_error = &messages[messages.find(" error: ")?..];
    if first_error.lines().take(2).any(|line| line.contains("(this auto")) {
        Some("A lambda that takes `this auto` needs g++ 14 or clang++ 18, as LeetCode has.")
    } else {
        None
    }
}
