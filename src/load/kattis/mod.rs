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

pub use layout::{locate, manifest_of, package_around, submission_at};

use self::group::Rules;
use self::manifest::{Manifest, NOT_JUDGED, ONLY_VERDICTS};
use self::validators::Validators;
use self::yaml::unsupported;
use super::{CheckerChoice, Options};
use crate::diag::{Diagnostic, Source};
use crate::model::{
    Case, Checker, Interface, LimitSource, Package, Problem, Protocol, Purpose, Specimen, Suite, Tool,
    language_code,
};
use crate::paths::files_of;

/// What a submission must not read.
#[rustfmt::skip]
const PRIVATE: [&str; 13] = [
    "data", "submissions", "input_validators", "input_format_validators", "output_validator",
    "output_validators", "static_validator", "graders", "generators", "solution", "answer_validators",
    "input_visualizer", "output_visualizer",
];

/// A package that the walk met.
#[derive(Debug)]
pub struct Wanted {
    pub root: PathBuf,
    /// The files and folders in `data/` that were asked for; an empty path is all of it.
    pub parts: Vec<PathBuf>,
}

/// What only some commands need of a package.
#[derive(Debug)]
pub struct Extras {
    /// The package's position among the suites.
    pub suite: usize,
    /// What is wrong with its own submissions, which does not concern a run of other solutions.
    pub submission_faults: Vec<Diagnostic>,
    /// Each input validator, or why it cannot be run.
    pub input_validators: Vec<Result<Tool, Diagnostic>>,
    pub specimens: Vec<Specimen>,
}

/// How to read a package.
pub struct Reading<'a> {
    pub name: String,
    pub suite: usize,
    /// The user's settings that outrank the package's, the strongest last.
    pub layers: &'a [&'a Options],
    pub blessing: bool,
}

impl Wanted {
    /// `None` if nothing in it can be judged soundly.
    pub fn read(&self, reading: Reading, faults: &mut Vec<Diagnostic>) -> Option<(Suite, Extras)> {
        let (root, file) = (&self.root, manifest_of(&self.root)?);
        let mut manifest = Manifest::read(&file, faults)?;
        manifest.limits.read_domjudge(root, manifest.version, faults);
        name_unsupported_parts(root, faults);
        if let Some(fault) = constant_in_use(root, &manifest.constants) {
            faults.push(fault);
            return None;
        }
        let validators = Validators::find(root, &manifest, faults)?;
        let rules = Rules { manifest: &manifest, validators: &validators };
        let mut specimens = data::read(&root.join("data"), rules, reading.blessing, faults);

        let mut problem = problem(root, &manifest, validators.output);
        for layer in reading.layers {
            outrank(layer, &mut problem, &mut manifest.limits.timing.source);
        }
        if problem.protocol != Protocol::Kattis {
            specimens.iter_mut().for_each(|specimen| specimen.case.checker_args.clear());
        }
        let cases = judged(&specimens);
        if !cases.iter().any(|case| case.file.starts_with(root.join("data/secret"))) {
            let severity = if cases.is_empty() { Diagnostic::error } else { Diagnostic::warning };
            faults.push(severity("this package has no case in `data/secret`").in_file(&file));
        }
        let mut submission_faults = Vec::new();
        problem.name = reading.name;
        problem.declared_solutions =
            submissions::read(&root.join("submissions"), &manifest, &cases, &mut submission_faults);
        let Manifest { limits, languages, .. } = manifest;
        let package = Package { file, timing: limits.timing, cases, code_limit: limits.code, languages };
        problem.package = Some(Arc::new(package));

        self.narrow(&mut specimens, faults);
        let runnable = |tool: Tool| validators::refusal(&tool).map_or(Ok(tool), Err);
        let input_validators = validators.input.into_iter().map(runnable).collect();
        let suite = Suite { problem, cases: judged(&specimens) };
        Some((suite, Extras { suite: reading.suite, submission_faults, input_validators, specimens }))
    }

    /// Its private folders, and each file in them: one may be a link, or have a second name.
    pub fn secrets(&self) -> impl Iterator<Item = PathBuf> {
        let folders = PRIVATE.iter().map(|name| self.root.join(name)).filter(|folder| folder.exists());
        folders.flat_map(|folder| files_of(&folder).chain([folder]))
    }

    fn narrow(&self, specimens: &mut Vec<Specimen>, faults: &mut Vec<Diagnostic>) {
        let parts: Vec<_> = self.parts.iter().map(|part| self.root.join("data").join(part)).collect();
        specimens.retain(|specimen| parts.iter().any(|part| specimen.case.file.starts_with(part)));
        let is_empty =
            |part: &&PathBuf| !specimens.iter().any(|specimen| specimen.case.file.starts_with(part));
        let empty = parts.iter().filter(|part| !part.ends_with("data")).filter(is_empty);
        faults.extend(
            empty.map(|part| Diagnostic::error("no sound case of the package is here").in_file(part)),
        );
    }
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

fn outrank(layer: &Options, problem: &mut Problem, time_limit: &mut LimitSource) {
    // The user's own programs are called as they are outside a package.
    let replaces_checker =
        matches!(layer.checker, Some(CheckerChoice::Program(_))) && problem.interface == Interface::Stdio;
    if layer.interactor.is_some() {
        problem.checker = Checker::Compare;
    }
    if replaces_checker || layer.interactor.is_some() {
        problem.protocol = Protocol::default();
    }
    if layer.time_limit.is_some() {
        *time_limit = LimitSource::User;
    }
    layer.apply_to(problem);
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
