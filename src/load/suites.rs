//! Paths to suites: every case found, grouped by its problem.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::case_file::{self, Contents};
use super::kattis::{Extras, Reading, Wanted};
use super::pair::{self, Answers};
use super::route::Router;
use super::walk::{Found, Kind, Walk};
use super::{Catalog, Settings, Submission, Target};
use crate::diag::Diagnostic;
use crate::model::{Answer, Case, Input, Problem, Suite, name_key};
use crate::{parallel, paths};

/// What to load.
pub struct Request<'a> {
    pub targets: &'a [Target],
    /// Given solutions; with any, cases need not name a known problem.
    pub submissions: &'a [Submission],
    /// Cases may lack their answers.
    pub blessing: bool,
    pub jobs: usize,
}

#[derive(Debug, Default)]
pub struct Loaded {
    /// In the order in which their first cases were found.
    pub suites: Vec<Suite>,
    pub diagnostics: Vec<Diagnostic>,
    /// Every file that holds a case or an answer, also those of bad or unwanted cases.
    pub files: Vec<PathBuf>,
    /// Whether cases were left out because lines, or parts of a package, were given.
    pub is_narrowed: bool,
    /// One for each suite that is a Kattis package.
    pub packages: Vec<Extras>,
}

pub fn load(request: &Request, settings: &Settings, catalog: &Catalog) -> Loaded {
    let mut walk = Walk::new(settings);
    request.targets.iter().for_each(|target| walk.add(target));
    let names = request.submissions.iter().flat_map(Submission::names).map(name_key);
    let router =
        Router { catalog, solution_names: (!request.submissions.is_empty()).then(|| names.collect()) };
    let answers = Answers::new(&walk.answers);
    let contents = parallel::map(&mut vec![(); request.jobs], &walk.found, |(), file| match file.kind {
        Kind::CaseFile => case_file::read(file, &router, request.blessing),
        Kind::Input => read_pair(file, &router, &answers, request.blessing),
    });

    let case_files = walk.found.iter().zip(&contents).filter(|(file, _)| file.kind == Kind::CaseFile);
    let case_files = case_files
        .filter(|(_, contents)| contents.problem.as_ref().is_some_and(|problem| problem.signature.is_none()));
    let named: Vec<_> = case_files.flat_map(|(_, contents)| &contents.cases).flat_map(data_files).collect();
    let claimed: HashSet<_> = named.iter().map(|path| paths::absolute(path)).collect();
    let mut loaded =
        Loaded { diagnostics: walk.diagnostics, files: [walk.answers, named].concat(), ..Loaded::default() };
    let mut positions = HashMap::new();
    for (file, mut contents) in walk.found.into_iter().zip(contents) {
        // An input that a case file names is not a second case.
        if file.kind == Kind::Input && !claimed.is_empty() && claimed.contains(&paths::absolute(&file.path)) {
            continue;
        }
        keep_lines(&file, &mut contents);
        loaded.is_narrowed |= !file.lines.is_empty();
        loaded.files.push(file.path);
        loaded.diagnostics.append(&mut contents.diagnostics);
        if let Some(problem) = contents.problem.filter(|_| !contents.cases.is_empty()) {
            let position = *positions.entry(name_key(&problem.name)).or_insert(loaded.suites.len());
            match loaded.suites.get_mut(position) {
                Some(suite) => suite.cases.append(&mut contents.cases),
                None => {
                    loaded.suites.push(Suite { problem: Cow::into_owned(problem), cases: contents.cases })
                }
            }
        }
    }
    for package in &walk.packages {
        loaded.add_package(package, request, settings, catalog);
    }
    loaded
}

impl Loaded {
    fn add_package(&mut self, wanted: &Wanted, request: &Request, settings: &Settings, catalog: &Catalog) {
        self.files.extend(wanted.secrets());
        let folder = paths::absolute(&wanted.root);
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let is_named = |problem: &Problem| name_key(&problem.name) == name_key(&name);
        let table =
            settings.problems.iter().find(|(problem, _)| is_named(problem)).map(|(_, options)| options);
        // Two contests may each have a problem `a`.
        let is_taken = self.suites.iter().any(|suite| is_named(&suite.problem));
        let reading = Reading {
            name: if is_taken { wanted.root.join("").display().to_string() } else { name.to_string() },
            suite: self.suites.len(),
            layers: &Vec::from_iter(table.into_iter().chain([catalog.flags()])),
            blessing: request.blessing,
        };
        if let Some((suite, extras)) = wanted.read(reading, &mut self.diagnostics) {
            self.is_narrowed |=
                suite.problem.package.iter().any(|package| package.cases.len() > suite.cases.len());
            self.suites.push(suite);
            self.packages.push(extras);
        }
    }
}

fn read_pair<'a>(file: &Found, router: &Router<'a>, answers: &Answers, blessing: bool) -> Contents<'a> {
    let read = router
        .by_place(file)
        .and_then(|problem| Ok((pair::read(&file.path, &problem, answers, blessing)?, problem)));
    match read {
        Ok((case, problem)) => {
            Contents { problem: Some(problem), cases: vec![case], diagnostics: Vec::new() }
        }
        Err(fault) => Contents { diagnostics: vec![fault], ..Contents::default() },
    }
}

fn data_files(case: &Case) -> impl Iterator<Item = PathBuf> {
    let input = if let Input::Text(text) = &case.input { text.path() } else { None };
    let answer = if let Some(Answer::Text(text)) = &case.expected { text.path() } else { None };
    input.into_iter().chain(answer).map(PathBuf::from)
}

fn keep_lines(file: &Found, contents: &mut Contents) {
    let holds = |case: &Case, line: &usize| case.lines.as_ref().is_none_or(|lines| lines.contains(line));
    for line in file.lines.iter().filter(|line| !contents.cases.iter().any(|case| holds(case, line))) {
        let starts = contents.cases.iter().filter_map(Case::line);
        let mut error = Diagnostic::error(format!("no sound case is on line {line}")).in_file(&file.path);
        error.help = starts
            .min_by_key(|start| start.abs_diff(*line))
            .map(|start| format!("one starts on line {start}"));
        contents.diagnostics.push(error);
    }
    if !file.lines.is_empty() {
        contents.cases.retain(|case| file.lines.iter().any(|line| holds(case, line)));
    }
}
