//! Reads text by a format. It forgives white space as `cin` does, and checks nothing but the shape.
//!
//! Nothing is allocated for a count, only for the values that are really there, so a count that lies costs no
//! more than reading the text does.

use std::ops::Range;

use super::{Branch, FormatStep, LineItem};
use crate::schema::cursor::{Memo, RowCursor};
use crate::schema::error::Violation;
use crate::schema::expr::{Number, Term, Undefined};
use crate::schema::instance::Instance;
use crate::schema::kinds::Scalar;
use crate::schema::node::{MAX_DEPTH, NodeForm, NodeId, Nodes, ROOT, element_of};
use crate::text::cut_bytes;

/// How many rounds and elements may have no text at all, beyond one for each byte of the input.
const SPARE_EMPTY_ROWS: usize = 1 << 20;

pub struct TextReader<'a> {
    nodes: &'a Nodes,
    text: &'a [u8],
    position: usize,
    /// Whether the ends of lines matter, as they do once some text is a whole line.
    minds_lines: bool,
    instance: Instance,
    rows: [usize; MAX_DEPTH],
    memo: Memo,
    /// The counted sequences that are being read, the innermost last, each with its count.
    open: Vec<(NodeId, usize)>,
    empty_rows: usize,
    /// Whether a whole line has been read from past the end.
    has_run_out: bool,
    /// The cell whose place is sought, and that place once it is known.
    sought: Option<(NodeId, usize)>,
    found: Option<usize>,
    /// The bytes of each round of the outermost repeats, where those are asked for.
    rounds: Option<Vec<Range<usize>>>,
}

impl<'a> TextReader<'a> {
    pub fn new(nodes: &'a Nodes, text: &'a [u8]) -> Self {
        Self {
            nodes,
            text,
            position: 0,
            minds_lines: nodes.ids().any(|node| nodes[node].form == NodeForm::Text { is_line: true }),
            instance: Instance::empty(nodes),
            rows: [0; MAX_DEPTH],
            memo: Memo::default(),
            open: Vec::new(),
            empty_rows: 0,
            has_run_out: false,
            sought: None,
            found: None,
            rounds: None,
        }
    }

    pub fn read(mut self, steps: &[FormatStep]) -> Result<Instance, Violation> {
        self.whole(steps)?;
        Ok(self.instance)
    }

    /// The line on which a cell stands. Reading again is cheaper than keeping the place of every value.
    pub fn line_of(mut self, steps: &[FormatStep], cell: (NodeId, usize)) -> Option<usize> {
        self.sought = Some(cell);
        self.whole(steps).ok()?;
        Some(self.line_at(self.found?))
    }

    pub fn rounds(mut self, steps: &[FormatStep]) -> Option<Vec<Range<usize>>> {
        self.rounds = Some(Vec::new());
        self.whole(steps).ok()?;
        self.rounds
    }

    fn whole(&mut self, steps: &[FormatStep]) -> Result<(), Violation> {
        self.steps(steps)?;
        match self.token() {
            [] => Ok(()),
            extra => {
                Err(self
                    .violation(format!("the format has ended, but the input goes on with {}", quoted(extra))))
            }
        }
    }

    fn steps(&mut self, steps: &[FormatStep]) -> Result<(), Violation> {
        for step in steps {
            match step {
                FormatStep::Line(items) => self.line(items)?,
                FormatStep::Repeat { node, body, until } => self.repeat(*node, body, until)?,
                FormatStep::Either { selector, branches, members } => {
                    self.either(*selector, branches, members)?
                }
            }
        }
        Ok(())
    }

    fn line(&mut self, items: &[LineItem]) -> Result<(), Violation> {
        for (position, item) in items.iter().enumerate() {
            match item {
                LineItem::Literal(literal) => {
                    let token = self.token();
                    if token != literal.as_bytes() {
                        return Err(self.unexpected(&format!("`{literal}`"), token));
                    }
                }
                LineItem::Field(node) => self.field(*node, position == 0)?,
            }
        }
        if self.minds_lines {
            self.skip_while(is_blank);
            self.position += usize::from(self.text.get(self.position) == Some(&b'\n'));
        }
        Ok(())
    }

    fn field(&mut self, node: NodeId, starts_line: bool) -> Result<(), Violation> {
        self.note_place(node);
        match self.nodes[node].form {
            NodeForm::Scalar(scalar) => self.scalar(node, scalar),
            NodeForm::Text { is_line: true } => self.rest_of_line(node, starts_line),
            NodeForm::Text { is_line: false } => self.word(node),
            NodeForm::Array | NodeForm::Repeat => self.array(node),
        }
    }

    #[inline]
    fn scalar(&mut self, node: NodeId, scalar: Scalar) -> Result<(), Violation> {
        let token = self.token();
        match scalar.parse(token) {
            Some(cell) => self.instance.column_mut(node).push(cell),
            None => {
                return Err(
                    self.unexpected(&format!("`{}`, {}", self.next_subject(node), scalar.noun()), token)
                );
            }
        }
        Ok(())
    }

