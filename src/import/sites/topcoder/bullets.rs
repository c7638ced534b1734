//! The Constraints section, as one plain line for each of its bullets.
//!
//! A bullet is understood wholly or not at all, so its wrapped lines and inner lists must stay with it.

use std::ops::Range;

use super::literal::straightened;
use super::words::{self, Heading, is_bullet};
use crate::import::page::lines;

/// The sentences of the first Constraints section in the range, or `None` if there is no such section.
pub fn constraints(text: &str, range: Range<usize>) -> Option<Vec<String>> {
    let mut lines = lines(text, range).map(|(_, line)| line).filter(|line| !words::is_spacer(line));
    let heading = lines.find(|line| words::heading(line) == Some(Heading::Constraints))?;
    let mut lines: Vec<_> = lines.take_while(|line| words::heading(line).is_none()).collect();
    // A heading that is a sentence may run on to the first bullet.
    if heading.split_whitespace().count() > 3 {
        lines.drain(..lines.iter().position(|line| bullet(line).is_some()).unwrap_or(0));
    }
    let first = lines.first().and_then(|line| bullet(line));
    let mut sentences: Vec<String> = Vec::new();
    for line in lines {
        let own = bullet(line).filter(|own| first.is_some_and(|first| own.is_like(first)));
        match (own, sentences.last_mut()) {
            // A line that was wrapped before a negative number only looks like a bullet.
            (Some(own), Some(open)) if own.is_sign && !open.trim_end().ends_with('.') => {
                open.extend([" ", line]);
            }
            (Some(own), _) => sentences.push(own.content.to_owned()),
            (None, Some(open)) if first.is_some() => open.extend([" ", line]),
            (None, _) => sentences.push(line.to_owned()),
        }
    }
    Some(sentences.iter().map(|sentence| plain(sentence)).filter(|sentence| !sentence.is_empty()).collect())
}

#[derive(Clone, Copy)]
struct Bullet<'a> {
    indent: usize,
    mark: char,
    is_spaced: bool,
    is_sign: bool,
    content: &'a str,
}

impl Bullet<'_> {
    /// Whether this is an item of the same list as `first`, and not of one inside it.
    fn is_like(self, first: Self) -> bool {
        self.mark == first.mark && self.indent <= first.indent + 1 && (self.is_spaced || !first.is_spaced)
    }
}

fn bullet(line: &str) -> Option<Bullet<'_>> {
    let indent = line.chars().take_while(|c| c.is_whitespace()).count();
    let mut rest = line.trim_start().chars();
    let mark = rest.next().filter(|&c| is_bullet(c))?;
    let content = rest.as_str();
    let is_spaced = rest.next().is_none_or(char::is_whitespace);
    Some(Bullet {
        indent,
        mark,
        is_spaced,
        is_sign: content.starts_with(|c: char| c.is_ascii_digit()),
        content,
    })
}

/// With single spaces, straight quotes, and `10⁹` as `10^9`.
fn plain(sentence: &str) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let mut plain = String::new();
    let mut was_raised = false;
    for c in sentence.split_whitespace().collect::<Vec<_>>().join(" ").chars() {
        let digit = ('0'..='9').zip(RAISED).find(|(_, raised)| *raised == c).map(|(digit, _)| digit);
        if digit.is_some() && !was_raised {
            plain.push('^');
        }
        plain.push(digit.unwrap_or(straightened(c)));
        was_raised = digit.is_some();
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bullet_is_one_plain_line() {
        for section in [
            "Constraints\n-\nn is between\n-5 and 10¹².\n-\nc is 'x'.\nNotes\n-\nNo constraint.",
            "CONSTRAINTS\n-n is between\n-5 and 10^12.\n-c is ‘x’.\n\n",
            "Constraints:\nn is between -5 and 10^12.\nc is 'x'.",
            "TopCoder will ensure that\nall of these hold:\n- n is between -5\n  and 10^12.\n- c is 'x'.",
        ] {
            let sentences = constraints(section, 0..section.len()).unwrap();
            assert_eq!(sentences, ["n is between -5 and 10^12.", "c is 'x'."], "{section}");
        }
    }

    #[test]
    fn an_inner_list_stays_with_its_sentence() {
        let section = "Constraints\n- One of these holds:\n  - n is 1.\n  - m is 1.";
        let sentences = constraints(section, 0..section.len()).unwrap();
        assert_eq!(sentences, ["One of these holds: - n is 1. - m is 1."]);
    }
}
