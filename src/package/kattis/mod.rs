//! Kattis problem packages, in the legacy and the 2025-09 format.
//!
//! `problem.yaml` is read first, since its version decides what every other file means. The validators come
//! next, because groups of cases name them; then the cases; and last the submissions, whose rules name cases.

mod constants;
mod data;
mod generators;
mod group;
mod languages;
mod layout;
mod limits;
mod manifest;
mod rules;
mod scoring;
mod submissions;
mod unsupported;
mod validators;
mod version;
mod yaml;

pub use self::languages::language_code;

use self::data::Data;
use self::group::GroupContext;
use self::manifest::Manifest;
use self::validators::Validators;
use super::{Package, PackageChecks, PackageFormat, ReadRequest};
use crate::diag::Diagnostic;
use crate::model::{Case, Checker, Interface, Problem, SourceRules, Suite, ToolExpectation, WorkingFolder};

pub(super) const FORMAT: PackageFormat = PackageFormat {
    manifest: "problem.yaml",
    is_manifest: |_| true,
    cases: "data",
    new_cases: "data/secret",
    may_lack_cases: false,
    submissions: "submissions",
    submission_depth: 2,
    private_folders: &PRIVATE_FOLDERS,
    read,
};

#[rustfmt::skip]
const PRIVATE_FOLDERS: [&str; 13] = [
    "data", "submissions", "input_validators", "input_format_validators", "output_validator",
    "output_validators", "static_validator", "graders", "generators", "solution", "answer_validators",
    "input_visualizer", "output_visualizer",
];

fn read(request: &ReadRequest, diagnostics: &mut Vec<Diagnostic>) -> Option<Package> {
    let root = request.root;
    let mut manifest = Manifest::read(request.manifest, diagnostics)?;
    manifest.limits.read_domjudge(root, manifest.version, diagnostics);
    diagnostics.extend(unsupported::static_validator(root));
    let validators = Validators::find(root, &manifest, diagnostics)?;
    let context = GroupContext { manifest: &manifest, validators: &validators };
    let mut data = Data::read(&root.join("data"), context, request.blessing, diagnostics);
    diagnostics.extend(no_secret_case(request, &data.cases));
    if let Some(missing) = generators::missing_cases(request) {
        if missing.is_error() {
            data.tree.doubt_all();
        }
        diagnostics.push(missing);
    }
    let scoring = if manifest.is_scored {
        scoring::read(&data.tree, &mut data.cases, context, diagnostics)
    } else {
        None
    };

    let mut problem = Problem { scoring, ..problem(request, &manifest, &validators, &data) };
    let mut checks = PackageChecks::default();
    submissions::read(&root.join("submissions"), &manifest, &data.cases, &mut problem, &mut checks);
    if problem.validators.len() < validators.input.len() {
        // The validator that cannot be run may be the one that rejects them.
        data.tool_tests.retain(|test| test.expectation != ToolExpectation::IllegalInput);
    }
    checks.validator_diagnostics = validators.input_diagnostics(request.manifest);
    checks.tool_tests = data.tool_tests;
    Some(Package { suite: Suite { problem, cases: data.cases }, is_narrowed: false, checks })
}

/// The problem, but for its name, its scoring and its submissions.
fn problem(request: &ReadRequest, manifest: &Manifest, validators: &Validators, data: &Data) -> Problem {
    let (interface, checker) = match &validators.output[..] {
        [interactor] if manifest.is_interactive => {
            (Interface::Interactive(interactor.clone()), Checker::Kattis)
        }
        [] => (Interface::Stdio, Checker::Kattis),
        checkers => (Interface::Stdio, Checker::Programs(checkers.to_vec())),
    };
    let include = request.root.join("include");
    Problem {
        manifest: Some(request.manifest.into()),
        interface,
        checker,
        extra_passes: if manifest.is_multi_pass { manifest.limits.passes - 1 } else { 0 },
        validators: validators.runnable_input().cloned().collect(),
        default_group: data.last_group.clone(),
        limits: manifest.limits.submission,
        timing: Some(manifest.limits.timing(&data.cases)),
        source_rules: SourceRules {
            max_size: manifest.limits.code,
            languages: languages::rule(&manifest.languages),
        },
        include: if include.is_dir() { Some(include) } else { None },
        working_folder: WorkingFolder::OwnFiles,
        ..Problem::default()
    }
}

fn no_secret_case(request: &ReadRequest, cases: &[Case]) -> Option<Diagnostic> {
    let secret = request.root.join("data/secret");
    if cases.iter().any(|case| case.file.starts_with(&secret)) {
        return None;
    }
    let severity = if cases.is_empty() { Diagnostic::error } else { Diagnostic::warning };
    Some(severity("this package has no case in `data/secret`").in_file(request.manifest))
}
