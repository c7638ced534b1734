//! Adding cases to a case file, and blessing their answers.
//!
//! A file may hold one case at its top level, `[[case]]` tables or an inline array. New text follows the form
//! that the file has.

use std::collections::BTreeMap;
use std::path::Path;

use super::new_case::NewCase;
use super::saved_input::SavedInput;
use super::splice::Splice;
use super::table::{Table, TableForm, TomlItem};
use super::{document, spell};
use crate::diag::{Diagnostic, Source};
use crate::model::{Value, name_key};

/// Appends the cases whose input the file does not have yet, and says how many those were.
pub fn add_cases(path: &Path, problem: &str, cases: &[NewCase]) -> Result<usize, Diagnostic> {
    let mut added = 0;
    document::edit(path, |root| {
        check_problem(&root, problem)?;
        let mut new: Vec<_> = cases.iter().collect();
        for old in cases_of(&root)? {
            let old = SavedInput::of(&old);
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
    let old: Vec<_> = cases_of(&Table::root(&source, &parsed))?.iter().map(SavedInput::of).collect();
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
        let answers: BTreeMap<_, _> = answers.iter().map(|(position, answer)| (*position, answer)).collect();
        let mut splices = Vec::new();
        for (position, answer) in answers {
            match cases.get(position).and_then(|case| splice_expected(case, answer)) {
                Some(splice) => splices.push(splice),
                None => return Err(refusal(&format!("case {} cannot take an `expected`", position + 1))),
            }
        }
        Ok(splices)
    };
    document::edit(path, plan).map(drop)
}

/// `None` where the case's answer is a file or a table.
fn splice_expected(case: &Table, answer: &Value) -> Option<Splice> {
    if case.get("expected_file").is_some() {
        return None;
    }
    let text = if case.is_inline() { answer.to_string() } else { spell::value(answer) };
    match case.get("expected") {
        Some(old) if case.open(old).is_some() => None,
        Some(old) => Some(Splice { span: old.span(), text }),
        None => case.add(&format!("expected = {text}")),
    }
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
        let is_one_case = top_level_case_start(root).is_some();
        return Ok(if is_one_case { vec![root.clone()] } else { Vec::new() });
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
    if let Some(problem) = root.get("problem").map(TomlItem::span).filter(|problem| problem.start > start) {
        // Below the header, it would be a key of the case.
        let line = root.line_start(problem.start)..root.line_end(problem.end);
        splices.push(Splice::insert(start, format!("{}\n\n", &text[line.clone()])));
        splices.push(Splice { span: line.start - 1..line.end, text: String::new() });
    }
    splices.push(Splice::insert(start, "[[case]]\n"));
    for table in root.entries.values().filter_map(|item| root.open(item)) {
        if let TableForm::Header(header) = table.form {
            splices.push(Splice::insert(header.start + 1, "case."));
        }
    }
    splices
}

/// Adds to `case = [ … ]`, whose bracket is at `close`.
fn extend_array(root: &Table, close: usize, last: Option<&TomlItem>, cases: &[&NewCase]) -> Vec<Splice> {
    let text = &root.source.text;
    let has_comma = |after: usize| text[after..close].lines().any(|line| line.trim_start().starts_with(','));
    let mut splices = Vec::new();
    if let Some(last) = last
        && !has_comma(last.span().end)
    {
        splices.push(Splice::insert(last.span().end, ","));
    }
    let lines = cases.iter().map(|case| {
        let comments: String = case.comments().map(|comment| format!("  {comment}")).collect();
        format!("{comments}  {{ {} }},\n", case.pairs(Value::to_string).join(", "))
    });
    let lines: String = lines.collect();
    let line_start = root.line_start(close);
    if text[line_start..close].trim().is_empty() {
        splices.push(Splice::insert(line_start, lines));
    } else {
        splices.push(Splice::insert(close, format!("\n{lines}")));
    }
    splices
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
