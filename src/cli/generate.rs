//! `judge generate`: write the tests that a problem's groups ask for, and the answers that its inputs lack.

use std::path::Path;
use std::time::Duration;

use super::context::Context;
use super::flags::Judging;
use crate::diag::Diagnostic;
use crate::engine::{Engine, Halt};
use crate::generate::{
    Hardening, MakerSetup, MakingEvent, TestFolder, TestMaker, blank_answers, is_declared_wrong,
};
use crate::model::{Exit, Interface, Problem, Suite, parse_duration};
use crate::paths;
use crate::report::MakingDisplay;
use crate::workspace::Workspace;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A problem's name, or its folder of cases [default: each whose groups have `draw` or `generate`]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Also add a test against each solution that is declared to be wrong, and still passes
    #[arg(long)]
    harden: bool,
    /// How long --harden searches against one solution in one group
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration, default_value = "10s", requires = "harden")]
    search_time: Duration,
    #[command(flatten)]
    judging: Judging,
}

struct GenerateCommand<'a> {
    args: &'a Args,
    context: &'a Context<'a>,
    workspace: &'a Workspace,
    display: MakingDisplay<'a>,
}

pub fn run(args: &Args, context: &Context) -> Result<Exit, Halt> {
    let near = args.problems.first().map(Path::new).filter(|path| path.is_dir());
    let workspace = context.workspace(near, args.judging.options())?;
    let problems = chosen_problems(args, &workspace)?;
    let cases = workspace.cases_folder();
    let mut engine = context.engine(&workspace, &args.judging, [cases.as_path()].into_iter())?;
    context.check_sandbox(&args.judging);

    let display = MakingDisplay::new(&context.console);
    let command = GenerateCommand { args, context, workspace: &workspace, display };
    let mut exit = Exit::Passed;
    for problem in problems {
        match command.generate(&mut engine, problem) {
            Ok(own) => exit = exit.max(own),
            Err(Halt::Interrupted) => return Err(Halt::Interrupted),
            Err(Halt::Errors(errors)) => errors.iter().for_each(|error| command.display.diagnose(error)),
        }
    }
    Ok(if command.display.has_shown_an_error() { Exit::Untrusted } else { exit })
}

impl GenerateCommand<'_> {
    fn generate(&self, engine: &mut Engine, problem: &Problem) -> Result<Exit, Halt> {
        require_fit(problem)?;
        self.display.step(&format!("building the programs of {}", problem.name), None);
        let generators = problem.groups.iter().flat_map(|group| &group.generate);
        let setup = MakerSetup::new(problem, generators, problem.reference.as_deref());
        let maker = TestMaker::build(engine, &setup)?;
        engine.builder.take_warnings().iter().for_each(|warning| self.display.diagnose(warning));

        let mut folder = TestFolder::open(&self.workspace.cases_folder(), problem, &maker)?;
        let outcome = self.fill(engine, problem, &mut folder);
        self.display.counts(problem, folder.close()?);
        outcome
    }

    fn fill(&self, engine: &mut Engine, problem: &Problem, folder: &mut TestFolder) -> Result<Exit, Halt> {
        let (workspace, jobs, targets) = (self.workspace, self.context.jobs, [folder.path.clone().into()]);
        let load = || {
            let suites = workspace.load(&targets, &[], true, jobs).suites;
            suites.into_iter().find(|suite: &Suite| suite.problem.name == problem.name)
        };
        let mut tell = |event: MakingEvent| self.display.show(event);
        folder.make_planned(engine, &mut tell)?;
        let cases = load().map(|suite| suite.cases).unwrap_or_default();
        folder.answer_written(engine, &cases, &mut tell)?;
        blank_answers(problem, &cases).iter().for_each(|warning| self.display.diagnose(warning));
        if !self.args.harden || folder.counts.failed > 0 {
            return Ok(Exit::Passed);
        }
        let mut hardening = Hardening { folder, load: &load, search_time: self.args.search_time };
        let undefeated = hardening.run(engine, &mut tell)?;
        undefeated.iter().for_each(|solution| self.display.undefeated(solution));
        Ok(if undefeated.is_empty() { Exit::Passed } else { Exit::Failed })
    }
}

fn chosen_problems<'w>(args: &Args, workspace: &'w Workspace) -> Result<Vec<&'w Problem>, Diagnostic> {
    let catalog = &workspace.catalog;
    if !args.problems.is_empty() {
        let by_folder = |name: &str| catalog.find(Path::new(name).file_name()?.to_str()?);
        let by_program = |name: &str| {
            let file = paths::absolute(name.as_ref());
            catalog
                .in_use()
                .find(|problem| problem.programs().any(|program| paths::absolute(program) == file))
        };
        let find = |name: &String| {
            let found = catalog.find(name).or_else(|| by_folder(name)).or_else(|| by_program(name));
            found.ok_or_else(|| catalog.unknown(name, &[]))
        };
        return args.problems.iter().map(find).collect();
    }
    let asks = |problem: &&Problem| {
        problem.asks_for_tests() || (args.harden && problem.declared_solutions.iter().any(is_declared_wrong))
    };
    let problems: Vec<_> = catalog.problems().iter().filter(asks).collect();
    if problems.is_empty() {
        let help =
            "in judge.toml, give a table such as `[problems.Sum.groups.small]` a `draw` or a `generate`";
        return Err(Diagnostic::error("no problem asks for tests").help(help));
    }
    Ok(problems)
}

fn require_fit(problem: &Problem) -> Result<(), Diagnostic> {
    let name = &problem.name;
    if let Interface::Call(_) = problem.interface {
        let error =
            Diagnostic::error(format!("{name} has a signature, and `generate` writes only standard input"));
        return Err(error.help("`judge stress` and `judge add` save cases of a call"));
    }
    if problem.reference.is_none() {
        let error = Diagnostic::error(format!("{name} has no `reference` to answer its tests"));
        return Err(error.help("set it in judge.toml to a solution that you trust"));
    }
    Ok(())
}
