//! CSES's pages.
//!
//! The limits are a list with the class `task-constraints`, and the statement is what follows it in `.content`.

use crate::diag::Diagnostic;
use crate::import::page::{Page, PageElement, blocks};
use crate::import::statement::Statement;
use crate::import::stdio;

pub fn recognises(page: &Page) -> bool {
    page.root.find_class("task-constraints").is_some()
}

pub fn read(page: &Page) -> Result<Statement, Diagnostic> {
    let content = page.root.find_class("content").unwrap_or(&page.root);
    let title = page.root.find_class("title-block").and_then(|block| block.find("h1")).map(PageElement::text);
    stdio::read(page, title, &blocks(content, |_| None))
}
