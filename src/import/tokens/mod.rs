//! A sentence as one row of tokens, whether they were written in English, in TeX or as code.
//!
//! Authors cross the edge of a formula freely, as in "$a$ = `H` or $b \le$ 5". With a single row, one
//! grammar reads such a sentence however it was marked up.

mod code;
mod cursor;
mod lemma;
mod number;
mod prose;
mod tex;

pub use code::{NODES, PlainNames, tokenize as tokenize_code};
pub use cursor::{TokenCursor, parse};

/// A longer sentence is never understood. This bounds the depth of every rule of the grammar.
const MAX_TOKENS: usize = 400;

/// Common words that end in `s` and are no plural.
const NO_PLURALS: &str = "be|have|do|as|always|besides|contain|consist|denote|describe|follow|equal|connect";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// An English word, or a function such as `\min`.
    Word,
    /// Letters in a formula, or a lone letter in prose.
    Name,
    Number,
    /// Code, or text between quotation marks.
    Quoted,
    /// Punctuation, an operator, or a TeX command that is none of the above.
    Symbol,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ProseToken {
    pub kind: TokenKind,
    /// As it was written; a number has lost its separators.
    pub text: String,
    /// What patterns match: one spelling for a word's forms and synonyms. Any name is `@`, and a quotation has none.
    pub lemma: String,
    /// Whether it follows the last token closely, in one formula. Only then is `2 n` a product.
    pub is_attached: bool,
}

impl ProseToken {
    fn new(kind: TokenKind, text: &str) -> Self {
        let lemma = match kind {
            TokenKind::Word => lemma::of_word(text),
            TokenKind::Symbol => lemma::of_symbol(text).to_owned(),
            TokenKind::Number => text.to_owned(),
            TokenKind::Name => "@".to_owned(),
            TokenKind::Quoted => String::new(),
        };
        Self { kind, text: text.to_owned(), lemma, is_attached: false }
    }

    /// Whether its lemma is one of these, which stand between bars.
    pub fn is(&self, lemmas: &str) -> bool {
        !self.lemma.is_empty()
            && lemmas.as_bytes().split(|&b| b == b'|').any(|it| it == self.lemma.as_bytes())
    }

    pub fn is_plural(&self) -> bool {
        self.kind == TokenKind::Word && self.text.ends_with('s') && !self.is(NO_PLURALS)
    }
}

/// The tokens of a text that has TeX between `$` signs and code between backticks.
pub fn tokenize(text: &str) -> Vec<ProseToken> {
    let mut tokens = Vec::new();
    prose::tokenize(text, &mut tokens);
    truncated(tokens)
}

fn truncated(mut tokens: Vec<ProseToken>) -> Vec<ProseToken> {
    if tokens.len() > MAX_TOKENS {
        // No rule takes this symbol, so what is left cannot pass for a whole sentence.
        tokens.truncate(MAX_TOKENS);
        tokens.push(ProseToken::new(TokenKind::Symbol, r"\truncated"));
    }
    tokens
}

/// The longest start of `text` whose characters are all wanted, and the rest.
fn split_while(text: &str, is_wanted: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !is_wanted(c)).unwrap_or(text.len()))
}

/// The symbol that `text` starts with, and the rest.
fn split_symbol(text: &str) -> (&str, &str) {
    let long = ["....", "...", "..", "<=", ">=", "!=", "=="].into_iter().find(|it| text.starts_with(it));
    text.split_at(long.map_or_else(|| text.ceil_char_boundary(1), str::len))
}
