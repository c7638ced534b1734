//! Adding cases to a case file, and blessing their answers.

use std::collections::BTreeMap;
use std::path::Path;

use toml::de::DeValue;

use super::style::Splice;
use super::table::{self, Form, Item, Table};
use super::{document, spell};
use crate::diag::{Diagnostic, Source};
use crate::model::{Signature, Type, Value, name_key};
use crate::text;

/// A case to be written.
#[derive(Debug, Clone)]
pub struct NewCase {
    pub name: Option<String>,
    pub input: NewInput,
    /// A string, for a problem on standard input.
    pub expected: Option<Value>,
    pub skip: Option<String>,
    pub comment: Option<String>,
}

#[derive(Debug, Clone)]
pub enum NewInput {
    /// Each parameter's name and value, in the signature's order.
    Args(Vec<(String, Value)>),
    Text(String),
}

/// Appends the cases whose input the file does not have yet, and says how many those were.
pub fn add_cases(path: &Path, problem: &str, cases: &[NewCase]) -> Result<usize, Diagnostic> {
    let mut added = 0;
    document::edit(path, |root| {
        check_problem(&root, problem)?;
        let mut new: Vec<_> = cases.iter().collect();
        for old in cases_of(&root)? {
            let old = OldInput::of(&old);
            new.retain(|case| !old.is(&case.input));
        }
        added = new.len();
        Ok(if new.is_empty() { Vec::new() } else { place(&root, problem, &new) })
    })?;
    Ok(added)
}

/// Whether the file has cases, and none with the input of one of these.
pub fn has_only_others(path: &Path, cases: &[NewCase]) -> Result<bool, Diagnostic> {
    if !path.exists() {
        return Ok(false);
    }
    let source = Source::read(path, &mut Vec::new())?;
    let parsed = document::parse(&source)?;
    let old: Vec<_> = cases_of(&Table::root(&source, &parsed))?.iter().map(OldInput::of).collect();
    Ok(!old.is_empty() && !old.iter().any(|old| cases.iter().any(|case| old.is(&case.input))))
}

/// Appends the case, whatever the file has.
pub fn append_case(path: &Path, problem: &str, case: &NewCase) -> Result<(), Diagnostic> {
    let plan = |root: Table| {
        check_problem(&root, problem)?;
        cases_of(&root).map(|_| place(&root, problem, &[case]))
    };
    document::edit(path, plan).map(drop)
}

/// The text of a new file with these cases.
pub fn render_cases(problem: &str, cases: &[NewCase]) -> String {
    new_file(problem, &Vec::from_iter(cases))
}

/// Sets `expected` in cases named by their position in the file, unless the file is no longer the
/// one that was judged: `stamp` is the hash of that one's [`Source::text`](crate::diag::Source).
pub fn set_expected(path: &Path, stamp: blake3::Hash, answers: &[(usize, Value)]) -> Result<(), Diagnostic> {
    let plan = |root: Table| {
        let refusal = |cause: &str| Diagnostic::error(format!("nothing was blessed: {cause}")).in_file(path);
        if blake3::hash(root.source.text.as_bytes()) != stamp {
            return Err(refusal("this file changed while it was being judged").help("run again"));
        }
        let cases = cases_of(&root)?;
        let bless = |(position, answer): (usize, &Value)| {
            let case = cases.get(position).filter(|case| case.get("expected_file").is_none())?;
            let text = if case.is_inline() { answer.to_string() } else { spell::value(answer) };
            match case.get("expected") {
                Some(old) if case.open(old).is_some() => None,
                Some(old) => Some(Splice { span: old.span(), text }),
                None => case.add(&format!("expected = {text}")),
            }
        };
        let answers: BTreeMap<_, _> = answers.iter().map(|(position, answer)| (*position, answer)).collect();
        let no_place = |position: usize| refusal(&format!("case {} cannot take an `expected`", position + 1));
        answers.into_iter().map(|answer| bless(answer).ok_or_else(|| no_place(answer.0))).collect()
    };
    document::edit(path, plan).map(drop)
}

