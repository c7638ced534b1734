//! `judge try`: run one input, and print the answer, time and memory.

use std::path::PathBuf;

use bytesize::ByteSize;

use super::context::Context;
use super::flags::Judging;
use super::one_input::OneInput;
use crate::diag::Diagnostic;
use crate::engine::Halt;
use crate::model::{Answer, Exit, Interface};
use crate::report::{DIM, paint};
use crate::text::{cut_middle, lossless, printable_lines, time};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: OneInput,
    /// The solution to run [default: the problem's own]
    #[arg(short, long, value_name = "PATH")]
    solution: Option<PathBuf>,
    #[command(flatten)]
    judging: Judging,
}

pub fn run(args: &Args, context: &Context) -> Result<Exit, Halt> {
    let workspace = context.workspace(None, args.judging.options())?;
    let mut trial = args.input.prepare(&workspace, &args.judging, context)?;
    let problem = trial.problem;
    let solution = args.solution.as_deref().or(problem.solution.as_deref());
    if solution.is_none() && !problem.has_built_in {
        return Err(Diagnostic::error(format!("there is no solution to {}", problem.name))
            .help("give one with `--solution`")
            .into());
    }
    let evaluation = match trial.run(solution)? {
        Ok(evaluation) => evaluation,
        Err(exit) => return Ok(exit),
    };
    let console = &context.console;
    let answer = match &evaluation.actual {
        Some(Answer::Value(value)) => value.to_string(),
        Some(Answer::Text(bytes)) => lossless(bytes.strip_suffix(b"\n").unwrap_or(bytes)).into_owned(),
        None => evaluation.verdict.to_string(),
    };
    if let Some(run) = &evaluation.run {
        let printed = match problem.interface {
            Interface::Call(_) => &run.stdout[..],
            Interface::Stdio | Interface::Interactive(_) => &[],
        };
        for debugging in [printed, &run.stderr].into_iter().filter(|bytes| !bytes.is_empty()) {
            console.aside(printable_lines(cut_middle(debugging, 1 << 16).trim_end()));
        }
    }
    console.say(printable_lines(&answer));
    let memory =
        evaluation.memory.map(|bytes| format!(", {} of memory", ByteSize(bytes))).unwrap_or_default();
    console.say(paint(DIM, format!("in {}{memory}", time(evaluation.wall.unwrap_or_default()))));
    Ok(Exit::Passed)
}
