//! A tree as the flat run of headings, paragraphs, list items and preformatted blocks that a reader sees.
//!
//! Sites nest these in many ways and mirrors nest them in others, but their order is always the same. So
//! sections and examples are found in this run, and not in the tree.

use std::mem::take;

use super::line::BlockText;
use super::maths;
use super::tree::{PageElement, PageNode};

/// Elements that show nothing, or nothing of the statement.
#[rustfmt::skip]
const UNSEEN: [&str; 15] = [
    "script", "style", "title", "template", "noscript", "iframe", "svg", "button", "select", "textarea", "nav",
    "rt", "s", "del", "strike",
];

/// The classes of Copy buttons, struck text, and what MathJax shows while it works.
const UNSEEN_CLASSES: [&str; 4] =
    ["btn-copy", "input-output-copier", "tex-font-style-striked", "MathJax_Preview"];

#[derive(Debug, Clone, PartialEq)]
pub struct PageBlock {
    pub kind: BlockKind,
    /// With all maths between `$` signs and code between backticks. Only a preformatted block has line breaks.
    pub text: String,
    /// The byte of the source at which it starts.
    pub at: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub enum BlockKind {
    Heading,
    Paragraph,
    Item {
        depth: usize,
    },
    Preformatted {
        /// The characters as they are shown, which is what an example consists of.
        verbatim: String,
        /// What follows a Markdown code fence, such as `input1`.
        info: String,
    },
}

/// The heading that an element of a site's markup implies, though it may not show one.
pub type ImpliedHeading = fn(&PageElement) -> Option<&'static str>;

pub fn blocks(root: &PageElement, implied_heading: ImpliedHeading) -> Vec<PageBlock> {
    let mut walker = Walker {
        implied_heading,
        blocks: Vec::new(),
        line: BlockText::default(),
        line_start: None,
        kind: BlockKind::Paragraph,
        open_lists: 0,
        in_code: false,
    };
    walker.children(root);
    walker.end_line();
    walker.blocks
}

struct Walker {
    implied_heading: ImpliedHeading,
    blocks: Vec<PageBlock>,
    line: BlockText,
    line_start: Option<usize>,
    /// What the line will be when it ends.
    kind: BlockKind,
    open_lists: usize,
    in_code: bool,
}

impl Walker {
    fn children(&mut self, parent: &PageElement) {
        for (index, child) in parent.children.iter().enumerate() {
            let following = &parent.children[index + 1..];
            match child {
                PageNode::Text { text, at } => self.text(text, *at),
                PageNode::Element(element) if maths::is_rendered(element) && is_source_next(following) => {}
                PageNode::Element(element)
                    if self.line_start.is_none() && is_bold_line(element, following) =>
                {
                    self.children(element);
                    self.break_line();
                }
                PageNode::Element(element) => self.element(element),
            }
        }
    }

    fn text(&mut self, text: &str, at: usize) {
        if !text.trim().is_empty() {
            self.line_start.get_or_insert(at + text.len() - text.trim_start().len());
        }
        if self.in_code {
            self.line.push_literal(text);
        } else {
            self.line.push_text(text);
        }
    }

    fn maths(&mut self, tex: &str, at: usize) {
        self.line_start.get_or_insert(at);
        self.line.push_maths(tex);
    }

    fn element(&mut self, element: &PageElement) {
        if is_unseen(element) {
            return;
        }
        if let Some(tex) = maths::tex_of(element) {
            return self.maths(&tex, element.at);
        }
        if let Some(heading) = (self.implied_heading)(element) {
            self.end_line();
            self.blocks.push(PageBlock { kind: BlockKind::Heading, text: heading.into(), at: element.at });
        }
        match element.name.as_str() {
            "br" => self.break_line(),
            "img" => self.maths(maths::PICTURE, element.at),
            "sup" => self.line.push_script('^', &maths::from_unicode(&element.text())),
            "sub" => self.line.push_script('_', &maths::from_unicode(&element.text())),
            "pre" if !self.is_preformatted() => self.preformatted(element),
            _ if self.is_preformatted() && (element.is_block() || element.name == "code") => {
                self.children(element)
            }
            "code" => self.code(element, true),
            "tt" | "kbd" | "samp" => self.code(element, false),
            _ if element.has_class("tex-font-style-tt") => self.code(element, false),
            "td" | "th" => {
                self.line.push_literal(" ");
                self.children(element);
            }
            "ul" | "ol" => {
                self.end_line();
                self.open_lists += 1;
                self.children(element);
                self.open_lists -= 1;
            }
            "li" => self.block(element, BlockKind::Item { depth: self.open_lists.saturating_sub(1) }),
            "blockquote" => self.quotation(element),
            _ if element.is_heading() => self.block(element, BlockKind::Heading),
            _ if element.is_block() => {
                self.break_line();
                self.children(element);
                self.break_line();
            }
            _ => self.children(element),
        }
    }

