//! A problem's declaration: a `[problems.NAME]` table, a built-in solver, or both.
//!
//! A table may add to a built-in problem, but can never loosen it: the solver relies on its own signature and
//! constraints.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use super::{OPTION_KEYS, Settings, answer, description, expect, group, lenient, setting};
use crate::diag::{Diagnostic, Source};
use crate::load::Options;
use crate::load::document::{Reported, TomlNode, TomlReader};
use crate::model::{ContestEntry, DeclaredSolution, Interface, Problem, Solver, Value, name_key};

const KEYS: &[&str] = &[
    "signature",
    "mutates",
    "order",
    "solution",
    "reference",
    "generator",
    "validator",
    "grader",
    "format",
    "params",
    "rules",
    "unread",
    "constants",
    "several_answers",
    "groups",
    "expect",
    "contest",
    "letter",
    "received",
];

/// Starts a comment that stands for one sentence of `unread`, as the first release wrote them.
const UNREAD_PREFIX: &str = "# not understood:";

pub fn built_in(solver: &Solver) -> Result<Problem, String> {
    let signature = solver.signature()?;
    let read =
        |params: &str| toml::from_str(params).map_err(|error| format!("in its params: {}", error.message()));
    let schema = signature.schema(read(&solver.params)?).map_err(|mistakes| mistakes[0].to_string())?;
    Ok(Problem {
        name: solver.name.clone(),
        schema: Some(Arc::new(schema)),
        generated: read(&solver.generated)?,
        interface: Interface::Call(signature),
        rule: solver.rule.clone(),
        has_built_in: true,
        is_unused_built_in: solver.is_shipped,
        ..Problem::default()
    })
}

impl Settings {
    pub(super) fn read_problems(&mut self, reader: &mut TomlReader, tables: &DeTable) {
        let keys = self.problems.iter().map(|(problem, _)| name_key(&problem.name));
        let built_in: HashMap<_, _> = keys.zip(0..).collect();
        let (mut seen, mut by_line) = (HashSet::new(), BTreeMap::new());
        for (name, node) in tables {
            let key = name_key(name.get_ref());
            if key.is_empty() || !seen.insert(key.clone()) {
                let clash = Diagnostic::error(format!("`{name}` is not a name of its own"));
                reader.report(
                    name.span(),
                    clash.help("letter case, `_`, `-` and spaces do not tell names apart"),
                );
                continue;
            }
            if let Some(meant) = misspelt_built_in(&key, &built_in)
                && node.get_ref().get("signature").is_none()
            {
                let slip = Diagnostic::error(format!("`{name}` is nearly the name of a built-in problem"));
                reader.report(
                    name.span(),
                    slip.help(format!("did you mean `{}`?", self.problems[meant].0.name)),
                );
            }
            let Ok(table) = reader.table(node) else { continue };

            let line = reader.source.line_of(name.span().start);
            let position = built_in.get(&key).copied().unwrap_or(self.problems.len());
            if built_in.contains_key(&key) {
                by_line.entry(line).or_insert(None);
            } else {
                self.problems
                    .push((Problem { name: name.to_string(), ..Problem::default() }, Options::default()));
                by_line.insert(line, Some(position));
            }
            let mut problem = std::mem::take(&mut self.problems[position].0);
            problem.is_unused_built_in = false;
            problem.contest_entry = read_contest_entry(reader, table, line);
            self.read_problem(reader, table, &mut problem);
            self.read_groups_and_expectations(reader, table, &mut problem);
            self.problems[position] = (problem, self.read_options(reader, table));
        }
        self.collect_unread(reader.source, &by_line);
    }

