//! One row made printable, with the characters that differ from its partner's marked.
//!
//! Two rows often differ only in something that cannot be seen, or far from their start. So a long row is cut
//! around the difference, and white space that differs is drawn.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::model::Span;
use crate::text::{lossless, printable};

/// How many bytes of a long row are shown, and how many of those lead up to the difference.
const WIDTH: usize = 100;
const LEAD: usize = 40;

/// A line of text, or an element of an array.
pub struct Row<'a> {
    pub label: String,
    pub text: &'a [u8],
    /// The offset of the first difference that matters, where that is known.
    pub focus: Option<usize>,
}

/// An unchanged row.
pub fn plain(text: &[u8]) -> Vec<Span> {
    let mut spans = Spans::default();
    spans.push(&clip(text, 0), false);
    spans.0
}

/// A row that the other side lacks. A blank one is drawn, or there would be nothing to see.
pub fn unpaired(text: &[u8]) -> Vec<Span> {
    let mut spans = Spans::default();
    spans.push(&clip(text, 0), text.trim_ascii().is_empty());
    spans.0
}

/// Two rows that stand for each other.
pub fn compare(old: &Row, new: &Row) -> [Vec<Span>; 2] {
    let (old_focus, new_focus) = old.focus.zip(new.focus).unwrap_or_default();
    let shared = old.text[old_focus..].iter().zip(&new.text[new_focus..]).take_while(|(a, b)| a == b).count();
    let (old, new) = (clip(old.text, old_focus + shared), clip(new.text, new_focus + shared));
    let (old_words, new_words) = (words(&old), words(&new));
    let (mut old_spans, mut new_spans) = (Spans::default(), Spans::default());
    for change in capture_diff_slices(Algorithm::Myers, &old_words, &new_words) {
        let (tag, old_range, new_range) = change.as_tag_tuple();
        let (old, new) = (old_words[old_range].concat(), new_words[new_range].concat());
        let head = if tag == DiffTag::Equal { old.len() } else { shared_length(old.chars(), new.chars()) };
        let tail = shared_length(old[head..].chars().rev(), new[head..].chars().rev());
        for (text, spans) in [(old, &mut old_spans), (new, &mut new_spans)] {
            spans.push(&text[..head], false);
            spans.push(&text[head..text.len() - tail], true);
            spans.push(&text[text.len() - tail..], false);
        }
    }
    [old_spans.0, new_spans.0]
}

/// In bytes.
fn shared_length(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()
}

/// Each run of white space, each comma, and what stands between them. A board's row is one word, so its
/// cells are compared where they stand.
fn words(text: &str) -> Vec<&str> {
    let kind = |c: char| (c.is_whitespace(), matches!(c, ',' | '[' | ']' | '\n'));
    let mut words = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let (word, after) = rest.split_at(rest.find(|c| kind(c) != kind(first)).unwrap_or(rest.len()));
        words.push(word);
        rest = after;
    }
    words
}

/// The part of a long row that is around the offset.
fn clip(text: &[u8], around: usize) -> String {
    let is_inside_character = |at: &usize| text.get(*at).is_some_and(|byte| byte & 0xc0 == 0x80);
    let boundary =
        |from: usize| (from..from + 4).find(|at| !is_inside_character(at)).unwrap_or(from).min(text.len());
    let start = if around < WIDTH - LEAD / 2 { 0 } else { boundary(around - LEAD) };
    let end = boundary(start + WIDTH);
    let mark = |is_cut: bool| if is_cut { "…" } else { "" };
    format!("{}{}{}", mark(start > 0), lossless(&text[start..end]), mark(end < text.len()))
}

#[derive(Default)]
struct Spans(Vec<Span>);

impl Spans {
    fn push(&mut self, text: &str, differs: bool) {
        let drawn = if differs {
            text.replace(' ', "·").replace('\t', "→").replace('\n', "↵")
        } else {
            text.replace('\n', "")
        };
        let text = printable(&drawn).into_owned();
        if text.is_empty() {
            return;
        }
        match self.0.last_mut() {
            Some(last) if last.differs == differs => last.text += &text,
            _ => self.0.push(Span { text, differs }),
        }
    }
}
