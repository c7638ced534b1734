//! The tokens of a sentence whose formulas are written as code, as in `1 <= nums[i].length <= 10^{5}`.
//!
//! Such a formula stands between backticks where the page had markup. A copy has lost those, so a name is also told by
//! the signs around it, or by being one of the statement's own.

use super::{ProseToken, TokenKind, number, prose, split_symbol, split_while};

/// These are words within code too.
const KEYWORDS: &[&str] = &["and", "or", "if", "for", "true", "false"];
/// These are words before a parenthesis.
const FUNCTIONS: &[&str] = &["min", "max", "gcd", "abs", "sum", "len", "count"];
const LENGTHS: &[&str] = &[".length()", ".length", ".size()", ".size"];
const OPERATORS: &str = "<=|<|>=|>|=|!=|×|÷|+";
/// What `Node.val` is an element of, and what "the number of nodes" is the length of.
pub const NODES: &str = "Node";

/// When a plain word outside code is the parameter that is spelled so: "all the words in words are unique".
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlainNames {
    UnlessAfterThe,
    Always,
    Never,
}

struct CodeLexer<'a> {
    rest: &'a str,
    names: &'a [String],
    plain_names: PlainNames,
    tokens: Vec<ProseToken>,
    in_code: bool,
    /// Whether nothing stands between the last token and the next.
    is_attached: bool,
    open_scripts: usize,
}

pub fn tokenize(text: &str, names: &[String], plain_names: PlainNames) -> Vec<ProseToken> {
    let mut lexer = CodeLexer {
        rest: text,
        names,
        plain_names,
        tokens: Vec::new(),
        in_code: false,
        is_attached: false,
        open_scripts: 0,
    };
    loop {
        lexer.is_attached &= !lexer.rest.starts_with(char::is_whitespace);
        lexer.rest = lexer.rest.trim_start();
        if lexer.rest.is_empty() || lexer.tokens.len() > super::MAX_TOKENS {
            return super::truncated(lexer.tokens);
        }
        lexer.step();
    }
}

impl<'a> CodeLexer<'a> {
    fn push(&mut self, kind: TokenKind, text: &str, rest: &'a str) {
        self.tokens.push(ProseToken { is_attached: self.is_attached, ..ProseToken::new(kind, text) });
        (self.rest, self.is_attached) = (rest, kind != TokenKind::Word);
    }

    fn follows(&self, lemmas: &str) -> bool {
        self.tokens.last().is_some_and(|token| token.is(lemmas))
    }

    fn step(&mut self) {
        let text = self.rest;
        if let Some(rest) = text.strip_prefix('`') {
            self.backtick(rest);
        } else if let Some((quoted, rest)) = quotation(text) {
            self.push(TokenKind::Quoted, &quoted.replace('`', ""), prose::without_ending(rest));
        } else if text.starts_with(|c: char| c.is_ascii_digit()) {
            self.number();
        } else if text.starts_with(char::is_alphabetic) {
            self.identifier();
        } else if let Some(rest) = LENGTHS.iter().find_map(|length| text.strip_prefix(length))
            && self.is_attached
        {
            self.push(TokenKind::Symbol, ".length", rest);
        } else {
            self.symbol();
        }
    }

    /// Code that is one sign, or one letter that names nothing, is that character.
    fn backtick(&mut self, rest: &'a str) {
        if !self.in_code
            && let Some((code, after)) = rest.split_once('`')
            && let Ok(c) = code.parse::<char>()
            && !c.is_ascii_digit()
            && !"ijkmn".contains(c)
            && !self.is_known(code)
        {
            return self.push(TokenKind::Quoted, code, prose::without_ending(after));
        }
        self.in_code = !self.in_code;
        self.rest = if self.in_code { rest } else { prose::without_ending(rest) };
        self.is_attached = false;
    }

