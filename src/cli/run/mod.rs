//! `judge run`: plan, judge and report.

mod class;
mod watch;

use std::path::PathBuf;
use std::time::Instant;

use self::class::ClassFlags;
use super::context::Context;
use super::flags::{Judging, Paths};
use super::reports::Reports;
use super::scope::Scope;
use crate::bless::{self, Blessings};
use crate::diag::Diagnostic;
use crate::engine::{self, Bless, CustomGraders, Engine, Event, Halt, Judged, Policy, WholeInputs};
use crate::load::{Options, Target};
use crate::model::{Exit, Plan, Record, Shard, Suite, Task};
use crate::paths::as_argument;
use crate::plan::{self, EarlierFailures, History, PlanRequest, Selection};
use crate::report::{MakingDisplay, Progress, Reporter};
use crate::students::Class;
use crate::text::counted;
use crate::time_limit::{self, Conditions, Margins};
use crate::workspace::Workspace;
use crate::{generate, parallel, paths, process};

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
    /// Only warn of a package's submission with no language here, or in a folder with no rule
    #[arg(long)]
    skip_unrunnable: bool,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    class: ClassFlags,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(args: &Args, context: &Context) -> Result<Exit, Halt> {
    if args.watch { watch::watch(args, context) } else { run_once(args, context, None) }
}

/// Adds the paths that the run depended on to `read`, for a watcher. However it ends, its reports are written.
fn run_once(args: &Args, context: &Context, read: Option<&mut Vec<PathBuf>>) -> Result<Exit, Halt> {
    let start = Instant::now();
    args.class.refuse_to_overwrite_roster(&args.reports)?;
    let mut reporter = args.reports.open(&context.console)?;
    if let Err(halt) = plan_and_judge(args, context, &mut reporter, read) {
        reporter.note(halt.into_diagnostics());
    }
    reporter.tally.interrupted = process::interrupted();
    Ok(reporter.finish(start.elapsed()))
}

fn plan_and_judge(
    args: &Args,
    context: &Context,
    reporter: &mut Reporter,
    read: Option<&mut Vec<PathBuf>>,
) -> Result<(), Halt> {
    context.catch_interrupts()?;
    let flags = Options { students_work: args.class.work().map(paths::absolute), ..args.judging.options() };
    let (workspace, scope) = Scope::read(&args.paths, &args.problem, flags, context)?;
    let mut warnings = Vec::new();
    let class = args.class.read(&scope, &args.reports, &workspace, context.jobs, &mut warnings);
    reporter.note(warnings);
    let class = class?;
    let solutions = [&scope.sources[..], &args.solution].concat();
    let every_case = || every_case(&scope.targets, &solutions, &workspace, context);
    let mut run = Run {
        args,
        solutions: &solutions,
        context,
        workspace: &workspace,
        reporter,
        history: History::load(),
        blessings: args.bless.map(|_| Blessings::new(&every_case())),
    };

    let Selection { mut plan, files, is_narrowed, .. } = run.select(&scope, class.as_ref());
    run.reporter.check_plan()?;
    let programs = plan.suites.iter().flat_map(|suite| suite.problem.programs());
    let files: Vec<_> =
        files.into_iter().chain(programs.chain(args.class.paths()).map(PathBuf::from)).collect();
    let mut engine = run.engine(&plan, &files)?;
    let outcome = run.judge(&mut plan, &mut engine, is_narrowed);
    if let Some(read) = read {
        read.extend(files.into_iter().chain(engine.builder.inputs()));
    }

    if let Some(blessings) = run.blessings {
        run.reporter.note(blessings.write(&every_case(), &solutions));
    }
    run.history.save();
    parallel::discard(plan);
    outcome
}

/// The cases of the targets' files, also those that the run leaves out. The run reports what is wrong with them.
fn every_case(
    targets: &[Target],
    solutions: &[PathBuf],
    workspace: &Workspace,
    context: &Context,
) -> Vec<Suite> {
    let whole_files: Vec<_> = targets.iter().map(|target| Target { line: None, ..target.clone() }).collect();
    let solutions = plan::find_solutions(solutions, workspace, &mut Vec::new());
    workspace.load(&whole_files, &solutions, true, context.jobs).suites
}

/// One run, and what follows it as it goes.
struct Run<'a, 'console> {
    args: &'a Args,
    /// Those of `--solution`, and the source files among the PATHs.
    solutions: &'a [PathBuf],
    context: &'a Context<'a>,
    workspace: &'a Workspace,
    reporter: &'a mut Reporter<'console>,
    history: History,
    blessings: Option<Blessings>,
}

impl Run<'_, '_> {
    fn select(&mut self, scope: &Scope, class: Option<&Class>) -> Selection {
        let (args, targets) = (self.args, &scope.targets);
        let request = PlanRequest {
            targets,
            solutions: self.solutions,
            class,
            matched: &scope.matched,
            problems: &scope.problems,
            filter: args.filter.as_deref(),
            earlier_failures: match (args.failed, args.watch) {
                (false, false) => EarlierFailures::Ignored,
                (false, true) => EarlierFailures::First,
                (true, false) => EarlierFailures::Only,
                (true, true) => EarlierFailures::OnlyUntilMended,
            },
            blessing: args.bless.is_some(),
            skips_unrunnable: args.skip_unrunnable,
            jobs: self.context.jobs,
        };
        let mut diagnostics = self.context.unused_settings(self.workspace, targets);
        let mut selection = plan::select(&request, self.workspace, &mut self.history, &mut diagnostics);
        self.reporter.note(diagnostics);

        let (plan, tally) = (&mut selection.plan, &mut self.reporter.tally);
        tally.class = selection.class.take();
        tally.has_work = plan.has_work();
        tally.planned = plan.workloads();
        tally.scorings = plan.scorings();
        if let Some(shard) = args.shard {
            let stamp = engine::stamp(plan, &self.workspace.settings.languages, shard);
            plan.tasks.retain(|task| stamp.holds(task.index));
            tally.shard = Some(stamp);
        }
        selection
    }

