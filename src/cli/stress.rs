//! `judge stress`: find, shrink and save a failing input.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::context::{Context, Workspace};
use super::flags::Judging;
use crate::diag::Diagnostic;
use crate::engine::Halt;
use crate::load::{SolutionPath, parse_tool};
use crate::model::{Case, Exit, Input, Interface, Problem, Tool, Verdict, name_key, parse_duration};
use crate::process;
use crate::report::{BAD, BOLD, GOOD, Verbosity, describe_failure, paint};
use crate::stress::{
    self, Aim, Culprit, Finding, Found, Panel, Reduced, Saved, Schedule, Search, Seat, Source, Tally, Terms,
};
use crate::text::{counted, printable, time};

const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The problem's name
    problem: String,
    /// The solution to test [default: the problem's own]
    #[arg(short, long, value_name = "PATH")]
    solution: Option<PathBuf>,
    /// A trusted solution [default: the problem's reference or its built-in solver]
    #[arg(long, value_name = "PATH")]
    reference: Option<PathBuf>,
    /// Prints an input, given a seed and a size from 1 to 100: last, or where {seed} and {size} stand
    #[arg(long, value_name = "PROGRAM", value_parser = tool)]
    generator: Option<Tool>,
    /// Reads an input, and exits with 0 or 42 if it is valid
    #[arg(long, value_name = "PROGRAM", value_parser = tool)]
    validator: Option<Tool>,
    /// Replay the search that printed this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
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

fn tool(text: &str) -> Result<Tool, String> {
    parse_tool(text, Path::new(""))
}

/// One call of the command, once its programs are built.
struct Stress<'a> {
    args: &'a Args,
    context: &'a Context<'a>,
    workspace: &'a Workspace,
    terms: &'a Terms,
    panel: &'a Panel<'a>,
    source: &'a Source<'a>,
    seed: u64,
}

pub fn run(args: &Args, context: &Context) -> Result<Exit, Halt> {
    let workspace = context.workspace(None, args.judging.options())?;
    let terms = Terms::new(args.problem(&workspace)?)?;
    let (problem, console) = (&terms.problem, &context.console);
    let folder = workspace.cases_folder();
    let mut engine =
        context.engine(&workspace, &args.judging, problem.programs().chain([folder.as_path()]))?;
    if problem.solution.is_some() || problem.reference.is_some() {
        context.check_sandbox(&args.judging);
    }

    console.start_progress(None).set_message("building");
    let cases = match problem.interface {
        Interface::Call(_) => cases_in(&folder, problem, &workspace, context),
        Interface::Stdio | Interface::Interactive(_) => Vec::new(),
    };
    let known =
        cases.iter().filter(|case| !case.file.ends_with(stress::FOUND_FILE)).map(|case| case.input.args());
    let source = Source::build(&engine.builder, &mut engine.runners[0], problem, &known.collect::<Vec<_>>())?;
    let panel = Panel::build(&mut engine, &terms, args.judging.fresh)?;
    let mut seats: Vec<_> = engine.runners.iter_mut().map(|runner| panel.seat(runner)).collect();
    if let Some(record) = panel.uncompiled(&mut seats[0])? {
        console.say(describe_failure(&record));
        return Ok(Exit::Failed);
    }
    source.caveats(problem).iter().for_each(|caveat| console.diagnose(caveat));
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
    let exit =
        Stress { args, context, workspace: &workspace, terms: &terms, panel: &panel, source: &source, seed }
            .search(&mut seats)?;
    Ok(process::interrupted().map_or(exit, Exit::Interrupted))
}

/// The problem's sound cases. Bad files are for `run` and `check` to report.
fn cases_in(path: &Path, problem: &Problem, workspace: &Workspace, context: &Context) -> Vec<Case> {
    let solution = Vec::from_iter(problem.solution.clone().map(|path| SolutionPath { path, folder: None }));
    let mut suites =
        workspace.load(&[path.to_owned().into()], &solution, false, context.jobs).suites.into_iter();
    suites
        .find(|suite| name_key(&suite.problem.name) == name_key(&problem.name))
        .map_or(Vec::new(), |suite| suite.cases)
}

