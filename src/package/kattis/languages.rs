//! The format's table of languages.
//!
//! A package names languages by these codes, most of which the judge cannot run without being told how. The
//! table lets it say which language is missing, and hold a solution to the package's `languages`.

use std::collections::BTreeMap;
use std::path::Path;

use crate::model::{LanguageRule, RuledLanguage};

/// The format's language codes, each with the endings that tell it.
#[rustfmt::skip]
const LANGUAGES: &[(&str, &str)] = &[
    ("ada", "adb ads"), ("algol68", "a68"), ("apl", "apl"), ("bash", "sh"), ("c", "c"), ("cobol", "cob"),
    ("cpp", "cc cpp cxx c++ C"), ("crystal", "cr"), ("csharp", "cs"), ("d", "d"), ("dart", "dart"),
    ("elixir", "ex"), ("erlang", "erl"), ("forth", "fth 4th forth frt"), ("fortran", "f90"), ("fsharp", "fs"),
    ("gerbil", "ss"), ("go", "go"), ("haskell", "hs"), ("java", "java"), ("javascript", "js"), ("julia", "jl"),
    ("kotlin", "kt"), ("lisp", "lisp cl"), ("lua", "lua"), ("modula2", "mod def"), ("nim", "nim"),
    ("objectivec", "m"), ("ocaml", "ml"), ("odin", "odin"), ("pascal", "pas"), ("perl", "pm"), ("php", "php"),
    ("prolog", "pl"), ("python2", "py2"), ("python3", "py py3"), ("racket", "rkt"), ("ruby", "rb"),
    ("rust", "rs"), ("scala", "scala"), ("simula", "sim"), ("smalltalk", "st"), ("snobol", "sno"),
    ("swift", "swift"), ("typescript", "ts"), ("visualbasic", "vb"), ("zig", "zig"),
];

/// The format's code for the language of a file.
pub fn language_code(file: &Path) -> Option<&'static str> {
    let extension = file.extension()?;
    let tells = |endings: &str| endings.split(' ').any(|ending| extension == ending);
    LANGUAGES.iter().find(|(_, endings)| tells(endings)).map(|(code, _)| *code)
}

/// Whether `stated` is the language of this code, perhaps with a library.
pub fn is_dialect(stated: &str, code: &str) -> bool {
    stated.strip_prefix(code).is_some_and(|library| ["", "gmp", "algs4", "numpy"].contains(&library))
}

/// The rule that allows only these codes; with none, any language will do.
pub fn rule(allowed: &[String]) -> Option<LanguageRule> {
    if allowed.is_empty() {
        return None;
    }
    let mut by_extension = BTreeMap::new();
    for &(name, endings) in LANGUAGES {
        let is_allowed = allowed.iter().any(|stated| is_dialect(stated, name));
        by_extension.extend(endings.split(' ').map(|ending| (ending, RuledLanguage { name, is_allowed })));
    }
    Some(LanguageRule { allowed: allowed.to_vec(), by_extension })
}
