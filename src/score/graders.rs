//! The graders of Kattis's legacy format: the default one, and the lines that a package's own reads and prints.

use crate::model::{GraderFlags, Record, Verdict, VerdictMode, round_points};
use crate::text::cut;

/// The failures, from the worst down.
const WORST_FIRST: [Verdict; 6] = [
    Verdict::JudgeError,
    Verdict::RuntimeError,
    Verdict::MemoryLimit,
    Verdict::TimeLimit,
    Verdict::OutputLimit,
    Verdict::WrongAnswer,
];

/// What a case or a group hands to the group around it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Subresult {
    pub verdict: Verdict,
    pub score: f64,
    /// Whether every case that it depends on was judged.
    pub is_complete: bool,
}

impl Subresult {
    pub const MISSING: Self = Self { verdict: Verdict::Skipped, score: 0.0, is_complete: false };
    pub const MISJUDGED: Self = Self { verdict: Verdict::JudgeError, ..Self::MISSING };

    pub fn of_case(record: &Record, reject_score: f64) -> Self {
        let plain = if record.verdict == Verdict::Accepted { record.points } else { reject_score };
        Self { verdict: record.verdict, score: record.score.unwrap_or(plain), is_complete: true }
    }
}

/// A failure that is known says more than a case that was not judged, so it goes first.
pub fn first_error(members: &[Subresult]) -> Verdict {
    let mut verdicts = members.iter().map(|member| member.verdict);
    let failure = verdicts.clone().find(|verdict| !matches!(verdict, Verdict::Accepted | Verdict::Skipped));
    failure.or(verdicts.find(|&verdict| verdict == Verdict::Skipped)).unwrap_or(Verdict::Accepted)
}

pub fn default_grade(flags: GraderFlags, members: &[Subresult]) -> Subresult {
    let members = flags.counted(members);
    let has = |verdict: Verdict| members.iter().any(|member| member.verdict == verdict);
    let verdict = match flags.verdict {
        _ if flags.accept_if_any_accepted && has(Verdict::Accepted) => Verdict::Accepted,
        VerdictMode::AlwaysAccept => Verdict::Accepted,
        VerdictMode::FirstError => first_error(members),
        VerdictMode::WorstError => {
            WORST_FIRST.into_iter().find(|&verdict| has(verdict)).unwrap_or(first_error(members))
        }
    };
    // The format's own grader prints six decimals.
    let score = round_points(flags.score.apply(members.iter().map(|member| member.score)));
    Subresult { verdict, score, is_complete: true }
}

/// A line for each member. The format has only four codes.
pub fn custom_input(members: &[Subresult]) -> String {
    let line = |member: &Subresult| {
        let code = match member.verdict {
            Verdict::Accepted => "AC",
            Verdict::TimeLimit => "TLE",
            Verdict::RuntimeError | Verdict::MemoryLimit => "RTE",
            _ => "WA",
        };
        format!("{code} {}\n", member.score)
    };
    members.iter().map(line).collect()
}

/// The error is worded to follow "the grader".
pub fn parse_custom_output(output: &str) -> Result<Subresult, String> {
    let unreadable =
        || format!("must print a verdict and a score, but printed `{}`", cut(output.trim(), 200));
    let [code, score] = Vec::from_iter(output.split_whitespace())[..] else { return Err(unreadable()) };
    let verdict = match code {
        "AC" => Verdict::Accepted,
        "WA" => Verdict::WrongAnswer,
        "TLE" => Verdict::TimeLimit,
        "RTE" => Verdict::RuntimeError,
        "MLE" => Verdict::MemoryLimit,
        "OLE" => Verdict::OutputLimit,
        "JE" => return Err("reports an error of its own".into()),
        _ => return Err(unreadable()),
    };
    let score = score.parse().ok().filter(|score: &f64| score.is_finite()).ok_or_else(unreadable)?;
    Ok(Subresult { verdict, score, is_complete: true })
}
