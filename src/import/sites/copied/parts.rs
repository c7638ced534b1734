//! A copy's lines, divided at the titles.
//!
//! An example's lines must stay as they are while those of prose are joined, so the two are parted first.

use crate::import::page::{BlockKind, PageBlock, lines};
use crate::import::stdio::Title;

/// The text from one title to the next.
pub struct Part<'a> {
    pub title: Title,
    /// The title's line. The legend may have none.
    pub heading: Option<PageBlock>,
    pub is_example: bool,
    pub text: &'a str,
    pub at: usize,
}

pub fn parts(text: &str, start: usize) -> Vec<Part<'_>> {
    let mut parts =
        vec![Part { title: Title::Legend, heading: None, is_example: false, text: "", at: start }];
    let mut are_examples_open = false;
    for (at, line) in lines(text, start..text.len()) {
        let Some(open) = parts.last_mut() else { break };
        let next_line = text.len().min(at + line.len() + 1);
        if open.is_example && open.text.is_empty() && (line.trim().is_empty() || line.trim() == "Copy") {
            open.at = next_line;
            continue;
        }
        let Some(title) = Title::of(line).filter(|title| !open.is_example || ends_an_example(*title, line))
        else {
            open.text = &text[open.at..at + line.len()];
            continue;
        };
        let is_half = matches!(title, Title::ExampleInput(_) | Title::ExampleOutput(_));
        let is_example = is_half || (are_examples_open && matches!(title, Title::Input | Title::Output));
        // AtCoder's Japanese half is followed by a whole statement in English.
        are_examples_open =
            is_example || title == Title::Examples || (are_examples_open && title != Title::Legend);
        let heading = Some(PageBlock { kind: BlockKind::Heading, text: line.trim().to_owned(), at });
        parts.push(Part { title, heading, is_example, text: "", at: next_line });
    }
    parts
}

/// An example's own line may be a word such as `task` or `note`.
fn ends_an_example(title: Title, line: &str) -> bool {
    match title {
        Title::Input | Title::Output | Title::ExampleInput(_) | Title::ExampleOutput(_) => true,
        Title::Legend => line.trim() == "Problem Statement",
        _ => !line.starts_with(char::is_lowercase),
    }
}
