//! A statement in a few plain lines, so that tests and the fuzzer reach the grammar without a page around it.
//!
//! A line `legend:`, `input:`, `constraints:` or `sample:` opens a section. In the first three, `* ` starts a
//! list's item (`** ` an inner one), `| ` a preformatted line, and anything else is a paragraph.

use super::draft::accepts;
use crate::import::prose::{Block, Prose, Sample};
use crate::import::statement::StatedInput;

/// The description of an outline. It panics if that does not load, or rejects a sample.
pub fn describe(outline: &str) -> StatedInput {
    let prose = prose(outline);
    let description = super::describe(&prose);
    assert!(description.format.is_none() || accepts(&description, &prose.samples), "{description:?}");
    description
}

fn prose(outline: &str) -> Prose {
    let mut prose = Prose::default();
    let mut section = "input:";
    let mut is_preformatted = false;
    for line in outline.lines().map(str::trim) {
        match (line, section, prose.samples.last_mut()) {
            ("legend:" | "input:" | "constraints:", ..) => section = line,
            ("sample:", ..) => {
                section = line;
                prose.samples.push(Sample { input: String::new(), output: String::new() });
            }
            (_, "sample:", Some(sample)) => sample.input += &format!("{line}\n"),
            (_, "legend:", _) => push(&mut prose.legend, line, is_preformatted),
            (_, "constraints:", _) => push(&mut prose.constraints, line, is_preformatted),
            _ => push(&mut prose.input, line, is_preformatted),
        }
        is_preformatted = line.starts_with("| ");
    }
    prose
}

fn push(blocks: &mut Vec<Block>, line: &str, follows_preformatted: bool) {
    match (line.split_once(' '), blocks.last_mut()) {
        (Some(("|", text)), Some(Block::Preformatted(block))) if follows_preformatted => {
            *block += &format!("\n{text}")
        }
        (Some(("|", text)), _) => blocks.push(Block::Preformatted(text.to_owned())),
        (Some((stars @ ("*" | "**"), text)), _) => {
            blocks.push(Block::Item { depth: stars.len() - 1, text: text.to_owned() })
        }
        _ if line.is_empty() => {}
        _ => blocks.push(Block::Paragraph(line.to_owned())),
    }
}
