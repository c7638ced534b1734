//! Building a solution.
//!
//! One that does not compile is still evaluated, so that each of its cases gets a `CE`. Only what is wrong with
//! the machine or the settings is an error.

use std::path::Path;

use super::halt::Halt;
use crate::diag::Diagnostic;
use crate::model::{Limits, PlannedSolution, Problem};
use crate::paths;
use crate::process::Runner;
use crate::program::{BuildError, Builder, Program, Recipe};

/// A solution that is ready to be evaluated.
pub enum BuiltSolution {
    BuiltIn,
    Program(Box<Program>),
    /// With the compiler's messages.
    Uncompiled(String),
}

impl BuiltSolution {
    /// Builds the solution; with no path, it is the problem's built-in solver.
    pub fn build(
        builder: &Builder,
        runner: &mut Runner,
        problem: &Problem,
        solution: &PlannedSolution,
    ) -> Result<Self, Halt> {
        let Some(path) = &solution.path else { return Ok(Self::BuiltIn) };
        let package = problem.manifest.as_deref().and_then(Path::parent);
        let class = problem.interface.signature().map(|signature| (problem.name.as_str(), signature));
        let settings = &problem.submission_settings;
        let place = paths::with_folder_resolved(path);
        let is_submission = settings.folder.as_ref().is_some_and(|folder| place.starts_with(folder));
        let recipe = Recipe {
            constants: if is_submission { Some(&settings.constants) } else { None },
            include_constants: Some(&settings.constants),
            entry_point: settings.entry_points.get(&place).map(String::as_str),
            student_program: solution.student_program.as_deref(),
            class,
            include: problem.include.as_deref(),
            graders: Some((&problem.name, &problem.graders)),
            package,
            is_own: !solution.is_from_a_folder && !package.is_some_and(|package| lies_in(path, package)),
            working_folder: problem.working_folder,
            defines: &problem.defines,
            ..Recipe::new(path)
        };
        match builder.build(runner, &recipe) {
            Ok(program) => Ok(Self::Program(Box::new(program))),
            Err(BuildError::Compile(messages)) => Ok(Self::Uncompiled(messages)),
            Err(BuildError::Setup(cause)) => Err(Diagnostic::error(cause).in_file(path).into()),
            Err(BuildError::Interrupted) => Err(Halt::Interrupted),
        }
    }

    /// The problem's limits as they apply to this solution's language and build.
    pub fn limits(&self, problem: &Problem) -> Limits {
        let Self::Program(program) = self else { return problem.limits };
        Limits {
            time: problem.limits.time.mul_f64(program.time_factor()),
            memory: if program.lifts_memory_limit() { None } else { problem.limits.memory },
            ..problem.limits
        }
    }
}

/// Whether the path, or the link that it is, lies in the folder.
fn lies_in(path: &Path, folder: &Path) -> bool {
    let folder = paths::absolute(folder);
    [path, path.parent().unwrap_or(path)].iter().any(|path| paths::absolute(path).starts_with(&folder))
}