    fn number(&mut self) {
        let after_digits = split_while(self.rest, |c| c.is_ascii_digit()).1;
        if let Some(rest) = after_digits.strip_prefix("-indexed") {
            self.rest = rest;
        } else {
            self.rest = number::take(self.rest, &mut self.tokens);
            self.is_attached = true;
        }
    }

    fn symbol(&mut self) {
        let is_script = self.follows("^|_");
        let (symbol, rest) = split_symbol(self.rest);
        let symbol = match symbol {
            "{" if is_script => {
                self.open_scripts += 1;
                symbol
            }
            "}" if self.open_scripts > 0 => {
                self.open_scripts -= 1;
                symbol
            }
            "{" => r"\{",
            "}" => r"\}",
            _ => symbol,
        };
        self.push(TokenKind::Symbol, symbol, rest);
    }

    fn identifier(&mut self) {
        let text = self.rest;
        let mut length = split_while(text, |c| c.is_alphanumeric() || c == '_').0.len();
        if text[..length].ends_with('_') && text[length..].starts_with('{') {
            length -= 1;
        }
        let (word, rest) = text.split_at(length);
        if word.eq_ignore_ascii_case(NODES)
            && let Some(rest) = rest.strip_prefix(".value").or_else(|| rest.strip_prefix(".val"))
        {
            self.tokens.extend(tokenize(&format!("`{NODES}[i]`"), &[], PlainNames::Never));
            (self.rest, self.is_attached) = (rest, true);
        } else if word == "x" && self.is_times(rest) {
            self.push(TokenKind::Symbol, "×", rest);
        } else if KEYWORDS.contains(&word) || (FUNCTIONS.contains(&word) && rest.starts_with('(')) {
            self.push(TokenKind::Word, word, rest);
            self.is_attached = rest.starts_with('(');
        } else if self.is_name(word, rest) {
            self.push(TokenKind::Name, word, rest);
        } else {
            self.rest = prose::take_word(text, &mut self.tokens);
            self.is_attached = false;
        }
    }

    /// The `x` of `m x n`.
    fn is_times(&self, rest: &str) -> bool {
        let is_operand = |token: &ProseToken| matches!(token.kind, TokenKind::Name | TokenKind::Number);
        let next = rest.trim_start_matches([' ', '`']);
        self.tokens.last().is_some_and(is_operand) && next.starts_with(char::is_alphanumeric)
    }

    fn is_known(&self, word: &str) -> bool {
        self.names.iter().any(|name| name == word)
    }

    fn is_name(&self, word: &str, rest: &str) -> bool {
        let has_postfix = ["[", "_{", ".length", ".size"].iter().any(|postfix| rest.starts_with(postfix));
        let next = rest.trim_start();
        if self.in_code || has_postfix || self.follows(OPERATORS) || next.starts_with(['<', '>', '=', '≤'])
        {
            return true;
        }
        if word == "a" {
            let next_word = split_while(next, char::is_alphabetic).0;
            let is_article = !["", "and", "is", "consists", "contains", "only"].contains(&next_word);
            return self.is_known(word) && !is_article;
        }
        let is_plain = word.len() > 1 && word.chars().all(char::is_lowercase);
        self.is_known(word)
            && match self.plain_names {
                _ if !is_plain => true,
                PlainNames::UnlessAfterThe => !self.follows("the|given"),
                PlainNames::Always => true,
                PlainNames::Never => false,
            }
    }
}

/// A character or a string in quotation marks, and what follows it.
fn quotation(text: &str) -> Option<(&str, &str)> {
    let (inside, close) =
        prose::QUOTES.iter().find_map(|&(open, close)| Some((text.strip_prefix(open)?, close)))?;
    // The first character may be the mark itself.
    let first = inside.ceil_char_boundary(1);
    let end = if inside[first..].starts_with(close) { first } else { inside.find(close)? };
    Some((&inside[..end], &inside[end + close.len_utf8()..]))
}
