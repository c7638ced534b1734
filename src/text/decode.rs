//! Bytes on disk to text, whatever editor saved them.
//!
//! Case files, settings and statements are surely text, so [`decode`] may guess their encoding, and says when it
//! did. Test data may be binary, so [`plain_data`] never guesses.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The largest file that is read as text.
pub const MAX_FILE_SIZE: u64 = 64 << 20;

/// Why a file could not be read as text.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it is not a regular file")]
    NotRegular,
    #[error("it is larger than the limit of {}", bytesize::ByteSize(*.0))]
    TooLarge(u64),
    #[error("it is a binary file, not text")]
    Binary,
    #[error("it is not valid {0}")]
    Malformed(&'static str),
}

/// A file's text, with what is needed to save it the same way again.
#[derive(Debug, Clone)]
pub struct Decoded {
    /// Without the byte-order mark; line ends are as they were.
    pub text: String,
    pub encoding: &'static Encoding,
    pub has_bom: bool,
}

impl Decoded {
    /// Whether the encoding is a legacy one, which only statistics can tell from another.
    pub fn is_guessed(&self) -> bool {
        ![UTF_8, UTF_16LE, UTF_16BE].contains(&self.encoding)
    }
}

/// Checks, without opening it, that a file is not a folder, a named pipe or a device.
pub fn require_regular(path: &Path) -> Result<(), ReadError> {
    if path.metadata()?.is_file() { Ok(()) } else { Err(ReadError::NotRegular) }
}

/// Reads a regular file of at most `limit` bytes. A named pipe is refused, never waited for.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(ReadError::NotRegular);
    }
    if metadata.len() > limit {
        return Err(ReadError::TooLarge(limit));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads standard input, if it has at most `limit` bytes.
pub fn read_standard_input(limit: u64) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    let length = io::stdin().take(limit + 1).read_to_end(&mut bytes)?;
    if length as u64 > limit { Err(ReadError::TooLarge(limit)) } else { Ok(bytes) }
}

/// Reads a text file of at most [`MAX_FILE_SIZE`] bytes.
pub fn read(path: &Path) -> Result<Decoded, ReadError> {
    decode(read_bytes(path, MAX_FILE_SIZE)?)
}

/// Decodes UTF-8, UTF-16 with or without a byte-order mark, or the likeliest legacy encoding.
pub fn decode(mut bytes: Vec<u8>) -> Result<Decoded, ReadError> {
    let marked = Encoding::for_bom(&bytes);
    if let Some((_, length)) = marked {
        bytes.drain(..length);
    }
    let known = marked.map(|(encoding, _)| encoding).or_else(|| unmarked_utf16(&bytes));
    let (text, encoding) = match known {
        Some(encoding) => (decode_as(encoding, &bytes)?, encoding),
        None if bytes.contains(&0) => return Err(ReadError::Binary),
        None => match String::from_utf8(bytes) {
            Ok(text) => (text, UTF_8),
            Err(error) => {
                let encoding = guess_legacy(error.as_bytes());
                (decode_as(encoding, error.as_bytes())?, encoding)
            }
        },
    };
    if text.contains('\0') {
        return Err(ReadError::Binary);
    }
    Ok(Decoded { text, encoding, has_bom: marked.is_some() })
}

fn decode_as(encoding: &'static Encoding, bytes: &[u8]) -> Result<String, ReadError> {
    encoding
        .decode_without_bom_handling_and_without_replacement(bytes)
        .map(Cow::into_owned)
        .ok_or(ReadError::Malformed(encoding.name()))
}

/// Mostly ASCII text in UTF-16 has a zero in every other byte, and text otherwise.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (units, odd_byte) = bytes.as_chunks::<2>();
    let sample = &units[..units.len().min(512)];
    let mostly_ascii = |low: usize| {
        let is_ascii = |unit: &&[u8; 2]| {
            unit[1 - low] == 0 && (unit[low].is_ascii_graphic() || unit[low].is_ascii_whitespace())
        };
        sample.iter().filter(is_ascii).count() * 2 > sample.len()
    };
    match odd_byte {
        [] if mostly_ascii(0) => Some(UTF_16LE),
        [] if mostly_ascii(1) => Some(UTF_16BE),
        _ => None,
    }
}

fn guess_legacy(bytes: &[u8]) -> &'static Encoding {
    const SAMPLE: usize = 64 << 10;
    let start = Encoding::ascii_valid_up_to(bytes).saturating_sub(64);
    let end = bytes.len().min(start + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[start..end], end == bytes.len());
    let guess = detector.guess(None, Utf8Detection::Deny);
    // Web pages indent with no-break spaces, and statistics take a run of them for Chinese.
    let is_indented = memchr::memmem::find(bytes, b"\n\xa0\xa0\xa0\xa0").is_some();
    let keeps_spaces = guess.decode_without_bom_handling(b"\xa0\xa0").0 == "\u{a0}\u{a0}";
    if is_indented && !keeps_spaces { WINDOWS_1252 } else { guess }
}

/// Turns CRLF, a lone CR, and the CR CR LF of a file converted twice into LF.
pub fn unix_line_ends(text: String) -> String {
    if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text
    }
}

/// Test data as a program expects it: what an editor on another system did to a text is undone, namely a
/// byte-order mark with its encoding, and CRLF or CR line ends.
///
/// Data may be binary, so nothing is guessed. What is not plainly Unicode text keeps its bytes, and so does a
/// lone CR among other line ends.
pub fn plain_data(bytes: Vec<u8>) -> Vec<u8> {
    let text = match Encoding::for_bom(&bytes) {
        Some((encoding, length)) => decode_as(encoding, &bytes[length..]).ok(),
        None if memchr::memchr(b'\r', &bytes).is_some() => decode_as(UTF_8, &bytes).ok(),
        None => None,
    };
    match text {
        Some(text) if text.contains('\0') => bytes,
        Some(text) if text.contains('\n') => text.replace("\r\r\n", "\n").replace("\r\n", "\n").into_bytes(),
        Some(text) => text.replace('\r', "\n").into_bytes(),
        None => bytes,
    }
}

/// Whether a file that starts with these bytes may be UTF-16 that has no byte-order mark.
pub fn looks_like_unmarked_utf16(start: &[u8]) -> bool {
    Encoding::for_bom(start).is_none() && unmarked_utf16(start).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_unicode_form_gives_the_same_text() {
        let text = "name = \"水 é\"\n";
        let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("{mark}{text}").encode_utf16().flat_map(bytes).collect()
        };
        for bytes in [
            text.into(),
            format!("\u{feff}{text}").into(),
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            utf16("", u16::to_le_bytes),
            utf16("", u16::to_be_bytes),
        ] {
            let decoded = decode(bytes).unwrap();
            assert_eq!(decoded.text, text);
            assert!(!decoded.is_guessed());
        }
    }

    #[test]
    fn a_legacy_encoding_is_guessed_and_says_so() {
        let decoded = decode(b"# le caf\xe9 est d\xe9j\xe0 pr\xeat\n".to_vec()).unwrap();
        assert_eq!(decoded.text, "# le café est déjà prêt\n");
        assert!(decoded.is_guessed());
    }

    #[test]
    fn binary_data_is_refused() {
        assert!(matches!(decode(b"\x7fELF\x02\x01\0\0\0\0".to_vec()), Err(ReadError::Binary)));
    }

    #[test]
    fn line_ends_become_line_feeds() {
        assert_eq!(unix_line_ends("a\r\nb\rc\r\r\nd\n".into()), "a\nb\nc\nd\n");
    }
}
