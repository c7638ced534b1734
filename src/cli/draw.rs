//! `judge draw`: print one legal input, to look at or to feed to another program.

use super::context::Context;
use super::flags::Judging;
use super::named_problem::{NamedProblem, UnknownName};
use crate::diag::Diagnostic;
use crate::engine::{Halt, input_bytes};
use crate::load::Options;
use crate::model::Exit;
use crate::report::SearchDisplay;
use crate::stress::{self, InputSupply};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The problem's name, its folder of cases or its package; or a source file, which finds its problem
    problem: String,
    /// The same seed and size give the same input [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// From 1 for the smallest inputs to 100 for the largest
    #[arg(long, value_name = "1..100", default_value = "20", value_parser = clap::value_parser!(u32).range(1..=100))]
    size: u32,
}

pub fn run(args: &Args, context: &Context) -> Result<Exit, Halt> {
    let named = NamedProblem::find(&args.problem, UnknownName::Refused, Options::default(), context)?;
    let (problem, cases) = (&named.problem, named.cases(context).cases);
    let mut engine = named.engine(&[], &Judging::default(), context)?;
    let supply = InputSupply::build(&mut engine, problem, &cases, stress::constants(problem, []))?;
    SearchDisplay::new(&context.console).caveats(supply.guess_as_toml().as_deref(), &supply.caveats());

    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let input = stress::draw(&mut engine, &supply, problem, seed, args.size)?;
    let bytes = input_bytes(&input, problem).map_err(|cause| Diagnostic::error(cause.to_string()))?;
    context.console.print_data(&bytes);
    Ok(Exit::Passed)
}
