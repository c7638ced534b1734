//! Reading a YAML file key by key.
//!
//! Deserialising into a struct would stop at the first mistake, and forget where each value stood. A tree of
//! nodes with their places lets one run name every mistake at its line.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::{Location, Spanned, UserMessageFormatter};

use super::unsupported::unsupported;
use crate::diag::{Diagnostic, Source};
use crate::model::Constants;

/// The most bytes of YAML in one file, and of text that its aliases may grow to.
const MAX_SIZE: usize = 1 << 20;

pub type YamlNode = Spanned<Yaml>;

pub enum Yaml {
    Null,
    Text(String),
    /// A number or a boolean, which is read from its spelling.
    Literal,
    List(Vec<YamlNode>),
    Map(Vec<(YamlNode, YamlNode)>),
}

/// One `key: value` of a map.
pub struct YamlField<'n> {
    pub name: String,
    pub key: &'n YamlNode,
    pub value: &'n YamlNode,
}

/// Reads one file, and adds what is wrong with it to `diagnostics`.
pub struct YamlReader<'a> {
    source: Source,
    diagnostics: &'a mut Vec<Diagnostic>,
    pub has_failed: bool,
}

impl<'a> YamlReader<'a> {
    pub fn open(path: &Path, diagnostics: &'a mut Vec<Diagnostic>) -> Option<(Self, YamlNode)> {
        Self::open_with(path, &Constants::default(), diagnostics)
    }

    /// Fills the constants in before it parses the file.
    pub fn open_with(
        path: &Path,
        constants: &Constants,
        diagnostics: &'a mut Vec<Diagnostic>,
    ) -> Option<(Self, YamlNode)> {
        let parsed = Source::read(path, diagnostics).and_then(|source| {
            let text = constants.fill_in(source.text.as_bytes());
            // Text that was pasted from a web page has no-break spaces.
            let source = Source::new(path, String::from_utf8_lossy(&text).replace(":\u{a0}", ": "));
            Ok((parse(&source)?, source))
        });
        match parsed {
            Ok((root, source)) => Some((Self { source, diagnostics, has_failed: false }, root)),
            Err(error) => {
                diagnostics.push(error);
                None
            }
        }
    }

    pub fn place(&self, node: &YamlNode, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.at(&self.source, span(node.referenced))
    }

    pub fn report(&mut self, node: &YamlNode, diagnostic: Diagnostic) {
        self.has_failed |= diagnostic.is_error();
        self.diagnostics.push(self.place(node, diagnostic));
    }

    pub fn fail<T>(&mut self, node: &YamlNode, message: impl Into<String>) -> Option<T> {
        self.report(node, Diagnostic::error(message));
        None
    }

    /// Names a part of the format that is not supported, and what follows from that.
    pub fn unsupported(&mut self, node: &YamlNode, what: &str, consequence: &str) {
        self.report_apart(node, unsupported(what, consequence));
    }

    /// Reports what leaves the rest of the file sound.
    pub fn report_apart(&mut self, node: &YamlNode, diagnostic: Diagnostic) {
        self.diagnostics.push(self.place(node, diagnostic));
    }

