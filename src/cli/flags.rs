//! Flags that several commands share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ColorChoice;

use crate::load::{CheckerChoice, Options, PairPattern, Target};
use crate::model::{Define, NamedFiles, parse_duration, parse_size, parse_tolerance};
use crate::package;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "General")]
pub struct Global {
    /// Use these settings, not the nearest judge.toml
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// How many programs run at once [default: the number of cores]
    #[arg(short, long, global = true, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Show only failures, errors and the totals
    #[arg(short, long, global = true, conflicts_with = "verbose")]
    pub quiet: bool,
    /// Show more, such as every case with its time
    #[arg(short, long, global = true, action = clap::ArgAction::Count)]
    pub verbose: u8,
    /// When to use colour; NO_COLOR is honoured
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
}

/// Where the cases are.
#[derive(Debug, clap::Args)]
pub struct Paths {
    /// A folder, a file, FILE:LINE or a package; or a source file, which finds its problem [default: cases]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Paths {
    /// The first path, near which `judge.toml` is looked for.
    pub fn first(&self) -> PathBuf {
        self.paths.first().map_or("cases".into(), |path| Target::from(path.clone()).path)
    }

    /// With no path given: the package that this folder is in, or `cases` here, or else beside `judge.toml`.
    pub fn targets(&self, root: &Path) -> Vec<Target> {
        let here = PathBuf::from(".");
        let default = ["cases".into(), root.join("cases")].into_iter().find(|path| path.exists());
        let default = package::root_around(&here).map(|_| here).or(default);
        let paths =
            if self.paths.is_empty() { vec![default.unwrap_or("cases".into())] } else { self.paths.clone() };
        paths.into_iter().map(Target::from).collect()
    }

    pub fn given(&self) -> &[PathBuf] {
        &self.paths
    }
}

/// How tests are named. It outranks `judge.toml`.
#[derive(Debug, Default, clap::Args)]
pub struct Naming {
    /// How inputs and answers are named, where the judge cannot tell: 'q{}.txt:r{}.txt'
    #[arg(long, value_name = "INPUT:ANSWER")]
    pairs: Option<PairPattern>,
}

impl Naming {
    pub fn options(&self) -> Options {
        Options { pairs: self.pairs.clone(), ..Options::default() }
    }
}

/// How a solution is run and judged. Each outranks `judge.toml`.
#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Judging")]
pub struct Judging {
    /// CPU time for each case: 2s, 500ms or bare seconds [default: 2s]
    #[arg(short, long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// Resident memory for each case [default: 256MiB]
    #[arg(short, long, value_name = "SIZE", value_parser = parse_size)]
    memory_limit: Option<u64>,
    /// Output for each case [default: 64MiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    output_limit: Option<u64>,
    /// How to compare text, or a testlib checker [default: tokens]
    #[arg(long, value_name = "tokens|lines|exact|PATH", value_parser = parse_checker)]
    checker: Option<CheckerChoice>,
    /// Forgive this much in a number, absolute or relative
    #[arg(long, value_name = "EPS", value_parser = parse_tolerance)]
    tolerance: Option<f64>,
    /// Forgive letter case
    #[arg(long)]
    ignore_case: bool,
    /// A testlib interactor
    #[arg(long, value_name = "PATH", value_parser = existing)]
    interactor: Option<PathBuf>,
    /// The solution reads and writes these files, such as sum.in:sum.out; either side may be empty
    #[arg(long, value_name = "INPUT:OUTPUT", allow_hyphen_values = true)]
    io: Option<NamedFiles>,
    /// A macro in C and C++, a property in Java and Kotlin, a cfg in Rust; repeatable
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]")]
    defines: Vec<Define>,
    #[command(flatten)]
    naming: Naming,
    /// Let solutions read and write anywhere, and use the network
    #[arg(long)]
    pub no_sandbox: bool,
    /// Build C and C++ with sanitizers, and lift their memory limit
    #[arg(long)]
    pub sanitize: bool,
    /// Take no shortcuts: compile plainly, and start a new process for every case
    #[arg(long)]
    pub fresh: bool,
}

impl Judging {
    pub fn options(&self) -> Options {
        Options {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            output_limit: self.output_limit,
            checker: self.checker.clone(),
            tolerance: self.tolerance,
            ignore_case: self.ignore_case.then_some(true),
            interactor: self.interactor.clone().map(Into::into),
            named_files: self.io.clone(),
            defines: self.defines.clone(),
            ..self.naming.options()
        }
    }

    /// The flags that were given, to repeat in a printed command.
    pub fn to_args(&self) -> Vec<String> {
        let size = |bytes: u64| {
            if bytes.is_multiple_of(1 << 20) { format!("{}MiB", bytes >> 20) } else { format!("{bytes}B") }
        };
        let path = |path: &Path| path.to_string_lossy().into_owned();
        let checker = |choice: &CheckerChoice| match choice {
            CheckerChoice::Mode(mode) => mode.name().to_owned(),
            CheckerChoice::Program(tool) => path(&tool.path),
        };
        let values = [
            ("--time-limit", self.time_limit.map(|time| format!("{}s", time.as_secs_f64()))),
            ("--memory-limit", self.memory_limit.map(size)),
            ("--output-limit", self.output_limit.map(size)),
            ("--checker", self.checker.as_ref().map(checker)),
            ("--tolerance", self.tolerance.map(|tolerance| format!("{tolerance:e}"))),
            ("--interactor", self.interactor.as_deref().map(path)),
            ("--io", self.io.as_ref().map(NamedFiles::to_string)),
            ("--pairs", self.naming.pairs.as_ref().map(PairPattern::to_string)),
        ];
        let switches = [
            ("--ignore-case", self.ignore_case),
            ("--no-sandbox", self.no_sandbox),
            ("--sanitize", self.sanitize),
            ("--fresh", self.fresh),
        ];
        let defines = self.defines.iter().map(|define| ("-D", Some(define.to_string())));
        let values = values
            .into_iter()
            .chain(defines)
            .filter_map(|(flag, value)| Some([flag.to_owned(), value?]))
            .flatten();
        values
            .chain(switches.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag.to_owned()))
            .collect()
    }
}

fn parse_checker(text: &str) -> Result<CheckerChoice, String> {
    CheckerChoice::parse(text, existing)
}

fn existing(text: &str) -> Result<PathBuf, String> {
    Some(PathBuf::from(text)).filter(|path| path.exists()).ok_or_else(|| "there is no such file".into())
}
