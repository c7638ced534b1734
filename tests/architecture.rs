//! The table of modules in `docs/architecture.md` is what the code does.

mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex::Regex;
use support::repo;

type Names = BTreeSet<String>;

/// The line of the table that parts the modules which any later one may import from the rest.
const LAST_BASE_MODULE: &str = "model";

/// Each row's module and what it says that module imports, in the table's order.
fn documented() -> Vec<(String, Names)> {
    let page = fs::read_to_string(repo("docs/architecture.md")).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with("Modules")).unwrap();
    let row = Regex::new(r"(?m)^\| `(\w+)` \|.*\|(.*)\|$").unwrap();
    let names = |cell: &str| cell.split('`').skip(1).step_by(2).map(String::from).collect();
    row.captures_iter(section).map(|row| (row[1].to_owned(), names(&row[2]))).collect()
}

/// The code of a file or a folder, less its comments and tests.
fn code_of(path: &Path) -> String {
    let files = walkdir::WalkDir::new(path).into_iter().map(|entry| entry.unwrap().into_path());
    let mut code = String::new();
    for file in files.filter(|file| file.extension() == Some("rs".as_ref())) {
        if file.iter().any(|part| part == "harness") || file.ends_with("tests.rs") {
            continue;
        }
        let text = fs::read_to_string(file).unwrap();
        let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        code.extend(product.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")));
    }
    code
}

/// The modules that code names after `crate::`, alone or in braces.
fn imports_of(code: &str) -> Names {
    let path = Regex::new(r"\bcrate::(\w+|\{[^;]*\})").unwrap();
    let word = Regex::new(r"\w+").unwrap();
    let paths = path.captures_iter(code).map(|path| path.get(1).unwrap().as_str());
    paths.flat_map(|path| word.find_iter(path)).map(|name| name.as_str().to_owned()).collect()
}

/// Each module of the library, and the others that it imports.
fn actual() -> BTreeMap<String, Names> {
    let mut modules = BTreeMap::new();
    for path in repo("src").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        if !["lib", "main", "fuzz"].contains(&name) {
            modules.insert(name.to_owned(), imports_of(&code_of(&path)));
        }
    }
    for (name, imports) in &mut modules {
        imports.remove(name);
    }
    modules
}

#[test]
fn the_table_has_every_module_with_exactly_its_imports() {
    let (table, mut actual) = (documented(), actual());
    let base = &table[..=table.iter().position(|(name, _)| name == LAST_BASE_MODULE).unwrap()];
    for (position, (name, documented)) in table.iter().enumerate() {
        let mut imports = actual.remove(name).unwrap_or_else(|| panic!("there is no module `{name}`"));
        if position >= base.len() {
            imports.retain(|import| base.iter().all(|(name, _)| name != import));
        }
        assert_eq!(&imports, documented, "what `{name}` imports, and what the table says");
    }
    assert!(actual.is_empty(), "not in the table: {:?}", actual.keys());
}

#[test]
fn a_module_imports_only_those_above_it_in_the_table() {
    let mut above = Names::new();
    for (name, imports) in documented() {
        assert!(imports.is_subset(&above), "`{name}` imports {:?}", imports.difference(&above));
        above.insert(name);
    }
    assert!(above.contains("cli"));
}
