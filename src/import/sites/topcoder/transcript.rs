//! A TopCoder statement as the plain text that a reader of it sees, with the way back to the user's file.
//!
//! These statements have been kept in so many ways that their markup tells nothing: a definition may be a table,
//! a list or bare lines. So every form is flattened to text, and only the words and the values are read.

use std::ops::Range;

use super::margin;
use super::words::{self, SIGNATURE};
use crate::diag::{Diagnostic, Source};
use crate::import::page::markdown::{self, Verbatim};
use crate::import::page::{Markup, Page, PageElement, PageNode, lines};

#[derive(Debug)]
pub struct Transcript<'a> {
    pub source: &'a Source,
    pub markup: Markup,
    pub text: String,
    /// Where each piece starts, in `text` and in the source.
    pieces: Vec<(usize, usize)>,
    /// Where in `text` something was left out as markup.
    cuts: Vec<usize>,
}

impl<'a> Transcript<'a> {
    pub fn of(page: &Page<'a>) -> Self {
        if page.markup == Markup::Html {
            return Flattener::flatten(page.source, &page.root, Markup::Html);
        }
        let source = page.source;
        let is_markdown = margin::lines_within(&source.text).any(|(_, line)| is_marked_up(line));
        let mut unmargined = Self::new(source, Markup::Text);
        for (start, line) in margin::lines_within(&source.text) {
            // A plain statement may stand between code fences, which are then no part of it.
            if is_markdown || !is_fence(line) {
                unmargined.push(line, start);
            }
            unmargined.push("\n", start + line.len());
        }
        if !is_markdown {
            return unmargined;
        }
        let root = markdown::parse(&unmargined.text, Verbatim::Quotations);
        let mut transcript = Flattener::flatten(source, &root, Markup::Markdown);
        for (_, origin) in &mut transcript.pieces {
            *origin = unmargined.origin(*origin);
        }
        transcript
    }

    fn new(source: &'a Source, markup: Markup) -> Self {
        Self { source, markup, text: String::new(), pieces: Vec::new(), cuts: Vec::new() }
    }

    /// Appends text that stands for the source's bytes from `origin` on.
    fn push(&mut self, text: &str, origin: usize) {
        if !text.is_empty() {
            self.pieces.push((self.text.len(), origin));
            self.text.push_str(text);
        }
    }

    /// Notes that markup was left out here.
    fn cut(&mut self) {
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
        let within_piece = origin + (at - start);
        // A piece may be longer than what it stands for, as a list's bullet is.
        self.pieces.get(following).map_or(within_piece, |&(_, next)| within_piece.min(next.max(origin)))
    }
}

fn is_fence(line: &str) -> bool {
    line.trim_start().strip_prefix("```").is_some_and(|rest| !rest.contains('`'))
}

/// Whether this is a heading or the signature's line, with Markdown's marks on it.
fn is_marked_up(line: &str) -> bool {
    let line = line.trim_start();
    let bare = line.trim_start_matches(['#', '*', '_', '-', '|', ' ']);
    (line.starts_with(['#', '*', '_']) && words::heading(line).is_some())
        || (words::after(SIGNATURE, bare).is_some() && line.contains(['`', '*', '|']))
}

/// What stands around a superscript or a subscript: `10^9`, `2^(n-1)`, `a[i]`.
fn script_marks(element: &PageElement) -> (&'static str, &'static str) {
    let is_one_term = || element.text().trim().trim_start_matches('-').chars().all(char::is_alphanumeric);
    match element.name.as_str() {
        _ if element.children.is_empty() => ("", ""),
        "sup" if is_one_term() => ("^", ""),
        "sup" => ("^(", ")"),
        "sub" => ("[", "]"),
        _ => ("", ""),
    }
}

