//! Noticing cases that `generators/generators.yaml` lists, but that were never generated.
//!
//! The file is BAPCtools's. Packages that have it often keep `data/` out of version control, so a fresh checkout
//! holds only a few of its cases, and a wrong solution would pass on those. No generator is run here.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::layout::{entries, name_of};
use super::yaml::{Yaml, YamlNode, YamlReader};
use crate::diag::{Diagnostic, Severity};
use crate::package::ReadRequest;
use crate::paths::has_extension;
use crate::text::counted;

/// A map with one of these keys describes a case; any other describes a folder.
#[rustfmt::skip]
const CASE_KEYS: [&str; 12] = [
    "generate", "copy", "count", "match", "input", "in", "ans", "out", "interaction", "in.statement",
    "ans.statement", "in.download",
];

/// An error if cases that were asked for are listed and missing.
pub fn missing_cases(request: &ReadRequest) -> Option<Diagnostic> {
    let file = request.root.join("generators/generators.yaml");
    if !file.exists() {
        return None;
    }
    let mut unreadable = Vec::new();
    let Some((mut reader, root)) = YamlReader::open(&file, &mut unreadable) else {
        // The package format leaves `generators/` free, so this may be another tool's file.
        let help = "the judge cannot tell whether every case has been generated";
        return unreadable.pop().map(|error| Diagnostic { severity: Severity::Warning, ..error.help(help) });
    };
    let mut missing = Vec::new();
    for listed in children(&mut reader, &root) {
        if ["sample", "secret"].contains(&listed.name.as_str()) {
            let folder = request.root.join("data").join(&listed.name);
            find_missing(&mut reader, listed.rule, &folder, &mut missing);
        }
    }
    missing.retain(|case| request.wants(&case.path));
    let first = missing.first()?;
    let total = counted(missing.iter().map(|case| case.count).sum(), "case");
    let error =
        Diagnostic::error(format!("`data/` lacks {total} of those listed here, starting with this one"));
    Some(reader.place(first.key, error.help("generate them first, as with `bt generate`")))
}

/// A case or a folder, as its parent lists it.
struct ListedRule<'n> {
    name: String,
    /// Whether its name on disk starts with a number, as those in a list do.
    is_numbered: bool,
    key: &'n YamlNode,
    rule: &'n YamlNode,
}

/// Cases of one name that are not there.
struct MissingCases<'n> {
    path: PathBuf,
    key: &'n YamlNode,
    count: usize,
}

fn find_missing<'n>(
    reader: &mut YamlReader,
    rule: &'n YamlNode,
    folder: &Path,
    missing: &mut Vec<MissingCases<'n>>,
) {
    let (subfolders, files): (Vec<_>, Vec<_>) =
        entries(folder, &mut Vec::new()).into_iter().partition(|path| path.is_dir());
    let inputs = files.iter().filter(|file| has_extension(file, "in"));
    // BAPCtools's versions number cases differently, so they are matched by name and then counted.
    let mut unmatched_inputs: Vec<_> = inputs.map(|input| name_of(input)).collect();
    let mut unmatched_folders: BTreeMap<_, _> =
        subfolders.into_iter().map(|path| (name_of(&path), path)).collect();
    for listed in children(reader, rule) {
        let Some(count) = case_count(reader, listed.rule) else {
            let found = unmatched_folders.keys().find(|name| listed.matches(name, false)).cloned();
            let subfolder = found.and_then(|name| unmatched_folders.remove(&name));
            find_missing(
                reader,
                listed.rule,
                &subfolder.unwrap_or_else(|| folder.join(&listed.name)),
                missing,
            );
            continue;
        };
        let is_repeated = value_of(listed.rule, "count").is_some();
        let found =
            unmatched_inputs.extract_if(.., |name| listed.matches(name, is_repeated)).take(count).count();
        if found < count {
            missing.push(MissingCases {
                path: folder.join(&listed.name),
                key: listed.key,
                count: count - found,
            });
        }
    }
}

impl ListedRule<'_> {
    /// Whether this is its name on disk: `name`, after `03-` if it is numbered, and before `-2` if it is
    /// repeated.
    fn matches(&self, on_disk: &str, is_repeated: bool) -> bool {
        let mut rest = on_disk;
        if self.is_numbered {
            rest = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            rest = rest.strip_prefix('-').unwrap_or(rest);
        }
        match rest.strip_prefix(&self.name) {
            Some(suffix) if is_repeated => suffix.chars().all(|c| c == '-' || c.is_ascii_digit()),
            Some(suffix) => suffix.is_empty(),
            None => false,
        }
    }
}

/// What a folder's `data` lists: a map, or a list of maps.
fn children<'n>(reader: &mut YamlReader, folder: &'n YamlNode) -> Vec<ListedRule<'n>> {
    let Some(data) = value_of(folder, "data") else { return Vec::new() };
    let (maps, is_numbered) = match &data.value {
        Yaml::List(items) => (&items[..], true),
        _ => (std::slice::from_ref(data), false),
    };
    let mut listed = Vec::new();
    for map in maps {
        let Yaml::Map(pairs) = &map.value else { continue };
        for (key, rule) in pairs {
            // A numbered case may have no name.
            let name = reader.text(key).unwrap_or_default();
            let name = name.strip_suffix(".in").unwrap_or(&name).to_owned();
            listed.push(ListedRule { name, is_numbered, key, rule });
        }
    }
    listed
}

/// How many cases a rule makes; `None` if it describes a folder.
fn case_count(reader: &mut YamlReader, rule: &YamlNode) -> Option<usize> {
    if matches!(rule.value, Yaml::Map(_)) && CASE_KEYS.iter().all(|key| value_of(rule, key).is_none()) {
        return None;
    }
    // A sample that is only shown in the statement has no input.
    let has_key = |key: &&str| value_of(rule, key).is_some();
    let is_only_shown = ["interaction", "in.statement", "in.download"].iter().any(has_key)
        && !["generate", "copy", "input", "in"].iter().any(has_key);
    if is_only_shown {
        return Some(0);
    }
    let Some(count) = value_of(rule, "count") else { return Some(1) };
    if let Yaml::List(values) = &count.value {
        return Some(values.len());
    }
    Some(reader.text(count).and_then(|text| parse_count(&text)).unwrap_or(1))
}

/// Reads `5`, or a range such as `-2..=2`.
fn parse_count(text: &str) -> Option<usize> {
    let count = match text.split_once("..=") {
        Some((low, high)) => i64::from(high.parse::<i32>().ok()?) - i64::from(low.parse::<i32>().ok()?) + 1,
        None => text.parse::<i32>().ok()?.into(),
    };
    count.try_into().ok()
}

fn value_of<'n>(map: &'n YamlNode, wanted: &str) -> Option<&'n YamlNode> {
    let Yaml::Map(pairs) = &map.value else { return None };
    let is_wanted = |key: &YamlNode| matches!(&key.value, Yaml::Text(name) if name == wanted);
    pairs.iter().find(|(key, _)| is_wanted(key)).map(|(_, value)| value)
}
