//! Building a solution.
//!
//! One that does not compile is still evaluated, so that each of its cases gets a `CE`. Only what is wrong with
//! the machine or the settings is an error.

use std::path::Path;

use super::halt::Halt;
use crate::diag::Diagnostic;
use crate::model::{Limits, Problem};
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
    /// Builds the solution at `path`; with none, it is the problem's built-in solver.
    pub fn build(
        builder: &Builder,
        runner: &mut Runner,
        problem: &Problem,
        path: Option<&Path>,
    ) -> Result<Self, Halt> {
        let Some(path) = path else { return Ok(Self::BuiltIn) };
        let class = problem.interface.signature().map(|signature| (problem.name.as_str(), signature));
        let recipe = Recipe {
            class,
            include: problem.include.as_deref(),
            graders: Some((&problem.name, &problem.graders)),
            package: problem.manifest.as_deref().and_then(Path::parent),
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
