//! A package's limits: the `limits` of `problem.yaml`, and DOMjudge's files beside it.
//!
//! A package need not state a time limit. It then says only by what factors one follows from its submissions.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use bytesize::{KIB, MIB};

use super::version::Version;
use super::yaml::{YamlField, YamlNode, YamlReader};
use crate::diag::{Diagnostic, Source};
use crate::model::{Case, Limits, Timing, parse_duration};

#[rustfmt::skip]
const SHARED: &[&str] = &[
    "memory", "output", "code", "compilation_time", "compilation_memory", "validation_time",
    "validation_memory", "validation_output", "validation_passes",
];
const LEGACY: &[&str] = &["time_multiplier", "time_safety_margin"];
const CURRENT: &[&str] = &["time_limit", "time_resolution", "time_multipliers"];

const SECONDS: RangeInclusive<f64> = 0.001..=86_400.0;
const FACTOR: RangeInclusive<f64> = 1.0..=1000.0;
const PASSES: RangeInclusive<f64> = 1.0..=10_000.0;
const SIZE: RangeInclusive<f64> = 1.0..=1_048_576.0;

pub struct PackageLimits {
    pub submission: Limits,
    pub validator: Limits,
    pub code: Option<u64>,
    /// The most passes of a multi-pass problem.
    pub passes: usize,
    timing: Timing,
    states_time_limit: bool,
}

impl PackageLimits {
    pub fn usual(version: Version) -> Self {
        let is_legacy = version == Version::Legacy;
        let (headroom, overrun) = if is_legacy { (5.0, 2.0) } else { (2.0, 1.5) };
        let roomy = Limits { memory: Some(2048 * MIB), ..Limits::default() };
        Self {
            submission: Limits { output: 8 * MIB, ..roomy },
            validator: Limits { time: Duration::from_secs(60), ..roomy },
            code: None,
            passes: 2,
            states_time_limit: false,
            timing: Timing {
                inferred_from: None,
                headroom,
                overrun,
                demands_margins: !is_legacy,
                resolution: Duration::from_secs(1),
            },
        }
    }

    /// How the time limit stands to the submissions' times on these cases, which are all of the package's.
    pub fn timing(&self, cases: &[Case]) -> Timing {
        let inferred_from = if self.states_time_limit { None } else { Some(cases.into()) };
        Timing { inferred_from, ..self.timing.clone() }
    }

    pub fn read(&mut self, reader: &mut YamlReader, node: &YamlNode, version: Version) {
        let own = if version == Version::Legacy { LEGACY } else { CURRENT };
        let fields = reader.known_fields(node, &[SHARED, own]);
        for field in &fields {
            self.read_field(reader, field);
        }
        let find = |name| fields.iter().find(|field| field.name == name);
        if let Some(field) = find("time_limit")
            && self.states_time_limit
            && !self.submission.time.as_nanos().is_multiple_of(self.timing.resolution.as_nanos())
        {
            // With no resolution stated, there is no doubt about which limit is meant.
            let severity =
                if find("time_resolution").is_some() { Diagnostic::error } else { Diagnostic::warning };
            let message = format!("this is no multiple of `time_resolution`, {:?}", self.timing.resolution);
            reader.report(field.value, severity(message));
        }
    }

    fn read_field(
        &mut self,
        reader: &mut YamlReader,
        YamlField { name, key, value }: &YamlField,
    ) -> Option<()> {
        let seconds = |reader: &mut YamlReader| reader.number(value, SECONDS).map(Duration::from_secs_f64);
        let size =
            |reader: &mut YamlReader, unit: u64| Some((reader.number(value, SIZE)? * unit as f64) as u64);
        match name.as_str() {
            "time_limit" => self.state(seconds(reader)?),
            "time_resolution" => self.timing.resolution = seconds(reader)?,
            "time_multiplier" | "ac_to_time_limit" => self.timing.headroom = reader.number(value, FACTOR)?,
            "time_safety_margin" | "time_limit_to_tle" => {
                self.timing.overrun = reader.number(value, FACTOR)?
            }
            "time_multipliers" => {
                for field in reader.known_fields(value, &[&["ac_to_time_limit", "time_limit_to_tle"]]) {
                    self.read_field(reader, &field);
                }
            }
            "memory" => self.submission.memory = Some(size(reader, MIB)?),
            "output" => self.submission.output = size(reader, MIB)?,
            "code" => self.code = Some(size(reader, KIB)?),
            "validation_time" => self.validator.time = seconds(reader)?,
            "validation_memory" => self.validator.memory = Some(size(reader, MIB)?),
            "validation_output" => self.validator.output = size(reader, MIB)?,
            "validation_passes" => self.passes = reader.number(value, PASSES)? as usize,
            _ => reader.report(key, Diagnostic::note("builds keep the judge's own limits, not this one")),
        }
        Some(())
    }

    /// Takes the time limit from `.timelimit` or `domjudge-problem.ini`, unless `problem.yaml` has one.
    pub fn read_domjudge(&mut self, root: &Path, version: Version, diagnostics: &mut Vec<Diagnostic>) {
        for (name, key) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
            let path = root.join(name);
            if self.states_time_limit || !path.exists() {
                continue;
            }
            match Source::read(&path, diagnostics).and_then(|source| time_limit_in(&source, key)) {
                Ok(Some(_)) if version == Version::Current => {
                    let unused =
                        Diagnostic::warning("a 2025-09 package does not take its time limit from here");
                    diagnostics.push(unused.in_file(&path).help("set `limits.time_limit` in problem.yaml"));
                }
                Ok(Some(limit)) => self.state(limit),
                Ok(None) => {}
                Err(error) => diagnostics.push(error),
            }
        }
    }

    fn state(&mut self, time_limit: Duration) {
        self.submission.time = time_limit;
        self.states_time_limit = true;
    }
}

/// The time on the first line that starts with `key`.
fn time_limit_in(source: &Source, key: &str) -> Result<Option<Duration>, Diagnostic> {
    for (number, line) in (1..).zip(source.text.lines()) {
        if !line.trim().is_empty()
            && let Some(value) = line.trim().strip_prefix(key)
        {
            let limit = parse_duration(value.trim_matches([' ', '\t', '=', '\'', '"']));
            return limit.map(Some).map_err(|cause| Diagnostic::error(cause).at_line(source, number));
        }
    }
    Ok(None)
}
