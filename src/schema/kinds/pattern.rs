//! `pattern`: text that a regular expression matches whole.

use super::pattern_text::{PatternPiece, Taste, lengths};
use crate::schema::condition::Condition;
use crate::schema::draw::InputDraft;
use crate::schema::expr::{Operator, Term};
use std::ops::RangeInclusive;

use regex::{Regex, RegexBuilder};
use regex_syntax::hir::{Hir, HirKind, Repetition};

use super::Kind;
use crate::schema::Value;
use crate::schema::cursor::RowCursor;
use crate::schema::error::Violation;
use crate::schema::node::{NodeId, Nodes, element_of};
use crate::text::cut;

/// The most bytes that a compiled pattern takes.
const MAX_COMPILED_SIZE: usize = 64 << 20;

#[derive(Debug)]
pub struct Pattern {
    node: NodeId,
    written: String,
    /// A text must match one of these, and have so many characters.
    alternatives: Vec<(Regex, RangeInclusive<usize>)>,
    piece: PatternPiece,
}

impl Pattern {
    /// `may_stand` tells which characters the text can hold at all, as a token holds no space.
    pub fn new(node: NodeId, written: &str, may_stand: impl Fn(char) -> bool) -> Result<Self, String> {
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
        let piece = PatternPiece::of(&hir, &may_stand)
            .ok_or("no text here can match this pattern; for one with spaces, add `line = true`")?;
        Ok(Self { node, written: written.to_owned(), alternatives, piece })
    }

    fn matches(&self, text: &str) -> bool {
        let length = text.chars().count();
        self.alternatives.iter().any(|(regex, lengths)| lengths.contains(&length) && regex.is_match(text))
    }

    /// Gives each text that does not match, or every text, a matching one of its length, or of one near that.
    fn rewrite(&self, draft: &mut InputDraft, keeps_matches: bool) {
        let (cursor, scale) =
            (RowCursor::new(draft.nodes, &draft.instance), draft.scale(element_of(self.node)));
        let value = |row: usize| {
            let own = cursor.instance.text(self.node, row);
            if !cursor.is_present(self.node, row) || keeps_matches && self.matches(&own) {
                return Value::Str(own.into_owned());
            }
            let taste = if draft.is_fresh { Taste::choose(&mut draft.sampler) } else { Taste::First };
            Value::Str(self.piece.text(own.chars().count(), taste, scale, &mut draft.sampler))
        };
        let values: Vec<_> = cursor.groups(self.node).map(value).collect();
        draft.set_values(self.node, &values);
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

impl Kind for Pattern {
    fn check(&self, cursor: RowCursor) -> Result<(), Violation> {
        let text = |row: usize| cursor.instance.text(self.node, row);
        let is_stray = |row: &usize| cursor.is_present(self.node, *row) && !self.matches(&text(*row));
        let Some(row) = cursor.groups(self.node).find(is_stray) else { return Ok(()) };
        let (subject, found) = (cursor.subject(self.node, row), Value::Str(cut(&text(row), 40)));
        let message = format!("`{subject}` is {found}, which does not match the pattern `{}`", self.written);
        Err(Violation::at(self.node, row, message))
    }

    fn conditions(&self, nodes: &Nodes) -> Vec<Condition> {
        let (least, most) = self.piece.lengths.clone().into_inner();
        let mut conditions = vec![Condition::on(self.node, Operator::AtLeast, Term::constant(least), nodes)];
        if most < usize::MAX {
            conditions.push(Condition::on(self.node, Operator::AtMost, Term::constant(most), nodes));
        }
        conditions
    }

    fn choices(&self, _: &Nodes) -> Option<(NodeId, Vec<i64>)> {
        Some((element_of(self.node), self.piece.characters().into_iter().map(|c| c as i64).collect()))
    }

    fn arranges(&self, nodes: &Nodes) -> Vec<NodeId> {
        nodes.levels(self.node).collect()
    }

    /// Half of the time, texts that match as they were drawn stay, with the runs and repeats that they were given.
    fn draw(&self, draft: &mut InputDraft) {
        let keeps_matches = draft.sampler.one_in(2);
        self.rewrite(draft, keeps_matches);
    }

    fn mend(&self, draft: &mut InputDraft) {
        self.rewrite(draft, true);
    }
}
