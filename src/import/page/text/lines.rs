//! Joining the lines that a copy broke a paragraph into.
//!
//! A rendered formula is made of boxes, and a browser copies a line break between two boxes. Both libraries also
//! keep a hidden MathML copy for screen readers, which comes with each symbol on a line of its own.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{END, START, is_relation, upright};

/// The most symbols that a formula is searched for.
const MAX_SYMBOLS: usize = 200;

/// Stands for the two storeys of a fraction or a sum, whose order a copy does not keep.
pub const STOREYS: char = '⧈';

/// How formulas stand in a copy's lines.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Within the text. MathJax 2 ends each with a line break, and KaTeX starts each with one.
    Inline,
    /// KaTeX: a line for each symbol, and then the formula as it is shown.
    SymbolsThenShown,
    /// MathJax 2 with its hidden copy: as it is shown, and then a line for each symbol.
    ShownThenSymbols,
    /// MathJax 2's CommonHTML: only a line for each symbol.
    Symbols,
}

impl Layout {
    pub fn of(prose: &str) -> Self {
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

    pub fn marks_every_formula(self) -> bool {
        self != Self::Inline
    }

    /// One line for each paragraph, item or line of a format, with marks around formulas where they are known.
    pub fn join(self, text: &str) -> Vec<String> {
        let text = self.prepared(text);
        let lines: Vec<_> = text.split('\n').collect();
        let mut joiner = Joiner { joined: Vec::new(), strays: String::new() };
        let mut index = 0;
        while index < lines.len() {
            match self.formula_at(&lines[index..]) {
                Some(formula) => {
                    joiner.add_formula(&formula.text, formula.rest);
                    index += formula.lines;
                }
                None => {
                    joiner.add_text(lines[index], self);
                    index += 1;
                }
            }
        }
        joiner.finish()
    }

    pub fn doubled_formulas(self, text: &str) -> Vec<(usize, String)> {
        if self != Self::SymbolsThenShown {
            return Vec::new();
        }
        // Restoring scripts joins lines, but none before the first formula, which is all that callers need.
        let text = self.prepared(text);
        let lines: Vec<_> = text.split('\n').collect();
        let found = |index: usize| {
            let formula = self.formula_at(&lines[index..])?;
            Some((index, format!("{}{}", formula.text, formula.rest)))
        };
        (0..lines.len()).filter_map(found).collect()
    }

    fn prepared(self, text: &str) -> String {
        // KaTeX draws ≠ as a slash from a font of its own, over an equals sign.
        let text = text.replace("\n\u{e020}\n=", "≠").replace("\u{e020}\n=", "≠");
        // It lays a subscript out as a table, of which some copies have a tab and no space.
        let text: String = text.replace("\n\t\u{200b}\n\n", "\n\u{200b}\n ").chars().map(upright).collect();
        match self {
            Self::Inline | Self::SymbolsThenShown => with_katex_scripts(text),
            Self::ShownThenSymbols | Self::Symbols => text,
        }
    }

    fn formula_at<'a>(self, lines: &[&'a str]) -> Option<Formula<'a>> {
        match self {
            Self::Inline => None,
            Self::SymbolsThenShown => symbols_then_shown(lines),
            Self::ShownThenSymbols => shown_then_symbols(lines),
            Self::Symbols => symbols_alone(lines),
        }
    }
}

/// KaTeX puts a script on a line of its own between two spaces. After a subscript comes a zero-width space too.
/// An editor may have dropped that, and the spaces at the ends of lines.
fn with_katex_scripts(mut text: String) -> String {
    const MAX_NESTING: usize = 3;
    static SCRIPT: LazyLock<Regex> = LazyLock::new(|| {
        let part = r"[^ \n\u{200b}](?:[^\n]{0,60}[^ \n])?";
        let forms = [
            format!(r" \n{part}\n{part}\n\u{{200b}}\n "),
            format!(r"(?: ?\n(?<lowered>{part})\n\u{{200b}}\n ?| \n(?<lowered_too>{part})\n\n )"),
            format!(r" \n(?<raised>{part})\n "),
            r"10\n(?<exponent>−?[0-9]{1,2})\n(?: |(?<line_end>\n))".to_owned(),
        ];
        Regex::new(&forms.join("|")).expect("valid")
    });
    let restored = |found: &Captures| {
        let part = |name| found.name(name).map(|part| part.as_str());
        if let Some(lowered) = part("lowered").or(part("lowered_too")) {
            format!("_{{{lowered}}}")
        } else if let Some(raised) = part("raised") {
            if raised == "′" { raised.to_owned() } else { format!("^{{{raised}}}") }
        } else if let Some(exponent) = part("exponent") {
            format!("10^{{{exponent}}}{}", part("line_end").unwrap_or_default())
        } else {
            format!("{STOREYS}{}", found[0].replace([' ', '\n', '\u{200b}'], ""))
        }
    };
    for _ in 0..MAX_NESTING {
        text = SCRIPT.replace_all(&text, restored).into_owned();
    }
    text
}

