//! Values as a statement spells them: `{"o.o", ".o."}`, `'x'`, `1.0E-5`, `12L`.
//!
//! `judge try` and `judge add` take the same spellings, so that a value can be pasted from a statement.

use std::ops::Range;

use crate::model::{Type, Value};
use crate::text;

/// Reads a whole text as one value. A `String` or a `char` may go without its quotes.
pub fn parse(text: &str, ty: &Type) -> Result<Value, String> {
    let is_bare = !text.trim_start().starts_with(is_quote) || text.chars().count() == 1;
    if is_bare && matches!(ty, Type::String | Type::Char) {
        return Value::Str(text.to_owned()).coerce(ty);
    }
    let mut cursor = LiteralCursor { text, at: 0 };
    let value = cursor.value(ty).map_err(|flaw| flaw.message)?;
    cursor.skip_space();
    if cursor.rest().is_empty() { Ok(value) } else { Err(cursor.expected("the end of the value").message) }
}

/// What is wrong, and at which bytes of the text.
#[derive(Debug)]
pub struct Flaw {
    pub span: Range<usize>,
    pub message: String,
}

impl Flaw {
    pub fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }
}

/// A position in a text, from which values are read.
#[derive(Debug, Clone, Copy)]
pub struct LiteralCursor<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl<'a> LiteralCursor<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    pub fn skip_space(&mut self) {
        self.take_while(char::is_whitespace);
    }

    /// Steps over the next character if it is a wanted one.
    pub fn take(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let next = self.rest().chars().next().filter(|&c| wanted(c))?;
        self.at += next.len_utf8();
        Some(next)
    }

    /// A complaint that shows what stands here instead.
    pub fn expected(&self, wanted: &str) -> Flaw {
        const SHOWN: usize = 30;
        let rest = self.rest();
        let found = rest[..rest.floor_char_boundary(SHOWN)].lines().next().unwrap_or_default().trim_end();
        let message = match found {
            "" => format!("expected {wanted}, found nothing more"),
            _ => format!("expected {wanted}, found `{found}`"),
        };
        Flaw::new(self.at..self.at + found.len(), message)
    }

    /// Reads the value that follows any white space.
    pub fn value(&mut self, ty: &Type) -> Result<Value, Flaw> {
        self.skip_space();
        let start = *self;
        let value = match ty {
            Type::Array(element) => return self.array(element),
            Type::String | Type::Char => self.quoted()?.map(Value::Str),
            Type::Boolean => self.boolean(),
            Type::Int | Type::Long | Type::Double => self.number(ty),
            Type::List(_) | Type::ListNode | Type::TreeNode | Type::Void | Type::Tuple(_) => None,
        };
        let value = value.ok_or_else(|| start.expected(&format!("a value of type `{ty}`")))?;
        value.coerce(ty).map_err(|message| Flaw::new(start.at..self.at, message))
    }

    fn array(&mut self, element: &Type) -> Result<Value, Flaw> {
        let close = match self.take(|c| "{[(".contains(c)) {
            Some('{') => '}',
            Some('[') => ']',
            Some(_) => ')',
            None => return Err(self.expected(&format!("a value of type `{element}[]`, in braces"))),
        };
        let mut items = Vec::new();
        loop {
            self.skip_space();
            if self.take(|c| c == close).is_some() {
                return Ok(Value::Array(items));
            }
            items.push(self.value(element)?);
            self.skip_space();
            if self.take(is_comma).is_none() && !self.rest().starts_with(close) {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
    }

    fn quoted(&mut self) -> Result<Option<String>, Flaw> {
        let start = self.at;
        let Some(open) = self.take(is_quote) else { return Ok(None) };
        // Word processors curl quotes either way, and not always both of a pair.
        let closes = |c| c == open || (!open.is_ascii() && straightened(c) == straightened(open));
        if open == '\'' && self.rest().starts_with("''") {
            self.at += 2;
            return Ok(Some("'".into()));
        }
        let mut content = String::new();
        loop {
            match self.take(|c| c != '\n') {
                Some('\\') => content.push(self.escape()?),
                Some(c) if closes(c) => return Ok(Some(content)),
                Some(c) => content.push(c),
                None => return Err(Flaw::new(start..self.at, "this quote is not closed on its line")),
            }
        }
    }

    /// The character that the text after a backslash stands for.
    fn escape(&mut self) -> Result<char, Flaw> {
        let start = self.at - 1;
        let escaped = match self.take(|c| c != '\n') {
            Some('n') => Some('\n'),
            Some('r') => Some('\r'),
            Some('t') => Some('\t'),
            Some('u') => self.code_point(),
            other => other.filter(|&c| c == '\\' || is_quote(c)),
        };
        escaped.ok_or_else(|| {
            let written = text::printable(&self.text[start..self.at]);
            Flaw::new(start..self.at, format!("`{written}` is no escape; a backslash is written `\\\\`"))
        })
    }

    fn code_point(&mut self) -> Option<char> {
        let digits = self.rest().get(..4).filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()))?;
        self.at += digits.len();
        char::from_u32(u32::from_str_radix(digits, 16).ok()?)
    }

    fn boolean(&mut self) -> Option<Value> {
        self.take_while(|c| c.is_ascii_alphabetic()).to_ascii_lowercase().parse().ok().map(Value::Bool)
    }

    fn number(&mut self, ty: &Type) -> Option<Value> {
        let word = self.take_while(|c| c.is_ascii_alphanumeric() || "+-.".contains(c) || is_minus(c));
        // In `5Returns: 3`, the label has lost its line break.
        let glued = word.strip_suffix("Returns").unwrap_or(word);
        // A full stop after a number ends the sentence.
        let digits = glued.strip_suffix('.').unwrap_or(glued);
        self.at -= word.len() - digits.len();
        let digits = digits.replace(is_minus, "-");
        match ty {
            Type::Double => digits.parse().ok().map(Value::Double),
            _ => digits.trim_end_matches(['L', 'l']).parse().ok().map(Value::Int),
        }
    }
}

