//! Where an example ends in a copy.
//!
//! On AtCoder and CSES, the explanation or the page's footer follows an answer on the very next line. So the end is
//! where the lines start to read as sentences, or as a formula that was copied twice.

use crate::import::page::text::CopiedProse;

/// How the lines start that follow a statement on its site's page. Those of CSES are the topics in its side bar.
#[rustfmt::skip]
const FOOTER_STARTS: &[&str] = &[
    "Codeforces (c) Copyright", "Copyright Since", "Introductory Problems", "Sorting and Searching",
    "Dynamic Programming", "Graph Algorithms", "Range Queries", "Tree Algorithms", "Mathematics", "String Algorithms",
    "Geometry", "Advanced Techniques", "Sliding Window Problems", "Interactive Problems", "Bitwise Operations",
    "Construction Problems", "Advanced Graph Problems", "Counting Problems", "Additional Problems",
];

/// Whole lines of AtCoder's footer and form, and the end of a source file's comment.
const FOOTERS: &[&str] = &["Rule", "ルール", "Language", "言語", "Source Code", "*/"];

pub fn is_footer(line: &str) -> bool {
    FOOTERS.contains(&line.trim()) || FOOTER_STARTS.iter().any(|start| line.starts_with(start))
}

/// The index of the first line of an input's explanation. An input may well be a sentence, so this takes a whole
/// paragraph, which is copied with a blank line after it.
pub fn end_of_input(copy: &CopiedProse, text: &str) -> Option<usize> {
    let lines = lines_of(copy, text);
    if !lines.contains(&"") {
        return None;
    }
    let is_sentence = |line: &str| is_prose(line) && line.ends_with(['.', '。']);
    let sentence = (1..lines.len()).find(|&index| is_sentence(lines[index]))?;
    let prose = (1..sentence).find(|&index| is_prose(lines[index]) && lines[index].ends_with(' '));
    Some(start_of_paragraph(copy, text, prose.unwrap_or(sentence)))
}

/// The index of the first line of an answer's explanation.
pub fn end_of_answer(copy: &CopiedProse, text: &str) -> Option<usize> {
    /// An answer hardly starts with a sentence of this many words, but an empty one's explanation does.
    const LONG: usize = 7;
    let lines = lines_of(copy, text);
    if is_prose(lines[0]) && lines[0].split(' ').count() >= LONG && lines[0].ends_with([' ', '.']) {
        return Some(0);
    }
    let prose = (1..lines.len()).find(|&index| is_prose(lines[index]))?;
    Some(start_of_paragraph(copy, text, prose))
}

fn lines_of<'a>(copy: &CopiedProse, text: &'a str) -> Vec<&'a str> {
    text.split('\n').map(|line| if copy.are_end_spaces_true() { line } else { line.trim_end() }).collect()
}

/// The paragraph that has this line of prose may start with a formula.
fn start_of_paragraph(copy: &CopiedProse, text: &str, prose: usize) -> usize {
    let lines = lines_of(copy, text);
    if copy.has_symbols_on_lines() {
        return lines[..prose].iter().rposition(|line| line.is_empty()).map_or(prose, |blank| blank + 1);
    }
    // Two equal lines of an answer look like a doubled formula too, but they have no sign or word.
    let is_formula =
        |shown: &str| is_prose(shown) || shown.contains(['=', '+', '(', ',', '_']) || shown.ends_with(' ');
    let formulas = copy.doubled_formulas(text);
    match formulas.iter().find(|(index, shown)| (1..prose).contains(index) && is_formula(shown)) {
        // Without the space after it, a paragraph's first word does not look like prose.
        Some(&(index @ 2.., _))
            if !copy.are_end_spaces_true() && lines[index - 1].ends_with(char::is_lowercase) =>
        {
            index - 1
        }
        Some(&(index, _)) => index,
        None => prose,
    }
}

/// Whether a line reads as a sentence, or as the part of one before a formula.
fn is_prose(line: &str) -> bool {
    let words = line.split(' ').filter(|word| is_word(word)).count();
    let is_cut =
        line.ends_with([' ', '.', ':', '(']) && (line.contains(' ') || line.starts_with(char::is_uppercase));
    let has_typography = line.chars().any(|c| !c.is_ascii() && !c.is_whitespace());
    has_typography || words >= 4 || (words >= 1 && is_cut)
}

fn is_word(word: &str) -> bool {
    let letters = word.trim_matches(|c: char| c.is_ascii_punctuation());
    let is_lower = |c: char| c.is_ascii_lowercase() || matches!(c, '\'' | '-');
    letters.len() > 1 && letters.starts_with(char::is_alphabetic) && letters.chars().skip(1).all(is_lower)
}
