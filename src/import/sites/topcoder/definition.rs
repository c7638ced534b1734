//! A statement's definition: its class, signature and limits.
//!
//! These are labelled fields, whose value may stand on the label's line or on the next. A translation has other
//! labels, so a signature is also found by its shape alone.

use std::ops::Range;
use std::time::Duration;

use super::literal::{Flaw, LiteralCursor};
use super::spelling::{read_python, read_signature, read_type, read_types};
use super::words::{self, Words, is_colon, is_name_char, unbulleted};
use crate::import::page::lines;
use crate::model::{Signature, Type, parse_duration, parse_size};

/// The most bytes that a definition's fields, and its signature, each take.
const REACH: usize = 2000;

#[derive(Debug)]
pub struct Definition {
    pub class: String,
    pub signature: Signature,
    /// Whether the statement is in the Python edition, whose types do not tell the width of an integer.
    pub is_python: bool,
    /// Where the signature ends.
    pub end: usize,
}

/// A labelled value, on its label's line or on the next.
struct Field<'a> {
    /// What the label has in brackets, such as a unit.
    remark: &'a str,
    has_colon: bool,
    value: &'a str,
    at: usize,
}

impl Field<'_> {
    fn flaw(&self, message: impl Into<String>) -> Flaw {
        Flaw::new(self.at..self.at + self.value.len(), message)
    }
}

/// Whether the text has a signature. One without a label could be a line of any program, so it needs its class.
pub fn is_in(text: &str) -> bool {
    labelled_signatures(text).next().is_some() || read(text).is_ok()
}

fn labelled_signatures(text: &str) -> impl Iterator<Item = Field<'_>> {
    fields(text, 0..text.len(), words::SIGNATURE).filter(|field| field.has_colon || field.value.contains('('))
}

pub fn read(text: &str) -> Result<Definition, Flaw> {
    let mut labelled = labelled_signatures(text);
    let field = labelled.next().or_else(|| unlabelled_signature(text)).ok_or_else(|| {
        Flaw::new(0..text.len(), "this is not a TopCoder statement: it has no `Method signature` line")
    })?;
    let above = text.ceil_char_boundary(field.at.saturating_sub(REACH))..field.at;
    let summary = DefinitionSummary::read(text, above.clone());

    let window = &text[field.at..text.floor_char_boundary(field.at + REACH)];
    let written = window.split_inclusive(')').next().unwrap_or_default();
    let python = written.strip_prefix("def ");
    let signature = match python {
        Some(python) => summary.complete(python),
        None => read_signature(written),
    };
    let signature = signature.map_err(|cause| field.flaw(cause))?;
    if let Some(label) = summary.contradiction(&signature) {
        return Err(field.flaw(format!("this signature contradicts the `{label}` line above it")));
    }
    if let Some(second) = labelled.next() {
        return Err(second.flaw("a second signature; keep each statement in a file of its own"));
    }

    let classes = fields(text, 0..field.at, words::CLASS).map(|class| class.value);
    let class = (classes.filter(|class| is_name(class)).last())
        .or_else(|| unlabelled_class(&text[above], &signature.method))
        .ok_or_else(|| field.flaw("no `Class` line with a name stands above this signature"))?;
    Ok(Definition {
        class: class.to_owned(),
        signature,
        is_python: python.is_some(),
        end: field.at + written.len(),
    })
}

/// The `Method`, `Parameters` and `Returns` lines above a signature, which say most of it again.
struct DefinitionSummary<'a> {
    method: Option<&'a str>,
    types: Option<Result<Vec<Type>, String>>,
    returns: Option<Result<Type, String>>,
}

impl<'a> DefinitionSummary<'a> {
    fn read(text: &'a str, range: Range<usize>) -> Self {
        let values = |label| fields(text, range.clone(), label).map(|field| field.value);
        Self {
            method: values(words::METHOD).filter(|method| is_name(method) && *method != "signature").last(),
            types: values(words::PARAMETERS).last().map(read_types),
            returns: values(words::RETURNS).last().map(read_type),
        }
    }

