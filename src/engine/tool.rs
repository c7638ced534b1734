//! A trusted program, built: a checker, an interactor, a generator or a validator.

use std::ffi::OsString;

use super::solution::Halt;
use crate::diag::Diagnostic;
use crate::model::{Execution, Limits, Tool};
use crate::process::{Job, RunError, Runner};
use crate::program::{BuildError, Builder, Program, Recipe};

pub struct BuiltTool<'a> {
    pub tool: &'a Tool,
    /// What messages call it.
    pub role: &'static str,
    pub(super) program: Program,
}

impl<'a> BuiltTool<'a> {
    pub fn build(
        builder: &Builder,
        runner: &mut Runner,
        tool: &'a Tool,
        role: &'static str,
    ) -> Result<Self, Halt> {
        let recipe = Recipe { path: &tool.path, class: None, trusted: true, include: None };
        let message = match builder.build(runner, &recipe) {
            Ok(program) => return Ok(Self { tool, role, program }),
            Err(BuildError::Interrupted) => return Err(Halt::Interrupted),
            Err(BuildError::Compile(words)) => format!("the {role} does not compile:\n{words}"),
            Err(BuildError::Setup(cause)) => format!("cannot build the {role}: {cause}"),
        };
        Err(Diagnostic::error(message).in_file(&tool.path).into())
    }

    /// Runs it with exactly these arguments.
    pub fn run(
        &self,
        runner: &mut Runner,
        args: &[OsString],
        stdin: &[u8],
        limits: Limits,
    ) -> Result<Execution, RunError> {
        runner.run(&Job { args, ..Job::new(&self.program.command(&limits), stdin, limits) })
    }

    /// [`BuiltTool::run`], for a command that cannot go on without it.
    pub fn ask(
        &self,
        runner: &mut Runner,
        args: &[String],
        stdin: &[u8],
        limits: Limits,
    ) -> Result<Execution, Halt> {
        let args: Vec<_> = args.iter().map(OsString::from).collect();
        self.run(runner, &args, stdin, limits).map_err(|error| match error {
            RunError::Interrupted => Halt::Interrupted,
            RunError::Failed(cause) => self.error(&format!("could not be run: {cause}")),
        })
    }

    /// An error that says what the tool did.
    pub fn error(&self, did: &str) -> Halt {
        Diagnostic::error(format!("the {} {did}", self.role)).in_file(&self.tool.path).into()
    }
}
