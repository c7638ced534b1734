//! Kattis problem packages, in the legacy and the 2025-09 format.

mod data;
mod group;
mod layout;
mod limits;
mod manifest;
mod rules;
mod submissions;
mod validators;
mod yaml;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::group::Rules;
use self::manifest::{Manifest, NOT_JUDGED, ONLY_VERDICTS};
use self::validators::Validators;
use self::yaml::unsupported;
use super::{Format, Package, PackageChecks, Request};
use crate::diag::{Diagnostic, Source};
use crate::model::{
    self, Case, Checker, Interface, Problem, Protocol, Purpose, Specimen, Suite, Tool, language_code,
};
use crate::paths::files_of;

pub(super) const FORMAT: Format = Format {
    manifest: "problem.yaml",
    cases: "data",
    submissions: ("submissions", 2),
    private_folders: &PRIVATE_FOLDERS,
    read,
};

#[rustfmt::skip]
const PRIVATE_FOLDERS: [&str; 13] = [
    "data", "submissions", "input_validators", "input_format_validators", "output_validator",
    "output_validators", "static_validator", "graders", "generators", "solution", "answer_validators",
    "input_visualizer", "output_visualizer",
];

fn read(
    &Request { root, manifest: file, blessing }: &Request,
    faults: &mut Vec<Diagnostic>,
) -> Option<Package> {
    let mut manifest = Manifest::read(file, faults)?;
    manifest.limits.read_domjudge(root, manifest.version, faults);
    name_unsupported_parts(root, faults);
    if let Some(fault) = constant_in_use(root, &manifest.constants) {
        faults.push(fault);
        return None;
    }
    let validators = Validators::find(root, &manifest, faults)?;
    let rules = Rules { manifest: &manifest, validators: &validators };
    let specimens = data::read(&root.join("data"), rules, blessing, faults);

    let mut problem = problem(root, &manifest, validators.output);
    let cases = judged(&specimens);
    if !cases.iter().any(|case| case.file.starts_with(root.join("data/secret"))) {
        let severity = if cases.is_empty() { Diagnostic::error } else { Diagnostic::warning };
        faults.push(severity("this package has no case in `data/secret`").in_file(file));
    }
    let mut submission_diagnostics = Vec::new();
    problem.declared_solutions =
        submissions::read(&root.join("submissions"), &manifest, &cases, &mut submission_diagnostics);
    let Manifest { limits, languages, .. } = manifest;
    let package = model::Package {
        file: file.into(),
        timing: limits.timing,
        cases: cases.clone(),
        code_limit: limits.code,
        languages,
    };
    problem.package = Some(Arc::new(package));

    let runnable = |tool: Tool| validators::refusal(&tool).map_or(Ok(tool), Err);
    let input_validators = validators.input.into_iter().map(runnable).collect();
    let checks = PackageChecks { submission_diagnostics, input_validators, specimens };
    Some(Package { suite: Suite { problem, cases }, is_narrowed: false, checks })
}

fn judged(specimens: &[Specimen]) -> Vec<Case> {
    let judged = specimens.iter().filter(|specimen| specimen.purpose == Purpose::Judged);
    judged.map(|specimen| specimen.case.clone()).collect()
}

fn problem(root: &Path, manifest: &Manifest, mut validators: Vec<Tool>) -> Problem {
    let interactor = validators.pop_if(|_| manifest.is_interactive);
    Problem {
        limits: manifest.limits.submission,
        tool_limits: Some(manifest.limits.validator),
        protocol: Protocol::Kattis,
        checker: if validators.is_empty() { Checker::Kattis } else { Checker::Programs(validators) },
        interface: interactor.map_or(Interface::Stdio, Interface::Interactive),
        include: Some(root.join("include")).filter(|folder| folder.is_dir()),
        ..Problem::default()
    }
}

fn name_unsupported_parts(root: &Path, faults: &mut Vec<Diagnostic>) {
    let parts = [
        ("graders", "graders are", ONLY_VERDICTS),
        ("static_validator", "static validators are", "only the submissions' output is judged"),
    ];
    for (name, what, consequence) in parts {
        faults.extend(
            files_of(&root.join(name)).next().map(|file| unsupported(what, consequence).in_file(&file)),
        );
    }
    let is_data = |file: &PathBuf| {
        language_code(file).is_none() && !validators::is_header(file) && !validators::is_prose(file)
    };
    faults.extend(files_of(&root.join("include")).filter(is_data).map(|file| {
        unsupported("included files that are not source code are", "a submission that opens this one fails")
            .in_file(&file)
    }));
}

/// The first place where a constant would change a verdict.
fn constant_in_use(root: &Path, names: &[String]) -> Option<Diagnostic> {
    names.first()?;
    let programs = ["output_validator", "output_validators", "input_validators", "include", "submissions"];
    let settings = files_of(&root.join("data")).filter(|file| file.ends_with("test_group.yaml"));
    let files = programs.iter().flat_map(|name| files_of(&root.join(name))).chain(settings);
    files.filter_map(|file| Source::read(&file, &mut Vec::new()).ok()).find_map(|source| {
        let is_constant = |rest: &str| {
            names
                .iter()
                .any(|name| rest.strip_prefix(name).is_some_and(|after| after.starts_with(['}', '.'])))
        };
        let (at, _) = source
            .text
            .match_indices("{{")
            .find(|(at, _)| is_constant(source.text[*at..].trim_start_matches('{')))?;
        Some(unsupported("filling in this constant is", NOT_JUDGED).at(&source, at..at + 2))
    })
}
