//! The sentences of a statement, each with its place and with what the grammar makes of it.

use crate::import::english::{self, Passage, Reading};
use crate::import::prose::{Block, Prose};
use crate::import::tokens::{Token, tokenize};

/// Of each section. Real ones have a tenth of this, and each sentence is weighed against all before it.
const MAX_SENTENCES: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Legend,
    Input,
    Constraints,
}

#[derive(Debug)]
pub struct Sentence<'a> {
    pub section: Section,
    /// 0 in a paragraph, 1 in a list's item, and more in a nested list.
    pub depth: usize,
    pub text: &'a str,
    pub tokens: Vec<Token>,
    /// The sentence, taken as a constraint.
    pub reading: Reading,
    /// The sentence, taken as a description of lines. Only those of the input section are.
    pub passage: Passage,
}

/// In the order of [`Section`].
pub fn sentences(prose: &Prose) -> Vec<Sentence<'_>> {
    let sections = [
        (Section::Legend, &prose.legend),
        (Section::Input, &prose.input),
        (Section::Constraints, &prose.constraints),
    ];
    let mut sentences = Vec::new();
    for (section, blocks) in sections {
        let texts = blocks.iter().flat_map(|block| texts(block, section));
        for (at, (depth, text)) in texts.take(MAX_SENTENCES + 1).enumerate() {
            let text = if at < MAX_SENTENCES { text } else { TOO_LONG };
            sentences.push(Sentence::new(section, depth, text));
        }
    }
    sentences
}

/// Stands for the rest of a section. It is worded so that it ends up unread.
const TOO_LONG: &str = "Whatever is guaranteed after the first 200 sentences of a section.";

fn texts(block: &Block, section: Section) -> Vec<(usize, &str)> {
    let (depth, sentences) = match block {
        Block::Paragraph(text) => (0, english::split_sentences(text)),
        Block::Item { depth, text } => (depth + 1, english::split_sentences(text)),
        Block::Preformatted(text) if section == Section::Constraints => (0, text.lines().collect()),
        Block::Preformatted(_) => (0, Vec::new()),
    };
    sentences.into_iter().map(|text| (depth, text)).collect()
}

impl<'a> Sentence<'a> {
    fn new(section: Section, depth: usize, text: &'a str) -> Self {
        let tokens = tokenize(text);
        let reading = english::read_constraint(&tokens);
        let passage =
            if section == Section::Input { english::read_passage(&tokens) } else { Passage::default() };
        Self { section, depth, text, tokens, reading, passage }
    }

    pub fn mentions(&self, pattern: &str) -> bool {
        english::mentions(&self.tokens, pattern)
    }
}
