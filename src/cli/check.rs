//! `judge check`: load and validate every case, and run no solution.

use super::context::{Context, Workspace};
use super::flags::{Judging, Naming, Paths};
use crate::diag::{Diagnostic, Source};
use crate::engine::{self, Halt, Validator};
use crate::model::{Case, Exit, Problem, Suite};
use crate::package::PackageChecks;
use crate::parallel;
use crate::report::{BAD, GOOD, paint};
use crate::text::counted;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    #[command(flatten)]
    naming: Naming,
}

pub fn run(args: &Args, context: &Context) -> Result<Exit, Halt> {
    let workspace = context.workspace(Some(&args.paths.first()), args.naming.options())?;
    let targets = args.paths.targets(&workspace.settings.root);
    let loaded = context.load(&workspace, &targets);
    let mut diagnostics = loaded.diagnostics;
    diagnostics.extend(context.unused_settings(&workspace, &targets));
    diagnostics.extend(workspace.idle_problems(&targets, &loaded.suites));
    for suite in &loaded.suites {
        let missing = suite.problem.programs().filter(|path| !path.exists());
        let name = &suite.problem.name;
        diagnostics.extend(
            missing.map(|path| Diagnostic::error(format!("a program of {name} is missing")).in_file(path)),
        );
        match validate(suite, &workspace, context) {
            Ok(mut objections) | Err(Halt::Errors(mut objections)) => diagnostics.append(&mut objections),
            Err(Halt::Interrupted) => return Err(Halt::Interrupted),
        }
    }
    for (suite, checks) in loaded.packages {
        diagnostics.extend(audit(&loaded.suites[suite].problem, checks, &workspace, context)?);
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

/// What the problem's validator has against its cases.
fn validate(
    Suite { problem, cases }: &Suite,
    workspace: &Workspace,
    context: &Context,
) -> Result<Vec<Diagnostic>, Halt> {
    let Some(tool) = problem.validator.as_ref().filter(|tool| tool.path.exists()) else {
        return Ok(Vec::new());
    };
    let mut engine = context.engine(workspace, &Judging::default(), std::iter::empty())?;
    let validator = Validator::build(&engine.builder, &mut engine.runners[0], problem, tool)?;
    let objections = parallel::map(&mut engine.runners, cases, |runner, case| {
        Ok(validator
            .objection(runner, &case.input, &[])?
            .map(|objection| at_case(Diagnostic::error(objection), case)))
    });
    objections.into_iter().filter_map(Result::transpose).collect()
}

/// What is wrong with a package's submissions, its validators, and the files that they are given.
fn audit(
    problem: &Problem,
    checks: PackageChecks,
    workspace: &Workspace,
    context: &Context,
) -> Result<Vec<Diagnostic>, Halt> {
    let PackageChecks { submission_diagnostics: mut faults, input_validators, specimens } = checks;
    if let Some(package) = problem.package.as_ref().filter(|_| input_validators.is_empty()) {
        faults.push(Diagnostic::warning("this package has no input validator").in_file(&package.file));
    }
    faults.extend(input_validators.iter().filter_map(|tool| tool.clone().err()));
    let tools: Vec<_> = input_validators.iter().map(|tool| tool.as_ref().ok()).collect();
    let mut engine = context.engine(workspace, &Judging::default(), std::iter::empty())?;
    faults.extend(engine::audit(&mut engine, problem, &tools, &specimens)?);
    Ok(faults)
}

fn at_case(diagnostic: Diagnostic, case: &Case) -> Diagnostic {
    match case.line().zip(Source::read(&case.file, &mut Vec::new()).ok()) {
        Some((line, source)) => diagnostic.at_line(&source, line),
        None => diagnostic.in_file(&case.file),
    }
}
