//! Building the programs of a problem.

use std::path::Path;

use crate::diag::Diagnostic;
use crate::model::{Limits, Problem};
use crate::process::Runner;
use crate::program::{BuildError, Builder, Program, Recipe};

/// Why a command cannot go on.
#[derive(Debug)]
pub enum Halt {
    Errors(Vec<Diagnostic>),
    Interrupted,
}

impl Halt {
    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        match self {
            Self::Errors(faults) => faults,
            Self::Interrupted => Vec::new(),
        }
    }
}

impl From<Diagnostic> for Halt {
    fn from(fault: Diagnostic) -> Self {
        Self::Errors(vec![fault])
    }
}

/// A solution that is ready to be evaluated.
pub enum BuiltSolution {
    BuiltIn,
    Program(Box<Program>),
    /// With the compiler's words.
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
        let recipe = Recipe { path, class, trusted: false, include: problem.include.as_deref() };
        match builder.build(runner, &recipe) {
            Ok(program) => Ok(Self::Program(Box::new(program))),
            Err(BuildError::Compile(words)) => Ok(Self::Uncompiled(words)),
            Err(BuildError::Setup(cause)) => Err(Diagnostic::error(cause).in_file(path).into()),
            Err(BuildError::Interrupted) => Err(Halt::Interrupted),
        }
    }

    /// The problem's limits as they apply to this solution's language and build.
    pub fn limits(&self, problem: &Problem) -> Limits {
        let Self::Program(program) = self else { return problem.limits };
        Limits {
            time: problem.limits.time.mul_f64(program.time_factor()),
            memory: problem.limits.memory.filter(|_| !program.lifts_memory_limit()),
            ..problem.limits
        }
    }
}
