//! Warnings for files that look like tests and are not judged.
//!
//! A download may have hundreds, so those of one folder that have the same reason share a warning.

use std::collections::HashMap;
use std::mem;
use std::path::{Path, PathBuf};

use super::name::Name;
use super::pattern::PairPattern;
use crate::diag::Diagnostic;
use crate::text;

/// Why a file is not judged.
pub enum LeftOut {
    NoAnswer { help: String },
    NoInput,
    Scratch { answer: PathBuf },
    OddExtension { answer: PathBuf },
    TakesArguments,
    Unpaired,
}

impl LeftOut {
    /// What a walk takes for tests, for a user whose tests it did not take.
    pub const LOOKED_FOR: &str = "looked for `.toml` case files, and for pairs whose names or folders differ as \
        `in`, `input` or `inp` does from `out`, `output` or `ans`, or as `01` from `01.a`; for other names, give \
        `--pairs 'q{}.txt:r{}.txt'`";

    /// The warnings for these files, in their order.
    pub fn warnings(files: &[(&Path, Self)]) -> Vec<Diagnostic> {
        let (mut groups, mut positions) = (Vec::<(&Self, Vec<&Path>)>::new(), HashMap::new());
        for (path, reason) in files {
            let position =
                *positions.entry((path.parent(), mem::discriminant(reason))).or_insert(groups.len());
            match groups.get_mut(position) {
                Some((_, paths)) => paths.push(path),
                None => groups.push((reason, vec![path])),
            }
        }
        // One numbered file may be anything; several are a series.
        groups.retain(|(reason, paths)| !matches!(reason, Self::Unpaired) || paths.len() > 1);
        groups.into_iter().map(|(reason, paths)| reason.warning(&paths)).collect()
    }

    fn warning(&self, paths: &[&Path]) -> Diagnostic {
        let (first, others) = (paths[0], &paths[1..]);
        let (message, help) = match self {
            Self::NoAnswer { help } => ("this input has no answer, and is not judged", help.clone()),
            Self::NoInput => ("this answer has no input, and is not judged", advise_pairs(None)),
            Self::Scratch { answer } => (
                "beside other cases, this input is taken for a scratch file, and is not judged",
                format!("if `{}` is its right answer, put a number in both names", answer.display()),
            ),
            Self::OddExtension { answer } => (
                "this file is named as an input, but has no extension of plain text, and is not judged",
                advise_pairs(PairPattern::suggest(first, answer)),
            ),
            Self::TakesArguments => (
                "this input is for a problem that takes arguments, and is not judged",
                "write its cases in TOML".into(),
            ),
            Self::Unpaired => {
                let label = Name::of(first).label();
                let partner = others.iter().find(|other| Name::of(other).label() == label);
                let pattern = partner.and_then(|partner| PairPattern::suggest(first, partner));
                ("this file may be a part of a test, and is not judged", advise_pairs(pattern))
            }
        };
        let names = text::listed(others.iter().map(|path| Name::of(path).text));
        let message = match others.len() {
            0 => message.to_owned(),
            1 => format!("{message}; nor is {names}"),
            _ => format!("{message}; nor are {names}"),
        };
        Diagnostic::warning(message).in_file(first).help(help)
    }
}

fn advise_pairs(pattern: Option<PairPattern>) -> String {
    let pattern = pattern.map_or("q{}.txt:r{}.txt".into(), |pattern| pattern.to_string());
    format!("to judge it, say how inputs and answers are named, as in `--pairs '{pattern}'`")
}
