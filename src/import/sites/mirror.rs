//! A statement in Markdown or in HTML that has lost its site's own markup.
//!
//! Mirrors and converters keep the titles of the sections, and those are enough. People also paste a copy under
//! headings of their own, so the maths may be as flat as in any copy.

use super::copied;
use crate::diag::Diagnostic;
use crate::import::page::{Page, blocks};
use crate::import::statement::Statement;
use crate::import::stdio::{self, Title};

pub fn recognises(page: &Page) -> bool {
    let is_sign = |title| matches!(title, Title::Input | Title::Interaction | Title::ExampleInput(_));
    blocks(&page.root, |_| None).iter().any(|block| Title::of(&block.text).is_some_and(is_sign))
}

pub fn read(page: &Page) -> Result<Statement, Diagnostic> {
    let mut blocks = blocks(&page.root, |_| None);
    let warnings = copied::restore_flat_maths(page, &mut blocks);
    let mut statement = stdio::read(page, None, &blocks)?;
    statement.warnings.extend(warnings);
    Ok(statement)
}
