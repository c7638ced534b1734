//! Comparing text: its tokens, and as much of the white space between them as the mode cares for.
//!
//! Both texts are scanned once, side by side and as bytes, so a long output costs no copy and need not be UTF-8.

use super::number::tokens_are_close;
use super::{Decision, Mismatch};
use crate::model::{Comparison, Mode};
use crate::text::cut_bytes;

pub fn compare_text(expected: &[u8], actual: &[u8], comparison: &Comparison) -> Decision {
    if expected == actual {
        return Decision::Accept(None);
    }
    let skip_mark = comparison.mode != Mode::Exact;
    let tokens_match = |expected: &[u8], actual: &[u8]| {
        expected == actual
            || (comparison.ignore_case && equal_but_for_case(expected, actual))
            || comparison.tolerance.is_some_and(|tolerance| tokens_are_close(expected, actual, tolerance))
    };
    compare_tokens(
        [expected, actual].map(|text| Scanner::new(text, skip_mark)),
        comparison.mode,
        tokens_match,
    )
}

/// Whether two single lines differ only in ways that are forgiven.
pub fn lines_match(expected: &[u8], actual: &[u8], comparison: &Comparison) -> bool {
    compare_text(expected, actual, comparison) == Decision::Accept(None)
}

pub(super) fn compare_tokens(
    [mut expected, mut actual]: [Scanner; 2],
    mode: Mode,
    tokens_match: impl Fn(&[u8], &[u8]) -> bool,
) -> Decision {
    loop {
        let gaps = (expected.gap(), actual.gap());
        let starts = (expected.offset, actual.offset);
        let (wanted, got) = (expected.token(), actual.token());
        let is_end = wanted.is_empty() && got.is_empty();
        if wanted.is_empty() != got.is_empty() || !(is_end || tokens_match(wanted, got)) {
            let message = format!("expected {}, got {}", quoted(wanted), quoted(got));
            return reject(&actual, starts, &message);
        }
        if !gaps_match(gaps, mode, is_end) {
            let shared = gaps.0.iter().zip(gaps.1).take_while(|(a, b)| a == b).count();
            let offsets = (starts.0 - gaps.0.len() + shared, starts.1 - gaps.1.len() + shared);
            let (wanted, got) = (blank(gaps.0.get(shared), is_end), blank(gaps.1.get(shared), is_end));
            return reject(&actual, offsets, &format!("expected {wanted}, got {got}"));
        }
        if is_end {
            return Decision::Accept(None);
        }
    }
}

fn gaps_match((expected, actual): (&[u8], &[u8]), mode: Mode, is_end: bool) -> bool {
    /// The line breaks in a gap, and the blanks after the last.
    fn shape(gap: &[u8]) -> (usize, Option<&[u8]>) {
        (gap.iter().filter(|&&byte| byte == b'\n').count(), gap.rsplit(|&byte| byte == b'\n').next())
    }
    match mode {
        Mode::Tokens => true,
        Mode::Lines => is_end || shape(expected) == shape(actual),
        Mode::Exact => expected == actual,
    }
}

fn reject(actual: &Scanner, offsets: (usize, usize), message: &str) -> Decision {
    let line = memchr::memchr_iter(b'\n', &actual.text[..offsets.1]).count() + 1;
    Decision::Reject(Mismatch { message: format!("line {line}: {message}"), offsets: Some(offsets) })
}

fn quoted(token: &[u8]) -> String {
    if token.is_empty() { "the end of the output".into() } else { format!("`{}`", cut_bytes(token, 60)) }
}

fn blank(byte: Option<&u8>, is_end: bool) -> &'static str {
    match byte {
        Some(b' ') => "a space",
        Some(b'\t') => "a tab",
        Some(b'\n') => "a newline",
        Some(b'\r') => "a carriage return",
        Some(_) => "white space",
        None if is_end => "the end of the output",
        None => "the next token",
    }
}

pub(super) fn equal_but_for_case(a: &[u8], b: &[u8]) -> bool {
    match (str::from_utf8(a), str::from_utf8(b)) {
        (Ok(a), Ok(b)) => a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase)),
        _ => a.eq_ignore_ascii_case(b),
    }
}

