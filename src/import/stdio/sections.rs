//! A statement's blocks, divided into its sections and the halves of its examples.

use super::titles::Title;
use crate::diag::Diagnostic;
use crate::import::page::{BlockKind, Page, PageBlock};

/// Each section is compared with those before it. Real statements have a few dozen.
const MAX_SECTIONS: usize = 1000;

/// The blocks from one title to the next.
#[derive(Debug, Clone, Copy)]
pub struct Section<'a> {
    pub title: Title,
    /// Where the title stands in the source.
    pub at: usize,
    pub blocks: &'a [PageBlock],
}

impl Section<'_> {
    fn texts(&self) -> impl Iterator<Item = &str> {
        self.blocks.iter().map(|block| block.text.as_str())
    }
}

pub struct Sections<'a>(Vec<Section<'a>>);

impl<'a> Sections<'a> {
    pub fn new(page: &Page, blocks: &'a [PageBlock]) -> Result<Self, Diagnostic> {
        let mut sections = Self(Vec::new());
        for mut section in split(blocks) {
            // A mirror may have Input and Output within its description, and again on their own.
            let first = sections.0.iter().find(|first| first.title == section.title);
            let is_copy = first.is_some_and(|first| first.texts().eq(section.texts()));
            match section.title {
                Title::Input | Title::Output if is_copy && !sections.are_examples_open() => continue,
                Title::Input if sections.holds_an_example(&section) => {
                    section.title = Title::ExampleInput(None)
                }
                Title::Output if sections.holds_an_example(&section) => {
                    section.title = Title::ExampleOutput(None)
                }
                Title::Constraints | Title::Input if first.is_some() && sections.are_examples_open() => {
                    return Err(page.point(second_statement(), section.at));
                }
                _ => {}
            }
            sections.0.push(section);
            if sections.0.len() > MAX_SECTIONS {
                let error = Diagnostic::error(format!("a statement has at most {MAX_SECTIONS} headings"));
                return Err(page.point(error, section.at));
            }
        }
        Ok(sections)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Section<'a>> {
        self.0.iter()
    }

    pub fn has(&self, title: Title) -> bool {
        self.iter().any(|section| section.title == title)
    }

    /// The blocks of all sections with this title.
    pub fn blocks(&self, title: Title) -> impl Iterator<Item = &'a PageBlock> {
        self.iter().filter(move |section| section.title == title).flat_map(|section| section.blocks)
    }

    fn are_examples_open(&self) -> bool {
        self.iter().any(|section| matches!(section.title, Title::Examples | Title::ExampleInput(_)))
    }

    /// Whether a bare `Input` or `Output` is the label of an example, and not the title of a section.
    fn holds_an_example(&self, section: &Section) -> bool {
        let is_preformatted = |block: &PageBlock| matches!(block.kind, BlockKind::Preformatted { .. });
        let is_after_sections =
            self.are_examples_open() || (self.has(Title::Input) && self.has(Title::Output));
        is_after_sections && section.blocks.first().is_some_and(is_preformatted)
    }
}

pub fn second_statement() -> Diagnostic {
    Diagnostic::error("this belongs to a second statement; keep each in a file of its own")
}

/// What comes before the first title is the legend.
fn split(blocks: &[PageBlock]) -> Vec<Section<'_>> {
    let mut sections = Vec::new();
    let (mut title, mut at, mut start) = (Title::Legend, 0, 0);
    for (index, block) in blocks.iter().enumerate() {
        let (next_title, next_start) = match &block.kind {
            BlockKind::Heading | BlockKind::Paragraph => (Title::of(&block.text), index + 1),
            BlockKind::Preformatted { info, .. } => (Title::of_fence(info), index),
            BlockKind::Item { .. } => continue,
        };
        let Some(next_title) = next_title else { continue };
        // An empty section is a title that is said twice, as by a heading and by the fence below it.
        let is_said_twice = start == index && is_same_title(title, next_title);
        if !is_said_twice {
            sections.push(Section { title, at, blocks: &blocks[start..index] });
        }
        (title, at, start) = (next_title, block.at, next_start);
    }
    sections.push(Section { title, at, blocks: &blocks[start..] });
    sections
}

fn is_same_title(first: Title, second: Title) -> bool {
    match second {
        Title::ExampleInput(_) => matches!(first, Title::Input | Title::ExampleInput(_)),
        Title::ExampleOutput(_) => matches!(first, Title::Output | Title::ExampleOutput(_)),
        _ => first == second,
    }
}