/// The plain quote that a typographic one stands for; any other character as it is.
pub fn straightened(c: char) -> char {
    match c {
        '“' | '”' | '„' | '″' | '«' | '»' | '＂' => '"',
        '‘' | '’' | '′' => '\'',
        _ => c,
    }
}

pub fn is_quote(c: char) -> bool {
    matches!(straightened(c), '"' | '\'')
}

pub fn is_comma(c: char) -> bool {
    matches!(c, ',' | '，')
}

/// Whether this is a typographic dash, which before a number can only be its sign.
pub fn is_minus(c: char) -> bool {
    matches!(c, '−' | '–' | '—' | '‑')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, ty: &str) -> Result<String, String> {
        parse(text, &ty.parse().unwrap()).map(|value| value.to_string())
    }

    #[test]
    fn every_spelling_gives_its_value() {
        for (text, ty, toml) in [
            ("{\"o.o\",\n \".o.\" }", "String[]", r#"["o.o", ".o."]"#),
            ("{ }", "String[]", "[]"),
            (r#"{""}"#, "String[]", r#"[""]"#),
            ("[[1], (2,), {}]", "int[][]", "[[1], [2], []]"),
            (r#""a\\\"\'\u0041,}""#, "String", r#""a\\\"'A,}""#),
            ("“a b”", "String", r#""a b""#),
            (" bare {text} ", "String", r#"" bare {text} ""#),
            ("", "String", r#""""#),
            ("{'x', '\\\\', ''', '\"'}", "char[]", r#"["x", "\\", "'", "\""]"#),
            ("'", "char", r#""'""#),
            (
                "{9007199254740993LL, -9223372036854775808L}",
                "long[]",
                "[9007199254740993, -9223372036854775808]",
            ),
            ("−007", "int", "-7"),
            ("{1.0E-5, 3, .5, -Infinity, NaN}", "double[]", "[1e-5, 3.0, 0.5, -inf, nan]"),
            ("True", "boolean", "true"),
        ] {
            assert_eq!(read(text, ty).as_deref(), Ok(toml), "{text}");
        }
    }

    #[test]
    fn a_doubtful_value_is_refused() {
        for (text, ty, cause) in [
            ("2147483648", "int", "does not fit"),
            ("9223372036854775808", "long", "type `long`"),
            ("1.5", "int", "type `int`"),
            ("1,000", "int", "the end of the value"),
            ("{1 2}", "int[]", "`,` or `}`"),
            ("{1, 2]", "int[]", "`,` or `}`"),
            ("{1, ..., 9}", "int[]", "type `int`"),
            ("{,}", "int[]", "type `int`"),
            ("1", "int[]", "in braces"),
            ("\"a\nb\"", "String", "not closed"),
            (r#""a\.b""#, "String", "no escape"),
            (r#""a"b""#, "String", "the end of the value"),
            ("'ab'", "char", "expected `char`"),
        ] {
            let error = read(text, ty).unwrap_err();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
