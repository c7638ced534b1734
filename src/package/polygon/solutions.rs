//! A package's own solutions, with what each one's tag says that it must get.

use std::path::PathBuf;

use globset::{Glob, GlobSet};

use super::testset::Testset;
use super::xml::{Element, XmlFile};
use crate::diag::Diagnostic;
use crate::model::Verdict::{Accepted, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer};
use crate::model::{Case, DeclaredSolution, Demand, Expectation, Verdict};
use crate::package::PackageChecks;

const FAILURES: &[Verdict] = &[WrongAnswer, TimeLimit, MemoryLimit, OutputLimit, RuntimeError];
const DO_NOT_RUN: &str = "do-not-run";

/// Each tag, the failures that it permits, and whether one of them must occur.
const TAGS: [(&str, &[Verdict], bool); 11] = [
    ("main", &[], false),
    ("accepted", &[], false),
    ("rejected", FAILURES, true),
    ("failed", FAILURES, true),
    ("wrong-answer", &[WrongAnswer], true),
    ("presentation-error", &[WrongAnswer], true),
    ("time-limit-exceeded", &[TimeLimit], true),
    ("time-limit-exceeded-or-accepted", &[TimeLimit], false),
    ("time-limit-exceeded-or-memory-limit-exceeded", &[TimeLimit, MemoryLimit], true),
    ("memory-limit-exceeded", &[MemoryLimit], true),
    (DO_NOT_RUN, FAILURES, false),
];

/// The main solution, and all that are judged. One that cannot be is left out with an error in `checks`.
pub fn read(
    xml: &XmlFile,
    testset: &Testset,
    checks: &mut PackageChecks,
) -> Result<(Option<PathBuf>, Vec<DeclaredSolution>), Diagnostic> {
    let (mut main, mut declared) = (None, Vec::new());
    for solution in xml.top.at("assets/solutions/solution") {
        let (path, tag) = (xml.source_of(solution)?, xml.attribute(solution, "tag")?);
        let language =
            solution.at("source").next().and_then(|source| source.attribute("type")).unwrap_or_default();
        if tag == "main" {
            main = Some(path.clone());
        }
        if tag == DO_NOT_RUN {
            continue;
        }
        if !path.exists() {
            checks
                .submission_diagnostics
                .push(xml.error(solution, format!("`{}` is missing", path.display())));
        } else if ["python.2", "python.pypy2"].iter().any(|old| language.starts_with(old)) {
            checks.unrunnable.push(Diagnostic::error("not judged: Python 2 is not supported").in_file(&path));
        } else {
            match expectation(xml, solution, testset) {
                Ok(expectation) => declared.push(DeclaredSolution { path, expectation }),
                Err(unknown) => checks.unrunnable.push(unknown),
            }
        }
    }
    Ok((main, declared))
}

/// An extra tag takes the place of the solution's own, in its testset or its group.
fn expectation(xml: &XmlFile, solution: &Element, testset: &Testset) -> Result<Expectation, Diagnostic> {
    let (mut own, mut demands) = (demand(xml, solution)?, Vec::new());
    let mut others: Vec<_> = testset.cases.iter().collect();
    for extra in solution.at("extra-tags/extra-tag") {
        if extra.attribute("testset").is_some_and(|name| name != testset.name) {
            continue;
        }
        let Some(name) = extra.attribute("group") else {
            own = demand(xml, extra)?;
            continue;
        };
        let is_in_group = |case: &mut &Case| case.group.as_ref().is_some_and(|group| group.name == name);
        let cases: Vec<_> = others.extract_if(.., is_in_group).collect();
        if !cases.is_empty() {
            demands.push(Demand {
                scope: Some(scope(format!("the group {name}"), &cases)),
                ..demand(xml, extra)?
            });
        }
    }
    if demands.is_empty() {
        return Ok(Expectation(vec![own]));
    }
    // What its own tag requires may show in any group.
    demands.push(Demand { permitted: [FAILURES, &[Accepted]].concat(), ..own.clone() });
    demands.push(Demand {
        scope: Some(scope("the other groups".into(), &others)),
        required: Vec::new(),
        ..own
    });
    Ok(Expectation(demands))
}

fn demand(xml: &XmlFile, tagged: &Element) -> Result<Demand, Diagnostic> {
    let tag = xml.attribute(tagged, "tag")?;
    let Some((_, failures, must_fail)) = TAGS.into_iter().find(|(known, ..)| *known == tag) else {
        let unknown = xml.error(tagged, format!("not judged: nothing says what the tag `{tag}` must get"));
        return Err(unknown.suggest(tag, TAGS.map(|(known, ..)| known)));
    };
    let required = if must_fail { failures.to_vec() } else { Vec::new() };
    Ok(Demand { permitted: [failures, &[Accepted]].concat(), required, ..Demand::default() })
}

fn scope(title: String, cases: &[&Case]) -> (String, GlobSet) {
    let names = cases.iter().filter_map(|case| case.name.as_deref());
    let globs = names.flat_map(|name| Glob::new(&globset::escape(name)));
    (title, GlobSet::new(globs).unwrap_or_default())
}
