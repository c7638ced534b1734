//! The statement of a problem that reads standard input.
//!
//! Every site lays one out alike: limits, a legend, Input, Output, perhaps Constraints, and examples. So a site's
//! reader only picks the statement's blocks out of its page, and the rest is done here.

mod answers;
mod constants;
mod examples;
mod header;
mod sections;
mod stub;
mod titles;

use std::sync::LazyLock;

use regex::Regex;

pub use constants::constants_in;
pub use header::{header_length, is_field};
pub use sections::second_statement;
pub use stub::stub;
pub use titles::Title;

use super::page::{BlockKind, Page, PageBlock};
use super::prose::{Block, Prose};
use super::statement::{Acceptance, StatedInput, StatedInterface, Statement};
use crate::diag::Diagnostic;
use crate::edit::{NewCase, NewInput};
use crate::model::{Value, slug};
use examples::TextExample;
use header::Header;
use sections::Sections;

/// Reads a statement from its blocks. The `title` is the one in the site's own markup, if there is one.
pub fn read(page: &Page, title: Option<String>, blocks: &[PageBlock]) -> Result<Statement, Diagnostic> {
    let mut warnings = Vec::new();
    let header = Header::read(page, blocks, &mut warnings)?;
    let sections = Sections::new(page, english_half(&blocks[header.length..]))?;
    let mut statement = Statement {
        name: title.or(header.title).as_deref().and_then(name),
        interface: StatedInterface::Stdio,
        time_limit: header.time_limit,
        memory_limit: header.memory_limit,
        acceptance: Acceptance::default(),
        description: StatedInput::default(),
        constants: Vec::new(),
        examples: Vec::new(),
        warnings,
    };
    if let Some(at) = interaction(&sections) {
        let warning =
            Diagnostic::warning("this problem is interactive, so its examples are dialogues and not cases")
                .help("write an interactor, and name it as the problem's `interactor` in judge.toml");
        statement.warnings.push(page.point(warning, at));
        return Ok(Statement { interface: StatedInterface::Interactive, ..statement });
    }

    let examples = examples::read(page, &sections, &mut statement.warnings)?;
    if examples.is_empty() {
        let error = Diagnostic::error("found no example in this statement").in_file(&page.source.path);
        return Err(error.help("an example is preformatted text under a title such as `Sample Input 1`"));
    }
    let prose = Prose {
        legend: prose_of(&sections, Title::Legend),
        input: prose_of(&sections, Title::Input),
        constraints: prose_of(&sections, Title::Constraints),
        samples: examples.iter().map(|example| example.sample.clone()).collect(),
    };
    statement.acceptance = answers::read(page, &sections, &prose.samples, &mut statement.warnings);
    statement.description = super::facts::describe(&prose);
    statement.warnings.extend(statement.description.assumed.iter().map(|assumed| {
        let message =
            format!("assumed that {assumed}: every example has it, but no sentence was found that says so");
        Diagnostic::warning(message).in_file(&page.source.path)
    }));
    statement.constants = constants::read(&prose);
    statement.examples =
        examples.into_iter().zip(1..).map(|(example, number)| case(example, number)).collect();
    Ok(statement)
}

/// AtCoder has a whole statement in Japanese, and then the same in English.
fn english_half(blocks: &[PageBlock]) -> &[PageBlock] {
    let position = |title: &str| blocks.iter().position(|block| block.text == title);
    match (position("問題文"), position("Problem Statement")) {
        (Some(japanese), Some(english)) if japanese < english => &blocks[english..],
        _ => blocks,
    }
}

/// A title without the number that a mirror puts before it, and spelled as `judge listen` does.
fn name(title: &str) -> Option<String> {
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let title = match title.split_once(" - ") {
        Some((number, title)) if is_number(number) => title,
        _ => title,
    };
    Some(slug(title)).filter(|name| !name.is_empty())
}

/// Where the statement says that it is interactive.
fn interaction(sections: &Sections) -> Option<usize> {
    static SAYS_SO: LazyLock<Regex> = LazyLock::new(|| {
        let sentence =
            r"this (problem |task )?is (also )?(an? |made as )?interactive|インタラクティブ(な|形式の)?問題";
        Regex::new(&format!(r"(?i){sentence}|flush (the|your) output|fflush\(stdout")).expect("valid")
    });
    let titles = [Title::Legend, Title::Input, Title::Output, Title::Interaction];
    let mut blocks = titles.into_iter().flat_map(|title| sections.blocks(title));
    let sentence = blocks.find(|block| SAYS_SO.is_match(&block.text));
    let section = sections.iter().find(|section| section.title == Title::Interaction);
    sentence.map(|block| block.at).or(section.map(|section| section.at))
}

fn prose_of(sections: &Sections, title: Title) -> Vec<Block> {
    let block = |block: &PageBlock| match block.kind {
        BlockKind::Heading | BlockKind::Paragraph => Block::Paragraph(block.text.clone()),
        BlockKind::Item { depth } => Block::Item { depth, text: block.text.clone() },
        BlockKind::Preformatted { .. } => Block::Preformatted(block.text.clone()),
    };
    // AtCoder's first line is about the contest, and its number is none of the problem's.
    let is_score =
        |block: &PageBlock| ["Score :", "配点 :"].iter().any(|label| block.text.starts_with(label));
    sections.blocks(title).filter(|block| !is_score(block)).map(block).collect()
}

fn case(TextExample { sample, explanation }: TextExample, number: usize) -> NewCase {
    let name = Some(format!("example {number}"));
    NewCase {
        comment: explanation,
        ..NewCase::new(name, NewInput::Text(sample.input), Some(Value::Str(sample.output)))
    }
}
