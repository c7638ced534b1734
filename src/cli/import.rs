//! `judge import`: a statement to cases, a problem's table and a stub.

use std::path::{Path, PathBuf};

use bytesize::MIB;

use super::context::{Context, Workspace};
use crate::diag::Diagnostic;
use crate::edit::{self, NewCase, NewInput, NewProblem};
use crate::engine::Halt;
use crate::import::{self, Language, Statement};
use crate::load::Options;
use crate::model::{Exit, Problem, Value};
use crate::report::{BOLD, Console, DIM, paint};
use crate::text::{counted, printable, printable_lines};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// TopCoder statements, as text, HTML or Markdown; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Also write a solution to start from, in solutions/
    #[arg(long, value_name = "LANGUAGE", ignore_case = true)]
    lang: Option<Language>,
    /// Show what would be written, and write nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: &Args, context: &Context) -> Result<Exit, Halt> {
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
    let (source, guess) = import::read_source(file)?;
    guess.iter().for_each(|warning| console.diagnose(warning));
    let statement = import::read_statement(&source)?;
    let files =
        Files::plan(&statement, args.lang, workspace).map_err(|refusal| refusal.in_file(&source.path))?;
    statement.warnings.iter().for_each(|warning| console.diagnose(warning));
    let examples = counted(files.cases.len(), "example");
    console.say(format!("{}: {}, {examples}", paint(BOLD, &statement.class), statement.signature));
    if args.dry_run {
        files.show(console);
        return Ok(());
    }
    files.write(console)
}

/// What one statement adds to a project.
struct Files {
    settings_file: PathBuf,
    table: NewProblem,
    case_file: PathBuf,
    cases: Vec<NewCase>,
    stub: Option<(PathBuf, String)>,
    /// The user's own choice of `solution`, which stays in force over the stub.
    other_solution: Option<PathBuf>,
}

impl Files {
    fn plan(
        statement: &Statement,
        language: Option<Language>,
        workspace: &Workspace,
    ) -> Result<Self, Diagnostic> {
        let Statement { class, signature, .. } = statement;
        let known = workspace.catalog.find(class);
        if let Some(other) =
            known.and_then(|known| known.interface.signature()).filter(|other| *other != signature)
        {
            return Err(Diagnostic::error(format!(
                "`{class}` is already known, with another signature: `{other}`"
            ))
            .help(format!("this statement has `{signature}`; import it into another project")));
        }
        let solution = language.map(|language| format!("solutions/{class}.{}", language.extension()));
        let code = language
            .map(|language| language.stub(class, signature))
            .transpose()
            .map_err(Diagnostic::error)?;
        let stub_file = solution.as_ref().map(|solution| workspace.settings.root.join(solution));
        let chosen = known.and_then(|known| known.solution.clone());
        Ok(Self {
            settings_file: workspace.settings_file(),
            table: table(statement, known, solution),
            case_file: workspace.case_file(class, "examples.toml"),
            cases: cases(statement),
            other_solution: chosen.filter(|chosen| stub_file.as_ref().is_some_and(|stub| stub != chosen)),
            stub: stub_file.zip(code),
        })
    }

    fn show(&self, console: &Console) {
        let show = |path: &Path, text: &str| {
            let heading = format!("==> {} <==", printable(&path.to_string_lossy()));
            console.say(format!("\n{}\n{}", paint(DIM, heading), printable_lines(text.trim_end())));
        };
        show(&self.settings_file, &edit::render_problem(&self.table));
        show(&self.case_file, &edit::render_cases(&self.table.name, &self.cases));
        self.stub.iter().for_each(|(path, code)| show(path, code));
    }

    fn write(&self, console: &Console) -> Result<(), Diagnostic> {
        let report = |path: &Path, is_changed: bool| {
            let verb = if is_changed { "wrote" } else { "kept " };
            console.say(format!("  {verb} {}", printable(&path.to_string_lossy())));
        };
        // The table goes first: it is what refuses a namesake that this same run has imported.
        let is_new = edit::add_problem(&self.settings_file, &self.table)?;
        report(&self.settings_file, is_new);
        report(&self.case_file, edit::add_cases(&self.case_file, &self.table.name, &self.cases)? > 0);
        if let Some((path, code)) = &self.stub {
            report(path, edit::create(path, code)?);
        }
        if is_new && !self.table.unread.is_empty() {
            let unread = counted(self.table.unread.len(), "constraint");
            console.diagnose(&Diagnostic::note(format!(
                "{unread} not understood; see the comments in judge.toml"
            )));
        }
        if let Some(other) = &self.other_solution {
            let note = Diagnostic::note(format!("the problem's `solution` is still {}", other.display()));
            console.diagnose(&note.help("change it in judge.toml, or name the stub with `--solution`"));
        }
        Ok(())
    }
}

fn table(statement: &Statement, known: Option<&Problem>, solution: Option<String>) -> NewProblem {
    let keys = [
        ("signature", Some(statement.signature.to_string())),
        ("solution", solution),
        ("time_limit", statement.time_limit.map(|time| format!("{}s", time.as_secs_f64()))),
        ("memory_limit", statement.memory_limit.map(|bytes| format!("{}MiB", bytes as f64 / MIB as f64))),
    ];
    let keys = keys.into_iter().filter_map(|(key, text)| Some((key, Value::Str(text?)))).collect();
    // A built-in problem has all of its constraints already.
    let is_built_in = known.is_some_and(|known| known.has_built_in);
    let sentences = if is_built_in { &[] } else { statement.constraints.as_slice() };
    let inputs: Vec<_> = statement.examples.iter().map(|example| example.args.clone()).collect();
    let understood = import::understand(&statement.signature, sentences, &inputs);
    let param = |name: &str| Some((name.to_owned(), understood.constraints.0.get(name)?.to_string()));
    let params = statement.signature.names().filter_map(param).collect();
    NewProblem { name: statement.class.clone(), keys, params, unread: understood.unread }
}

fn cases(statement: &Statement) -> Vec<NewCase> {
    let cases = statement.examples.iter().map(|example| NewCase {
        name: Some(format!("example {}", example.number)),
        input: NewInput::args(&statement.signature, &example.args),
        expected: Some(example.expected.clone()),
        skip: None,
        comment: example.explanation.clone(),
    });
    cases.collect()
}
