//! A problem's test groups: the `[problems.X.groups.NAME]` tables.
//!
//! Each table gives two things: what its cases share, and how they are scored.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use toml::de::DeTable;

use super::{description, lenient, setting};
use crate::diag::Diagnostic;
use crate::load::document::{Reported, TomlNode, TomlReader};
use crate::load::parse_tool;
use crate::model::{
    Aggregation, Credit, GroupScoring, Problem, Scoring, TestGroup, Tool, name_key, parse_points,
};

const KEYS: &[&str] = &["points", "needs", "hidden", "params", "draw", "generate"];

/// Gives a problem whose description has been read its groups, in the file's order.
pub fn read(reader: &mut TomlReader, tables: &DeTable, problem: &mut Problem, root: &Path) {
    let mut entries = Vec::from_iter(tables);
    entries.sort_by_key(|(name, _)| name.span().start);
    let names: Vec<&str> = entries.iter().map(|(name, _)| name.get_ref().as_ref()).collect();
    let mut keys = HashSet::new();
    let mut scorings = Vec::new();
    for (name, node) in &entries {
        if let Err(unfit) = check_name(name.get_ref(), &mut keys) {
            reader.report(name.span(), unfit);
        } else if let Ok(table) = reader.table(node) {
            problem.groups.push(Arc::new(read_group(reader, name.get_ref(), table, problem, root)));
            scorings.push(read_scoring(reader, name.get_ref(), table, &names));
        }
    }
    // Groups that only hide or make cases leave each case its own points.
    let is_scored =
        |node: &TomlNode| ["points", "needs"].iter().any(|&key| node.get_ref().get(key).is_some());
    if scorings.is_empty() || !tables.values().any(is_scored) {
        return;
    }
    let scoring = Scoring::of_groups(scorings);
    let whole = &scoring.whole;
    if let Some(circular) = whole.groups().find(|&group| whole.needed_by(group).contains(&group))
        && let Some(needs) = tables.get(&*circular.name).and_then(|node| node.get_ref().get("needs"))
    {
        reader.fail(needs.span(), format!("this makes `{}` need itself", circular.name));
    }
    problem.scoring = Some(scoring);
}

/// `keys` are those of the names so far.
fn check_name(name: &str, keys: &mut HashSet<String>) -> Result<(), Diagnostic> {
    if name.starts_with('.') || name.contains(['/', '\\']) || name.contains(char::is_control) {
        return Err(Diagnostic::error(format!("`{name}` cannot be the name of a group's folder")));
    }
    let key = name_key(name);
    if key.is_empty() || !keys.insert(key) {
        let clash = Diagnostic::error(format!("`{name}` is not a name of its own"));
        return Err(clash.help("letter case, `_`, `-` and spaces do not tell names apart"));
    }
    Ok(())
}

fn read_group(
    reader: &mut TomlReader,
    name: &str,
    table: &DeTable,
    problem: &Problem,
    root: &Path,
) -> TestGroup {
    let _ = reader.only(table, "key", KEYS);
    let narrowed =
        reader.optional(table, "params", |reader, node| description::narrowed(reader, node, problem));
    TestGroup {
        name: name.into(),
        schema: lenient(narrowed).map(Arc::new),
        credit: Credit::Partial,
        is_hidden: lenient(reader.optional(table, "hidden", TomlReader::boolean)).unwrap_or(false),
        draw: setting(reader, table, "draw", |text| parse_draw(text, problem)).unwrap_or(0),
        generate: lenient(
            reader.optional(table, "generate", |reader, node| read_generators(reader, node, root)),
        )
        .unwrap_or_default(),
        ..TestGroup::default()
    }
}

fn parse_draw(text: &str, problem: &Problem) -> Result<usize, String> {
    const MOST: usize = 10_000;
    match text.parse() {
        Ok(1..) if problem.schema.is_none() => Err("`draw` needs the problem's `format`".into()),
        Ok(count @ 0..=MOST) => Ok(count),
        _ => Err(format!("expected a number of tests from 0 to {MOST}")),
    }
}

fn read_generators(reader: &mut TomlReader, node: &TomlNode, root: &Path) -> Result<Vec<Tool>, Reported> {
    let lines = node.get_ref().as_array().map_or(std::slice::from_ref(node), |items| &items[..]);
    lines.iter().map(|line| reader.parsed(line, |text| parse_tool(text, root))).collect()
}

fn read_scoring(reader: &mut TomlReader, name: &str, table: &DeTable, names: &[&str]) -> GroupScoring {
    let points = setting(reader, table, "points", parse_points).unwrap_or(0.0);
    let needs = lenient(reader.optional(table, "needs", |reader, node| read_needs(reader, node, names)));
    let group = GroupScoring::new(name, Some(points), Aggregation::LowestShare);
    GroupScoring { needs: needs.unwrap_or_default(), ..group }
}

/// The groups' names as they are declared.
fn read_needs(reader: &mut TomlReader, node: &TomlNode, names: &[&str]) -> Result<Vec<String>, Reported> {
    let items = node.get_ref().as_array().map_or(std::slice::from_ref(node), |items| &items[..]);
    let mut needs = Vec::new();
    for item in items {
        let needed = reader.text(item)?;
        let Some(&name) = names.iter().find(|name| name_key(name) == name_key(&needed)) else {
            let unknown = Diagnostic::error(format!("there is no group `{needed}`"));
            return Err(reader.report(item.span(), unknown.suggest(&needed, names.iter().copied())));
        };
        needs.push(name.to_owned());
    }
    Ok(needs)
}
