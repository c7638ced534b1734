//! One input from the command line, read and validated: what `try` and `add` start from.

use std::io::{self, IsTerminal};
use std::path::Path;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::call_input::parse_args;
use super::context::Context;
use super::flags::Judging;
use super::named_problem::{NamedProblem, UnknownName};
use crate::diag::Diagnostic;
use crate::engine::{Engine, Halt, Validator};
use crate::model::{Case, Input, Interface, Problem, Text};
use crate::report::{DIM, paint};
use crate::text;

#[derive(Debug, clap::Args)]
pub struct OneInput {
    /// The problem's name, its folder of cases or its package; or a source file, which finds its problem
    problem: String,
    /// A value for each parameter, as TOML or as a statement spells it; a String may be bare.
    /// Or all of them as LeetCode writes them: 'nums = [2,7], target = 9'.
    /// For a problem on standard input: its lines, which are read from standard input if there are none
    #[arg(value_name = "ARG", allow_negative_numbers = true)]
    args: Vec<String>,
}

/// A legal input, and what it takes to run it.
pub struct ValidInput {
    pub named: NamedProblem,
    pub case: Case,
    pub engine: Engine,
}

impl OneInput {
    pub fn validate(
        &self,
        unknown: UnknownName,
        judging: &Judging,
        context: &Context,
    ) -> Result<ValidInput, Halt> {
        let named = NamedProblem::find(&self.problem, unknown, judging.options(), context)?;
        let problem = &named.problem;
        let input = self.read(problem, context)?;
        let checked = match &input {
            Input::Text(Text::Held(text)) => problem.check_text(text),
            _ => problem.check(input.args()),
        };
        checked.map_err(|violation| Diagnostic::error(violation.to_string()))?;
        let mut engine = named.engine(&[], judging, context)?;
        let runner = &mut engine.runners[0];
        if let Some(validator) = Validator::build(&engine.builder, runner, problem)?
            && let Some(objection) = validator.objection(runner, &input)?
        {
            return Err(Diagnostic::error(objection).into());
        }
        Ok(ValidInput { named, case: Case::new(Path::new("the command line").into(), input, None), engine })
    }

    fn read(&self, problem: &Problem, context: &Context) -> Result<Input, Diagnostic> {
        let Interface::Call(signature) = &problem.interface else {
            return self.read_text(context).map(|text| Input::Text(text.into()));
        };
        parse_args(&self.args, signature).map(Input::Args)
    }

    fn read_text(&self, context: &Context) -> Result<String, Diagnostic> {
        if !(self.args.is_empty() || self.args == ["-"]) {
            return Ok(self.args.iter().map(|line| as_line(line)).collect());
        }
        if io::stdin().is_terminal() {
            context.console.aside(paint(DIM, "waiting for the input: type or paste it, then press Ctrl-D"));
        } else if is_standard_input_silent() {
            context.console.diagnose(&Diagnostic::note("waiting for the input on standard input"));
        }
        let decoded = text::read_standard_input(text::MAX_FILE_SIZE).and_then(text::decode);
        let decoded =
            decoded.map_err(|cause| Diagnostic::error(format!("cannot read standard input: {cause}")))?;
        Ok(text::unix_line_ends(decoded.text))
    }
}

/// Whether a second passes with neither input nor its end, as in an editor's console.
fn is_standard_input_silent() -> bool {
    let stdin = io::stdin();
    poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&Timespec { tv_sec: 1, tv_nsec: 0 })) == Ok(0)
}

/// The text with a line end.
pub fn as_line(text: &str) -> String {
    format!("{}\n", text.strip_suffix('\n').unwrap_or(text))
}
