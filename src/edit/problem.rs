//! Adding a problem's table to `judge.toml`.

use std::path::Path;

use super::splice::Splice;
use super::table::Table;
use super::{document, spell};
use crate::diag::Diagnostic;
use crate::model::{Signature, Value, name_key};

/// A problem's table.
#[derive(Debug, Clone)]
pub struct NewProblem {
    pub name: String,
    pub keys: Vec<(&'static str, Value)>,
    /// Each parameter's constraint, as an inline table.
    pub params: Vec<(String, String)>,
    /// The constraint sentences that the rest does not cover.
    pub unread: Vec<String>,
}

/// Adds the table, and says whether the file changed. If the problem has one already, the user's
/// edits stand: it gets a missing `signature` or `solution`, and the rest only if it describes no input yet.
pub fn add_problem(path: &Path, problem: &NewProblem) -> Result<bool, Diagnostic> {
    document::edit(path, |root| {
        let append = || Ok(vec![root.append(&render_problem(problem))]);
        let Some(item) = root.get("problems") else { return append() };
        let not_a_table = |key: &str, span| {
            Diagnostic::error(format!("`{key}` must be a table under a header"))
                .help(format!("write `{}`", header(&problem.name)))
                .at(root.source, span)
        };
        let problems = root.open(item).ok_or_else(|| not_a_table("problems", item.span()))?;
        let wanted = name_key(&problem.name);
        match problems.entries.iter().find(|(name, _)| name_key(name.get_ref()) == wanted) {
            Some((name, item)) => {
                let table = root.open(item).ok_or_else(|| not_a_table(name.get_ref(), item.span()))?;
                complete(&table, name.get_ref(), problem)
            }
            None if problems.is_inline() => Err(not_a_table("problems", item.span())),
            None => append(),
        }
    })
}

/// Gives a key of the problem's table this value. With no such table, nothing changes.
pub fn set_problem_key(path: &Path, name: &str, key: &str, value: &Value) -> Result<(), Diagnostic> {
    let edited = document::edit(path, |root| {
        let problems = root.get("problems").and_then(|item| root.open(item));
        let mut entries = problems.into_iter().flat_map(|problems| problems.entries);
        let own = entries.find(|(own, _)| name_key(own.get_ref()) == name_key(name));
        let Some(table) = own.and_then(|(_, item)| root.open(item)) else { return Ok(Vec::new()) };
        Ok(Vec::from_iter(match table.get(key) {
            Some(old) => Some(Splice { span: old.span(), text: spell::value(value) }),
            None => table.add(&pair(key, value)),
        }))
    });
    edited.map(drop)
}

/// The text that [`add_problem`] adds for a problem that is new.
pub fn render_problem(problem: &NewProblem) -> String {
    let mut text = header(&problem.name) + "\n";
    text.extend(problem.keys.iter().map(|(key, value)| pair(key, value) + "\n"));
    if !problem.unread.is_empty() {
        text += &format!("unread = {}\n", spell::sentences(&problem.unread));
    }
    if !problem.params.is_empty() {
        text += &format!("\n[problems.{}.params]\n", spell::key(&problem.name));
        text.extend(problem.params.iter().map(|(name, rule)| format!("{} = {rule}\n", spell::key(name))));
    }
    text
}

fn pair(key: &str, value: &Value) -> String {
    format!("{key} = {}", spell::value(value))
}

fn header(name: &str) -> String {
    format!("[problems.{}]", spell::key(name))
}

fn complete(table: &Table, name: &str, problem: &NewProblem) -> Result<Vec<Splice>, Diagnostic> {
    // Such a table is one that `judge listen` wrote, or a user who has only set a limit.
    let is_undescribed =
        ["signature", "format", "params", "rules", "unread"].iter().all(|key| table.get(key).is_none());
    let takes_description = is_undescribed && problem.keys.iter().any(|(key, _)| *key == "format");
    let mut missing = Vec::new();
    for (key, value) in &problem.keys {
        match (*key, table.get(key), value) {
            ("signature" | "solution", None, _) => missing.push(pair(key, value)),
            (_, None, _) if takes_description => missing.push(pair(key, value)),
            ("signature", Some(old), Value::Str(new))
                if old.get_ref().as_str().map(str::parse::<Signature>) != Some(new.parse()) =>
            {
                return Err(Diagnostic::error(format!("`{name}` has another signature here than `{new}`"))
                    .help("if this is a different problem, rename or remove its table")
                    .at(table.source, old.span()));
            }
            _ => {}
        }
    }
    if takes_description {
        if !problem.unread.is_empty() {
            missing.push(format!("unread = {}", spell::sentences(&problem.unread)));
        }
        missing.extend(
            problem.params.iter().map(|(name, rule)| format!("params.{} = {rule}", spell::key(name))),
        );
    }
    if missing.is_empty() {
        return Ok(Vec::new());
    }
    let splices = match table.is_inline() {
        true => table.add(&missing.join(", ")).map(|splice| vec![splice]),
        false => missing.iter().map(|pair| table.add(pair)).collect(),
    };
    Ok(splices.unwrap_or_else(|| vec![table.append(&format!("{}\n{}\n", header(name), missing.join("\n")))]))
}
