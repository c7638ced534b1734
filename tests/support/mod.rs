//! A throwaway project folder, and the real `judge` binary run inside it.

#![allow(dead_code, reason = "each test binary uses its own part")]

pub mod listener;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

/// A path in the checkout.
pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Whether the tools are installed. A missing one is said aloud, and fails the test under `CI`.
pub fn have(tools: &[&str]) -> bool {
    let Some(missing) = tools.iter().find(|tool| which::which(tool).is_err()) else { return true };
    assert!(std::env::var_os("CI").is_none(), "`{missing}` is not installed");
    // Unlike `eprintln!`, this is not swallowed by the test harness.
    let _ = writeln!(std::io::stderr(), "SKIPPED a test: `{missing}` is not installed");
    false
}

pub struct Project {
    dir: TempDir,
}

impl Project {
    pub fn new() -> Self {
        Self { dir: TempDir::new().unwrap() }
    }

    /// A project that holds these files.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let project = Self::new();
        for (path, contents) in files {
            project.write(path, contents);
        }
        project
    }

    pub fn root(&self) -> &Path {
        self.dir.path()
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// Copies a file or a folder of the checkout into the project.
    pub fn copy(&self, from: &str, to: &str) -> &Self {
        let from = repo(from);
        for entry in walkdir::WalkDir::new(&from).into_iter().map(Result::unwrap) {
            if entry.file_type().is_file() {
                let below = entry.path().strip_prefix(&from).unwrap();
                let target: PathBuf = self.path(to).join(below).components().collect();
                fs::create_dir_all(target.parent().unwrap()).unwrap();
                fs::copy(entry.path(), target).unwrap();
            }
        }
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Makes a command run in the project, with no colour, no input, a build cache that tests share, and
    /// the project's `.config` in place of the developer's own.
    pub fn prepare<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command
            .current_dir(self.root())
            .env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"))
            .env("XDG_CONFIG_HOME", self.path(".config"))
            .env_remove("GITHUB_ACTIONS")
            .env_remove("GITHUB_STEP_SUMMARY")
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR")
            .stdin(Stdio::null())
    }

    /// `judge` with these arguments, split as a shell would.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(JUDGE);
        self.prepare(command.args(shlex::split(args).unwrap()));
        command
    }

    pub fn judge(&self, args: &str) -> Run {
        Run::of(&mut self.command(args))
    }

    /// Judges with `--json -`, so that [`Run::json`] and [`Run::verdicts`] work.
    pub fn report(&self, args: &str) -> Run {
        self.judge(&format!("{args} --json -"))
    }

    /// Like [`Project::report`], and sees that `--fresh` gives the same verdicts.
    #[track_caller]
    pub fn report_both_ways(&self, args: &str) -> Run {
        let (warm, fresh) = (self.report(args), self.report(&format!("{args} --fresh")));
        assert_eq!(warm.verdicts(), fresh.verdicts(), "warm:\n{warm}\nfresh:\n{fresh}");
        warm
    }
}

/// What one call of `judge` did.
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "{self}");
        self
    }

    /// Either stream holds the text.
    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.to_string().contains(text), "missing {text:?} in:\n{self}");
        self
    }

    #[track_caller]
    pub fn never_says(&self, text: &str) -> &Self {
        assert!(!self.to_string().contains(text), "unwanted {text:?} in:\n{self}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}:\n{self}"))
    }

    /// The report's verdicts in order, such as `"AC AC WA"`.
    #[track_caller]
    pub fn verdicts(&self) -> String {
        let report = self.json();
        let results = report["results"].as_array().unwrap();
        results.iter().map(|result| result["verdict"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn gives(&self, verdicts: &str) -> &Self {
        assert_eq!(self.verdicts(), verdicts, "{self}");
        self
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("the judge prints UTF-8");
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl std::fmt::Display for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", self.stderr, self.stdout)
    }
}
