//! A statement that was copied from a browser, or typed.
//!
//! It has lines and nothing else, so the blocks that markup would give are made here. The hard part is the end of
//! an example's answer: on AtCoder and CSES, its explanation or the page's footer follows on the very next line.

use std::collections::BTreeSet;

use bytesize::ByteSize;

use crate::diag::Diagnostic;
use crate::import::page::text::{CopiedProse, Guesses};
use crate::import::page::{BlockKind, Markup, Page, PageBlock, lines};
use crate::import::statement::Statement;
use crate::import::stdio::{self, Title};

/// A formula is searched for at every line and word. Real copies stay under 50 KiB.
const MAX_SIZE: u64 = 256 << 10;

/// The lines that follow a statement on its site's page, or in a source file. A bar ends those that must be whole.
#[rustfmt::skip]
const FOOTERS: &[&str] = &[
    "Codeforces (c) Copyright", "Copyright Since", "Rule|", "ルール|", "Language|", "言語|", "Source Code|", "*/|",
    "Introductory Problems", "Sorting and Searching", "Dynamic Programming", "Graph Algorithms", "Range Queries",
    "Tree Algorithms", "Mathematics", "String Algorithms", "Geometry", "Advanced Techniques", "Sliding Window Problems",
    "Interactive Problems", "Bitwise Operations", "Construction Problems", "Advanced Graph Problems",
    "Counting Problems", "Additional Problems",
];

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
    let mut reader = Reader {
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
    let copy = CopiedProse::new(&whole.replace('$', ""));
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

/// The text from one title to the next.
struct Part<'a> {
    title: Title,
    /// The title's line. The legend may have none.
    heading: Option<PageBlock>,
    is_example: bool,
    text: &'a str,
    at: usize,
}

fn parts(text: &str, start: usize) -> Vec<Part<'_>> {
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

struct Reader<'a> {
    page: &'a Page<'a>,
    copy: CopiedProse,
    /// As on AtCoder.
    has_numbered_examples: bool,
    blocks: Vec<PageBlock>,
    warnings: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn read(&mut self, part: &Part) -> Result<(), Diagnostic> {
        self.blocks.extend(part.heading.clone());
        if part.is_example {
            return self.read_example(part);
        }
        let mut guesses = match part.title {
            Title::Input | Title::Constraints | Title::Output => Guesses::Allowed(BTreeSet::new()),
            _ => Guesses::Forbidden,
        };
        for text in self.copy.restore(part.text, &mut guesses) {
            self.add_prose(text, part);
        }
        self.warnings.extend(guesses.warnings(self.page, part.at));
        Ok(())
    }

    fn add_prose(&mut self, text: String, part: &Part) {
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
            _ => BlockKind::Paragraph,
        };
        self.blocks.push(PageBlock { kind, text, at: part.at });
    }

    fn read_example(&mut self, part: &Part) -> Result<(), Diagnostic> {
        let all: Vec<_> = lines(part.text, 0..part.text.len()).collect();
        let footer = (1..all.len()).find(|&index| is_footer(all[index].1)).unwrap_or(all.len());
        let end_of = |count: usize| all.get(count).map_or(part.text.len(), |(start, _)| *start);
        let text = &part.text[..end_of(footer)];

        // Codeforces has its explanations in a section of their own.
        let is_codeforces = !self.has_numbered_examples
            && !part.heading.as_ref().is_some_and(|title| title.text.ends_with(':'));
        let is_answer = matches!(part.title, Title::Output | Title::ExampleOutput(_));
        let explanation = if is_codeforces { None } else { self.explanation_start(text, is_answer) };
        let end = end_of(explanation.unwrap_or(footer));
        if explanation.is_some() {
            let follows_formula = text[end..].starts_with([' ', ',', '.', ':', '-']);
            if self.copy.has_symbols_on_lines()
                && (follows_formula || !text[end..].starts_with(char::is_alphabetic))
            {
                let error =
                    Diagnostic::error("cannot tell where this example ends and its explanation starts");
                return Err(self.page.point(error.help("put a blank line between the two"), part.at + end));
            }
            if !text[..end].ends_with("\n\n") {
                let note = Diagnostic::note(
                    "took this line for the start of an explanation, and not for a part of the example",
                );
                self.warnings.push(self.page.point(note, part.at + end));
            }
        }
        let kind = BlockKind::Preformatted { verbatim: text[..end].to_owned(), info: String::new() };
        self.blocks.push(PageBlock { kind, text: String::new(), at: part.at });
        for line in self.copy.readable(&text[end..]) {
            self.blocks.push(PageBlock { kind: BlockKind::Item { depth: 0 }, text: line, at: part.at + end });
        }
        Ok(())
    }

    /// The index of the first line that is not of the example.
    fn explanation_start(&self, text: &str, is_answer: bool) -> Option<usize> {
        let lines: Vec<_> = text.lines().collect();
        // A paragraph is copied with a blank line after it. An input may well be a sentence.
        if !is_answer && !lines.iter().any(|line| line.is_empty()) && !text.ends_with('\n') {
            return None;
        }
        // An answer may be empty.
        if is_answer
            && lines.first().is_some_and(|first| {
                is_prose(first) && first.split(' ').count() > 6 && first.ends_with([' ', '.'])
            })
        {
            return Some(0);
        }
        let is_sentence = |line: &str| {
            if is_answer { is_prose(line) } else { is_prose(line) && line.trim_end().ends_with(['.', '。']) }
        };
        let prose = (1..lines.len()).find(|&index| is_sentence(lines[index]))?;
        // Two equal lines of an answer look like a doubled formula too, but they have no sign or word.
        let is_formula = |shown: &str| {
            is_prose(shown) || shown.contains(['=', '+', '(', ',', '_']) || shown.ends_with(' ')
        };
        let formulas = self.copy.doubled_formulas(text);
        let formula =
            formulas.iter().find(|(index, shown)| *index > 0 && is_formula(shown)).map(|(index, _)| *index);
        let start = formula.map_or(prose, |formula| formula.min(prose));
        // Whatever stands between a blank line and the prose is a formula that the prose starts with.
        let blank = lines[..start].iter().rposition(|line| line.is_empty());
        Some(blank.filter(|_| self.copy.has_symbols_on_lines()).map_or(start, |blank| blank + 1))
    }
}

fn is_footer(line: &str) -> bool {
    FOOTERS
        .iter()
        .any(|footer| footer.strip_suffix('|').map_or(line.starts_with(footer), |whole| line.trim() == whole))
}

/// Whether a line reads as a sentence, or as the part of one before a formula.
fn is_prose(line: &str) -> bool {
    let is_word = |word: &&str| {
        let letters = word.trim_matches(|c: char| c.is_ascii_punctuation());
        !letters.is_empty()
            && letters.chars().skip(1).all(|c| c.is_ascii_lowercase() || "'-".contains(c))
            && letters.starts_with(char::is_alphabetic)
    };
    let words = line.split(' ').filter(is_word).filter(|word| word.len() > 1).count();
    let is_cut = line.ends_with([' ', '.', ':', '(']);
    !line.replace('\u{a0}', " ").is_ascii()
        || words >= 4
        || (words >= 1 && is_cut && (line.contains(' ') || line.starts_with(char::is_uppercase)))
}