impl Args {
    /// With a generator, a problem on standard input needs no declaration.
    fn problem(&self, workspace: &Workspace) -> Result<Problem, Diagnostic> {
        let problem = match workspace.catalog.require(&self.problem) {
            Err(_) if self.generator.is_some() && self.problem.contains(char::is_alphanumeric) => {
                workspace.catalog.undeclared(&self.problem)
            }
            known => known?.clone(),
        };
        Ok(Problem {
            solution: self.solution.clone().or(problem.solution),
            reference: self.reference.clone().or(problem.reference),
            generator: self.generator.clone().or(problem.generator),
            validator: self.validator.clone().or(problem.validator),
            ..problem
        })
    }

    /// The flags that name programs, as they were given.
    fn programs(&self) -> impl Iterator<Item = [String; 2]> {
        let path = |path: &PathBuf| {
            Path::new(if path.to_string_lossy().starts_with('-') { "." } else { "" })
                .join(path)
                .display()
                .to_string()
        };
        let tool = |tool: &Tool| {
            let program = path(&tool.path);
            shlex::try_join([&program].into_iter().chain(&tool.args).map(String::as_str)).unwrap_or(program)
        };
        let flags = [
            ("-s", self.solution.as_ref().map(path)),
            ("--reference", self.reference.as_ref().map(path)),
            ("--generator", self.generator.as_ref().map(tool)),
            ("--validator", self.validator.as_ref().map(tool)),
        ];
        flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?]))
    }
}