    fn is_preformatted(&self) -> bool {
        matches!(self.kind, BlockKind::Preformatted { .. })
    }

    /// Maths libraries leave `<code>` alone, but not other typewriter text.
    fn code(&mut self, element: &PageElement, is_literal: bool) {
        let was_in_code = std::mem::replace(&mut self.in_code, is_literal);
        self.line.push_literal("`");
        self.children(element);
        self.line.push_literal("`");
        self.in_code = was_in_code;
    }

    fn block(&mut self, element: &PageElement, kind: BlockKind) {
        self.end_line();
        let outer = std::mem::replace(&mut self.kind, kind);
        self.children(element);
        self.end_line();
        self.kind = outer;
    }

    fn preformatted(&mut self, element: &PageElement) {
        self.end_line();
        let mut verbatim = String::new();
        write_verbatim(element, &mut verbatim);
        let info = element.attribute("info");
        // HTML drops a line break that follows `<pre>` at once.
        if info.is_none() && verbatim.starts_with('\n') {
            verbatim.remove(0);
        }
        let kind = BlockKind::Preformatted { verbatim, info: info.unwrap_or_default().to_owned() };
        let outer = std::mem::replace(&mut self.kind, kind);
        self.children(element);
        let text = take(&mut self.line).finish();
        let kind = std::mem::replace(&mut self.kind, outer);
        self.blocks.push(PageBlock {
            kind,
            text: text.trim_start_matches('\n').trim_end().into(),
            at: element.at,
        });
        self.line_start = None;
    }

    /// Markdown cannot have maths in a code block, so an input's format is written as a quotation there.
    fn quotation(&mut self, element: &PageElement) {
        let has_words = |text: &str| text.split('$').step_by(2).any(|part| part.contains(char::is_lowercase));
        let lines: Vec<_> = element.child_elements().map(PageElement::text).collect();
        let text = lines.join("\n");
        if !text.contains('$') || has_words(&text) {
            return self.block(element, BlockKind::Paragraph);
        }
        self.end_line();
        let mut line = BlockText::default();
        line.push_text(&text);
        let kind = BlockKind::Preformatted { verbatim: text, info: String::new() };
        self.blocks.push(PageBlock { kind, text: line.finish(), at: element.at });
    }

    /// Ends a paragraph. A list's item and a heading stay one block, whatever breaks they hold.
    fn break_line(&mut self) {
        match self.kind {
            BlockKind::Paragraph => self.end_line(),
            BlockKind::Heading | BlockKind::Item { .. } => self.line.push_text(" "),
            BlockKind::Preformatted { .. } => self.line.push_text("\n"),
        }
    }

    fn end_line(&mut self) {
        if self.is_preformatted() {
            return;
        }
        let text = take(&mut self.line).finish().split_whitespace().collect::<Vec<_>>().join(" ");
        if let Some(at) = self.line_start.take()
            && !text.is_empty()
        {
            self.blocks.push(PageBlock { kind: self.kind.clone(), text, at });
        }
    }
}

fn is_unseen(element: &PageElement) -> bool {
    let is_listed = UNSEEN.contains(&element.name.as_str())
        || element.classes().any(|class| UNSEEN_CLASSES.contains(&class));
    is_listed && !maths::is_mathjax_source(element)
}

/// Whether MathJax's source of a formula comes next, which is better than what it rendered.
fn is_source_next(following: &[PageNode]) -> bool {
    let is_blank = |node: &&PageNode| matches!(node, PageNode::Text { text, .. } if text.trim().is_empty());
    matches!(following.iter().find(|node| !is_blank(node)), Some(PageNode::Element(next)) if maths::is_mathjax_source(next))
}

/// `**Input**` on a line of its own is a heading, though no blank line follows it.
fn is_bold_line(element: &PageElement, following: &[PageNode]) -> bool {
    element.name == "strong" && matches!(following.first(), Some(PageNode::Text { text, .. }) if text == "\n")
}

/// Appends the characters of a preformatted element. Some sites end a line with `<br>`, or wrap each in a block.
fn write_verbatim(parent: &PageElement, verbatim: &mut String) {
    for child in &parent.children {
        match child {
            PageNode::Text { text, .. } => verbatim.push_str(text),
            PageNode::Element(element) if is_unseen(element) => {}
            PageNode::Element(element) if element.name == "br" => verbatim.push('\n'),
            PageNode::Element(element) if element.is_block() => {
                if !verbatim.is_empty() && !verbatim.ends_with('\n') {
                    verbatim.push('\n');
                }
                let start = verbatim.len();
                write_verbatim(element, verbatim);
                if !verbatim[start..].ends_with('\n') {
                    verbatim.push('\n');
                }
            }
            PageNode::Element(element) => match maths::tex_of(element) {
                Some(tex) => verbatim.push_str(&tex),
                None => write_verbatim(element, verbatim),
            },
        }
    }
}
