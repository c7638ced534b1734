//! The keys that say what a legal input is: `format`, `params` and `rules`.
//!
//! `schema` finds their mistakes, and knows only the strings. This points at each in `judge.toml`.

use std::ops::Range;

use serde::Deserialize;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use crate::diag::Diagnostic;
use crate::load::document::{Reported, TomlNode, TomlReader};
use crate::model::Problem;
use crate::schema::{CALLS, Constraint, Constraints, Description, Layout, Mistake, Origin, Schema};

/// The schema of a problem whose signature, if it has one, is settled. It adds to a built-in problem's own.
pub fn read(reader: &mut TomlReader, table: &DeTable, problem: &Problem) -> Result<Option<Schema>, Reported> {
    let format = table.get("format");
    let params = reader.optional(table, "params", TomlReader::table)?;
    let rules: Vec<_> = match table.get("rules").map(|node| (node, node.get_ref())) {
        Some((_, DeValue::Array(items))) => items.iter().collect(),
        Some((only, _)) => vec![only],
        None => Vec::new(),
    };
    let Some(layout) = read_layout(reader, table, problem)? else { return Ok(None) };

    let mut layers = problem.schema.as_ref().map_or_else(Vec::new, |own| own.description().params.clone());
    layers.extend(params.map(|params| read_params(reader, params, &layout)));
    let texts = rules.iter().map(|rule| reader.string(rule)).collect::<Result<_, _>>()?;
    let mistakes = match Schema::new(Description { layout, params: layers, rules: texts }) {
        Ok(schema) => return Ok(Some(schema)),
        Err(mistakes) => mistakes,
    };
    for Mistake { origin, span, message, help } in mistakes {
        let place = match origin {
            Origin::Format => format.map(|format| within_string(reader, format, span)),
            Origin::Rule(position) => Some(within_string(reader, rules[position], span)),
            Origin::Param(name) => params.and_then(|params| params.get(name.as_str())).map(TomlNode::span),
        };
        reader.report(place.unwrap_or_default(), Diagnostic { help, ..Diagnostic::error(message) });
    }
    Err(Reported)
}

/// The problem's schema, with a group's `params` laid over it.
pub fn narrowed(reader: &mut TomlReader, node: &TomlNode, problem: &Problem) -> Result<Schema, Reported> {
    let params = reader.table(node)?;
    let Some(schema) = &problem.schema else {
        return Err(reader.fail(node.span(), "a group's `params` need the problem's `signature` or `format`"));
    };
    schema.narrowed(read_params(reader, params, &schema.description().layout)).map_err(|mistakes| {
        for Mistake { origin, message, help, .. } in mistakes {
            let param = if let Origin::Param(name) = &origin { params.get(name.as_str()) } else { None };
            reader.report(param.unwrap_or(node).span(), Diagnostic { help, ..Diagnostic::error(message) });
        }
        Reported
    })
}

fn read_layout(
    reader: &mut TomlReader,
    table: &DeTable,
    problem: &Problem,
) -> Result<Option<Layout>, Reported> {
    match (problem.interface.signature(), table.get("format")) {
        (Some(_), Some(format)) => Err(reader
            .fail(format.span(), "a `format` describes standard input, but this problem has a `signature`")),
        (Some(signature), None) => Ok(Some(signature.layout())),
        (None, Some(format)) => Ok(Some(Layout::Format(reader.string(format)?))),
        (None, None) => {
            let Some((key, node)) =
                ["params", "rules"].into_iter().find_map(|key| Some((key, table.get(key)?)))
            else {
                return Ok(None);
            };
            let unplaced = Diagnostic::error(format!("`{key}` needs the problem's `signature` or `format`"));
            Err(reader
                .report(node.span(), unplaced.help("for standard input, add `format = \"n\\na[n]\"`, say")))
        }
    }
}

/// An entry that cannot be read is reported and left out, so that the others are still checked.
fn read_params(reader: &mut TomlReader, table: &DeTable, layout: &Layout) -> Constraints {
    let mut entries: Vec<_> = table.iter().collect();
    if !matches!(layout, Layout::Format(_)) {
        let mut names: Vec<_> = layout.fields().into_iter().map(|(name, _)| name.as_str()).collect();
        if matches!(layout, Layout::Calls(_)) {
            names.push(CALLS);
        }
        let columns = table.values().filter_map(|node| node.get_ref().get("columns")?.get_ref().as_array());
        names.extend(columns.flatten().filter_map(|column| column.get_ref().as_str()));
        let _ = reader.only(table, "parameter", &names);
        entries.retain(|(name, _)| names.contains(&name.get_ref().as_ref()));
    }
    let read = entries
        .into_iter()
        .filter_map(|(name, node)| Some((name.to_string(), read_constraint(reader, node).ok()?)));
    Constraints(read.collect())
}

fn read_constraint(reader: &mut TomlReader, node: &TomlNode) -> Result<Constraint, Reported> {
    let mut level = Some(node);
    while let Some(node) = level {
        let table = reader.table(node)?;
        reader.only(table, "key", &Constraint::KEYS)?;
        level = table.get("each");
    }
    Constraint::deserialize(ValueDeserializer::from(node.clone()))
        .map_err(|error| reader.fail(error.span().unwrap_or(node.span()), error.message()))
}

/// Where some bytes of a string's value stand in the file.
fn within_string(reader: &TomlReader, node: &TomlNode, span: Range<usize>) -> Range<usize> {
    let written = &reader.source.text[reader.absolute(node.span())];
    let start = node.span().start;
    start + written_offset(written, span.start)..start + written_offset(written, span.end)
}

/// The offset, in a TOML string as it is written, of a byte of its value.
fn written_offset(written: &str, offset: usize) -> usize {
    let mut rest = match written.get(..3) {
        Some("'''" | "\"\"\"") => written[3..].strip_prefix('\n').unwrap_or(&written[3..]),
        _ => &written[1..],
    };
    let mut decoded = 0;
    while let Some(next) = rest.chars().next() {
        let (taken, given) = match rest.strip_prefix('\\') {
            Some(escape) if written.starts_with('"') => escape_lengths(escape),
            _ => (next.len_utf8(), next.len_utf8()),
        };
        if decoded + given > offset {
            break;
        }
        (rest, decoded) = (rest.get(taken..).unwrap_or_default(), decoded + given);
    }
    written.len() - rest.len()
}

/// How many bytes an escape takes with its backslash, and how many it stands for.
fn escape_lengths(escape: &str) -> (usize, usize) {
    let digits = match escape.chars().next() {
        Some('x') => 2,
        Some('u') => 4,
        Some('U') => 8,
        Some(' ' | '\t' | '\n') => return (1 + escape.len() - escape.trim_ascii_start().len(), 0),
        _ => return (2, 1),
    };
    let code = escape.get(1..=digits).and_then(|hex| u32::from_str_radix(hex, 16).ok());
    (2 + digits, code.and_then(char::from_u32).map_or(1, char::len_utf8))
}