    /// Gives the types to what follows Python's `def`.
    fn complete(&self, python: &str) -> Result<Signature, String> {
        match (&self.types, &self.returns) {
            (Some(Ok(types)), Some(Ok(returns))) => read_python(python, types, returns),
            (Some(Err(cause)), _) | (_, Some(Err(cause))) => Err(cause.clone()),
            _ => Err("a Python signature needs the `Parameters` and `Returns` lines above it".into()),
        }
    }

    /// The label of the line that says something else than the signature.
    fn contradiction(&self, signature: &Signature) -> Option<&'static str> {
        let declared = signature.params.iter().map(|param| &param.ty);
        if self.method.is_some_and(|method| method != signature.method) {
            Some("Method")
        } else if matches!(&self.types, Some(Ok(types)) if !declared.eq(types)) {
            Some("Parameters")
        } else if matches!(&self.returns, Some(Ok(returns)) if *returns != signature.returns) {
            Some("Returns")
        } else {
            None
        }
    }
}

pub fn time_limit(text: &str, range: Range<usize>) -> Result<Option<Duration>, Flaw> {
    limit(text, range, words::TIME_LIMIT, parse_duration)
}

pub fn memory_limit(text: &str, range: Range<usize>) -> Result<Option<u64>, Flaw> {
    limit(text, range, words::MEMORY_LIMIT, parse_size)
}

fn limit<T>(
    text: &str,
    range: Range<usize>,
    label: Words,
    parse: fn(&str) -> Result<T, String>,
) -> Result<Option<T>, Flaw> {
    let field = fields(text, range, label).find(|field| field.has_colon || !field.remark.is_empty());
    let read = |field: Field| {
        let unit = if field.remark.is_ascii() { field.remark } else { "" };
        let amount = field.value.trim_end_matches('秒').replace(',', ".").replace(char::is_whitespace, "");
        parse(&format!("{amount}{unit}")).map_err(|cause| field.flaw(cause))
    };
    field.map(read).transpose()
}

fn fields<'a>(text: &'a str, range: Range<usize>, label: Words) -> impl Iterator<Item = Field<'a>> {
    lines(text, range).filter_map(move |(start, line)| {
        let rest = words::after(label, unbulleted(line))?.trim_start();
        let rest = words::after(&["is"], rest).unwrap_or(rest).trim_start();
        let bracketed = rest.strip_prefix('(').and_then(|rest| rest.split_once(')'));
        let (remark, rest) = bracketed.unwrap_or(("", rest));
        let mut cursor = LiteralCursor { text, at: start + line.len() - rest.trim_start().len() };
        let has_colon = cursor.take(is_colon).is_some();
        cursor.skip_space();
        cursor.at = text.len() - unbulleted(cursor.rest()).len();
        let at = cursor.at;
        Some(Field { remark, has_colon, value: cursor.take_while(|c| c != '\n').trim_end(), at })
    })
}

/// What a line holds after any label, in whatever language that is.
fn unlabelled(line: &str) -> &str {
    unbulleted(line.split_once(is_colon).map_or(line, |(_, value)| value))
}

fn unlabelled_signature(text: &str) -> Option<Field<'_>> {
    lines(text, 0..text.len()).find_map(|(start, line)| {
        let value = unlabelled(line);
        let written = value.split_inclusive(')').next()?;
        if written.len() > REACH || !(value.starts_with("def ") || read_signature(written).is_ok()) {
            return None;
        }
        Some(Field { remark: "", has_colon: true, value, at: start + line.len() - value.len() })
    })
}

/// The class is the name that is given just before the method's.
fn unlabelled_class<'a>(fields: &'a str, method: &str) -> Option<&'a str> {
    let mut lines = fields.lines().rev().filter(|line| !line.trim().is_empty());
    lines.find(|line| unlabelled(line).trim_end() == method)?;
    let (_, class) = lines.next()?.split_once(is_colon)?;
    Some(class.trim()).filter(|&class| is_name(class) && class != method)
}

/// Names end up in paths and in source code, so only identifiers pass.
fn is_name(text: &str) -> bool {
    const LONGEST: usize = 100;
    text.len() <= LONGEST
        && text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(is_name_char)
}
