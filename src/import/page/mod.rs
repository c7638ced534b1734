//! A statement's file as what its markup says, before anything is known of its site.
//!
//! HTML and Markdown become one kind of tree, and a tree becomes a run of blocks with all maths as TeX. The
//! readers of sites work on those, and never see a tag's spelling or a formula's delimiters.

mod blocks;
pub mod html;
mod line;
pub mod markdown;
mod maths;
pub mod text;
mod tree;

use std::ops::Range;

pub use blocks::{BlockKind, PageBlock, blocks};
pub use tree::{PageElement, PageNode};

use crate::diag::{Diagnostic, Source};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    Html,
    Markdown,
    /// None: text that was typed, or copied from a browser.
    Text,
}

#[derive(Debug)]
pub struct Page<'a> {
    pub source: &'a Source,
    pub markup: Markup,
    /// Plain text has an empty tree.
    pub root: PageElement,
}

impl<'a> Page<'a> {
    pub fn new(source: &'a Source) -> Self {
        let text = source.text.as_str();
        let (markup, root) = if html::is_html(text) {
            (Markup::Html, html::parse(text))
        } else if markdown::is_markdown(text) {
            (Markup::Markdown, markdown::parse(text, markdown::Verbatim::Maths))
        } else {
            (Markup::Text, PageElement::default())
        };
        Self { source, markup, root }
    }

    /// Points a diagnostic at the rest of the line from a byte of the source.
    pub fn point(&self, diagnostic: Diagnostic, at: usize) -> Diagnostic {
        diagnostic.at(self.source, at..self.source.text.len())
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
