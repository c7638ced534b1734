//! `--pairs` and `pairs`: how inputs and answers are named, where their names do not say.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::name::Name;

/// Stands for the part of a name that an input and its answer share.
const GAP: &str = "{}";

/// `INPUT:ANSWER`, such as `q{}.txt:r{}.txt`. Each side is the end of a path, and may have folders.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PairPattern {
    input: String,
    answer: String,
}

impl PairPattern {
    /// Where the answer belongs, if the path is named as an input.
    pub(super) fn answer_of(&self, path: &Path) -> Option<PathBuf> {
        // `1_r.txt` fits both sides of `{}.txt:{}_r.txt`, and the longer side says more.
        if self.answer.len() > self.input.len() && self.input_of(path).is_some() {
            return None;
        }
        translate(path, &self.input, &self.answer)
    }

    /// Where the input belongs, if the path is named as an answer.
    pub(super) fn input_of(&self, path: &Path) -> Option<PathBuf> {
        translate(path, &self.answer, &self.input)
    }

    /// Whether any name at all fits the input's side, as in `{}:{}.res`.
    pub(super) fn takes_any_input(&self) -> bool {
        self.input == GAP
    }

    /// A pattern that pairs these two files and those that are named like them.
    pub(super) fn suggest(input: &Path, answer: &Path) -> Option<Self> {
        let base = input.ancestors().find(|folder| answer.starts_with(folder))?;
        let (input_side, answer_side) = (input.strip_prefix(base).ok()?, answer.strip_prefix(base).ok()?);
        let (input_side, answer_side) = (input_side.to_str()?, answer_side.to_str()?);
        let name = Name::of(input);
        let stem = input.file_stem()?.to_str()?;
        let shared = [stem].into_iter().chain(name.numbers()).find(|part| answer_side.contains(part));
        let with_gap = |side: &str| match shared.and_then(|shared| side.rsplit_once(shared)) {
            Some((before, after)) => format!("{before}{GAP}{after}"),
            None => side.to_owned(),
        };
        let pattern = Self { input: with_gap(input_side), answer: with_gap(answer_side) };
        (pattern.answer_of(input)? == answer).then_some(pattern)
    }
}

/// If the end of the path fits one side, the path with the other side in its place.
fn translate(path: &Path, from: &str, to: &str) -> Option<PathBuf> {
    let base = path.ancestors().nth(from.split('/').count())?;
    let end = path.strip_prefix(base).ok()?.to_str()?;
    let shared = match from.split_once(GAP) {
        Some((before, after)) => end.strip_prefix(before)?.strip_suffix(after)?,
        None if end == from => "",
        None => return None,
    };
    Some(base.join(to.replace(GAP, shared)))
}

impl FromStr for PairPattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let tidy = |side: &str| side.trim().replace('\\', "/").trim_start_matches("./").to_owned();
        let sides: Vec<_> = text.split(':').map(tidy).collect();
        let Ok([input, answer]) = <[String; 2]>::try_from(sides) else {
            return Err("expected `INPUT:ANSWER`, such as `q{}.txt:r{}.txt`".into());
        };
        let gaps = [&input, &answer].map(|side| side.matches(GAP).count());
        let is_relative = |side: &str| side.split('/').all(|name| !matches!(name, "" | "." | ".."));
        if text.contains(['*', '%']) || !matches!(gaps, [0, 0] | [1, 1]) {
            Err("expected one `{}` on each side for what the two names share, as in `q{}.txt:r{}.txt`".into())
        } else if !is_relative(&input) || !is_relative(&answer) {
            Err("expected the end of a path on each side, with no `..`, such as `q/{}.txt:r/{}.txt`".into())
        } else if input == answer {
            Err("an input and its answer need different names".into())
        } else {
            Ok(Self { input, answer })
        }
    }
}

impl fmt::Display for PairPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.input, self.answer)
    }
}