struct Formula<'a> {
    text: String,
    /// How many lines it takes.
    lines: usize,
    /// The text that follows it on its last line.
    rest: &'a str,
}

/// Whether a character counts when two copies of a formula are compared.
fn is_shown(c: char) -> bool {
    !c.is_whitespace() && !matches!(c, '^' | '_' | '{' | '}' | STOREYS | '\u{200b}' | '\u{2061}'..='\u{2064}')
}

fn shown(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&c| is_shown(c)).map(|c| if c == '∣' { '|' } else { c })
}

/// Whether a line could be one symbol of MathML: a sign, a letter, a number or a name such as `max`.
fn is_symbol(line: &str) -> bool {
    const LONGEST: usize = 24;
    let is_number = line.chars().all(|c| c.is_ascii_digit() || c == '.');
    let is_name = line.chars().all(|c| c.is_ascii_alphabetic());
    !line.is_empty()
        && line.len() <= LONGEST
        && (is_number || is_name || (line.chars().count() == 1 && line != " "))
}

/// The longest run of symbols that the lines after it start with again.
fn symbols_then_shown<'a>(lines: &[&'a str]) -> Option<Formula<'a>> {
    let mut symbols = Vec::new();
    let mut longest = None;
    for (index, line) in lines.iter().take(MAX_SYMBOLS).enumerate() {
        symbols.extend(shown(line));
        if symbols.is_empty() || line.is_empty() || symbols.len() > MAX_SYMBOLS {
            break;
        }
        if let Some(copy) = shown_copy(&lines[index + 1..], &symbols) {
            longest = Some(Formula { lines: index + 1 + copy.lines, ..copy });
        }
    }
    longest
}

/// The formula that the lines start with, if it has just these symbols. Where a copy has no spaces to mark an
/// exponent by, it is a bare line below its base.
fn shown_copy<'a>(lines: &[&'a str], symbols: &[char]) -> Option<Formula<'a>> {
    let (mut text, mut symbols, mut used) = (String::new(), symbols, 0);
    loop {
        let line = lines.get(used)?;
        if let Some(end) = end_of_copy(line, symbols) {
            return Some(Formula { text: text + &line[..end], lines: used + 1, rest: &line[end..] });
        }
        let exponent = lines.get(used + 1)?;
        let is_base = line.ends_with("10") || (line.ends_with('2') && line.contains(is_relation));
        if !is_base || exponent.is_empty() || exponent.contains(' ') {
            return None;
        }
        let power: Vec<_> = shown(line).chain(shown(exponent)).take(MAX_SYMBOLS).collect();
        symbols = symbols.strip_prefix(power.as_slice())?;
        text.extend([line, "^{", exponent, "}"]);
        used += 2;
        if symbols.is_empty() {
            return Some(Formula { text, lines: used, rest: "" });
        }
    }
}

/// Where the symbols end, if the line starts with them. A fraction has them in another order.
fn end_of_copy(line: &str, symbols: &[char]) -> Option<usize> {
    let (last, c) = line.char_indices().filter(|&(_, c)| is_shown(c)).nth(symbols.len().checked_sub(1)?)?;
    let after = &line[last + c.len_utf8()..];
    let end = line.len() - after.trim_start_matches('}').len();
    let (mut copy, mut symbols): (Vec<_>, _) = (shown(&line[..end]).collect(), symbols.to_vec());
    if line[..end].contains(STOREYS) {
        copy.sort_unstable();
        symbols.sort_unstable();
    }
    if copy == symbols { Some(end) } else { None }
}

/// The shortest run of lines that the symbols after it spell again.
fn shown_then_symbols<'a>(lines: &[&'a str]) -> Option<Formula<'a>> {
    let mut first = String::new();
    for (index, line) in lines.iter().take(MAX_SYMBOLS).enumerate() {
        if line.is_empty() || line.contains(' ') || first.len() > MAX_SYMBOLS {
            return None;
        }
        first.extend(shown(line));
        let following = &lines[index + 1..];
        let mut second = String::new();
        for (count, symbol) in following.iter().take(MAX_SYMBOLS).enumerate() {
            second.extend(shown(symbol));
            if !is_symbol(symbol) || !first.starts_with(&second) {
                break;
            }
            if second == first {
                return Some(Formula {
                    text: from_symbols(&following[..=count]),
                    lines: index + count + 2,
                    rest: "",
                });
            }
        }
    }
    None
}

