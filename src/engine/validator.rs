//! A program that tells whether an input is legal.

use super::data::input_bytes;
use super::solution::Halt;
use super::tool::BuiltTool;
use super::verdict::broken_limit;
use crate::model::{Input, Problem, Status, Tool};
use crate::process::Runner;
use crate::program::Builder;
use crate::text::cut_middle;

pub struct Validator<'a> {
    problem: &'a Problem,
    built: BuiltTool<'a>,
}

impl<'a> Validator<'a> {
    pub fn build(
        builder: &Builder,
        runner: &mut Runner,
        problem: &'a Problem,
        tool: &'a Tool,
    ) -> Result<Self, Halt> {
        Ok(Self { problem, built: BuiltTool::build(builder, runner, tool, "validator")? })
    }

    /// The validator's objection to the input, if it has one. `args` go after its own.
    pub fn objection(
        &self,
        runner: &mut Runner,
        input: &Input,
        args: &[String],
    ) -> Result<Option<String>, Halt> {
        let Self { problem, built } = self;
        let stdin =
            input_bytes(input, problem).map_err(|cause| built.error(&format!("got no input: {cause}")))?;
        let limits = problem.tool_limits();
        let run = built.ask(runner, &[&built.tool.args, args].concat(), &stdin, limits)?;
        if let Some((_, cause)) = broken_limit(&run, &limits) {
            return Err(built.error(&cause));
        }
        let name = built.tool.path.display();
        Ok(match run.status {
            Status::Exited(0) if problem.package.is_some() => {
                Some(format!("{name} exits with 0, and only 42 accepts an input"))
            }
            Status::Exited(0 | 42) => None,
            status => {
                let said = [&run.stderr[..], &run.stdout]
                    .map(<[u8]>::trim_ascii)
                    .into_iter()
                    .find(|said| !said.is_empty());
                let said = said.map_or_else(|| status.to_string(), |said| cut_middle(said, 1000));
                Some(format!("{name} rejects this input: {said}"))
            }
        })
    }
}
