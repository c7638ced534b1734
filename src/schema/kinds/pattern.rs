//! `pattern`: text that a regular expression matches whole.

use std::ops::RangeInclusive;

use regex::{Regex, RegexBuilder};
use regex_syntax::hir::{Hir, HirKind, Repetition};

use super::Kind;
use crate::schema::Value;
use crate::schema::cursor::Cursor;
use crate::schema::error::Violation;
use crate::schema::node::NodeId;
use crate::text::cut;

/// The most bytes that a compiled pattern takes.
const MAX_COMPILED_SIZE: usize = 64 << 20;

#[derive(Debug)]
pub struct Pattern {
    node: NodeId,
    written: String,
    /// A text must match one of these, and have so many characters.
    alternatives: Vec<(Regex, RangeInclusive<usize>)>,
}

impl Pattern {
    pub fn new(node: NodeId, written: &str) -> Result<Self, String> {
        let hir = regex_syntax::parse(written).map_err(|error| match error {
            regex_syntax::Error::Parse(error) => format!("in this pattern: {}", error.kind()),
            regex_syntax::Error::Translate(error) => format!("in this pattern: {}", error.kind()),
            other => other.to_string(),
        })?;
        let alternatives = match hir.kind() {
            HirKind::Alternation(alternatives) => alternatives.iter().map(compile).collect(),
            _ => compile(&hir).map(|only| vec![only]),
        };
        let alternatives =
            alternatives.map_err(|_| "this pattern is too large; bound the text with `length`")?;
        Ok(Self { node, written: written.to_owned(), alternatives })
    }

    fn matches(&self, text: &str) -> bool {
        let length = text.chars().count();
        self.alternatives.iter().any(|(regex, lengths)| lengths.contains(&length) && regex.is_match(text))
    }
}

/// `[0-9]{0,99999}` would compile to as many copies. Where one part alone varies in length, a count of the
/// characters takes the place of its own.
fn compile(hir: &Hir) -> Result<(Regex, RangeInclusive<usize>), regex::Error> {
    let mut parts = match hir.kind() {
        HirKind::Concat(parts) => parts.clone(),
        _ => vec![hir.clone()],
    };
    let varies = |part: &Hir| lengths(part).start() != lengths(part).end();
    let mut varying = parts.iter_mut().filter(|part| varies(part));
    if let (Some(part), None) = (varying.next(), varying.next())
        && let HirKind::Repetition(repetition) = part.kind()
        && !varies(&repetition.sub)
    {
        *part = Hir::repetition(Repetition { min: 0, max: None, ..repetition.clone() });
    }
    let whole = format!(r"\A(?:{})\z", Hir::concat(parts));
    Ok((RegexBuilder::new(&whole).size_limit(MAX_COMPILED_SIZE).build()?, lengths(hir)))
}

/// The fewest and the most characters that it matches.
fn lengths(hir: &Hir) -> RangeInclusive<usize> {
    let ends = |hir| lengths(hir).into_inner();
    let (least, most) = match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => (0, 0),
        HirKind::Class(_) => (1, 1),
        HirKind::Literal(literal) => {
            let length = String::from_utf8_lossy(&literal.0).chars().count();
            (length, length)
        }
        HirKind::Capture(capture) => ends(&capture.sub),
        HirKind::Repetition(Repetition { min, max, sub, .. }) => {
            let (least, most) = ends(sub);
            (
                least.saturating_mul(*min as usize),
                most.saturating_mul(max.map_or(usize::MAX, |max| max as usize)),
            )
        }
        HirKind::Concat(parts) => parts
            .iter()
            .map(ends)
            .fold((0, 0), |a: (usize, usize), b| (a.0.saturating_add(b.0), a.1.saturating_add(b.1))),
        HirKind::Alternation(parts) => {
            parts.iter().map(ends).fold((usize::MAX, 0), |a, b| (a.0.min(b.0), a.1.max(b.1)))
        }
    };
    least..=most
}

impl Kind for Pattern {
    fn check(&self, cursor: Cursor) -> Result<(), Violation> {
        let text = |row: usize| cursor.instance.text(self.node, row);
        let is_stray = |row: &usize| cursor.is_present(self.node, *row) && !self.matches(&text(*row));
        let Some(row) = cursor.groups(self.node).find(is_stray) else { return Ok(()) };
        let (subject, found) = (cursor.subject(self.node, row), Value::Str(cut(&text(row), 40)));
        let message = format!("`{subject}` is {found}, which does not match the pattern `{}`", self.written);
        Err(Violation::at(self.node, row, message))
    }
}
