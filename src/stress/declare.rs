//! Gives a table in `judge.toml` to a problem that so far was only named on the command line.
//!
//! A case file of a problem that nothing declares is an error in every later run. So before one is saved, the
//! programs and settings of this command are written down, and from then on the problem's name is enough.

use std::path::Path;

use crate::diag::Diagnostic;
use crate::edit::{self, NewProblem};
use crate::model::{Checker, Problem, Tool, Value};
use crate::paths;

/// Writes what `problem` has and `usual`, the same problem with no flag given, has not.
pub fn declare(settings_file: &Path, problem: &Problem, usual: &Problem) -> Result<(), Diagnostic> {
    let root = paths::absolute(settings_file.parent().unwrap_or(Path::new("")));
    let path = |path: &Path| {
        let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        whole.strip_prefix(&root).unwrap_or(&whole).to_string_lossy().into_owned()
    };
    let line = |tool: &Tool| tool.line(&path(&tool.path));
    let size = |bytes: u64| format!("{bytes}B");

    let mut keys = Vec::new();
    let mut add = |key, value: Option<String>| keys.extend(value.map(|value| (key, Value::Str(value))));
    add("solution", problem.solution.as_deref().map(path));
    add("reference", problem.reference.as_deref().map(path));
    add("generator", problem.generator.as_ref().map(line));
    add("validator", problem.validators.first().map(line));
    if problem.interface != usual.interface {
        add("interactor", problem.interface.interactor().map(line));
    }
    if problem.checker != usual.checker || problem.comparison.mode != usual.comparison.mode {
        match &problem.checker {
            Checker::Programs(tools) => add("checker", tools.first().map(|tool| path(&tool.path))),
            _ => add("checker", Some(problem.comparison.mode.name().into())),
        }
    }
    if problem.limits.time != usual.limits.time {
        add("time_limit", Some(format!("{}s", problem.limits.time.as_secs_f64())));
    }
    if problem.limits.memory != usual.limits.memory {
        add("memory_limit", problem.limits.memory.map(size));
    }
    if problem.limits.output != usual.limits.output {
        add("output_limit", Some(size(problem.limits.output)));
    }
    if problem.named_files != usual.named_files {
        add("io", Some(problem.named_files.to_string()));
    }
    if problem.defines != usual.defines {
        let defines = problem.defines.iter().map(|define| Value::Str(define.to_string()));
        keys.push(("defines", Value::Array(defines.collect())));
    }
    if problem.comparison.tolerance != usual.comparison.tolerance {
        keys.extend(problem.comparison.tolerance.map(|tolerance| ("tolerance", Value::Double(tolerance))));
    }
    if problem.comparison.ignore_case != usual.comparison.ignore_case {
        keys.push(("ignore_case", Value::Bool(problem.comparison.ignore_case)));
    }
    let table = NewProblem { name: problem.name.clone(), keys, params: Vec::new(), unread: Vec::new() };
    edit::add_problem(settings_file, &table).map(drop)
}
