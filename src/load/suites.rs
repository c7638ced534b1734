//! Paths to suites: every case found, grouped by its problem.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::PathBuf;

use super::case_file::{self, Contents};
use super::pair::{self, Answers};
use super::route::Router;
use super::walk::{Found, Kind, Walk};
use super::{Catalog, Settings, SolutionPath, Target, packages};
use crate::diag::Diagnostic;
use crate::model::{Answer, Case, Input, Suite, name_key};
use crate::package::{Location, PackageChecks};
use crate::{parallel, paths};

/// What to load.
pub struct Request<'a> {
    pub targets: &'a [Target],
    /// Given solutions; with any, cases need not name a known problem.
    pub submissions: &'a [SolutionPath],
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
    /// Whether cases were left out because only lines, or parts of a problem, were given.
    pub is_narrowed: bool,
    /// For each suite that is a package, with its position among the suites.
    pub packages: Vec<(usize, PackageChecks)>,
}

pub fn load(request: &Request, settings: &Settings, catalog: &Catalog) -> Loaded {
    let names = request.submissions.iter().flat_map(SolutionPath::names).map(name_key);
    let router =
        Router { catalog, solution_names: (!request.submissions.is_empty()).then(|| names.collect()) };
    let mut walk = Walk::new(settings, &router);
    request.targets.iter().for_each(|target| walk.add(target));
    let is_narrowed = walk.is_partial(request.targets);
    let answers = Answers::new(&walk.answers);
    let read = |(): &mut (), file: &Found| match file.kind {
        Kind::CaseFile => case_file::read(file, &router, request.blessing),
        Kind::Input => read_pair(file, &router, &answers, request.blessing),
    };
    let mut loaded = Loaded {
        diagnostics: walk.diagnostics,
        files: walk.answers.clone(),
        is_narrowed,
        ..Loaded::default()
    };
    let (mut files, mut positions, mut named) = (walk.found.iter(), HashMap::new(), Vec::new());
    parallel::for_each(&mut vec![(); request.jobs], &walk.found, read, |mut contents| {
        let Some(file) = files.next() else { return ControlFlow::Break(()) };
        if file.kind == Kind::CaseFile {
            named.extend(contents.cases.iter().flat_map(data_files));
        }
        keep_lines(file, &mut contents);
        loaded.is_narrowed |= !file.lines.is_empty();
        loaded.files.push(file.path.clone());
        loaded.add_contents(contents, &mut positions);
        ControlFlow::Continue(())
    });
    loaded.forget_pairs(&named, &walk.found);
    loaded.diagnostics.extend(pair::orphans(&walk.answers, &walk.found, &named));
    loaded.files.append(&mut named);
    for package in &walk.packages {
        loaded.add_package(package, request, settings, catalog);
    }
    loaded
}

impl Loaded {
    /// `positions` finds a problem's suite by the key of its name.
    fn add_contents(&mut self, mut contents: Contents, positions: &mut HashMap<String, usize>) {
        self.diagnostics.append(&mut contents.diagnostics);
        let Some(problem) = contents.problem.filter(|_| !contents.cases.is_empty()) else { return };
        let position = *positions.entry(name_key(&problem.name)).or_insert(self.suites.len());
        match self.suites.get_mut(position) {
            Some(suite) => suite.cases.append(&mut contents.cases),
            None => self.suites.push(Suite { problem: problem.into_owned(), cases: contents.cases }),
        }
    }

    /// An input that a case file names is not a second case, and needs no answer file.
    fn forget_pairs(&mut self, named: &[PathBuf], found: &[Found]) {
        if named.is_empty() {
            return;
        }
        let named: HashSet<_> = named.iter().map(|path| paths::absolute(path)).collect();
        let inputs = found.iter().filter(|file| file.kind == Kind::Input).map(|file| file.path.as_path());
        let claimed: HashSet<_> = inputs.filter(|path| named.contains(&paths::absolute(path))).collect();
        self.diagnostics.retain(|fault| !fault.file.as_deref().is_some_and(|file| claimed.contains(file)));
        self.suites.retain_mut(|suite| {
            suite.cases.retain(|case| !claimed.contains(&*case.file));
            !suite.cases.is_empty()
        });
    }

    fn add_package(
        &mut self,
        location: &Location,
        request: &Request,
        settings: &Settings,
        catalog: &Catalog,
    ) {
        self.files.extend(location.private_paths());
        let read = packages::read(
            location,
            &self.suites,
            settings,
            catalog,
            request.blessing,
            &mut self.diagnostics,
        );
        if let Some(package) = read {
            self.is_narrowed |= package.is_narrowed;
            self.packages.push((self.suites.len(), package.checks));
            self.suites.push(package.suite);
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
