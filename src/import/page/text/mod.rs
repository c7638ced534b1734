//! Prose that was copied from a browser, with its maths as TeX again.
//!
//! What a copy makes of `1 \le a_i \le 10^5` depends on the maths library and on the browser. It may be flat
//! (`1≤ai≤105`), there twice, or broken over many lines. Three steps undo that: [`lines`] joins what was broken,
//! [`words`] finds the formulas that nothing marks, and [`scripts`] puts back what flattening lost. Only the last
//! has to guess. It reports each guess, and marks as ambiguous what has two likely readings.

mod broken;
mod lines;
mod marks;
mod scripts;
#[cfg(test)]
mod tests;
mod words;

pub use scripts::Guesses;

use super::line::BlockText;
use lines::{CopyLayout, LineBreaks};
use marks::{END, START};
use scripts::Scripts;
use words::Vocabulary;

/// How the maths of one statement was copied. Only the whole of its prose can show that.
pub struct CopiedProse {
    /// Some sites put the TeX itself on the clipboard.
    has_tex: bool,
    breaks: LineBreaks,
    vocabulary: Vocabulary,
    scripts: Scripts,
}

impl CopiedProse {
    pub fn new(prose: &str) -> Self {
        let is_tex = |line: &&str| line.matches('$').count() >= 2 || line.contains(r"\(");
        let has_tex = prose.lines().filter(is_tex).count() >= 2 && prose.contains('\\');
        let breaks = LineBreaks::of(prose);
        let joined = breaks.join(prose).join("\n");
        let vocabulary = Vocabulary::of(&joined, breaks.layout);
        let scripts = Scripts::of(&vocabulary.marked(&joined), breaks.layout);
        Self { has_tex, breaks, vocabulary, scripts }
    }

    /// Whether the page's formulas are missing from the copy, as those of MathJax 3 are.
    pub fn has_lost_formulas(prose: &str) -> bool {
        prose.matches("(\n)").count() >= 2
    }

    /// The text as one line for each paragraph or item, with its maths between `$` signs. Blank lines stay.
    pub fn restore(&self, text: &str, guesses: &mut Guesses) -> Vec<String> {
        let lines = self.breaks.join(text);
        lines.iter().map(|line| self.restore_line(line, guesses)).collect()
    }

    fn restore_line(&self, text: &str, guesses: &mut Guesses) -> String {
        let mut line = BlockText::default();
        // A story about dollars has pairs of them too, so a line with a flat bound is restored all the same.
        let has_flat_bound = text.split('$').step_by(2).any(|outside| outside.contains(['≤', '≦']));
        if self.has_tex && !has_flat_bound {
            line.push_text(&text.replace(marks::ALL, ""));
        } else {
            for (index, part) in self.vocabulary.marked(text).split([START, END]).enumerate() {
                let is_formula = index % 2 == 1;
                if is_formula {
                    line.push_maths(&self.scripts.tex(part, guesses));
                } else {
                    line.push_literal(&part.replace(marks::ALL, " "));
                }
            }
        }
        let line = line.finish().split_whitespace().collect::<Vec<_>>().join(" ");
        if self.has_tex || self.breaks.layout != CopyLayout::Inline {
            words::with_code_marked(&line)
        } else {
            line
        }
    }

    /// The text with its lines joined and nothing guessed, for people to read.
    pub fn readable(&self, text: &str) -> Vec<String> {
        let unmarked = |line: &String| line.replace(marks::ALL, "").trim().to_owned();
        self.breaks.join(text).iter().map(unmarked).filter(|line| !line.is_empty()).collect()
    }

    /// The index of each line at which a formula starts that is there twice, with the last line of that formula.
    pub fn doubled_formulas(&self, text: &str) -> Vec<(usize, String)> {
        self.breaks.doubled_formulas(text)
    }

    /// Whether a formula looks just like lines of an example, since each of its symbols has a line.
    pub fn has_symbols_on_lines(&self) -> bool {
        self.breaks.layout == CopyLayout::Symbols
    }

    /// Whether a space at the end of a line is the page's own.
    pub fn are_end_spaces_true(&self) -> bool {
        self.breaks.are_end_spaces_true
    }
}
