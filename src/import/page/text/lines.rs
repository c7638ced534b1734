//! Joining the lines that a copy broke a paragraph into.
//!
//! A line break may end a paragraph, or only stand beside a formula or inside one. Which it is depends on the
//! library that rendered the page, so that is told first, from the whole statement.

use super::broken::{self, BrokenFormula, is_symbol};
use super::marks::{self, DOUBT, END, START, is_relation, upright};

/// How formulas stand in a copy's lines.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CopyLayout {
    /// Within the text. MathJax 2 ends each with a line break, and KaTeX starts each with one.
    Inline,
    /// KaTeX: a line for each symbol, and then the formula as it is shown.
    SymbolsThenShown,
    /// MathJax 2 with its hidden copy: as it is shown, and then a line for each symbol.
    ShownThenSymbols,
    /// MathJax 2's CommonHTML: only a line for each symbol.
    Symbols,
}

impl CopyLayout {
    fn of(prose: &str) -> Self {
        let lines: Vec<_> = prose.lines().collect();
        let letter = |line: &str| line.parse::<char>().ok().filter(|c| c.is_alphabetic());
        let is_doubled = |pair: &&[&str]| {
            letter(pair[0]).is_some_and(|c| pair[1].chars().next().map(upright) == Some(upright(c)))
        };
        let doubled: Vec<_> = lines.windows(2).filter(is_doubled).collect();
        let is_sign = |line: &&str| line.parse().is_ok_and(is_relation);
        let has_lone_signs = lines.iter().any(is_sign);
        let has_signs_inline = lines.iter().any(|line| !is_sign(line) && line.contains(['≤', '≦']));
        if doubled.iter().any(|pair| pair[0].is_ascii() && letter(pair[1]).is_some_and(|c| !c.is_ascii())) {
            Self::ShownThenSymbols
        } else if doubled.len() >= 2 || (has_lone_signs && has_signs_inline) {
            Self::SymbolsThenShown
        } else if has_lone_signs {
            Self::Symbols
        } else {
            Self::Inline
        }
    }
}

/// How one statement was broken into lines.
#[derive(Debug, Clone, Copy)]
pub struct LineBreaks {
    pub layout: CopyLayout,
    /// A space at the end of a line shows that a formula follows, unless an editor has dropped or added them all.
    pub are_end_spaces_true: bool,
}

impl LineBreaks {
    pub fn of(prose: &str) -> Self {
        let lines: Vec<_> = prose.lines().filter(|line| !line.trim().is_empty()).collect();
        let spaced = lines.iter().filter(|line| line.ends_with([' ', '\t'])).count();
        let trimmed: Vec<_> = prose.lines().map(str::trim_end).collect();
        Self {
            layout: CopyLayout::of(&trimmed.join("\n")),
            are_end_spaces_true: spaced > 0 && spaced * 10 < lines.len() * 9,
        }
    }

    /// One line for each paragraph, item or line of a format, with marks around formulas where they are known.
    pub fn join(self, text: &str) -> Vec<String> {
        let text = self.prepared(text);
        let lines: Vec<_> = text.split('\n').collect();
        let mut joiner = Joiner { breaks: self, joined: Vec::new(), strays: String::new() };
        let mut index = 0;
        while index < lines.len() {
            if let Some(formula) = self.formula_at(&lines[index..]) {
                joiner.add_formula(&formula);
                index += formula.lines;
            } else {
                joiner.add_text(lines[index]);
                index += 1;
            }
        }
        joiner.flush_strays();
        joiner.joined
    }

    /// Each formula that KaTeX has doubled: the index of its first line, and its last line. Restoring scripts joins
    /// lines, so only the indices up to the first formula with a script are those of `text`.
    pub fn doubled_formulas(self, text: &str) -> Vec<(usize, String)> {
        if self.layout != CopyLayout::SymbolsThenShown {
            return Vec::new();
        }
        let text = self.prepared(text);
        let lines: Vec<_> = text.split('\n').collect();
        let found = |index: usize| {
            let formula = self.formula_at(&lines[index..])?;
            Some((index, formula.text + formula.rest))
        };
        (0..lines.len()).filter_map(found).collect()
    }

    fn prepared(self, text: &str) -> String {
        let mut text: String = text.replace(marks::ALL, " ").chars().map(upright).collect();
        if !self.are_end_spaces_true {
            text = text
                .split('\n')
                .map(|line| line.trim_end_matches([' ', '\t']))
                .collect::<Vec<_>>()
                .join("\n");
        }
        // KaTeX draws ≠ as a slash from a font of its own, over an equals sign.
        text = text.replace("\n\u{e020}\n=", "≠").replace("\u{e020}\n=", "≠");
        // It lays a subscript out as a table, of which some copies have a tab and no space.
        text = text.replace("\n\t\u{200b}\n\n", "\n\u{200b}\n ");
        match self.layout {
            CopyLayout::Inline | CopyLayout::SymbolsThenShown => broken::with_katex_scripts(text),
            CopyLayout::ShownThenSymbols | CopyLayout::Symbols => text,
        }
    }

