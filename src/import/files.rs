//! What one statement adds to a project: a table in `judge.toml`, its examples, and perhaps a stub.
//!
//! All of it is planned before anything is written, so that a refusal leaves no file behind and a dry run shows
//! exactly what a real one writes.

use std::path::{Component, Path, PathBuf};

use bytesize::MIB;

use super::statement::{Acceptance, StatedInput, StatedInterface, Statement};
use super::{StubLanguage, stdio};
use crate::diag::Diagnostic;
use crate::edit::{self, NewCase, NewProblem};
use crate::model::{Problem, Signature, Value, slug};
use crate::paths::absolute;
use crate::text::counted;

/// Where a problem goes.
pub struct ImportTarget<'a> {
    pub name: &'a str,
    /// Whether the user gave the name, and so means any problem that has it already.
    pub is_named_by_user: bool,
    /// The problem that has this name already.
    pub namesake: Option<&'a Problem>,
    /// The folder that paths in the settings start from.
    pub root: &'a Path,
    pub settings_file: PathBuf,
    pub case_file: PathBuf,
    /// The user's own solution, from the current folder.
    pub solution: Option<&'a Path>,
}

pub struct Files {
    settings_file: PathBuf,
    table: NewProblem,
    case_file: PathBuf,
    cases: Vec<NewCase>,
    stub: Option<(PathBuf, String)>,
    /// The user's own choice of `solution`, which stays in force over the stub.
    other_solution: Option<PathBuf>,
}

impl Files {
    pub fn plan(
        statement: &Statement,
        to: ImportTarget,
        language: Option<StubLanguage>,
    ) -> Result<Self, Diagnostic> {
        refuse_another_problem(statement, &to)?;
        let (mut solution, mut stub, mut other_solution) = (None, None, None);
        if let Some(path) = to.solution {
            let is_other = |own: &PathBuf| absolute(own) != absolute(path);
            other_solution = to.namesake.and_then(|known| known.solution.clone()).filter(is_other);
            solution = Some(from_root(path, to.root));
        } else if let Some(language) = language {
            let code = match &statement.interface {
                StatedInterface::Call(signature) => {
                    language.stub(to.name, signature).map_err(Diagnostic::error)?
                }
                StatedInterface::Stdio | StatedInterface::Interactive => stdio::stub(language).to_owned(),
            };
            let relative = format!("solutions/{}.{}", to.name, language.extension());
            let path = to.root.join(&relative);
            other_solution = to.namesake.and_then(|known| known.solution.clone()).filter(|own| *own != path);
            (solution, stub) = (Some(relative), Some((path, code)));
        }
        Ok(Self {
            table: table(statement, &to, solution),
            settings_file: to.settings_file,
            case_file: to.case_file,
            cases: statement.examples.clone(),
            stub,
            other_solution,
        })
    }

    /// Each file, with the text that it gets if it is new.
    pub fn texts(&self) -> Vec<(&Path, String)> {
        let mut texts = vec![(self.settings_file.as_path(), edit::render_problem(&self.table))];
        if !self.cases.is_empty() {
            texts.push((&self.case_file, edit::render_cases(&self.table.name, &self.cases)));
        }
        if let Some((path, code)) = &self.stub {
            texts.push((path, code.clone()));
        }
        texts
    }

    /// Adds what the files lack, and reports of each whether it changed. Gives what the user should know then.
    pub fn write(&self, report: impl Fn(&Path, bool)) -> Result<Vec<Diagnostic>, Diagnostic> {
        // The table goes first: it is what refuses a namesake that this same run has imported.
        let is_new = edit::add_problem(&self.settings_file, &self.table)?;
        report(&self.settings_file, is_new);
        if !self.cases.is_empty() {
            report(&self.case_file, edit::add_cases(&self.case_file, &self.table.name, &self.cases)? > 0);
        }
        if let Some((path, code)) = &self.stub {
            report(path, edit::create(path, code)?);
        }

        let mut notes = Vec::new();
        if is_new && !self.table.unread.is_empty() {
            let unread = counted(self.table.unread.len(), "constraint");
            notes.push(Diagnostic::note(format!("{unread} not understood; see `unread` in judge.toml")));
        }
        if let Some(other) = &self.other_solution {
            let note = Diagnostic::note(format!("the problem's `solution` is still {}", other.display()));
            notes.push(note.help("change it in judge.toml, or name the new one with `--solution`"));
        }
        Ok(notes)
    }
}

/// A path as the settings spell it.
fn from_root(path: &Path, root: &Path) -> String {
    // The file itself may be a link, and keeps its own name.
    let [folder, root] =
        [path.parent().unwrap_or(path), root].map(|folder| absolute(&Path::new(".").join(folder)));
    let shared = folder.components().zip(root.components()).take_while(|(one, other)| one == other).count();
    let up = root.components().skip(shared).map(|_| Component::ParentDir);
    let relative: PathBuf = up.chain(folder.components().skip(shared)).collect();
    relative.join(path.file_name().unwrap_or_default()).to_string_lossy().into_owned()
}

