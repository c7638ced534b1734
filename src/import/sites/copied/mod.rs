//! A statement that was copied from a browser, or typed.
//!
//! It has lines and nothing else, so the blocks that markup would give are made here, with the maths restored. They
//! are then read as those of any other statement.

mod example;
mod parts;

use std::collections::BTreeSet;

use bytesize::ByteSize;

use crate::diag::Diagnostic;
use crate::import::page::text::{CopiedProse, Guesses};
use crate::import::page::{BlockKind, Markup, Page, PageBlock, lines};
use crate::import::statement::Statement;
use crate::import::stdio::{self, Title};
use parts::{Part, parts};

/// A formula is searched for at every line and word. Real copies stay under 50 KiB.
const MAX_SIZE: u64 = 256 << 10;

pub fn recognises(page: &Page) -> bool {
    let is_sign = |title| matches!(title, Title::Input | Title::Interaction | Title::ExampleInput(_));
    page.markup == Markup::Text && page.source.text.lines().filter_map(Title::of).any(is_sign)
}

pub fn read(page: &Page) -> Result<Statement, Diagnostic> {
    let text = page.source.text.as_str();
    if text.len() as u64 > MAX_SIZE {
        let message = format!("a statement in plain text is at most {}", ByteSize(MAX_SIZE));
        return Err(Diagnostic::error(message).in_file(&page.source.path));
    }
    let mut blocks: Vec<_> = lines(text, 0..text.len())
        .filter(|(_, line)| !line.trim().is_empty())
        .map(|(at, line)| PageBlock { kind: BlockKind::Paragraph, text: line.trim().to_owned(), at })
        .collect();
    let header_length = stdio::header_length(&blocks);
    let body_start = blocks.get(header_length).map_or(text.len(), |block| block.at);
    blocks.truncate(header_length);
    let title = title(&blocks);

    let parts = parts(text, body_start);
    let examples_start = parts.iter().find(|part| part.is_example).map_or(text.len(), |part| part.at);
    if let Some((at, _)) = lines(text, examples_start..text.len()).find(|(_, line)| stdio::is_field(line)) {
        return Err(page.point(stdio::second_statement(), at));
    }
    let prose: Vec<_> = parts.iter().filter(|part| !part.is_example).map(|part| part.text).collect();
    let prose = prose.join("\n");
    let mut reader = CopyReader {
        page,
        copy: CopiedProse::new(&prose),
        has_numbered_examples: parts.iter().any(|part| matches!(part.title, Title::ExampleInput(_))),
        blocks,
        warnings: Vec::new(),
    };
    if CopiedProse::has_lost_formulas(&prose) {
        let warning =
            Diagnostic::warning("this copy has none of the statement's formulas").in_file(&page.source.path);
        reader.warnings.push(warning.help("save the page as HTML, and import that"));
    }
    for part in &parts {
        reader.read(part)?;
    }
    let mut statement = stdio::read(page, title, &reader.blocks)?;
    statement.warnings.extend(reader.warnings);
    Ok(statement)
}

/// Restores the maths of blocks whose markup has none, as if they had been copied. Gives the repairs.
pub fn restore_flat_maths(page: &Page, blocks: &mut [PageBlock]) -> Vec<Diagnostic> {
    let header_length = stdio::header_length(blocks);
    let is_prose =
        |block: &&mut PageBlock| matches!(block.kind, BlockKind::Paragraph | BlockKind::Item { .. });
    let prose: Vec<_> = blocks[header_length..].iter_mut().filter(is_prose).collect();
    let whole = prose.iter().map(|block| block.text.as_str()).collect::<Vec<_>>().join("\n");
    let has_flat_bound =
        |block: &&mut PageBlock| block.text.split('$').step_by(2).any(|text| text.contains(['≤', '≦']));
    if !prose.iter().any(has_flat_bound) || whole.len() as u64 > MAX_SIZE {
        return Vec::new();
    }
    let copy = CopiedProse::new(&whole.split('$').step_by(2).collect::<String>());
    let mut warnings = Vec::new();
    for block in
        prose.into_iter().filter(|block| !block.text.contains('$') && Title::of(&block.text).is_none())
    {
        let mut guesses = Guesses::Allowed(BTreeSet::new());
        block.text = copy.restore(&block.text, &mut guesses).join(" ");
        warnings.extend(guesses.warnings(page, block.at));
    }
    warnings
}

