//! What submissions must get: the rules of their folders, and of `submissions.yaml`.
//!
//! Both come down to the same thing, a pattern of submissions with verdicts that are permitted and required.
//! So a folder's rule is written as one that the file could hold, and the file may change it key by key.

use std::path::Path;

use globset::{GlobBuilder, GlobSet};

use super::manifest::Manifest;
use super::unsupported::unsupported;
use super::version::Version;
use super::yaml::{Yaml, YamlField, YamlNode, YamlReader};
use crate::diag::Diagnostic;
use crate::model::{Aggregation, Case, Demand, ScoreDemand, Scoring, TimeBound, Verdict, WantedScore};

const ANY: &str = "AC WA TLE RTE";
/// The keys that may also stand under a pattern of cases.
const CLAUSE_KEYS: [&str; 5] = ["permitted", "required", "message", "use_for_time_limit", "score"];
const BUILD_KEYS: [&str; 2] = ["language", "entrypoint"];
/// The keys that have no bearing on a verdict.
const DESCRIPTIVE_KEYS: [&str; 2] = ["authors", "model_solution"];

/// What the rules are read against.
#[derive(Clone, Copy)]
pub struct RuleContext<'a> {
    pub manifest: &'a Manifest,
    pub cases: &'a [Case],
    /// `None` also for a scoring problem whose scoring has an error.
    pub scoring: Option<&'a Scoring>,
}

/// What holds for the submissions that one pattern takes.
pub struct SubmissionRule {
    pub pattern: String,
    pub submissions: GlobSet,
    /// The first is for all cases, and the rest are for some.
    clauses: Vec<Clause>,
    pub language: Option<StatedLanguage>,
    pub entry_point: Option<String>,
    /// What to say if it takes no submission.
    pub if_unused: Option<Diagnostic>,
}

/// It is supported only where it says what would be so anyway.
pub struct StatedLanguage {
    pub value: String,
    pub if_not_default: Diagnostic,
}

/// What some of a submission's cases must get.
#[derive(Default)]
struct Clause {
    scope: Option<(String, GlobSet)>,
    permitted: Option<Vec<Verdict>>,
    required: Vec<Verdict>,
    message: Option<String>,
    scores: Vec<ScoreDemand>,
    time_limit_use: TimeLimitUse,
}

/// Whether the times of a clause's runs bound the time limit.
#[derive(Default, Clone, Copy, PartialEq)]
enum TimeLimitUse {
    /// As follows from its verdicts.
    #[default]
    Implied,
    Never,
    Stated(TimeBound),
}

/// The folders' rules, and those of `file` if it exists. `None` if it has an error.
pub fn read(
    file: &Path,
    context: RuleContext,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Vec<SubmissionRule>> {
    let mut rules = folder_rules(context);
    if file.symlink_metadata().is_err() {
        return Some(rules);
    }
    let (mut reader, root) = YamlReader::open(file, diagnostics)?;
    for field in reader.fields(&root) {
        let known = rules.iter().position(|rule| rule.pattern == field.name.trim_end_matches('/'));
        let position = known.unwrap_or(rules.len());
        if known.is_none() {
            let Some(submissions) = glob(&mut reader, &field) else { continue };
            let if_unused = unused_diagnostic(&mut reader, &field);
            rules.push(SubmissionRule { if_unused, ..SubmissionRule::new(&field.name, submissions) });
        }
        for inner in reader.fields(field.value) {
            rules[position].read_field(&mut reader, &inner, context);
        }
    }
    if reader.has_failed { None } else { Some(rules) }
}

fn folder_rules(RuleContext { manifest, scoring, .. }: RuleContext) -> Vec<SubmissionRule> {
    let is_legacy = manifest.version == Version::Legacy;
    // Each folder's name, the verdicts that it permits, and those of which it requires one.
    let mut folders = vec![
        ("accepted", "AC", ""),
        ("wrong_answer", "AC WA", "WA"),
        ("time_limit_exceeded", if is_legacy { "AC WA TLE" } else { "AC TLE" }, "TLE"),
        ("run_time_error", if is_legacy { ANY } else { "AC RTE" }, "RTE"),
        ("rejected", ANY, "WA TLE RTE"),
        ("brute_force", "AC TLE RTE", "TLE RTE"),
    ];
    if manifest.is_scored {
        folders.push(("partially_accepted", ANY, ""));
    }
    let rule = |(name, permitted, required): (&str, &str, &str)| {
        let mut clause = Clause {
            permitted: Some(verdicts(permitted.split_whitespace())?),
            required: verdicts(required.split_whitespace())?,
            ..Clause::default()
        };
        // The legacy format times only what is accepted.
        if is_legacy && name == "wrong_answer" {
            clause.time_limit_use = TimeLimitUse::Never;
        }
        if name == "partially_accepted" {
            clause.scores.extend(
                scoring.and_then(|scoring| partial_score(scoring, manifest)).map(ScoreDemand::of_whole),
            );
        }
        Some(SubmissionRule { clauses: vec![clause], ..SubmissionRule::new(name, compile(name).ok()?) })
    };
    folders.into_iter().filter_map(rule).collect()
}

/// What a partially accepted submission must score. Only the legacy format gives it a verdict as a whole.
fn partial_score(Scoring { whole, .. }: &Scoring, manifest: &Manifest) -> Option<WantedScore> {
    match whole.aggregation {
        Aggregation::Graded(_) if manifest.minimises => Some(WantedScore::AcceptedShortOf(whole.range.0)),
        Aggregation::Graded(_) => Some(WantedScore::AcceptedShortOf(whole.range.1)),
        _ => whole.max.map(WantedScore::Below),
    }
}

/// The format has no MLE or OLE. Judges that go by it show the first as a crash, and the second as a crash
/// or a wrong answer.
fn verdicts<'a>(codes: impl IntoIterator<Item = &'a str>) -> Option<Vec<Verdict>> {
    let mut all = Vec::new();
    for code in codes {
        all.extend_from_slice(match code.to_uppercase().as_str() {
            "AC" => &[Verdict::Accepted],
            "WA" => &[Verdict::WrongAnswer, Verdict::OutputLimit],
            "TLE" => &[Verdict::TimeLimit],
            "RTE" => &[Verdict::RuntimeError, Verdict::MemoryLimit, Verdict::OutputLimit],
            _ => return None,
        });
    }
    all.sort();
    all.dedup();
    Some(all)
}