/// Reads the value of `--name`. A name becomes part of paths, so it is one plain word.
pub fn parse_name(name: &str) -> Result<String, String> {
    const LONGEST: usize = 100;
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
    if is_plain && name.starts_with(char::is_alphanumeric) && name.len() <= LONGEST {
        Ok(name.to_owned())
    } else {
        Err(format!("expected up to {LONGEST} letters, digits, `_` and `-`, such as `TwoSum`"))
    }
}

impl Statement {
    /// The statement's own name, or else that of the file that it was read from.
    pub fn name_or_that_of(&self, file: &Path) -> Result<String, Diagnostic> {
        let of_file = || Some(slug(file.file_stem()?.to_str()?)).filter(|stem| !stem.is_empty());
        self.name.clone().or_else(of_file).ok_or_else(|| {
            Diagnostic::error("this statement has no title to name its problem by")
                .help("give it one with `--name`")
        })
    }
}

/// Adding one problem's examples to another would fail its right solutions.
fn refuse_another_problem(statement: &Statement, to: &ImportTarget) -> Result<(), Diagnostic> {
    let name = to.name;
    let known_signature = to.namesake.and_then(|known| known.interface.signature());
    let refusal = match (&statement.interface, known_signature) {
        (StatedInterface::Call(signature), Some(other)) if signature != other => {
            Diagnostic::error(format!("`{name}` is already known, with another signature: `{other}`"))
                .help(format!("this statement has `{signature}`; import it into another project"))
        }
        (StatedInterface::Stdio | StatedInterface::Interactive, Some(other)) => {
            Diagnostic::error(format!("`{name}` is already known, with the signature `{other}`"))
                .help("this statement reads standard input; give it another name with `--name`")
        }
        // Titles repeat, and only the examples can tell two such problems apart.
        (StatedInterface::Stdio, None)
            if !to.is_named_by_user && edit::has_only_others(&to.case_file, &statement.examples)? =>
        {
            Diagnostic::error(format!("`{name}` is already known, with other examples")).help(format!(
                "give this problem another name with `--name`, or add to that one with `--name {name}`"
            ))
        }
        _ => return Ok(()),
    };
    Err(refusal)
}

fn table(statement: &Statement, to: &ImportTarget, solution: Option<String>) -> NewProblem {
    // A built-in problem has all of its constraints already.
    let is_built_in = to.namesake.is_some_and(|known| known.has_built_in);
    let StatedInput { format, params, rules, unread, .. } =
        if is_built_in { StatedInput::default() } else { statement.description.clone() };
    let Acceptance { tolerance, ignore_case, order, several_answers } = statement.acceptance;

    let mut keys = Vec::new();
    if let StatedInterface::Call(signature) = &statement.interface {
        keys.push(("signature", Value::Str(signature.to_string())));
        let by_default = signature.to_string().parse::<Signature>().ok().and_then(|plain| plain.mutates);
        if let Some(changed) = signature.mutates.filter(|changed| Some(*changed) != by_default) {
            keys.push(("mutates", Value::Str(signature.params[changed].name.clone())));
        }
    }
    if let Some(solution) = solution {
        keys.push(("solution", Value::Str(solution)));
    }
    if let Some(time) = statement.time_limit {
        keys.push(("time_limit", Value::Str(format!("{}s", time.as_secs_f64()))));
    }
    if let Some(bytes) = statement.memory_limit {
        keys.push(("memory_limit", Value::Str(format!("{}MiB", bytes as f64 / MIB as f64))));
    }
    if let Some(tolerance) = tolerance {
        keys.push(("tolerance", Value::Double(tolerance)));
    }
    if ignore_case {
        keys.push(("ignore_case", Value::Bool(true)));
    }
    if let Some(order) = order {
        keys.push(("order", Value::Str(order.to_owned())));
    }
    if several_answers {
        keys.push(("several_answers", Value::Bool(true)));
    }
    if let Some(format) = format {
        let has_one_line = format.lines().count() == 1;
        let line_end = if has_one_line { "" } else { "\n" };
        keys.push(("format", Value::Str(format!("{}{line_end}", format.trim_end()))));
    }
    if !rules.is_empty() {
        keys.push(("rules", Value::Array(rules.into_iter().map(Value::Str).collect())));
    }
    if !statement.constants.is_empty() {
        keys.push(("constants", Value::Array(statement.constants.clone())));
    }
    NewProblem { name: to.name.to_owned(), keys, params, unread }
}
