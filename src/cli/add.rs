//! `judge add`: append one case to `cases/<problem>/added.toml`.

use super::context::Context;
use super::flags::Judging;
use super::one_input::{OneInput, Trial, as_line, parse_value};
use crate::diag::Diagnostic;
use crate::edit::{self, NewCase, NewInput};
use crate::engine::{Halt, input_bytes};
use crate::model::{Answer, Exit, Interface, Value};
use crate::text::{cut, lossless, printable};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: OneInput,
    /// The right answer [default: what the reference or the built-in solver gives]
    #[arg(long, value_name = "V", allow_hyphen_values = true)]
    expected: Option<String>,
    /// What the case tests
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    name: Option<String>,
    #[command(flatten)]
    judging: Judging,
}

pub fn run(args: &Args, context: &Context) -> Result<Exit, Halt> {
    let workspace = context.workspace(None, args.judging.options())?;
    let mut trial = args.input.prepare(&workspace, &args.judging, context)?;
    let problem = trial.problem;
    let expected = match (&args.expected, &problem.interface) {
        (Some(text), Interface::Call(signature)) => {
            Some(parse_value(text, &signature.returns, "--expected")?)
        }
        (Some(text), Interface::Stdio | Interface::Interactive(_)) => Some(Value::Str(as_line(text))),
        (None, Interface::Interactive(_)) => None,
        (None, Interface::Stdio | Interface::Call(_)) => Some(ask_reference(&mut trial)?),
    };
    let input = match &problem.interface {
        Interface::Call(signature) => NewInput::args(signature, trial.case.input.args()),
        Interface::Stdio | Interface::Interactive(_) => NewInput::Text(
            lossless(&input_bytes(&trial.case.input, problem).unwrap_or_default()).into_owned(),
        ),
    };
    let answer = expected.as_ref().map(|value| format!(", expecting {}", cut(&value.to_string(), 200)));
    let file = workspace.case_file(&problem.name, "added.toml");
    edit::append_case(&file, &problem.name, &NewCase::new(args.name.clone(), input, expected))?;
    context.console.say(printable(&format!(
        "added a case to {}{}",
        file.display(),
        answer.unwrap_or_default()
    )));
    Ok(Exit::Passed)
}

fn ask_reference(trial: &mut Trial) -> Result<Value, Halt> {
    let problem = trial.problem;
    if problem.reference.is_none() && !problem.has_built_in {
        let unanswered = Diagnostic::error(format!("{} has no reference to ask", problem.name));
        return Err(unanswered.help("give `--expected`, or set its `reference` in judge.toml").into());
    }
    let answer = trial.run(problem.reference.as_deref())?.ok().and_then(|evaluation| evaluation.actual);
    let failure = Diagnostic {
        file: problem.reference.clone(),
        ..Diagnostic::error("the reference gave no answer to save")
    };
    Ok(answer.and_then(Answer::into_value).ok_or(failure)?)
}