    fn word(&mut self, node: NodeId) -> Result<(), Violation> {
        // No token is empty, so a word that must be is simply not there.
        if let Some(count) = &self.nodes[node].count
            && self.evaluate(&count.term) == Ok(Number::ZERO)
        {
            return self.push_text(node, &[]);
        }
        match self.token() {
            [] => Err(self.unexpected(&format!("`{}`", self.next_subject(node)), &[])),
            token => self.push_text(node, token),
        }
    }

    fn rest_of_line(&mut self, node: NodeId, starts_line: bool) -> Result<(), Violation> {
        if !starts_line {
            self.position += usize::from(self.text.get(self.position).is_some_and(|byte| is_blank(*byte)));
        }
        let rest = &self.text[self.position..];
        let line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
        self.position += line.len();
        if rest.is_empty() && starts_line {
            // An editor may have dropped one empty line from the end.
            if self.has_run_out {
                return Err(self.unexpected(&format!("`{}`", self.next_subject(node)), &[]));
            }
            self.has_run_out = true;
        }
        self.push_text(node, line.strip_suffix(b"\r").unwrap_or(line))
    }

    fn push_text(&mut self, node: NodeId, bytes: &[u8]) -> Result<(), Violation> {
        match str::from_utf8(bytes) {
            Ok(text) => self.instance.push_text(node, text),
            Err(_) => return Err(self.violation(format!("`{}` is not UTF-8 text", self.next_subject(node)))),
        }
        Ok(())
    }

    fn array(&mut self, node: NodeId) -> Result<(), Violation> {
        let (count, element) = (self.count(node)?.unwrap_or(0), element_of(node));
        let first = self.instance.row_count(node);
        self.open.push((node, count));
        match self.nodes[element].form {
            NodeForm::Scalar(scalar) if self.sought.is_none() => {
                for _ in 0..count {
                    self.scalar(element, scalar)?;
                }
                self.instance.push_group(node, count);
            }
            _ => {
                self.instance.push_group(node, 0);
                for row in (first..).take(count) {
                    self.row(node, row, |reader| reader.field(element, false))?;
                }
            }
        }
        self.open.pop();
        Ok(())
    }

    fn repeat(&mut self, node: NodeId, body: &[FormatStep], until: &[String]) -> Result<(), Violation> {
        self.note_place(node);
        let count = self.count(node)?;
        let first = self.instance.row_count(node);
        self.instance.push_group(node, 0);
        self.open.extend(count.map(|count| (node, count)));
        for row in (first..).take(count.unwrap_or(usize::MAX)) {
            if count.is_none() && self.is_past_last_round(body, until) {
                break;
            }
            let start = self.position;
            self.row(node, row, |reader| reader.steps(body))?;
            if self.nodes[node].scope == ROOT
                && let Some(rounds) = &mut self.rounds
            {
                let blank =
                    self.text[start..self.position].iter().take_while(|byte| is_space(**byte)).count();
                rounds.push(start + blank..self.position);
            }
        }
        self.open.truncate(self.open.len() - usize::from(count.is_some()));
        Ok(())
    }

    /// Adds a row to the last group of the sequence, and reads it.
    #[inline]
    fn row(
        &mut self,
        sequence: NodeId,
        row: usize,
        read: impl FnOnce(&mut Self) -> Result<(), Violation>,
    ) -> Result<(), Violation> {
        let (start, ends) = (self.position, self.instance.column_mut(sequence));
        ends.set(ends.len() - 1, row as i64 + 1);
        self.rows[self.nodes[sequence].depth] = row;
        read(self)?;
        self.empty_rows += usize::from(self.position == start);
        if self.empty_rows > self.text.len() + SPARE_EMPTY_ROWS {
            return Err(
                self.violation(format!("more than {SPARE_EMPTY_ROWS} rows hold nothing{}", self.promise()))
            );
        }
        Ok(())
    }

    fn is_past_last_round(&mut self, body: &[FormatStep], until: &[String]) -> bool {
        // Where a round starts with a whole line, an empty one is a round too.
        if let [FormatStep::Line(items), ..] = body
            && let [LineItem::Field(first), ..] = items[..]
            && self.nodes[first].form == (NodeForm::Text { is_line: true })
        {
            let rest = &self.text[self.position..];
            let line = rest.split(|byte| *byte == b'\n').next().unwrap_or(rest);
            return rest.is_empty() || !until.is_empty() && line.trim_ascii() == until.join(" ").as_bytes();
        }
        let start = self.position;
        let has_ended = self.token().is_empty();
        self.position = start;
        has_ended || !until.is_empty() && self.starts_with(until.iter().map(Some))
    }

    fn either(&mut self, selector: NodeId, branches: &[Branch], members: &[NodeId]) -> Result<(), Violation> {
        self.note_place(selector);
        let taken =
            branches.iter().position(|branch| self.starts_with(branch.marks.iter().map(Option::as_ref)));
        let Some(taken) = taken else { return Err(self.no_branch(branches)) };
        self.instance.column_mut(selector).push(taken as i64 + 1);
        self.steps(&branches[taken].steps)?;
        let cells = self.instance.column(selector).len();
        for &member in members {
            if self.instance.column(member).len() == cells {
                continue;
            }
            if self.nodes[member].is_sequence() {
                self.instance.push_group(member, 0);
            } else {
                self.instance.column_mut(member).push(0);
            }
        }
        Ok(())
    }

