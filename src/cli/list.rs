//! `judge list`: the problems, their signatures and solutions, and how many cases each has.

use std::collections::HashSet;

use bytesize::ByteSize;

use super::context::Context;
use super::flags::{Naming, Paths};
use super::scope::Scope;
use crate::diag::Diagnostic;
use crate::engine::Halt;
use crate::load::Settings;
use crate::model::{Exit, Interface, Problem, Record};
use crate::process::sandbox_gap;
use crate::report::{BOLD, Verbosity, paint};
use crate::schema::Schema;
use crate::text::{counted, printable, time};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    #[command(flatten)]
    naming: Naming,
}

pub fn run(args: &Args, context: &Context) -> Result<Exit, Halt> {
    let (workspace, mut scope) = Scope::read(&args.paths, &[], args.naming.options(), context)?;
    // The problems are worth listing where there are no cases yet.
    scope.targets.retain(|target| !args.paths.given().is_empty() || target.path.exists());
    let loaded = scope.load(&workspace, context);
    let console = &context.console;
    for diagnostic in &loaded.diagnostics {
        console.diagnose(diagnostic);
    }

    let with_cases: HashSet<_> = loaded.suites.iter().map(|suite| &suite.problem.name).collect();
    // The problems that come with the judge are of no interest in a project that has its own.
    let has_own = workspace.catalog.in_use().next().is_some()
        || loaded.suites.iter().any(|suite| !suite.problem.has_built_in);
    let without = workspace.catalog.problems().iter().filter(|problem| {
        !with_cases.contains(&problem.name)
            && scope.covers(problem)
            && !(has_own && problem.is_unused_built_in)
    });
    let found = loaded.suites.iter().map(|suite| (&suite.problem, suite.cases.len()));
    let is_verbose = console.verbosity == Verbosity::Verbose;
    for (problem, cases) in found.chain(without.map(|problem| (problem, 0))) {
        console.say(format!("{}: {}", paint(BOLD, printable(&problem.name)), counted(cases, "case")));
        for fact in facts(problem, is_verbose) {
            console.say(format!("  {}", printable(&fact)));
        }
    }
    if is_verbose {
        console.say(format!("\n{}", paint(BOLD, "languages")));
        if let Some(file) = Settings::user_file_place() {
            let state = if workspace.settings.user_file.is_some() { "are in" } else { "would be in" };
            console.say(format!("  your own settings {state} {}", printable(&file.to_string_lossy())));
        }
        for line in workspace.languages.describe() {
            console.say(format!("  {}", printable(&line)));
        }
        console.say(format!("\n{}", paint(BOLD, "sandbox")));
        console.say(format!("  {}", sandbox_gap().as_deref().unwrap_or("this system supports all of it")));
    }
    Ok(if loaded.diagnostics.iter().any(Diagnostic::is_error) { Exit::Untrusted } else { Exit::Passed })
}

fn facts(problem: &Problem, is_verbose: bool) -> Vec<String> {
    let mut facts = vec![match &problem.interface {
        Interface::Call(signature) => signature.to_string(),
        Interface::Interactive(_) => "interactive".into(),
        Interface::Stdio if problem.named_files.is_empty() => "standard input and output".into(),
        Interface::Stdio => format!(
            "reads {}, writes {}",
            problem.named_files.input.as_deref().unwrap_or("standard input"),
            problem.named_files.output.as_deref().unwrap_or("standard output")
        ),
    }];
    match &problem.solution {
        Some(path) => facts.push(format!("solution: {}", path.display())),
        None if problem.has_built_in => facts.push(format!("solution: {}", Record::BUILT_IN)),
        None => {}
    }
    for declared in &problem.declared_solutions {
        facts.push(format!("solution: {}", declared.path.display()));
    }
    facts.extend(problem.reference.iter().map(|path| format!("reference: {}", path.display())));
    if is_verbose {
        let (limits, size) = (problem.limits, |bytes| ByteSize(bytes).to_string());
        let memory = limits.memory.map_or("unlimited".into(), size);
        let time =
            if problem.infers_time_limit() { "time from its submissions".into() } else { time(limits.time) };
        facts.push(format!("limits: {time}, {memory} of memory, {} of output", size(limits.output)));
        facts.extend(problem.defines.iter().map(|define| format!("defines: {define}")));
        if let Some(description) = problem.schema.as_deref().map(Schema::description) {
            let params = description.params.iter().flat_map(|layer| &layer.0);
            facts.extend(params.map(|(name, constraint)| format!("{name} = {constraint}")));
            facts.extend(description.rules.iter().map(|rule| format!("rule: {rule}")));
        }
    }
    facts
}
