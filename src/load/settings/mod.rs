//! `judge.toml` and the user's own `config.toml`: finding them, and reading their top level.
//!
//! A bad key is reported and then counts as absent, so that one run shows all of the file's mistakes. Nothing is
//! judged under settings that have one.

mod answer;
mod description;
mod expect;
mod grader;
mod group;
mod language;
mod problem;

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet};
use toml::de::DeTable;

use super::document::{Reported, TomlNode, TomlReader};
use super::{CheckerChoice, Options, parse_tool};
use crate::diag::{Diagnostic, Source};
use crate::model::{Define, LanguageTables, Problem, Protocol, Solver, Tool};
use crate::model::{name_key, parse_duration, parse_size, parse_tolerance};
use crate::paths;

pub const FILE_NAME: &str = "judge.toml";

const OPTION_KEYS: [&str; 11] = [
    "time_limit",
    "memory_limit",
    "output_limit",
    "checker",
    "tolerance",
    "ignore_case",
    "interactor",
    "protocol",
    "pairs",
    "io",
    "defines",
];

/// What `judge.toml` and the built-in problems declare.
#[derive(Debug, Default)]
pub struct Settings {
    pub file: Option<PathBuf>,
    /// The user's own `config.toml`, if there is one.
    pub user_file: Option<PathBuf>,
    /// The folder that paths in the file are relative to; empty for the current one.
    pub root: PathBuf,
    pub options: Options,
    pub ignore: GlobSet,
    /// Each with the options of its own table.
    pub problems: Vec<(Problem, Options)>,
    pub languages: LanguageTables,
}

impl Settings {
    /// The nearest `judge.toml` at or above `near`, else at or above the current folder.
    pub fn find(near: Option<&Path>) -> Option<PathBuf> {
        let at_or_above = |start: &Path| {
            let found =
                paths::absolute(start).ancestors().find_map(|folder| paths::entry_named(folder, FILE_NAME));
            found.map(|file| paths::from_current_folder(&file))
        };
        near.and_then(at_or_above).or_else(|| at_or_above(Path::new(".")))
    }

    /// Where the user's own settings for every project are, or would be.
    pub fn user_file_place() -> Option<PathBuf> {
        Some(paths::user_folder("XDG_CONFIG_HOME", ".config")?.join("config.toml"))
    }

