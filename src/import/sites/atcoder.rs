//! AtCoder's pages.
//!
//! The statement is in `#task-statement`, in Japanese and then in English. The title and the limits stand above
//! it, so a part of a page has neither.

use super::require_one;
use crate::diag::Diagnostic;
use crate::import::page::{Page, PageElement, PageNode, blocks};
use crate::import::statement::Statement;
use crate::import::stdio;

pub fn recognises(page: &Page) -> bool {
    let is_half = |element: &PageElement| element.has_class("lang-en") || element.has_class("lang-ja");
    page.root
        .descendants()
        .any(|element| is_statement(element) || (is_half(element) && element.name == "span"))
}

pub fn read(page: &Page) -> Result<Statement, Diagnostic> {
    let statements = || page.root.descendants().filter(|element| is_statement(element));
    require_one(page, statements().map(|statement| statement.at))?;
    let statement = statements().next().unwrap_or(&page.root);
    let half = |class| statement.find_class(class).filter(|half| half.find("h3").is_some());
    let half = half("lang-en").or_else(|| half("lang-ja")).unwrap_or(statement);

    let mut paragraphs =
        page.root.descendants().filter(|element| element.name == "p" && element.at < half.at);
    let limits = paragraphs.find(|paragraph| stdio::is_field(&paragraph.text()));
    let parts = limits.into_iter().chain([half]);
    let blocks: Vec<_> = parts.flat_map(|part| blocks(part, |_| None)).collect();
    stdio::read(page, title(page), &blocks)
}

fn is_statement(element: &PageElement) -> bool {
    element.attribute("id") == Some("task-statement")
}

/// The title's own text, without the link to the editorial that follows it.
fn title(page: &Page) -> Option<String> {
    let texts = page.root.find_class("h2")?.children.iter().filter_map(|child| match child {
        PageNode::Text { text, .. } => Some(text.as_str()),
        PageNode::Element(_) => None,
    });
    Some(texts.collect())
}