fn check_problem(root: &Table, problem: &str) -> Result<(), Diagnostic> {
    match root.get("problem").zip(root.string("problem")) {
        Some((item, other)) if name_key(other) != name_key(problem) => {
            let message = format!("cannot add a case of `{problem}` to a file of `{other}`");
            Err(Diagnostic::error(message).at(root.source, item.span()))
        }
        _ => Ok(()),
    }
}

/// The file's cases, in order.
fn cases_of<'a>(root: &Table<'a>) -> Result<Vec<Table<'a>>, Diagnostic> {
    let Some(list) = root.get("case") else {
        return Ok(Vec::from_iter(top_level_case_start(root).map(|_| root.clone())));
    };
    let cases =
        list.get_ref().as_array().and_then(|items| items.iter().map(|item| root.open(item)).collect());
    cases.ok_or_else(|| {
        let error = Diagnostic::error("`case` must be a list of tables");
        error.help("start each case with `[[case]]`").at(root.source, list.span())
    })
}

fn top_level_case_start(root: &Table) -> Option<usize> {
    root.get("input").or(root.get("input_file"))?;
    let keys = root.entries.keys().filter(|key| key.get_ref() != "problem");
    keys.map(|key| key.span().start).min().map(|first| root.line_start(first))
}

/// Puts new cases after the old ones, in the form that those have.
fn place(root: &Table, problem: &str, cases: &[&NewCase]) -> Vec<Splice> {
    match root.get("case").and_then(|list| Some((list, list.get_ref().as_array()?))) {
        None if root.entries.is_empty() => vec![root.append(&new_file(problem, cases))],
        None => give_header(root).into_iter().chain([root.append(&blocks(cases))]).collect(),
        Some((_, items)) if root.is_header_array(items) => vec![root.append(&blocks(cases))],
        Some((list, items)) => extend_array(root, list.span().end - 1, items.last(), cases),
    }
}

/// Turns a case at the top level into the first `[[case]]`.
fn give_header(root: &Table) -> Vec<Splice> {
    let Some(start) = top_level_case_start(root) else { return Vec::new() };
    let text = &root.source.text;
    let mut splices = Vec::new();
    if let Some(problem) = root.get("problem").map(Item::span).filter(|problem| problem.start > start) {
        // Below the header, it would be a key of the case.
        let line = root.line_start(problem.start)..root.line_end(problem.end);
        splices.push(Splice::insert(start, format!("{}\n\n", &text[line.clone()])));
        splices.push(Splice { span: line.start - 1..line.end, text: String::new() });
    }
    splices.push(Splice::insert(start, "[[case]]\n"));
    for table in root.entries.values().filter_map(|item| root.open(item)) {
        if let Form::Header(header) = table.form {
            splices.push(Splice::insert(header.start + 1, "case."));
        }
    }
    splices
}

/// Adds to `case = [ … ]`, whose bracket is at `close`.
fn extend_array(root: &Table, close: usize, last: Option<&Item>, cases: &[&NewCase]) -> Vec<Splice> {
    let text = &root.source.text;
    let has_comma = |after: usize| text[after..close].lines().any(|line| line.trim_start().starts_with(','));
    let comma = last.map(|last| last.span().end).filter(|end| !has_comma(*end));
    let lines = cases.iter().map(|case| {
        let comments: String = case.comments().map(|comment| format!("  {comment}")).collect();
        format!("{comments}  {{ {} }},\n", case.pairs(Value::to_string).join(", "))
    });
    let lines = match (root.line_start(close), lines.collect::<String>()) {
        (start, lines) if text[start..close].trim().is_empty() => Splice::insert(start, lines),
        (_, lines) => Splice::insert(close, format!("\n{lines}")),
    };
    comma.map(|at| Splice::insert(at, ",")).into_iter().chain([lines]).collect()
}

fn new_file(problem: &str, cases: &[&NewCase]) -> String {
    format!("problem = {}\n\n{}", spell::string(problem), blocks(cases))
}

