//! An alphabet, written like a character class without its brackets: `a-z0-9_`.

use std::collections::BTreeSet;
use std::fmt::{self, Write};
use std::str::FromStr;

use serde::Deserialize;

/// A set of characters. `-` is itself at either end or after a backslash.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct CharSet {
    sorted: Vec<char>,
    /// A bit for each ASCII character, which nearly all are.
    ascii: u128,
}

impl CharSet {
    pub fn contains(&self, c: char) -> bool {
        if c.is_ascii() { self.ascii >> u32::from(c) & 1 == 1 } else { self.sorted.binary_search(&c).is_ok() }
    }

    /// In ascending order.
    pub fn as_slice(&self) -> &[char] {
        &self.sorted
    }
}

impl FromIterator<char> for CharSet {
    fn from_iter<I: IntoIterator<Item = char>>(chars: I) -> Self {
        let sorted: Vec<_> = BTreeSet::from_iter(chars).into_iter().collect();
        let ascii = sorted.iter().filter(|c| c.is_ascii()).fold(0, |bits, &c| bits | 1 << u32::from(c));
        Self { sorted, ascii }
    }
}

impl FromStr for CharSet {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const MAX_SIZE: usize = 1 << 16;
        fn literal(rest: &mut std::str::Chars) -> Option<char> {
            rest.next().map(|c| if c == '\\' { rest.next().unwrap_or(c) } else { c })
        }
        let (mut chars, mut rest) = (Vec::new(), text.chars());
        while let Some(first) = literal(&mut rest) {
            let mut last = first;
            if let Some(after) = rest.as_str().strip_prefix('-').filter(|after| !after.is_empty()) {
                rest = after.chars();
                last = literal(&mut rest).unwrap_or(first);
            }
            if last < first {
                return Err(format!("`{first}-{last}` runs backwards; for a hyphen, put `-` last"));
            }
            chars.extend(first..=last);
            if chars.len() > MAX_SIZE {
                return Err(format!("an alphabet has at most {MAX_SIZE} characters"));
            }
        }
        if chars.is_empty() {
            return Err("an alphabet needs at least one character".into());
        }
        Ok(chars.into_iter().collect())
    }
}

impl TryFrom<String> for CharSet {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for CharSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Only letters and digits read well as ranges.
        let follows = |a: &char, b: &char| {
            a.is_alphanumeric() && b.is_alphanumeric() && u32::from(*a) + 1 == u32::from(*b)
        };
        for run in self.sorted.chunk_by(follows) {
            match run {
                [first, _, _, .., last] => write!(f, "{first}-{last}")?,
                [c @ ('-' | '\\')] => write!(f, "\\{c}")?,
                _ => run.iter().try_for_each(|c| f.write_char(*c))?,
            }
        }
        Ok(())
    }
}
