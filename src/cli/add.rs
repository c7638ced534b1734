//! `judge add`: save one input as a case, with the answer that is given or that the references give.

use std::path::PathBuf;

use super::call_input::parse_value;
use super::context::Context;
use super::flags::Judging;
use super::named_problem::UnknownName;
use super::one_input::{OneInput, ValidInput, as_line};
use super::stress::check_references;
use crate::diag::Diagnostic;
use crate::engine::{Engine, Halt};
use crate::model::{Answer, Case, Exit, Interface, Output, Problem};
use crate::stress::{self, ReferenceAnswer, References, StressSetup};
use crate::text::{cut, printable};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: OneInput,
    /// The right answer [default: what the reference or the built-in solver gives]
    #[arg(long, value_name = "ANSWER", allow_hyphen_values = true)]
    expected: Option<String>,
    /// A trusted solution to ask; repeatable, and then they must agree [default: the problem's, or a slow one]
    #[arg(long, value_name = "PATH", conflicts_with = "expected")]
    reference: Vec<PathBuf>,
    /// What the case tests
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    name: Option<String>,
    #[command(flatten)]
    judging: Judging,
}

pub fn run(args: &Args, context: &Context) -> Result<Exit, Halt> {
    let ValidInput { named, case, mut engine } =
        args.input.validate(UnknownName::Refused, &args.judging, context)?;
    let (problem, cases) = (&named.problem, named.cases(context).cases);
    let answer = match (&args.expected, &problem.interface) {
        (Some(text), Interface::Call(signature)) => {
            Some(Answer::Value(parse_value(text, &signature.answer_type(case.input.args()), "--expected")?))
        }
        (Some(text), Interface::Stdio | Interface::Interactive(_)) => {
            Some(Answer::Text(Output::new(as_line(text))))
        }
        (None, Interface::Interactive(_)) => None,
        (None, Interface::Stdio | Interface::Call(_)) => {
            let references = named.references(&args.reference, context);
            ask_references(args, &references, problem, &case, &cases, &mut engine, context)?
        }
    };
    let mut expected = None;
    if let Some(answer) = answer {
        stress::refuse_contradiction(&mut engine, problem, &cases, &case.input, &answer)?;
        expected =
            Some(answer.into_value().ok_or_else(|| Diagnostic::error("the answer to save is not UTF-8"))?);
    }

    let remark = expected.as_ref().map(|value| format!(", expecting {}", cut(&format!("{value:#}"), 200)));
    named.declare_if_new(context)?;
    let file = named.folder.add(problem, args.name.clone(), &case.input, expected)?;
    context.console.say(printable(&format!(
        "added a case to {}{}",
        file.display(),
        remark.unwrap_or_default()
    )));
    Ok(Exit::Passed)
}

fn ask_references(
    args: &Args,
    references: &[PathBuf],
    problem: &Problem,
    case: &Case,
    cases: &[Case],
    engine: &mut Engine,
    context: &Context,
) -> Result<Option<Answer<Output>>, Halt> {
    let setup = StressSetup::new(problem.clone(), cases, references, None);
    if setup.references.is_empty() {
        let unanswered = Diagnostic::error(format!("{} has no reference to ask", problem.name));
        return Err(unanswered
            .help("give `--expected` or `--reference`, or set its `reference` in judge.toml")
            .into());
    }
    if setup.references.iter().any(|reference| reference.path.is_some()) {
        context.check_sandbox(&args.judging);
    }
    let references = References::build(engine, &setup)?;
    engine.builder.take_warnings().iter().for_each(|warning| context.console.diagnose(warning));
    check_references(&references, engine, problem, cases, context)?;
    match references.answer(&mut engine.runners[0], case)? {
        ReferenceAnswer::Agreed(answer) => Ok(answer),
        ReferenceAnswer::Overran(finding) | ReferenceAnswer::Failed(finding) => {
            context.console.say(context.console.describe_failure(&finding.record(problem)));
            Err(finding.no_answer().into())
        }
    }
}
