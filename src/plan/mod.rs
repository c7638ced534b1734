//! Which solution meets which case: from what the user asked for to a [`Plan`].
//!
//! This decides and runs nothing else. Whatever it leaves out must be the user's own choice or be reported,
//! since a case that silently goes unjudged would look like a pass.

mod class;
mod history;
mod matching;
mod problems;
mod routing;
mod slow;
mod solutions;

use std::collections::HashMap;
use std::path::PathBuf;

pub use self::class::read_class;
pub use self::history::History;
pub use self::matching::{ProblemMatch, Unmatched, case_folders, problem_of};
pub use self::problems::keep_problems;
pub use self::slow::slow_solutions_beside;
pub use self::solutions::{find_solutions, report_unrunnable};
use crate::diag::Diagnostic;
use crate::load::Target;
use crate::model::{Case, ClassList, Plan};
use crate::program;
use crate::students::Class;
use crate::workspace::Workspace;

/// What the user asked to have judged.
pub struct PlanRequest<'a> {
    pub targets: &'a [Target],
    /// Files and folders of solutions. With none, each problem's own run.
    pub solutions: &'a [PathBuf],
    /// In place of solutions.
    pub class: Option<&'a Class>,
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
    pub class: Option<ClassList>,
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
    let stand_ins = request.class.map(|class| class::stand_ins(class, request.targets, workspace));
    let mut loaded =
        workspace.load(request.targets, stand_ins.as_ref().unwrap_or(&given), request.blessing, request.jobs);
    let is_sound = !has_errors(&loaded.diagnostics);
    if !request.matched.is_empty() {
        problems::drop_mistakes_of_others(request.problems, &workspace.catalog, &mut loaded.diagnostics);
    }
    diagnostics.append(&mut loaded.diagnostics);
    if request.solutions.is_empty() && request.class.is_none() && request.problems.is_empty() {
        diagnostics.extend(workspace.idle_problems(request.targets, &loaded.suites));
    }

    let has_every_case =
        is_sound && !has_errors(diagnostics) && request.targets.iter().all(|target| target.line.is_none());
    let was_edited = has_every_case && history.follow_edits(&loaded);
    if was_edited && request.earlier_failures == EarlierFailures::Only {
        diagnostics
            .push(Diagnostic::note("a case that failed has changed, so all of its problem runs again"));
    }
    if !loaded.is_narrowed {
        loaded.suites.iter_mut().for_each(problems::hide_all_if_hidden_group_is_empty);
    }
    if let Some(filter) = request.filter {
        for suite in &mut loaded.suites {
            suite.cases.retain(|case| matches(case, filter));
        }
    }

    let chosen = problems::choose(request.problems, &loaded.suites, &workspace.catalog, diagnostics);
    if !loaded.is_narrowed && request.filter.is_none() {
        diagnostics.extend(chosen.iter().flat_map(|&suite| problems::empty_groups(&loaded.suites[suite])));
    }
    let mut class_list = None;
    let mut solutions = if let Some(class) = request.class {
        let (solutions, list) =
            class::assign(class, &loaded.suites, &chosen, workspace, request.jobs, diagnostics);
        class_list = Some(list);
        solutions
    } else if request.solutions.is_empty() {
        for (suite, checks) in loaded.packages.into_iter().filter(|(suite, _)| chosen.contains(suite)) {
            diagnostics.extend(checks.submission_diagnostics);
            let problem = &mut loaded.suites[suite].problem;
            let mut unrunnable = checks.unrunnable;
            unrunnable.extend(solutions::keep_runnable(problem, workspace, request.skips_unrunnable));
            diagnostics.extend(report_unrunnable(unrunnable, request.skips_unrunnable));
        }
        routing::own_solutions(&loaded.suites, &chosen, &workspace.catalog, diagnostics)
    } else {
        let routed = routing::route(&given, request.matched, &loaded.suites, &chosen, workspace, diagnostics);
        // Those for other problems than the chosen ones are left out on purpose.
        let judged: Vec<_> = match request.problems {
            [] => routed.iter().filter_map(|solution| solution.path.as_deref()).collect(),
            _ => given.iter().map(|solution| solution.path.as_path()).collect(),
        };
        diagnostics.extend(request.solutions.iter().filter_map(|folder| class::left_out_of(folder, &judged)));
        routed
    };
    if request.blessing {
        routing::keep_one_to_bless(&mut solutions, &loaded.suites, diagnostics);
    }

    let mut plan = Plan::new(loaded.suites, solutions);
    let has_only_failures = arrange_failures(&mut plan, request.earlier_failures, history);
    // A class that handed in nothing has failed, and has been graded.
    let has_only_absentees =
        plan.solutions.is_empty() && class_list.as_ref().is_some_and(ClassList::has_cases);
    if !plan.has_work() && !has_only_absentees && !has_errors(diagnostics) {
        diagnostics.push(Diagnostic::error(format!("no case ran: {}", why_idle(&plan, has_only_failures))));
    }
    let mut files = loaded.files;
    files.extend(given.into_iter().map(|solution| solution.path));
    Selection {
        plan,
        files,
        class: class_list,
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
