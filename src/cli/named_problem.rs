//! The PROBLEM of `stress`, `draw`, `try` and `add`: a name, a path that a run would take for one problem, or a
//! source file, which is then the solution.
//!
//! The problem comes from the same loader as a run's does, so it has the same settings, and a case that is saved
//! for it is one that such a run finds.

use std::path::{Path, PathBuf};

use super::context::Context;
use super::flags::Judging;
use super::scope::is_source;
use crate::diag::Diagnostic;
use crate::engine::{Engine, Halt, Policy};
use crate::load::{Catalog, Loaded, Options, SolutionPath, Target};
use crate::model::{Case, Interface, Problem, name_key, slug, snake_case};
use crate::package::{self, Location};
use crate::paths;
use crate::plan::{self, Unmatched};
use crate::stress::{self, CaseFolder};
use crate::time_limit::{self, Conditions};
use crate::workspace::Workspace;

pub struct NamedProblem {
    pub workspace: Workspace,
    pub problem: Problem,
    /// Where its new cases go.
    pub folder: CaseFolder,
    /// The source file that stood in its place, which is now its solution.
    pub source: Option<PathBuf>,
    /// Where its cases are.
    targets: Vec<Target>,
}

#[derive(Default)]
pub struct ProblemCases {
    pub cases: Vec<Case>,
    /// Every file that holds a case or an answer.
    pub files: Vec<PathBuf>,
}

/// What becomes of a name that neither a table nor a folder of cases has.
#[derive(Clone, Copy, PartialEq)]
pub enum UnknownName {
    Refused,
    /// It is a new problem on standard input.
    Taken,
    /// A name is refused, but a source file needs no problem.
    TakenIfSource,
}

impl NamedProblem {
    pub fn find(
        argument: &str,
        unknown: UnknownName,
        flags: Options,
        context: &Context,
    ) -> Result<Self, Halt> {
        let path = Target::from(PathBuf::from(argument)).path;
        if is_meant_as_path(&path, context) {
            let workspace = context.workspace(Some(&path), flags)?;
            if is_source(&path, &workspace) {
                return Self::of_source(workspace, path, unknown, context);
            }
            return Self::at_path(workspace, &path, unknown, context);
        }
        let workspace = context.workspace(None, flags)?;
        if workspace.languages.recognises(&path) && workspace.catalog.find(argument).is_none() {
            return Err(Diagnostic::error("there is no such file").in_file(&path).into());
        }
        Self::by_name_or_folder(workspace, argument, unknown, context)
    }

    fn of_source(
        workspace: Workspace,
        source: PathBuf,
        unknown: UnknownName,
        context: &Context,
    ) -> Result<Self, Halt> {
        let needs_no_problem = unknown == UnknownName::TakenIfSource;
        let is_plain =
            |name| workspace.catalog.find(name).is_none_or(|problem| problem.interface == Interface::Stdio);
        let mut named = match plan::problem_of(&source, &workspace) {
            // It may as well be a scratch file, whose input that problem would refuse.
            Ok(found) if needs_no_problem && found.is_only_choice && is_plain(&found.name) => {
                Self::of_no_problem(workspace, &source)
            }
            Ok(found) => {
                found.note.iter().for_each(|note| context.console.diagnose(note));
                match &found.folder {
                    Some(folder) => Self::at_path(workspace, folder, UnknownName::Taken, context)?,
                    None => Self::by_name_or_folder(workspace, &found.name, unknown, context)?,
                }
            }
            Err(Unmatched::Nothing(_)) if unknown != UnknownName::Refused => {
                Self::of_no_problem(workspace, &source)
            }
            Err(Unmatched::Nothing(error) | Unmatched::InDoubt(error)) => {
                return Err(error
                    .help("name the problem in its place, and give this file with `--solution`")
                    .into());
            }
        };
        named.problem.solution = Some(source.clone());
        Ok(Self { source: Some(source), ..named })
    }

    /// A new problem on standard input, named after the file.
    fn of_no_problem(workspace: Workspace, source: &Path) -> Self {
        let name = slug(&paths::stem(source));
        let problem = workspace.catalog.undeclared(if name.is_empty() { "task" } else { &name });
        Self::in_cases_folder(workspace, problem)
    }

