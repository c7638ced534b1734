//! `judge try`: run one input, and show the answer, time and memory.

use std::path::PathBuf;

use super::context::Context;
use super::flags::Judging;
use super::named_problem::UnknownName;
use super::one_input::{OneInput, ValidInput};
use crate::engine::{BuiltSolution, Evaluator, Halt, RecordContext};
use crate::model::{Exit, Verdict};
use crate::report::TriedRun;
use crate::stress;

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
    let ValidInput { mut named, case, mut engine } =
        args.input.validate(UnknownName::TakenIfSource, &args.judging, context)?;
    named.problem.solution = args.solution.clone().or(named.problem.solution.take());
    named.settle_time_limit(&mut engine, &args.judging, context)?;
    let problem = &named.problem;
    let solution = stress::solution_of(problem)?;
    if solution.path.is_some() {
        context.check_sandbox(&args.judging);
    }

    let (builder, runner) = (&engine.builder, &mut engine.runners[0]);
    let built = BuiltSolution::build(builder, runner, problem, &solution)?;
    builder.take_warnings().iter().for_each(|warning| context.console.diagnose(warning));
    let evaluation = Evaluator::build(builder, runner, problem)?.evaluate(runner, &built, &case)?;
    if !matches!(evaluation.verdict, Verdict::Accepted | Verdict::Skipped) {
        let limits = built.limits(problem);
        let record = evaluation.record(&RecordContext { problem, solution: &solution, case: &case, limits });
        context.console.say(context.console.describe_failure(&record));
        return Ok(if evaluation.verdict == Verdict::JudgeError { Exit::Untrusted } else { Exit::Failed });
    }
    let run = TriedRun {
        answer: evaluation.actual.as_ref(),
        verdict: evaluation.verdict,
        dialogue: &evaluation.dialogue,
        execution: evaluation.run.as_deref(),
        wall: evaluation.wall.unwrap_or_default(),
        memory: evaluation.memory,
    };
    run.show(&context.console);
    Ok(Exit::Passed)
}
