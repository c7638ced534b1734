//! From the arguments to a plan.

use std::collections::HashSet;
use std::path::PathBuf;

use super::Args;
use super::history::History;
use crate::cli::context::{Context, Workspace};
use crate::diag::Diagnostic;
use crate::engine::Halt;
use crate::load::{self, SolutionPath};
use crate::model::{Case, DeclaredSolution, Plan, PlannedSolution, Suite, language_code, name_key};
use crate::package;
use crate::report::Reporter;
use crate::{paths, program};

pub struct Selected {
    pub plan: Plan,
    /// The files of every case and solution that was found, chosen or not.
    pub secrets: Vec<PathBuf>,
    /// Whether some of a problem's cases were left out.
    pub is_narrowed: bool,
}

pub fn select(
    args: &Args,
    context: &Context,
    workspace: &Workspace,
    history: &History,
    reporter: &mut Reporter,
) -> Result<Selected, Halt> {
    let mut diagnostics = Vec::new();
    let submissions = find_solutions(&args.solution, workspace, &mut diagnostics);
    let targets = args.paths.targets(&workspace.settings.root);
    let mut loaded = workspace.load(&targets, &submissions, args.bless.is_some(), context.jobs);
    diagnostics.append(&mut loaded.diagnostics);
    diagnostics.extend(context.unused_settings(workspace, &targets));
    if args.solution.is_empty() && args.problem.is_empty() {
        diagnostics.extend(workspace.idle_problems(&targets, &loaded.suites));
    }
    if let Some(filter) = &args.filter {
        loaded.suites.iter_mut().for_each(|suite| suite.cases.retain(|case| matches(case, filter)));
    }
    let chosen = choose_problems(&args.problem, &loaded.suites, workspace, &mut diagnostics);
    let given = (!args.solution.is_empty()).then_some(&submissions[..]);
    for (suite, checks) in loaded.packages {
        let mut faults = checks.submission_diagnostics;
        keep_runnable(&mut loaded.suites[suite].problem.declared_solutions, workspace, &mut faults);
        if given.is_none() && chosen.contains(&suite) {
            diagnostics.append(&mut faults);
        }
    }
    let mut entries = load::assign(&loaded.suites, &chosen, given, &workspace.catalog, &mut diagnostics);
    reporter.note(diagnostics);
    if args.bless.is_some() {
        keep_blessers(&mut entries, &loaded.suites)?;
    }

    let mut plan = Plan::new(loaded.suites, entries);
    // A watch goes back to every case once the failures are mended.
    let only_failed =
        args.failed && (!args.watch || plan.tasks.iter().any(|&task| history.has_failed(&plan, task)));
    if only_failed {
        plan.retain(|plan, task| history.has_failed(plan, task));
    } else if args.watch {
        let mut tasks = std::mem::take(&mut plan.tasks);
        tasks.sort_by_cached_key(|&task| !history.has_failed(&plan, task));
        plan.tasks = tasks;
    }
    reporter.tally.has_work = plan.tasks.iter().any(|&task| plan.case(task).skip.is_none());
    if !reporter.tally.has_work && reporter.tally.errors.is_empty() {
        reporter.note([Diagnostic::error(format!("no case ran: {}", why_idle(args, &plan)))]);
    }
    let secrets = loaded.files.into_iter().chain(submissions.into_iter().map(|submission| submission.path));
    Ok(Selected {
        plan,
        secrets: secrets.collect(),
        is_narrowed: loaded.is_narrowed || only_failed || args.filter.is_some(),
    })
}

