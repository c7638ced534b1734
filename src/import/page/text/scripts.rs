//! Putting back the superscripts and subscripts that a flat copy of a formula has lost.
//!
//! `ai` is `a_i` and `105` is `10^5` all but always, so they are read that way, and each power is reported. But
//! `2n`, `250` and `ai+1` each have two likely readings. They are marked, so that their sentence stays unread.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::lines::CopyLayout;
use super::marks::{DOUBT, END, START, TEX};
use crate::diag::Diagnostic;
use crate::import::page::Page;
use crate::import::page::maths::{ambiguous, append, from_unicode};

const FUNCTIONS: [&str; 6] = ["min", "max", "gcd", "log", "mod", "lcm"];

/// A run of digits that may be a power.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Power {
    written: String,
    power: String,
    is_read_so: bool,
}

/// Whether powers may be guessed, and those that were.
#[derive(Debug)]
pub enum Guesses {
    Allowed(BTreeSet<Power>),
    Forbidden,
}

impl Guesses {
    /// A warning for each power, where it is first written after a byte of the source.
    pub fn warnings(self, page: &Page, from: usize) -> Vec<Diagnostic> {
        let Self::Allowed(powers) = self else { return Vec::new() };
        let warning = |Power { written, power, is_read_so }| {
            let reading = if is_read_so { power } else { format!("it stands, but it may be {power}") };
            let warning = Diagnostic::warning(format!(
                "read `{written}` as {reading}, since copying loses superscripts"
            ));
            match page.source.text.get(from..).and_then(|rest| rest.find(&written)) {
                Some(at) => warning.at(page.source, from + at..from + at + written.len()),
                None => page.point(warning, from),
            }
        };
        powers.into_iter().map(warning).collect()
    }
}

/// What the formulas of one statement show of its scripts.
pub struct Scripts {
    /// The copy keeps scripts, so there is nothing to put back.
    are_kept: bool,
    /// Two numbers in a row stay apart in it, so `105` is 105.
    are_numbers_whole: bool,
    /// It has `10^` somewhere, so `105` may well be meant.
    has_powers: bool,
    has_subscripts: bool,
    /// The names that have the subscript 1 somewhere, or 2 and then 3.
    sequences: HashSet<String>,
    /// The names that have two subscripts somewhere.
    grids: HashSet<String>,
}

