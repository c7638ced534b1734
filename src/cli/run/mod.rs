//! `judge run`: load, plan, judge, report.

mod bless;
mod history;
mod select;
mod time_limit;
mod watch;

use std::path::PathBuf;
use std::time::Instant;

use self::bless::Blessings;
use self::history::History;
use self::select::{Selected, select};
use super::context::Context;
use super::flags::{Judging, Paths};
use super::reports::Reports;
use crate::diag::Diagnostic;
use crate::engine::{self, Bless, Event, Halt, Judged, Policy};
use crate::model::{Exit, Plan, PlannedSolution, Problem, Record, Shard};
use crate::report::{Progress, Reporter};
use crate::text::counted;
use crate::{parallel, process};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// A source file, an executable or a folder of them; repeatable
    #[arg(short, long, value_name = "PATH")]
    solution: Vec<PathBuf>,
    /// Only this problem; repeatable
    #[arg(short, long, value_name = "NAME")]
    problem: Vec<String>,
    /// Only cases whose path or name holds TEXT
    #[arg(short = 'k', long, value_name = "TEXT")]
    filter: Option<String>,
    /// Only what failed last time
    #[arg(long, conflicts_with = "shard")]
    failed: bool,
    /// Only the Kth of N even parts; `judge merge` joins their reports
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Stop at the first failure
    #[arg(long)]
    fail_fast: bool,
    /// Run again on each save, with what failed first
    #[arg(long, conflicts_with = "shard")]
    watch: bool,
    /// Write the solution's answer where `expected` is missing; with `=all`, also where it differs
    #[arg(long, value_name = "WHICH", num_args = 0..=1, require_equals = true, default_missing_value = "missing")]
    #[arg(conflicts_with = "shard", hide_possible_values = true)]
    bless: Option<Bless>,
    /// Show the solution's own output as it comes, one case at a time
    #[arg(long)]
    no_capture: bool,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(args: &Args, context: &Context) -> Result<Exit, Halt> {
    if args.watch { watch::watch(args, context) } else { run_once(args, context) }
}

fn run_once(args: &Args, context: &Context) -> Result<Exit, Halt> {
    let start = Instant::now();
    let mut reporter = Reporter::open(&context.console, &args.reports.paths())?;
    if let Err(halt) = judge(args, context, &mut reporter) {
        reporter.note(halt.into_diagnostics());
    }
    reporter.tally.interrupted = process::interrupted();
    Ok(reporter.finish(start.elapsed()))
}

fn judge(args: &Args, context: &Context, reporter: &mut Reporter) -> Result<(), Halt> {
    context.catch_interrupts()?;
    let workspace = context.workspace(Some(&args.paths.first()), args.judging.options())?;
    let mut history = History::load();
    let Selected { mut plan, secrets, is_narrowed } = select(args, context, &workspace, &history, reporter)?;
    reporter.tally.planned = plan.workloads();
    if let Some(shard) = args.shard {
        reporter.tally.shard = Some(engine::stamp(&plan, &workspace.settings.languages, shard));
        plan.tasks.retain(|task| shard.holds(task.index));
    }
    let has_programs = plan.solutions.iter().any(|entry| entry.path.is_some());
    let programs = plan.suites.iter().map(|suite| &suite.problem).flat_map(Problem::programs);
    let secrets = secrets.iter().map(PathBuf::as_path).chain(programs).filter(|_| has_programs);
    let mut engine = context.engine(&workspace, &args.judging, secrets)?;
    if has_programs {
        context.check_sandbox(&args.judging);
    }
    if args.no_capture {
        engine.runners.truncate(1);
    }

    time_limit::infer(&mut plan, &mut engine, &workspace.settings, args, reporter)?;

    let mut progress = Progress::start(&context.console, &plan, args.no_capture);
    let is_brief = !has_programs && args.reports.paths().is_empty();
    let mut blessings = Blessings::default();
    let policy = Policy {
        fail_fast: args.fail_fast,
        fresh: args.judging.fresh,
        echo: args.no_capture,
        bless: args.bless,
    };
    let requirements = engine.run(&plan, policy, |event| match event {
        Event::Building(path) => progress.building(path),
        Event::Diagnostic(diagnostic) => reporter.note([diagnostic]),
        Event::Judged(Judged { task, mut record, blessed }) => {
            add_rerun(&mut record, &plan.solutions[task.solution], &plan, args, context);
            history.update(&plan, task, &record);
            reporter.note(blessed.and_then(|answer| blessings.add(plan.case(task), answer).err()));
            progress.judged(&record);
            if is_brief { reporter.tally.add_briefly(record) } else { reporter.tally.records.push(record) }
        }
    });
    progress.finish();
    reporter.note(blessings.write());
    history.save();
    let left = plan.tasks.len() - reporter.tally.total();
    if left > 0 {
        reporter.note([Diagnostic::warning(format!("stopped with {} not run", counted(left, "case")))]);
    }
    reporter.tally.is_whole = args.shard.is_none() && left == 0;
    // A few chosen cases cannot show that a solution never fails as declared.
    reporter.tally.requirements = if is_narrowed { Vec::new() } else { requirements };
    parallel::discard(plan);
    Ok(())
}

fn add_rerun(record: &mut Record, entry: &PlannedSolution, plan: &Plan, args: &Args, context: &Context) {
    if !record.is_failure() {
        return;
    }
    let is_the_problems_own =
        args.solution.is_empty() && plan.suites[entry.suite].problem.declared_solutions.is_empty();
    let as_argument = |path: String| if path.starts_with('-') { format!("./{path}") } else { path };
    let mut words = vec![as_argument(record.place())];
    if entry.path.is_some() && !is_the_problems_own {
        words.extend(["-s".to_owned(), as_argument(entry.label.to_string())]);
    }
    if let Some(limit) = time_limit::inferred(plan, entry.suite) {
        words.extend(["--time-limit".to_owned(), format!("{}s", limit.as_secs_f64())]);
    }
    words.extend(args.judging.to_args());
    record.detail.get_or_insert_default().rerun = Some(context.command_line(words));
}
