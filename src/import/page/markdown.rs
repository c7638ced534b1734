//! Markdown to the tree that its HTML would give.
//!
//! Statements are full of text that only looks like Markdown: `$a_i * b_i$`, or the string `"*.*"`. Such
//! spans are overwritten with letters before the parser sees them. That moves no offset, so their text is
//! then taken from the source as it was written.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};
use regex::Regex;

use super::html;
use super::tree::{PageElement, TreeBuilder};

/// What in a statement stands for itself, whatever marks it holds.
#[derive(Debug, Clone, Copy)]
pub enum Verbatim {
    Maths,
    /// String and character literals.
    Quotations,
}

impl Verbatim {
    /// Finds the `verbatim` spans and each `pre` element, and steps over code, which the parser keeps anyway.
    /// What is never closed runs to the end, which keeps the search linear.
    fn pattern(self) -> &'static Regex {
        fn compile(verbatim: &str) -> Regex {
            let code = r"^ *```[^`\n]*\n(?s:.*?)(?:^ *```|\z)|`[^`\n]*(?:`|$)";
            let pre = r"<pre[ >](?s:.*?)(?:</pre>|\z)";
            Regex::new(&format!("(?m){code}|(?<pre>{pre})|(?<verbatim>{verbatim})")).expect("valid")
        }
        static MATHS: LazyLock<Regex> = LazyLock::new(|| compile(r"\\\$|\$+[^$\n]+\$+|\\\(.*?(?:\\\)|$)"));
        static QUOTATIONS: LazyLock<Regex> = LazyLock::new(|| compile(r#"'\\?.'|"(?:\\.|[^"\\\n])*"?"#));
        match self {
            Self::Maths => &MATHS,
            Self::Quotations => &QUOTATIONS,
        }
    }
}

/// Whether the text has a heading or a code fence, which copied text does not.
pub fn is_markdown(text: &str) -> bool {
    static SIGNS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^ *(```|~~~[a-z]*$)|^(#{2,6} +\**|# +\**|\*\*)(?i:input|sample|example|入力)")
            .expect("valid")
    });
    SIGNS.is_match(text)
}

/// A list's item has the attribute `marker`, as it was written, and a code block has its fence's `info`.
pub fn parse(source: &str, verbatim: Verbatim) -> PageElement {
    let masked = masked(source, verbatim);
    let mut reader =
        MarkdownReader { source, masked: &masked, tree: TreeBuilder::new(), html: None, open: Vec::new() };
    for (event, span) in Parser::new_ext(&masked, Options::ENABLE_TABLES).into_offset_iter() {
        reader.read(event, span);
    }
    reader.flush_html();
    reader.tree.finish()
}

fn masked(source: &str, verbatim: Verbatim) -> String {
    let mask = |found: &regex::Captures| {
        let length = found.get_match().len();
        if found.name("verbatim").is_some() {
            "x".repeat(length)
        } else if found.name("pre").is_some() && length >= "<!---->".len() {
            // As a comment, the element stays one piece of HTML though it holds blank lines.
            format!("<!--{}-->", "x".repeat(length - "<!---->".len()))
        } else {
            found[0].to_owned()
        }
    };
    verbatim.pattern().replace_all(source, mask).into_owned()
}

struct MarkdownReader<'a> {
    source: &'a str,
    masked: &'a str,
    tree: TreeBuilder,
    /// HTML that is not in the tree yet. It comes a line at a time, and a tag may span lines.
    html: Option<Range<usize>>,
    /// For each of Markdown's own constructs that is open, its element's name, if it has one.
    open: Vec<Option<&'static str>>,
}

impl MarkdownReader<'_> {
    fn read(&mut self, event: Event, span: Range<usize>) {
        if let (Event::Html(_), Some(html)) = (&event, &mut self.html)
            && html.end == span.start
        {
            html.end = span.end;
            return;
        }
        self.flush_html();
        match event {
            Event::Start(tag) => self.start(&tag, span),
            Event::End(_) => {
                if let Some(name) = self.open.pop().flatten() {
                    self.tree.end(name, span.end);
                }
            }
            Event::Html(_) | Event::InlineHtml(_) => self.html = Some(span),
            Event::Text(text) if self.masked[span.clone()] == *text => {
                self.add_written(span);
            }
            // A character reference, or the spaces that a tab stands for.
            Event::Text(text) => self.tree.add_text(&text, span.start),
            Event::Code(_) => self.add_code(span),
            Event::SoftBreak => self.tree.add_text("\n", span.start),
            Event::HardBreak => self.tree.add_empty(PageElement::new("br", span.start)),
            Event::Rule => self.tree.add_empty(PageElement::new("hr", span.start)),
            // The extensions that give the other events are off.
            _ => {}
        }
    }

    fn flush_html(&mut self) {
        if let Some(span) = self.html.take() {
            html::feed(&mut self.tree, self.source, span);
        }
    }

    fn start(&mut self, tag: &Tag, span: Range<usize>) {
        let name = element_name(tag);
        self.open.push(name);
        let Some(name) = name else { return };
        let element = PageElement::new(name, span.start);
        match tag {
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => self.tree.start(element.with("info", info)),
            Tag::Item => {
                let marker = self.source[span].split_whitespace().next().unwrap_or_default();
                self.tree.start(element.with("marker", marker));
            }
            Tag::Image { .. } => {
                // The picture's description is no part of the sentence.
                self.tree.add_empty(PageElement::new("img", span.start));
                self.tree.start(element);
            }
            _ => self.tree.start(element),
        }
    }

    /// Converters to Markdown escape the `_` of a subscript too.
    fn add_written(&mut self, span: Range<usize>) {
        let written = &self.source[span.clone()];
        if written.contains('$') && self.open.last() != Some(&Some("pre")) {
            self.tree.add_text(&written.replace(r"\_", "_"), span.start);
        } else {
            self.tree.add_text(written, span.start);
        }
    }

    fn add_code(&mut self, span: Range<usize>) {
        let written = &self.source[span.clone()];
        let backticks = written.len() - written.trim_start_matches('`').len();
        self.tree.start(PageElement::new("code", span.start));
        self.tree.add_text(written.trim_matches('`'), span.start + backticks);
        self.tree.end("code", span.end);
    }
}

fn element_name(tag: &Tag) -> Option<&'static str> {
    let name = match tag {
        Tag::Paragraph => "p",
        Tag::Heading { level, .. } => ["h1", "h2", "h3", "h4", "h5", "h6"][*level as usize - 1],
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) => "pre",
        Tag::List(Some(_)) => "ol",
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Table(_) => "table",
        Tag::TableHead | Tag::TableRow => "tr",
        Tag::TableCell => "td",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        Tag::Link { .. } => "a",
        Tag::Image { .. } => "template",
        _ => return None,
    };
    Some(name)
}
