//! Giving a package the time limit that its submissions prescribe.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use super::Args;
use crate::diag::Diagnostic;
use crate::engine::{self, Engine, Event, Halt, Policy, Trial};
use crate::load::Settings;
use crate::model::{Package, Plan, parse_duration};
use crate::report::Reporter;
use crate::text::time;
use crate::{edit, program};

/// Sets the limit of each package in the plan that states none.
pub fn infer(
    plan: &mut Plan,
    engine: &mut Engine,
    settings: &Settings,
    args: &Args,
    reporter: &mut Reporter,
) -> Result<(), Halt> {
    let mut suites: Vec<_> = plan.tasks.iter().map(|task| plan.solutions[task.solution].suite).collect();
    suites.sort_unstable();
    suites.dedup();
    for suite in suites {
        let problem = &plan.suites[suite].problem;
        let Some(package) = problem.package.as_deref().filter(|package| package.infers_limit()) else {
            continue;
        };
        let mut trial = Trial::new(problem, package);
        let memo = memo_file(&trial, package, settings, args);
        let remembered = || parse_duration(&fs::read_to_string(memo.as_ref()?).ok()?).ok();
        let said = |limit, why: &str| format!("the time limit of {} is {}, {why}", problem.name, time(limit));
        let (limit, word) = if let Some(limit) = remembered().filter(|_| !trial.is_part_of(plan)) {
            (limit, Diagnostic::note(said(limit, "as inferred when its submissions last ran")))
        } else {
            let policy = Policy { fresh: args.judging.fresh, ..Policy::default() };
            trial.run(engine, policy, |event| {
                if let Event::Diagnostic(warning) = event {
                    reporter.note([warning]);
                }
            })?;
            match trial.slowest() {
                Some((record, slowest)) => {
                    let limit = package.timing.limit_for(slowest);
                    if let Some(memo) = &memo {
                        let _ = edit::replace(memo, limit.as_secs_f64().to_string().as_bytes());
                    }
                    let why = format!("inferred from the {} that {} takes", time(slowest), record.solution);
                    (limit, Diagnostic::note(said(limit, &why)))
                }
                None => {
                    let usual =
                        said(problem.limits.time, "for want of an accepted submission to infer it from");
                    let warning = Diagnostic::warning(usual).in_file(&package.file);
                    (problem.limits.time, warning.help("give the right one with `--time-limit`"))
                }
            }
        };
        reporter.note([word]);
        plan.suites[suite].problem.limits.time = limit;
        if !args.no_capture {
            trial.hand_over(plan, suite);
        }
    }
    Ok(())
}

/// The limit to repeat in a printed command, which would otherwise infer its own.
pub fn inferred(plan: &Plan, suite: usize) -> Option<Duration> {
    let problem = &plan.suites[suite].problem;
    problem.package.as_deref().filter(|package| package.infers_limit()).map(|_| problem.limits.time)
}

/// Where the limit is kept for runs that would not otherwise time the submissions. Any change to them, to
/// the cases or to the flags leads to another file.
fn memo_file(trial: &Trial, package: &Package, settings: &Settings, args: &Args) -> Option<PathBuf> {
    let key = format!(
        "{} {:?} {:?}",
        engine::fingerprint(&trial.plan, &settings.languages),
        package.timing,
        args.judging.to_args()
    );
    let name = format!("limit-{}", &blake3::hash(key.as_bytes()).to_hex()[..32]);
    Some(program::cache_dir()?.join("state").join(name))
}
