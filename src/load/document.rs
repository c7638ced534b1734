//! Reading parsed TOML key by key, so that one mistake does not hide the next.
//!
//! Serde would stop at a file's first mistake. A [`TomlReader`] collects a diagnostic with its place for each, and
//! its methods return only [`Reported`], so that the caller is free to go on with the next key.

use std::mem;
use std::ops::Range;

use bytesize::ByteSize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::excerpt::{Excerpt, Items, MAX_EXCERPT_SIZE, Offsets, TooLarge};
use super::mend;
use crate::diag::{Diagnostic, Source};
use crate::model::Value;

pub type TomlNode<'i> = Spanned<DeValue<'i>>;

/// Something was wrong, and the reader has its diagnostic.
pub struct Reported;

/// Reads a file, or one part of it after another, and collects what is wrong with it.
pub struct TomlReader<'a> {
    pub source: &'a Source,
    /// Where the text that was parsed last stands in the file; spans count within that text.
    offsets: Offsets,
    pub diagnostics: Vec<Diagnostic>,
}

/// An array, whose items [`TomlReader::try_for_each_item`] gives.
pub enum TomlArray<'n, 'i> {
    Parsed(&'n [TomlNode<'i>]),
    /// Too long to be parsed at once.
    Long(Items),
}

impl TomlArray<'_, '_> {
    pub fn len(&self) -> usize {
        match self {
            Self::Parsed(nodes) => nodes.len(),
            Self::Long(items) => items.count,
        }
    }
}