    /// The settings are whole only if no diagnostic is an error.
    pub fn load(file: Option<PathBuf>, solvers: &[Solver], diagnostics: &mut Vec<Diagnostic>) -> Self {
        let root = file.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).to_owned();
        let mut settings = Self { file, root, ..Self::default() };
        for solver in solvers {
            match problem::built_in(solver) {
                Ok(_) if settings.position(&solver.name).is_some() => {
                    diagnostics.push(Diagnostic::error(format!("two solvers are named `{}`", solver.name)));
                }
                Ok(problem) => settings.problems.push((problem, Options::default())),
                Err(cause) => {
                    diagnostics.push(Diagnostic::error(format!("solver `{}`: {cause}", solver.name)))
                }
            }
        }
        if let Some(file) = Self::user_file_place().filter(|file| file.exists()) {
            read_file(&file, diagnostics, |reader, table| settings.read_users_own(reader, table));
            settings.user_file = Some(file);
        }
        if let Some(file) = settings.file.clone() {
            read_file(&file, diagnostics, |reader, table| settings.read(reader, table));
        }
        settings
    }

    fn position(&self, name: &str) -> Option<usize> {
        let key = name_key(name);
        self.problems.iter().position(|(problem, _)| name_key(&problem.name) == key)
    }

    fn read(&mut self, reader: &mut TomlReader, table: &DeTable) {
        let _ = reader.only(table, "key", &[&OPTION_KEYS[..], &["ignore", "problems", "languages"]].concat());
        self.options = self.read_options(reader, table);
        self.ignore = lenient(reader.optional(table, "ignore", read_globs)).unwrap_or_default();
        if let Some(problems) = lenient(reader.optional(table, "problems", TomlReader::table)) {
            self.read_problems(reader, problems);
        }
        self.languages.project = language::read_all(reader, table);
    }

    /// Limits and checkers stay with the project, so that it is judged alike by everyone who has it.
    fn read_users_own(&mut self, reader: &mut TomlReader, table: &DeTable) {
        let _ = reader.only(table, "key", &["languages"]);
        self.languages.user = language::read_all(reader, table);
    }

    fn read_options(&self, reader: &mut TomlReader, table: &DeTable) -> Options {
        let checker = |text: &str| CheckerChoice::parse(text, |path| self.existing(path));
        let protocol = |text: &str| match text.to_lowercase().as_str() {
            "testlib" => Ok(Protocol::Testlib),
            "kattis" => Ok(Protocol::Kattis),
            "cms" => Ok(Protocol::Cms),
            _ => Err("expected `testlib`, `kattis` or `cms`".to_owned()),
        };
        Options {
            students_work: None,
            time_limit: setting(reader, table, "time_limit", parse_duration),
            memory_limit: setting(reader, table, "memory_limit", parse_size),
            output_limit: setting(reader, table, "output_limit", parse_size),
            checker: setting(reader, table, "checker", checker),
            tolerance: setting(reader, table, "tolerance", parse_tolerance),
            ignore_case: lenient(reader.optional(table, "ignore_case", TomlReader::boolean)),
            interactor: setting(reader, table, "interactor", |text| Ok(self.path(text).into())),
            protocol: setting(reader, table, "protocol", protocol),
            pairs: setting(reader, table, "pairs", str::parse),
            named_files: setting(reader, table, "io", str::parse),
            defines: lenient(reader.optional(table, "defines", read_defines)).unwrap_or_default(),
        }
    }

    /// A program need not exist until it is run: one problem's missing file must not stop the others.
    fn path(&self, text: &str) -> PathBuf {
        paths::beside(&self.root, text)
    }

    fn existing(&self, text: &str) -> Result<PathBuf, String> {
        let path = self.path(text);
        let is_a_bare_word = !text.contains(['.', '/']);
        if is_a_bare_word && !path.exists() { Err(format!("there is no file `{text}`")) } else { Ok(path) }
    }

    fn tool(&self, text: &str) -> Result<Tool, String> {
        parse_tool(text, &self.root)
    }
}

/// Has `read` take the file's top-level table, and reports the mistakes in the order of their lines.
fn read_file(file: &Path, diagnostics: &mut Vec<Diagnostic>, read: impl FnOnce(&mut TomlReader, &DeTable)) {
    let source = match Source::read(file, diagnostics) {
        Ok(source) => source,
        Err(unreadable) => return diagnostics.push(unreadable),
    };
    let mut reader = TomlReader::new(&source);
    if let Ok(table) = reader.parse() {
        read(&mut reader, &table);
    }
    reader.diagnostics.sort_by_key(Diagnostic::line);
    diagnostics.append(&mut reader.diagnostics);
}

/// A bad key counts as absent, so that the rest is still checked. It has been reported.
fn lenient<T>(read: Result<Option<T>, Reported>) -> Option<T> {
    read.ok().flatten()
}

fn setting<T>(
    reader: &mut TomlReader,
    table: &DeTable,
    key: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Option<T> {
    lenient(reader.optional(table, key, |reader, node| reader.parsed(node, parse)))
}

fn read_defines(reader: &mut TomlReader, node: &TomlNode) -> Result<Vec<Define>, Reported> {
    let defines = reader.strings(node)?.iter().map(|text| text.parse()).collect();
    reader.at(node, defines)
}

fn read_globs(reader: &mut TomlReader, node: &TomlNode) -> Result<GlobSet, Reported> {
    let compile = |patterns: Vec<String>| {
        let mut set = GlobSet::builder();
        for pattern in patterns {
            let pattern = pattern.trim_start_matches("./").trim_end_matches('/');
            set.add(GlobBuilder::new(pattern).literal_separator(true).build()?);
        }
        set.build()
    };
    let compiled = compile(reader.strings(node)?);
    reader.at(node, compiled.map_err(|error| error.to_string()))
}
