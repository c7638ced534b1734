//! Saving new text the way that a user's file was saved: its encoding, byte-order mark and line ends.

use encoding_rs::{UTF_16BE, UTF_16LE};

use super::splice::first_line_end;
use crate::text::{self, Decoded};

/// `text` in the encoding of `old`, if that has all of its characters.
pub fn encode(old: &Decoded, text: &str) -> Option<Vec<u8>> {
    let text = format!("{}{text}", if old.has_bom { "\u{feff}" } else { "" });
    let utf16 = |bytes: fn(u16) -> [u8; 2]| Some(text.encode_utf16().flat_map(bytes).collect());
    if old.encoding == UTF_16LE {
        utf16(u16::to_le_bytes)
    } else if old.encoding == UTF_16BE {
        utf16(u16::to_be_bytes)
    } else {
        let (bytes, _, is_lossy) = old.encoding.encode(&text);
        if is_lossy { None } else { Some(bytes.into_owned()) }
    }
}

/// `text` saved as `old` was, if it would read back the same.
pub fn encode_with_line_ends(old: &Decoded, text: &str) -> Option<Vec<u8>> {
    let text = match first_line_end(&old.text) {
        "\n" => text.to_owned(),
        line_end => text.replace("\r\n", "\n").replace('\n', line_end),
    };
    encode(old, &text).filter(|bytes| text::decode(bytes.clone()).is_ok_and(|read| read.text == text))
}
