//! `judge stress`: build the programs, check the references, search, shrink, save and show.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::context::Context;
use super::flags::Judging;
use super::named_problem::{NamedProblem, ProblemCases, UnknownName};
use crate::diag::Diagnostic;
use crate::engine::{Engine, Halt};
use crate::load::parse_tool;
use crate::model::{Case, Exit, Input, Problem, Tool, parse_duration};
use crate::paths::as_argument;
use crate::process;
use crate::report::{SearchDisplay, ShrinkEnding};
use crate::stress::{
    self, Aim, Blame, Extent, FailingRun, Finding, InputSupply, Oracle, Reduced, References, Saved, Schedule,
    Search, SearchStatistics, StressSetup, StressWorker,
};

const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The problem's name, its folder of cases or its package; or a source file, which finds its problem
    problem: String,
    /// The solution to test [default: the problem's own]
    #[arg(short, long, value_name = "PATH")]
    solution: Option<PathBuf>,
    /// A trusted solution; repeatable, and then they must agree [default: the problem's, its built-in solver, or NAME_slow.* and NAME_brute.*]
    #[arg(long, value_name = "PATH")]
    reference: Vec<PathBuf>,
    /// Prints an input, given a seed and a size from 1 to 100: last, or where {seed} and {size} stand
    #[arg(long, value_name = "PROGRAM", value_parser = tool)]
    generator: Option<Tool>,
    /// Reads an input, and exits with 0 or 42 if it is valid
    #[arg(long, value_name = "PROGRAM", value_parser = tool)]
    validator: Option<Tool>,
    /// Replay the search that printed this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Begin with this run
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u64).range(1..))]
    first_run: u64,
    /// Stop after this many runs; one that repeats an input counts, but is not run
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// Stop searching after this long [default: 10s, unless --runs is given]
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration)]
    duration: Option<Duration>,
    /// Stop shrinking after this long
    #[arg(long, value_name = "TIME", value_parser = parse_duration, default_value = "20s")]
    shrink_for: Duration,
    #[command(flatten)]
    judging: Judging,
}

/// One call of the command, once its programs are built.
struct StressCommand<'a> {
    args: &'a Args,
    context: &'a Context<'a>,
    display: SearchDisplay<'a>,
    named: &'a NamedProblem,
    setup: &'a StressSetup,
    oracle: &'a Oracle<'a>,
    supply: &'a InputSupply<'a>,
    seed: u64,
}

pub fn run(args: &Args, context: &Context) -> Result<Exit, Halt> {
    // With a generator, a problem on standard input needs no declaration.
    let unknown = if args.generator.is_some() { UnknownName::Taken } else { UnknownName::Refused };
    let mut named = NamedProblem::find(&args.problem, unknown, args.judging.options(), context)?;
    args.apply_to(&mut named.problem);
    let references = named.references(&args.reference, context);
    let ProblemCases { cases, files } = named.cases(context);
    let mut engine = named.engine(&[&files[..], &references].concat(), &args.judging, context)?;
    named.settle_time_limit(&mut engine, &args.judging, context)?;
    let mut setup = StressSetup::new(named.problem.clone(), &cases, &references, args.search_time());
    if let Some(note) = setup.drop_the_solution_as_reference() {
        context.console.diagnose(&note);
    }
    stress::solution_of(&setup.problem)?;
    if named.problem.solution.is_some() || named.problem.reference.is_some() {
        context.check_sandbox(&args.judging);
    }

    let (console, display) = (&context.console, SearchDisplay::new(&context.console));
    display.working_on("building");
    let sources = setup.references.iter().filter_map(|reference| reference.path.as_deref());
    let constants = stress::constants(&setup.problem, sources.chain(setup.problem.solution.as_deref()));
    let supply = InputSupply::build(&mut engine, &setup.problem, &cases, constants)?;
    let mut oracle = Oracle::build(&mut engine, &setup)?;
    engine.builder.take_warnings().iter().for_each(|warning| console.diagnose(warning));
    oracle.is_fresh = args.judging.fresh;
    oracle.doubts_inputs = supply.doubts_text();
    if let Some(uncompiled) = oracle.compile_error(&mut engine.runners[0])? {
        console.say(console.describe_failure(&uncompiled.record(&setup.problem)));
        return Ok(Exit::Failed);
    }
    check_references(&oracle.references, &mut engine, &setup.problem, &cases, context)?;
    display.caveats(supply.guess_as_toml().as_deref(), &supply.caveats());

    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
    let mut workers: Vec<_> = engine.runners.iter_mut().map(|runner| oracle.worker(runner)).collect();
    let command = StressCommand {
        args,
        context,
        display,
        named: &named,
        setup: &setup,
        oracle: &oracle,
        supply: &supply,
        seed,
    };
    let exit = command.run(&mut workers)?;
    Ok(process::interrupted().map_or(exit, Exit::Interrupted))
}

