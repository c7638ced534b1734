//! What a Kattis package says of its problem, beyond what any problem has.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Case;

/// The format's language codes, each with the endings that tell it.
#[rustfmt::skip]
const LANGUAGES: &[(&str, &str)] = &[
    ("ada", "adb ads"), ("algol68", "a68"), ("apl", "apl"), ("bash", "sh"), ("c", "c"), ("cobol", "cob"),
    ("cpp", "cc cpp cxx c++ C"), ("crystal", "cr"), ("csharp", "cs"), ("d", "d"), ("dart", "dart"),
    ("elixir", "ex"), ("erlang", "erl"), ("forth", "fth 4th forth frt"), ("fortran", "f90"), ("fsharp", "fs"),
    ("gerbil", "ss"), ("go", "go"), ("haskell", "hs"), ("java", "java"), ("javascript", "js"), ("julia", "jl"),
    ("kotlin", "kt"), ("lisp", "lisp cl"), ("lua", "lua"), ("modula2", "mod def"), ("nim", "nim"),
    ("objectivec", "m"), ("ocaml", "ml"), ("odin", "odin"), ("pascal", "pas"), ("perl", "pm"), ("php", "php"),
    ("prolog", "pl"), ("python2", "py2"), ("python3", "py py3"), ("racket", "rkt"), ("ruby", "rb"),
    ("rust", "rs"), ("scala", "scala"), ("simula", "sim"), ("smalltalk", "st"), ("snobol", "sno"),
    ("swift", "swift"), ("typescript", "ts"), ("visualbasic", "vb"), ("zig", "zig"),
];

/// The format's code for the language of a file.
pub fn language_code(file: &Path) -> Option<&'static str> {
    let extension = file.extension()?;
    let tells = |endings: &str| endings.split(' ').any(|ending| extension == ending);
    LANGUAGES.iter().find(|(_, endings)| tells(endings)).map(|(code, _)| *code)
}

/// Whether `stated` is the language of this code, perhaps with a library.
pub fn is_dialect(stated: &str, code: &str) -> bool {
    stated.strip_prefix(code).is_some_and(|library| ["", "gmp", "algs4", "numpy"].contains(&library))
}

/// A problem's package.
#[derive(Debug, Clone)]
pub struct Package {
    /// Its `problem.yaml`.
    pub file: PathBuf,
    pub timing: Timing,
    /// All of its cases, whichever a run chooses: the time limit is inferred from these.
    pub cases: Vec<Case>,
    /// The most bytes that a submission's files may hold.
    pub code_limit: Option<u64>,
    /// The codes of the languages that a submission may be in; with none, any will do.
    pub languages: Vec<String>,
}

impl Package {
    pub fn infers_limit(&self) -> bool {
        self.timing.source == LimitSource::Submissions
    }
}

/// A case, with what the package's validators must make of it.
#[derive(Debug)]
pub struct Specimen {
    pub case: Case,
    pub purpose: Purpose,
    /// For each input validator in turn.
    pub input_args: Vec<Vec<String>>,
    /// A file that the output validator must accept, or reject if that is the purpose.
    pub output: Option<PathBuf>,
}

/// What the cases of a folder in `data/` are for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Judged,
    InvalidInput,
    InvalidOutput,
    ValidOutput,
}

/// How the time limit stands to the times of the package's submissions.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Timing {
    pub source: LimitSource,
    /// The limit is at least this many times the slowest run that must be in time.
    pub headroom: f64,
    /// A submission that must be too slow takes at least this many times the limit.
    pub overrun: f64,
    /// Whether the format requires both margins, as 2025-09 does.
    pub demands_margins: bool,
    /// An inferred limit is a multiple of this.
    pub resolution: Duration,
}

/// Where a package's time limit comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LimitSource {
    Submissions,
    Package,
    /// A flag or `judge.toml`, to which the package's margins do not apply.
    User,
}

impl Timing {
    /// The limit that follows from the slowest run that must be in time.
    pub fn limit_for(&self, slowest: Duration) -> Duration {
        let steps = (slowest.mul_f64(self.headroom).as_nanos()).div_ceil(self.resolution.as_nanos());
        self.resolution.saturating_mul(u32::try_from(steps.max(1)).unwrap_or(u32::MAX))
    }
}

/// The arguments of the format's default output validator.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct ValidatorFlags {
    pub case_sensitive: bool,
    pub space_change_sensitive: bool,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
}

impl ValidatorFlags {
    /// A tolerance that is given again replaces the first, as a legacy test group's does the problem's.
    pub fn parse(args: &[String]) -> Result<Self, String> {
        let (mut flags, mut args) = (Self::default(), args.iter());
        while let Some(flag) = args.next() {
            let mut tolerance = || {
                let number = args.next().and_then(|text| text.parse::<f64>().ok());
                let number = number.filter(|number| number.is_finite() && *number >= 0.0);
                number
                    .map(Some)
                    .ok_or_else(|| format!("`{flag}` must be followed by a number, such as `1e-6`"))
            };
            match flag.as_str() {
                "case_sensitive" => flags.case_sensitive = true,
                "space_change_sensitive" => flags.space_change_sensitive = true,
                "float_absolute_tolerance" => flags.absolute_tolerance = tolerance()?,
                "float_relative_tolerance" => flags.relative_tolerance = tolerance()?,
                "float_tolerance" => {
                    flags.absolute_tolerance = tolerance()?;
                    flags.relative_tolerance = flags.absolute_tolerance;
                }
                _ => return Err(format!("the default validator has no flag `{flag}`")),
            }
        }
        Ok(flags)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_inferred_limit_is_the_least_multiple_with_enough_headroom() {
        for (slowest, headroom, resolution, limit) in
            [(0, 5.0, 1000, 1000), (200, 5.0, 1000, 1000), (201, 5.0, 1000, 2000), (130, 2.0, 100, 300)]
        {
            let timing = Timing {
                source: LimitSource::Submissions,
                headroom,
                overrun: 1.5,
                demands_margins: true,
                resolution: Duration::from_millis(resolution),
            };
            assert_eq!(timing.limit_for(Duration::from_millis(slowest)), Duration::from_millis(limit));
        }
    }
}
