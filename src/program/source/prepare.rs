//! Turns a source file as an editor saved it into what a compiler is given.
//!
//! A file should be judged the same with a byte-order mark, in UTF-16 or with Windows line ends. No
//! line ever moves, so the compiler's line numbers stay the file's own. No encoding is guessed: a wrong
//! guess would change the program's strings in silence.

use std::sync::LazyLock;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use regex::bytes::Regex;

use super::SourceFile;
use crate::program::BuildError;
use crate::program::language::{Family, Language};
use crate::text::ReadError;

/// What editor plug-ins put around the test code that they leave out of a submission.
const CUT_MARKS: [(&str, &str); 3] = [
    ("BEGIN CUT HERE", "END CUT HERE"),
    ("BEGIN KAWIGIEDIT TESTING", "END KAWIGIEDIT TESTING"),
    ("CUT begin", "CUT end"),
];

/// Converts the file in place, and for a class also empties the cut blocks.
///
/// Returns a warning if bytes had to be replaced.
pub fn prepare(
    source: &mut SourceFile,
    language: &Language,
    is_class: bool,
) -> Result<Option<String>, BuildError> {
    let mut code = as_plain_text(&source.bytes);
    if code.contains(&0) {
        return Err(BuildError::Compile(format!("`{}`: {}", source.path.display(), ReadError::Binary)));
    }
    if is_class {
        code = without_cuts(&code);
    }
    let mut warning = None;
    if let Err(error) = str::from_utf8(&code)
        && needs_utf8(language.family, &code)
    {
        let encoding = encoding_in_flags(language).unwrap_or(UTF_8);
        let (text, has_replacements) = encoding.decode_without_bom_handling(&code);
        if has_replacements {
            let line = memchr::memchr_iter(b'\n', &code[..error.valid_up_to()]).count() + 1;
            warning = Some(format!(
                "line {line} is not {}; such bytes were replaced, which matters only outside comments. \
                 Save the file as UTF-8",
                encoding.name()
            ));
        }
        code = text.into_owned().into_bytes();
    }
    source.bytes = code;
    Ok(warning)
}

/// With no byte-order mark, no UTF-16 and no Windows line ends.
pub(super) fn as_plain_text(bytes: &[u8]) -> Vec<u8> {
    with_unix_line_ends(&without_wide_encoding(bytes))
}

/// Drops a byte-order mark, and converts UTF-16 to UTF-8. Any other bytes stay as they are.
fn without_wide_encoding(bytes: &[u8]) -> Vec<u8> {
    let (encoding, mark_length) = match (Encoding::for_bom(bytes), bytes) {
        (Some(marked), _) => marked,
        // Code starts with an ASCII character, and only in UTF-16 has that a zero byte.
        (None, [1..=127, 0, ..]) => (UTF_16LE, 0),
        (None, [0, 1..=127, ..]) => (UTF_16BE, 0),
        (None, _) => (UTF_8, 0),
    };
    let bytes = &bytes[mark_length..];
    if encoding == UTF_8 {
        bytes.to_vec()
    } else {
        encoding.decode_without_bom_handling(bytes).0.into_owned().into()
    }
}

/// Undoes CRLF, a lone CR, and the CR CR LF of a file that was converted twice.
fn with_unix_line_ends(code: &[u8]) -> Vec<u8> {
    static LINE_END: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\r\r\n|\r\n?").unwrap());
    if code.contains(&b'\r') { LINE_END.replace_all(code, b"\n").into_owned() } else { code.to_vec() }
}

/// Whether the compiler would refuse the whole file for one stray byte in a comment.
fn needs_utf8(family: Family, code: &[u8]) -> bool {
    match family {
        Family::Go | Family::Java | Family::Rust => true,
        Family::Python => !declares_python_encoding(code),
        Family::C | Family::Cpp | Family::JavaScript | Family::Kotlin | Family::Other => false,
    }
}

fn declares_python_encoding(code: &[u8]) -> bool {
    static DECLARATION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)\A(?:.*\n)?[ \t\f]*#.*coding[:=]").unwrap());
    DECLARATION.is_match(code)
}

/// What javac's `-encoding` names.
fn encoding_in_flags(language: &Language) -> Option<&'static Encoding> {
    Encoding::for_label(language.values_of("-encoding").last()?.as_bytes())
}

fn without_cuts(code: &[u8]) -> Vec<u8> {
    let mut lines: Vec<&[u8]> = code.split(|&byte| byte == b'\n').collect();
    for (begin, end) in CUT_MARKS {
        if memchr::memmem::find(code, end.as_bytes()).is_some() {
            empty_blocks(&mut lines, begin, end);
        }
    }
    lines.join(&b'\n')
}

/// Empties what lies from each comment that starts with `begin` to the next that starts with `end`.
fn empty_blocks(lines: &mut [&[u8]], begin: &str, end: &str) {
    let mut open_block = None;
    for number in 0..lines.len() {
        match open_block {
            None => open_block = comment_with(lines[number], begin).map(|column| (number, column)),
            Some((first, column)) if comment_with(lines[number], end).is_some() => {
                lines[first] = &lines[first][..column];
                lines[first + 1..=number].fill(&[]);
                open_block = None;
            }
            Some(_) => {}
        }
    }
}

/// The column of the comment that starts with this mark.
fn comment_with(line: &[u8], mark: &str) -> Option<usize> {
    static COMMENT_START: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)(//+|#+|/\*+)[ \t]*$").unwrap());
    let at = memchr::memmem::find(line, mark.as_bytes())?;
    Some(COMMENT_START.find(&line[..at])?.start())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_becomes_one_line_feed() {
        assert_eq!(with_unix_line_ends(b"a\r\nb\rc\r\r\nd\xe9\n"), b"a\nb\nc\nd\xe9\n");
    }

    #[test]
    fn only_a_comment_in_the_first_two_lines_declares_an_encoding() {
        assert!(declares_python_encoding(b"#!/usr/bin/python\n# -*- coding: cp1251 -*-\n"));
        assert!(!declares_python_encoding(b"# happy coding\n\n# coding: cp1251\n"));
    }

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
