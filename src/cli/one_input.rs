//! One input from the command line, checked and run: what `try` and `add` share.

use std::path::Path;

use serde::Deserialize;

use super::context::{Context, Workspace};
use super::flags::Judging;
use crate::diag::Diagnostic;
use crate::engine::{BuiltSolution, Engine, Evaluation, Evaluator, Halt, RecordContext, Validator};
use crate::import::parse_literal;
use crate::model::{Case, Exit, Input, Interface, PlannedSolution, Problem, Type, Value, Verdict};
use crate::report::describe_failure;
use crate::text::{self, counted};

#[derive(Debug, clap::Args)]
pub struct OneInput {
    /// The problem's name
    pub problem: String,
    /// A value for each parameter, as TOML or as a statement spells it; a String may be bare.
    /// For a problem on standard input: its lines, which are read from standard input if there are none
    #[arg(value_name = "ARG", allow_negative_numbers = true)]
    args: Vec<String>,
}

/// A legal input, and what it takes to run it.
pub struct Trial<'a> {
    pub problem: &'a Problem,
    pub case: Case,
    engine: Engine,
    context: &'a Context<'a>,
    judging: &'a Judging,
}

impl OneInput {
    pub fn prepare<'a>(
        &self,
        workspace: &'a Workspace,
        judging: &'a Judging,
        context: &'a Context,
    ) -> Result<Trial<'a>, Halt> {
        let problem = workspace.catalog.require(&self.problem)?;
        let input = self.read(problem)?;
        problem.check(input.args()).map_err(|broken| Diagnostic::error(broken.message))?;
        let cases = workspace.cases_folder();
        let mut engine = context.engine(workspace, judging, [cases.as_path()].into_iter())?;
        if let Some(tool) = &problem.validator {
            let runner = &mut engine.runners[0];
            if let Some(objection) =
                Validator::build(&engine.builder, runner, problem, tool)?.objection(runner, &input, &[])?
            {
                return Err(Diagnostic::error(objection).into());
            }
        }
        Ok(Trial {
            problem,
            case: Case::new(Path::new("the command line").into(), input, None),
            engine,
            context,
            judging,
        })
    }

    fn read(&self, problem: &Problem) -> Result<Input, Diagnostic> {
        let Interface::Call(signature) = &problem.interface else {
            return self.read_text().map(|text| Input::Text(text.into()));
        };
        if self.args.len() != signature.params.len() {
            let message =
                format!("expected {}, got {}", counted(signature.params.len(), "argument"), self.args.len());
            return Err(Diagnostic::error(message)
                .help(format!("the signature is `{signature}`; quote each value for the shell")));
        }
        let values = self
            .args
            .iter()
            .zip(&signature.params)
            .map(|(text, param)| parse_value(text, &param.ty, &param.name));
        values.collect::<Result<_, _>>().map(Input::Args)
    }

    fn read_text(&self) -> Result<String, Diagnostic> {
        if !(self.args.is_empty() || self.args == ["-"]) {
            return Ok(self.args.iter().map(|line| as_line(line)).collect());
        }
        let decoded = text::read_standard_input(text::MAX_FILE_SIZE).and_then(text::decode);
        let decoded =
            decoded.map_err(|cause| Diagnostic::error(format!("cannot read standard input: {cause}")))?;
        Ok(text::unix_line_ends(decoded.text))
    }
}

impl Trial<'_> {
    /// Runs the solution, or the built-in solver. If it gives no answer, shows why and tells how to exit.
    pub fn run(&mut self, solution: Option<&Path>) -> Result<Result<Evaluation, Exit>, Halt> {
        let Self { problem, case, engine: Engine { builder, runners }, context, judging } = self;
        if solution.is_some() {
            context.check_sandbox(judging);
        }
        let runner = &mut runners[0];
        let contestant = BuiltSolution::build(builder, runner, problem, solution)?;
        let evaluation = Evaluator::build(builder, runner, problem)?.evaluate(runner, &contestant, case)?;
        let exit = match evaluation.verdict {
            Verdict::Accepted | Verdict::Skipped => return Ok(Ok(evaluation)),
            Verdict::JudgeError => Exit::Untrusted,
            _ => Exit::Failed,
        };
        let entry = PlannedSolution::new(0, solution.map(Path::to_owned));
        let record = evaluation.record(&RecordContext {
            problem,
            solution: &entry,
            case,
            limits: contestant.limits(problem),
        });
        context.console.say(describe_failure(&record));
        Ok(Err(exit))
    }
}

/// Reads TOML, else a statement's spelling, else a bare string or character. `name` is for the error.
pub fn parse_value(text: &str, ty: &Type, name: &str) -> Result<Value, Diagnostic> {
    let toml = toml::de::ValueDeserializer::parse(text.trim()).and_then(Value::deserialize);
    let is_text = matches!(ty, Type::String | Type::Char);
    let value = match toml {
        Ok(value @ Value::Str(_)) => value.coerce(ty),
        Ok(value) if !is_text => value.coerce(ty),
        _ if is_text && !(text.len() > 1 && text.starts_with(['"', '“'])) => {
            Value::Str(text.into()).coerce(ty)
        }
        _ => parse_literal(text, ty),
    };
    value.map_err(|cause| Diagnostic::error(format!("in `{name}`: {cause}")))
}

/// The text with a line end.
pub fn as_line(text: &str) -> String {
    format!("{}\n", text.strip_suffix('\n').unwrap_or(text))
}
