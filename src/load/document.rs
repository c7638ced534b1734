//! Reading a parsed TOML document key by key, so that one fault does not hide the next.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::mend;
use crate::diag::{Diagnostic, Source};
use crate::model::Value;

/// How deep arrays and tables may nest: the `toml` crate's own limit.
pub const MAX_DEPTH: usize = 80;

pub type Node<'i> = Spanned<DeValue<'i>>;

/// A fault that has been reported.
pub struct Reported;

/// Reads one stretch of a file, and collects what is wrong with it.
pub struct Reader<'a> {
    pub source: &'a Source,
    /// Where the parsed stretch starts; spans count from there.
    offset: usize,
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, offset: 0, diagnostics: Vec::new() }
    }

    /// Parses a stretch of the file, to which later spans refer, or reports its syntax errors.
    pub fn parse(&mut self, stretch: Range<usize>) -> Result<DeTable<'a>, Reported> {
        self.offset = stretch.start;
        let (table, mut errors) = DeTable::parse_recoverable(&self.source.text[stretch]);
        if errors.is_empty() {
            return Ok(table.into_inner());
        }
        errors.sort_by_key(|error| error.span().map_or(usize::MAX, |span| span.start));
        let mut last_line = None;
        for error in errors {
            let span = self.absolute(error.span().unwrap_or_default());
            let line = self.source.line_of(span.start);
            // After the first error the parser guesses, so a later line must be wrong by itself.
            if last_line.is_none_or(|last| last < line && mend::is_broken_entry(self.source.line(line))) {
                self.diagnostics.push(mend::syntax_error(error.message(), self.source, span));
            }
            last_line = Some(line);
        }
        Err(Reported)
    }

    pub fn absolute(&self, span: Range<usize>) -> Range<usize> {
        span.start + self.offset..span.end + self.offset
    }

    pub fn report(&mut self, span: Range<usize>, diagnostic: Diagnostic) -> Reported {
        self.diagnostics.push(diagnostic.at(self.source, self.absolute(span)));
        Reported
    }

    pub fn fail(&mut self, span: Range<usize>, message: impl Into<String>) -> Reported {
        self.report(span, Diagnostic::error(message))
    }

    /// Reports a failed conversion of the node.
    pub fn at<T>(&mut self, node: &Node, result: Result<T, String>) -> Result<T, Reported> {
        result.map_err(|message| self.fail(node.span(), message))
    }

    /// Reports each key of the table that is not one of `known`, which are called `noun`s.
    pub fn only(&mut self, table: &DeTable, noun: &str, known: &[&str]) -> Result<(), Reported> {
        let mut result = Ok(());
        for key in table.keys().filter(|key| !known.contains(&key.get_ref().as_ref())) {
            let unknown = Diagnostic::error(format!("unknown {noun} `{key}`"));
            result = Err(self.report(key.span(), unknown.suggest(key.get_ref(), known.iter().copied())));
        }
        result
    }

    /// Reads the key with `read`, if the table has it.
    pub fn optional<'n, 'i, T>(
        &mut self,
        table: &'n DeTable<'i>,
        key: &str,
        read: impl FnOnce(&mut Self, &'n Node<'i>) -> Result<T, Reported>,
    ) -> Result<Option<T>, Reported> {
        table.get(key).map(|node| read(self, node)).transpose()
    }

    pub fn table<'n, 'i>(&mut self, node: &'n Node<'i>) -> Result<&'n DeTable<'i>, Reported> {
        node.get_ref().as_table().ok_or_else(|| self.mistyped(node, "a table"))
    }

    pub fn string(&mut self, node: &Node) -> Result<String, Reported> {
        node.get_ref().as_str().map(str::to_owned).ok_or_else(|| self.mistyped(node, "a string"))
    }

    /// An array of strings, or one string.
    pub fn strings(&mut self, node: &Node) -> Result<Vec<String>, Reported> {
        match node.get_ref() {
            DeValue::Array(items) => items.iter().map(|item| self.string(item)).collect(),
            _ => self.string(node).map(|only| vec![only]),
        }
    }

    /// A string, or a number as it was written.
    pub fn text(&mut self, node: &Node) -> Result<String, Reported> {
        match node.get_ref() {
            DeValue::Integer(n) => Ok(n.to_string()),
            DeValue::Float(x) => Ok(x.to_string()),
            _ => self.string(node),
        }
    }

    /// [`Reader::text`], converted.
    pub fn parsed<T>(
        &mut self,
        node: &Node,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<T, Reported> {
        let text = self.text(node)?;
        self.at(node, parse(&text))
    }

    pub fn boolean(&mut self, node: &Node) -> Result<bool, Reported> {
        node.get_ref().as_bool().ok_or_else(|| self.mistyped(node, "`true` or `false`"))
    }

    pub fn value(&mut self, node: &Node) -> Result<Value, Reported> {
        match node.get_ref() {
            DeValue::String(text) => Ok(Value::Str(text.to_string())),
            DeValue::Boolean(b) => Ok(Value::Bool(*b)),
            DeValue::Integer(n) => i64::from_str_radix(n.as_str(), n.radix())
                .map(Value::Int)
                .map_err(|_| self.fail(node.span(), "this integer does not fit in 64 bits")),
            DeValue::Float(x) => (x.as_str().parse().ok())
                .filter(|parsed: &f64| !parsed.is_infinite() || x.as_str().ends_with("inf"))
                .map(Value::Double)
                .ok_or_else(|| self.fail(node.span(), "this number does not fit in a `double`")),
            DeValue::Array(items) => {
                items.iter().map(|item| self.value(item)).collect::<Result<_, _>>().map(Value::Array)
            }
            DeValue::Table(_) | DeValue::Datetime(_) => Err(self.mistyped(node, "a value")),
        }
    }

    pub fn mistyped(&mut self, node: &Node, wanted: &str) -> Reported {
        let found = node.get_ref().type_str();
        let article = if found.starts_with(['a', 'i']) { "an" } else { "a" };
        self.fail(node.span(), format!("expected {wanted}, found {article} {found}"))
    }
}