impl Scripts {
    /// Takes the statement's prose, with its formulas marked.
    pub fn of(marked: &str, layout: CopyLayout) -> Self {
        static FIRST: LazyLock<Regex> =
            LazyLock::new(|| Regex::new("([A-Za-z]+)(1([^0-9]|$)|2,[A-Za-z]+3)").expect("valid"));
        static CELL: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"([A-Za-z]+)(i,j|[i1],1[, ])").expect("valid"));
        let formulas: Vec<_> = marked.split([START, END]).skip(1).step_by(2).map(squeezed).collect();
        let formulas = formulas.join(" ");
        let names =
            |pattern: &Regex| pattern.captures_iter(&formulas).map(|found| found[1].to_owned()).collect();
        let has_katex_scripts =
            layout == CopyLayout::Inline && (formulas.contains("^{") || formulas.contains("_{"));
        Self {
            are_kept: layout == CopyLayout::SymbolsThenShown,
            are_numbers_whole: layout != CopyLayout::Inline,
            has_powers: formulas.contains("10^") || has_katex_scripts,
            has_subscripts: formulas.contains('_'),
            sequences: names(&FIRST),
            grids: names(&CELL),
        }
    }

    pub fn tex(&self, formula: &str, guesses: &mut Guesses) -> String {
        if let Some(tex) = formula.strip_prefix(TEX) {
            return tex.to_owned();
        }
        let formula = squeezed(formula);
        let has_limits = formula.contains('∑') && formula.contains('=');
        if formula.is_empty() || formula.contains(DOUBT) || has_limits {
            return ambiguous(&formula.replace([DOUBT, '{', '}', '\\'], ""));
        }
        static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?s)[_^](\{[^{}]*\}|[0-9]+|[A-Za-z])?|[A-Za-z]+|[0-9]+([. ][0-9]+)*|\.\.\.|[<>!]=|.")
                .expect("valid")
        });
        let tokens: Vec<_> = TOKEN.find_iter(&formula).map(|token| token.as_str()).collect();
        let has_nested_script = tokens.iter().any(|token| ["_", "^"].contains(token));
        let mut tex = String::new();
        let mut index = 0;
        while index < tokens.len() {
            let (before, rest) = tokens.split_at(index);
            let restored = if self.are_kept {
                None
            } else if is_number(rest[0]) {
                self.number(before, rest, guesses)
            } else {
                self.name(before, rest)
            };
            let (piece, length) = restored.unwrap_or_else(|| (spelled(rest[0], has_nested_script), 1));
            append(&mut tex, &piece);
            index += length;
        }
        tex
    }

    /// The TeX for the number that `rest` starts with, and how many tokens that takes, unless it is just a number.
    fn number(&self, before: &[&str], rest: &[&str], guesses: &mut Guesses) -> Option<(String, usize)> {
        let (digits, next) = (rest[0], rest.get(1).copied().unwrap_or_default());
        let doubt = Some((ambiguous(digits), 1));
        let mut guess = |base: &str, exponent: &str, length: usize| match guesses {
            Guesses::Allowed(powers) if !self.has_powers || self.are_numbers_whole => {
                let power = format!("{base}^{exponent}");
                powers.insert(Power { written: rest[..length].concat(), power, is_read_so: true });
                Some((format!("{base}^{{{exponent}}}"), length))
            }
            _ => Some((ambiguous(&rest[..length].concat()), length)),
        };
        // A power of what is in brackets, or the lower storey of a fraction.
        if before.last() == Some(&")") || (["2", "10"].contains(&digits) && is_name(next)) {
            return doubt;
        }
        if let ["10", "−" | "-", exponent, ..] = rest
            && is_number(exponent)
        {
            return guess("10", &format!("-{exponent}"), 3);
        }
        if self.are_numbers_whole || next.starts_with('^') {
            return None;
        }
        let exponent =
            |base: &str| digits.strip_prefix(base).filter(|rest| !rest.starts_with('0'))?.parse::<u32>().ok();
        let is_strict = before.last() == Some(&"<") || matches!(rest, [_, "−" | "-", "1", ..]);
        match (exponent("10"), exponent("2")) {
            (Some(exponent @ 2..=18), _) => guess("10", &exponent.to_string(), 1),
            (Some(19..), _) => doubt,
            (_, Some(exponent @ 10..=64)) if is_strict => guess("2", &exponent.to_string(), 1),
            (_, Some(10..=64 | 100 | 1000)) => doubt,
            (_, Some(1..)) if is_strict => doubt,
            // Far more often a small bound than a small power, so it is only pointed out.
            (_, Some(exponent @ 2..=9)) if !self.has_powers && matches!(before, [.., "≤" | "<="]) => {
                if let Guesses::Allowed(powers) = guesses {
                    let power = format!("2^{exponent}");
                    powers.insert(Power { written: digits.to_owned(), power, is_read_so: false });
                }
                None
            }
            _ => None,
        }
    }

    /// The same for a name, unless it has no subscript.
    fn name(&self, before: &[&str], rest: &[&str]) -> Option<(String, usize)> {
        let letters = rest[0];
        if !is_name(letters) || FUNCTIONS.contains(&letters) {
            return None;
        }
        let digits = rest.get(1).copied().filter(|next| is_number(next));
        if let Some(digits) = digits
            && !["0", "1"].contains(&digits)
            && !self.sequences.contains(letters)
        {
            return Some((ambiguous(&format!("{letters}{digits}")), 2));
        }
        let (base, index) = if self.has_subscripts { (letters, "") } else { self.split(letters) };
        let mut subscript = format!("{index}{}", digits.unwrap_or_default());
        if subscript.is_empty() {
            return None;
        }
        let mut length = 1 + usize::from(digits.is_some());
        if let [",", second, ..] = rest[length..]
            && self.grids.contains(base)
            && (is_number(second) || (is_name(second) && !second.starts_with(base)))
        {
            subscript.extend([",", second]);
            length += 2;
        }
        // The last of a list has all that follows for its subscript: `a1,…,a2n−1`.
        let is_last_of_list = matches!(before, [.., "…" | "..." | "⋯", ","] | [.., "…" | "..." | "⋯"]);
        let more = rest[length..]
            .iter()
            .take_while(|token| is_name(token) || is_number(token) || is_sign(token))
            .count();
        if is_last_of_list {
            subscript.push_str(&rest[length..length + more].concat());
            length += more;
        } else if matches!(rest[length..], [sign, offset, ..] if is_sign(sign) && is_number(offset))
            && !index.is_empty()
        {
            return Some((ambiguous(&rest[..length + 2].concat()), length + 2));
        }
        Some((format!("{base}_{{{}}}", from_unicode(&subscript)), length))
    }

    /// A run of letters as a name and its subscript, which may be empty.
    fn split<'a>(&self, letters: &'a str) -> (&'a str, &'a str) {
        let is_sequence =
            |&at: &usize| at > 0 && self.sequences.contains(&letters[..at]) && !letters[..at].ends_with('i');
        let by_sequence = (letters.len().saturating_sub(2)..letters.len()).find(is_sequence);
        let by_index = ["ij", "ji", "ii", "i", "j"]
            .iter()
            .find_map(|index| letters.strip_suffix(index).filter(|base| !base.is_empty()));
        letters.split_at(by_sequence.or(by_index.map(str::len)).unwrap_or(letters.len()))
    }
}

fn is_number(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_digit())
}

fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_alphabetic())
}

fn is_sign(token: &str) -> bool {
    ["+", "−", "-"].contains(&token)
}

/// The TeX for a token that has lost nothing.
fn spelled(token: &str, has_nested_script: bool) -> String {
    match (token, token.strip_prefix(['_', '^'])) {
        ("<=", _) => r"\le".to_owned(),
        (">=", _) => r"\ge".to_owned(),
        ("!=", _) => r"\ne".to_owned(),
        ("min" | "max" | "gcd", _) => format!(r"\{token}"),
        ("{" | "}", _) if has_nested_script => token.to_owned(),
        (_, Some("") | None) => from_unicode(token),
        (_, Some(script)) => format!("{}{{{}}}", &token[..1], from_unicode(script.trim_matches(['{', '}']))),
    }
}

/// The formula without white space, except between digits, and with `10⁵` as `10^5`.
fn squeezed(formula: &str) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let mut squeezed = String::new();
    let mut was_raised = false;
    for part in formula.split_whitespace() {
        if is_number(part) && squeezed.ends_with(|c: char| c.is_ascii_digit()) {
            squeezed.push(' ');
        }
        for c in part.chars() {
            let digit = ('0'..='9').zip(RAISED).find(|(_, raised)| *raised == c).map(|(digit, _)| digit);
            if digit.is_some() && !was_raised {
                squeezed.push('^');
            }
            squeezed.push(digit.unwrap_or(c));
            was_raised = digit.is_some();
        }
    }
    squeezed
}