impl SubmissionRule {
    fn new(pattern: &str, submissions: GlobSet) -> Self {
        let (pattern, clauses) = (pattern.to_owned(), vec![Clause::default()]);
        Self { pattern, submissions, clauses, language: None, entry_point: None, if_unused: None }
    }

    pub fn demands(&self) -> impl Iterator<Item = Demand> {
        self.clauses.iter().flat_map(Clause::demands)
    }

    fn read_field(&mut self, reader: &mut YamlReader, field: &YamlField, context: RuleContext) -> Option<()> {
        match field.name.as_str() {
            "language" => {
                let other = unsupported(
                    "a language other than that of the files' endings is",
                    "the submission is not judged",
                );
                let if_not_default = reader.place(field.value, other);
                self.language = Some(StatedLanguage { value: reader.text(field.value)?, if_not_default });
            }
            "entrypoint" => self.entry_point = Some(reader.text(field.value)?),
            name if DESCRIPTIVE_KEYS.contains(&name) => {}
            name if CLAUSE_KEYS.contains(&name) => self.clauses[0].read_field(reader, field, context)?,
            _ => self.clauses.push(Clause::for_some_cases(reader, field, context)?),
        }
        Some(())
    }
}

impl Clause {
    /// Reads a field whose key is a pattern of cases.
    fn for_some_cases(reader: &mut YamlReader, field: &YamlField, context: RuleContext) -> Option<Self> {
        let (pattern, scope) = (field.name.as_str(), glob(reader, field)?);
        let mut names = context.cases.iter().filter_map(|case| case.name.as_ref());
        if pattern != "sample" && !names.any(|name| scope.is_match(name)) {
            let unknown = Diagnostic::error(format!("`{pattern}` is neither a key nor a pattern of cases"));
            let keys = CLAUSE_KEYS.into_iter().chain(BUILD_KEYS).chain(DESCRIPTIVE_KEYS);
            reader.report(field.key, unknown.suggest(pattern, keys));
            return None;
        }
        let mut clause = Self { scope: Some((pattern.to_owned(), scope)), ..Self::default() };
        for inner in reader.known_fields(field.value, &[&CLAUSE_KEYS]) {
            clause.read_field(reader, &inner, context);
        }
        Some(clause)
    }

    fn read_field(
        &mut self,
        reader: &mut YamlReader,
        YamlField { name, key, value }: &YamlField,
        context: RuleContext,
    ) -> Option<()> {
        match name.as_str() {
            "permitted" => self.permitted = Some(read_verdicts(reader, value)?),
            "required" => self.required = read_verdicts(reader, value)?,
            "message" => self.message = Some(reader.text(value)?).filter(|message| !message.is_empty()),
            "score" if !context.manifest.is_scored => {
                return reader.fail(key, "only a scoring problem has a `score`");
            }
            "score" => self.scores = self.read_scores(reader, value, context.scoring?)?,
            _ => {
                self.time_limit_use = match reader.text(value)?.to_lowercase().as_str() {
                    "true" | "yes" => TimeLimitUse::Implied,
                    "false" | "no" => TimeLimitUse::Never,
                    "lower" => TimeLimitUse::Stated(TimeBound::Lower),
                    "upper" => TimeLimitUse::Stated(TimeBound::Upper),
                    _ => return reader.fail(value, "expected `true`, `false`, `lower` or `upper`"),
                }
            }
        }
        Some(())
    }

