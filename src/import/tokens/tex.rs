//! The tokens of a formula in TeX, without what only changes its looks.
//!
//! Every argument of `_`, `^` and `\frac` comes out between `{` and `}`, and no other braces do. A command
//! that is not known stays as a symbol, which no rule takes.

use super::{ProseToken, TokenKind, number, split_symbol, split_while};

#[rustfmt::skip]
const INVISIBLE: &[&str] = &[
    r"\left", r"\right", r"\big", r"\Big", r"\bigl", r"\bigr", r"\displaystyle", r"\textstyle", r"\limits",
    r"\rm", r"\it", r"\bf", r"\mathrm", r"\mathit", r"\mathbf", r"\mathsf", r"\mathcal", r"\boldsymbol", r"\bm",
    r"\operatorname", r"\!",
];
/// These are invisible together with their first argument.
const INVISIBLE_WITH_ARGUMENT: &[&str] = &[r"\hspace", r"\color", r"\textcolor", r"\phantom"];
const SPACES: &[&str] = &[r"\ ", r"\,", r"\;", r"\:", r"\\", "\\", r"\quad", r"\qquad", r"\enspace", "~"];
const TEXT: &[&str] = &[r"\text", r"\textrm", r"\textit", r"\textbf", r"\mbox"];
const CODE: &[&str] = &[r"\texttt", r"\mathtt", r"\tt"];
/// These are names where no arguments follow.
const FUNCTIONS: &[&str] = &["min", "max", "gcd"];
const WORDS: &[&str] = &["mod", "and", "or", "if", "for", "all", "is", "even", "odd"];
#[rustfmt::skip]
const LETTERS: &[&str] = &[
    "alpha", "beta", "gamma", "delta", "theta", "lambda", "mu", "sigma", "tau", "phi", "omega", "ell",
];

/// What a pair of braces is for.
#[derive(Clone, Copy, PartialEq)]
enum Group {
    Plain,
    Argument,
    /// Another argument follows it.
    Numerator,
}

struct Lexer<'a, 't> {
    rest: &'a str,
    tokens: &'t mut Vec<ProseToken>,
    open_groups: Vec<Group>,
    is_attached: bool,
}

pub fn tokenize(formula: &str, tokens: &mut Vec<ProseToken>) {
    let mut lexer = Lexer { rest: formula.trim(), tokens, open_groups: Vec::new(), is_attached: false };
    while !lexer.rest.is_empty() && lexer.tokens.len() <= super::MAX_TOKENS {
        lexer.step();
        lexer.rest = lexer.rest.trim_start();
    }
}

impl<'a> Lexer<'a, '_> {
    fn push(&mut self, kind: TokenKind, text: &str) {
        self.tokens.push(ProseToken { is_attached: self.is_attached, ..ProseToken::new(kind, text) });
        self.is_attached = true;
    }

    fn advance(&mut self, split: impl Fn(&'a str) -> (&'a str, &'a str)) -> &'a str {
        let taken;
        (taken, self.rest) = split(self.rest);
        taken
    }

    fn step(&mut self) {
        if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            self.rest = number::take(self.rest, self.tokens);
            self.is_attached = true;
        } else if self.rest.starts_with(is_letter) {
            let letters = self.advance(|text| split_while(text, |c| is_letter(c) || c == '\''));
            self.letters(letters);
        } else if self.rest.starts_with('\\') {
            let command = self.advance(split_command);
            self.command(command);
        } else {
            let symbol = self.advance(split_symbol);
            self.symbol(symbol);
        }
    }

    fn letters(&mut self, letters: &str) {
        let after = self.rest.trim_start_matches([' ', '}', '{']);
        let is_called = ["(", r"\left", r"\big", r"\Big", r"\{", r"\lbrace", r"\,", r"\ "]
            .iter()
            .any(|it| after.starts_with(it));
        let is_word = WORDS.contains(&letters) || (FUNCTIONS.contains(&letters) && is_called);
        self.push(if is_word { TokenKind::Word } else { TokenKind::Name }, letters);
    }

    fn symbol(&mut self, symbol: &str) {
        match symbol {
            "{" => self.open_groups.push(Group::Plain),
            "}" => {
                let group = self.open_groups.pop().unwrap_or(Group::Plain);
                self.close(group);
            }
            "_" | "^" => {
                self.push(TokenKind::Symbol, symbol);
                self.argument(Group::Argument);
            }
            "~" => self.is_attached = false,
            _ => self.push(TokenKind::Symbol, symbol),
        }
    }

    fn command(&mut self, command: &str) {
        let name = &command[1..];
        match command {
            _ if INVISIBLE.contains(&command) => {}
            _ if SPACES.contains(&command) => self.is_attached = false,
            _ if INVISIBLE_WITH_ARGUMENT.contains(&command) => drop(self.advance(split_group)),
            _ if FUNCTIONS.contains(&name) => self.push(TokenKind::Word, name),
            _ if WORDS.contains(&name) || LETTERS.contains(&name) => self.letters(name),
            _ if TEXT.contains(&command) => self.text(),
            _ if CODE.contains(&command) => {
                let code = self.advance(split_group).replace('\\', "");
                self.push(TokenKind::Quoted, code.trim());
            }
            // Markdown's escape, which mirrors leave in.
            r"\_" => self.symbol("_"),
            r"\frac" | r"\dfrac" | r"\tfrac" => {
                self.push(TokenKind::Symbol, command);
                self.argument(Group::Numerator);
            }
            r"\not" if self.rest.trim_start().starts_with('=') => {
                self.rest = &self.rest.trim_start()[1..];
                self.push(TokenKind::Symbol, "!=");
            }
            _ => self.push(TokenKind::Symbol, command),
        }
    }

    /// `\text{query}` is a name, and `\text{ is even}` is English.
    fn text(&mut self) {
        let text = self.advance(split_group).trim();
        if !text.is_empty() && text.chars().all(is_letter) {
            self.letters(text);
        } else {
            self.tokens.extend(text.split_whitespace().map(|word| ProseToken::new(TokenKind::Word, word)));
        }
    }

    fn argument(&mut self, group: Group) {
        self.push(TokenKind::Symbol, "{");
        self.rest = self.rest.trim_start();
        if let Some(rest) = self.rest.strip_prefix('{') {
            self.rest = rest;
            self.open_groups.push(group);
            return;
        }
        if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            // Whoever writes `10^18` does not mean what TeX makes of it. `\frac12` is a half, though.
            let is_fraction = self.tokens.iter().rev().nth(1).is_some_and(|it| it.is(r"\frac|}"));
            let length = if is_fraction { 1 } else { split_while(self.rest, |c| c.is_ascii_digit()).0.len() };
            let digits = self.advance(|text| text.split_at(length));
            self.push(TokenKind::Number, digits);
        } else if self.rest.starts_with(is_letter) {
            let letter = self.advance(split_symbol);
            self.push(TokenKind::Name, letter);
        }
        self.close(group);
    }

    fn close(&mut self, group: Group) {
        if group != Group::Plain {
            self.push(TokenKind::Symbol, "}");
        }
        if group == Group::Numerator {
            self.argument(Group::Argument);
        }
    }
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic()
}

fn split_command(text: &str) -> (&str, &str) {
    let name = split_while(&text[1..], is_letter).0;
    text.split_at(if name.is_empty() { text.ceil_char_boundary(2) } else { 1 + name.len() })
}

/// What stands between the braces that `text` starts with, and the rest.
fn split_group(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    match text.strip_prefix('{') {
        Some(inside) => inside.split_once('}').unwrap_or((inside, "")),
        None => text.split_at(text.ceil_char_boundary(1)),
    }
}