    fn in_cases_folder(workspace: Workspace, problem: Problem) -> Self {
        let folder = CaseFolder::CaseFiles(own_folder(&workspace, &problem));
        Self { targets: vec![workspace.cases_folder().into()], workspace, problem, folder, source: None }
    }

    fn by_name_or_folder(
        workspace: Workspace,
        argument: &str,
        unknown: UnknownName,
        context: &Context,
    ) -> Result<Self, Halt> {
        let is_declared = workspace.catalog.find(argument).is_some();
        let folders = [argument, &snake_case(argument)].map(|name| workspace.cases_folder().join(name));
        let tells_the_problem = |folder: &PathBuf| {
            if is_declared { package::root_around(folder).is_some() } else { folder.is_dir() }
        };
        match folders.into_iter().find(tells_the_problem) {
            Some(folder) if is_name(argument) => Self::at_path(workspace, &folder, unknown, context),
            _ => Self::by_name(workspace, argument, unknown),
        }
    }

    fn by_name(workspace: Workspace, name: &str, unknown: UnknownName) -> Result<Self, Halt> {
        let problem = match workspace.catalog.find(name) {
            Some(problem) => problem.clone(),
            None if name.contains('/') => {
                return Err(Diagnostic::error("there is no such problem or path")
                    .in_file(Path::new(name))
                    .into());
            }
            None if unknown == UnknownName::Taken && is_name(name) => workspace.catalog.undeclared(name),
            None => {
                let mut unknown = workspace.catalog.unknown(name, &[]);
                unknown
                    .help
                    .get_or_insert_with(|| format!("declare it with `[problems.{name}]` in judge.toml"));
                return Err(unknown.into());
            }
        };
        Ok(Self::in_cases_folder(workspace, problem))
    }

    fn at_path(
        workspace: Workspace,
        path: &Path,
        unknown: UnknownName,
        context: &Context,
    ) -> Result<Self, Halt> {
        let package = package::root_around(path);
        let path = package.as_deref().unwrap_or(path);
        let Loaded { mut suites, diagnostics, .. } = load(&workspace, &[path.to_owned().into()], context);
        let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let folder_name =
            paths::absolute(folder).file_name().unwrap_or_default().to_string_lossy().into_owned();
        if suites.len() > 1 {
            let names: Vec<_> = suites.iter().map(|suite| suite.problem.name.as_str()).collect();
            let error = Diagnostic::error(format!("this holds several problems: {}", names.join(", ")));
            return Err(error.in_file(path).help("name one of them").into());
        }
        let Some(suite) = suites.pop() else {
            // With its tests unread, there would be nothing to check a reference on.
            let is_about_a_file =
                |diagnostic: &&Diagnostic| diagnostic.file.as_deref().is_some_and(Path::is_file);
            if package.is_some() || diagnostics.iter().filter(is_about_a_file).any(Diagnostic::is_error) {
                return Err(Halt::Errors(diagnostics));
            }
            for warning in diagnostics.iter().filter(is_about_a_file) {
                context.console.diagnose(warning);
            }
            return Self::by_name(workspace, &folder_name, unknown);
        };

        let mut problem = suite.problem;
        let own_folder = own_folder(&workspace, &problem);
        let mut targets = vec![Target::from(path.to_owned())];
        let folder = if let Some(package) = package.as_deref().and_then(Location::at_root) {
            add_programs_of_table(&mut problem, &workspace.catalog);
            // The last case is a secret one, of the group with the fewest constraints.
            let beside_last = suite.cases.last().and_then(|case| case.file.parent());
            let secret = package.folder_of_new_cases();
            CaseFolder::Pairs(
                beside_last
                    .filter(|folder| folder.starts_with(&secret))
                    .map_or(secret.clone(), Path::to_owned),
            )
        } else if paths::absolute(&own_folder).starts_with(paths::absolute(folder)) && own_folder.exists() {
            targets.push(workspace.cases_folder().into());
            CaseFolder::CaseFiles(own_folder)
        } else if problem.is_undeclared && name_key(&problem.name) == name_key(&folder_name) {
            targets = vec![folder.to_owned().into()];
            CaseFolder::Pairs(folder.to_owned())
        } else {
            let folder = if path.is_dir() { path.to_owned() } else { own_folder };
            targets.extend([workspace.cases_folder().into(), folder.clone().into()]);
            CaseFolder::CaseFiles(folder)
        };
        Ok(Self { workspace, problem, folder, source: None, targets })
    }

