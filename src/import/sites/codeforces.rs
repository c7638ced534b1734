//! Codeforces' pages.
//!
//! The statement is in `.problem-statement`, with a `div` for each section. Mirrors keep those and drop their
//! titles, so a section is told by its class.

use super::require_one;
use crate::diag::Diagnostic;
use crate::import::page::{Page, PageElement, blocks};
use crate::import::statement::Statement;
use crate::import::stdio;

pub fn recognises(page: &Page) -> bool {
    let is_sign =
        |class: &str| ["input-specification", "output-specification", "sample-test"].contains(&class);
    page.root.descendants().any(|element| element.classes().any(is_sign))
}

pub fn read(page: &Page) -> Result<Statement, Diagnostic> {
    let statements = || page.root.descendants().filter(|element| element.has_class("problem-statement"));
    require_one(page, statements().map(|statement| statement.at))?;
    let statement = statements().next().unwrap_or(&page.root);
    let title =
        statement.find_class("header").and_then(|header| header.find_class("title")).map(PageElement::text);
    stdio::read(page, title, &blocks(statement, implied_heading))
}

fn implied_heading(element: &PageElement) -> Option<&'static str> {
    element.classes().find_map(|class| match class {
        "input-specification" => Some("Input"),
        "output-specification" => Some("Output"),
        "sample-tests" => Some("Examples"),
        _ => None,
    })
}
