//! What submissions must get: the rules of their folders, and of `submissions.yaml`.

use std::path::Path;

use globset::{GlobBuilder, GlobSet};

use super::manifest::{Manifest, ONLY_VERDICTS, Version};
use super::yaml::{Field, Node, Reader, unsupported};
use crate::diag::Diagnostic;
use crate::model::{Case, Demand, TimeBound, Verdict};

const ANY: &str = "AC WA TLE RTE";
#[rustfmt::skip]
const KEYS: [&str; 9] = [
    "permitted", "required", "message", "use_for_time_limit", "score", "language", "entrypoint", "authors",
    "model_solution",
];

/// What holds for the submissions that one pattern takes.
pub struct Rule {
    pub pattern: String,
    pub submissions: GlobSet,
    /// The first is for all cases, and the rest are for some.
    clauses: Vec<Clause>,
    /// Each with the error to give if it is not what the submission's files say.
    pub language: Option<(String, Diagnostic)>,
    pub entrypoint: Option<(String, Diagnostic)>,
    /// What to say if it takes no submission.
    pub if_idle: Option<Diagnostic>,
}

#[derive(Default)]
struct Clause {
    scope: Option<(String, GlobSet)>,
    permitted: Option<Vec<Verdict>>,
    required: Vec<Verdict>,
    message: Option<String>,
    /// Outranks the bound that follows from the verdicts.
    bound: Option<Option<TimeBound>>,
}

/// The folders' rules, and those of `file` if it exists. `None` if it has an error.
pub fn read(
    file: &Path,
    manifest: &Manifest,
    cases: &[Case],
    faults: &mut Vec<Diagnostic>,
) -> Option<Vec<Rule>> {
    let mut rules = folder_rules(manifest);
    if file.symlink_metadata().is_err() {
        return Some(rules);
    }
    let (mut reader, root) = Reader::open(file, faults)?;
    for field in reader.fields(&root) {
        let position = rules.iter().position(|rule| rule.pattern == field.name.trim_end_matches('/'));
        if position.is_none() {
            let Some(submissions) = glob(&mut reader, &field) else { continue };
            rules.push(Rule {
                if_idle: idle_complaint(&mut reader, &field),
                ..Rule::new(&field.name, submissions)
            });
        }
        let position = position.unwrap_or(rules.len() - 1);
        for inner in reader.fields(field.value) {
            rules[position].read_field(&mut reader, &inner, cases);
        }
    }
    (!reader.has_failed).then_some(rules)
}

