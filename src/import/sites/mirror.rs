//! A statement in Markdown or in HTML that has lost its site's own markup.
//!
//! Mirrors and converters keep the titles of the sections, and those are enough.

use crate::diag::Diagnostic;
use crate::import::page::{Page, blocks};
use crate::import::statement::Statement;
use crate::import::stdio::{self, Title};

pub fn recognises(page: &Page) -> bool {
    let is_sign = |title| matches!(title, Title::Input | Title::Interaction | Title::ExampleInput(_));
    blocks(&page.root, |_| None).iter().any(|block| Title::of(&block.text).is_some_and(is_sign))
}

pub fn read(page: &Page) -> Result<Statement, Diagnostic> {
    stdio::read(page, None, &blocks(&page.root, |_| None))
}
