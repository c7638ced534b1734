//! A bullet as words, numbers, quotations and symbols.
//!
//! Each word gets a lemma, so that the grammar has one spelling for "is", "are" and "will be".

use crate::schema::Number;

#[derive(Debug, Clone, PartialEq)]
pub enum Token<'a> {
    /// A word or a symbol. The grammar matches its `lemma`, and a name is its `text`.
    Word {
        text: &'a str,
        lemma: String,
    },
    Number(Number),
    Char(char),
    Str(&'a str),
}

impl Token<'_> {
    pub fn lemma(&self) -> Option<&str> {
        match self {
            Self::Word { lemma, .. } => Some(lemma),
            _ => None,
        }
    }
}

/// Each row's first word stands for the others.
const SYNONYMS: &[&[&str]] = &[
    &["will", "must", "shall", "wil"],
    &["be", "is", "are", "being"],
    &["consist", "consisting"],
    &["do", "does"],
    &["always"],
    &["imply", "implies"],
    &["parenthesis", "parentheses"],
    &["contain", "contains", "containing", "include", "have", "has", "having"],
    &["each", "every", "all"],
    &["a", "an"],
    &["between", "betwen", "beween"],
    &["character", "char", "chars", "charater", "charaters"],
    &["element", "entry", "entries"],
    &["integer", "int", "ints"],
    &["distinct", "different", "unique"],
    &["duplicate", "duplicated", "repeated", "repeats", "repetitions"],
    &["same", "identical"],
    &["greater", "larger", "bigger", "more"],
    &["less", "smaller", "fewer"],
    &["appear", "occur"],
    &["allowed", "allowable", "permitted"],
    &["occurrence", "occurence", "instance", "copy", "copies"],
    &["zero", "zeroes"],
    &["dash", "dashes"],
    // Patterns use the bar themselves.
    &["‖", "|"],
    &["-", "−", "–"],
    &["*", "×"],
    &["<=", "≤"],
    &[">=", "≥"],
];

/// Words that change nothing wherever they stand: every range here is inclusive.
const ASIDES: &[&str] = &[
    ", both inclusive",
    ", inclusive",
    // What is left of "(inclusive)", and the end of "s.size()".
    "( )",
    "inclusive",
    ", inclusively",
    "inclusively",
    "( quote for clarity )",
    "( quote for clarity only )",
    "( quote be for clarity only )",
    "( quote be for clarity )",
    "( quote included for clarity )",
    "( each quote for clarity )",
    "( each quote for clarity only )",
    "( not necessarily distinct )",
];

/// `None` if a quotation or a number is malformed.
pub fn tokenize(sentence: &str) -> Option<Vec<Token<'_>>> {
    let (mut tokens, mut rest) = (Vec::new(), sentence.trim());
    while let Some(first) = rest.chars().next() {
        let (token, after) = match first {
            '\'' => character(rest)?,
            '"' => rest[1..].split_once('"').map(|(text, after)| (Token::Str(text), after))?,
            '0'..='9' => number(rest)?,
            _ => word(rest),
        };
        let is_factor = matches!(token, Token::Number(_)) && after.starts_with(is_word_part);
        tokens.push(token);
        if is_factor {
            // `2N`
            tokens.push(word("*").0);
        }
        rest = after.trim_start();
        drop_aside(&mut tokens);
    }
    Some(tokens)
}

fn drop_aside(tokens: &mut Vec<Token>) {
    let ends_with = |aside: &&&str| {
        let mut lemmas = tokens.iter().rev().map(Token::lemma);
        aside.rsplit(' ').all(|word| lemmas.next() == Some(Some(word)))
    };
    if let Some(aside) = ASIDES.iter().find(ends_with) {
        tokens.truncate(tokens.len() - aside.split(' ').count());
    }
}

fn is_word_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn word(text: &str) -> (Token<'_>, &str) {
    let length = match text.find(|c| !is_word_part(c)) {
        Some(0) if text.starts_with("<=") || text.starts_with(">=") => 2,
        Some(0) => text.ceil_char_boundary(1),
        end => end.unwrap_or(text.len()),
    };
    let (text, rest) = text.split_at(length);
    (Token::Word { text, lemma: lemma(text) }, rest)
}

/// The word in lower case and in the singular, or its synonym.
fn lemma(word: &str) -> String {
    let word = word.to_lowercase();
    let stem = word.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with(['s', 'u', 'i']));
    let stem = stem.unwrap_or(&word);
    let row = SYNONYMS.iter().find(|row| row.contains(&word.as_str()) || row.contains(&stem));
    row.map_or(stem, |row| row[0]).to_owned()
}

/// `'x'`, `'\\'`, or the plural `'x's`.
fn character(text: &str) -> Option<(Token<'_>, &str)> {
    let escaped = [(r"'\\'", '\\'), (r"'\''", '\'')];
    let escaped = escaped.into_iter().find_map(|(spelling, c)| Some((c, text.strip_prefix(spelling)?)));
    let mut chars = text[1..].chars();
    let (c, rest) = escaped.or_else(|| chars.next().zip(chars.as_str().strip_prefix('\'')))?;
    Some((
        Token::Char(c),
        rest.strip_prefix('s').filter(|rest| !rest.starts_with(is_word_part)).unwrap_or(rest),
    ))
}

/// `1,000,000`, `0.5` or `1e-9`.
fn number(text: &str) -> Option<(Token<'_>, &str)> {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    // The length of one of `marks` and the digits after it.
    let part = |at: usize, marks: &[&str]| {
        let mut present = marks.iter().filter(|mark| text[at..].starts_with(**mark));
        present
            .find(|mark| digits(at + mark.len()) > 0)
            .map_or(0, |mark| mark.len() + digits(at + mark.len()))
    };
    let mut end = digits(0);
    if end > 1 && text.starts_with('0') {
        return None;
    }
    if end <= 3 && !text.starts_with('0') {
        while part(end, &[","]) == ",000".len() {
            end += ",000".len();
        }
    }
    let whole = end;
    end += part(end, &["."]);
    end += part(end, &["e", "E", "e-", "E-", "e+", "E+"]);
    let spelling = text[..end].replace(',', "");
    let number = match spelling.parse::<f64>().ok()? {
        _ if end == whole => Number::Int(spelling.parse::<u64>().ok()?.into()),
        x if x > 1e18 => return None,
        x if x.fract() == 0.0 && !spelling.contains('.') => Number::Int(x as i128),
        x => Number::Float(x),
    };
    Some((Token::Number(number), &text[end..]))
}
