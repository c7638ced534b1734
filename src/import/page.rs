//! A statement as plain text, with the way back to the user's file.

use std::ops::Range;

use crate::diag::{Diagnostic, Source};

/// What a reader of the statement sees, whatever markup it was kept in.
#[derive(Debug)]
pub struct Page<'a> {
    pub source: &'a Source,
    pub text: String,
    /// Where each piece starts, in `text` and in the source.
    pieces: Vec<(usize, usize)>,
    /// Where in `text` something was left out as markup.
    cuts: Vec<usize>,
}

impl<'a> Page<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, text: String::new(), pieces: Vec::new(), cuts: Vec::new() }
    }

    /// Appends text that stands for the source's bytes from `origin` on.
    pub fn push(&mut self, text: &str, origin: usize) {
        if !text.is_empty() {
            self.pieces.push((self.text.len(), origin));
            self.text.push_str(text);
        }
    }

    /// Notes that markup was left out here.
    pub fn cut(&mut self) {
        self.cuts.push(self.text.len());
    }

    pub fn is_cut_at(&self, at: usize) -> bool {
        self.cuts.binary_search(&at).is_ok()
    }

    /// Points a diagnostic at the bytes of the source that these bytes of the text came from.
    pub fn point(&self, diagnostic: Diagnostic, span: Range<usize>) -> Diagnostic {
        let end = span.end.checked_sub(1).map_or(0, |last| self.origin(last) + 1);
        diagnostic.at(self.source, self.origin(span.start)..end)
    }

    fn origin(&self, at: usize) -> usize {
        let following = self.pieces.partition_point(|&(start, _)| start <= at);
        let Some(&(start, origin)) = self.pieces[..following].last() else { return 0 };
        let origin = origin + (at - start);
        self.pieces.get(following).map_or(origin, |&(_, next)| origin.min(next))
    }
}

/// The lines in a range of a text, each with the offset at which it starts.
pub fn lines(text: &str, range: Range<usize>) -> impl Iterator<Item = (usize, &str)> {
    text[range.clone()].split('\n').scan(range.start, |next, line| {
        let start = *next;
        *next += line.len() + 1;
        Some((start, line))
    })
}
