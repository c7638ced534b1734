//! The settings that a flag, a problem's table and the top of `judge.toml` can each give.
//!
//! All three are read into one type, so that which outranks which is only the order in which they are applied.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::pair::PairPattern;
use crate::model::{Checker, Define, Interface, Mode, NamedFiles, Problem, Protocol, Tool};
use crate::paths;

/// One layer of settings; `None` leaves the layer below in force.
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub output_limit: Option<u64>,
    pub checker: Option<CheckerChoice>,
    pub tolerance: Option<f64>,
    pub ignore_case: Option<bool>,
    pub interactor: Option<Tool>,
    pub protocol: Option<Protocol>,
    pub named_files: Option<NamedFiles>,
    /// These add to the ones of the layers below.
    pub defines: Vec<Define>,
    /// Only loading needs this, so it is no part of a [`Problem`].
    pub pairs: Option<PairPattern>,
    /// The real path of students' work. Nothing in it is a case, even where it lies under a PATH.
    pub students_work: Option<PathBuf>,
}

/// A `checker` setting.
#[derive(Debug, Clone)]
pub enum CheckerChoice {
    Mode(Mode),
    Program(Tool),
}

impl CheckerChoice {
    /// A mode's name, or else a program that `locate` finds.
    pub fn parse(text: &str, locate: impl Fn(&str) -> Result<PathBuf, String>) -> Result<Self, String> {
        match Mode::ALL.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(text)) {
            Some(mode) => Ok(Self::Mode(mode)),
            None => locate(text)
                .map(|path| Self::Program(path.into()))
                .map_err(|cause| format!("{cause}; a checker is `tokens`, `lines`, `exact` or a program")),
        }
    }
}

impl Options {
    /// Lays the layers over the problem, the strongest last.
    pub fn apply_all(layers: &[&Self], problem: &mut Problem) {
        for layer in layers {
            layer.apply_to(problem);
        }
        // One layer may name the protocol, and another the programs that speak it.
        let Some(protocol) = layers.iter().rev().find_map(|layer| layer.protocol) else { return };
        if let Checker::Programs(checkers) = &mut problem.checker {
            for checker in checkers {
                checker.protocol = protocol;
            }
        }
        if let Interface::Interactive(interactor) = &mut problem.interface
            && protocol != Protocol::Cms
        {
            interactor.protocol = protocol;
        }
    }

    fn apply_to(&self, problem: &mut Problem) {
        let (limits, comparison) = (&mut problem.limits, &mut problem.comparison);
        limits.time = self.time_limit.unwrap_or(limits.time);
        limits.memory = self.memory_limit.or(limits.memory);
        limits.output = self.output_limit.unwrap_or(limits.output);
        comparison.tolerance = self.tolerance.or(comparison.tolerance);
        comparison.ignore_case = self.ignore_case.unwrap_or(comparison.ignore_case);
        match &self.checker {
            Some(CheckerChoice::Mode(mode)) => (problem.checker, comparison.mode) = (Checker::Compare, *mode),
            Some(CheckerChoice::Program(tool)) => problem.checker = Checker::Programs(vec![tool.clone()]),
            None => {}
        }
        if let Some(named_files) = &self.named_files {
            problem.named_files = named_files.clone();
        }
        for define in &self.defines {
            problem.defines.retain(|earlier| earlier.name != define.name);
            problem.defines.push(define.clone());
        }
        if let Some(interactor) = &self.interactor {
            match problem.interface {
                Interface::Call(_) => problem.has_misplaced_interactor = true,
                Interface::Stdio | Interface::Interactive(_) => {
                    problem.interface = Interface::Interactive(interactor.clone())
                }
            }
        }
    }
}

/// Reads a program, relative to `root`, with its arguments quoted as for a shell.
/// A path with spaces needs no quotes if it stands alone.
pub fn parse_tool(text: &str, root: &Path) -> Result<Tool, String> {
    let whole = paths::beside(root, text);
    match shlex::split(text).as_deref() {
        _ if !text.is_empty() && whole.exists() => Ok(whole.into()),
        Some([program, args @ ..]) => Ok(Tool {
            path: paths::beside(root, program),
            args: args.to_vec(),
            shell_operator: shell_operator(text),
            ..Tool::default()
        }),
        _ => Err("expected a program and its arguments, with every quote closed".into()),
    }
}

/// The first character outside quotes that a shell would take for a pipe, a redirection or a command's end.
fn shell_operator(line: &str) -> Option<char> {
    let (mut characters, mut quote) = (line.chars(), None);
    while let Some(character) = characters.next() {
        match (quote, character) {
            (None | Some('"'), '\\') => drop(characters.next()),
            (None, '\'' | '"') => quote = Some(character),
            (None, '|' | '>' | '<' | '&' | ';') => return Some(character),
            (Some(open), _) if open == character => quote = None,
            _ => {}
        }
    }
    None
}
