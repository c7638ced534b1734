//! New text in the encoding and line ends of a user's file.

use std::ops::Range;

use encoding_rs::{UTF_16BE, UTF_16LE};

use crate::text::{self, Decoded};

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
    let mut reader = Reader { rest: old, offset: 0, line_end: first_line_end(old) };
    let mut new = String::with_capacity(old.len());
    for splice in splices {
        new.push_str(reader.take_until(splice.span.start));
        new.push_str(&splice.text.replace('\n', reader.line_end));
        reader.take_until(splice.span.end);
    }
    new + reader.rest
}

/// Walks a text, counting each line end as one byte.
struct Reader<'a> {
    rest: &'a str,
    offset: usize,
    line_end: &'static str,
}

impl<'a> Reader<'a> {
    fn take_until(&mut self, offset: usize) -> &'a str {
        let mut length = 0;
        for _ in self.offset..offset {
            let line_end = line_end_at(&self.rest.as_bytes()[length..]);
            self.line_end = line_end.unwrap_or(self.line_end);
            length += line_end.map_or(1, str::len);
        }
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.offset = offset;
        taken
    }
}

/// What [`text::unix_line_ends`] would turn into one LF here.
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

fn first_line_end(text: &str) -> &'static str {
    text.find(['\r', '\n']).and_then(|at| line_end_at(&text.as_bytes()[at..])).unwrap_or("\n")
}

/// `text` in the encoding of `model`, if that has all of its characters.
pub fn encode(model: &Decoded, text: &str) -> Option<Vec<u8>> {
    let text = format!("{}{text}", if model.has_bom { "\u{feff}" } else { "" });
    let utf16 = |bytes: fn(u16) -> [u8; 2]| Some(text.encode_utf16().flat_map(bytes).collect());
    if model.encoding == UTF_16LE {
        utf16(u16::to_le_bytes)
    } else if model.encoding == UTF_16BE {
        utf16(u16::to_be_bytes)
    } else {
        let (bytes, _, is_lossy) = model.encoding.encode(&text);
        (!is_lossy).then(|| bytes.into_owned())
    }
}

/// `text` saved as `model` was, if it would read back the same.
pub fn like(model: &Decoded, text: &str) -> Option<Vec<u8>> {
    let text = match first_line_end(&model.text) {
        "\n" => text.to_owned(),
        line_end => text.replace("\r\n", "\n").replace('\n', line_end),
    };
    encode(model, &text).filter(|bytes| text::decode(bytes.clone()).is_ok_and(|read| read.text == text))
}
