//! The syntax of a `format`: lines of names and literals, within `repeat` and `either`.
//!
//! This only reads the text. What the names mean is settled in `build`.

use std::ops::Range;

use super::error::{Mistake, Origin};
use super::expr::{Expr, KEYWORDS};

/// How deep blocks may nest. An array of words within them takes the remaining depth that a tree may have.
const MAX_NESTING: usize = 8;

/// Some of a format's text, and where that stands.
#[derive(Debug, Clone)]
pub struct Word<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
}

#[derive(Debug)]
pub struct Formula<'a> {
    pub source: Word<'a>,
    pub expr: Expr,
}

#[derive(Debug)]
pub enum FormatStatement<'a> {
    Line(Vec<LineEntry<'a>>),
    Repeat {
        keyword: Word<'a>,
        round: Option<Word<'a>>,
        count: Option<Formula<'a>>,
        body: Vec<FormatStatement<'a>>,
    },
    Either {
        keyword: Word<'a>,
        name: Option<Word<'a>>,
        branches: Vec<Vec<FormatStatement<'a>>>,
    },
}

#[derive(Debug)]
pub enum LineEntry<'a> {
    /// Without its quotes.
    Literal(Word<'a>),
    Field {
        name: Word<'a>,
        count: Option<Formula<'a>>,
    },
}

pub fn mistake(span: &Range<usize>, message: impl Into<String>) -> Mistake {
    Mistake::new(Origin::Format, span.clone(), message)
}

pub fn parse(text: &str) -> Result<Vec<FormatStatement<'_>>, Mistake> {
    let mut parser = FormatParser { text, position: 0, nesting: 0 };
    let statements = parser.statements()?;
    if parser.rest().starts_with('}') {
        return Err(mistake(&parser.next_span(), "this `}` closes nothing"));
    }
    if statements.is_empty() {
        return Err(mistake(&(0..0), "a format needs at least one line"));
    }
    Ok(statements)
}

struct FormatParser<'a> {
    text: &'a str,
    position: usize,
    nesting: usize,
}

