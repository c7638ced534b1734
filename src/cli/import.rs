//! `judge import`: a statement to cases, a problem's table and a stub.

use std::path::{Path, PathBuf};

use super::context::Context;
use crate::diag::Diagnostic;
use crate::engine::Halt;
use crate::import::{self, Files, ImportTarget, StatedInterface, Statement, StubLanguage};
use crate::load::Options;
use crate::model::Exit;
use crate::report::{BOLD, Console, DIM, paint};
use crate::text::{counted, printable, printable_lines};
use crate::workspace::Workspace;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Statements from AtCoder, Codeforces, CSES, LeetCode or TopCoder, as HTML, Markdown or text; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The problem's name, in place of the statement's title
    #[arg(long, value_name = "NAME", value_parser = import::parse_name)]
    name: Option<String>,
    /// The problem's solution; a LeetCode statement takes its signature from this, or from the site's stub
    #[arg(short, long, value_name = "FILE", conflicts_with = "lang")]
    solution: Option<PathBuf>,
    /// Also write a solution to start from, in solutions/
    #[arg(long, value_name = "LANGUAGE", ignore_case = true)]
    lang: Option<StubLanguage>,
    /// Show what would be written, and write nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: &Args, context: &Context) -> Result<Exit, Halt> {
    if args.name.is_some() && args.files.len() > 1 {
        return Err(Diagnostic::error("`--name` names one problem, so it takes one statement").into());
    }
    if args.solution.is_some() && args.files.len() > 1 {
        return Err(Diagnostic::error("`--solution` solves one problem, so it takes one statement").into());
    }
    let workspace = context.workspace(None, Options::default())?;
    let mut exit = Exit::Passed;
    for file in &args.files {
        if let Err(refusal) = import_file(file, args, &workspace, &context.console) {
            context.console.diagnose(&refusal);
            exit = Exit::Untrusted;
        }
    }
    Ok(exit)
}

fn import_file(file: &Path, args: &Args, workspace: &Workspace, console: &Console) -> Result<(), Diagnostic> {
    let (source, guessed_encoding) = import::read_source(file)?;
    if let Some(warning) = &guessed_encoding {
        console.diagnose(warning);
    }
    let solution = args.solution.as_deref().map(import::read_source).transpose()?;
    let statement = import::read_statement(&source, solution.as_ref().map(|(solution, _)| solution))?;
    let in_source = |refusal: Diagnostic| refusal.in_file(&source.path);
    let name = match &args.name {
        Some(name) => name.clone(),
        None => statement.name_or_that_of(file).map_err(in_source)?,
    };
    let destination = ImportTarget {
        name: &name,
        is_named_by_user: args.name.is_some(),
        namesake: workspace.catalog.find(&name),
        root: &workspace.settings.root,
        settings_file: workspace.settings_file(),
        case_file: workspace.case_file(&name, "examples.toml"),
        solution: args.solution.as_deref(),
    };
    let files = Files::plan(&statement, destination, args.lang).map_err(in_source)?;

    for warning in &statement.warnings {
        console.diagnose(warning);
    }
    console.say(format!("{}: {}", paint(BOLD, &name), summary(&statement)));
    if args.dry_run {
        show(&files, console);
        return Ok(());
    }
    let notes = files.write(|path, is_changed| {
        let verb = if is_changed { "wrote" } else { "kept " };
        console.say(format!("  {verb} {}", printable(&path.to_string_lossy())));
    })?;
    for note in &notes {
        console.diagnose(note);
    }
    Ok(())
}

fn summary(statement: &Statement) -> String {
    let examples = counted(statement.examples.len(), "example");
    match &statement.interface {
        StatedInterface::Call(signature) => format!("{signature}, {examples}"),
        StatedInterface::Stdio => format!("standard input, {examples}"),
        StatedInterface::Interactive => "interactive".to_owned(),
    }
}

fn show(files: &Files, console: &Console) {
    for (path, text) in files.texts() {
        let heading = format!("==> {} <==", printable(&path.to_string_lossy()));
        console.say(format!("\n{}\n{}", paint(DIM, heading), printable_lines(text.trim_end())));
    }
}