fn blocks(cases: &[&NewCase]) -> String {
    let block = |case: &&NewCase| {
        format!("{}[[case]]\n{}\n", case.comments().collect::<String>(), case.pairs(spell::value).join("\n"))
    };
    cases.iter().map(block).collect::<Vec<_>>().join("\n")
}

impl NewInput {
    pub fn args(signature: &Signature, args: &[Value]) -> Self {
        Self::Args(signature.names().map(String::from).zip(args.iter().cloned()).collect())
    }
}

impl NewCase {
    pub fn new(name: Option<String>, input: NewInput, expected: Option<Value>) -> Self {
        Self { name, input, expected, skip: None, comment: None }
    }

    fn comments(&self) -> impl Iterator<Item = String> {
        self.comment.iter().flat_map(|comment| comment.lines()).map(spell::comment)
    }

    fn pairs(&self, spell_value: fn(&Value) -> String) -> Vec<String> {
        let pair = |key: &str, value: &Value| format!("{} = {}", spell::key(key), spell_value(value));
        let name = self.name.as_deref().map(|name| format!("name = {}", spell::string(name)));
        let input = match &self.input {
            NewInput::Text(text) => pair("input", &Value::Str(text.clone())),
            NewInput::Args(args) if args.is_empty() => "input = {}".to_owned(),
            NewInput::Args(args) => {
                let args: Vec<_> = args.iter().map(|(name, value)| pair(name, value)).collect();
                format!("input = {{ {} }}", args.join(", "))
            }
        };
        let expected = self.expected.as_ref().map(|value| pair("expected", value));
        let skip = self.skip.as_deref().map(|why| format!("skip = {}", spell::string(why)));
        [name, Some(input), expected, skip].into_iter().flatten().collect()
    }
}

/// The input of a case that is in the file.
enum OldInput<'a> {
    ByName(BTreeMap<&'a str, Option<Value>>),
    Bare(Value),
    Unreadable,
}

impl<'a> OldInput<'a> {
    fn of(case: &Table<'a>) -> Self {
        let bare = match case.get("input").map(|input| (input, input.get_ref())) {
            Some((_, DeValue::Table(args))) => {
                let args = args.iter().map(|(name, item)| (&**name.get_ref(), table::value(item)));
                return Self::ByName(args.collect());
            }
            Some((input, _)) => table::value(input),
            None => (case.string("input_file"))
                .and_then(|name| text::read(&case.source.path.with_file_name(name)).ok())
                .map(|file| Value::Str(text::unix_line_ends(file.text))),
        };
        bare.map_or(Self::Unreadable, Self::Bare)
    }

    fn is(&self, new: &NewInput) -> bool {
        match (self, new) {
            (Self::Bare(Value::Str(old)), NewInput::Text(new)) => old == new,
            (Self::ByName(old), NewInput::Args(new)) => {
                let old_arg = |name: &str| old.get(name).and_then(Option::as_ref);
                old.len() == new.len()
                    && new.iter().all(|(name, new)| old_arg(name).is_some_and(|old| spells(old, new)))
            }
            (Self::Bare(old), NewInput::Args(new)) => match (old, new.as_slice()) {
                (_, [(_, only)]) => spells(old, only),
                (Value::Array(old), _) => all_spell(old, new.iter().map(|(_, value)| value)),
                _ => false,
            },
            _ => false,
        }
    }
}

/// Whether `written` is loaded as `value` where a value of its type is wanted.
fn spells(written: &Value, value: &Value) -> bool {
    let ty = match value {
        Value::Array(items) => return matches!(written, Value::Array(old) if all_spell(old, items.iter())),
        Value::Str(_) => return written == value,
        Value::Int(_) => Type::Long,
        Value::Double(_) => Type::Double,
        Value::Bool(_) => Type::Boolean,
        Value::Char(_) => Type::Char,
    };
    written.clone().coerce(&ty).is_ok_and(|read| read.total_cmp(value).is_eq())
}

fn all_spell<'a>(written: &[Value], values: impl ExactSizeIterator<Item = &'a Value>) -> bool {
    written.len() == values.len() && written.iter().zip(values).all(|(written, value)| spells(written, value))
}
