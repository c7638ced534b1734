//! A program that tells whether an input is legal.

use std::ffi::OsString;

use super::contestant::{Halt, build_tool};
use super::data::input_bytes;
use super::verdict::broken_limit;
use crate::diag::Diagnostic;
use crate::model::{Input, Problem, Status, Tool};
use crate::process::{Job, RunError, Runner};
use crate::program::{Builder, Program};
use crate::text::cut_middle;

pub struct Validator<'a> {
    problem: &'a Problem,
    tool: &'a Tool,
    program: Program,
}

impl<'a> Validator<'a> {
    pub fn build(
        builder: &Builder,
        runner: &mut Runner,
        problem: &'a Problem,
        tool: &'a Tool,
    ) -> Result<Self, Halt> {
        Ok(Self { problem, tool, program: build_tool(builder, runner, tool, "validator")? })
    }

    /// The validator's objection to the input, if it has one. `args` go after its own.
    pub fn objection(
        &self,
        runner: &mut Runner,
        input: &Input,
        args: &[String],
    ) -> Result<Option<String>, Halt> {
        let fault = |message: String| Halt::from(Diagnostic::error(message).in_file(&self.tool.path));
        let stdin = input_bytes(input, self.problem).map_err(|cause| fault(cause.to_string()))?;
        let limits = self.problem.tool_limits();
        let command = self.program.command(&limits);
        let args: Vec<_> = self.tool.args.iter().chain(args).map(OsString::from).collect();
        let run = match runner.run(&Job { args: &args, ..Job::new(&command, &stdin, limits) }) {
            Ok(run) => run,
            Err(RunError::Interrupted) => return Err(Halt::Interrupted),
            Err(RunError::Failed(cause)) => return Err(fault(format!("cannot run the validator: {cause}"))),
        };
        if let Some((_, cause)) = broken_limit(&run, &limits) {
            return Err(fault(format!("the validator {cause}")));
        }
        match run.status {
            Status::Exited(0) if self.problem.package.is_some() => {
                return Ok(Some(format!(
                    "{} exits with 0, and only 42 accepts an input",
                    self.tool.path.display()
                )));
            }
            Status::Exited(0 | 42) => return Ok(None),
            _ => {}
        }
        let said =
            [&run.stderr[..], &run.stdout].map(<[u8]>::trim_ascii).into_iter().find(|said| !said.is_empty());
        let said = said.map_or_else(|| run.status.to_string(), |said| cut_middle(said, 1000));
        Ok(Some(format!("{} rejects this input: {said}", self.tool.path.display())))
    }
}
