//! The keys of `testdata.yaml` and `test_group.yaml` that say how a group is scored.

use crate::diag::Diagnostic;
use crate::model::{Aggregation, GraderFlags, ScoreMode, VerdictMode};
use crate::package::kattis::yaml::{YamlField, YamlNode, YamlReader};

pub const LEGACY_KEYS: &[&str] = &["grader_flags", "accept_score", "reject_score", "range"];
pub const CURRENT_KEYS: &[&str] = &["max_score", "score_aggregation", "require_pass"];

const MOST_SCORE: f64 = 1e15;

pub fn is_key(name: &str) -> bool {
    LEGACY_KEYS.contains(&name) || CURRENT_KEYS.contains(&name)
}

/// The legacy keys, which a folder inherits, and those that hold for it alone.
#[derive(Debug, Clone)]
pub struct ScoreSettings {
    pub stops_at_rejection: bool,
    pub has_custom_grader: bool,
    pub grader_flags: Vec<String>,
    pub accept_score: f64,
    pub reject_score: f64,
    pub range: (Option<f64>, Option<f64>),
    pub own: OwnSettings,
}

/// What a folder's own file says.
#[derive(Debug, Clone, Default)]
pub struct OwnSettings {
    pub has_file: bool,
    pub states_range: bool,
    pub max_score: Option<MaxScore>,
    pub aggregation: Option<Aggregation>,
    pub require_pass: Vec<RequiredGroup>,
    pub has_current_key: bool,
    /// If it has a legacy key: what to say if the package has one of 2025-09 too.
    pub legacy_key: Option<Diagnostic>,
}

#[derive(Debug, Clone, Copy)]
pub enum MaxScore {
    Bounded(f64),
    Unbounded,
}

#[derive(Debug, Clone)]
pub struct RequiredGroup {
    pub name: String,
    pub if_unfit: Diagnostic,
}

impl Default for ScoreSettings {
    fn default() -> Self {
        Self {
            stops_at_rejection: true,
            has_custom_grader: false,
            grader_flags: Vec::new(),
            accept_score: 1.0,
            reject_score: 0.0,
            range: (None, None),
            own: OwnSettings::default(),
        }
    }
}

impl ScoreSettings {
    pub fn read_field(
        &mut self,
        reader: &mut YamlReader,
        YamlField { name, key, value }: &YamlField,
    ) -> Option<()> {
        if CURRENT_KEYS.contains(&name.as_str()) {
            self.own.has_current_key = true;
        } else if name != "on_reject" {
            let mixed = format!("`{name}` scores as the legacy format does, and other keys as 2025-09 does");
            self.own.legacy_key = Some(reader.place(key, Diagnostic::error(mixed)));
        }
        match name.as_str() {
            "on_reject" => {
                self.stops_at_rejection = reader.choice(value, &[("break", true), ("continue", false)])?
            }
            "grading" => {
                self.has_custom_grader = reader.choice(value, &[("default", false), ("custom", true)])?
            }
            "grader_flags" => self.grader_flags = reader.words(value)?,
            "accept_score" => self.accept_score = reader.number(value, -MOST_SCORE..=MOST_SCORE)?,
            "reject_score" => self.reject_score = reader.number(value, -MOST_SCORE..=MOST_SCORE)?,
            "range" => {
                self.range = read_range(reader, value)?;
                self.own.states_range = true;
            }
            "max_score" if reader.text(value)? == "unbounded" => {
                self.own.max_score = Some(MaxScore::Unbounded)
            }
            "max_score" => {
                self.own.max_score = Some(MaxScore::Bounded(reader.number(value, 0.0..=MOST_SCORE)?))
            }
            "score_aggregation" => {
                let rules = [
                    ("pass-fail", Aggregation::PassFail),
                    ("sum", Aggregation::Sum),
                    ("min", Aggregation::Min),
                ];
                self.own.aggregation = Some(reader.choice(value, &rules)?);
            }
            "require_pass" => {
                for name in reader.words(value)? {
                    let unfit = format!(
                        "`{name}` is neither `sample` nor an earlier group that only passes or fails"
                    );
                    let if_unfit = reader.place(value, Diagnostic::error(unfit));
                    self.own.require_pass.push(RequiredGroup { name, if_unfit });
                }
            }
            _ => {}
        }
        Some(())
    }

    /// The default grader passes over a flag that it does not know, so a slip would change the score unseen.
    /// One such as `a=1` is no slip: it is meant for a custom grader.
    pub fn warn_of_unknown_flags(&self, reader: &mut YamlReader, node: &YamlNode) {
        if self.has_custom_grader {
            return;
        }
        for flag in self.grader_flags.iter().filter(|flag| !flag.contains('=')) {
            if with_flag(GraderFlags::default(), flag).is_none() {
                reader.report(node, Diagnostic::warning(format!("the default grader ignores `{flag}`")));
            }
        }
    }

    /// Of two modes of one kind, the last holds.
    pub fn default_grader_flags(&self) -> GraderFlags {
        self.grader_flags
            .iter()
            .fold(GraderFlags::default(), |flags, flag| with_flag(flags, flag).unwrap_or(flags))
    }
}

fn with_flag(mut flags: GraderFlags, flag: &str) -> Option<GraderFlags> {
    match flag {
        "worst_error" | "no_errors" => flags.verdict = VerdictMode::WorstError,
        "first_error" => flags.verdict = VerdictMode::FirstError,
        "always_accept" => flags.verdict = VerdictMode::AlwaysAccept,
        "sum" => flags.score = ScoreMode::Sum,
        "avg" => flags.score = ScoreMode::Avg,
        "min" => flags.score = ScoreMode::Min,
        "max" => flags.score = ScoreMode::Max,
        "ignore_sample" => flags.ignore_sample = true,
        "accept_if_any_accepted" => flags.accept_if_any_accepted = true,
        _ => return None,
    }
    Some(flags)
}

/// An infinite end is no bound.
fn read_range(reader: &mut YamlReader, node: &YamlNode) -> Option<(Option<f64>, Option<f64>)> {
    let ends: Option<Vec<f64>> = reader.words(node)?.iter().map(|word| word.parse().ok()).collect();
    let bound = |end: f64| if end.is_finite() { Some(end) } else { None };
    match ends.as_deref() {
        Some(&[least, most]) if least <= most => Some((bound(least), bound(most))),
        _ => reader.fail(node, "expected the least score and the greatest, such as `0 100` or `0 inf`"),
    }
}