/// Writes a tree out as a browser lays it out.
struct Flattener<'a> {
    transcript: Transcript<'a>,
    /// In `<pre>`, and all through Markdown, where people put one value on each line.
    keeps_line_breaks: bool,
    /// Whether a line break of the source has just become a space, so that indentation is dropped.
    is_at_line_start: bool,
    /// The lists that are open, with the next number of each ordered one.
    lists: Vec<Option<usize>>,
    /// Where in the source the last thing was, for what has no place of its own.
    last_place: usize,
}

impl<'a> Flattener<'a> {
    fn flatten(source: &'a Source, root: &PageElement, markup: Markup) -> Transcript<'a> {
        let mut flattener = Self {
            transcript: Transcript::new(source, markup),
            keeps_line_breaks: markup == Markup::Markdown,
            is_at_line_start: false,
            lists: Vec::new(),
            last_place: 0,
        };
        flattener.children(root);
        flattener.transcript
    }

    fn children(&mut self, parent: &PageElement) {
        for child in &parent.children {
            match child {
                PageNode::Text { text, at } => self.text(text, *at),
                PageNode::Element(element) => {
                    self.last_place = element.at;
                    self.tag(element);
                    self.element(element);
                    self.tag(element);
                }
            }
        }
    }

    /// What a start tag and an end tag both do.
    fn tag(&mut self, element: &PageElement) {
        self.transcript.cut();
        self.is_at_line_start = false;
        if element.is_block() && !self.transcript.text.ends_with('\n') && !self.follows_a_marker() {
            self.push("\n");
        }
    }

    /// A paragraph in a list's item starts on the line of its bullet.
    fn follows_a_marker(&self) -> bool {
        ["• ", "◦ "].iter().any(|marker| self.transcript.text.ends_with(marker))
    }

    fn element(&mut self, element: &PageElement) {
        let kept_line_breaks = self.keeps_line_breaks;
        let (open, close) = script_marks(element);
        self.push(open);
        match element.name.as_str() {
            "script" | "style" | "title" | "template" => return,
            "br" => self.push("\n"),
            "td" | "th" => self.push("\t"),
            "pre" => self.keeps_line_breaks = true,
            "ul" => self.lists.push(None),
            "ol" => {
                self.lists.push(Some(element.attribute("start").and_then(|n| n.parse().ok()).unwrap_or(1)))
            }
            "li" => self.marker(element),
            _ => {}
        }
        self.children(element);
        self.keeps_line_breaks = kept_line_breaks;
        self.push(close);
        if matches!(element.name.as_str(), "ul" | "ol") {
            self.lists.pop();
        }
    }

    fn marker(&mut self, item: &PageElement) {
        let written =
            item.attribute("marker").filter(|marker| marker.starts_with(|c: char| c.is_ascii_digit()));
        let marker = match (written, self.lists.as_mut_slice()) {
            // Markdown would number the items itself, and so hide a missing example.
            (Some(written), _) => format!("{written} "),
            (None, [Some(next)]) => {
                let number = std::mem::replace(next, next.saturating_add(1));
                format!("{number}) ")
            }
            (None, [] | [None]) => "• ".to_owned(),
            (None, _) => "◦ ".to_owned(),
        };
        self.push(&marker);
    }

    /// Unlike in a browser, spaces within a line stay: plug-ins put strings outside `<pre>`.
    fn text(&mut self, text: &str, at: usize) {
        for (start, line) in lines(text, 0..text.len()) {
            if start > 0 {
                self.last_place = at + start - 1;
                self.line_break();
            }
            let shown = if self.is_at_line_start { line.trim_ascii_start() } else { line };
            if !shown.is_empty() {
                self.is_at_line_start = false;
                self.last_place = at + start + line.len() - shown.len();
                self.push(&shown.replace('\u{a0}', " "));
                self.last_place += shown.len();
            }
        }
    }

    fn line_break(&mut self) {
        if self.keeps_line_breaks {
            return self.push("\n");
        }
        self.transcript.cut();
        self.is_at_line_start = true;
        if !self.transcript.text.ends_with([' ', '\t', '\n']) {
            self.push(" ");
        }
    }

    fn push(&mut self, text: &str) {
        self.transcript.push(text, self.last_place);
    }
}
