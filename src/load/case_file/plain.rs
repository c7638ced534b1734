//! A shortcut for cases of a call that are written as the judge itself writes them.
//!
//! A built-in solver answers a case faster than the TOML parser builds the case's tables, so for many cases
//! those tables would be most of a run. Plain cases are read straight from the parser's tokens instead. This
//! reports nothing and decides nothing: at the first thing that is unusual or wrong it gives up, and the same
//! text is read the general way.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use toml_parser::decoder::{IntegerRadix, ScalarKind};
use toml_parser::lexer::{Lexer, Token, TokenKind};

use crate::diag::Source;
use crate::model::{Answer, Case, Input, Interface, Problem, Signature, Type, Value};

pub const HEADER: &str = "[[case]]";

/// The cases of a part of a file, if it holds nothing but sound `[[case]]` tables with `input`, `expected` and
/// perhaps `name`, made of strings, decimal integers, booleans and arrays.
pub fn cases(source: &Source, part: Range<usize>, problem: &Problem) -> Option<Vec<Case>> {
    let Interface::Call(signature) = &problem.interface else { return None };
    if signature.is_class() {
        return None;
    }
    let file: Arc<Path> = source.path.as_path().into();
    let mut tokens = Tokens::new(&source.text[part.clone()])?;
    let mut cases = Vec::new();
    tokens.skip_blank_lines()?;
    while !tokens.is_at(TokenKind::Eof) {
        let (mut case, span) = tokens.case(&file, signature)?;
        problem.check(case.input.args()).ok()?;
        case.lines = Some(source.line_of(part.start + span.start)..=source.line_of(part.start + span.end));
        cases.push(case);
    }
    Some(cases)
}

/// The tokens of a text, less its spaces.
struct Tokens<'s> {
    source: toml_parser::Source<'s>,
    lexer: Lexer<'s>,
    next: Token,
    /// Where the token that was taken last ends.
    end: usize,
}

impl<'s> Tokens<'s> {
    fn new(text: &'s str) -> Option<Self> {
        let source = toml_parser::Source::new(text);
        let mut lexer = source.lex();
        let next = lexer.find(|token| token.kind() != TokenKind::Whitespace)?;
        Some(Self { source, lexer, next, end: 0 })
    }

    /// A case, and its span from its header to the end of its last value.
    fn case(&mut self, file: &Arc<Path>, signature: &Signature) -> Option<(Case, Range<usize>)> {
        let start = self.next.span().start();
        if !self.source.input()[start..].starts_with(HEADER) {
            return None;
        }
        while self.end < start + HEADER.len() {
            self.take()?;
        }
        let (mut name, mut args, mut expected, mut end) = (None, None, None, self.end);
        self.end_line()?;
        while self.is_at(TokenKind::Atom) {
            match self.key()? {
                "name" if name.is_none() => name = Some(self.string()?),
                "input" if args.is_none() => args = Some(self.arguments(signature)?),
                "expected" if expected.is_none() => expected = Some(self.value(&signature.answer_type(&[]))?),
                _ => return None,
            }
            end = self.end;
            self.end_line()?;
        }
        let case = Case::new(Arc::clone(file), Input::Args(args?), Some(Answer::Value(expected?)));
        Some((Case { name, ..case }, start..end))
    }

    /// By name in the signature's order, in an array, or the bare value of an only parameter.
    fn arguments(&mut self, signature: &Signature) -> Option<Vec<Value>> {
        let are_named = self.is_at(TokenKind::LeftCurlyBracket);
        if !are_named && let [only] = &signature.params[..] {
            return Some(vec![self.value(&only.ty)?]);
        }
        self.expect(if are_named { TokenKind::LeftCurlyBracket } else { TokenKind::LeftSquareBracket })?;
        let mut args = Vec::with_capacity(signature.params.len());
        for param in &signature.params {
            if !args.is_empty() {
                self.expect(TokenKind::Comma)?;
            }
            if are_named && self.key()? != param.name {
                return None;
            }
            args.push(self.value(&param.ty)?);
        }
        self.expect(if are_named { TokenKind::RightCurlyBracket } else { TokenKind::RightSquareBracket })?;
        Some(args)
    }

    fn value(&mut self, ty: &Type) -> Option<Value> {
        let Some(element) = ty.sequence_element() else {
            let value = self.scalar()?;
            return if value.is(ty) { Some(value) } else { value.coerce(ty).ok() };
        };
        let mut items = Vec::new();
        self.expect(TokenKind::LeftSquareBracket)?;
        self.skip_blank_lines()?;
        while !self.is_at(TokenKind::RightSquareBracket) {
            items.push(self.value(element)?);
            self.skip_blank_lines()?;
            if !self.is_at(TokenKind::RightSquareBracket) {
                self.expect(TokenKind::Comma)?;
                self.skip_blank_lines()?;
            }
        }
        self.take()?;
        items.shrink_to_fit();
        Some(Value::Array(items))
    }

