//! One case of a case file, checked against its problem.
//!
//! A case with any mistake is reported and left out. It is never judged on what could be read of it.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use super::arguments::{self, Arguments, typed};
use crate::diag::{Diagnostic, nearest};
use crate::load::document::{Reported, TomlNode, TomlReader};
use crate::load::mend;
use crate::model::{Answer, Case, Input, Interface, Problem, Signature, Slot, Text, Value, parse_points};
use crate::{paths, text};

pub const KEYS: [&str; 8] =
    ["name", "input", "expected", "skip", "points", "hidden", "input_file", "expected_file"];

/// Collects the good cases of one file.
pub struct CaseReader<'a> {
    pub problem: Cow<'a, Problem>,
    file: Arc<Path>,
    /// The hash of the file's text, if this run blesses.
    stamp: Option<blake3::Hash>,
    /// How many cases there were so far, bad ones too.
    position: usize,
    /// Whether a case that does not say is hidden.
    pub hides_cases: bool,
    pub cases: Vec<Case>,
    pub named_files: Vec<PathBuf>,
}

/// A case's table, with its keys sorted out in one pass.
#[derive(Default)]
struct CaseTable<'n, 'i> {
    /// Where to point for a key that it lacks.
    head: Range<usize>,
    name: Option<&'n TomlNode<'i>>,
    skip: Option<&'n TomlNode<'i>>,
    points: Option<&'n TomlNode<'i>>,
    hidden: Option<&'n TomlNode<'i>>,
    input: ValueOrFile<'n, 'i>,
    expected: ValueOrFile<'n, 'i>,
    other_keys: Vec<&'n str>,
}

/// The input or the answer: the node under its key, and the one that names its file instead.
#[derive(Default, Clone, Copy)]
struct ValueOrFile<'n, 'i> {
    value: Option<&'n TomlNode<'i>>,
    file: Option<&'n TomlNode<'i>>,
}

impl<'n, 'i> CaseTable<'n, 'i> {
    fn new(table: &'n DeTable<'i>, head: Range<usize>) -> Self {
        let mut case = Self { head, ..Self::default() };
        for (key, node) in table {
            match key.get_ref().as_ref() {
                "name" => case.name = Some(node),
                "skip" => case.skip = Some(node),
                "points" => case.points = Some(node),
                "hidden" => case.hidden = Some(node),
                "input" => case.input.value = Some(node),
                "input_file" => case.input.file = Some(node),
                "expected" => case.expected.value = Some(node),
                "expected_file" => case.expected.file = Some(node),
                other => case.other_keys.push(other),
            }
        }
        case
    }

    /// A key that is only misspelt has been reported already.
    fn report_missing(&self, reader: &mut TomlReader, key: &str, help: &str) -> Reported {
        if self.other_keys.iter().any(|slip| nearest(slip, KEYS) == Some(key)) {
            return Reported;
        }
        reader.report(self.head.clone(), Diagnostic::error(format!("this case has no `{key}`")).help(help))
    }
}

impl<'a> CaseReader<'a> {
    pub fn new(problem: Cow<'a, Problem>, file: &Path, stamp: Option<blake3::Hash>) -> Self {
        Self {
            problem,
            file: file.into(),
            stamp,
            position: 0,
            hides_cases: false,
            cases: Vec::new(),
            named_files: Vec::new(),
        }
    }

    /// Reads the case that starts at `head`. A case at the top level shares its table with `file_keys`.
    pub fn read(&mut self, reader: &mut TomlReader, table: &DeTable, head: Range<usize>, file_keys: &[&str]) {
        let extent = reader.absolute(head.start..end_of(table).max(head.end));
        let keys = CaseTable::new(table, head);
        let has_only_known_keys =
            keys.other_keys.is_empty() || reader.only(table, "key", &[&KEYS, file_keys].concat()).is_ok();
        for given in [keys.input, keys.expected] {
            self.named_files.extend(self.named_file(given));
        }
        if let Ok(mut case) = self.case(reader, &keys)
            && has_only_known_keys
        {
            case.lines = Some(reader.source.line_of(extent.start)..=reader.source.line_of(extent.end));
            self.cases.push(case);
        }
        self.position += 1;
    }

    fn case(&self, reader: &mut TomlReader, keys: &CaseTable) -> Result<Case, Reported> {
        // Every key is read before any error returns, so that all of them are reported.
        let name = keys.name.map(|node| reader.text(node)).transpose();
        let skip = keys.skip.map_or(Ok(None), |node| read_skip(reader, node));
        let points = keys.points.map_or(Ok(1.0), |node| reader.parsed(node, parse_points));
        let is_hidden = keys.hidden.map_or(Ok(self.hides_cases), |node| reader.boolean(node));
        let input = self.input(reader, keys);
        let expected = self.expected(reader, keys, input.as_ref().ok(), matches!(skip, Ok(Some(_))));

        let mut case = Case::new(Arc::clone(&self.file), input?, expected?);
        (case.name, case.skip, case.points, case.is_hidden) = (name?, skip?, points?, is_hidden?);
        if let Some(stamp) = self.stamp {
            case.slot = Some(Box::new(match self.named_file(keys.expected) {
                Some(path) => Slot::File(path),
                None => Slot::Key { position: self.position, stamp },
            }));
        }
        Ok(case)
    }

