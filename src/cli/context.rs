//! What every command starts from: the console, the settings and a way to build programs.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};
use std::{fs, thread};

use super::flags::{Global, Judging};
use crate::diag::Diagnostic;
use crate::engine::{Engine, Halt};
use crate::load::{Options, Settings, Target};
use crate::model::{Exit, Problem, Solver};
use crate::program::{BuildOptions, Builder, cache_dir};
use crate::report::{Console, Verbosity};
use crate::workspace::Workspace;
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
        let mut diagnostics = Vec::new();
        let Some(workspace) =
            Workspace::read(self.settings_file(near), self.solvers, flags, &mut diagnostics)
        else {
            return Err(Halt::Errors(diagnostics));
        };
        for warning in &diagnostics {
            self.console.diagnose(warning);
        }
        Ok(workspace)
    }

    /// [`Context::workspace`] with no flags, and with no word of what is wrong.
    pub fn workspace_if_sound(&self, near: Option<&Path>) -> Option<Workspace> {
        Workspace::read(self.settings_file(near), self.solvers, Options::default(), &mut Vec::new())
    }

    /// Whether the current folder's settings, or a built-in solver, have a problem of this name.
    pub fn declares(&self, name: &str) -> bool {
        self.workspace_if_sound(None).is_some_and(|workspace| workspace.catalog.find(name).is_some())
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

    /// Call before a user's solution runs. Where the kernel cannot confine it, this warns the first time.
    pub fn check_sandbox(&self, judging: &Judging) {
        static CHECK: Once = Once::new();
        if judging.no_sandbox {
            return;
        }
        CHECK.call_once(|| {
            if let Some(gap) = process::sandbox_gap()
                && cache_dir().is_none_or(|cache| record_sandbox_gap(&cache, &gap))
            {
                let help = "this is said once; `judge list -v` shows it again";
                self.console.diagnose(&Diagnostic::warning(gap).help(help));
            }
        });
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
            for diagnostic in halt.into_diagnostics() {
                self.console.diagnose(&diagnostic);
            }
            process::interrupted().map_or(Exit::Untrusted, Exit::Interrupted)
        });
        let Some(cause) = self.console.take_failure() else { return exit };
        if cause.kind() != std::io::ErrorKind::BrokenPipe {
            self.console.diagnose(&Diagnostic::error(format!("cannot write the output: {cause}")));
        }
        exit.max(Exit::Untrusted)
    }
}

/// Notes in the cache that the user has been told of this gap, and says whether that is new.
fn record_sandbox_gap(cache: &Path, gap: &str) -> bool {
    let record = cache.join("sandbox-gap");
    if fs::read_to_string(&record).is_ok_and(|told| told == gap) {
        return false;
    }
    // Where it cannot be kept, the next run only warns again.
    let _ = fs::DirBuilder::new().recursive(true).mode(0o700).create(cache);
    let _ = fs::write(record, gap);
    true
}
