//! HTML to a tree, by way of a standard tokenizer.

use std::ops::Range;
use std::sync::LazyLock;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use regex::Regex;

use super::tree::{PageElement, TreeBuilder};

/// Whether the text is a whole page, or a part of one.
pub fn is_html(text: &str) -> bool {
    static SIGNS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?im-u)^[ \t]*<(!doctype html|html|body)\b|signature:?</(td|th|dt|span)>")
            .expect("valid")
    });
    SIGNS.is_match(text) || (text.trim_start().starts_with('<') && text.trim_end().ends_with('>'))
}

pub fn parse(source: &str) -> PageElement {
    let mut tree = TreeBuilder::new();
    feed(&mut tree, source, 0..source.len());
    tree.finish()
}

/// Adds the tags and text in a range of the source to a tree.
pub fn feed(tree: &mut TreeBuilder, source: &str, range: Range<usize>) {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let in_source = |span: html5gum::Span| range.start + span.start..range.start + span.end;
    for Ok(token) in Tokenizer::new_with_emitter(&source[range.clone()], emitter) {
        match token {
            Token::StartTag(tag) if has_swallowed_a_tag(&tag) => {
                add_stray_less_than(tree, source, in_source(tag.span));
            }
            Token::StartTag(tag) if tag.self_closing => {
                tree.add_empty(element(&tag, in_source(tag.span).start))
            }
            Token::StartTag(tag) => tree.start(element(&tag, in_source(tag.span).start)),
            Token::EndTag(tag) => tree.end(&String::from_utf8_lossy(&tag.name), in_source(tag.span).start),
            Token::String(text) => {
                add_lines(tree, &String::from_utf8_lossy(&text.value), source, in_source(text.span));
            }
            Token::Comment(comment) => tree.add_empty(PageElement::new("!--", in_source(comment.span).start)),
            Token::Doctype(_) | Token::ProcessingInstruction(_) | Token::Error(_) => {}
        }
    }
}

fn element(tag: &StartTag<usize>, at: usize) -> PageElement {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let attributes = tag.attributes.iter().map(|(name, value)| (text(name), text(&value.value))).collect();
    PageElement { name: text(&tag.name), attributes, children: Vec::new(), at }
}

/// Decoding shortens a text, so each line is added with its own place in the source.
fn add_lines(tree: &mut TreeBuilder, decoded: &str, source: &str, span: Range<usize>) {
    let mut at = span.start;
    let mut written_lines = source.get(span).unwrap_or_default().split_inclusive('\n');
    for line in decoded.split_inclusive('\n') {
        tree.add_text(line, at);
        at += written_lines.next().map_or(0, str::len);
    }
}

/// Whether this is no tag but the end of `0 <= a<b <= 9</li>`, which a browser would hide.
fn has_swallowed_a_tag(tag: &StartTag<usize>) -> bool {
    tag.name.contains(&b'<') || tag.attributes.keys().any(|name| name.contains(&b'<'))
}

/// Keeps all before the span's last `<` as text, since a bound without its second half would be a wrong one.
fn add_stray_less_than(tree: &mut TreeBuilder, source: &str, span: Range<usize>) {
    let written = source.get(span.clone()).unwrap_or_default();
    let Some(last) = written.rfind('<').filter(|&last| last > 0) else { return };
    let mut at = span.start;
    for piece in written[..last].split('<').skip(1) {
        tree.add_text("<", at);
        feed(tree, source, at + 1..at + 1 + piece.len());
        at += 1 + piece.len();
    }
    feed(tree, source, span.start + last..span.end);
}