/// The title among the lines down to the limits, which have the site's menus too.
fn title(header: &[PageBlock]) -> Option<String> {
    let lines: Vec<_> = header.iter().map(|block| block.text.as_str()).collect();
    let of_cses = lines.iter().find_map(|line| Some(line.split_once("CSES - ")?.1));
    let below_cses = lines.windows(2).find(|pair| pair[0] == "CSES Problem Set").map(|pair| pair[1]);
    let above_limits =
        lines.iter().take_while(|line| !stdio::is_field(line)).filter(|line| **line != "/").last();
    let title = of_cses.or(below_cses).or(above_limits.copied())?.trim_end_matches(['/', ' ']);
    Some(title.trim_end_matches("Editorial").trim_end_matches("解説").to_owned())
}

struct CopyReader<'a> {
    page: &'a Page<'a>,
    copy: CopiedProse,
    /// As on AtCoder.
    has_numbered_examples: bool,
    blocks: Vec<PageBlock>,
    warnings: Vec<Diagnostic>,
}

impl CopyReader<'_> {
    fn read(&mut self, part: &Part) -> Result<(), Diagnostic> {
        self.blocks.extend(part.heading.clone());
        if part.is_example {
            return self.read_example(part);
        }
        let mut guesses = match part.title {
            Title::Input | Title::Constraints | Title::Output => Guesses::Allowed(BTreeSet::new()),
            _ => Guesses::Forbidden,
        };
        let lines = self.copy.restore(part.text, &mut guesses);
        for (index, text) in lines.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            let ends_paragraph = lines.get(index + 1).is_some_and(String::is_empty);
            self.add_prose(text.clone(), ends_paragraph, part);
        }
        self.warnings.extend(guesses.warnings(self.page, part.at));
        Ok(())
    }

    fn add_prose(&mut self, text: String, ends_paragraph: bool, part: &Part) {
        let is_only_maths = text.split('$').step_by(2).all(|outside| !outside.contains(char::is_alphabetic));
        let kind = match part.title {
            Title::Constraints => BlockKind::Item { depth: 0 },
            Title::Input if self.has_numbered_examples && is_only_maths => {
                if let Some(PageBlock { kind: BlockKind::Preformatted { .. }, text: format, .. }) =
                    self.blocks.last_mut()
                {
                    return format.extend(["\n", &text]);
                }
                BlockKind::Preformatted { verbatim: String::new(), info: String::new() }
            }
            _ if self.is_item_due(ends_paragraph) => BlockKind::Item { depth: 0 },
            _ => BlockKind::Paragraph,
        };
        self.blocks.push(PageBlock { kind, text, at: part.at });
    }

    /// A copy has no bullets. But a list follows a colon, and unlike a paragraph an item has no blank line after it.
    fn is_item_due(&self, ends_paragraph: bool) -> bool {
        match self.blocks.last() {
            Some(PageBlock { kind: BlockKind::Paragraph, text, .. }) => text.ends_with(':'),
            Some(PageBlock { kind: BlockKind::Item { .. }, .. }) => !ends_paragraph,
            _ => false,
        }
    }

    fn read_example(&mut self, part: &Part) -> Result<(), Diagnostic> {
        let footer = lines(part.text, 0..part.text.len()).skip(1).find(|(_, line)| example::is_footer(line));
        let text = &part.text[..footer.map_or(part.text.len(), |(start, _)| start)];
        let end = self.explanation_start(part, text).unwrap_or(text.len());
        let (verbatim, explanation) = text.split_at(end);
        let at = part.at + end;

        let is_parted_by_a_blank = verbatim.ends_with("\n\n");
        if !explanation.is_empty() && !is_parted_by_a_blank {
            if self.copy.has_symbols_on_lines() && !explanation.starts_with(char::is_alphabetic) {
                let error =
                    Diagnostic::error("cannot tell where this example ends and its explanation starts");
                return Err(self.page.point(error.help("put a blank line between the two"), at));
            }
            let note = Diagnostic::note(
                "took this line for the start of an explanation, and not for a part of the example",
            );
            self.warnings.push(self.page.point(note, at));
        }
        let kind = BlockKind::Preformatted { verbatim: verbatim.to_owned(), info: String::new() };
        self.blocks.push(PageBlock { kind, text: String::new(), at: part.at });
        for text in self.copy.readable(explanation) {
            self.blocks.push(PageBlock { kind: BlockKind::Item { depth: 0 }, text, at });
        }
        Ok(())
    }

    /// The byte of an example's text at which its explanation starts.
    fn explanation_start(&self, part: &Part, text: &str) -> Option<usize> {
        // Codeforces has its explanations in a section of their own. CSES has a colon after `Input`.
        let is_cses = part.heading.as_ref().is_some_and(|title| title.text.ends_with(':'));
        if !self.has_numbered_examples && !is_cses {
            return None;
        }
        let line = match part.title {
            Title::Output | Title::ExampleOutput(_) => example::end_of_answer(&self.copy, text),
            _ => example::end_of_input(&self.copy, text),
        };
        lines(text, 0..text.len()).nth(line?).map(|(start, _)| start)
    }
}
