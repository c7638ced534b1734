//! A user's project as a command sees it: the settings in force, the known problems and languages, and the
//! places where its files go.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::diag::Diagnostic;
use crate::load::{self, Catalog, Loaded, Options, Request, Settings, SolutionPath, Target};
use crate::model::{Solver, Suite, snake_case};
use crate::paths;
use crate::program::{LanguageLayer, Languages};

pub struct Workspace {
    pub settings: Settings,
    pub catalog: Catalog,
    pub languages: Languages,
}

impl Workspace {
    /// Reads the settings, and lays the flags over them. `None` if they have an error.
    pub fn read(
        settings_file: Option<PathBuf>,
        solvers: &[Solver],
        flags: Options,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let settings = Settings::load(settings_file, solvers, diagnostics);
        let languages = match languages_of(&settings) {
            Ok(languages) => languages,
            Err(error) => {
                diagnostics.push(error);
                return None;
            }
        };
        if diagnostics.iter().any(Diagnostic::is_error) {
            return None;
        }
        Some(Self { catalog: Catalog::new(&settings, flags), settings, languages })
    }

    pub fn load(
        &self,
        targets: &[Target],
        solutions: &[SolutionPath],
        blessing: bool,
        jobs: usize,
    ) -> Loaded {
        load::load(
            &Request { targets, submissions: solutions, blessing, jobs },
            &self.settings,
            &self.catalog,
        )
    }

    /// Where all of `cases/` was loaded: a warning for each problem that has a solution and no case.
    pub fn idle_problems(&self, targets: &[Target], suites: &[Suite]) -> Vec<Diagnostic> {
        let all = paths::absolute(&self.cases_folder());
        if !targets.iter().any(|target| all.starts_with(paths::absolute(&target.path))) {
            return Vec::new();
        }
        let busy: BTreeSet<_> = suites.iter().map(|suite| &suite.problem.name).collect();
        let solved = self
            .catalog
            .problems()
            .iter()
            .filter(|problem| problem.solution.is_some() || !problem.declared_solutions.is_empty());
        let idle = solved.filter(|problem| !busy.contains(&problem.name));
        idle.map(|problem| Diagnostic::warning(format!("{} has a solution, but no case", problem.name)))
            .collect()
    }

    /// `cases/`, beside `judge.toml` or in the current folder.
    pub fn cases_folder(&self) -> PathBuf {
        self.settings.root.join("cases")
    }

    /// Where a command saves a problem's cases: `cases/<problem>/<name>`.
    pub fn case_file(&self, problem: &str, name: &str) -> PathBuf {
        self.cases_folder().join(snake_case(problem)).join(name)
    }

    /// The `judge.toml` in force, or where a new one goes.
    pub fn settings_file(&self) -> PathBuf {
        self.settings.file.clone().unwrap_or(load::SETTINGS_FILE.into())
    }
}

/// The user's own entries must be sound by themselves, so that an error names the file that has it.
fn languages_of(settings: &Settings) -> Result<Languages, Diagnostic> {
    let mut layers = Vec::new();
    if let Some(file) = &settings.user_file {
        let folder = file.parent().unwrap_or(file);
        layers.push(LanguageLayer { entries: &settings.languages.user, folder: folder.to_owned() });
        Languages::new(&layers).map_err(|cause| Diagnostic::error(cause).in_file(file))?;
    }
    layers.push(LanguageLayer {
        entries: &settings.languages.project,
        folder: paths::absolute(&settings.root),
    });
    Languages::new(&layers)
        .map_err(|cause| Diagnostic { file: settings.file.clone(), ..Diagnostic::error(cause) })
}
