//! What the PATHs of a command stand for.
//!
//! A PATH is usually cases. A source file in its place is a solution, and where nothing else says which cases are
//! meant, it finds its own problem.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::context::Context;
use super::flags::Paths;
use crate::diag::Diagnostic;
use crate::engine::Halt;
use crate::load::{Loaded, Options, SolutionPath, Target};
use crate::model::Problem;
use crate::plan::{self, ProblemMatch, Unmatched};
use crate::workspace::Workspace;

/// The cases, solutions and problems that a command is about.
#[derive(Default)]
pub struct Scope {
    pub targets: Vec<Target>,
    /// The source files among the PATHs.
    pub sources: Vec<PathBuf>,
    /// The problem of each one that had to find its own.
    pub matched: HashMap<PathBuf, String>,
    /// Only these problems, if there are any.
    pub problems: Vec<String>,
    notes: Vec<Diagnostic>,
}

impl Scope {
    /// Reads the settings, and by them the PATHs. `problems` are those of `--problem`.
    pub fn read(
        paths: &Paths,
        problems: &[String],
        flags: Options,
        context: &Context,
    ) -> Result<(Workspace, Self), Halt> {
        let mut workspace = context.workspace(Some(&paths.first()), flags.clone())?;
        let scope = Self::new(paths, problems, &workspace)?;
        // The settings are those of the first cases that were named, wherever a solution before them lies.
        if scope.sources.contains(&paths.first())
            && let Some(cases) = paths.given().iter().find(|path| !scope.sources.contains(path))
        {
            workspace = context.workspace(Some(&Target::from(cases.clone()).path), flags)?;
        }
        scope.notes.iter().for_each(|note| context.console.diagnose(note));
        Ok((workspace, scope))
    }

    pub fn new(paths: &Paths, problems: &[String], workspace: &Workspace) -> Result<Self, Halt> {
        let (sources, cases): (Vec<_>, Vec<_>) =
            paths.given().iter().cloned().partition(|path| is_source(path, workspace));
        let mut scope = Self { sources, problems: problems.to_vec(), ..Self::default() };
        if scope.sources.is_empty() {
            scope.targets = paths.targets(&workspace.settings.root);
        } else if !cases.is_empty() {
            scope.targets = cases.into_iter().map(Target::from).collect();
        } else if !problems.is_empty() {
            scope.targets = vec![workspace.cases_folder().into()];
        } else {
            scope.find_problems(workspace)?;
        }
        Ok(scope)
    }

    /// Loads the cases for a command that runs no solution.
    pub fn load(&self, workspace: &Workspace, context: &Context) -> Loaded {
        self.load_as(false, workspace, context)
    }

    pub fn load_with_unanswered(&self, workspace: &Workspace, context: &Context) -> Loaded {
        self.load(workspace, context).with_unanswered(|| self.load_as(true, workspace, context))
    }

    fn load_as(&self, blessing: bool, workspace: &Workspace, context: &Context) -> Loaded {
        let as_solution = |path: &PathBuf| SolutionPath { path: path.clone(), folder: None };
        let sources: Vec<_> = self.sources.iter().map(as_solution).collect();
        let mut loaded = workspace.load(&self.targets, &sources, blessing, context.jobs);
        plan::keep_problems(&self.problems, &workspace.catalog, &mut loaded);
        loaded
    }

    /// Whether this is one of the problems that were meant.
    pub fn covers(&self, problem: &Problem) -> bool {
        self.sources.is_empty() || self.matched.values().any(|name| *name == problem.name)
    }

    fn find_problems(&mut self, workspace: &Workspace) -> Result<(), Halt> {
        let (mut own_folders, mut shared_folders, mut errors) = (Vec::new(), Vec::new(), Vec::new());
        for source in &self.sources {
            match plan::problem_of(source, workspace) {
                Ok(ProblemMatch { name, folder, note, .. }) => {
                    match folder {
                        Some(folder) => own_folders.push(folder),
                        None => shared_folders.extend(plan::case_folders(source, workspace)),
                    }
                    self.matched.insert(source.clone(), name);
                    self.notes.extend(note);
                }
                Err(Unmatched::Nothing(error) | Unmatched::InDoubt(error)) => {
                    errors.push(error.help("choose with `--problem`, or give the cases as another PATH"));
                }
            }
        }
        if !errors.is_empty() {
            return Err(Halt::Errors(errors));
        }
        // A case of a declared problem may lie anywhere in `cases/`, among those of the others.
        if !shared_folders.is_empty() || own_folders.is_empty() {
            self.problems = self.sources.iter().map(|source| self.matched[source].clone()).collect();
        }
        self.targets = own_folders.into_iter().chain(shared_folders).map(Target::from).collect();
        Ok(())
    }
}

/// Whether the path is a file in a known language. A test's input may look like one, and stays a case.
pub fn is_source(path: &Path, workspace: &Workspace) -> bool {
    if !path.is_file() || !workspace.languages.recognises(path) {
        return false;
    }
    let any_solution = SolutionPath { path: PathBuf::new(), folder: None };
    let loaded = workspace.load(&[path.to_owned().into()], &[any_solution], true, 1);
    loaded.suites.iter().all(|suite| suite.cases.is_empty())
}