    fn formula_at<'a>(self, lines: &[&'a str]) -> Option<BrokenFormula<'a>> {
        match self.layout {
            CopyLayout::Inline => None,
            CopyLayout::SymbolsThenShown => broken::symbols_then_shown(lines),
            CopyLayout::ShownThenSymbols => broken::shown_then_symbols(lines),
            CopyLayout::Symbols => broken::symbols_alone(lines),
        }
    }
}

struct Joiner {
    breaks: LineBreaks,
    joined: Vec<String>,
    /// Symbols that belong to no formula that was found.
    strays: String,
}

impl Joiner {
    fn last(&self) -> &str {
        self.joined.last().map_or("", String::as_str)
    }

    /// Adds a text to the last line with `glue` between them, or else as a new line.
    fn add(&mut self, glue: Option<&str>, text: &str) {
        match (self.joined.last_mut(), glue) {
            (Some(last), Some(glue)) => last.extend([glue, text]),
            _ => self.joined.push(text.to_owned()),
        }
    }

    /// What joins a formula to the last line, if that stops where no paragraph does.
    fn glue_before_formula(&self) -> Option<&'static str> {
        if self.last().ends_with([' ', '\u{a0}', '(', '[', '“', '-']) {
            Some("")
        } else if !self.breaks.are_end_spaces_true
            && self.last().ends_with(|c: char| c.is_lowercase() || c == ',')
        {
            Some(" ")
        } else {
            None
        }
    }

    fn add_formula(&mut self, formula: &BrokenFormula) {
        self.flush_strays();
        self.add(self.glue_before_formula(), &format!("{START}{}{END}{}", formula.text, formula.rest));
    }

    fn add_text(&mut self, line: &str) {
        let layout = self.breaks.layout;
        if layout == CopyLayout::Inline {
            return self.add_inline(line);
        }
        if layout == CopyLayout::SymbolsThenShown && is_symbol(line) && !follows_a_formula(line) {
            return self.strays.push_str(line);
        }
        // An input's format has such a line for the rows that it leaves out.
        let is_ellipsis = layout == CopyLayout::SymbolsThenShown && [":", "..", "..."].contains(&line.trim());
        if is_ellipsis && self.strays.is_empty() {
            return self.add(None, line);
        }
        let goes_on = !self.strays.is_empty() || (follows_a_formula(line) && self.last().ends_with(END));
        self.flush_strays();
        self.add(if goes_on { Some("") } else { None }, line);
    }

    fn add_inline(&mut self, line: &str) {
        /// A shorter line was not ended by wrapping.
        const WRAPPED: usize = 60;
        let last = self.last();
        let is_in_sentence = !last.is_empty() && !last.trim_end().ends_with(['.', ':', ';']);
        let is_wrapped = is_in_sentence && last.len() >= WRAPPED;
        let follows_a_digit = last.ends_with(|c: char| c.is_ascii_digit());
        // A line that was wrapped before a sign only looks like an item.
        let may_be_sign = is_wrapped && follows_a_digit && line.starts_with(['-', '*']);
        if !may_be_sign && let Some(item) = item_of_a_list(line) {
            self.add(None, item);
        } else if line.is_empty() {
            self.add(None, line);
        } else if is_in_sentence && follows_a_formula(line) {
            self.add(Some(&END.to_string()), line);
        } else if follows_a_digit && line.parse::<u8>().is_ok() {
            // A bare number below a formula is a part of it that was not understood.
            self.add(Some(&DOUBT.to_string()), line);
        } else if last.ends_with([' ', '(']) && !last.ends_with(". ") {
            self.add(Some(""), line);
        } else if is_wrapped {
            self.add(Some(" "), line);
        } else {
            self.add(None, line);
        }
    }

    /// What follows strays is probably the formula that they are a copy of, so it is marked as doubtful with them.
    fn flush_strays(&mut self) {
        if !self.strays.is_empty() {
            let strays = std::mem::take(&mut self.strays);
            self.add(self.glue_before_formula(), &format!("{START}{DOUBT}{strays}{END} "));
        }
    }
}

/// Whether a line starts as no paragraph does.
fn follows_a_formula(line: &str) -> bool {
    line.starts_with([' ', '\u{a0}', ',', '.', ':', ';', ')', ']', '?', '"', '”', '\''])
        || line.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}

/// The text of a line that has a bullet or is indented. A dash left before a bound would be a minus sign.
fn item_of_a_list(line: &str) -> Option<&str> {
    let content = line.trim_start();
    let bulleted = ["- ", "* ", "• "].iter().find_map(|bullet| content.strip_prefix(bullet));
    match bulleted {
        // After one space, it is a dash that follows a formula.
        Some(item) if !line.starts_with(" -") => Some(item),
        _ if line.starts_with("   ") || line.starts_with('\t') => Some(content),
        _ => None,
    }
}