    fn read_problem(&self, reader: &mut TomlReader, table: &DeTable, problem: &mut Problem) {
        let _ = reader.only(table, "key", &[KEYS, &OPTION_KEYS].concat());
        problem.solution = setting(reader, table, "solution", |text| Ok(self.path(text)));
        problem.reference = setting(reader, table, "reference", |text| Ok(self.path(text)));
        problem.generator = setting(reader, table, "generator", |text| self.tool(text));
        problem.validators.extend(setting(reader, table, "validator", |text| self.tool(text)));
        problem.graders = self.read_graders(reader, table).unwrap_or_default();
        problem.constants = lenient(reader.optional(table, "constants", read_constants)).unwrap_or_default();
        problem.has_several_answers =
            lenient(reader.optional(table, "several_answers", TomlReader::boolean)).unwrap_or(false);
        let unread = lenient(reader.optional(table, "unread", TomlReader::strings));
        // A built-in problem has all of its constraints, whatever `import` made of its statement.
        if !problem.has_built_in {
            problem.unread = unread.unwrap_or_default();
        }

        let signature = |text: &str| match (text.parse()?, problem.interface.signature()) {
            (given, Some(own)) if given != *own => Err(format!("{} is built in, as `{own}`", problem.name)),
            (given, _) => Ok(given),
        };
        let Ok(given) = reader.optional(table, "signature", |reader, node| reader.parsed(node, signature))
        else {
            return;
        };
        if let Some(signature) = given {
            problem.interface = Interface::Call(signature);
        }
        answer::read(reader, table, problem);
        if let Some(schema) = lenient(description::read(reader, table, problem)) {
            // The user's own keys outrank the narrower ones that a built-in problem is drawn by.
            if let [_, users] = &schema.description().params[..] {
                problem.generated = users.clone().or(std::mem::take(&mut problem.generated));
            }
            problem.schema = Some(Arc::new(schema));
        }
    }

    /// Groups narrow the problem's description, so they are read after it.
    fn read_groups_and_expectations(&self, reader: &mut TomlReader, table: &DeTable, problem: &mut Problem) {
        if let Some(groups) = lenient(reader.optional(table, "groups", TomlReader::table)) {
            group::read(reader, groups, problem, &self.root);
        }
        for (path, node) in lenient(reader.optional(table, "expect", TomlReader::table)).into_iter().flatten()
        {
            if let Ok(expectation) = expect::read(reader, node, problem) {
                problem
                    .declared_solutions
                    .push(DeclaredSolution { path: self.path(path.get_ref()), expectation });
            }
        }
    }

    /// Gives each such comment to the problem above it. A built-in one (`None`) has all of its constraints.
    fn collect_unread(&mut self, source: &Source, problems_by_line: &BTreeMap<usize, Option<usize>>) {
        for (line, number) in source.text.lines().zip(1..) {
            if let Some(sentence) = line.trim_start().strip_prefix(UNREAD_PREFIX)
                && let Some((_, &Some(position))) = problems_by_line.range(..number).next_back()
            {
                self.problems[position].0.unread.push(sentence.trim().to_owned());
            }
        }
    }
}

fn read_contest_entry(reader: &mut TomlReader, table: &DeTable, line: usize) -> ContestEntry {
    let time = |text: &str| {
        humantime::parse_rfc3339_weak(text)
            .map_err(|_| "expected a time such as `2030-01-31T18:00:00Z`".into())
    };
    ContestEntry {
        contest: lenient(reader.optional(table, "contest", TomlReader::string)),
        letter: setting(reader, table, "letter", |text| Ok(name_key(text))),
        received: setting(reader, table, "received", time),
        line,
    }
}

fn read_constants(reader: &mut TomlReader, node: &TomlNode) -> Result<Vec<Value>, Reported> {
    let DeValue::Array(items) = node.get_ref() else { return Err(reader.mistyped(node, "an array")) };
    let constant = |item: &TomlNode| match item.get_ref() {
        DeValue::Integer(_) | DeValue::String(_) => reader.scalar(item),
        _ => Err(reader.mistyped(item, "an integer or a string")),
    };
    items.iter().map(constant).collect()
}

/// A name that is one letter off is a slip, whose settings would do nothing. With a number at its end it is a sequel.
fn misspelt_built_in(key: &str, built_in: &HashMap<String, usize>) -> Option<usize> {
    if built_in.contains_key(key) || key.ends_with(char::is_numeric) {
        return None;
    }
    let (_, position) = built_in.iter().find(|(known, _)| strsim::damerau_levenshtein(key, known) == 1)?;
    Some(*position)
}
