//! Prose that was copied from a browser, with its maths as TeX again.
//!
//! What a copy makes of `1 \le a_i \le 10^5` depends on the maths library and on the browser. It may be flat
//! (`1≤ai≤105`), there twice, or broken over many lines. Three steps undo that: [`lines`] joins what was broken,
//! [`words`] finds the formulas that nothing marks, and [`scripts`] puts back what flattening lost. Only the last
//! has to guess. It reports each guess, and marks as ambiguous what has two likely readings.

mod lines;
mod scripts;
#[cfg(test)]
mod tests;
mod words;

pub use scripts::Guesses;

use super::line::Line;
use lines::Layout;
use scripts::Scripts;
use words::Vocabulary;

/// Stands before a formula while a text is being restored, where that place is known.
const START: char = '\u{1}';
/// Stands after one.
const END: char = '\u{2}';

/// How the maths of one statement was copied. Only the whole of its prose can show that.
pub struct CopiedProse {
    /// Some sites put the TeX itself on the clipboard.
    has_tex: bool,
    layout: Layout,
    vocabulary: Vocabulary,
    scripts: Scripts,
}

impl CopiedProse {
    pub fn new(prose: &str) -> Self {
        let has_tex =
            prose.lines().filter(|line| line.matches('$').count() >= 2 || line.contains(r"\(")).count() >= 2;
        let prose = cleaned(prose);
        let layout = Layout::of(&prose);
        let joined = layout.join(&prose).join("\n");
        let vocabulary = Vocabulary::of(&joined, layout.marks_every_formula());
        let scripts = Scripts::of(&vocabulary.marked(&joined), layout);
        Self { has_tex, layout, vocabulary, scripts }
    }

    /// Whether the page's formulas are missing from the copy, as those of MathJax 3 are.
    pub fn has_lost_formulas(prose: &str) -> bool {
        prose.matches("(\n)").count() >= 2
    }

    /// The text as one line for each paragraph or item, with its maths between `$` signs.
    pub fn restore(&self, text: &str, guesses: &mut Guesses) -> Vec<String> {
        let restore_line = |text: &str, guesses: &mut Guesses| {
            let mut line = Line::default();
            if self.has_tex {
                line.push_text(&text.replace(END, ""));
            } else {
                for (index, part) in self.vocabulary.marked(text).split([START, END]).enumerate() {
                    let is_formula = index % 2 == 1;
                    if is_formula {
                        line.push_maths(&self.scripts.tex(part, guesses));
                    } else {
                        line.push_literal(part);
                    }
                }
            }
            line.finish().split_whitespace().collect::<Vec<_>>().join(" ")
        };
        let lines = if self.has_tex {
            text.lines().map(str::to_owned).collect()
        } else {
            self.layout.join(&cleaned(text))
        };
        lines.iter().map(|line| restore_line(line, guesses)).filter(|line| !line.is_empty()).collect()
    }

    /// The text with its lines joined and nothing guessed, for people to read.
    pub fn readable(&self, text: &str) -> Vec<String> {
        let lines = self.layout.join(&cleaned(text));
        lines
            .iter()
            .map(|line| line.replace([START, END], "").trim().to_owned())
            .filter(|line| !line.is_empty())
            .collect()
    }

    /// The index of each line at which a formula starts that is there twice, with the rest of its last line.
    pub fn doubled_formulas(&self, text: &str) -> Vec<(usize, String)> {
        self.layout.doubled_formulas(&cleaned(text))
    }

    /// Whether a formula looks just like lines of an example, since each of its symbols has a line.
    pub fn has_symbols_on_lines(&self) -> bool {
        self.layout == Layout::Symbols
    }
}

fn cleaned(text: &str) -> String {
    text.replace([START, END], " ")
}

/// The letter that one of Unicode's mathematical italics stands for; any other character as it is.
fn upright(c: char) -> char {
    let from = |first: char, plain: u8| char::from(plain + (u32::from(c) - u32::from(first)) as u8);
    match c {
        '𝐴'..='𝑍' => from('𝐴', b'A'),
        '𝑎'..='𝑧' => from('𝑎', b'a'),
        'ℎ' => 'h',
        _ => c,
    }
}

fn is_relation(c: char) -> bool {
    "≤≥≦≧⩽⩾<>=≠".contains(c)
}