/// Runs the references on the problem's cases, and goes no further if one of them fails.
pub fn check_references(
    references: &References,
    engine: &mut Engine,
    problem: &Problem,
    cases: &[Case],
    context: &Context,
) -> Result<(), Halt> {
    context.console.start_progress(None).set_message("checking the reference");
    let check = references.check(&mut engine.runners, cases)?;
    context.console.end_progress();
    check.warnings.iter().for_each(|warning| context.console.diagnose(warning));
    let Some(failure) = check.failure else { return Ok(()) };
    context.console.say(context.console.describe_failure(&failure.record(problem)) + "\n");
    Err(failure.distrust().into())
}

impl StressCommand<'_> {
    fn run(&self, workers: &mut [StressWorker]) -> Result<Exit, Halt> {
        let (statistics, time, failing) = self.search(workers)?;
        let Some(failing) = failing else { return Ok(self.conclude_with_no_failure(&statistics, time)) };
        self.display.failed(failing.finding.evaluation.verdict, failing.run + 1, statistics.judged, time);
        let finding = if failing.finding.is_worth_shrinking() {
            self.shrink(&failing, workers)
        } else {
            failing.finding
        };
        let saved = self.save_and_show(&finding);

        // A replay would not pass over the runs that this search had no time for, and one of those may fail too.
        let is_gapless = statistics.first_passed_over.is_none_or(|run| run > failing.run);
        let first_run = if is_gapless { self.args.first_run } else { failing.run + 1 };
        self.show_replay(first_run, ["--runs".into(), (failing.run + 2 - first_run).to_string()]);
        saved?;
        Ok(finding.conclusion()?)
    }

    fn search(
        &self,
        workers: &mut [StressWorker],
    ) -> Result<(SearchStatistics, Duration, Option<FailingRun>), Halt> {
        let Self { args, oracle, supply, seed, .. } = *self;
        let (problem, solution) = (&self.setup.problem, stress::solution_of(&self.setup.problem)?);
        let finds_wrong_answers = oracle.aim() == Aim::Answers;
        self.display.started(problem, &solution, &self.setup.references, finds_wrong_answers, seed);

        let (start, first) = (Instant::now(), args.first_run - 1);
        let search = Search {
            oracle,
            supply,
            schedule: Schedule { seed, aim: oracle.aim() },
            runs: first..first.saturating_add(args.runs.unwrap_or(u64::MAX)),
            deadline: args.search_time().map(|time| start + time),
        };
        let (statistics, failing) =
            search.run(workers, |so_far| self.display.searching(so_far.judged, start.elapsed()));
        self.context.console.end_progress();
        Ok((statistics, start.elapsed(), failing?))
    }

    fn conclude_with_no_failure(&self, statistics: &SearchStatistics, time: Duration) -> Exit {
        let is_interrupted = process::interrupted().is_some();
        let doubts = if is_interrupted { Vec::new() } else { statistics.doubts(self.setup) };
        doubts.iter().for_each(|doubt| self.context.console.diagnose(doubt));
        if doubts.iter().any(Diagnostic::is_error) {
            return Exit::Untrusted;
        }
        self.display.found_nothing(is_interrupted, statistics.runs, statistics.judged, time);
        let extent = match statistics.first_passed_over {
            Some(_) => ["--for".into(), format!("{}s", time.as_secs().max(1))],
            None => ["--runs".into(), statistics.runs.max(1).to_string()],
        };
        self.show_replay(self.args.first_run, extent);
        Exit::Passed
    }

    fn shrink(&self, failing: &FailingRun, workers: &mut [StressWorker]) -> Finding {
        let start = Instant::now();
        self.display.working_on("shrinking");
        let progress = |input: &Input| self.display.shrinking(Extent::of(input));
        let Reduced { finding, is_complete } =
            stress::reduce(self.oracle, self.supply, workers, failing, self.args.shrink_for, &progress);
        let ending = match process::interrupted() {
            _ if is_complete && self.supply.can_edit() => ShrinkEnding::Complete,
            _ if is_complete => ShrinkEnding::NeedsValidator,
            Some(_) => ShrinkEnding::Interrupted,
            None => ShrinkEnding::OutOfTime,
        };
        let [before, after] = [&failing.finding, &finding].map(|finding| Extent::of(&finding.case.input));
        let from = if before.count > after.count { Some(before.count) } else { None };
        self.display.shrunk(from, after, start.elapsed(), ending);
        finding
    }

    /// The failure is shown even if it cannot be saved.
    fn save_and_show(&self, finding: &Finding) -> Result<(), Diagnostic> {
        let saved = self.save(finding);
        let mut record = finding.record(&self.setup.problem);
        record.file = "not saved".into();
        if let Ok((Saved { file, is_runnable }, line)) = &saved {
            (record.file, record.line) = (file.to_string_lossy().into_owned(), *line);
            if *is_runnable {
                let solution = self.args.solution.as_ref().or(self.named.source.as_ref());
                let solution = solution.into_iter().flat_map(|path| ["-s".into(), as_argument(path)]);
                let words = [as_argument(record.place())]
                    .into_iter()
                    .chain(solution)
                    .chain(self.args.judging.to_args());
                record.detail.get_or_insert_default().rerun = Some(self.context.command_line(words));
            }
        }
        let answer_from: Vec<_> = match &finding.blame {
            Blame::Solution if finding.case.expected.is_some() => {
                self.setup.references.iter().map(|reference| &*reference.label).collect()
            }
            Blame::Disagreement(other) => vec![other],
            Blame::Solution | Blame::Reference | Blame::Tool => Vec::new(),
        };
        self.display.find(&record, &answer_from, self.supply.doubt());
        self.display.saved(&record, saved?.0.is_runnable);
        Ok(())
    }

    /// Also gives the line of the case, if it is in a case file.
    fn save(&self, finding: &Finding) -> Result<(Saved, Option<usize>), Diagnostic> {
        let (named, problem) = (self.named, &self.setup.problem);
        named.declare_if_new(self.context)?;
        let name = format!("{} with seed {}", finding.evaluation.verdict, self.seed);
        let saved = named.folder.save_find(problem, name, finding, &named.cases(self.context).cases)?;
        let line = saved.line_of(problem, &finding.case.input, &named.cases(self.context).cases);
        Ok((saved, line))
    }

    /// `extent` is the flag that says how far the replay goes.
    fn show_replay(&self, first_run: u64, extent: [String; 2]) {
        let mut words = vec!["stress".into(), as_argument(&self.args.problem)];
        words.extend(self.args.program_flags());
        words.extend(self.args.judging.to_args());
        words.extend(["--seed".into(), self.seed.to_string()]);
        if first_run > 1 {
            words.extend(["--first-run".into(), first_run.to_string()]);
        }
        words.extend(extent);
        self.display.replay(&self.context.command_line(words));
    }
}

impl Args {
    fn search_time(&self) -> Option<Duration> {
        if self.runs.is_some() { self.duration } else { self.duration.or(Some(USUAL_TIME)) }
    }

    fn apply_to(&self, problem: &mut Problem) {
        problem.solution = self.solution.clone().or(problem.solution.take());
        problem.reference = self.reference.first().cloned().or(problem.reference.take());
        problem.generator = self.generator.clone().or(problem.generator.take());
        if let Some(validator) = &self.validator {
            problem.validators = vec![validator.clone()];
        }
    }

    /// The flags that name programs, as they were given.
    fn program_flags(&self) -> Vec<String> {
        let line = |tool: &Tool| tool.line(&as_argument(&tool.path));
        let mut flags = Vec::new();
        flags.extend(self.solution.iter().map(|path| ["-s".into(), as_argument(path)]));
        flags.extend(self.reference.iter().map(|path| ["--reference".into(), as_argument(path)]));
        flags.extend(self.generator.iter().map(|tool| ["--generator".into(), line(tool)]));
        flags.extend(self.validator.iter().map(|tool| ["--validator".into(), line(tool)]));
        flags.concat()
    }
}

fn tool(text: &str) -> Result<Tool, String> {
    parse_tool(text, Path::new(""))
}
