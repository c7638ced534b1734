//! Finding a formula that a copy has broken over lines.
//!
//! A rendered formula is made of boxes, and a browser copies a line break between two boxes. Both libraries also
//! keep a hidden MathML copy for screen readers, which comes with each symbol on a line of its own. Where a formula
//! is there twice, the two copies must agree, and that shows exactly where it starts and ends.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::marks::{DOUBT, is_relation};

/// The most symbols that a formula is searched for.
const MAX_SYMBOLS: usize = 200;

pub struct BrokenFormula<'a> {
    pub text: String,
    /// How many lines it takes.
    pub lines: usize,
    /// The text that follows it on its last line.
    pub rest: &'a str,
}

/// Whether a character counts when two copies of a formula are compared.
fn is_shown(c: char) -> bool {
    !c.is_whitespace() && !matches!(c, '^' | '_' | '{' | '}' | DOUBT | '\u{200b}' | '\u{2061}'..='\u{2064}')
}

fn shown(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&c| is_shown(c)).map(|c| if c == '∣' { '|' } else { c })
}

/// Whether a line could be one symbol of MathML: a sign, a letter, a number or a name such as `max`.
pub fn is_symbol(line: &str) -> bool {
    const LONGEST: usize = 24;
    let is_number = line.chars().all(|c| c.is_ascii_digit() || c == '.');
    let is_name = line.chars().all(|c| c.is_ascii_alphabetic());
    !line.is_empty()
        && line.len() <= LONGEST
        && (is_number || is_name || (line.chars().count() == 1 && line != " "))
}

/// The longest run of symbols that the lines after it start with again.
pub fn symbols_then_shown<'a>(lines: &[&'a str]) -> Option<BrokenFormula<'a>> {
    let mut symbols = Vec::new();
    let mut longest = None;
    for (index, line) in lines.iter().take(MAX_SYMBOLS).enumerate() {
        symbols.extend(shown(line));
        if symbols.is_empty() || line.is_empty() || symbols.len() > MAX_SYMBOLS {
            break;
        }
        if let Some(copy) = shown_copy(&lines[index + 1..], &symbols) {
            longest = Some(BrokenFormula { lines: index + 1 + copy.lines, ..copy });
        }
    }
    longest
}

/// The formula that the lines start with, if it has just these symbols. Where a copy has no spaces to mark an
/// exponent by, it is a bare line below its base.
fn shown_copy<'a>(lines: &[&'a str], symbols: &[char]) -> Option<BrokenFormula<'a>> {
    let (mut text, mut symbols, mut used) = (String::new(), symbols, 0);
    loop {
        let line = lines.get(used)?;
        if let Some(end) = end_of_copy(line, symbols) {
            return Some(BrokenFormula { text: text + &line[..end], lines: used + 1, rest: &line[end..] });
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
            return Some(BrokenFormula { text, lines: used, rest: "" });
        }
    }
}

/// Where the symbols end, if the line starts with them. A fraction has them in another order.
fn end_of_copy(line: &str, symbols: &[char]) -> Option<usize> {
    let (last, c) = line.char_indices().filter(|&(_, c)| is_shown(c)).nth(symbols.len().checked_sub(1)?)?;
    let after = &line[last + c.len_utf8()..];
    let end = line.len() - after.trim_start_matches('}').len();
    let mut copy: Vec<_> = shown(&line[..end]).collect();
    let mut symbols = symbols.to_vec();
    if line[..end].contains(DOUBT) {
        copy.sort_unstable();
        symbols.sort_unstable();
    }
    if copy == symbols { Some(end) } else { None }
}

/// The shortest run of lines that the symbols after it spell again.
pub fn shown_then_symbols<'a>(lines: &[&'a str]) -> Option<BrokenFormula<'a>> {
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
                return Some(BrokenFormula {
                    text: from_symbols(&following[..=count]),
                    lines: index + count + 2,
                    rest: "",
                });
            }
        }
    }
    None
}