    pub fn unknown<'k>(&mut self, field: &YamlField, known: impl IntoIterator<Item = &'k str>) {
        let unknown = Diagnostic::error(format!("unknown key `{}`", field.name));
        self.report(field.key, unknown.suggest(&field.name, known));
    }

    /// The fields of a map. An empty value is an empty map.
    pub fn fields<'n>(&mut self, node: &'n YamlNode) -> Vec<YamlField<'n>> {
        match &node.value {
            Yaml::Null => Vec::new(),
            Yaml::Map(pairs) => pairs
                .iter()
                .filter_map(|(key, value)| Some(YamlField { name: self.text(key)?, key, value }))
                .collect(),
            _ => self.fail(node, "expected `key: value` lines").unwrap_or_default(),
        }
    }

    /// The fields that have a value, once each key that is not `known` has been reported.
    pub fn known_fields<'n>(&mut self, node: &'n YamlNode, known: &[&[&str]]) -> Vec<YamlField<'n>> {
        let known = known.concat();
        let mut fields = self.fields(node);
        for field in fields.extract_if(.., |field| !known.contains(&field.name.as_str())) {
            self.unknown(&field, known.iter().copied());
        }
        fields.retain(|field| !matches!(field.value.value, Yaml::Null));
        fields
    }

    /// A scalar as it was written.
    pub fn text(&mut self, node: &YamlNode) -> Option<String> {
        match &node.value {
            Yaml::Text(text) => Some(text.clone()),
            Yaml::Literal => Some(self.source.text.get(span(node.defined)).unwrap_or_default().to_owned()),
            _ => self.fail(node, "expected a word or a number"),
        }
    }

    /// The items of a list, or the words of a string.
    pub fn words(&mut self, node: &YamlNode) -> Option<Vec<String>> {
        match &node.value {
            Yaml::Null => Some(Vec::new()),
            Yaml::List(items) => items.iter().map(|item| self.text(item)).collect(),
            _ => Some(self.text(node)?.split_whitespace().map(str::to_owned).collect()),
        }
    }

    /// The value that goes with the word, which must be one of these.
    pub fn choice<T: Clone>(&mut self, node: &YamlNode, choices: &[(&str, T)]) -> Option<T> {
        let word = self.text(node)?;
        let chosen = choices.iter().find(|(known, _)| *known == word);
        if chosen.is_none() {
            let unknown = Diagnostic::error(format!("unknown value `{word}`"));
            self.report(node, unknown.suggest(&word, choices.iter().map(|(known, _)| *known)));
        }
        chosen.map(|(_, value)| value.clone())
    }

    pub fn number(&mut self, node: &YamlNode, range: RangeInclusive<f64>) -> Option<f64> {
        let number = self.text(node)?.trim().parse().ok().filter(|number| range.contains(number));
        number.or_else(|| {
            self.fail(node, format!("expected a number from {} to {}", range.start(), range.end()))
        })
    }
}

fn parse(source: &Source) -> Result<YamlNode, Diagnostic> {
    if source.text.len() > MAX_SIZE {
        return Err(Diagnostic::error("this file is larger than 1 MiB").in_file(&source.path));
    }
    let options = serde_saphyr::options! {
        with_snippet: false,
        budget: serde_saphyr::budget! { max_nodes: 100_000, max_total_scalar_bytes: MAX_SIZE },
    };
    serde_saphyr::from_str_with_options(&source.text, options).map_err(|error| {
        let diagnostic = Diagnostic::error(match error.budget_breach() {
            Some(_) => "this YAML nests too deep, or grows too large".to_owned(),
            None => format!("bad YAML: {}", error.render_with_formatter(&UserMessageFormatter)),
        });
        match error.location() {
            Some(location) => diagnostic.at_line(source, location.line() as usize),
            None => diagnostic.in_file(&source.path),
        }
    })
}

fn span(location: Location) -> Range<usize> {
    let start = location.span().byte_offset().unwrap_or(0) as usize;
    start..start + location.span().byte_len().unwrap_or(0) as usize
}

impl<'de> Deserialize<'de> for Yaml {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(YamlVisitor)
    }
}

struct YamlVisitor;

impl<'de> Visitor<'de> for YamlVisitor {
    type Value = Yaml;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a YAML value")
    }

    fn visit_unit<E>(self) -> Result<Yaml, E> {
        Ok(Yaml::Null)
    }

    fn visit_str<E>(self, text: &str) -> Result<Yaml, E> {
        Ok(Yaml::Text(text.to_owned()))
    }

    fn visit_bool<E>(self, _: bool) -> Result<Yaml, E> {
        Ok(Yaml::Literal)
    }

    fn visit_i64<E>(self, _: i64) -> Result<Yaml, E> {
        Ok(Yaml::Literal)
    }

    fn visit_u64<E>(self, _: u64) -> Result<Yaml, E> {
        Ok(Yaml::Literal)
    }

    fn visit_f64<E>(self, _: f64) -> Result<Yaml, E> {
        Ok(Yaml::Literal)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Yaml, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Yaml::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Yaml, A::Error> {
        std::iter::from_fn(|| pairs.next_entry().transpose()).collect::<Result<_, _>>().map(Yaml::Map)
    }
}
