//! A reader for each site, and the choice among them.
//!
//! A reader is two functions: one tells the site's pages from all others, and one turns such a page into a
//! [`Statement`]. A new site is one more file here and one more row in [`SITES`].

mod atcoder;
mod codeforces;
mod cses;
mod mirror;
pub mod topcoder;

use super::page::Page;
use super::statement::Statement;
use crate::diag::{Diagnostic, Source};

struct Site {
    recognises: fn(&Page) -> bool,
    /// Reads all of a statement's examples with certainty, or names the place where it cannot.
    read: fn(&Page) -> Result<Statement, Diagnostic>,
}

/// The first that recognises a page reads it, so those with surer signs come first.
const SITES: [Site; 5] = [
    Site { recognises: atcoder::recognises, read: atcoder::read },
    Site { recognises: codeforces::recognises, read: codeforces::read },
    Site { recognises: cses::recognises, read: cses::read },
    Site { recognises: topcoder::recognises, read: topcoder::read },
    Site { recognises: mirror::recognises, read: mirror::read },
];

pub fn read_statement(source: &Source) -> Result<Statement, Diagnostic> {
    let page = Page::new(source);
    match SITES.iter().find(|site| (site.recognises)(&page)) {
        Some(site) => (site.read)(&page),
        None => {
            let message = "this is not a TopCoder statement, nor one from AtCoder, Codeforces or CSES";
            let help = "it has no `Method signature` line, and no `Input` section or example";
            Err(page.point(Diagnostic::error(message).help(help), 0))
        }
    }
}

/// Refuses a page with several statements, such as a contest's printable one, at the start of the second.
fn require_one(page: &Page, mut starts: impl Iterator<Item = usize>) -> Result<(), Diagnostic> {
    match starts.nth(1) {
        Some(second) => Err(page.point(super::stdio::second_statement(), second)),
        None => Ok(()),
    }
}