/// A run of symbols with no second copy. In a list nothing parts one formula from the next, so its signs must.
pub fn symbols_alone<'a>(lines: &[&'a str]) -> Option<BrokenFormula<'a>> {
    let run: Vec<_> = lines.iter().copied().take_while(|line| is_symbol(line)).take(MAX_SYMBOLS).collect();
    let is_sentence_next = lines.get(run.len()).is_some_and(|next| next.starts_with([' ', ',']));
    let symbols = match (start_of_second_chain(&run), &run[..]) {
        (Some(second), _) => &run[..second],
        // The full stop of a sentence has a line too.
        (None, [formula @ .., "." | "," | ":"]) if formula.last() != Some(&".") => formula,
        // So has the name that starts the next sentence, right after a bound.
        (None, [.., bound, name])
            if is_sentence_next
                && signs(&run) >= 2
                && is_operand(bound)
                && name.starts_with(char::is_uppercase) =>
        {
            &run[..run.len() - 1]
        }
        (None, whole) => whole,
    };
    if symbols.is_empty() {
        return None;
    }
    let mut text = from_symbols(symbols);
    // Two formulas that could not be parted would give bounds that neither has.
    if signs(symbols) > 3 || symbols.windows(4).any(is_minus_of_either) {
        text.insert(0, DOUBT);
    }
    Some(BrokenFormula { text, lines: symbols.len(), rest: "" })
}

fn is_operand(symbol: &str) -> bool {
    symbol.starts_with(char::is_alphanumeric)
}

fn signs(symbols: &[&str]) -> usize {
    symbols.iter().filter(|symbol| symbol.starts_with(is_relation)).count()
}

/// The position of the second `1` in `1 ≤ N ≤ 9 1 ≤ M`.
fn start_of_second_chain(run: &[&str]) -> Option<usize> {
    (1..run.len().saturating_sub(1)).find(|&at| {
        let previous = run[at - 1];
        let starts_chain = match run[at..] {
            ["−", "10", number, sign, ..] | ["−", _, "×", "10", number, sign, ..]
                if !number.starts_with(is_relation) =>
            {
                sign.starts_with(is_relation)
            }
            ["−", number, sign, ..] | [number, sign, ..] if number.parse::<u64>().is_ok() => {
                sign.starts_with(is_relation)
            }
            _ => false,
        };
        let is_subscript = previous.starts_with(char::is_alphabetic) && run[..at - 1].contains(&previous);
        starts_chain && is_operand(previous) && signs(&run[..at]) >= 2 && !is_subscript
    })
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
            text.push(DOUBT);
            text.push_str(symbol);
        }
        previous = symbol;
    }
    text
}

/// KaTeX puts a script on a line of its own between two spaces. After a subscript comes a zero-width space too.
/// An editor may have dropped that, and the spaces at the ends of lines.
pub fn with_katex_scripts(mut text: String) -> String {
    const MAX_NESTING: usize = 3;
    static SCRIPT: LazyLock<Regex> = LazyLock::new(|| {
        let part = r"[^ \n\u{200b}](?:[^\n]{0,60}[^ \n])?";
        let forms = [
            format!(r" \n{part}\n{part}\n\u{{200b}}\n "),
            format!(r"(?: ?\n(?<lowered>{part})\n\u{{200b}}\n ?| \n(?<lowered_too>{part})\n\n )"),
            // After a word, these are the first symbols of a formula, and a space in it.
            format!(r"(?<text>(?:[a-z]{{2}}|[,.:]) \n{part}\n )"),
            format!(r" \n(?<raised>{part})\n "),
            r"10\n(?<exponent>−?[0-9]{1,2})\n(?: |(?<line_end>\n))".to_owned(),
        ];
        Regex::new(&forms.join("|")).expect("valid")
    });
    let restored = |found: &Captures| {
        let part = |name| found.name(name).map(|part| part.as_str());
        if let Some(text) = part("text") {
            text.to_owned()
        } else if let Some(lowered) = part("lowered").or(part("lowered_too")) {
            format!("_{{{lowered}}}")
        } else if let Some(raised) = part("raised") {
            if raised == "′" { raised.to_owned() } else { format!("^{{{raised}}}") }
        } else if let Some(exponent) = part("exponent") {
            format!("10^{{{exponent}}}{}", part("line_end").unwrap_or_default())
        } else {
            format!("{DOUBT}{}", found[0].replace([' ', '\n', '\u{200b}'], ""))
        }
    };
    for _ in 0..MAX_NESTING {
        text = SCRIPT.replace_all(&text, restored).into_owned();
    }
    text
}
