//! Users' text: read as they saved it, and shown without harm.
//!
//! Other modules get a file's text from here and pass what they print through here, so that encodings and
//! escaping are each decided once.

mod decode;
mod literals;
mod show;

pub use decode::{
    Decoded, MAX_FILE_SIZE, ReadError, decode, looks_like_unmarked_utf16, plain_data, read, read_bytes,
    read_standard_input, require_regular, unix_line_ends,
};
pub use literals::{numbers_in, quoted_words};
pub use show::{
    counted, cut, cut_bytes, cut_middle, listed, lossless, printable, printable_lines, time, time_ms,
};
