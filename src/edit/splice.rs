//! Changing parts of a text while every other byte stays, line ends included.
//!
//! The TOML parser sees a file with LF line ends, so its offsets are not those of the file as it was saved.

use std::ops::Range;

/// A change to a text, with offsets and line ends as if all of that text's were LF.
#[derive(Debug)]
pub struct Splice {
    pub span: Range<usize>,
    pub text: String,
}

impl Splice {
    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self { span: at..at, text: text.into() }
    }
}

/// Applies splices that are in order and do not overlap. New lines end as the line before them does.
pub fn apply(old: &str, splices: &[Splice]) -> String {
    let mut cursor = LineEndCursor { rest: old, offset: 0, line_end: first_line_end(old) };
    let mut new = String::with_capacity(old.len());
    for splice in splices {
        new.push_str(cursor.take_until(splice.span.start));
        new.push_str(&splice.text.replace('\n', cursor.line_end));
        cursor.take_until(splice.span.end);
    }
    new + cursor.rest
}

/// Walks a text, counting each line end as one byte.
struct LineEndCursor<'a> {
    rest: &'a str,
    offset: usize,
    line_end: &'static str,
}

impl<'a> LineEndCursor<'a> {
    fn take_until(&mut self, offset: usize) -> &'a str {
        let mut length = 0;
        for _ in self.offset..offset {
            let line_end = line_end_at(&self.rest.as_bytes()[length..]);
            self.line_end = line_end.unwrap_or(self.line_end);
            length += line_end.map_or(1, str::len);
        }
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.offset = offset;
        taken
    }
}

/// What [`crate::text::unix_line_ends`] would turn into one LF here.
fn line_end_at(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [b'\n', ..] => Some("\n"),
        [b'\r', b'\n', ..] => Some("\r\n"),
        [b'\r', b'\r', b'\n', ..] => Some("\r\r\n"),
        [b'\r', b'\r', b'\r', b'\n', ..] => Some("\r\r\r\n"),
        [b'\r', ..] => Some("\r"),
        _ => None,
    }
}

pub fn first_line_end(text: &str) -> &'static str {
    text.find(['\r', '\n']).and_then(|at| line_end_at(&text.as_bytes()[at..])).unwrap_or("\n")
}
