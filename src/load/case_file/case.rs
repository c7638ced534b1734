//! One case of a case file, checked against its problem.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use crate::diag::{Diagnostic, nearest};
use crate::load::document::{Node, Reader, Reported};
use crate::load::mend;
use crate::model::{Answer, Case, Input, Interface, Problem, Signature, Slot, Text, Type, Value};
use crate::{paths, text};

pub const KEYS: [&str; 7] = ["name", "input", "expected", "skip", "points", "input_file", "expected_file"];

/// Collects the good cases of one file.
pub struct CaseReader<'a> {
    problem: &'a Problem,
    file: Arc<Path>,
    /// The hash of the file's text, if this run blesses.
    stamp: Option<blake3::Hash>,
    /// How many cases there were so far, bad ones too.
    position: usize,
    cases: Vec<Case>,
    named_files: Vec<PathBuf>,
}

/// A case's table, and the span to point at for what it lacks.
#[derive(Clone, Copy)]
struct Entry<'a, 'i> {
    table: &'a DeTable<'i>,
    head: &'a Range<usize>,
}

impl<'a> CaseReader<'a> {
    pub fn new(problem: &'a Problem, file: &Path, stamp: Option<blake3::Hash>) -> Self {
        Self { problem, file: file.into(), stamp, position: 0, cases: Vec::new(), named_files: Vec::new() }
    }

    /// The good cases, and the files that any case names.
    pub fn finish(self) -> (Vec<Case>, Vec<PathBuf>) {
        (self.cases, self.named_files)
    }

    /// Reads the case that starts at `head`. A case at the top level shares its table with `file_keys`.
    pub fn read(&mut self, reader: &mut Reader, table: &DeTable, head: Range<usize>, file_keys: &[&str]) {
        let keys = match file_keys {
            [] => reader.only(table, "key", &KEYS),
            _ => reader.only(table, "key", &[&KEYS, file_keys].concat()),
        };
        let entry = Entry { table, head: &head };
        let named_files = ["input_file", "expected_file"].map(|key| self.named_file(entry, key));
        self.named_files.extend(named_files.into_iter().flatten());
        if let (Ok(case), Ok(())) = (self.case(reader, entry), keys) {
            self.cases.push(case);
        }
        self.position += 1;
    }

    fn case(&self, reader: &mut Reader, entry: Entry) -> Result<Case, Reported> {
        // Every key is read before any fault returns, so that all of them are reported.
        let name = reader.optional(entry.table, "name", Reader::text);
        let skip = reader.optional(entry.table, "skip", read_skip).map(Option::flatten);
        let points = reader.optional(entry.table, "points", |reader, node| reader.parsed(node, parse_points));
        let input = self.input(reader, entry);
        let expected = self.expected(reader, entry, matches!(skip, Ok(Some(_))));
        let extent = reader.absolute(entry.head.start..end_of(entry.table).max(entry.head.end));
        let slot = self.stamp.map(|stamp| match self.named_file(entry, "expected_file") {
            Some(path) => Slot::File(path),
            None => Slot::Key { position: self.position, stamp },
        });
        Ok(Case {
            lines: Some(reader.source.line_of(extent.start)..=reader.source.line_of(extent.end)),
            name: name?,
            skip: skip?,
            points: points?.unwrap_or(1.0),
            slot: slot.map(Box::new),
            ..Case::new(Arc::clone(&self.file), input?, expected?)
        })
    }

    fn input(&self, reader: &mut Reader, entry: Entry) -> Result<Input, Reported> {
        let input = match (&self.problem.interface, entry.table.get("input")) {
            (Interface::Stdio | Interface::Interactive(_), _) => {
                self.text(reader, entry, ["input", "input_file"], false)?.map(Input::Text)
            }
            (Interface::Call(_), _) if let Some(file) = entry.table.get("input_file") => {
                return Err(self.not_text(reader, file));
            }
            (Interface::Call(signature), Some(node)) => {
                Some(Input::Args(self.args(reader, node, signature)?))
            }
            (Interface::Call(signature), None) => {
                signature.params.is_empty().then(|| Input::Args(Vec::new()))
            }
        };
        input.ok_or_else(|| missing(reader, entry, "input", "add `input = …`"))
    }

    fn expected(
        &self,
        reader: &mut Reader,
        entry: Entry,
        is_skipped: bool,
    ) -> Result<Option<Answer>, Reported> {
        let blessing = self.stamp.is_some();
        let answer = match &self.problem.interface {
            Interface::Stdio | Interface::Interactive(_) => {
                self.text(reader, entry, ["expected", "expected_file"], blessing)?.map(Answer::Text)
            }
            Interface::Call(_) if let Some(file) = entry.table.get("expected_file") => {
                return Err(self.not_text(reader, file));
            }
            Interface::Call(signature) => reader
                .optional(entry.table, "expected", |reader, node| typed(reader, node, &signature.returns))?
                .map(Answer::Value),
        };
        if answer.is_none() && self.problem.interface.needs_answer() && !blessing && !is_skipped {
            return Err(missing(
                reader,
                entry,
                "expected",
                "add it, or let `--bless` write a solution's answer",
            ));
        }
        Ok(answer)
    }

