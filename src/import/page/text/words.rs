//! Finding the formulas in a line where nothing marks them.
//!
//! A rendered formula has no ordinary space in it, so it is one word of the copy. Some browsers give each twice
//! (`nn`), or on both sides of its TeX (`nnn`), which shows where it is. Otherwise a word is told by its look.

use std::collections::HashSet;

use super::lines::CopyLayout;
use super::marks::{DOUBT, END, START, TEX, is_relation};

/// Longer words are left as text, which keeps the search for repeats linear.
const LONGEST: usize = 300;

const OPENING: [char; 2] = ['(', '['];
const CLOSING: [char; 9] = ['.', ',', ';', ':', '!', '?', ')', '"', '”'];

/// Words that are English, though a formula may have the same letters.
const ENGLISH: &str = "am an and as at be by do for he if in is it max min no of on or so sum the to up we";

/// Words that have a capital in any sentence.
const PROPER_WORDS: [&str; 4] = ["English", "Latin", "ASCII", "Standard"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Repeats {
    /// Every formula is marked already.
    Marked,
    None,
    Twice,
    AroundTex,
}

/// What tells the formulas of one statement from its words.
pub struct Vocabulary {
    repeats: Repeats,
    /// The runs of letters in words that are surely formulas.
    names: HashSet<String>,
}

impl Vocabulary {
    pub fn of(prose: &str, layout: CopyLayout) -> Self {
        let formulas =
            || prose.split([' ', '\n', END]).filter(|word| word.contains(is_relation) || word.contains('…'));
        let is_doubled =
            |word: &str| doubled(word).is_some_and(|(_, formula, _)| formula.contains(is_relation));
        let repeats = if layout != CopyLayout::Inline {
            Repeats::Marked
        } else if prose.contains(r"\le") && prose.contains('≤') {
            Repeats::AroundTex
        } else if formulas().any(is_doubled) {
            Repeats::Twice
        } else {
            Repeats::None
        };
        let runs = formulas().flat_map(|word| word.split(|c: char| !c.is_ascii_alphabetic()));
        let names =
            runs.filter(|run| !ENGLISH.split(' ').any(|word| word == *run)).map(str::to_owned).collect();
        Self { repeats, names }
    }

    /// The text with a mark before and after each formula.
    pub fn marked(&self, text: &str) -> String {
        match self.repeats {
            Repeats::Marked => text.to_owned(),
            Repeats::AroundTex => mark_tripled(&text.replace(END, "")),
            Repeats::Twice => {
                text.replace(END, "").split_inclusive([' ', '\u{a0}', '\n']).map(mark_doubled).collect()
            }
            Repeats::None => self.mark_by_look(text),
        }
    }

    fn mark_by_look(&self, text: &str) -> String {
        let words: Vec<_> = text.split_inclusive([' ', '\u{a0}', '\n', END]).collect();
        let mut marked = String::new();
        for (index, word) in words.iter().enumerate() {
            let (before, core, after) = parts(word);
            let follows_dots =
                index > 0 && ["..., ", "…, "].iter().any(|dots| words[index - 1].ends_with(dots));
            let next = words.get(index + 1).map_or("", |next| next.trim_end());
            let is_formula =
                word.ends_with(END) || follows_dots || self.looks_like_formula(core, after, next);
            if !is_formula {
                marked.push_str(word);
                continue;
            }
            // Typed maths has spaces around its signs, and between groups of digits.
            let open = marked.strip_suffix(' ').and_then(|rest| rest.strip_suffix(END));
            let ends = open.and_then(|open| open.chars().last()).zip(core.chars().next());
            if before.is_empty() && ends.is_some_and(|(last, first)| belong_together(last, first)) {
                marked.truncate(marked.len() - " ".len() - END.len_utf8());
                marked.push(' ');
            } else {
                marked.push_str(before);
                marked.push(START);
            }
            marked.push_str(core);
            marked.push(END);
            marked.push_str(after.trim_end_matches(END));
        }
        marked
    }

    fn looks_like_formula(&self, core: &str, after: &str, next: &str) -> bool {
        if core.is_empty() || core.starts_with(['"', '\'', '“', '«', '`']) || core.len() > LONGEST {
            return false;
        }
        if ["a", "A", "I"].contains(&core) {
            let is_verb = ["and", "or", "is", "are", "to", "of", "in"].contains(&next);
            return after != " "
                || is_verb
                || !next.starts_with(|c: char| c.is_alphanumeric() || "\"'`".contains(c));
        }
        if core.contains(is_operator) && core != "-" && !core.contains(['-', '/'])
            || core.contains(is_relation)
        {
            return true;
        }
        let is_name =
            |run: &str| run.len() <= 1 || self.names.contains(run) || (run.len() == 2 && run.ends_with('i'));
        let is_abbreviation =
            core.contains('.') && !core.contains("..") && core.contains(char::is_alphabetic);
        let is_alphabet = ["a-z", "A-Z", "a–z", "A–Z"].contains(&core);
        let has_names_only =
            core.split(|c: char| !c.is_alphabetic()).all(|run| run.is_ascii() && is_name(run));
        let has_operand = core.contains(|c: char| c.is_ascii_alphanumeric()) || core == "...";
        has_operand && has_names_only && !is_abbreviation && !is_alphabet
    }
}

fn is_operator(c: char) -> bool {
    is_relation(c) || "+-−*/⋅·×^_…⋯⋮∑".contains(c) || c == DOUBT
}

fn belong_together(last: char, first: char) -> bool {
    is_operator(last) || is_operator(first) || (last.is_ascii_digit() && first.is_ascii_digit())
}

/// A word as the sentence's marks before it, what may be a formula, and the marks and the `-th` after that.
fn parts(word: &str) -> (&str, &str, &str) {
    let mut core = word.trim_end_matches([' ', '\u{a0}', '\n', END]);
    if core.len() > LONGEST {
        return ("", core, &word[core.len()..]);
    }
    let is_whole = word.ends_with(END);
    if !is_whole && let Some((stem, suffix)) = core.rsplit_once('-') {
        let suffix = suffix.trim_end_matches(CLOSING);
        if suffix.len() > 1 && suffix.chars().all(|c| c.is_ascii_lowercase()) && !stem.contains(is_relation) {
            core = stem;
        }
    }
    let unclosed =
        |text: &str| text.matches(OPENING).count() as isize - text.matches([')', ']']).count() as isize;
    while !is_whole
        && !core.ends_with("...")
        && let Some(shorter) = core.strip_suffix(CLOSING)
        && (!core.ends_with(')')
            || unclosed(core) < 0
            || (core.starts_with('(') && core.contains(is_relation)))
    {
        core = shorter;
        if unclosed(core) > 0 {
            break;
        }
    }
    let end = core.len();
    while let Some(shorter) = core.strip_prefix(OPENING).filter(|rest| unclosed(rest) >= 0) {
        core = shorter;
    }
    if is_whole {
        core = core.trim_start_matches(['"', '“', '\'']);
    }
    (&word[..end - core.len()], core, &word[end..])
}

/// Puts back the backticks around the values in "is R, P or S" and "consists of # and .". That is safe only where
/// every formula is marked, so that a capital outside one is no name.
pub fn with_code_marked(line: &str) -> String {
    const LEADS: [&str; 8] = ["is", "are", "be", "of", "either", "or", "and", "characters"];
    let mut marked = String::new();
    let (mut is_value_due, mut is_in_maths) = (false, false);
    for word in line.split(' ') {
        let value = word.strip_suffix([',', '.']).filter(|value| !value.is_empty()).unwrap_or(word);
        let is_symbol = value.len() == 1 && value.starts_with(|c: char| c.is_ascii_punctuation() && c != '`');
        let is_capitalised =
            value.starts_with(char::is_uppercase) && value.chars().all(|c| c.is_ascii_alphabetic());
        let is_value =
            is_value_due && !is_in_maths && (is_symbol || is_capitalised) && !PROPER_WORDS.contains(&value);
        if is_value {
            marked.extend(["`", value, "`", &word[value.len()..], " "]);
        } else {
            marked.extend([word, " "]);
        }
        is_value_due = LEADS.contains(&word) || (is_value && word.len() > value.len() && word.ends_with(','));
        is_in_maths ^= (word.matches('$').count() - word.matches(r"\$").count()) % 2 == 1;
    }
    marked.trim_end().to_owned()
}

/// Whether a formula can end before this text.
fn can_end_before(rest: &str) -> bool {
    rest.chars().next().is_none_or(|c| c.is_whitespace() || CLOSING.contains(&c) || "-]'".contains(c))
}

/// A word that holds something twice in a row: what is before that, one copy, and what follows.
fn doubled(word: &str) -> Option<(&str, &str, &str)> {
    if word.len() > 2 * LONGEST {
        return None;
    }
    let marks = word.len() - word.trim_start_matches(['(', '[', '"', '\'']).len();
    (0..=marks.min(2)).find_map(|start| {
        let rest = &word[start..];
        (1..=rest.len() / 2).rev().find_map(|length| {
            let formula = rest.get(..length).filter(|formula| formula.contains(char::is_alphanumeric))?;
            let after = rest[length..].strip_prefix(formula).filter(|after| can_end_before(after))?;
            Some((&word[..start], formula, after))
        })
    })
}

fn mark_doubled(word: &str) -> String {
    match doubled(word) {
        Some((before, formula, after)) => format!("{before}{START}{formula}{END}{after}"),
        None => mark_if_doubtful(word),
    }
}

/// Where formulas are repeated, a sign or a number outside a repeat may be of one that was not recognised.
fn mark_if_doubtful(word: &str) -> String {
    let digits = word.chars().filter(char::is_ascii_digit).count();
    if !word.contains(is_relation) && !word.contains('\\') && digits < 3 {
        return word.to_owned();
    }
    let (before, core, after) = parts(word);
    format!("{before}{START}{DOUBT}{core}{END}{after}")
}

fn mark_tripled(text: &str) -> String {
    let mut marked = String::new();
    let mut rest = text;
    while !rest.is_empty() {
        let word = rest.split_inclusive([' ', '\n']).next().unwrap_or(rest);
        let marks = word.len() - word.trim_start_matches(['(', '[', '"']).len();
        match (0..=marks.min(2)).find_map(|start| Some((start, tripled(&rest[start..], word.len() - start)?)))
        {
            Some((start, (tex, after))) => {
                marked.push_str(&format!("{}{START}{TEX}{tex}{END}", &rest[..start]));
                rest = after;
            }
            None => {
                marked.push_str(&mark_if_doubtful(word));
                rest = &rest[word.len()..];
            }
        }
    }
    marked
}

/// The TeX that stands between two flat copies at the start of a text, and what follows the second.
fn tripled(text: &str, word_length: usize) -> Option<(&str, &str)> {
    let text_end = text.floor_char_boundary(3 * LONGEST);
    (1..=word_length.min(LONGEST)).rev().find_map(|length| {
        let flat = text.get(..length)?;
        let wanted = letters_and_digits(flat);
        let from = text.ceil_char_boundary(length + 1).min(text_end);
        let is_second_copy = |&at: &usize| {
            let tex = &text[length..at];
            !wanted.is_empty() && can_end_before(&text[at + length..]) && letters_and_digits(tex) == wanted
        };
        let second =
            text[from..text_end].match_indices(flat).map(|(at, _)| from + at).take(4).find(is_second_copy)?;
        Some((&text[length..second], &text[second + length..]))
    })
}

/// Those of a formula, without the names of TeX's commands.
fn letters_and_digits(tex: &str) -> String {
    let mut pieces = tex.split('\\');
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_alphabetic()));
    [first].into_iter().chain(rest).flat_map(str::chars).filter(char::is_ascii_alphanumeric).collect()
}