    fn input(&self, reader: &mut TomlReader, keys: &CaseTable) -> Result<Input, Reported> {
        let input = match &self.problem.interface {
            Interface::Stdio | Interface::Interactive(_) => {
                let text = self.text(reader, keys.input, "input", false)?;
                if let Some((Text::Held(bytes), node)) = text.as_ref().zip(keys.input.value)
                    && let Err(violation) = self.problem.check_text(bytes)
                {
                    return Err(reader.fail(line_within(reader, node, violation.line), violation.to_string()));
                }
                text.map(Input::Text)
            }
            Interface::Call(signature) => match self.value_node(reader, keys.input)? {
                Some(node) => Some(Input::Args(self.args(reader, node, signature)?)),
                None if signature.names().next().is_none() => Some(Input::Args(Vec::new())),
                None => None,
            },
        };
        input.ok_or_else(|| keys.report_missing(reader, "input", "add `input = …`"))
    }

    fn expected(
        &self,
        reader: &mut TomlReader,
        keys: &CaseTable,
        input: Option<&Input>,
        is_skipped: bool,
    ) -> Result<Option<Answer>, Reported> {
        let blessing = self.stamp.is_some();
        let answer = match &self.problem.interface {
            Interface::Stdio | Interface::Interactive(_) => {
                self.text(reader, keys.expected, "expected", blessing)?.map(Answer::Text)
            }
            Interface::Call(signature) => match self.value_node(reader, keys.expected)? {
                // The types of a class's results follow from its calls.
                Some(_) if signature.is_class() && input.is_none() => return Err(Reported),
                Some(node) => {
                    let ty = signature.answer_type(input.map_or(&[], Input::args));
                    Some(Answer::Value(typed(reader, node, &ty)?))
                }
                None => None,
            },
        };
        if answer.is_none() && self.problem.interface.needs_answer() && !blessing && !is_skipped {
            let help = "add it, or let `--bless` write a solution's answer";
            return Err(keys.report_missing(reader, "expected", help));
        }
        Ok(answer)
    }

    fn args(
        &self,
        reader: &mut TomlReader,
        input: &TomlNode,
        signature: &Signature,
    ) -> Result<Vec<Value>, Reported> {
        let Arguments { values, spans } = arguments::read(reader, input, signature)?;
        let Err(broken) = self.problem.check(&values) else { return Ok(values) };
        let span = broken.field.map_or(reader.absolute(input.span()), |position| spans[position].clone());
        let mut error = Diagnostic::error(broken.message);
        error.help = mend::for_characters(&reader.source.text[span.clone()]).map(str::to_owned);
        reader.diagnostics.push(error.at(reader.source, span));
        Err(Reported)
    }

    /// A call's input and answer cannot be in files.
    fn value_node<'n, 'i>(
        &self,
        reader: &mut TomlReader,
        given: ValueOrFile<'n, 'i>,
    ) -> Result<Option<&'n TomlNode<'i>>, Reported> {
        let Some(file) = given.file else { return Ok(given.value) };
        Err(reader
            .fail(file.span(), format!("{} takes and returns values, not files of text", self.problem.name)))
    }

    /// Text that is given under `key`, or in the file that `key` with `_file` names.
    fn text(
        &self,
        reader: &mut TomlReader,
        given: ValueOrFile,
        key: &str,
        may_be_absent: bool,
    ) -> Result<Option<Text>, Reported> {
        let Some(node) = given.file else {
            return given.value.map(|node| reader.text(node).map(Text::from)).transpose();
        };
        if given.value.is_some() {
            return Err(reader.fail(node.span(), format!("a case has `{key}` or `{key}_file`, not both")));
        }
        let path = self.named_file(given).ok_or_else(|| reader.mistyped(node, "a path"))?;
        match text::require_regular(&path) {
            Ok(()) => Ok(Some(Text::File(path))),
            Err(_) if may_be_absent && !path.exists() => Ok(None),
            Err(cause) => Err(reader.fail(node.span(), format!("cannot read `{}`: {cause}", path.display()))),
        }
    }

    fn named_file(&self, given: ValueOrFile) -> Option<PathBuf> {
        let name = given.file?.get_ref().as_str()?;
        Some(paths::beside(self.file.parent()?, name))
    }
}

fn read_skip(reader: &mut TomlReader, node: &TomlNode) -> Result<Option<String>, Reported> {
    match node.get_ref() {
        DeValue::Boolean(true) => Ok(Some("skipped".to_owned())),
        DeValue::Boolean(false) => Ok(None),
        // Taken for a reason, this would skip a case that its author meant to run.
        DeValue::String(why) if ["false", "no", ""].contains(&why.trim().to_lowercase().as_str()) => Ok(None),
        DeValue::String(why) => Ok(Some(why.to_string())),
        _ => Err(reader.mistyped(node, "a reason or `true`")),
    }
}

/// Where the table's last value ends. The span of a table with a header is only that header.
fn end_of(table: &DeTable) -> usize {
    let end = |node: &TomlNode| node.span().end.max(node.get_ref().as_table().map_or(0, end_of));
    table.values().map(end).max().unwrap_or(0)
}

/// One line of a string that is written over several, or else the whole string.
fn line_within(reader: &TomlReader, node: &TomlNode, line: Option<usize>) -> Range<usize> {
    let written = &reader.source.text[reader.absolute(node.span())];
    let mut lines = written.split_inclusive('\n');
    let is_as_written = matches!(lines.next(), Some("'''\n" | "\"\"\"\n")) && !written.contains('\\');
    match line {
        Some(line) if is_as_written => {
            let start =
                node.span().start + written.split_inclusive('\n').take(line).map(str::len).sum::<usize>();
            start..node.span().end
        }
        _ => node.span(),
    }
}