    /// A demand for each group that its pattern names, and not for the groups inside those.
    fn read_scores(
        &self,
        reader: &mut YamlReader,
        node: &YamlNode,
        scoring: &Scoring,
    ) -> Option<Vec<ScoreDemand>> {
        let wanted = read_wanted_score(reader, node)?;
        let Some((pattern, scope)) = &self.scope else { return Some(vec![ScoreDemand::of_whole(wanted)]) };
        let names = scoring.whole.all_groups().into_iter().skip(1).map(|group| group.name.clone());
        let named = names.filter(|name| scope.matches(name).contains(&EXACT_GLOB));
        let demands: Vec<_> = named.map(|group| ScoreDemand { group, wanted }).collect();
        if demands.is_empty() {
            return reader.fail(node, format!("`{pattern}` is no test data group, so it has no score"));
        }
        Some(demands)
    }

    fn demands(&self) -> Vec<Demand> {
        let mut demands = vec![self.verdict_demand()];
        if let TimeLimitUse::Stated(bound) = self.time_limit_use {
            let mut demand = Demand { bound: Some(bound), ..self.any_verdict() };
            match bound {
                TimeBound::Lower => demand.permitted.retain(|&verdict| verdict != Verdict::TimeLimit),
                TimeBound::Upper => demand.required.push(Verdict::TimeLimit),
            }
            demands.push(demand);
        }
        if self.message.is_some() {
            demands.push(Demand { message: self.message.clone(), ..self.any_verdict() });
        }
        demands.extend(
            self.scores.iter().map(|score| Demand { score: Some(score.clone()), ..self.any_verdict() }),
        );
        demands
    }

    fn verdict_demand(&self) -> Demand {
        let mut demand = Demand { required: self.required.clone(), ..self.any_verdict() };
        if let Some(permitted) = &self.permitted {
            demand.permitted.clone_from(permitted);
        }
        if self.time_limit_use == TimeLimitUse::Implied {
            if demand.required == [Verdict::TimeLimit] {
                demand.bound = Some(TimeBound::Upper);
            } else if !demand.permitted.contains(&Verdict::TimeLimit) {
                demand.bound = Some(TimeBound::Lower);
            }
        }
        // Saying so puts a right solution among the report's expectations, with the wrong ones.
        if self.scope.is_none() && demand.permitted == [Verdict::Accepted] && demand.required.is_empty() {
            demand.required.push(Verdict::Accepted);
        }
        demand
    }

    /// A demand on this clause's cases that asks nothing yet.
    fn any_verdict(&self) -> Demand {
        let permitted = verdicts(ANY.split(' ')).unwrap_or_default();
        Demand { scope: self.scope.clone(), permitted, ..Demand::default() }
    }
}

fn read_wanted_score(reader: &mut YamlReader, node: &YamlNode) -> Option<WantedScore> {
    let (least, most) = match &node.value {
        Yaml::List(ends) if ends.len() == 2 => (&ends[0], &ends[1]),
        Yaml::List(_) => return reader.fail(node, "expected a score, or `[least, most]`"),
        _ => (node, node),
    };
    let least = reader.number(least, f64::NEG_INFINITY..=f64::INFINITY)?;
    let most = reader.number(most, least..=f64::INFINITY)?;
    Some(WantedScore::Between(least.max(f64::MIN), most.min(f64::MAX)))
}

fn read_verdicts(reader: &mut YamlReader, node: &YamlNode) -> Option<Vec<Verdict>> {
    let found = verdicts(reader.words(node)?.iter().map(String::as_str)).filter(|found| !found.is_empty());
    found.or_else(|| reader.fail(node, "expected a list of some of `AC`, `WA`, `TLE` and `RTE`"))
}

/// A slip in one submission's name would lose its rule; a wider pattern may be waiting for submissions.
fn unused_diagnostic(reader: &mut YamlReader, field: &YamlField) -> Option<Diagnostic> {
    if reader.fields(field.value).iter().all(|inner| DESCRIPTIVE_KEYS.contains(&inner.name.as_str())) {
        return None;
    }
    let is_one_name = field.name.contains(['/', '.']) && !field.name.contains('*');
    let severity = if is_one_name { Diagnostic::error } else { Diagnostic::warning };
    let unused = severity(format!("no submission matches `{}`", field.name));
    Some(reader.place(field.key, unused.help("a pattern starts with the folder, as in `accepted/*.py`")))
}

fn glob(reader: &mut YamlReader, YamlField { name, key, .. }: &YamlField) -> Option<GlobSet> {
    if name.contains("**") || name.contains('[') {
        return reader.fail(key, "the format's patterns have `*` and `{a,b}`, but not `**` or `[ab]`");
    }
    match compile(name) {
        Ok(glob) => Some(glob),
        Err(cause) => reader.fail(key, format!("bad pattern: {}", cause.kind())),
    }
}

/// The position, in a compiled pattern, of the glob that takes nothing below what it matches.
const EXACT_GLOB: usize = 0;

/// A pattern takes what it matches, and all that is below that.
fn compile(pattern: &str) -> Result<GlobSet, globset::Error> {
    // No name in a package has a space, so those in `{a, b}` are only for the eye.
    let pattern = pattern.replace(char::is_whitespace, "");
    let pattern = pattern.trim_end_matches('/');
    let build = |text: &str| GlobBuilder::new(text).literal_separator(true).empty_alternates(true).build();
    GlobSet::new([build(pattern)?, build(&format!("{pattern}/**"))?])
}
