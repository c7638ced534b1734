//! A page as the lines that a reader sees, whether it was kept as HTML, as Markdown or as copied text.
//!
//! An example is exact text in which a dollar is a dollar, and a formula is code. So these pages are not read as blocks
//! with maths, as those of other sites are.

use std::mem::take;

use crate::import::page::{self, Markup, Page, PageElement, PageNode, html, markdown};

const UNSEEN: [&str; 7] = ["script", "style", "title", "template", "noscript", "svg", "button"];

#[derive(Debug, Clone, Default)]
pub struct ShownLine {
    /// The characters as they are shown.
    pub text: String,
    /// With code between backticks, and scripts as `^{…}` and `_{…}`.
    pub marked: String,
    pub is_item: bool,
    pub is_heading: bool,
    /// The byte of the source at which it starts.
    pub at: usize,
}

/// Whether the page has HTML's lists or paragraphs, and so has kept its superscripts too.
pub fn has_tags(page: &Page) -> bool {
    ["</li>", "</p>"].iter().any(|tag| page.source.text.contains(tag))
}

/// Those that are not blank.
pub fn shown_lines(page: &Page) -> Vec<ShownLine> {
    let source = &page.source.text;
    let mut walker = LineWalker::default();
    match page.markup {
        Markup::Html => {
            let is_statement =
                |element: &&PageElement| element.attribute("data-track-load") == Some("description_content");
            walker.children(page.root.descendants().find(is_statement).unwrap_or(&page.root));
        }
        Markup::Markdown => walker.children(&markdown::parse(source, markdown::Verbatim::Quotations)),
        // The site's own HTML is a part of a page, and may begin or end with bare words.
        Markup::Text if has_tags(page) => walker.children(&html::parse(source)),
        Markup::Text => {
            for (at, line) in page::lines(source, 0..source.len()) {
                walker.text(line, at);
                walker.end_line();
            }
        }
    }
    walker.end_line();
    walker.lines
}

#[derive(Default)]
struct LineWalker {
    lines: Vec<ShownLine>,
    line: ShownLine,
    open_items: usize,
    is_preformatted: bool,
    is_code: bool,
}

impl LineWalker {
    fn children(&mut self, parent: &PageElement) {
        for child in &parent.children {
            match child {
                PageNode::Text { text, at } => self.text(text, *at),
                PageNode::Element(element) => self.element(element),
            }
        }
    }

    fn text(&mut self, text: &str, at: usize) {
        for c in text.chars() {
            match c {
                '\u{200b}' | '\u{feff}' | '\r' => {}
                // Markdown has a line for each label of an example, with no blank one between.
                '\n' if self.is_preformatted || self.open_items == 0 && text == "\n" => self.end_line(),
                _ => {
                    if self.line.text.trim_end().is_empty() {
                        self.line.at = at;
                    }
                    let c = if matches!(c, '\n' | '\u{a0}') { ' ' } else { c };
                    self.line.text.push(c);
                    self.line.marked.push(c);
                }
            }
        }
    }

    fn element(&mut self, element: &PageElement) {
        let style = element.attribute("style").unwrap_or_default().replace(' ', "");
        if UNSEEN.contains(&element.name.as_str())
            || style.contains("opacity:0;")
            || style.contains("display:none")
        {
            return;
        }
        match element.name.as_str() {
            "br" if self.open_items > 0 => self.text(" ", element.at),
            "br" => self.end_line(),
            "sup" => self.script('^', element),
            "sub" => self.script('_', element),
            "code" | "tt" if !self.is_preformatted && !self.is_code => {
                self.line.marked.push('`');
                self.is_code = true;
                self.children(element);
                self.is_code = false;
                self.line.marked.push('`');
            }
            _ if element.is_block() => self.block(element),
            _ => self.children(element),
        }
    }

    /// Editors leave the space after a script inside it, and now and then a whole bound.
    fn script(&mut self, mark: char, element: &PageElement) {
        let script = element.text().replace('\u{200b}', "");
        let start = self.line.marked.len();
        self.children(element);
        if !script.trim().is_empty() && start <= self.line.marked.len() {
            self.line.marked.truncate(self.line.marked.floor_char_boundary(start));
            let space = if script.ends_with(char::is_whitespace) { " " } else { "" };
            self.line.marked += &format!("{mark}{{{}}}{space}", script.trim());
        }
    }

    fn block(&mut self, element: &PageElement) {
        self.end_line();
        let (items, was_preformatted) = (self.open_items, self.is_preformatted);
        self.open_items += usize::from(element.name == "li");
        self.is_preformatted |= element.name == "pre";
        self.children(element);
        self.line.is_heading = element.is_heading();
        self.end_line();
        (self.open_items, self.is_preformatted) = (items, was_preformatted);
    }

    fn end_line(&mut self) {
        let line = take(&mut self.line);
        if !line.text.trim().is_empty() {
            let marked = line.marked.split_whitespace().collect::<Vec<_>>().join(" ");
            self.lines.push(ShownLine {
                text: line.text.trim().to_owned(),
                marked,
                is_item: self.open_items > 0,
                ..line
            });
        }
    }
}