impl Stress<'_> {
    fn search(&self, seats: &mut [Seat]) -> Result<Exit, Halt> {
        let Self { args, panel, source, seed, terms, .. } = *self;
        let console = &self.context.console;
        if console.verbosity > Verbosity::Quiet {
            let against = match &terms.reference {
                Some(reference) => format!("against {}", reference.label),
                None if panel.aim() == Aim::Answers => "with its interactor".into(),
                None => "with no reference, for crashes and broken limits only".into(),
            };
            console.say(printable(&format!(
                "stressing {} ({}) {against}, seed {seed}",
                terms.problem.name, terms.solution.label
            )));
        }
        let (start, bar) = (Instant::now(), console.start_progress(None));
        let deadline =
            args.duration.or(args.runs.is_none().then_some(USUAL_TIME)).map(|duration| start + duration);
        let search = Search {
            panel,
            source,
            schedule: Schedule { seed, aim: panel.aim() },
            runs: args.runs,
            deadline,
        };
        let pace = |tally: &Tally| {
            let (elapsed, inputs) = (start.elapsed(), counted(tally.judged, "input"));
            format!(
                "{inputs} in {}, {:.0} a second",
                time(elapsed),
                tally.judged as f64 / elapsed.as_secs_f64()
            )
        };
        let (tally, found) = search.run(seats, |tally| bar.set_message(pace(tally)));
        let pace = pace(&tally);
        console.end_progress();

        let Some(found) = found? else {
            let doubts =
                if process::interrupted().is_some() { Vec::new() } else { tally.doubts(&terms.problem) };
            doubts.iter().for_each(|doubt| console.diagnose(doubt));
            if doubts.iter().any(Diagnostic::is_error) {
                return Ok(Exit::Untrusted);
            }
            let word = if process::interrupted().is_some() {
                paint(BOLD, "interrupted:")
            } else {
                paint(GOOD, "PASS")
            };
            console.say(format!("{word} no failure in {}: {pace}", counted(tally.runs, "run")));
            self.show_replay(tally.runs.max(1) as u64);
            return Ok(Exit::Passed);
        };
        console.say(format!(
            "{} {} on run {}: {pace}",
            paint(BAD, "FAIL"),
            found.finding.evaluation.verdict,
            found.run + 1
        ));
        let finding = if found.finding.culprit == Culprit::Solution {
            self.shrink(&found, &mut seats[0])
        } else {
            found.finding
        };
        let shown = self.save_and_show(finding);
        self.show_replay(found.run + 1);
        shown
    }

    fn shrink(&self, found: &Found, seat: &mut Seat) -> Finding {
        let (console, start) = (&self.context.console, Instant::now());
        let size = |input: &Input| {
            let (count, noun) = stress::size_of(input);
            counted(count, noun)
        };
        let bar = console.start_progress(None).with_message("shrinking");
        let progress = |input: &Input| bar.set_message(format!("shrinking: {}", size(input)));
        let Reduced { finding, is_complete } =
            stress::reduce(self.panel, self.source, seat, found, self.args.shrink_for, &progress);
        console.end_progress();
        let remark = match process::interrupted() {
            _ if is_complete && self.source.is_generated() && !self.panel.has_validator() => {
                "; with a `validator` it may shrink further"
            }
            _ if is_complete => "",
            Some(_) => "; interrupted",
            None => "; the time ran out, and `--shrink-for` gives more",
        };
        let [before, after] =
            [&found.finding, &finding].map(|finding| stress::size_of(&finding.case.input).0);
        let from = if before > after { format!(" from {before}") } else { String::new() };
        console.say(format!(
            "shrunk{from} to {} in {}{remark}\n",
            size(&finding.case.input),
            time(start.elapsed())
        ));
        finding
    }

    /// The failure is shown even if it cannot be saved.
    fn save_and_show(&self, mut finding: Finding) -> Result<Exit, Halt> {
        let Self { args, context, workspace, terms: Terms { problem, reference, .. }, .. } = self;
        let name = format!("{} with seed {}", finding.evaluation.verdict, self.seed);
        let file = workspace.case_file(&problem.name, stress::FOUND_FILE);
        let twins = || {
            let mut cases = cases_in(&file, problem, workspace, context);
            cases.retain(|case| stress::fingerprint(&case.input) == stress::fingerprint(&finding.case.input));
            cases
        };
        let saved = stress::save(&finding, problem, name, &file, &twins());
        let case = twins().into_iter().max_by_key(|twin| twin.skip.is_none());
        finding.case.file = if saved.is_ok() { &file } else { Path::new("not saved") }.into();
        finding.case.lines = case.and_then(|case| case.lines);

        let mut record = self.panel.record(&finding);
        if saved == Ok(Saved::Whole) {
            let solution = args.programs().filter(|[flag, _]| flag == "-s").flatten();
            let words = [record.place()].into_iter().chain(solution).chain(args.judging.to_args());
            record.detail.get_or_insert_default().rerun = Some(context.command_line(words));
        }
        context.console.say(describe_failure(&record) + "\n");
        let skipped = if saved? == Saved::Skipped { ", with `skip` since no answer is known" } else { "" };
        context.console.say(printable(&format!("saved as {}{skipped}", record.place())));
        match (finding.culprit, reference) {
            (Culprit::Solution, _) => Ok(Exit::Failed),
            (Culprit::Reference, Some(reference)) if record.verdict == Verdict::JudgeError => {
                Err(Diagnostic::error(format!(
                    "the reference, {}, could not be checked on this input",
                    reference.label
                ))
                .into())
            }
            (Culprit::Reference, Some(reference)) => {
                let fault =
                    Diagnostic::error(format!("the reference, {}, failed on this input", reference.label));
                Err(fault
                    .help("mend it; if the input is illegal, say so with `params` or a `validator`")
                    .into())
            }
            _ => Err(Diagnostic::error("this input could not be judged").into()),
        }
    }

    fn show_replay(&self, runs: u64) {
        let Self { args, context, terms, seed, .. } = self;
        let own = ["--seed".into(), seed.to_string(), "--runs".into(), runs.to_string()];
        let words =
            ["stress".into(), terms.problem.name.clone()].into_iter().chain(args.programs().flatten());
        let command = context.command_line(words.chain(args.judging.to_args()).chain(own));
        context.console.say(format!("{} {}", paint(BOLD, "replay:"), printable(&command)));
    }
}