impl<'a> TomlReader<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, offsets: Offsets::default(), diagnostics: Vec::new() }
    }

    /// Parses the whole file at once, or reports its syntax errors.
    pub fn parse(&mut self) -> Result<DeTable<'a>, Reported> {
        self.offsets = Offsets::default();
        let (table, errors) = DeTable::parse_recoverable(&self.source.text);
        self.report_syntax_errors(errors).map(|()| table.into_inner())
    }

    /// Parses a part of a file that may be large and hands it to `read`, or reports its syntax errors.
    pub fn with_table(
        &mut self,
        part: Range<usize>,
        read: impl FnOnce(&mut Self, &DeTable),
    ) -> Result<(), Reported> {
        let file = &self.source.text;
        let excerpt = Excerpt::of(file, part.clone()).map_err(|TooLarge| self.too_large(part))?;
        self.offsets.clone_from(&excerpt.offsets);
        let (table, errors) = DeTable::parse_recoverable(&excerpt.text);
        self.report_syntax_errors(errors)?;
        let mut table = table.into_inner();
        if excerpt.is_shortened() {
            for (_, node) in table.iter_mut() {
                excerpt.restore_strings(file, node);
            }
        }
        read(self, &table);
        Ok(())
    }

    pub fn array<'n, 'i>(&self, node: &'n TomlNode<'i>) -> Option<TomlArray<'n, 'i>> {
        match node.get_ref() {
            DeValue::Array(nodes) => Some(TomlArray::Parsed(nodes)),
            _ => self.long_array(node).map(|span| TomlArray::Long(Items::of(&self.source.text, span))),
        }
    }

    fn long_array(&self, node: &TomlNode) -> Option<Range<usize>> {
        if node.get_ref().is_datetime() { self.offsets.left_out(node.span()) } else { None }
    }

    pub fn try_for_each_item(
        &mut self,
        array: &TomlArray,
        mut visit: impl FnMut(&mut Self, &TomlNode) -> Result<(), Reported>,
    ) -> Result<(), Reported> {
        match array {
            TomlArray::Parsed(nodes) => nodes.iter().try_for_each(|node| visit(self, node)),
            TomlArray::Long(items) => {
                let outer = mem::take(&mut self.offsets);
                let result =
                    items.parts.iter().try_for_each(|part| self.visit_items(part.clone(), &mut visit));
                self.offsets = outer;
                result
            }
        }
    }

    fn visit_items(
        &mut self,
        part: Range<usize>,
        visit: &mut impl FnMut(&mut Self, &TomlNode) -> Result<(), Reported>,
    ) -> Result<(), Reported> {
        let file = &self.source.text;
        let excerpt = Excerpt::of_items(file, part.clone()).map_err(|TooLarge| self.too_large(part))?;
        self.offsets.clone_from(&excerpt.offsets);
        let (mut array, errors) = DeValue::parse_recoverable(&excerpt.text);
        self.report_syntax_errors(errors)?;
        if excerpt.is_shortened() {
            excerpt.restore_strings(file, &mut array);
        }
        let DeValue::Array(nodes) = array.get_ref() else { return Err(self.mistyped(&array, "an array")) };
        nodes.iter().try_for_each(|node| visit(self, node))
    }

    fn too_large(&mut self, part: Range<usize>) -> Reported {
        let limit = ByteSize(MAX_EXCERPT_SIZE as u64);
        let message = format!("besides its whole strings and arrays, this case has more than {limit}");
        let error = Diagnostic::error(message).help("a bracket or a quote in it may not be closed");
        self.diagnostics.push(error.at(self.source, part));
        Reported
    }

    fn report_syntax_errors(&mut self, mut errors: Vec<toml::de::Error>) -> Result<(), Reported> {
        if errors.is_empty() {
            return Ok(());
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

    /// Where a node's span lies in the file.
    pub fn absolute(&self, span: Range<usize>) -> Range<usize> {
        self.offsets.in_file(span)
    }

    pub fn report(&mut self, span: Range<usize>, diagnostic: Diagnostic) -> Reported {
        self.diagnostics.push(diagnostic.at(self.source, self.absolute(span)));
        Reported
    }

    pub fn fail(&mut self, span: Range<usize>, message: impl Into<String>) -> Reported {
        self.report(span, Diagnostic::error(message))
    }

    /// Reports a failed conversion of the node.
    pub fn at<T>(&mut self, node: &TomlNode, result: Result<T, String>) -> Result<T, Reported> {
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
        read: impl FnOnce(&mut Self, &'n TomlNode<'i>) -> Result<T, Reported>,
    ) -> Result<Option<T>, Reported> {
        table.get(key).map(|node| read(self, node)).transpose()
    }

    pub fn table<'n, 'i>(&mut self, node: &'n TomlNode<'i>) -> Result<&'n DeTable<'i>, Reported> {
        node.get_ref().as_table().ok_or_else(|| self.mistyped(node, "a table"))
    }

    pub fn string(&mut self, node: &TomlNode) -> Result<String, Reported> {
        node.get_ref().as_str().map(str::to_owned).ok_or_else(|| self.mistyped(node, "a string"))
    }

    /// An array of strings, or one string.
    pub fn strings(&mut self, node: &TomlNode) -> Result<Vec<String>, Reported> {
        match node.get_ref() {
            DeValue::Array(items) => items.iter().map(|item| self.string(item)).collect(),
            _ => self.string(node).map(|only| vec![only]),
        }
    }

    /// A string, or a number as it was written.
    pub fn text(&mut self, node: &TomlNode) -> Result<String, Reported> {
        match node.get_ref() {
            DeValue::Integer(n) => Ok(n.to_string()),
            DeValue::Float(x) => Ok(x.to_string()),
            _ => self.string(node),
        }
    }

    /// [`TomlReader::text`], converted.
    pub fn parsed<T>(
        &mut self,
        node: &TomlNode,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<T, Reported> {
        let text = self.text(node)?;
        self.at(node, parse(&text))
    }

    pub fn boolean(&mut self, node: &TomlNode) -> Result<bool, Reported> {
        node.get_ref().as_bool().ok_or_else(|| self.mistyped(node, "`true` or `false`"))
    }

    /// A value that is no array.
    pub fn scalar(&mut self, node: &TomlNode) -> Result<Value, Reported> {
        match node.get_ref() {
            DeValue::String(text) => Ok(Value::Str(text.to_string())),
            DeValue::Boolean(b) => Ok(Value::Bool(*b)),
            DeValue::Integer(n) => i64::from_str_radix(n.as_str(), n.radix())
                .map(Value::Int)
                .map_err(|_| self.fail(node.span(), "this integer does not fit in 64 bits")),
            DeValue::Float(x) => match x.as_str().parse::<f64>() {
                Ok(parsed) if !parsed.is_infinite() || x.as_str().ends_with("inf") => {
                    Ok(Value::Double(parsed))
                }
                _ => Err(self.fail(node.span(), "this number does not fit in a `double`")),
            },
            DeValue::Array(_) | DeValue::Table(_) | DeValue::Datetime(_) => {
                Err(self.mistyped(node, "a value"))
            }
        }
    }

    pub fn mistyped(&mut self, node: &TomlNode, wanted: &str) -> Reported {
        let found = if self.long_array(node).is_some() { "array" } else { node.get_ref().type_str() };
        let article = if found.starts_with(['a', 'i']) { "an" } else { "a" };
        self.fail(node.span(), format!("expected {wanted}, found {article} {found}"))
    }
}