fn folder_rules(manifest: &Manifest) -> Vec<Rule> {
    let is_legacy = manifest.version == Version::Legacy;
    let folders = [
        ("accepted", "AC", "", true),
        ("wrong_answer", "AC WA", "WA", true),
        ("time_limit_exceeded", if is_legacy { "AC WA TLE" } else { "AC TLE" }, "TLE", true),
        ("run_time_error", if is_legacy { ANY } else { "AC RTE" }, "RTE", true),
        ("rejected", ANY, "WA TLE RTE", true),
        ("brute_force", "AC TLE RTE", "TLE RTE", true),
        ("partially_accepted", ANY, "", manifest.is_scored),
    ];
    let rule = |(name, permitted, required, _): (&str, &str, &str, bool)| {
        let clause = Clause {
            permitted: Some(verdicts(permitted.split_whitespace())?),
            required: verdicts(required.split_whitespace())?,
            // The legacy format times only what is accepted.
            bound: (is_legacy && name == "wrong_answer").then_some(None),
            ..Clause::default()
        };
        Some(Rule { clauses: vec![clause], ..Rule::new(name, compile(name).ok()?) })
    };
    folders.into_iter().filter(|(.., exists)| *exists).filter_map(rule).collect()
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

impl Rule {
    fn new(pattern: &str, submissions: GlobSet) -> Self {
        let (pattern, clauses) = (pattern.to_owned(), vec![Clause::default()]);
        Self { pattern, submissions, clauses, language: None, entrypoint: None, if_idle: None }
    }

    pub fn demands(&self) -> impl Iterator<Item = Demand> {
        self.clauses.iter().flat_map(Clause::demands)
    }

    fn read_field(&mut self, reader: &mut Reader, field: &Field, cases: &[Case]) -> Option<()> {
        let mut stated = |what: &str| {
            let refusal = unsupported(what, "the submission is not judged");
            Some((reader.text(field.value)?, reader.place(field.value, refusal)))
        };
        match field.name.as_str() {
            "language" => self.language = stated("a language other than that of the files' endings is"),
            "entrypoint" => self.entrypoint = stated("an entry point other than the default one is"),
            "authors" | "model_solution" => {}
            name if KEYS.contains(&name) => self.clauses[0].read_field(reader, field)?,
            name => {
                let scope = glob(reader, field)?;
                let mut names = cases.iter().filter_map(|case| case.name.as_ref());
                if name != "sample" && !names.any(|name| scope.is_match(name)) {
                    let unknown =
                        Diagnostic::error(format!("`{name}` is neither a key nor a pattern of cases"));
                    reader.report(field.key, unknown.suggest(name, KEYS));
                    return None;
                }
                let mut clause = Clause { scope: Some((name.to_owned(), scope)), ..Clause::default() };
                for inner in reader.known_fields(field.value, &[&KEYS[..5]]) {
                    clause.read_field(reader, &inner);
                }
                self.clauses.push(clause);
            }
        }
        Some(())
    }
}

impl Clause {
    fn read_field(&mut self, reader: &mut Reader, Field { name, key, value }: &Field) -> Option<()> {
        match name.as_str() {
            "permitted" => self.permitted = Some(read_verdicts(reader, value)?),
            "required" => self.required = read_verdicts(reader, value)?,
            "message" => self.message = Some(reader.text(value)?).filter(|message| !message.is_empty()),
            "score" => reader.unsupported(key, "scores are", ONLY_VERDICTS),
            _ => {
                self.bound = match reader.text(value)?.to_lowercase().as_str() {
                    "true" | "yes" => None,
                    "false" | "no" => Some(None),
                    "lower" => Some(Some(TimeBound::Lower)),
                    "upper" => Some(Some(TimeBound::Upper)),
                    _ => return reader.fail(value, "expected `true`, `false`, `lower` or `upper`"),
                }
            }
        }
        Some(())
    }

    fn demands(&self) -> Vec<Demand> {
        let any = Demand {
            scope: self.scope.clone(),
            permitted: verdicts(ANY.split(' ')).unwrap_or_default(),
            ..Demand::default()
        };
        let permitted = self.permitted.clone().unwrap_or_else(|| any.permitted.clone());
        let implied = match self.required[..] {
            [Verdict::TimeLimit] => Some(TimeBound::Upper),
            _ => (!permitted.contains(&Verdict::TimeLimit)).then_some(TimeBound::Lower),
        };
        // Saying so puts a right solution among the report's expectations, with the wrong ones.
        let is_right = self.scope.is_none() && permitted == [Verdict::Accepted] && self.required.is_empty();
        let required = if is_right { permitted.clone() } else { self.required.clone() };
        let bound = implied.filter(|_| self.bound.is_none());
        let main = Demand { permitted, required, bound, ..any.clone() };
        let opted_in = self.bound.flatten().map(|bound| {
            let mut demand = Demand { bound: Some(bound), ..any.clone() };
            match bound {
                TimeBound::Lower => demand.permitted.retain(|&verdict| verdict != Verdict::TimeLimit),
                TimeBound::Upper => demand.required.push(Verdict::TimeLimit),
            }
            demand
        });
        let message = self.message.clone().map(|message| Demand { message: Some(message), ..any });
        [Some(main), opted_in, message].into_iter().flatten().collect()
    }
}

fn read_verdicts(reader: &mut Reader, node: &Node) -> Option<Vec<Verdict>> {
    let found = verdicts(reader.words(node)?.iter().map(String::as_str)).filter(|found| !found.is_empty());
    found.or_else(|| reader.fail(node, "expected a list of some of `AC`, `WA`, `TLE` and `RTE`"))
}

/// A slip in one submission's name would lose its rule; a wider pattern may be waiting for submissions.
fn idle_complaint(reader: &mut Reader, field: &Field) -> Option<Diagnostic> {
    let is_one_name = field.name.contains(['/', '.']) && !field.name.contains('*');
    let severity = if is_one_name { Diagnostic::error } else { Diagnostic::warning };
    let bears_on_verdicts =
        reader.fields(field.value).iter().any(|inner| !KEYS[7..].contains(&inner.name.as_str()));
    let complaint = severity(format!("no submission matches `{}`", field.name));
    let complaint = complaint.help("a pattern starts with the folder, as in `accepted/*.py`");
    bears_on_verdicts.then(|| reader.place(field.key, complaint))
}

fn glob(reader: &mut Reader, Field { name, key, .. }: &Field) -> Option<GlobSet> {
    if name.contains("**") || name.contains('[') {
        return reader.fail(key, "the format's patterns have `*` and `{a,b}`, but not `**` or `[ab]`");
    }
    compile(name).map_or_else(|cause| reader.fail(key, format!("bad pattern: {}", cause.kind())), Some)
}

/// A pattern takes what it matches, and all that is below that.
fn compile(pattern: &str) -> Result<GlobSet, globset::Error> {
    let pattern = pattern.trim_end_matches('/');
    let build = |text: &str| GlobBuilder::new(text).literal_separator(true).empty_alternates(true).build();
    GlobSet::new([build(pattern)?, build(&format!("{pattern}/**"))?])
}
