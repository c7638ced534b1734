//! What every command starts from: the console, the settings and a way to build programs.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};
use std::thread;

use super::flags::{Global, Judging};
use crate::diag::Diagnostic;
use crate::engine::{Engine, Halt};
use crate::load::{self, Catalog, Loaded, Options, Request, Settings, SolutionPath, Target};
use crate::model::{Exit, Problem, Solver, Suite, snake_case};
use crate::program::{BuildOptions, Builder, Languages};
use crate::report::{Console, Verbosity};
use crate::{paths, process};

/// More jobs than this only fight for the cores.
const MOST_JOBS: usize = 1024;

pub struct Context<'a> {
    pub console: Console,
    pub jobs: usize,
    solvers: &'a [Solver],
    config: Option<PathBuf>,
    invocation: Vec<OsString>,
}

/// The settings in force, and what follows from them.
pub struct Workspace {
    pub settings: Settings,
    pub catalog: Catalog,
    pub languages: Languages,
}

impl<'a> Context<'a> {
    pub fn new(solvers: &'a [Solver], global: Global, invocation: Vec<OsString>) -> Self {
        let verbosity = match (global.quiet, global.verbose) {
            (true, _) => Verbosity::Quiet,
            (false, 0) => Verbosity::Normal,
            (false, _) => Verbosity::Verbose,
        };
        let colour = match global.color {
            clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
            clap::ColorChoice::Always => anstream::ColorChoice::Always,
            clap::ColorChoice::Never => anstream::ColorChoice::Never,
        };
        let jobs = global.jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        Self {
            console: Console::new(colour, verbosity),
            jobs: jobs.min(MOST_JOBS),
            solvers,
            config: global.config,
            invocation,
        }
    }

    /// `--config`, else the nearest `judge.toml` at or above `near`, else at or above the current folder.
    pub fn settings_file(&self, near: Option<&Path>) -> Option<PathBuf> {
        self.config.clone().or_else(|| Settings::find(near))
    }

    /// Nothing runs on settings that have an error.
    pub fn workspace(&self, near: Option<&Path>, flags: Options) -> Result<Workspace, Halt> {
        let (workspace, diagnostics) = self.read_workspace(near, flags);
        let Some(workspace) = workspace else { return Err(Halt::Errors(diagnostics)) };
        diagnostics.iter().for_each(|warning| self.console.diagnose(warning));
        Ok(workspace)
    }

    /// [`Context::workspace`], showing nothing.
    pub fn read_workspace(
        &self,
        near: Option<&Path>,
        flags: Options,
    ) -> (Option<Workspace>, Vec<Diagnostic>) {
        let mut diagnostics = Vec::new();
        let settings = Settings::load(self.settings_file(near), self.solvers, &mut diagnostics);
        let languages = Languages::new(&settings.languages, &settings.root).map_err(|cause| {
            diagnostics.push(Diagnostic { file: settings.file.clone(), ..Diagnostic::error(cause) });
        });
        let languages = languages.ok().filter(|_| !diagnostics.iter().any(Diagnostic::is_error));
        (
            languages.map(|languages| Workspace {
                catalog: Catalog::new(&settings, flags),
                settings,
                languages,
            }),
            diagnostics,
        )
    }

    /// A warning for each `judge.toml` that a later path would have had by itself.
    pub fn unused_settings(&self, workspace: &Workspace, targets: &[Target]) -> Vec<Diagnostic> {
        let folders: BTreeSet<_> = (targets.iter().skip(1))
            .map(|Target { path, .. }| if path.is_dir() { path } else { path.parent().unwrap_or(path) })
            .collect();
        let files: BTreeSet<_> =
            folders.into_iter().filter_map(|folder| self.settings_file(Some(folder))).collect();
        let unused = files.into_iter().filter(|file| Some(file) != workspace.settings.file.as_ref());
        let warning = Diagnostic::warning("these settings are not used: the first path's are")
            .help("judge each path by itself");
        unused.map(|file| warning.clone().in_file(&file)).collect()
    }

    /// Loads cases for a command that takes no solutions.
    pub fn load(&self, workspace: &Workspace, targets: &[Target]) -> Loaded {
        workspace.load(targets, &[], false, self.jobs)
    }

    /// An engine whose solutions can read none of the `secrets`, nor any program that the settings name.
    /// From here on Ctrl-C ends the work in good order.
    pub fn engine<'p>(
        &self,
        workspace: &'p Workspace,
        judging: &Judging,
        secrets: impl Iterator<Item = &'p Path>,
    ) -> Result<Engine, Halt> {
        self.catch_interrupts()?;
        let declared = workspace.catalog.problems().iter().flat_map(Problem::programs);
        let secrets = secrets.chain(declared).chain(workspace.settings.file.as_deref()).map(paths::absolute);
        let options = BuildOptions {
            sandbox: !judging.no_sandbox,
            sanitize: judging.sanitize,
            fresh: judging.fresh,
            secrets: Arc::new(secrets.collect()),
        };
        Ok(Engine::new(Builder::new(workspace.languages.clone(), options), self.jobs))
    }

    pub fn catch_interrupts(&self) -> Result<(), Diagnostic> {
        process::catch_interrupts()
            .map_err(|cause| Diagnostic::error(format!("cannot catch signals: {cause}")))
    }

    /// Call before a user's solution runs. It warns once where the kernel cannot confine it.
    pub fn check_sandbox(&self, judging: &Judging) {
        static WARNING: Once = Once::new();
        if let Some(gap) = process::sandbox_gap().filter(|_| !judging.no_sandbox) {
            WARNING.call_once(|| self.console.diagnose(&Diagnostic::warning(gap)));
        }
    }

    /// A command that a shell runs as this program with these arguments and the same settings.
    pub fn command_line(&self, args: impl IntoIterator<Item = String>) -> String {
        let own = self.invocation.iter().map(|word| word.to_string_lossy().into_owned());
        let config =
            self.config.iter().flat_map(|file| ["--config".into(), file.to_string_lossy().into_owned()]);
        let quote = |word: String| shlex::try_quote(&word).map_or_else(|_| word.clone(), Into::into);
        own.chain(args).chain(config).map(quote).collect::<Vec<_>>().join(" ")
    }

    /// Shows why a command halted. Output that was lost is never a success.
    pub fn conclude(&self, outcome: Result<Exit, Halt>) -> Exit {
        self.console.end_progress();
        let exit = outcome.unwrap_or_else(|halt| {
            halt.into_diagnostics().iter().for_each(|fault| self.console.diagnose(fault));
            process::interrupted().map_or(Exit::Untrusted, Exit::Interrupted)
        });
        let Some(cause) = self.console.take_failure() else { return exit };
        if cause.kind() != std::io::ErrorKind::BrokenPipe {
            self.console.diagnose(&Diagnostic::error(format!("cannot write the output: {cause}")));
        }
        exit.max(Exit::Untrusted)
    }
}

impl Workspace {
    pub fn load(
        &self,
        targets: &[Target],
        submissions: &[SolutionPath],
        blessing: bool,
        jobs: usize,
    ) -> Loaded {
        load::load(&Request { targets, submissions, blessing, jobs }, &self.settings, &self.catalog)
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
