//! `judge check`: load and validate every case, and run no solution.

use std::collections::HashMap;

use super::context::Context;
use super::flags::{Judging, Naming, Paths};
use super::scope::Scope;
use crate::diag::Diagnostic;
use crate::engine::{self, Engine, Halt};
use crate::generate::{self, TestParts};
use crate::model::{Case, Exit, Problem, Suite};
use crate::plan;
use crate::report::{BAD, GOOD, MakingDisplay, paint};
use crate::text::counted;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// Only warn of a package's submission in a folder with no rule
    #[arg(long)]
    skip_unrunnable: bool,
    #[command(flatten)]
    naming: Naming,
}

pub fn run(args: &Args, context: &Context) -> Result<Exit, Halt> {
    let (workspace, scope) = Scope::read(&args.paths, &[], args.naming.options(), context)?;
    let (mut loaded, targets) = (scope.load_with_unanswered(&workspace, context), &scope.targets);
    let mut diagnostics = loaded.diagnostics;
    diagnostics.extend(context.unused_settings(&workspace, targets));
    if scope.sources.is_empty() {
        diagnostics.extend(workspace.idle_problems(targets, &loaded.suites));
    }
    let mut engine = context.engine(&workspace, &Judging::default(), std::iter::empty())?;
    let mut packages: HashMap<_, _> = loaded.packages.into_iter().collect();
    for (position, Suite { problem, cases }) in loaded.suites.iter_mut().enumerate() {
        diagnostics.extend(supply_inputs(&mut engine, problem, cases, context)?);
        diagnostics.extend(engine::missing_programs(problem));
        diagnostics.extend(engine::illegal_files(problem, cases));
        if let Some(checks) = packages.remove(&position) {
            diagnostics.extend(checks.submission_diagnostics);
            diagnostics.extend(plan::report_unrunnable(checks.unrunnable, args.skip_unrunnable));
            diagnostics.extend(checks.validator_diagnostics);
            diagnostics.extend(engine::test_tools(&mut engine, problem, &checks.tool_tests)?);
        } else {
            diagnostics.extend(engine::validate_cases(&mut engine, problem, cases)?);
        }
        diagnostics.extend(generate::coverage(problem, cases, !loaded.is_narrowed, context.jobs));
    }
    if loaded.suites.is_empty() && !diagnostics.iter().any(Diagnostic::is_error) {
        diagnostics.push(Diagnostic::error("no case was found"));
    }
    diagnostics.iter().for_each(|diagnostic| context.console.diagnose(diagnostic));

    let cases = counted(loaded.suites.iter().map(|suite| suite.cases.len()).sum(), "case");
    let loaded = format!("{cases} of {}", counted(loaded.suites.len(), "problem"));
    let (line, exit) = match diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count() {
        0 => (format!("{}: {loaded}", paint(GOOD, "OK")), Exit::Passed),
        errors => {
            (format!("{}: {loaded}, {}", paint(BAD, "ERROR"), counted(errors, "error")), Exit::Untrusted)
        }
    };
    context.console.say(line);
    Ok(exit)
}

/// Makes, and so validates, the inputs that a package does not ship.
fn supply_inputs(
    engine: &mut Engine,
    problem: &Problem,
    cases: &mut [Case],
    context: &Context,
) -> Result<Vec<Diagnostic>, Halt> {
    let display = MakingDisplay::new(&context.console);
    let supplied = generate::supply(engine, problem, cases.iter_mut(), TestParts::Inputs, &mut |event| {
        display.show(event)
    });
    context.console.end_progress();
    match supplied {
        Ok(()) => Ok(Vec::new()),
        Err(Halt::Errors(errors)) => Ok(errors),
        Err(Halt::Interrupted) => Err(Halt::Interrupted),
    }
}
