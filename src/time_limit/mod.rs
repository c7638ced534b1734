//! Time limits that follow from the times of a problem's own submissions.
//!
//! A package may state no limit, and only say how far it must lie above its right submissions and below its
//! too-slow ones. [`infer`] times the first to set the limit before a run, and [`Margins`] watches both during
//! it.

mod margins;
mod memo;
mod timed_runs;

use std::collections::BTreeSet;
use std::time::Duration;

pub use self::margins::Margins;
use self::memo::LimitMemo;
use self::timed_runs::TimedRuns;
use crate::diag::Diagnostic;
use crate::engine::{Engine, Halt, KnownResults, Policy};
use crate::model::{LanguageTables, Plan, Problem};
use crate::text::time;

/// What the submissions' times depend on, besides the plan.
pub struct Conditions<'a> {
    pub languages: &'a LanguageTables,
    /// The flags that change how programs are built or run.
    pub flags: Vec<String>,
    pub policy: Policy,
}

/// Sets the limit of each problem in the plan that has it inferred, and tells `note` what it is. Returns the
/// timed runs that can stand as the plan's own results.
pub fn infer(
    plan: &mut Plan,
    engine: &mut Engine,
    conditions: &Conditions,
    mut note: impl FnMut(Diagnostic),
) -> Result<KnownResults, Halt> {
    let mut known = KnownResults::new();
    let by_solution = plan.tasks.chunk_by(|a, b| a.solution == b.solution);
    let suites: BTreeSet<_> = by_solution.map(|tasks| plan.solutions[tasks[0].solution].suite).collect();
    for suite in suites {
        let Some(mut runs) = TimedRuns::of(&plan.suites[suite].problem) else { continue };
        // Where the run makes these runs anyway, timing them afresh costs nothing.
        let may_remember = !runs.are_part_of(plan);
        plan.suites[suite].problem.limits.time =
            find_limit(&plan.suites[suite].problem, &mut runs, engine, conditions, may_remember, &mut note)?;
        // The timed runs showed no output, so they cannot stand for runs that must.
        if !conditions.policy.echo {
            known.extend(runs.into_results_for(plan, suite));
        }
    }
    Ok(known)
}

/// Gives one problem the limit that a run would, for a command that has no plan.
pub fn settle(
    problem: &mut Problem,
    engine: &mut Engine,
    conditions: &Conditions,
    mut note: impl FnMut(Diagnostic),
) -> Result<(), Halt> {
    if let Some(mut runs) = TimedRuns::of(problem) {
        problem.limits.time = find_limit(problem, &mut runs, engine, conditions, true, &mut note)?;
    }
    Ok(())
}

/// The limit that was inferred for a problem, which a printed command repeats so as not to infer its own.
pub fn inferred(problem: &Problem) -> Option<Duration> {
    if problem.infers_time_limit() { Some(problem.limits.time) } else { None }
}

fn find_limit(
    problem: &Problem,
    runs: &mut TimedRuns,
    engine: &mut Engine,
    conditions: &Conditions,
    may_remember: bool,
    note: &mut impl FnMut(Diagnostic),
) -> Result<Duration, Halt> {
    let memo = LimitMemo::new(&runs.plan, conditions);
    if may_remember && let Some(limit) = memo.read() {
        note(Diagnostic::note(describe(problem, limit, "as inferred when its submissions last ran")));
        return Ok(limit);
    }
    runs.run(engine, conditions.policy.fresh, note)?;
    let (Some(timing), Some((record, slowest))) = (&problem.timing, runs.slowest()) else {
        let usual = problem.limits.time;
        let message = describe(problem, usual, "for want of an accepted submission to infer it from");
        let warning = Diagnostic::warning(message).help("give the right one with `--time-limit`");
        note(Diagnostic { file: problem.manifest.clone(), ..warning });
        return Ok(usual);
    };
    let limit = timing.limit_for(slowest);
    memo.write(limit);
    let reason = format!("inferred from the {} that {} takes", time(slowest), record.solution);
    note(Diagnostic::note(describe(problem, limit, &reason)));
    Ok(limit)
}

fn describe(problem: &Problem, limit: Duration, reason: &str) -> String {
    format!("the time limit of {} is {}, {reason}", problem.name, time(limit))
}
