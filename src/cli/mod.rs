//! The command line, with a file for each command.
//!
//! A command reads its flags and composes the stages that the other modules offer. It decides nothing itself, so
//! that two commands cannot judge one case differently.

mod add;
mod call_input;
mod check;
mod context;
mod draw;
mod flags;
mod generate;
mod import;
mod libtest;
mod list;
mod listen;
mod merge;
mod named_problem;
mod new_commands;
mod one_input;
mod reports;
mod run;
mod scope;
mod stress;
mod try_input;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::context::Context;
use self::flags::Global;
pub use self::libtest::test;
use crate::engine::Halt;
use crate::model::{Exit, Solver};

/// The examples come before the many flags.
const HELP_TEMPLATE: &str = "\
{about-with-newline}
Start with:
  judge tests/ -s a.cpp                      judge a solution on a folder of inputs and answers
  judge listen --lang cpp; judge c.cpp       take a contest from the browser, and judge one problem
  judge import page.html --name P            make a problem of a saved statement, and then
  judge stress P -s a.cpp --reference b.py   find the smallest input on which the two differ
  judge generate; judge                      make a problem's tests, and check its solutions
  judge --class subs/ --csv grades.csv       grade a class

{usage-heading} {usage}

{all-args}

Exit codes: 0 all passed, 1 a solution failed, 2 the run cannot be trusted, 130 interrupted.";

/// A local judge for programming contests. With no command, it runs the cases.
#[derive(Parser)]
#[command(name = "judge", version, help_template = HELP_TEMPLATE, args_override_self = true, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Option<JudgeCommand>,
    #[command(flatten)]
    run: run::Args,
    #[command(flatten)]
    global: Global,
}

#[derive(Subcommand)]
enum JudgeCommand {
    /// Judge the cases under each PATH
    Run(Box<run::Args>),
    /// Load and validate every case; run no solution
    Check(check::Args),
    /// Show the problems, their signatures and solutions, and how many cases each has
    List(list::Args),
    /// Run one input and print the answer, time and memory
    Try(Box<try_input::Args>),
    /// Add a case to a problem's own
    Add(Box<add::Args>),
    /// Make a problem of a statement from AtCoder, Codeforces, CSES, LeetCode or TopCoder
    Import(import::Args),
    /// Save the problems that the Competitive Companion browser extension sends
    Listen(listen::Args),
    /// Find, shrink and save an input on which a solution fails
    Stress(Box<stress::Args>),
    /// Print one legal input
    Draw(draw::Args),
    /// Write the tests that a problem's groups ask for, with the reference's answers
    Generate(Box<generate::Args>),
    /// Join the JSON reports of a run's shards
    Merge(merge::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

pub fn main(solvers: &[Solver]) -> ExitCode {
    let args: Vec<_> = std::env::args_os().collect();
    execute(solvers, args.iter().take(1).cloned().collect(), &args)
}

/// `invocation` is what starts this command line again, for the commands that it prints.
fn execute(solvers: &[Solver], invocation: Vec<OsString>, args: &[OsString]) -> ExitCode {
    let matches = match new_commands::as_run_of_folder(Cli::command(), args, solvers) {
        Some(matches) => Ok(matches),
        None => Cli::command().try_get_matches_from(args),
    };
    let cli = match matches.and_then(|matches| parse(&matches)) {
        Ok(cli) => cli,
        Err(usage) if usage.print().is_ok() && !usage.use_stderr() => return ExitCode::SUCCESS,
        Err(_) => return Exit::Untrusted.code().into(),
    };
    let context = Context::new(solvers, cli.global, invocation);
    let outcome = match &cli.command {
        None => run::run(&cli.run, &context),
        Some(JudgeCommand::Run(args)) => run::run(args, &context),
        Some(JudgeCommand::Check(args)) => check::run(args, &context),
        Some(JudgeCommand::List(args)) => list::run(args, &context),
        Some(JudgeCommand::Try(args)) => try_input::run(args, &context),
        Some(JudgeCommand::Add(args)) => add::run(args, &context),
        Some(JudgeCommand::Import(args)) => import::run(args, &context),
        Some(JudgeCommand::Listen(args)) => listen::run(args, &context),
        Some(JudgeCommand::Stress(args)) => stress::run(args, &context),
        Some(JudgeCommand::Draw(args)) => draw::run(args, &context),
        Some(JudgeCommand::Generate(args)) => generate::run(args, &context),
        Some(JudgeCommand::Merge(args)) => merge::run(args, &context),
        Some(JudgeCommand::Completions { shell }) => completions(*shell, &context),
    };
    context.conclude(outcome).code().into()
}

/// Refuses a flag of `run` that stands before a command, where it would do nothing.
fn parse(matches: &ArgMatches) -> Result<Cli, clap::Error> {
    let mut command = Cli::command();
    let was_given =
        |arg: &&clap::Arg| matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine);
    let stray = command.get_arguments().filter(|arg| !arg.is_global_set()).find(was_given);
    match stray.zip(matches.subcommand_name()) {
        Some((arg, name)) => {
            let what = arg.get_long().map_or("a path".into(), |long| format!("`--{long}`"));
            Err(command.error(ErrorKind::ArgumentConflict, format!("{what} must come after `{name}`")))
        }
        None => match matches.get_one::<PathBuf>("paths").and_then(|path| meant_command(&command, path)) {
            Some(hint) => Err(command.error(ErrorKind::InvalidSubcommand, hint)),
            None => Cli::from_arg_matches(matches),
        },
    }
}

/// A first path that does not exist may be a misspelt command.
fn meant_command(command: &clap::Command, path: &Path) -> Option<String> {
    if path.exists() {
        return None;
    }
    let word = path.to_str()?;
    let mut names = command.get_subcommands().map(clap::Command::get_name);
    let meant = names.find(|name| strsim::damerau_levenshtein(word, name) == 1)?;
    Some(format!("`{word}` is neither a path nor a command; did you mean `{meant}`?"))
}

fn completions(shell: clap_complete::Shell, context: &Context) -> Result<Exit, Halt> {
    let program = std::env::args_os().next().map(PathBuf::from).unwrap_or_default();
    let name = program.file_name().map_or("judge".into(), |name| name.to_string_lossy());
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), name, &mut script);
    context.console.say(String::from_utf8_lossy(&script).trim_end());
    Ok(Exit::Passed)
}
