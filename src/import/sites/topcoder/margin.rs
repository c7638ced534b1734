//! A statement that is kept in a source file's comment, or in a quotation.
//!
//! Editor plug-ins paste the statement above the solution, with `//` or `#` before each line.

use super::words::{self, Heading, SIGNATURE};
use crate::import::page::lines;

const MARGINS: [&str; 4] = ["//", "#", "*", ">"];

/// Each line without the margin, if there is one, and with the offset at which what is left starts.
pub fn lines_within(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let margin = margin(text);
    lines(text, 0..text.len()).map(move |(start, line)| {
        let content = margin.and_then(|margin| line.trim_start().strip_prefix(margin)).unwrap_or(line);
        (start + line.len() - content.len(), content)
    })
}

/// A mark is a margin if it starts both the Definition heading and the signature's line. Else it is Markdown's.
fn margin(text: &str) -> Option<&'static str> {
    let margin = text.lines().find_map(|line| {
        let is_before_heading = |margin: &&str| {
            line.trim_start().strip_prefix(margin).and_then(words::heading) == Some(Heading::Definition)
        };
        MARGINS.into_iter().find(is_before_heading)
    })?;
    let is_signature = |line: &str| words::after(SIGNATURE, words::unbulleted(line)).is_some();
    if text.lines().any(|line| line.trim_start().strip_prefix(margin).is_some_and(is_signature)) {
        Some(margin)
    } else {
        None
    }
}
