//! Text made safe and short enough to show.
//!
//! A solution may print anything and any amount of it. None of that may steer a terminal, hide the difference
//! that failed a case, or flood a report.

use std::borrow::Cow;
use std::fmt::Write;
use std::time::Duration;

/// Ends text that was cut short.
const CUT_MARK: &str = "… [cut]";

/// Bytes as text, with each byte that is not UTF-8 spelled `\xNN`.
pub fn lossless(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Cow::Borrowed(text);
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    Cow::Owned(text)
}

/// One line in which nothing can steer a terminal or hide from the reader.
pub fn printable(text: &str) -> Cow<'_, str> {
    escape(text, is_hidden)
}

/// Like [`printable`], but line feeds and tabs stay.
pub fn printable_lines(text: &str) -> Cow<'_, str> {
    escape(text, |c| is_hidden(c) && !matches!(c, '\n' | '\t'))
}

fn is_hidden(c: char) -> bool {
    c.is_control()
        || (c.is_whitespace() && c != ' ')
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn escape(text: &str, needs_escape: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&needs_escape) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        match c {
            _ if !needs_escape(c) => escaped.push(c),
            '\0'..='\x7f' => escaped.extend((c as u8).escape_ascii().map(char::from)),
            _ => escaped.extend(c.escape_unicode()),
        }
    }
    Cow::Owned(escaped)
}

/// At most `limit` bytes of the text, marked if there was more.
pub fn cut(text: &str, limit: usize) -> String {
    if text.len() <= limit {
        return text.to_owned();
    }
    format!("{}{CUT_MARK}", &text[..text.floor_char_boundary(limit)])
}

/// [`cut`] for bytes that may not be UTF-8. It reads only the part that it keeps.
pub fn cut_bytes(bytes: &[u8], limit: usize) -> String {
    cut(&lossless(&bytes[..bytes.len().min(limit + char::MAX_LEN_UTF8)]), limit)
}

/// A number with its noun: `1 case`, `2 cases`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few names in backquotes, and how many more there are: `` `a`, `b` and 7 more ``.
pub fn listed(names: impl ExactSizeIterator<Item = String>) -> String {
    const MOST_NAMED: usize = 12;
    let unnamed = names.len().saturating_sub(MOST_NAMED);
    let mut parts: Vec<_> = names.take(MOST_NAMED).map(|name| format!("`{name}`")).collect();
    if unnamed > 0 {
        parts.push(format!("{unnamed} more"));
    }
    match parts.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => parts.concat(),
    }
}

/// Three significant digits and a unit: `18.2 ms`.
pub fn time(duration: Duration) -> String {
    time_ms(duration.as_secs_f64() * 1000.0)
}

/// [`time`] for a number of milliseconds.
pub fn time_ms(ms: f64) -> String {
    match ms {
        ..0.9995 => format!("{:.0} µs", ms * 1000.0),
        ..99.95 => format!("{ms:.1} ms"),
        ..999.5 => format!("{ms:.0} ms"),
        _ => format!("{:.2} s", ms / 1000.0),
    }
}

/// The start and the end of long bytes, about `limit` in all. An error's cause may be at either.
pub fn cut_middle(bytes: &[u8], limit: usize) -> String {
    if bytes.len() <= limit {
        return lossless(bytes).into_owned();
    }
    let tail = &bytes[bytes.len() - limit / 2..];
    let whole_lines = memchr::memchr(b'\n', &tail[..tail.len() / 2]).map_or(tail, |end| &tail[end + 1..]);
    format!("{}\n{}", cut_bytes(bytes, limit / 2), lossless(whole_lines))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_invisible_characters_are_spelled_out() {
        assert_eq!(printable("a\x1b[31m\r\u{a0}\u{202e}水"), r"a\x1b[31m\r\u{a0}\u{202e}水");
        assert_eq!(printable_lines("a\n\tb\x07"), "a\n\tb\\x07");
        assert_eq!(lossless(b"a\xffb"), r"a\xffb");
    }

    #[test]
    fn a_cut_falls_between_characters_and_is_marked() {
        assert_eq!(cut_bytes("水水水".as_bytes(), 4), format!("水{CUT_MARK}"));
        assert_eq!(cut("abc", 3), "abc");
    }
}