/// Reads white space and tokens in turn.
pub(super) struct Scanner<'a> {
    text: &'a [u8],
    offset: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a [u8], skip_byte_order_mark: bool) -> Self {
        const MARK: &[u8] = "\u{feff}".as_bytes();
        Self { text, offset: if skip_byte_order_mark && text.starts_with(MARK) { MARK.len() } else { 0 } }
    }

    fn gap(&mut self) -> &'a [u8] {
        self.take_while(true)
    }

    /// Empty at the end of the text.
    fn token(&mut self) -> &'a [u8] {
        self.take_while(false)
    }

    fn take_while(&mut self, blank: bool) -> &'a [u8] {
        let rest = &self.text[self.offset..];
        let length = rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t'..=b'\r') == blank).count();
        self.offset += length;
        &rest[..length]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn complaint(expected: &str, actual: &str, comparison: Comparison) -> Option<String> {
        match compare_text(expected.as_bytes(), actual.as_bytes(), &comparison) {
            Decision::Reject(mismatch) => Some(mismatch.message),
            _ => None,
        }
    }

    #[test]
    fn each_mode_forgives_what_it_says() {
        // Whether `tokens`, `lines` and `exact` accept.
        for (expected, actual, accepted) in [
            ("1 2\n", "1 2\n", [true, true, true]),
            ("1 2\n", "1 2", [true, true, false]),
            ("1 2\n3\n", "1 2 \r\n3\r\n\n", [true, true, false]),
            ("\u{feff}1 2\n", "1 2\n", [true, true, false]),
            ("", "\n", [true, true, false]),
            ("1 2\n", "1\n2\n", [true, false, false]),
            ("1 2\n", "1  2\n", [true, false, false]),
            ("1 2\n", "1\t2\n", [true, false, false]),
            ("1\n2\n", "1\n\n2\n", [true, false, false]),
            ("1\n2\n", "1\n 2\n", [true, false, false]),
            ("1\n", "\n1\n", [true, false, false]),
            ("a b", "ab", [false; 3]),
            ("3", "3 4", [false; 3]),
            ("3 4", "3", [false; 3]),
            ("3 4", "3 5", [false; 3]),
            ("7", "7.0", [false; 3]),
            ("yes", "YES", [false; 3]),
            ("abcd", "xyzd", [false; 3]),
            ("1", "1\0", [false; 3]),
            ("1", "", [false; 3]),
            ("", "1", [false; 3]),
        ] {
            for (mode, accepted) in [Mode::Tokens, Mode::Lines, Mode::Exact].into_iter().zip(accepted) {
                let complaint = complaint(expected, actual, Comparison { mode, ..Comparison::default() });
                assert_eq!(complaint.is_none(), accepted, "{expected:?} {actual:?} {mode:?}");
            }
        }
    }

    #[test]
    fn options_apply_to_tokens_in_every_mode() {
        let loose = Comparison {
            mode: Mode::Lines,
            tolerance: Some(1e-6),
            ignore_case: true,
            ..Comparison::default()
        };
        assert_eq!(complaint("Oui É 0.5\n", "oui é 0.500001", loose), None);
        assert!(complaint("a 0.5\n", "a\n0.5", loose).is_some());
        assert!(complaint("a 0.5\n", "b 0.5", loose).is_some());
        assert!(complaint("a 0.5\n", "a 0.6", loose).is_some());
        assert!(!equal_but_for_case(b"\xff", b"\xfe"));
    }

    #[test]
    fn a_difference_in_white_space_is_placed_in_both_texts() {
        let lines = Comparison { mode: Mode::Lines, ignore_case: true, ..Comparison::default() };
        let expected =
            Mismatch { message: "line 2: expected a space, got a tab".into(), offsets: Some((6, 7)) };
        assert_eq!(compare_text(b"a\nbcd  e", b"a \nbcd \te", &lines), Decision::Reject(expected));
        assert!(lines_match(b"a\n", b"A \n", &lines) && !lines_match(b"a\n", b"b\n", &lines));
    }

    #[test]
    fn the_first_difference_is_named() {
        let exact = Comparison { mode: Mode::Exact, ..Comparison::default() };
        assert_eq!(complaint("1\n2 3", "1\n2 4", exact).unwrap(), "line 2: expected `3`, got `4`");
        assert_eq!(complaint(" 1", "1", exact).unwrap(), "line 1: expected a space, got the next token");
        assert_eq!(
            complaint("1\n", "1", exact).unwrap(),
            "line 1: expected a newline, got the end of the output"
        );
    }
}