    /// The references that were `given`. For a problem that has none at all: the slow solutions beside its own.
    pub fn references(&self, given: &[PathBuf], context: &Context) -> Vec<PathBuf> {
        let problem = &self.problem;
        let has_any = !given.is_empty() || problem.reference.is_some() || problem.has_built_in;
        match &problem.solution {
            Some(solution) if !has_any && problem.interface.needs_answer() => {
                let found = plan::slow_solutions_beside(solution, &self.workspace.languages);
                for file in &found {
                    let note =
                        format!("taking {} as a reference, as it lies beside the solution", file.display());
                    context.console.diagnose(&Diagnostic::note(note));
                }
                found
            }
            _ => given.to_vec(),
        }
    }

    /// Its sound cases, as they are on disk now. Bad files are for `run` and `check` to report.
    pub fn cases(&self, context: &Context) -> ProblemCases {
        let Loaded { suites, files, .. } = load(&self.workspace, &self.targets, context);
        let own =
            suites.into_iter().find(|suite| name_key(&suite.problem.name) == name_key(&self.problem.name));
        let mut cases = own.map_or(Vec::new(), |suite| suite.cases);
        if let Some(unshipped) = &self.problem.unshipped {
            unshipped.keep_shipped(&mut cases);
        }
        ProblemCases { cases, files }
    }

    /// An engine whose solutions can read neither the problem's programs and cases nor these other files.
    pub fn engine(&self, secrets: &[PathBuf], judging: &Judging, context: &Context) -> Result<Engine, Halt> {
        let cases = self.workspace.cases_folder();
        let secrets = secrets.iter().chain([&cases]).map(PathBuf::as_path).chain(self.problem.programs());
        context.engine(&self.workspace, judging, secrets)
    }

    /// Gives a package that states no time limit the one that a run would infer.
    pub fn settle_time_limit(
        &mut self,
        engine: &mut Engine,
        judging: &Judging,
        context: &Context,
    ) -> Result<(), Halt> {
        let conditions = Conditions {
            languages: &self.workspace.settings.languages,
            flags: judging.to_args(),
            policy: Policy { fresh: judging.fresh, ..Policy::default() },
        };
        time_limit::settle(&mut self.problem, engine, &conditions, |note| context.console.diagnose(&note))
    }

    /// Call before a case is saved, so that its file names a problem that is known.
    pub fn declare_if_new(&self, context: &Context) -> Result<(), Diagnostic> {
        if !self.problem.is_undeclared || matches!(self.folder, CaseFolder::Pairs(_)) {
            return Ok(());
        }
        let (name, file) = (&self.problem.name, self.workspace.settings_file());
        let usual = Catalog::new(&self.workspace.settings, Options::default()).undeclared(name);
        stress::declare(&file, &self.problem, &usual)?;
        context.console.diagnose(&Diagnostic::note(format!("added a table for {name}")).in_file(&file));
        Ok(())
    }
}

/// A bare word is a problem's name before it is a path, unless the path is a package.
fn is_meant_as_path(path: &Path, context: &Context) -> bool {
    if !path.exists() {
        return false;
    }
    let word = path.to_string_lossy();
    if !is_name(&word) || package::root_around(path).is_some() {
        return true;
    }
    !context.declares(&word) && (path.is_dir() || path.extension().is_some())
}

fn is_name(word: &str) -> bool {
    word.contains(char::is_alphanumeric) && !word.contains('/')
}

fn own_folder(workspace: &Workspace, problem: &Problem) -> PathBuf {
    workspace.cases_folder().join(snake_case(&problem.name))
}

/// Loads as a run with `--solution` does, in which cases need not belong to a declared problem.
fn load(workspace: &Workspace, targets: &[Target], context: &Context) -> Loaded {
    let any_solution = SolutionPath { path: PathBuf::new(), folder: None };
    workspace.load(targets, &[any_solution], false, context.jobs)
}

/// A package has no place for these, so a table of its name may give them.
fn add_programs_of_table(problem: &mut Problem, catalog: &Catalog) {
    if let Some(table) = catalog.find(&problem.name) {
        problem.reference = table.reference.clone().or(problem.reference.take());
        problem.generator.clone_from(&table.generator);
        problem.validators.extend_from_slice(&table.validators);
    }
}