impl<'a> FormatParser<'a> {
    /// Up to a `}` or the end.
    fn statements(&mut self) -> Result<Vec<FormatStatement<'a>>, Mistake> {
        let mut statements = Vec::new();
        while !self.is_at_end_of_block() {
            statements.push(self.statement()?);
        }
        Ok(statements)
    }

    fn statement(&mut self) -> Result<FormatStatement<'a>, Mistake> {
        match self.next_word() {
            "repeat" => self.repeat(),
            "either" => self.either(),
            _ => self.line(),
        }
    }

    fn repeat(&mut self) -> Result<FormatStatement<'a>, Mistake> {
        let keyword = self.take("repeat".len());
        self.skip_blanks();
        let mut round = None;
        if self.rest()[self.next_word().len()..].split_whitespace().next() == Some("in") {
            round = Some(self.name()?);
            self.skip_blanks();
            self.take("in".len());
        }
        let length = self.rest().find(['{', '\n']).unwrap_or(self.rest().len());
        let source = self.take(length);
        let count = if source.text.trim().is_empty() { None } else { Some(formula(source)?) };
        let body = self.block(&keyword, Self::statements)?;
        Ok(FormatStatement::Repeat { keyword, round, count, body })
    }

    fn either(&mut self) -> Result<FormatStatement<'a>, Mistake> {
        let keyword = self.take("either".len());
        self.skip_blanks();
        let name = if self.next_word().is_empty() { None } else { Some(self.name()?) };
        let branches = self.block(&keyword, |parser| {
            let mut branches = Vec::new();
            while !parser.is_at_end_of_block() {
                if parser.rest().starts_with('{') {
                    branches.push(parser.block(&keyword, Self::statements)?);
                } else {
                    branches.push(vec![parser.statement()?]);
                }
            }
            Ok(branches)
        })?;
        Ok(FormatStatement::Either { keyword, name, branches })
    }

    fn block<T>(
        &mut self,
        keyword: &Word,
        inside: impl FnOnce(&mut Self) -> Result<Vec<T>, Mistake>,
    ) -> Result<Vec<T>, Mistake> {
        self.skip_blank_lines();
        if !self.rest().starts_with('{') {
            return Err(mistake(
                &keyword.span,
                format!("this `{}` needs its lines in `{{ … }}`", keyword.text),
            ));
        }
        let open = self.take(1);
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return Err(mistake(&open.span, format!("blocks nest at most {MAX_NESTING} deep")));
        }
        let parts = inside(self)?;
        if self.rest().is_empty() {
            return Err(mistake(&open.span, "this `{` is never closed"));
        }
        if parts.is_empty() {
            return Err(mistake(&open.span, "this block is empty"));
        }
        self.take(1);
        self.nesting -= 1;
        Ok(parts)
    }

    fn line(&mut self) -> Result<FormatStatement<'a>, Mistake> {
        let mut entries = Vec::new();
        while !self.rest().is_empty() && !self.rest().starts_with(['\n', '}']) {
            entries.push(self.entry()?);
            self.skip_blanks();
        }
        Ok(FormatStatement::Line(entries))
    }

    fn entry(&mut self) -> Result<LineEntry<'a>, Mistake> {
        let rest = self.rest();
        if let Some(quote) = rest.chars().next().filter(|c| matches!(c, '"' | '\'')) {
            let open = self.take(1);
            let literal = self.take(self.rest().find(|c: char| c == quote || c.is_whitespace()).unwrap_or(0));
            if literal.text.is_empty() || !self.rest().starts_with(quote) {
                return Err(mistake(&open.span, "a literal is one word in quotes, such as `\"ADD\"`"));
            }
            self.take(1);
            return Ok(LineEntry::Literal(literal));
        }
        let token = rest.split(|c: char| c.is_whitespace() || c == '}').next().unwrap_or(rest);
        if token.strip_prefix('-').unwrap_or(token).starts_with(|c: char| c.is_ascii_digit())
            && token.parse::<f64>().is_ok()
        {
            return Ok(LineEntry::Literal(self.take(token.len())));
        }
        let name = self.name()?;
        let count = if self.rest().starts_with('[') { Some(self.bracketed()?) } else { None };
        if self.rest().starts_with('[') {
            let grid = mistake(&self.next_span(), "an array has one count, and stands on one line");
            return Err(grid.help(format!("write a grid as `repeat h {{ {}[w] }}`", name.text)));
        }
        Ok(LineEntry::Field { name, count })
    }

    fn bracketed(&mut self) -> Result<Formula<'a>, Mistake> {
        let open = self.take(1);
        let mut depth = 1;
        let line = self.rest().lines().next().unwrap_or_default();
        let close = line.find(|c| {
            depth += i32::from(c == '[') - i32::from(c == ']');
            depth == 0
        });
        let source = self.take(close.ok_or_else(|| mistake(&open.span, "this `[` is never closed"))?);
        self.take(1);
        formula(source)
    }

    fn name(&mut self) -> Result<Word<'a>, Mistake> {
        let word = self.next_word();
        if word.is_empty() || word.starts_with(|c: char| c.is_ascii_digit()) {
            let span = self.next_span();
            let unexpected = mistake(&span, format!("expected a name, found `{}`", &self.text[span.clone()]));
            return Err(
                unexpected.help("a line holds names, arrays such as `a[n]`, numbers and words in quotes")
            );
        }
        if KEYWORDS.contains(&word) {
            let keyword = mistake(&self.next_span(), format!("`{word}` cannot be a name"));
            return Err(keyword.help("`repeat` and `either` start a line of their own"));
        }
        Ok(self.take(word.len()))
    }

    fn is_at_end_of_block(&mut self) -> bool {
        self.skip_blank_lines();
        self.rest().is_empty() || self.rest().starts_with('}')
    }

    /// Skips spaces and a comment, up to the end of the line.
    fn skip_blanks(&mut self) {
        let mut rest = self.rest().trim_start_matches(|c: char| c.is_whitespace() && c != '\n');
        if rest.starts_with('#') {
            rest = rest.trim_start_matches(|c| c != '\n');
        }
        self.position = self.text.len() - rest.len();
    }

    fn skip_blank_lines(&mut self) {
        self.skip_blanks();
        while self.rest().starts_with('\n') {
            self.take(1);
            self.skip_blanks();
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    fn next_word(&self) -> &'a str {
        self.rest().split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or_default()
    }

    /// The next word, or else the next character.
    fn next_span(&self) -> Range<usize> {
        let character = self.rest().chars().next().map_or(0, char::len_utf8);
        self.position..self.position + self.next_word().len().max(character)
    }

    fn take(&mut self, length: usize) -> Word<'a> {
        let span = self.position..self.position + length;
        self.position = span.end;
        Word { text: &self.text[span.clone()], span }
    }
}

fn formula(source: Word<'_>) -> Result<Formula<'_>, Mistake> {
    match source.text.parse() {
        Ok(expr) => Ok(Formula { source, expr }),
        Err(error) => Err(Mistake::syntax(Origin::Format, source.span.start, error)),
    }
}
