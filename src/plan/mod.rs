//! Which solution meets which case: from what the user asked for to a [`Plan`].
//!
//! This decides and runs nothing else. Whatever it leaves out must be the user's own choice or be reported,
//! since a case that silently goes unjudged would look like a pass.

mod history;
mod matching;
mod problems;
mod routing;
mod slow;
mod solutions;

use std::collections::HashMap;
use std::path::PathBuf;

pub use self::history::History;
pub use self::matching::{ProblemMatch, Unmatched, case_folders, problem_of};
pub use self::problems::keep_problems;
pub use self::slow::slow_solutions_beside;
pub use self::solutions::{find_solutions, report_unrunnable};
use crate::diag::Diagnostic;
use crate::load::Target;
use crate::model::{Case, Plan};
use crate::program;
use crate::workspace::Workspace;

/// What the user asked to have judged.
pub struct PlanRequest<'a> {
    pub targets: &'a [Target],
    /// Files and folders of solutions. With none, each problem's own run.
    pub solutions: &'a [PathBuf],
    /// The problem of each solution that has been [matched](problem_of) with one.
    pub matched: &'a HashMap<PathBuf, String>,
    /// Only these problems, if there are any.
    pub problems: &'a [String],
    /// Only cases whose path or name holds this.
    pub filter: Option<&'a str>,
    pub earlier_failures: EarlierFailures,
    pub blessing: bool,
    /// A package's submission that cannot be judged here is only a warning.
    pub skips_unrunnable: bool,
    pub jobs: usize,
}

/// What becomes of the cases that failed last time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EarlierFailures {
    Ignored,
    First,
    Only,
    /// Only they run while there are any, and then every case does.
    OnlyUntilMended,
}

pub struct Selection {
    pub plan: Plan,
    /// The files of every case and solution that was found, chosen or not.
    pub files: Vec<PathBuf>,
    /// Whether some of a problem's cases were left out.
    pub is_narrowed: bool,
}

/// Loads the cases and plans the run. What is wrong with them, or left out of it, goes to `diagnostics`.
pub fn select(
    request: &PlanRequest,
    workspace: &Workspace,
    history: &mut History,
    diagnostics: &mut Vec<Diagnostic>,
) -> Selection {
    let given = find_solutions(request.solutions, workspace, diagnostics);
    let mut loaded = workspace.load(request.targets, &given, request.blessing, request.jobs);
    let is_sound = !has_errors(&loaded.diagnostics);
    if !request.matched.is_empty() {
        problems::drop_mistakes_of_others(request.problems, &workspace.catalog, &mut loaded.diagnostics);
    }
    diagnostics.append(&mut loaded.diagnostics);
    if request.solutions.is_empty() && request.problems.is_empty() {
        diagnostics.extend(workspace.idle_problems(request.targets, &loaded.suites));
    }

    let has_every_case =
        is_sound && !has_errors(diagnostics) && request.targets.iter().all(|target| target.line.is_none());
    let was_edited = has_every_case && history.follow_edits(&loaded);
    if was_edited && request.earlier_failures == EarlierFailures::Only {
        diagnostics
            .push(Diagnostic::note("a case that failed has changed, so all of its problem runs again"));
    }
    if let Some(filter) = request.filter {
        for suite in &mut loaded.suites {
            suite.cases.retain(|case| matches(case, filter));
        }
    }

    let chosen = problems::choose(request.problems, &loaded.suites, &workspace.catalog, diagnostics);
    if !loaded.is_narrowed && request.filter.is_none() {
        diagnostics
            .extend(chosen.iter().flat_map(|&suite| problems::empty_groups(&loaded.suites[suite].problem)));
    }
    let mut solutions = if request.solutions.is_empty() {
        for (suite, checks) in loaded.packages.into_iter().filter(|(suite, _)| chosen.contains(suite)) {
            diagnostics.extend(checks.submission_diagnostics);
            let problem = &mut loaded.suites[suite].problem;
            let mut unrunnable = checks.unrunnable;
            unrunnable.extend(solutions::keep_runnable(problem, workspace, request.skips_unrunnable));
            diagnostics.extend(report_unrunnable(unrunnable, request.skips_unrunnable));
        }
        routing::own_solutions(&loaded.suites, &chosen, &workspace.catalog, diagnostics)
    } else {
        routing::route(&given, request.matched, &loaded.suites, &chosen, workspace, diagnostics)
    };
    if request.blessing {
        routing::keep_one_to_bless(&mut solutions, &loaded.suites, diagnostics);
    }

    let mut plan = Plan::new(loaded.suites, solutions);
    let has_only_failures = arrange_failures(&mut plan, request.earlier_failures, history);
    if !plan.has_work() && !has_errors(diagnostics) {
        diagnostics.push(Diagnostic::error(format!("no case ran: {}", why_idle(&plan, has_only_failures))));
    }
    let mut files = loaded.files;
    files.extend(given.into_iter().map(|solution| solution.path));
    Selection {
        plan,
        files,
        is_narrowed: loaded.is_narrowed || has_only_failures || request.filter.is_some(),
    }
}

fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(Diagnostic::is_error)
}

fn matches(case: &Case, filter: &str) -> bool {
    case.name.as_ref().is_some_and(|name| name.contains(filter))
        || case.file.to_string_lossy().contains(filter)
}

/// Puts earlier failures first or keeps only them, and says whether the others were dropped.
fn arrange_failures(plan: &mut Plan, wanted: EarlierFailures, history: &History) -> bool {
    let has_any = || plan.tasks.iter().any(|&task| history.has_failed(plan, task));
    match wanted {
        EarlierFailures::Ignored => false,
        EarlierFailures::OnlyUntilMended if !has_any() => false,
        EarlierFailures::Only | EarlierFailures::OnlyUntilMended => {
            plan.retain(|plan, task| history.has_failed(plan, task));
            true
        }
        EarlierFailures::First => {
            let mut tasks = std::mem::take(&mut plan.tasks);
            tasks.sort_by_cached_key(|&task| !history.has_failed(plan, task));
            plan.tasks = tasks;
            false
        }
    }
}

fn why_idle(plan: &Plan, has_only_failures: bool) -> &'static str {
    if !plan.tasks.is_empty() {
        "all are skipped"
    } else if plan.suites.is_empty() {
        "none was found"
    } else if has_only_failures && program::cache_dir().is_none() {
        "with neither HOME nor XDG_CACHE_HOME, failures are not remembered"
    } else if has_only_failures {
        "none of these failed last time"
    } else {
        "none was selected"
    }
}