    fn string(&mut self) -> Option<String> {
        if let Value::Str(text) = self.scalar()? { Some(text) } else { None }
    }

    /// A number with a point is several tokens, so what follows its first is found to be out of place.
    fn scalar(&mut self) -> Option<Value> {
        if !self.is_at(TokenKind::Atom) && self.next.kind().encoding().is_none() {
            return None;
        }
        let token = self.take()?;
        let (mut text, mut error) = (Cow::Borrowed(""), None);
        let kind = self.source.get(token)?.decode_scalar(&mut text, &mut error);
        match kind {
            _ if error.is_some() => None,
            ScalarKind::String => Some(Value::Str(text.into_owned())),
            ScalarKind::Boolean(value) => Some(Value::Bool(value)),
            ScalarKind::Integer(IntegerRadix::Dec) => text.parse().ok().map(Value::Int),
            ScalarKind::Integer(_) | ScalarKind::Float | ScalarKind::DateTime => None,
        }
    }

    /// A bare key with its `=`.
    fn key(&mut self) -> Option<&'s str> {
        let token = self.expect(TokenKind::Atom)?;
        let key = self.source.get(token)?.as_str();
        self.expect(TokenKind::Equals)?;
        key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_').then_some(key)
    }

    fn end_line(&mut self) -> Option<()> {
        match self.next.kind() {
            TokenKind::Comment | TokenKind::Newline | TokenKind::Eof => self.skip_blank_lines(),
            _ => None,
        }
    }

    fn skip_blank_lines(&mut self) -> Option<()> {
        let mut error = None;
        while self.is_at(TokenKind::Newline) || self.is_at(TokenKind::Comment) {
            let token = self.take()?;
            if token.kind() == TokenKind::Comment {
                self.source.get(token)?.decode_comment(&mut error);
            }
        }
        if error.is_none() { Some(()) } else { None }
    }

    fn is_at(&self, kind: TokenKind) -> bool {
        self.next.kind() == kind
    }

    fn expect(&mut self, kind: TokenKind) -> Option<Token> {
        if self.is_at(kind) { self.take() } else { None }
    }

    /// `None` at the end.
    fn take(&mut self) -> Option<Token> {
        let taken = self.next;
        self.next = self.lexer.find(|token| token.kind() != TokenKind::Whitespace)?;
        self.end = taken.span().end();
        Some(taken)
    }
}

#[cfg(test)]
mod tests {
    use super::super::case::CaseReader;
    use super::super::read_cases;
    use super::*;
    use crate::load::document::TomlReader;

    const SAMPLES: [(&str, &str); 3] = [
        (
            "int f(String s)",
            "[[case]]\nname = \"a\\tb\" # c\ninput = { s = '.X' }\nexpected = -10\n\n[[case]]\nexpected = '7'\ninput = '''\nx'''",
        ),
        (
            "char[] f(long n, boolean b)",
            "[[case]]\ninput = [1_000, true]\nexpected = [\n'a', # first\n\"b\",\n]\n",
        ),
        (
            "double f(int[][] a, int k)",
            "[[case]]\ninput = { a = [[1, 2], []], k = 2147483647 }\nexpected = 3\n",
        ),
    ];

    /// Whether the shortcut took the text. If it did, the general way gives the same cases and no diagnostic.
    fn agrees(signature: &str, text: String) -> bool {
        let problem =
            Problem { interface: Interface::Call(signature.parse().unwrap()), ..Problem::default() };
        let source = Source::new("a.toml", text);
        let Some(quick) = cases(&source, 0..source.text.len(), &problem) else { return false };
        let mut reader = TomlReader::new(&source);
        let mut general = CaseReader::new(Cow::Borrowed(&problem), &source.path, None);
        if let Ok(table) = reader.parse() {
            read_cases(&mut reader, &mut general, &table);
        }
        assert_eq!(reader.diagnostics, [], "{}", source.text);
        assert_eq!(format!("{quick:?}"), format!("{:?}", general.cases), "{}", source.text);
        true
    }

    #[test]
    fn whatever_it_takes_is_what_the_general_way_reads() {
        let insertions = [
            "",
            " ",
            "\n",
            "#",
            ",",
            ".",
            "=",
            "[",
            "]",
            "{",
            "}",
            "'",
            "\"",
            "\\",
            "0",
            "9",
            "-",
            "+",
            "_",
            "e",
            "x",
            ":",
            "é",
            "\u{1}",
            "\u{7f}",
            "\u{feff}",
            "\n[[case]]\n",
            "\nexpected = 1\n",
            "\n[case.input]\n",
        ];
        for (signature, sample) in SAMPLES {
            assert!(agrees(signature, sample.to_owned()), "{sample}");
            for at in 0..sample.len() {
                for insertion in insertions {
                    agrees(signature, format!("{}{insertion}{}", &sample[..at], &sample[at..]));
                    agrees(signature, format!("{}{insertion}{}", &sample[..at], &sample[at + 1..]));
                }
            }
        }
    }
}