    fn args(&self, reader: &mut Reader, input: &Node, signature: &Signature) -> Result<Vec<Value>, Reported> {
        let nodes = argument_nodes(reader, input, signature)?;
        let args: Vec<_> =
            nodes.iter().zip(&signature.params).map(|(node, p)| typed(reader, node, &p.ty)).collect();
        let args = args.into_iter().collect::<Result<Vec<_>, _>>()?;
        let Err(broken) = self.problem.check(&args) else { return Ok(args) };
        let span = broken.param.map_or(input.span(), |position| nodes[position].span());
        let mut error = Diagnostic::error(broken.message);
        error.help =
            mend::for_characters(&reader.source.text[reader.absolute(span.clone())]).map(str::to_owned);
        Err(reader.report(span, error))
    }

    /// Text that is given under one key, or in the file that another names.
    fn text(
        &self,
        reader: &mut Reader,
        entry: Entry,
        [key, file_key]: [&str; 2],
        may_be_absent: bool,
    ) -> Result<Option<Text>, Reported> {
        let Some(node) = entry.table.get(file_key) else {
            return Ok(reader.optional(entry.table, key, Reader::text)?.map(Text::from));
        };
        if entry.table.contains_key(key) {
            return Err(reader.fail(node.span(), format!("a case has `{key}` or `{file_key}`, not both")));
        }
        let path = self.named_file(entry, file_key).ok_or_else(|| reader.mistyped(node, "a path"))?;
        match text::require_regular(&path) {
            Ok(()) => Ok(Some(Text::File(path))),
            Err(_) if may_be_absent && !path.exists() => Ok(None),
            Err(cause) => Err(reader.fail(node.span(), format!("cannot read `{}`: {cause}", path.display()))),
        }
    }

    fn named_file(&self, entry: Entry, key: &str) -> Option<PathBuf> {
        let name = entry.table.get(key)?.get_ref().as_str()?;
        Some(paths::beside(self.file.parent()?, name))
    }

    fn not_text(&self, reader: &mut Reader, node: &Node) -> Reported {
        reader.fail(node.span(), format!("{} takes and returns values, not files of text", self.problem.name))
    }
}

/// The node of each argument, in the signature's order.
fn argument_nodes<'n, 'i>(
    reader: &mut Reader,
    input: &'n Node<'i>,
    signature: &Signature,
) -> Result<Vec<&'n Node<'i>>, Reported> {
    let names: Vec<_> = signature.names().collect();
    let fault = match input.get_ref() {
        DeValue::Table(table) => {
            reader.only(table, "parameter", &names)?;
            match names.iter().map(|&name| table.get(name).ok_or(name)).collect() {
                Ok(nodes) => return Ok(nodes),
                Err(name) => format!("the parameter `{name}` is missing"),
            }
        }
        _ if names.len() == 1 => return Ok(vec![input]),
        DeValue::Array(items) if items.len() == names.len() => return Ok(items.iter().collect()),
        _ => format!("expected {} arguments, in an array or in a table by name", names.len()),
    };
    Err(reader.report(input.span(), Diagnostic::error(fault).help(format!("the signature is `{signature}`"))))
}

/// A fault in an array is pointed at in its element.
fn typed(reader: &mut Reader, node: &Node, ty: &Type) -> Result<Value, Reported> {
    if let (DeValue::Array(items), Type::Array(element)) = (node.get_ref(), ty) {
        return items
            .iter()
            .map(|item| typed(reader, item, element))
            .collect::<Result<_, _>>()
            .map(Value::Array);
    }
    reader.value(node)?.coerce(ty).map_err(|cause| {
        let mut error = Diagnostic::error(cause);
        error.help = match (node.get_ref(), ty) {
            (DeValue::String(text), _) => mend::for_characters(text).map(str::to_owned),
            (DeValue::Integer(_) | DeValue::Float(_), Type::String | Type::Char) => {
                Some("put it in quotes".into())
            }
            _ => None,
        };
        reader.report(node.span(), error)
    })
}

/// A key that is only misspelt has been reported already.
fn missing(reader: &mut Reader, entry: Entry, key: &str, help: &str) -> Reported {
    let unknown = entry.table.keys().map(|key| key.get_ref().as_ref()).filter(|key| !KEYS.contains(key));
    if unknown.into_iter().any(|slip| nearest(slip, KEYS) == Some(key)) {
        return Reported;
    }
    reader.report(entry.head.clone(), Diagnostic::error(format!("this case has no `{key}`")).help(help))
}

fn read_skip(reader: &mut Reader, node: &Node) -> Result<Option<String>, Reported> {
    match node.get_ref() {
        DeValue::Boolean(skip) => Ok(skip.then(|| "skipped".to_owned())),
        // Taken for a reason, this would skip a case that its author meant to run.
        DeValue::String(why) if ["false", "no", ""].contains(&why.trim().to_lowercase().as_str()) => Ok(None),
        DeValue::String(why) => Ok(Some(why.to_string())),
        _ => Err(reader.mistyped(node, "a reason or `true`")),
    }
}

fn parse_points(text: &str) -> Result<f64, String> {
    let points = text.trim().parse().ok().filter(|points| (0.0..=1e9).contains(points));
    points.ok_or_else(|| "expected a number of points from 0 to 1e9".into())
}

/// Where the table's last value ends. The span of a table with a header is only that header.
fn end_of(table: &DeTable) -> usize {
    let end = |node: &Node| node.span().end.max(node.get_ref().as_table().map_or(0, end_of));
    table.values().map(end).max().unwrap_or(0)
}
