//! The sentences of a statement, each with its place and with what the grammar makes of it.

use crate::import::english::{self, Passage, Reading};
use crate::import::prose::{Block, Prose};
use crate::import::tokens::{ProseToken, tokenize};

/// Of each section. Real ones have a tenth of this, and each sentence is weighed against all before it.
const MAX_SENTENCES: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ProseSection {
    Legend,
    Input,
    Constraints,
}

#[derive(Debug)]
pub struct ParsedSentence<'a> {
    pub section: ProseSection,
    /// 0 in a paragraph, 1 in a list's item, and more in a nested list.
    pub depth: usize,
    pub text: &'a str,
    pub tokens: Vec<ProseToken>,
    /// The sentence, taken as a constraint.
    pub reading: Reading,
    /// The sentence, taken as a description of lines. Only those of the input section are.
    pub passage: Passage,
}

/// In the order of [`ProseSection`].
pub fn sentences(prose: &Prose) -> Vec<ParsedSentence<'_>> {
    let sections = [
        (ProseSection::Legend, &prose.legend),
        (ProseSection::Input, &prose.input),
        (ProseSection::Constraints, &prose.constraints),
    ];
    let mut sentences = Vec::new();
    for (section, blocks) in sections {
        let texts = blocks.iter().flat_map(|block| texts(block, section));
        for (at, (depth, text)) in texts.take(MAX_SENTENCES + 1).enumerate() {
            let text = if at < MAX_SENTENCES { text } else { TOO_LONG };
            sentences.push(ParsedSentence::new(section, depth, text));
        }
    }
    sentences
}

/// Stands for the rest of a section. It is worded so that it ends up unread.
const TOO_LONG: &str = "Whatever is guaranteed after the first 200 sentences of a section.";

fn texts(block: &Block, section: ProseSection) -> Vec<(usize, &str)> {
    let (depth, sentences) = match block {
        Block::Paragraph(text) => (0, english::split_sentences(text)),
        Block::Item { depth, text } => (depth + 1, english::split_sentences(text)),
        Block::Preformatted(text) if section == ProseSection::Constraints => (0, text.lines().collect()),
        Block::Preformatted(_) => (0, Vec::new()),
    };
    sentences.into_iter().map(|text| (depth, text)).collect()
}

impl<'a> ParsedSentence<'a> {
    fn new(section: ProseSection, depth: usize, text: &'a str) -> Self {
        let tokens = tokenize(text);
        let reading = english::read_constraint(&tokens);
        let passage =
            if section == ProseSection::Input { english::read_passage(&tokens) } else { Passage::default() };
        Self { section, depth, text, tokens, reading, passage }
    }

    pub fn mentions(&self, pattern: &str) -> bool {
        english::mentions(&self.tokens, pattern)
    }
}