/// A run of symbols. In a list nothing parts one formula from the next, so a second chain of signs does.
fn symbols_alone<'a>(lines: &[&'a str]) -> Option<Formula<'a>> {
    let run: Vec<_> = lines.iter().copied().take_while(|line| is_symbol(line)).take(MAX_SYMBOLS).collect();
    let is_sign = |symbol: &str| symbol.starts_with(is_relation);
    let is_operand = |symbol: &str| symbol.starts_with(char::is_alphanumeric);
    let mut length = run.len();
    let mut signs = 0;
    for (index, three) in run.windows(3).enumerate() {
        signs += usize::from(is_sign(three[0]));
        let starts_chain = three[1].parse::<u64>().is_ok() && is_sign(three[2]);
        let is_subscript = three[0].starts_with(char::is_alphabetic) && run[..index].contains(&three[0]);
        if signs >= 2 && is_operand(three[0]) && starts_chain && !is_subscript {
            length = index + 1;
            break;
        }
    }
    // The full stop of a sentence has a line too.
    if run[..length].last().is_some_and(|last| [".", ",", ":"].contains(last))
        && !run[..length].ends_with(&[".", "."])
    {
        length -= 1;
    }
    // A sentence may start with a name, right after a bound.
    let is_sentence_next =
        length == run.len() && lines.get(length).is_some_and(|next| next.starts_with([' ', ',']));
    if is_sentence_next
        && signs >= 2
        && matches!(run[..], [.., bound, name] if is_operand(bound) && name.starts_with(char::is_uppercase))
    {
        length -= 1;
    }
    if length == 0 {
        return None;
    }
    let mut text = from_symbols(&run[..length]);
    // Two formulas that could not be parted would give bounds that neither has.
    if run[..length].iter().filter(|symbol| is_sign(symbol)).count() > 3
        || run[..length].windows(4).any(is_minus_of_either)
    {
        text.insert(0, STOREYS);
    }
    Some(Formula { text, lines: length, rest: "" })
}

/// In `N − 5 ≤ x`, the minus may subtract, or start the next formula.
fn is_minus_of_either(four: &[&str]) -> bool {
    four[0].starts_with(char::is_alphanumeric)
        && four[1] == "−"
        && four[2] != "1"
        && !four[3].starts_with([',', ')'])
}

/// Two numbers in a row are a power, or else groups of digits.
fn from_symbols(symbols: &[&str]) -> String {
    let is_number = |symbol: &str| symbol.starts_with(|c: char| c.is_ascii_digit());
    let mut text = String::new();
    let mut previous = "";
    for &symbol in symbols {
        if !is_number(previous) || !is_number(symbol) {
            text.push_str(symbol);
        } else if symbol.len() == 3 && !["2", "10"].contains(&previous) || symbol == "000" {
            text.extend([" ", symbol]);
        } else if ["2", "10"].contains(&previous) {
            text.extend(["^{", symbol, "}"]);
        } else {
            text.push(STOREYS);
            text.push_str(symbol);
        }
        previous = symbol;
    }
    text
}

struct Joiner {
    joined: Vec<String>,
    /// Symbols that belong to no formula that was found.
    strays: String,
}

impl Joiner {
    /// Whether the last line stops where no paragraph does.
    fn is_open(&self) -> bool {
        self.joined.last().is_some_and(|last| last.ends_with([' ', '\u{a0}', '(', '[', '“', '-']))
    }

    fn add(&mut self, text: &str, goes_on: bool) {
        match self.joined.last_mut() {
            Some(last) if goes_on => last.push_str(text),
            _ => self.joined.push(text.to_owned()),
        }
    }

    fn add_formula(&mut self, formula: &str, rest: &str) {
        self.flush_strays();
        self.add(&format!("{START}{formula}{END}{rest}"), self.is_open());
    }

    fn add_text(&mut self, line: &str, layout: Layout) {
        if layout == Layout::SymbolsThenShown && is_symbol(line) && ![".", ",", ":", ")"].contains(&line) {
            return self.strays.push_str(line);
        }
        let follows_strays = !self.strays.is_empty();
        self.flush_strays();
        let follows_formula = line
            .starts_with([' ', '\u{a0}', ',', '.', ':', ';', ')', ']', '?', '"', '”', '\''])
            || line.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        let last = self.joined.last().map_or("", String::as_str);
        let goes_on = follows_formula && !last.is_empty();
        match layout {
            Layout::Inline if goes_on && !last.ends_with(['.', ':', ';']) => {
                self.add(&format!("{END}{line}"), true)
            }
            // A bare number below a formula is a part of it that was not understood.
            Layout::Inline if line.parse::<u8>().is_ok() && last.ends_with(|c: char| c.is_ascii_digit()) => {
                self.add(&format!("{STOREYS}{line}"), true);
            }
            Layout::Inline => {
                self.add(line, self.is_open() && !line.is_empty() && !last.trim_end().ends_with('.'))
            }
            Layout::SymbolsThenShown => {
                let is_text = line.contains([' ', '\u{a0}']) || line.len() == 1;
                self.add(line, follows_strays || (goes_on && is_text && last.ends_with(END)));
            }
            Layout::ShownThenSymbols | Layout::Symbols => self.add(line, goes_on && last.ends_with(END)),
        }
    }

    /// What follows strays is probably the formula that they are a copy of, so it is marked as doubtful with them.
    fn flush_strays(&mut self) {
        if !self.strays.is_empty() {
            let strays = std::mem::take(&mut self.strays);
            self.add(&format!("{START}{STOREYS}{strays}{END} "), self.is_open());
        }
    }

    fn finish(mut self) -> Vec<String> {
        self.flush_strays();
        self.joined
    }
}
