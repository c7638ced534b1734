//! Asking a problem's validators whether an input is legal.
//!
//! A problem may have several, each with arguments that depend on the test group. Callers only want to know
//! what is wrong with an input, so they are all behind one type.

use super::data::{input_bytes, with_group_files};
use super::halt::Halt;
use super::tool::BuiltTool;
use super::verdict::broken_limit;
use crate::check;
use crate::model::{Case, Input, Problem, TestGroup};
use crate::process::Runner;
use crate::program::Builder;

/// Validators of one problem, built. An input is legal if none of them objects.
pub struct Validator<'a> {
    pub(super) problem: &'a Problem,
    pub(super) tools: Vec<BuiltTool<'a>>,
}

impl<'a> Validator<'a> {
    /// `None` if the problem has no validator.
    pub fn build(builder: &Builder, runner: &mut Runner, problem: &'a Problem) -> Result<Option<Self>, Halt> {
        if problem.validators.is_empty() {
            return Ok(None);
        }
        let tools =
            problem.validators.iter().map(|tool| BuiltTool::build(builder, runner, tool, "validator"));
        Ok(Some(Self { problem, tools: tools.collect::<Result<_, _>>()? }))
    }

    /// The first objection to an input that is not one of the problem's cases.
    pub fn objection(&self, runner: &mut Runner, input: &Input) -> Result<Option<String>, Halt> {
        for tool in &self.tools {
            if let Some(objection) = self.ask(runner, tool, input, &self.problem.default_group)? {
                return Ok(Some(objection));
            }
        }
        Ok(None)
    }

    /// Each validator's objection to a case's input.
    pub fn objections(&self, runner: &mut Runner, case: &Case) -> Result<Vec<String>, Halt> {
        let mut objections = Vec::new();
        for tool in &self.tools {
            objections.extend(self.ask(runner, tool, &case.input, self.problem.group_of(case))?);
        }
        Ok(objections)
    }

    fn ask(
        &self,
        runner: &mut Runner,
        validator: &BuiltTool,
        input: &Input,
        group: &TestGroup,
    ) -> Result<Option<String>, Halt> {
        let tool = validator.tool;
        let stdin = input_bytes(input, self.problem)
            .map_err(|cause| validator.error(&format!("got no input: {cause}")))?;
        let group_args = group.validator_args.get(&tool.path).map_or(&[][..], Vec::as_slice);
        let group_args = [group_args, &group.solution_args].concat();
        let files = with_group_files(validator.working_files(&[]), group)
            .map_err(|cause| validator.error(&format!("got no files: {cause}")))?;
        let limits = self.problem.limits_of(tool);
        let run =
            validator.ask_among(runner, &files, &[&tool.args[..], &group_args].concat(), &stdin, limits)?;
        if let Some(failure) = broken_limit(&run, &limits) {
            return Err(validator.error(&failure.message));
        }
        let Some(objection) = check::input_objection(tool.protocol, &run) else { return Ok(None) };
        let mut objection = format!("{} {objection}", tool.path.display());
        if !group_args.is_empty() {
            objection += &format!(" (with the arguments `{}`, in `{}`)", group_args.join(" "), group.name);
        }
        Ok(Some(objection))
    }
}
