//! A TOML file of cases: its problem, and where each case stands.

mod case;

use std::borrow::Cow;
use std::ops::Range;
use std::path::PathBuf;

use toml::de::{DeTable, DeValue};

use self::case::CaseReader;
use super::document::{Node, Reader, Reported};
use super::found::Found;
use super::route::Router;
use crate::diag::{Diagnostic, Source};
use crate::model::{Case, Problem};

/// The good cases of a file, and what is wrong with the rest.
#[derive(Default)]
pub struct Contents<'a> {
    pub problem: Option<Cow<'a, Problem>>,
    pub cases: Vec<Case>,
    /// What `input_file` and `expected_file` name, in bad cases too.
    pub named_files: Vec<PathBuf>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn read<'a>(file: &Found, router: &Router<'a>, blessing: bool) -> Contents<'a> {
    let mut contents = Contents::default();
    match Source::read(&file.path, &mut contents.diagnostics) {
        Ok(source) => {
            let stamp = blessing.then(|| blake3::hash(source.text.as_bytes()));
            let mut reader = Reader::new(&source);
            let _ = read_source(&mut reader, file, router, stamp, &mut contents);
            reader.diagnostics.sort_by_key(Diagnostic::line);
            contents.diagnostics.append(&mut reader.diagnostics);
        }
        Err(unreadable) => contents.diagnostics.push(unreadable),
    }
    contents
}

fn read_source<'a>(
    reader: &mut Reader,
    file: &Found,
    router: &Router<'a>,
    stamp: Option<blake3::Hash>,
    contents: &mut Contents<'a>,
) -> Result<(), Reported> {
    let text = &reader.source.text;
    let mut later_stretches = Vec::new();
    // A syntax error spoils only its own case: the file is read again, a case at a time.
    let first = reader.parse(0..text.len()).or_else(|Reported| {
        reader.diagnostics.clear();
        later_stretches = stretches(text);
        reader.parse(later_stretches.remove(0))
    });
    let problem = match &first {
        // An empty file has no problem, and needs none.
        Ok(top) if later_stretches.is_empty() && is_empty(top) => Err(Reported),
        Ok(top) => route(reader, top, file, router),
        Err(Reported) => router.of_case_file(file).map_err(|_| Reported),
    };
    contents.problem = problem.ok();
    let mut cases = contents.problem.as_deref().map(|problem| CaseReader::new(problem, &file.path, stamp));
    if let Some((cases, top)) = cases.as_mut().zip(first.ok()) {
        read_top_level(reader, cases, &top);
    }
    let was_split = !later_stretches.is_empty();
    for stretch in later_stretches {
        if let Some((table, cases)) = reader.parse(stretch).ok().zip(cases.as_mut()) {
            read_top_level(reader, cases, &table);
        }
    }
    (contents.cases, contents.named_files) = cases.map(CaseReader::finish).unwrap_or_default();
    if reader.diagnostics.is_empty() && was_split {
        // Each stretch is sound alone, so the fault is between them.
        reader.parse(0..text.len())?;
    }
    if reader.diagnostics.is_empty() && contents.cases.is_empty() {
        let empty = Diagnostic::error("this file has no case");
        reader.report(0..0, empty.help("add a `[[case]]` with `input` and `expected`"));
    }
    Ok(())
}

fn is_empty(top: &DeTable) -> bool {
    let is_empty_list = |node: &Node| node.get_ref().as_array().is_some_and(|cases| cases.is_empty());
    top.iter().all(|(key, node)| key.get_ref() == "case" && is_empty_list(node))
}

fn route<'a>(
    reader: &mut Reader,
    top: &DeTable,
    file: &Found,
    router: &Router<'a>,
) -> Result<Cow<'a, Problem>, Reported> {
    let Some(node) = top.get("problem") else {
        return router.of_case_file(file).map_err(|unknown| {
            // The cause may be a misspelt `problem`.
            let _ = reader.only(top, "key", &[&["problem", "case"], &case::KEYS[..]].concat());
            reader.report(0..0, unknown)
        });
    };
    let name = reader.string(node)?;
    router.by_name(&name).map_err(|unknown| reader.report(node.span(), unknown))
}

fn read_top_level(reader: &mut Reader, cases: &mut CaseReader, top: &DeTable) {
    const FILE_KEYS: [&str; 2] = ["problem", "case"];
    let case_keys = || top.keys().filter(|key| case::KEYS.contains(&key.get_ref().as_ref()));
    let first_case_key = case_keys().map(|key| key.span()).min_by_key(|span| span.start);
    let Some(list) = top.get("case") else {
        return match first_case_key {
            Some(span) => cases.read(reader, top, span, &FILE_KEYS),
            None => drop(reader.only(top, "key", &[&FILE_KEYS, &case::KEYS[..]].concat())),
        };
    };
    let _ = reader.only(top, "key", &[&FILE_KEYS, &case::KEYS[..]].concat());
    for key in case_keys() {
        let stray = Diagnostic::error(format!("`{key}` belongs to no case"));
        reader.report(key.span(), stray.help("put `[[case]]` above it"));
    }
    let nodes: &[Node] = match list.get_ref() {
        DeValue::Array(nodes) => nodes,
        _ => std::slice::from_ref(list),
    };
    for node in nodes {
        if let Ok(table) = reader.table(node) {
            cases.read(reader, table, node.span(), &[]);
        }
    }
}

/// What stands before the first `[[case]]`, then each case.
fn stretches(text: &str) -> Vec<Range<usize>> {
    let (mut starts, mut offset) = (vec![0], 0);
    for line in text.split_inclusive('\n') {
        let header = line.trim_start().strip_prefix("[[");
        if header.is_some_and(|header| header.trim_start().starts_with("case")) {
            starts.push(offset);
        }
        offset += line.len();
    }
    starts.push(text.len());
    starts.windows(2).map(|ends| ends[0]..ends[1]).collect()
}