    fn no_branch(&mut self, branches: &[Branch]) -> Violation {
        let shown = |branch: &Branch| {
            let marks: Vec<_> = branch.marks.iter().map(|mark| mark.as_deref().unwrap_or("_")).collect();
            format!("`{}`", marks.join(" "))
        };
        let starts: Vec<_> = branches.iter().map(shown).collect();
        let first = self.token();
        let line =
            self.text[self.position - first.len()..].split(|byte| *byte == b'\n').next().unwrap_or(first);
        self.unexpected(&format!("a line that starts with {}", starts.join(" or ")), line.trim_ascii_end())
    }

    /// Whether the next tokens are these, where `None` is any token. None is consumed.
    fn starts_with<'m>(&mut self, mut marks: impl Iterator<Item = Option<&'m String>>) -> bool {
        let start = self.position;
        let matches = marks.all(|mark| {
            let token = self.token();
            mark.is_none_or(|mark| token == mark.as_bytes())
        });
        self.position = start;
        matches
    }

    /// `None` for a repeat that runs until its end.
    fn count(&mut self, node: NodeId) -> Result<Option<usize>, Violation> {
        let Some(count) = &self.nodes[node].count else { return Ok(None) };
        match self.evaluate(&count.term) {
            Ok(number) if number >= Number::ZERO && number.to_f64().fract() == 0.0 => {
                Ok(Some(number.floor().try_into().unwrap_or(usize::MAX)))
            }
            Ok(number) => {
                Err(self.violation(format!("`{}` is {number}, which cannot be a count", count.text)))
            }
            Err(_) => Err(self.violation(format!("the count `{}` has no value here", count.text))),
        }
    }

    fn evaluate(&mut self, term: &Term) -> Result<Number, Undefined> {
        let memo = std::mem::take(&mut self.memo);
        let cursor = RowCursor { nodes: self.nodes, instance: &self.instance, rows: self.rows, memo };
        let value = term.evaluate(&cursor);
        self.memo = cursor.memo;
        value
    }

    /// The next token; empty at the end of the input.
    #[inline]
    fn token(&mut self) -> &'a [u8] {
        self.skip_while(is_space);
        let start = self.position;
        self.skip_while(|byte| !is_space(byte));
        &self.text[start..self.position]
    }

    #[inline]
    fn skip_while(&mut self, test: impl Fn(u8) -> bool) {
        let rest = &self.text[self.position..];
        self.position += rest.iter().position(|byte| !test(*byte)).unwrap_or(rest.len());
    }

    /// Notes where the node's next value starts, if that is what is sought.
    #[inline]
    fn note_place(&mut self, node: NodeId) {
        if self.sought.is_some_and(|sought| sought == (node, self.instance.column(node).len())) {
            let is_line = self.nodes[node].form == NodeForm::Text { is_line: true };
            let blank =
                self.text[self.position..].iter().take_while(|byte| !is_line && is_space(**byte)).count();
            self.found = Some(self.position + blank);
        }
    }

    /// How a message names the value that the node is about to get.
    fn next_subject(&self, node: NodeId) -> String {
        let (name, scope) = (&self.nodes[node].name, self.nodes[node].scope);
        if self.nodes[scope].form != NodeForm::Array {
            return name.clone();
        }
        let group = self.rows[self.nodes[scope].depth - 1];
        format!("{name}[{}]", self.instance.column(node).len() - self.instance.rows(scope, group).start)
    }

    fn unexpected(&self, wanted: &str, found: &[u8]) -> Violation {
        match found {
            [] => self.violation(format!("expected {wanted}, but the input ends{}", self.promise())),
            _ => self.violation(format!("expected {wanted}, but found {}", quoted(found))),
        }
    }

    /// The count that asks for more than there is.
    fn promise(&self) -> String {
        let Some((node, promised)) = self.open.last() else { return String::new() };
        match &self.nodes[*node].count {
            Some(count) if !matches!(count.term, Term::Constant(_)) => {
                format!(", though `{}` is {promised}", count.text)
            }
            _ => String::new(),
        }
    }

    fn violation(&self, message: String) -> Violation {
        Violation { line: Some(self.line_at(self.position)), ..Violation::new(message) }
    }

    /// Past the last token, that token's line.
    fn line_at(&self, position: usize) -> usize {
        1 + memchr::memchr_iter(b'\n', &self.text[..position.min(self.text.trim_ascii_end().len())]).count()
    }
}

/// White space as C's `isspace` has it.
#[inline]
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn is_blank(byte: u8) -> bool {
    is_space(byte) && byte != b'\n'
}

fn quoted(token: &[u8]) -> String {
    format!("`{}`", cut_bytes(token, 40))
}
