//! A source file as an editor saved it, to what a compiler is given. No line ever moves.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::SourceFile;
use crate::program::BuildError;
use crate::program::language::Family;
use crate::text::{self, ReadError};

/// What editor plug-ins put around the test code that they leave out of a submission.
const CUT_MARKS: [(&str, &str); 3] = [
    ("BEGIN CUT HERE", "END CUT HERE"),
    ("BEGIN KAWIGIEDIT TESTING", "END KAWIGIEDIT TESTING"),
    ("CUT begin", "CUT end"),
];

/// Drops a byte-order mark and converts the text to UTF-8; for a class, also empties the cut blocks.
pub fn prepare(source: &mut SourceFile, family: Family, is_class: bool) -> Result<(), BuildError> {
    // These read a legacy encoding themselves, and converting would change their strings.
    let keeps_legacy = match family {
        Family::C | Family::Cpp | Family::Other => true,
        Family::Python => source.has_word("coding"),
        Family::Java | Family::Rust => false,
    };
    match text::decode(source.bytes.clone()) {
        Ok(decoded) if decoded.is_guessed() && keeps_legacy => {}
        Ok(decoded) => source.bytes = text::unix_line_ends(decoded.text).into_bytes(),
        // Stray bytes are most often in a comment, so the compiler decides.
        Err(ReadError::Malformed(_)) => drop(source.bytes.drain(..bom_length(&source.bytes))),
        Err(error) => return Err(BuildError::Compile(format!("`{}`: {error}", source.path.display()))),
    }
    if is_class {
        source.bytes = without_cuts(&source.bytes);
    }
    Ok(())
}

fn bom_length(bytes: &[u8]) -> usize {
    encoding_rs::Encoding::for_bom(bytes).map_or(0, |(_, length)| length)
}

fn without_cuts(text: &[u8]) -> Vec<u8> {
    static COMMENT_START: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)(//+|#+|/\*+)[ \t]*$").unwrap());
    // Where the comment that holds this mark starts.
    let find = |line: &[u8], mark: &str| {
        let at = memchr::memmem::find(line, mark.as_bytes())?;
        Some(COMMENT_START.find(&line[..at])?.start())
    };
    let mut lines: Vec<&[u8]> = text.split(|&byte| byte == b'\n').collect();
    for (begin, end) in
        CUT_MARKS.iter().filter(|(_, end)| memchr::memmem::find(text, end.as_bytes()).is_some())
    {
        let mut opened = None;
        for number in 0..lines.len() {
            match opened {
                None => opened = find(lines[number], begin).map(|column| (number, column)),
                Some((first, column)) if find(lines[number], end).is_some() => {
                    lines[first] = &lines[first][..column];
                    lines[first + 1..=number].fill(&[]);
                    opened = None;
                }
                Some(_) => {}
            }
        }
    }
    lines.join(&b'\n')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_block_leaves_its_lines_behind() {
        let text = "a// BEGIN CUT HERE\n/*\n  // END CUT HERE\nb\n#BEGIN CUT HERE\n*/\n# END CUT HERE\nc";
        assert_eq!(without_cuts(text.as_bytes()), b"a\n\n\nb\n\n\n\nc");
    }

    #[test]
    fn a_mark_in_a_string_or_without_its_end_cuts_nothing() {
        for text in
            ["s = \"BEGIN CUT HERE\";\nb\n// END CUT HERE\n", "// END CUT HERE\n// BEGIN CUT HERE\nb\n"]
        {
            assert_eq!(without_cuts(text.as_bytes()), text.as_bytes());
        }
    }
}