/// A folder holds solutions, unless it is one of a package's submissions: that is one program.
fn find_solutions(
    given: &[PathBuf],
    workspace: &Workspace,
    faults: &mut Vec<Diagnostic>,
) -> Vec<SolutionPath> {
    let mut notes = Vec::new();
    let mut found = load::find_solutions(given, |path| workspace.languages.recognises(path), &mut notes);
    for submission in &mut found {
        if let Some(whole) = package::submission_at(&submission.path).filter(|_| submission.folder.is_some())
        {
            *submission = SolutionPath { path: whole.to_owned(), folder: None };
        }
    }
    found.dedup_by(|a, b| a.path == b.path);
    load::drop_modules(&mut found, &workspace.catalog, faults);
    let is_part = |file: &PathBuf| found.iter().any(|submission| file.starts_with(&submission.path));
    faults.extend(notes.into_iter().filter(|note| !note.file.as_ref().is_some_and(is_part)));
    found
}

/// Leaves out, and names, each of a package's submissions that is in no known language.
fn keep_runnable(
    declared_solutions: &mut Vec<DeclaredSolution>,
    workspace: &Workspace,
    faults: &mut Vec<Diagnostic>,
) {
    declared_solutions.retain(|DeclaredSolution { path, .. }| {
        let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let found = load::find_solutions(
            &[folder.into()],
            |path| workspace.languages.recognises(path),
            &mut Vec::new(),
        );
        if found.iter().any(|submission| submission.path.starts_with(path)) {
            return true;
        }
        let fault = match paths::files_of(path).find_map(|file| language_code(&file)) {
            Some(code) => Diagnostic::error(format!("not judged: the language `{code}` is not set up"))
                .help(format!("describe it under `[languages.{code}]` in judge.toml")),
            None => Diagnostic::error("not judged: it is in no known language"),
        };
        faults.push(fault.in_file(path));
        false
    });
}

fn matches(case: &Case, filter: &str) -> bool {
    case.name.as_ref().is_some_and(|name| name.contains(filter))
        || case.file.to_string_lossy().contains(filter)
}

/// The positions of the suites that have cases and are among those named, if any are.
fn choose_problems(
    names: &[String],
    suites: &[Suite],
    workspace: &Workspace,
    faults: &mut Vec<Diagnostic>,
) -> Vec<usize> {
    let keys: Vec<_> = suites.iter().map(|suite| name_key(&suite.problem.name)).collect();
    for name in names.iter().filter(|name| !keys.contains(&name_key(name))) {
        faults.push(match workspace.catalog.find(name) {
            Some(problem) => Diagnostic::error(format!("no case of {} was found", problem.name)),
            None => {
                let found = suites
                    .iter()
                    .map(|suite| &suite.problem)
                    .filter(|problem| workspace.catalog.find(&problem.name).is_none());
                let known =
                    workspace.catalog.problems().iter().chain(found).map(|problem| problem.name.as_str());
                Diagnostic::error(format!("unknown problem `{name}`")).suggest(name, known)
            }
        });
    }
    let wanted: HashSet<_> = names.iter().map(|name| name_key(name)).collect();
    let is_chosen =
        |&at: &usize| !suites[at].cases.is_empty() && (wanted.is_empty() || wanted.contains(&keys[at]));
    (0..suites.len()).filter(is_chosen).collect()
}

/// A solution that is declared to fail must never be blessed, and two solutions could disagree.
fn keep_blessers(entries: &mut Vec<PlannedSolution>, suites: &[Suite]) -> Result<(), Diagnostic> {
    entries.retain(|entry| entry.expectation.0.is_empty());
    match entries.windows(2).find(|pair| pair[0].suite == pair[1].suite) {
        Some(pair) => {
            let name = &suites[pair[0].suite].problem.name;
            Err(Diagnostic::error(format!("`--bless` takes one solution to {name}"))
                .help("give it with `--solution`"))
        }
        None => Ok(()),
    }
}

fn why_idle(args: &Args, plan: &Plan) -> &'static str {
    if !plan.tasks.is_empty() {
        "all are skipped"
    } else if plan.suites.is_empty() {
        "none was found"
    } else if args.failed && program::cache_dir().is_none() {
        "with neither HOME nor XDG_CACHE_HOME, failures are not remembered"
    } else if args.failed {
        "none of these failed last time"
    } else {
        "none was selected"
    }
}
