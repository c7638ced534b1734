//! A TOML file of cases: its problem, and where each case stands.
//!
//! A file is parsed a few cases at a time, so that a large one takes little memory. A part with a syntax error
//! is parsed again one case at a time: the parser's own recovery could join two cases or drop one, and this way
//! the error spoils only the case that it is in.

mod arguments;
mod case;
mod plain;

use std::borrow::Cow;
use std::ops::Range;
use std::path::PathBuf;

use toml::de::DeTable;

use self::case::CaseReader;
use super::document::{Reported, TomlNode, TomlReader};
use super::excerpt;
use super::found::FoundFile;
use super::route::Router;
use crate::diag::{Diagnostic, Source};
use crate::model::{Case, Problem};

/// The keys of a file that are not those of a case.
const FILE_KEYS: [&str; 2] = ["problem", "case"];

/// A list may be long and yet hold no sound case, so room is made ahead for only so many.
const MOST_RESERVED: usize = 1024;

/// The good cases of a file, and what is wrong with the rest.
#[derive(Default)]
pub struct Contents<'a> {
    pub problem: Option<Cow<'a, Problem>>,
    pub cases: Vec<Case>,
    /// What `input_file` and `expected_file` name, in bad cases too.
    pub named_files: Vec<PathBuf>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn read<'a>(file: &FoundFile, router: &Router<'a>, blessing: bool) -> Contents<'a> {
    let mut diagnostics = Vec::new();
    let source = match Source::read(&file.path, &mut diagnostics) {
        Ok(source) => source,
        Err(unreadable) => return Contents { diagnostics: vec![unreadable], ..Contents::default() },
    };
    let mut reader = TomlReader::new(&source);
    let stamp = if blessing { Some(blake3::hash(source.text.as_bytes())) } else { None };
    let mut file_reader = FileReader { file, router, stamp, cases: None };
    for part in excerpt::parts_of_cases(&source.text) {
        if file_reader.read_plain_part(&source, part.clone()).is_none() {
            file_reader.read_part(&mut reader, part);
        }
    }
    let contents = match file_reader.cases {
        Some(CaseReader { problem, cases, named_files, .. }) => {
            Contents { problem: Some(problem), cases, named_files, diagnostics: Vec::new() }
        }
        None => Contents::default(),
    };

    if reader.diagnostics.is_empty() && contents.cases.is_empty() {
        let empty = Diagnostic::error("this file has no case").at(&source, 0..0);
        diagnostics.push(empty.help("add a `[[case]]` with `input` and `expected`"));
    }
    reader.diagnostics.sort_by_key(Diagnostic::line);
    diagnostics.append(&mut reader.diagnostics);
    Contents { diagnostics, ..contents }
}

struct FileReader<'r, 'a> {
    file: &'r FoundFile,
    router: &'r Router<'a>,
    /// The hash of the file's text, if this run blesses.
    stamp: Option<blake3::Hash>,
    /// Set once the file's first part has named its problem. Without one, only syntax is checked.
    cases: Option<CaseReader<'a>>,
}

impl<'a> FileReader<'_, 'a> {
    /// Takes the [shortcut](plain). `None`, with nothing read, if the part needs the general way.
    fn read_plain_part(&mut self, source: &Source, mut part: Range<usize>) -> Option<()> {
        if self.stamp.is_some() || part.len() > excerpt::PART_SIZE {
            return None;
        }
        if part.start > 0 {
            let reader = self.cases.as_mut().filter(|reader| !reader.hides_cases)?;
            reader.cases.append(&mut plain::cases(source, part, &reader.problem)?);
            return Some(());
        }
        let (above, _) = source.text[part.clone()].split_once(plain::HEADER)?;
        let top = DeTable::parse(above).ok()?.into_inner();
        let starts_a_line = above.is_empty() || above.ends_with('\n');
        if !starts_a_line || top.keys().any(|key| key.get_ref() != "problem") {
            return None;
        }
        let problem = self.route(&mut TomlReader::new(source), &top).ok()?;
        part.start = above.len();
        let cases = plain::cases(source, part, &problem)?;
        self.start(Some(problem));
        self.cases.as_mut()?.cases = cases;
        Some(())
    }

    fn read_part(&mut self, reader: &mut TomlReader, part: Range<usize>) {
        let known = reader.diagnostics.len();
        let is_whole_file = part.len() == reader.source.text.len();
        let parsed = reader.with_table(part.clone(), |reader, table| {
            // An empty file lacks a case, not a problem.
            if !(is_whole_file && is_empty(table)) {
                self.read_table(reader, table, part.start == 0);
            }
        });
        if parsed.is_ok() {
            return;
        }

        let errors_of_the_whole = reader.diagnostics.split_off(known);
        for (position, case) in cut_at_header_lines(&reader.source.text, part.clone()).enumerate() {
            let is_top = part.start == 0 && position == 0;
            let parsed = reader.with_table(case, |reader, table| self.read_table(reader, table, is_top));
            if parsed.is_err() && is_top {
                self.start(self.router.of_case_file(self.file).ok());
                // What could not be read may have hidden the cases.
                self.cases.iter_mut().for_each(|cases| cases.hides_cases = true);
            }
        }
        // If each case is sound alone, the mistake is between them.
        if reader.diagnostics.len() == known {
            reader.diagnostics.extend(errors_of_the_whole);
        }
    }

    fn read_table(&mut self, reader: &mut TomlReader, table: &DeTable, is_top: bool) {
        if is_top {
            self.start(self.route(reader, table).ok());
        } else if let Some(table_below_a_case) = table.get("problem") {
            reader.mistyped(table_below_a_case, "a string");
        }
        if let Some(cases) = &mut self.cases {
            read_cases(reader, cases, table);
        }
    }

    fn start(&mut self, problem: Option<Cow<'a, Problem>>) {
        self.cases = problem.map(|problem| CaseReader::new(problem, &self.file.path, self.stamp));
    }

    fn route(&self, reader: &mut TomlReader, top: &DeTable) -> Result<Cow<'a, Problem>, Reported> {
        let Some(node) = top.get("problem") else {
            return self.router.of_case_file(self.file).map_err(|unknown| {
                // The cause may be a misspelt `problem`.
                let _reported = report_unknown_keys(reader, top);
                reader.report(0..0, unknown)
            });
        };
        let name = reader.string(node)?;
        self.router.by_name(&name).map_err(|unknown| reader.report(node.span(), unknown))
    }
}