    /// An engine whose solutions can read none of these files.
    fn engine(&self, plan: &Plan, files: &[PathBuf]) -> Result<Engine, Halt> {
        // Resolving the paths takes time, and a built-in solver has no sandbox.
        let secrets = if plan.has_programs() { files } else { &[] };
        let judging = &self.args.judging;
        let mut engine =
            self.context.engine(self.workspace, judging, secrets.iter().map(PathBuf::as_path))?;
        if plan.has_programs() {
            self.context.check_sandbox(judging);
        }
        if self.args.no_capture {
            engine.runners.truncate(1);
        }
        Ok(engine)
    }

    fn judge(&mut self, plan: &mut Plan, engine: &mut Engine, is_narrowed: bool) -> Result<(), Halt> {
        let args = self.args;
        let display = MakingDisplay::new(&self.context.console);
        let errors = generate::supply_plan(engine, plan, &mut |event| display.show(event))?;
        self.context.console.end_progress();
        let is_narrowed = is_narrowed || !errors.is_empty();
        self.reporter.note(errors);
        if let Some(which) = args.bless {
            self.reporter.note(bless::drop_illegal_inputs(plan, engine, which)?);
        }
        let policy = Policy {
            fail_fast: args.fail_fast,
            fresh: args.judging.fresh,
            echo: args.no_capture,
            bless: args.bless,
        };
        let languages = &self.workspace.settings.languages;
        let conditions = Conditions { languages, flags: args.judging.to_args(), policy };
        let known = time_limit::infer(plan, engine, &conditions, |note| self.reporter.note([note]))?;

        let (mut margins, mut inputs) = (Margins::default(), WholeInputs::default());
        let is_scored = !self.reporter.tally.scorings.is_empty();
        let keeps_every_result = is_scored || plan.has_programs() || !args.reports.places().is_empty();
        let mut progress = Progress::start(&self.context.console, plan, args.no_capture);
        let met = engine.run(plan, &known, policy, |event| match event {
            Event::Building(path) => progress.building(path),
            Event::Diagnostic(diagnostic) => self.reporter.note([diagnostic]),
            Event::Judged(judged) => {
                margins.add(plan, judged.task, &judged.record);
                inputs.add(plan, judged.task, &judged.record);
                let mut record = self.take(plan, judged);
                progress.judged(&record);
                if let Some(detail) = &mut record.detail {
                    detail.streams = None;
                }
                if keeps_every_result {
                    self.reporter.tally.records.push(record);
                } else {
                    self.reporter.tally.add_briefly(record);
                }
            }
        });
        progress.finish();
        self.reporter.note(margins.warnings(plan));
        // A shard's report may become a page.
        if args.reports.has_pages() || args.shard.is_some() {
            self.reporter.tally.inputs = inputs.read(plan);
        }

        let left = plan.tasks.len() - self.reporter.tally.total();
        if left > 0 {
            self.reporter
                .note([Diagnostic::warning(format!("stopped with {} not run", counted(left, "case")))]);
        }
        self.reporter.tally.is_whole = args.shard.is_none() && left == 0;
        // A few chosen cases cannot show that a solution never fails as declared.
        if !is_narrowed {
            self.reporter.tally.requirements = margins.requirements(plan, &met);
        }
        let mut graders = CustomGraders::new(engine, plan);
        let errors = self.reporter.tally.score(&mut |call| graders.ask(call).map_err(Halt::into_diagnostics));
        self.reporter.note(errors);
        Ok(())
    }

    /// Hands a result to the history and to blessing, and completes its record.
    fn take(&mut self, plan: &Plan, Judged { task, mut record, blessed, .. }: Judged) -> Record {
        self.history.update(plan, task, &record);
        if let (Some(blessings), Some(answer)) = (&mut self.blessings, blessed) {
            self.reporter.note(blessings.add(plan.case(task), answer).err());
        }
        if record.is_failure() {
            record.detail.get_or_insert_default().rerun = Some(self.rerun_command(plan, task, &record));
        }
        record
    }

    /// The command that runs just this case for just this solution.
    fn rerun_command(&self, plan: &Plan, task: Task, record: &Record) -> String {
        let solution = &plan.solutions[task.solution];
        let mut words = vec![as_argument(record.place())];
        let is_implied =
            self.solutions.is_empty() && plan.problem(task.solution).declared_solutions.is_empty();
        if solution.student_program.is_some() {
            words.extend(self.args.class.to_args(&solution.author));
        } else if solution.path.is_some() && !is_implied {
            words.extend(["-s".to_owned(), as_argument(&*solution.label)]);
        }
        if let Some(limit) = time_limit::inferred(&plan.suites[solution.suite].problem) {
            words.extend(["--time-limit".to_owned(), format!("{}s", limit.as_secs_f64())]);
        }
        words.extend(self.args.judging.to_args());
        self.context.command_line(words)
    }
}
