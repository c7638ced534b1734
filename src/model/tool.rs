//! A problem's own programs: checkers, interactors, validators and generators.
//!
//! Each carries all that is needed to call it. So one problem may mix tools of different protocols, and the
//! code that runs a tool never asks where its problem came from.

use std::path::PathBuf;

use super::{Case, Constants, Limits, slug};

/// A trusted program, and how it is called.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tool {
    pub path: PathBuf,
    pub args: Vec<String>,
    /// A `|`, a `>` or the like that stood unquoted in its line, and that only a shell would act on.
    pub shell_operator: Option<char>,
    pub protocol: Protocol,
    /// Whether the points that it gives are out of 100, and not out of the case's.
    pub gives_percent: bool,
    /// Its own limits, where they are not the usual ones for the problem's tools.
    pub limits: Option<Limits>,
    pub working_folder: WorkingFolder,
    /// Filled in in its files before they are built.
    pub constants: Constants,
}

impl Tool {
    /// What the names of this generator's tests start with.
    pub fn test_stem(&self) -> String {
        let stem = slug(&self.path.file_stem().unwrap_or_default().to_string_lossy());
        if stem.is_empty() { "generated".into() } else { stem }
    }

    /// The line that names it with its arguments, given how its path is to be written.
    pub fn line(&self, path: &str) -> String {
        let words = [path].into_iter().chain(self.args.iter().map(String::as_str));
        shlex::try_join(words).unwrap_or_else(|_| path.to_owned())
    }
}

impl From<PathBuf> for Tool {
    fn from(path: PathBuf) -> Self {
        Self { path, ..Self::default() }
    }
}

/// Which arguments a tool takes, and what its exit codes mean.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
    /// Only for a checker.
    Cms,
}

/// What a program finds in its working folder when it starts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum WorkingFolder {
    #[default]
    Empty,
    OwnFiles,
    /// The files of the solution that it is judging.
    SolutionFiles,
}

/// A test of the problem's tools, and not of a solution.
#[derive(Debug)]
pub struct ToolTest {
    pub case: Case,
    pub expectation: ToolExpectation,
}

/// What the tools must make of a case.
#[derive(Debug, PartialEq, Eq)]
pub enum ToolExpectation {
    /// Every validator accepts its input.
    LegalInput,
    /// Some validator rejects its input.
    IllegalInput,
    /// The checker accepts this file as a solution's output.
    AcceptedOutput(PathBuf),
    /// The checker rejects it.
    RejectedOutput(PathBuf),
}