fn is_empty(top: &DeTable) -> bool {
    let is_empty_list = |node: &TomlNode| node.get_ref().as_array().is_some_and(|cases| cases.is_empty());
    top.iter().all(|(key, node)| key.get_ref() == "case" && is_empty_list(node))
}

/// Reads the list under `case`, or else the one case whose keys stand at the top level.
fn read_cases(reader: &mut TomlReader, cases: &mut CaseReader, top: &DeTable) {
    let is_only_a_cases = |key: &str| key != "hidden" && case::KEYS.contains(&key);
    let case_keys = top.keys().filter(|key| is_only_a_cases(key.get_ref()));
    let Some(list) = top.get("case") else {
        match case_keys.map(|key| key.span()).min_by_key(|span| span.start) {
            Some(first_key) => cases.read(reader, top, first_key, &FILE_KEYS),
            None => read_hidden(reader, cases, top),
        }
        return;
    };
    read_hidden(reader, cases, top);
    for key in case_keys {
        let stray = Diagnostic::error(format!("`{key}` belongs to no case"));
        reader.report(key.span(), stray.help("put `[[case]]` above it"));
    }
    let Some(array) = reader.array(list) else { return read_case(reader, cases, list) };
    cases.cases.reserve(array.len().min(MOST_RESERVED));
    let _reported = reader.try_for_each_item(&array, |reader, node| {
        read_case(reader, cases, node);
        Ok(())
    });
}

fn read_case(reader: &mut TomlReader, cases: &mut CaseReader, node: &TomlNode) {
    if let Ok(table) = reader.table(node) {
        cases.read(reader, table, node.span(), &[]);
    }
}

/// Reads the file's own `hidden`. A mistake beside it hides the cases too: a misspelt key must not show them.
fn read_hidden(reader: &mut TomlReader, cases: &mut CaseReader, top: &DeTable) {
    let has_a_mistake = report_unknown_keys(reader, top).is_err();
    let hidden = reader.optional(top, "hidden", TomlReader::boolean);
    cases.hides_cases |= has_a_mistake || !matches!(hidden, Ok(None | Some(false)));
}

fn report_unknown_keys(reader: &mut TomlReader, top: &DeTable) -> Result<(), Reported> {
    reader.only(top, "key", &[&FILE_KEYS, &case::KEYS[..]].concat())
}

/// What stands in the part before the first `[[case]]`, then each case. It goes by lines alone, since after a
/// quote that is not closed the lexer takes all for a string.
fn cut_at_header_lines(file: &str, part: Range<usize>) -> impl Iterator<Item = Range<usize>> + use<> {
    let (mut cuts, mut offset) = (vec![part.start], part.start);
    for line in file[part.clone()].split_inclusive('\n') {
        let header = line.trim_start().strip_prefix("[[");
        if header.is_some_and(|header| header.trim_start().starts_with("case")) {
            cuts.push(offset);
        }
        offset += line.len();
    }
    cuts.push(part.end);
    (1..cuts.len()).map(move |next| cuts[next - 1]..cuts[next])
}
