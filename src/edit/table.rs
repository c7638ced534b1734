//! Where a TOML table stands in its file, and where a new key of it goes.
//!
//! The parser gives spans but not how a table was written, and each way of writing one takes a key differently.

use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::splice::Splice;
use crate::diag::Source;
use crate::model::Value;

/// A parsed value, with its place.
pub type TomlItem<'a> = Spanned<DeValue<'a>>;

/// How a table is written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TableForm {
    Root,
    /// Under `[name]` or `[[name]]`, which these bytes are.
    Header(Range<usize>),
    /// `{ … }`, which opens here.
    Inline(usize),
    /// Only as a part of longer keys or headers.
    Implied,
}

/// A table of a parsed file.
#[derive(Debug, Clone)]
pub struct Table<'a> {
    pub source: &'a Source,
    pub entries: &'a DeTable<'a>,
    pub form: TableForm,
}

/// The place of one `key = value`.
#[derive(Debug, Clone, Copy)]
pub struct KeyValue {
    /// Where the table's own part of the key starts.
    pub start: usize,
    pub end: usize,
}

impl<'a> Table<'a> {
    pub fn root(source: &'a Source, entries: &'a DeTable<'a>) -> Self {
        Self { source, entries, form: TableForm::Root }
    }

    /// An item of the same file, if it is a table.
    pub fn open(&self, item: &'a TomlItem<'a>) -> Option<Self> {
        let entries = item.get_ref().as_table()?;
        let form = match self.source.text.as_bytes().get(item.span().start) {
            Some(b'[') => TableForm::Header(item.span()),
            Some(b'{') => TableForm::Inline(item.span().start),
            _ => TableForm::Implied,
        };
        Some(Self { source: self.source, entries, form })
    }

    pub fn get(&self, key: &str) -> Option<&'a TomlItem<'a>> {
        self.entries.get(key)
    }

    pub fn string(&self, key: &str) -> Option<&'a str> {
        self.get(key)?.get_ref().as_str()
    }

    pub fn is_inline(&self) -> bool {
        matches!(self.form, TableForm::Inline(_))
    }

    /// Whether an array is written as `[[name]]` headers.
    pub fn is_header_array(&self, items: &'a [TomlItem<'a>]) -> bool {
        items.first().and_then(|first| self.open(first)).is_some_and(|first| !first.is_inline())
    }

    /// The last `key = value` that is written in this table and not under a header of its own.
    fn last_pair(&self) -> Option<KeyValue> {
        let pairs = self.entries.iter().filter_map(|(key, item)| {
            let (start, end) = (key.span().start, item.span().end);
            match (self.open(item), item.get_ref()) {
                (Some(Self { form: TableForm::Header(_), .. }), _) => None,
                (Some(inner @ Self { form: TableForm::Implied, .. }), _) => {
                    inner.last_pair().map(|last| KeyValue { start, end: last.end })
                }
                (_, DeValue::Array(items)) if self.is_header_array(items) => None,
                _ => Some(KeyValue { start, end }),
            }
        });
        pairs.max_by_key(|pair| pair.end)
    }

    /// Adds `pair` after the table's others. `None` if only the headers of its subtables imply it.
    pub fn add(&self, pair: &str) -> Option<Splice> {
        Some(match (&self.form, self.last_pair()) {
            (TableForm::Inline(_), Some(last)) => Splice::insert(last.end, format!(", {pair}")),
            (TableForm::Inline(open), None) => Splice::insert(open + 1, format!(" {pair} ")),
            (_, Some(last)) => {
                // The indent, and the leading parts of a dotted key.
                let lead = &self.source.text[self.line_start(last.start)..last.start];
                Splice::insert(self.line_end(last.end), format!("\n{lead}{pair}"))
            }
            (TableForm::Header(header), None) => {
                Splice::insert(self.line_end(header.end), format!("\n{pair}"))
            }
            (TableForm::Root, None) => {
                let first_header = self.entries.keys().map(|key| key.span().start).min();
                Splice::insert(self.line_start(first_header.unwrap_or(0)), format!("{pair}\n"))
            }
            (TableForm::Implied, None) => return None,
        })
    }

    /// Adds whole lines to the end of the file, after a blank one.
    pub fn append(&self, lines: &str) -> Splice {
        let text = &self.source.text;
        let gap = match text.as_bytes() {
            [] | [.., b'\n', b'\n'] => "",
            [.., b'\n'] => "\n",
            _ => "\n\n",
        };
        Splice::insert(text.len(), format!("{gap}{lines}"))
    }

    pub fn line_start(&self, offset: usize) -> usize {
        self.source.text[..offset].rfind('\n').map_or(0, |at| at + 1)
    }

    /// Where the line feed is, or would be.
    pub fn line_end(&self, offset: usize) -> usize {
        let text = &self.source.text;
        text[offset..].find('\n').map_or(text.len(), |at| offset + at)
    }
}

/// An item that is a number, a boolean, a string or an array of those.
pub fn value(item: &TomlItem) -> Option<Value> {
    Value::deserialize(ValueDeserializer::from(item.clone())).ok()
}
