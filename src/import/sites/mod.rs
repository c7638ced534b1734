//! A reader for each site, and the choice among them.
//!
//! A reader is two functions: one tells the site's pages from all others, and one turns such a page into a
//! [`Statement`]. A new site is one more file here and one more row in [`SITES`].

mod atcoder;
mod codeforces;
mod copied;
mod cses;
mod leetcode;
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
const SITES: [Site; 6] = [
    Site { recognises: atcoder::recognises, read: atcoder::read },
    Site { recognises: codeforces::recognises, read: codeforces::read },
    Site { recognises: cses::recognises, read: cses::read },
    Site { recognises: topcoder::recognises, read: topcoder::read },
    Site { recognises: mirror::recognises, read: mirror::read },
    Site { recognises: copied::recognises, read: copied::read },
];

/// The `solution` gives a LeetCode statement its signature. No other site's reader needs one.
pub fn read_statement(source: &Source, solution: Option<&Source>) -> Result<Statement, Diagnostic> {
    let page = Page::new(source);
    if leetcode::recognises(&page) {
        return leetcode::read(&page, solution);
    }
    match SITES.iter().find(|site| (site.recognises)(&page)) {
        Some(site) => (site.read)(&page),
        None => {
            let message =
                "this is not a TopCoder statement, nor one from AtCoder, Codeforces, CSES or LeetCode";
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::RngSeed;

    const LAYOUTS: [&str; 9] = [
        include_str!("../../../tests/fixtures/pages/atcoder.html"),
        include_str!("../../../tests/fixtures/pages/atcoder.md"),
        include_str!("../../../tests/fixtures/pages/atcoder_katex.txt"),
        include_str!("../../../tests/fixtures/pages/atcoder_mathjax.txt"),
        include_str!("../../../tests/fixtures/pages/codeforces_broken.txt"),
        include_str!("../../../tests/fixtures/pages/codeforces_doubled.txt"),
        include_str!("../../../tests/fixtures/pages/codeforces_flat.txt"),
        include_str!("../../../tests/fixtures/pages/codeforces_mirror.md"),
        include_str!("../../../tests/fixtures/pages/cses_tripled.txt"),
    ];

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_damaged_page_is_read_or_refused(
            layout in select(&LAYOUTS[..]),
            damage in prop::collection::vec((any::<Index>(), 0..9_usize, "[\n<>$`\\\\(){}^_,10n≤−𝑛\u{200b} ]{0,4}"), 1..9),
        ) {
            let mut text = layout.to_owned();
            for (at, length, insert) in damage {
                let at = text.floor_char_boundary(at.index(text.len()));
                text.replace_range(at..text.floor_char_boundary(at + length), &insert);
            }
            crate::fuzz::page(text.as_bytes());
        }
    }
}
